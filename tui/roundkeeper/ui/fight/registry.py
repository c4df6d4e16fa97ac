"""One list of everything that a key can do in a fight. It feeds keys, footer, help and palette."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...engine import Mistake, match, unknown

if TYPE_CHECKING:
    from .page import FightPage

_NAMED_KEYS = (
    *("space", "enter", "tab", "shift+tab", "escape", "backspace", "delete", "insert"),
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown"),
    *(f"f{number}" for number in range(1, 13)),
    *(f"ctrl+{letter}" for letter in "adefgklnoprstuvwxyz"),
)


@dataclass(frozen=True)
class Binding:
    id: str
    keys: tuple[str, ...]
    label: str
    about: str
    run: Callable[[FightPage], object]
    applies: Callable[[FightPage], object] = lambda page: True
    group: str = ""  # Its heading in the help.


def keymap(bindings: list[Binding], chosen: dict[str, str | list[str]]) -> dict[str, Binding]:
    """Each key's binding. A key that the user gives to one command leaves any other."""
    by_id = {binding.id: binding for binding in bindings}
    taken: dict[str, Binding] = {}
    for word, keys in chosen.items():
        if (id := match(word, by_id)) is None:
            raise Mistake(unknown("command", word, by_id))
        for given in [keys] if isinstance(keys, str) else keys:
            key = (
                "space" if given == " " else given if len(given) == 1 else match(given, _NAMED_KEYS)
            )
            if key is None:
                raise Mistake(f"{id}: {unknown('key', given, _NAMED_KEYS)}")
            if key.isdigit():
                raise Mistake(f"{id}: digits pick from lists; choose another key")
            if key in taken:
                raise Mistake(f"{key!r} is given to both {taken[key].id} and {id}; change one")
            taken[key] = by_id[id]
    remapped = {match(word, by_id) for word in chosen}
    return {key: b for b in bindings if b.id not in remapped for key in b.keys} | taken
