"""The choice in every roll: how many dice to risk, with the spread and the chances of each."""

from collections.abc import Callable, Mapping
from functools import cache, partial

from ...engine.base import bounds
from ...engine.combat import attacks
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.state.fight import Act, Step
from ...engine.state.questions import Variant, Variants
from . import casting, chances, defences, handling, odds, shock, strikes, wounds
from .chances import Throw
from .rolls import Roll
from .shapes import marks

Chances = Callable[[Throw], dict[str, float]]
_GRAVE = "serious"  # The wound from which the second chance of a damage roll is counted.


def _counts(what: str, roll: Roll, told: Chances, parameter: str = "dice") -> Variants:
    def one(count: int) -> Variant:
        throw = roll.of(count).throw
        return Variant(*chances.ends(throw), told(throw))

    return Variants(what, "dice", roll.dice, bounds.DICE, one, parameter)


def _by_result(tests: Mapping[str, Callable[[float], object]]) -> Chances:
    return lambda throw: {name: chances.share(throw, good) for name, good in tests.items()}


def _beats(ours: Throw, theirs: Throw, ties: bool) -> float:
    return chances.share(ours.less(theirs), partial(chances.hits, ties=ties))


def _opposed(what: str, roll: Roll, name: str, theirs: Throw, ties: bool) -> Variants:
    return _counts(what, roll, lambda throw: {name: _beats(throw, theirs, ties)})


def _asked(*names: str) -> Callable[[Callable[[Referee, Step], Variants | None]], object]:
    """Declare the variants of these steps' rolls, which start from the count last taken."""

    def declare(find: Callable[[Referee, Step], Variants | None]) -> object:
        def now(ref: Referee, at: Step) -> Variants | None:
            found = find(ref, at)
            return found._replace(now=at.variant) if found and at.variant is not None else found

        return [registry.variants(f"age-of-magic.{name}")(now) for name in names]

    return declare


def _wounding(ref: Referee, act: Act, victim: str) -> Chances:
    known, level = wounds.levels(ref), cache(partial(strikes.level_dealt, ref, act, victim))
    grave = known.index(_GRAVE) if _GRAVE in known else len(known) - 1
    return _by_result({"wounds": level, f"{known[grave]}+": lambda amount: level(amount) >= grave})


@_asked("attack-roll")
def _attack(ref: Referee, at: Step) -> Variants | None:
    act, attack = ref.act_of(at), strikes.attack_asked(ref, at)
    if attack is None:
        return None
    roll, target = strikes.attack_roll(ref, attack), ref.who(act.target)
    if attack is not act:
        return _opposed("attack", roll, "hits", strikes.attack_roll(ref, act).throw, True)
    theirs = defences.roll(ref, target, defences.declared(ref, act, target), act)
    return _opposed("attack", roll, "hits", theirs.throw, ref.setting("ties_hit"))


@_asked("clash")
def _clash(ref: Referee, at: Step) -> Variants:
    act = ref.act_of(at)
    theirs = Throw((), marks(act)["rolled"])
    return _opposed("attack", strikes.attack_roll(ref, act), "hits", theirs, True)


@_asked("defence-roll")
def _defence(ref: Referee, at: Step) -> Variants:
    act, target = ref.act_of(at), ref.who(at.target)
    roll = defences.roll(ref, target, defences.declared(ref, act, target), act)
    theirs = Throw((), marks(act)["rolled"])
    return _opposed("defence", roll, "holds", theirs, not ref.setting("ties_hit"))


@_asked("damage-roll")
def _damage(ref: Referee, at: Step) -> Variants:
    return _counts("damage", strikes.damage_asked(ref, at), _wounding(ref, ref.act_of(at), at.who))


def _soak(ref: Referee, act: Act) -> Variants:
    blow = wounds.fresh(ref, ref.who(act.who))
    roll, known = wounds.soak_roll(ref, act, blow["by"] if blow else ""), wounds.levels(ref)
    if not (blow and blow["level"] in known[1:]):
        return _counts("Soak", roll, _by_result({"helps": partial(ref.rules.lookup, "soak")}))
    level = known.index(blow["level"])

    def leaves(most: int) -> Callable[[float], bool]:
        return lambda result: max(0, level - ref.rules.lookup("soak", result)) <= most

    # What no dice would leave, and one level better.
    usual = max(0, level - ref.rules.lookup("soak", roll.of(0).throw.mean))
    shown = [min(level - 1, max(1, usual)), max(0, min(level - 2, usual - 1))]
    tests = {f"≤ {known[most]}" if most else "no wound": leaves(most) for most in shown}
    return _counts("Soak", roll, _by_result(tests))


def _draw(ref: Referee, act: Act) -> Variants:
    cost = partial(ref.rules.lookup, "fast_draw")
    told = _by_result(
        {
            "drawn": lambda result: cost(result) != handling.FUMBLE,
            "≤ 1 AP": lambda result: cost(result) in (0, 1),
            "0 AP": lambda result: cost(result) == 0,
        }
    )
    return _counts("fast draw", handling.draw_roll(ref, act), told)


def _cast(ref: Referee, act: Act) -> Variants:
    needs = marks(act).get("difficulty", 0)
    told = _by_result({"works": lambda result: result >= needs} if needs else {})
    return _counts("casting", casting.casting_roll(ref, act), told)


_asked("soak")(lambda ref, at: _soak(ref, ref.act_of(at)))
_asked("fast-draw")(lambda ref, at: _draw(ref, ref.act_of(at)))
_asked("cast")(lambda ref, at: _cast(ref, ref.act_of(at)))


@_asked("pain")
def _pain(ref: Referee, at: Step) -> Variants | None:
    who, effect = ref.who(at.who), partial(ref.rules.lookup, "pain")
    if (blow := wounds.fresh(ref, who)) is None:
        return None
    told = _by_result(
        {
            "unshaken": lambda result: not effect(result),
            "conscious": lambda result: effect(result) != "unconscious",
        }
    )
    return _counts("pain", shock.roll(ref, who, blow, "pain"), told)


@_asked("knock-back")
def _knock_back(ref: Referee, at: Step) -> Variants | None:
    who = ref.who(at.who)
    if (blow := wounds.fresh(ref, who)) is None:
        return None

    def effect(result: float) -> object:
        return ref.rules.lookup("knock_back", blow["basic"] - result)

    told = _by_result(
        {
            "stands firm": lambda result: not effect(result),
            "not floored": lambda result: effect(result) != "floored",
        }
    )
    return _counts("knock-back", shock.roll(ref, who, blow, "knock_back"), told)


@registry.variants_ahead("age_of_magic")
def _ahead(ref: Referee, act: Act) -> list[Variants]:
    spec = ref.rule(act).spec
    calls = {do.call for do in (*spec.on_announce, *spec.do)}
    if spec.attack:
        return _blow_ahead(ref, act) if ref.find(act.target) else []
    if act.window == "defend" and (attack := ref.act(act.trigger)):
        return [_defence_ahead(ref, act, attack)]
    if "age-of-magic.soak" in calls:
        return [_soak(ref, act)]
    if "age-of-magic.cast" in calls:
        return [_cast(ref, act)]
    return [_draw(ref, act)] if "age-of-magic.fast-draw" in calls and act.values.get("fast") else []


def _defence_ahead(ref: Referee, defence: Act, attack: Act) -> Variants:
    who = ref.who(defence.who)
    attack = odds.defended(ref, attack, who, defence)
    roll, theirs = defences.roll(ref, who, defence, attack), strikes.attack_roll(ref, attack)
    return _opposed("defence", roll, "holds", theirs.throw, not ref.setting("ties_hit"))


def _blow_ahead(ref: Referee, act: Act) -> list[Variants]:
    """Against no reaction, and against the best defence that the target could make."""
    roll = strikes.attack_roll(ref, act)

    contests = cache(partial(odds.contests, ref, act, roll))

    def hits(throw: Throw) -> dict[str, float]:
        count = len(throw.sides) - len(roll.of(0).throw.sides)
        known = [_beats(one.ours.of(count).throw, one.theirs.throw, one.ties) for one in contests()]
        if known[1:]:
            return {"hits no reaction": known[0], "hits best defence": min(known[1:])}
        return {"hits": known[0]} if known else {}

    found = [_counts("attack", roll, hits)]
    if attacks.harmless(ref, act):
        return found
    damage, told = strikes.damage_roll(ref, act, 0, roll.applied), _wounding(ref, act, act.target)
    return [*found, _counts("damage (no margin)", damage, told, "damage_dice")]
