"""A reaction to someone's move is aimed at that one, in every game that has one."""

import pytest

from playing import enemy, fight, play, player


@pytest.mark.parametrize(
    ("game", "move", "reaction", "keys"),
    [
        ("lancer", "move", "overwatch", {}),
        ("fifth-edition", "move", "opportunity-attack", {}),
        ("three-action", "stride", "reactive-strike", {"grants": ["reactive-strike"]}),
    ],
)
def test_it_cannot_be_turned_on_a_bystander(game, move, reaction, keys):
    session = fight(game, player("Bob"), player("Cal"), enemy("Orc", **keys))
    play(session, f"force turn Bob\ndo {move}")
    play(session, f"refuse react Orc {reaction} at Cal because it answers Bob")
    assert "at Bob" in play(session, f"react Orc {reaction} at Bob")
