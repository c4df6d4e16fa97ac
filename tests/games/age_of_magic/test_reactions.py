"""Reactions and follow-ons, with the table stating outcomes."""

import pytest

from playing import enemy, fight, offers, play, player
from roundkeeper.engine.state.questions import Acting, HitOrMiss

DEFENCES = ["block", "parry", "side-step-dodge", "jump-back-dodge"]


def melee(script="", ann=None, bor=None, **top):
    session = fight(
        "age-of-magic",
        player("Ann", initiative=5, ap=20, **ann or {}),
        enemy("Bor", ap=20, **bor or {}),
        enemy("Cai", initiative=3),
        player("Dee", initiative=1),
        **top,
    )
    play(session, f"turn Ann\n{script}")
    return session


def test_only_the_target_defends_and_only_once():
    session = melee("do stand-and-attack at Bor")
    assert offers(session, "ask") == [f"Bor {id}" for id in DEFENCES]
    play(
        session,
        """
        refuse react Cai block because not on offer
        refuse react Bor soak because not on offer
        react Bor block
        refuse react Bor parry because not on offer
        """,
    )


@pytest.mark.parametrize(
    ("defence", "cost", "follow_ons"),
    [
        ("block", 1, ["Bor stand-and-attack"]),
        ("parry", 2, ["Bor advance-and-attack"]),
        ("side-step-dodge", 1, ["Bor stand-and-attack"]),
        ("jump-back-dodge", 1, []),
    ],
)
def test_each_defence_that_works_has_its_own_follow_on(defence, cost, follow_ons):
    session = melee(f"do stand-and-attack at Bor\nreact Bor {defence}\nmiss")
    assert offers(session, "ask") == follow_ons
    play(session, f"expect Bor ap {20 - cost}\nrefuse react Bor soak because not on offer")
    for other in {"stand-and-attack", "advance-and-attack"} - {f[4:] for f in follow_ons}:
        play(session, f"refuse react Bor {other} because not on offer")


@pytest.mark.parametrize("defence", DEFENCES)
def test_a_defence_that_fails_leaves_only_soak(defence):
    session = melee(f"do stand-and-attack at Bor\nreact Bor {defence}\nhit")
    assert offers(session, "ask") == ["Bor soak"]
    assert "Bor (follow-on): Soak" in play(session, "react Bor soak")
    play(session, "refuse react Bor soak because not on offer")


def test_soak_without_a_defence_is_a_reaction():
    session = melee("do stand-and-attack at Bor\nhit")
    assert "Bor (reaction): Soak" in play(session, "react Bor soak\nexpect Bor ap 19")


@pytest.mark.parametrize("attack", ["stand-and-attack", "advance-and-attack"])
def test_a_miss_with_no_defence_gives_no_follow_on(attack):
    session = melee(f"do {attack} at Bor\nmiss\nrefuse react Bor stand-and-attack")
    assert offers(session, "ask") == []


def test_follow_ons_chain_until_ap_run_out():
    session = melee("do stand-and-attack at Bor")
    for defender in ["Bor", "Ann"] * 3 + ["Bor"]:
        play(session, f"react {defender} parry\nmiss\nreact {defender} advance-and-attack")
    play(session, "react Ann parry\nmiss\nexpect Ann ap 0\nexpect Bor ap 0")
    play(session, "refuse react Ann advance-and-attack because needs 3 AP")
    assert isinstance(session.question, Acting)


def test_a_follow_on_is_taken_at_once_and_only_once():
    melee(
        """
        do stand-and-attack at Bor
        react Bor block
        miss
        react Bor stand-and-attack
        miss
        refuse react Bor stand-and-attack because not on offer
        do stand-and-attack at Bor
        react Bor block
        miss
        do move
        refuse react Bor block
        expect Bor ap 15
        """
    )


def test_a_riposte_is_at_the_attacker():
    melee(
        """
        do stand-and-attack at Bor
        react Bor parry
        miss
        refuse react Bor advance-and-attack at Dee because must be at Ann
        react Bor advance-and-attack at Ann
        """
    )


def test_a_block_locks_both_items_for_one_follow_on():
    sword = [{"name": "Sword"}, {"name": "Thrust", "item": "sword"}]
    melee(
        """
        do stand-and-attack at Bor with Thrust
        react Bor block with Axe
        miss
        refuse react Bor stand-and-attack with Axe because Axe: locked
        react Bor stand-and-attack with Dagger
        refuse react Ann parry because Sword: locked
        refuse react Ann block with Thrust because locked
        react Ann side-step-dodge
        miss
        react Ann stand-and-attack with Sword
        react Bor parry with Axe
        """,
        ann={"weapons": sword},
        bor={"weapons": ["Axe", "Dagger"]},
    )


@pytest.mark.parametrize(("lock", "offered"), [(True, []), (False, ["Bor stand-and-attack"])])
def test_blocking_with_ones_only_weapon_leaves_nothing_to_strike_with(lock, offered):
    script = "do stand-and-attack at Bor\nreact Bor block\nmiss"
    session = melee(script, bor={"weapons": ["Axe"]}, settings={"weapons_lock": lock})
    assert offers(session, "ask") == offered


def test_an_attack_can_meet_an_advance_in_place_of_a_defence():
    session = melee("do advance-and-attack at Bor")
    assert "Bor stand-and-attack" in offers(session, "ask")
    play(
        session,
        """
        react Bor stand-and-attack
        refuse react Ann parry because not on offer
        miss
        refuse react Bor block because not on offer
        hit light
        expect Bor wounds light
        """,
    )


def test_no_reaction_attack_against_a_foe_who_stands():
    melee(
        """
        do stand-and-attack at Bor
        refuse react Bor stand-and-attack because not on offer
        refuse react Cai stand-and-attack because not on offer
        """
    )


def test_a_foe_who_steps_into_reach_can_be_attacked_once_and_may_defend():
    melee(
        """
        do move
        refuse react Dee stand-and-attack because not on offer
        refuse react Cai advance-and-attack because not on offer
        react Cai stand-and-attack
        react Ann block
        miss
        refuse react Cai stand-and-attack because not on offer
        do advance-and-attack at Bor
        react Cai stand-and-attack
        miss
        miss
        set Cai ap 8
        refuse react Cai stand-and-attack because not on offer
        """
    )


@pytest.mark.parametrize("defence", DEFENCES)
def test_a_defence_with_a_step_gives_bystanders_an_opening(defence):
    session = melee(f"do stand-and-attack at Bor\nreact Bor {defence}")
    assert ("Dee stand-and-attack" in offers(session, "quiet")) == (defence != "block")
    assert "Ann stand-and-attack" not in offers(session)


def test_dodging_a_follow_on_gives_its_maker_no_second_attack():
    melee(
        """
        do stand-and-attack at Bor
        react Bor block
        miss
        react Bor stand-and-attack
        react Ann jump-back-dodge
        refuse react Bor stand-and-attack because not on offer
        react Bor move
        """
    )


def test_only_the_phasing_characters_steps_can_be_followed():
    melee(
        """
        do speak
        refuse react Bor move because not on offer
        do move
        refuse react Ann move because not on offer
        react Bor move
        expect Bor ap 19
        """
    )


@pytest.mark.parametrize("reaction", ["speak", "turn", "ready-weapon"])
@pytest.mark.parametrize(
    "moment",
    [
        "do cast",
        "do stand-and-attack at Bor",
        "do stand-and-attack at Bor\nreact Bor block",
        "do stand-and-attack at Bor\nmiss",
        "do stand-and-attack at Bor\nhit",
        "do stand-and-attack at Bor\nhit 0",
        "do stand-and-attack at Bor\nhit 5\nreact Bor soak",
        "do stand-and-attack at Bor\nreact Bor block\nmiss\nreact Bor stand-and-attack",
    ],
)
def test_anyone_can_answer_any_maneuver_quietly(moment, reaction):
    session = melee(moment)
    assert f"Dee {reaction}" in offers(session, "quiet")
    play(session, f"react Dee {reaction}\nexpect Dee ap {5 if reaction == 'ready-weapon' else 7}")


def test_speaking_does_not_use_up_a_defence_or_a_follow_on():
    melee(
        """
        do stand-and-attack at Bor
        react Bor speak
        react Bor block
        miss
        react Bor speak 4
        react Ann speak
        react Bor stand-and-attack
        expect Bor ap 13
        """
    )


def test_only_speak_follows_ones_own_action_and_casting_answers_nothing():
    melee(
        """
        do move
        refuse react Ann turn because not on offer
        refuse react Bor cast because not on offer
        react Ann speak
        expect Ann ap 18
        """
    )


def test_ten_fighters_are_not_nagged():
    crowd = [(enemy if n % 2 else player)(f"F{n}", initiative=n) for n in range(10)]
    session = fight("age-of-magic", *crowd)
    for line in ("turn F0", "do move", "do speak", "do turn"):
        play(session, line)
        assert isinstance(session.question, Acting)
    play(session, "do advance-and-attack at F1")
    assert {offer.split()[0] for offer in offers(session, "ask")} == {"F1"}
    play(session, "react F1 parry")
    assert isinstance(session.question, HitOrMiss)


@pytest.mark.parametrize("defence", DEFENCES)
def test_a_blow_from_behind_needs_a_turn_before_any_defence(defence):
    melee(
        f"""
        do stand-and-attack at Bor facing=behind
        refuse react Bor {defence} because from behind
        react Bor turn 180
        react Bor {defence}
        """
    )


def test_with_no_room_to_step_only_a_block_is_left():
    session = melee("effect Bor cornered\ndo stand-and-attack at Bor")
    assert offers(session, "ask") == ["Bor block"]


def test_a_combatants_own_reaction_can_use_a_window():
    duck = {"name": "Duck", "type": "defence", "windows": ["defend"]}
    session = melee("do stand-and-attack at Bor", bor={"actions": [duck]})
    play(session, "react Bor duck\nrefuse react Bor block\nexpect Bor ap 19")
