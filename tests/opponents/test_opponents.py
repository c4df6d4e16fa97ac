"""The opponents' general conduct. Each game's own tests cover its tactics."""

import os
from pathlib import Path

import pytest

from playing import enemy, fight, offers, play, player
from roundkeeper.engine.base.errors import BadFile, RoundkeeperError
from roundkeeper.engine.state.questions import Acting, Reacting, WhoGoes
from roundkeeper.opponents import driver
from roundkeeper.storage import rulesets

RIFLE = [{"name": "Rifle", "range": 20, "damage": "4 kinetic"}]
BLADE = [{"name": "Blade", "type": "melee", "threat": 1, "damage": "4 kinetic"}]


def drone(name="Drone", **more):
    return enemy(name, **{"kind": "npc", "run_by": "app", "weapons": RIFLE, **more})


def lancer(*combatants, **top):
    return fight("lancer", *combatants, dice="auto", **top)


def test_running_on_stops_for_a_persons_turn_and_one_undo_takes_it_back():
    session = lancer(player("Ada", kind="npc", hp=99), drone(), drone("Other"))
    play(session, "turn Ada\nend")
    before = session.history.plain
    log = play(session, "go")
    assert isinstance(session.question, WhoGoes)
    assert (session.fight.round, driver.due(session.ref)) == (2, False)
    assert "Ada: 99/99 → " in log
    play(session, "undo")
    assert session.history.plain == before


def test_a_persons_reaction_prompt_stops_them():
    session = lancer(player("Ada", evasion=0), drone())
    play(session, "turn Ada\nend\ngo")
    assert isinstance(session.question, Reacting)
    assert offers(session, "ask") == ["Ada brace"]
    play(session, "refuse step\nrefuse go")


def test_every_action_comes_with_a_reason():
    session = lancer(player("Ada", run_by="app", weapons=BLADE), drone())
    play(session, "go")
    lines = session.history.log()
    acts = [n for n, line in enumerate(lines) if line.kind in ("act", "react")]
    assert acts
    assert all(lines[n - 1].kind == "reason" for n in acts)


def test_they_react_by_themselves_in_a_persons_turn():
    session = lancer(
        player("Ada", hex="A1", kind="npc"),
        drone(hex="B1", weapons=BLADE),
        map={"size": "8x3"},
    )
    assert "Drone (reaction): Overwatch at Ada" in play(session, "turn Ada\ndo move to A3")


def test_one_can_be_taken_back_in_the_middle_of_its_turn():
    session = lancer(player("Ada", kind="npc", hp=99), drone())
    play(session, "turn Ada\nend\nstep\ntable Drone\nrefuse step\ndo scan at Ada")
    assert isinstance(session.question, Acting)


def test_a_suggestion_changes_nothing():
    session = lancer(player("Ada", weapons=RIFLE), enemy("Weak", hp=1), enemy("Strong", hp=50))
    play(session, "pair Ada Weak range 5\npair Ada Strong range 5\nturn Ada\nset Ada move 0")
    before, position = session.history.plain, session.history.position
    assert "at Weak" in play(session, "suggest")
    assert (session.history.plain, session.history.position) == (before, position)


def test_they_never_go_for_someone_hidden():
    session = lancer(player("Ada", kind="npc", hp=99), player("Spy", hp=1, hidden=True), drone())
    assert "Spy" not in play(session, "turn Ada\nend\ngo").partition("Drone's turn")[2]


def test_a_decision_does_not_depend_on_the_dice_to_come():
    said = set()
    for seed in range(10):
        session = lancer(player("Ada"), player("Bo", hp=4), drone(), seed=seed)
        said.add(play(session, "turn Ada\nend\nstep\nsuggest"))
    assert len(said) == 1


def test_a_fight_in_which_nobody_can_be_reached_still_ends():
    session = lancer(
        player("Ada", run_by="app", weapons=BLADE, hex="A1"),
        drone(weapons=BLADE, hex="E1"),
        map={"terrain": ". . # . ."},
    )
    assert "going nowhere" in play(session, "go")
    assert session.fight.result


def test_they_go_to_hold_an_objective():
    goal = {"name": "Mast", "side": "enemies", "hex": "H1", "goal": 1, "at_once": True}
    session = lancer(
        player("Ada", hex="A1"),
        drone(weapons=BLADE, hex="D1", role="defender"),
        map={"terrain": ". # . . . . . . ."},
        objective=[goal],
    )
    play(session, "turn Ada\nend\ngo\nexpect winner enemies")


@pytest.mark.parametrize("distance", [0.5, -3, 0, 900_000])
def test_they_cope_with_any_distance_that_is_typed(distance):
    session = lancer(player("Ada", kind="npc", hp=99), drone())
    play(session, f"pair Ada Drone range {distance}\nturn Ada\nend\ngo\nexpect round 2")


def own_roles(text):
    home = Path(os.environ["ROUNDKEEPER_HOME"])
    home.mkdir(parents=True, exist_ok=True)
    (home / "roles.toml").write_text(text, encoding="utf-8")


def test_a_users_roles_change_ours_and_add_to_them():
    own_roles("[defender]\npress = 9\n[coward]\nshaken_at = 1.1\nbreaks_at = 99")
    session = lancer(player("Ada"), drone(role="Coward"))
    defender = session.rules.file.roles["defender"]
    assert (defender.press, defender.guard) == (9, 2)
    play(session, "turn Ada\nend\ngo\nexpect Drone has Fleeing")


def test_mistakes_in_roles_are_named():
    with pytest.raises(RoundkeeperError, match="did you mean 'brawler'"):
        lancer(player("Ada"), drone(role="brawer"))
    own_roles("[coward]\ncauton = 2")
    with pytest.raises(BadFile, match=r"roles\.toml.*did you mean 'caution'"):
        lancer(player("Ada"))


@pytest.mark.parametrize("ruleset", sorted(set(rulesets.available()) - {"neutral"}))
@pytest.mark.parametrize("ground", [{}, {"map": {"size": "12x8", "seed": 3}}])
def test_names_alone_fight_to_a_result(ruleset, ground):
    session = fight(ruleset, player("A"), player("B"), enemy("C"), enemy("D"), **ground)
    assert driver.play_out(session.copy())
