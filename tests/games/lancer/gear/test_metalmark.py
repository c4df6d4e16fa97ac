"""The Metalmark and its licence. It has 8 HP, Armor 1, Evasion 10 and Save Target 10."""

import pytest

from playing import offers, play
from sparring import ally, built, modifiers, npc, played

WREATHED = [{"name": "Tactical Melee Weapon", "mod": "Shock Wreath"}, "Tactical Knife"]


def mark(*systems, **more):
    return built("Metalmark", systems=systems, **more)


def test_flash_cloak_foils_overwatch_but_not_a_shot_at_rest():
    script = """
        turn Ada
        do move 3
        react Rex overwatch
        roll 3
        expect Ada hp 8
        end
        turn Rex
        do skirmish at Ada
        roll 10
        pass
        expect Ada hp 5
    """
    assert "Ada is Invisible" in played(script, mark(), npc()).played


@pytest.mark.parametrize(("cover", "hp"), [("none", 5), ("soft", 8), ("hard", 8)])
def test_carapace_adaptation_makes_soft_cover_as_good_as_hard(cover, hp):
    session = played("force turn Rex", mark(), npc())
    named = modifiers(session, f"skirmish at Ada cover={cover}")
    assert ("Carapace Adaptation +1 difficulty" in named) == (cover == "soft")
    faces = "12" if cover == "none" else "12 1 3"
    play(session, f"do skirmish at Ada cover={cover}\nroll {faces}\npass\nexpect Ada hp {hp}")


def test_tactical_cloak_outlasts_damage_and_turns():
    script = """
        turn Ada
        do tactical-cloak
        expect Ada core_power 0
        damage Ada 2
        end
        turn Rex
        end
        turn Ada
        end
        expect Ada has invisible
    """
    played(script, mark(), npc())


def test_flash_charges_grenade_stops_others_seeing_out():
    script = """
        turn Ada
        do flash-grenade at G2
        expect Ada flash-charges 1
        end
        turn Rex
        refuse do skirmish at Ada because flash
        do skirmish at Bo
        roll 1
        do move to K2
        do lock-on at Ada
    """
    played(script, mark("Flash Charges", hex="B2"), ally(hex="E2"), npc(hex="H2"))


def test_flash_charges_mine_blinds_whoever_trips_it():
    script = """
        turn Ada
        do flash-mine at E2
        do move to A2
        end
        turn Rex
        do move to F2
        roll 9
        expect Rex has blinded
        refuse do skirmish at Ada
    """
    played(script, mark("Flash Charges", hex="D2"), npc(hex="H2"))


def test_reactive_weave_cloaks_and_moves_after_a_brace():
    script = """
        force turn Rex
        do skirmish at Ada
        roll 15
        expect Ada lacks invisible
        react Ada brace
        choose B2
        expect Ada hex B2
        expect Ada hp 6
        end
        turn Ada
        expect Ada has invisible
        end
        expect Ada lacks invisible
    """
    played(script, mark("Reactive Weave", hex="G2"), npc(hex="K2"))


def test_reactive_weave_offers_its_move_with_no_map():
    script = "force turn Rex\ndo skirmish at Ada\nroll 15\nreact Ada brace"
    session = played(script, mark("Reactive Weave"), npc())
    assert "Ada reactive-weave" in offers(session)
    play(session, "pass\nexpect Ada has invisible\nexpect Ada hp 6")


@pytest.mark.parametrize("ending", ["damage Ada 1", "end\nturn Rex\nend\nturn Ada\nend"])
def test_active_camouflage_ends_with_damage_or_the_next_turn(ending):
    script = f"""
        turn Ada
        do active-camouflage
        expect Ada heat 2
        expect Ada has invisible
        {ending}
        expect Ada lacks invisible
    """
    played(script, mark("Active Camouflage"), npc())


@pytest.mark.parametrize(("burn", "blinded"), [(0, "lacks"), (1, "has")])
def test_shock_wreath_burns_for_a_quick_action_and_blinds_the_burning(burn, blinded):
    script = f"""
        turn Ada
        do skirmish at Rex with Tactical Melee Weapon
        roll 10 1
        react Ada activate-shock-wreath
        roll 4
        expect Rex hp 33
        expect Rex burn {burn + 4}
        expect Rex {blinded} blinded
        expect Ada quick 0
    """
    played(script, mark(weapons=WREATHED), npc(burn=burn))


def test_shock_wreath_is_for_its_own_weapon():
    script = """
        turn Ada
        do skirmish at Rex with Tactical Knife
        roll 10 2
        refuse do activate-shock-wreath because only after
    """
    played(script, mark(weapons=WREATHED), npc())


def test_shock_wreath_costs_its_quick_action_when_taken_with_do():
    script = """
        turn Ada
        do skirmish at Rex with Tactical Melee Weapon
        roll 10 1
        do shock-wreath
        roll 4
        expect Rex burn 4
        expect Ada quick 0
    """
    played(script, mark(weapons=WREATHED), npc())


def test_flash_charges_mine_catches_whoever_trips_it_with_no_map():
    script = """
        turn Ada
        do flash-mine
        end
        turn Rex
        do move 2
        react Flash Mine tripped
        roll 3
        expect Rex has blinded
        expect Ada lacks blinded
    """
    played(script, mark("Flash Charges"), npc())
