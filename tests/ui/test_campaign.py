"""A campaign, by its keys."""

import random
import threading

import msgspec
import pytest

from campaigning import GAMES, WIN, begun, fought, lose, settled, sketch
from roundkeeper.engine import Mistake, menu
from roundkeeper.solo import missions
from roundkeeper.solo.campaign import checking, scouting
from roundkeeper.solo.campaign.folder import Folder
from roundkeeper.solo.campaign.model import Odds
from roundkeeper.storage import shelf
from roundkeeper.ui.app import campaign
from ui.seat import Seat, start_screen


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    def measure(job, progress):
        job.odds = Odds(job.party, 0.25, 4)

    monkeypatch.setattr(missions, "make", sketch)
    monkeypatch.setattr(scouting.Measuring, "run", measure)


def scouted(seat):
    return seat.draw().until(lambda: not seat.app.pages[0].scout.job).draw()


def at(folder, size=(80, 24)):
    return Seat(campaign(folder.path), size)


def in_camp(folder, size=(80, 24)):
    return scouted(at(folder, size).press("enter"))


def on_disk():
    return Folder.open(shelf.campaigns_kept()[0].path).now


@pytest.mark.parametrize("game", ["Lancer", "Age of Magic", "MWII", "Fifth edition"])
def test_five_keys_lead_from_the_start_screen_to_a_fight(game):
    seat = scouted(start_screen().press("s").choose(game).press("1"))
    seat.line("70% to win ±12")
    seat.press("enter").line("Go there.")
    seat.line("A B C D")
    seat.press("enter")
    assert seat.pressed == 5 and seat.who("Mook").run_by == "app"
    seat.line("E withdraw")


def test_a_mission_leads_to_its_debrief_and_a_choice():
    fought(folder := begun("neutral"), "damage Fighter 8", *WIN)
    seat = at(folder)
    seat.line("N debrief")
    seat.press("N").line("Victory in round 1")
    seat.close()
    seat = at(folder)
    seat.line("Pay 6 coin")
    scouted(seat.press("enter"))
    assert [line.count("pays") for line in seat.lines].count(1) == 3
    assert (seat.text.count("90% to win"), seat.text.count("25% to win")) == (1, 2)
    seat.press("r").choose("Fighter")
    assert "16/16" in scouted(seat).line("Fighter ■") and "7 coin" in seat.lines[0]
    seat.press("u")
    assert "8/16" in seat.line("Fighter ■") and on_disk().purse == 10


def test_withdrawing_shows_its_terms_and_can_be_undone():
    fought(folder := begun("neutral"), "out Mook")
    seat = at(folder).press("E")
    assert "6 coin, 2 experience, ground +1" in seat.line("Fight on")
    assert "2 coin, 1 experience, ground -1" in seat.line("2 Withdraw")
    assert not seat.press("enter").session.fight.result
    assert seat.press("N 2").session.fight.result
    seat.line("Withdrawal. The party has left the field.")
    assert not seat.press("u").session.fight.result
    seat.press("E 2 N").line("Withdrawal in round 1")
    scouted(seat.press("enter")).line("returns, bounty 4 coin")


def test_a_licence_level_is_typed_in_the_build_form():
    seat = in_camp(settled(begun("lancer", party=2), *WIN)).press("a 1")
    seat.line("To choose: 1 skill point, 1 talent rank.")
    seat.type("hull 3\nleader 2\n").line("All is chosen")
    seat.press("enter")
    built = on_disk().party[0].entry["built"]
    assert (built["level"], built["skills"]) == (1, ["Hull 3"]) and "Leader 2" in built["talents"]
    seat.line("Advance Brick")
    assert len(seat.choose("Save it for later").app.pages) == 1


def test_typing_what_is_held_raises_it():
    seat = in_camp(settled(begun("lancer", party=2), *WIN)).press("a 1")
    seat.type("hull\nleader\n").line("All is chosen")
    seat.press("enter")
    built = on_disk().party[0].entry["built"]
    assert built["skills"] == ["Hull 3"] and "Leader 2" in built["talents"]


def test_a_level_that_loses_a_rank_or_leaves_points_is_asked_about():
    seat = in_camp(settled(begun("lancer", party=2), *WIN)).press("a 1").type("hull 2\n")
    seat.line("Gives up Hull 2 → 0.  To choose: 3 skill points, 1 talent rank.")
    seat.press("enter").line("You give up Hull 2 → 0. Not spent: 3 skill points")
    seat.press("enter").type("hull 2\n\n").line("Not spent: 1 skill point, 1 talent rank")
    assert "give up" not in seat.text and not on_disk().party[0].career.steps
    seat.press("2").line("Advance Brick")
    assert on_disk().party[0].career.steps == ["Licence level 1"]


def test_a_party_of_ones_own_comes_from_the_library_and_the_form():
    seat = start_screen().press("s").choose("Lancer").choose("A party of your own")
    seat.type("Kestrel\n").press("a").type("mech from\ntortuga\n\n")
    scouted(seat.press("enter").type("Us\n"))
    assert (on_disk().name, [one.name for one in on_disk().party]) == ("Us", ["Kestrel", "Tortuga"])


def test_keys_work_while_a_mission_is_made_and_its_briefing_then_opens(monkeypatch):
    ready = threading.Event()

    def slow(request, progress, fights):
        while not ready.wait(0.01):
            progress(0.5)
        return sketch(request)

    monkeypatch.setattr(missions, "make", slow)
    seat = at(begun("neutral")).press("p")
    seat.line("0 missions")
    seat.press("escape enter").until(lambda: seat.top.scout.done).tick().line("50%")
    ready.set()
    scouted(seat).line("take the mission")
    seat.close()
    monkeypatch.setattr(missions, "make", None)
    Seat(campaign(shelf.campaigns_kept()[0].path)).line("70% to win")


def test_an_offer_that_cannot_be_made_says_why_and_gives_way_to_another(monkeypatch):
    def failing(request, progress, fights):
        raise Mistake("no room")

    monkeypatch.setattr(missions, "make", failing)
    seat = scouted(at(begun("neutral")))
    seat.line("no room")
    monkeypatch.setattr(missions, "make", sketch)
    scouted(seat.press("enter")).line("70% to win")


def test_a_lost_save_puts_its_mission_on_offer_again():
    _, save = fought(folder := begun("neutral"))
    save.write_text("format = 1\n[")
    seat = scouted(at(folder).choose("Go back to camp")).press("enter enter")
    assert seat.save() != save and save.read_text() == "format = 1\n["


def test_the_start_screen_resumes_copies_and_deletes_a_campaign():
    fought(begun("neutral"))
    seat = start_screen().press("c").type("Spare\n").press("x")
    assert [one.name for one in shelf.campaigns_kept()] == ["The Company"]
    seat.press("u 1").press("r").type("Second\n").press("enter")
    assert seat.who("Mook") and seat.save().parent.parent.name == "spare"
    assert on_disk().name == "Second"


@pytest.mark.parametrize("size", [(60, 16), (80, 24), (120, 36), (200, 55)])
@pytest.mark.parametrize("game", GAMES[1:])
def test_every_page_opens_at_every_size(game, size, home):
    folder = begun(game)
    name = folder.now.party[1].name
    seat = in_camp(settled(folder, f"damage {name} 9", "pass", *WIN), size)
    for keys in ("r", "a", "p 1 1", "3"):
        assert seat.press(keys).lines and len(seat.app.pages) == 2, keys
        seat.press("escape")
    assert seat.press("J w").said.startswith("The journal is in")
    assert "Victory in round 1" in next(home.glob("journals/*.md")).read_text()


def test_a_fight_that_goes_on_in_a_new_save_is_the_one_resumed():
    _, save = fought(folder := begun("neutral"))
    seat = at(folder)
    save.write_text(f"# Synced.\n{save.read_text()}")
    seat.run("damage Fighter 3").close()
    assert at(folder).who("Fighter").stats["hp"] == 13


@pytest.mark.parametrize("game", ["age-of-magic", "neutral"])
def test_random_keys_never_leave_a_campaign_that_fails_its_check(game):
    luck, folder = random.Random(game), begun(game)
    seat = in_camp(settled(folder, f"damage {folder.now.party[0].name} 9", "pass", *WIN))
    keys = [*"rahpuJ11234", *["enter", "escape"] * 2, "down"]
    for _ in range(60):
        seat.press("E 2 N" if seat.page else luck.choice(keys))
    seat.close()
    assert checking.warnings(folder.path) == [] and on_disk().number > 2


def test_a_small_screen_with_a_map_lists_the_actions_to_declare():
    fought(folder := begun("mwii", party=2))
    seat = at(folder)
    for _ in range(6):
        if "Pick its actions" in seat.press("n").text:
            break
    seat.line("Pick its actions")
    seat.line("3 Run")


def test_the_footer_offers_the_debrief_once_the_fight_is_decided():
    fought(folder := begun("neutral"), *WIN)
    footer = at(folder).lines[-1]
    assert "N debrief" in footer and "withdraw" not in footer


def test_an_offer_with_a_captive_and_a_rival_is_shown_whole():
    folder = begun("mwii")
    folder = settled(folder, *lose(folder))
    in_camp(folder).line("returns, bounty 60k C-bills")


def test_an_offer_that_is_far_worse_than_its_name_says_why(monkeypatch):
    def grim(request, progress, fights):
        return msgspec.structs.replace(sketch(request), odds=missions.Odds(0.1, 0.1, 10, {}))

    folder = settled(begun("neutral"), "damage Fighter 8", *WIN)
    monkeypatch.setattr(missions, "make", grim)
    seat = in_camp(folder)
    seat.line("meant to be easy")
    seat.line("fair for a whole party")


def test_free_copies_of_actions_are_listed_apart_and_after_a_mechs_own():
    session, _ = fought(begun("lancer", party=2), "turn Sable")
    groups = menu.grouped(session.ref, menu.on_turn(session.ref))
    own = {one.option.label: one.key for one in groups["Own"]}
    assert len(own) == len(groups["Own"]) and own["Turret Drones"] and "Eject" not in own
    assert "Eject" in [one.option.label for one in groups["Free"]]
