"""Pictures of the fight screen. After a meant change: pytest --snapshot-update."""

import pytest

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
def test_the_screen(pictured, scene):
    game, keys, size = SCENES[scene]
    assert pictured(EXAMPLES[game], keys, size)
