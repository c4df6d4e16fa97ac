"""Dice that are thrown again, replaced or raised."""

import pytest

from playing import odds, play
from roundkeeper.engine import Choosing, Rolling
from roundkeeper.storage import saves

LUCK = """
[features.luck]
uses = { fight = 2 }
rerolls = [{ rolls = ["attack"], optional = true, spends = true, keep = "best" }]
"""


def test_an_optional_one_is_offered_after_a_failure_only(ground):
    session = ground(LUCK, ["luck"])
    assert odds(session, "attack at Orc")[0].doubts == ["before Luck"]
    play(session, "do attack at Orc\nroll 11")
    assert isinstance(session.question, Rolling)
    play(session, "roll 1\ndo attack at Orc\nroll 10\nreact Ada luck\nroll 18\nroll 3")
    play(session, "expect Orc hp 6\nexpect Ada luck 1")


def test_carrying_on_declines_it_and_the_better_roll_stands(ground):
    session = ground(LUCK, ["luck"])
    play(session, "do attack at Orc\nroll 4\ndo attack at Orc\nexpect Ada luck 2\nroll 9")
    log = play(session, "choose luck\nroll 2\nexpect Ada luck 1")
    assert "1d20 (9) = 9 against Defence 11, miss" in log
    assert not isinstance(session.question, Choosing)


@pytest.mark.parametrize("retyped", ["", "#\n"])
def test_a_save_and_undo_keep_the_dice_so_far(ground, tmp_path, retyped):
    session = ground(LUCK, ["luck"])
    play(session, "do attack at Orc\nroll 10\nreact Ada luck")
    (path := tmp_path / "save.toml").write_text(
        retyped + saves.dump(session.history), encoding="utf-8"
    )
    opened = saves.open_fight(path).session
    play(opened, "roll 12 5\nexpect Orc hp 5\nundo\nundo")
    assert "(10)" in opened.question.title
    play(opened, "pass\nexpect Orc hp 10\nexpect Ada luck 2")


def test_the_app_rolls_both_and_asks_between(ground):
    session = ground(LUCK, ["luck"], dice="auto", orc={"defence": 30})
    play(session, "do attack at Orc")
    assert (isinstance(session.question, Choosing), session.fight.rolled) == (True, 1)
    play(session, "react Ada luck\nprompt Ada luck always\ndo attack at Orc\nexpect Ada luck 0")
    assert session.fight.rolled == 4


@pytest.mark.parametrize(
    ("keys", "faces", "dealt"),
    [
        ("only = [1, 2]", "1 2 5 6 1", 6 + 1 + 5),
        ("most = 1", "4 2 5 3", 4 + 3 + 5),
        ("only = [1], becomes = 3", "1 1 2", 3 + 3 + 2),
        ('keep = "worst"', "2 2 2 6 6 6", 6),
        ('add = "1d4", when = "roll.lowest == 1"', "1 2 3 4", 6 + 4),
        ('add = "1d4", when = "roll.lowest == 1"', "2 2 3", 7),
    ],
)
def test_a_mandatory_one_asks_for_nothing_but_dice(ground, keys, faces, dealt):
    rules = f'[features.heavy]\nrerolls = [{{ rolls = ["damage"], {keys} }}]'
    bo = {"features": ["heavy"], "weapons": [{"name": "Maul", "damage": "3d6"}]}
    session = ground(rules, bo=bo, orc={"hp": 30})
    play(session, f"end\nturn Bo\ndo attack at Orc\nroll 15 {faces}\nexpect Orc hp {30 - dealt}")
    assert session.fight.faces == []


def test_the_target_is_offered_one_after_a_hit(ground):
    rules = """
    [features.jinx]
    rerolls = [{ rolls = ["attack"], by = "attacker", optional = true, limit = { round = 1 } }]
    """
    session = ground(rules, orc={"features": ["jinx"]})
    play(session, "do attack at Orc\nroll 2\ndo attack at Orc\nroll 19\nreact Orc jinx\nroll 3")
    play(session, "expect Orc hp 10\ndo attack at Orc\nroll 19 2\nexpect Orc hp 8")


def test_with_dice_off_the_prompt_names_it_while_it_has_a_use(ground):
    session = ground(LUCK, ["luck"], dice="off")
    play(session, "do attack at Orc")
    assert "Ada's Luck may change the dice" in session.question.title
    play(session, "miss\nset Ada luck 0\ndo attack at Orc")
    assert session.question.title == "Ada's Attack at Orc"


def test_one_that_is_not_on_offer_is_refused(ground):
    play(ground(LUCK, ["luck"]), "refuse react Ada luck because no luck on offer")
