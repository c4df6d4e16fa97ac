"""An attack: against a defence or against another attack, then its damage roll."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NotRequired, TypedDict

import msgspec
from msgspec.structs import replace

from ...engine.base.text import show
from ...engine.combat import attacks
from ...engine.combat.attacks import Strike
from ...engine.effects import modifiers
from ...engine.effects.modifiers import Applied
from ...engine.maps import walking
from ...engine.runtime import steps
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import coming, step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Route, Step
from ...engine.state.questions import NO_GOAL, Coming, Goal, Option
from . import arms, chances, defences, footwork, resisting, rolls, wounds
from .rolls import Roll
from .shapes import marks

# What one strike leaves on its attack, and the next must not find there.
_OF_ONE_STRIKE = ("defence", "guard", "defence_dice", "defence_toggles", "rolled", "beaten")
_HALVES = range(1024)  # The damage, in half points, among which the least that wounds is sought.


class _Whose(TypedDict):
    of: int  # The attack to roll: this one, or the advance that it meets.


class _Damage(TypedDict):
    by: str
    margin: NotRequired[float]  # With it the roll is worked out afresh, if its roller remains.
    # The roll as it stood at the hit: its dice, basic value and modifiers in words.
    roll: NotRequired[tuple[int, float, list[str]]]
    more: NotRequired[str]


def attack_roll(ref: Referee, act: Act) -> Roll:
    return rolls.build(arms.armed(ref, act), "attack", act.action, count=marks(act).get("dice"))


def damage_roll(ref: Referee, act: Act, margin: float, after: Sequence[Applied] = ()) -> Roll:
    count = marks(act).get("damage_dice")
    found = rolls.build(arms.armed(ref, act), "damage", count=count, after=after)
    return found.plus("margin", resisting.scale(ref).margin_bonus(margin)) if margin else found


def clash_with(ref: Referee, act: Act) -> Act | None:
    """The advance that `act` meets with an attack of its own."""
    advance = ref.act(act.trigger) if act.window == defences.COUNTER else None
    return (
        advance if advance and not advance.status and ref.present(ref.find(advance.who)) else None
    )


def turned(act: Act, target: str, weapon: str) -> Act:
    """`act` as it is, or as it will be when it comes to this one of its strikes."""
    if (target, weapon) == (act.target, act.weapon or "".join(act.weapons[:1])):
        return act
    values = {id: value for id, value in act.values.items() if id not in _OF_ONE_STRIKE}
    later = msgspec.structs.replace(act, values=values)
    attacks.turn_to(later, target, weapon)
    return later


def _stretching(ref: Referee, act: Act) -> list[Applied]:
    hook = "reach" if "melee" in ref.rule(act).tags else "range"
    return arms.stretching(arms.armed(ref, act), hook) if ref.hooked else []


@attacks.bearing("age-of-magic.attack")
def _bearing(ref: Referee, act: Act, target: str, weapon: str) -> tuple[list[Applied], ...]:
    """The target's own are named as theirs, since the table rolls the defence too."""
    act, foe = turned(act, target, weapon), ref.find(target)
    attack = attack_roll(ref, act)
    to_hit = (
        []
        if "rolled" in marks(act)
        else attack.borne
        + [replace(one, name=f"{one.name}'s hexes") for one in _stretching(ref, act) if one.borne]
    )
    if foe and not clash_with(ref, act) and marks(act).get("defence") != defences.COUNTER:
        theirs = defences.roll(ref, foe, defences.declared(ref, act, foe), act).borne
        to_hit += [replace(one, name=f"their {one.name}") for one in theirs]
    harms = not attacks.harmless(ref, act)
    return to_hit, damage_roll(ref, act, 0, attack.applied).borne if harms else []


@step("age-of-magic.attack")
def _attack(ref: Referee, at: Step) -> None:
    act = ref.act_of(at)
    (target, weapon), *later = attacks.strikes(ref, act)
    ref.push(*(_turn_to(act.who, id, act.id, data={"weapon": name}) for id, name in later))
    _begin(ref, act, target, weapon)


@step("age-of-magic.turn-to", Strike)
def _turn_to(ref: Referee, at: Step, data: Strike) -> None:
    """A further target or weapon is a blow of its own, with its own defence."""
    act = ref.act_of(at)
    attacks.turn_to(act, at.target, data["weapon"])
    for id in _OF_ONE_STRIKE:
        act.values.pop(id, None)
    using = f" with {data['weapon']}" if act.weapons[1:] else ""
    ref.log(
        f"{ref.name(act.who)}'s {ref.label(act)} goes on, at {ref.name(at.target)}{using}.", "act"
    )
    announced = steps.event(ref, "announced", act.who, at.target, act.id, needs=act.who)
    ref.push(*filter(steps.window.read, announced), _strike(at.who, at.target, at.act, data=data))


@step("age-of-magic.strike", Strike)
def _strike(ref: Referee, at: Step, data: Strike) -> None:
    _begin(ref, ref.act_of(at), at.target, data["weapon"])


def _begin(ref: Referee, act: Act, target: str, weapon: str) -> None:
    for doubt in () if ref.unattended else arms.range_doubts(ref, act):
        ref.log(f"{doubt.capitalize()} with range=N.")
    if not target or ref.dice_mode(ref.who(act.who)) == "off":
        ref.push(attacks.stated(act.who, target, act.id, data={"weapon": weapon}))
    elif marks(act).get("defence") == defences.COUNTER:
        # The table stated how the answering attack went, and that settles this one.
        ref.push(*_outcome(ref, act, not marks(act).get("beaten"), 0))
    else:
        first = clash_with(ref, act) or act
        second = _defence_roll if first is act else _clash
        ref.push(
            _attack_roll(act.who, act.target, act.id, data={"of": first.id}),
            second(act.who, act.target, act.id),
        )


@step("age-of-magic.attack-roll", _Whose)
def _attack_roll(ref: Referee, at: Step, data: _Whose) -> None:
    if attack := ref.act(data["of"]):
        roll = attack_roll(ref, attack)
        act = ref.act_of(at)
        marks(act)["rolled"] = rolls.make(roll, "attack", goal=_opposed(ref, act, attack))
        rolls.pay(ref, roll.applied, _stretching(ref, attack))


def attack_asked(ref: Referee, at: Step) -> Act | None:
    """Whose roll a step that opens a blow is for."""
    data = _attack_roll.read(at)
    return ref.act(data["of"]) if data else None


def _opposed(ref: Referee, act: Act, attack: Act) -> Goal:
    """The roll that will answer this one, for a table that is rolling."""
    target = ref.find(act.target)
    if target is None or ref.unattended or ref.dice_mode(ref.find(attack.who)) == "auto":
        return NO_GOAL
    if attack is not act:
        return Goal(note=f"must match {ref.name(act.who)}'s {_about(attack_roll(ref, act))}")
    theirs = defences.roll(ref, target, defences.declared(ref, act, target), act)
    return Goal(note=f"must beat {target.name}'s {_about(theirs)}")


def _about(roll: Roll) -> str:
    return f"{roll} (about {show(roll.throw.mean)})" if roll.throw.sides else str(roll)


@coming("age-of-magic.attack-roll")
@coming("age-of-magic.defence-roll")
@coming("age-of-magic.clash")
@coming("age-of-magic.damage-roll")
def _to_come(ref: Referee, at: Step) -> list[Coming]:
    act = ref.act_of(at)
    roller = at.target if at.kind == _defence_roll.name else act.who
    what = "defence" if at.kind == _defence_roll.name else "attack"
    damage = Coming("the blow", act.who, f"{ref.name(act.who)}'s damage", "if it hits")
    if at.kind == _damage_roll.name:
        return [damage]
    follows = at.kind != _attack_roll.name and not attacks.harmless(ref, act)
    return [Coming("the blow", roller, f"{ref.name(roller)}'s {what}"), *[damage] * follows]


@step("age-of-magic.defence-roll")
def _defence_roll(ref: Referee, at: Step) -> None:
    act, target = ref.act_of(at), ref.who(at.target)
    if "rolled" not in marks(act):
        return
    defence, rolled = defences.declared(ref, act, target), marks(act)["rolled"]
    roll, ties = defences.roll(ref, target, defence, act), ref.setting("ties_hit")
    what = ref.label(defence).lower() if defence and not ref.unattended else "defence"
    goal = Goal(rolled + 0.5 * ties)
    made = rolls.make(roll, what, lambda total: chances.hits(rolled - total, ties), goal=goal)
    margin = rolled - made
    ref.push(*_outcome(ref, act, chances.hits(margin, ties), margin))
    rolls.pay(ref, roll.applied)


@step("age-of-magic.clash")
def _clash(ref: Referee, at: Step) -> None:
    """Both attacks are settled here, so that on a tie each lands whatever the other does."""
    act = ref.act_of(at)
    advance = clash_with(ref, act)
    if advance is None or "rolled" not in marks(act):
        return
    roll, rolled = attack_roll(ref, act), marks(act)["rolled"]
    margin = rolls.make(roll, "attack", lambda total: total < rolled, goal=Goal(rolled)) - rolled
    ref.cancel(advance)
    following = modifiers.use(ref, [*roll.applied, *_stretching(ref, act)])
    loser_first = sorted([(-margin, advance), (margin, act)], key=lambda pair: pair[0])
    for lead, attack in loser_first:
        following += _outcome(ref, attack, chances.hits(lead, ties=True), lead, settled=not margin)
    ref.push(*following)


def _outcome(
    ref: Referee, act: Act, hits: bool, margin: float, settled: bool = False
) -> list[Step]:
    if not ref.unattended:
        pair = f"{ref.name(act.who)} {'hits' if hits else 'misses'} {ref.name(act.target)}"
        ref.log(f"{pair} by {show(abs(margin))}." if margin else f"{pair}.", "roll")
    if not hits:
        return [attacks.miss(act, act.target)]
    if attacks.harmless(ref, act):
        return [attacks.hit(act, act.target, [])]
    data, paid = _Damage(by=act.who), []
    if settled or not ref.unattended:
        roll = damage_roll(ref, act, margin)
        data = _Damage(by=act.who, roll=(roll.dice, roll.basic, roll.parts), more=roll.more)
        paid = modifiers.use(ref, roll.applied) if settled else []
    if not settled:
        data["margin"] = margin
    return [*paid, attacks.hit(act, act.target, [_damage_roll(act.target, "", act.id, data=data)])]


def _damage_due(ref: Referee, act: Act, data: _Damage) -> tuple[Roll, list[str]]:
    if "margin" in data and ref.find(act.who):
        return damage_roll(ref, act, data["margin"]), []
    (count, basic, parts), scope = data.get("roll", (0, 0, [])), Scope.of(ref, act)
    return Roll(scope, ("damage", "any"), count, basic, data.get("more", ""), []), parts


def damage_asked(ref: Referee, at: Step) -> Roll:
    data = _damage_roll.read(at)
    assert data
    return _damage_due(ref, ref.act_of(at), data)[0]


def level_dealt(ref: Referee, act: Act, victim: str, amount: float) -> int:
    """The wound that so much damage would be, counted from none."""
    type = arms.wielded(ref, act)["type"] if ref.find(act.who) else ""
    place = marks(act).get("aim", wounds.USUAL_PLACE)
    guard = resisting.of(ref, ref.who(victim), place, type, act, amount)
    return resisting.scale(ref).level(chances.scaled(amount - guard.off, guard.times))


def _to_wound(ref: Referee, act: Act, victim: str, roll: Roll) -> Goal:
    if ref.dice_mode(roll.scope.me) == "auto":
        return NO_GOAL
    halves = bisect_left(_HALVES, 1, key=lambda n: level_dealt(ref, act, victim, n / 2))
    return Goal(halves / 2, "to wound") if halves in _HALVES else Goal(note="cannot wound")


@step("age-of-magic.damage-roll", _Damage)
def _damage_roll(ref: Referee, at: Step, data: _Damage) -> None:
    act = ref.act_of(at)
    roll, parts = _damage_due(ref, act, data)
    amount = rolls.make(roll, "damage", parts=parts, goal=_to_wound(ref, act, at.who, roll))
    ref.push(steps.damage(ref, at.who, amount, [], data["by"], at.act))
    rolls.pay(ref, roll.applied)


@step("age-of-magic.pick-foe", Called)
def _pick_foe(ref: Referee, at: Step, data: Called) -> None:
    """An attack that follows one's own draw has no attacker to aim back at."""
    act, who = ref.act_of(at), ref.who(at.who)
    foes = [other for other in ref.fighting() if other.side != who.side]
    if act.targets:
        return
    weapon = Scope.of(ref, act).weapon
    ways = {foe.id: footwork.strike_path(Scope(ref, who, foe, act, None, weapon)) for foe in foes}
    foes = [foe for foe in foes if ways[foe.id]] or foes
    if not foes:
        return
    involved = {other.who for other in ref.fight.acts}
    foes.sort(key=lambda foe: foe.id not in involved)
    options = [Option(foe.id, foe.name) for foe in foes]
    act.target = ref.choose(who, f"Whom does {who.name} attack?", options, optional=True)
    act.targets = [act.target]
    ref.log(f"{who.name} goes for {ref.name(act.target)}.", "act")
    if path := ways[act.target]:
        act.route = Route([spot.place for spot in path])
        ref.push(*walking.walk(act))
