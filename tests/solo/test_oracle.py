import os
import re
from collections import Counter
from pathlib import Path

import pytest

from playing import enemy, fight, play, player
from roundkeeper.engine.base.errors import BadFile, Mistake
from roundkeeper.solo import oracle
from roundkeeper.storage import journal


@pytest.fixture
def session():
    return fight("lancer", player("Ada"), enemy("Orc"))


def own(text):
    home = Path(os.environ["ROUNDKEEPER_HOME"])
    home.mkdir(parents=True, exist_ok=True)
    (home / "oracle.toml").write_text(text, encoding="utf-8-sig")


def many(session, consult, count=4000):
    for _ in range(count):
        answer = consult()
        session.fight.consulted += answer.dice
        yield answer.text


@pytest.mark.parametrize(("odds", "chance"), [("sure", 0.9), ("even", 0.5), ("unlikely", 0.3)])
def test_answers_follow_their_odds(session, odds, chance):
    known = oracle.load()
    answers = list(many(session, lambda: oracle.ask(known, session.ref, "Is it", odds)))
    for words, share in [(") Yes", chance), (", but", 1 / 6), (", and…", 1 / 6), ("Twist:", 1 / 8)]:
        assert sum(words in one for one in answers) / 4000 == pytest.approx(share, abs=0.03)


def test_a_users_table_has_weights_rolls_and_other_tables(session):
    own("""
        [tables.loot]
        entries = [{ text = "{2d6} {Metal} coins", weight = 3 }, "nothing"]
        [tables.metal]
        entries = ["tin"]
    """)
    known = oracle.load()
    drawn = Counter(many(session, lambda: oracle.draw(known, session.ref, "LOOT")))
    assert drawn.pop("Loot: nothing") / 4000 == pytest.approx(1 / 4, abs=0.03)
    assert set(drawn) == {f"Loot: {count} tin coins" for count in range(2, 13)}


def test_every_entry_of_our_own_tables_can_be_drawn_whole(session):
    known = oracle.load()
    for id, listed in known.tables.items():
        drawn = set(many(session, lambda id=id: oracle.draw(known, session.ref, id), 300))
        assert len(drawn) >= len(listed.entries)
        assert not any("{" in text for text in drawn)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("[tables.a]\nentries = []", "tables.a: it has no entries"),
        ('[tables.a]\nentries = ["{moood}"]', "did you mean 'mood'"),
        ('[tables.a]\nentries = ["{999d6}"]', "more than 100 dice"),
        ("[odds]\ncertain = 21", "odds.certain"),
    ],
)
def test_a_mistake_in_a_users_file_is_named(text, says):
    own(text)
    with pytest.raises(BadFile, match=says):
        oracle.load()


def test_a_table_that_never_ends_is_stopped(session):
    own('[tables.a]\nentries = ["{a}{a}"]')
    with pytest.raises(Mistake, match="keeps leading"):
        oracle.draw(oracle.load(), session.ref, "a")


def test_asking_reaches_the_journal_and_leaves_the_fights_dice_alone(session):
    first_roll = play(session, "roll 10d20\nundo").splitlines()[0]
    answer = play(session, "ask likely Is the gate shut?")
    assert re.match(r"Is the gate shut\? \(likely: \d+ against 14\) (Yes|No)", answer)
    assert play(session, "undo\nask likely Is the gate shut?").endswith(answer)
    assert play(session, "draw mood\nroll 10d20").endswith(first_roll)
    assert all(words in journal.markdown(session) for words in ("Is the gate shut", "Mood: "))
