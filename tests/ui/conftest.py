import pytest

from roundkeeper.storage import saves
from roundkeeper.storage.keeper import Keeper
from roundkeeper.ui.app import launch
from ui.seat import seated


@pytest.fixture(autouse=True)
def leave_the_table(home):
    """Writes finish, and locks are freed, before the test's folder goes."""
    yield
    while seated:
        seated.pop().close()


@pytest.fixture
def pictured(snap_compare):
    """Whether a fight, after some keys, looks like the test's stored picture."""

    def compare(path, keys, size):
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

        return snap_compare(app, terminal_size=size, run_before=play)

    return compare
