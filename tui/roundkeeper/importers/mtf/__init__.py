"""MegaMek's unit files, as MWII 'Mechs."""

import re
from typing import Any

from ...engine.base.errors import Mistake
from ...engine.base.text import clean_name, fold, printable
from ...engine.ruleset.rules import Rules
from ...games.mwii import body
from ..found import Found
from .equipment import identify
from .layout import PLACES, Layout, lay_out
from .loadout import Loadout

RULESET = "mwii"
_HEAD = 80  # The name is among the first lines, after any licence.
_REAR = {"ct_rear": "rtc", "lt_rear": "rtl", "rt_rear": "rtr"}
_AGAIN = "so it is cut off or damaged; copy it again, or save it again in MegaMekLab"
# By a line of the file, the words in it that bring a feature. The first that fits counts.
_BUILT_OF = {
    "engine": {
        "xxl": "xxl-engine",
        "xl": "xl-engine",
        "light": "light-engine",
        "compact": "compact-engine",
        r"\bi\.?c\.?e\b|combustion": "combustion-engine",
        "fuel.?cell": "fuel-cell-engine",
    },
    "gyro": {
        "xl|extra.?light": "xl-gyro",
        "compact": "compact-gyro",
        "heavy.?duty": "heavy-duty-gyro",
    },
    "cockpit": {
        "^small( cockpit)?$": "small-cockpit",
        "^industrial( cockpit)?$": "industrial-cockpit",
    },
    "structure": {"endo.?steel": "endo-steel", "industrial": "industrial-structure"},
    "armor": {
        "ferro.?fibrous": "ferro-fibrous",
        "^(is )?stealth": "stealth-armor",
        "lamellor": "ferro-lamellor",
        "^(is |clan )?(heavy )?industrial|^(is |clan )?primitive": "",
    },
    "myomer": {"industrial": "industrial-tsm", "^tsm|^triple.?strength": "tsm", "masc": ""},
}


def name_in(text: str) -> str:
    return _name(lay_out("\n".join(text.split("\n", _HEAD)[:_HEAD])))


def unit_of(text: str, rules: Rules) -> Found:
    return _unit(lay_out(text), rules)


def _name(layout: Layout) -> str:
    if not layout.text("chassis"):
        raise Mistake(
            "names no chassis, so it is no MegaMek unit or is not saved as UTF-8;"
            " check that it is the right file"
        )
    clan = layout.text("clanname")
    words = (layout.text("chassis"), f"({clan})" * bool(clan), layout.text("model"))
    return clean_name(" ".join(words), "the unit's name")


def _slots(layout: Layout, quad: bool, warnings: list[str]) -> dict[str, list[str]]:
    names = {
        place: name
        for name, place in PLACES.items()
        if place[1] not in "al" or (name.count(" ") == 2) == quad
    }
    found = {}
    for place in body.LOCATIONS:
        if place not in layout.slots:
            raise Mistake(f"has no slots for the {names[place]}, {_AGAIN}")
        size = 6 if place == "hd" or "leg" in names[place] else 12
        lines = layout.slots[place]
        if place == layout.ends_in and (len(lines) < size or _cut_short(layout, lines[-1])):
            raise Mistake(f"ends among the slots of the {names[place]}, {_AGAIN}")
        found[place] = lines[:size]
        if extra := [line[:60] for line in lines[size:] if identify(line).name != body.EMPTY]:
            warnings.append(f"the {names[place]} has 6 slots; left out: {', '.join(extra)}")
    if lines := [line[:60] for line in layout.slots.get("cl", []) if identify(line).kind != "part"]:
        warnings.append(f"left out with the center leg: {', '.join(dict.fromkeys(lines))}")
    return found


def _cut_short(layout: Layout, last: str) -> bool:
    """The last line has no end and is no name that we know."""
    item = identify(last)
    unsure = item.kind.startswith("unknown") or last == "-"
    seen = sum(lines.count(last) for lines in layout.slots.values()) > 1
    return layout.ends_mid_line and unsure and not seen


def _armor(layout: Layout, quad: bool) -> dict[str, int]:
    armor = {}
    for face in body.FACES:
        key = _REAR.get(face, face)
        # Early files give a quad's legs under a biped's keys.
        if quad and (leg := body.QUAD_NAMES.get(face)) and f"{key} armor" not in layout.facts:
            key = leg
        armor[face] = layout.figure(f"{key} armor")
    return armor


def _built_of(layout: Layout, key: str) -> str | None:
    """The feature that this line brings: "" for one that we know to need none."""
    said = layout.text(key).lower()
    return next((id for words, id in _BUILT_OF[key].items() if re.search(words, said)), None)


def _construction(layout: Layout, loadout: Loadout, clan: bool) -> None:
    for key in _BUILT_OF:
        id = _built_of(layout, key)
        # The engine's line can name both technologies, and its slots tell which it is.
        if id == "xl-engine" and loadout.slots["lt"].count("Engine") < 3:
            id = "clan-xl-engine"
        loadout.arms.grant(id or "")
    if clan:
        loadout.arms.grant("clan-case")


def _oddities(layout: Layout, tons: int) -> list[str]:
    """What the unit is built of that the ruleset has no rule for."""
    found = []
    config = layout.text("config")
    if not re.match(r"(?i)(biped|quad)\b", config):
        found.append(f"the {config[:40] or 'unstated'} configuration")
    if tons % 5 or not 20 <= tons <= 100:
        found.append(f"the structure of {tons} tons")
    for key in ("armor", "structure", "myomer", "gyro", "cockpit"):
        kind = layout.text(key)
        if (
            kind
            and not re.match(r"(?i)(is |clan )?standard|none", kind)
            and _built_of(layout, key) is None
        ):
            found.append(f"{kind[:40]} ({key})")
    return found


def _unit(layout: Layout, rules: Rules) -> Found:
    name, warnings = _name(layout), list[str]()
    quad = layout.text("config").lower().startswith("quad")
    lines = _slots(layout, quad, warnings)
    tons = layout.figure("mass", 5, 200)
    clan = bool(re.match(r"(?i)clan|mixed \(clan", layout.text("techbase")))
    loadout = Loadout(rules, lines, layout.listed, clan)
    _construction(layout, loadout, clan)
    warnings += loadout.arms.warnings()
    if odd := _oddities(layout, tons):
        warnings.append(f"played by the standard rules, with none for {', '.join(odd)}")
    for items in loadout.slots.values():
        while items and items[-1] == body.EMPTY:
            items.pop()
    entry: dict[str, Any] = {
        "name": name,
        "tonnage": tons,
        "walk": layout.figure("walk mp", most=50),
        "jump": layout.figure("jump mp", most=50) if "jump mp" in layout.facts else 0,
        "sinks": layout.figure("heat sinks"),
        "double_sinks": bool(re.search("(?i)double|laser", layout.text("heat sinks"))),
        "quad": quad,
        "notes": _notes(layout, tons, loadout),
        "armor": _armor(layout, quad),
        "slots": loadout.slots,
    } | loadout.arms.entry()
    warnings = [printable(warning) for warning in warnings + loadout.doubts]
    return Found(RULESET, entry, f"mtf:{fold(name)}", warnings)


def _notes(layout: Layout, tons: int, loadout: Loadout) -> str:
    role = layout.text("role")[:30].lower()
    notes = f"{tons} t {'' if role in ('none', 'undetermined') else role}".strip() + "."
    unknown = loadout.arms.unknown
    if blank := [*unknown["weapons"], *(f"{type} ammo" for type in unknown["ammo"])]:
        notes += f" Imported without figures: {', '.join(blank)[:1500]}."
    if unknown["equipment"]:
        notes += f" Not automated: {', '.join(unknown['equipment'])[:1500]}."
    return printable(notes)
