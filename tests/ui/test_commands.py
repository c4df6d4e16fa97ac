"""The GM's commands: the released keys, the ':' line, the palette, the help and each dialog."""

from functools import reduce

import pytest
from textual import events
from textual.geometry import Region

from playing import enemy, player
from roundkeeper.storage import typed_lines
from roundkeeper.ui.commands import keymap
from ui.seat import EXAMPLES, FIELD, at_fight, key_event, opened, start_screen

ODD = "Orc [/] [b] *x*\\"
RELEASED = """
    next n; confirm enter; find-action /; adjust w; hit h; miss m; pass space; react r; mute s;
    force f; undo u; redo y U; start-anyone S; cancel-part z; improvise t; down j down; up k up;
    page-down pagedown; page-up pageup; select @; focus-list tab right; focus-roster left; mark x;
    mark-side *; unmark escape; damage d; heal + =; condition c; add a; out o; remove X delete;
    card i; edit e; initiative I; app-rolls g; app-rolls-rest G; reroll R; roll !; dice D;
    note ' "; pair v; prompts P; objectives b; zones Z; hide H; settings ,; to-library L; map M;
    edit-map B; opponents A; step .; recap C; suggest V; oracle O; forecast F; rest E;
    keep-party K; next-fight N; journal J; watch W; log l; theme T; command-line :;
    palette p ctrl+p; help ?; leave Q; quit q
"""


@pytest.fixture
def seat():
    return at_fight("lancer", player("Ada", hp=30), enemy("Xan", hp=30))


def burst(seat, text):
    names = {" ": "space", "\n": "enter", "\x1b": "escape"}
    return seat.post(*(key_event(names.get(letter, letter)) for letter in text))


def dialog(seat):
    """The text of the top dialog, without the fight that shows behind it."""
    assert seat.lines
    first, *others = (one.region for one in seat.top.query(".frame, .panel, #--input, CommandList"))
    own = reduce(Region.union, others, first)
    rows = [strip.crop(own.x, own.right).text for strip in seat.strips[own.y : own.bottom]]
    return "\n".join([*rows, seat.lines[-1].rstrip()])


def test_every_released_command_keeps_its_name_and_its_keys():
    today = keymap({})
    for name, *keys in map(str.split, RELEASED.split(";")):
        assert [today.keys[key].id for key in keys] == [name] * len(keys)
        assert keymap({name: "f5"}).keys["f5"].id == name


def test_the_command_line_keeps_its_history_between_runs(seat):
    seat = seat.type(":damage Ada 2\n:damage Xan 5\n:damage Ada 2\n").reopened()
    seat.press(": up up up").line("│ damage Xan 5")
    assert seat.press("enter").who("Xan").stats["hp"] == 20


def test_a_half_typed_line_waits_while_the_history_is_read(seat):
    seat.type(":note one\n:note tw").press("up down").type("o\n")
    assert seat.log.endswith("two")


def test_the_history_stays_short_and_survives_a_damaged_file(home):
    home.mkdir(exist_ok=True)
    (file := home / "command-history.txt").write_bytes(b"\xff\xfe\n")
    for n in range(500):
        typed_lines.add(f"note {n}")
    assert typed_lines.load() == [f"note {n}" for n in range(300, 500)]
    assert len(file.read_text().splitlines()) == 200


def test_a_history_that_cannot_be_written_still_serves_this_run(seat, home):
    (home / "command-history.txt").mkdir(parents=True)
    assert seat.type(":damage Xan 5\n").press(": up enter").who("Xan").stats["hp"] == 20


def test_a_burst_loses_no_key_through_the_palette_the_help_and_the_line(seat):
    burst(seat, "pdamage\n2\n?\x1bpzzz\x1b:damage Xan 4\npheal\n1\npzzz\nd3\n")
    assert (seat.who("Ada").stats["hp"], seat.who("Xan").stats["hp"]) == (26, 26)
    assert seat.at_rest


def test_the_palette_takes_a_number_a_click_and_backspace(seat):
    assert seat.press("p backspace").at_rest
    seat.type("phe").click("Heal the selected").line("Heal Ada")
    assert seat.press("escape p").click_at(0, 0).at_rest
    assert "Ada's turn" in seat.press("p").choose("Next").log


def test_the_palettes_highlight_shows_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    seat = opened(EXAMPLES["lancer"]).type("pmark").press("down")
    lit = [one.text for strip in seat.strips for one in strip if one.style.underline]
    assert "Mark side" in "".join(lit) and "Mark or unmark" not in "".join(lit)


def test_a_refusal_can_be_forced_from_the_palette(seat):
    assert seat.type(":turn Ada\n:turn Xan\npforce\n").active == "Xan"


def test_a_mistake_in_a_command_from_the_palette_is_said():
    seat = at_fight("neutral", player("Ada", initiative=1))
    assert "has no rests" in seat.type("prest\n").said
    assert seat.at_rest


def test_the_palette_has_textuals_themes_and_the_choice_is_kept(seat):
    assert seat.type("pnord\n").app.theme == "nord"
    seat.close()
    assert start_screen().app.theme == "nord"


def test_help_shows_keys_and_rules_as_they_were_written(home, tmp_path):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text("[keys]\ndamage = ['`', '|', '\\']\nheal = []")
    about = "**Not** <b> [a](b) &amp; `c` _d_ [/]\\"
    (ours := tmp_path / "ours.toml").write_text(
        f"extends = 'neutral'\nconditions.odd = {{name = '{ODD}', about = '{about}'}}"
    )
    seat = at_fight(ours, player("Ada", initiative=1), size=(80, 70)).press("?")
    assert "` | \\ " in seat.line("Damage the selected")
    assert "in the palette" in seat.line("Heal the selected")
    assert ODD in seat.click("Conditions").line(about)


def test_help_scrolls_and_is_laid_out_again_for_a_new_size(seat):
    assert "Search every command" not in seat.press("?").text
    seat.press("end").line("Search every command")
    seat.resize(200, 60).line("Search every command")
    seat.line("The actions past 9")
    assert seat.press("?").at_rest


def test_the_whole_log_opens_at_its_end_and_its_text_can_be_copied(seat):
    seat.run(*(f"note Entry {n} of the day" for n in range(60))).press("l")
    x, y = seat.place("Entry 58")
    seat.point([events.MouseDown], x, y).point([events.MouseMove, events.MouseUp], x + 7, y)
    assert seat.press("ctrl+c").app.clipboard == "Entry 58"
    seat.press("home").line("Entry 0 ")


@pytest.mark.parametrize(
    ("keys", "times"),
    [
        *((keys, 1) for keys in ("d", "+", "t", "P", "v", "D", "A", "i", "l", "E1", "L", "K", "N")),
        *((keys, 1) for keys in ("e", "pfeatures\n", ":damage ", "cProne\n6", "v1")),
        *((f"{key}{ODD}", 1) for key in ("p", "O", ":", "!", "a")),
        (f"c{ODD}\n", 1),
        (f"c{ODD}\n2c", 2),
        (f"t{ODD}\n1l", 2),
        (f"'{ODD}\nl", 2),
        (f"b1{ODD}\n", 1),
        (f"Z1{ODD}\n1Z", 3),
        (f",{ODD}\n", 1),
    ],
)
def test_a_name_that_looks_like_markup_stays_as_it_was_typed(keys, times):
    seat = at_fight("lancer", player(ODD), enemy(f"{ODD}2"), size=(120, 36)).press("n")
    seat.type(keys)
    assert (seat.said if seat.at_rest else dialog(seat)).count(ODD) >= times, seat.text


def test_a_name_alone_says_that_it_has_default_stats_and_one_key_fills_in_its_copies(seat):
    assert "goblin 1 and goblin 2 have default stats" in seat.type("a2 goblin\n").said
    assert "e fill them in" in seat.said
    seat.press("e down down").type("13\n").press("escape")
    assert [seat.who(f"goblin {n}").stats["evasion"] for n in (1, 2)] == [13, 13]
    seat.press("e").line("Edit goblin 1")
    seat.press("escape u")
    assert 13 not in [seat.who(f"goblin {n}").stats["evasion"] for n in (1, 2)]


def test_objectives_are_made_counted_and_dropped(seat):
    seat.press("b").choose("New objective").type("Crates\n3\n").press("escape 1 + + -")
    seat.line("Crates: 2 of 3")
    assert not seat.press("x").session.fight.objectives


def test_a_side_or_the_marked_are_handed_over_and_given_roles():
    seat = opened(FIELD)
    assert "*" in seat.line("D Drone")
    assert "*" not in seat.press("A").choose("Take back the side enemies").line("D Drone")
    seat.press("x x A").choose("The app runs 2 combatants")
    seat.select("Hulk").press("escape A").choose("○ Hulk: artillery")
    assert [who.run_by for who in seat.session.fight.combatants] == ["app", "app", "table", "table"]
    assert seat.who("Hulk").role == "artillery"


def test_the_oracle_answers_draws_and_takes_notes():
    seat = opened(FIELD)
    assert "(likely: " in seat.press("O").choose("Likely").said
    assert "Is it 1 trap? (unlikely: " in seat.type("OIs it 1 trap").press("down enter").log
    assert "Hazard: " in seat.press("O").choose("Draw: hazard").log
    assert "Rain" in seat.press("O").choose("Note").type("Rain\n").reopened().log


@pytest.mark.parametrize("keys", ["d", "c", "p", "?", ":", "D", "P", "b", "O", "i", "l"])
def test_escape_leaves_each_dialog_with_nothing_changed(keys):
    seat = opened(EXAMPLES["lancer"]).press(keys)
    assert not seat.at_rest
    assert seat.press("escape").at_rest and seat.log == "Round 1"


LOOKS = {
    "damage": "d 1 2",
    "duration": "c 3",
    "dice": "D",
    "objectives": "b",
    "oracle": "O",
    "next-fight": "N",
    "command-line": ": h e a l space",
    "palette": "p m a r k",
    "help": "?",
    "help-signs": "? right",
}


@pytest.mark.parametrize("name", LOOKS)
def test_the_dialog_looks_as_it_did(seat, snapshot, name):
    """After a meant change: pytest --snapshot-update."""
    assert dialog(seat.press(LOOKS[name])) == snapshot
