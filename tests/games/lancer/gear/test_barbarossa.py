"""The Barbarossa and its licence. It is Size 3, with 10 HP, Armor 2 and Save Target 10."""

import pytest

from playing import play, player
from roundkeeper.storage import party
from sparring import ally, built, modifiers, npc, played

ROLLER = "Roller Directed Payload Charges"
ROUND = "end\nturn Rex\nend\nturn Ada\n"
CHARGE = "turn Ada\ndo charge-rail\n"


def barbarossa(*systems, **more):
    return built("Barbarossa", systems=systems, **more)


def test_pressure_plating_halves_explosive_alone():
    script = """
        damage Ada 8 explosive
        expect Ada hp 7
        damage Ada 6 kinetic
        expect Ada hp 3
    """
    played(script, barbarossa(), npc())


def test_colossus_is_hard_cover_for_an_ally_beside_it():
    script = "pair Ada Bo range 1\npair Ada Cy range 2\nforce turn Rex"
    session = played(script, barbarossa(), ally(), ally("Cy"), npc())
    assert "Hard cover +2 difficulty" in modifiers(session, "skirmish at Bo")
    assert "Hard cover +2 difficulty" not in modifiers(session, "skirmish at Cy")


@pytest.mark.parametrize("upset", ["do move 1\npass", "effect Ada jammed", "effect Ada stunned"])
def test_charge_rail_counts_down_to_one_and_is_reset(upset):
    script = f"""
        {CHARGE}
        expect Ada core_power 0
        expect Ada apocalypse-die 4
        {ROUND * 4}
        expect Ada apocalypse-die 1
        {upset}
        expect Ada apocalypse-die 4
    """
    played(script, barbarossa(), npc())


@pytest.mark.parametrize(
    ("shot", "power"), [("", 1), ("do fire-apocalypse-rail at Rex\nroll 1", 0)]
)
def test_charge_rail_gives_back_core_power_if_it_never_fired(shot, power):
    script = f"{CHARGE}{ROUND}{shot}\nrest Ada rest\nexpect Ada core_power {power}"
    played(script, barbarossa(), npc())


def test_apocalypse_rail_needs_a_charge_a_whole_turn_and_room():
    script = f"""
        {CHARGE}
        refuse do fire-apocalypse-rail at Rex
        {ROUND}
        refuse do barrage at Rex with Apocalypse Rail
        refuse do fire-apocalypse-rail at Rex range=5 because within 5
        refuse do fire-apocalypse-rail at Rex range=23 because beyond
        do fire-apocalypse-rail at Rex range=20
        roll 10 3 4
        expect Rex hp 33
        expect Rex has soft-cover
        expect Rex lacks shredded
        expect Ada apocalypse-die 4
        refuse do move 1
    """
    played(script, barbarossa(), npc())


@pytest.mark.parametrize(
    ("rounds", "faces", "hp", "condition", "lasts"),
    [(2, "2 2 2", 34, "impaired", "lacks"), (3, "2 2 2 2", 32, "stunned", "has")],
)
def test_apocalypse_rail_grows_with_its_charge(rounds, faces, hp, condition, lasts):
    script = f"""
        {CHARGE}{ROUND * rounds}
        do fire-apocalypse-rail at Rex
        roll 10 {faces}
        expect Rex hp {hp}
        expect Rex has shredded
        expect Rex has {condition}
        end
        turn Rex
        expect Rex burn 4
        heal Rex burn
        end
        turn Ada
        end
        expect Rex {lasts} rail-storm
    """
    played(script, barbarossa(hex="B3"), npc(hex="P3"))


def test_apocalypse_rail_wrecks_objects_without_a_roll():
    script = f"""
        force turn Bo
        do perimeter-command-plate at L3
        end
        force {CHARGE}
        end
        force turn Ada
        do fire-apocalypse-rail at L3
        expect Command Plate hp 0
    """
    bo = built(name="Bo", systems=["Perimeter Command Plate"], hex="H3")
    played(script, barbarossa(hex="B3"), bo, npc(hex="S3"))


@pytest.mark.parametrize(("save", "hp", "hex"), [(9, 33, "M3"), (10, 36, "J3")])
def test_roller_directed_payload_charges_grenade_bowls_over_a_target(save, hp, hex):
    script = f"""
        turn Ada
        do roller-grenade at Rex
        roll 4 {save}
        expect Rex hp {hp}
        expect Rex hex {hex}
    """
    played(script, barbarossa(ROLLER, hex="B3"), npc(hex="J3"))


def test_roller_directed_payload_charges_mine_waits_for_a_flier():
    script = """
        turn Ada
        do bouncing-mine at E3
        do move to B3
        end
        turn Rex
        do move to F3
        expect Rex hp 40
        do move to H3
        end
        turn Sky
        do move to E4
        roll 1 2 9
        expect Sky hp 3
        expect Sky lacks flying
        expect Sky has grounded
    """
    sky = built("Dusk Wing", name="Sky", side="enemies", hex="E6")
    played(script, built(systems=[ROLLER], hex="D3"), npc(hex="H3"), sky)


def test_siege_stabilizers_trade_movement_and_close_work_for_range():
    script = """
        turn Ada
        do siege-stabilizers
        refuse do move 1
        refuse do ram at Rex range=1 because melee
        refuse do skirmish at Rex range=5 because within 5
        refuse do skirmish at Rex range=16 because beyond
        do skirmish at Rex range=15
        roll 10 4
        expect Rex hp 36
    """
    session = played(script, barbarossa("Siege Stabilizers", weapons=["Assault Rifle"]), npc())
    play(session, ROUND + "do siege-stabilizers\ndo move 1")


def test_autoloader_drone_reloads_one_weapon_a_round_beside_it():
    script = """
        set Bo Howitzer.loaded no
        set Cy Howitzer.loaded no
        turn Ada
        do autoloader-drone at C2
        end
        force turn Cy
        expect Cy lacks by-autoloader
        end
        force turn Bo
        do autoload
        expect Bo Howitzer.loaded yes
        expect Bo quick 1
        expect Ada lacks by-autoloader
    """
    bo, cy = (built(name=n, weapons=["Howitzer"], hex=h) for n, h in (("Bo", "D2"), ("Cy", "E2")))
    played(script, built(systems=["Autoloader Drone"], hex="B2"), bo, cy, npc(hex="P3"))


@pytest.mark.parametrize(("save", "flying", "slowed"), [(9, "lacks", "has"), (10, "has", "lacks")])
def test_flak_launcher_brings_a_flier_down_unhurt(save, flying, slowed):
    script = f"""
        turn Ada
        refuse do flak-launcher at Rex because not flying
        effect Rex flying value 6
        do flak-launcher at Rex
        roll {save}
        expect Rex {flying} flying
        expect Rex {slowed} slowed
        expect Rex hp 40
    """
    played(script, barbarossa("Flak Launcher"), npc())


def test_external_ammo_feed_reloads_for_heat():
    script = """
        turn Ada
        refuse do external-ammo-feed because nothing
        set Ada Howitzer.loaded no
        do external-ammo-feed
        roll 2
        expect Ada Howitzer.loaded yes
        expect Ada heat 3
        expect Ada external-ammo-feed 0
    """
    played(script, barbarossa("External Ammo Feed", weapons=["Howitzer"]), npc())


def test_siege_cannon_has_two_modes_and_one_load():
    script = f"""
        turn Ada
        do barrage at Rex with Siege Cannon (Direct Fire Mode)
        roll 10 1 1 1
        pass
        expect Ada heat 2
        {ROUND}
        do barrage at Rex and Zed with Siege Cannon
        roll 10 10 2 2 2
        expect Ada heat 6
        expect Rex hp 31
        expect Zed hp 34
        end
        force turn Ada
        refuse do barrage at Rex with Siege Cannon (Direct Fire Mode) because not loaded
    """
    played(script, barbarossa(weapons=["Siege Cannon"]), npc(), npc("Zed", activations=0))


def test_charge_rail_gives_back_one_use_of_two():
    ada = player("Ada", build={"frame": "Barbarossa", "reserves": ["CORE battery"]})
    played(f"{CHARGE}\nexpect Ada core_power 1\nrest Ada rest\nexpect Ada core_power 2", ada, npc())


def test_charge_rail_gives_back_core_power_in_the_next_fight_with_no_rest():
    party.keep(played(CHARGE, barbarossa(), npc()).ref)
    script = "expect Ada core_power 1\nexpect Ada lacks rail-charging"
    played(script, *party.members("lancer"), npc())
