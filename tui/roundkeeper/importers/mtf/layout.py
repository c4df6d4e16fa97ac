"""The lines of a unit file, sorted into its facts, its weapon list and its slots."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ...engine.base.errors import Mistake

# A quad's front legs take the arms' places, as on the ruleset's record sheet.
PLACES = {
    "head": "hd",
    "center torso": "ct",
    "left torso": "lt",
    "right torso": "rt",
    "left arm": "la",
    "right arm": "ra",
    "left leg": "ll",
    "right leg": "rl",
    "front left leg": "la",
    "front right leg": "ra",
    "rear left leg": "ll",
    "rear right leg": "rl",
    "center leg": "cl",
}
_LONGEST = 12
_MOST_LISTED = 200
_WIDEST = 400  # Only descriptions are longer, and nothing reads them.
_LISTED = re.compile(r"(?:([0-9]{1,2}) )?([^,]+),([^,(]+)(.*)")


class Line(NamedTuple):
    number: int
    text: str


@dataclass
class Layout:
    facts: dict[str, Line] = field(default_factory=dict)
    listed: list[tuple[str, str]] = field(default_factory=list)  # Each weapon and its location.
    slots: dict[str, list[str]] = field(default_factory=dict)
    ends_in: str = ""  # The location whose slots the file ends among.
    ends_mid_line: bool = False

    def text(self, key: str) -> str:
        return self.facts[key].text if key in self.facts else ""

    def figure(self, key: str, least: int = 0, most: int = 999) -> int:
        if key not in self.facts:
            raise Mistake(f"has no '{key}:' line; add it, or save the unit again in MegaMekLab")
        number, text = self.facts[key]
        # Patchwork armor puts its type before the points; heat sinks put theirs after the count.
        found = re.fullmatch(r"([0-9]{1,6})(\.0+)?( [^0-9].*)?", text.rpartition(":")[2].strip())
        if found is None or not least <= int(found[1]) <= most:
            wanted = f"a whole number from {least} to {most}"
            raise Mistake(f"line {number}: {key} must be {wanted}, not {text[:40]!r}")
        return int(found[1])


def lines_of(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


@lru_cache(maxsize=4096)
def _parts(raw: str) -> tuple[str, str, str, str]:
    """The line, its key, any colon and its value. Most lines are the same in many files."""
    line = " ".join(raw.split())
    key, colon, value = line.partition(":")
    return line, key.rstrip().lower(), colon, value


def lay_out(text: str) -> Layout:
    found = Layout()
    facts = found.facts
    bare: list[str] = []  # The keys that the old style's next lines leave unsaid.
    slots: list[str] | None = None
    listing = False
    for number, raw in enumerate(lines_of(text), 1):
        line, key, colon, value = _parts(raw[:_WIDEST])
        if not line or line[0] == "#":
            continue
        if colon and not value and key in PLACES:
            place, listing = PLACES[key], False
            if place in found.slots:
                raise Mistake(f"line {number}: {key} comes twice; keep one unit in a file")
            slots = found.slots[place] = []
            found.ends_in = place
        elif slots is not None and (not colon or value[:5].upper() == "SIZE:"):
            if len(slots) < _LONGEST:
                slots.append(line)
        elif listing and (one := _LISTED.match(line)) and one[3].strip().lower() in PLACES:
            found.listed += [(one[2].strip(), PLACES[one[3].strip().lower()])] * int(one[1] or 1)
            if len(found.listed) > _MOST_LISTED:
                raise Mistake(f"line {number}: it lists over {_MOST_LISTED} weapons; take some out")
        elif colon:
            if key == "version" and not facts.keys() & {"chassis", "config"}:
                bare = ["chassis", "model"]
            elif key in ("chassis", "config"):
                bare = []
            facts.setdefault(key, Line(number, value.strip()))
            slots, found.ends_in = None, ""
            listing = key == "weapons" or (listing and "," in key)
        elif bare:
            facts[bare.pop(0)] = Line(number, line)
    found.ends_mid_line = bool(found.ends_in) and bool(line)
    return found
