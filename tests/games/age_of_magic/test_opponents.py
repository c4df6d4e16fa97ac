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
    session = fight("age-of-magic", *fighters, dice="auto", **(MAP if mapped else {}))
    play(session, f"turn {first}")
    return session


def phase(session):
    """The log of Orc's phase, with Ann declining everything."""
    log = ""
    while session.ref.active is who(session, "Orc") and not session.fight.result:
        log += play(session, "step" if isinstance(session.question, Acting) else "pass") + "\n"
    return log


STOUT = {"armour": 4, "wp": 20, "athletics": 30}


def test_an_archer_with_only_a_poor_shot_takes_it():
    session = saves.open_fight(SOLO, 1).session
    assert "Wick: Snapshot fire" in play(session, "dice auto\nforce turn Wick\nset Wick ap 8\nstep")


def test_it_keeps_ap_for_defence_only_against_a_foe_who_can_still_strike():
    wary = duel(ann=STOUT | {"ap": 9, "armour": 20}, orc={"ap": 9})
    assert "and attack at Ann" in phase(wary)
    assert who(wary, "Orc").stats["ap"] >= 3
    free = duel(ann=STOUT, orc={"ap": 9})
    play(free, "set Ann ap 0")
    phase(free)
    assert who(free, "Orc").stats["ap"] < 3


def test_it_picks_the_defence_that_works_and_follows_on():
    # Attack 10.5 against a side-step of 10 and a shield's block of 11.
    log = play(duel(ann={"weapon_skill": 5.5}, first="Ann"), "do stand-and-attack at Orc")
    assert "Orc (reaction): Block with Shield" in log
    assert "Orc (follow-on): Stand and attack at Ann" in log


def test_it_pays_for_a_parry_when_only_that_will_do():
    # Attack 13 against a block of 11 and a parry of 14.
    session = duel(ann={"weapon_skill": 8, "ap": 3}, first="Ann")
    log = play(session, "do stand-and-attack at Orc")
    assert "Orc (reaction): Parry with Shield to G5" in log
    assert "Orc (follow-on): Advance and attack at Ann" in log


def test_it_soaks_a_wound_and_wastes_nothing_on_a_hopeless_defence():
    session = duel(ann={"weapon_skill": 14}, orc={"ap": 3, "speed_bonus": -9}, first="Ann")
    play(session, "set Orc ap 1")
    log = play(session, "do stand-and-attack at Orc")
    assert "Orc (reaction): Soak" in log


def test_it_rolls_more_dice_only_at_armour_that_its_usual_blow_cannot_get_through():
    for armour, gambles in ((0, False), (11, True)):
        session = duel(ann={"armour": armour}, mapped=False)
        play(session, "set Ann ap 0")
        assert ("damage dice 6" in phase(session)) == gambles


def test_it_turns_to_meet_a_blow_from_behind():
    log = play(duel(orc={"facing": "e"}, first="Ann"), "do stand-and-attack at Orc")
    assert log.index("Turn facing W") < log.index("Ann misses Orc")


def test_it_strikes_a_foe_who_steps_into_reach_and_a_person_is_asked_to_answer():
    session = duel(orc={"hex": "H5"}, first="Ann")
    assert "Orc (reaction): Stand and attack at Ann" in play(session, "do move to G5")
    assert isinstance(session.question, Reacting)
    assert "Ann parry" in offers(session, "ask")


def test_it_meets_an_advance_with_an_attack_when_it_is_the_better_fighter():
    session = duel(orc={"hex": "G5", "weapon_skill": 9, "weapons": ["Axe"]}, first="Ann")
    assert "Orc hits Ann" in play(session, "do advance-and-attack at Orc")


def test_it_goes_for_the_rear_of_a_foe_who_is_looking_elsewhere():
    session = duel(ann=STOUT | {"facing": "ne"}, orc={"hex": "G6", "ap": 4})
    play(session, "set Ann ap 0")
    assert "from the rear +2" in phase(session)


def test_it_turns_round_and_finds_the_way_past_a_wall():
    session = duel(ann=STOUT, orc={"hex": "H5", "facing": "e", "ap": 14})
    play(session, "set Ann ap 0\npaint wall G2 G3 G4 G5 G6 G7 F4 F6")
    log = phase(session)
    assert log.index("Orc: Turn") < log.index("Orc: Move") < log.index("attack at Ann")


def test_it_gangs_up_on_the_wounded():
    bea = [player("Bea", hex="E4", facing="se", wounds=["serious"], dice_count=0)]
    assert "attack at Bea" in play(duel(others=bea), "step")


def test_it_aims_where_the_armour_is_not_and_picks_the_mode_that_hurts():
    session = duel(ann={"armour": 20, "armour_at": {"head": 0}}, orc={"weapon_skill": 9})
    play(session, "set Ann ap 0")
    assert "aim head" in phase(session)
    modes = [{"name": "Jab", "ap": 2, "damage": 3}, {"name": "Swing", "ap": 4, "damage": 16}]
    assert "with Swing" in phase(duel(ann={"armour": 6}, orc={"weapons": modes, "weapon_skill": 9}))


@pytest.mark.parametrize("mapped", [True, False])
def test_it_gets_up_and_arms_itself_before_it_attacks(mapped):
    orc = {"ap": 14, "weapons": [{"name": "Axe", "ready": False}, "Shield"]}
    session = duel(ann=STOUT, orc=orc, mapped=mapped)
    play(session, "set Ann ap 0\neffect Orc prone")
    log = phase(session)
    assert log.index("Stand up") < log.index("Ready weapon with Axe") < log.index("attack at Ann")


def test_it_pulls_its_spear_free():
    session = duel(ann={"wp": 20, "athletics": 30, "armour": 3}, orc={"weapons": ["Spear"]})
    play(session, "set Ann ap 0")
    log = phase(session)
    assert log.index("lodges in Ann") < log.index("Orc: Pull free")


def test_an_archer_shoots_from_where_it_stands_and_moves_only_for_a_clear_line():
    archer = {"weapons": ["Bow"], "hex": "K5", "weapon_skill": 9}
    log = phase(duel(ann=STOUT, orc=archer))
    assert "fire at Ann" in log
    assert "Move" not in log
    session = duel(ann=STOUT, orc=archer)
    play(session, "paint wall J5")
    log = phase(session)
    assert log.index("Orc: Move") < log.index("fire at Ann")


def test_it_uses_an_attack_of_its_own():
    bolt = {"name": "Bolt", "type": "attack", "target": "enemy", "attack": "blow"}
    orc = {"hex": "K5", "weapon_skill": 12, "actions": [bolt], "weapons": ["Shield"]}
    assert "Orc: Bolt at Ann" in phase(duel(orc=orc))


def test_it_makes_for_an_objective_while_no_foe_is_near():
    session = duel(ann={"hex": "A1"}, orc={"hex": "L10", "facing": "nw"})
    play(session, "objective Well hex=K5 within=0 side=enemies goal=3")
    phase(session)
    assert who(session, "Orc").hex == "K5"


@pytest.mark.parametrize(("foe", "follows"), [("T1", True), ("P1", True), ("A2", False)])
def test_a_ward_keeps_up_behind_its_escort_unless_a_foe_is_close(foe, follows):
    plain = {"ap": 8, "dice_count": 0, "facing": "e"}
    cast = (
        player("Ann", hex=foe, **plain),
        enemy("Orc", hex="A5", run_by="app", role="support", **plain),
        enemy("Guard", hex="H5", **plain),
    )
    gate = {"name": "Gate", "side": "enemies", "hex": "T5", "goal": 1, "bring": "Orc"}
    keys = {"map": {"size": "20x10"}, "rounds": 20, "objective": [gate]}
    session = fight("age-of-magic", *cast, dice="auto", **keys)
    play(session, "turn Orc")
    assert ("keeps up with its escort" in phase(session)) == follows
    assert who(session, "Orc").hex[0] in ("EFG" if follows else "A")


def test_with_no_map_it_must_close_the_distance_that_it_remembers():
    session = duel(ann=STOUT, orc={"ap": 5}, mapped=False)
    play(session, "set Ann ap 0\nrefuse do stand-and-attack at Ann because out of reach")
    # Six hexes are two Moves and an Advance.
    log = phase(session)
    assert (log.count("Orc: March (moves 2)"), log.count("Advance and attack")) == (1, 1)
    assert "Orc: Move" not in log
    assert who(session, "Orc").stats["ap"] == 0
    play(session, "expect pair Ann Orc range 1")


def test_with_no_map_a_persons_word_sets_the_distance():
    session = duel(orc={"ap": 3, "speed_bonus": -9}, first="Ann", mapped=False)
    play(session, "set Orc ap 0\npair Ann Orc range 9\ndo move\nexpect pair Orc Ann range 9")
    play(session, "do stand-and-attack at Orc\nexpect pair Orc Ann range 1")


def test_with_no_map_it_strikes_only_at_a_foe_who_comes_into_reach():
    session = duel(first="Ann", mapped=False)
    play(session, "pair Ann Orc range 5")
    assert "Orc (reaction)" not in play(session, "do move toward Orc")
    assert "Orc (reaction): Stand and attack" in play(session, "do move toward Orc")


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
    session = saves.open_fight(SOLO, 2).session
    play(session, "app side players")
    lines = driver.run_on(session)
    assert session.fight.result.startswith("Victory")
    for before, line in pairwise(lines):
        if line.kind in ("act", "react") and ": " in line.text:
            assert before.kind == "reason"
    assert len({one.hex for one in session.ref.fighting()}) == len(session.ref.fighting())


def test_an_object_in_reach_is_no_foe_to_step_toward():
    post = {"summon": {"combatant": {"name": "Post"}, "object": True}, "place": "D1"}
    maker = {"name": "Maker", "actions": {"plant": {"do": [post]}}}
    ann = player("Ann", hex="A1", tactics=9, features=[maker])
    session = fight("age-of-magic", ann, enemy("Bob", hex="E1", facing="w"), map={"size": "8x3"})
    play(session, "force turn Ann\ndo plant\nend\napp Bob")
    assert "Post" not in play(session, "go")
