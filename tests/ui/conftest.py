import pytest

from ui.seat import seated


@pytest.fixture(autouse=True)
def leave_the_table(home):
    """Writes finish, and locks are freed, before the test's folder goes."""
    yield
    while seated:
        seated.pop().close()
