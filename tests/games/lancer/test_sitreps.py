"""The six sitreps under `sitreps_run`, on a map of 20 by 10 and with none."""

import pytest

from playing import enemy, fight, play, player, who
from roundkeeper.engine.base.errors import RoundkeeperError
from roundkeeper.engine.grid import hexes
from roundkeeper.engine.maps import sites
from roundkeeper.engine.views import readout
from roundkeeper.opponents import driver

ALL = ["control", "holdout", "recon", "escort", "gauntlet", "extraction"]
FIELD = {"map": {"size": "20x10"}}
IN_ZONE = {"A": "F2", "B": "N2", "C": "F8", "D": "N8"}


def npc(name, **more):
    return enemy(name, kind="npc", **more)


def sitrep(name, *combatants, on=True, **top):
    listed = combatants or (player("Ada"), npc("Rex"))
    return fight("lancer", *listed, scenario=name, settings={"sitreps_run": on}, **top)


def rounds(session, count=1):
    """Everyone who has yet to act passes, until the round is over."""
    log = ""
    for _ in range(count):
        ref = session.ref
        for one in [w for w in ref.fighting() if not (w.summoned or w.turns_this_round)]:
            log += play(session, f"force turn {one.name}\nend") + "\n"
    return log


def score(session):
    return readout.objectives(session.ref)


def inside(session, name, use):
    cell = hexes.named(who(session, name).hex)
    return any(cell in one.cells for one in sites.laid(session.ref, use))


def test_a_file_that_does_not_name_the_setting_is_left_to_the_gm():
    everyone = player("Ada"), npc("Rex"), npc("Tor")
    session = fight("lancer", *everyone, scenario="escort", **FIELD)
    assert [one.arrives for one in session.fight.combatants] == [0, 0, 0]
    assert not sites.laid(session.ref)
    session = fight("lancer", *everyone, scenario="control")
    rounds(session)
    assert (session.fight.round, score(session)) == (2, "Player points 0 · Enemy points 0")


@pytest.mark.parametrize("name", ALL)
def test_each_side_deploys_in_its_own_zone(name):
    session = sitrep(name, **FIELD)
    assert inside(session, "Ada", "players")
    assert inside(session, "Rex", "enemies")


@pytest.mark.parametrize("size", ["6x4", "9x5", "20x10", "40x30"])
def test_the_four_zones_never_overlap(size):
    zones = sites.laid(sitrep("control", map={"size": size}).ref, "hold")
    assert len(frozenset().union(*(one.cells for one in zones))) == sum(len(z.cells) for z in zones)
    assert (len(zones[0].cells) == 16) == (size in ("20x10", "40x30"))


def test_reserves_come_in_at_an_ingress_zone_round_by_round():
    session = sitrep("gauntlet", player("Ada"), *map(npc, ["Rex", "Tor", "Uma", "Vic"]), **FIELD)
    assert [one.arrives for one in session.fight.combatants] == [0, 0, 0, 2, 3]
    assert "Uma arrives" in rounds(session)
    assert inside(session, "Uma", "ingress")
    assert not who(session, "Vic").hex


def test_the_gms_own_reinforcements_are_left_as_they_are():
    session = sitrep("holdout", player("Ada"), npc("Rex", arrives=4), npc("Tor"), npc("Uma"))
    assert [one.arrives for one in session.fight.combatants] == [0, 4, 0, 0]


def test_control_scores_zones_held_alone_and_one_more_for_all_four():
    team = [player(f"P{zone}", hex=hex) for zone, hex in IN_ZONE.items()]
    session = sitrep("control", *team, npc("Rex"), **FIELD)
    rounds(session)
    assert score(session) == "Player points 5 · Enemy points 0"
    play(session, "place Rex O2")
    rounds(session)
    assert score(session) == "Player points 8 · Enemy points 0"
    play(session, "place PB J5")
    rounds(session, 4)
    assert score(session) == "Player points 20 · Enemy points 4"
    assert session.fight.winners == ["players"]


def test_with_no_map_control_asks_once_a_round_and_carrying_on_repeats_the_answer():
    session = sitrep("control")
    rounds(session)
    play(session, "choose 1-2")
    for _ in range(5):
        play(session, "force turn Ada\nend\nturn Rex\nend")
    play(session, "pass")
    assert score(session) == "Player points 6 · Enemy points 12"
    assert session.fight.winners == ["enemies"]


@pytest.mark.parametrize(("intruders", "winners"), [(3, ["players"]), (4, ["enemies"])])
def test_holdout_loses_a_point_for_each_enemy_in_the_zone(intruders, winners):
    raiders = [npc(f"R{n}", hex=f"{'IJKL'[n]}4", arrives=1) for n in range(intruders)]
    session = sitrep("holdout", player("Ada"), *raiders, **FIELD)
    rounds(session, 6)
    assert (score(session), session.fight.winners) == (f"Hold {4 - intruders}/1", winners)


@pytest.mark.parametrize(("guard", "winners"), [("grunt", ["players"]), ("ultra", ["enemies"])])
def test_gauntlet_weighs_the_enemies_in_the_zone(guard, winners):
    team = player("Ada", hex="R4"), player("Bo", hex="R5")
    session = sitrep("gauntlet", *team, npc("Rex", activations=1, **{guard: True}), **FIELD)
    rounds(session, 8)
    assert session.fight.winners == winners


def test_recon_keeps_its_secret_until_the_true_zone_is_tested():
    team = [player(f"P{zone}", hex=hex) for zone, hex in IN_ZONE.items()]
    session = sitrep("recon", *team, npc("Rex"), **FIELD)
    rounds(session)
    assert score(session) == "True zone held 0/1"
    said = {zone: play(session, f"force turn P{zone}\ndo test-zone\nend") for zone in IN_ZONE}
    (true,) = [zone for zone in IN_ZONE if f"Zone {zone} is the true zone" in said[zone]]
    rounds(session)
    assert score(session) == "True zone held 1/1"
    play(session, f"place Rex {IN_ZONE[true][0]}{int(IN_ZONE[true][1]) + 1}")
    rounds(session, 4)
    assert session.fight.winners == ["enemies"]


def test_the_objective_follows_a_standard_move_and_is_extracted():
    session = sitrep("escort", player("Ada", speed=20, hex="C5"), npc("Rex", hex="A1"), **FIELD)
    with pytest.raises(RoundkeeperError, match="not in the extraction zone"):
        play(session, "turn Ada\ndo extract")
    play(session, "do move to S6\ndo extract")
    assert (score(session), session.fight.winners) == ("Extracted 1/1", ["players"])
    play(session, "rest Ada rest")


def test_the_objective_stays_behind_a_boost_and_stops_next_to_a_foe():
    session = sitrep("escort", player("Ada", speed=9, hex="C5"), npc("Rex", hex="A1"), **FIELD)
    start = who(session, "Objective").hex
    play(session, "turn Ada\ndo boost to H6\nend")
    assert who(session, "Objective").hex == start
    play(
        session,
        "place Ada C5\nplace Rex A5\nturn Rex\nend\nforce turn Ada\ndo disengage\ndo move to H6",
    )
    assert who(session, "Objective").hex == start


def test_nobody_wins_if_the_objective_is_destroyed_and_the_enemy_wins_on_time():
    session = sitrep("extraction", **FIELD)
    assert inside(session, "Objective", "objective")
    play(session, "damage Objective 10")
    assert session.fight.result == "Nobody wins: Objective is destroyed."
    session = sitrep("extraction", **FIELD)
    rounds(session, 10)
    assert session.fight.winners == ["enemies"]


@pytest.mark.parametrize(
    ("name", "answer", "winners"),
    [
        ("holdout", "4", ["enemies"]),
        ("holdout", "3", ["players"]),
        *((name, "yes", ["players"]) for name in ALL[2:]),
        *((name, "no", ["enemies"]) for name in ALL[2:]),
    ],
)
def test_with_no_map_one_answer_a_round_decides_it(name, answer, winners):
    session = sitrep(name, rounds=1)
    rounds(session)
    play(session, f"choose {answer}")
    assert session.fight.winners == winners


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("field", [FIELD, {}], ids=["a map", "no map"])
def test_the_app_plays_each_to_a_result(name, field):
    team = [player(one, hp=30) for one in ("Ada", "Bo")]
    ref = sitrep(name, *team, npc("Rex", hp=30), npc("Tor", hp=30), dice="auto", **field).ref
    assert driver.play_out(ref)


@pytest.mark.parametrize("name", ["escort", "extraction", "gauntlet"])
def test_the_app_goes_for_the_objective(name):
    ref = sitrep(name, player("Ada", speed=5), npc("Rex", arrives=99), dice="auto", **FIELD).ref
    driver.play_out(ref)
    assert ref.fight.winners == ["players"]


def test_a_map_laid_out_later_has_the_objective_in_its_own_zone():
    session = sitrep("extraction")
    play(session, "map 20x10")
    (zone,) = sites.laid(session.ref, "objective")
    assert hexes.named(who(session, "Objective").hex) in zone.cells


def test_turning_the_setting_on_opens_the_sitrep_at_once():
    session = sitrep("escort", player("Ada"), npc("Rex"), npc("Sam"), on=False)
    play(session, "setting sitreps_run yes\nexpect Objective hp 10")
    assert who(session, "Sam").arrives == 2


def test_another_sitrep_clears_away_the_last():
    session = sitrep("escort", player("Ada"), npc("Rex"), npc("Sam"), **FIELD)
    play(session, "scenario control")
    assert [one.name for one in session.ref.fighting()] == ["Ada", "Rex", "Sam"]
    play(session, "scenario escort\nscenario escort\ndamage Objective 10")
    assert session.fight.result == "Nobody wins: Objective is destroyed."


def test_a_summoned_enemy_with_turns_counts_in_a_zone():
    beast = enemy("Rex", build={"class": "Broodback"}, hex="J5")
    session = sitrep("holdout", player("Ada", hex="A1"), beast, **FIELD)
    play(session, "damage Rex 5\nforce turn Mite\nend")
    rounds(session)
    assert session.fight.objectives[0].count == 2


def test_an_allied_npc_does_not_count_in_a_gauntlet():
    ours = player("Ada", hex="T4"), player("Pal", kind="npc", hex="T5")
    session = sitrep("gauntlet", *ours, npc("Rex", hex="R7"), **FIELD)
    assert "it is 1 against 1" in rounds(session)
