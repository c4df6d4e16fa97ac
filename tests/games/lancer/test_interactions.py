"""Two rules at once, and the GM's edits in the middle of one."""

import pytest

from playing import enemy, fight, play, player, who

MAUL = {"name": "Maul", "type": "melee", "damage": "1 kinetic", "inflicts": "prone"}
TRIP = "react B overwatch\nhit 1\npass\npass\n"


@pytest.mark.parametrize(
    ("to", "ends", "left"), [("F2", "D2", 0), ("D2", "D2", 0), ("C2", "C2", 2)]
)
def test_overwatch_that_knocks_the_mover_prone_doubles_the_moves_cost(to, ends, left):
    session = fight(
        "lancer",
        player("A", hex="B2"),
        enemy("B", hex="A2", weapons=[MAUL]),
        map={"terrain": "\n".join(["." * 8] * 4)},
    )
    play(session, f"turn A\ndo move to {to}\n{TRIP}expect A move {left}")
    assert who(session, "A").hex == ends


def test_off_the_map_the_log_says_how_far_the_fallen_mover_gets():
    session = fight("lancer", player("A"), enemy("B", weapons=[MAUL]))
    assert "Prone, A can move only 2 of 3" in play(session, f"turn A\ndo move 3\n{TRIP}")


def test_a_mover_that_is_prone_already_pays_once():
    session = fight("lancer", player("A"), enemy("B", weapons=[MAUL]))
    log = play(session, f"effect A prone\nturn A\ndo move 1\n{TRIP}expect A move 2")
    assert "can move only" not in log


def test_a_willing_ally_gets_the_invasion_option_and_the_invader_stays_hidden():
    option = {"name": "Choir", "type": "invade", "data": {"inflicts": "jammed"}}
    session = fight("lancer", player("A", actions=[option]), player("C"), enemy("B"))
    play(
        session, "effect A hidden\nturn A\ndo choir at C\nexpect C has jammed\nexpect A has hidden"
    )
    assert who(session, "C").stats["heat"] == 0


def test_a_failed_burn_check_deals_what_is_marked_when_it_is_rolled():
    session = fight("lancer", player("A", hp=20), enemy("B"), dice="typed")
    play(session, "damage A 3 burn\nturn A\nend\ndamage A 2 burn\nroll 2")
    assert (who(session, "A").stats["hp"], who(session, "A").stats["burn"]) == (10, 5)
