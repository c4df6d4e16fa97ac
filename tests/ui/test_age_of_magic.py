"""Age of Magic at the keys. Ann attacks at 10 for damage 10; Bob stands at 8 and blocks at 11."""

import random

import pytest

from playing import enemy, player
from roundkeeper.engine import Acting, Rolling, rolling
from ui.seat import EXAMPLES, SOLO, at_fight, opened
from ui.test_whole_turns import counted

SIZES = [(80, 24), (120, 36)]


def duel(dice="typed", size=(120, 36), **ann):
    seat = at_fight("age-of-magic", player("Ann", **ann), enemy("Bob"), dice=dice, size=size)
    return seat.run("pass", "set Ann ap 8", "set Bob ap 8", "force turn Ann")


def figures(seat, name):
    return seat.line(name).split(name)[1].replace("┃", "│").split("│")[0].split()


@pytest.mark.parametrize("size", SIZES)
def test_one_key_changes_the_dice_beside_each_counts_chance_and_spread(size):
    seat = duel(size=size).type("11 ")
    assert figures(seat, "│ dice ")[:4] == ["0", "1", "[2]", "3"]
    assert figures(seat, "│ hits ")[0] == "58%"
    assert figures(seat, "│ spread ")[:3] == ["10", "8…13", "6…16"]
    seat.press("]").line("3d6+1")
    seat.press("f6").line("6d6-8")
    seat.click("8…13").line("1d6+7")
    assert "Ann, attack 12" in seat.type("5\n").log
    seat.press("]").line("· Ann, attack 12")


def test_one_key_takes_no_dice_and_the_app_can_roll_any_count():
    seat = duel().type("11 ")
    seat.line("\\ none")
    assert "Ann, attack 10:" in seat.type("\\").log
    assert "5d6 (" in seat.press("f5 g").log.split("Bob, defence")[1]


def test_no_dice_keeps_its_column_beside_many():
    seat = duel().type("11 ").press("f9").type("]]]")
    counts = figures(seat, "│ dice ")
    assert (counts[0], "[12]" in counts) == ("0", True)
    assert figures(seat, "│ spread ")[counts.index("[12]")] == "-14…46"


def test_the_keys_do_nothing_between_rolls_and_the_help_has_them():
    seat = duel().type("]\\}")
    assert seat.at_rest
    assert "A die fewer or more" in seat.resize(200, 80).press("?").text


def test_the_choice_survives_a_save_and_is_undone():
    seat = duel().type("11 ]]").reopened()
    seat.line("4d6-2")
    seat.press("u").line("3d6+1")


def test_a_blow_with_pain_and_knock_back():
    keys = "1119\n3\n9\n13\n"
    seat = duel()
    assert len(counted(seat, keys + "9\n9\n")) == 4
    assert (seat.pressed, type(seat.session.question)) == (16, Acting)
    seat = duel().run("set Bob wp 20")  # Whatever the app rolls, he stays conscious.
    counted(seat, keys + "G")
    assert (seat.pressed, type(seat.session.question)) == (13, Acting)
    assert "Bob, pain" in seat.log
    assert "Bob, knock-back" in seat.log


def test_every_roll_of_a_blow_says_what_it_is_up_against():
    seat = duel(size=(100, 24)).type("111")
    for keys in ("9\n", "3\n", "9\n1", "3\n", "9\n", "9\n"):
        assert rolling.to_beat(seat.session.question) in seat.text
        assert rolling.to_beat(seat.session.question).startswith(("needs", "must beat"))
        seat.line("│ spread ")
        seat.type(keys)


@pytest.mark.parametrize("dice", ["auto", "off"])
@pytest.mark.parametrize("size", SIZES)
def test_with_no_roll_prompt_it_is_chosen_with_the_maneuver_and_the_defence(dice, size):
    seat = duel(dice, size).type("1[[")
    assert figures(seat, "hits no reaction")[0] == "58%"
    seat.type("}").line("damage (no margin) dice")
    assert "damage dice 3" in seat.type("1").log
    seat.line("[ ] dice")
    assert "1 Block (Shield)" in seat.type("[").line("holds")
    assert figures(seat, "holds")[:2] == ["100%", "83%"]
    assert "2 AP" in seat.line("12…17")  # The parry is 14, and one die.
    assert "Block with Shield (dice 1)" in seat.type("1").log


def test_no_chance_is_worked_out_unless_it_is_shown(monkeypatch):
    found, asked = rolling.variants_ahead, []

    def watched(ref, act):
        return [one._replace(of=asked.append) for one in found(ref, act)]

    monkeypatch.setattr(rolling, "variants_ahead", watched)
    seat = duel("auto", (80, 24)).type("1")
    seat.line("[ ] attack dice")
    seat.type("1").line("[ ] dice")
    assert not asked


def test_the_opening_grid():
    seat = at_fight("age-of-magic", player("Ann"), enemy("Bob"), dice="typed")
    seat.press("]").line("roll 3d6-9")
    seat.type("6 6 6\n").run("expect Ann initiative 9")
    assert figures(seat, "│ spread ")[:2] == ["8", "6…11"]


def test_casting_asks_for_the_speed_the_difficulty_and_the_roll():
    seat = duel(casting=4).choose("Cast")
    assert "2 AP, -1 to the roll" in seat.line("Snapshot")
    assert "5 AP, +1 to the roll" in seat.line("Prepared")
    seat.type("37\n").line("needs 7")
    assert figures(seat, "│ works ")[:2] == ["0%", "33%"]
    assert "The spell works: 7 against 7" in seat.type("8\n").log


@pytest.mark.parametrize(("dice", "usual"), [("auto", 2), ("off", 2), ("typed", 0)])
def test_casting_stops_at_its_roll_where_none_is_asked_for(dice, usual):
    seat = duel(dice, (80, 24), casting=4, dice_count=usual).choose("Cast").type("35\n")
    assert figures(seat, "│ works ")[:2] == ["100%", "67%"]  # 5 as it is, or 2 and a die.
    seat.run("expect Ann ap 8").type("\\\n").run("expect Ann ap 3")
    assert ("casting 5 against 5" if dice == "off" else "works: 5 against 5") in seat.log


def test_a_maneuver_with_no_roll_and_a_repeated_attack_do_not_stop():
    seat = duel("off").choose("Move")
    assert seat.at_rest
    assert seat.type("11 m;").log.count("Stand and attack at Bob") == 2


def test_beneath_a_map_on_a_small_screen_every_table_is_whole():
    seat = opened(SOLO["age-of-magic"], (80, 24), 1)
    seat.run("table Hob", "dice typed", "place Hob C5", "force turn Brannoch")
    seat.run("set Brannoch ap 9", "set Hob ap 9").type("1]")
    seat.line("›1 Hob")
    assert "5…20" in seat.line("│ spread ")  # 11, less 9, and three dice.
    seat.type("1]").line("4 Jump back dodge")
    seat.type("1").line("Brannoch's attack 3d6+2 · must beat Hob's 3d6")
    assert "5…20" in seat.line("│ spread ")


def test_a_chain_leaves_the_rosters_bars_as_they_were():
    seat = opened(EXAMPLES["age-of-magic"], (120, 36), 1).press("n")
    before = seat.line("▲ Hob").count("■")
    seat.type("111").line("this chain has cost 3 AP")
    assert seat.line("▲ Hob").count("■") == before > 0
    assert "8 AP (−1)" in seat.line("◆ Brannoch")


def test_pain_wounds_and_what_they_come_to_are_on_the_roster_and_the_card():
    seat = duel("off", load="heavy").run("damage Ann serious", "pass", "effect Ann staggered")
    assert "Serious -4" in seat.line("◆ Ann")
    for words in ("Staggered", "all rolls -5", "-5 on all:  wounds -4  staggered -1", "-2 on CO"):
        seat.line(words)


def test_the_meter_says_what_is_kept_and_the_roster_what_the_chain_costs():
    seat = duel()
    seat.line("Keep 8: 8×block/dodge/Soak or 4×parry")
    seat.press("1").line("Keep 5: 5×block/dodge/Soak or 2×parry")
    seat.type("12").line("this chain has cost 5 AP")
    assert "6 AP (−2)" in seat.line("▲ Bob")


def test_the_card_lists_each_weapon_once():
    seat = duel(weapons=["Mace"])
    assert sum(line.count("│ Mace") for line in seat.lines) == 1


@pytest.mark.parametrize("size", [(60, 16), (80, 24), (200, 55)])
def test_whatever_is_pressed_a_roll_shows_its_counts_and_its_line(size):
    chance, rolls = random.Random(f"typed {size}"), 0
    seat = opened(EXAMPLES["age-of-magic"], size, 1).run("dice typed")
    for key in chance.choices([*"1111226[]]}\\nggh", "f3", "enter", "space", "escape"], k=120):
        seat.press(key)
        if seat.at_rest and isinstance(seat.session.question, Rolling):
            assert f"[{len(seat.session.question.dice.sides)}]" in seat.line("│ dice ")
            seat.line("│ spread ")
            seat.line("│ »")
            rolls += 1
    assert rolls


@pytest.mark.parametrize(
    ("dice", "size"), [("typed", (80, 24)), ("auto", (120, 36)), ("off", (200, 55))]
)
def test_a_whole_round_with_a_die_more_wherever_the_screen_offers_it(dice, size):
    seat = opened(EXAMPLES["age-of-magic"], size, 1).run(f"dice {dice}")
    struck = {"Hob", "Tam", "Old Wenna", "Brannoch"}  # These only end their phases.
    for _ in range(200):
        if seat.session.fight.round > 1:
            break
        if "must beat" in seat.text or "│ » " in seat.text:
            seat.line("[ ] F1-9 dice")
            seat.type("]g")
        elif "React?" in seat.text:
            seat.type("]1" if "[ ] dice" in seat.text else "1")
        elif "h hit" in seat.text:
            seat.type("h14\n")
        elif "what is left?" in seat.text:
            seat.type("2")
        elif isinstance(seat.session.question, Acting) and seat.active not in struck:
            struck.add(seat.active)
            seat.type("1")
            seat.type("]1" * ("[ ] attack dice" in seat.text))
        else:
            seat.press("n")
    assert seat.session.fight.round == 2
    assert "Soak" in seat.log
    assert ("3d6 (" if dice != "off" else "(dice 3)") in seat.log
