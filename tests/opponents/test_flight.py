"""One who breaks runs for an edge, and leaves only once it has got there."""

import pytest

from playing import enemy, fight, play, player, who
from roundkeeper.engine.maps import routes
from roundkeeper.opponents import driver
from roundkeeper.storage import library

RIFLE = [{"name": "Rifle", "range": 20, "damage": "4 kinetic"}]


def rout(at="", top=None, **drone):
    hexes = ["A8", "A9", "A10"] if at else ["", "", ""]
    foes = [
        player(n, weapons=RIFLE, kind="npc", hp=40, hex=h)
        for n, h in zip("ABC", hexes, strict=True)
    ]
    drone = {
        "kind": "npc",
        "run_by": "app",
        "weapons": RIFLE,
        "hp": 20,
        "speed": 3,
        "hex": at,
    } | drone
    top = top or ({"map": {"size": "21x17"}} if at else {})
    session = fight("lancer", *foes, enemy("Drone", **drone), dice="auto", **top)
    play(session, "damage Drone 19")
    return session


def its_turn(session, name="Drone"):
    play(session, f"force turn {name}")
    lines = []
    while session.ref.active is who(session, name) and driver.due(session.ref):
        lines += driver.step(session)
    return "\n".join(line.text for line in lines)


def test_it_runs_for_an_edge_away_from_its_foes():
    session = rout("M9")
    log = its_turn(session)
    assert "Skirmish" not in log
    play(session, "expect Drone has Fleeing")
    assert not who(session, "Drone").out
    its_turn(session)  # 8 hexes to go, at 6 a turn.
    assert who(session, "Drone").out == "in flight"
    play(session, "expect winner players")


def test_it_can_be_caught_even_if_it_breaks_at_the_edge():
    session = rout("U9")
    its_turn(session)
    play(session, "force turn A\ndo skirmish at Drone\nundo\ndamage Drone 4")
    assert who(session, "Drone").out == "destroyed"


def test_a_defender_stands_its_ground():
    assert "Skirmish" in its_turn(rout(role="defender"))


def test_with_no_map_it_must_open_the_distance():
    session = rout()
    its_turn(session)
    drone = who(session, "Drone")
    assert (drone.out, routes.apart(session.ref, drone, who(session, "A"))) == ("", 16)
    its_turn(session)
    assert who(session, "Drone").out == "in flight"


def test_with_no_map_a_chaser_who_keeps_up_has_three_more_turns():
    session = rout()
    for _ in range(4):
        assert not who(session, "Drone").out
        play(session, "pair A Drone range 2")
        its_turn(session)
    assert who(session, "Drone").out == "in flight"


def test_one_who_cannot_get_out_fights_on():
    ring = ". . . . . . .\n. . # # . . .\n. . # . # . .\n. . # ~ . . .\n. . . . . . ."
    session = fight(
        "lancer",
        player("A", hex="D4", weapons=RIFLE, kind="npc", hp=400),
        enemy("Drone", hex="D3", kind="npc", run_by="app", weapons=RIFLE, hp=20),
        dice="auto",
        map={"terrain": ring},
    )
    play(session, "damage Drone 19")
    log = its_turn(session)
    assert "Fleeing" in log
    assert " at A" in log


def test_the_flee_line_still_takes_it_out_at_once():
    session = rout("M9")
    play(session, "flee Drone\nexpect winner players")


@pytest.mark.parametrize("mapped", [True, False])
@pytest.mark.parametrize(("game", "name"), [("mwii", "Woodreeve"), ("age-of-magic", "Duellist")])
def test_the_fleeing_get_away_in_every_game(game, name, mapped):
    entry = library.load(library.find(game, name))
    places = ({"hex": "F8", "facing": "e"}, {"hex": "J8", "facing": "w"}) if mapped else ({}, {})
    session = fight(
        game,
        entry | places[0] | {"name": "Ada", "side": "players", "run_by": "app"},
        entry | places[1] | {"name": "Rex", "side": "enemies", "run_by": "app"},
        dice="auto",
        **({"map": {"size": "21x15"}} if mapped else {}),
    )
    play(session, "table Ada\neffect Rex Fleeing")
    for _ in range(4):
        if not who(session, "Rex").out:
            its_turn(session, "Rex")
    assert who(session, "Rex").out == "in flight"
