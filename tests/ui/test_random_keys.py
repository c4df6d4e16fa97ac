"""Whatever is pressed, nothing crashes, the screen keeps its shape, and the fight is on disk."""

import random

import pytest
from textual import events

from roundkeeper.storage import saves
from roundkeeper.ui import commands
from ui.seat import EXAMPLES, GAMES, SOLO, key_event, opened, start_screen

LEAVING = {"q", "Q", "N", "F"}  # The forecast starts processes, and has its own tests.
COMMANDS = [key for one in commands.COMMANDS for key in one.keys if key not in LEAVING]
COMMON = [*"1112223456789", "enter", "enter", "enter", "escape", "escape", "space", "down", "n"]
ODD = [*"0=-@,[]/\\龍é", "backspace", "tab", "shift+tab", "home", "end", "f5", "ctrl+u", "left"]
ON_A_MAP = [*"VVVMB[]mwTA", "tab", "up", "right", "left", "pagedown"]
SIZES = [(80, 24), (60, 16), (160, 50), (131, 17), (61, 60)]


def meddle(seat, chance, keys):
    roll = chance.random()
    if roll < 0.01:
        seat.resize(*chance.choice(SIZES))
    elif roll < 0.06:
        x, y = (chance.randrange(side) for side in seat.size)
        if y < seat.size[1] - 2:  # The last lines offer the ways out.
            seat.click_at(x, y)
    elif roll < 0.07:
        seat.paste("Orc [/]\n\x1b[31m 12")
    elif roll < 0.08:
        wheel = chance.choice([events.MouseScrollDown, events.MouseScrollUp])
        seat.point([wheel], *(chance.randrange(side) for side in seat.size))
    else:
        key = chance.choice(chance.choice([keys, COMMON, COMMON, COMMON, keys, ODD]))
        seat.post(key_event(key))
    if seat.shell.pages:
        seat.tick()
    if seat.shell.pages and chance.random() < 0.25:  # Reading the screen is the slow part.
        assert seat.lines


def play_at_random(path, seed, steps, keys=COMMANDS):
    chance, seat = random.Random(seed), opened(path, seed=seed)
    page = seat.page
    seat.press(f"D {seed % 4 + 1}")
    for _ in range(steps):
        meddle(seat, chance, keys)
        if seat.page is not page:
            break
    seat.close()
    kept = saves.open_fight(page.keeper.path).session
    assert kept.history.plain == page.session.history.plain
    assert kept.history.log() == page.session.history.log()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", GAMES)
def test_random_keys_in_a_fight(game, seed):
    play_at_random(EXAMPLES[game], seed, 200)


@pytest.mark.parametrize("seed", [2, 5])
@pytest.mark.parametrize("game", GAMES)
def test_random_keys_with_a_map_and_opponents(game, seed):
    play_at_random(SOLO[game], seed, 200, COMMANDS + 4 * ON_A_MAP)


def wander(seed, steps):
    chance, seat = random.Random(seed), start_screen()
    for _ in range(steps):
        meddle(seat, chance, [*"QNK"] if seat.page else [*"nlcrexuadosTMA", "ctrl+x"])
        if not seat.shell.pages:
            seat.close()
            seat = start_screen()


@pytest.mark.parametrize("seed", range(3))
def test_random_keys_from_the_start_screen(seed):
    wander(seed, 250)
