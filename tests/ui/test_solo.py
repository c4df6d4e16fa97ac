"""The opponents, by their keys."""

import pytest

from playing import enemy, player
from roundkeeper.opponents import driver
from roundkeeper.ui.play import opponents
from ui.seat import FIELD, GAMES, SOLO, at_fight, key_event, opened


@pytest.fixture
def seat():
    return opened(FIELD)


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
    seat.press("A 2").post(key_event("n")).tick()
    seat.line("The opponents are playing")
    seat.press("space")
    assert seat.at_rest
    assert driver.due(seat.session.ref)
    assert seat.press("n").session.fight.result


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


def test_zero_numbers_the_actions_past_nine():
    own = [{"name": "Sing", "type": "quick"}]
    assert "Ada: Sing" in at_fight("lancer", player("Ada", actions=own)).press("n 0 1").log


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


@pytest.mark.parametrize("game", GAMES)
def test_the_next_fight_is_solo_too_and_on_the_same_map(game):
    seat = opened(SOLO[game], seed=1)
    ground = seat.session.fight.map
    seat.press("N enter").type("2 Raider\n").press("enter")
    assert seat.session.fight.map == ground
    assert seat.who("Raider 1").run_by == seat.who("Raider 2").run_by == "app"
    assert {who.run_by for who in seat.session.fight.combatants if who.side == "players"} == {
        "table"
    }
