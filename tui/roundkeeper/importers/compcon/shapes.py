"""The parts of COMP/CON's JSON that we read. Other keys are ignored."""

from __future__ import annotations

import json
from typing import Annotated, Any, TypeVar

import msgspec

from ...engine.base.errors import BadFile, Mistake
from ...storage import files

T = TypeVar("T")
Small = Annotated[int, msgspec.Meta(ge=0, le=100)]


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


class Fitted(msgspec.Struct, rename="camel"):
    """An item as someone carries it: its id and, in v3, its definition."""

    id: str = ""
    item_id: str = msgspec.field(name="itemID", default="")
    data: dict[str, Any] | None = None
    rank: Small = 1
    tier: Any = None
    flavor_name: str = ""
    destroyed: bool = False
    mod: Fitted | None = None
    selected_profile: int = 0
    custom_damage_type: str = ""
    max_use_override: int = 0


class Slot(msgspec.Struct):
    weapon: Fitted | None = None


class Mount(msgspec.Struct):
    mount_type: str = "mount"
    slots: list[Slot] = []
    extra: list[Slot] = []
    bonus_effects: list[str | dict[str, Any]] = []


class Loadout(msgspec.Struct):
    systems: list[Fitted] = []
    integratedSystems: list[Fitted] = []
    mounts: list[Mount] = []
    extraMounts: list[Mount] = []
    integratedMounts: list[Slot] = []
    extraIntegratedMounts: list[Slot] = []
    improved_armament: Mount | None = None
    integratedWeapon: Mount | None = None
    superheavy_mounting: Mount | None = None


class Mech(msgspec.Struct):
    frame: str
    id: str = ""
    name: str = ""
    frameData: dict[str, Any] | None = None
    loadouts: list[Loadout] = []
    active_loadout_index: int = 0


class Brew(msgspec.Struct):
    LcpName: str = ""


class PilotState(msgspec.Struct):
    active_mech_id: str = ""


class Pilot(msgspec.Struct):
    mechSkills: tuple[Small, Small, Small, Small]
    id: str = ""
    callsign: str = ""
    name: str = ""
    level: Small = 0
    talents: list[Fitted] = []
    core_bonuses: list[str | dict[str, Any]] = []
    reserves: list[Item] = []
    brews: list[Brew] = []
    mechs: list[Mech] = []
    favorite_mech: str = ""
    state: PilotState | None = None


class Npc(msgspec.Struct):
    npc_class: str | Fitted = msgspec.field(name="class", default="")
    id: str = ""
    name: str = ""
    tier: Any = 1
    templates: list[str | Fitted] = []
    items: list[Fitted] = []
    features: list[Fitted] = []
    stats: dict[str, Any] = {}
    combat_data: dict[str, Any] = {}
    brews: list[Brew] = []


def several(value: list[T] | T) -> list[T]:
    """Old packs write a lone figure without its list."""
    return value if isinstance(value, list) else [value]


def shaped(data: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(data, shape, strict=False)
    except (msgspec.ValidationError, RecursionError, UnicodeError) as error:
        raise Mistake(f"is not laid out as COMP/CON writes it ({error})") from None


def parse(source: object, data: bytes) -> Any:
    """JSON without its nulls: COMP/CON means the same by a null and by a missing key."""
    try:
        return json.loads(
            files.as_text(source, data),
            object_pairs_hook=lambda pairs: {k: v for k, v in pairs if v is not None},
        )
    except (ValueError, RecursionError) as error:
        problem = f"is not whole, valid JSON ({error}); export or download it again"
        raise BadFile(source, problem) from None
