"""Phases by initiative, and the one pool of AP."""

import pytest

from playing import enemy, fight, play, player, who


def three(**top):
    return fight(
        "age-of-magic",
        player("Ann", initiative=2.5, ap=8),
        enemy("Bor", initiative=6, ap=6.5),
        enemy("Cai", initiative=-1, ap=3),
        **top,
    )


def test_the_phase_is_offered_from_the_highest_initiative_and_anyone_may_wait():
    session = three()
    assert [option.label for option in session.options()] == ["Bor", "Ann", "Cai"]
    play(session, "turn Cai\nend")
    assert [option.label for option in session.options()] == ["Bor", "Ann"]


def test_everyone_has_exactly_one_phase_a_round():
    play(
        three(),
        """
        turn Ann
        refuse turn Bor because still open
        end
        refuse turn Ann because no phase left
        turn Bor
        end
        expect round 1
        turn Cai
        end
        expect round 2
        turn Ann
        """,
    )


def test_one_pool_pays_for_actions_and_reactions():
    play(
        three(),
        """
        turn Ann
        do stand-and-attack at Cai
        react Cai parry
        miss
        do stand-and-attack at Cai
        refuse react Cai parry because "needs 2 AP, has 1"
        react Cai block
        miss
        refuse do stand-and-attack at Cai because "needs 3 AP, has 2"
        do move
        do move
        refuse do move because "needs 1 AP, has 0"
        end
        turn Cai
        refuse do move because "needs 1 AP, has 0"
        """,
    )


def test_leftover_ap_serve_after_the_phase_and_are_lost_with_the_round():
    play(
        three(),
        """
        turn Bor
        do move
        end
        turn Ann
        do stand-and-attack at Bor
        react Bor block
        miss
        expect Bor ap 4.5
        end
        turn Cai
        end
        expect Bor ap 6.5
        expect Bor initiative 6
        expect Ann ap 8
        """,
    )


def test_a_setting_ends_reactions_with_the_phase():
    play(
        three(settings={"ap_after_phase": False}),
        """
        turn Bor
        end
        turn Ann
        do stand-and-attack at Bor
        refuse react Bor block because phase is over
        """,
    )


def test_half_an_ap_buys_nothing():
    play(
        three(),
        """
        turn Bor
        do cast
        do cast
        expect Bor ap 0.5
        refuse do move because "needs 1 AP, has 0.5"
        """,
    )


@pytest.mark.parametrize(
    ("line", "cost"),
    [
        ("move", 1),
        ("move back", 1),
        ("turn", 1),
        ("turn 180", 1),
        ("speak", 1),
        ("speak 3", 1),
        ("speak 4", 2),
        ("speak 7", 3),
        ("cast", 3),
        ("cast snapshot", 2),
        ("cast prepared at Bor", 5),
        ("ready-weapon", 3),
        ("stand-and-attack", 3),
        ("advance-and-attack", 3),
        ("drop-weapon", 0),
    ],
)
def test_costs_for_a_combatant_with_only_a_name(line, cost):
    session = fight("age-of-magic", player("Ann"), enemy("Bor"))
    play(session, f"turn Ann\ndo {line}\nexpect Ann ap {8 - cost}")


@pytest.mark.parametrize("cost", [1, 2, 3, 4])
def test_an_attack_costs_what_its_mode_does(cost):
    weapons = [{"name": "Axe"}, {"name": "Mode", "item": "Axe", "ap": cost}]
    session = fight("age-of-magic", player("Ann", weapons=weapons), enemy("Bor"))
    play(session, f"turn Ann\ndo advance-and-attack with Mode\nexpect Ann ap {8 - cost}")


@pytest.mark.parametrize("id", ["block", "parry", "side-step-dodge", "jump-back-dodge", "soak"])
def test_defences_and_soak_are_never_actions(id):
    play(three(), f"turn Ann\nrefuse do {id} because only as a reaction")


def test_a_move_is_two_hexes_forward_or_one_back():
    play(
        three(),
        """
        turn Ann
        refuse do move 3 because at most 2
        refuse do move back 2 because at most 1
        refuse do speak 0 because at least 1
        """,
    )


def test_values_given_without_skills_are_the_basic_values():
    session = fight("age-of-magic", player("Ann", initiative=2.5, ap=13, pe=1), dice="typed")
    play(session, "roll 3 3 3 3\nexpect Ann initiative 2.5\nexpect Ann ap 13")
    play(session, "turn Ann\nend\nroll 6 6 6 6\nturn Ann\nend\nroll 3 4 3 4")
    play(session, "expect Ann initiative 3.5\nexpect Ann ap 14")


def test_skills_outrank_the_values_given():
    ann = player("Ann", initiative=9, ap=13, tactics=2, pe=1, combat=4, co=2, speed_bonus=0.5)
    bor = enemy("Bor", ap=13, combat=5, co=3)
    session = fight("age-of-magic", ann, bor, dice="typed")
    play(
        session, "roll 3 3 3 3 3 3 3 3\nexpect Ann initiative 3\nexpect Ann ap 6.5\nexpect Bor ap 8"
    )


def test_with_dice_off_skills_alone_give_the_rounds_values():
    session = fight("age-of-magic", player("Ann", tactics=2, pe=1.5, combat=6, co=4))
    play(session, "expect Ann initiative 3.5\nexpect Ann ap 10")


def test_rolled_ap_are_at_least_three():
    session = fight("age-of-magic", player("Ann", combat=1, co=2), dice="typed")
    play(session, "roll 1 1 1 1\nexpect Ann initiative -4\nexpect Ann ap 3")


def test_wounds_load_and_tiredness_weigh_on_the_opening_rolls():
    ann = player("Ann", combat=9, wounds=["light", "medium"], load="heavy", tiredness=-1)
    session = fight("age-of-magic", ann | {"dice_count": 0}, dice="auto")
    play(session, "expect Ann initiative -3\nexpect Ann ap 7")


def test_initiative_ties_are_broken_at_random():
    pair = player("Ann", dice_count=0), enemy("Bor", dice_count=0)
    tables = [fight("age-of-magic", *pair, dice="auto", seed=seed) for seed in range(12)]
    assert {who(session, "Ann").stats["initiative"] for session in tables} == {0}
    assert {session.options()[0].label for session in tables} == {"Ann", "Bor"}
