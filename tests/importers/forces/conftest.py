import json

import pytest

from importers.mtf.conftest import run, write  # noqa: F401


@pytest.fixture
def brought(write, run):  # noqa: F811
    """The combatants and the warnings of an import. Each argument is a path, or (name, text)."""

    def brought(*given):
        paths = [write(one[1], one[0]) if isinstance(one, tuple) else one for one in given]
        status, out, err = run(*paths, "--json")
        assert status == 0, err
        return json.loads(out), err

    return brought
