"""The parts of an item's definition that we read. Other keys are ignored."""

from __future__ import annotations

from typing import Any, TypeVar

import msgspec

from ....engine.base.errors import Mistake

T = TypeVar("T")


class Figure(msgspec.Struct):
    """Some damage, or a range."""

    type: str = ""
    val: Any = None
    damage: Any = None  # An NPC's, by tier.
    ap: bool = False


class Tag(msgspec.Struct):
    id: str
    val: Any = None


class Bonus(msgspec.Struct):
    id: str
    val: Any = None
    replace: bool = False
    overwrite: bool = False
    weapon_types: list[str] = []
    weapon_sizes: list[str] = []
    damage_types: list[str] = []
    range_types: list[str] = []


class Item(msgspec.Struct):
    """Any definition, from a frame to one action: they share most of their keys."""

    id: str = ""
    name: str = ""
    type: str = ""
    tags: list[Tag] = []
    bonuses: list[Bonus] = []
    actions: list[Item] = []
    deployables: list[Item] = []
    integrated: list[str] = []
    # Text is HTML, bare or inside objects and lists.
    description: Any = None
    effect: Any = None
    detail: Any = None
    trigger: Any = None
    has_effect: bool = False  # In our core data, where the text itself is left out.
    # Actions and deployables
    activation: str = ""
    frequency: str = ""
    heat_cost: Any = None
    tech_attack: Any = None
    recall: str = ""
    redeploy: str = ""
    # Weapons and mods
    mount: str = ""
    damage: list[Figure] | Figure = []
    range: list[Figure] | Figure = []
    profiles: list[Item] = []
    on_attack: Any = None
    on_hit: Any = None
    on_crit: Any = None
    on_miss: Any = None
    no_attack: bool = False
    skirmish: bool = True
    barrage: bool = True
    added_tags: list[Tag] = []
    added_damage: list[Figure] | Figure = []
    added_range: list[Figure] | Figure = []
    # Frames, talents and reserves
    stats: dict[str, Any] = {}
    traits: list[Item] = []
    core_system: Item | None = None
    active_name: str = ""
    active_effect: Any = None
    active_actions: list[Item] = []
    passive_name: str = ""
    passive_effect: Any = None
    passive_actions: list[Item] = []
    passive_bonuses: list[Bonus] = []
    ranks: list[Item] = []
    exclusive: bool = False
    used: bool = False
    # NPC features
    weapon_type: str = ""
    tech_type: str = ""
    attack_bonus: Any = None
    accuracy: Any = None
    attacks: Any = None
    bonus: dict[str, Any] = {}
    override: dict[str, Any] = {}


def several(value: list[T] | T) -> list[T]:
    """Old packs write a lone figure without its list."""
    return value if isinstance(value, list) else [value]


def shaped(data: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(data, shape, strict=False)
    except (msgspec.ValidationError, RecursionError, UnicodeError) as error:
        raise Mistake(f"is not laid out as COMP/CON writes it ({error})") from None
