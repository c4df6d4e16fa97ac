"""The Drake and its licence. It has 8 HP and Armor 3."""

import pytest

from playing import play
from sparring import BOMB, GUN, ally, built, modifiers, npc, played


@pytest.mark.parametrize(("weapon", "hp"), [(BOMB, 5), (BOMB | {"blast": 0}, 3)])
def test_blast_plating_halves_areas_alone(weapon, hp):
    script = f"""
        force turn Rex
        do skirmish at Ada
        roll 12
        pass
        expect Ada hp {hp}
    """
    played(script, built("Drake"), npc(weapons=[weapon]))


def test_fortress_protocol_digs_in_until_it_is_ended():
    script = """
        turn Ada
        do fortress-protocol
        refuse do move 1 because Immobilized
        effect Ada prone
        expect Ada lacks prone
        end
        turn Rex
    """
    session = played(script, built("Drake", weapons=["Assault Rifle"]), npc())
    assert modifiers(session, "skirmish at Ada") == ["Hard cover +2 difficulty"]
    script = """
        do skirmish at Ada
        roll 19 1 1
        react Ada brace
        end
        force turn Ada
        do barrage at Rex
        roll 10 3
        end
        force turn Ada
        do end-fortress-protocol
        do move 1
        expect Ada core_power 0
    """
    play(session, script)


def test_fortress_protocol_unfolds_walls_and_shields_an_ally():
    script = """
        turn Ada
        do fortress-protocol wall=E3 other_wall=B3
        expect Fortress Wall hex E3
        damage Fortress Wall 20
        expect Fortress Wall hp 10
        expect Cy lacks fortified
        end
        turn Rex
        do skirmish at Bo
        hit 8
    """
    side = built("Drake", hex="C3"), ally(hex="C5"), ally("Cy", hex="J7")
    session = played(script, *side, npc(hex="H6", weapons=[BOMB | {"knockback": 2}]), dice="off")
    play(session, "pass\nexpect Bo hp 6")


def test_argonaut_shield_halves_for_an_ally_and_takes_half_until_they_part():
    script = """
        turn Ada
        refuse do argonaut-shield at Cy
        do argonaut-shield at Bo
        damage Bo 7
        expect Bo hp 7
        expect Ada hp 6
        do move to A3
        expect Bo lacks behind-argonaut
    """
    side = (
        built(systems=["Argonaut Shield"], hex="C3"),
        ally(hex="D3", armor=1),
        ally("Cy", hex="F3"),
    )
    played(script, *side, npc(hex="T3"))


def test_argonaut_shield_is_not_traded_between_two_bearers():
    script = """
        turn Ada
        do argonaut-shield at Bo
        end
        force turn Bo
        do argonaut-shield at Ada
        damage Bo 8
        expect Bo hp 6
        expect Ada hp 8
    """
    side = [built(name=name, systems=["Argonaut Shield"]) for name in ("Ada", "Bo")]
    played(script, *side, npc())


def test_aegis_shield_generator_spends_its_dice_for_those_beside_it():
    script = """
        turn Ada
        do aegis-shield-generator at D3
        end
        turn Rex
        damage Cy 2
        refuse react Ada aegis-shield
        damage Bo 6
        react Ada aegis-shield-generator
        roll 4
        expect Bo hp 8
        expect Aegis Generator aegis-dice 2
        end
        set Aegis Generator aegis-dice 0
        force turn Rex
        damage Bo 1
        refuse react Ada aegis-shield
    """
    side = built(systems=["Aegis Shield Generator"], hex="C3"), ally(hex="E3"), ally("Cy", hex="F3")
    played(script, *side, npc(hex="T3"))


def test_portable_bunker_opens_a_turn_later_and_guards_against_those_outside():
    script = """
        turn Ada
        do portable-bunker at E3
        expect Portable Bunker hp 40
        do move to E3
        expect Ada lacks in-bunker
        end
        force turn Ada
        expect Ada has in-bunker
        end
        force turn Rex
    """
    ada = built(systems=["Portable Bunker"], hex="B3")
    session = played(script, ada, npc(hex="L3", weapons=[GUN, BOMB]), dice="off")
    assert modifiers(session, "skirmish at Ada with Gun") == ["Hard cover +2 difficulty"]
    play(session, "do skirmish at Ada with Bomb\nhit 8\npass\nexpect Ada hp 6")


def test_assault_cannon_is_reliable_while_it_spins():
    script = """
        turn Ada
        do spin-up-assault-cannon
        expect Ada has slowed
        do skirmish
        roll 2
        expect Rex hp 37
        end
        force turn Ada
        do cease-spin-up
        expect Ada lacks slowed
        do skirmish
        roll 2
        expect Rex hp 37
    """
    played(script, built(weapons=["Assault Cannon"]), npc())


@pytest.mark.parametrize(("save", "impaired"), [(9, "has"), (10, "lacks")])
def test_concussion_missiles_impair_on_a_failed_save(save, impaired):
    script = f"""
        turn Ada
        do skirmish
        roll 12 2 {save}
        expect Rex {impaired} impaired
        end
        turn Rex
        end
        expect Rex lacks impaired
    """
    played(script, built(weapons=["Concussion Missiles"]), npc())


def test_leviathan_heavy_assault_cannon_skirmishes_until_it_spins_up():
    script = """
        turn Ada
        do skirmish
        roll 12 3
        expect Rex hp 37
        expect Ada heat 0
        do spin-up-leviathan
        end
        force turn Ada
        expect Ada has slowed
        refuse do skirmish
        do barrage
        roll 12 1 2 3 4
        expect Rex hp 23
        expect Ada heat 2
        end
        force turn Ada
        do barrage
        roll 2
        expect Rex hp 18
        end
        force turn Ada
        do cease-spin-up
        do skirmish
    """
    played(script, built(weapons=["Leviathan Heavy Assault Cannon"]), npc())


def test_portable_bunker_with_no_map_asks_who_is_in_it():
    script = """
        turn Ada
        do portable-bunker
        end
        force turn Ada
        choose Ada
        pass
        expect Ada has in-bunker
        damage Portable Bunker 40
        expect Ada lacks in-bunker
    """
    played(script, built(systems=["Portable Bunker"]), npc())


def test_fortress_protocol_is_not_dragged_by_a_grappler():
    script = """
        turn Ada
        do fortress-protocol wall=B3 other_wall=B4
        end
        turn Rex
        do grapple at Ada
        hit
        do move to J3
        expect Ada hex C3
    """
    played(script, built("Drake", hex="C3"), npc(size=3, hex="F3"), dice="off")


def test_fortress_protocol_keeps_an_ally_from_being_dragged():
    script = """
        turn Ada
        do fortress-protocol wall=B3 other_wall=B4
        end
        turn Rex
        do grapple at Bo
        hit
        do move to J3
        expect Bo hex E3
        expect Bo lacks grappled
    """
    played(script, built("Drake", hex="C3"), ally(hex="E3"), npc(size=2, hex="F3"), dice="off")


def test_argonaut_shield_takes_none_of_a_burn_that_is_already_marked():
    script = """
        set Bo burn 4
        turn Ada
        do argonaut-shield at Bo
        end
        force turn Bo
        end
        roll 2
        expect Bo hp 6
        expect Ada hp 10
        expect Ada burn 0
    """
    played(script, built(systems=["Argonaut Shield"]), ally(), npc())


@pytest.mark.parametrize(
    ("lines", "hp"),
    [
        ("damage Bo 8 kinetic", 7),
        ("damage Bo 8 kinetic ap", 4),
        ("effect Bo exposed\ndamage Bo 6 kinetic", 5),
        ("damage Bo 12 kinetic ap half", 5),
    ],
)
def test_argonaut_shield_shares_what_is_left_after_halving_and_exposed(lines, hp):
    script = f"turn Ada\ndo argonaut-shield at Bo\n{lines}\nexpect Ada hp {hp}"
    played(script, built("Drake", systems=["Argonaut Shield"]), ally(), npc())
