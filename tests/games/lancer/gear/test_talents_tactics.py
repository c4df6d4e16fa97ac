"""Ace, Brutal, Combined Arms, Infiltrator, Skirmisher and Tactician."""

from piloting import CANNON, MAUL, accuracy, pilot
from playing import play
from sparring import BLADE, BOMB, GUN, ally, npc, played


def test_ace_1_flies_off_after_a_miss_and_steadies_agility_in_the_air():
    script = """
        force turn Rex
        do skirmish
        roll 2
        refuse react Ada acrobatics to A3
        effect Ada flying
        force do skirmish
        roll 2
        refuse react Ada acrobatics to F3
        react Ada acrobatics to A3
        expect Ada hex A3
        react Ada save agility against=10 damage=4
        roll 7 3
        expect Ada hp 8
    """
    played(script, pilot("ace-1", hex="C3"), npc(hex="J3"))


def test_ace_2_boosts_farther_in_the_air_for_heat():
    script = """
        turn Ada
        do boost
        refuse react Ada afterburners
        force do boost fly
        react Ada afterburners
        roll 5
        expect Ada move 9
        expect Ada heat 3
    """
    played(script, pilot("ace-2", "all-theater-movement-suite"), npc())


def test_ace_3_flies_to_the_one_picked_as_its_turn_ends():
    script = """
        turn Ada
        do spin-up-thrusters
        do move to D3 fly
        end
        turn Rex
        do move to L3
        do boost to P3
        end
        react Ada supersonic
        expect Ada hex O3
    """
    played(script, pilot("ace-3", "all-theater-movement-suite", hex="C3"), npc(hex="H3"))


def test_ace_3_needs_a_turn_that_ends_in_the_air():
    script = "turn Ada\ndo spin-up-thrusters\nend\nturn Rex\nend\nrefuse react Ada supersonic"
    played(script, pilot("ace-3", hex="C3"), npc(hex="F3"))


def test_brutal_1_deals_the_most_on_a_natural_twenty_alone():
    script = """
        turn Ada
        do skirmish
        roll 20
        expect Rex hp 22
        force do skirmish
        roll 19 1 1 2 2 1 3
        expect Rex hp 15
    """
    played(
        script, pilot("brutal-1", weapons=[GUN | {"damage": "2d6", "bonus": "1d6"}], grit=1), npc()
    )


def test_brutal_2_knocks_back_on_a_critical():
    script = """
        turn Ada
        do skirmish with Gun
        roll 19
        force do skirmish with Gun
        roll 20
        end
        expect Rex hex G3
    """
    played(script, pilot("brutal-2", hex="C3"), npc(hex="F3"))


def test_brutal_3_builds_accuracy_until_a_hit():
    session = played("turn Ada\ndo skirmish\nroll 2\ndo invade\nroll 2 1", pilot("brutal-3"), npc())
    assert accuracy(session, "skirmish") == [2]
    play(session, "force do skirmish\nroll 12 1 1")
    assert accuracy(session, "skirmish") == [0]


def test_combined_arms_1_covers_itself_and_neighbours_while_engaged():
    side = pilot("combined-arms-1", hex="C3"), ally(hex="B3"), ally("Cy", hex="B6")
    session = played("force turn Rex", *side, npc(hex="H3"), npc("Zed", hex="C2"))
    assert [accuracy(session, f"skirmish at {name}") for name in ("Ada", "Bo", "Cy")] == [
        [-1],
        [-1],
        [0],
    ]
    play(session, "place Zed T1")
    assert accuracy(session, "skirmish at Ada") == [0]


def test_combined_arms_2_shoots_freely_while_engaged():
    for rank, net in ((1, -1), (2, 0)):
        session = played("effect Ada engaged\nturn Ada", pilot(f"combined-arms-{rank}"), npc())
        assert accuracy(session, "skirmish with Gun") == [net]


def test_combined_arms_3_alternates_blade_and_gun_on_one_target():
    session = played(
        "turn Ada\ndo skirmish at Rex with Blade\nroll 12",
        pilot("combined-arms-3"),
        npc(),
        npc("Zed"),
    )
    assert accuracy(session, "skirmish at Zed with Gun") == [0]
    assert accuracy(session, "skirmish at Rex with Blade") == [0]
    play(session, "force do skirmish at Rex with Gun\nroll 5 3\nexpect Rex hp 32")
    assert accuracy(session, "skirmish at Rex with Gun") == [0]
    assert accuracy(session, "skirmish at Rex with Blade") == [1]


def test_infiltrator_1_hides_in_the_open_for_its_own_turn():
    script = """
        paint wall D1 D2 D4 D5 D6 D7
        turn Ada
        do move to A3
        do hide
        force do move to F3
        expect Ada hex F3
        expect Ada has hidden
        end
        expect Ada lacks hidden
    """
    played(script, pilot("infiltrator-1", hex="B3", speed=8), npc(hex="D3"))


def test_infiltrator_2_staggers_with_the_first_attack_of_a_turn_begun_hidden():
    script = """
        effect Ada hidden
        turn Ada
        do skirmish at Rex
        roll 12 9
        expect Rex has slowed
        expect Rex has impaired
        expect Rex has no-reactions
        do ram at Zed
        roll 12
        end
        expect Zed lacks impaired
    """
    played(script, pilot("infiltrator-2"), npc(), npc("Zed"))
    log = played(
        "turn Ada\ndo hide\ndo skirmish\nroll 12\nend", pilot("infiltrator-2"), npc()
    ).played
    assert "Hull save" not in log


def test_infiltrator_3_blinds_and_slips_away_as_it_is_revealed():
    script = """
        effect Ada hidden
        force turn Rex
        do search at Ada
        roll 15 2
        react Ada mastermind
        roll 9
        choose A3
        expect Rex has blinded
        expect Ada hex A3
        expect Ada lacks hidden
    """
    played(script, pilot("infiltrator-3", hex="E3"), npc(hex="F3"))


def test_skirmisher_1_has_cover_until_it_attacks_or_forces_a_save():
    for action, net in (("lock-on", -1), ("skirmish\nroll 2", 0), ("stuncrown\nroll 15 15", 0)):
        script = f"pair Ada Rex range 2\nturn Ada\ndo {action}\nend\nturn Rex"
        session = played(script, pilot("skirmisher-1", "stuncrown"), npc())
        assert accuracy(session, "skirmish at Ada") == [net]


def test_skirmisher_2_steps_before_or_after_a_skirmish_and_not_both():
    script = """
        turn Ada
        refuse do lockbreaker to B3
        do lockbreaker to C3
        expect Ada hex C3
        do skirmish with Gun
        roll 12
        refuse do lockbreaker to A3
        do overcharge
        do skirmish with Gun
        roll 12
        do lockbreaker to A3
        expect Ada move 4
    """
    played(script, pilot("skirmisher-2", hex="E3"), npc(hex="F3"))


def test_skirmisher_2_keeps_its_step_next_to_the_skirmish():
    script = """
        turn Ada
        do lockbreaker 2
        refuse do lockbreaker
        refuse do barrage because a Skirmish follows
        refuse do move 1 because a Skirmish follows
        do skirmish
        roll 2
        do lock-on
        end
        force turn Ada
        do skirmish
        roll 2 1
        do lock-on
        refuse do lockbreaker
    """
    played(script, pilot("skirmisher-2"), npc())
    log = played("turn Ada\ndo lockbreaker\nend", pilot("skirmisher-2"), npc()).played
    assert "made no Skirmish" in log


def test_skirmisher_2_steps_after_an_overwatch():
    script = """
        force turn Rex
        do move to H3
        react Ada overwatch with Blade
        roll 12
        react Ada lockbreaker to C3
        expect Ada hex C3
    """
    played(script, pilot("skirmisher-2", hex="E3"), npc(hex="F3"))


def test_skirmisher_3_is_missed_by_the_rounds_first_reaction():
    script = """
        turn Ada
        do move 1
        react Rex overwatch
        expect Ada hp 10
        react Zed overwatch
        roll 15 1
        pass
        expect Ada hp 6
    """
    played(script, pilot("skirmisher-3"), npc(), npc("Zed"))


def test_tactician_1_helps_once_a_round_against_an_allys_opponent():
    ada = pilot("tactician-1", weapons=[BLADE, MAUL], hex="C3")
    session = played("turn Ada", ada, ally(hex="E3"), npc(hex="D3"), npc("Zed", hex="B3"))
    assert accuracy(session, "barrage at Rex") == [1, 0]
    assert accuracy(session, "skirmish at Zed") == [0]


def test_tactician_1_counts_no_pilot_on_foot():
    script = "turn Bo\ndo eject at E3\nend\nforce turn Ada"
    session = played(script, pilot("tactician-1", hex="C3"), ally(hex="H3"), npc(hex="D3"))
    assert accuracy(session, "skirmish at Rex with Blade") == [0]


def test_tactician_2_compares_the_heights_of_two_fliers():
    for height, net in ((2, 0), (3, 1)):
        script = f"effect Ada flying {height}\neffect Rex flying 2\nturn Ada"
        assert accuracy(played(script, pilot("tactician-2"), npc()), "skirmish with Gun") == [net]


def test_tactician_2_helps_once_a_round_from_above():
    session = played("turn Ada", pilot("tactician-2", weapons=[GUN, CANNON]), npc())
    assert accuracy(session, "barrage") == [0, 0]
    assert accuracy(session, "barrage tactician-2") == [1, 0]
    play(session, "effect Ada flying")
    assert accuracy(session, "barrage") == [1, 0]


def test_tactician_3_flanks_one_in_the_open_for_half():
    script = """
        pair Ada Rex cover soft
        turn Bo
        do skirmish at Rex
        roll 12
        refuse react Ada flank
        force do skirmish at Zed
        roll 12
        react Ada flank with Gun
        roll 12
        expect Zed hp 34
    """
    played(script, pilot("tactician-3"), ally(), npc(), npc("Zed"))


def test_brutal_3_counts_each_roll_of_an_area_and_a_miss_on_the_invisible():
    script = """
        effect Rex invisible
        turn Ada
        do skirmish at Rex and Zed and Kit
        roll 1 5 3 7
        expect Zed hp 32
        expect Kit hp 40
        expect Ada relentless 1
    """
    played(script, pilot("brutal-3", weapons=[BOMB]), npc(), npc("Zed"), npc("Kit"))
