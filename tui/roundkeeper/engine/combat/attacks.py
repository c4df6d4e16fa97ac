"""What every game's attacks share: an outcome, and the windows and damage that follow it."""

from collections.abc import Callable
from itertools import zip_longest
from typing import NotRequired, TypedDict

from msgspec.structs import replace

from ..base.text import pick, show
from ..effects import modifiers
from ..effects.modifiers import Applied
from ..runtime import registry, steps
from ..runtime.payloads import Packed
from ..runtime.referee import Referee
from ..runtime.registry import step
from ..runtime.scope import Scope
from ..schema.ruleset import Attack
from ..state.fight import Act, Step
from ..state.questions import HitOrMiss, Odds
from . import rolls

CRITICAL = "critical"


class Strike(TypedDict):
    weapon: str  # Empty where the action uses none.


class Stated(Strike):
    usual: NotRequired[str]  # The damage, where it needs no roll.


class Missed(TypedDict):
    on: str


class Hit(Missed):
    then: list[Packed]
    amount: float
    types: list[str]


# Run by rolled_attacks.py.
aim = registry.StepWith("strike.aim", Strike)
# By an attack's own `step`: what features add to a stated strike's roll, and to its damage.
bearing: registry.Registry[Callable[[Referee, Act, str, str], tuple[list[Applied], ...]]] = (
    registry.Registry()
)
# By the same: what comes between a stated hit or miss and its effects.
once_stated: registry.Registry[Callable[[Referee, Act, bool], list[Step]]] = registry.Registry()


def _volley(ref: Referee, act: Act) -> bool:
    return ref.rules.file.attacks[ref.rule(act).spec.attack].volley


def strikes(ref: Referee, act: Act) -> list[tuple[str, str]]:
    """Each (target, weapon) that an attack makes. The shorter list repeats its last entry."""
    targets, weapons = act.targets or [""], act.weapons or [""]
    if _volley(ref, act):
        return [(target, weapons[0]) for target in dict.fromkeys(targets)]
    return [(t or targets[-1], w or weapons[-1]) for t, w in zip_longest(targets, weapons)]


def aimed(ref: Referee, act: Act, target: str, weapon: str) -> tuple[Attack, Scope]:
    """One strike, as its attacker sees it."""
    who = ref.find(act.who)
    scope = Scope.of(ref, act).holding(who.weapon(weapon) if who else None)
    scope.target = ref.find(target)
    return ref.rules.file.attacks[ref.rule(act).spec.attack], scope


def turn_to(act: Act, target: str, weapon: str) -> None:
    """From here on, the rules that the act sets off see this target and this weapon."""
    act.target, act.outcome = target, ""
    act.weapon = weapon if act.weapons[:1] != [weapon] else ""


def _rolling(attack: Attack, aim: Scope) -> tuple[Scope, str]:
    """What the roller sees, and the roll's id. For a save, `target` is the attacker."""
    scope, id = aim.about(aim.me), aim.fill(attack.roll)
    if (roll := aim.ref.rules.file.rolls.get(id)) and roll.by_target:
        scope.me, scope.target = aim.target, aim.me
    return scope, id


def _bearing(ref: Referee, act: Act, target: str, weapon: str) -> tuple[list[Applied], ...]:
    """What features add to a roll that the table makes, and to its damage."""
    attack, scope = aimed(ref, act, target, weapon)
    if attack.step or not ref.hooked:
        own_way = bearing.get(attack.step) if ref.hooked else None
        return own_way(ref, act, target, weapon) if own_way else ([], [])
    roller, id = _rolling(attack, scope)
    whose = "" if roller.me is scope.me else f"{ref.name(target)}'s "
    to_hit = [replace(one, name=whose + one.name) for one in modifiers.applying(roller, id)]
    found = to_hit, modifiers.applying(scope, "damage")
    return tuple([one for one in applied if one.borne] for applied in found)


def _second_chances(ref: Referee, act: Act, target: str, weapon: str) -> list[str]:
    """The rerolls that the table must remember for itself."""
    attack, scope = aimed(ref, act, target, weapon)
    if attack.step or not ref.hooked:
        return []
    found = modifiers.rerolls(*_rolling(attack, scope)) + modifiers.rerolls(scope, "damage")
    return list(dict.fromkeys(f"{one.holder.name}'s {one.name}" for one in found))


def opening_steps(ref: Referee, act: Act) -> list[Step]:
    attack = ref.rules.file.attacks.get(ref.rule(act).spec.attack)
    if attack is None:
        return []
    rolled = act.targets and ref.dice_mode(ref.find(act.who)) != "off"
    if attack.step and (attack.always or rolled):
        return [Step(attack.step, act.who, act=act.id)]
    return each_strike(ref, act, rolled=bool(attack.roll and rolled))


def each_strike(ref: Referee, act: Act, rolled: bool = False) -> list[Step]:
    kind = aim if rolled else stated
    return [kind(act.who, id, act.id, data={"weapon": name}) for id, name in strikes(ref, act)]


def odds(ref: Referee, act: Act) -> list[Odds]:
    """The rolls that `act` would call for, with their modifiers and exact chances."""
    attack = ref.rules.file.attacks.get(ref.rule(act).spec.attack)
    name = attack and (attack.odds or (attack.roll and "strike"))
    if not name or not act.targets or not all(map(ref.find, [act.who, *act.targets])):
        return []
    return registry.odds[name](ref, act)


def harmless(ref: Referee, act: Act) -> bool:
    return ref.rules.file.attacks[ref.rule(act).spec.attack].harmless


@step("attack.stated", Stated)
def stated(ref: Referee, at: Step, data: Stated) -> None:
    act, rule = ref.act_of(at), ref.rule(ref.act_of(at))
    several = len(strikes(ref, act)) > 1 and data["weapon"]
    title = f"{ref.name(act.who)}'s {data['weapon'] if several else rule.name}"
    title += f" at {ref.name(at.target)}" if at.target else ""
    to_hit, to_harm = _bearing(ref, act, at.target, data["weapon"])
    named = [*map(rolls.in_words, to_hit), *(f"{rolls.in_words(one)} damage" for one in to_harm)]
    title += f", with {', '.join(named)}" if named else ""
    if chances := _second_chances(ref, act, at.target, data["weapon"]):
        title += f" ({' and '.join(chances)} may change the dice)"
    usual, no_harm = data.get("usual", ""), harmless(ref, act)
    said = ref.ask(HitOrMiss(title=title, who=act.who, act=act, harmless=no_harm, usual=usual))
    state(ref, act, at.target, data["weapon"], *said)


def hit_words(ref: Referee) -> list[str]:
    """What may follow a stated hit: a damage type or, where the game has that mark, 'critical'."""
    file = ref.rules.file
    return [*file.damage.types, *[CRITICAL] * (CRITICAL in file.marks)]


def outcome_words(ref: Referee, words: list[str]) -> list[str]:
    return [pick("damage type", word, hit_words(ref)) for word in words]


def overrule(ref: Referee, act: Act, did_hit: bool, amount: float | None, types: list[str]) -> None:
    """The GM states the outcome of an attack that was waiting for its dice."""
    weapon, attack = (
        act.weapon or "".join(act.weapons[:1]),
        ref.rules.file.attacks[ref.rule(act).spec.attack],
    )
    if attack.step in registry.overruled:
        ref.push(*registry.overruled[attack.step](ref, act, weapon))
    state(ref, act, act.target, weapon, did_hit, amount, types)


def state(
    ref: Referee,
    act: Act,
    target: str,
    weapon: str,
    did_hit: bool,
    amount: float | None,
    types: list[str],
) -> None:
    """The table has worked out the outcome itself."""
    what = weapon if weapon and len(act.weapons) > 1 and not _volley(ref, act) else ref.label(act)
    to_hit, to_harm = _bearing(ref, act, target, weapon)
    turn_to(act, target, weapon)
    own_way = once_stated.get(ref.rules.file.attacks[ref.rule(act).spec.attack].step)
    between = own_way(ref, act, did_hit) if own_way else []
    if not did_hit:
        ref.log(f"{what} misses.", "roll")
        ref.push(*modifiers.use(ref, to_hit), *between, miss(act, target))
        return
    said = " ".join([*([show(amount)] if amount is not None else []), *types])
    ref.log(f"{what} hits{f' for {said}' if said else ''}.", "roll")
    if CRITICAL in types and CRITICAL not in ref.rules.file.damage.types:
        act.values[CRITICAL], types = True, [word for word in types if word != CRITICAL]
    attack, scope = aimed(ref, act, target, weapon)
    types = types or scope.fill(attack.type).split()
    damage = steps.damage(ref, target, amount, types, act.who, act.id, weapon)
    landing = hit(act, target, [damage] if target else [], amount, types)
    ref.push(*modifiers.use(ref, to_hit + to_harm), *between, landing)


def hit(
    act: Act,
    target: str,
    damage: list[Step],
    amount: float | None = None,
    types: list[str] | None = None,
) -> Step:
    """The step for a hit: its windows open, then `damage` lands, then its `on_hit` rules run.

    Windows can read `amount` and `types` from their trigger.
    """
    data: Hit = {
        "on": target,
        "then": steps.pack(damage),
        "amount": amount or 0,
        "types": types or [],
    }
    return _hit(target=target, act=act.id, data=data)


def miss(act: Act, target: str) -> Step:
    return _missed(act=act.id, data={"on": target})


@step("attack.hit", Hit)
def _hit(ref: Referee, at: Step, data: Hit) -> None:
    act = ref.act_of(at)
    act.target, act.outcome = data["on"], "hit"
    act.values.update(amount=data["amount"], types=data["types"])
    on_hit = []
    if ref.find(act.who):
        spec = ref.rule(act).spec
        attack = ref.rules.file.attacks.get(spec.attack)
        on_hit = [*(attack.on_hit if attack else ()), *spec.on_hit]
    ref.push(
        *steps.event(ref, "hit", act.who, act.target, act.id, needs=act.target),
        *steps.unpack(data["then"]),
        *steps.of_act(on_hit, act),
    )


@step("attack.missed", Missed)
def _missed(ref: Referee, at: Step, data: Missed) -> None:
    act = ref.act_of(at)
    act.target, act.outcome = data["on"], "miss"
    on_miss = ref.rule(act).spec.on_miss if ref.find(act.who) else []
    ref.push(
        *steps.of_act(on_miss, act),
        *steps.event(ref, "missed", act.who, act.target, act.id, needs=act.who),
    )
