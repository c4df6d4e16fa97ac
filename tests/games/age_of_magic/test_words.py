"""The game's own words for its maneuvers."""

import pytest

from playing import enemy, fight, play, player
from roundkeeper.engine.base.errors import RoundkeeperError

WEAPONS = [{"name": "Axe", "ready": False}, "Punch", "Kick", "Martial strike", "Martial kick"]


def duel(ruleset="age-of-magic", **ann):
    session = fight(ruleset, player("Ann", weapons=WEAPONS, **ann), enemy("Bor"))
    play(session, "turn Ann")
    return session


@pytest.mark.parametrize(
    ("line", "cost", "logged"),
    [
        ("punch at Bor head", 2, "Stand and attack at Bor with Punch (aim head)"),
        ("kick", 3, "with Kick"),
        ("martial strike", 1, "with Martial strike"),
        ("martial-kick", 2, "with Martial kick"),
        ("draw", 3, "Axe is ready"),
        ("pick up with Axe", 3, "Axe is ready"),
        ("fast-draw\nchoose 1", 1, "The draw costs 1 AP"),
        ("draw\ndo sheathe", 6, "Axe is no longer in hand"),
        ("cast-magic snapshot", 2, "snapshot"),
        ("prepare-magic", 5, "prepared"),
    ],
)
def test_each_is_the_maneuver_that_it_names(line, cost, logged):
    assert logged in play(duel(), f"do {line}\nexpect Ann ap {8 - cost}")


def test_they_serve_for_reactions_too():
    session = duel()
    assert "Jump back dodge" in play(session, "do punch\nreact Bor jump back\nmiss")
    play(session, "do punch\nreact Bor side-step\nmiss\nreact Bor stand-and-attack")


def test_a_combatants_own_action_keeps_its_name():
    session = duel(actions=[{"name": "Punch", "type": "maneuver"}])
    play(session, "do punch\nexpect Ann ap 7")


def test_a_word_that_sets_no_known_parameter_is_refused(tmp_path):
    ours = tmp_path / "ours.toml"
    ours.write_text('extends = "age-of-magic"\nactions.move.also.retreat.values.bak = true\n')
    with pytest.raises(RoundkeeperError, match=r"also\.retreat\.values.*'back'"):
        duel(ours)
