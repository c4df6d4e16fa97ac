import pytest

from playing import enemy, fight, play, player


def take_turns(session, names):
    play(session, "\n".join(f"turn {name}\nend" for name in names.split()))


def test_the_side_that_did_not_go_last_opens_the_next_round():
    session = fight("lancer", *map(player, "ABC"), *map(enemy, "XY"))
    play(session, "refuse turn X because sides alternate\nturn A\nend")
    play(session, "refuse turn B because sides alternate")
    take_turns(session, "X")
    play(session, "refuse turn A because no turn left")
    take_turns(session, "B Y C")
    play(session, "expect round 2\nrefuse turn A because sides alternate")
    take_turns(session, "X A Y B C")
    play(session, "expect round 3")


def test_an_elite_takes_two_turns_and_then_the_players_open():
    session = fight("lancer", *map(player, "AB"), enemy("E", kind="npc", elite=True), enemy("X"))
    take_turns(session, "A E B X E")
    play(session, "expect round 2\nrefuse turn E because sides alternate\nturn B")


@pytest.mark.parametrize(
    ("players", "order"), [("ABCD", "A U B U C D"), ("ABCDE", "A U B U C U D E")]
)
def test_an_ultra_gains_a_third_turn_against_five(players, order):
    session = fight("lancer", *map(player, players), enemy("U", kind="npc", ultra=True))
    take_turns(session, order)
    play(session, "expect round 2")


def test_each_activation_has_a_fresh_budget():
    session = fight("lancer", player("A"), enemy("X", kind="npc", activations=2))
    play(
        session, "turn A\nend\nturn X\ndo disengage\nend\nturn X\ndo disengage\nend\nexpect round 2"
    )


def test_sides_may_have_any_names():
    session = fight(
        "lancer",
        *({"name": n, "side": s} for n, s in zip("ABX", ("red", "red", "blue"), strict=True)),
    )
    play(
        session,
        "turn A\ndo move\nreact X overwatch\nmiss\nend\nrefuse turn B because sides alternate",
    )


def test_the_stunned_take_a_turn_and_the_destroyed_do_not():
    session = fight("lancer", player("A"), enemy("X", kind="npc"), enemy("Y", kind="npc"))
    play(
        session,
        """
        effect X stunned until end-of-next-turn
        damage Y 10
        turn A
        end
        refuse turn Y because destroyed
        turn X
        refuse do move because Stunned
        end
        expect X lacks stunned
        expect round 2
        """,
    )


def test_a_duration_skips_the_turn_in_progress():
    session = fight("lancer", player("A"), player("B"), enemy("X"))
    play(
        session,
        """
        turn A
        effect A impaired until end-of-next-turn
        effect B impaired until end-of-next-turn
        end
        turn X
        end
        turn B
        expect B has impaired
        end
        expect B lacks impaired
        turn X
        end
        turn A
        expect A has impaired
        end
        expect A lacks impaired
        """,
    )


def test_effects_caused_by_others_come_first_and_the_owner_orders_the_rest():
    session = fight("lancer", player("A"), enemy("X"))
    log = play(
        session,
        """
        effect A Mending from A each start heal 5
        effect A Leak from A each start damage 1 energy
        effect A Acid from X each start damage 3 energy
        turn A
        refuse choose Mending because others come first
        choose Acid
        choose Leak
        expect A hp 10
        """,
    )
    assert log.index("Acid takes") < log.index("Leak takes") < log.index("Mending takes")


def test_the_gm_may_put_an_own_effect_first():
    session = fight("lancer", player("A"), enemy("X"))
    play(
        session,
        """
        effect A Mending from A each start heal 5
        effect A Acid from X each start damage 3 energy
        turn A
        force choose Mending
        expect A hp 7
        """,
    )


def test_end_of_turn_effects_wait_for_every_action():
    session = fight("lancer", player("A"), enemy("X"))
    play(
        session,
        """
        effect A Acid from X each end damage 3 energy
        turn A
        do disengage
        do overcharge
        do scan
        expect A hp 10
        end
        expect A hp 7
        """,
    )


def test_each_sitrep_has_its_round_limit():
    rules = fight("lancer", player("A")).rules
    assert {id: one.rounds for id, one in rules.file.scenarios.items()} == {
        "control": 6,
        "holdout": 6,
        "recon": 6,
        "escort": 8,
        "gauntlet": 8,
        "extraction": 10,
    }
