"""MegaMek's force lists, as one side of an MWII encounter."""

from typing import Any
from xml.etree.ElementTree import Element

from ...engine.base import bounds
from ...engine.base.errors import BadFile, Mistake, RoundkeeperError
from ...engine.base.text import printable
from ...engine.editing import enlist
from ...engine.runtime.referee import Referee
from ...engine.state.fight import Combatant
from ...games.mwii import pilot
from ...storage import files
from ..found import Found
from ..sources import Source
from . import document
from .designs import Designs
from .document import figure, flag
from .wear import worn

_MOST_TOLD = 20  # Warnings about one unit.
_SKILLS = {"gunnery": ("gunnery", "gunneryB", "gunneryL", "gunneryM"), "piloting": ("piloting",)}


def read(
    source: Source, side: str, ref: Referee, designs: Designs, warnings: list[str]
) -> list[Found]:
    """A unit that cannot be had is named in `warnings`, and costs only itself."""
    found, problems = [], []
    with files.blaming(source.path):
        listed = document.entities(source.data(document.MOST_BYTES), warnings)
    for entity in listed:
        chassis, model = (_words(entity, key) for key in ("chassis", "model"))
        name = f"{chassis} {model}".strip()
        try:
            if not chassis:
                raise Mistake("its <entity> names no chassis")
            unit = designs.find(chassis, model, source.folder)
            unit.entry = _fielded(ref, unit, entity) | {"side": side}
            enlist.build(ref, unit.entry)
        except RoundkeeperError as error:
            problems.append(f"{name or 'a unit'} is left out: {error}")
            continue
        told = list(dict.fromkeys(unit.warnings))
        if len(told) > _MOST_TOLD:
            told[_MOST_TOLD:] = [f"{len(told) - _MOST_TOLD:,} more warnings; check its design"]
        unit.warnings = [f"{name}: {warning}" for warning in told]
        found.append(unit)
    told = [f"{one} ({n} of them)" if (n := problems.count(one)) > 1 else one for one in problems]
    if not found:
        raise BadFile(source.path, *dict.fromkeys(told))
    warnings += dict.fromkeys(told)
    return found


def _words(element: Element, key: str) -> str:
    return printable(" ".join(element.get(key, "").split())[: bounds.NAME_LENGTH])


def _fielded(ref: Referee, unit: Found, entity: Element) -> dict[str, Any]:
    entry = enlist.our_keys(ref.rules, unit.entry)
    who = enlist.build(ref, entry)
    if not unit.origin and "Imported without figures" in who.notes:
        blank = [one["name"] for one in who.weapons if not one["long"] and one["type"] == "other"]
        if blank:
            fix = "import its file again, or edit them in the library"
            unit.warnings.append(f"no figures for {', '.join(blank)}; {fix}")
    entry |= worn(ref, who, entry, entity, unit.warnings)
    entry |= _crew(who, entity)
    if entry.get("piloting", who.stats["piloting"]) != who.stats["piloting"]:
        entry.pop("piloting_level", None)  # It follows from the new pilot's skill.
    return entry | ({"command": 1} if flag(entity, "commander") else {})


def _crew(who: Combatant, entity: Element) -> dict[str, Any]:
    """Of several seats, the first is the pilot's."""
    seats = [*entity.iterfind("pilot"), *entity.iterfind("crew/crewMember")]
    if not seats:
        return {}
    seat, made = seats[0], dict[str, Any]()
    hits = pilot.FATAL if seat.get("hits", "").lower() == "dead" else figure(seat, "hits") or 0
    if hits >= pilot.FATAL:
        raise Mistake("its pilot is dead")
    if any(flag(one, "ejected") for one in (seat, *entity.iterfind("crew"))):
        raise Mistake("its pilot has ejected")
    for id, keys in _SKILLS.items():
        given = [n for key in keys if (n := figure(seat, key, 12)) is not None]
        if given:
            made[id] = given[0] if seat.get(id) else round(sum(given) / len(given))
    if hits and who.kind == "mech":
        made["pilot_hits"] = hits
    name, nick = _words(seat, "name"), _words(seat, "nick")
    name += f' "{nick}"' * (nick not in name)
    notes = [f"{'Pilot' if who.kind == 'mech' else 'Led by'} {name.strip()}."] * bool(name)
    abilities = [one.strip() for one in seat.get("advantages", "").split("::") if one.strip()]
    if told := printable(", ".join(abilities).replace("_", " ")[:200]):
        notes.append(f"Abilities, not automated: {told}.")
    return made | {"notes": " ".join([*notes, who.notes]).strip()[: bounds.TEXT_LENGTH]}
