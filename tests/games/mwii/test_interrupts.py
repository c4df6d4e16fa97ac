import pytest

from games.mwii.units import NEXT_ROUND, battle
from playing import offers, play

HOLD = "turn A\ndo opportunity-action\nend\nturn B\n"


def test_the_lowest_initiative_declares_first():
    play(battle(), "refuse turn B because A goes first\nturn A\nend\nturn B\nend\nexpect round 2")


def test_a_twist_is_offered_to_the_target_of_fire_once_a_round():
    session = battle({}, {}, {})
    play(session, "turn A\ndo fire at B")
    assert offers(session, "ask") == ["B torso-twist"]
    play(
        session,
        """
        refuse react C torso-twist because not on offer
        react B torso-twist left
        miss
        do fire at B
        refuse react B torso-twist because one twist
        miss
        end
        turn B
        refuse do two-hex-twist because one twist
        end
        turn C
        end
        expect B lacks twisted
        """,
    )


def test_a_twist_can_answer_the_declaration_but_not_a_punch():
    play(battle(), "turn A\ndeclare fire\nreact B torso-twist\nexpect B has twisted")
    play(battle(), "turn A\ndo punch\nrefuse react B torso-twist")


def test_a_two_hex_twist_uses_up_the_free_one_and_hinders_piloting():
    session = battle()
    play(session, "turn A\ndo two-hex-twist\nrefuse do torso-twist because one twist")
    assert "Kick: roll 4+" in play(session, "do kick")


def test_only_a_deadly_hit_offers_emergency_ejection():
    session = battle()
    play(
        session,
        """
        turn A
        refuse do emergency-ejection because only as a reaction
        do fire
        hit 5
        refuse react B emergency-ejection because not on offer
        do fire
        hit 12 deadly
        """,
    )
    assert offers(session, "ask") == ["B emergency-ejection"]
    assert "roll 8+" in play(session, "react B emergency-ejection\nexpect B has ejected")


def test_a_deadly_hit_kills_a_pilot_who_stays_or_is_unconscious():
    play(battle(), "damage B deadly\npass\nexpect B has dead")
    play(battle(), "effect B unconscious\ndamage B deadly\nexpect B has dead")


def test_preemption_comes_after_a_declaration_and_before_its_first_action():
    session = battle()
    play(session, "turn A\nrefuse react B preempt\ndeclare run, fire")
    assert "B preempt" in offers(session, "quiet")
    play(session, "do run\nrefuse react B preempt")


def test_preemptions_nest_and_use_up_the_turn():
    play(
        battle({}, {}, {}, {}),
        """
        turn A
        declare run, fire at B
        react C preempt
        declare talk
        refuse react B preempt
        react D preempt
        do walk
        end
        do talk
        end
        refuse do jump
        do run
        end
        refuse turn C because no turn left
        turn B
        end
        expect round 2
        """,
    )


def test_a_unit_destroyed_by_a_preemption_never_acts():
    play(
        battle({}, {}, {}),
        "turn A\ndeclare fire at B\nreact B preempt\ndo fire\nhit 500\npass\nend\nturn C",
    )


def test_preemption_can_be_turned_off():
    play(battle(), "setting preemption no\nturn A\ndeclare run\nrefuse react B preempt")


@pytest.mark.parametrize(
    "moment",
    [
        "declare run, fire",
        "do run",
        "declare run, fire\ndo run",
        "declare run, fire\ndo run\ndo fire",
        "declare run, fire\ndo run\ndo fire\nmiss",
        "do simple-action-while-moving\npass",
    ],
)
def test_a_held_action_can_be_taken_once_in_anothers_turn(moment):
    play(
        battle(),
        f"""
        {HOLD}{moment}
        react A fire at B
        miss
        expect A lacks holding
        refuse react A fire at B
        """,
    )


def test_a_held_action_waits_for_a_declaration_and_ends_with_the_turn():
    play(
        battle({}, {}, {}),
        f"""
        {HOLD}
        refuse react A opportunity-action
        do torso-twist
        refuse react A opportunity-action
        do run
        end
        refuse react A opportunity-action
        turn C
        end
        expect A has holding
        turn A
        expect A lacks holding
        """,
    )


def test_held_fire_is_asked_ahead_of_preemption_and_the_rest_is_quiet():
    session = battle({}, {}, {})
    play(session, f"{HOLD}declare run")
    assert offers(session, "ask") == ["A fire"]
    assert offers(session)[0] == "A fire"
    assert {"C preempt", "A kick", "A walk"} <= set(offers(session, "quiet"))
    play(session, "react A opportunity-action\nrefuse react C preempt\nmiss\nreact C preempt")


def test_a_friends_turn_offers_the_held_action_quietly():
    session = battle({}, {"side": "players"}, {})
    play(session, f"{HOLD}declare run")
    assert offers(session, "ask") == []
    play(session, "refuse react A opportunity-action at C because only at the unit\nreact A walk 2")


@pytest.mark.parametrize("action", ["fire", "punch", "kick", "push", "club", "careful-aim", "spot"])
@pytest.mark.parametrize("moment", ["declare walk 2", "do run", "do fire at A\nmiss"])
def test_a_held_action_is_aimed_only_at_the_unit_that_it_answers(action, moment):
    play(
        battle({}, {}, {}),
        f"""
        {HOLD}{moment}
        refuse react A {action} at C because only at the unit that it answers
        react A {action} at B
        expect A lacks holding
        """,
    )


def test_a_held_move_is_only_for_a_unit_that_declared_none():
    play(battle(), f"{HOLD}declare talk\nreact A run 4\nexpect A hexes 4\nexpect A has running")
    play(battle(), f"{HOLD}declare talk\nrefuse react A sprint")
    play(
        battle(),
        """
        turn A
        declare walk, opportunity-action
        cancel walk
        do
        end
        turn B
        declare talk
        refuse react A run because declared a move
        react A kick
        """,
    )


BOTH_HOLD = f"{HOLD}do opportunity-action\nend\nturn C\ndeclare run\n"


def test_only_a_higher_held_action_cuts_in_ahead_of_another():
    session = battle({}, {}, {})
    log = play(session, f"{BOTH_HOLD}react A fire at C\nreact B opportunity-action\nhit 500")
    assert "B (held): Fire at A" in log
    play(session, "pass\nexpect A has destroyed")
    play(battle({}, {}, {}), f"{BOTH_HOLD}react B talk\nrefuse react A fire at B")


def test_cutting_in_on_a_friend_may_aim_at_the_unit_that_is_declaring():
    session = battle({}, {"side": "players"}, {}, {})
    play(session, f"{BOTH_HOLD}react A fire at C\nrefuse react B fire at D because only at")
    assert "B (held): Fire at C" in play(session, "react B fire at C")


def test_a_setting_lets_any_held_action_cut_in():
    session = battle({}, {}, {}, settings={"held_against_held": "anyone"})
    play(session, f"{BOTH_HOLD}react B talk\nreact A fire at B")


@pytest.mark.parametrize(("kind", "check"), [("vehicle", "refuse "), ("mech", "")])
def test_held_fire_uses_up_a_vehicles_fire_for_that_round(kind, check):
    play(
        battle({}, {"kind": kind}),
        f"""
        turn A
        end
        turn B
        do opportunity-action
        end
        turn A
        do run
        react B fire
        miss
        end
        turn B
        {check}do fire
        """,
    )


def test_a_reply_spends_a_simple_action_of_the_next_turn():
    session = battle()
    play(session, "turn A\ndo short-sentence\nrefuse react B reply\ndo talk")
    assert "B reply" in offers(session, "quiet")
    play(
        session,
        """
        react B reply
        expect B has owes-action
        end
        turn B
        refuse declare evade because needs both
        refuse declare run, fire because no actions left
        declare walk, fire
        end
        turn A
        end
        turn B
        declare run, fire
        """,
    )


def test_a_reply_after_ones_turn_is_paid_next_round_and_two_are_the_most():
    play(
        battle({}, {}, {}),
        """
        turn A
        end
        turn B
        do talk
        react A reply
        do talk
        react A reply
        end
        turn C
        do talk
        refuse react A reply because all spent
        end
        turn A
        refuse do talk because no actions left
        do walk
        """,
    )


def test_nothing_at_the_end_of_a_round_blocks_with_dice_off():
    session = battle({"heat": 39, "pilot_hits": 2})
    log = play(session, f"effect B unconscious\nturn A\n{NEXT_ROUND}expect round 2")
    assert "A, avoiding shutdown: roll 10+" in log
