"""Rules that reach past their holder: lent features, bans, zones and forced rolls."""

from fractions import Fraction

import pytest

from playing import odds, play, who
from roundkeeper.engine import RoundkeeperError
from roundkeeper.engine.actions import acts
from roundkeeper.engine.instructions import forced_rolls
from roundkeeper.engine.state.commands import Part


def spell(do, keys=""):
    return f"""
        [conditions.mire]
        [features.spell.actions.spell]
        target = "any"
        {keys}
        do = [{do}]
    """


def mired(session):
    return [
        one.name for one in session.fight.combatants if any(e.name == "mire" for e in one.effects)
    ]


def test_a_condition_lends_the_way_out_of_it(ground):
    rules = """
        [conditions.netted]
        gives = "struggling"
        [features.struggling.actions.wriggle]
        do = [{ clear = "netted" }]
    """
    session = ground(rules)
    play(session, "effect Ada netted\ndo wriggle\nexpect Ada lacks netted")
    assert who(session, "Ada").features == []


def test_a_ban_sees_the_target(ground):
    rules = """
        [conditions.awed]
        forbids = [{ of = ["attack"], when = "target.name == 'Orc'", reason = "awe of {target}" }]
    """
    play(
        ground(rules),
        "effect Ada awed\nrefuse do attack at Orc because awe of Orc\ndo attack at Imp",
    )


def test_a_feature_adds_a_choice_to_other_actions(ground):
    rules = """
        [features.wager]
        parameters.stake = { of = ["attack"], most = 5 }
        modifiers = [{ rolls = ["damage"], value = "action.stake" }]
    """
    play(ground(rules, ["wager"]), "do attack at Orc stake=3\nroll 20 1\nexpect Orc hp 6")


def test_beyond_is_the_opposite_of_within(ground):
    rules = '[features.longshot]\nmodifiers = [{ rolls = ["damage"], value = 2, beyond = 3 }]'
    session = ground(rules, ["longshot"], hexes="A1 A3 D1 E1")
    play(session, "force do attack at Orc\nroll 20 1\nforce do attack at Imp\nroll 20 1")
    assert [who(session, name).stats["hp"] for name in ("Orc", "Imp")] == [9, 7]


@pytest.mark.parametrize(
    ("keys", "aim", "inside"),
    [
        ("within = 1", "E1", ["Orc", "Imp"]),
        ('within = 3, shape = "line"', "B1", ["Orc"]),
        ('within = 3, shape = "line", toward = "\'J1\'"', "E1", ["Imp"]),
    ],
)
def test_a_zone_is_laid_at_a_hex_or_along_a_line(ground, keys, aim, inside):
    rules = spell(f'{{ zone = "mire", place = "{{action.hex}}", {keys} }}', "place.within = 9")
    session = ground(rules, ["spell"], hexes="A1 A3 D1 F1")
    play(session, f"do spell at {aim}")
    assert mired(session) == inside


@pytest.mark.parametrize(("hexes", "aims"), [("A1 A3 D1 H1", "D1 H1"), ("", "Orc Imp")])
def test_a_new_zone_can_replace_the_old(ground, hexes, aims):
    rules = spell('{ zone = "mire", place = "{action.hex}", most = 1 }', "place.within = 9")
    session = ground(rules, ["spell"], hexes=hexes)
    for aim, name in zip(aims.split(), ("Orc", "Imp"), strict=True):
        play(session, f"do spell at {aim}")
        assert mired(session) == [name]


def test_a_zone_changes_the_ground_while_it_lasts(ground):
    zone = '{ zone = "mire", place = "B1", terrain = "blocking", until = "end-of-turn" }'
    session = ground(spell(zone), ["spell"], hexes="A1 A3 D1 H1")
    play(session, "do spell")
    assert "blocking" in session.ref.field.ground.values()
    play(session, "end")
    assert "blocking" not in session.ref.field.ground.values()


def test_the_fallen_can_be_aimed_at_and_brought_back(ground):
    rules = spell('{ revive = true, to = "target" }').replace('"any"', '"fallen"')
    session = ground(rules, ["spell"])
    with pytest.raises(RoundkeeperError, match="still in the fight"):
        play(session, "do spell at Bo")
    play(session, "damage Bo 10\ndo spell at Bo")
    assert who(session, "Bo").out == ""


def test_a_forced_roll_has_odds_and_says_who_may_be_out_of_reach(ground):
    rules = spell('{ select = { within = 2 }, do = [{ roll = "dodge", to = "target" }] }')
    session = ground(rules, ["spell"])
    ref = session.ref
    found = forced_rolls.odds(ref, acts.consider(ref, ref.active, Part("spell")).act)
    assert [(one.chance, one.doubts) for one in found] == 2 * [
        (Fraction(9, 20), ["only if it is in reach"])
    ]


def test_the_odds_say_when_a_modifier_hangs_on_who_is_near(ground):
    rules = """
        [features.pack]
        modifiers = [{ rolls = ["attack"], value = 2, when = "allies_near(target, 1)" }]
    """
    session = ground(rules, ["pack"])
    assert odds(session, "attack at Orc")[0].doubts == [
        "Pack may count, by who is near whom; give the ranges"
    ]
    play(session, "pair Bo Orc distance 4")
    assert odds(session, "attack at Orc")[0].doubts == []
