"""The commands that move the fight on, and those that select."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ...engine import Acting, HitOrMiss, Opening, Reacting, Rolling, WhoGoes, defaults, readout
from ...engine import commands as c
from .. import dialogs, lazily
from ..play.play import Command, Play
from . import players

if TYPE_CHECKING:
    from ..play import answering, opponents
else:
    answering, opponents = lazily(".play.answering"), lazily(".play.opponents")


def _sending(command: c.Command) -> Callable[[Play], object]:
    return lambda play: play.send(command)


def _asked(*kinds: type) -> Callable[[Play], bool]:
    return lambda play: isinstance(play.session.question, kinds)


def _declared(play: Play) -> bool:
    return play.ref.turn is not None and play.ref.turn.declared


def _focus(play: Play, on_list: bool | None = None) -> None:
    on_list = play.cursor is None if on_list is None else on_list
    if not on_list or play.cursor is None:
        play.cursor = next(iter(play.order()), None) if on_list else None


def _unmark(play: Play) -> None:
    play.marked, play.cursor = [], None


def _never(play: Play) -> bool:
    return False


def _select_by_name(play: Play) -> None:
    ref = play.ref
    items = [
        dialogs.Item(who.name, partial(play.select, who.id), readout.gauge(ref, who).text)
        for who in play.in_order
    ]
    play.shell.open(dialogs.Picker("Select whom?", items, search=True))


def _mark(play: Play) -> None:
    id = play.who.id
    play.marked = [other for other in play.marked if other != id] + [id] * (id not in play.marked)
    play.cursor = None
    play.move(1)


def _mark_side(play: Play) -> None:
    side = [who.id for who in play.ref.fighting() if who.side == play.who.side]
    play.marked = [] if play.marked == side else side


def _leave(play: Play) -> None:
    play.shell.pages[0].may_close()
    play.shell.open_start()


# fmt: off
COMMANDS = {
    "Playing": [
        Command("next", ("n",), "next",
                "End the turn and start the next, or list who may go; run the opponents on",
                lambda play: opponents.next_turn(play)),
        Command("confirm", ("enter",), "go",
                "Take what is highlighted; declare; carry out the next part",
                lambda play: answering.confirm(play)),
        Command("find-action", ("/",), "all actions", "Find any action or reaction by name",
                lambda play: answering.find_action(play)),
        Command("adjust", ("w",), "with…", "Take a choice with another weapon, target or detail",
                lambda play: answering.adjust(play), _asked(Acting, Reacting)),
        Command("again", (";",), "same attack", "Repeat the last attack that this side made",
                lambda play: answering.again(play), lambda play: defaults.last_attack(play.ref)),
        Command("hit", ("h",), "hit", "The attack hits",
                lambda play: answering.hit(play), _asked(HitOrMiss)),
        Command("miss", ("m",), "miss", "The attack misses",
                _sending(c.Outcome(False)), _asked(HitOrMiss)),
        Command("pass", ("space",), "pass", "Pass: decline what is offered",
                _sending(c.Pass()), lambda play: play.session.question.optional),
        Command("react", ("r",), "reactions",
                "Open the quiet offers, or go back to those last declined",
                lambda play: answering.react(play)),
        Command("mute", ("s",), "stop asking", "Make these offers, or the highlighted one, quiet",
                lambda play: answering.mute(play), _asked(Reacting)),
        Command("force", ("f",), "force it", "Force what the rules have just refused",
                lambda play: answering.force(play), lambda play: play.refused),
        Command("undo", ("u",), "undo", "Undo", _sending(c.Undo())),
        Command("redo", ("y", "U"), "redo", "Redo", _sending(c.Redo())),
        Command("start-anyone", ("S",), "someone else", "Start anyone's turn, out of order too",
                lambda play: answering.start_anyone(play), _asked(WhoGoes)),
        Command("cancel-part", ("z",), "cancel it", "Cancel a declared part",
                lambda play: answering.cancel_part(play), _declared),
    ],
    "Selecting": [
        Command("down", ("j", "down"), "down", "Move down", lambda play: play.move(1), _never),
        Command("up", ("k", "up"), "up", "Move up", lambda play: play.move(-1), _never),
        Command("page-down", ("pagedown",), "down", "Move down ten",
                lambda play: play.move(10), _never),
        Command("page-up", ("pageup",), "up", "Move up ten", lambda play: play.move(-10), _never),
        Command("select", ("@",), "find", "Select a combatant by name", _select_by_name),
        Command("focus-list", ("tab", "right"), "browse",
                "Give the arrows to the numbered list, to preview costs",
                _focus),
        Command("focus-roster", ("left",), "roster", "Give the arrows to the roster",
                partial(_focus, on_list=False), _never),
        Command("mark", ("x",), "mark", "Mark or unmark, to edit several at once", _mark),
        Command("mark-side", ("*",), "mark side", "Mark the selected one's whole side", _mark_side),
        Command("unmark", ("escape",), "unmark", "Clear the marks",
                _unmark, lambda play: play.marked),
    ],
    "Dice": [
        Command("app-rolls", ("g",), "app rolls", "Have the app make this roll",
                _sending(c.AppRolls()), _asked(Rolling, Opening)),
        Command("app-rolls-rest", ("G",), "and the rest",
                "Have the app roll the rest of this attack",
                _sending(c.AppRolls(rest=True)), _asked(Rolling, Opening)),
        Command("reroll", ("R",), "reroll", "Reroll the last step's dice", _sending(c.Reroll())),
    ],
    "Solo play": [
        Command("step", (".",), "step", "Have the opponents make one decision",
                lambda play: opponents.step(play)),
        Command("recap", ("C",), "recap", "Recap of the opponents' last run, with its log",
                lambda play: opponents.show_recap(play), lambda play: play.recap.lines),
        Command("suggest", ("V",), "suggest", "Suggest what to do now; again, to take the advice",
                lambda play: opponents.suggest(play)),
    ],
    "The screen": [
        Command("watch", ("W",), "players' page", "Serve the players' page, and show its address",
                players.show),
        Command("theme", ("T",), "theme", "Light or dark theme",
                lambda play: play.shell.switch_theme()),
        Command("leave", ("Q",), "start screen", "Go to the start screen", _leave),
        Command("quit", ("q",), "quit", "Quit; the fight is saved",
                lambda play: play.shell.leave()),
    ],
}
# fmt: on
