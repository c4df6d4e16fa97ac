"""What Tab offers on the command line."""

import pytest

from roundkeeper.script.completion import completions
from roundkeeper.storage import places, saves
from written import encounter


@pytest.fixture
def offered(cli, tmp_path):
    path = encounter("lancer", Ada={}, **{"Drone 1": {"kind": "npc"}})
    ref = saves.open_fight(tmp_path / path)[0].ref
    return lambda line: [whole for _, whole in completions(ref, line)]


@pytest.mark.parametrize(
    ("typed", "finished"),
    [
        ("force dam", "force damage "),
        ("damage drone ", 'damage "Drone 1" '),
        ("effect Ada imp", "effect Ada impaired "),
        ("ask lik", "ask likely "),
        ("draw twi", "draw twist "),
    ],
)
def test_a_word_is_finished(offered, typed, finished):
    assert offered(typed) == [finished]


def test_a_mistake_in_the_users_oracle_leaves_the_line_working(offered):
    places.home().mkdir(parents=True, exist_ok=True)
    (places.home() / "oracle.toml").write_text("odds = [")
    assert offered("ask ") == offered("draw ") == []
