"""The Death's Head and its licence. Its ranged attacks have a flat +1."""

from fractions import Fraction

import pytest

from playing import odds, play
from sparring import built, modifiers, npc, played


def head(*systems, weapons=("Assault Rifle",), **more):
    return built("Death's Head", systems=systems, weapons=weapons, **more)


def test_neurolink_rerolls_only_the_first_ranged_attack():
    script = """
        turn Ada
        do barrage at Rex with Pistol and Pistol 2
        roll 2
        react Ada neurolink
        roll 12 3
        roll 2
        refuse react Ada neurolink
        expect Rex hp 36                # 3, and then Reliable 1.
    """
    played(script, head(weapons=["Pistol", "Pistol"]), npc())


def test_perfected_targeting_is_flat_and_for_ranged_attacks_alone():
    session = played("turn Ada", head(weapons=["Assault Rifle", "Tactical Knife"]), npc())
    assert odds(session, "skirmish at Rex with Assault Rifle")[0].chance == Fraction(14, 20)
    assert odds(session, "skirmish at Rex with Tactical Knife")[0].chance == Fraction(13, 20)
    assert odds(session, "invade at Rex")[0].chance == Fraction(13, 20)


MARK = """
    turn Ada
    refuse do mark-for-death at Rex
    do neural-shunt
    expect Ada core_power 0
    refuse do mark-for-death at Rex range=5 because within 5
    do mark-for-death at Rex range=8
    refuse do move 1
    end
    turn Rex
    end
    turn Ada
"""


@pytest.mark.parametrize(
    ("shot", "hp"),
    [
        ("\nroll 19 4 1 6 5 1 1", 25),
        ("\nroll 18 4", 36),
        ("range=5\nroll 19 4 1", 36),
        ("cover=soft\nroll 20 1 4 1", 36),
    ],
)
def test_neural_shunt_adds_to_criticals_far_off_and_in_the_open(shot, hp):
    played(f"{MARK}do skirmish at Rex {shot}\nexpect Rex hp {hp}", head(), npc())


def test_neural_shunt_bars_reactions_until_focus_ceases():
    script = """
        end
        turn Rex
        do skirmish at Ada range=8
        roll 15
        refuse react Ada brace
        end
        turn Ada
        do cease-focus
        do move 1
    """
    played(MARK + script, head(), npc())


def test_high_stress_mag_clamps_warn_of_a_fall_when_prone():
    session = played("effect Ada slowed", head("High-Stress Mag Clamps"), npc())
    assert "falls" not in session.played
    assert "it falls" in play(session, "effect Ada prone")


def test_tracking_bug_defeats_hiding_until_it_is_removed():
    script = """
        turn Ada
        do tracking-bug at Rex
        roll 8
        expect Rex heat 0
        effect Rex invisible
        do skirmish at Rex
        roll 10 5
        expect Rex hp 35
        end
        turn Rex
        refuse do hide because Bugged
        do remove-tracking-bug
        roll 10
        do hide
    """
    assert "HP 40, Structure 1, Speed 4" in played(script, head("Tracking Bug"), npc()).played


def test_core_siphon_helps_the_first_roll_and_hampers_the_rest():
    session = played("turn Ada\ndo core-siphon", head("Core Siphon"), npc())
    script = """
        do invade at Rex
        roll 7 1
        expect Rex heat 2
        do skirmish at Rex
        roll 7 1
        pass
        expect Rex hp 38                # A miss, and Reliable 2.
        end
        expect Ada lacks core-siphon
    """
    play(session, script)


def test_kinetic_compensator_helps_one_ranged_roll_after_a_ranged_miss():
    script = """
        turn Ada
        do invade at Rex
        roll 1
        expect Ada lacks compensating
        do skirmish at Rex
        roll 1
        pass
    """
    session = played(script, head("Kinetic Compensator"), npc())
    assert "Kinetic Compensator +1 accuracy" in modifiers(session, "skirmish at Rex")
    play(session, "force do skirmish at Rex\nroll 1 6 4\nexpect Rex hp 34")
    play(session, "expect Ada lacks compensating")


@pytest.mark.parametrize(
    ("dice", "answer", "said"), [("typed", "roll 15 3", 0), ("off", "miss", 1)]
)
def test_neurolink_speaks_up_only_where_the_table_rolls(dice, answer, said):
    ada = head(weapons=["Assault Rifle"])
    log = played(f"turn Ada\ndo skirmish at Rex\n{answer}", ada, npc(), dice=dice).played
    assert (log.count("Neurolink"), log.count("may roll it again")) == (said, said)
