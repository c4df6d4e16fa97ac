"""The parts of COMP/CON's JSON that we read. Other keys are ignored."""

from __future__ import annotations

import json
from typing import Annotated, Any

import msgspec

from ...engine.base.errors import BadFile
from ...games.lancer.packs.shapes import Item as Item
from ...games.lancer.packs.shapes import several as several
from ...games.lancer.packs.shapes import shaped as shaped
from ...storage import files

MOST_PARTS = 1_000_000
Small = Annotated[int, msgspec.Meta(ge=0, le=100)]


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


class PilotKit(msgspec.Struct):
    armor: list[Fitted | None] = []
    weapons: list[Fitted | None] = []
    gear: list[Fitted | None] = []
    extendedWeapons: list[Fitted | None] = []
    extendedGear: list[Fitted | None] = []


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
    loadout: PilotKit | None = None  # In v2.
    loadouts: list[PilotKit] = []
    active_index: int = 0
    favorite_mech: str = ""
    state: PilotState | None = None


class Npc(msgspec.Struct):
    npc_class: str | Fitted = msgspec.field(name="class", default="")
    id: str = ""
    name: str = ""
    tag: str = ""
    tier: Any = 1
    templates: list[str | Fitted] = []
    items: list[Fitted] = []
    features: list[Fitted] = []
    stats: dict[str, Any] = {}
    combat_data: dict[str, Any] = {}
    brews: list[Brew] = []


class Combatant(msgspec.Struct):
    """Someone's place in an encounter."""

    type: str = ""
    side: str = "enemy"
    reinforcement: bool = False
    reinforcementTurn: Small = 0
    playerCount: Small = 0


def parse(source: object, data: bytes | str) -> Any:
    """JSON without its nulls: COMP/CON means the same by a null and by a missing key."""
    text = data if isinstance(data, str) else files.as_text(source, data)
    if text.count("{") + text.count("[") > MOST_PARTS:
        raise BadFile(
            source, f"holds more than {MOST_PARTS:,} lists and tables; export less at once"
        )
    try:
        return json.loads(
            text,
            object_pairs_hook=lambda pairs: {k: v for k, v in pairs if v is not None},
            parse_constant=lambda word: None,
        )
    except (ValueError, RecursionError) as error:
        why = str(error)
        if not isinstance(error, json.JSONDecodeError):  # Python's own words would not help.
            why = (
                "it nests too deep" if isinstance(error, RecursionError) else "a number is too long"
            )
        problem = f"is not whole, valid JSON ({why}); export or download it again"
        raise BadFile(source, problem) from None
