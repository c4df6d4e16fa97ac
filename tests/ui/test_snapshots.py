"""Pictures of the real Textual app. After a meant change: pytest --snapshot-update."""

import pytest

from roundkeeper.ui.app import RoundkeeperApp
from ui.seat import EXAMPLES, FIELD, opened

SCENES = {
    "lancer": (EXAMPLES["lancer"], "n 2 1 h 5 enter", (80, 24)),
    "age-of-magic-chain": (EXAMPLES["age-of-magic"], "n 1 1 2 m 1", (80, 24)),
    "mwii-declared": (EXAMPLES["mwii"], "n 1 1 enter", (160, 50)),
    "lancer-light-prompt": (EXAMPLES["lancer"], "T n 4", (80, 24)),
    "map-moving": (FIELD, "1 1 right right down", (80, 24)),
    "map-outlined-area": (FIELD, "1 2", (120, 35)),
}


@pytest.mark.parametrize("scene", SCENES)
def test_the_screen(snap_compare, scene):
    path, keys, size = SCENES[scene]
    seat = opened(path, size)

    async def play(pilot):
        await pilot.press(*keys.split())
        seat.save()
        pilot.app.canvas.redraw()
        await pilot.pause()

    assert snap_compare(RoundkeeperApp(seat.shell), terminal_size=size, run_before=play)
