"""The shared dialogs, and keys kept in order through them."""

import pytest
from textual import events

from playing import enemy, player
from roundkeeper.engine import Mistake, whole
from roundkeeper.ui.dialogs import Entry, Form, Item, Picker, Reader, Slot, Ticker
from roundkeeper.ui.text import Piece
from ui.seat import at_fight, key_event

ODD = "Orc [/] [b]\\"


@pytest.fixture
def seat():
    return at_fight("lancer", player("Ada"), enemy("Drone"))


def show(seat, dialog):
    return seat.do(lambda: seat.app.open(dialog))


def test_a_burst_loses_no_key_through_dialog_after_dialog(seat):
    got = []

    def ask(text=None):
        got.append(text)
        items = [Item("More", lambda: seat.app.open(Entry("Next", ask)))]
        seat.app.open(Picker("Go on?", items, search=True))

    keys = [key for n in range(8) for key in ("m", "o", "enter", *str(n * 11), "enter")]
    seat.do(ask).post(*map(key_event, keys))
    assert got[1:] == [str(n * 11) for n in range(8)]


def test_a_refused_line_stays_to_be_typed_over(seat):
    got = []
    show(seat, Entry(ODD, lambda text: got.append(whole(text)), ODD)).type("x\n")
    assert seat.text.count(ODD) == 2 and "must be a number" in seat.text
    assert seat.type("12\n").at_rest and got == [12]


def test_tab_goes_round_the_completions(seat):
    got = []
    show(seat, Entry("Who", got.append, complete=lambda _: [("Al", "Al"), ("Bo", "Bo")]))
    seat.press("tab tab enter")
    assert got == ["Bo"]


def test_a_pasted_list_keeps_its_names_apart(seat):
    got = []
    show(seat, Entry("Who", got.append, between=", ")).paste("Ada\r\nBo\n\nCy\n").press("enter")
    assert got == ["Ada, Bo, Cy"]


@pytest.mark.parametrize("how", ["2", "down enter", "o r enter", "click"])
def test_a_picker_takes_a_number_arrows_letters_or_a_click(seat, how):
    got = []
    items = [Item(name, lambda name=name: got.append(name), "a note") for name in ("Elf", ODD)]
    show(seat, Picker("Whom?", items, search=True))
    seat.click(ODD) if how == "click" else seat.press(how)
    assert got == [ODD] and seat.at_rest


def test_a_long_list_reaches_its_end(seat):
    show(seat, Picker("Which?", [Item(f"Unit {n}", list) for n in range(500)]))
    assert "›" in seat.press("up").line("Unit 499")


def test_several_can_be_ticked(seat):
    got = []
    show(seat, Ticker("Which?", [Item(name, list) for name in "ABC"], [0], got.append))
    seat.press("3 1").line("■ C")
    assert got[-1] == [2]


def test_a_form_replaces_cycles_and_refuses(seat):
    held = {"Name": "Ada", "Dice": "off"}

    def put(key, text):
        if not text:
            raise Mistake("give one")
        held[key] = text

    def slots():
        choices = {"Name": [], "Dice": ["off", "auto"]}
        return [Slot(k, v, lambda text, k=k: put(k, text), choices[k]) for k, v in held.items()]

    show(seat, Form("Edit", slots)).press("backspace enter").line("give one")
    assert "Name  Bo" in seat.type("Bo").line("Name")
    seat.press("enter right").line("‹ auto ›")
    assert seat.press("escape").at_rest and held == {"Name": "Bo", "Dice": "auto"}


def test_a_reader_scrolls_by_key_and_wheel_and_turns(seat):
    pages = {"One": lambda _: [[Piece(f"Line {n}.")] for n in range(99)], "Two": lambda _: []}
    show(seat, Reader(pages, at_end=True)).line("Line 98.")
    assert "Line 0." not in seat.press("home").wheel("Line 0.").text
    assert "Line" not in seat.click("Two").text


@pytest.mark.parametrize("key", ["left_shift", "left_super", "alt+o", "caps_lock"])
def test_a_lone_modifier_or_an_alt_chord_is_no_key(seat, key):
    show(seat, Entry("Note", print)).type("hello").post(events.Key(key, None)).line("hello")


def test_escape_and_a_quick_second_key_are_both_taken(seat):
    show(seat, Entry("Note", print)).post(events.Key("alt+n", "n"))
    assert seat.active == "Ada"
