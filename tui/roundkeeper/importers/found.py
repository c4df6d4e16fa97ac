"""What a reader finds in another program's file."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Found:
    ruleset: str
    entry: dict[str, Any]  # A combatant as an encounter file would hold it, with no side.
    origin: str  # The same for the same character in a later export.
    warnings: list[str] = field(default_factory=list)


@dataclass
class Scene:
    """A prepared fight."""

    ruleset: str
    name: str
    scenario: str = ""
    combatants: list[Found] = field(default_factory=list)  # Each entry has its side.


@dataclass
class Reading:
    found: list[Found] = field(default_factory=list)
    one_of: bool = False  # They are alternatives, such as a pilot's mechs with none active.
    warnings: list[str] = field(default_factory=list)
    scenes: list[Scene] = field(default_factory=list)
    packs: list[str] = field(default_factory=list)  # The titles of those that it has kept.
