"""Pictures of the map. After a meant change: pytest --snapshot-update."""

import pytest

from roundkeeper.storage import saves
from roundkeeper.storage.keeper import Keeper
from roundkeeper.ui.app import launch
from ui.seat import FIELD, SOLO

SCENES = {
    "moving": (FIELD, "1 1 right right down", (80, 24)),
    "area": (FIELD, "1 2", (120, 36)),
    "editor": (SOLO["age-of-magic"], "B enter right", (80, 24)),
    "facing": (SOLO["mwii"], "B", (120, 36)),
}


@pytest.mark.parametrize("scene", SCENES)
def test_the_map(snap_compare, scene):
    path, keys, size = SCENES[scene]
    keeper = Keeper(saves.open_fight(path, 1).session)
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
