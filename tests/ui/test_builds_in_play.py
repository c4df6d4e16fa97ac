"""What a GM with built mechs should not have to put right."""

from playing import enemy, player
from ui.seat import at_fight, start_screen

WIDE = (120, 36)
RIFLE = {"name": "Rifle", "damage": "1d6 kinetic", "range": 10, "threat": 3}
PISTOL = {"name": "Pistol", "damage": "1d3 kinetic", "range": 3}
ROD = {"name": "Rod", "damage": "9 energy", "range": 10, "threat": 3, "limited": 3}
TORCH = {"name": "Torch", "damage": "2 energy", "cone": 5}
GROUND = {"terrain": "\n".join([" ".join("." * 12)] * 7)}


def mapped(*weapons):
    foes = enemy("Xan", kind="npc", hex="F3"), enemy("Yul", kind="npc", hex="G3")
    ada = player("Ada", hex="B3", weapons=list(weapons))
    return at_fight("lancer", ada, *foes, map=GROUND, size=WIDE).run("turn Ada")


def test_a_limited_weapon_is_the_default_only_when_no_other_will_do():
    assert "Skirmish at Xan with Rifle" in mapped(ROD, RIFLE).press("2 1").log
    assert "Skirmish at Xan with Rod" in mapped(ROD, PISTOL).press("2 1").log


def test_a_barrage_leaves_out_the_weapon_that_cannot_reach():
    assert "Barrage at Xan with Rifle." in mapped(PISTOL, RIFLE).press("3 1").log


def test_a_barrage_says_whom_its_cone_catches():
    assert "Yul" in mapped(TORCH, RIFLE).press("3").line("× catches")


def test_gear_that_the_app_only_pays_for_says_so():
    spark = {"name": "Spark", "about": "Line 3.", "support": "manual"}
    spark["actions"] = {"spark": {"type": "quick"}}
    seat = at_fight("lancer", player("Ada", features=[spark]), enemy("Rex"), size=WIDE)
    assert seat.type("n/spark\n").said == "Spark is paid for, and you resolve it. Line 3."


def test_a_newcomer_is_run_by_the_app_where_its_whole_side_is():
    seat = at_fight("lancer", player("Ada"), enemy("Rex", run_by="app"), size=WIDE).press("n")
    assert seat.type("aGnat\n").who("Gnat").run_by == "app"


def test_a_victory_is_not_told_again_with_the_score_at_which_it_stopped():
    sides = player("Ada"), enemy("Rex")
    seat = at_fight("lancer", *sides, rounds=1, objective=[{"name": "Points", "side": "players"}])
    seat.run("turn Ada", "out Rex", "end")
    assert (seat.session.fight.round, seat.log.count("Victory")) == (2, 1)


def test_a_game_is_picked_by_typing_its_name():
    assert start_screen().type("nlanc\n\n\n").top.draft.ruleset == "lancer"


def test_a_sitrep_chosen_after_the_map_still_deploys_the_sides():
    seat = start_screen(WIDE).type("nlanc\nAda, Bo, Cy, Dee, Eve\n5 Gnat\nM1\n").press("escape")
    seat.press("o down down down down").type("control\n").press("escape enter")
    ways_in = seat.page.scene.entries
    assert all(token.spot.cell in ways_in for token in seat.page.scene.tokens.values())
