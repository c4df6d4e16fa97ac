import time

import pytest

from importers.forces.made import at, entity, mul, zipped
from importers.mtf.units import unit
from roundkeeper.storage import library
from roundkeeper.storage.drafts import Draft
from roundkeeper.ui.screens import importing, setup
from ui.seat import start_screen

CLAN = unit("chassis:Night Heron\nclanname:Bittern\nmodel:Prime")
PILOT = '<pilot name="Zoë Marsh" nick="Wren" gunnery="2" piloting="3" hits="1"/>'


@pytest.fixture
def listed(write, brought):
    """The one unit of a list, with its design beside it."""

    def listed(*inside, design=None):
        write(design or unit(), "units/any name.mtf")
        (who,), warnings = brought(("lance.mul", mul(entity("".join(inside)))))
        return who, warnings

    return listed


def test_a_list_is_an_encounter_that_opens(write, brought, run, home):
    write(unit())
    text = mul(entity(PILOT, more='commander="true"'), entity())
    (first, second), warnings = brought(("First Lance.mul", text))
    assert not warnings
    assert (first["name"], second["name"]) == ("Lamplighter LMP-1", "Lamplighter LMP-1 2")
    keys = ("side", "gunnery", "piloting", "piloting_level", "pilot_hits", "command")
    assert [first[key] for key in keys] == ["players", 2, 3, 4, 1, 1]
    assert [second[key] for key in keys] == ["players", 4, 5, 2, 0, 0]
    assert first["notes"].startswith('Pilot Zoë Marsh "Wren".')
    assert len(Draft.open(home / "encounters/first-lance.toml").start().fight.combatants) == 2
    assert "unchanged" in run(write(text, "First Lance.mul"))[1]
    assert not (home / "library").exists()


def test_two_lists_make_a_fight(write, brought, run):
    write(unit())
    star = write(mul(entity(), entity()), "star.mul")
    cast, _ = brought(("lance.mul", mul(entity())), "--against", star)
    assert [who["side"] for who in cast] == ["players", "enemies", "enemies"]
    assert "name a .mul file first" in run(write(unit()), "--against", star)[2]


def test_damage_criticals_and_ammo(listed):
    centre = '<armor points="Destroyed"/><armor points="9" type="Internal"/>'
    centre += '<armor points="2" type="Rear"/><slot index="4" type="System" isHit="true"/>'
    centre += '<slot index="12" type="ISMediumLaser" isDestroyed="true"/>'
    bins = '<slot index="3" type="ISLRM10 Ammo" shots="5"/>'
    bins += '<slot index="4" type="IS Ammo LRM-10" shots="12" isHit="true"/>'
    who, warnings = listed(at(1, centre), at(3, bins), at(5, "<blownOff/>"))
    assert not warnings
    assert [who["armor"][face] for face in ("ct", "ct_rear", "la", "ra")] == [0, 2, 0, 12]
    assert [who["armor_full"][face] for face in ("ct", "ct_rear", "la")] == [20, 6, 11]
    assert (who["structure"]["ct"], who["structure_full"]["ct"], who["structure"]["la"]) == (
        9,
        16,
        0,
    )
    assert who["damaged"] == ["ct 4", "ct 12", "lt 4"]
    assert [one["name"] for one in who["weapons"] if one["destroyed"]] == ["Medium Laser 2"]
    assert who["ammo"] == {"LRM 10 lt": 5, "LRM 10 lt 2": 0, "AC/5 rt": 20}
    assert who["ammo_full"]["LRM 10 lt"] == 12


def test_a_side_torso_takes_its_arm(listed):
    who, _ = listed('<location index="2" isDestroyed="true"/>')
    assert [place for place, points in who["structure"].items() if not points] == ["rt", "ra"]
    assert who["armor"]["rt_rear"] == who["armor"]["ra"] == 0


def test_slots_are_numbered_with_the_gaps_closed(listed):
    design = unit(lt=["-Empty-", "Heat Sink", "-Empty-", "Medium Laser"])
    head = at(0, '<slot index="5" type="System" isHit="true"/>')
    who, _ = listed(
        at(3, '<slot index="2" type="Medium Laser" isHit="true"/>'), head, design=design
    )
    assert who["damaged"] == ["lt 4", "hd 5"]


def test_a_bin_can_be_loaded_with_another_kind(listed):
    design = unit(rt=["ISLBXAC10"] * 6 + ["ISLBXAC10 Ammo"] * 2)
    slot = '<slot index="7" type="IS LB 10-X Cluster Ammo" shots="6"/>'
    who, _ = listed(at(2, slot), design=design)
    assert who["ammo"] == {"LB 10-X AC Cluster rt": 6, "LB 10-X AC rt 2": 10}
    assert who["slots"]["rt"][6:] == ["LB 10-X AC Cluster rt", "LB 10-X AC rt 2"]


@pytest.mark.parametrize(
    ("inside", "words"),
    [
        (at(3, '<slot index="3" type="IS Ammo LRM-10 Thunder" shots="2"/>'), "played as LRM 10"),
        (at(3, '<slot index="1" type="IS Ammo SRM-6" shots="2"/>'), "no such LT slot 1"),
        (at(3, '<slot index="11" type="PPC" isHit="true"/>'), "no such LT slot 11"),
        (at(8, '<armor points="1"/>'), "no location 8"),
    ],
)
def test_what_does_not_fit_the_design_is_told(listed, inside, words):
    who, warnings = listed(inside)
    assert words in warnings and not who["damaged"]


def test_a_crew_and_split_gunnery(listed):
    seat = '<crewMember name="Ada" gunneryL="2" gunneryM="3" gunneryB="4" piloting="6"/>'
    who, _ = listed(f'<crew>{seat}<crewMember name="Bo" gunnery="7"/></crew>')
    assert (who["gunnery"], who["piloting"]) == (3, 6)


ENGINE = [f'<slot index="{n}" type="System" isHit="true"/>' for n in (1, 2, 3)]


@pytest.mark.parametrize(
    ("lost", "words"),
    [
        (entity(chassis="Homebrew", model="H-1"), "Homebrew H-1 is left out: it is not in the"),
        (entity('<pilot hits="Dead"/>'), "pilot is dead"),
        (entity('<pilot ejected="true"/>'), "ejected"),
        (entity('<pilot gunnery="-1"/>'), "gunnery must be a whole number"),
        (entity('<location index="1" isDestroyed="true"/>'), "it is destroyed"),
        (entity(at(1, *ENGINE)), "it is destroyed"),
        ("<entity/>", "names no chassis"),
    ],
)
def test_one_unit_is_named_and_the_rest_load(write, brought, run, lost, words):
    write(unit())
    cast, warnings = brought(("lance.mul", mul(lost, entity())))
    assert len(cast) == 1 and words in warnings
    status, _, errors = run(write(mul(lost), "alone.mul"))
    assert status == 1 and words in errors


def test_units_come_from_the_same_command_whatever_its_order(brought):
    zip = "far/u.zip", zipped({"meks/a.mtf": unit()})
    cast, _ = brought(("lists/lance.mul", mul(entity(PILOT))), zip)
    assert [who["gunnery"] for who in cast] == [4, 2]


def test_units_come_from_a_zip_beside_the_list(write, brought):
    write(zipped({"meks/a.mtf": unit()}), "data/mekfiles/unit_files.zip")
    assert len(brought(("lance.mul", mul(entity())))[0]) == 1


def test_the_library_comes_first_with_its_edits(write, brought, run):
    run(write(unit()))
    kept = library.find("mwii", "Lamplighter LMP-1")
    library.keep("mwii", library.load(kept) | {"name": "Old Faithful", "sinks": 14}, kept)
    bundled = entity(at(1, '<armor points="3"/>'), "Tollkeeper", "")
    (edited, ours), _ = brought(("lance.mul", mul(entity(), bundled)))
    assert (edited["name"], edited["sinks"]) == ("Old Faithful", 14)
    assert (ours["armor"]["ct"], ours["armor_full"]["ct"]) == (3, 26)


@pytest.mark.parametrize("kept", [False, True])
@pytest.mark.parametrize(
    ("chassis", "model"),
    [
        ("night heron (bittern)", "Prime"),
        ("Night Heron", "Prime"),
        ("Bittern", "Prime"),
        ("Prime", "Night Heron (Bittern)"),
        ("Egret", "Mk I"),
    ],
)
def test_a_unit_under_its_other_names(write, brought, run, kept, chassis, model):
    write("# old|new\nEgret Mk I|Night Heron (Bittern) Prime\n", "lists/name_changes.txt")
    path = write(CLAN, "far/a.mtf" if kept else "lists/a.mtf")
    if kept:
        run(path)
    (who,), _ = brought(("lists/star.mul", mul(entity("", chassis, model))))
    assert who["name"] == "Night Heron (Bittern) Prime"


def test_a_variant_does_not_stand_in_for_the_plain_model(write, run):
    write(unit("chassis:Lamplighter\nmodel:LMP-1 (Ada)"))
    assert run(write(mul(entity()), "lance.mul"))[0] == 1


def test_an_after_battle_file_and_a_lone_entity(write, brought):
    write(unit())
    record = f"<record><survivors>{entity()}</survivors><salvage>{entity()}</salvage></record>"
    cast, warnings = brought(("after.mul", record))
    assert len(cast) == 1 and "1 listed under salvage" in warnings
    assert len(brought(("one.mul", entity()))[0]) == 1


@pytest.mark.parametrize("code", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_as_windows_saves_it(write, brought, code):
    write(unit())
    text = "\n" + mul(entity(PILOT))
    assert "Zoë" in brought(("a.mul", text.replace("\n", "\r\n").encode(code)))[0][0]["notes"]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
LAUGHS = f'<!DOCTYPE unit [<!ENTITY e0 "ha">{LAUGHS}]><unit>{entity(chassis="&e9;")}</unit>'
BAD = {
    "laughs": (LAUGHS, "DOCTYPE"),
    "wide laughs": (LAUGHS.encode("utf-16"), "DOCTYPE"),
    "outside": ('<!DOCTYPE u [<!ENTITY x SYSTEM "unit.mtf">]><unit>&x;</unit>', "DOCTYPE"),
    "cut": (mul(entity())[:70], "line 3"),
    "Latin": (mul(entity(PILOT)).encode("cp1252"), "UTF-8"),
    "no such encoding": ('<?xml version="1.0" encoding="x"?><unit/>', "UTF-8"),
    "empty": ("", "not a whole XML"),
    "nobody": (mul(), "lists no units"),
    "a page": ("<html/>", "no force list"),
    "deep": (mul("<a>" * 100_000, "</a>" * 100_000), "lists no units"),
    "crowd": (mul(entity() * 501), "limit of 500"),
    "huge": (mul(" " * 2**22), "4 MB limit"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_list_is_refused_at_once(write, run, home, kind):
    write(unit())
    start = time.process_time()
    status, _, errors = run(write(BAD[kind][0], "lance.mul"))
    assert time.process_time() - start < 2
    assert status == 1 and "lance.mul: " in errors and BAD[kind][1] in errors
    assert not (home / "encounters").exists()


@pytest.fixture
def seat(write, monkeypatch):
    monkeypatch.chdir(write(unit()).parent)
    monkeypatch.setattr(importing, "_last_folder", [])
    write(mul(entity(PILOT), entity(chassis="Homebrew")), "lance.mul")
    seat = start_screen()
    yield seat
    seat.close()


def test_the_import_screen_makes_an_encounter(seat):
    seat.press("i").type("lance\n").work().line("an encounter with 1 combatant")
    seat.line("Homebrew LMP-1 is left out")
    seat.press("escape escape").line("lance")


def test_set_up_takes_a_list_for_each_side(seat, home):
    seat.do(lambda: seat.shell.open(setup.SetupScreen(seat.shell, Draft("mwii"))))
    seat.line("add a force list")
    seat.press("i").line("Add to players")
    assert "unit.mtf" not in seat.text
    seat.press("enter").work().line("Homebrew LMP-1 is left out")
    seat.press("escape i").line("Add to enemies")
    seat.press("tab").line("Add to players")
    seat.press("tab enter").work().press("escape enter")
    cast = [(who.side, who.stats["gunnery"]) for who in seat.session.fight.combatants]
    assert cast == [("players", 2), ("enemies", 2)]
    assert not (home / "encounters").exists()


def test_a_warning_about_the_enemies_names_their_list(write, run):
    write(unit())
    star = write(mul(entity(), entity("", "Nobody", "NB-1")), "star.mul")
    status, _, warnings = run(write(mul(entity()), "lance.mul"), "--against", star)
    assert status == 0 and "in star.mul, Nobody NB-1 is left out" in warnings


def test_the_warnings_about_one_unit_are_few(write, run):
    write(unit())
    strays = "".join(at(n) for n in [*range(50, 100)] * 2)
    warnings = run(write(mul(entity(strays)), "lance.mul"))[2].splitlines()
    assert len(warnings) == 21 and "30 more warnings" in warnings[-1]
