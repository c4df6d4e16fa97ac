"""Damage, burn and heat from the amount rolled to the mech's tracks, and healing."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NotRequired, TypedDict

from msgspec.structs import replace

from ...engine.base.errors import Mistake, RuleError, unknown
from ...engine.effects import lasting, modifiers
from ...engine.effects.modifiers import Applied
from ...engine.formulas.calls import function
from ...engine.runtime import steps
from ...engine.runtime.payloads import Called, Harm
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Effect, Step
from . import breakdown, defences, gear, riders, tracks
from .called import rule_name
from .declared import heard
from .defences import Amounts
from .weapons import in_hand, plain

_SOFTENINGS = ("resistance", "immunity", "heat")
_TRACKS = ("overshield", "structure", "stress")
# These last until something ends them; anything else inflicted goes with the next turn.
_LASTING = ("prone", "lock-on", "exposed")


class _Damage(Harm):
    amounts: NotRequired[Amounts]  # By type, where the app has worked them out.
    # Only once `incoming` is raised: each softening's name, value, unit, and if it covers heat.
    softened: NotRequired[list[list[Any]]]


class _Inflicted(TypedDict):
    condition: str
    by: str
    note: str


def landing(
    victim: str, amounts: Amounts, by: str, act: int = 0, words: Sequence[str] = ()
) -> Step:
    """`words` say how it lands: "ap", "half", "irreducible" or "direct"."""
    return _damage(victim, act=act, data={"amounts": dict(amounts), "types": [*words], "by": by})


def half_or_whole(
    victim: str, amounts: Amounts, by: str, ap: bool, act: int
) -> tuple[list[Step], ...]:
    """The steps for a save that is passed, and for one that is failed."""
    if not amounts:
        return [], []
    words = ["ap"] * ap
    return tuple([landing(victim, amounts, by, act, how)] for how in ([*words, "half"], words))


def inflicting(victim: str, condition: str, by: str, note: str = "") -> Step:
    return _inflict(victim, data={"condition": condition, "by": by, "note": note})


@step("lancer.inflict", _Inflicted)
def _inflict(ref: Referee, at: Step, data: _Inflicted) -> None:
    who, name = ref.who(at.who), data["condition"]
    until = lasting.boundary(ref, "" if name in _LASTING else "end-of-next-turn", who)
    lasting.add(ref, who, Effect(name, data["by"], note=data["note"], until=until))


def at_least(ref: Referee, name: str, amounts: Amounts, reliable: int, kind: str) -> Amounts:
    made_up = gear.made_up(amounts, reliable, kind)
    if made_up is not amounts:
        ref.log(f"{name} is Reliable: at least {reliable} damage.", "roll")
    return made_up


def summed(amounts: Amounts, added: Amounts) -> Amounts:
    return {kind: max(0, amounts.get(kind, 0) + added.get(kind, 0)) for kind in amounts | added}


def _stated(ref: Referee, at: Step, data: Harm) -> tuple[Amounts, list[str]]:
    """The amounts by type that a GM's words mean, with what the weapon and its riders add."""
    words, amount, act = list(data["types"]), data.get("amount"), ref.act(at.act)
    named = [word for word in words if word in (*gear.DAMAGE_TYPES, *_TRACKS)]
    if "weapon" not in data or act is None or not ref.find(act.who):
        if len(named) > 1 and not data["by"]:
            raise Mistake(f"give {named[0]} and {named[1]} a line each")
        return {} if amount is None else {(named or ["kinetic"])[0]: ceil(amount)}, words
    weapon = gear.weapon_for(ref, act, data["weapon"])
    result = "critical" if act.values.get("critical") else "hit"
    more = riders.of(ref, act, weapon, ref.who(at.who), result)
    ref.push(*riders.use(ref, [more]))
    if more.knockback:
        act.values[riders.KNOCKBACK] = more.knockback
    words += more.words
    if amount is None and weapon["damage"] and not riders.is_tech(ref, act):
        return {}, words
    amounts = {} if amount is None else {(named or [more.main])[0]: ceil(amount)}
    for part in riders.parts(weapon, "", more):
        if amount is None or part.type not in (more.main, *named):
            if (fixed := gear.Packet(part.dice, part.type).fixed) is None:
                ref.log(f"Left to the table: {part.dice} {part.type} more.", "roll")
            else:
                amounts[part.type] = amounts.get(part.type, 0) + fixed
    return at_least(ref, weapon["name"], amounts, more.reliable, more.main), words


def _taking(ref: Referee, who: Combatant, by: str, act: Act | None) -> Scope:
    """What the hooks for damage and heat taken see. A save's figures stand in for a weapon."""
    source, weapon = ref.find(by), None
    if act and source and act.who == by and ref.rule(act).spec.attack and source is not who:
        weapon = plain(gear.weapon_for(ref, act, act.weapon or "".join(act.weapons[:1])))
    return Scope(ref, who, source, act or Act("", by), weapon=weapon)


def foreseen(ref: Referee, who: Combatant, act: Act, amount: int, words: list[str]) -> int:
    """The damage that the hit which is about to land will do, taken as all of its first type."""
    scope, against = _taking(ref, who, act.who, act), defences.of(ref, who)
    weapon = in_hand(scope)
    kinds = [word for word in words if word in gear.DAMAGE_TYPES]
    kind = kinds[0] if kinds else gear.main_type(weapon) if weapon else "kinetic"
    words = [word for word in words if word not in kinds] + ["ap"] * bool(weapon and weapon["ap"])
    landed = defences.as_it_lands(against, {kind: amount})
    taken = defences.reduce(against, landed, words, defences.guards(scope, landed, words)).taken
    return sum(taken.values()) - taken.get("heat", 0)


@step("lancer.damage", _Damage)
def _damage(ref: Referee, at: Step, data: _Damage) -> None:
    """Every sum is done here and now; the checks that it calls for follow."""
    who, by, act = ref.who(at.who), data["by"], ref.act(at.act)
    amounts, words = (
        (data["amounts"], data["types"]) if "amounts" in data else _stated(ref, at, data)
    )
    for track in _TRACKS:
        if track in amounts:
            ref.push(*tracks.strip(ref, who, track, amounts[track]))
            return
    warned = "softened" in data or not any(amounts.values())
    if not warned and (first := heard(ref, "incoming", who.id, by, at.act, who.id)):
        held = _Damage(amounts=amounts, types=words, by=by, softened=[])
        ref.push(*first, _damage(who.id, act=at.act, data=held))
        return
    mark = next((m for m in ("braced", "resisted") if act and act.values.get(m) == who.id), "")
    against = defences.of(ref, who, mark)
    scope = _taking(ref, who, by, act) if defences.guarded(ref) else Scope(ref, who)
    words = [word for word in words if word not in gear.DAMAGE_TYPES]
    if who.stats["grunt"] and by != who.id and amounts.get("heat"):
        against = replace(against, has_heat_cap=True)
        guards = defences.guards(scope, amounts, words)
        if "heat" not in against.immune and not defences.first(guards.get("heat", ()), "immunity"):
            ref.log(f"{who.name} is a Grunt, and cannot take heat.", "harm")
            ref.push(*breakdown.destroy(ref, who))
            return
    landed = defences.as_it_lands(against, amounts)
    if landed is not amounts:
        ref.log(f"{who.name} has no Heat Cap: {amounts['heat']} heat lands as energy.", "harm")
    guards = _softened(defences.guards(scope, landed, words), landed, data)
    ref.push(*_land(ref, at, by, landed, defences.reduce(against, landed, words, guards), words))


def _land(
    ref: Referee, at: Step, by: str, landed: Amounts, reduced: defences.Reduced, words: list[str]
) -> list[Step]:
    who, taken, working = ref.who(at.who), dict(reduced.taken), reduced.working
    if steps.minded(ref, "harmed", "heated", "damaged"):
        who.tally.update({f"took {kind}": taken.get(kind, 0) for kind in gear.DAMAGE_TYPES})
    heat, heat_working = taken.pop("heat", None), working.pop("heat", "")
    following = modifiers.use(ref, defences.once_each(reduced.used))
    if taken:
        told = []
        if any(landed[kind] and kind not in reduced.ignored for kind in taken):
            told += steps.event(ref, "damaged", by if ref.present(ref.find(by)) else who.id, who.id)
        if any(taken.values()):
            told += steps.event(ref, "harmed", who.id, by, at.act)
        who.stats["burn"] += taken.get("burn", 0) if "direct" not in words else 0
        following += tracks.wound(
            ref, who, sum(taken.values()), "; ".join(working.values()), by, told
        )
        if taken.get("burn") and "direct" not in words and not who.out:
            ref.log(f"{who.name} has {who.stats['burn']} burn marked.", "harm")
    if heat is not None and not who.out:
        told = steps.event(ref, "heated", who.id, by, at.act, needs=who.id) if heat else []
        following += tracks.warm(ref, who, heat, heat_working, told)
    return following


def _softened(guards: defences.Guards, landed: Amounts, data: _Damage) -> defences.Guards:
    if not (listed := data.get("softened")):
        return guards
    return {
        kind: [
            *guards.get(kind, ()),
            *(Applied(*one[:3]) for one in listed if one[3] or kind != "heat"),
        ]
        for kind in landed
    }


def _incoming(ref: Referee) -> _Damage | None:
    waiting = map(_damage.read, reversed(ref.fight.stack))
    return next((data for data in waiting if data and "softened" in data), None)


@function("lancer_incoming")
def _amount_incoming(scope: Scope, kind: str = "") -> int:
    amounts = data["amounts"] if (data := _incoming(scope.ref)) else {}
    if data and kind in data["types"] and kind not in gear.DAMAGE_TYPES:
        return 1
    return amounts.get(kind, 0) if kind else sum(amounts.values()) - amounts.get("heat", 0)


@step("lancer.take-instead")
def _take_instead(ref: Referee, at: Step) -> None:
    for one in reversed(ref.fight.stack):
        if (data := _damage.read(one)) and "softened" in data:
            ref.log(f"{ref.name(at.who)} takes it in place of {ref.name(one.who)}.", "harm")
            one.who = at.who
            return
    ref.log("No damage is about to land, so none is taken instead.")


@step("lancer.soften", Called)
def _soften(ref: Referee, at: Step, data: Called) -> None:
    words = data["note"].split()
    if strange := [word for word in words if word not in _SOFTENINGS]:
        place = data.get("rule", "a rule")
        raise RuleError(f"{place}: note: {unknown('word', strange[0], _SOFTENINGS)}")
    if (waiting := _incoming(ref)) is None:
        ref.log("No damage is about to land, so none is lessened.")
        return
    unit = next((word for word in words if word != "heat"), "")
    name = rule_name(ref, at, data)
    waiting["softened"].append([name, 1 if unit else -data["value"], unit, "heat" in words])


@step("lancer.heal", Harm)
def _heal(ref: Referee, at: Step, data: Harm) -> None:
    who, given = ref.who(at.who), data.get("amount")
    stats: dict[str, Any] = who.stats
    for track in [w for w in data["types"] if w in ("heat", "burn", *_TRACKS)] or ["hp"]:
        before = stats[track]
        if track == "hp" and not stats["structure"] and breakdown.holds_together(ref, who):
            ref.log(f"{who.name} has no Structure, and cannot regain HP.", "harm")
            continue
        if track == "overshield":
            if given is None:
                raise Mistake("say how much Overshield, as in '3 overshield'")
            stats[track] = max(before, ceil(given))
        elif track in who.max:
            most = who.max[track]
            stats[track] = most if given is None else min(most, before + ceil(given))
        else:
            stats[track] = 0 if given is None else max(0, before - ceil(given))
        name = ref.rules.stat_name(track)
        ref.log(f"{who.name}'s {name} goes from {before} to {stats[track]}.", "harm")
        if stats[track] != before and track in ("hp", "heat"):
            event = "healed" if track == "hp" else "cooled"
            ref.push(*steps.event(ref, event, who.id, needs=who.id))
