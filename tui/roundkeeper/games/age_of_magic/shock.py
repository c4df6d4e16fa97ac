"""What a blow does once Soak is over: death, a lodged weapon, pain and knock-back."""

from functools import partial

from ...engine.base.text import show
from ...engine.editing import enlist
from ...engine.effects import lasting
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import coming, step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from ...engine.state.questions import NO_GOAL, Coming, Goal
from . import arms, rolls, wounds
from .impairment import NONE
from .rolls import Roll
from .shapes import Blow, weapon_named
from .wounds import UNSTATED


def roll(ref: Referee, who: Combatant, blow: Blow, kind: str) -> Roll:
    """For pain or knock-back. Its modifiers see the attack as `trigger`."""
    scope = Scope(ref, who, ref.find(blow["by"]), None, ref.act(blow.get("act", 0)))
    return for_blow(rolls.build(scope, kind), blow["level"], blow["type"], blow["place"])


def for_blow(found: Roll, *words: str) -> Roll:
    table = found.scope.ref.rules.file.tables[f"{found.hooks[0]}_modifier"]
    for word in words:
        if word in table:
            found = found.plus(word, table[word])
    return found


@wounds.shock.run_by
def _shock(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    blow = wounds.fresh(ref, who)
    if blow is None or blow["level"] == UNSTATED:
        return
    level = blow["level"]
    _lodge(ref, who, blow)
    wounds.count(ref, who, level, blow["by"], wounds.levels(ref).index(level))
    if not who.out:
        _call_for_rolls(ref, who, blow)
    if level != NONE:
        act = ref.act(blow.get("act", 0))
        ref.push(*steps.event(ref, "harmed", who.id, blow["by"], act.id if act else 0))


def _call_for_rolls(ref: Referee, who: Combatant, blow: Blow) -> None:
    kinds = ["pain"] if blow["level"] != NONE else []
    if blow["blow"] and ref.setting("knock_back"):
        kinds.append("knock_back")
    if ref.dice_mode(who) != "off":
        ref.push(*((_pain if kind == "pain" else _knock_back)(who.id) for kind in kinds))
    elif kinds:
        _leave_to_table(ref, who, blow, kinds)


def _leave_to_table(ref: Referee, who: Combatant, blow: Blow, kinds: list[str]) -> None:
    wanted = []
    for kind in kinds:
        found = roll(ref, who, blow, kind)
        wanted.append(_wanted(ref, blow, kind, found.told))
        rolls.pay(ref, found.applied)
    ref.log(f"{who.name} to roll: {', '.join(wanted)}.", "roll")


def _wanted(ref: Referee, blow: Blow, kind: str, roll: str) -> str:
    if kind == "pain":
        needs, drops = rolls.bands(ref, "pain")[-1][1].split()[0], ref.rules.file.tables["drops"]
        if dropping := [pain for pain, places in drops.items() if blow["place"] in places]:
            needs += f"; if {' or '.join(dropping)}, the {blow['place']} drops what it holds"
        return f"pain {roll} (needs {needs})"
    return f"knock-back {roll} against {show(blow.get('basic', 'the damage'))}"


def _lodge(ref: Referee, who: Combatant, blow: Blow) -> None:
    attacker = ref.find(blow["by"])
    weapon = weapon_named(attacker, blow["weapon"]) if attacker else None
    if not (attacker and weapon) or weapon["missile"] or weapon["unarmed"]:
        return
    deep = blow["level"] in ref.rules.file.tables["lodging"]["wounds"]
    if deep and blow["type"] == "impaling" and ref.setting("weapons_lodge"):
        for mode in arms.modes(attacker, weapon):
            mode["lodged_in"], mode["lodged_wound"] = who.id, blow["level"]
        enlist.prepare(ref, attacker)  # The table may call any weapon's blow impaling.
        ref.log(f"{attacker.name}'s {arms.item(weapon)} lodges in {who.name}.", "effect")


@step("age-of-magic.pain")
def _pain(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    blow = wounds.fresh(ref, who)
    if blow is None or blow["level"] == NONE:
        return
    found, effect = roll(ref, who, blow, "pain"), partial(ref.rules.lookup, "pain")
    goal = NO_GOAL if ref.unattended else rolls.past_band(ref, "pain", "to shrug it off", row=-2)
    if condition := effect(rolls.make(found, "pain", effect, goal=goal)):
        _suffer(ref, who, condition)
    drops = blow["place"] in ref.rules.file.tables["drops"].get(condition, ())
    if drops and (held := sorted(arms.in_hand(who), key=lambda weapon: bool(weapon["shield"]))):
        arms.set_ready(who, held[0], False)
        ref.log(f"{who.name} drops the {arms.item(held[0])}.", "effect")
    rolls.pay(ref, found.applied)


@step("age-of-magic.knock-back")
def _knock_back(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    blow = wounds.fresh(ref, who)
    if blow is None:
        return
    if "basic" not in blow:
        _leave_to_table(ref, who, blow, ["knock_back"])
        return
    found, basic = roll(ref, who, blow, "knock_back"), blow["basic"]
    short = basic - rolls.make(found, "knock-back", lambda total: total < basic, goal=Goal(basic))
    condition = ref.rules.lookup("knock_back", short)
    if not ref.unattended:
        fails = f"That is {show(short)} short of the damage,"
        ref.log(
            f"{fails if condition else who.name + ' stands firm against'} {show(basic)}.", "roll"
        )
    if condition:
        _suffer(ref, who, condition)
    rolls.pay(ref, found.applied)


@coming(wounds.shock.name)
@coming("age-of-magic.pain")
@coming("age-of-magic.knock-back")
def _to_come(ref: Referee, at: Step) -> list[Coming]:
    who = ref.who(at.who)
    blow = wounds.fresh(ref, who)
    if blow is None:
        return []
    note = f"needs {show(blow['basic'])}" if "basic" in blow else ""
    pain = Coming(wounds.WOUND, who.id, f"{who.name}'s pain", "if a wound is left")
    knocked = Coming(wounds.WOUND, who.id, f"{who.name}'s knock-back", note)
    if at.kind != wounds.shock.name:
        return [pain] if at.kind == _pain.name else [knocked] * bool(note)
    return [pain] + [knocked] * bool(note and blow["blow"] and ref.setting("knock_back"))


def _suffer(ref: Referee, who: Combatant, condition: str) -> None:
    lasting.apply(ref, who, condition, ref.rules.file.conditions[condition].until)
