"""Damage, Soak, impairment, pain, knock-back and healing."""

import pytest

from playing import enemy, fight, offers, play, player
from roundkeeper.engine.base.errors import RoundkeeperError
from roundkeeper.engine.state.questions import Acting
from roundkeeper.engine.views import readout


def pair(script="", ann=None, settings=None, **bor):
    """Ann's outcomes are stated. With dice on, Bor rolls none, so his results are his basics."""
    session = fight(
        "age-of-magic",
        player("Ann", ap=20, **ann or {}),
        enemy("Bor", dice_count=0, **bor),
        settings=settings or {},
    )
    play(session, f"turn Ann\n{script}")
    return session


@pytest.mark.parametrize(
    ("least", "most", "wound", "impairment"),
    [
        (-3, 0, "", 0),
        (0.5, 3, "scratch", 0),
        (3.5, 6, "light", -1),
        (6.5, 9, "medium", -2),
        (9.5, 12, "serious", -4),
        (12.5, 15, "critical", -6),
    ],
)
def test_what_is_left_after_resistance_is_the_wound(least, most, wound, impairment):
    for rest in (least, most):
        script = f'damage Bor {rest + 6}\nexpect Bor wounds "{wound}"'
        session = pair(script, st=2, armour=3, magic_resistance=1)
        play(session, f"expect Bor impairment {impairment}")
        assert offers(session, "ask") == (["Bor soak"] if wound else [])


def test_a_fatal_wound_kills_unless_it_is_soaked():
    session = pair("do stand-and-attack\nhit 15.5\nexpect Bor wounds fatal\nexpect Bor lacks dead")
    play(session, "react Bor soak\nchoose critical\nexpect Bor lacks dead")
    assert "Victory for players" in play(session, "damage Bor fatal\npass\nexpect Bor has dead")


def test_with_no_ap_there_is_no_soak():
    pair("set Bor ap 0\ndamage Bor 200\nexpect Bor has dead")


def test_wounds_are_listed_singly_and_only_the_worst_impairs():
    session = pair("damage Bor light\npass\ndamage Bor medium\npass\ndamage Bor light\npass")
    play(session, 'expect Bor wounds "medium, light, light"\nexpect Bor impairment -2')
    bor = session.fight.combatants[1]
    assert readout.gauge(session.ref, bor).text == "Medium -2"
    assert [text for text, _ in readout.notes(session.ref, bor)] == ["3 wounds"]


def test_armour_and_aim_go_by_location():
    pair(
        """
        do stand-and-attack head
        hit 10
        expect Bor wounds scratch
        do stand-and-attack head
        hit 10 leg
        expect Bor wounds "medium, scratch"
        """,
        armour=3,
        armour_at={"Head": 8},
    )


def test_a_bare_hit_takes_its_wound_from_the_next_damage_and_has_one_soak():
    session = pair("do stand-and-attack head\nhit\ndamage Bor 12", armour_at={"head": 4})
    play(session, "expect Bor wounds medium\nreact Bor soak\nchoose scratch")
    play(session, "expect Bor wounds scratch\nrefuse react Bor soak")
    assert isinstance(session.question, Acting)


def test_with_dice_off_soak_offers_each_result_with_the_roll_it_needs():
    session = pair("damage Bor medium\nreact Bor soak")
    assert [(option.label, option.note) for option in session.options()] == [
        ("Medium", "0 or less"),
        ("Light", "0.5 to 5  (if you pass)"),
        ("Scratch", "5.5 to 10"),
        ("None", "10.5 or more"),
    ]
    play(session, 'choose none\nexpect Bor wounds ""\nexpect Bor impairment 0')


def test_with_dice_off_pain_and_knock_back_are_one_line_and_change_nothing():
    log = play(pair(), "do stand-and-attack\nhit 12\npass\nexpect Bor ap 8\nexpect Bor lacks prone")
    assert "Bor to roll: pain 2 (needs 6.5), knock-back 5 against 12." in log


@pytest.mark.parametrize(
    ("result", "left"),
    [
        *((0, "fatal"), (0.5, "critical"), (5, "critical"), (5.5, "serious"), (10, "serious")),
        *((10.5, "medium"), (15.5, "light"), (20.5, "scratch"), (25, "scratch"), (25.5, "")),
    ],
)
def test_soak_removes_a_level_for_every_five(result, left):
    script = f'damage Bor fatal\nreact Bor soak\nexpect Bor wounds "{left}"'
    pair(script, dice="auto", combat=5, st=1, soak_bonus=result - 6)


def test_an_old_wound_impairs_soak_and_pain_but_the_new_one_does_not():
    session = pair(dice="auto", wounds=["light"], wp=9)
    log = play(session, "damage Bor critical\nreact Bor soak\nexpect Bor impairment -4")
    assert "Bor, soak 4:" in log
    assert "Bor, pain 10:" in log


@pytest.mark.parametrize(
    ("result", "condition", "ap"),
    [(0, "unconscious", 8), (0.5, "stunned", 0), (3, "stunned", 0), (3.5, "staggered", 7)],
)
def test_pain(result, condition, ap):
    script = f"damage Bor medium\npass\nexpect Bor has {condition}\nexpect Bor ap {ap}"
    pair(script, dice="auto", wp=result - 5)


@pytest.mark.parametrize(
    ("words", "result"),
    [
        *(("scratch", 16), ("light", 13), ("medium", 10), ("serious", 7), ("critical", 4)),
        *(("medium impaling", 12), ("medium blunt", 8), ("medium arm", 13), ("medium leg", 13)),
        *(("medium hand", 13), ("medium head", 7), ("medium groin", 7), ("medium throat", 10)),
    ],
)
def test_pain_modifiers(words, result):
    session = pair(dice="auto", wp=4, pain_bonus=1)
    assert f"Bor, pain {result}:" in play(session, f"damage Bor {words}\npass")


@pytest.mark.parametrize(
    ("result", "place", "ready"),
    [
        (3, "arm", "no"),
        (3, "leg", "yes"),
        (6, "hand", "no"),
        (6, "arm", "yes"),
        (6.5, "hand", "yes"),
    ],
)
def test_pain_in_the_arm_or_hand_drops_a_weapon(result, place, ready):
    script = f"damage Bor medium {place}\npass\nexpect Bor Weapon.ready {ready}"
    pair(script, dice="auto", wp=result - 8)


def test_the_gm_can_apply_pain_and_it_ends_with_the_round():
    pair(
        """
        effect Bor staggered
        expect Bor ap 7
        effect Bor stunned
        expect Bor ap 0
        end
        turn Bor
        expect Bor has stunned
        end
        expect Bor lacks stunned
        expect Bor ap 8
        effect Bor unconscious
        refuse turn Bor because unconscious
        """
    )


@pytest.mark.parametrize(
    ("short", "ap", "left", "falls"),
    [
        *((0, 8, 8, False), (0.5, 8, 7, False), (3, 1, 0, False), (3, 0.5, 0, True)),
        *((3.5, 8, 6, False), (6.5, 2, 0, False), (4, 1, 0, True), (7, 8, 6, True)),
    ],
)
def test_even_a_harmless_hit_knocks_back(short, ap, left, falls):
    script = f"set Bor ap {ap}\ndo stand-and-attack\nhit {7 + short}\nexpect Bor ap {left}"
    session = pair(script, dice="auto", st=2, armour=30)
    play(session, f"expect Bor {'has' if falls else 'lacks'} prone")


@pytest.mark.parametrize(
    ("words", "result"), [("impaling", 7), ("blunt", 3), ("arm", 7), ("hand", 7), ("leg", 3)]
)
def test_knock_back_modifiers(words, result):
    log = play(pair(dice="auto", armour=30), f"do stand-and-attack\nhit 9 {words}")
    assert f"Bor, knock-back {result}:" in log


def test_knock_back_can_be_turned_off():
    script = "do stand-and-attack\nhit 25\nexpect Bor ap 8\nexpect Bor lacks prone"
    pair(script, settings={"knock_back": False}, dice="auto", armour=30)


def test_standing_up():
    pair(
        """
        refuse do stand-up because not prone
        effect Ann floored
        do stand-up
        expect Ann lacks prone
        expect Ann ap 16
        """
    )


def test_a_deep_thrust_lodges_and_pulling_it_out_worsens_the_wound():
    pair(
        """
        do stand-and-attack
        hit light
        refuse do pull-free because nothing is lodged
        do stand-and-attack
        hit medium
        refuse do stand-and-attack because Spear: lodged
        refuse do ready-weapon because Spear: lodged
        do pull-free
        expect Ann ap 12
        expect Bor wounds "serious, light"
        do stand-and-attack
        hit critical
        do pull-free
        expect Bor has dead
        """,
        ann={"weapons": ["Spear"]},
    )


@pytest.mark.parametrize("between", ["remove Bor", "heal Bor", "out Bor"])
def test_a_lodged_weapon_comes_free_whatever_became_of_the_wound(between):
    script = f"do stand-and-attack\nhit medium impaling\npass\n{between}\ndo pull-free"
    play(pair(script), 'expect Ann Weapon.lodged_in ""')


def test_healing():
    pair(
        """
        heal Bor light
        expect Bor wounds "critical, medium"
        heal Bor 3
        expect Bor wounds "medium, light"
        expect Bor impairment -2
        heal Bor
        expect Bor wounds ""
        """,
        wounds=["light", "critical", "medium"],
    )


def test_a_wound_healed_before_its_soak_leaves_nothing_to_do():
    session = pair("damage Bor fatal\nheal Bor\nexpect Bor lacks dead")
    assert isinstance(session.question, Acting)


def test_rests():
    pair(
        """
        effect Bor unconscious
        rest Bor breather
        expect Bor lacks unconscious
        expect Bor tiredness 0
        rest Bor recovery
        expect Bor wounds medium
        rest Bor full-recovery
        expect Bor impairment 0
        damage Bor fatal
        pass
        refuse rest Bor recovery because Bor is dead
        """,
        wounds=["serious", "scratch"],
        tiredness=-2,
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("damage Bor 5 light", "not both"),
        ("damage Bor light serious", "each a wound"),
        ("damage Bor head", "say how much"),
        ("heal Bor head", "not a wound"),
        ("heal Bor light", "wounds are: none"),
    ],
)
def test_words_that_make_no_wound_are_explained(line, message):
    with pytest.raises(RoundkeeperError, match=message):
        pair(line)


@pytest.mark.parametrize(
    ("aim", "told"), [("hand", "if stunned or staggered, the hand"), ("arm", "if stunned, the arm")]
)
def test_with_dice_off_the_log_says_when_pain_disarms(aim, told):
    log = play(pair(), f"do stand-and-attack at Bor {aim}\nhit 8\npass")
    assert f"{told} drops what it holds" in log
