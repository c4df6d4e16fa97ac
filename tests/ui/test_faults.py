"""A fault of ours in the running app leaves the fight as it was, and says where its report is."""

import pytest
from roundkeeper.ui.start import launch

from playing import enemy, fight, player
from roundkeeper.engine.state import commands as c
from roundkeeper.storage import places, saves
from roundkeeper.storage.keeper import Keeper
from roundkeeper.ui.app import RoundkeeperApp


@pytest.fixture
def app():
    session = fight("lancer", player("Ada"), enemy("Drone", kind="npc"), name="Test")
    return RoundkeeperApp(launch(Keeper(session)))


def fault(*_):
    raise ZeroDivisionError


def play_and_fail(page):
    page.send(c.Next())
    fault()


def tells_of_one_report(app):
    (report,) = (places.home() / "reports").iterdir()
    assert "ZeroDivisionError" in report.read_text(encoding="utf-8")
    shown = "".join(piece.text for row in app.shell.rows for piece in row)
    return report.name in shown.replace(" ", "")


def saved_turn(page):
    page.keeper.wait()
    return saves.open_fight(page.keeper.path).session.ref.turn


async def test_a_key_that_fails_after_its_command_is_taken_back(app, monkeypatch):
    page = app.shell.modes[-1]
    async with app.run_test() as pilot:
        with monkeypatch.context() as patch:
            patch.setattr(page, "key", lambda key: play_and_fail(page))
            await pilot.press("n")
        assert tells_of_one_report(app)
        assert page.ref.turn is None and saved_turn(page) is None
        await pilot.press("n")
        assert page.ref.active.name == "Ada"


async def test_a_tick_that_keeps_failing_is_taken_back_and_reported_once(app, monkeypatch):
    page, ticks = app.shell.modes[-1], []
    monkeypatch.setattr(page, "tick", lambda: ticks.append(1) or play_and_fail(page))
    async with app.run_test() as pilot:
        while len(ticks) < 2:
            await pilot.pause(0.1)
        assert tells_of_one_report(app)
        assert page.ref.turn is None and saved_turn(page) is None


async def test_keys_still_work_when_drawing_fails(app, monkeypatch):
    page = app.shell.modes[-1]
    async with app.run_test() as pilot:
        monkeypatch.setattr(page, "body", fault)
        await pilot.press("j", "k")
        assert tells_of_one_report(app)
        assert page.ref.turn is None
        await pilot.press("n")
        assert saved_turn(page) is not None
