"""B is run by the app. A is a player who has just had its turn, unless a test says otherwise."""

import pytest

from games.mwii.units import at, battle, field, gun
from playing import ROOT, enemy, fight, odds, play, player, who
from roundkeeper.engine.maps import board, routes
from roundkeeper.engine.runtime.referee import Referee
from roundkeeper.games.mwii import guesses, volleys
from roundkeeper.opponents import driver
from roundkeeper.storage import saves

APP = {"run_by": "app"}
LASER = gun("Medium Laser", "ct")
SOLO = ROOT / "saves" / "mwii-solo-alder-ford.toml"


def duel(b, a=None, rows=None, distance=None):
    """A's fixed initiative is lower than any that B can roll."""
    top = {} if rows is None else {"map": field(*rows.split("/"))}
    session = battle({"initiative": -5, **(a or {})}, APP | b, **top)
    play(session, f"pair A B range {distance}" if distance else "")
    return session


def declared(session, before=""):
    """B's declaration, as the log gives it."""
    play(session, f"{before}\nturn A\nend")
    while not (session.ref.turn and session.ref.turn.declared):
        lines = driver.step(session)
    return next(line.text for line in lines if "declares" in line.text).partition(": ")[2]


def test_it_fires_twice_when_it_can_take_the_heat():
    said = declared(duel({"weapons": [LASER], "walk": 0}, distance=3))
    assert said == "Fire at A; Fire at A."


def test_it_fires_once_when_a_second_shot_would_spoil_the_first():
    # Needing 8, one shot hits 42% of the time, and two at 10 come to 33%.
    assert declared(duel({"weapons": [LASER], "walk": 0}, distance=8)).count("Fire") == 1


def test_it_minds_its_heat_over_both_volleys():
    session = duel({"weapons": ["Medium Laser"] * 8, "walk": 0}, {"tonnage": 100}, distance=3)
    declared(session)
    shots = sum(len(part.weapons) for part in session.ref.turn.parts if part.action == "fire")
    # Ten sinks clear three lasers, and an eighth would risk a shutdown.
    assert 4 <= shots <= 7


def test_a_hot_mech_fires_only_what_lets_it_cool():
    hot = {"weapons": ["PPC", "Machine Gun"], "walk": 0, "heat": 17, "gunnery": 2}
    assert "Fire at A with Machine Gun" in (said := declared(duel(hot, distance=2)))
    assert "Fire at A with PPC" not in said


@pytest.mark.parametrize(("shots", "fires"), [(2, False), (40, True)])
def test_it_keeps_its_last_shots_for_a_better_chance(shots, fires):
    unit = {"weapons": [gun("AC/10", "rt")], "ammo": {"AC/10 rt": shots}, "walk": 0, "gunnery": 6}
    assert ("Fire" in declared(duel(unit, distance=15))) == fires


def test_it_runs_from_afar_and_stands_to_fire_when_near():
    assert declared(duel({"weapons": [LASER]}, distance=14)).startswith("Run")
    assert declared(duel({"kind": "vehicle", "weapons": [LASER]}, distance=3)).startswith("Fire")


def test_it_jumps_a_ridge_that_it_cannot_walk_round():
    ridge = "/".join(["....##"] * 7)
    session = duel(at("G3", "w", jump=4, weapons=[LASER]), at("B3", "e"), ridge)
    assert declared(session).startswith("Jump")


def test_it_kicks_a_foe_beside_it_and_a_disarmed_mech_walks_up_to():
    assert "Kick at A" in declared(duel({"weapons": [LASER], "walk": 0}, distance=1))
    said = declared(duel({"weapons": ["Unarmed"]}, distance=4))
    assert said.startswith("Walk")
    assert "Kick at A" in said


@pytest.mark.parametrize(("row", "stays"), [("...........T", True), ("", False)])
def test_infantry_wait_in_woods_for_a_distant_foe(row, stays):
    session = duel(at("L1", "w", kind="infantry", weapons=["Rifles"]), at("A1", "e"), row)
    play(session, "turn A\nend")
    driver.run_on(session)
    assert (who(session, "B").hex == "L1") == stays


def test_it_twists_to_bring_its_guns_to_bear():
    session = duel(at("E3", "e", walk=0, weapons=[LASER]), at("E5", "w"), "")
    assert declared(session).startswith("Fire")
    play(session, "expect B has twisted")


def test_it_twists_its_back_away_from_a_shot():
    session = duel(at("E3", "e"), at("B3", "e"), "")
    play(session, "setting preemption no\nturn A\ndo fire at B\nexpect B has twisted")
    session = duel(at("E3", "w"), at("B3", "e"), "")
    play(session, "setting preemption no\nturn A\ndo fire at B\nexpect B lacks twisted")


def test_it_aims_at_a_foe_that_is_just_out_of_range():
    session = duel({"weapons": ["Large Laser"], "walk": 0}, distance=17)
    assert declared(session) == "Careful aim at A."


def test_it_hot_loads_for_a_foe_inside_minimum_range():
    said = declared(duel({"weapons": ["LRM 20"], "walk": 0}, distance=2))
    assert said == "Hot-load; Fire at A."


def test_it_holds_its_fire_for_a_foe_behind_a_hill_and_takes_it():
    session = duel(at("H3", "w", walk=0, weapons=[LASER]), at("C3", "ne"), "//...#")
    assert declared(session) == "Opportunity action."
    driver.run_on(session)
    log = play(session, "turn A\ndo walk to D1")
    assert "B (held): Fire at A" in log


@pytest.mark.parametrize(("parts", "cuts_in"), [("fire at B", True), ("run", False)])
def test_it_preempts_only_to_get_ahead_of_an_attack(parts, cuts_in):
    assert ("Preempt" in play(duel({}), f"turn A\ndeclare {parts}")) == cuts_in


def test_it_gets_up_and_it_bails_out():
    session = duel({"piloting": 2}, distance=5)
    declared(session, "effect B prone")
    play(session, "expect B lacks prone")
    play(duel({"piloting": 0, "tactics": 0}), "damage B deadly\nexpect B has ejected")


def test_a_legless_mech_with_no_guns_ejects():
    session = duel({"weapons": ["Unarmed"], "structure": {"ll": 0, "rl": 0}})
    assert declared(session, "effect B prone") == "Eject."


def test_the_range_that_a_player_corrects_outlasts_their_move():
    session = duel({"weapons": [LASER], "walk": 0})
    play(session, "expect pair A B range 12\npair A B range 2\nturn A\ndo walk 3\nend")
    driver.run_on(session)
    assert "A, range 2" in play(session, "pass")


@pytest.mark.parametrize("row", ["", "..t..t", ".......T", ".......~"])
def test_what_it_expects_of_a_volley_is_what_the_odds_say(row):
    a = at("A1", "e", weapons=["PPC"], heat=8, sinks=30)
    session = battle(a, at("H1", "w"), map=field(row))
    play(session, "turn A\nset B hexes 5\nplan walk to B1")
    guess = volleys.Gunner(session.ref, who(session, "A")).volley(who(session, "B"))
    assert guess.worth == pytest.approx(odds(session, "fire at B")[0].harm)


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize(
    "unit",
    [
        {},
        {"kind": "vehicle"},
        {"kind": "infantry"},
        {"weapons": ["Unarmed"]},
        {"weapons": [gun("AC/20", "rt")], "ammo": {"AC/20 rt": 1}},
        {"kind": "vehicle", "weapons": ["Unarmed"]},
    ],
)
def test_two_of_a_kind_fight_to_a_result(unit, mapped):
    session = battle(unit, unit, **({"map": field()} if mapped else {}))
    assert driver.play_out(ref := Referee(session.rules, session.fight))
    assert any(unit.tally.get("taken") for unit in ref.fight.combatants)


def test_walled_off_sides_still_come_to_a_result():
    session = battle({"weapons": [LASER]}, {"weapons": [LASER]}, map=field(*["....##"] * 7))
    driver.play_out(ref := Referee(session.rules, session.fight))
    assert ref.fight.result


@pytest.mark.parametrize("seed", [1, 2])
def test_the_solo_scenario_is_fought_to_its_end(seed):
    session = saves.open_fight(SOLO, seed).session
    play(session, "app side players")
    lines = driver.run_on(session)
    assert session.fight.result
    assert not [line.text for line in lines if line.kind == "forced"]
    places = [unit.hex for unit in session.ref.fighting()]
    assert len(set(places)) == len(places)


def ambush():
    """B has declared nothing yet, and A's initiative is higher than any that B can roll."""
    a = at("L5", "w", initiative=30, walk=6, jump=6, prompts={"torso-twist": "never"})
    b = at("F5", "e", walk=4, weapons=["Medium Laser"] * 2, **APP)
    return battle(a, b, map=field())


def test_once_preempted_it_does_not_walk_on_and_show_its_back():
    session = ambush()
    play(session, "step\nstep\nreact A preempt\ndeclare jump to G4 facing w\ndo\nend")
    log = play(session, "go")
    assert "out of arc" not in log
    assert "Medium Laser: " in log
    ref = session.ref
    assert abs(board.angle(*(board.spot(ref, who(session, name)) for name in "BA"))) <= 60


def test_with_no_map_it_goes_by_the_distance_that_a_preemption_has_left():
    session = duel({"weapons": [LASER]}, {"initiative": 30}, distance=14)
    assert "declares: Run" in play(session, "step\nstep")
    play(session, "react A preempt\ndo talk\npair A B range 3\nend\nstep")
    assert session.fight.pairs["c1>c2"]["range"] <= 3


def test_a_person_can_still_preempt_after_it_has_run_on():
    session = ambush()
    assert "B: Fire at A" in play(session, "go")
    assert "play since is taken back" in play(session, "react A preempt")
    assert [session.ref.name(turn.who) for turn in session.fight.turns] == ["B", "A"]
    play(session, "expect B hex F5\nexpect A armor.ct 20")


def test_but_not_once_the_person_has_played_on():
    play(ambush(), "go\nturn A\nrefuse react A preempt")


def test_the_screen_is_told_when_the_unit_that_it_attacks_could_go_first():
    session = ambush()
    pauses = [driver.step(session) and driver.may_be_preempted(session) for _ in range(3)]
    assert pauses == [False, True, False]  # It starts its turn, declares, and moves.


def test_a_vehicle_cruises_and_flanks():
    tank = {"kind": "vehicle", "weapons": [LASER]}
    assert declared(duel(tank, distance=14)).startswith("Flank")
    assert declared(duel(tank, distance=5)).startswith("Cruise")


def test_its_guesses_allow_for_every_bundled_modifier():
    assert guesses.hold(battle().ref)


@pytest.mark.parametrize("hook", ["volley", "weapon"])
@pytest.mark.parametrize("easy", ["B", "C"])
def test_it_sees_a_house_rule_that_makes_one_foe_easy_to_hit(tmp_path, hook, easy):
    rule = (
        f"""{{ name = "lit", rolls = ["{hook}"], value = -6, when = "target.name == '{easy}'" }}"""
    )
    (path := tmp_path / "lit.toml").write_text(f'extends = "mwii"\nmodifiers.lit = {rule}\n')
    foes = (enemy(name, initiative=30) for name in "BC")
    session = fight(path, player("A", weapons=[LASER], walk=0, **APP), *foes)
    log = play(session, "pair A B range 9\npair A C range 9\nstep\nstep")
    assert f"declares: Fire at {easy}; Fire at {easy}." in log


def test_it_hot_loads_only_the_racks_that_it_will_fire():
    racks = [gun("LRM 10", "lt"), gun("LRM 10", "rt", rear=True)]
    said = declared(duel({"weapons": racks, "walk": 0}, distance=2))
    assert said == "Hot-load with LRM 10; Fire at A with LRM 10."


def test_it_aims_no_weapon_that_points_behind_it():
    guns = ["Large Laser", gun("Large Laser", "ct", rear=True)]
    said = declared(duel({"weapons": guns, "walk": 0}, distance=17))
    assert "Large Laser 2" not in said


def test_it_chooses_ammo_only_for_a_weapon_that_fires():
    ammo = {"LB 5-X AC lt": 20, "LB 5-X AC Cluster lt": 20}
    guns = ["Large Laser", gun("LB 5-X AC", "lt", rear=True)]
    said = declared(duel({"weapons": guns, "ammo": ammo, "walk": 0}, distance=5))
    assert said.startswith("Fire at A") and "ammo" not in said


def test_a_house_rule_against_an_action_outweighs_habit(tmp_path):
    (path := tmp_path / "slow.toml").write_text('extends = "mwii"\ntactics.actions.run.worth = 0\n')
    session = fight(path, player("A", initiative=-5), enemy("B", weapons=[LASER], **APP))
    assert declared(session, "pair A B range 14").startswith("Walk")


@pytest.mark.parametrize("row", [None, "." * 12])
@pytest.mark.parametrize(("role", "closes"), [("artillery", False), ("brawler", True)])
def test_artillery_fires_from_medium_range_where_a_brawler_closes(row, role, closes):
    a, b = (at("A1", "e"), at("L1", "w")) if row else ({}, {})
    b |= {"weapons": ["LRM 20", LASER], "role": role, "walk": 5}
    session = duel(b, a | {"weapons": [LASER]}, row, None if row else 11)
    assert "Fire at A" in declared(session)
    driver.run_on(session)
    assert (routes.apart(session.ref, *session.fight.combatants) < 11) == closes


@pytest.mark.parametrize(("wits", "parts"), [("regular", False), ("veteran", True)])
def test_a_veteran_fires_first_and_then_leaves_a_slow_foes_reach(wits, parts):
    # Four hexes put it out of the Small Lasers' range, and the foe cannot follow.
    a = {"weapons": ["Small Laser"] * 6, "walk": 0, "tonnage": 100}
    b = {"weapons": [LASER] * 2, "walk": 4, "tonnage": 20, "wits": wits}
    said = declared(duel(b, a, distance=3)).split("; ")
    assert said[0].startswith("Fire at A")
    assert said[-1].startswith(("Walk", "Run")) == parts


def test_a_veteran_with_a_long_run_up_and_little_to_fire_charges():
    # Eight hexes at 60 tons are 48 damage on 7 or more, where its laser does 3.
    b = {"weapons": ["Small Laser"], "walk": 6, "tonnage": 60, "wits": "veteran"}
    assert declared(duel(b, {"weapons": [LASER]}, distance=9)) == "Charge at A (hexes 8)."


def test_two_veterans_each_make_their_own_move():
    tank = enemy("B", kind="vehicle", weapons=[LASER], walk=9, wits="veteran", **APP)
    mech = enemy("C", weapons=[LASER], walk=7, wits="veteran", **APP)
    session = fight("mwii", player("A", gunnery=2, **APP), tank, mech, dice="auto")
    log = play(session, "pair A B range 5\npair A C range 5")
    while session.fight.round < 2 and not session.fight.result:
        log += "".join(line.text for line in driver.step(session))
    assert all(f"{name} has moved" in log for name in "BC")


def test_a_green_pilot_keeps_to_its_guns_beside_a_foe():
    said = declared(duel({"weapons": [LASER], "walk": 0, "wits": "green"}, distance=1))
    assert said == "Fire at A; Fire at A."
