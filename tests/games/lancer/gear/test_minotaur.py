"""The Minotaur has Sensors 8 and a Save Target of 11."""

from frames import ada, ally, npc, played


def test_invert_cockpit_makes_one_dismount_free():
    script = """
        turn Ada
        do free dismount
        expect Ada quick 2
        refuse do free mount
    """
    played(script, ada("Minotaur"), npc())


def test_invert_cockpit_ejects_without_impairing():
    script = """
        turn Ada
        do eject
        expect "Ada's mech" lacks impaired
        do free mount
        expect Ada lacks impaired
    """
    played(script, ada("Minotaur"), npc())


def test_internal_metafold_keeps_the_pilot_safe():
    script = """
        effect Ada and Bo meltdown
        turn Ada
        end
        force turn Bo
        end
    """
    session = played(script, ada("Minotaur"), ally(), npc())
    assert "Ada's reactor melts down, and its pilot is unharmed." in session.played
    assert "Bo's reactor melts down, with anyone aboard." in session.played


def test_localized_maze_stops_a_larger_foe():
    script = """
        force turn Rex
        do move to D3
        expect Rex move 0
    """
    played(script, ada("Minotaur", hex="F3"), npc(hex="B3", size=2, speed=6))


def test_maze_holds_until_an_ever_easier_save():
    script = """
        turn Ada
        refuse do maze at Rex range=9
        do maze at Rex range=8
        expect Ada core_power 0
        end
        turn Rex
        end
        roll 13 1 2 3
        expect Rex has stunned
        turn Ada
        end
        turn Rex
        end
        roll 13 1 2
        expect Rex lacks stunned
    """
    played(script, ada("Minotaur"), npc())


def test_metafold_maze_climbs_from_slowed_to_one_stun():
    script = """
        turn Ada
        refuse do metafold-maze at Rex
        do banish at Rex
        roll 15
        do metafold-maze at Rex
        expect Ada quick 0
        expect Rex has slowed
        end
        turn Rex
        end
        turn Ada
        do banish at Rex
        roll 15
        react Ada metafold-maze at Rex
        expect Ada quick 0
        expect Rex has immobilized
        end
        turn Rex
        end
        turn Ada
        do banish at Rex
        roll 15
        do metafold-maze at Rex
        expect Rex has stunned
        clear Rex stunned
        force do banish at Rex
        roll 15
        force do metafold-maze at Rex
        expect Rex lacks stunned
    """
    played(script, ada("Minotaur", "Viral Logic Suite"), npc())


def test_mesmer_charges_beacon_allows_only_an_approach():
    script = """
        turn Ada
        do mesmer-beacon at Rex
        roll 10
        expect Ada mesmer-charges 1
        end
        turn Rex
        refuse do move to J3
        do move to G3
        end
        expect Rex lacks mesmerized
    """
    played(script, ada("Minotaur", "Mesmer Charges", hex="C3"), npc(hex="H3"))


def test_mesmer_charges_mine_immobilizes():
    script = """
        turn Ada
        do mesmer-mine at D3
        end
        turn Rex
        do move to E3
        roll 11 10
        expect Rex has immobilized
        expect Ada lacks immobilized
    """
    played(script, ada("Minotaur", "Mesmer Charges", hex="C3"), npc(hex="H3"))


def test_viral_logic_suite_bomb_slows_until_a_turn_ends_alone():
    script = """
        turn Ada
        do logic-bomb at Rex
        roll 15 10 11
        expect Zed lacks slowed
        expect Bo lacks slowed
        end
        turn Rex
        end
        expect Rex has slowed
        turn Ada
        end
        turn Rex
        do move to F3
        end
        expect Rex lacks slowed
    """
    played(
        script,
        ada("Minotaur", "Viral Logic Suite", hex="C3"),
        npc(hex="H3"),
        npc("Zed", hex="I3", activations=0),
        ally(hex="H5", activations=0),
    )


def test_viral_logic_suite_banish_heats_each_space_up_to_six():
    script = """
        turn Ada
        do banish at Rex
        roll 15
        end
        turn Rex
        do move 2
        pass
        expect Rex heat 6
        do move 2
        pass
        expect Rex heat 8
        do boost
        pass
        expect Rex heat 8
    """
    played(script, ada("Minotaur", "Viral Logic Suite"), npc())


def test_aggressive_system_sync_chains_heat_a_distant_victim():
    script = """
        turn Ada
        do chains-of-prometheus at Rex
        roll 15
        expect Rex heat 4
        end
        turn Rex
        end
        expect Rex heat 6
        turn Ada
        end
        turn Rex
        do move to F3
        do break-chains
        roll 10
        end
        expect Rex heat 6
        turn Ada
        end
        turn Rex
        do break-chains
        roll 11
        expect Rex lacks in-chains
    """
    played(script, ada("Minotaur", "Aggressive System Sync", hex="C3"), npc(hex="H3"))


def test_aggressive_system_sync_holds_one_victim():
    script = """
        turn Ada
        do chains-of-prometheus at Rex
        roll 15
        force do chains-of-prometheus at Zed
        roll 15
        expect Rex lacks in-chains
        expect Zed has in-chains
    """
    played(script, ada("Minotaur", "Aggressive System Sync"), npc(), npc("Zed"))


def test_aggressive_system_sync_excommunicates_once_a_round():
    script = """
        turn Ada
        do excommunicate at Rex
        roll 15
        end
        turn Rex
        expect Rex heat 0
        do move to I3
        do move to H3
        do move to I3
        expect Rex heat 3
        expect Zed heat 3
        end
        turn Ada
        end
        turn Rex
        expect Zed heat 6
        do end-excommunication
        roll 11
        expect Rex lacks excommunicated
    """
    played(
        script,
        ada("Minotaur", "Aggressive System Sync", hex="C3"),
        npc(hex="H3"),
        npc("Zed", hex="J3", activations=0),
    )


def test_metafold_carver_trek_teleports_toward_it_unless_blocked():
    script = """
        turn Ada
        do ophidian-trek at Rex
        roll 15 1
        expect Rex hex K3
        force do ophidian-trek at Rex
        roll 15 2
        expect Rex hex H3
        force do ophidian-trek at Rex
        roll 15 6
        expect Rex hex D3
    """
    played(
        script, ada("Minotaur", "Metafold Carver", hex="C3"), npc(hex="K3"), npc("Zed", hex="I3")
    )


def test_metafold_carver_folds_a_target_away_until_its_turn():
    script = """
        turn Ada
        do fold-space at Rex
        roll 15
        refuse do skirmish at Rex
        end
        turn Rex
        expect Rex lacks folded-away
    """
    played(script, ada("Minotaur", "Metafold Carver"), npc())


def test_interdiction_field_slows_and_stops_teleports():
    script = """
        turn Ada
        do interdiction-field
        expect Ada has slowed
        end
        turn Rex
        refuse do move to F3 teleport
        do move to F3
        roll 10
        expect Rex has slowed
        refuse do move to G3 teleport
        end
        turn Ada
        do end-interdiction-field
        expect Ada lacks slowed
    """
    played(script, ada("Minotaur", "Interdiction Field", hex="C3"), npc(hex="H3"))


def test_law_of_blades_turns_a_weapon_on_a_friend():
    script = """
        turn Ada
        do predator-prey-concepts at Rex
        roll 15
        choose Gun at Zed
        roll 15
        expect Zed hp 36
        expect Rex reaction 0
        force do predator-prey-concepts at Rex
        roll 15
    """
    session = played(script, ada("Minotaur", "Law of Blades"), npc(), npc("Zed"))
    assert "Rex cannot react" in session.played


def test_law_of_blades_slaves_a_ram():
    script = """
        turn Ada
        do slave-systems at Rex
        roll 15
        choose Ram at Zed
        roll 15
        expect Zed has prone
    """
    played(script, ada("Minotaur", "Law of Blades"), npc(), npc("Zed"))


def test_law_of_blades_slaves_a_boost():
    script = """
        turn Ada
        do slave-systems at Rex
        roll 15
        choose Boost
        choose L3
        expect Rex hex L3
    """
    played(script, ada("Minotaur", "Law of Blades", hex="C3"), npc(hex="H3"))


def test_law_of_blades_picks_how_a_mech_stabilizes():
    script = """
        damage Rex 3
        damage Rex 5 heat
        turn Ada
        do slave-systems at Rex
        roll 15
        choose Stabilize repair reload
        expect Rex repairs 1
        expect Rex heat 5
    """
    played(script, ada("Minotaur", "Law of Blades"), npc(kind="mech", repairs=2))


def test_viral_logic_suite_bomb_asks_about_neighbours_only_while_a_range_is_unknown():
    script = """
        turn Ada
        do logic-bomb at Rex range=5
        roll 15
        pass
        roll 1
        end
        turn Rex
        end
        choose Zed
        expect Rex has slowed
        pair Rex Zed range 2
        force turn Rex
        end
        expect Rex lacks slowed
    """
    played(
        script,
        ada("Minotaur", "Viral Logic Suite"),
        npc(),
        npc("Zed"),
    )


def test_metafold_carver_trek_shortens_a_known_range_with_no_map():
    script = """
        turn Ada
        do ophidian-trek at Rex range=8
        roll 15 2
    """
    session = played(script, ada("Minotaur", "Metafold Carver"), npc())
    assert session.fight.pairs["c1>c2"]["range"] == 5


def test_mesmer_charges_mine_catches_whoever_trips_it_with_no_map():
    script = """
        turn Ada
        do mesmer-mine
        end
        turn Rex
        do move 2
        react Mesmer Mine tripped
        roll 10
        expect Rex has immobilized
        expect Ada lacks immobilized
    """
    played(script, ada("Minotaur", "Mesmer Charges"), npc())
