"""Damage, burn and heat from the amount rolled to the mech's tracks, and healing."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NotRequired, TypedDict

from ...engine.base.errors import Mistake
from ...engine.combat import casualties
from ...engine.effects import lasting
from ...engine.runtime import steps
from ...engine.runtime.payloads import Called, Harm
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.state.fight import Combatant, Effect, Step
from . import breakdown, gear
from .weapons import Weapon

Amounts = dict[str, int]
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
    """`words` are the GM's too: "ap", "half" and "direct"."""
    return _damage(victim, act=act, data={"amounts": dict(amounts), "types": [*words], "by": by})


def half_or_whole(victim: str, amounts: Amounts, by: str, ap: bool) -> tuple[list[Step], ...]:
    """The steps for a save that is passed, and for one that is failed."""
    if not amounts:
        return [], []
    words = ["ap"] * ap
    return tuple([landing(victim, amounts, by, 0, how)] for how in ([*words, "half"], words))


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
    """Reliable makes up any shortfall in the weapon's first type."""
    short = weapon["reliable"] - sum(n for kind, n in amounts.items() if kind != "heat")
    if not weapon["reliable"] or short <= 0:
        return amounts
    ref.log(f"{weapon['name']} is Reliable: at least {weapon['reliable']} damage.", "roll")
    kind = gear.main_type(weapon)
    return amounts | {kind: amounts.get(kind, 0) + short}


def _stated(ref: Referee, at: Step, data: Harm) -> tuple[Amounts, list[str]]:
    """The amounts by type that a GM's words mean, with what the weapon adds to them."""
    words, amount, act = list(data["types"]), data.get("amount"), ref.act(at.act)
    named = [word for word in words if word in (*gear.DAMAGE_TYPES, *_TRACKS)]
    if "weapon" not in data or act is None or not ref.find(act.who):
        if len(named) > 1 and not data["by"]:
            raise Mistake(f"give {named[0]} and {named[1]} a line each")
        return {} if amount is None else {(named or ["kinetic"])[0]: ceil(amount)}, words
    weapon = gear.weapon_for(ref, act, data["weapon"])
    words += ["ap"] * weapon["ap"]
    if amount is None and ref.rule(act).spec.attack != "tech":
        return {}, words
    main = gear.main_type(weapon)
    amounts = {} if amount is None else {(named or [main])[0]: ceil(amount)}
    for packet in gear.packets(weapon["damage"]):
        if amount is None or packet.type not in (main, *named):
            if packet.fixed is None:
                ref.log(f"Left to the table: {packet.dice} {packet.type} more.", "roll")
            else:
                amounts[packet.type] = amounts.get(packet.type, 0) + packet.fixed
    return at_least(ref, weapon, amounts), words


@step("lancer.damage", _Damage)
def _damage(ref: Referee, at: Step, data: _Damage) -> None:
    """Every sum is done here and now; the checks that it calls for follow."""
    who, by, act = ref.who(at.who), data["by"], ref.act(at.act)
    given = (data["amounts"], data["types"]) if "amounts" in data else _stated(ref, at, data)
    amounts, words = dict(given[0]), given[1]
    if track := next((track for track in _TRACKS if track in amounts), None):
        ref.push(*_strip(ref, who, track, amounts[track]))
        return
    fatal = who.stats["grunt"] and by != who.id and "heat" not in who.stats["immune"]
    if fatal and amounts.get("heat"):
        ref.log(f"{who.name} is a Grunt, and cannot take heat.", "harm")
        ref.push(*breakdown.destroy(ref, who))
        return
    if "heat" in amounts and not who.stats["heat_cap"] and "heat" not in who.stats["immune"]:
        ref.log(f"{who.name} has no Heat Cap: {amounts['heat']} heat lands as energy.", "harm")
        amounts["energy"] = amounts.get("energy", 0) + amounts.pop("heat")
    guard = next((m for m in ("braced", "resisted") if act and act.values.get(m) == who.id), "")
    taken, working = _reduce(ref, who, amounts, words, guard)
    heat, heat_working = taken.pop("heat", None), working.pop("heat", "")
    following = []
    if taken:
        who.stats["burn"] += taken.get("burn", 0) if "direct" not in words else 0
        following += _wound(ref, who, sum(taken.values()), "; ".join(working.values()), by)
        if taken.get("burn") and "direct" not in words and not who.out:
            ref.log(f"{who.name} has {who.stats['burn']} burn marked.", "harm")
    if heat is not None and not who.out:
        following += _warm(ref, who, heat, heat_working)
    ref.push(*following)


def _reduce(
    ref: Referee, who: Combatant, amounts: Amounts, words: list[str], guard: str
) -> tuple[Amounts, dict[str, str]]:
    """Exposed, then armor once in all, then resistance: what is left of each type, and why."""
    if "direct" in words:
        return amounts, {kind: f"{amount} {kind}, unreduced" for kind, amount in amounts.items()}
    stats, shredded = who.stats, lasting.has(ref, who, "shredded")
    everything = guard or "all" in stats["resist"] or lasting.has(ref, who, "resistant")
    resisted = {k: not shredded and (everything or k in stats["resist"]) for k in amounts}
    armor = 0 if shredded or "ap" in words else stats["armor"]
    taken, working = {}, {}
    for kind in sorted(amounts, key=resisted.__getitem__):
        amount = amounts[kind]
        text = f"{amount} {kind}"
        if kind in stats["immune"]:
            amount, text = 0, f"{text}, immune: 0"
        if amount and "half" in words:
            amount = ceil(amount / 2)
            text += f", halved to {amount}"
        if amount and kind in gear.PHYSICAL:
            if lasting.has(ref, who, "exposed"):
                amount *= 2
                text += f" x2 Exposed = {amount}"
            if stopped := min(armor, amount):
                amount, armor = amount - stopped, armor - stopped
                text += f" - {stopped} armor = {amount}"
            elif stats["armor"] and (shredded or "ap" in words):
                text += " (Shredded)" if shredded else " (AP)"
        if amount and resisted[kind]:
            amount = ceil(amount / 2)
            text += f", {'Braced' if guard == 'braced' else 'resisted'} to {amount}"
        taken[kind], working[kind] = amount, text
    return taken, working


def _wound(ref: Referee, who: Combatant, amount: int, working: str, by: str) -> list[Step]:
    stats, most = who.stats, who.max["hp"]
    casualties.tally(ref, who, amount, by)
    source = by if ref.present(ref.find(by)) else who.id
    following = steps.event(ref, "damaged", source, who.id) if amount else []
    if shielded := min(amount, stats["overshield"]):
        stats["overshield"] -= shielded
        amount -= shielded
        working += f"; Overshield takes {shielded}"
    over = amount - stats["hp"]
    stats["hp"] = max(0, -over)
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
