"""Whatever one file holds: a pilot or an NPC, a collection, a group, an encounter or a backup."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ...engine.base import bounds
from ...engine.base.errors import BadFile, Mistake
from ...engine.base.text import match
from ...games.lancer.packs import reading
from ...games.lancer.packs.shapes import several, shaped
from ...storage import rulesets
from ..found import Found, Reading, Scene
from . import npcs, packs, pilots, shapes
from .packs import Packs

MOST_ITEMS = 2000
_NEITHER = (
    "is not a COMP/CON pilot or NPC, nor a collection, an encounter or a backup; "
    "export one from COMP/CON"
)
_SIDES = {"enemy": "enemies", "ally": "players", "neutral": "neutral"}
_NO_SITREP = ("", "standard", "standard combat", "none")
_LATER = 2  # The round for a reinforcement that is given none.
# A backup's parts, under their names in v3 and v2.
_PACKS = ("content", "extra_content.json")
_NPCS = ("npcs", "npcs_v2.json")
_ITEMS = (
    "pilots",
    "pilots_v2.json",
    *_NPCS,
    "encounters",
    "encounters_v2.json",
    "active_encounters",
)
Table = dict[str, Any]


def _kind(data: object) -> str:
    if not isinstance(data, dict):
        return ""
    if "mechSkills" in data:
        return "pilot"
    if data.get("npcType") == "unit" or (isinstance(data.get("class"), str) and "tier" in data):
        return "NPC"
    if data.get("itemType") in ("Encounter", "EncounterInstance") or {"npcs", "sitrep"} <= {*data}:
        return "encounter"
    return reading.name(str(data.get("npcType", "")))


def _called(data: object, place: int) -> str:
    table = data if isinstance(data, dict) else {}
    manifest = table.get("manifest") if isinstance(table.get("manifest"), dict) else {}
    name = table.get("callsign") or table.get("name") or (manifest or {}).get("name")
    return reading.name(name) if isinstance(name, str) else f"item {place}"


def _is_deleted(data: object) -> bool:
    if not isinstance(data, dict):
        return False
    save = data.get("save")
    when = save.get("deleteTime") if isinstance(save, dict) else 0
    return data.get("isDeleted") is True or (isinstance(when, int | float) and when > 0)


class Export:
    def __init__(self, path: Path, known: Packs) -> None:
        self.path, self.known, self.reading = path, known, Reading()
        self._roster: dict[str, object] = {}  # A v2 backup's NPCs, which its encounters point to.
        self._origins: Counter[str] = Counter()
        self._count = 0

    def read(self, data: object) -> Reading:
        data = self._unwrapped(data)
        if (kind := _kind(data)) == "pilot":
            return pilots.read(shaped(data, shapes.Pilot), self.known)
        if kind == "NPC":
            return Reading([npcs.read(shaped(data, shapes.Npc), self.known)])
        if isinstance(data, dict) and not kind:
            data = self._decoded(data.get("pilotData", data.get("data", [])))
        listed = several(data)
        if any(isinstance(one, dict) and {"collection", "filename"} & {*one} for one in listed):
            listed = self._backup(listed)
        else:
            self._counted(listed)
            if not any(_kind(self._bare(one)) for one in listed):
                raise Mistake(_NEITHER)
        for place, item in enumerate(listed, 1):
            with self._alone(_called(self._bare(item), place)):
                self._item(self._unwrapped(item))
        return self.reading

    def _decoded(self, data: object) -> object:
        """Some parts are JSON inside a JSON string."""
        return shapes.parse(self.path, data) if isinstance(data, str) else data

    def _bare(self, data: object) -> object:
        return data.get("data") if isinstance(data, dict) and "EXPORT_TYPE" in data else data

    def _unwrapped(self, data: object) -> object:
        return data if (inner := self._bare(data)) is data else self._decoded(inner)

    def _counted(self, listed: list[Any]) -> None:
        self._count += len(listed)
        if self._count > MOST_ITEMS:
            raise Mistake(f"holds more than {MOST_ITEMS:,} items; export fewer at once")

    @contextmanager
    def _alone(self, name: str) -> Iterator[None]:
        """A bad item costs only itself."""
        try:
            yield
        except (Mistake, BadFile) as error:
            why = str(error).removeprefix(f"{self.path}: ").replace("\n", "; ")
            self.reading.warnings.append(f"{name} is left out: {why}")

    def _backup(self, parts: list[Any]) -> list[Any]:
        """Takes in its packs, and gives the rest."""
        held: dict[str, list[Any]] = {}
        for part in (one for one in parts if isinstance(one, dict)):
            name = part.get("collection", part.get("filename"))
            if name in (*_PACKS, *_ITEMS) and name not in held:
                with self._alone(f"the backup's {name}"):
                    held[name] = several(
                        self._decoded(part.get("items", part.get("data", []))) or []
                    )
                self._counted(held.get(name, []))
        for place, data in enumerate((one for key in _PACKS for one in held.get(key, ())), 1):
            with self._alone(f"the pack {_called(data, place)}"):
                # One that is switched off still serves the backup's own pilots and NPCs.
                pack = packs.installed(data)
                title = self.known.add(pack, keep=data.get("active") is not False)
                self.reading.packs += filter(None, [title])
        roster = (one for key in _NPCS for one in held.get(key, ()) if isinstance(one, dict))
        self._roster = {str(one.get("id")): one for one in roster}
        return [one for key in _ITEMS for one in held.get(key, ())]

    def _item(self, data: Any) -> None:
        if _is_deleted(data):
            return
        if _kind(data) == "encounter":
            self.reading.scenes.append(self._encounter(data))
            return
        for found in self._combatants(data):
            # Namesakes with no ids are still two.
            self._origins[found.origin] += 1
            if (count := self._origins[found.origin]) > 1:
                found.origin += f":{count}"
            self.reading.found.append(found)

    def _combatants(self, data: object, fighting: bool = False) -> list[Found]:
        if (kind := _kind(data)) == "NPC":
            found = [npcs.read(shaped(data, shapes.Npc), self.known, fighting)]
        elif kind == "pilot":
            read = pilots.read(shaped(data, shapes.Pilot), self.known)
            found = read.found
            self.reading.warnings += read.warnings
        else:
            raise Mistake(
                f"it is of the kind {kind!r}, which is not imported" if kind else f"it {_NEITHER}"
            )
        for one in found:
            one.warnings = [f"{one.entry['name']}: {warning}" for warning in one.warnings]
        return found

    def _encounter(self, data: Table) -> Scene:
        fighting = data.get("itemType") == "EncounterInstance"
        about = shaped(data.get("encounter", data), dict[str, Any])
        scene = Scene(npcs.RULESET, reading.name(str(about.get("name", ""))) or "Encounter")

        def warn(text: str) -> None:
            self.reading.warnings.append(f"{scene.name}: {text}")

        scene.scenario = _sitrep(about.get("sitrep"), warn)
        if fighting:
            warn("it was under way, and starts afresh: damage and conditions are not imported")
        listed = shaped(data.get("combatants", []), list[Any])
        for key in ("npcs", "reinforcements"):
            for one in shaped(data.get(key, []), list[dict[str, Any]]):
                actor = self._roster.get(str(one.get("id")))
                listed.append(one | {"actor": actor, "reinforcement": key != "npcs"})
        if len(listed) > bounds.COMBATANTS:
            raise Mistake(f"it has more than {bounds.COMBATANTS} combatants; split it")
        for place, given in enumerate(listed, 1):
            actor = given.get("actor", given.get("npc")) if isinstance(given, dict) else None
            with self._alone(f"{scene.name}: {_called(actor or given, place)}"):
                slot = shaped(given, shapes.Combatant)
                if actor is None or slot.type == "placeholder":
                    raise Mistake("the file has no stats for it; add it in set-up")
                found = self._combatants(actor, fighting)[0]
                _place(found.entry, slot, _kind(actor) == "pilot", warn)
                scene.combatants.append(found)
        return scene


def _sitrep(given: object, warn: Callable[[str], None]) -> str:
    said = (
        [given.get("id", ""), given.get("name", "")] if isinstance(given, dict) else [given or ""]
    )
    words = [
        reading.name(str(one)).lower().removeprefix("sitrep_").replace("_", " ") for one in said
    ]
    known = rulesets.named(npcs.RULESET).file.scenarios
    found = next(filter(None, (match(word, known) for word in words)), "")
    if not found and not any(word in _NO_SITREP for word in words if word) and any(words):
        warn(
            f"the sitrep {words[-1] or words[0]!r} is not one of the six; "
            "set its objectives yourself"
        )
    return found


def _place(entry: Table, slot: shapes.Combatant, pilot: bool, warn: Callable[[str], None]) -> None:
    name, side = entry["name"], slot.side.lower()
    entry["side"] = "players" if pilot else _SIDES.get(side, "enemies")
    if entry["side"] == "neutral":
        warn(f"{name} is neutral, and a side of its own counts as hostile to both others")
    elif side not in _SIDES and not pilot:
        warn(f"{name} has the unknown side {reading.name(side)!r}, and joins the enemies")
    if slot.reinforcement:
        entry["arrives"] = slot.reinforcementTurn or _LATER
        if not slot.reinforcementTurn:
            warn(
                f"{name} is a reinforcement with no round; "
                f"it comes in round {_LATER} until you change that"
            )
    if slot.playerCount > 1:
        told = f"only with at least {slot.playerCount} players"
        entry["notes"] = reading.shortened(f"{entry.get('notes', '')}; {told}")
        warn(f"{name} is meant to take part {told}; remove it for fewer")
