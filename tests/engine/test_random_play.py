import pytest

from random_player import DICE_MODES, RULESETS, RandomPlayer


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("dice", DICE_MODES)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_random_play_breaks_nothing(ruleset, dice, seed, tmp_path):
    counts = RandomPlayer(ruleset, dice, seed, tmp_path).play(200)
    assert counts["accepted"] > 100 and counts["refused"] > 10 and counts["undone and redone"]
