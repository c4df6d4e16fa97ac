"""Features that change a roll: their uses, their toggles, and whose rolls they touch."""
# ruff: noqa: E501 (TOML cannot break an inline table)

from fractions import Fraction

import pytest

from playing import odds, play

AMBUSHER = """
[features.ambusher]
uses = { round = 1 }
modifiers = [{ rolls = ["damage"], unit = "d6", value = 1, when = "has(target, 'prone')", spends = true }]
"""
NEXT_ROUND = "end\nturn Bo\nend\nturn Orc\nend\nturn Imp\nend\nturn Ada\n"


def test_a_use_is_spent_only_by_having_its_effect_and_returns_with_its_span(ground):
    session = ground(AMBUSHER, ["Ambusher"], orc={"hp": 40})
    play(session, "do attack at Orc\nroll 15 2\nexpect Orc hp 38\nexpect Ada ambusher 1")
    play(session, "effect Orc prone\ndo attack at Orc\nroll 3\nexpect Ada ambusher 1")
    log = play(session, "do attack at Orc\nroll 15 2 5\nexpect Orc hp 31\nexpect Ada ambusher 0")
    assert "Ada uses Ambusher (0 left)" in log
    play(session, "do attack at Orc\nroll 15 2\nexpect Orc hp 29")
    play(session, f"{NEXT_ROUND}expect Ada ambusher 1")


def test_with_dice_off_the_prompt_names_it_and_a_hit_spends_it(ground):
    session = ground(AMBUSHER, ["ambusher"], dice="off")
    play(session, "effect Orc prone\ndo attack at Orc")
    assert "Ambusher +1d6 damage" in session.question.title
    play(session, "miss\nexpect Ada ambusher 1\ndo attack at Orc\nhit 7")
    play(session, "expect Orc hp 3\nexpect Ada ambusher 0\nundo\nexpect Ada ambusher 1")


def test_expected_harm_counts_it_and_what_the_target_shrugs_off(ground):
    hide = {"name": "Hide", "modifiers": [{"rolls": ["taken"], "value": -2}]}
    session = ground(AMBUSHER, ["ambusher"], imp={"features": [hide]})
    play(session, "effect Orc prone")
    assert odds(session, "attack at Orc")[0].harm == pytest.approx(0.5 * 7)
    assert odds(session, "attack at Imp")[0].harm == pytest.approx(0.5 * (1 + 2 + 3 + 4) / 6)


def test_an_optional_one_is_on_if_it_is_free_and_off_if_it_costs(ground):
    rules = """
    [features.keen]
    modifiers = [{ rolls = ["attack"], value = 1, optional = true }]
    [features.smite]
    counters.zeal = { size = 3 }
    modifiers = [{ rolls = ["attack"], value = 4, optional = true, spends = { zeal = 2 } }]
    """
    session = ground(rules, ["keen", "smite"])
    chances = [
        odds(session, f"attack at Orc {more}")[0].chance for more in ("", "keen=no", "smite")
    ]
    assert chances == [Fraction(11, 20), Fraction(10, 20), Fraction(15, 20)]
    play(session, "do attack at Orc smite\nroll 6 1\nexpect Orc hp 9\nexpect Ada zeal 1")
    play(session, "refuse do attack at Orc smite because needs 2 Zeal")


def test_one_fitted_to_a_weapon_counts_for_that_weapon_alone(ground):
    rules = """
    [features.scope]
    modifiers = [{ rolls = ["attack"], value = 2 }]
    changes = [{ stat = "weapon.range", add = 3 }]
    """
    ada = {"weapons": ["Knife", "Bow"], "features": [{"id": "scope", "weapon": "bow"}]}
    session = ground(rules, bo=ada)
    play(session, "end\nturn Bo\nexpect Bo Bow.range 4\nexpect Bo Knife.range 1")
    assert odds(session, "attack at Orc with Bow")[0].chance == Fraction(12, 20)
    assert odds(session, "attack at Orc with Knife")[0].chance == Fraction(10, 20)


def test_the_target_and_a_bystander_can_have_the_modifier(ground):
    rules = """
    [features.blur]
    modifiers = [{ rolls = ["attack"], by = "attacker", value = -3 }]
    [features.coach]
    modifiers = [{ rolls = ["attack"], by = "ally", within = 2, value = "holder.speed" }]
    """
    cast = {"orc": {"features": ["blur"]}, "bo": {"features": ["coach"], "speed": 2}}
    session = ground(rules, **cast)
    (unknown,) = odds(session, "attack at Imp")
    assert unknown.chance == Fraction(10, 20)
    assert unknown.doubts == ["Coach counts only within 2; give the range"]
    assert odds(session, "attack at Orc")[0].chance == Fraction(7, 20)
    play(session, "pair Ada Bo distance 2")
    assert odds(session, "attack at Imp")[0].chance == Fraction(12, 20)
    play(session, "pair Ada Bo distance 3")
    assert (odds(session, "attack at Imp")[0].chance, odds(session, "attack at Imp")[0].doubts) == (
        0.5,
        [],
    )
    mapped = ground(rules, hexes="B1 A1 C1 B2", **cast)
    assert odds(mapped, "attack at Orc")[0].chance == Fraction(9, 20)


def test_a_condition_bears_one_for_the_next_attack_only(ground):
    rules = """
    [conditions.aimed]
    name = "Aimed"
    modifiers = [{ rolls = ["attack"], value = 5, do = [{ clear = "aimed" }] }]
    """
    session = ground(rules)
    play(
        session,
        "effect Ada aimed\ndo attack at Orc\nroll 6 3\nexpect Orc hp 7\nexpect Ada lacks aimed",
    )
    play(session, "do attack at Orc\nroll 6\nexpect Orc hp 7")


def test_a_limit_can_count_for_each_target_apart(ground):
    rules = """
    [features.opener]
    modifiers = [{ rolls = ["damage"], value = 3, limit = { fight = 1 }, each = true }]
    """
    session = ground(rules, ["opener"])
    play(session, "do attack at Orc\nroll 15 1\ndo attack at Orc\nroll 15 1\nexpect Orc hp 5")
    play(session, "do attack at Imp\nroll 15 1\nexpect Imp hp 6")


def test_a_later_rule_knows_of_advantage_that_the_roll_used_up(ground):
    rules = """
    [rolls.attack]
    advantage = "2d20kh1"
    [features.poise]
    uses = { fight = 1 }
    modifiers = [
        { rolls = ["attack"], unit = "advantage", value = 1, spends = true },
        { rolls = ["damage"], value = 3, when = "advantage('attack') > 0" },
    ]
    """
    session = ground(rules, ["poise"])
    assert odds(session, "attack at Orc")[0].harm == pytest.approx(0.75 * 6.5)
    play(session, "do attack at Orc\nroll 2 15 1\nexpect Orc hp 6")
    play(session, "do attack at Orc\nroll 15 1\nexpect Orc hp 5")


def test_allies_with_a_condition_can_be_left_out_of_a_count(ground):
    rules = """
    [features.pack]
    modifiers = [{ rolls = ["attack"], value = "2 * allies_near(target, 1, 'stunned')" }]
    """
    session = ground(rules, ["pack"], hexes="A1 C1 B1 J4")
    assert odds(session, "attack at Orc")[0].chance == Fraction(12, 20)
    play(session, "effect Bo stunned")
    assert odds(session, "attack at Orc")[0].chance == Fraction(10, 20)


def test_with_dice_off_a_save_names_and_spends_what_the_target_adds(ground):
    rules = """
    [rolls.attack]
    by_target = true
    [features.ward]
    uses = { fight = 1 }
    modifiers = [{ rolls = ["attack"], value = 2, spends = true }]
    """
    session = ground(rules, ["ward"], dice="off", orc={"features": ["ward"]})
    play(session, "do attack at Orc")
    assert session.question.title.endswith("at Orc, with Orc's Ward +2")
    play(session, "miss\nexpect Orc ward 0\nexpect Ada ward 1")


def test_an_unlisted_condition_is_not_asked_about_until_someone_has_it(ground):
    rules = '[conditions.warded]\nlisted = false\nmodifiers = [{ rolls = ["taken"], value = -2 }]'
    session = ground(rules)
    assert "taken" not in session.ref.hooked
    play(
        session, "effect Bo warded\ndamage Bo 3\nexpect Bo hp 9\nundo\ndamage Bo 4\nexpect Bo hp 8"
    )
