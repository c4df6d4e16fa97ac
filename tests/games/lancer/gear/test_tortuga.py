"""The Tortuga and its licence."""

import pytest

from sparring import built, npc, played


def test_sentinel_helps_reactions_alone():
    script = """
        turn Ada
        do skirmish
        roll 7
        end
        turn Rex
        do move 1
        react Ada overwatch
        roll 7 1 4
        expect Rex hp 36
    """
    played(script, built("Tortuga", weapons=["Shotgun"]), npc())


def test_hyper_reflex_mode_overwatches_twice_at_threat_three_and_immobilizes():
    script = """
        turn Ada
        do hyper-reflex-mode
        end
        pair Ada Rex range 3
        turn Rex
        do move 1
        react Ada overwatch
        roll 12 1 4
        expect Rex has immobilized
        end
        turn Zed
        do move 1
        react Ada overwatch
        roll 2 1
        expect Zed lacks immobilized
        end
        turn Kim
        do move 1
        refuse react Ada overwatch
    """
    played(script, built("Tortuga", weapons=["Assault Rifle"]), npc(), npc("Zed"), npc("Kim"))


@pytest.mark.parametrize(
    ("faces", "stunned"), [("20 1 1 9", "has"), ("20 1 1 10", "lacks"), ("19 1", "lacks")]
)
def test_catalytic_hammer_stuns_only_after_a_critical(faces, stunned):
    script = f"""
        turn Ada
        do skirmish
        roll {faces}
        expect Rex hp 34
        expect Rex {stunned} stunned
        end
        turn Rex
        end
        expect Rex lacks stunned
    """
    played(script, built(weapons=["Catalytic Hammer"]), npc())


def test_daisy_cutter_leaves_smoke_in_its_cone():
    script = """
        turn Ada
        do skirmish at Rex
        roll 2
        expect Rex has soft-cover
        expect Zed lacks soft-cover
        end
        force turn Ada
        do move to E3
        expect Ada has soft-cover
        end
        expect Rex lacks soft-cover
    """
    played(script, built(weapons=["Daisy Cutter"], hex="C3"), npc(hex="H3"), npc("Zed", hex="A3"))


def test_daisy_cutter_with_no_map_covers_its_targets():
    script = """
        turn Ada
        do skirmish at Rex and Zed
        roll 2 2
        expect Zed has soft-cover
        expect Kim lacks soft-cover
    """
    played(script, built(weapons=["Daisy Cutter"]), npc(), npc("Zed"), npc("Kim"))


def test_siege_ram_hurts_and_wrecks_objects():
    script = """
        turn Ada
        do ram at Rex
        roll 12
        expect Rex hp 39
        do jericho-deployable-cover
        set Jericho Cover armor 2
        set Jericho Cover hp 20
        do free ram at Jericho Cover
        roll 12
        expect Jericho Cover hp 10
    """
    played(script, built(systems=["Siege Ram", "Pattern-A Jericho Deployable Cover"]), npc(armor=1))


@pytest.mark.parametrize(("range", "dealt", "taken", "heat"), [(3, 6, 4, 2), (4, 3, 2, 1)])
def test_hyperdense_armor_halves_both_ways_beyond_three(range, dealt, taken, heat):
    script = f"""
        pair Ada Rex range {range}
        turn Ada
        do hyperdense-armor
        expect Ada has slowed
        do skirmish
        roll 12 6
        expect Rex hp {40 - dealt}
        end
        turn Rex
        do skirmish
        roll 12
        do invade
        roll 12
        pass
        expect Ada hp {10 - taken}
        expect Ada heat {heat}
        end
        force turn Ada
        do deactivate-hyperdense-armor
        expect Ada lacks slowed
    """
    played(script, built(weapons=["Assault Rifle"], systems=["HyperDense Armor"]), npc())


def test_throughbolt_rounds_punch_through_a_wall_and_whoever_is_in_the_way():
    script = """
        paint wall E1 E2 E3 E4 E5
        turn Ada
        refuse do skirmish at Rex
        do skirmish at Rex throughbolt-rounds
        roll 15 1 4
        expect Zed hp 38
        expect Rex hp 36
    """
    ada = built(weapons=[{"name": "Shotgun", "mod": "Throughbolt Rounds"}], hex="C3")
    played(script, ada, npc(hex="K3"), npc("Zed", hex="D3", armor=2))


def test_daisy_cutter_with_no_map_does_not_cover_the_other_weapons_target():
    script = """
        turn Ada
        do barrage at Rex and Zed with Daisy Cutter and Shotgun
        roll 2 2
        expect Rex has soft-cover
        expect Zed lacks soft-cover
    """
    played(script, built(weapons=["Daisy Cutter", "Shotgun"]), npc(), npc("Zed"))


@pytest.mark.parametrize(("smoke", "faces"), [("", "8 4"), ("effect Rex soft-cover", "9 1 4")])
def test_throughbolt_rounds_pass_cover_on_the_way_and_not_smoke_at_the_end(smoke, faces):
    script = f"""
        paint cover E3
        {smoke}
        turn Ada
        do skirmish at Rex throughbolt-rounds
        roll {faces}
        expect Rex hp 36
    """
    ada = built(weapons=[{"name": "Shotgun", "mod": "Throughbolt Rounds"}], hex="C3")
    played(script, ada, npc(hex="H3"))
