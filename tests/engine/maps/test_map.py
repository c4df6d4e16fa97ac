import pytest

from playing import enemy, offers, play, player, who
from roundkeeper.engine.base.errors import BadFile
from roundkeeper.engine.state import commands as c
from roundkeeper.storage import saves
from roundkeeper.storage.keeper import write_save

OPEN = "\n".join(["." * 9] * 7)


def ada(hex, **more):
    return player("Ada", hex=hex, **more)


def orc(hex, name="Orc", **more):
    return enemy(name, hex=hex, **more)


def test_a_move_costs_its_terrain_and_can_be_split(skirmish):
    play(
        skirmish(". : . . . .", ada("A1"), orc("F1")),
        """
        turn Ada
        refuse do move to D1 because out of reach
        do move to B1
        expect Ada move 1
        do move to C1
        expect Ada hex C1
        refuse do move to D1
        force do move to E1
        expect Ada hex E1
        undo
        expect Ada hex C1
        """,
    )


def test_walls_and_foes_bar_the_way_but_friends_and_the_fallen_do_not(skirmish):
    session = skirmish(
        ". . . . # . .", ada("B1", speed=9), player("Bo", hex="C1"), orc("A1"), orc("G1", "Imp")
    )
    play(
        session,
        """
        turn Ada
        refuse do move to C1 because no room
        refuse do move to E1 because no room
        refuse do move to F1 because out of reach
        set Bo side enemies
        refuse do move to D1
        out Bo
        do move to C1
        refuse do leap to E1
        do leap to F1
        """,
    )


def test_turning_and_backing_up_cost_points(skirmish):
    play(
        skirmish(OPEN, ada("E3", facing="e"), orc("A7")),
        """
        turn Ada
        refuse do drive to I3 facing se
        refuse do drive to B3
        do drive to C3
        expect Ada facing e
        do drive to D5 facing sw
        expect Ada facing sw
        """,
    )


def test_coming_next_to_a_foe_can_end_a_move(skirmish):
    session = skirmish(". . . . . .\n # # . # # #", ada("A1"), orc("C2"))
    play(session, "turn Ada\nrefuse do sneak to D1\ndo sneak to C1\ndo sneak to F1")


def test_an_action_that_must_step_finds_its_own_hex(skirmish):
    play(
        skirmish(". . . . . .", ada("A1"), orc("C1"), orc("F1", "Imp")),
        """
        turn Ada
        refuse do lunge at Imp because too far
        do lunge at Orc
        expect Ada hex B1
        """,
    )


def test_toward_finds_the_way_round_a_wall(skirmish):
    session = skirmish(". . # . .\n . . # . .\n. . # . .\n . . . . .", ada("B1"), orc("D1"))
    play(session, "turn Ada\ndo move toward Orc\nexpect Ada hex B4")


def test_a_large_token_needs_room_and_is_measured_from_its_edge(skirmish):
    play(
        skirmish(". . . . . . .\n . . # . . . .\n. . # . . . .", ada("A1", size=2), orc("F1")),
        """
        expect pair Ada Orc range 4
        turn Ada
        refuse do move to C1
        do move to B1
        expect pair Ada Orc range 3
        """,
    )


@pytest.mark.parametrize(
    ("row", "facts"),
    [
        (". . . . .", "sight yes, cover 0, between 0"),
        (". . # . .", "sight no"),
        (". t . . .", "sight yes, cover 0, between 1"),
        (". t . t .", "cover 1, between 2"),
        (". . . . T", "cover 2, between 0, ground heavy-cover"),
    ],
)
def test_the_map_answers_for_sight_and_cover(skirmish, row, facts):
    session = skirmish(row, ada("A1"), orc("E1"))
    play(session, "\n".join(f"expect pair Ada Orc {fact}" for fact in facts.split(", ")))


def test_a_line_along_a_walls_edge_sees_but_gives_cover(skirmish):
    play(
        skirmish(". . .\n # . .\n. . .", ada("B1"), orc("B3")),
        """
        expect pair Ada Orc sight yes
        expect pair Ada Orc cover 2
        paint blocking B2
        expect pair Ada Orc sight no
        """,
    )


def test_the_side_hit_follows_the_targets_facing(skirmish):
    session = skirmish(OPEN, ada("A3"), orc("E3", facing="w"))
    for facing, side in [("w", "front"), ("nw", "front-left"), ("se", "right"), ("e", "rear")]:
        play(session, f"place Orc facing {facing}\nexpect pair Ada Orc side {side}")


def test_the_gms_word_beats_the_map_until_someone_moves(skirmish):
    play(
        skirmish(OPEN, ada("A1"), orc("E1")),
        """
        pair Ada Orc range 1
        expect pair Orc Ada range 1
        place Orc F1
        expect pair Ada Orc range 5
        """,
    )


@pytest.mark.parametrize(
    ("shape", "caught"),
    [
        ({"blast": 1}, {"D3", "E3", "D4"}),
        ({"line": 4}, {"D3", "E3", "F3"}),
        ({"cone": 3}, {"D3", "E3", "D4"}),
        ({"burst": 2}, {"D3", "A3"}),
    ],
)
def test_an_area_takes_everyone_in_it(skirmish, shape, caught):
    others = [orc(hex, f"At {hex}") for hex in ("D3", "E3", "D4", "F3", "G3", "A3", "E6")]
    session = skirmish(OPEN, ada("B3", weapons=[{"name": "Gun", "reach": 9, **shape}]), *others)
    play(session, "turn Ada\ndo strike at At D3")
    assert {session.ref.who(id).hex for id in session.fight.acts[0].targets} == caught


def test_a_push_goes_straight_away_until_something_stops_it(skirmish):
    play(
        skirmish(". . . . . # .", ada("A1"), orc("B1")),
        """
        turn Ada
        do shove at Orc
        expect Orc hex D1
        do shove at Orc
        expect Orc hex E1
        """,
    )


def passing_the_orc(skirmish):
    session = skirmish(OPEN, ada("A1", speed=5), orc("B2"), orc("H7", "Imp"))
    play(session, "turn Ada")
    return session


def test_a_move_is_interrupted_at_the_hex_that_provokes_it(skirmish):
    session = passing_the_orc(skirmish)
    ada_moves = (session.preview(c.Do(c.Part("move", to=hex))) for hex in ("C1", "E1"))
    assert [[one.label for one in move.provoked] for move in ada_moves] == [
        [],
        ["Orc: Parting blow"],
    ]
    play(session, "do move to E1\nexpect Ada hex C1")
    assert offers(session) == ["Orc parting-blow"]
    play(session, "react Orc parting-blow\nhit 2\nexpect Ada hex E1")


def test_a_mover_that_is_felled_stays_where_it_fell(skirmish):
    play(
        passing_the_orc(skirmish), "do move to E1\nreact Orc parting-blow\nhit 6\nexpect Ada hex C1"
    )


def test_a_move_stops_if_its_way_is_taken_meanwhile(skirmish):
    log = play(passing_the_orc(skirmish), "do move to E1\nplace Imp E1\npass\nexpect Ada hex D1")
    assert "the way is blocked" in log


@pytest.mark.parametrize("edit", ["map off", "map 3x3", "place Ada A7", "remove Orc"])
def test_the_fight_goes_on_whatever_is_done_to_the_map_mid_move(skirmish, edit):
    play(passing_the_orc(skirmish), f"do move to E1\n{edit}\nend\nnext\nend")


def test_a_save_made_mid_move_finishes_the_move(skirmish, tmp_path):
    session = passing_the_orc(skirmish)
    play(session, "paint water A7\ndo move to E1")
    write_save(tmp_path / "save.toml", session)
    text = (tmp_path / "save.toml").read_text(encoding="utf-8")
    (tmp_path / "save.toml").write_text(text.replace("~ . .", "~ # ."), encoding="utf-8")
    session = saves.open_fight(tmp_path / "save.toml").session
    play(session, "pass\nexpect Ada hex E1")
    assert session.fight.map[6] == "~#......."


def test_tokens_with_no_hex_line_up_on_opposite_edges(skirmish):
    session = skirmish(OPEN, player("Ada"), player("Bo"), enemy("Orc"))
    play(session, "add Imp")
    places = [(one.hex[0], one.facing) for one in session.fight.combatants]
    assert places == [("A", "e"), ("A", "e"), ("I", "w"), ("I", "w")]
    assert len({one.hex for one in session.fight.combatants}) == 4


def test_a_late_arrival_never_lands_on_someone(skirmish):
    session = skirmish(OPEN, ada("A1"), orc("B1", arrives=2))
    play(session, "turn Ada\ndo move to B1\nend\nexpect round 2\nexpect pair Ada Orc range 1")
    assert who(session, "Ada").hex == "B1"


@pytest.mark.parametrize(
    ("terrain", "hex", "says"),
    [
        (". . #", "C1", "no room"),
        (". . .", "A1", "no room"),
        (". .", "C9", "off the map"),
        ("", "B1", r"no \[map\]"),
    ],
)
def test_a_token_that_cannot_be_where_the_file_says_is_named(skirmish, terrain, hex, says):
    with pytest.raises(BadFile, match=f"Orc.*{says}"):
        skirmish(terrain, ada("A1" if terrain else ""), orc(hex))


def test_holding_a_place_scores_each_round(skirmish):
    goal = {"name": "Gate", "hex": "e3", "within": 1, "goal": 2, "at_once": True}
    session = skirmish(OPEN, ada("D3"), orc("I7"), objective=[goal])
    a_round = "turn Ada\nend\nturn Orc\nend\n"
    play(session, f"{a_round}place Orc F3\n{a_round}")
    assert (session.fight.objectives[0].count, session.fight.result) == (1, "")
    play(session, f"place Orc G3\n{a_round}expect winner players")


def test_defeating_the_quarry_wins_at_once(skirmish):
    goal = {"name": "The chief", "defeat": "orc", "at_once": True}
    session = skirmish("", player("Ada"), enemy("Orc"), enemy("Imp"), objective=[goal])
    play(session, "damage Orc 6\nexpect winner players\nundo")
    assert not session.fight.result


def test_with_no_map_a_move_changes_the_remembered_distances(skirmish):
    play(
        skirmish("", player("Ada"), enemy("Orc"), enemy("Imp")),
        """
        pair Ada Orc range 6
        pair Ada Imp range 9
        turn Ada
        do move toward Orc gap 4
        expect Ada move 1
        expect pair Orc Ada range 4
        expect pair Imp Ada range 7
        """,
    )
