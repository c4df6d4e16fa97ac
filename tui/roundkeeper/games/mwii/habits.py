"""How an opponent plays a plain turn: in one pass, where tactics.toml weighs everything afresh.

Any but a veteran stays where it has a good shot, tries the fewest gaits that it can, and asks the
rules about a second target only if the first is a poor one. Whatever is out of the ordinary, such
as a fall, a jam or having no shot, is left to the tactics.
"""

from collections.abc import Iterator
from math import inf
from operator import itemgetter

from ...engine.effects import lasting, pools
from ...engine.reactions.offers import trigger_of
from ...engine.ruleset.rules import Rules
from ...engine.runtime.scope import fact_of
from ...engine.schema.ruleset import Value
from ...engine.state.commands import Part
from ...engine.state.fight import Act, Combatant, Turn
from ...engine.state.questions import Offer
from ...opponents import playbook, strength
from ...opponents.ground import Place, survey
from ...opponents.habits import Wishes, habit
from ...opponents.outlook import Foe, Outlook, Weighing, weighing
from . import body, equipment, ground, guesses, hull, limbs, manoeuvres, tactics
from .manoeuvres import Manoeuvre
from .volleys import NO_VOLLEY, Gunner, Volley, gunner

_LEFT_TO_TACTICS = frozenset(("prone", "aboard", "shutdown", hull.STUNNED))
_BLOWS = frozenset(("kick", "punch", *limbs.HELD))
_KNOWN_GEAR = frozenset(("turret-rotation", "clear-jam", "abandon", *limbs.HELD))
_HASTE = frozenset(("run", "flank", "jump"))
_LEAST = 0.01
_CONTENT = 0.75  # The share of its best fire with which it looks for no better place.
_GOOD_ENOUGH = 0.5  # The share of its hopes of the next foe at which it settles for this one.
_TO_BE_SURE = 2  # The same for a veteran.
_SMALL_RACKS = 0.3  # With less than this share of its fire in them, only a veteran hot-loads.
_WORTH_A_WORD = 1  # What a twist or a hot load must gain.

_Wish = tuple[Part, str]
_Move = tuple[float, Part, str, float]  # Its worth first, and last the harm that it could do there.
_NO_MOVE: _Move = 0, Part(""), "", 0


def _plain(outlook: Outlook) -> bool:
    ref, who = outlook.ref, outlook.who
    if who.actions or who.free_actions:
        return False
    if who.features and not _passive(ref.rules, who):
        return False
    return _LEFT_TO_TACTICS.isdisjoint([effect.name for effect in who.effects])


def _passive(rules: Rules, who: Combatant) -> bool:
    """Whether its features give it nothing more to think of."""
    if equipment.has(who, "masc") or equipment.has(who, "supercharger"):
        return False
    stages = playbook.stages(rules, who)
    plays = [play for stage in stages for play in stage if play.rule.source or play.free]
    return all(play.rule.id in _KNOWN_GEAR and not play.free for play in plays)


@habit("mwii_habit")
def _wishes(outlook: Outlook, offers: list[Offer]) -> Wishes | None:
    ref, who = outlook.ref, outlook.who
    if offers:
        return _reactions(outlook, offers) if outlook.hasty else None
    if who.effects and lasting.find(who, "unconscious"):
        return ()
    if not (who.run_by == "app" and _plain(outlook)):
        return None
    turn = ref.fight.turns[-1]
    left = 0 if turn.declared else pools.left(ref, who, "simple")
    if not (outlook.hasty or turn.declared):
        return _as_veteran(outlook, turn, left)
    if left < 1:
        return ()
    if turn.parts:
        return _attacks(outlook, turn, left)
    if not (outlook.arms.power and outlook.foes) or _has_chores(outlook):
        return None
    if move := _move(outlook, left):
        return _or_else(move, outlook, turn, left)
    return _attacks(outlook, turn, left)


def _has_chores(outlook: Outlook) -> bool:
    """Whether it may have to get out, let others out, or clear a jam."""
    ref, who = outlook.ref, outlook.who
    if body.is_mech(who):
        stuck = tactics.stranded(weighing(outlook, None, outlook.act, None))
    else:
        stuck = not hull.cruise(who) or hull.has_jam(who) or bool(hull.silenced(who))
    jammed = any(weapon.get("jammed") for weapon in who.weapons)
    return stuck or jammed or bool(ground.riders(ref, who))


def _or_else(move: _Wish, outlook: Outlook, turn: Turn, left: float) -> Iterator[_Wish]:
    yield move
    yield from _attacks(outlook, turn, left) or ()


def _as_veteran(outlook: Outlook, turn: Turn, left: float) -> Wishes | None:
    """Its attacks go before or after its move. The tactics find a use for any action left."""
    ref, who = outlook.ref, outlook.who
    if any("move" in ref.rule(part).tags for part in turn.parts):
        moved_first = left >= 1 and "move" in ref.rule(turn.parts[0]).tags
        return (_attacks(outlook, turn, left) or None) if moved_first else ()
    kept: tuple[int, Manoeuvre | None] | None = ref.remembered.get(
        key := f"mwii.manoeuvre {who.id}"
    )
    if kept is None or kept[0] != turn.number:
        fit = outlook.arms.power and manoeuvres.engaged(outlook) and not _has_chores(outlook)
        chosen = manoeuvres.Reckoning(outlook).best() if fit else None
        kept = ref.remembered[key] = turn.number, chosen
    if (chosen := kept[1]) is None:
        return None
    if chosen.part is None:
        return (_attacks(outlook, turn, left) or None) if left >= 1 else ()
    move = chosen.part, chosen.why
    price = manoeuvres.price(ref, chosen.part.action)
    if not chosen.parting or left - price < 1:
        return _or_else(move, outlook, turn, left) if left >= 1 else [move]
    parts, turn.parts = turn.parts, [*turn.parts, Act(chosen.part.action, who.id)]
    try:  # The move to come counts against its fire.
        return [*(_attacks(outlook, turn, left - price) or ()), move]
    finally:
        turn.parts = parts


def _reactions(outlook: Outlook, offers: list[Offer]) -> Wishes | None:
    """It passes over those that plainly do not concern it, and weighs the rest."""
    ref, who = outlook.ref, outlook.who
    if len(offers) > 1:
        return None
    act = offers[0].act
    if act.action == "preempt":
        return None if any(who.id in part.targets for part in ref.fight.turns[-1].parts) else ()
    if act.window == "fired-at" and act.action == "torso-twist":
        trigger = trigger_of(ref, ref.window)
        head_on = fact_of(ref, ref.find(trigger.who), who, "side", trigger) == "front"
        return () if head_on or not body.is_mech(who) else None
    return None


# Moving


def _scope(outlook: Outlook, id: str, target: Combatant | None = None) -> Weighing:
    act = Act(id, outlook.who.id)
    if target:
        act.targets, act.target = [target.id], target.id
    return weighing(outlook, target, act, None)


def _go(outlook: Outlook, id: str) -> _Move:
    """The best move at this gait, at the worth that its tactic gives."""
    scope, tactic = _scope(outlook, id), outlook.tactics.actions[id]
    place: Place | None = scope.value(tactic.place)
    if place is None:
        return _NO_MOVE
    there = place.standing
    scope.figures.update(gain=place.gain, offence=there.offence, exposure=there.exposure)
    return scope(tactic.worth), place.part, tactic.why or place.why, there.offence


def _move(outlook: Outlook, left: float) -> _Wish | None:
    who, arms, surveyed = outlook.who, outlook.arms, survey(outlook)
    assert surveyed
    now, walk, nearest = surveyed.now, who.stats["walk"], outlook.nearest
    scope = _scope(outlook, "")
    slow, fast = ("cruise", "flank") if who.kind == "vehicle" else ("walk", "run")
    tied = bool(outlook.places or outlook.ref.fight.twists)
    safe = surveyed.caution * now.exposure < now.offence / 2
    # With no map, a move may be worth making to kick, or only to be harder to hit.
    restless = not outlook.ref.field and (
        nearest > 1 if body.is_mech(who) else body.is_vehicle(who)
    )
    if now.offence >= _CONTENT * arms.power and safe and not (tied or restless):
        return None
    ideas, jumps = [], who.stats["jump"] and who.stats["heat"] < 5
    if who.kind == "infantry":
        ideas += [_go(outlook, "walk")] if tactics.may_move(scope) else []
        ideas += [_go(outlook, "jump")] if jumps else []
    elif left > 1 and nearest > arms.ideal and nearest > tactics.reach(scope, "long") + 1.5 * walk:
        gaits = ["sprint" if nearest > 21 + 2 * walk else "evade" if outlook.danger else fast, slow]
        ideas = [_go(outlook, id) for id in gaits + ["jump"] * bool(jumps)]
    else:
        ideas = [_go(outlook, slow)]
        distant = nearest > surveyed.ideal + walk // 2 or (outlook.ref.field and not now.offence)
        if (distant and ideas[0][3] < _CONTENT * arms.power / 2) or (tied and scope("hurried()")):
            ideas += [_go(outlook, id) for id in [fast] + ["jump"] * bool(jumps)]
    worth, part, why, _ = max(ideas, key=itemgetter(0), default=_NO_MOVE)
    return (part, why) if worth > _LEAST else None


# Attacking


def _attacks(outlook: Outlook, turn: Turn, left: float) -> Wishes | None:
    planned = [part.action for part in turn.parts]
    if "eject" in planned or "abandon" in planned:
        return ()
    if "fire" in planned and not body.is_mech(outlook.who):
        return ()
    guns = gunner(outlook)
    if not guns.foes:
        guns.foes = list(outlook.foes.values()) if outlook.hasty else manoeuvres.prized(outlook)
    if guns.planned:  # A second volley goes the way of the first.
        fired = [part.target for part in turn.parts if part.action == "fire"]
        if not (target := fired and outlook.ref.find(fired[0])):
            return None
        volley = guns.volley(target) if guns.has_second else NO_VOLLEY
        why = f"has the heat and ammo for a second volley, at {target.name}"
        ideas = [(volley.worth, (_fire(target, volley), why))] if volley.worth else []
    else:
        foe, volley = _quarry(outlook, guns)
        guns.has_second = volley.whole > volley.worth
        if _BLOWS.isdisjoint(planned) and (
            readying := _make_ready(outlook, guns, foe, volley, left)
        ):
            return [readying, *([_open_fire(outlook, foe, volley)] if foe else [])]
        ideas = [(volley.worth, _open_fire(outlook, foe, volley))] if foe else []
    trusts_guns = outlook.who.wits == "green" and bool(ideas or guns.planned)
    if _BLOWS.isdisjoint(planned) and body.is_mech(outlook.who) and not (guns.hot or trusts_guns):
        ideas += _blows(outlook, guns.foes)
    ideas.sort(key=itemgetter(0), reverse=True)
    wishes = [wish for worth, wish in ideas if worth > _LEAST]
    idle = not (wishes or guns.planned) and _BLOWS.isdisjoint(planned)
    return None if idle and (left > 1 or _HASTE.isdisjoint(planned)) else wishes


def _quarry(outlook: Outlook, guns: Gunner) -> tuple[Foe | None, Volley]:
    """By guesses, and then by the rules for as long as a guess is well above their best answer."""
    if outlook.who.wits == "green":  # It fires at the first that it can hit.
        volleys = ((foe, guns.volley(foe.who)) for foe in guns.foes)
        return next((pair for pair in volleys if pair[1].worth), (None, NO_VOLLEY))
    profile, sure = outlook.arms.profile, guesses.hold(outlook.ref) and not guns.hot
    hopes = [
        (foe.pull * strength.at(profile, foe.distance) * guns.luck(foe.who), foe)
        if sure and not body.is_platoon(foe.who)
        else (inf, foe)
        for foe in guns.foes
    ]
    hopes.sort(key=itemgetter(0), reverse=True)
    best, quarry, chosen = 0.0, None, NO_VOLLEY
    for hope, foe in hopes:
        if hope * (_GOOD_ENOUGH if outlook.hasty else _TO_BE_SURE) <= best:
            break
        if (volley := guns.volley(foe.who)).worth and foe.pull * volley.whole > best:
            best, quarry, chosen = foe.pull * volley.whole, foe, volley
    return quarry, chosen


def _fire(target: Combatant, volley: Volley) -> Part:
    return Part("fire", [target.id], volley.weapons, dict(volley.choices))


def _open_fire(outlook: Outlook, foe: Foe, volley: Volley) -> _Wish:
    why = "" if outlook.ref.unattended else tactics.why_fire(outlook, foe, volley)
    return _fire(foe.who, volley), why


def _make_ready(
    outlook: Outlook, guns: Gunner, quarry: Foe | None, volley: Volley, left: float
) -> _Wish | None:
    """A twist or a hot load, if the fire that follows it is clearly better."""
    who, foes = outlook.who, guns.foes
    least = quarry.pull * (volley.whole + _WORTH_A_WORD) if quarry else 0
    twist = "torso-twist" if body.is_mech(who) else "turret-rotation"
    twists = (
        not who.stats["quad"]
        if body.is_mech(who)
        else who.kind == "vehicle" and not who.stats["armor"]
    )
    for foe in foes if twists and not lasting.find(who, "twisted") else ():
        hope = foe.pull * strength.at(outlook.arms.profile, foe.distance) * _GOOD_ENOUGH
        if hope <= least or abs(degrees := guns.bearing(foe.who)) <= 60:
            continue
        if foe.pull * guns.volley(foe.who, 1 if degrees > 0 else -1).whole > least:
            way: dict[str, Value] = {"direction": "right" if degrees > 0 else "left"}
            return Part(twist, values=way), outlook.tactics.actions[twist].why
    lrms = [weapon for weapon in guns.guns if weapon["type"] == "lrm"]
    if not lrms or left < 2 or guns.hot or not (guns.twice or body.is_vehicle(who)):
        return None
    racks = {weapon["name"]: weapon["minimum"] for weapon in lrms}
    if not outlook.hasty or sum(map(guesses.damage, lrms)) > _SMALL_RACKS * outlook.arms.power:
        near = [foe for foe in foes if foe.distance <= max(racks.values())]
        for foe in near[:1]:
            hot = guns.volley(foe.who, hot=True)
            if foe.pull * hot.whole > least and (loaded := [n for n in hot.weapons if n in racks]):
                return Part("hot-load", [], loaded), outlook.tactics.actions["hot-load"].why
    return None


def _blows(outlook: Outlook, foes: list[Foe]) -> list[tuple[float, _Wish]]:
    """At the most wanted foe that is beside it."""
    foe = next((foe for foe in foes if foe.distance == 1), None)
    if foe is None:
        return []
    held = [w.get("rule") or "hatchet" for w in outlook.who.weapons if w["type"] == "hatchet"]
    why, found = f"{foe.who.name} is close enough to strike", []
    for id in ("kick", "punch", *held):
        if outlook.ref.rules.action(outlook.who, id):
            worth = tactics.blow_worth(_scope(outlook, id, foe.who))
            worth *= manoeuvres.KICK if id == "kick" and not outlook.hasty else 1
            found.append((worth, (Part(id, [foe.who.id]), why)))
    return found
