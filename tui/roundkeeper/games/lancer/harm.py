"""Damage, burn and heat from the amount rolled to the mech's tracks, and healing."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NotRequired, TypedDict

from msgspec.structs import replace

from ...engine.base.errors import Mistake
from ...engine.combat import casualties
from ...engine.effects import lasting, modifiers
from ...engine.runtime import steps
from ...engine.runtime.payloads import Called, Harm
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Effect, Step
from . import breakdown, defences, gear, riders
from .defences import Amounts
from .weapons import Weapon, in_hand, plain

_TRACKS = ("overshield", "structure", "stress")
# These last until something ends them; anything else inflicted goes with the next turn.
_LASTING = ("prone", "lock-on", "exposed")


class _Damage(Harm):
    amounts: NotRequired[Amounts]  # By type, where the app has worked them out.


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


@step("lancer.immunity", Called)
def _immunity(ref: Referee, at: Step, data: Called) -> None:
    who, name = ref.who(at.who), data["effect"]["name"]
    if name in who.stats["immune"]:
        who.effects[:] = [effect for effect in who.effects if effect.name != name]
        ref.log(f"{who.name} is immune, so is not {ref.rules.condition_name(name)}.", "effect")


def at_least(ref: Referee, weapon: Weapon, amounts: Amounts) -> Amounts:
    made_up = gear.made_up(amounts, weapon["reliable"], gear.main_type(weapon))
    if made_up is not amounts:
        ref.log(f"{weapon['name']} is Reliable: at least {weapon['reliable']} damage.", "roll")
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
    main = gear.main_type(weapon)
    amounts = {} if amount is None else {(named or [main])[0]: ceil(amount)}
    for packet in (*gear.packets(weapon["damage"]), *(packet for _, packet in more.bonus)):
        if amount is None or packet.type not in (main, *named):
            if packet.fixed is None:
                ref.log(f"Left to the table: {packet.dice} {packet.type} more.", "roll")
            else:
                amounts[packet.type] = amounts.get(packet.type, 0) + packet.fixed
    return at_least(ref, weapon, amounts), words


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
    if track := next((track for track in _TRACKS if track in amounts), None):
        ref.push(*_strip(ref, who, track, amounts[track]))
        return
    mark = next((m for m in ("braced", "resisted") if act and act.values.get(m) == who.id), "")
    against, scope = defences.of(ref, who, mark), _taking(ref, who, by, act)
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
    reduced = defences.reduce(against, landed, words, defences.guards(scope, landed, words))
    taken, working = dict(reduced.taken), reduced.working
    heat, heat_working = taken.pop("heat", None), working.pop("heat", "")
    following = modifiers.use(ref, defences.once_each(reduced.used))
    if taken:
        who.stats["burn"] += taken.get("burn", 0) if "direct" not in words else 0
        checks = _wound(ref, who, sum(taken.values()), "; ".join(working.values()), by)
        if taken.get("burn") and "direct" not in words and not who.out:
            ref.log(f"{who.name} has {who.stats['burn']} burn marked.", "harm")
        if any(landed[kind] and kind not in reduced.ignored for kind in taken):
            following += steps.event(
                ref, "damaged", by if ref.present(ref.find(by)) else who.id, who.id
            )
        if any(taken.values()):
            following += steps.event(ref, "harmed", who.id, by, at.act)
        following += checks
    if heat is not None and not who.out:
        following += steps.event(ref, "heated", who.id, by, at.act, needs=who.id) if heat else []
        following += _warm(ref, who, heat, heat_working)
    ref.push(*following)


def _wound(ref: Referee, who: Combatant, amount: int, working: str, by: str) -> list[Step]:
    stats, most = who.stats, who.max["hp"]
    casualties.tally(ref, who, amount, by)
    who.tally["last"] = amount
    following: list[Step] = []
    if shielded := min(amount, stats["overshield"]):
        stats["overshield"] -= shielded
        amount -= shielded
        working += f"; Overshield takes {shielded}"
    over = amount - stats["hp"]
    stats["hp"] = max(0, -over)
    who.tally["over"] = max(0, over)
    ref.log(f"{who.name} takes {working}: HP {stats['hp']}/{most}.", "harm")
    while amount and over >= 0 and not who.out:
        if stats["structure"] > 1:
            stats["hp"] = max(0, most - over)
            carried = f"; {over} more damage" if over else ""
            left = f"{stats['structure'] - 1} Structure{carried}"
            ref.log(f"{who.name} is down to {left}: HP {stats['hp']}/{most}.", "harm")
        following += breakdown.lose_structure(ref, who)
        over -= most
    return _unless_destroyed(who, following)


def _unless_destroyed(who: Combatant, following: list[Step]) -> list[Step]:
    return [s for s in following if s.who != who.id] if who.out else following


def _warm(ref: Referee, who: Combatant, amount: int, working: str) -> list[Step]:
    stats, following = who.stats, []
    stats["heat"] += amount
    cap = stats["heat_cap"]
    ref.log(f"{who.name} takes {working}: Heat {stats['heat']}/{cap}.", "harm")
    while amount and stats["heat"] > cap:
        if not stats["stress"] or (who.kind == "npc" and who.max["stress"] <= 1):
            stats["heat"] = cap
            ref.log(f"{who.name} overheats, and stays at Heat {cap}/{cap}.", "harm")
            if who.kind == "npc":
                lasting.apply(ref, who, "exposed")
        else:
            stats["heat"] -= cap
            left = f"{stats['stress'] - 1} Stress"
            ref.log(f"{who.name} overheats, down to {left}: Heat {stats['heat']}/{cap}.", "harm")
            following += breakdown.lose_stress(ref, who)
    return following


def _strip(ref: Referee, who: Combatant, track: str, amount: int) -> list[Step]:
    """Damage straight to Overshield, Structure or Stress."""
    amount = min(amount, who.stats[track])
    ref.log(f"{who.name} loses {amount} {track.capitalize()}.", "harm")
    if track == "overshield":
        who.stats[track] -= amount
        return []
    lose = breakdown.lose_structure if track == "structure" else breakdown.lose_stress
    return _unless_destroyed(who, [s for _ in range(amount) for s in lose(ref, who)])


@step("lancer.heal", Harm)
def _heal(ref: Referee, at: Step, data: Harm) -> None:
    who, given = ref.who(at.who), data.get("amount")
    stats: dict[str, Any] = who.stats
    for track in [w for w in data["types"] if w in ("heat", "burn", *_TRACKS)] or ["hp"]:
        before = stats[track]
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
