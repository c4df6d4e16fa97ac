"""Green, regular and veteran opponents."""

import pytest

from playing import enemy, fight, play, player
from roundkeeper.engine.base.errors import BadFile, RoundkeeperError


def levels(session):
    return [one.wits for one in session.fight.combatants]


def test_wits_are_set_by_a_key_or_a_line_and_are_saved(tmp_path):
    session = fight("lancer", player("Ada"), enemy("Rex", wits="Veteran"), enemy("Sid"))
    assert levels(session) == ["regular", "veteran", "regular"]
    play(session, "wits side enemies green\nwits Ada and Sid veteran")
    assert levels(session) == ["veteran", "green", "veteran"]
    play(session, "undo")
    assert levels(session) == ["regular", "green", "green"]


def test_unknown_wits_are_refused_with_the_known_ones():
    with pytest.raises(BadFile, match="green"):
        fight("lancer", enemy("Rex", wits="sly"))
    with pytest.raises(RoundkeeperError, match="green"):
        play(fight("lancer", enemy("Rex")), "wits Rex sly")


def test_a_ruleset_with_a_stat_called_wits_keeps_it(tmp_path):
    (tmp_path / "ruleset.toml").write_text(
        'name = "Mine"\nextends = "neutral"\n[stats]\nwits = { default = 2 }'
    )
    session = fight(tmp_path, player("Ada", wits=4))
    play(session, "expect Ada wits 4\nset Ada wits 5\nexpect Ada wits 5")
    with pytest.raises(RoundkeeperError, match="stat called wits"):
        play(session, "wits Ada green")
