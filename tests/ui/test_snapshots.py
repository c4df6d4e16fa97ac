"""Pictures of the fight screen. After a meant change: pytest --snapshot-update."""

import pytest

from roundkeeper.storage import saves
from roundkeeper.storage.keeper import Keeper
from roundkeeper.ui.app import launch
from ui.seat import EXAMPLES

SCENES = {
    "lancer-80": ("lancer", "n 2 1 h 5 enter", (80, 24)),
    "lancer-120": ("lancer", "n tab", (120, 36)),
    "lancer-brace": ("lancer", "n n 1 2 1 h 8 enter", (120, 36)),
    "lancer-light-prompt": ("lancer", "T n 4", (80, 24)),
    "age-of-magic-chain": ("age-of-magic", "n 1 1 2 m 1", (80, 24)),
    "mwii-declared": ("mwii", "n 1 1 enter", (200, 55)),
}


@pytest.mark.parametrize("scene", SCENES)
def test_the_screen(snap_compare, scene):
    game, keys, size = SCENES[scene]
    keeper = Keeper(saves.open_fight(EXAMPLES[game], 1).session)
    app = launch(keeper)
    app.tick_seconds = 3600

    async def play(pilot):
        await app.jobs.join()
        for key in keys.split():
            await pilot.press(key)
            await app.jobs.join()
        keeper.wait()
        await pilot.pause()

    assert snap_compare(app, terminal_size=size, run_before=play)
