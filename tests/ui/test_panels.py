"""What the fight's panels show, at each size and by the mouse."""

import re
import shutil

import pytest
from textual import events

from playing import ROOT, enemy, player
from ui.seat import EXAMPLES, GAMES, SOLO, at_fight, key_event, opened

WIDE = (120, 36)


def lancer(size=WIDE, **top):
    ada, drone = player("Ada", hp=16, heat=4, heat_cap=6), enemy("Drone", kind="npc")
    return at_fight("lancer", ada, drone, size=size, **top)


def ground(seat, words):
    x, y = seat.place(words)
    return next(iter(seat.strips[y].crop(x, x + 1))).style.bgcolor


def test_the_roster_has_the_games_own_figures_and_what_ends_a_condition():
    seat = lancer().run("effect Ada impaired until end-of-next-turn")
    assert re.search(r"HP +Struct +Heat +Ready", seat.text)
    assert re.search(r"16/16 +●●●● +4/6! +Brace,? Overwatch", seat.line("◆ Ada"))
    assert "Impaired until end of next turn" in seat.lines[4]


def test_a_changed_figure_gets_a_column_or_with_no_room_a_note():
    seat = opened(EXAMPLES["lancer"])
    assert "Heat" not in seat.lines[2][:46]
    seat.run("damage Ada 2 heat")
    assert "Heat" in seat.lines[2][:46] and "2/7" in seat.lines[3][:46]
    seat.run("set Ada structure 3")
    assert "Heat" not in seat.lines[2][:46] and "Heat 2/7" in seat.lines[4][:46]


def test_a_ruleset_with_no_columns_keeps_its_notes(tmp_path):
    rules = shutil.copytree(ROOT / "rulesets" / "lancer", tmp_path / "rules")
    for file in rules.glob("*.toml"):
        text = file.read_text(encoding="utf-8")
        text = re.sub(r'(?ms)^columns = \[.*?^\]\n|, column = "\w+"', "", text)
        file.write_text(text, encoding="utf-8")
    seat = at_fight(rules, player("Ada", heat=4, heat_cap=6), size=WIDE)
    assert "Struct" not in seat.lines[2]
    assert "Heat 4/6" in seat.lines[3] + seat.lines[4]


@pytest.mark.parametrize("example", [EXAMPLES["lancer"], SOLO["lancer"]], ids=["plain", "map"])
def test_a_mechs_whole_list_is_in_view_with_its_weapons_first(example):
    seat = opened(example, WIDE).press("1")
    places = {one.label: seat.text.find(f" {one.label[:12]}") for one in seat.page.actions()}
    absent = {label for label, place in places.items() if place < 0}
    assert {"Mount", "Fight", "Jockey", "Reload"} <= absent  # It is not on foot.
    assert not any(one.label in absent for one in seat.page.actions() if not one.reason)
    assert {"Boot Up", "Stand Up"}.isdisjoint(absent)
    assert places["Skirmish"] < places["Patch Kit"] < places["Boost"]
    assert "Service Rifle" in seat.line("2 Skirmish")


def test_the_highlighted_action_is_explained_and_zero_reaches_its_own_gear():
    seat = opened(EXAMPLES["lancer"], WIDE).press("n tab j")
    seat.line("Barrage (full): Fire two weapons")
    seat.line("01 Patch Kit")
    assert "Ada: Patch Kit" in seat.press("0 1 enter").log


def test_the_reaction_panel_says_what_each_answer_changes():
    seat = lancer().run("force turn Drone", "do skirmish at Ada", "hit 8")
    seat.line("If nobody reacts: Ada's HP 16 → 8")
    assert "16 → 12" in seat.line("1 Ada  Brace")
    seat.line("then no reactions")
    assert seat.who("Ada").stats["hp"] == 16 and len(seat.app.pages) == 1


def test_damage_is_marked_for_a_moment():
    seat = lancer()
    usual = ground(seat, "10/10")
    assert ground(seat.run("damage Drone 3"), "7/10") != usual
    for _ in range(10):
        seat.tick()
    assert ground(seat, "7/10") == usual


@pytest.mark.parametrize("count", [25, 60])
def test_the_wheel_scrolls_the_roster_and_leaves_the_selection(count):
    crowd = [enemy(f"Orc {n}") for n in range(1, count)]
    seat = at_fight("lancer", player("Ada"), *crowd).wheel("▲ Orc 3 ", 40)
    assert seat.page.who.name == "Ada"
    assert seat.click(f"▲ Orc {count - 1} ").page.who.name == f"Orc {count - 1}"


def test_the_logs_text_can_be_selected_and_copied():
    seat = lancer().run("note It was trapped")
    x, y = seat.place("was trapped")
    seat.point([events.MouseDown], x, y).point([events.MouseMove, events.MouseUp], x + 11, y)
    assert seat.press("ctrl+c").app.clipboard.strip() == "was trapped"


def test_a_burst_goes_through_the_typed_answer_and_on():
    seat = lancer().post(*map(key_event, [*"n21h7", "enter", *"n21h2", "enter", "space"]))
    assert [seat.who(name).stats["hp"] for name in ("Drone", "Ada")] == [3, 14]


def test_next_declares_a_plan_rather_than_throwing_it_away():
    seat = at_fight("mwii", player("Ada", initiative=3), enemy("Bo", initiative=9))
    seat.press("n").choose("Fire").choose("Bo").press("n").line("Ada has declared")


@pytest.mark.parametrize("game", GAMES)
def test_every_size_keeps_the_choice_in_view(game):
    seat = opened(EXAMPLES[game]).press("n")
    first = f"1 {seat.page.actions()[0].label}"
    for size in [(60, 16), (80, 24), (104, 25), (120, 36), (200, 20), (200, 55)]:
        seat.resize(*size).line(first)


@pytest.mark.parametrize("theme", ["nord", "ansi-light", "none"])
def test_textuals_themes_and_no_colour_work(home, monkeypatch, theme):
    home.mkdir()
    if theme == "none":
        monkeypatch.setenv("NO_COLOR", "1")
    else:
        (home / "settings.toml").write_text(f'theme = "{theme}"')
    seat = lancer().press("n tab")
    seat.line("› 2 Skirmish")
    colours = {one.style.color for strip in seat.strips for one in strip if one.style}
    assert any(one and not one.is_default for one in colours) == (theme != "none")


def test_a_reaction_that_rests_on_someone_else_is_put_right_on_the_roster(tmp_path):
    rule = 'of = ["brace"]\nwhen = "active and active.hp < 5"\nreason = "no need"'
    (path := tmp_path / "ours.toml").write_text(f'extends = "lancer"\n[limits.calm]\n{rule}')
    seat = at_fight(str(path), player("Ada"), enemy("Rex", kind="npc", hp=9), size=WIDE)
    assert "Brace" in seat.run("force turn Rex").line("◆ Ada")
    assert "Brace" not in seat.run("damage Rex 5").tick().line("◆ Ada")
