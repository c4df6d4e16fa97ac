"""Green, regular and veteran opponents."""

import msgspec
import pytest

from playing import enemy, fight, play, player, who
from roundkeeper.engine.base.errors import BadFile, RoundkeeperError
from roundkeeper.engine.state.fight import decode_fight
from roundkeeper.opponents import driver
from roundkeeper.opponents.trials import Trial, as_known
from roundkeeper.solo import simulation
from roundkeeper.storage import library


def levels(session):
    return [one.wits for one in session.fight.combatants]


def test_wits_are_set_by_a_key_or_a_line_and_undone():
    session = fight("lancer", player("Ada"), enemy("Rex", wits="Veteran"), enemy("Sid"))
    assert levels(session) == ["regular", "veteran", "regular"]
    play(session, "wits side enemies green\nwits Ada and Sid veteran")
    assert levels(session) == ["veteran", "green", "veteran"]
    play(session, "undo")
    assert levels(session) == ["regular", "green", "green"]


def test_unknown_wits_are_refused_with_the_known_ones():
    with pytest.raises(BadFile, match="green"):
        fight("lancer", enemy("Rex", wits="sly"))
    with pytest.raises(RoundkeeperError, match="green"):
        play(fight("lancer", enemy("Rex")), "wits Rex sly")


def test_a_ruleset_with_a_stat_called_wits_keeps_it(tmp_path):
    (tmp_path / "ruleset.toml").write_text(
        'name = "Mine"\nextends = "neutral"\n[stats]\nwits = { default = 2 }'
    )
    session = fight(tmp_path, player("Ada", wits=4))
    play(session, "expect Ada wits 4\nset Ada wits 5\nexpect Ada wits 5")
    with pytest.raises(RoundkeeperError, match="stat called wits"):
        play(session, "wits Ada green")


GUN = [{"name": "Gun", "damage": "1d6+3 kinetic", "range": 10}]


def skirmish(*others, **top):
    """Rex, a veteran, is about to choose between two foes who are much alike."""
    npc = {"kind": "npc", "hp": 14, "weapons": GUN}
    apps = [enemy(name, run_by="app", wits="veteran", **npc) for name in ("Rex", "Sid")]
    session = fight("lancer", player("Ada", **npc), player("Bo", **npc), *apps, *others, **top)
    play(session, "force turn Rex")
    return session


def thoughts(session, monkeypatch):
    """Every command on every copy, what each copy came to, and the decision."""
    seen, send, outcome = [], Trial._send, Trial.outcome
    with monkeypatch.context() as patch:
        patch.setattr(Trial, "_send", lambda trial, one: (seen.append(one), send(trial, one)))
        patch.setattr(Trial, "outcome", lambda *args: seen.append(outcome(*args)) or seen[-1])
        seen.append(driver.decide(session.ref))
    assert any(isinstance(one, float) for one in seen), "it tried nothing out"
    return seen


def test_looking_ahead_changes_nothing_and_never_sees_the_dice_to_come(monkeypatch):
    sessions = [skirmish(dice="auto", seed=seed) for seed in (1, 2, 3)]
    sessions[2].fight.faces += [20, 6, 20, 6]
    before = msgspec.json.encode(sessions[0].fight)
    first, *others = (thoughts(session, monkeypatch) for session in sessions)
    assert others == [first, first]
    assert msgspec.json.encode(sessions[0].fight) == before


@pytest.mark.parametrize("secret", [{"hidden": True}, {"arrives": 2}])
def test_it_does_not_see_a_hidden_foe_or_one_still_to_come(secret, monkeypatch):
    spy = player("Spy", kind="npc", weapons=[GUN[0] | {"damage": "99 kinetic"}], **secret)
    assert thoughts(skirmish(spy), monkeypatch) == thoughts(skirmish(), monkeypatch)


def test_it_does_not_see_a_twist_to_come():
    session = skirmish(twist=[{"round": 2, "text": "The dam breaks."}])
    assert b"dam breaks" not in as_known(session.ref, who(session, "Rex"))


def lances(**initiative):
    mech = library.load(library.find("mwii", "Tollkeeper"))
    session = fight(
        "mwii",
        *(mech | player(name) for name in ("Ada", "Bo")),
        *(mech | enemy(name, run_by="app", wits="veteran") for name in ("Rex", "Sid")),
        dice="auto",
    )
    for name, score in ({"Rex": 1, "Sid": 9} | initiative).items():
        play(session, f"set {name} initiative {score}")
    play(session, "turn Rex")
    return session


def test_it_does_not_know_a_secret_order(monkeypatch):
    one, other = lances(Ada=3, Bo=12), lances(Ada=12, Bo=3)
    assert thoughts(one, monkeypatch) == thoughts(other, monkeypatch)


def test_a_look_finds_what_rules_of_thumb_miss():
    """Ada looks the weaker, but whoever hits her is badly hurt for it."""
    thorns = {"on": "after-hit", "by": "attacker", "do": [{"damage": "12", "to": "target"}]}
    npc, aimed = {"kind": "npc", "weapons": GUN, "evasion": 0}, {}
    for wits in ("regular", "veteran"):
        session = fight(
            "lancer",
            player("Ada", hp=20, features=[{"name": "Thorns", "triggers": [thorns]}], **npc),
            player("Bo", hp=21, **npc),
            *(enemy(name, hp=20, run_by="app", wits=wits, **npc) for name in ("Rex", "Sid")),
        )
        log = play(session, "force turn Rex")
        while "Skirmish at" not in log:
            log += play(session, "step")
        aimed[wits] = log.partition("Skirmish at ")[2].split()[0].strip(".")
    assert aimed == {"regular": "Ada", "veteran": "Bo"}


def test_a_look_is_bounded_by_a_count():
    look = driver.look(lances(Ada=3, Bo=12).ref)
    look.decision()
    assert 0 < look.effort < look.outlook.tactics.veteran.effort + 10


def test_one_undo_takes_back_a_veterans_step_and_a_save_keeps_its_manner():
    session = skirmish()
    before = session.history.plain
    play(session, "step")
    assert decode_fight(session.history.state).turns[-1].manner
    play(session, "undo")
    assert session.history.plain == before


def test_one_who_is_green_goes_for_the_big_foe_and_not_the_one_about_to_fall():
    for wits, target in (("green", "Bo"), ("regular", "Ada")):
        npc = {"kind": "npc", "weapons": GUN}
        rex = enemy("Rex", run_by="app", wits=wits, **npc)
        session = fight("lancer", player("Ada", hp=7, **npc), player("Bo", hp=30, **npc), rex)
        assert f"at {target}" in play(session, "force turn Rex\nset Rex move 0\nsuggest")


def test_a_forecast_honours_wits_and_repeats():
    def winners(wits):
        knight = library.load(library.find("age-of-magic", "Robber knight"))
        session = fight("age-of-magic", knight | player("Ada"), knight | enemy("Rex", wits=wits))
        state = session.history.state
        return [simulation.play(session.rules, state, 1, n).winners for n in range(30)]

    green, veteran = winners("green"), winners("veteran")
    assert green.count(["enemies"]) < veteran.count(["enemies"])
    assert winners("veteran") == veteran
