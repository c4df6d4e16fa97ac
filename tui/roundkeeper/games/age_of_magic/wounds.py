"""From damage to a wound: resistance, the wound table, Soak and impairment.

A wound is listed at once. Until its Soak, pain and knock-back are over, its details wait in the
step that settles it, and it does not impair those rolls.
"""

from collections.abc import Container
from functools import partial

from ...engine.base.errors import Mistake
from ...engine.base.text import show, signed
from ...engine.combat import casualties
from ...engine.combat.rolls import working
from ...engine.formulas.calls import function
from ...engine.runtime import steps
from ...engine.runtime.payloads import Called, Harm
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import PlainStep, coming, step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Step
from ...engine.state.questions import NO_GOAL, Coming, Goal, Option
from . import arms, chances, impairment, resisting, rolls
from .impairment import NONE
from .resisting import Resisting
from .rolls import Roll
from .shapes import Blow, marks

FATAL, UNSTATED = "fatal", ""
USUAL_PLACE = "chest"
WOUND = "the wound"  # The grid of the rolls that follow one.
shock = PlainStep("age-of-magic.shock")  # Run by shock.py.


def levels(ref: Referee) -> tuple[str, ...]:
    return impairment.levels(ref.rules)


def shifted(ref: Referee, level: str, by: int) -> str:
    known = levels(ref)
    return known[max(0, min(known.index(level) + by, len(known) - 1))]


def worst(ref: Referee, wounds: list[str]) -> str:
    return max(wounds, key=levels(ref).index) if wounds else NONE


def change(ref: Referee, who: Combatant, old: str, new: str) -> None:
    """Replace one wound with another. Either can be none."""
    wounds = who.stats["wounds"]
    if old in wounds:
        wounds.remove(old)
    if new not in (NONE, UNSTATED):
        wounds.append(new)
    reckon(ref, who)


def reckon(ref: Referee, who: Combatant) -> None:
    who.stats["wounds"].sort(key=levels(ref).index, reverse=True)
    who.stats["impairment"] = impairment.of(ref.rules, *who.stats["wounds"])


def fresh(ref: Referee, who: Combatant) -> Blow | None:
    """The blow that `who` is taking now."""
    blow = blows[-1] if (blows := impairment.unsettled(ref, who)) else None
    if blow and blow["level"] != UNSTATED and blow["level"] not in who.stats["wounds"]:
        return blow | {"level": NONE}  # Harmless, or healed by the GM in the meantime.
    return blow


def _one_of(words: list[str], known: Container[str], what: str) -> str:
    if not words:
        return ""
    found = list(dict.fromkeys(word for word in words if word in known))
    if len(found) > 1:
        raise Mistake(f"{' and '.join(found)} are each a {what}; give one")
    return found[0] if found else ""


def _read(ref: Referee, data: Harm, act: Act | None) -> Blow:
    """What the words given say about a blow. Its attack supplies the rest."""
    words, tables = data["types"], ref.rules.file.tables
    kinds = ref.rules.file.weapon_stats["type"].choices
    weapon = arms.wielded(ref, act) if act and ref.find(act.who) else None
    aim = marks(act).get("aim", USUAL_PLACE) if act else USUAL_PLACE
    blow: Blow = {
        "level": _one_of(words, levels(ref), "wound"),
        "place": _one_of(words, tables["aim_attack"], "location") or aim,
        "type": _one_of(words, kinds, "type of damage") or (weapon["type"] if weapon else ""),
        "by": data.get("by", ""),
        "weapon": weapon["name"] if weapon else "",
        "blow": act is not None,
    }
    if act:
        blow["act"] = act.id
    if "amount" in data:
        if blow["level"]:
            raise Mistake("give the damage as rolled or the wound, not both")
        blow["basic"] = data["amount"]
    elif not (act or blow["level"]):
        raise Mistake("say how much damage: a number, or a wound such as light")
    return blow


@step("age-of-magic.damage", Harm)
def _damage(ref: Referee, at: Step, data: Harm) -> None:
    who, act = ref.who(at.who), ref.act(at.act)
    act = act if act and act.outcome == "hit" and act.target == who.id else None
    waiting = fresh(ref, who)
    if act is None and waiting and waiting["level"] == UNSTATED:
        # A hit with no amount is still open, and this is its damage.
        said = _read(ref, data, None)
        waiting["level"], waiting["type"] = said["level"], said["type"] or waiting["type"]
        if said["place"] in data["types"]:
            waiting["place"] = said["place"]
        if "basic" in said:
            waiting["basic"] = said["basic"]
        _wound(ref, who, waiting)
        return
    blow = _read(ref, data, act)
    if who.hex:
        who.stats["struck_by"] = blow["by"]
    ref.push(
        *steps.event(ref, "struck", blow["by"] or who.id, who.id, act.id if act else 0, who.id),
        shock(who.id),
        impairment.settle(who.id, data=blow),
    )
    _wound(ref, who, blow)


def _wound(ref: Referee, who: Combatant, blow: Blow) -> None:
    if "basic" not in blow and blow["level"] == UNSTATED:
        return
    attack = ref.act(blow.get("act", 0)) or Act("", blow["by"])
    guard = resisting.of(ref, who, blow["place"], blow["type"], attack, blow.get("basic", 0))
    rest = None
    if "basic" in blow:
        rest = chances.scaled(blow["basic"] - guard.off, guard.times)
        blow["level"] = levels(ref)[resisting.scale(ref).level(rest)]
    if blow["level"] != NONE:
        change(ref, who, NONE, blow["level"])
    if not ref.unattended:
        _tell(ref, who, blow, guard, rest)
    rolls.pay(ref, guard.resistance, guard.taken)


def _tell(ref: Referee, who: Combatant, blow: Blow, guard: Resisting, rest: float | None) -> None:
    if rest is not None:
        less = f"resistance {show(guard.resists)}{working(guard.resistance)}"
        then = f", then{working(guard.taken)}" if guard.taken else ""
        ref.log(
            f"Damage to {who.name}: {show(blow['basic'])} - {less}{then} = {show(rest)}.", "harm"
        )
    elif borne := [one for one in guard.resistance + guard.taken if one.borne]:
        ref.log(f"The wound is taken as stated, with {who.name}'s own counted in{working(borne)}.")
    ref.log(f"{who.name} takes {describe(blow['level'])} to the {blow['place']}.", "harm")


def describe(level: str) -> str:
    return {NONE: "no wound", "scratch": "a scratch"}.get(level, f"a {level} wound")


def soak_roll(ref: Referee, act: Act, by: str) -> Roll:
    scope = Scope.of(ref, act)
    scope.target = ref.find(by)
    return rolls.build(scope, "soak", count=marks(act).get("dice"))


@step("age-of-magic.soak", Called)
def _soak(ref: Referee, at: Step, data: Called) -> None:
    who = ref.who(at.who)
    blow = fresh(ref, who)
    roll = soak_roll(ref, ref.act_of(at), blow["by"] if blow else "")
    if blow is None or blow["level"] in (NONE, UNSTATED):
        ref.log(f"{who.name} soaks with {roll.told}; note the wound that is left.", "roll")
        rolls.pay(ref, roll.applied)
        return
    before = blow["level"]
    if ref.dice_mode(who) == "off":
        after = _stated_soak(ref, who, roll, before)
    else:
        removes = partial(ref.rules.lookup, "soak")
        goal = NO_GOAL if ref.dice_mode(who) == "auto" else _to_soak(ref, before)
        result = rolls.make(roll, "soak", lambda total: not removes(total), goal=goal)
        after = shifted(ref, before, -removes(result))
    blow["level"] = after
    change(ref, who, before, after)
    if not ref.unattended:
        now = "stays as it is" if after == before else f"becomes {describe(after)}"
        ref.log(f"Soak: {who.name}'s {describe(before).removeprefix('a ')} {now}.", "harm")
    rolls.pay(ref, roll.applied)


def _to_soak(ref: Referee, wound: str) -> Goal:
    spans = rolls.bands(ref, "soak")[1:]
    whole = next((span for removed, span in spans if shifted(ref, wound, -removed) == NONE), "")
    note = f"; {whole.split()[0]} for all" if whole and whole != spans[0][1] else ""
    return rolls.past_band(ref, "soak", f"to take off a level{note}")


@coming("age-of-magic.soak")
def _soak_to_come(ref: Referee, at: Step) -> list[Coming]:
    return [Coming(WOUND, at.who, f"{ref.name(at.who)}'s soak")]


def _stated_soak(ref: Referee, who: Combatant, roll: Roll, wound: str) -> str:
    options: dict[str, Option] = {}
    for removed, span in rolls.bands(ref, "soak"):
        left = shifted(ref, wound, -removed)
        note = f"{span.split()[0]} or more" if left == NONE else span
        options.setdefault(left, Option(left, left.capitalize(), note=note))
    usual = shifted(ref, wound, -ref.rules.lookup("soak", roll.basic))
    title = f"{who.name} rolls {roll.told}: what is left?"
    return rolls.stated(ref, who, title, list(options.values()), usual)


@impairment.settle.run_by
def _settle(ref: Referee, at: Step, data: Blow) -> None:
    who, level = ref.who(at.who), data["level"]
    if not ref.unattended and who.stats["wounds"].count(level) == 1:
        penalty = ref.rules.lookup("impairment", level)
        if penalty and penalty == who.stats["impairment"]:
            ref.log(f"{who.name} is impaired: {signed(penalty)} on every roll.", "effect")


def count(ref: Referee, who: Combatant, level: str, by: str, levels_added: int) -> None:
    """Count a wound for the journal, in levels. A fatal one kills."""
    casualties.tally(ref, who, levels_added, by)
    who.tally["last"] = levels_added
    if level == FATAL:
        casualties.take_out(ref, who, "dead")


@function("impairment_in_force")
def _impairment(scope: Scope) -> float:
    return impairment.in_force(scope.ref, scope.me) if scope.me else 0


@function("fresh_wound")
def _fresh_wound(scope: Scope) -> str:
    return fresh_in_words(scope.ref, scope.me) if scope.me else ""


def fresh_in_words(ref: Referee, who: Combatant) -> str:
    """The wound being taken now; nothing if the blow did no harm."""
    blow = fresh(ref, who)
    if blow is None or blow["level"] == NONE:
        return ""
    return describe(blow["level"]) if blow["level"] else "a hit"


@function("worst_wound")
def _worst_wound(scope: Scope) -> str:
    return worst(scope.ref, scope.me.stats["wounds"] if scope.me else []).capitalize()


@function("wound_levels_left")
def _levels_left(scope: Scope) -> int:
    wounds = scope.me.stats["wounds"] if scope.me else []
    return levels(scope.ref)[::-1].index(worst(scope.ref, wounds))
