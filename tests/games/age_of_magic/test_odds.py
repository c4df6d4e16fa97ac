"""The odds shown and the opponents' reckoning, against what is then rolled."""

import random
import re
from itertools import product

import pytest

from playing import enemy, fight, odds, offers, play, player, who
from roundkeeper.games.age_of_magic import fighters, steadiness

STOUT = {"ap": 20, "dice_count": 0, "wp": 30}


def trio(ann=None, bor=None, cai=None, ruleset="age-of-magic", dice="typed", **top):
    session = fight(
        ruleset,
        player("Ann", **STOUT | (ann or {})),
        enemy("Bor", **STOUT | (bor or {})),
        enemy("Cai", **STOUT | (cai or {})),
        dice=dice,
        settings={"knock_back": False},
        **top,
    )
    play(session, "turn Ann")
    return session


def test_harm_is_the_mean_wound_over_every_throw():
    # 1d6+3 at the head against 1d6+5, then 1d6+9 and half the margin, less 7 of armour.
    bounds, total = (0, 3, 6, 9, 12, 15), 0
    for attack, defence, damage in product(range(1, 7), repeat=3):
        if (margin := attack + 3 - defence - 5) > 0:
            total += sum(damage + 9 + margin / 2 - 7 > bound for bound in bounds)
    session = trio(bor={"armour_at": {"head": 7}})
    play(session, "set Bor dice_count 1")
    rows = odds(session, "stand-and-attack at Bor head dice=1 damage_dice=1")
    assert rows[0].harm == pytest.approx(total / 216)
    assert [row.instead for row in rows] == [False, True, True, True, True]


@pytest.mark.parametrize("seed", range(40))
def test_on_a_map_each_defences_figures_are_those_that_are_then_rolled(seed):
    luck = random.Random(seed)
    terrain = "\n".join("".join(luck.choices(".tT", [3, 1, 1], k=8)) for _ in range(6))
    facings = ["e", "w", "ne", "nw", "se", "sw"]
    hex, attack = luck.choice(
        [("D3", "stand-and-attack"), ("E3", "advance-and-attack"), ("G3", "snapshot-fire")]
    )
    ann = {"hex": "C3", "facing": "e", "weapons": ["Axe", "Bow"]}
    bor = {"hex": hex, "facing": luck.choice(facings)}
    session = trio(ann, bor, {"hex": "H6"}, map={"terrain": terrain})
    for row in odds(session, f"{attack} at Bor"):
        session = trio(ann, bor, {"hex": "H6"}, map={"terrain": terrain})
        answer = f"react Bor {row.label}" if row.instead else "pass"
        log = play(session, f"do {attack} at Bor\n{answer}\npass")
        rolled = re.findall(r"^\w+, [a-z -]+ (-?[\d.]+):", log, re.MULTILINE)
        assert row.roll == f"{rolled[0]} against {rolled[1]}"
        play(session, "pass")
        assert row.harm == who(session, "Bor").tally.get("taken", 0)


def test_a_range_that_nobody_gave_is_marked_as_assumed():
    session = trio({"weapons": ["Bow"]})
    assert "range 1 is assumed; give the range" in odds(session, "snapshot-fire at Bor")[0].doubts
    assert "assumed" not in str(odds(session, "snapshot-fire at Bor range=9")[0].doubts)
    assert "Range 1 is assumed" in play(session, "do snapshot-fire at Bor\npass")
    assert "assumed" not in play(session, "do snapshot-fire at Cai range=9\npass")


@pytest.mark.parametrize("dice", ["off", "typed"])
def test_a_forced_second_target_is_attacked_and_has_its_own_defence(dice):
    session = trio(dice=dice)
    play(
        session,
        "refuse do stand-and-attack at Bor and Cai\nforce do stand-and-attack at Bor and Cai",
    )
    play(session, "react Bor parry" + "\nmiss" * (dice == "off") + "\npass")
    assert "Cai block" in offers(session)
    play(session, "hit 11" if dice == "off" else "pass")
    play(session, "expect Cai wounds serious\nexpect Cai ap 20\nexpect Ann ap 17")
    assert not who(session, "Bor").stats["wounds"]


def test_an_attack_of_ones_own_at_two_has_odds_for_each():
    bolt = {"name": "Fork", "type": "attack", "target": "enemy", "targets": 2, "attack": "blow"}
    session = trio({"actions": [bolt]}, cai={"armour": 6})
    rows = [row for row in odds(session, "fork at Bor and Cai") if not row.instead]
    assert [(row.label, row.harm) for row in rows] == [
        ("No reaction at Bor", 4),
        ("No reaction at Cai", 2),
    ]
    play(session, "do fork at Bor and Cai\nend\nexpect Bor wounds serious\nexpect Cai wounds light")


def test_a_forced_second_weapon_strikes_too():
    session = trio({"weapons": ["Axe", "Dagger"]}, {"armour": 4})
    log = play(session, "force do stand-and-attack at Bor with Axe and Dagger\nend")
    # 10 and half of 2; then 6 and half of 3, since the first wound has taken 2 off the defence.
    assert re.findall(r"Ann, damage ([\d.]+)", log) == ["11", "7.5"]


# The opponents

RULES = {
    "a target's state": 'rolls = ["attack"], value = 3, when = "has(target, \'prone\')"',
    "its own AP": 'rolls = ["damage"], value = "ap // 5"',
    "the round": 'rolls = ["defence"], value = "-round"',
    "the attacker's weapon": 'rolls = ["taken"], value = "-weapon.ap"',
    "the type of damage": 'rolls = ["resistance"], value = 4, when = "\'cutting\' in action.types"',
    "cover in melee": 'rolls = ["attack"], value = "-pair.cover"',
}


def reckoned(session):
    ann, bor = (fighters.of(session.ref, who(session, name)) for name in ("Ann", "Bor"))
    strike = ann.strike(bor, ann.usual.action, ann.usual.weapon, "front")
    levels = ann.wound_chances(bor, strike, "chest", bor.guard(ann, strike), False)
    return sum(levels), sum(level * chance for level, chance in enumerate(levels))


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
@pytest.mark.parametrize("where", ["house rule", "feature"])
def test_an_opponent_reckons_with_the_odds_that_are_shown(rule, where, tmp_path):
    ours, rule = tmp_path / "ours.toml", f'{{ name = "Knack", {rule} }}'
    given = (
        f"modifiers.knack = {rule}"
        if where == "house rule"
        else f"features.knack.modifiers = [{rule}]"
    )
    ours.write_text(f'extends = "age-of-magic"\n{given}\n')
    both = {"dice_count": 2, "features": ["knack"] * (where == "feature")}
    session = trio(both, both, ruleset=ours, dice="off")
    for change in (
        "",
        "effect Bor prone",
        "set Ann ap 6",
        "pair Ann Bor cover 2",
        "pair Ann Bor modifier 1",
    ):
        play(session, change)
        row = odds(session, "stand-and-attack at Bor")[0]
        assert reckoned(session) == pytest.approx((float(row.chance), row.harm))


def test_what_it_remembers_follows_wounds_conditions_and_the_gms_figures():
    session, seen = trio({"dice_count": 2}, {"dice_count": 2}, dice="off"), set()
    for change in (
        "",
        "damage Bor medium\npass",
        "effect Ann staggered",
        "pair Ann Bor modifier 3",
        "set Bor armour 4",
    ):
        play(session, change)
        row = odds(session, "stand-and-attack at Bor")[0]
        assert reckoned(session) == pytest.approx((float(row.chance), row.harm))
        seen.add(row.harm)
    assert len(seen) == 5


def test_only_those_whom_features_touch_are_worked_out_afresh():
    session = trio(
        {"features": [{"name": "Keen", "modifiers": [{"rolls": ["attack"], "value": 1}]}]}
    )
    assert [steadiness.known(session.ref, one) is None for one in session.fight.combatants] == [
        True,
        False,
        False,
    ]


def test_an_opponent_leaves_alone_the_foe_that_a_feature_shields():
    ward = {"name": "Ward", "modifiers": [{"rolls": ["taken"], "unit": "times", "value": 0}]}
    for warded, other in (("bor", "Cai"), ("cai", "Bor")):
        session = trio({"run_by": "app"}, **{warded: {"features": [ward]}})
        play(session, "pair Ann Bor range 1\npair Ann Cai range 1\nset Bor ap 0\nset Cai ap 0")
        assert f"attack at {other}" in play(session, "step")


def test_an_opponent_uses_the_speed_and_the_reach_that_a_feature_gives():
    def ann(hook):
        gift = {"name": "Gift", "modifiers": [{"rolls": [hook], "value": 2}]}
        return {"run_by": "app", "hex": "A3", "facing": "e", "features": [gift]}

    field = {"map": {"size": "14x6"}}
    play(trio(ann("speed"), {"hex": "L3"}, {"hex": "N6"}, **field), "step\nexpect Ann hex E3")
    session = trio(
        ann("reach") | {"ap": 3}, {"hex": "D3", "ap": 0}, {"hex": "N6", "ap": 0}, **field
    )
    assert "attack at Bor" in play(session, "step")
