import pytest

from ui.seat import EXAMPLES, opened, start_screen


@pytest.fixture(autouse=True)
def quick(home):
    home.mkdir(exist_ok=True)
    (home / "missions.toml").write_text("fights = 2")


def set_up(players, enemies):
    return start_screen().type(f"nany game\n{players}\n{enemies}\n")


def test_one_key_makes_the_next_mission_and_its_briefing_can_be_read_again():
    seat = opened(EXAMPLES["age-of-magic"])
    party = [who.name for who in seat.session.fight.combatants if who.side == "players"]
    assert "the app wins about 70%" in seat.type("Y").text
    assert (
        "Played by the app, the party's chance is about" in seat.press("enter").work().draw().text
    )
    assert "Start the fight" in seat.press("enter").text
    fight = seat.press("enter").session.fight
    assert fight.map and [who.name for who in fight.combatants][: len(party)] == party
    seat.press("escape").run("dice auto").type("b").choose("Briefing")
    assert fight.briefing[:40] in seat.text


def test_escape_gives_a_mission_up(home):
    (home / "missions.toml").write_text("fights = 5000")
    seat = set_up("Fighter", "").type("Y\n")
    assert "Making a mission" in seat.text
    assert "Start the fight" in seat.press("escape").work().draw().text


def test_balancing_offers_its_changes_before_it_makes_them(home):
    (home / "missions.toml").write_text("fights = 16")
    seat = set_up("4 Fighter", "Shooter").type("b4").work().draw()
    assert "Shooter 2 joins" in seat.text
    assert len(seat.press("enter").top.draft.combatants) > 5


def test_balancing_with_no_enemies_says_what_is_missing():
    assert "needs players and enemies" in set_up("Fighter", "").type("b\n").work().draw().said
