"""Rules that fire by themselves on an event, and the order of those that share a moment."""

from typing import TypedDict

import msgspec

from ..combat import casualties
from ..effects import traits, uses
from ..effects.traits import Borne
from ..runtime import steps
from ..runtime.payloads import Happening, HarmDice, Packed
from ..runtime.referee import Referee
from ..runtime.registry import step
from ..runtime.scope import Scope
from ..schema.instructions import Instruction
from ..schema.traits import Trigger
from ..state.fight import Act, Combatant, Effect, Step
from ..state.questions import Option
from ..turns import turns

_NO_TAGS = frozenset[str]()


class _Firing(msgspec.Struct, frozen=True):
    name: str  # Only those with one are put in order.
    caused_by: str
    steps: list[Step]


class _Said(TypedDict):
    text: str


class _Named(TypedDict):
    name: str
    own: bool
    steps: list[Packed]


class _Ordering(TypedDict):
    waiting: list[_Named]


class _Recurring(TypedDict, total=False):
    """An `Effect`, as plain data."""

    name: str
    source: str
    target: str
    value: float
    note: str
    until: Packed
    each: Packed
    tied: str


def seen(ref: Referee, act: Act | None) -> Scope:
    """What every trigger of an event in this act starts from."""
    return Scope.of(ref, act) if act else Scope(ref, None)


def set_off(
    at: Scope, one: Borne[Trigger], subject: Combatant, data: Happening
) -> tuple[Scope, bool | None]:
    """What a trigger sees of an event about `subject`, and whether it applies."""
    ref, on, effect, cause = at.ref, data.get("on", ""), one.effect, at.trigger
    aim = ref.find(on)
    if effect is None and "effect" in data:
        effect = msgspec.convert(data["effect"], Effect)
    if _has_cause(one):
        cause = steps.cause(at.act, subject.id, on)
    target = aim if subject is one.holder else subject
    scope = Scope(ref, one.holder, target, at.act, cause, at.weapon, effect)
    return scope, uses.applies(scope, one, subject, aim, data.get("of", ""))


def _has_cause(one: Borne[Trigger]) -> bool:
    """For the rest, `trigger` is what the event's own action answers."""
    return one.source.feature is not None or one.rule.by != "me"


def fire(scope: Scope, one: Borne[Trigger]) -> list[Step]:
    """Pay for a trigger, and give its steps."""
    left = uses.pay(scope, one) if one.rule.spends or one.rule.limit else ""
    cause = [scope.trigger.who, scope.trigger.target] if scope.trigger and _has_cause(one) else None
    listed = uses.doing(scope, one, cause)
    told = one.source.feature and not scope.ref.unattended
    if told and (left or not is_bookkeeping(scope.ref, one)):
        listed.insert(0, _say(data={"text": f"{one.holder.name}: {one.name}{left}."}))
    return listed


def is_bookkeeping(ref: Referee, one: Borne[Trigger]) -> bool:
    """Whether it only moves conditions and counters that nobody is shown."""

    def unseen(do: Instruction) -> bool:
        if do.set.startswith("pool."):
            return ref.rules.pool(one.holder, do.set.removeprefix("pool.")).shown is False
        if do.spend and do.to == "me" and do.spend in ref.rules.loadout(one.holder).pools:
            return ref.rules.pool(one.holder, do.spend).shown is False
        condition = ref.rules.conditions.get(do.apply or do.clear)
        return condition is not None and not condition.shown

    return bool(one.rule.do) and all(map(unseen, one.rule.do))


@step("trigger.say", _Said)
def _say(ref: Referee, at: Step, data: _Said) -> None:
    ref.log(data["text"], "effect")


def _own_end(ref: Referee, subject: Combatant, data: Happening) -> list[Borne[Trigger]]:
    """What has just ended still hears of its own end."""
    found = []
    for kit in (ref.rules.kits.get(data["of"]), ref.rules.loadout(subject)):
        for one in kit.triggers.get("ended", ()) if kit else ():
            if one.source.id == data["of"]:
                found.append(Borne(*one, subject, msgspec.convert(data["effect"], Effect)))
    return found


def _firing(ref: Referee, subject: Combatant, act: int, data: Happening) -> list[_Firing]:
    """Each rule that an event about `subject` sets off. Optional ones wait for its window."""
    event, found, at = data["event"], [], None
    listed = traits.minding(ref, subject, traits.TRIGGERS, event) if event in ref.triggered else []
    if event == "ended" and event in ref.triggered:
        listed = listed + _own_end(ref, subject, data)
    under_way = ref.act(act) if listed and act else None
    tags = ref.tags(under_way) if under_way else _NO_TAGS
    for one in listed:
        rule = one.rule
        if rule.optional or not ref.rules.may_hold(rule.when, tags):
            continue
        if rule.of and not uses.is_of(ref, rule, under_way, data.get("of", "")):
            continue
        if one.holder is subject and event != "out" and not ref.present(subject):
            continue
        at = at or seen(ref, under_way)
        scope, sure = set_off(at, one, subject, data)
        if sure:
            caused_by = (one.effect and one.effect.source) or one.holder.id
            found.append(_Firing(one.rule.name, caused_by, fire(scope, one)))
        elif sure is None and not one.source.feature:
            ref.log(f"Left to the table, for want of a range: {one.holder.name}'s {one.name}.")
    for effect in subject.effects:
        if effect.each and effect.each.at == event:
            recurring = _recur(subject.id, data=msgspec.to_builtins(effect))
            found.append(_Firing(ref.rules.condition_name(effect.name), effect.source, [recurring]))
    return found


@steps.triggers.run_by
def _triggers(ref: Referee, at: Step, data: Happening) -> None:
    if (subject := ref.find(data["by"])) and (firing := _firing(ref, subject, at.act, data)):
        for one in reversed(firing):
            ref.push(*one.steps)


@steps.everyones_triggers.run_by
def _everyones_triggers(ref: Referee, at: Step, data: Happening) -> None:
    event, listed = data["event"], []
    anyone = event in ref.rules.everyones.triggers or event in ref.watchers
    for who in ref.fighting():
        if anyone or who.features or who.effects:
            for one in _firing(ref, who, at.act, data):
                listed += one.steps
    ref.push(*listed)


@turns.edge_effects.run_by
def _turn_effects(ref: Referee, at: Step, data: Happening) -> None:
    """Book-keeping is done at once; effects with names are put in order."""
    who = ref.who(at.who)
    if not (firing := _firing(ref, who, at.act, data)):
        return
    plain = [s for one in firing if not one.name for s in one.steps]
    waiting = [
        _Named(name=one.name, own=one.caused_by == who.id, steps=steps.pack(one.steps))
        for one in firing
        if one.name
    ]
    waiting.sort(key=lambda effect: effect["own"])
    ordered = [_order(who.id, data={"waiting": waiting})] if waiting else []
    ref.push(*(plain + ordered if data["event"] == "turn-start" else ordered + plain))


@step("turn.order", _Ordering)
def _order(ref: Referee, at: Step, data: _Ordering) -> None:
    """Others' effects go first and the owner orders their own. The GM may force any order."""
    who, waiting = ref.who(at.who), data["waiting"]
    others_wait = not all(effect["own"] for effect in waiting)
    options = [
        Option(
            str(index + 1),
            effect["name"],
            "effects caused by others come first" if effect["own"] and others_wait else "",
            note="own" if effect["own"] else "caused by another",
        )
        for index, effect in enumerate(waiting)
    ]
    index = int(ref.choose(who, f"Which of {who.name}'s effects is next?", options, True)) - 1
    chosen = steps.unpack(waiting.pop(index)["steps"])
    ref.push(*chosen, *([at] if waiting else []))


@step("effect.recur", _Recurring)
def _recur(ref: Referee, at: Step, data: _Recurring) -> None:
    effect = msgspec.convert(data, Effect)
    each = effect.each
    if each is None:
        return
    ref.log(f"{ref.name(at.who)}: {ref.rules.condition_name(effect.name)} takes effect.", "effect")
    for kind, dice in ((casualties.roll_healing, each.heal), (casualties.roll_damage, each.damage)):
        if dice:
            ref.push(
                kind(at.who, data=HarmDice(dice=dice, types=each.type.split(), by=effect.source))
            )
