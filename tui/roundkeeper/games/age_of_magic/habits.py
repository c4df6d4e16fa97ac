"""How any but a veteran plays a plain melee: in one pass, where tactics.toml weighs everything.

It strikes from where it stands if it can, and does not look for a better place first. Whatever is
out of the ordinary, such as a bow, a feature or a lodged weapon, is left to the tactics.
"""

from collections.abc import Iterator
from operator import itemgetter

from ...engine.effects import lasting
from ...engine.grid import hexes
from ...engine.maps import hazards
from ...engine.schema.ruleset import Value
from ...engine.state.commands import Part
from ...engine.state.fight import Combatant
from ...engine.state.questions import Offer
from ...opponents.habits import Wishes, habit
from ...opponents.outlook import Outlook
from . import approach, arms, marching, threats, wounds
from .approach import Approach
from .fighters import PATIENCE
from .shapes import Weapon, carried, marks
from .stance import NO_ATTACK, Attack, Stance

_STAND, _ADVANCE = "stand-and-attack", "advance-and-attack"
_GUARDS = {
    "block": "a block is its best guard for the AP",
    "parry": "the blow is worth 2 AP for its best guard",
    "side-step-dodge": "a side-step keeps {} within reach",
    "jump-back-dodge": "jumping back is its best guard for the AP",
}
_REACTIONS = {*_GUARDS, _STAND, _ADVANCE}
_LEAST = 0.01
_LONG_ODDS = (
    0.25  # It advances on a foe in reach only for a better side, or at worse odds than this.
)
_STEPPING_IN = 0.7  # Of a blow's worth, where the foe may meet the advance with its own.

_Idea = tuple[float, str, Combatant, Weapon, Attack]  # An attack's worth first, and its action.
_Wish = tuple[Part, str]


@habit("melee_habit")
def _wishes(outlook: Outlook, offers: list[Offer]) -> Wishes | None:
    ref, who = outlook.ref, outlook.who
    own_rules = who.features or who.actions or who.free_actions
    if own_rules or not outlook.hasty or ref.fight.round > PATIENCE:
        return None
    return _reactions(Stance(outlook), offers) if offers else _actions(outlook)


# In its phase


def _actions(outlook: Outlook) -> Wishes | None:
    ref, who = outlook.ref, outlook.who
    ap = who.stats["ap"]
    if who.effects and (lasting.has(ref, who, "held") or lasting.has(ref, who, "aiming")):
        return None
    if ap < 1:
        return ()
    for weapon in carried(who):
        if weapon["missile"] or weapon["lodged_in"] or (ap >= 3 and not weapon["ready"]):
            return None
    if who.effects and ap >= 2 and lasting.has(ref, who, "prone"):
        return [(Part("stand-up"), "it is on the ground")]
    stance = Stance(outlook)
    here = stance.here
    if stance.me.weapon is None or (
        here and ref.fight.twists and here.cell in hazards.dangers(ref)
    ):
        return None
    post = approach.post(stance)
    bound = here and post and hexes.distance(here.cell, post[0]) > post[1]
    if bound and (moves := _on_the_map(stance, True)):
        return moves
    engaged, ideas = _attacks(stance)
    if ideas or engaged:
        return _in_order(stance, ideas)
    moves = [] if bound else _on_the_map(stance, False) if here else _by_distance(stance)
    return moves or (None if any(weapon["thrown"] for weapon in stance.me.melee) else ())


def _attacks(stance: Stance) -> tuple[bool, list[_Idea]]:
    """Whether it could attack anyone, and those attacks that would pay for their AP."""
    me, engaged, found = stance.me, False, []
    for weapon in me.melee:
        for foe, gap in stance.gaps.items():
            if gap > weapon["reach"] + 1:
                continue
            stood, stepped = stance.side(foe, weapon, False), stance.side(foe, weapon, True)
            engaged = engaged or stood is not None or stepped is not None
            if weapon["ap"] > stance.ap:
                continue
            other, name, action, attack = stance.fighter(foe), weapon["name"], _STAND, NO_ATTACK
            if stood is not None and (stepped is None or stepped <= stood):
                attack = Attack(me.against(other, _STAND, name, stood, ""), stood)
            if stepped is not None and attack.blow.chance < _LONG_ODDS:
                action = _ADVANCE
                attack = Attack(me.against(other, _ADVANCE, name, stepped, ""), stepped)
            if (worth := stance.flurry(attack.blow.harm, weapon["ap"], 0)) > _LEAST:
                worth *= _STEPPING_IN if action == _ADVANCE and gap > 1 else 1
                found.append((worth, action, foe, weapon, attack))
    if any(idea[2] is not found[0][2] for idea in found):
        found = [(idea[0] * stance.pulls.get(idea[2], 0), *idea[1:]) for idea in found]
    return engaged, found


def _in_order(stance: Stance, ideas: list[_Idea]) -> Iterator[_Wish]:
    for _, action, foe, weapon, attack in sorted(ideas, key=itemgetter(0), reverse=True):
        yield _striking(stance, action, foe, weapon, attack)


def _striking(stance: Stance, action: str, foe: Combatant, weapon: Weapon, attack: Attack) -> _Wish:
    dice = attack.blow.dice
    values: dict[str, Value] = {"aim": stance.aim(attack.blow), "dice": dice, "damage_dice": dice}
    why = "" if stance.ref.unattended else stance.why_strike(foe, attack)
    return Part(action, [foe.id], [weapon["name"]], values), why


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


def _on_the_map(stance: Stance, bound: bool) -> list[_Wish]:
    way = Approach(stance, thorough=False)
    if way.near and not (bound or stance.ap > way.weapon["ap"] or approach.quiet(stance)):
        return []  # It would only be stepping up to be hit.
    if ends := way.march():
        return _marching(way, ends)
    return _step(way) or (_step(Approach(stance)) if way.goal and _may_spare(way) else [])


def _may_spare(way: Approach) -> bool:
    """Whether a whole Move's progress would pay for its AP."""
    return way.goal is not None and way.goal.keen * way.points > way.stance.price(1)


def _marching(way: Approach, ends: list[int]) -> list[_Wish]:
    assert way.goal
    ref, face, why = way.stance.ref, hexes.FACINGS[way.here.faces], way.goal.why
    found = [(Part("move", to=hexes.name(ends[0]), face=face), why)]
    foes = [(hexes.named(foe.hex), marching.menace(ref, foe)) for foe in way.stance.gaps if foe.hex]
    while ends[1:] and any(hexes.length(at - ends[-1]) <= within for at, within in foes):
        ends = ends[:-1]
    if ends[1:]:
        march = Part("march", values={"moves": len(ends)}, to=hexes.name(ends[-1]), face=face)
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
    return [(Part(id, to=one.part.to, face=one.part.face), one.why) for id, one in found]


# Reactions


def _reactions(stance: Stance, offers: list[Offer]) -> Wishes | None:
    offered = {offer.act.action: offer.act for offer in offers}
    if offered.keys() == {"soak"}:
        return _soak(stance)
    if not offered.keys() <= _REACTIONS:
        return None
    ref, me, green = stance.ref, stance.me, stance.who.wits == "green"
    found: list[tuple[float, _Wish]] = []
    threat = None if offered.keys().isdisjoint(_GUARDS) else threats.to(stance)
    for guard in (
        me.answers(threat.by, threat.strike, threat.aim, min(stance.ap, 3)) if threat else ()
    ):
        if threat and guard.action in offered and (worth := threat.worth(guard)) > _LEAST:
            why = _GUARDS[guard.action].format(threat.by.who.name)
            found.append(
                (worth, (Part(guard.action, [], [guard.weapon] * bool(guard.weapon)), why))
            )
    for action in () if green else (_STAND, _ADVANCE):
        if (act := offered.get(action)) is None:
            continue
        foe = ref.find(act.target)
        if foe is None or foe.side == stance.who.side:
            return None
        for weapon in me.melee:
            cost = weapon["ap"]
            if cost > stance.ap or weapon["action_only"] or _bound(stance, act.window, weapon):
                continue
            if (side := stance.side(foe, weapon, action == _ADVANCE)) is None:
                continue
            blow = me.against(stance.fighter(foe), action, weapon["name"], side, act.window)
            part, why = _striking(stance, action, foe, weapon, Attack(blow, side))
            if act.window != "counter":
                worth = blow.harm - stance.price(cost)
            elif blow.harm and (threat := threat or threats.to(stance)):
                worth = threat.clash(act, weapon["name"], side, cost)
                part.values["aim"] = wounds.USUAL_PLACE
                why = "it would rather match attacks than defend"
            else:
                continue
            found += [(worth, (part, why))] * (worth > _LEAST)
    found.sort(key=itemgetter(0), reverse=True)
    return [wish for _, wish in found]


def _bound(stance: Stance, window: str, weapon: Weapon) -> bool:
    """Whether a block has just locked the very weapon, which saves asking the rules."""
    ref = stance.ref
    blocked = ref.act(ref.window.act) if window == "after-block" else None
    names = marks(blocked).get("guard", ()) if blocked and ref.setting("weapons_lock") else ()
    return any(mode["name"] in names for mode in arms.modes(stance.who, weapon)) if names else False


def _soak(stance: Stance) -> Wishes:
    """One who is green soaks only what would kill it."""
    worth = threats.soaked(stance) - 100 * (stance.who.wits == "green")
    if worth <= _LEAST or worth <= stance.price(1) + _LEAST:
        return ()
    ref = stance.ref
    why = "" if ref.unattended else f"{wounds.fresh_in_words(ref, stance.who)} is worth 1 AP"
    return [(Part("soak"), why)]
