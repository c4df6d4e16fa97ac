"""Expected values are worked out from the game's published rules."""

from fractions import Fraction

import pytest

from playing import enemy, fight, odds, offers, play, player, who

SWORD = {"name": "Sword", "bonus": 9, "damage": "1d8+4", "type": "slashing"}
KNIFE = {"name": "Knife", "bonus": 9, "damage": "1d4", "agile": True}
BOW = {"name": "Bow", "bonus": 9, "damage": "1d6", "range": 30}
BOLT = {"name": "Bolt", "actions": 2, "damage": "2d6", "save": "reflex", "range": 30}
STORM = BOLT | {"name": "Storm", "actions": 3, "uses": 1}
ROUND = "end\nturn Orc\nend\nturn Ada"


def duel(ada=None, orc=None, *more, dice="off", **top):
    """Ada goes first, then the Orc, then any others."""
    hero = {"hp": 40, "dc": 18, "initiative": 20, "weapons": [SWORD, KNIFE, BOW, BOLT, STORM]}
    foe = {"kind": "creature", "hp": 40, "ac": 18, "initiative": 10, "weapons": [SWORD]}
    session = fight(
        "three-action",
        player("Ada", **hero | (ada or {})),
        enemy("Orc", **foe | (orc or {})),
        *more,
        **top,
    )
    play(session, f"dice {dice}")
    return session


def roll(session, action):
    return odds(session, action)[0].roll


def test_three_actions_and_activities_of_two_and_three():
    play(
        duel(),
        f"""
        turn Ada
        do stride
        refuse do cast with Storm because 2 actions left
        do cast with Bolt
        hit 7
        refuse do strike because no action
        {ROUND}
        do cast with Storm
        miss
        expect Ada actions 0
        {ROUND}
        refuse do cast with Storm because used up
        do activity 3
        refuse do step
        """,
    )


def test_the_multiple_attack_penalty():
    session, seen = duel(), []
    play(session, "effect Ada quickened\nturn Ada")
    for _ in range(4):
        seen.append([roll(session, f"strike with {one}").split()[0] for one in ("Sword", "Knife")])
        play(session, "do strike\nmiss")
    assert seen == [["1d20+9"] * 2, ["1d20+4", "1d20+5"], *[["1d20-1", "1d20+1"]] * 2]
    play(session, ROUND)
    assert roll(session, "strike") == "1d20+9 against AC 18"


def test_a_trip_is_an_attack_but_demoralize_and_a_save_spell_are_not():
    session = duel({"athletics": 7})
    play(session, "turn Ada\ndo demoralize\nmiss\nrefuse do demoralize\ndo cast with Bolt\nmiss")
    assert roll(session, "trip") == "1d20+7 against Reflex DC 15"
    play(session, f"{ROUND}\ndo trip\nhit")
    assert roll(session, "strike") == "1d20+4 against AC 16"


def test_a_heavy_blow_counts_twice():
    session = duel({"grants": ["heavy-blow"]}, dice="typed")
    play(session, "turn Ada\ndo heavy-blow\nroll 9 3 5\nexpect Orc hp 28")
    assert roll(session, "strike") == "1d20-1 against AC 18"


@pytest.mark.parametrize(
    ("faces", "ac", "hp"),
    [
        ("8", 18, 40),
        ("9 3", 18, 33),
        ("18 3", 18, 33),
        ("19 3", 18, 26),  # Ten over doubles everything.
        ("20 3", 29, 26),
        ("20 3", 38, 33),  # A 20 lifts a miss only to a hit,
        ("20", 39, 40),  # and a critical miss only to a miss.
        ("1", 10, 40),
        ("1 3", 0, 33),
    ],
)
def test_degrees_of_success(faces, ac, hp):
    session = duel(None, {"ac": ac}, dice="typed")
    play(session, f"turn Ada\ndo strike\nroll {faces}\nexpect Orc hp {hp}\nend")


@pytest.mark.parametrize(
    ("faces", "hp"), [("3 3 4", 26), ("4 3 4", 33), ("13 3 4", 37), ("20", 40)]
)
def test_a_basic_save(faces, hp):
    play(duel(dice="typed"), f"turn Ada\ndo cast with Bolt\nroll {faces}\nexpect Orc hp {hp}\nend")


def test_odds_give_each_degree():
    session = duel()
    play(session, "turn Ada")
    (found,) = odds(session, "strike")
    assert found.chance == Fraction(12, 20)
    assert {"critical hit 10%", "hit 50%", "miss 35%", "critical miss 5%"} <= set(found.modifiers)
    assert roll(session, "strike with Bow distance=61") == "1d20+5 against AC 18"


def test_modifiers_of_one_type_do_not_add():
    session = duel()
    play(session, "effect Ada frightened 2\neffect Ada sickened\neffect Ada prone\nturn Ada")
    play(session, "effect Orc shield-raised\neffect Orc off-guard\neffect Orc clumsy 1")
    # -2 status and -2 circumstance; against +4 and -2 circumstance, and -1 status.
    assert roll(session, "strike cover=greater") == "1d20+5 against AC 19"


def test_frightened_counts_down_at_the_end_of_its_own_turns():
    session = duel({"intimidation": 5}, dice="typed")
    assert "Orc: Frightened 2." in play(session, "turn Ada\ndo demoralize\nroll 20")
    assert roll(session, "strike") == "1d20+9 against AC 16"
    assert "Orc: Frightened 1." in play(session, ROUND)
    assert roll(session, "strike") == "1d20+9 against AC 17"
    play(session, f"{ROUND}\nexpect Orc lacks frightened")


def test_stunned_is_paid_off_in_actions_and_covers_slowed():
    play(
        duel(),
        f"""
        effect Ada stunned 4
        effect Ada slowed 2
        turn Ada
        expect Ada actions 0
        expect Ada has stunned
        {ROUND}
        expect Ada actions 1
        expect Ada lacks stunned
        clear Ada slowed
        {ROUND}
        expect Ada actions 3
        """,
    )


def test_bleeding_and_retching():
    session = duel(dice="typed")
    play(session, "effect Ada bleeding 3\neffect Ada sickened 2\nturn Ada")
    assert "Ada: Sickened 1." in play(session, "do retch 15\nroll 12")
    play(session, "end\nroll 14\nturn Orc\nend\nturn Ada\nend\nroll 15")
    play(session, "expect Ada hp 34\nexpect Ada lacks bleeding")


def trio():
    return duel(None, None, player("Bo", initiative=5))


def test_delay_moves_a_turn_for_good():
    session = trio()
    play(session, "effect Ada frightened 2\nturn Ada\ndo delay\nrefuse turn Ada\nturn Orc\nend")
    assert offers(session) == ["Ada return"]
    log = play(session, "react Ada return\nrefuse turn Bo\nturn Ada\nexpect Ada actions 3\nend")
    assert "Ada: Frightened 1." in log
    play(session, "turn Bo\nend\nexpect round 2\nrefuse turn Ada\nturn Orc\nend\nturn Ada")


def test_a_whole_round_of_delay_loses_the_turn():
    session = trio()
    play(session, "turn Ada\ndo delay\nturn Orc\nend\nturn Bo\nend\nturn Ada\nexpect round 2")
    play(session, "expect Ada lacks delaying\nexpect Ada initiative 20\ndo step\nrefuse do delay")


def test_returning_early_in_the_next_round_gives_one_turn():
    script = "turn Ada\nend\nturn Orc\nend\nturn Bo\ndo delay\nturn Ada\nend\nreact Bo return"
    play(trio(), f"{script}\nturn Bo\nend\nturn Orc\nend\nexpect round 3")


def test_no_reactions_while_delaying():
    session = duel({"grants": ["reactive-strike"]})
    play(session, "turn Ada\ndo delay\nturn Orc\ndo stride\nrefuse react Ada reactive-strike")


def test_foes_win_ties():
    play(duel({"initiative": 10}), "refuse turn Ada\nturn Orc")


def guarded(dice="off"):
    orc = {"hex": "D3", "grants": ["reactive-strike"]}
    session = duel({"hex": "C3", "ac": 15}, orc, map={}, dice=dice)
    play(session, "turn Ada")
    return session


@pytest.mark.parametrize(
    ("action", "provokes"),
    [
        ("stride to C2", True),
        ("step to B3", False),
        ("interact", True),
        ("strike with Bow", True),
        ("strike with Sword", False),
    ],
)
def test_what_draws_a_reactive_strike(action, provokes):
    session = guarded()
    play(session, f"do {action}")
    assert offers(session) == ["Orc reactive-strike"] * provokes


def test_one_reaction_a_round():
    session = guarded()
    play(session, "do interact\nreact Orc reactive-strike\nmiss\ndo interact")
    play(session, f"refuse react Orc reactive-strike\n{ROUND}\ndo interact")
    assert offers(session) == ["Orc reactive-strike"]


@pytest.mark.parametrize(("faces", "hp"), [("16 1", 40), ("15 1 4 3 4", 33)])
def test_a_critical_reactive_strike_stops_a_spell(faces, hp):
    script = f"do cast with Bolt\nreact Orc reactive-strike\nroll {faces}"
    play(guarded("typed"), f"{script}\nexpect Orc hp {hp}\nexpect Ada actions 1\nend")


def test_a_readied_strike_keeps_its_penalty():
    session = duel(dice="typed")
    play(session, "turn Ada\ndo strike\nroll 2\ndo ready strike\nturn Orc\ndo step")
    assert "(10) +4 = 14" in play(session, "react Ada strike at Orc\nroll 10")


def test_a_charge_moves_and_strikes_for_two_actions():
    session = duel({"hex": "A1", "grants": ["charge"]}, {"hex": "L1"}, map={})
    play(session, "turn Ada\ndo charge\nhit 5\nexpect Ada hex K1\nexpect Ada actions 1")
    session = duel({"hex": "A1", "grants": ["charge"]}, {"hex": "M1"}, map={})
    play(session, "turn Ada\nrefuse do charge")


def test_shield_block_weakness_and_resistance():
    orc = {"grants": ["shield-block"], "hardness": 5, "weaknesses": {"fire": 5}}
    play(
        duel(None, orc | {"resistances": {"cold": 3}}),
        """
        turn Ada
        do strike
        hit 2
        refuse react Orc shield-block
        effect Orc shield-raised
        do strike
        hit 8
        react Orc shield-block
        expect Orc hp 35
        damage Orc 1 fire
        damage Orc 2 cold
        expect Orc hp 29
        """,
    )


def test_dying_and_wounded():
    session = duel(None, None, player("Bo", initiative=5), dice="typed")
    rest = "end\nturn Orc\nend\nturn Bo\nend\nturn Ada"
    assert "Dying 1" in play(session, "damage Ada 45")
    assert "Dying 2" in play(session, "turn Ada\nroll 10\nrefuse do stand")
    assert "Dying 1" in play(session, f"{rest}\nroll 12")
    assert "Wounded 1" in play(session, f"{rest}\nroll 11\nexpect Ada has unconscious")
    assert "Dying 2" in play(session, "heal Ada 3\nexpect Ada lacks unconscious\ndamage Ada 3")
    play(session, f"{rest}\nroll 2\nexpect Ada has dead")


def test_doomed_lowers_the_dying_value_at_which_a_hero_dies():
    session = duel()
    play(session, "effect Ada doomed 1\ndamage Ada 40\ndamage Ada 1")
    assert not who(session, "Ada").out
    play(session, "damage Ada 1")
    assert who(session, "Ada").out == "dead"


@pytest.mark.parametrize(
    ("dying", "doomed", "out"), [(2, 1, ""), (2, 2, "dead"), (0, 3, ""), (0, 4, "dead")]
)
def test_becoming_doomed_can_kill_at_once(dying, doomed, out):
    session = duel()
    play(session, f"effect Ada dying {dying}\n" * bool(dying) + f"effect Ada doomed {doomed}")
    assert who(session, "Ada").out == out


def test_a_rest_takes_one_off_doomed_and_drained_and_ends_fatigue():
    session = duel()
    play(session, "effect Ada doomed 2\neffect Ada drained\neffect Ada fatigued\nrest Ada night")
    assert [(one.name, one.value) for one in who(session, "Ada").effects] == [("doomed", 1)]


def test_the_dying_are_unconscious_and_damage_wakes_only_a_sleeper():
    play(duel(), "effect Ada dying\nexpect Ada has unconscious")
    play(duel(), "effect Ada unconscious\ndamage Ada 1\nexpect Ada lacks unconscious")


ROT = BOLT | {"name": "Rot", "save": "fortitude"}
DREAD = BOLT | {"name": "Dread", "save": "will"}
RAY = {"name": "Ray", "actions": 2, "bonus": 8, "range": 30}


@pytest.mark.parametrize(
    ("effect", "action", "shown"),
    [
        ("Orc drained 2", "cast with Rot", "fortitude save 1d20+3 against DC 18"),
        ("Orc drained 2", "cast with Dread", "will save 1d20+5 against DC 18"),
        ("Orc drained 2", "grapple", "1d20+3 against Fortitude DC 13"),
        ("Orc fatigued", "strike", "1d20+9 against AC 17"),
        ("Orc fatigued", "cast with Rot", "fortitude save 1d20+4 against DC 18"),
        ("Orc stupefied 2", "cast with Dread", "will save 1d20+3 against DC 18"),
        ("Orc stupefied 2", "cast with Rot", "fortitude save 1d20+5 against DC 18"),
        ("Orc stupefied 2", "demoralize", "1d20 against Will DC 13"),
        ("Ada stupefied 2", "cast with Rot", "fortitude save 1d20+5 against DC 16"),
        ("Ada stupefied 2", "cast with Ray", "1d20+6 against AC 18"),
        ("Ada stupefied 2", "strike", "1d20+9 against AC 18"),
        ("Orc unconscious", "trip", "1d20+3 against Reflex DC 11"),
        ("Orc restrained", "strike", "1d20+9 against AC 16"),
        ("Orc paralyzed", "strike", "1d20+9 against AC 16"),
        ("Orc confused", "strike", "1d20+9 against AC 16"),
    ],
)
def test_conditions_change_the_rolls_that_the_rules_name(effect, action, shown):
    session = duel({"weapons": [SWORD, ROT, DREAD, RAY]}, None, enemy("Imp", initiative=1))
    play(session, f"effect {effect}\nturn Ada")
    verb, _, weapon = action.partition(" ")
    assert roll(session, f"{verb} at Orc {weapon}") == shown


@pytest.mark.parametrize(
    ("effect", "barred"),
    [
        ("immobilized", "stride"),
        ("restrained", "strike"),
        ("restrained", "interact"),
        ("paralyzed", "raise-shield"),
        ("petrified", "raise-shield"),
        ("confused", "ready"),
        ("fleeing", "delay"),
    ],
)
def test_conditions_bar_the_actions_that_the_rules_name(effect, barred):
    play(duel(), f"effect Ada {effect}\nturn Ada\nrefuse do {barred} because {effect}")


@pytest.mark.parametrize(
    ("effect", "total"), [("frightened", 14), ("sickened", 14), ("stupefied", 14), ("drained", 15)]
)
def test_initiative_is_a_perception_check(effect, total):
    session = fight(
        "three-action", player("Ada", effects=[{"name": effect, "value": 1}]), dice="typed"
    )
    play(session, f"roll 10\nexpect Ada initiative {total}")
