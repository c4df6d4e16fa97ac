"""An NPC's actions and traits in the editor, and a whole encounter through the import screen."""

import shutil

from playing import ROOT, enemy, play, player
from roundkeeper.ui.dialogs.editor import Editor
from roundkeeper.ui.screens import importing
from ui.seat import at_fight, start_screen

TALL = (100, 50)


def editing(entry):
    """The editor on `entry`, and a list that gets the result."""
    seat, made = at_fight("lancer", player("Ada"), size=TALL), []
    seat.do(lambda: Editor(seat.app, seat.session.ref, entry, made.append))
    return seat, made


def fought(entry, script):
    seat = at_fight("lancer", entry, player("Ada", hp=20), player("Bo", hp=20), dice="typed")
    play(seat.session, script.replace("; ", "\n"))
    return seat


def test_a_new_action_gets_damage_a_save_an_area_recharge_and_uses():
    seat, made = editing(enemy("Rex", kind="npc"))
    seat.click("Actions and reactions…").choose("+ New action").type("Spit\nquick\n")
    seat.type("6 energy\nagility\nprone\n").click("Cone  ").type("4\n")
    seat.click("Recharge  ").type("5\n2\n").press("escape escape")
    script = "force turn Rex; do spit at Ada and Bo; roll 9 10; expect Ada hp 14; expect Bo hp 17"
    rex = fought(made[0], f"{script}; expect Ada has prone").who("Rex")
    assert (rex.stats["recharging"], rex.stats["spent"]) == (["Spit"], {"Spit": 1})


def test_taking_the_save_off_makes_it_an_attack_roll_again():
    spit = {"name": "Spit", "type": "quick", "data": {"damage": "6 energy", "save": "hull"}}
    seat, made = editing(enemy("Rex", kind="npc", actions=[spit]))
    seat.click("Actions and reactions…").choose("Spit").click("Save  ")
    seat.type("none\n").click("More figures…").click("Reliable  ").type("2\n")
    seat.press("escape escape escape")
    fought(made[0], "force turn Rex; do spit at Ada; roll 1; expect Ada hp 18")


def test_damage_that_cannot_be_read_is_refused_at_its_row():
    seat, _ = editing(enemy("Rex", kind="npc"))
    seat.click("Actions and reactions…").choose("+ New action").type("Spit\nquick\nlots\n")
    assert "cannot read the damage" in seat.said


def test_traits_are_added_rewritten_and_taken_out():
    seat, made = editing(enemy("Rex", kind="npc", traits={"Tall": "Sees far.", "Old": "Creaks."}))
    seat.press("pagedown").click("Traits…").type("Sees all.\n").press("backspace enter")
    seat.click("+ New").type("Loud: Heard a mile off.\n").press("escape escape")
    assert made[0]["traits"] == {"Tall": "Sees all.", "Loud": "Heard a mile off."}


def test_a_built_npcs_action_is_edited_in_place_and_outlasts_a_new_tier():
    seat, made = editing(enemy("Rex", build={"class": "Bailiff"}))
    seat.click("Actions and reactions…").choose("Writ").click("Recharge  ").type("4\n")
    seat.press("escape").click("Tier  ").type("3\n").press("escape")
    rex = fought(made[0], "expect Rex hp 18").who("Rex")
    assert [(one.name, one.attack, one.data["recharge"]) for one in rex.actions] == [
        ("Writ", "tech", 4)
    ]
    assert [one["damage"] for one in rex.weapons] == ["5 energy"]


def test_an_imported_encounter_is_on_the_start_screen(tmp_path, monkeypatch):
    (folder := tmp_path / "downloads").mkdir()
    for name in ("many-encounter.json", "many-backup.compcon"):
        shutil.copy(ROOT / "tests/importers/compcon/files" / name, folder)
    monkeypatch.setattr(importing, "_last_folder", [folder])
    seat = start_screen(TALL).press("i").type("backup\n").work()
    seat.line("Skull: added")
    seat.press("escape").type("encounter\n").work().line("Toll Gate: added")
    seat.press("escape escape").click("Toll Gate").line("Picket A 2")
