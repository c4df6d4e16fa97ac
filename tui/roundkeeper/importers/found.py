"""What a reader finds in another program's file."""

from dataclasses import dataclass, field
from typing import Any

from ..engine.base.errors import RoundkeeperError
from ..engine.base.text import printable


class Unsupported(RoundkeeperError):
    """A sound file, of a type of unit that the game has no rules for."""

    def __init__(self, name: str, type: str) -> None:
        self.name, self.type = name, printable(type[:40])
        super().__init__(
            f"{name} is of the type {self.type}, which MWII has no rules for;"
            " only 'Mechs, ground vehicles and conventional infantry import"
        )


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
