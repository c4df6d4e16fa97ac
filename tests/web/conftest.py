import pytest

from playing import fight
from ui.seat import seated
from web.viewing import Table, opened


@pytest.fixture(autouse=True)
def go_home(home):
    yield
    while seated:
        seated.pop().close()
    while opened:
        opened.pop().close()


@pytest.fixture
def table(tmp_path):
    """A new fight, being served."""

    def make(game, *combatants, **top):
        session = fight(game, *combatants, **{"name": "Test"} | top)
        session.attend()
        return Table(session, tmp_path / f"{len(opened)}.toml")

    return make
