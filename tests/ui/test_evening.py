"""Set-up, the library, the party and the start screen, with no text editor."""

import tomllib

import pytest

from roundkeeper.storage import library
from ui.seat import EXAMPLES, opened, start_screen


def new(game):
    return start_screen().press("n").choose(game)


def files(folder):
    return sorted(path.name for path in folder.glob("*.toml"))


@pytest.mark.parametrize(
    ("game", "damage", "hurt", "rest"),
    [
        ("Lancer", "4", "6/10", "Full Repair"),
        ("Age of Magic", "light", "Light", "Full recovery"),
        ("MWII", "9 ct", "200/209", "Repair"),
    ],
)
def test_three_linked_fights_with_a_rest_before_the_last(game, damage, hurt, rest):
    seat = new(game).type("Ada, Bo, Cy, Dee\n6 Raider\ndd\n")
    seat.select("Ada").type(f"d{damage}\n").press("space")
    assert hurt in seat.line("◆ Ada  ")
    seat.type("N12 Wolf\n")
    assert hurt in seat.line("Ada  ")
    seat.press("enter")
    assert (seat.session.fight.name, seat.session.fight.dice) == (f"{game} fight 2", "auto")
    assert hurt in seat.line("◆ Ada  ")
    seat.press("N").choose(rest).choose("All who can").type("1Bear\n\n")
    assert len(seat.session.fight.combatants) == 5
    assert hurt not in seat.line("◆ Ada  ")


def test_the_party_comes_on_enter_and_a_member_can_stay_home():
    new("Lancer").type("Ada, Bo\nOrc\n\nd3\nKq")
    seat = new("Lancer")
    seat.line("brings the party: Ada, Bo")
    seat.type("\nRat\n").press("down down x up up enter")
    assert [who.name for who in seat.session.fight.combatants] == ["Ada", "Rat"]
    assert seat.who("Ada").stats["hp"] == 7
    new("Lancer").line("brings the party: Ada, Bo")


def test_tab_completes_a_library_name_which_brings_its_figures():
    seat = new("Lancer").type("Ada\nOrc, 2 pick").press("tab enter enter")
    listed = library.load(library.find("lancer", "Picket Drone"))
    assert seat.who("Picket Drone 2").weapons[0]["name"] == listed["weapons"][0]["name"]


def test_a_combatant_is_made_with_a_weapon_and_a_reaction_and_then_fights():
    seat = start_screen().press("l").choose("Lancer").type("Warden\n")
    seat.click("HP  ").type("23\n").click("Weapons…").choose("+ New weapon").type("Pike\n")
    seat.press("escape").click("Actions and reactions…").choose("+ New reaction").type("Jab\n")
    seat.press("escape escape escape n").choose("Lancer").type("Ada\nWarden\n\n")
    warden = seat.who("Warden")
    assert (warden.stats["hp"], [weapon["name"] for weapon in warden.weapons]) == (23, ["Pike"])
    seat.type("n/jab\n")
    assert "Warden (reaction): Jab" in seat.log


def test_a_bad_value_in_a_form_is_refused_and_stays_to_be_mended():
    seat = opened(EXAMPLES["lancer"]).press("e").click("Armor    ").type("lots\n")
    assert "number" in seat.said
    seat.type("3\n").press("escape")
    assert seat.who("Ada").stats["armor"] == 3


def test_too_many_copies_is_refused_and_stays_to_be_mended():
    seat = opened(EXAMPLES["lancer"]).type("a99999 Orc\n")
    assert "number of copies" in seat.said
    assert seat.top.field.value == "99999 Orc"


def test_a_prepared_encounter_is_kept_edited_and_played_unchanged(home):
    seat = new("Lancer").type("Ada\n2 Orc\nsAmbush\n")
    assert "›" in seat.line("Ambush  ")
    seat.type("eaBoss\ns")
    path = home / "encounters" / "ambush.toml"
    before = path.read_bytes()
    assert len(tomllib.loads(before.decode())["combatant"]) == 4
    seat.type("\nd3\nQ")
    assert path.read_bytes() == before
    assert "round 1" in seat.line("1 Ambush")


def test_a_save_is_renamed_copied_deleted_and_brought_back(home):
    seat = opened(EXAMPLES["lancer"]).type("d5\nQ").type("rFord\n")
    assert files(home / "saves") == ["ford.toml"]
    seat.type("cFord again\n")
    assert files(home / "saves") == ["ford-again.toml", "ford.toml"]
    seat.press("x")
    assert files(home / "saves") == ["ford.toml"]
    seat.press("u 1 enter")
    assert (seat.session.fight.name, seat.who("Ada").stats["hp"]) == ("Ford again", 12)


def test_an_example_can_be_copied_but_not_changed(home):
    seat = start_screen().press("x")
    assert "examples stay as they are" in seat.said
    seat.type("cMine\n")
    assert files(home / "encounters") == ["mine.toml"]


def test_leaving_set_up_offers_to_keep_it(home):
    new("MWII").type("Ada\nBo\n").press("escape").choose("Keep it for later")
    assert files(home / "encounters") == ["mwii-fight.toml"]


def test_a_damaged_save_offers_its_last_good_copy():
    seat = opened(EXAMPLES["lancer"]).type("d5\n")
    path = seat.save()
    seat.press("q")
    path.write_text("name = = broken")
    seat = start_screen().press("1").choose("Go on from the copy")
    assert seat.who("Ada").stats["hp"] == 12
    assert path.read_text() == "name = = broken"
