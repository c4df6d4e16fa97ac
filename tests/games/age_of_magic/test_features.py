"""Features written in TOML alone, at each of the game's hooks and events."""

import re
import tomllib
from fractions import Fraction

import pytest

from playing import ROOT, enemy, fight, odds, offers, play, player, who
from roundkeeper.engine.ruleset.hooks import A_DIE
from roundkeeper.engine.state.questions import HitOrMiss
from roundkeeper.games.age_of_magic.hooks import DECLARED

OLD_COPY = ROOT / "tests/storage/released/1/rulesets/my-age-of-magic"
WEAPONS = ["Axe", "Shield", "Bow", "Dagger", {"name": "Mace", "ready": False}]
BLOW = "do stand-and-attack with Axe"
MAP = {"size": "12x6"}


def knack(text):
    return {"features": [{"name": "Knack"} | tomllib.loads(text)]}


def once(hook, value=2, unit=""):
    rule = f'rolls = ["{hook}"], value = {value}, unit = "{unit}", spends = true'
    return knack(f"uses = {{ fight = 1 }}\nmodifiers = [{{ {rule} }}]")


def always(hook, value, more=""):
    return knack(f'modifiers = [{{ rolls = ["{hook}"], value = {value}{more} }}]')


def duel(ann=None, bor=None, dice="typed", ruleset="age-of-magic", **top):
    """Nobody rolls a die. Ann's axe attacks at 10 for 10; Bor stands at 8 and resists nothing."""
    plain = {"ap": 20, "dice_count": 0, "grants": ["grapple"]}
    session = fight(
        ruleset,
        player("Ann", **plain | {"weapons": WEAPONS} | (ann or {})),
        enemy("Bor", **plain | {"wp": 20, "athletics": 30} | (bor or {})),
        dice=dice,
        **top,
    )
    play(session, "turn Ann")
    return session


def react(defence):
    return f"{BLOW}\nreact Bor {defence}"


# The hook, its roller, a script that reaches it, and the roll's name and basic value.
ROLLS = [
    ("attack", "Ann", BLOW, "attack", 10),
    ("any", "Ann", BLOW, "attack", 10),
    ("stand-and-attack", "Ann", BLOW, "attack", 10),
    ("advance-and-attack", "Ann", "do advance-and-attack with Axe", "attack", 10.5),
    ("grapple", "Ann", "do grapple", "attack", 6),
    ("snapshot-fire", "Ann", "do snapshot-fire", "attack", 9),
    ("aimed-fire", "Ann", "do set-and-aim\ndo aimed-fire", "attack", 12),
    ("throw-weapon", "Ann", "do throw-weapon", "attack", 9),
    ("damage", "Ann", f"{BLOW}\nHIT", "damage", 11),
    ("defence", "Bor", react("block"), "block", 11),
    ("defence", "Bor", BLOW, "defence", 8),
    ("unguarded", "Bor", BLOW, "defence", 8),
    ("guard", "Bor", react("parry"), "parry", 14),
    ("dodge", "Bor", react("side-step-dodge"), "side-step dodge", 10),
    ("block", "Bor", react("block"), "block", 11),
    ("parry", "Bor", react("parry"), "parry", 14),
    ("side-step-dodge", "Bor", react("side-step-dodge"), "side-step dodge", 10),
    ("jump-back-dodge", "Bor", react("jump-back-dodge"), "jump back dodge", 11),
    ("soak", "Bor", "damage Bor serious\nreact Bor soak", "soak", 5),
    ("pain", "Bor", "damage Bor medium", "pain", 25),
    ("knock_back", "Bor", f"{BLOW}\nHIT\npass", "knock-back", 30),
    ("fast-draw", "Ann", "do ready-weapon with Mace fast", "fast draw", 3),
    ("cast", "Ann", "do cast prepared", "casting", 1),
]
each_roll = pytest.mark.parametrize(("hook", "roller", "script", "name", "basic"), ROLLS)


def with_feature(roller, feature, **top):
    return duel(**{roller.lower(): feature}, **top)


def test_every_hook_with_dice_is_tried_here():
    assert {row[0] for row in ROLLS} == {id for id, one in DECLARED.hooks.items() if one.rolled}
    assert all(one.units == ("", A_DIE) for one in DECLARED.hooks.values() if one.rolled)


@each_roll
@pytest.mark.parametrize("dice", ["typed", "auto"])
def test_a_modifier_adds_to_the_roll_and_is_paid_for(hook, roller, script, name, basic, dice):
    session = with_feature(roller, once(hook), dice=dice)
    log = play(session, f"{script.replace('HIT', 'pass')}\npass\nexpect {roller} knack 0")
    assert f"{roller}, {name} {basic + 2}:" in log


@each_roll
def test_a_die_is_added_at_no_price(hook, roller, script, name, basic):
    session = with_feature(roller, once(hook, 1, "d4"))
    assert f"{roller}, {name} {basic + 3}:" in play(
        session, f"{script.replace('HIT', 'pass')}\nroll 3"
    )


@each_roll
def test_a_reroll_changes_the_roll(hook, roller, script, name, basic):
    rules = f'modifiers = [{{ rolls = ["{hook}"], value = 1, unit = "d4" }}]\n'
    rules += f'rerolls = [{{ rolls = ["{hook}"], only = [1] }}]'
    session = with_feature(roller, knack(rules))
    log = play(session, f"{script.replace('HIT', 'pass')}\nroll 1\nroll 4")
    assert f"{roller}, {name} {basic + 4}:" in log


@each_roll
@pytest.mark.parametrize("ruleset", ["age-of-magic", OLD_COPY], ids=["bundled", "old-copy"])
def test_with_dice_off_it_is_named_and_paid_for(hook, roller, script, name, basic, ruleset):
    session, told = with_feature(roller, once(hook), dice="off", ruleset=ruleset), ""
    for line in [*script.replace("HIT", "pass\nhit 11").splitlines(), "pass"]:
        told += play(session, line) + session.question.title
    if isinstance(session.question, HitOrMiss):
        play(session, "miss")
    assert "Knack +2" in told
    play(session, f"expect {roller} knack 0")


def test_a_miss_spends_nothing_on_damage():
    for dice, script in (("off", f"{BLOW}\nmiss"), ("typed", react("parry"))):
        play(duel(once("damage"), dice=dice), f"{script}\nexpect Ann knack 1")


@pytest.mark.parametrize(("stat", "value"), [("initiative", 2), ("ap", 22)])
@pytest.mark.parametrize("dice", ["off", "typed", "auto"])
def test_the_rounds_own_rolls_take_modifiers(stat, value, dice):
    session = duel(always(stat, 2), dice=dice, settings={"wounds_count": True})
    play(session, f"expect Ann {stat} {value}")


def test_a_failed_defence_may_be_rerolled_and_one_that_worked_is_left_alone():
    lucky = knack(
        'uses = { fight = 1 }\nrerolls = [{ rolls = ["defence"], optional = true, spends = true }]'
    )
    block = react("block dice=1")  # 1d6+8, against 10.
    assert "Ann misses" in play(duel(bor=lucky), f"{block}\nroll 5\nexpect Bor knack 1")
    log = play(duel(bor=lucky), f"{block}\nroll 1\nreact Bor knack\nroll 4\nexpect Bor knack 0")
    assert "Ann misses Bor by 2" in log


def test_an_optional_modifier_is_chosen_with_the_attack_or_the_defence():
    def focus(hook, of):
        rule = f'rolls = ["{hook}"], value = 2, optional = true, spends = true, of = ["{of}"]'
        return knack(f"uses = {{ fight = 1 }}\nmodifiers = [{{ {rule} }}]")

    both = focus("attack", "attack"), focus("defence", "defence")
    assert "misses Bor by 1" in play(duel(*both), react("block"))
    assert "hits Bor by 1" in play(duel(*both), f"{BLOW} knack\nreact Bor block")
    assert "misses Bor by 3" in play(duel(*both), react("block knack") + "\nexpect Bor knack 0")


def test_a_defence_sees_who_attacks_and_how():
    when = ", when = \"tagged(trigger, 'ranged') and target.name == 'Ann'\""
    session = duel(bor=always("defence", 3, when))
    assert odds(session, "snapshot-fire")[0].roll == "9 against 11"
    assert odds(session, "stand-and-attack")[0].roll == "10 against 8"


def test_what_a_hit_sets_off_counts_in_its_damage():
    rules = """switched = true\nmodifiers = [{ rolls = ["damage"], value = 4 }]"""
    fury = {"name": "Fury", "triggers": [{"on": "hit", "do": [{"apply": "knack"}]}]}
    ann = {"features": [*knack(rules)["features"], fury]}
    assert "Ann, damage 15:" in play(duel(ann), f"{BLOW}\npass")


@pytest.mark.parametrize(
    ("feature", "wound"),
    [
        (once("resistance", 3), "medium"),  # 11 - 3.
        (once("taken", -5), "light"),
        (once("taken", 2), "critical"),
        (once("taken", 0.5, "times"), "light"),  # 5.5.
    ],
)
@pytest.mark.parametrize("dice", ["off", "typed", "auto"])
def test_resistance_and_damage_taken(feature, wound, dice):
    session = duel(bor=feature, dice=dice)
    levels = ["none", "scratch", "light", "medium", "serious", "critical"]
    assert odds(session, "stand-and-attack")[0].harm == levels.index(wound)
    play(session, f"{BLOW}\n{'hit 11' if dice == 'off' else 'pass'}")
    play(session, f"expect Bor wounds {wound}\nexpect Bor knack 0")


def test_damage_taken_can_go_by_type_and_location_and_is_multiplied_after_armour():
    when = ", unit = \"times\", when = \"'blunt' in action.types and 'head' in action.types\""
    session = duel(bor=always("taken", 2, when) | {"armour": 6})
    play(session, "damage Bor 10 head\npass\ndamage Bor 10 blunt head\npass")
    assert who(session, "Bor").stats["wounds"] == ["medium", "light"]  # 8, and 4.


def test_a_stated_wound_is_taken_as_it_is_and_the_log_names_what_it_should_include():
    session = duel(bor=once("taken", -5), dice="off")
    assert "Knack -5" in play(session, f"{BLOW}\nhit serious\nexpect Bor wounds serious")
    play(session, "expect Bor knack 0")


def apart(hex, ann=None, **top):
    return duel(
        {"hex": "B3", "facing": "e"} | (ann or {}), {"hex": hex, "facing": "w"}, map=MAP, **top
    )


@pytest.mark.parametrize("dice", ["off", "typed", "auto"])
def test_reach_and_range(dice):
    over = "miss" if dice == "off" else "pass"
    play(apart("D3", dice=dice), f"refuse {BLOW} because out of reach")
    play(apart("D3", once("reach", 1), dice=dice), f"{BLOW}\n{over}\nexpect Ann knack 0")
    play(apart("L3", dice=dice), "refuse do throw-weapon because out of range")
    play(apart("L3", once("range"), dice=dice), f"do throw-weapon\n{over}\nexpect Ann knack 0")


def test_a_change_to_a_weapon_or_a_stat_counts_like_any_other_figure():
    changes = 'changes = [{ stat = "weapon.reach", add = 1 }, { stat = "st", add = 2 }]'
    assert "Ann, damage 13:" in play(apart("D3", knack(changes)), f"{BLOW}\npass")


def test_a_longer_reach_gives_an_opening_from_farther_off():
    for ann, given in (({}, False), (always("reach", 1), True)):
        session = apart("F3", ann)
        play(session, "end\nturn Bor\ndo move")
        assert ("Ann stand-and-attack" in offers(session, "ask")) == given


def test_speed_is_the_hexes_of_a_move_forward():
    play(apart("L3"), "refuse do move to E3")
    script = "do move\nexpect Ann hex E3\nexpect Ann knack 0\ndo move\nexpect Ann hex G3"
    play(apart("L3", once("speed", 1)), script)
    play(
        apart("L3", always("speed", 2)),
        "do move to F3\nrefuse do move to D3\ndo move back\nexpect Ann hex E3",
    )
    play(apart("L3", always("speed", -1)), "refuse do move to D3\ndo move\nexpect Ann hex C3")
    play(duel(always("speed", 1)), "do move 3\nrefuse do move 4 because at most 3")


def saying(event):
    say = "{name} and {target}: {last_damage(me)}"
    return knack(f'triggers = [{{ on = "{event}", do = [{{ say = "{say}" }}] }}]')


@pytest.mark.parametrize("dice", ["off", "typed", "auto"])
def test_struck_harmed_and_healed(dice):
    blow = f"{BLOW}\n{'hit 11' if dice == 'off' else 'pass'}\n"
    assert "Ann and Bor: 0" in play(duel(saying("struck"), dice=dice), blow)
    session = duel(bor=saying("harmed"), dice=dice)
    assert "Bor and Ann" not in play(session, blow)
    assert "Bor and Ann: 3" in play(session, "react Bor soak\npass")  # Serious, less a level.
    assert "Bor and Ann" not in play(
        duel(bor=saying("harmed") | {"armour": 11}, dice=dice), blow + "pass"
    )
    session = duel(bor=saying("healed"), dice=dice)
    assert "Bor and" not in play(session, "heal Bor\n" + blow + "pass")
    assert "Bor and" in play(session, "heal Bor 1")


def test_the_odds_count_added_dice_and_say_what_they_leave_out():
    rules = 'modifiers = [{ rolls = ["attack"], value = -1, unit = "d4" }]\n'
    row = odds(duel(knack(rules + 'rerolls = [{ rolls = ["damage"] }]')), "stand-and-attack")[0]
    # Only a 1 hits, by 1, for 10.5: a serious wound, which is four levels.
    assert (row.roll, row.chance, row.harm) == ("-1d4+10 against 8", Fraction(1, 4), 1)
    assert "before Knack" in row.doubts


def test_the_manual_lists_every_hook_and_event():
    page = (ROOT / "docs/age-of-magic-hooks.md").read_text("utf-8")
    cells = re.findall(r"^\| (`.*?) \|", page, re.MULTILINE)
    file = duel().rules.file
    assert sorted(re.findall(r"`(.*?)`", " ".join(cells))) == sorted(
        [*DECLARED.hooks, *DECLARED.events, *file.hooks, *file.rolls]
    )
