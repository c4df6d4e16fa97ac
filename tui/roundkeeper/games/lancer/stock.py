"""The items that a build can name: the core book's, and those of the user's kept packs."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, Protocol

import msgspec

from ...engine.base.bounds import NAME_LENGTH
from ...engine.base.errors import Mistake, unknown
from ...engine.base.text import rank_matches

# Each kind of item, and what one of them is called.
KINDS = {
    "frames": "frame",
    "talents": "talent",
    "core_bonuses": "core bonus",
    "weapons": "weapon",
    "mods": "mod",
    "systems": "system",
    "pilot_gear": "pilot gear",
    "reserves": "reserve",
}
_MAKERS = ("gms", "ipsn", "ssc", "horus", "ha")
# COMP/CON's ids for systems that only restate a talent's rank.
TALENT_SYSTEMS = ("ms_technophile_", "ms_walking_armory_")


class Item(msgspec.Struct, omit_defaults=True):
    id: str = ""  # COMP/CON's.
    name: str = ""
    # Ids in the ruleset's catalogue, or whole features.
    features: list[str | dict[str, Any]] = []
    stats: dict[str, float | int] = {}  # A frame's.
    profiles: list[dict[str, Any]] = []  # A weapon's figures. Each of several has a `name`.
    brings: list[str] = []  # The ids of integrated weapons and systems.
    ranks: list[Item] = []
    exclusive: bool = False  # A later exclusive rank's items replace this one's.
    fits: list[str] = []  # It goes on one weapon, of one of these types or sizes, or "any".
    refuses: list[str] = []  # The kinds of item that a weapon cannot be fitted with.
    whole_mount: bool = False  # It counts for every weapon on that one's mount.
    licence: str = ""
    level: int = 0
    sp: int = 0  # What it costs or, for a frame, gives.
    mounts: list[str] = []
    words: dict[str, str] = {}  # The text in a user's own file, by name.
    actions: list[dict[str, Any]] = []  # A pack's item has these as its holder's own.
    warnings: list[str] = []

    def carried_as(self, name: str, first: int) -> Item:
        """A weapon under the name that it has on one mech, with this profile first."""
        profiles = list(self.profiles)
        profiles.insert(0, profiles.pop(first))
        names = [name, *(f"{name} ({one['name']})"[:NAME_LENGTH] for one in profiles[1:])]
        shared = {"profile_of": name} if profiles[1:] else {}
        return msgspec.structs.replace(
            self,
            profiles=[
                one | {"name": own} | shared for one, own in zip(profiles, names, strict=True)
            ],
            features=[{"id": id, "weapon": own} for own in names for id in self.features],
        )

    def improve(self, profiles: list[dict[str, Any]]) -> None:
        """Change the weapon that it is fitted to. The core book's do that by their features."""


class Shelf(Protocol):
    def find(self, kind: str, word: str) -> Item | None: ...

    def names(self, kind: str) -> Iterable[str]: ...


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """The form in which two names are compared: letters and digits only, in one case."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


@cache
def core() -> dict[str, list[Item]]:
    with open(os.path.join(os.path.dirname(__file__), "core.json"), "rb") as file:
        return msgspec.json.decode(file.read(), type=dict[str, list[Item]])


@cache
def _core_by_word(kind: str) -> dict[str, Item]:
    found = {plain(word): item for item in core()[kind] for word in (item.name, item.id)}
    if kind == "frames":  # The book heads each with its maker, and gives the Everest a long name.
        found["standardpatternieverest"] = found["everest"]
        found |= {maker + word: item for word, item in found.items() for maker in _MAKERS}
    return found


def in_core(kind: str, word: str) -> Item | None:
    return _core_by_word(kind).get(plain(word))


def named(shelf: Shelf, kind: str, word: object) -> Item:
    """The item, or a mistake that says what was probably meant."""
    what = KINDS[kind]
    if not isinstance(word, str):
        raise Mistake(f"a {what} is a name in quotes, not {str(word)[:40]!r}")
    if item := shelf.find(kind, word):
        return item
    if other := next((other for other in KINDS if shelf.find(other, word)), None):
        where = "frame" if other == "frames" else other
        raise Mistake(f"{word[:60]!r} is not a {what}; give it under {where}")
    names = list(shelf.names(kind))
    within = [name for name in rank_matches(word[:60], names, str) if plain(word) in plain(name)]
    if plain(word) and within:
        raise Mistake(f"unknown {what} {word[:60]!r}; did you mean {within[0]!r}?")
    problem = unknown(what, word, names)
    if "did you mean" not in problem:
        problem = f"unknown {what} {word[:60]!r}; check its name, or import the pack that has it"
    raise Mistake(problem)
