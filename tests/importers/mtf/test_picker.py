import threading
import time

import pytest

from importers.mtf.units import unit
from roundkeeper.importers import compcon
from roundkeeper.importers.batch import Batch
from roundkeeper.importers.found import Found, Reading
from roundkeeper.storage import library
from roundkeeper.ui.screens import importing
from ui.seat import start_screen


@pytest.fixture
def seat(write, monkeypatch):
    monkeypatch.chdir(write("x", "notes.txt").parent)
    monkeypatch.setattr(importing, "_last_folder", [])
    seat = start_screen()
    yield seat
    seat.close()


def own(ruleset="mwii"):
    return [one.name for one in library.listing(ruleset) if not one.bundled]


def test_finding_a_file_by_keys(seat, write):
    write(unit(lt=["ISOddGadget"]), "mechs/lamp [b].mtf")
    seat.press("i")
    assert "notes.txt" not in seat.text
    seat.type("me\n").line("›  lamp")
    seat.type("lamp\n").work()
    seat.line("Lamplighter LMP-1: added")
    seat.line("ISOddGadget")
    seat.press("escape left").line("›  mechs")
    assert own() == ["Lamplighter LMP-1"]


@pytest.mark.parametrize("form", ["{}", "'{}'", "escaped"])
def test_a_dropped_file(seat, write, form):
    path = str(write(unit(), "far away/my lamp.mtf"))
    seat.press("i").paste(path.replace(" ", "\\ ") if form == "escaped" else form.format(path))
    seat.press("enter").work().line("1 added")


def test_a_folder_shows_progress_and_can_be_stopped(seat, write, monkeypatch):
    step, reached = Batch.step, threading.Event()

    def slow_second(batch):
        outcome = step(batch)
        if batch.left == 2:
            reached.set()
            while not progress or not progress[0].stopped:
                time.sleep(0.01)
        return outcome

    progress = []
    monkeypatch.setattr(Batch, "step", slow_second)
    write("", "mechs/0.mtf")
    for number in (1, 2, 3):
        write(unit(f"chassis:Wick\nmodel:{number}"), f"mechs/{number}.mtf")
    progress.append(seat.press("i tab").top)
    seat.until(reached.is_set).tick().line("2 of 4 files")
    seat.line("50%")
    seat.press("escape").line("1 added, 1 file refused, 2 files not reached.")
    seat.line("✗ 0.mtf: names no chassis")
    assert own() == ["Wick 1"]


@pytest.mark.parametrize(("key", "names"), [("2", ["Two"]), ("3", ["One", "Two"]), ("escape", [])])
def test_it_asks_which_mech(seat, write, monkeypatch, key, names):
    mechs = [Found("lancer", {"name": name}, name) for name in ("One", "Two")]
    monkeypatch.setattr(compcon, "read", lambda path, packs: Reading(mechs, one_of=True))
    write("{}", "pilot.json")
    seat.press("i enter").work().line("Import which from pilot.json?")
    seat.press(key).work().line("Imported")
    assert own("lancer") == names


def test_a_placeholder_is_given_figures_in_the_editor(seat, write, run):
    run(write(unit(lt=["ISOddLargeLaser"] * 2)))
    seat.press("l").choose("MWII").type("lamp\n")

    def go_to(label):
        for _ in range(30):
            if any(f"›  {label}" in line for line in seat.lines):
                return seat
            seat.press("down")
        raise AssertionError(seat.text)

    go_to("Weapons").press("enter").type("Odd Large\n")
    go_to("Damage").type("8\n").press("escape escape")
    run(write(unit(lt=["ISOddLargeLaser"] * 2, rt=["Flamer"])))
    weapons = library.load(library.find("mwii", "Lamplighter LMP-1"))["weapons"]
    assert [(w["name"], w["damage"]) for w in weapons] == [("Odd Large Laser", 8), ("Flamer", 2)]
