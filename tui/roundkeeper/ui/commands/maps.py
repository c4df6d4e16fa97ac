"""The map's commands."""

from functools import partial
from typing import TYPE_CHECKING

from .. import lazily
from ..play.play import Command, Play

if TYPE_CHECKING:
    from ..dialogs import map_editor
    from ..play import threats
else:
    map_editor, threats = lazily(".dialogs.map_editor"), lazily(".play.threats")

_VIEWS = {"shown": "large", "large": "hidden", "hidden": "shown"}


def _switch_view(play: Play) -> None:
    if play.ref.field is None:
        play.map_view = "shown"
        map_editor.ask_for_map(play.shell, play.send, lambda: None, replacing=False)
        return
    play.map_view = _VIEWS[play.map_view]
    if play.map_view == "hidden":
        play.shell.say(f"The map is hidden; {play.key_for('map')} shows it.")


def _edit(play: Play) -> None:
    if play.ref.field is None:
        map_editor.ask_for_map(play.shell, play.send, partial(_edit, play), replacing=False)
    else:
        force = partial(play.run, "force")
        play.shell.open(map_editor.MapEditor(play.session, play.send, play.selected, force=force))


COMMANDS = {
    "Solo play": [
        Command("map", ("M",), "map", "Map: make one; enlarge, hide or show it", _switch_view),
        Command(
            "edit-map",
            ("B",),
            "build",
            "Build the map: paint terrain, place and turn tokens",
            _edit,
        ),
        Command(
            "threats",
            ("#",),
            "threats",
            "Threats: who can hit each hex, and what each foe intends",
            lambda play: threats.show(play),
        ),
    ]
}
