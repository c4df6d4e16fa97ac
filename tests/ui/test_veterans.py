"""Choosing wits on screen, and a veteran's thinking between keys."""

import pytest

from playing import enemy, player
from roundkeeper.engine import commands as c
from roundkeeper.ui.play import opponents
from ui.seat import at_fight, key_event

NPC = {"kind": "npc", "hp": 14, "weapons": [{"name": "Gun", "damage": "1d6+3", "range": 10}]}


def field(wits):
    foes = [enemy(name, run_by="app", wits=wits, **NPC) for name in ("Rex", "Sid")]
    ours = [player(name, **NPC) for name in ("Ada", "Bo")]
    return at_fight("lancer", *ours, *foes, dice="auto", size=(120, 36))


@pytest.fixture
def thinking(monkeypatch):
    monkeypatch.setattr(opponents, "_THOUGHT", 0)
    seat = field("veteran").run("force turn Rex")
    monkeypatch.setattr(seat.app, "tick_soon", lambda: None)
    seat.post(key_event("n")).line("Rex is thinking")
    return seat


def test_a_sides_wits_are_chosen_beside_its_roles_and_show_on_the_card():
    seat = field("regular").press("A").click("The side enemies: veteran")
    assert [seat.who(name).wits for name in ("Ada", "Rex", "Sid")] == ["regular", *["veteran"] * 2]
    seat.select("Rex")
    seat.line("Veteran")


def test_a_key_is_heard_while_a_veteran_thinks_and_an_undo_leaves_nothing_of_it(thinking):
    assert thinking.tick().press("escape").at_rest
    assert thinking.press("u").active is None
    assert "Rex:" not in thinking.tick().log


def test_an_edit_meanwhile_drops_the_look(thinking):
    stale = thinking.page.panel.look
    thinking.do(lambda: thinking.session.send(c.Remove(thinking.who("Ada").id))).tick()
    assert getattr(thinking.page.panel, "look", None) is not stale
    assert "Skirmish at Bo" in thinking.press("n").log


def test_the_step_key_and_the_go_line_wait_for_the_look():
    seat = field("veteran").run("force turn Rex").press(".")
    assert (seat.at_rest, seat.active, seat.log.count("Rex: ")) == (True, "Rex", 1)
    assert seat.run("go").active != "Rex"
