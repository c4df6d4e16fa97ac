"""Expected values are worked out from the SRD 5.1's combat rules."""

from fractions import Fraction

import pytest

from playing import enemy, fight, odds, offers, play, player

SWORD = {"name": "Sword", "bonus": 5, "damage": "1d8+3", "type": "slashing"}
BOW = {"name": "Bow", "bonus": 5, "damage": "1d8", "range": 80, "long": 320}
HOLD = {"name": "Hold", "spell": True, "level": 2, "damage": "", "save": "wis", "range": 60}
HOLD |= {"inflicts": "held", "concentration": True}
BLAST = {"name": "Blast", "spell": True, "level": 3, "damage": "2d6", "type": "fire"}
BLAST |= {"save": "dex", "half": True, "range": 120, "radius": 10}
DART = {"name": "Dart", "spell": True, "damage": "1d10", "range": 120}
CASTER = {"dc": 13, "slots_1": 2, "slots_2": 1, "slots_3": 2, "weapons": [HOLD, BLAST, DART]}


def duel(ada=None, orc=None, *more, dice="off", **top):
    """Ada goes first, then the Orc, then any others."""
    session = fight(
        "fifth-edition",
        player("Ada", **{"hp": 30, "initiative": 20, "weapons": [SWORD, BOW]} | (ada or {})),
        enemy(
            "Orc",
            **{"kind": "monster", "hp": 30, "ac": 15, "initiative": 10, "weapons": [SWORD]}
            | (orc or {}),
        ),
        *more,
        **top,
    )
    play(session, f"dice {dice}")
    return session


def test_an_action_a_bonus_action_and_split_movement():
    play(
        duel({"grants": ["quick-disengage", "quick-dash"]}),
        """
        refuse turn Orc
        turn Ada
        do move 10
        do attack
        hit 7
        expect Orc hp 23
        refuse do attack because action used
        refuse do dash
        refuse do move 25 because only 20 ft left
        do quick-dash
        refuse do quick-disengage because bonus action used
        do move 50
        refuse do move 5
        end
        turn Orc
        end
        expect round 2
        turn Ada
        expect Ada move 30
        expect Ada action 1
        """,
    )


def test_extra_attacks_share_one_action_and_a_shove_replaces_one():
    session = duel({"attacks": 2})
    play(session, "turn Ada\ndo shove\nhit\nexpect Orc has prone\ndo move 5\ndo attack\nmiss")
    play(session, "refuse do attack")
    play(duel({"attacks": 2}), "turn Ada\ndo dodge\nrefuse do attack")


def test_two_light_weapons():
    knives = [{"name": name, "light": True} for name in ("Left", "Right")]
    session = duel({"weapons": knives})
    play(session, "turn Ada\nrefuse do off-hand-attack\ndo attack with Left\nmiss")
    assert "with Right" in play(session, "refuse do off-hand-attack with Left\ndo off-hand-attack")


def test_initiative_is_rolled_once():
    session = fight("fifth-edition", player("A", initiative_bonus=3), enemy("B"), dice="typed")
    play(session, "roll 10 12\nexpect A initiative 13\nturn A\nend\nturn B\nend")
    play(session, "expect round 2\nturn A\nexpect B initiative 12")


@pytest.mark.parametrize(
    ("faces", "ac", "hp"),
    [
        ("10 4", 15, 23),  # Meeting the AC hits.
        ("9", 15, 30),
        ("20 4 5", 15, 18),  # A critical doubles the dice, not the bonus.
        ("20 1 1", 40, 25),
        ("1", 2, 30),
    ],
)
def test_attack_rolls(faces, ac, hp):
    session = duel(None, {"ac": ac}, dice="typed")
    play(session, f"turn Ada\ndo attack\nroll {faces}\nexpect Orc hp {hp}\nend")


@pytest.mark.parametrize(
    ("before", "attack", "chance"),
    [
        ("", "", Fraction(11, 20)),
        ("effect Orc prone", "", 1 - Fraction(9, 20) ** 2),
        ("effect Orc prone", "with Bow distance=30", Fraction(11, 20) ** 2),
        ("effect Orc restrained\neffect Orc prone\neffect Ada poisoned", "", Fraction(11, 20)),
        ("", "with Bow distance=100", Fraction(11, 20) ** 2),
        ("", "with Bow distance=5", Fraction(11, 20) ** 2),
        ("", "cover=three-quarters", Fraction(6, 20)),
        ("effect Ada blessed", "", Fraction(12 + 13 + 14 + 15, 80)),
        ("set Orc ac 40", "", Fraction(1, 20)),
    ],
)
def test_odds(before, attack, chance):
    session = duel()
    play(session, f"turn Ada\n{before}")
    assert [one.chance for one in odds(session, f"attack at Orc {attack}")] == [chance]


def test_the_log_shows_the_working():
    log = play(
        duel(dice="typed"),
        "turn Ada\neffect Ada blessed\neffect Orc blinded\ndo attack cover=half\nroll 3 9 3 2",
    )
    assert "2d20kh1 (3, 9) +1d4 (3) +5 = 17 against AC 17, hit" in log
    assert all(words in log for words in ("Blessed +1d4", "Cover +2", "(advantage)"))


def test_temporary_hit_points_resistance_and_vulnerability():
    orc = {"temp_hp": 4, "resistances": ["slashing"], "vulnerabilities": ["cold"]}
    play(
        duel(None, orc | {"immunities": ["fire"]}),
        """
        turn Ada
        do attack
        hit 11  # The weapon's own type, halved and rounded down.
        expect Orc temp_hp 0
        expect Orc hp 29
        damage Orc 9 fire
        damage Orc 3 cold
        expect Orc hp 23
        """,
    )


def test_an_opportunity_attack_without_a_map():
    session = duel(None, None, enemy("Far", initiative=1))
    play(session, "turn Ada\ndo attack at Orc\nmiss\ndo move 10")
    assert offers(session, "ask") == ["Orc opportunity-attack"]
    assert offers(session, "quiet") == ["Far opportunity-attack"]
    play(
        session,
        """
        react Orc opportunity-attack
        hit 5
        expect Ada hp 25
        do move 10
        refuse react Orc opportunity-attack because reaction used
        end
        turn Orc
        expect Orc reaction 1
        do disengage
        do move
        refuse react Ada opportunity-attack
        """,
    )


def test_on_a_map_only_leaving_reach_provokes():
    session = duel({"hex": "C3"}, {"hex": "D3"}, map={"size": "9x5"})
    play(session, "turn Ada\ndo move to C2")
    assert offers(session) == []
    play(session, "do move to A2")
    assert offers(session, "ask") == ["Orc opportunity-attack"]
    play(session, "expect Ada hex C2\nreact Orc opportunity-attack\nmiss\nexpect Ada hex A2")
    play(session, "expect Ada move 15\nrefuse do attack with Sword because too far")


def test_a_long_weapon_provokes_at_its_own_edge():
    session = duel({"hex": "C3"}, {"hex": "D3", "weapons": [SWORD | {"reach": 10}]}, map={})
    play(session, "turn Ada\ndo move to B3")
    assert offers(session) == []
    play(session, "do move to A3\nreact Orc opportunity-attack\nhit 30\nexpect Ada hex B3")


def test_a_readied_action():
    session = duel()
    play(session, "turn Ada\ndo ready attack\nend\nturn Orc\ndo dash")
    assert offers(session) == ["Ada attack"]
    play(session, "react Ada attack at Orc\nhit 6\nexpect Orc hp 24\nexpect Ada reaction 0")
    play(session, "expect Ada lacks readied")
    play(duel(), "turn Ada\ndo ready move\nend\nturn Orc\nend\nturn Ada\nexpect Ada lacks readied")


def counterers(dice="off"):
    both = CASTER | {"grants": ["counterspell"], "slots_5": 1}
    return duel(both, both | {"spell_ability": 3}, dice=dice)


def test_a_counterspell_stops_a_spell_and_both_slots_are_spent():
    play(
        counterers(),
        """
        turn Ada
        do cast with Blast
        react Orc counterspell
        pass
        refuse hit 7
        expect Ada slots_3 1
        expect Orc slots_3 1
        expect Ada action 0
        """,
    )


def test_a_counterspell_is_answered_by_a_counterspell():
    play(
        counterers(),
        """
        turn Ada
        do cast with Blast
        react Orc counterspell
        react Ada counterspell
        refuse react Orc counterspell
        hit 7
        expect Orc hp 23
        expect Ada slots_3 0
        """,
    )


@pytest.mark.parametrize(("face", "rest", "hp"), [(12, "", 30), (11, "roll 1 3 4", 23)])
def test_countering_a_higher_spell_is_a_check_against_ten_plus_its_level(face, rest, hp):
    script = f"turn Ada\ndo cast with Blast slot=5\nreact Orc counterspell\nroll {face}\n{rest}"
    play(counterers("typed"), f"{script}\nexpect Orc hp {hp}\nend")


@pytest.mark.parametrize(("face", "rest", "hp"), [(14, "", 30), (15, "roll 4", 23)])
def test_shield_counts_against_the_attack_that_hit(face, rest, hp):
    session = duel(None, {"grants": ["shield"], "slots_1": 1}, dice="typed")
    play(session, f"turn Ada\ndo attack\nroll {face}\nreact Orc shield\n{rest}\nexpect Orc hp {hp}")
    play(session, "expect Orc slots_1 0\nend\nturn Orc\nexpect Orc lacks shielded")


def test_an_area_has_one_damage_roll_and_a_save_each():
    rat = enemy("Rat", hp=20, dex_save=3, initiative=1, hex="H2")
    session = duel(CASTER | {"hex": "A1"}, {"hex": "H1"}, rat, dice="typed", map={})
    play(session, "turn Ada\ndo cast at Orc with Blast\nroll 12 6 3 10")
    play(session, "expect Orc hp 21\nexpect Rat hp 16\nexpect Ada hp 30")


def test_after_a_bonus_action_spell_only_a_cantrip():
    session = duel(CASTER | {"grants": ["healing-word"]})
    play(session, "turn Ada\ndo healing-word at Ada\nrefuse do cast with Hold\ndo cast with Dart")
    session = duel(CASTER | {"grants": ["healing-word"]})
    play(session, "turn Ada\ndo cast with Hold\nmiss\nrefuse do healing-word at Ada")
    play(session, "end\nturn Orc\nend\nturn Ada\nrefuse do cast with Hold because no level 2 slot")


def holding(dice="typed"):
    session = duel(CASTER | {"con_save": 2, "hp": 60, "grants": ["bless"]}, dice="typed")
    play(session, f"turn Ada\ndo cast with Hold\nroll 12\nexpect Orc has paralyzed\ndice {dice}")
    return session


@pytest.mark.parametrize(
    ("damage", "face", "kept"), [(5, 8, "has"), (5, 7, "lacks"), (25, 10, "has"), (26, 10, "lacks")]
)
def test_concentration_is_dc_ten_or_half_the_damage(damage, face, kept):
    script = f"damage Ada {damage}\nroll {face}"
    play(holding(), f"{script}\nexpect Ada {kept} concentrating\nexpect Orc {kept} held")


def test_with_dice_off_the_table_says_whether_concentration_holds():
    session = holding("off")
    play(session, "damage Ada 30")
    assert session.question.title == "Ada's concentration save: 1d20+2 against DC 15"
    play(session, "pass\nexpect Orc has held\ndamage Ada 1\nchoose failed\nexpect Orc lacks held")


@pytest.mark.parametrize("how", ["effect Ada stunned", "damage Ada 60", "remove Ada"])
def test_concentration_ends_with_the_caster(how):
    play(holding(), f"{how}\nexpect Orc lacks held")


def test_a_second_spell_ends_the_first_and_the_held_save_each_turn():
    script = "end\nturn Orc\nrefuse do attack\nrefuse do move\nend\nroll 12\nexpect Orc has held"
    play(holding(), f"{script}\nturn Ada\ndo bless at Ada\nexpect Orc lacks held")
    play(holding(), "end\nturn Orc\nend\nroll 13\nexpect Orc lacks held")


def test_bless_reaches_each_target():
    session = duel(CASTER | {"grants": ["bless"]}, None, player("Bo", initiative=1))
    play(session, "turn Ada\ndo bless at Ada and Bo\nexpect Ada has blessed\nexpect Bo has blessed")
    play(session, "clear Ada concentrating\nexpect Bo lacks blessed")


def test_a_hit_from_five_feet_on_the_paralyzed_is_critical():
    session = duel(dice="typed")
    play(session, "effect Orc paralyzed\nturn Ada\ndo attack\nroll 2 10 1 1\nexpect Orc hp 25")


def test_legendary_actions_come_one_at_a_time_and_return_on_its_turn():
    others = [player(name, initiative=n) for name, n in (("Bo", 15), ("Cy", 12))]
    play(
        duel(None, {"legendary_actions": 2}, *others),
        """
        turn Ada
        refuse react Orc legendary-attack at Ada
        end
        react Orc legendary-attack at Bo
        hit 4
        expect Bo hp 6
        refuse react Orc legendary-attack at Bo
        turn Bo
        end
        react Orc legendary-move
        turn Cy
        end
        refuse react Orc legendary-attack at Cy
        expect Orc reaction 1
        turn Orc
        expect Orc legendary 2
        end
        refuse react Orc legendary-attack at Cy
        """,
    )


def fallen():
    session = duel(None, None, player("Bo", initiative=1), dice="typed")
    play(session, "damage Ada 35\nexpect Ada has unconscious\nexpect Ada death_failures 0")
    return session


@pytest.mark.parametrize(
    ("faces", "end"),
    [
        ((10, 9, 10, 19), "has stable"),
        ((9, 10, 2, 5), "has dead"),
        ((1, 9), "has dead"),
        ((9, 20), "hp 1"),
    ],
)
def test_death_saves(faces, end):
    turns = "\nend\nturn Orc\nend\nturn Bo\nend\n".join(f"turn Ada\nroll {n}" for n in faces)
    play(fallen(), f"{turns}\nexpect Ada {end}")


def test_damage_and_healing_at_zero():
    session = fallen()
    play(session, "damage Ada 1\nexpect Ada death_failures 1\nheal Ada 4\nexpect Ada lacks dying")
    play(session, "expect Ada death_failures 0\nturn Ada\ndo stand\nexpect Ada move 15")
    play(session, "damage Ada 34\nexpect Ada has dead")


def test_a_side_that_is_all_dying_has_lost_until_one_is_healed():
    session = duel()
    play(session, "damage Ada 30\nexpect winner enemies\nheal Ada 1")
    assert session.fight.winners == []


def test_a_breath_recharges_on_five_or_six():
    breath = {"name": "Breath", "damage": "4", "save": "dex", "range": 15, "recharge": True}
    session = duel(None, {"weapons": [breath]}, dice="typed")
    again = "end\nturn Ada\nend\nturn Orc"
    play(session, f"turn Ada\nend\nturn Orc\ndo power\nroll 2\nexpect Ada hp 26\n{again}\nroll 4")
    play(session, f"refuse do power\n{again}\nroll 5\ndo power")


def test_on_a_map_a_legendary_attack_is_offered_only_with_a_foe_in_reach():
    wyrm = enemy("Wyrm", hex="E1", initiative=1, legendary_actions=2, weapons=[{"name": "Claw"}])
    session = fight(
        "fifth-edition", player("Ada", hex="A1", initiative=9), wyrm, map={"size": "6x1"}
    )
    play(session, "turn Ada\nend")
    assert offers(session) == ["Wyrm legendary-move"]
    play(session, "place Ada D1")
    assert "Wyrm legendary-attack" in offers(session)


def test_the_petrified_cannot_act_and_take_half_damage_once_and_no_poison():
    session = duel(orc={"resistances": ["fire"]})
    play(session, "effect Orc petrified\ndamage Orc 9\ndamage Orc 8 fire\ndamage Orc 9 poison")
    play(session, "expect Orc hp 22\nturn Ada")
    assert odds(session, "attack")[0].chance == 1 - Fraction(9, 20) ** 2
    play(session, "end\nturn Orc\nrefuse do attack\nrefuse do move 5")


@pytest.mark.parametrize("effect", ["Orc blinded", "Ada unseen", "Ada invisible"])
def test_what_cannot_be_seen_draws_no_opportunity_attack_and_cannot_be_dodged(effect):
    session = duel()
    play(session, f"pair Ada Orc distance 5\neffect {effect}\neffect Orc dodging\nturn Ada")
    assert odds(session, "attack")[0].chance == 1 - Fraction(9, 20) ** 2
    play(session, "do move 10")
    assert "Orc opportunity-attack" not in offers(session)


@pytest.mark.parametrize("effect", ["poisoned", "frightened"])
def test_poison_and_fear_hamper_the_check_to_counter_a_spell(effect):
    session = duel({"slots_1": 1, "slots_4": 1}, {"grants": ["counterspell"]}, dice="typed")
    play(session, f"effect Orc {effect}\nturn Ada\ndo other-spell slot=4\nreact Orc counterspell")
    assert "failed" in play(session, "roll 18 3")


def test_poison_hampers_initiative():
    ada = player("Ada", initiative_bonus=2, effects=[{"name": "poisoned"}])
    play(fight("fifth-edition", ada, dice="typed"), "roll 18 3\nexpect Ada initiative 5")
