"""The Lancaster and its licence. It has 10 Repairs."""

import pytest

from playing import play
from sparring import ally, built, modifiers, npc, played


def test_combat_repair_rebuilds_a_wreck_for_four_repairs():
    script = """
        turn Ada
        refuse do combat-repair at Bo
        damage Bo 40
        do combat-repair at Bo
        expect Ada repairs 6
        expect Bo hp 1
        expect Bo structure 1
        expect Bo stress 1
        end
        force turn Bo
        do boost
    """
    played(script, built("Lancaster"), ally(), npc(), dice="off")


def test_redundant_systems_lend_a_repair_that_returns_if_unspent():
    script = """
        set Bo repairs 0
        damage Bo 6
        turn Bo
        refuse do stabilize repair
        react Ada redundant-systems at Bo
        react Ada redundant-systems at Bo
        do stabilize repair
        expect Bo hp 10
        end
        expect Ada repairs 9
        expect Bo repairs 0
        pair Ada Bo range 2
        refuse react Ada redundant-systems at Bo because not adjacent
    """
    played(script, built("Lancaster"), ally(), npc())


@pytest.mark.parametrize("stunned", ["Ada", "Bo"])
def test_supercharger_helps_an_ally_until_either_is_stunned(stunned):
    script = f"""
        turn Ada
        do supercharger at Bo
        refuse do skirmish at Bo with Latch Drone because latched on
        end
        turn Rex
        do invade at Bo
        roll 15
        expect Bo lacks impaired
        end
        turn Bo
        do skirmish at Rex
        roll 5 3
        expect Rex hp 36
        end
        force turn Ada
        expect Ada heat 1
        effect {stunned} stunned
        expect Bo lacks supercharged
        expect Ada lacks supercharger
    """
    played(script, built("Lancaster"), ally(), npc())


@pytest.mark.parametrize(("payer", "own", "theirs"), [("Ada", 9, 5), ("Bo", 10, 4)])
def test_latch_drone_mends_an_ally_against_evasion_eight(payer, own, theirs):
    script = f"""
        damage Bo 9
        turn Ada
        refuse do skirmish at Rex with Latch Drone because only for allies
        do skirmish at Bo with Latch Drone
        roll 8
        choose {payer}
        expect Bo hp 8
        expect Ada repairs {own}
        expect Bo repairs {theirs}
    """
    played(script, built("Lancaster"), ally(hp=11, evasion=14), npc())


def test_aceso_stabilizer_shields_and_protects_while_the_shield_lasts():
    script = """
        turn Ada
        do aceso-stabilizer at Bo
        expect Bo overshield 6
        expect Ada aceso-stabilizer 2
        damage Bo 5
        effect Bo jammed
        expect Bo lacks jammed
        damage Bo 1
        effect Bo jammed
        expect Bo has jammed
    """
    played(script, built(systems=["Aceso Stabilizer"], grit=2), ally(), npc())


def test_cutter_mkii_plasma_torch_cuts_through_objects():
    script = """
        turn Ada
        do jericho-deployable-cover
        set Jericho Cover armor 2
        set Jericho Cover hp 20
        do skirmish at Jericho Cover
        roll 12
        expect Jericho Cover hp 10
        do free skirmish at Rex
        roll 12
        expect Rex hp 38
        expect Rex heat 1
    """
    weapons, systems = ["Cutter MkII Plasma Torch"], ["Pattern-A Jericho Deployable Cover"]
    played(script, built(weapons=weapons, systems=systems), npc())


def test_restock_drone_serves_one_adjacent_ally_once_it_is_primed():
    script = """
        set Bo heat 5
        set Bo Gun.loaded no
        effect Bo jammed from Rex
        turn Ada
        do restock-drone at D3
        expect Ada lacks restock-at-hand
        end
        expect Cy lacks restock-at-hand
        force turn Bo
        do activate-restock-drone
        roll 3
        expect Bo heat 2
        expect Bo lacks jammed
        expect Bo Gun.loaded yes
        expect Ada lacks restock-at-hand
    """
    side = built(systems=["Restock Drone"], hex="C3"), ally(hex="E3"), ally("Cy", hex="F3")
    played(script, *side, npc(hex="T3"))


@pytest.mark.parametrize(
    ("name", "roll", "slowed", "burn"),
    [("Bo", "", "has", 0), ("Rex", "roll 9", "has", 0), ("Rex", "roll 10", "lacks", 3)],
)
def test_whitewash_sealant_spray_slows_and_puts_out_burn(name, roll, slowed, burn):
    script = f"""
        set {name} burn 3
        turn Ada
        do whitewash-sealant-spray at {name}
        {roll}
        expect {name} {slowed} slowed
        expect {name} burn {burn}
    """
    played(script, built(systems=["Whitewash Sealant Spray"]), ally(), npc())


def test_whitewash_sealant_spray_makes_difficult_ground():
    script = """
        turn Ada
        do whitewash-sealant-spray at E3
        do move to E3
        expect Ada move 0
    """
    played(script, built(systems=["Whitewash Sealant Spray"], hex="C3"), npc(hex="T3"))


def test_cable_winch_system_ties_on_and_speaks_up_when_stretched():
    script = """
        turn Ada
        do cable-winch-system at Rex
        roll 10
        expect Rex lacks cabled
        do free cable-winch-system at Bo
        expect Bo has cabled
        do move to G3
    """
    session = played(
        script,
        built(systems=["Cable Winch System"], hex="C3"),
        ally(hex="B3"),
        npc(hex="B2", size=0.5, weapons=[]),
    )
    assert "The cable holds" not in session.played
    assert "The cable holds Bo and Ada within 5" in play(session, "do boost to I3\npass")


def test_mule_harness_carries_riders_up_to_its_size_and_drops_them_prone():
    script = """
        turn Bo
        do mule-harness
        expect Bo hex C3
        end
        force turn Cy
        refuse do mule-harness because no room
        end
        force turn Ada
        do move to H3
        expect Bo hex H3
        end
        force turn Rex
    """
    side = (
        built("Lancaster", systems=["MULE Harness"], hex="C3"),
        ally(hex="B3"),
        ally("Cy", hex="C2"),
    )
    session = played(script, *side, npc(hex="P3"))
    assert modifiers(session, "skirmish at Bo") == ["Soft cover +1 difficulty"]
    play(session, "effect Ada stunned\nexpect Bo has prone\nexpect pair Ada Bo range 1")


def test_mule_harness_lets_a_rider_walk_off():
    script = """
        turn Bo
        do mule-harness
        do move to F3
        expect Bo hex F3
        expect Bo lacks riding
        expect Bo lacks prone
    """
    played(
        script,
        built("Lancaster", systems=["MULE Harness"], hex="C3"),
        ally(hex="B3"),
        npc(hex="P3"),
    )


def test_latch_drone_stays_out_of_a_barrage_at_a_foe_and_joins_one_that_names_an_ally():
    script = """
        damage Bo 6
        turn Ada
        do barrage at Rex
        hit 4
        expect Rex hp 36
        end
        force turn Ada
        do barrage at Rex and Bo with Assault Rifle and Latch Drone
        hit 4
        hit
        choose Ada
        expect Bo hp 9
    """
    played(script, built("Lancaster", weapons=["Assault Rifle"]), ally(), npc(), dice="off")
