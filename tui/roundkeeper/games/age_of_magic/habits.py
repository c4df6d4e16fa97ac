"""How any but a veteran plays a plain melee: in one pass, where tactics.toml weighs everything.

It strikes from where it stands if it can, and does not look for a better place first. Whatever is
out of the ordinary, such as its phase with a bow, a feature or a lodged weapon, is left to the
tactics.
"""

from collections.abc import Container, Iterator
from operator import attrgetter

import msgspec

from ...engine.effects import lasting
from ...engine.grid import hexes
from ...engine.maps import hazards
from ...engine.schema.ruleset import Value
from ...engine.state.commands import Part
from ...engine.state.fight import Act, Combatant
from ...engine.state.questions import Offer
from ...opponents.habits import Wishes, habit
from ...opponents.outlook import Outlook
from . import approach, arms, defences, marching, threats, wounds
from .approach import Approach
from .fighters import PATIENCE
from .shapes import Weapon, carried, marks
from .stance import NO_ATTACK, Attack, Stance
from .threats import Threat

_STAND, _ADVANCE, _SHOOT = "stand-and-attack", "advance-and-attack", "snapshot-fire"
_GUARDS = {
    "block": "a block is its best guard for the AP",
    "parry": "the blow is worth 2 AP for its best guard",
    "side-step-dodge": "a side-step keeps {} within reach",
    "jump-back-dodge": "jumping back is its best guard for the AP",
}
_CLASH = "it would rather match attacks than defend"
_REACTIONS = {*_GUARDS, _STAND, _ADVANCE, _SHOOT}
_LEAST = 0.01
# It advances on a foe in reach only for a better side, or at worse odds than this.
_LONG_ODDS = 0.25
_GRAVE = 15  # Harm that it deals or soaks without asking what else the AP might have done.
_STEPPING_IN = 0.7  # Of a blow's worth, where the foe may meet the advance with its own.

_Wish = tuple[Part, str]


class _Idea(msgspec.Struct):
    worth: float
    part: Part
    foe: Combatant | None = None
    attack: Attack = NO_ATTACK
    why: str = ""  # An attack's is worked out only once it is chosen.


@habit("melee_habit")
def _wishes(outlook: Outlook, offers: list[Offer]) -> Wishes | None:
    ref, who = outlook.ref, outlook.who
    own_rules = who.features or who.actions or who.free_actions
    if own_rules or not outlook.hasty:
        return None
    if ref.fight.round > PATIENCE and ref.fight.round - ref.fight.last_harm > 2:
        return None  # Its habits are getting it nowhere.
    return _reactions(Stance(outlook), offers) if offers else _actions(outlook)


def _striking(
    stance: Stance, worth: float, action: str, foe: Combatant, weapon: str, attack: Attack
) -> _Idea:
    dice = attack.blow.dice
    values: dict[str, Value] = {"aim": stance.aim(attack.blow), "dice": dice, "damage_dice": dice}
    closes = action == _ADVANCE and not stance.ref.field and stance.gaps[foe] > 1
    part = Part(action, [foe.id], [weapon], values, toward=foe.id if closes else "")
    return _Idea(worth, part, foe, attack)


def _in_order(stance: Stance, ideas: list[_Idea]) -> Iterator[_Wish]:
    ref = stance.ref
    if len(ideas) > 1:
        prefers = stance.intent.role.prefers
        for idea in ideas:
            for tag in sorted(ref.rules.actions[idea.part.action].tags & prefers.keys()):
                idea.worth *= prefers[tag]
        ideas.sort(key=attrgetter("worth"), reverse=True)
    for idea in ideas:
        told = idea.why or ref.unattended
        yield idea.part, idea.why if told else stance.why_strike(idea.foe, idea.attack)


# In its phase


def _actions(outlook: Outlook) -> Wishes | None:
    ref, who = outlook.ref, outlook.who
    ap = who.stats["ap"]
    if who.effects and (lasting.has(ref, who, "held") or lasting.has(ref, who, "aiming")):
        return None
    if ap < 1:
        return ()
    if not _is_armed_for_melee(who):
        return None
    if who.effects and ap >= 2 and lasting.has(ref, who, "prone"):
        return [(Part("stand-up"), "it is on the ground")]
    stance = Stance(outlook)
    here = stance.here
    imperilled = here and ref.fight.twists and here.cell in hazards.dangers(ref)
    if imperilled or stance.me.weapon is None:
        return None
    bound = approach.is_bound(stance)
    if bound and (moves := _on_the_map(stance)):
        return moves
    if (ideas := _attacks(stance)) is not None:
        return _in_order(stance, ideas)
    moves = [] if bound else _on_the_map(stance) if here else _by_distance(stance)
    return moves or (None if any(weapon["thrown"] for weapon in stance.me.melee) else ())


def _is_armed_for_melee(who: Combatant) -> bool:
    """It has nothing to shoot, pull free or take up first. A spare weapon may stay sheathed."""
    held = sheathed = False
    for weapon in carried(who):
        if weapon["lodged_in"] or (weapon["missile"] if weapon["ready"] else weapon["shield"]):
            return False
        held = held or (weapon["ready"] and not (weapon["unarmed"] or weapon["shield"]))
        sheathed = sheathed or not weapon["ready"]
    return held or not sheathed


def _attacks(stance: Stance) -> list[_Idea] | None:
    """Those that would pay for their AP, or None if it could attack nobody.

    It looks no further than the most wanted foe whom it could really hurt.
    """
    far = 1 + max([weapon["reach"] for weapon in stance.me.melee])
    near = [foe for foe, gap in stance.gaps.items() if gap <= far]
    pulls = stance.pulls if len(near) > 1 else dict.fromkeys(near, 1.0)
    found: list[_Idea] | None = None
    for foe, pull in pulls.items():
        if foe in near and (ideas := _attacks_at(stance, foe, pull)) is not None:
            found = found + ideas if found else ideas
            if any(idea.attack.blow.harm >= _GRAVE for idea in ideas):
                break
    return found


def _attacks_at(stance: Stance, foe: Combatant, pull: float) -> list[_Idea] | None:
    me, gap, engaged, found = stance.me, stance.gaps[foe], False, []
    # With no map there is always room to advance, which is better at arm's length.
    stays = stance.here or gap > 1
    for weapon in me.melee:
        stepped = stance.side(foe, weapon, True)
        stood = stance.side(foe, weapon, False) if stays or stepped is None else None
        engaged = engaged or stood is not None or stepped is not None
        if not engaged or weapon["ap"] > stance.ap:
            continue
        other, name, action, attack = stance.fighter(foe), weapon["name"], _STAND, NO_ATTACK
        if stood is not None and (stepped is None or stepped <= stood):
            attack = Attack(me.against(other, _STAND, name, stood, ""), stood)
        if stepped is not None and attack.blow.chance < _LONG_ODDS:
            action = _ADVANCE
            attack = Attack(me.against(other, _ADVANCE, name, stepped, ""), stepped)
        if (worth := stance.flurry(attack.blow.harm, weapon["ap"], 0)) > _LEAST:
            worth *= pull * (_STEPPING_IN if action == _ADVANCE and gap > 1 else 1)
            found.append(_striking(stance, worth, action, foe, name, attack))
    return found if engaged else None


def _by_distance(stance: Stance) -> list[_Wish]:
    place = approach.by_distance(stance)
    if place is None or place.gain <= stance.price(1) + _LEAST:
        return []
    part, ref = place.part, stance.ref
    room = min(
        gap - max(part.gap - 1, marching.menace(ref, foe)) for foe, gap in stance.gaps.items()
    )
    count = min(stance.ap, (room - 1) // marching.POINTS)
    while count > 1 and place.gain <= stance.price(count) - stance.price(count - 1):
        count -= 1
    march = Part("march", values={"moves": count}, toward=part.toward, gap=part.gap)
    return [(march, place.why)] * (count > 1) + [(part, place.why)]


def _on_the_map(stance: Stance) -> list[_Wish]:
    way = Approach(stance, thorough=False)
    if way.holds_off():
        return []
    if ends := way.march():
        return _marching(way, ends)
    return _step(way) or (_step(Approach(stance)) if way.is_held_up() else [])


def _marching(way: Approach, ends: list[int]) -> list[_Wish]:
    assert way.goal
    ref, why = way.stance.ref, way.goal.why
    found = [(Part("move", to=hexes.name(ends[0])), why)]
    foes = [(hexes.named(foe.hex), marching.menace(ref, foe)) for foe in way.stance.gaps if foe.hex]
    while ends[1:] and any(hexes.length(at - ends[-1]) <= within for at, within in foes):
        ends = ends[:-1]
    if ends[1:]:
        march = Part("march", values={"moves": len(ends)}, to=hexes.name(ends[-1]))
        found.insert(0, (march, why))
    return found


def _step(way: Approach) -> list[_Wish]:
    """It thinks of a Turn only if no Move forward will do."""
    places = [("move", move := way.best(False))]
    if move is None or not way.is_ahead(hexes.named(move.part.to)):
        places.append(("turn", way.best(True)))
    least = way.stance.price(1) + _LEAST
    found = [(id, place) for id, place in places if place and place.gain > least]
    found.sort(key=lambda one: -one[1].gain)
    return [
        (Part(id, to=one.part.to, face=one.part.face * (id == "turn")), one.why)
        for id, one in found
    ]


# Reactions


def _reactions(stance: Stance, offers: list[Offer]) -> Wishes | None:
    offered = {offer.act.action: offer.act for offer in offers}
    if offered.keys() == {"soak"}:
        return _soak(stance)
    if not offered.keys() <= _REACTIONS:
        return None
    threat = None if offered.keys().isdisjoint(_GUARDS) else threats.to(stance)
    ideas = _guards(threat, offered) if threat else []
    for action in () if stance.who.wits == "green" else (_STAND, _ADVANCE, _SHOOT):
        if act := offered.get(action):
            foe = stance.ref.find(act.target)
            if foe is None or foe.side == stance.who.side:
                return None
            ideas += _blows_back(stance, act, foe, threat)
    return _in_order(stance, ideas)


def _guards(threat: Threat, offered: Container[str]) -> list[_Idea]:
    found, me = [], threat.me
    for guard in me.answers(threat.by, threat.strike, threat.aim, min(me.ap, 3)):
        if guard.action in offered and (worth := threat.worth(guard)) > _LEAST:
            part = Part(guard.action, weapons=[guard.weapon] if guard.weapon else [])
            found.append(_Idea(worth, part, why=_GUARDS[guard.action].format(threat.by.who.name)))
    return found


def _blows_back(stance: Stance, act: Act, foe: Combatant, threat: Threat | None) -> list[_Idea]:
    found, me, shoots = list[_Idea](), stance.me, act.action == _SHOOT
    if shoots and not stance.who.turns_this_round and min(stance.gaps.values(), default=0) > 2:
        return found  # It will shoot better in its phase.
    for weapon in me.missiles if shoots else me.melee:
        name, cost = weapon["name"], weapon["ap"]
        if cost > stance.ap or weapon["action_only"] or _bound(stance, act.window, weapon):
            continue
        if (side := stance.side(foe, weapon, act.action == _ADVANCE, not shoots)) is None:
            continue
        blow = me.against(stance.fighter(foe), act.action, name, side, act.window)
        if act.window != defences.COUNTER:
            worth, why = blow.harm - stance.price(cost), ""
        elif blow.harm and (threat := threat or threats.to(stance)):
            worth, why = threat.clash(act, name, side, cost), _CLASH
            blow = blow._replace(aim=wounds.USUAL_PLACE)
        else:
            continue
        if worth > _LEAST:
            found.append(
                idea := _striking(stance, worth, act.action, foe, name, Attack(blow, side))
            )
            idea.why = why
    return found


def _bound(stance: Stance, window: str, weapon: Weapon) -> bool:
    """Whether a block has just locked the very weapon, which saves asking the rules."""
    ref = stance.ref
    blocked = ref.act(ref.window.act) if window == "after-block" else None
    names = marks(blocked).get("guard", ()) if blocked and ref.setting("weapons_lock") else ()
    return any(mode["name"] in names for mode in arms.modes(stance.who, weapon)) if names else False


def _soak(stance: Stance) -> Wishes:
    """One who is green soaks only what would kill it."""
    worth = threats.soaked(stance) - 100 * (stance.who.wits == "green")
    if worth <= _LEAST or (worth < _GRAVE and worth <= stance.price(1) + _LEAST):
        return ()
    ref = stance.ref
    why = "" if ref.unattended else f"{wounds.fresh_in_words(ref, stance.who)} is worth 1 AP"
    return [(Part("soak"), why)]
