"""The GM's commands: edits, options, the party, the oracle and pages to read."""

from typing import TYPE_CHECKING

from ...engine import Acting
from ...engine import commands as c
from .. import lazily
from ..play.play import Command

if TYPE_CHECKING:
    from . import (
        after,
        combatants,
        command_line,
        correcting,
        editing,
        help,
        options,
        oracle,
        palette,
        reference,
    )
else:
    after = lazily(".commands.after")
    combatants = lazily(".commands.combatants")
    command_line = lazily(".commands.command_line")
    correcting = lazily(".commands.correcting")
    editing = lazily(".commands.editing")
    help = lazily(".commands.help")
    options = lazily(".commands.options")
    oracle = lazily(".commands.oracle")
    palette = lazily(".commands.palette")
    reference = lazily(".commands.reference")

# fmt: off
COMMANDS = {
    "Playing": [
        Command("improvise", ("t",), "other action", "Take an action in your own words",
                lambda play: editing.improvise(play),
                lambda play: isinstance(play.session.question, Acting)),
    ],
    "Combatants": [
        Command("damage", ("d",), "damage", "Damage the selected or marked",
                lambda play: editing.damage(play)),
        Command("heal", ("+", "="), "heal", "Heal the selected or marked",
                lambda play: editing.damage(play, healing=True)),
        Command("condition", ("c",), "condition", "Apply or end a condition",
                lambda play: editing.condition(play)),
        Command("add", ("a",), "add", "Add combatants, now or as reinforcements",
                lambda play: combatants.add(play)),
        Command("out", ("o",), "out or in", "Put out of the fight, or bring back",
                lambda play: editing.each_chosen(play, lambda who: c.Out(who.id, not who.out))),
        Command("remove", ("X", "delete"), "remove", "Remove from the roster",
                lambda play: editing.each_chosen(play, lambda who: c.Remove(who.id))),
        Command("card", ("i",), "card", "Stat card and record sheet",
                lambda play: reference.card_page(play)),
        Command("edit", ("e",), "edit", "Edit stats, weapons, actions and reactions",
                lambda play: combatants.edit(play)),
        Command("features", (), "features", "Add, drop, lose, restore or switch a feature",
                lambda play: combatants.change_features(play)),
        Command("initiative", ("I",), "initiative", "Change everyone's initiative for this round",
                lambda play: options.initiative(play),
                lambda play: play.ref.rules.file.order.opening),
    ],
    "Dice": [
        Command("roll", ("!",), "roll", "Roll any dice",
                lambda play: editing.typed(play, "Roll", "Like 2d6+3 or 4d6kh3.", c.FreeRoll)),
        Command("dice", ("D",), "dice", "Dice: choose who rolls, for everyone or for some",
                lambda play: options.dice(play)),
    ],
    "The scene": [
        Command("note", ("'", '"'), "note", "Write a note in the journal",
                lambda play: editing.typed(
                    play, "Note", "For the log and the journal; players do not see it.", c.Note)),
        Command("pair", ("v",), "pair", "Range, cover and sight between two combatants",
                lambda play: options.pair(play)),
        Command("prompts", ("P",), "prompts", "Prompt levels: ask, quiet, always or never",
                lambda play: options.prompt_levels(play)),
        Command("objectives", ("b",), "objectives", "Objectives, counters and the round limit",
                lambda play: play.shell.open(options.Objectives(play))),
        Command("zones", ("Z",), "zones", "Zones: make, enter, leave or end one",
                lambda play: options.zones(play)),
        Command("hide", ("H",), "hide", "Hide from the players' view, or reveal",
                lambda play: editing.each_chosen(
                    play, lambda who: c.Set(who.id, "hidden", not who.hidden))),
        Command("settings", (",",), "settings", "Settings and rulings for this fight",
                lambda play: options.settings(play)),
        Command("to-library", ("L",), "to library", "Keep the selected one in the library",
                lambda play: editing.to_library(play)),
    ],
    "Solo play": [
        Command("opponents", ("A",), "app runs",
                "Autoplay: hand combatants or a side to the app, take them back, or set roles",
                lambda play: combatants.hand_over(play)),
        Command("oracle", ("O",), "oracle",
                "Oracle: ask a question, draw from a table or write a note",
                lambda play: play.shell.open(oracle.Oracle(play))),
    ],
    "Afterwards": [
        Command("rest", ("E",), "rest", "Rest and repair the party",
                lambda play: after.rest(play)),
        Command("keep-party", ("K",), "keep party", "Keep the party for later fights",
                lambda play: after.keep_party(play)),
        Command("next-fight", ("N",), "next fight",
                "Rest the party, keep it and set up its next fight",
                lambda play: after.next_fight(play)),
        Command("mission", ("Y",), "mission", "Make a new mission for the party as it now is",
                lambda play: play.shell.next_mission(play.ref)),
        Command("journal", ("J",), "journal", "Write the journal as Markdown",
                lambda play: after.write_journal(play)),
    ],
    "The screen": [
        Command("warnings", (), "warnings", "What in this fight's files has no effect",
                lambda play: reference.warnings_page(play),
                lambda play: play.keeper.warnings),
        Command("log", ("l",), "log", "The whole log, where c corrects an earlier figure",
                lambda play: play.shell.open(correcting.LogPage(play))),
        Command("command-line", (":",), "command", "Type a line of the script language",
                lambda play: play.shell.open(command_line.CommandLine(play))),
        Command("palette", ("p", "ctrl+p"), "more", "Search every command",
                lambda play: play.shell.open(palette.Palette(play))),
        Command("help", ("?",), "help", "Help",
                lambda play: play.shell.open(help.Help(play))),
    ],
}
# fmt: on
