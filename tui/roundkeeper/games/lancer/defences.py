"""What is left of damage and heat once the target's defences have had their say."""

from collections.abc import Mapping, Sequence
from math import ceil

import msgspec
from msgspec.structs import replace

from ...engine.effects import lasting, modifiers
from ...engine.effects.modifiers import Applied
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant
from . import gear
from .declared import in_play

Amounts = dict[str, int]
Guards = Mapping[str, list[Applied]]  # The modifiers that bear on each type.


class Defences(msgspec.Struct, frozen=True):
    armor: int
    exposed: bool
    shredded: bool
    resists: tuple[str, ...]
    immune: tuple[str, ...]
    halved: str  # Why everything is resisted, as the log says it, or nothing.
    has_heat_cap: bool


class Reduced(msgspec.Struct, frozen=True):
    taken: Amounts
    working: dict[str, str]
    ignored: list[str]  # The types that it is immune to.
    used: list[Applied]  # The modifiers that made a difference.


def of(ref: Referee, who: Combatant, mark: str = "") -> Defences:
    """`mark` is "braced" or "resisted", where a reaction has halved this attack."""
    stats, has = who.stats, lasting.has
    everything = mark or "all" in stats["resist"] or has(ref, who, "resistant")
    return Defences(
        stats["armor"],
        has(ref, who, "exposed"),
        has(ref, who, "shredded"),
        tuple(stats["resist"]),
        tuple(stats["immune"]),
        "Braced" if mark == "braced" else "resisted" if everything else "",
        bool(stats["heat_cap"]),
    )


def guarded(ref: Referee) -> bool:
    return in_play(ref, "taken") or in_play(ref, "heat")


def guards(scope: Scope, amounts: Amounts, words: Sequence[str]) -> Guards:
    """`scope.me` takes it. The hooks are asked of each type apart, so that a rule can name one."""
    found, act = {}, scope.act
    for kind, amount in amounts.items() if act and guarded(scope.ref) else ():
        assert act
        seen = scope.holding(scope.weapon)
        seen.act = replace(act, values=act.values | {"amount": amount, "types": [kind, *words]})
        found[kind] = modifiers.applying(seen, "heat" if kind == "heat" else "taken")
    return found


def as_it_lands(defences: Defences, amounts: Amounts) -> Amounts:
    """With no Heat Cap, heat is energy damage."""
    if "heat" not in amounts or defences.has_heat_cap or "heat" in defences.immune:
        return amounts
    rest = {kind: amount for kind, amount in amounts.items() if kind != "heat"}
    return rest | {"energy": rest.get("energy", 0) + amounts["heat"]}


def first(listed: Sequence[Applied], unit: str) -> Applied | None:
    """Of those that do the same, a free one is taken before one that has a price."""
    if not listed:
        return None
    fitting = (one for one in listed if one.unit == unit and one.value > 0)
    return min(fitting, key=lambda one: bool(one.borne and one.borne[1].rule.spends), default=None)


def reduce(defences: Defences, amounts: Amounts, words: Sequence[str], guards: Guards) -> Reduced:
    """Halving, Exposed, armor once in all, resistance, and then flat changes and caps."""
    if "direct" in words:
        return Reduced(
            amounts, {kind: f"{n} {kind}, unreduced" for kind, n in amounts.items()}, [], []
        )
    whole = "irreducible" in words
    pierced = (
        "Shredded" if defences.shredded else "irreducible" if whole else "AP" * ("ap" in words)
    )
    armor = 0 if pierced else defences.armor
    natural, granted, resisted = {}, {}, {}
    for kind in amounts:
        natural[kind] = bool(defences.halved) or kind in defences.resists
        granted[kind] = first(guards.get(kind, ()), "resistance")
        resisted[kind] = not (defences.shredded or whole) and bool(natural[kind] or granted[kind])
    found = Reduced({}, {}, [], [])
    shares: dict[object, float] = {}
    for kind in sorted(amounts, key=resisted.__getitem__):
        amount, listed = amounts[kind], guards.get(kind, ())
        text = f"{amount} {kind}"
        if kind in defences.immune:
            amount, text = 0, f"{text}, immune: 0"
        elif amount and (proof := first(listed, "immunity")):
            amount, text = 0, f"{text}, immune ({proof.name}): 0"
            found.used.append(proof)
        if amounts[kind] and not amount:
            found.ignored.append(kind)
        if amount and "half" in words:
            amount = ceil(amount / 2)
            text += f", halved to {amount}"
        elif amount and listed and (halving := first(listed, "half")):
            amount = ceil(amount / 2)
            text += f", halved to {amount} ({halving.name})"
            found.used.append(halving)
        if amount and kind in gear.PHYSICAL:
            if defences.exposed:
                amount *= 2
                text += f" x2 Exposed = {amount}"
            if stopped := min(armor, amount):
                amount, armor = amount - stopped, armor - stopped
                text += f" - {stopped} armor = {amount}"
            elif defences.armor and pierced:
                text += f" ({pierced})"
        if amount and resisted[kind]:
            amount = ceil(amount / 2)
            text += f", {defences.halved or 'resisted'} to {amount}"
            if not natural[kind] and (given := granted[kind]):
                text += f" ({given.name})"
                found.used.append(given)
        for one in sorted(listed, key=lambda one: one.unit) if listed else ():
            if amount and (change := _change(one, amount, whole, kind == "heat", shares)):
                amount += change
                text += f", {one.name} {change:+} = {amount}"
                found.used.append(one)
        found.taken[kind], found.working[kind] = amount, text
    return found


def _source(one: Applied) -> object:
    return (one.borne[1].holder.id, one.borne[1].place) if one.borne else (one.name, one.unit)


def _change(one: Applied, amount: int, whole: bool, heat: bool, shares: dict[object, float]) -> int:
    """A flat change or a cap counts once over all the types; `shares` has what is left of each."""
    if one.unit not in ("", "cap"):
        return 0
    left = shares.setdefault(key := (_source(one), heat), one.value)
    if one.unit == "cap":
        change = -max(0, amount - max(0, int(left)))
        shares[key] -= amount + change
    else:
        change = max(-amount, int(left))
        shares[key] -= change
    return 0 if whole and change < 0 else change


def once_each(used: list[Applied]) -> list[Applied]:
    return list({_source(one): one for one in used}.values())
