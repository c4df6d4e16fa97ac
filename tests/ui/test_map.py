"""The map on the screen: reading it, moving, aiming and building."""

import re
import shutil

import pytest

from playing import enemy, player
from roundkeeper.engine.grid import hexes
from roundkeeper.storage import saves
from ui.seat import FIELD, GAMES, SOLO, at_fight, opened, start_screen, watching


@pytest.fixture
def seat():
    return opened(FIELD)


def place(seat, name):
    """Where a hex's face is on the screen, going by the letters and numbers on the map's edges."""
    column, row = hexes.column_row(hexes.named(name))
    top = next(line for line in seat.lines if re.search(" A +B +C ", line))
    left, wide = top.index(" A ") + 1, top.index(" B ") - top.index(" A ")
    size = max(2, wide - 1)
    left -= (size - 1) // 2
    y = next(y for y, line in enumerate(seat.lines) if line[left - 3 : left] == f"{row + 1:>2} ")
    return left + column * wide + row % 2 * wide // 2, y, size


def face(seat, name):
    x, y, size = place(seat, name)
    return seat.lines[y][x : x + size].strip("[ ]")


def click(seat, name):
    return seat.click_at(*place(seat, name)[:2])


def look(seat, name):
    x, y, _ = place(seat, name)
    return next(iter(seat.strips[y].crop(x + 1, x + 2))).style


def duel(game, mine, theirs, **top):
    return at_fight(game, mine, theirs, map={"size": "16x9"}, **top)


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 55)])
def test_tokens_and_terrain_stand_under_their_hex_names(size):
    seat = opened(FIELD, size)
    assert [face(seat, name)[:2] for name in ("B3", "H3", "I3")] == ["◆A", "▲D", "▲H"]
    assert [face(seat, name) for name in ("J3", "I4")] == ["h", "h"]  # Size 2 covers three.
    signs = [face(seat, name)[0] for name in ("D2", "B5", "C5", "D3", "F4", "I6", "J6")]
    assert signs == [*"█♣▒∴≈◎○"]
    seat.line("▲H Hulk")
    seat.line("♣ soft cover")


def test_hexes_grow_with_the_terminal(seat):
    sizes = [place(seat.resize(*size), "A1")[2] for size in [(80, 24), (120, 36), (200, 55)]]
    assert sizes[0] < sizes[1] < sizes[2]


def test_pieces_are_solid_and_the_ground_is_not(seat):
    assert [bool(look(seat, name).reverse) for name in ("A7", "H3", "C5", "G3")] == [1, 1, 0, 0]


def test_with_no_colour_only_the_players_pieces_are_solid(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    seat = opened(FIELD, (200, 55))
    assert [bool(look(seat, name).reverse) for name in ("A7", "H3", "G3")] == [1, 0, 0]
    x, y, size = place(seat, "G3")
    assert seat.lines[y - 1][x : x + size].isspace()  # Or the ground would be drawn in full ink.


def test_a_new_theme_reaches_the_map_through_a_dialog(seat):
    def ground():
        return sum(look(seat, "G3").bgcolor.get_truecolor())

    assert ground() < 200
    seat.press("d").do(lambda: seat.shell.switch_theme("light"))
    assert ground() > 600
    seat.press("escape")
    assert ground() > 600


def test_the_wheel_scrolls_the_map_until_the_cursor_moves(seat):
    seat.run("map 60x60", "place Ada A1").press("B")
    assert "◆A " not in "".join(seat.wheel("│ 3 ", 2).lines[:-6])
    assert face(click(seat, "C6"), "C6") == "·"
    seat.line("C6 · open")
    assert face(seat.press("A up up up up up"), "C6") == "◆A"
    assert face(seat, "A1") == "·"


def test_one_key_enlarges_hides_and_shows_the_map(seat):
    assert "Roster" not in seat.press("M").text
    assert "≈" not in seat.press("M").text
    assert face(seat.press("1 1 #"), "C3") == "•"  # A move needs it, hidden or not.
    assert "≈" in seat.press("escape M").text


def test_copies_and_a_crowd_each_get_a_label_of_their_own():
    crowd = [enemy(f"Drone {n}") for n in range(1, 40)]
    seat = at_fight("lancer", player("龍"), *crowd, map={"size": "20x20"})
    assert len({badge.text for badge in seat.page.badges.values()}) == 40


def test_the_arrows_reach_the_far_corner_of_the_largest_map(seat):
    seat.run("map 60x60").press("B " + "right " * 60 + "down " * 60)
    seat.line("BH60 · open")
    assert "[·]" in seat.line("│60 ")
    seat.press("D escape j j")
    assert "▲D" in seat.line("│60 ")


def test_a_move_shows_its_reach_its_path_and_its_cost(seat):
    seat.press("1 1 #")
    assert [face(seat, name) for name in ("B7", "G3")] == ["•", "·"]
    seat.press("right right").line("D3 difficult  2 hexes, costs 3")
    assert face(seat, "C3") == "●"
    seat.line("▲D 4 60%")  # A d20 meets Evasion 9 on twelve faces.
    assert seat.press("enter").who("Ada").hex == "D3"
    seat.line("1 of 4")


def test_a_hex_out_of_reach_says_why_and_can_be_forced(seat):
    seat.press("1 1 " + "right " * 5).line("G3 is out of reach")
    assert seat.press("enter").who("Ada").hex == "B3"
    assert seat.press("f").who("Ada").hex == "G3"
    assert "Forced by the GM" in seat.log


def test_a_move_names_the_reactions_that_it_would_provoke(seat):
    seat.run("place Ada G3").press("1 1 left").line("provokes Drone: Overwatch")
    assert "provokes" not in seat.press("escape").run("place Ada F3").press("1 left").text


@pytest.mark.parametrize("key", ["tab", "D"])
def test_one_key_goes_toward_a_foe(seat, key):
    seat.run("place Ada E3").press(f"1 1 {key} enter")
    assert seat.who("Ada").hex == "G3"


def test_an_area_shows_its_hexes_and_whom_it_catches_and_a_label_fires(seat):
    assert "↔6   60%" in seat.press("1 2").line("1  ▲D Drone")
    assert face(seat, "G3") == "×"
    seat.line("catches  ▲D Drone  ▲H Hulk")
    assert "Skirmish at Hulk and Drone" in seat.press("H").log


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
def test_the_mouse_selects_moves_and_aims(size):
    seat = opened(FIELD, size)
    assert click(seat, "H3").page.selected == seat.who("Drone").id
    assert click(click(seat.press("1 1"), "C4"), "C4").who("Ada").hex == "C4"
    assert "Skirmish at Hulk" in click(click(seat.press("2"), "I4"), "I4").log


def test_a_declared_move_is_planned_with_a_facing_and_can_be_changed_when_it_comes():
    seat = duel("mwii", player("Ada", hex="B3", walk=4), enemy("Foe", hex="M3"))
    seat.press("enter").run("force turn Ada").choose("Walk").press("right right ]")
    seat.line("D3 clear, facing SE  2 hexes, costs 3")
    assert face(seat.press("enter enter"), "D3")[-2:] == "A↘"
    assert seat.who("Ada").hex == "B3"
    seat.press("w right enter")
    assert (seat.who("Ada").hex, seat.who("Ada").facing) == ("E3", "e")


def blow():
    ada, foe = player("Ada", hex="D3", initiative=9), enemy("Foe", hex="E3", facing="w")
    return duel("age-of-magic", ada, foe).press("n n")


def test_a_defence_takes_its_usual_step_at_no_key_and_another_on_request():
    seat = blow().press("1 1").choose("Foe  Parry")
    assert seat.who("Foe").hex == "F3"
    number = [offer.label for offer in seat.press("u").page.offers()].index("Parry") + 1
    assert seat.press(f"w {number} up left enter").who("Foe").hex == "E2"


def test_the_step_of_an_attack_can_be_chosen():
    seat = blow().run("place Ada C3").choose("Advance and attack")
    seat.line("m move to D3")
    seat.press("m up escape").line("m move to D3")
    seat.press("escape").run("place Foe D3", "place Ada C2").choose("Advance and attack")
    assert seat.press("m").page.panel.cursor in map(hexes.named, ("D2", "C3"))
    assert click(seat.press("up"), "C3").press("enter enter").who("Ada").hex == "C3"


def test_a_map_is_made_painted_and_peopled_in_a_fight():
    seat = at_fight("mwii", player("Ada"), enemy("Foe")).press("enter B 2").type("8x5\n")
    seat.press("up up 3 space right right space down F ]")
    assert seat.session.fight.map[0] == "ttt....."
    assert (seat.who("Foe").hex, seat.who("Foe").facing) == ("C2", "nw")
    seat.press("enter down enter o escape")
    seat = seat.reopened()
    assert (seat.who("Foe").hex, face(seat, "D3")) == ("C3", "○")


def test_the_same_seed_gives_the_same_field_and_undo_can_take_the_map_from_its_editor():
    seats = [at_fight("lancer", player("Ada")).press("B 1").type("14x9 seed 7\n") for _ in "ab"]
    assert seats[0].session.fight.map == seats[1].session.fight.map
    assert set("".join(seats[0].session.fight.map)) > {"."}
    assert seats[0].press("u").at_rest


def test_the_mouse_paints_and_moves_tokens(seat):
    click(click(seat.press("B"), "B3"), "A1").click("6 ≈")
    click(seat, "L7")
    assert (seat.who("Ada").hex, seat.session.fight.map[6][11]) == ("A1", "~")


def test_a_map_and_opponents_made_in_set_up_are_kept_in_the_file(home):
    seat = start_screen().press("n").choose("Lancer").type("Ada\nGoon\n")
    seat.press("M 2").type("6x3\n").press("2 right G right o escape A 1 down down A 4")
    seat.press("s enter")
    session = saves.open_fight(next((home / "encounters").glob("*.toml"))).session
    goon = session.fight.combatants[1]
    assert (session.fight.map[0], goon.hex, goon.run_by, goon.role) == (
        "#.....",
        "B1",
        "app",
        "brawler",
    )
    assert [one.hex for one in session.fight.objectives] == ["C1"]


@pytest.mark.parametrize("game", GAMES)
def test_editing_a_prepared_encounter_loses_nothing(home, game):
    def summary(path):
        fight = saves.open_fight(path, 1).session.fight
        cast = [(w.name, w.hex, w.facing, w.run_by, w.role) for w in fight.combatants]
        return fight.map[1:], fight.objectives, cast

    (home / "encounters").mkdir(parents=True)
    path = shutil.copy(SOLO[game], home / "encounters" / "mine.toml")
    seat = start_screen().press("down e down enter").type("Renamed\n").press("escape")
    seat.press("M 6 escape s")
    assert saves.open_fight(path).session.fight.map[0][0] == "~"
    before, after = summary(SOLO[game]), summary(path)
    before[2][0] = ("Renamed", *before[2][0][1:])
    if game == "lancer":  # It has no facing.
        before, after = ((*one[:2], [w[:2] + w[3:] for w in one[2]]) for one in (before, after))
    assert after == before


def test_a_token_that_is_walled_in_during_set_up_does_not_spoil_the_file(home):
    (home / "encounters").mkdir(parents=True)
    shutil.copy(FIELD, home / "encounters")
    seat = start_screen().press("down e M tab 2 escape enter")
    assert seat.who("Ada").hex not in ("", "B3")


def test_the_players_view_has_the_map_without_hidden_tokens(seat):
    view = watching(seat.select("Hulk").press("H").save(), (80, 24))
    assert [face(view, name) for name in ("H3", "I3", "J3")] == ["▲D", "·", "·"]
    assert "Hulk" not in view.text
