"""Weapons: profiles, mods, tags, and the bonuses that only some weapons get."""

from collections.abc import Sequence
from typing import Any

from ...games.lancer.gear import AREAS, DAMAGE_TYPES
from ...games.lancer.packs import reading
from .draft import UNAUTOMATED, UNKNOWN_DAMAGE, Draft, placeholder_name
from .shapes import Bonus, Figure, Fitted, Item, Tag, several

_REACH = ("range", "threat", "thrown", *AREAS)
_FLAGS = ("ap", "arcing", "seeking", "smart", "loading", "ordnance", "overkill")
_COUNTS = ("accurate", "inaccurate", "reliable", "knockback", "recharge", *_REACH)
_SIZES = ("auxiliary", "main", "heavy", "superheavy")
_TYPES = ("rifle", "cannon", "launcher", "cqb", "nexus", "melee")
# These matter when a mech is built, not when it fights.
_UNSAID = ("unique", "set_damage_type", "set_damage_value", "set_max_uses", "mod", "exotic")

Figures = dict[str, Any]


def tag_name(tag: Tag) -> str:
    return tag.id.removeprefix("tg_")


def note(figures: Figures, *words: str) -> None:
    figures["tags"] = list(dict.fromkeys([*figures.get("tags", ()), *map(reading.name, words)]))


def tagged(draft: Draft, name: str, tags: Sequence[Tag], uses: int = 0) -> Figures:
    """Tags as our keys. One that we do not know is kept in words."""
    figures: Figures = {}
    for tag in tags:
        id, value = tag_name(tag), 1 if tag.val is None else tag.val
        number, roll = draft.level.number(value), draft.level.roll(value)
        if id in _FLAGS:
            figures[id] = True
        elif id in _COUNTS and number is not None and number >= 0:
            stacks = id in ("accurate", "inaccurate", "knockback")
            old = figures.get(id, 0)
            figures[id] = old + number if stacks else max(old, number)
        elif id == "heat_self" and roll:
            figures[id] = "+".join(filter(None, (figures.get(id), str(roll))))
        elif id == "limited" and roll:
            figures[id] = uses or max(0, int(roll.total([1] * len(roll.sides))))
            if roll.terms and not uses:
                draft.warnings.append(
                    f"{name} is Limited {roll} and the export holds no roll; it has the least, "
                    f"{figures[id]}, until you edit it"
                )
        elif id not in _UNSAID:
            amount = "" if tag.val is None else draft.level.filled(tag.val)
            each = f"{amount}/{id}" if id in ("round", "turn") else ""
            note(figures, each or f"{id.replace('_', ' ')} {amount}")
    return figures


def damage_of(draft: Draft, name: str, listed: Sequence[Figure], chosen: str = "") -> Figures:
    figures: Figures = {}
    packets = []
    for figure in listed:
        value = figure.val if figure.damage is None else figure.damage
        kind, roll = figure.type.lower(), draft.level.roll(value)
        if value == "N/A":
            continue
        kind = kind if kind in DAMAGE_TYPES else chosen.lower()
        if roll is None:
            packets.append(f"0 {kind}" if kind in DAMAGE_TYPES else UNKNOWN_DAMAGE)
            note(figures, "damage not fixed")
            draft.warnings.append(f"{name} has no fixed damage; state it with each hit, or edit it")
        elif kind in DAMAGE_TYPES:
            packets.append(f"{roll} {kind}")
        else:
            packets.append(str(roll))
            note(figures, "damage type not chosen")
            draft.warnings.append(
                f"{name} has no damage type chosen; it counts as kinetic until you edit it"
            )
        if figure.ap:
            figures["ap"] = True
    return figures | {"damage": ", ".join(packets)}


def reach_of(draft: Draft, listed: Sequence[Figure]) -> Figures:
    figures: Figures = {}
    for figure in listed:
        kind, spaces = figure.type.lower(), draft.level.number(figure.val)
        if kind in _REACH and spaces is not None and spaces >= 0:
            figures[kind] = figures.get(kind, 0) + spaces
        elif figure.val != "N/A":
            note(figures, f"{kind} {draft.level.filled(figure.val)}")
    return figures


def merged(*several_figures: Figures) -> Figures:
    figures: Figures = {}
    for more in several_figures:
        figures |= {key: value for key, value in more.items() if key != "tags"}
        if "tags" in more:
            note(figures, *more["tags"])
    return figures


def _size_and_type(item: Item) -> Figures:
    words = f"{item.mount} {item.weapon_type or item.type}".lower().split()
    usual = "auxiliary" if "aux" in words else "superheavy" if "ship-class" in words else "main"
    return {
        "size": next((word for word in words if word in _SIZES), usual),
        "type": next((word for word in words if word in _TYPES), "other"),
    }


def _effect(draft: Draft, *items: Item) -> Figures:
    texts = []
    for item in items:
        texts.append(draft.level.text(item.effect))
        for when in ("attack", "hit", "crit", "miss"):
            if text := draft.level.text(getattr(item, f"on_{when}")):
                texts.append(f"On {when}: {text}")
    text = reading.shortened(" ".join(dict.fromkeys(texts)))
    figures: Figures = {"effect": text} if text else {}
    return figures | ({"tags": [UNAUTOMATED]} if text or any(i.has_effect for i in items) else {})


def is_spent_by_use(mod: Item) -> bool:
    """A Limited mod adds its damage only when a charge is spent."""
    return any(tag_name(tag) == "limited" for tag in mod.tags)


def _mode(draft: Draft, item: Item, mode: Item, fitted: Fitted, mod: Item | None) -> Figures:
    own = {tag.id for tag in mode.tags}
    tags = [*(tag for tag in item.tags if tag.id not in own), *mode.tags]
    damage, reach = several(mode.damage or item.damage), several(mode.range or item.range)
    if mod:
        has = {figure.type for figure in reach}
        tags = [*tags, *mod.added_tags]
        damage = [*damage, *([] if is_spent_by_use(mod) else several(mod.added_damage))]
        added = several(mod.added_range)
        reach = [*reach, *(f for f in added if f.type in has or f.type.lower() != "range")]
    return merged(
        _size_and_type(item),
        damage_of(draft, item.name, damage, fitted.custom_damage_type),
        tagged(draft, item.name, tags, max(0, fitted.max_use_override)),
        reach_of(draft, reach),
        _effect(draft, item, mode),
    )


def npc_figures(draft: Draft, feature: Item) -> Figures:
    """What an NPC's attack adds to its roll, at this tier."""
    bonus, accuracy = (draft.level.number(v) or 0 for v in (feature.attack_bonus, feature.accuracy))
    figures = {"attack_bonus": bonus, "accurate": max(0, accuracy), "inaccurate": max(0, -accuracy)}
    return {key: value for key, value in figures.items() if value}


def add(
    draft: Draft, item: Item, fitted: Fitted, mount: str = "", mod: Item | None = None
) -> list[Figures]:
    """One entry a profile. The selected profile comes first, under the weapon's plain name."""
    modes = list(item.profiles) or [item]
    if 0 <= fitted.selected_profile < len(modes):
        modes.insert(0, modes.pop(fitted.selected_profile))
    name, made = draft.weapon_name(item.name), []
    for mode in modes:
        label = name if mode is modes[0] else draft.weapon_name(f"{name} ({mode.name})")
        weapon = {"name": label} | _mode(draft, item, mode, fitted, mod)
        for key, value in npc_figures(draft, item).items():
            weapon[key] = weapon.get(key, 0) + value
        if (attacks := draft.level.number(item.attacks) or 1) > 1:
            weapon["attacks"] = attacks
        if item.no_attack or mode.no_attack or not (item.skirmish or item.barrage):
            weapon["attacks"] = 0
        if item.profiles:
            weapon["profile_of"] = name
            note(weapon, *([mode.name] if mode is modes[0] and mode.name else []))
        if fitted.flavor_name:
            note(weapon, f"“{fitted.flavor_name}”")
        if fitted.mod:
            note(weapon, f"mod {mod.name if mod else placeholder_name(fitted.mod)}")
        more = {"mount": mount, "destroyed": fitted.destroyed}
        weapon |= {key: value for key, value in more.items() if value}
        draft.weapons.append(weapon)
        made.append(weapon)
    return made


def add_unknown(draft: Draft, name: str, mount: str = "") -> None:
    weapon = {"name": draft.weapon_name(name), "type": "other", "damage": UNKNOWN_DAMAGE}
    draft.weapons.append(weapon | {"mount": mount, "tags": ["unknown weapon: no figures"]})


def is_for_weapons(bonus: Bonus) -> bool:
    filtered = bonus.weapon_types or bonus.weapon_sizes or bonus.damage_types or bonus.range_types
    return bonus.id in ("range", "damage") or (bonus.id == "attack" and bool(filtered))


def improve(weapon: Figures, bonus: Bonus, amount: int) -> None:
    def passes(wanted: list[str], has: Sequence[str]) -> list[str]:
        words = [word.lower() for word in wanted]
        return [one for one in has if not words or "any" in words or one in words]

    packets = [packet.partition(" ") for packet in weapon["damage"].split(", ") if packet]
    kinds = passes(bonus.damage_types, [kind for _, _, kind in packets] or [""])
    reach = passes(bonus.range_types, [key for key in _REACH if key in weapon])
    fits = passes(bonus.weapon_types, [weapon["type"]]) and passes(
        bonus.weapon_sizes, [weapon.get("size", "")]
    )
    if not (fits and kinds and (reach or not bonus.range_types)):
        return
    if bonus.id == "range":
        for key in reach if bonus.range_types else passes(["range"], reach):
            weapon[key] = max(0, weapon[key] + amount)
    elif bonus.id == "attack":
        weapon["attack_bonus"] = weapon.get("attack_bonus", 0) + amount
    elif packets:
        first = next(place for place, (_, _, kind) in enumerate(packets) if kind in kinds)
        roll, _, kind = packets[first]
        packets[first] = (f"{roll}{amount:+}", " " * bool(kind), kind)
        weapon["damage"] = ", ".join(map("".join, packets))
