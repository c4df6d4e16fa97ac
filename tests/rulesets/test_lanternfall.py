"""An invented game with shared pools, exploding dice and counted successes, in TOML alone."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from playing import enemy, fight, odds, play, player
from roundkeeper.storage import saves

RULES = Path(__file__).with_name("lanternfall.toml")


def night(dice, seed=1, hexes=("",) * 4, **top):
    cast = [
        player("Ada", features=["press"]),
        player("Bo", features=["press", "fleet"]),
        enemy("Gloam", kind="shade", features=["haunt", "press"]),
        enemy("Murk", kind="shade", vigour=40),
    ]
    cast = [one | ({"hex": hex} if hex else {}) for one, hex in zip(cast, hexes, strict=True)]
    return fight(RULES, *cast, dice=dice, seed=seed, **top)


@pytest.mark.parametrize(
    ("faces", "harm"),
    [
        ("4 4", 0),
        ("5 1 3", 3),
        ("5 5 3", 3),
        ("6 5 4 3", 3),  # The 6 brings a 4, which is no success.
        ("6 1 6 5 3", 6),  # One die alone makes three successes, which is a rout.
        ("5 1 4 4 2", 10),  # The damage explodes twice.
    ],
)
def test_typed_dice_explode_and_count(faces, harm):
    script = f"turn Ada\ndo strike at Murk\nroll {faces}\nexpect Murk vigour {40 - harm}\nend"
    play(night("typed"), script)


def test_the_apps_dice_explode_and_count():
    longest = 0
    for seed in range(30):
        session = night("auto", seed)
        log = play(session, "turn Ada\ndo strike at Murk press")
        strike, *damage = ([*map(int, one.split(","))] for one in re.findall(r"\(([\d, ]+)\)", log))
        assert len(strike) == 4 + strike.count(6)
        successes, longest = sum(face >= 5 for face in strike), max(longest, len(strike))
        harm = sum(damage[0]) * (2 if successes >= 3 else 1) if successes else 0
        play(session, f"expect Murk vigour {max(0, 40 - harm)}\nexpect Bo rally 1")
        play(session, f"expect Murk dread {1 if successes else 2}")
    assert longest > 4


@pytest.mark.parametrize(
    ("before", "words", "dice"),
    [
        ("", "", 2),
        ("", "press", 4),
        ("damage Murk 19", "", 2),
        ("damage Murk 20", "", 3),
        ("effect Ada cowed", "", 1),
        ("effect Ada cowed\nset Ada skill 1", "", 1),
        ("effect Ada cowed\ndamage Murk 20", "press", 4),
    ],
)
def test_modifiers_add_dice(before, words, dice):
    session = night("typed")
    play(session, f"turn Ada\n{before}")
    assert odds(session, f"strike at Murk {words}")[0].chance == 1 - Fraction(2, 3) ** dice
    assert "miss" in play(session, f"do strike at Murk {words}\nroll{' 1' * dice}")


def test_expected_harm_counts_explosions():
    session = night("off")
    play(session, "turn Ada\nset Ada skill 1")
    # One die routs with a 6, a 6 and a success; an exploding d4 comes to 2.5 × 4/3.
    harm = (1 / 3 + 1 / 6 * 1 / 6 * 1 / 3) * 10 / 3
    assert odds(session, "strike at Murk")[0].harm == pytest.approx(harm, rel=1e-4)


@pytest.mark.parametrize(("dice", "miss"), [("off", "miss"), ("typed", "total 0")])
def test_each_side_has_its_rally_and_the_gm_has_one_dread(dice, miss):
    play(
        night(dice),
        f"""
        turn Ada
        do strike at Murk press
        {miss}
        expect Bo rally 1
        expect Murk rally 2
        expect Murk dread 2
        end
        turn Murk
        do loom at Bo
        expect Gloam dread 0
        refuse do loom at Ada
        end
        turn Bo
        refuse do steady because not reeling
        damage Bo 6
        do steady
        refuse do steady because Rally
        expect Ada rally 0
        refuse do strike at Murk press because Rally
        do strike at Murk
        {miss}
        end
        turn Gloam
        end
        expect round 2
        expect Ada rally 2
        expect Gloam dread 1
        """,
    )


def test_dread_goes_no_higher_than_its_size():
    script = "set Murk dread 3\nturn Ada\ndo strike at Murk\nmiss\nexpect Gloam dread 3"
    play(night("off"), script)


@pytest.mark.parametrize("retyped", ["", "#\n"])
def test_shared_pools_and_exploding_dice_across_a_save_and_undo(tmp_path, retyped):
    session = night("typed")
    play(session, "turn Ada\nend\nturn Gloam\ndo strike at Ada press\nroll 1 2 3 4")
    play(session, "react Gloam haunt\nroll 6 1 1 1")
    (path := tmp_path / "save.toml").write_text(retyped + saves.dump(session.history), "utf-8")
    opened = saves.open_fight(path).session
    play(opened, "roll 2 3\nexpect Ada vigour 5\nexpect Murk dread 0\nexpect Murk rally 1")
    play(opened, "undo\nundo\nundo\npass\nexpect Murk dread 1\nexpect Ada vigour 8")


def test_its_own_hook_sets_how_far_a_move_goes():
    session = night("off", hexes=("A1", "A3", "J1", "J3"), map={"size": "10x3"})
    play(session, "turn Ada\nrefuse do move to E1\ndo move to D1\nend\nturn Murk\nend\nturn Bo")
    play(session, "refuse do move to G3\ndo move to F3\nundo\ndamage Bo 4")
    play(session, "refuse do move to F3\ndo move to E3")


@pytest.mark.parametrize("lay", ["", "map 10x6"])
@pytest.mark.parametrize("dice", ["off", "typed", "auto"])
def test_opponents_play_it_to_a_result(dice, lay):
    session = night(dice)
    play(session, "set Murk max.vigour 8\nset Murk dread 3")
    log = play(session, f"{lay}\napp side players\napp side enemies\ngo")
    assert len(session.fight.winners) == 1 and session.fight.round < 20
    assert "d6!>=5" in log and "Loom" in log
