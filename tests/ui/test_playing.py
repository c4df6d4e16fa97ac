"""Each game's screen, played with keys."""

import re
import shutil
import threading

import pytest

from playing import ROOT, enemy, player
from roundkeeper.storage import files
from ui.seat import EXAMPLES, GAMES, at_fight, opened


def lancer(**top):
    return at_fight("lancer", player("Ada", hp=16), enemy("Drone", kind="npc", armor=1), **top)


def duel(**top):
    fighters = player("Ada", initiative=9, ap=10), enemy("Orc", initiative=4, ap=8)
    return at_fight("age-of-magic", *fighters, **top)


def lance(**top):
    return at_fight("mwii", player("Ada", initiative=3), enemy("Bo", initiative=9), **top)


def test_lancer_meters_preview_a_cost_and_then_pay_it():
    seat = lancer().press("n")
    assert "2 of 2" in seat.resize(120, 36).line("│ Quick  ")
    assert re.search(r"▇+ ▒+ +2 −1", seat.press("tab").line("│ Quick  "))
    assert re.search(r"▇+ ▁+ +1 of 2", seat.press("enter 1").type("h5\n").line("│ Quick  "))
    assert seat.who("Drone").stats["hp"] == 10 - (5 - 1)
    assert "✗ already used" in seat.line("2 Skirmish")
    assert "✗ needs both quick" in seat.line("3 Barrage")


def test_one_key_forces_the_refusal_on_the_screen_and_no_older_one():
    seat = lancer().type("n21m2")
    assert "f force it" in seat.line("already used.")
    seat.press("f 1")
    assert "Forced by the GM" in seat.log
    before = seat.press("m").log
    seat.press("2 j f")
    assert "nothing has just been refused" in seat.said.lower()
    assert seat.log == before


def test_anyone_can_be_made_to_go_out_of_order():
    seat = lancer().press("S").choose("Drone")
    assert seat.active is None
    assert seat.press("f").active == "Drone"


def test_the_odds_follow_the_modifiers_and_the_pair_remembers_them():
    seat = lancer(dice="auto").press("n 2")
    assert "65%" in seat.line("d20 vs Evasion 8")  # 8 or more on a d20.
    seat.press("c")
    assert "48%" in seat.line("›1")  # Less a d6: 13/20 - 3.5/20.
    seat.press("enter").select("Ada").press("v 1")
    assert "soft" in seat.line("Cover")


def test_an_impossible_face_is_refused_and_asked_again():
    seat = lancer(dice="typed").type("n2125\n")
    assert "cannot show 25" in seat.said
    seat.line("d20 for Ada")
    seat.type("15\n4\n")
    assert seat.who("Drone").stats["hp"] == 10 - (4 - 1)


def test_one_key_has_the_app_roll_the_rest_of_an_attack():
    seat = lancer(dice="typed").type("n21G")
    assert "against Evasion 8" in seat.log
    assert "Roll " not in seat.text


def test_players_type_their_dice_while_the_app_rolls_for_enemies():
    seat = lancer().press("D").choose("Players typed").type("n21")
    seat.line("dice players")
    seat.line("d20 for Ada")
    seat.type("1\nn21")
    assert seat.log.count("against Evasion 8") == 2


def test_undo_and_redo_keep_the_dice_and_a_reroll_is_logged():
    seat = lancer(dice="auto").type("n21")
    first, rolled = seat.log, seat.session.fight.rolled
    assert seat.press("u y").log == first
    assert seat.press("u 2 1").log == first
    assert "Reroll" in seat.press("R").log
    assert seat.session.fight.rolled > rolled


def test_free_rolls_and_their_mistakes():
    seat = lancer().type("!1d1+3\n")
    assert seat.log.endswith("4.")
    seat.type("!2d\n")
    assert seat.said.startswith("✗")
    assert seat.top.field.selected_text == "2d"


def test_age_of_magic_shows_the_chain_as_it_grows():
    seat = duel().press("n").choose("Stand and attack").choose("Orc")
    assert "% hit" in seat.line("Parry (")
    seat.choose("Orc  Parry").line("Stand and attack › Parry")
    seat.press("m").choose("Orc  Advance and attack")
    seat.line("React? Stand and attack › Parry › Advance and attack")
    assert seat.who("Ada").stats["ap"] == 10 - 3


def test_each_chance_stands_under_the_name_of_its_defence():
    seat = opened(EXAMPLES["age-of-magic"], (120, 40)).press("n 1")
    heading, shielded, unarmed = map(seat.line, ("No reaction  ", "1  ◆ Brannoch", "4  ◆ Tam"))
    parry, dodge = heading.index("Parry"), heading.index("Side-step")
    assert shielded[parry].isdigit()
    assert (unarmed[parry], unarmed[dodge].isdigit()) == (" ", True)


def test_a_barrage_has_one_column_for_each_weapon():
    seat = opened(EXAMPLES["lancer"]).press("n").choose("Barrage")
    heading = seat.line("   Service Rifle  ")
    assert heading.strip("│ ").split() == ["Service", "Rifle", "Hold-out", "Pistol", "Harm"]
    assert seat.line("3  ▲ Doorman").count("80%") == 2  # d20+1 against Evasion 6.


def test_the_roster_can_be_edited_under_an_open_chain():
    seat = duel().type("n11").choose("Orc  Parry").press("m").select("Ada").type("cMuddy\n2")
    seat.line("Muddy")
    seat.line("React? Stand and attack › Parry")


def test_r_goes_back_to_the_offers_just_declined():
    seat = lancer().press("n").choose("Boost").press("space r")
    seat.line("1 Drone  Overwatch")


def test_the_opening_grid_takes_faces_totals_and_results():
    seat = at_fight("mwii", player("Ada"), player("Bo"), player("Cy"), enemy("Dee"), dice="typed")
    bonus = int(seat.line("Ada").split("2d6")[1].split()[0])
    seat.type("7 1\n")
    assert "cannot show 7" in seat.said
    seat.type("3 4\n11\n=20\ng")
    values = [seat.who(name).stats["initiative"] for name in ("Ada", "Bo", "Cy")]
    assert values == [7 + bonus, 11 + bonus, 20]
    assert 2 + bonus <= seat.who("Dee").stats["initiative"] <= 12 + bonus
    lowest = min(seat.session.fight.combatants, key=lambda who: who.stats["initiative"])
    assert seat.who(seat.press("enter").active).stats["initiative"] == lowest.stats["initiative"]


def test_enter_accepts_last_rounds_grid():
    seat = duel().press("n n n")
    seat.line("Round 2 opens")
    assert seat.press("enter n").active == "Ada"


def test_initiative_can_be_changed_once_the_round_is_open():
    seat = duel().press("I down").type("12\n").press("escape n")
    assert seat.active == "Orc"


def test_mwii_declares_and_enter_carries_out_each_part():
    seat = lance().press("n").choose("Run").press("enter").choose("Fire").choose("Bo")
    seat.press("enter").line("Ada has declared")
    assert "Preempt" in seat.line("r Bo may still")
    seat.press("enter").line("✓ Run")
    seat.press("enter").line("Torso twist  ")
    seat.press("space").type("h5 ct\n")
    assert "Bo's CT takes 5" in seat.log


def test_a_declared_part_can_be_taken_by_its_number_or_cancelled():
    seat = lance().press("n").choose("Punch").choose("Bo").choose("Fire").choose("Bo")
    seat.press("enter")
    assert "declared" in seat.line("1 Fire") and "✗" not in seat.line("1 Fire")[44:]
    seat.choose("Fire")
    assert "Ada: Fire at Bo" in seat.log
    assert "Ada cancels Punch" in seat.press("space m z").log


def test_a_preemption_nests_inside_the_turn_it_interrupts():
    seat = lance().type("n11\nr").choose("Bo  Preempt")
    seat.line("Bo's turn inside Ada's")
    assert seat.reopened().press("n").active == "Ada"


def test_a_mechs_card_is_its_record_sheet():
    seat = lance().type("d7 ct\ni")
    assert "Armor" in seat.text and "Structure" in seat.text and "Heat" in seat.text
    assert "Bo" in seat.press("right").lines[0]


def test_a_volley_too_long_for_the_log_says_so():
    seat = opened(EXAMPLES["mwii"], seed=1).run("dice auto", "force turn Lamplighter")
    seat.run("do fire at Tollkeeper")
    seat.line("earlier lines of this step")


def test_a_zone_hurts_those_in_it_until_they_leave():
    seat = lancer().press("Z 1").type("Fire\n").choose("It hurts").choose("Damage at the start")
    seat.type("3\n").choose("Until cleared").press("Z").choose("Ada: enter Fire").press("n")
    seat.line("Zones (Z): Fire")
    assert seat.who("Ada").stats["hp"] == 13
    seat.press("Z").choose("Ada: leave Fire").press("n n")
    assert (seat.active, seat.who("Ada").stats["hp"]) == ("Ada", 13)


def test_a_condition_can_last_until_someone_elses_turn():
    seat = lancer().type("cMarked\n").choose("Start of someone's").choose("Drone")
    seat.line("Marked until start of Drone's next turn")
    seat.press("n").run("expect Ada has Marked").press("n").run("expect Ada lacks Marked")


def test_a_numbered_condition_asks_its_number_and_no_duration(tmp_path):
    rules = shutil.copytree(ROOT / "rulesets" / "lancer", tmp_path / "rules")
    (rules / "more.toml").write_text("[conditions.rattled]\nnumbered = true\n")
    seat = at_fight(rules, player("Ada")).type("crattled\n2\n")
    seat.line("Ada: Rattled 2")
    assert seat.at_rest


def test_a_sitrep_keeps_its_score_in_sight_and_ends_at_its_limit():
    seat = lancer().press("b").choose("Sitrep").choose("Control").press("1 1 2 escape")
    seat.line("Round 1 of 6")
    seat.line("Player points 2 · Enemy points 1")
    while seat.session.fight.round <= 6:
        seat.press("n")
    assert "Victory for players: round 6 is over" in seat.lines[1]


def test_free_text_actions_and_notes_reach_the_log():
    seat = lancer().type("ntKicks the door\n").choose("quick").type("'It was trapped\n")
    assert seat.log.endswith("Ada: Kicks the door (1 Quick)\nIt was trapped")


@pytest.mark.parametrize("game", GAMES)
def test_the_end_of_a_fight_says_who_won_and_can_be_taken_back(game):
    seat = at_fight(game, player("Ada"), enemy("Orc")).press("enter").select("Orc").press("o")
    assert "Victory for players" in seat.lines[1]
    seat.line("N next fight")
    assert "Victory" not in seat.press("o").lines[1]


@pytest.mark.parametrize("dice", ["2", "3"])
@pytest.mark.parametrize("game", GAMES)
def test_each_example_plays_two_rounds_from_the_keys(game, dice):
    seat = opened(EXAMPLES[game], seed=1).press(f"D {dice}")
    attack = {"lancer": "2 1", "age-of-magic": "1 1", "mwii": "1 1 enter enter"}[game]
    answers = {"WhoGoes": "n", "Rolling": "G", "Opening": "G", "Choosing": "1", "Reacting": "space"}
    attacked = set()
    for _ in range(400):
        fight = seat.session.fight
        if fight.round > 2:
            assert any(who.tally.get("taken") for who in fight.combatants)
            return
        if keys := answers.get(type(seat.session.question).__name__):
            seat.press(keys)
        elif (seat.active, fight.round) in attacked:
            seat.press("n")
        else:
            attacked.add((seat.active, fight.round))
            seat.press(f"{attack} escape")
    pytest.fail(f"stuck at:\n{seat.text}")


def test_a_prompt_of_many_offers_says_that_it_goes_on_and_reaches_the_last():
    drones = [enemy(f"Drone {n}", kind="npc") for n in range(1, 61)]
    seat = at_fight("lancer", player("Ada"), *drones).press("n")
    seat.run("effect Ada engaged").choose("Boost")
    assert "↓ more" in seat.line("space pass")
    seat.press("tab up")
    assert "›" in seat.line("Drone 60  Overwatch")
    assert "↓ more" not in seat.line("space pass")
    assert "Drone 60 (reaction): Overwatch" in seat.press("enter").log


def test_the_header_says_saved_only_once_the_step_is_on_disk(monkeypatch):
    seat = at_fight("lancer", player("Ada"), enemy("Drone", kind="npc"))
    assert "sav" not in seat.lines[0]
    disk_free, write, woken = threading.Event(), files.write, threading.Event()
    monkeypatch.setattr(files, "write", lambda *given: disk_free.wait(10) and write(*given))
    seat.page.keeper.when_done = woken.set
    assert seat.press("n").lines[0].split()[-1] == "saving"
    disk_free.set()
    assert woken.wait(10)
    seat.draw()
    assert seat.lines[0].split()[-1] == "saved"
