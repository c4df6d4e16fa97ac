"""Whole exchanges with known dice and known results."""

from games.mwii.units import NEXT_ROUND, armed, battle, gun, needs, typed
from playing import enemy, fight, play, player

CATAPULT = armed(gun("LRM 15", "ra"), tonnage=65, walk=4)


def test_initiative_with_leadership_crews_and_a_tie():
    session = fight(
        "mwii",
        player("Platoon", kind="infantry", crew=28, tactics=2),
        enemy("Tank", kind="vehicle", crew=3, piloting_level=2, tactics=2),
        enemy("Warhammer", piloting_level=4, tactics=2, unfamiliar="variant", command=1),
        player("Hunchback", piloting_level=3, tactics=1, command=1),
        dice="typed",
    )
    play(
        session,
        """
        total 4     # Red's Leadership fails by 3
        total 11    # Blue's succeeds by 4
        roll 2 2  5 5  4 5  3 3
        expect Platoon initiative 4
        expect Tank initiative 11
        expect Warhammer initiative 11
        expect Hunchback initiative 12
        turn Platoon
        end
        refuse turn Warhammer because Tank goes first
        turn Tank
        end
        refuse turn Hunchback
        turn Warhammer
        """,
    )


def test_fire_walk_fire():
    lasers = gun("Medium Laser", "la"), gun("Medium Laser", "ra")
    session = typed(
        armed(gun("AC/20", "rt"), *lasers, walk=4, sinks=13),
        {"tonnage": 70, "armor": {"ct": 22}, "initiative": 1},
    )
    log = play(
        session,
        """
        turn B
        do walk 3 into=light-woods
        end
        turn A
        declare fire range=4, walk 2, fire with Medium Laser 2
        do
        total 9
        total 8
        total 11
        total 7
        expect B armor.ct 2
        total 7
        expect B armor.ct 0
        expect B structure.ct 19
        total 7
        do
        do fire range=2
        total 5
        end
        expect round 2
        expect A heat 4
        """,
    )
    assert "AC/20: 2d6 (9) = 9 against 9+ (medium range +2), hit" in log
    assert "Medium Laser: 2d6 (8) = 8 against 9+ (medium range +2), miss" in log
    assert "= 11 against 11+ (medium range +2, fired twice +2), hit" in log
    assert "= 5 against 9+ (fired twice +2), miss" in log


def test_a_hot_loaded_rack_keeps_the_lowest_two_dice():
    session = typed(CATAPULT, {"armor": {"ct": 20, "lt": 20}})
    play(session, "turn A\ndo walk 0")
    assert needs(session, "fire range=4") == [8]
    play(session, "do hot-load")
    assert needs(session, "fire range=4") == [5]
    play(
        session,
        """
        do fire range=4
        total 5
        roll 6 2 3
        total 7
        total 8
        expect B armor.ct 15
        expect B armor.lt 16
        """,
    )


def test_a_preemption_sets_off_a_hot_loaded_rack():
    session = typed(CATAPULT | {"armor": {"ra": 4}}, armed("Medium Laser"))
    log = play(
        session,
        """
        turn A
        declare walk, hot-load, fire range=4
        react B preempt
        do fire
        total 8
        total 3     # right arm: 1 of its 10 structure
        total 8
        roll 1 5    # the rack
        expect A structure.ra 0
        expect A structure.rt 9
        total 2
        end
        refuse do fire because destroyed
        """,
    )
    assert "LRM 15 explodes for 15" in log


def test_ppc_feedback_at_two_hexes():
    for feedback, destroyed, structure in [(9, "no", 16), (8, "yes", 6)]:
        session = typed(armed(gun("PPC", "ct", slots=2)))
        play(session, "turn A")
        assert needs(session, "fire range=2") == [6]
        play(session, "do disengage-ppc-inhibitor")
        assert needs(session, "fire range=2") == [4]
        play(
            session,
            f"""
            do fire range=2
            total 3
            total {feedback}
            expect A PPC.destroyed {destroyed}
            expect A structure.ct {structure}
            expect A pilot_hits 0
            """,
        )


def test_two_turns_of_aim():
    session = battle(armed("PPC"))
    play(session, f"turn A\ndo careful-aim\n{NEXT_ROUND}do careful-aim\n{NEXT_ROUND}")
    assert needs(session, "fire range=10") == [4]
    play(session, "pair A B sight no\npair A B sight yes")
    assert needs(session, "fire range=10") == [6]


def test_a_twist_shields_one_side_and_bares_the_back():
    armor = {"rt": 20, "ct_rear": 12}
    play(
        typed({}, {"side": "players"}, {"armor": armor}),
        """
        turn A
        do fire at C side=rear
        react C torso-twist right
        total 8
        total 7
        expect C armor.rt 10
        end
        turn B
        do fire at C side=left
        refuse react C torso-twist because one twist
        total 8
        total 7
        expect C armor.ct_rear 2
        """,
    )


def test_held_fire_fells_a_runner():
    locust = armed(gun("Medium Laser", "ct"), tonnage=20, walk=8, armor={"ct": 10, "rt": 8})
    session = typed(armed("AC/10", tonnage=45), locust)
    log = play(
        session,
        """
        turn A
        do opportunity-action
        end
        turn B
        declare run, fire
        do run 5
        react A fire range=5
        total 8
        total 7
        expect B armor.ct 0
        total 5     # Piloting
        roll 1
        total 6
        expect B armor.rt 6
        total 4     # the pilot's own roll
        total 6
        expect B pilot_hits 1
        expect B lacks unconscious
        expect B has prone
        refuse do move-on
        refuse do stand because move is over
        do fire range=3
        total 2
        """,
    )
    assert "AC/10: 2d6 (8) = 8 against 6+, hit" in log
    assert "heavy damage: 2d6 (5) = 5 against 6+" in log
    assert "staying conscious: 2d6 (6) = 6 against 3+" in log
    assert "base 8 (Gunnery 4, ran +2, prone +2)" in log


def test_two_hot_rounds_end_in_a_shutdown():
    weapons = "PPC", "PPC", "Medium Laser", "Medium Laser"
    session = typed(armed(*weapons, tonnage=70, walk=4, sinks=18, heat=4))
    play(
        session,
        f"""
        turn A
        do run
        do fire with PPC and PPC 2
        roll 1 1 1 1
        {NEXT_ROUND}
        expect A heat 8
        refuse do walk 4 because at most 3
        refuse do run 6 because at most 5
        """,
    )
    assert needs(session, "fire with Medium Laser") == [5]
    log = play(
        session,
        """
        do walk
        do fire
        roll 1 1 1 1 1 1 1 1
        end
        turn B
        end
        expect A heat 17
        total 3
        expect A has shutdown
        total 8
        turn A
        refuse do walk because Shut down
        clear A shutdown
        refuse do walk 2 because at most 1
        """,
    )
    assert "avoiding shutdown: 2d6 (3) = 3 against 4+" in log
    assert needs(session, "fire with Medium Laser") == [7]


def test_a_hatchet_alone_and_with_a_kick():
    hatchetman = armed(gun("Hatchet", "ra"), tonnage=45)
    play(
        typed(hatchetman, {"armor": {"ct": 20}}),
        "turn A\ndo walk\ndo hatchet\ntotal 5\ntotal 7\nexpect B armor.ct 11",
    )
    log = play(battle(hatchetman), "turn A\ndeclare walk, hatchet, kick\ndo\ndo\nmiss\ndo")
    assert "Hatchet: roll 9+" in log
    assert "Kick: roll 8+" in log
