"""A fault of ours in the running app leaves the fight as it was, and says where its report is."""

import pytest

from playing import enemy, player
from roundkeeper.engine.state import commands as c
from roundkeeper.storage import places, saves
from ui.seat import at_fight


@pytest.fixture
def seat():
    seat = at_fight("lancer", player("Ada"), enemy("Drone", kind="npc"))
    seat.faults_expected = True
    return seat


def fault(*_):
    raise ZeroDivisionError


def play_and_fail(play):
    play.send(c.Next())
    fault()


def tells_of_one_report(seat):
    (report,) = (places.home() / "reports").iterdir()
    assert "ZeroDivisionError" in report.read_text(encoding="utf-8")
    return report.name.replace(" ", "") in "".join(seat.text.split())


def saved_turn(seat):
    return saves.open_fight(seat.save()).session.ref.turn


@pytest.mark.parametrize("hook", ["key", "action_command"])
def test_a_key_that_fails_after_its_command_is_taken_back(seat, monkeypatch, hook):
    with monkeypatch.context() as patch:
        patch.setattr(seat.top, hook, lambda key: play_and_fail(seat.page))
        seat.press("n")
    assert tells_of_one_report(seat)
    assert seat.active is None and saved_turn(seat) is None
    assert seat.press("n").active == "Ada"


def test_a_tick_that_keeps_failing_is_taken_back_and_reported_once(seat, monkeypatch):
    monkeypatch.setattr(seat.top, "tick", lambda: play_and_fail(seat.page))
    assert tells_of_one_report(seat.tick().tick())
    assert seat.active is None and saved_turn(seat) is None


def test_keys_still_work_when_drawing_fails(seat, monkeypatch):
    monkeypatch.setattr(seat.top.roster, "draw", fault)
    assert tells_of_one_report(seat.press("j"))
    assert seat.active is None
    assert saved_turn(seat.press("n")) is not None
