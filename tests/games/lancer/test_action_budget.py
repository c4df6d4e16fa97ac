import pytest

from playing import enemy, play, player


def test_a_turn_is_a_move_and_two_quick_actions(duel):
    duel("""
        turn Ada
        do move 1
        do skirmish
        miss
        refuse do barrage because needs both quick
        do move 2
        do lock-on
        refuse do boost because no quick left
        refuse do move 2 because only 1 move left
        refuse do move 0 because at least 1
        do move
        refuse do move because no move left
    """)


def test_a_full_action_takes_both(duel):
    duel("turn Ada\ndo barrage\nmiss\nrefuse do boost because no quick left\ndo move")


def test_no_move_comes_between_the_shots_of_a_barrage(duel):
    duel(
        "turn Ada\ndo barrage\nmiss\nrefuse do move because first say whether\nmiss\ndo move",
        ada={"weapons": ["Left", "Right"]},
    )


def test_overcharge_allows_a_repeat_once_a_turn(duel):
    session = duel(
        """
        turn Ada
        do skirmish
        miss
        refuse do skirmish because already used
        do boost
        do overcharge
        roll 4
        expect Ada heat 4
        refuse do move because a quick is next
        refuse do barrage because a quick is next
        do skirmish
        miss
        refuse do overcharge because already used this turn
        refuse do scan because no quick left
        end
        turn Rex
        refuse do overcharge because not one of
        end
        turn Ada
        do overcharge
        """,
        ada={"overcharges": 2},
    )
    assert str(session.question.dice) == "1d6+4"


@pytest.mark.parametrize(("taken", "heat"), [(0, 1), (1, 3), (2, 3), (3, 7), (9, 7)])
def test_overcharge_heat_rises(duel, taken, heat):
    duel(
        f"turn Ada\ndo overcharge\nroll 3\nexpect Ada heat {heat}",
        ada={"overcharges": taken, "heat_cap": 10},
        dice="typed",
    )


def test_with_dice_off_the_overcharge_roll_may_be_left(duel):
    duel(
        "turn Ada\ndo overcharge\ndo boost\nexpect Ada heat 0\nexpect Ada quick 2",
        {"overcharges": 1},
    )


def test_gear_can_replace_the_overcharge_track(duel):
    duel(
        "turn Ada\ndo overcharge\nexpect Ada heat 2", {"overcharges": 5, "overcharge_track": [1, 2]}
    )


def test_a_free_action_costs_nothing_and_may_repeat(duel):
    duel(
        """
        turn Ada
        do boost
        do free boost
        refuse do free skirmish because no free Skirmish
        do scan
        end
        turn Rex
        refuse react Ada boost
        """,
        ada={"free_actions": ["boost"]},
    )


def test_whether_a_free_action_blocks_a_paid_one_is_a_setting(duel):
    ada = {"free_actions": ["boost"]}
    duel("turn Ada\ndo free boost\ndo boost", ada)
    duel(
        "turn Ada\ndo free boost\nrefuse do boost because already used\ndo free boost",
        ada,
        settings={"free_blocks_paid": True},
    )


@pytest.mark.parametrize("opener", ["move 1", "scan", "overcharge\ndo scan", "free boost"])
def test_protocols_come_first_and_once_each(duel, opener):
    duel(
        f"""
        turn Ada
        do protocol
        refuse do protocol because already used
        do protocol Lamps
        do {opener}
        refuse do ward because only at the turn's start
        """,
        ada={"free_actions": ["boost"], "actions": [{"name": "Ward", "type": "protocol"}]},
    )


def test_quick_tech_repeats_only_with_another_option(duel):
    duel("turn Ada\ndo lock-on\nrefuse do lock-on because already used\ndo scan")


def test_only_a_player_mech_may_take_one_option_twice_in_full_tech(duel):
    duel(
        """
        turn Ada
        do full-tech lock-on lock-on at Rex and Sid
        expect Rex has lock-on
        expect Sid has lock-on
        expect Ada quick 0
        end
        turn Rex
        refuse do full-tech lock-on lock-on at Ada because must differ
        do full-tech lock-on invade at Ada
        hit
        expect Ada heat 2
        """,
        others=[enemy("Sid")],
    )


def test_every_invasion_option_is_one_invade(duel):
    ada = {"actions": [{"name": "Puppet", "type": "invade"}]}
    duel("turn Ada\ndo invade\nmiss\nrefuse do puppet because already used", ada)
    duel("turn Ada\ndo invade\nmiss\ndo puppet", ada, settings={"invade_options_apart": True})
    duel("turn Ada\ndo full-tech invade puppet at Rex\nhit\nhit\nexpect Rex heat 4", ada)


def test_activate_repeats_with_another_system(duel):
    duel(
        """
        turn Ada
        do activate Winch
        refuse do activate Winch because already used
        do activate Lamp
        """
    )


def test_difficult_ground_and_engagement_eat_the_move(duel):
    duel("""
        turn Ada
        do move 1 difficult=1
        expect Ada move 2
        do move 1 engages
        pass
        expect Ada has engaged
        refuse do move because no move left
        refuse do hide because Engaged
        refuse do boost 5 because at most 4
        do boost 1
        do move 3
    """)


def test_the_prone_crawl_or_stand_in_place_of_moving(duel):
    duel("""
        effect Ada prone
        turn Ada
        refuse do boost because Prone
        refuse do move 3
        do move 1
        expect Ada move 2
        refuse do stand-up because needs the whole move
        undo
        effect Ada immobilized
        refuse do stand-up because Immobilized
        clear Ada immobilized
        do stand-up
        refuse react Rex overwatch
        expect Ada lacks prone
        refuse do move because no move left
        do boost
    """)


@pytest.mark.parametrize(
    ("condition", "refused", "allowed"),
    [
        (
            "stunned",
            ["move", "skirmish", "overcharge", "protocol", "free boost"],
            ["eject", "dismount"],
        ),
        (
            "jammed",
            ["skirmish", "barrage", "lock-on", "full-tech"],
            ["ram", "grapple", "improvised-attack", "boost"],
        ),
        ("slowed", ["boost", "free boost"], ["move"]),
        ("immobilized", ["move", "boost"], ["skirmish"]),
        ("shut-down", ["move", "skirmish", "stabilize"], ["boot-up"]),
        ("on-foot", ["skirmish", "overcharge", "eject"], ["mount", "jockey", "boost"]),
    ],
)
def test_conditions_narrow_the_budget(duel, condition, refused, allowed):
    session = duel(f"effect Ada {condition}\nturn Ada", ada={"free_actions": ["boost"]})
    for action in refused:
        play(session, f"refuse do {action} because {condition.replace('-', ' ')}")
    for action in allowed:
        with session.trial():
            play(session, f"do {action}")


def test_stabilize_cools_or_repairs_and_does_one_thing_more(duel):
    session = duel(
        """
        damage Ada 4 heat
        damage Ada 2 burn
        effect Ada exposed
        effect Ada prone
        effect Ada impaired from Ada
        effect Bo jammed
        turn Ada
        refuse do stabilize cool slowed because no Slowed
        refuse do stabilize cool impaired because no Impaired
        do stabilize
        expect Ada heat 0
        expect Ada burn 0
        expect Ada lacks exposed
        expect Ada hp 8
        undo
        do stabilize repair jammed ally=Bo
        expect Ada hp 10
        expect Ada repairs 4
        expect Ada heat 4
        expect Bo lacks jammed
        undo
        set Ada repairs 0
        refuse do stabilize repair because no Repairs
        """,
        others=[player("Bo")],
    )
    play(session, "end\nturn Rex\nrefuse do stabilize repair because an NPC only\ndo stabilize")


def test_hiding_lasts_until_a_hostile_act_or_a_search(duel):
    duel(
        """
        turn Ada
        do hide
        do move
        refuse react Rex overwatch
        end
        turn Rex
        refuse do skirmish because Ada is Hidden
        refuse do lock-on because Ada is Hidden
        do search
        roll 9 10
        expect Ada lacks hidden
        do hide
        end
        turn Ada
        do search
        roll 5 15
        expect Rex has hidden
        end
        turn Rex
        do lock-on
        expect Rex lacks hidden
        """,
        rex={"systems": 1},
        dice="typed",
    )


def test_shutting_down_clears_heat_and_tech(duel):
    duel("""
        turn Ada
        do full-tech invade lock-on at Rex
        hit
        end
        turn Rex
        effect Rex exposed
        effect Rex shredded
        do shut-down
        expect Rex heat 0
        expect Rex lacks exposed
        expect Rex lacks impaired
        expect Rex lacks lock-on
        expect Rex has shredded
        expect Rex has stunned
        end
        turn Ada
        refuse do invade because immune to tech
        refuse do full-tech at Rex because immune to tech
        end
        turn Rex
        do boot-up
        expect Rex lacks stunned
    """)


def test_an_ejected_pilot_fights_on_foot(duel):
    duel(
        """
        turn Ada
        refuse do fight because only on foot
        do eject
        expect "Ada's mech" has impaired
        refuse do overcharge because on foot
        end
        turn Rex
        end
        turn Ada
        do fight
        hit 2
        expect Ada Sidearm.loaded no
        end
        turn Rex
        end
        turn Ada
        do reload
        expect Ada Sidearm.loaded yes
        end
        turn Rex
        end
        turn Ada
        do mount
        do overcharge
        refuse do eject because the seat is spent
        """,
        ada={"weapons": ["Gun", {"name": "Sidearm", "size": "pilot", "loading": True}]},
    )
