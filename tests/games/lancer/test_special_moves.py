"""Flight, free moves, and being moved."""

import pytest

from playing import enemy, fight, offers, play, player, who
from roundkeeper.engine import RoundkeeperError, choices

ROWS = ["..........", "..#.......", "..........", ".........."]


def hooked(hook, **more):
    return {"name": hook.title(), "modifiers": [{"rolls": [hook], "value": 1} | more]}


def doing(*do):
    return {"name": "Gadget", "actions": {"gadget": {"type": "free", "target": "any", "do": [*do]}}}


def refusal(session, line):
    with pytest.raises(RoundkeeperError) as error:
        play(session, line)
    return str(error.value)


def scene(*features, rex=(), hexes="A2 F2"):
    cast = [player("Ada", features=list(features)), enemy("Rex", kind="npc", features=list(rex))]
    for one, hex in zip(cast, hexes.split(), strict=False):
        one["hex"] = hex
    session = fight("lancer", *cast, **({"map": {"terrain": "\n".join(ROWS)}} if hexes else {}))
    play(session, "dice typed\nturn Ada")
    return session


def bears(session, name="Ada"):
    return [effect.name for effect in who(session, name).effects]


def test_only_a_flier_crosses_a_wall_and_it_cannot_be_prone():
    assert "cannot fly" in refusal(scene(), "do move to E2 fly")
    session = scene(hooked("flight"), hexes="A2 J4")
    assert "out of reach" in refusal(session, "do move to E2")
    play(session, "do move to E2 fly\neffect Ada prone")
    assert (who(session, "Ada").hex, bears(session)) == ("E2", ["flying"])


def test_a_jump_lands_as_it_ends():
    session = scene(hooked("jump", of=["boost"]), hexes="A2 J4")
    assert "out of reach" in refusal(session, "do move to E2")
    play(session, "do boost to E2")
    assert (who(session, "Ada").hex, bears(session)) == ("E2", [])


@pytest.mark.parametrize(("hook", "hp"), [("flight", 4), ("hover", 10)])
def test_a_flier_falls_if_it_stays_still_unless_it_hovers(hook, hp):
    session = scene(hooked(hook), hexes="")
    play(session, "effect Ada flying 7\nend")
    assert who(session, "Ada").stats["hp"] == hp


@pytest.mark.parametrize(
    "cause", ["effect Ada immobilized", "effect Ada shut-down", "damage Ada 1 structure\nroll 9"]
)
def test_a_flier_falls_when_it_is_stopped_or_shaken(cause):
    session = scene(hooked("hover"), hexes="")
    assert "Ada falls" in play(session, f"do move 2\npass\n{cause}")
    assert "flying" not in bears(session)


@pytest.mark.parametrize("careful", [True, False])
def test_a_free_move_asks_where_and_draws_overwatch_unless_it_is_careful(careful):
    step = {"take": "free-move", "values": {"spaces": "2", "careful": careful}}
    session = scene(doing(step), hexes="E2 F2")
    play(session, "do gadget\nchoose E4")
    assert ("Rex overwatch" in offers(session)) != careful
    play(session, "end")
    assert who(session, "Ada").hex == "E4"


def test_slowed_has_no_free_move():
    session = scene(doing({"take": "free-move", "values": {"spaces": "2"}}))
    assert "cannot Free Move: Slowed" in play(session, "effect Ada slowed\ndo gadget")


@pytest.mark.parametrize(("spaces", "prone"), [(1, False), (2, True)])
def test_a_push_collides_only_if_it_tries_to_enter_the_obstacle(spaces, prone):
    crash = {"collided": [{"apply": "prone", "to": "target"}]}
    session = scene(doing({"push": str(spaces), "to": "target", "then": crash}), hexes="G2 E2")
    play(session, "do gadget at Rex")
    assert (who(session, "Rex").hex, "prone" in bears(session, "Rex")) == ("D2", prone)


def test_a_pull_stops_adjacent_and_with_no_map_shortens_the_range():
    pull = doing({"push": "-4", "to": "target"})
    session = scene(pull, hexes="E3 H3")
    play(session, "do gadget at Rex")
    assert who(session, "Rex").hex == "F3"
    session = scene(pull, hexes="")
    play(session, "pair Ada Rex range 7\ndo gadget at Rex")
    assert session.ref.fight.pairs["c1>c2"]["range"] == 3


@pytest.mark.parametrize(
    ("do", "answer", "hexes"),
    [
        ({"slide": "2"}, "choose G4", ("A2", "G4")),
        ({"slide": "2"}, "pass", ("A2", "H2")),
        ({"teleport": "any", "within": 1, "from": "me"}, "choose B2", ("A2", "B2")),
        ({"teleport": "{along(target, me, 2)}"}, "", ("A2", "D2")),
        ({"swap": True}, "", ("F2", "A2")),
    ],
)
def test_the_ways_of_being_moved_and_an_anchor_against_each(do, answer, hexes):
    session = scene(gadget := doing(do | {"to": "target"}))
    play(session, f"do gadget at Rex\n{answer}")
    assert (who(session, "Ada").hex, who(session, "Rex").hex) == hexes
    session = scene(gadget, rex=[hooked("anchored")])
    assert "Rex is not moved" in play(session, "do gadget at Rex")


@pytest.mark.parametrize("hexes", ["E2 F2", ""])
def test_a_reaction_can_hold_against_knockback(hexes):
    hold = {"on": "pushing", "optional": True, "prompt": "ask", "do": [{"apply": "held-fast"}]}
    session = scene(rex=[{"name": "Anchor", "triggers": [hold]}], hexes=hexes)
    assert "Rex is not moved" in play(session, "do ram\nroll 15\nchoose push\nreact Rex anchor")
    assert "held-fast" not in bears(session, "Rex")


@pytest.mark.parametrize(("hexes", "move"), [("A3 J4", "to D3"), ("", "3")])
def test_every_move_is_an_event_and_is_counted(hexes, move):
    count = {"on": "moved", "of": ["voluntary"], "do": [{"say": "That was {moved()}."}]}
    session = scene({"name": "Odometer", "triggers": [count]}, hexes=hexes)
    assert "That was 3." in play(session, f"do move {move}\nend")


def test_with_no_map_knockback_asks_nothing_where_no_rule_cares():
    session = scene(hexes="")
    assert "may push Rex back 1" in play(session, "do ram\nroll 15")
    assert not session.question.optional


def test_the_anchored_are_not_dragged():
    session = scene(rex=[hooked("anchored")], hexes="E2 F2")
    play(session, "set Rex size 0.5\ndo grapple\nroll 15\ndo move to E4")
    assert (who(session, "Rex").hex, bears(session, "Rex")) == ("F2", [])


def test_only_a_flier_is_offered_flight():
    for features, offered in (((), False), ((hooked("flight"),), True)):
        ref = scene(*features).ref
        assert ("fly" in choices.details(ref, ref.active, ref.rules.actions["move"])) == offered
