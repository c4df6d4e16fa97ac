"""A feature answers to its name, and what follows a hit can be taken with `do`."""

import pytest

from playing import enemy, fight, play, player

RULES = """
extends = "neutral"
name = "Named"

[windows.follow-up]
on = ["hit"]
when = "trigger.who == me"
why = "has hit"
role = "free"

[features.rank-1]
name = "Zero In"
modifiers = [{ rolls = ["damage"], value = 2, optional = true, limit = { round = 1 } }]

[features.rank-1.actions.jab]
on_turn = false
windows = ["follow-up"]
target = "enemy"
do = [{ damage = "3", to = "target" }]

[features.rank-2]
name = "Second Wind"
rerolls = [{ rolls = ["attack"], optional = true, when = "roll.natural == 1" }]
"""


@pytest.mark.parametrize(
    ("script", "hp"),
    [
        ("do attack zero-in\nroll 15 1\npass", 7),
        ("do attack zero-in=no\nroll 15 1\npass", 9),
        ("refuse do jab\ndo attack\nroll 15 1\ndo jab at Orc", 6),
        ("do attack\nroll 1\nreact Ada second-wind\nroll 15 1\npass", 9),
    ],
)
def test_the_tables_words_reach_a_feature(tmp_path, script, hp):
    (path := tmp_path / "named.toml").write_text(RULES, encoding="utf-8")
    ada = player("Ada", initiative=9, features=["rank-1", "rank-2"])
    session = fight(path, ada, enemy("Orc", initiative=1), dice="typed")
    play(session, f"turn Ada\n{script}\nexpect Orc hp {hp}")
