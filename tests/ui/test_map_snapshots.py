"""Pictures of the map. After a meant change: pytest --snapshot-update."""

import pytest

from ui.seat import FIELD, SOLO

SCENES = {
    "moving": (FIELD, "1 1 right right down", (80, 24)),
    "area": (FIELD, "1 2", (120, 36)),
    "editor": (SOLO["age-of-magic"], "B enter right", (80, 24)),
    "facing": (SOLO["mwii"], "B", (120, 36)),
}


@pytest.mark.parametrize("scene", SCENES)
def test_the_map(pictured, scene):
    path, keys, size = SCENES[scene]
    assert pictured(path, keys, size)
