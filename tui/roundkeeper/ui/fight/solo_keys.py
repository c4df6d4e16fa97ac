"""The commands for the map, the opponents, the oracle and the forecast."""

from functools import partial

from ..maps.editor import MapEditor, ask_for_map
from . import answering
from .opponents import hand_over
from .oracle import Oracle
from .page import FightPage
from .registry import Binding

_VIEWS = {"shown": "large", "large": "hidden", "hidden": "shown"}


def _switch_view(page: FightPage) -> None:
    if page.ref.field is None:
        page.map_view = "shown"
        ask_for_map(page.shell, page.send, lambda: None, replacing=False)
        return
    page.map_view = _VIEWS[page.map_view]
    if page.map_view == "hidden":
        page.shell.say(f"The map is hidden; {page.key_for('map')} shows it.")


def _edit_map(page: FightPage) -> None:
    if page.ref.field is None:
        ask_for_map(page.shell, page.send, partial(_edit_map, page), replacing=False)
    else:
        force = partial(answering.force, page)
        page.shell.open(MapEditor(page.session, page.send, page.selected, force=force))


SOLO = [
    Binding("map", ("M",), "map", "Map: make one; enlarge, hide or show it", _switch_view),
    Binding(
        "edit-map",
        ("B",),
        "build",
        "Build the map: paint terrain, place and turn tokens",
        _edit_map,
    ),
    Binding(
        "opponents",
        ("A",),
        "app runs",
        "Hand combatants or a side to the app, take them back, or set roles",
        hand_over,
    ),
    Binding(
        "step",
        (".",),
        "step",
        "Have the opponents make one decision",
        lambda page: page.opponents.step(),
    ),
    Binding(
        "recap",
        ("C",),
        "recap",
        "Recap of the opponents' last run, with its log",
        lambda page: page.opponents.show_recap(),
        lambda page: page.opponents.recap,
    ),
    Binding(
        "suggest",
        ("V",),
        "suggest",
        "Suggest what to do now; again, to take the advice",
        lambda page: page.opponents.suggest(),
    ),
    Binding(
        "oracle",
        ("O",),
        "oracle",
        "Oracle: ask a question, draw from a table or write a note",
        lambda page: page.shell.open(Oracle(page)),
    ),
    Binding(
        "forecast",
        ("F",),
        "forecast",
        "Forecast the fight from here",
        lambda page: page.forecaster.show(page.shell),
    ),
]
