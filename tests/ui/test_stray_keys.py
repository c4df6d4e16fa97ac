"""Keys that are not commands, as the bytes that a terminal sends for them."""

import pytest
from textual._xterm_parser import XTermParser

from playing import enemy, player
from ui.seat import EXAMPLES, FIELD, at_fight, opened

# Shift, Ctrl, Alt, Cmd, the right-hand Shift, Caps Lock and AltGr, in the kitty protocol.
MODIFIERS = [
    f"\x1b[{code}u"
    for code in ["57441;2", "57442;5", "57443;3", "57444;9", "57447;2", "57358", "57453"]
]
# Alt+o, Alt+Shift+o, Cmd+o, Ctrl+o, Ctrl+Alt+o, Alt+1 and Alt+Enter.
CHORDS = [f"\x1b[{code}u" for code in ["111;3", "111;4", "111;9", "111;5", "111;7", "49;3", "13;3"]]


@pytest.fixture
def seat():
    return at_fight("lancer", player("Ada"), enemy("Xan"))


def send(seat, *sequences):
    return seat.post(*XTermParser().feed("".join(sequences)))


def test_a_lone_modifier_leaves_the_recap():
    seat = opened(FIELD).run("turn Ada", "end", "go")
    send(seat, *MODIFIERS).line("Meanwhile")


def test_a_lone_modifier_leaves_a_refusal_to_be_forced(seat):
    assert seat.type(":turn Ada\n:turn Xan\n").said.startswith("✗")
    assert send(seat, *MODIFIERS).said.startswith("✗")
    assert seat.press("f").active == "Xan"


def test_an_unbound_chord_does_nothing_to_a_note(seat):
    send(seat.type("'hello"), *CHORDS).type(" there\n")
    assert seat.log.endswith("hello there") and not seat.who("Ada").out


@pytest.mark.parametrize("keys", ["", "n", "c", "p", "?", "l", ","])
def test_an_unbound_chord_or_a_modifier_changes_no_screen(seat, keys):
    seat.press(keys).save()
    before = seat.draw().text
    assert send(seat, *CHORDS, *MODIFIERS).text == before


def test_shift_held_over_from_a_capital_still_types_a_space(seat):
    send(seat.type("'"), "\x1b[97;2;65u", "\x1b[32;2u", "\x1b[98;2u", "\x1b[13;2u")
    assert seat.log.endswith("A B")


def test_next_does_not_throw_away_a_plan_that_is_not_yet_declared():
    seat = opened(EXAMPLES["mwii"], (120, 36)).press("enter n")
    who = seat.active
    seat.choose("Fire").press("1 n")
    assert "cancels" not in seat.log and seat.active == who
    assert seat.session.ref.turn.declared or "declare" in seat.said
