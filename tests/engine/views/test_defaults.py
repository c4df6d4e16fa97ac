"""What a person at the keys is offered first, and what they are not asked about."""

import pytest

from playing import enemy, fight, offers, play, player, who
from roundkeeper.engine import commands as c
from roundkeeper.engine import defaults

PISTOL = {"name": "Pistol", "damage": "1d3 kinetic", "range": 5}
CANNON = {"name": "Cannon", "damage": "2d6 kinetic", "range": 8}
BLADE = {"name": "Blade", "damage": "1d6 kinetic", "type": "melee", "threat": 1}


def lancer(*weapons, attended=True, **stats):
    grunts = [enemy(f"Grunt {n}", kind="npc", weapons=[PISTOL, CANNON]) for n in (1, 2)]
    session = fight("lancer", player("Ada", weapons=list(weapons), **stats), *grunts)
    if attended:
        session.attend()
    play(session, "turn Ada")
    return session


def best(session):
    part = c.Part("skirmish", [who(session, "Grunt 1").id])
    return session.preview(c.Do(defaults.armed(part, lambda one: session.preview(c.Do(one)))))


def test_the_weapon_is_the_most_harmful_and_a_script_keeps_the_first():
    session = lancer(PISTOL, CANNON)
    assert best(session).first.act.weapons == ["Cannon"]
    assert "with Pistol" in play(session, "do skirmish at Grunt 1")


def test_a_weapon_that_cannot_reach_is_passed_over():
    session = lancer(PISTOL, {**BLADE, "damage": "3d6 kinetic"})
    play(session, "pair Ada Grunt 1 range 4")
    assert best(session).first.act.weapons == ["Pistol"]


def test_a_free_boost_goes_before_a_paid_one():
    session = lancer(PISTOL, free_actions=["boost"])
    place = [one.id for one in session.options()].index("boost")
    for wanted in ("free boost", "boost"):
        assert defaults.on_turn(session.ref, session.options())[place].id == wanted
        play(session, f"do {wanted}")


def test_the_next_grunt_repeats_its_own_sides_last_attack():
    session = lancer(PISTOL)
    play(session, "end\nturn Grunt 1\ndo skirmish at Ada with Cannon\nmiss\nend\nturn Grunt 2")
    assert defaults.again(session.ref) == c.Part("skirmish", [who(session, "Ada").id], ["Cannon"])


@pytest.mark.parametrize(
    ("before", "asked"),
    [
        ("", []),
        ("do skirmish at Grunt 2 with Pistol\nmiss", []),
        ("do skirmish at Grunt 2 with Blade\nmiss", [2]),
        ("pair Ada Grunt 1 range 1", [1]),
        ("effect Ada engaged", [1, 2]),
        ("prompt Grunt 2 overwatch ask", [2]),
    ],
)
def test_overwatch_asks_only_of_a_foe_who_is_likely_near(before, asked):
    session = lancer(PISTOL, BLADE)
    play(session, f"{before}\ndo move 2")
    assert offers(session, "ask") == [f"Grunt {n} overwatch" for n in asked]
    assert "Grunt 1 (reaction): Overwatch" in play(session, "react Grunt 1 overwatch")


def test_a_script_is_asked_as_ever():
    session = lancer(PISTOL, attended=False)
    play(session, "do move 2")
    assert len(offers(session, "ask")) == 2


@pytest.mark.parametrize(("side", "level"), [("front", "quiet"), ("rear", "ask")])
def test_a_torso_twist_asks_only_if_it_changes_the_side_that_is_hit(side, level):
    session = fight("mwii", player("Ann"), enemy("Bob"))
    session.attend()
    play(session, f"pass\nforce turn Ann\ndeclare fire at Bob side={side}\ndo")
    assert "Bob torso-twist" in offers(session, level)
    assert bool(offers(session, "ask")) == (level == "ask")
