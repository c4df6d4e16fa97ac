"""How the app plays Age of Magic."""

import tomllib
from itertools import pairwise

import pytest

from playing import ROOT, enemy, fight, offers, play, player, who
from roundkeeper.engine.state.questions import Acting, Reacting
from roundkeeper.opponents import driver
from roundkeeper.storage import saves

SOLO = ROOT / "saves" / "age-of-magic-solo-reivers-fold.toml"
READY_MADE = tomllib.loads((ROOT / "rulesets/age-of-magic/combatants.toml").read_text("utf-8"))
MAP = {"map": {"size": "12x10"}}


def duel(ann=None, orc=None, others=(), first="Orc", mapped=True):
    """With no dice, so each has the AP given. The app runs Orc, in F5 and facing Ann in E5."""
    plain = {"ap": 8, "dice_count": 0}
    ann = plain | ({"hex": "E5", "facing": "e"} if mapped else {}) | (ann or {})
    orc = plain | ({"hex": "F5", "facing": "w"} if mapped else {}) | (orc or {})
    fighters = player("Ann", **ann), enemy("Orc", run_by="app", **orc), *others
    table = fight("age-of-magic", *fighters, dice="auto", **(MAP if mapped else {}))
    play(table, f"turn {first}")
    return table


def phase(table):
    """The log of Orc's phase, with Ann declining everything."""
    log = ""
    while table.ref.active is who(table, "Orc") and not table.fight.result:
        log += play(table, "step" if isinstance(table.question, Acting) else "pass") + "\n"
    return log


STOUT = {"armour": 4, "wp": 20, "athletics": 30}


def test_it_keeps_ap_for_defence_only_against_a_foe_who_can_still_strike():
    wary = duel(ann=STOUT | {"ap": 9, "armour": 20}, orc={"ap": 9})
    assert "and attack at Ann" in phase(wary)
    assert who(wary, "Orc").stats["ap"] >= 3
    free = duel(ann=STOUT, orc={"ap": 9})
    play(free, "set Ann ap 0")
    phase(free)
    assert who(free, "Orc").stats["ap"] < 3


def test_it_picks_the_defence_that_works_and_follows_on():
    # Attack 10 against a shield's block of 11.
    log = play(duel(first="Ann"), "do stand-and-attack at Orc")
    assert "Orc (reaction): Block with Shield" in log
    assert "Orc (follow-on): Stand and attack at Ann" in log


def test_it_pays_for_a_parry_when_only_that_will_do():
    # Attack 13 against a block of 11 and a parry of 14.
    table = duel(ann={"weapon_skill": 8, "ap": 3}, first="Ann")
    log = play(table, "do stand-and-attack at Orc")
    assert "Orc (reaction): Parry with Shield to G5" in log
    assert "Orc (follow-on): Advance and attack at Ann" in log


def test_it_soaks_a_wound_and_wastes_nothing_on_a_hopeless_defence():
    table = duel(ann={"weapon_skill": 14}, orc={"ap": 3, "speed_bonus": -9}, first="Ann")
    play(table, "set Orc ap 1")
    log = play(table, "do stand-and-attack at Orc")
    assert "Orc (reaction): Soak" in log


def test_it_rolls_more_dice_only_at_armour_that_its_usual_blow_cannot_get_through():
    for armour, gambles in ((0, False), (11, True)):
        table = duel(ann={"armour": armour}, mapped=False)
        play(table, "set Ann ap 0")
        assert ("damage dice 6" in phase(table)) == gambles


def test_it_turns_to_meet_a_blow_from_behind():
    log = play(duel(orc={"facing": "e"}, first="Ann"), "do stand-and-attack at Orc")
    assert log.index("Turn facing W") < log.index("Ann misses Orc")


def test_it_strikes_a_foe_who_steps_into_reach_and_a_person_is_asked_to_answer():
    table = duel(orc={"hex": "H5"}, first="Ann")
    assert "Orc (reaction): Stand and attack at Ann" in play(table, "do move to G5")
    assert isinstance(table.question, Reacting)
    assert "Ann parry" in offers(table, "ask")


def test_it_meets_an_advance_with_an_attack_when_it_is_the_better_fighter():
    table = duel(orc={"hex": "G5", "weapon_skill": 9, "weapons": ["Axe"]}, first="Ann")
    assert "Orc hits Ann" in play(table, "do advance-and-attack at Orc")


def test_it_goes_for_the_rear_of_a_foe_who_is_looking_elsewhere():
    table = duel(ann=STOUT | {"facing": "ne"}, orc={"hex": "G6", "ap": 4})
    play(table, "set Ann ap 0")
    assert "from the rear +2" in phase(table)


def test_it_turns_round_and_finds_the_way_past_a_wall():
    table = duel(ann=STOUT, orc={"hex": "H5", "facing": "e", "ap": 14})
    play(table, "set Ann ap 0\npaint wall G2 G3 G4 G5 G6 G7 F4 F6")
    log = phase(table)
    assert log.index("Orc: Turn") < log.index("Orc: Move") < log.index("attack at Ann")


def test_it_gangs_up_on_the_wounded():
    bea = [player("Bea", hex="E4", facing="se", wounds=["serious"], dice_count=0)]
    assert "attack at Bea" in play(duel(others=bea), "step")


def test_it_aims_where_the_armour_is_not_and_picks_the_mode_that_hurts():
    table = duel(ann={"armour": 20, "armour_at": {"head": 0}}, orc={"weapon_skill": 9})
    play(table, "set Ann ap 0")
    assert "aim head" in phase(table)
    modes = [{"name": "Jab", "ap": 2, "damage": 3}, {"name": "Swing", "ap": 4, "damage": 16}]
    assert "with Swing" in phase(duel(ann={"armour": 6}, orc={"weapons": modes, "weapon_skill": 9}))


@pytest.mark.parametrize("mapped", [True, False])
def test_it_gets_up_and_arms_itself_before_it_attacks(mapped):
    orc = {"ap": 14, "weapons": [{"name": "Axe", "ready": False}, "Shield"]}
    table = duel(ann=STOUT, orc=orc, mapped=mapped)
    play(table, "set Ann ap 0\neffect Orc prone")
    log = phase(table)
    assert log.index("Stand up") < log.index("Ready weapon with Axe") < log.index("attack at Ann")


def test_it_pulls_its_spear_free():
    table = duel(ann={"wp": 20, "athletics": 30, "armour": 3}, orc={"weapons": ["Spear"]})
    play(table, "set Ann ap 0")
    log = phase(table)
    assert log.index("lodges in Ann") < log.index("Orc: Pull free")


def test_an_archer_shoots_from_where_it_stands_and_moves_only_for_a_clear_line():
    archer = {"weapons": ["Bow"], "hex": "K5", "weapon_skill": 9}
    log = phase(duel(ann=STOUT, orc=archer))
    assert "fire at Ann" in log
    assert "Move" not in log
    table = duel(ann=STOUT, orc=archer)
    play(table, "paint wall J5")
    log = phase(table)
    assert log.index("Orc: Move") < log.index("fire at Ann")


def test_it_uses_an_attack_of_its_own():
    bolt = {"name": "Bolt", "type": "attack", "target": "enemy", "attack": "blow"}
    orc = {"hex": "K5", "weapon_skill": 12, "actions": [bolt], "weapons": ["Shield"]}
    assert "Orc: Bolt at Ann" in phase(duel(orc=orc))


def test_it_makes_for_an_objective_while_no_foe_is_near():
    table = duel(ann={"hex": "A1"}, orc={"hex": "L10", "facing": "nw"})
    play(table, "objective Well hex=K5 within=0 side=enemies goal=3")
    phase(table)
    assert who(table, "Orc").hex == "K5"


def test_with_no_map_it_must_close_the_distance_that_it_remembers():
    table = duel(ann=STOUT, orc={"ap": 5}, mapped=False)
    play(table, "set Ann ap 0\nrefuse do stand-and-attack at Ann because out of reach")
    # Six hexes are two Moves and an Advance.
    log = phase(table)
    assert (log.count("Orc: Move"), log.count("Advance and attack")) == (2, 1)
    play(table, "expect pair Ann Orc range 1")


def test_with_no_map_a_persons_word_sets_the_distance():
    table = duel(orc={"ap": 3, "speed_bonus": -9}, first="Ann", mapped=False)
    play(table, "set Orc ap 0\npair Ann Orc range 9\ndo move\nexpect pair Orc Ann range 9")
    play(table, "do stand-and-attack at Orc\nexpect pair Orc Ann range 1")


def test_with_no_map_it_strikes_only_at_a_foe_who_comes_into_reach():
    table = duel(first="Ann", mapped=False)
    play(table, "pair Ann Orc range 5")
    assert "Orc (reaction)" not in play(table, "do move toward Orc")
    assert "Orc (reaction): Stand and attack" in play(table, "do move toward Orc")


@pytest.mark.parametrize("top", [{}, {"map": {"size": "18x12", "seed": 3}}], ids=["no map", "map"])
@pytest.mark.parametrize("team", ["names", "ready-made"])
def test_whole_fights_come_to_a_result(team, top):
    entries = READY_MADE["combatant"] if team == "ready-made" else [{"name": n} for n in "ABCDEF"]
    for seed in range(3):
        sided = [entry | {"side": "ab"[n % 2]} for n, entry in enumerate(entries)]
        ref = fight("age-of-magic", *sided, seed=seed, **top).copy()
        assert driver.play_out(ref)
        assert ref.fight.round < 30


def test_the_solo_scenario_is_played_to_its_end_with_a_reason_for_each_maneuver():
    table = saves.open_fight(SOLO, 2).table
    play(table, "app side players")
    lines = driver.run_on(table)
    assert table.fight.result.startswith("Victory")
    for before, line in pairwise(lines):
        if line.kind in ("act", "react") and ": " in line.text:
            assert before.kind == "reason"
    assert len({one.hex for one in table.ref.fighting()}) == len(table.ref.fighting())
