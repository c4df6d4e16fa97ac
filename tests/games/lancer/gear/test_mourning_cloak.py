"""The Mourning Cloak and its licence. It has 8 HP, Evasion 12 and Speed 5."""

import pytest

from playing import offers, play
from sparring import built, modifiers, npc, played


def cloak(*systems, weapons=("Variable Sword",), **more):
    return built("Mourning Cloak", systems=systems, weapons=weapons, **more)


@pytest.mark.parametrize(("hex", "faces", "hp"), [("H2", "10 1 5", 32), ("D2", "10 1", 37)])
def test_hunter_adds_a_die_against_a_lone_target(hex, faces, hp):
    script = f"turn Ada\ndo skirmish at Rex hunter\nroll {faces}\nexpect Rex hp {hp}"
    played(script, cloak(hex="B2"), npc(hex="C2"), npc("Zed", hex=hex))


def test_hunter_stacks_with_a_variable_sword_critical_once_a_round():
    script = """
        turn Ada
        do skirmish at Rex hunter
        roll 19 1 4 4 4 4
        expect Rex hp 29
        do overcharge
        refuse do skirmish at Rex hunter
    """
    played(script, cloak(), npc())


def test_biotic_components_help_agility_alone():
    session = played("react Ada check hull\nroll 9", cloak(), npc())
    assert "failed" in session.played
    assert "passed" in play(session, "react Ada check agility\nroll 9 1")


def test_stabilize_singularity_makes_teleports_of_moves_and_boosts():
    script = """
        paint wall D1 D2 D3 D4 D5 D6 D7
        turn Ada
        refuse do move to F2
        do stabilize-singularity
        do move to F2
        expect Ada hex F2
        do boost to B2
        expect Ada hex B2
    """
    session = played(script, cloak(hex="B2"), npc(hex="G2"))
    assert not offers(session)


def test_blinkspace_jump_teleports_as_far_as_it_rolls():
    script = """
        turn Ada
        do blinkspace-jump
        roll 1 3 4
        choose J2
        expect Ada hex J2
        expect Ada quick 0
    """
    played(script, cloak(hex="B2"), npc(hex="C2"))


def test_blinkspace_jump_loses_the_mech_on_three_of_a_kind_until_a_rest():
    script = """
        turn Ada
        do blinkspace-jump
        roll 2 2 2
        refuse do move 1
        end
        turn Rex
        refuse do skirmish at Ada
        rest Ada rest
        expect Ada lacks lost-in-blinkspace
    """
    played(script, cloak(), built(name="Bo"), npc())


def test_hunter_logic_suite_stalks_one_target_until_it_draws_blood():
    script = """
        turn Ada
        do stalk-prey at Zed
        roll 8
        force do stalk-prey at Rex
        roll 8
        expect Zed lacks stalked
        end
        turn Rex
        do skirmish at Ada
        roll 4 15
        pass
        expect Ada hp 4
    """
    session = played(script, cloak("Hunter Logic Suite"), npc(), npc("Zed"))
    assert "Ada is Invisible" in session.played
    assert not any("Invisible" in one for one in modifiers(session, "invade at Ada"))


def test_hunter_logic_suite_terrifies_a_target_out_of_coming_closer():
    script = """
        turn Ada
        do terrify at Rex
        roll 8
        expect Rex has impaired
        expect Rex heat 2
        end
        turn Rex
        refuse do move to F2 because terrified
        do move to H2
    """
    played(script, cloak("Hunter Logic Suite", hex="B2"), npc(hex="G2"))


def test_singularity_motivator_teleports_once_a_round_after_damage():
    script = """
        force turn Rex
        do skirmish at Ada
        roll 15
        react Ada exposed-singularity
        roll 3
        choose B2
        expect Ada hex B2
        expect Ada hp 4
        damage Ada 1
        refuse react Ada exposed-singularity
    """
    played(script, cloak("Singularity Motivator", hex="E2"), npc(hex="J2"))


def test_fade_cloak_is_untouchable_but_for_a_low_roll():
    script = """
        turn Ada
        do fade-cloak
        refuse do skirmish at Rex because Intangible
        do move to E2
        end
        turn Rex
        refuse do skirmish at Ada
        end
        turn Ada
        roll 3
        expect Ada lacks out-of-phase
        end
        turn Rex
        end
        turn Ada
        roll 4
        expect Ada has out-of-phase
        do fade-cloak
        expect Ada lacks out-of-phase
    """
    played(script, cloak("FADE Cloak", hex="B2"), npc(hex="C2"))


@pytest.mark.parametrize(("faces", "offered"), [("19 1 2 2", True), ("18 1 2", False)])
def test_fold_knife_teleports_after_a_critical(faces, offered):
    ada = cloak(weapons=["Fold Knife"], hex="D2")
    session = played(f"turn Ada\ndo skirmish at Rex\nroll {faces}", ada, npc(hex="E2"))
    assert ("Ada fold-knife" in offers(session)) == offered
    if offered:
        play(session, "react Ada fold-knife to B2\nexpect Ada hex B2")


@pytest.mark.parametrize(("faces", "hp"), [("19 1 2 5", 32), ("18 1", 37)])
def test_variable_sword_adds_a_die_to_a_critical(faces, hp):
    played(f"turn Ada\ndo skirmish at Rex\nroll {faces}\nexpect Rex hp {hp}", cloak(), npc())


def test_hunter_logic_suite_terrifies_with_no_map():
    script = """
        turn Ada
        do terrify at Rex range=5
        roll 8
        end
        turn Rex
        refuse do move toward Ada because terrified
        do move toward Ada gap 7
        do move 1
    """
    log = played(script, cloak("Hunter Logic Suite"), npc()).played
    assert log.count("may not bring it closer to Ada") == 1


@pytest.mark.parametrize("slowed", [False, True])
def test_singularity_motivator_and_fold_knife_are_moves_that_slowed_bars(slowed):
    ada = cloak("Singularity Motivator", weapons=["Fold Knife"])
    start = "effect Ada slowed\n" * slowed
    session = played(f"{start}turn Ada\ndo skirmish at Rex\nroll 20 1 1 1", ada, npc())
    assert ("Ada fold-knife" in offers(session)) != slowed
    session = played(f"{start}turn Ada\ndamage Ada 1", ada, npc())
    assert ("Ada exposed-singularity" in offers(session)) != slowed
