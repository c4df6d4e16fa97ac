"""Terminals with only 256 colours, and scripts whose width terminals disagree on."""

import re

import pytest
from rich.color import Color, ColorSystem
from rich.console import Console

from playing import enemy, fight, player
from roundkeeper.storage.keeper import Keeper
from roundkeeper.ui import spacing_marks, text
from roundkeeper.ui.app import launch
from ui.seat import Seat

GROUNDS = ["", "on-tile", "bar", "selected", "on-green", "on-brown", "on-blue", "on-red"]
GROUNDS += ["on-purple", "on-reach"]


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_no_two_grounds_come_to_the_same_one_of_256_colours(home, monkeypatch, theme):
    home.mkdir()
    (home / "settings.toml").write_text(f'theme = "{theme}"')
    app = launch(Keeper(fight("lancer", player("Ada"), enemy("Xan"))))
    with monkeypatch.context() as patch:
        patch.setattr(Console, "color_system", "256")
        app.suit_terminal()
    seat = Seat(app)
    assert seat.lines
    with app._context():
        colours = [seat.top.roster.tone(ground).bgcolor for ground in GROUNDS]
    assert len({Color.downgrade(one, ColorSystem.EIGHT_BIT).number for one in colours}) == 10


# The C library's widths, which tmux and xterm use: a cell for all but the non-spacing marks.
@pytest.mark.parametrize(("name", "cells"), [("राम", 3), ("शर्मा", 4), ("কালী", 4), ("ராஜா", 4)])
def test_a_vowel_sign_has_a_cell_and_the_cursor_is_put_after_its_word(name, cells):
    assert text.cell(name, 6) == name + " " * (6 - cells)
    sent = spacing_marks.pinned(f"│{name} 5│")
    assert re.fullmatch(rf"│\x1b7 {{{cells}}}\x1b8{name}\x1b8\x1b\[{cells}C 5│", sent)
