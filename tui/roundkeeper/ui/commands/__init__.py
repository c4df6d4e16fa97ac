"""The one registry of what a key can do in a fight. Each area lists its own in `COMMANDS`."""

from ...engine import Mistake, match, unknown
from ..play.play import Command, Keymap
from . import forecast, gm, maps, playing

GROUPS = (
    *("Playing", "Selecting", "Combatants", "Dice"),
    *("The scene", "Solo play", "Afterwards", "The screen"),
)
COMMANDS = sorted(
    (
        one._replace(group=group)
        for area in (playing, gm, maps, forecast)
        for group, listed in area.COMMANDS.items()
        for one in listed
    ),
    key=lambda one: GROUPS.index(one.group),
)
_NAMED_KEYS = (
    *("space", "enter", "tab", "shift+tab", "escape", "backspace", "delete", "insert"),
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown"),
    *(f"f{number}" for number in range(1, 13)),
    *(f"ctrl+{letter}" for letter in "adefgklnoprstuvwxyz"),
)


def keymap(chosen: dict[str, str | list[str]]) -> Keymap:
    """Each key's command. A key that the user gives to one command leaves any other."""
    by_id = {one.id: one for one in COMMANDS}
    taken: dict[str, Command] = {}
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
    kept = {key: one for one in COMMANDS if one.id not in remapped for key in one.keys}
    return Keymap(by_id, kept | taken)
