"""The Swallowtail and its licence. It has Tech Attack +1 and Sensors 20."""

import pytest

from playing import play
from sparring import ally, built, modifiers, npc, played


def tail(*systems, **more):
    return built("Swallowtail", systems=systems, weapons=["Assault Rifle"], **more)


@pytest.mark.parametrize(
    "ending",
    ["end\nturn Ada", "do move 1\nreact Ada overwatch\nroll 1", "do ram at Ada\nroll 6 15"],
)
def test_integrated_cloak_lasts_until_it_stirs(ending):
    script = f"""
        turn Ada
        end
        expect Ada has invisible
        turn Rex
        {ending}
    """
    mapped = "ram" in ending
    ada, rex = (tail(hex="C2"), npc(hex="D2")) if mapped else (tail(), npc())
    play(played(script, ada, rex), "choose push\n" * mapped + "expect Ada lacks invisible")


def test_integrated_cloak_needs_a_turn_without_moving():
    played("turn Ada\ndo move 1\nend\nexpect Ada lacks invisible", tail(), npc())


def test_prophetic_scanners_shred_with_its_own_first_lock_on():
    script = """
        turn Bo
        do lock-on at Zed
        expect Zed lacks shredded
        end
        force turn Ada
        do full-tech lock-on lock-on at Rex and Zed
        expect Rex has shredded
        expect Zed lacks shredded
    """
    played(script, tail(), ally(), npc(), npc("Zed"))


@pytest.mark.parametrize(("face", "hex", "hp"), [(4, "H4", 8), (3, "K4", 6)])
def test_prophetic_interjection_softens_or_moves_an_ally(face, hex, hp):
    script = f"""
        turn Ada
        do prophetic-interjection
        end
        turn Rex
        do skirmish at Bo
        roll 15
        react Ada tactical-simulation
        roll {face}
        choose {hex}
        expect Bo hex {hex}
        expect Bo hp {hp}
    """
    played(script, tail(hex="B2"), ally(hex="E4"), npc(hex="J2"))


def test_prophetic_interjection_must_be_on():
    script = "force turn Rex\ndo skirmish at Bo\nroll 15\nrefuse react Ada tactical-simulation"
    played(script, tail(), ally(), npc())


def test_lotus_projector_shows_up_foes_near_it():
    script = """
        effect Rex and Zed invisible
        turn Ada
        do lotus-projector at H2
        expect Lotus Projector has invisible
    """
    session = played(script, tail("Lotus Projector", hex="B2"), npc(hex="J2"), npc("Zed", hex="K4"))
    assert "Rex: HP 40, Evasion 8" in session.played
    assert any("first 4+" in one for one in modifiers(session, "invade at Zed"))
    script = """
        do skirmish at Rex
        roll 10 5
        expect Rex hp 35
        end
        turn Rex
        refuse do hide because Lotus
        effect Rex hidden
        end
        expect Rex lacks hidden
        force turn Ada
        do recall at Lotus Projector
        expect Rex lacks lotus-lit
    """
    play(session, script)


def test_markerlight_strips_soft_cover_and_makes_one_hit_critical():
    script = """
        turn Ada
        do markerlight at Rex
        roll 7
        expect Rex heat 2
        expect Rex has lock-on
        expect Rex has shredded         # Prophetic Scanners.
        end
        force turn Bo
        do skirmish at Rex cover=soft
        roll 7 1
        react Ada weak-spot
        roll 2 6
        expect Rex hp 34
        expect Rex lacks markerlit
        force do skirmish at Rex
        roll 15 1
        refuse react Ada weak-spot
    """
    played(script, tail("Markerlight"), built(name="Bo", weapons=["Assault Rifle"]), npc())


def test_retractable_profile_trades_attacks_and_speed_for_difficulty():
    script = """
        turn Ada
        do retractable-profile
        refuse do skirmish at Rex
        refuse do boost because Slowed
        do move 1
        do hide
        end
        turn Rex
        do search at Ada
        roll 10 2 9
        expect Ada has hidden
        clear Ada hidden
    """
    session = played(script, tail("Retractable Profile"), npc())
    hampered = "Retractable Profile +1 difficulty"
    assert hampered in modifiers(session, "skirmish at Ada")
    assert hampered in modifiers(session, "invade at Ada")
    assert hampered not in modifiers(session, "ram at Ada")
    play(session, "end\nturn Ada\ndo end-retractable-profile\nexpect Ada lacks slowed")


def test_athena_class_nhp_lays_bare_one_area():
    script = """
        paint heavy-cover J2
        effect Rex invisible
        turn Ada
        do simulacrum at J2
    """
    session = played(script, tail("ATHENA-Class NHP", hex="B2"), npc(hex="J2"))
    assert "Rex: HP 40" in session.played
    assert not any("cover +" in one for one in modifiers(session, "skirmish at Rex"))
    script = """
        end
        turn Rex
        refuse do hide
        end
        expect Rex has lock-on
        expect Rex lacks invisible
        effect Rex invisible
        expect Rex lacks invisible
        turn Ada
        do simulacrum at R5
        expect Rex lacks simulated
    """
    play(session, script)


@pytest.mark.parametrize("ending", ["damage Ada 1", "effect Ada stunned", "do end-cloaking-field"])
def test_lb_oc_cloaking_field_hides_allies_until_it_is_broken(ending):
    script = f"""
        turn Ada
        do lb-oc-cloaking-field
        expect Ada heat 2
        expect Ada has slowed
        expect Ada has invisible
        expect Bo has invisible
        expect Cy lacks invisible
        expect Rex lacks invisible
        {ending}
        expect Ada lacks invisible
        expect Bo lacks invisible
    """
    others = ally(hex="F2"), ally("Cy", hex="G2"), npc(hex="B2")
    played(script, tail("LB/OC Cloaking Field", hex="D2"), *others)


def test_lotus_projector_is_put_beside_whoever_is_named_with_no_map():
    script = """
        turn Ada
        do lotus-projector at Rex
        expect Rex has lotus-lit
        expect Zed lacks lotus-lit
    """
    played(script, tail("Lotus Projector"), npc(), npc("Zed"))


def test_prophetic_interjection_does_not_teleport_the_slowed():
    script = """
        effect Bo slowed
        turn Ada
        do prophetic-interjection
        end
        turn Rex
        do skirmish at Bo
        roll 15
        react Ada tactical-simulation
        roll 4
        expect Bo hp 8
    """
    assert "teleports" not in played(script, tail(), ally(), npc()).played
