"""The Raleigh and its licence."""

import pytest

from sparring import built, npc, played


@pytest.mark.parametrize(
    ("action", "loaded"),
    [("do lock-on", "yes"), ("do invade\nroll 2", "no"), ("do frag-grenade\nroll 1 12", "no")],
)
def test_full_metal_jacket_reloads_after_a_quiet_turn(action, loaded):
    script = f"""
        set Ada "Hand Cannon.loaded" no
        turn Ada
        {action}
        end
        expect Ada "Hand Cannon.loaded" {loaded}
    """
    played(
        script, built("Raleigh", weapons=["Hand Cannon"], systems=["Pattern-B HEX Charges"]), npc()
    )


def test_shielded_magazines_fire_guns_and_nothing_else_while_jammed():
    script = """
        effect Ada jammed
        turn Ada
        refuse do skirmish with Tactical Knife because Jammed
        refuse do invade
        do skirmish with M35 Mjolnir
        roll 12
        expect Rex hp 36
    """
    played(script, built("Raleigh", weapons=["Tactical Knife"]), npc())


def test_m35_mjolnir_fires_free_on_a_reload_once_a_round():
    script = """
        set Ada "Hand Cannon.loaded" no
        turn Ada
        do stabilize cool reload
        do m35-mjolnir at Rex
        roll 12
        expect Rex hp 36
        end
        force turn Ada
        set Ada "Hand Cannon.loaded" no
        do stabilize cool reload
        refuse react Ada m35-mjolnir at Rex
    """
    played(script, built("Raleigh", weapons=["Hand Cannon"]), npc())


def test_m35_mjolnir_answers_full_metal_jacket():
    script = """
        set Ada "Hand Cannon.loaded" no
        turn Ada
        end
        react Ada m35-mjolnir at Rex
        roll 12
        expect Rex hp 36
    """
    played(script, built("Raleigh", weapons=["Hand Cannon"]), npc())


@pytest.mark.parametrize(
    ("turns", "hp", "shredded"), [(1, 34, "lacks"), (2, 24, "has"), (4, 16, "has")]
)
def test_thunder_god_fires_all_that_it_has_chambered(turns, hp, shredded):
    waiting = "end\nforce turn Ada\n" * turns
    script = f"""
        turn Ada
        do thunder-god
        {waiting}
        do skirmish with M35 Mjolnir
        roll 12
        expect Rex hp {hp}
        expect Rex {shredded} shredded
        end
        expect Ada mjolnir-rounds 0
    """
    played(script, built("Raleigh"), npc(armor=2))


def test_roland_chamber_loads_one_heavy_shot():
    script = """
        set Ada "Hand Cannon.loaded" no
        turn Ada
        do stabilize cool reload
        end
        force turn Ada
        do barrage with Assault Rifle and Hand Cannon
        roll 12 3
        roll 12 3 4 9
        expect Rex hp 30
        expect Rex has prone
        expect Ada lacks roland-primed
    """
    played(
        script, built(weapons=["Assault Rifle", "Hand Cannon"], systems=["Roland Chamber"]), npc()
    )


def test_bb_breach_blast_charges_throw_a_grenade_that_wrecks_objects():
    script = """
        turn Ada
        do jericho-deployable-cover at D3 second=C2
        set Jericho Cover hp 20
        do thermal-grenade at E3
        roll 5 10
        expect Rex hp 37
        expect Jericho Cover hp 10
        expect Ada hp 10
    """
    ada = built(systems=["BB Breach/Blast Charges", "Pattern-A Jericho Deployable Cover"], hex="C3")
    played(script, ada, npc(hex="F3"))


def test_bb_breach_blast_charges_wait_for_their_owner():
    script = """
        turn Ada
        do breaching-charge at D3
        refuse do detonate because not armed
        do move to A3
        end
        turn Rex
        do move to E3
        expect Rex hp 40
        end
        force turn Ada
        do detonate
        roll 4 5 9
        expect Rex hp 31
        expect Ada bb-breach-blast-charges 2
    """
    played(script, built(systems=["BB Breach/Blast Charges"], hex="C3"), npc(hex="G3", armor=2))


def test_uncle_class_comp_con_fires_free_if_the_pilot_has_not():
    script = """
        turn Ada
        do uncle-class-comp-con at Rex
        roll 12 1 4 5
        expect Rex hp 35
        expect Ada quick 2
        refuse do skirmish with Assault Rifle because UNCLE
        do skirmish with Shotgun
        roll 2
        end
        force turn Ada
        do skirmish with Assault Rifle
        roll 8 3
        expect Rex hp 32
        refuse do uncle-class-comp-con at Rex because has been used
    """
    played(
        script,
        built(weapons=["Shotgun", {"name": "Assault Rifle", "mod": "UNCLE-Class Comp/Con"}]),
        npc(),
    )


def test_thunder_god_shreds_ahead_of_its_own_damage():
    script = """
        turn Ada
        do thunder-god
        set Ada mjolnir-rounds 4
        do skirmish with M35 Mjolnir
        roll 12
        expect Rex hp 24
    """
    played(script, built("Raleigh"), npc(resist=["kinetic"]))
