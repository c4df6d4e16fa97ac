"""Opponents, the oracle and the forecast, by their keys."""

import pytest
from roundkeeper.ui.fight import opponents

from playing import enemy, player
from roundkeeper.opponents import driver
from ui.seat import FIELD, GAMES, SOLO, at_fight, opened, start_screen


@pytest.fixture
def seat():
    return opened(FIELD)


def test_the_start_screen_shows_every_example_at_80_by_24_with_solo_play_first():
    seat = start_screen()
    assert "↓" not in seat.lines[-3]
    assert "Solo play" in seat.lines[seat.lines.index(seat.line("New encounter")) + 2]
    assert seat.press("2").session.ref.field


def test_ending_a_turn_runs_the_opponents_on_and_one_undo_comes_back(seat):
    seat.press("1 n")
    assert seat.active == "Bo"
    seat.line("Meanwhile")
    assert "Move to" in seat.line("Drone:" if "Drone's turn" in seat.log else "Hulk:")
    assert "Meanwhile" not in seat.press("j").text
    seat.press("C").line("» ")
    assert seat.press("escape u").active == "Ada"
    assert (seat.who("Drone").hex, seat.who("Hulk").hex) == ("H3", "I3")
    assert seat.press("y").reopened().active == "Bo"


def test_after_a_step_they_wait_until_told_to_run_on(seat):
    seat.press("1 . n").line("n the app plays on")
    assert seat.active is None
    assert seat.press(".").active in ("Drone", "Hulk")
    assert seat.press("n").active == "Bo"


def test_a_persons_reaction_stops_them_and_its_answer_sets_them_going():
    foe = enemy("Foe", run_by="app", weapons=[{"name": "Gun", "damage": "4", "attack_bonus": 30}])
    seat = at_fight("lancer", player("Ada"), foe, dice="auto").press("n n")
    assert seat.active == "Foe"
    seat.choose("Ada  Brace")
    assert seat.active == "Ada"
    seat.line("Meanwhile")


def test_a_key_stops_a_long_run(seat, monkeypatch):
    monkeypatch.setattr(opponents, "_SLICE", 0)
    seat.press("A 2").shell.press("n")
    seat.shell.tick()
    seat.draw()
    seat.line("The opponents are playing")
    seat.press("space")
    assert seat.shell.modes[-1] is seat.page
    assert driver.due(seat.session.ref)
    assert seat.press("n").session.fight.result


def test_a_side_or_the_marked_are_handed_over_and_given_roles(seat):
    seat.line("*▲D Drone")
    assert "*" not in seat.press("A").choose("Take back the side enemies").line("▲D Drone")
    seat.press("x x A").choose("The app runs 2 combatants")
    seat.select("Hulk").press("escape A").choose("○ Hulk: artillery")
    assert [who.run_by for who in seat.session.fight.combatants] == ["app", "app", "table", "table"]
    assert seat.who("Hulk").role == "artillery"


def test_a_suggestion_changes_nothing_until_it_is_taken(seat):
    before = seat.press("1").log
    assert "take it" in seat.press("V").said
    assert seat.press("j V").log == before  # Another key in between withdraws it.
    assert "Ada: " in seat.press("V").log.removeprefix(before)


def test_the_command_lines_for_opponents_save_and_redraw(seat):
    assert "Suggestion" in seat.run("turn Ada", "suggest").said
    assert seat.run("end", "step").reopened().active in ("Drone", "Hulk")
    seat = opened(FIELD).run("turn Ada", "end", "go")
    seat.line("Meanwhile")
    assert seat.reopened().log.count("'s turn") == 2


def test_with_no_map_a_move_is_toward_or_away_and_distances_can_be_corrected():
    seat = at_fight("lancer", player("Ada", speed=4), enemy("Foe", run_by="app")).press("n")
    assert "↔10" in seat.line("▲ Foe")
    assert "10 → 6" in seat.press("1").line("Toward Foe")
    assert "↔6" in seat.choose("Toward Foe").line("▲ Foe")
    assert "↔10" in seat.choose("Boost").choose("Away from Foe").line("▲ Foe")
    assert "↔3" in seat.press("v 1 3 enter escape").line("▲ Foe")


def test_the_oracle_answers_draws_and_takes_notes(seat):
    assert "(likely: " in seat.press("O").choose("Likely").said
    assert "Is it 1 trap? (unlikely: " in seat.type("OIs it 1 trap").press("down enter").log
    assert "Hazard: " in seat.press("O").choose("Draw: hazard").log
    assert "Rain" in seat.press("O").choose("Note").type("Rain\n").reopened().log


def test_zero_numbers_the_actions_past_nine():
    own = [{"name": "Sing", "type": "quick"}]
    assert "Ada: Sing" in at_fight("lancer", player("Ada", actions=own)).press("n 0 1").log


@pytest.fixture
def few_fights(monkeypatch):
    monkeypatch.setattr("roundkeeper.solo.forecast.USUAL_FIGHTS", 4)


def test_play_goes_on_during_a_forecast_and_its_result_waits(seat, few_fights):
    seat.press("F").line("0 of 4 fights")
    assert seat.press("escape 1").active == "Ada"
    seat.page.forecaster.forecast.wait()
    seat.shell.tick()
    assert "Forecast from round 1: players" in seat.said
    seat.press("F").line("Chance of winning")
    seat.line("the app's tactics")
    assert seat.session.fight.rolled == 0


@pytest.mark.parametrize("keys", ["x", "escape q"])
def test_a_forecast_ends_when_it_is_cancelled_or_the_app_closes(seat, keys):
    forecast = seat.press("F m m m").page.forecaster.forecast
    for key in keys.split():
        seat.shell.press(key)
    forecast.wait(10)
    assert not forecast.running
    assert forecast.done < forecast.fights


def test_a_forecast_in_set_up(few_fights):
    seat = start_screen().press("n").choose("Lancer").type("Ada\nGoon\nF")
    seat.shell.modes[1].forecaster.forecast.wait()
    seat.press("up").line("4 fights from the start")


@pytest.mark.parametrize("game", GAMES)
def test_each_solo_example_comes_to_its_end_on_suggestions_alone(game):
    seat = opened(SOLO[game], seed=3)
    for _ in range(600):
        if not seat.session.fight.result:
            assert not seat.press("V V").said.startswith("✗"), seat.text
    seat.line(seat.session.fight.result[:40] or "a result")


def test_they_wait_when_they_declare_fire_at_a_unit_that_could_go_first():
    foe = enemy("Foe", run_by="app", weapons=["PPC"], walk=0)
    seat = at_fight("mwii", player("Ada", initiative=30), foe).press("n")
    assert seat.active == "Foe"
    assert not any(part.status for part in seat.session.ref.turn.parts)
    seat.line("Preempt")
    assert "Foe: Fire at Ada" in seat.press("n").log
