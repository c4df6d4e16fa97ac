"""The Napoleon has 6 HP, Armor 2 and a Save Target of 11."""

from fractions import Fraction

from frames import BLADE, GUN, ada, ally, npc, played
from playing import odds


def test_heavy_shielding_takes_one_on_a_passed_save():
    script = """
        react Ada save hull damage=12
        roll 10
        expect Ada hp 5
        react Ada save hull damage=5
        roll 9
        expect Ada hp 2
    """
    played(script, ada("Napoleon"), npc())


def test_flash_aegis_makes_one_of_a_braced_hit():
    script = """
        force turn Rex
        do skirmish at Ada
        hit 12
        react Ada brace
        expect Ada hp 5
        force do skirmish at Ada
        hit 5
        expect Ada hp 2
    """
    played(script, ada("Napoleon"), npc(), dice="off")


def test_activate_aegis_caps_damage_and_narrows_actions():
    script = """
        effect Ada lock-on
        turn Ada
        do activate-aegis
        expect Ada lacks lock-on
        damage Ada 20
        expect Ada hp 5
        damage Ada 2 irreducible
        expect Ada hp 3
        damage Ada 3 heat
        expect Ada heat 3
        refuse do skirmish at Rex
        refuse do overcharge
        do charge-stasis-bolt
        end
        turn Rex
        refuse do invade at Ada
        end
        turn Ada
        refuse do lightning-generator
        do boost
        do grapple at Rex
    """
    played(script, ada("Napoleon", "Stasis Bolt", "Lightning Generator"), npc())


def test_activate_aegis_switches_other_systems_off():
    script = """
        turn Ada
        do interdiction-field
        do activate-aegis
        expect Ada lacks interdiction-field
    """
    played(script, ada("Napoleon", "Interdiction Field"), npc())


def test_stasis_bolt_stops_a_shot_by_winning_a_contest():
    script = """
        turn Ada
        do charge-stasis-bolt
        end
        turn Rex
        do skirmish at Bo with Blade
        refuse react Ada interdiction-point
        roll 1
        force do skirmish at Bo with Gun
        react Ada interdiction-point
        roll 12 11
        expect Ada stasis-charge 0
        expect Bo hp 30
        end
    """
    played(script, ada("Napoleon", "Stasis Bolt"), ally(), npc(weapons=[GUN, BLADE]))


def test_stasis_bolt_is_spent_on_a_lost_contest():
    script = """
        turn Ada
        do charge-stasis-bolt
        end
        turn Rex
        do skirmish at Bo
        react Ada interdiction-point
        roll 5 11 15
        pass
        expect Bo hp 26
        expect Ada stasis-charge 0
    """
    played(script, ada("Napoleon", "Stasis Bolt"), ally(), npc())


def test_stasis_generator_freezes_each_target_once():
    script = """
        turn Ada
        do stasis-generator at Rex
        roll 10
        expect Rex has stunned
        refuse do skirmish at Rex
        damage Rex 5
        expect Rex hp 40
        end
        turn Rex
        end
        expect Rex lacks stunned
        force turn Ada
        refuse do stasis-generator at Rex because once a scene
        do stasis-generator at Bo
        expect Bo has stunned
    """
    played(script, ada("Napoleon", "Stasis Generator"), ally(), npc())


def test_stasis_barrier_covers_and_may_swallow_a_shot():
    script = """
        turn Ada
        do stasis-barrier at D3 runs=se
        expect Ada stasis-barrier 0
        end
        turn Rex
        do skirmish at Ada
        roll 4
        expect Ada hp 10
        force do skirmish at Ada
        roll 3 15 1
        pass
        expect Ada hp 6
        end
        turn Ada
        do deactivate-stasis-barrier
    """
    session = played(
        script,
        ada("Everest", "Stasis Barrier", hex="C3"),
        npc(hex="K3", weapons=[GUN | {"reliable": 2}]),
    )
    assert session.played.count("brings in Stasis Barrier") == 4
    assert len(session.fight.combatants) == 2


def test_stasis_barrier_asks_who_shelters_with_no_map():
    script = """
        turn Ada
        do stasis-barrier
        choose Ada
        end
        turn Rex
        do skirmish at Ada
        roll 4
        expect Ada hp 10
        end
    """
    played(script, ada("Everest", "Stasis Barrier"), npc())


def test_blinkshield_lets_nothing_cross():
    script = """
        turn Ada
        do blinkshield
        expect Ada heat 4
        end
        turn Rex
        refuse do skirmish at Ada because Blinkshield
        refuse do move to G3 because Blinkshield
        end
        turn Zed
        do lock-on at Ada
        refuse do move to H3
        end
        turn Ada
        end
        turn Rex
        do skirmish at Ada
    """
    played(script, ada("Napoleon", "Blinkshield", hex="C3"), npc(hex="I3"), npc("Zed", hex="F3"))


def test_phase_ready_mod_fires_through_walls_as_at_the_invisible():
    script = """
        paint wall E2 E3 E4
        paint heavy-cover C7
        turn Ada
    """
    session = played(
        script,
        ada("Everest", guns=[{"name": "Assault Rifle", "mod": "Phase-Ready Mod"}], hex="C3"),
        npc(hex="H3"),
        npc("Zed", hex="C7"),
    )
    assert odds(session, "skirmish at Rex")[0].chance == Fraction(13, 40)
    assert odds(session, "skirmish at Zed")[0].chance == Fraction(13, 20)


def test_flash_aegis_and_armor_can_leave_nothing():
    script = """
        force turn Rex
        do skirmish at Ada
        hit 2
        react Ada brace
        expect Ada hp 6
    """
    played(script, ada("Napoleon"), npc(), dice="off")


def test_activate_aegis_does_not_cut_paracausal_damage():
    script = """
        turn Ada
        do activate-aegis
        end
        turn Rex
        do skirmish at Ada
        roll 15
        expect Ada hp 2
    """
    played(script, ada("Napoleon"), npc(features=[{"id": "paracausal-mod", "weapon": "Gun"}]))


def test_stasis_barrier_shelters_those_who_are_named_with_no_map():
    script = """
        turn Ada
        do stasis-barrier at Ada and Bo
        end
        turn Rex
    """
    session = played(script, ada("Napoleon", "Stasis Barrier"), ally(), ally("Cy"), npc())
    assert odds(session, "skirmish at Bo")[0].chance == Fraction(19, 40)
    assert odds(session, "skirmish at Cy")[0].chance == Fraction(13, 20)


def test_blinkshield_holds_those_who_are_named_with_no_map():
    script = """
        turn Ada
        do blinkshield at Bo and Zed
        end
        turn Rex
        refuse do skirmish at Bo because Blinkshield
        end
        turn Bo
        refuse do skirmish at Rex because Blinkshield
        do lock-on at Zed
        end
        force turn Ada
        end
        expect Bo lacks in-blinkshield
    """
    played(script, ada("Napoleon", "Blinkshield"), ally(), npc(), npc("Zed"))
