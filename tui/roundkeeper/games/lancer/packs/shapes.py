"""The parts of an item's definition that we read. Other keys are ignored."""

from __future__ import annotations

from typing import Any, TypeVar

import msgspec

from ....engine.base.errors import Mistake

T = TypeVar("T")


class Shape(msgspec.Struct, omit_defaults=True):
    """Written out again, it holds only what was given."""


class Figure(Shape):
    """Some damage, or a range."""

    type: str = ""
    val: Any = None
    damage: Any = None  # An NPC's, by tier.
    ap: bool = False
    reliable: Any = None
    save: Any = None
    save_half: bool = False
    target: str = ""


class Tag(Shape):
    id: str = ""
    val: Any = None


class Bonus(Shape):
    id: str
    val: Any = None
    replace: bool = False
    overwrite: bool = False
    weapon_types: list[str] = []
    weapon_sizes: list[str] = []
    damage_types: list[str] = []
    range_types: list[str] = []


class Item(Shape):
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
    size: Any = None
    hp: Any = None
    armor: Any = None
    evasion: Any = None
    edef: Any = None
    # What an action or an effect does, in v3
    active_effects: list[Item] = []
    condition: Any = None
    duration: str = ""
    save: Any = None
    add_status: Any = None
    add_resist: Any = None
    add_special: Any = None
    add_other: Any = None
    remove_special: Any = None
    bonus_damage: Any = None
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
    exclusive: Any = False  # On an NPC feature, the templates that it clashes with.
    used: bool = False
    # NPC features
    weapon_type: str = ""
    tech_type: str = ""
    attack_bonus: Any = None
    accuracy: Any = None
    attacks: Any = None
    bonus: dict[str, Any] = {}
    override: dict[str, Any] = {}
    replace: dict[str, Any] = {}
    resistance: Any = None
    immunity: Any = None
    flavorName: str = ""
    origin: Any = None  # Its class or template: a table in v2, an id in v3.
    base: bool = False
    deprecated: bool = False
    mod: Any = None  # The feature that it adds to.
    tier: Any = None  # Where it differs from its holder's.
    # NPC classes and templates
    role: str = ""
    info: Any = None
    base_features: list[str] = []
    optional_features: list[str] = []
    prohibitTemplates: list[str] = []
    forceTag: str = ""

    def __post_init__(self) -> None:
        self.tags = [tag for tag in self.tags if tag.id]


def several(value: list[T] | T) -> list[T]:
    """Old packs write a lone figure without its list."""
    return value if isinstance(value, list) else [value]


def item_of(data: object) -> Item:
    """A tag that cannot be read costs only itself."""
    if isinstance(data, dict) and isinstance(data.get("tags"), list):
        named = ({"id": tag} if isinstance(tag, str) else tag for tag in data["tags"])
        tags = [tag for tag in named if isinstance(tag, dict) and isinstance(tag.get("id"), str)]
        data = data | {"tags": tags}
    return shaped(data, Item)


def shaped(data: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(data, shape, strict=False)
    except (msgspec.ValidationError, RecursionError, UnicodeError) as error:
        raise Mistake(f"is not laid out as COMP/CON writes it ({error})") from None
