"""The Dusk Wing and its licence. It has Evasion 12, Tech Attack +1 and Save Target 11."""

import pytest

from playing import odds, play
from sparring import GUN, ally, built, modifiers, npc, played


def wing(*systems, **more):
    return built("Dusk Wing", systems=systems, **more)


def veiled(session, action):
    return any("Invisible" in one for one in modifiers(session, action))


def test_maneuverability_jets_hover_over_a_wall_and_stay_up():
    script = """
        paint wall C1 C2 C3 C4 C5 C6 C7
        turn Ada
        do move to E2
        end
        turn Rex
        end
        turn Ada
        end
        expect Ada has flying
    """
    played(script, wing(hex="B2"), npc(hex="M2"))


def test_harlequin_cloak_lasts_for_its_own_turn():
    script = """
        expect Ada lacks invisible
        turn Ada
        expect Ada has invisible
        end
        expect Ada lacks invisible
    """
    played(script, wing(), npc())


def test_hall_of_mirrors_leaves_one_trap_for_each_move():
    script = """
        turn Ada
        do hall-of-mirrors
        do move to E2
        do move to D2
        do boost to B2
        expect Hologram hex F2
        expect Hologram 2 hex D2
        end
        turn Rex
        do move to G2
        roll 5 10
        expect Rex hp 35
        do move to E2
        roll 5 11
        expect Rex hp 32
    """
    session = played(script, wing(hex="F2"), npc(hex="I2"))
    assert [who.name for who in session.fight.combatants] == ["Ada", "Rex"]


def test_hall_of_mirrors_teleports_and_sets_off_every_hologram():
    script = """
        turn Ada
        do hall-of-mirrors
        do move to B2
        pass
        refuse do hologram-teleport at D4 because no hologram
        do hologram-teleport at F2
        roll 4 10
        expect Ada hex F2
        expect Ada hp 6
        expect Rex hp 36
        do boost to B2
        pass
    """
    session = played(script, wing(hex="F2"), npc(hex="G2"))
    assert [who.name for who in session.fight.combatants] == ["Ada", "Rex"]


def test_hall_of_mirrors_offers_its_trap_with_no_map():
    script = """
        turn Ada
        do hall-of-mirrors
        do move 3
        end
        turn Rex
        do move 2
        react Hologram approached
        roll 4 10
        expect Rex hp 36
    """
    played(script, wing(), npc())


def test_neurospike_shrike_code_costs_heat_for_each_attack_roll():
    script = """
        turn Ada
        do shrike-code at Rex
        roll 7
        expect Rex heat 2
        expect Rex lacks impaired
        end
        turn Rex
        do barrage at Ada with Gun and Other
        roll 1 1
        expect Rex heat 6
        end
        expect Rex lacks shrike-coded
    """
    played(script, wing("Neurospike"), npc(weapons=[GUN, GUN | {"name": "Other"}], heat_cap=9))


@pytest.mark.parametrize(
    ("choice", "hidden", "seen"),
    [("", "Ada", "Bo"), ("ally=Bo", "Bo", "Ada"), ("and Bo", "Bo", "Ada")],
)
def test_neurospike_mirage_hides_one_from_its_target_alone(choice, hidden, seen):
    script = f"turn Ada\ndo mirage at Rex {choice}\nroll 7\nend\nturn Zed"
    session = played(script, wing("Neurospike"), ally(), npc(), npc("Zed"))
    assert not veiled(session, f"skirmish at {hidden}")
    play(session, "end\nforce turn Rex")
    assert veiled(session, f"skirmish at {hidden}")
    assert not veiled(session, f"skirmish at {seen}")


def test_neurospike_mirage_takes_one_foe():
    script = "turn Ada\nrefuse do mirage at Rex and Zed because an ally"
    played(script, wing("Neurospike"), npc(), npc("Zed"))


def test_flicker_field_projector_foils_one_attack_after_a_move():
    script = "turn Ada\ndo move 2\npass\nend\nturn Rex"
    session = played(script, wing("Flicker Field Projector"), npc())
    assert veiled(session, "skirmish at Ada")
    play(session, "do skirmish at Ada\nroll 3\nexpect Ada hp 6")
    assert not veiled(session, "invade at Ada")


def test_stuncrown_takes_a_charge_and_spares_allies():
    script = """
        turn Ada
        do stuncrown
        roll 11 10
        expect Rex lacks jammed
        expect Rex has impaired
        expect Bo lacks impaired
        expect Ada stuncrown 1
    """
    played(script, wing("StunCrown", hex="C2"), ally(hex="B2"), npc(hex="F2"))


def test_oasis_wall_trails_hard_cover_that_resists_energy():
    script = """
        turn Ada
        do oasis-wall
        expect Ada heat 2
        do move to H3
        end
        turn Rex
    """
    rex = npc(hex="E7", weapons=[GUN | {"damage": "4 energy"}])
    others = ally(hex="E2"), ally("Cy", hex="B6"), rex
    session = played(script, wing("OASIS Wall", hex="C3"), *others)
    assert "Hard cover +2 difficulty" in modifiers(session, "skirmish at Bo")
    assert "Hard cover +2 difficulty" not in modifiers(session, "skirmish at Cy")
    play(session, "do skirmish at Bo\nroll 15 1 1\npass\nexpect Bo hp 8")


def test_veil_rifle_covers_the_allies_in_its_line():
    ada = wing(weapons=["Veil Rifle"], hex="B2")
    session = played("turn Ada", ada, ally(hex="D2"), npc(hex="G2"))
    assert not any(one.harm for one in odds(session, "skirmish at Rex") if "Bo" in one.label)
    script = """
        do skirmish at Rex
        roll 10 1 2
        expect Rex hp 37
        expect Rex lacks soft-cover
        expect Bo hp 10
        expect Bo has soft-cover
        end
        force turn Bo
        end
        expect Bo lacks soft-cover
    """
    play(session, script)


@pytest.mark.parametrize(("faces", "has"), [("19 1 2 2", "has"), ("18 1 2", "lacks")])
def test_burst_launcher_impairs_on_a_critical(faces, has):
    script = f"turn Ada\ndo skirmish at Rex\nroll {faces}\nexpect Rex {has} impaired"
    played(script, wing(weapons=["Burst Launcher"]), npc())


def test_stuncrown_takes_those_named_with_no_map():
    script = """
        turn Ada
        do stuncrown at Rex and Zed
        roll 3 15 15 3
        expect Rex has jammed
        expect Zed has impaired
        expect Off lacks jammed
    """
    played(script, wing("StunCrown"), npc(), npc("Zed"), npc("Off"))


def test_hall_of_mirrors_does_not_teleport_the_slowed():
    script = """
        turn Ada
        do hall-of-mirrors
        do move 2
        effect Ada slowed
        refuse do hologram-teleport because Slowed
    """
    played(script, wing(), npc())
