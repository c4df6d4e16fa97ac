"""Reads a weapon: its damage, reach, mount, profiles and whether it can fire."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from ...engine.base import dice
from ...engine.base.errors import Mistake
from ...engine.combat import casualties
from ...engine.ruleset.rules import ActionRule, Rules
from ...engine.runtime.payloads import HarmDice
from ...engine.runtime.referee import Referee
from ...engine.state.fight import Act, Combatant, Step
from .weapons import Area, Weapon, carried, data_of, typed

PHYSICAL = ("kinetic", "energy", "explosive")
DAMAGE_TYPES = (*PHYSICAL, "burn", "heat")
AREAS: tuple[Area, ...] = ("line", "cone", "blast", "burst")
_PACKET = re.compile(rf"(.*?)\s*({'|'.join(DAMAGE_TYPES)})?")
# A comma parts two damages, and so does a plus that follows a type's name.
_BETWEEN = re.compile(r",|(?<=[a-z]{2})\s*\+")


class Packet(NamedTuple):
    """One typed part of some damage."""

    dice: str
    type: str

    @property
    def fixed(self) -> int | None:
        parsed = dice.parse(self.dice)
        return None if parsed.terms else max(0, int(parsed.bonus))


@lru_cache(maxsize=1024)
def packets(text: str, usual: str = "kinetic") -> tuple[Packet, ...]:
    """Read '1d6+1 kinetic, 2 burn'. A part with no type takes the usual one."""
    found = []
    for piece in filter(None, map(str.strip, _BETWEEN.split(text.lower()))):
        parts = _PACKET.fullmatch(piece)
        assert parts is not None
        try:
            found.append(Packet(str(dice.parse(parts[1])), parts[2] or usual))
        except Mistake:
            raise Mistake(
                f"cannot read the damage {text!r}; write it like '1d6+1 kinetic, 2 burn'"
            ) from None
    return tuple(found)


def fixed_damage(weapon: Weapon) -> str:
    """As the GM would state it, if it is one figure with nothing to roll."""
    only, *more = packets(weapon["damage"]) or [None]
    if only is None or more or weapon["bonus"] or dice.parse(only.dice).terms:
        return ""
    return f"{only.dice} {only.type}"


def main_type(weapon: Weapon) -> str:
    listed = packets(weapon["damage"])
    return listed[0].type if listed else "kinetic"


def made_up(amounts: dict[str, int], reliable: int, kind: str) -> dict[str, int]:
    """Reliable makes up any shortfall in the weapon's first type."""
    short = reliable - sum(amounts.values()) + amounts.get("heat", 0)
    return amounts | {kind: amounts.get(kind, 0) + short} if reliable and short > 0 else amounts


def figure(ref: Referee, name: str) -> int:
    return int(ref.rules.lookup("figures", name))


@lru_cache(maxsize=8)
def _blank(rules: Rules) -> dict[str, Any]:
    return {id: stat.default for id, stat in rules.file.weapon_stats.items()} | {"damage": ""}


def stand_in(ref: Referee, name: str, data: dict[str, Any]) -> Weapon:
    """A weapon made of an action's own figures, for attacks that use none."""
    return typed(_blank(ref.rules) | data | {"name": name})


def weapon_for(ref: Referee, act: Act, name: str) -> Weapon:
    who = ref.find(act.who)
    if who and (weapon := who.weapon(name)):
        return typed(weapon)
    return figures_of(ref, who, ref.rule(act))


def figures_of(ref: Referee, who: Combatant | None, rule: ActionRule) -> Weapon:
    weapon = stand_in(ref, rule.name, rule.spec.data)
    if who and who.kind == "npc" and (by_tier := data_of(rule.spec).get("npc_damage")):
        weapon["damage"] = ref.rules.lookup(by_tier, who.stats["tier"])
    return weapon


def forcing(weapon: Weapon) -> Weapon:
    """One that `forces` a save, with the figures of an action that does."""
    changed = weapon.copy()
    changed["save"] = weapon.get("forces") or weapon["save"]
    return changed


def is_area(weapon: Weapon) -> bool:
    return bool(weapon["line"] or weapon["cone"] or weapon["blast"] or weapon["burst"])


def shape(weapon: Weapon) -> tuple[str, int]:
    """Its area and that area's size. A Burst with a range is centred on its target."""
    for area in (
        AREAS if weapon["line"] or weapon["cone"] or weapon["blast"] or weapon["burst"] else ()
    ):
        if weapon[area]:
            return "blast" if area == "burst" and weapon["range"] else area, weapon[area]
    return "", 0


def aiming_reach(weapon: Weapon) -> int | None:
    """How far off the one that it is aimed at may be, where areas are laid out on a map."""
    area, size = shape(weapon)
    if area == "blast" and weapon["range"]:
        return weapon["range"]
    return size if area and area != "blast" else reach(weapon)


def threat(weapon: Weapon) -> int:
    return max(1, weapon["threat"])


def reach(weapon: Weapon) -> int | None:
    """The furthest it can affect, or None for a ranged weapon that does not say."""
    furthest = weapon["range"]
    if weapon["line"] or weapon["cone"] or weapon["blast"] or weapon["burst"]:
        furthest += max(weapon["line"], weapon["cone"], weapon["blast"], weapon["burst"])
    if weapon["type"] == "melee":
        return max(furthest, threat(weapon), weapon["thrown"])
    return furthest or None


def identity(weapon: Weapon) -> str:
    """What the profiles of one weapon have in common."""
    return weapon["profile_of"] or weapon["name"]


def mount(weapon: Weapon) -> str:
    return weapon["mount"] or identity(weapon)


def profiles(who: Combatant, weapon: Weapon) -> list[Weapon]:
    return [other for other in carried(who) if identity(other) == identity(weapon)]


def uses_left(who: Combatant, limited: int, spent: int) -> int | None:
    return max(0, limited + int(who.stats["limited_bonus"]) - spent) if limited else None


def trouble(who: Combatant, weapon: Weapon) -> str:
    if weapon["destroyed"]:
        return "destroyed"
    if not weapon["attacks"]:
        return "makes no attack"
    if weapon["limited"] and uses_left(who, weapon["limited"], weapon["spent"]) == 0:
        return "no uses left"
    if not weapon["loaded"]:
        return "not loaded"
    return "" if weapon["charged"] else "recharging"


def self_heat(who: Combatant, notation: str) -> list[Step]:
    data = HarmDice(dice=notation, types=["heat"], by=who.id)
    return [casualties.roll_damage(who.id, data=data)] if notation else []


def discharge(ref: Referee, who: Combatant, weapon: Weapon) -> None:
    """Use up whatever firing it uses up, on every profile."""
    spent, told = weapon["spent"] + 1, []
    if weapon["loading"]:
        told.append("needs reloading")
    if weapon["recharge"]:
        told.append(f"recharges on {weapon['recharge']}+")
    if weapon["limited"]:
        told.append(f"uses left: {uses_left(who, weapon['limited'], spent)}")
    if not told:
        return
    for profile in profiles(who, weapon):
        profile["loaded"] &= not weapon["loading"]
        profile["charged"] &= not weapon["recharge"]
        profile["spent"] = spent if weapon["limited"] else profile["spent"]
    ref.log(f"{who.name}'s {identity(weapon)}: {'; '.join(told)}.", "effect")
