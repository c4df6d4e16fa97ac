"""The Black Witch and its licence. It has 6 HP, Armor 1, Evasion 10 and Save Target 11."""

import pytest

from playing import offers, play
from roundkeeper.engine import commands
from roundkeeper.engine.views import previews
from sparring import BLADE, GUN, ally, built, modifiers, npc, played

LASER = GUN | {"name": "Laser", "damage": "4 energy"}


def witch(*systems, **more):
    return built("Black Witch", systems=systems, **more)


def test_repulsor_field_halves_kinetic_alone_after_armor():
    script = """
        damage Ada 5 kinetic
        expect Ada hp 4
        damage Ada 3 energy
        expect Ada hp 2
    """
    played(script, witch(), npc())


@pytest.mark.parametrize(("face", "hp"), [(5, 10), (4, 6)])
def test_mag_parry_turns_a_shot_from_an_ally_on_five(face, hp):
    script = f"""
        force turn Rex
        do skirmish at Bo
        roll 15
        react Ada mag-parry
        roll {face}
        pass
        expect Bo hp {hp}
    """
    played(script, witch(hex="B2"), ally(hex="C2"), npc(hex="H2"))


@pytest.mark.parametrize(
    ("weapon", "hex", "attack"),
    [
        (LASER, "C2", "do skirmish at Ada\nroll 15"),
        (GUN, "D2", "do skirmish at Bo\nroll 15"),
        (GUN, "C2", "effect Ada invisible\ndo skirmish at Ada\nroll 4 15"),
    ],
)
def test_mag_parry_is_not_for_energy_a_far_ally_or_the_invisible(weapon, hex, attack):
    others = ally(hex=hex), npc(hex="H2", weapons=[weapon])
    session = played(f"force turn Rex\n{attack}", witch(hex="B2"), *others)
    assert offers(session)
    assert "Ada mag-parry" not in offers(session)


def test_mag_parry_works_once_a_round_with_dice_off():
    script = """
        force turn Rex
        do skirmish at Ada
        hit 5
        react Ada mag-parry
        roll 6
        expect Ada hp 6
        end
        force turn Zed
        do skirmish at Ada
        hit 5
        refuse react Ada mag-parry
    """
    played(script, witch(), npc(), npc("Zed"), dice="off")


def test_mag_field_stops_shots_drags_metal_and_hurls_what_it_caught():
    script = """
        turn Ada
        do mag-field at F4
        expect Ada core_power 0
        end
        turn Zed
        do skirmish at Rex with Gun
        expect Ada stopped-shots 1
        end
        turn Rex
        roll 10
        expect Rex hex F4
        expect Rex has immobilized
        do skirmish at Ada
        expect Ada stopped-shots 2
        expect Ada hp 6
        end
        turn Ada
        end
        roll 6 3 4
        expect Rex hp 33
        expect Rex lacks immobilized
        expect Rex lacks in-mag-field
    """
    played(script, witch(hex="B4"), npc(hex="H4"), npc("Zed", hex="M4"))


def test_mag_field_lets_energy_through_and_is_difficult_ground():
    script = """
        turn Ada
        do mag-field at F4
        do move to C4
        roll 11
        expect Ada move 3
        end
        turn Rex
        do skirmish at Ada
        roll 15
        pass
        expect Ada hp 3
        expect Ada stopped-shots 0
    """
    played(script, witch(hex="B4"), npc(hex="L4", weapons=[LASER]))


def test_mag_field_takes_those_named_with_no_map():
    script = """
        turn Ada
        do mag-field at Rex
        end
        turn Rex
        roll 3
        expect Rex has immobilized
        do skirmish at Ada
        expect Ada stopped-shots 1
    """
    played(script, witch(), npc())


def test_ferrous_lash_knocks_down_a_foe_that_it_drags_into_a_wall():
    script = """
        paint wall J2
        turn Ada
        refuse do ferrous-lash at Zed because beyond
        do ferrous-lash at Rex
        roll 10
        choose K2
        expect Rex hex I2
        expect Rex has prone
    """
    played(script, witch("Ferrous Lash", hex="B2"), npc(hex="G2"), npc("Zed", hex="L5"))


def test_ferrous_lash_moves_an_ally_with_no_save():
    script = """
        turn Ada
        do ferrous-lash at Bo
        choose I2
        expect Bo hex I2
        expect Bo lacks prone
    """
    played(script, witch("Ferrous Lash", hex="B2"), ally(hex="D2"), npc(hex="L5"))


def test_iceout_drone_shuts_out_tech_until_it_is_moved():
    script = """
        turn Ada
        do iceout-drone at F2
        expect Ada iceout-drone 1
        refuse do lock-on at Rex because immune
        end
        turn Rex
        refuse do invade at Ada because ICEOUT
        end
        turn Ada
        do move-iceout-drone at F6
        do lock-on at Rex
        expect Rex has lock-on
    """
    played(script, witch("ICEOUT Drone", hex="B2"), npc(hex="G2"))


def test_perimeter_command_plate_attracts_until_a_save_or_its_end():
    script = """
        turn Ada
        do perimeter-command-plate at F2 attract
        expect Command Plate hp 20
        end
        turn Rex
        do move to F2
        roll 10
        expect Rex has immobilized
        do leave-plate
        roll 11
        expect Rex lacks immobilized
        end
        roll 2
        expect Rex has immobilized
        damage Command Plate 20
        expect Rex lacks immobilized
    """
    played(script, witch("Perimeter Command Plate", hex="B2"), npc(hex="E2"))


def test_perimeter_command_plate_repulses_foes_and_lifts_allies():
    script = """
        turn Ada
        do perimeter-command-plate at F2 repulse
        end
        turn Rex
        do move to F2
        roll 10
        choose I2
        expect Rex hex I2
        end
        turn Bo
        do move to F2
        choose C2
        expect Bo hex C2
    """
    played(script, witch("Perimeter Command Plate", hex="B4"), npc(hex="E2"), ally(hex="F1"))


def test_black_ice_module_counts_up_and_rolls_over():
    session = played("force turn Rex", witch("Black ICE Module"), npc())
    for difficulty in (1, 2, 3, 1):
        assert f"Black ICE Module +{difficulty} difficulty" in modifiers(session, "invade at Ada")
        play(session, "force do invade at Ada\nroll 1" + " 1" * difficulty)
    assert not any("ICE" in one for one in modifiers(session, "skirmish at Ada"))


@pytest.mark.parametrize(("weapon", "hp"), [(GUN, 8), (LASER, 6)])
def test_magnetic_shield_is_soft_cover_that_resists_shells(weapon, hp):
    script = f"""
        turn Ada
        refuse do magnetic-shield at F1 through=F4 because adjacent
        do magnetic-shield at D1 through=D4
        end
        turn Rex
        refuse do move to D3
        do skirmish at Bo
        roll 15 1
        pass
        expect Bo hp {hp}
    """
    others = ally(hex="B3"), npc(hex="G3", weapons=[weapon])
    log = played(script, witch("Magnetic Shield", hex="C2"), *others).played
    assert "Soft cover" in log


def test_magnetic_shield_shelters_those_named_with_no_map_but_not_from_blades():
    script = """
        turn Ada
        do magnetic-shield at Bo
        end
        turn Rex
        do barrage at Bo with Gun and Blade
        roll 15 1
        pass
        roll 15
        pass
        expect Bo hp 4
    """
    played(script, witch("Magnetic Shield"), ally(), npc(weapons=[GUN, BLADE]))


def test_magnetic_cannon_pulls_even_on_a_miss():
    script = """
        turn Ada
        do skirmish at Rex
        roll 1 1
        roll 2
        roll 10 11
        expect Rex hex D2
        expect Zed hex I2
    """
    ada = witch(weapons=["Magnetic Cannon"], hex="B2")
    played(script, ada, npc(hex="G2"), npc("Zed", hex="I2"), npc("Off", hex="G5"))


@pytest.mark.parametrize(
    ("damage", "hit", "parried"),
    [("6", "hit 6", True), ("6 energy", "hit 6", False), ("6 kinetic", "hit 6 energy", False)],
)
def test_mag_parry_goes_by_the_type_that_would_land(damage, hit, parried):
    rex = npc(weapons=[{"name": "Gun", "damage": damage, "range": 10}])
    session = played(f"force turn Rex\ndo skirmish at Ada\n{hit}", witch(), rex, dice="off")
    assert ("Ada mag-parry" in offers(session)) == parried


@pytest.mark.parametrize("forcing", ["Magnetic Cannon", "Concussion Missiles"])
def test_magnetic_cannon_and_its_like_say_that_a_save_has_no_odds(forcing):
    ref = played("turn Ada", witch(weapons=[forcing, "Pistol"]), npc()).ref
    for weapon, said in ((forcing, True), ("Pistol", False)):
        part = commands.Part("skirmish", weapons=[weapon])
        doubts = previews.on_turn(ref, ref.active, part).doubts
        assert (f"no odds for a save from {forcing}" in doubts) == said
