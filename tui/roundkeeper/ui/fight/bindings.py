"""Every command of the fight screen, with its default keys. The order is that of the help."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...engine import Acting, HitOrMiss, Opening, Reacting, Rolling, WhoGoes
from ...engine import commands as c
from ...storage import journal, settings
from ..entry import Entry
from . import after, answering, editing, features, options, reference
from .command_line import CommandLine
from .page import FightPage
from .registry import Binding
from .solo_keys import SOLO


def _sending(command: c.Command) -> Callable[[FightPage], object]:
    return lambda page: page.send(command)


def _asked(*kinds: type) -> Callable[[FightPage], bool]:
    return lambda page: isinstance(page.session.question, kinds)


def _declared(page: FightPage) -> bool:
    return page.ref.turn is not None and page.ref.turn.declared


def _focus(page: FightPage, on_list: bool | None = None) -> None:
    on_list = page.cursor is None if on_list is None else on_list
    page.cursor = (page.cursor or 0) if on_list and page.count() else None


def _unmark(page: FightPage) -> None:
    page.marked, page.cursor = [], None


def _typed(question: str, about: str, command: Callable[[str], c.Command], page: FightPage) -> None:
    page.shell.open(Entry(question, lambda text: text and page.send(command(text)), about))


def _never(page: FightPage) -> bool:
    return False


_PLAYING = [
    Binding(
        "next",
        ("n",),
        "next",
        "End the turn and start the next, or list who may go; run the opponents on",
        lambda page: page.opponents.next(),
    ),
    Binding(
        "confirm",
        ("enter",),
        "go",
        "Take what is highlighted; declare; carry out the next part",
        answering.confirm,
    ),
    Binding(
        "find-action",
        ("/",),
        "all actions",
        "Find any action or reaction by name",
        answering.find_action,
    ),
    Binding(
        "adjust",
        ("w",),
        "with…",
        "Take a choice with another weapon, target or detail",
        answering.adjust,
        _asked(Acting, Reacting),
    ),
    Binding("hit", ("h",), "hit", "The attack hits", answering.hit, _asked(HitOrMiss)),
    Binding(
        "miss", ("m",), "miss", "The attack misses", _sending(c.Outcome(False)), _asked(HitOrMiss)
    ),
    Binding(
        "pass",
        ("space",),
        "pass",
        "Pass: decline what is offered",
        _sending(c.Pass()),
        lambda page: page.session.question.optional,
    ),
    Binding(
        "react",
        ("r",),
        "reactions",
        "Open the quiet offers, or go back to those last declined",
        answering.react,
    ),
    Binding(
        "mute",
        ("s",),
        "stop asking",
        "Make these offers, or the highlighted one, quiet",
        answering.mute,
        _asked(Reacting),
    ),
    Binding(
        "force",
        ("f",),
        "force it",
        "Force what the rules have just refused",
        answering.force,
        lambda page: page.refused,
    ),
    Binding("undo", ("u",), "undo", "Undo", _sending(c.Undo())),
    Binding("redo", ("y", "U"), "redo", "Redo", _sending(c.Redo())),
    Binding(
        "start-anyone",
        ("S",),
        "someone else",
        "Start anyone's turn, out of order too",
        answering.start_anyone,
        _asked(WhoGoes),
    ),
    Binding(
        "cancel-part",
        ("z",),
        "cancel it",
        "Cancel a declared part",
        answering.cancel_part,
        _declared,
    ),
    Binding(
        "improvise",
        ("t",),
        "other action",
        "Take an action in your own words",
        editing.improvise,
        _asked(Acting),
    ),
]
_SELECTING = [
    Binding("down", ("j", "down"), "down", "Move down", lambda page: page.move(1), _never),
    Binding("up", ("k", "up"), "up", "Move up", lambda page: page.move(-1), _never),
    Binding(
        "page-down", ("pagedown",), "down", "Move down ten", lambda page: page.move(10), _never
    ),
    Binding("page-up", ("pageup",), "up", "Move up ten", lambda page: page.move(-10), _never),
    Binding("select", ("@",), "find", "Select a combatant by name", editing.select_by_name),
    Binding(
        "focus-list",
        ("tab", "right"),
        "browse",
        "Give the arrows to the numbered list, to preview costs",
        _focus,
    ),
    Binding(
        "focus-roster",
        ("left",),
        "roster",
        "Give the arrows to the roster",
        partial(_focus, on_list=False),
        _never,
    ),
    Binding("mark", ("x",), "mark", "Mark or unmark, to edit several at once", editing.mark),
    Binding(
        "mark-side", ("*",), "mark side", "Mark the selected one's whole side", editing.mark_side
    ),
    Binding("unmark", ("escape",), "unmark", "Clear the marks", _unmark, lambda page: page.marked),
]
_EDITING = [
    Binding("damage", ("d",), "damage", "Damage the selected or marked", editing.damage),
    Binding(
        "heal",
        ("+", "="),
        "heal",
        "Heal the selected or marked",
        partial(editing.damage, healing=True),
    ),
    Binding("condition", ("c",), "condition", "Apply or end a condition", editing.condition),
    Binding("add", ("a",), "add", "Add combatants, now or as reinforcements", editing.add),
    Binding(
        "out",
        ("o",),
        "out or in",
        "Put out of the fight, or bring back",
        lambda page: editing.each_chosen(page, lambda id: c.Out(id, not page.ref.who(id).out)),
    ),
    Binding(
        "remove",
        ("X", "delete"),
        "remove",
        "Remove from the roster",
        lambda page: editing.each_chosen(page, c.Remove),
    ),
    Binding("card", ("i",), "card", "Stat card and record sheet", reference.card_page),
    Binding("edit", ("e",), "edit", "Edit stats, weapons, actions and reactions", editing.edit),
    Binding(
        "features", (), "features", "Add, drop, lose, restore or switch a feature", features.change
    ),
    Binding(
        "initiative",
        ("I",),
        "initiative",
        "Change everyone's initiative for this round",
        options.initiative,
        lambda page: page.ref.rules.file.order.opening,
    ),
]
_DICE = [
    Binding(
        "app-rolls",
        ("g",),
        "app rolls",
        "Have the app make this roll",
        _sending(c.AppRolls()),
        _asked(Rolling, Opening),
    ),
    Binding(
        "app-rolls-rest",
        ("G",),
        "and the rest",
        "Have the app roll the rest of this attack",
        _sending(c.AppRolls(rest=True)),
        _asked(Rolling, Opening),
    ),
    Binding("reroll", ("R",), "reroll", "Reroll the last step's dice", _sending(c.Reroll())),
    Binding(
        "roll",
        ("!",),
        "roll",
        "Roll any dice",
        partial(_typed, "Roll", "Like 2d6+3 or 4d6kh3.", c.FreeRoll),
    ),
    Binding(
        "dice", ("D",), "dice", "Dice: choose who rolls, for everyone or for some", options.dice
    ),
]
_SCENE = [
    Binding(
        "note",
        ("'", '"'),
        "note",
        "Write a note in the journal",
        partial(_typed, "Note", "For the log and the journal; players do not see it.", c.Note),
    ),
    Binding("pair", ("v",), "pair", "Range, cover and sight between two combatants", options.pair),
    Binding(
        "prompts",
        ("P",),
        "prompts",
        "Prompt levels: ask, quiet, always or never",
        options.prompt_levels,
    ),
    Binding(
        "objectives",
        ("b",),
        "objectives",
        "Objectives, counters and the round limit",
        lambda page: page.shell.open(options.Objectives(page)),
    ),
    Binding("zones", ("Z",), "zones", "Zones: make, enter, leave or end one", options.zones),
    Binding(
        "hide",
        ("H",),
        "hide",
        "Hide from the players' view, or reveal",
        lambda page: editing.each_chosen(
            page, lambda id: c.Set(id, "hidden", not page.ref.who(id).hidden)
        ),
    ),
    Binding(
        "settings", (",",), "settings", "Settings and rulings for this fight", options.settings
    ),
    Binding(
        "to-library",
        ("L",),
        "to library",
        "Keep the selected one in the library",
        editing.to_library,
    ),
]
_AFTERWARDS = [
    Binding("rest", ("E",), "rest", "Rest and repair the party", after.rest),
    Binding(
        "keep-party", ("K",), "keep party", "Keep the party for later fights", after.keep_party
    ),
    Binding(
        "next-fight",
        ("N",),
        "next fight",
        "Rest the party, keep it and set up its next fight",
        after.next_fight,
    ),
    Binding(
        "journal",
        ("J",),
        "journal",
        "Write the journal as Markdown",
        lambda page: page.shell.say(f"The journal is in {journal.write(page.session)}"),
    ),
]
_SCREEN = [
    Binding(
        "watch",
        ("W",),
        "players' view",
        "Show the command for the players' view",
        answering.watch_command,
    ),
    Binding(
        "warnings",
        (),
        "warnings",
        "What in this fight's files has no effect",
        reference.warnings_page,
        lambda page: page.keeper.warnings,
    ),
    Binding("log", ("l",), "log", "The whole log", reference.log_page),
    Binding(
        "theme",
        ("T",),
        "theme",
        "Light or dark theme",
        lambda page: settings.switch_theme(page.shell.settings),
    ),
    Binding(
        "command-line",
        (":",),
        "command",
        "Type a line of the script language",
        lambda page: page.shell.open(CommandLine(page)),
    ),
    Binding("palette", ("p", "ctrl+p"), "more", "Search every command", reference.palette),
    Binding("help", ("?",), "help", "Help", reference.help_page),
    Binding(
        "leave",
        ("Q",),
        "start screen",
        "Go to the start screen",
        lambda page: page.leave(page.close),
    ),
    Binding(
        "quit",
        ("q",),
        "quit",
        "Quit; the fight is saved",
        lambda page: page.leave(page.shell.close),
    ),
]
_GROUPS = {
    "Playing": _PLAYING,
    "Selecting": _SELECTING,
    "Combatants": _EDITING,
    "Dice": _DICE,
    "The scene": _SCENE,
    "Solo play": SOLO,
    "Afterwards": _AFTERWARDS,
    "The screen": _SCREEN,
}
BINDINGS = [replace(one, group=group) for group, listed in _GROUPS.items() for one in listed]
