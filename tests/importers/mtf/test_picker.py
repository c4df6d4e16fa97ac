import pytest

from importers.mtf.units import unit
from roundkeeper.importers import compcon
from roundkeeper.importers.found import Found, Reading
from roundkeeper.storage import library
from roundkeeper.ui import importing
from ui.seat import start_screen


@pytest.fixture
def seat(write, monkeypatch):
    monkeypatch.chdir(write("x", "notes.txt").parent)
    monkeypatch.setattr(importing, "_last_folder", [])
    monkeypatch.setattr(importing, "_SLICE", 60)
    return start_screen()


def own(ruleset="mwii"):
    return [one.name for one in library.listing(ruleset) if not one.bundled]


def test_finding_a_file_by_keys(seat, write):
    write(unit(lt=["ISCASE"]), "mechs/lamp [b].mtf")
    seat.press("i")
    assert "notes.txt" not in seat.text
    seat.type("me\n").line("›  lamp")
    seat.type("lamp\n")
    seat.line("Lamplighter LMP-1: added")
    seat.line("ISCASE")
    seat.press("escape left").line("›  mechs")
    assert own() == ["Lamplighter LMP-1"]


@pytest.mark.parametrize("form", ["{}", "'{}'", "escaped"])
def test_a_dropped_file(seat, write, form):
    path = str(write(unit(), "far away/my lamp.mtf"))
    seat.press("i").shell.paste(
        path.replace(" ", "\\ ") if form == "escaped" else form.format(path)
    )
    seat.press("enter").line("1 added")


def test_a_folder_shows_progress_and_can_be_stopped(seat, write, monkeypatch):
    monkeypatch.setattr(importing, "_SLICE", -1)
    write("", "mechs/0.mtf")
    for number in (1, 2, 3):
        write(unit(f"chassis:Wick\nmodel:{number}"), f"mechs/{number}.mtf")
    seat.press("i tab").line("1 of 4 files")
    seat.shell.tick()
    seat.press("escape").line("1 added, 1 file refused, 2 files not reached.")
    seat.line("✗ 0.mtf: names no chassis")
    assert own() == ["Wick 1"]


@pytest.mark.parametrize(("key", "names"), [("2", ["Two"]), ("3", ["One", "Two"]), ("escape", [])])
def test_it_asks_which_mech(seat, write, monkeypatch, key, names):
    mechs = [Found("lancer", {"name": name}, name) for name in ("One", "Two")]
    monkeypatch.setattr(compcon, "read", lambda path, packs: Reading(mechs, one_of=True))
    write("{}", "pilot.json")
    seat.press("i enter").line("Import which from pilot.json?")
    seat.press(key).shell.tick()
    seat.draw()
    seat.line("Imported")
    assert own("lancer") == names


def test_a_placeholder_is_given_figures_in_the_editor(seat, write, run):
    run(write(unit(lt=["ISERLargeLaser"] * 2)))
    seat.press("l").choose("MWII").type("lamp\n")

    def go_to(label):
        for _ in range(30):
            if any("›" in line[:4] and label in line for line in seat.lines):
                return seat
            seat.press("down")
        raise AssertionError(seat.text)

    go_to("Weapons").press("enter").type("ER Large\n")
    go_to("Damage").type("8\n").press("escape escape")
    run(write(unit(lt=["ISERLargeLaser"] * 2, rt=["Flamer"])))
    weapons = library.load(library.find("mwii", "Lamplighter LMP-1"))["weapons"]
    assert [(w["name"], w["damage"]) for w in weapons] == [("ER Large Laser", 8), ("Flamer", 2)]
