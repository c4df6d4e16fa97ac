"""Roll prompts: the number to beat, the total that a player calls, and what belongs together."""

import pytest

from playing import enemy, fight, play, player
from roundkeeper.engine import Acting, Rolling, RoundkeeperError, rolling

RIFLE = {"name": "Rifle", "damage": "1d6+2 kinetic", "range": 10}


def lancer(**stats):
    ada = player("Ada", grit=3, weapons=[RIFLE], **stats)
    session = fight("lancer", ada, enemy("Xan", kind="npc", hp=20, evasion=10), dice="typed")
    play(session, "turn Ada")
    return session


def beat(session):
    return rolling.to_beat(session.question)


def ahead(session):
    return [(one.title, one.note) for one in rolling.ahead(session.ref)[1]]


@pytest.mark.parametrize("word", ["", "roll ", "total "])
def test_a_called_total_includes_the_bonus(word):
    session = lancer()
    log = play(session, f"do skirmish at Xan\n{word}=10\n{word}=7\nexpect Xan hp 13")
    assert "7 + 3 = 10 against Evasion 10, hit" in log


def test_bare_numbers_are_still_the_dice():
    play(lancer(), "do skirmish at Xan\nroll 7\ntotal 5\nexpect Xan hp 13")


def test_the_prompt_gives_the_number_to_beat_and_the_face_that_does():
    session = lancer()
    play(session, "do skirmish at Xan")
    assert beat(session) == "needs 10 (7+ on the die)"
    assert ahead(session) == [("Rifle damage", "if it hits")]


def test_a_total_that_the_dice_cannot_make_is_refused_and_can_be_forced():
    script = """do skirmish at Xan
    refuse =24 because 4 to 23
    refuse =10.5
    =12
    force =11
    expect Xan hp 9"""
    play(lancer(), script)


def test_with_accuracy_the_die_is_not_asked_for_when_no_rule_reads_it():
    session = lancer()
    play(session, "do skirmish at Xan accuracy=2\n=19\n=3\nexpect Xan hp 17")


def blessed():
    sword = {"name": "Sword", "damage": "1d8"}
    bless = {"name": "Blessed", "modifiers": [{"rolls": ["attack"], "value": 1, "unit": "d4"}]}
    ada = player("Ada", weapons=[sword], features=[bless])
    session = fight("fifth-edition", ada, enemy("Gob", hp=30, ac=12), dice="typed")
    play(session, "auto rest\nforce turn Ada\ndo attack at Gob")
    return session, session.question.dice.bonus


@pytest.mark.parametrize(("face", "dice"), [(20, (8, 8)), (19, (8,))])
def test_the_die_is_asked_for_where_it_may_be_a_natural_twenty(face, dice):
    session, bonus = blessed()
    play(session, f"={22 + bonus}")
    assert session.question.dice.sides == (20,)
    play(session, f"refuse roll 5 because type 18 to 20\nundo\nredo\nroll {face}")
    assert session.question.dice.sides == dice


def test_it_is_not_asked_for_where_the_total_gives_it_away():
    session, bonus = blessed()
    play(session, f"={24 + bonus}")
    assert session.question.dice.sides == (8, 8)


def test_a_roll_that_reads_each_die_wants_them_all():
    session = lancer(structure=3, max={"structure": 4})
    play(session, "damage Ada 12\nrefuse force =7 because each die matters")


def test_a_called_total_fills_the_opening_grid():
    session = fight("age-of-magic", player("Ann"), enemy("Bob"), dice="typed")
    play(session, "=7.5\n=2\nexpect Ann initiative 7.5\nexpect Bob initiative 2")


def test_with_no_roll_asked_for_it_says_so():
    with pytest.raises(RoundkeeperError, match="no roll is asked for"):
        play(lancer(), "=12")


def magic():
    session = fight("age-of-magic", player("Ann"), enemy("Bob"), dice="typed")
    play(session, "=9\n=2\n=8\n=8\nturn Ann\ndo stand-and-attack at Bob\npass")
    return session


def test_a_blow_is_one_grid_and_the_defence_must_match_the_attack():
    session = magic()
    assert beat(session).startswith("must beat Bob's 2d6")
    assert ahead(session) == [("Bob's defence", ""), ("Ann's damage", "if it hits")]
    play(session, f"={8 + session.question.dice.bonus}")
    assert session.question.goal.needs == session.fight.acts[0].values["rolled"]
    assert ahead(session) == [("Ann's damage", "if it hits")]


def test_a_script_keeps_spare_faces():
    session = magic()
    play(session, "roll 1 1 6 6 5 4")
    assert session.fight.faces == [5, 4]


def test_a_persons_spare_faces_end_with_their_attack():
    session = magic()
    session.attend()
    assert "Spare faces are dropped with their attack: 5, 4." in play(session, "roll 1 1 6 6 5 4")
    assert isinstance(session.question, Acting)
    play(session, "end\nturn Bob\ndo stand-and-attack at Ann\npass")
    assert isinstance(session.question, Rolling)
    assert session.question.title == "Bob's attack"
