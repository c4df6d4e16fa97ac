"""The hard cases: edits mid-prompt, nested turns, changed rules, and undo across restarts."""

import shutil
import tomllib
from pathlib import Path

import pytest
import tomli_w

from playing import ROOT, enemy, fight, play, player
from roundkeeper.engine.base.errors import RoundkeeperError
from roundkeeper.engine.runtime.referee import RUNNERS
from roundkeeper.storage import saves
from written import edit, encounter, shown

BRACE_OFFERED = "turn Ada\ndo skirmish at Bo\nhit 8\n"
SAVE = ("--save", "out.toml")


@pytest.fixture
def mid_prompt(runs):
    runs(encounter("lancer", Ada={"hp": 16}, Bo={"hp": 12}), BRACE_OFFERED, *SAVE)
    return Path("out.toml")


@pytest.fixture
def own_rules(cli):
    shutil.copytree(ROOT / "rulesets" / "age-of-magic", "rules")
    return encounter("./rules", Ann={"initiative": 9, "ap": 10}, Bor={"ap": 10})


def test_a_stat_edited_mid_prompt_counts(runs, mid_prompt):
    runs(mid_prompt, "set Bo armor 2\nreact Bo brace\nexpect Bo hp 9")


def test_offers_are_worked_out_afresh_after_an_edit(runs):
    script = "turn Ann\ndo stand-and-attack at Bor\nset Bor ap 1\nrefuse react Bor parry\n"
    runs(encounter("age-of-magic", Ann={}, Bor={}), script + "react Bor block")


def test_an_attack_stops_with_its_attacker_and_undo_brings_both_back(runs):
    fight = encounter("age-of-magic", Ann={}, Bor={}, Cai={})
    script = "turn Ann\ndo stand-and-attack at Bor\nreact Bor parry\nremove Ann\nrefuse hit 3"
    assert "goes no further" in runs(fight, script, *SAVE)
    runs("out.toml", "expect Bor ap 6\nturn Bor")
    runs("out.toml", "undo\nmiss\nreact Bor advance-and-attack")


def test_a_hand_edit_mid_prompt_is_one_step(cli, runs, mid_prompt):
    edit(mid_prompt, "hp = 12", "hp = 11")
    edit(mid_prompt, "hp = 16", "hp = 3")
    runs(mid_prompt, "expect Ada hp 3\nreact Bo brace\nexpect Bo hp 7", *SAVE)
    runs(mid_prompt, "undo\nundo\nexpect Ada hp 16\nexpect Bo hp 12\npass\nexpect Bo hp 4")
    assert cli("export", mid_prompt).out.count("edited outside") == 1


def test_combatants_added_and_deleted_by_hand(cli, runs, mid_prompt):
    data = tomllib.loads(mid_prompt.read_text(encoding="utf-8"))
    data["combatant"][0] = {"name": "Cy"}
    mid_prompt.write_text(tomli_w.dumps(data), encoding="utf-8")
    assert list(shown(cli, mid_prompt)["combatants"]) == ["Cy", "Bo"]
    runs(mid_prompt, "turn Bo\nend\nturn Cy\nend\nexpect round 2")
    runs(mid_prompt, "undo\nreact Bo brace\nexpect Bo hp 8\nexpect Ada hp 16")


def test_rewriting_a_save_without_changing_it_keeps_redo(runs, mid_prompt):
    runs(mid_prompt, "effect Bo Sore each start damage 1\npass\nundo", *SAVE)
    text = tomli_w.dumps(tomllib.loads(mid_prompt.read_text(encoding="utf-8")))
    mid_prompt.write_text(text, encoding="utf-8-sig", newline="\r\n")
    runs(mid_prompt, "redo\nexpect Bo hp 4")


def test_three_nested_preemptions_reopen(cli, runs):
    units = {name: {"initiative": place} for place, name in enumerate("ABCD", 1)}
    script = "turn A\n" + "".join(f"declare walk\nreact {name} preempt\n" for name in "BCD")
    runs(encounter("mwii", **units), script, *SAVE)
    for name in "DCBA":
        assert shown(cli, "out.toml")["active"] == name
        runs("out.toml", "expect round 1\ndo walk\nend", *SAVE)
    assert shown(cli, "out.toml")["round"] == 2


def test_undo_and_redo_reach_both_ends_across_restarts(cli, runs):
    lines = ["turn Ada", "do skirmish at Bo", "hit 8", "react Bo brace", "end", "remove Ada"]
    runs(encounter("lancer"), "", *SAVE)
    states = [shown(cli, "out.toml")]
    for line in lines:
        runs("out.toml", line, *SAVE)
        states.append(shown(cli, "out.toml"))
    for word, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            runs("out.toml", word, *SAVE)
            assert shown(cli, "out.toml") == state
        runs("out.toml", f"refuse {word}")


def test_undo_gives_back_the_cost_that_was_paid(runs, own_rules):
    runs(own_rules, "turn Ann\ndo move\nexpect Ann ap 9", *SAVE)
    usual = "[types.maneuver]\ncost = { ap = "
    edit("rules/maneuvers.toml", usual + "1 }", usual + "4.0 }")
    script = "expect Ann ap 9\nundo\nexpect Ann ap 10\nredo\nexpect Ann ap 9\n"
    runs("out.toml", script + "do move\nexpect Ann ap 5")


def test_a_save_outlives_stats_gained_and_lost_by_its_ruleset(runs, own_rules):
    edit("rules/stats.toml", "[stats]\n", "[stats]\nluck = { default = 2 }\n")
    runs(own_rules, "turn Ann\ndo move\nremove Bor", *SAVE)
    edit("rules/stats.toml", "luck = { default = 2 }", "courage = { default = 3 }")
    runs("out.toml", "expect Ann courage 3\nundo\nundo\nexpect Bor courage 3", *SAVE)
    runs("out.toml", "set Bor courage 1\ndo move\nexpect Ann ap 8")


def test_an_action_gone_from_the_ruleset_is_cancelled(cli, runs, own_rules):
    feint = '\n[actions.feint]\ntype = "attack"\ntarget = "enemy"\nweapons = 1\nattack = "blow"\n'
    Path("rules/feint.toml").write_text(feint)
    runs(own_rules, "turn Ann\ndo feint at Bor", *SAVE)
    runs("out.toml", "react Bor block\nhit light\nexpect Bor wounds light")
    Path("rules/feint.toml").unlink()
    script = "refuse react Bor block\nrefuse hit light\nexpect Ann ap 7\nexpect Bor ap 10\n"
    runs("out.toml", script + "do move\nend\nturn Bor", *SAVE)
    journal = cli("export", "out.toml").out
    assert "'feint' is no longer in the rules, so it is cancelled" in journal
    assert "wound" not in journal


def test_an_unknown_step_cancels_its_action(cli, runs, mid_prompt):
    edit(mid_prompt, '"lancer.damage"', '"lancer.damage-2"')
    assert "no step called 'lancer.damage-2'. Skirmish is cancelled" in runs(mid_prompt, "pass")
    runs(mid_prompt, "do boost\nexpect Bo hp 12")


def test_emptying_the_history_keeps_the_fight(runs, mid_prompt):
    text = mid_prompt.read_text(encoding="utf-8")
    mid_prompt.write_text(text[: text.index("\ncount = ")], encoding="utf-8")
    runs(mid_prompt, "refuse undo\nreact Bo brace\nexpect Bo hp 8")


def test_a_save_cut_short_anywhere_is_refused(cli, mid_prompt):
    lines = mid_prompt.read_bytes().splitlines(keepends=True)
    # Cut before its format line it is no save, and just after [history] it is a whole one.
    for count in [n for n in range(3, len(lines)) if lines[n - 1] != b"[history]\n"][::-3]:
        Path("cut.toml").write_bytes(b"".join(lines[:count]))
        ran = cli("show", "cut.toml")
        assert ran.status == 1 and ran.err.startswith("cut.toml: "), count


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("hp = 12", "hp = twelve", ["line ", "quotes"]),
        ("hp = 12", 'hp = "lots"', ["combatant 2 ('Bo')", "hp must be a number"]),
        ("hp = 12", "hpp = 12", ["combatant 2 ('Bo')", "did you mean 'hp'"]),
        ('name = "Bo"', 'name = "ada"', ["combatant 2", "give each its own"]),
        ('id = "c2"', 'id = "c1"', ["combatant 2", "delete that line"]),
        ("round = 1", 'round = "one"', ["round", "whole number"]),
        ("format = 1", "format = 2\n%%%", ["format 2", "update Roundkeeper"]),
        ("format = 1", 'format = "x"', ["set format = 1"]),
        ("\ncount = ", "\ncount = 1", ["history", "delete all that follows"]),
        ('\'{"log"', "'{\"log", ["history is damaged", "delete all that follows"]),
        ("entries = [", "entries = ", ["line ", "delete all that follows"]),
    ],
)
@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_a_bad_save_is_explained_and_left_alone(cli, mid_prompt, old, new, words, ending):
    edit(mid_prompt, old, new)
    mid_prompt.write_bytes(mid_prompt.read_bytes().replace(b"\n", ending))
    before = mid_prompt.read_bytes()
    ran = cli("run", mid_prompt, *SAVE)
    assert (ran.status, ran.out) == (1, "") and ran.err.startswith("out.toml: ")
    assert all(word in ran.err for word in words), ran.err
    assert mid_prompt.read_bytes() == before


def test_whatever_play_reaches_can_be_reopened(runs):
    runs(
        encounter("lancer", Ada={}), f"add 2 {'x' * 80}\n" + "damage Ada 1000000 burn\n" * 3, *SAVE
    )
    runs("out.toml", "undo")


def test_going_back_past_an_edit_can_be_undone():
    session = fight("lancer", player("Ada"), enemy("Bo"), player("Cy"))
    play(session, "turn Ada\ndo move\npass\ndo scan at Bo\nset Cy armor 2\nback")
    play(session, "expect Cy armor 2\nexpect Ada quick 2\nundo\nexpect Ada quick 1")
    play(session, "redo\nreact Bo overwatch")


def test_a_fault_in_a_rule_leaves_the_fight_as_it_was(monkeypatch):
    session = fight("lancer", player("Ada"), enemy("Bo"))
    play(session, BRACE_OFFERED)
    before, working = saves.dump(session.history), RUNNERS["lancer.damage"]
    monkeypatch.setitem(RUNNERS, "lancer.damage", lambda *at: working(*at) or 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play(session, "react Bo brace")
    monkeypatch.undo()
    assert saves.dump(session.history) == before
    play(session, "expect Bo hp 10\nreact Bo brace\nexpect Bo hp 6")


def test_a_dumper_follows_undo_and_new_play():
    session, dump = fight("lancer", player("Ada"), enemy("Bo")), saves.Dumper()
    for script in ("note it's one\n" * 250, "undo\n" * 130 + "note other", "undo", "turn Ada"):
        play(session, script)
        assert b"".join(dump(session.history)).decode() == saves.dump(session.history)


@pytest.mark.parametrize("pair", [[1], ["many", 12], [1, 2, 3]])
def test_a_spoiled_record_of_changes_is_refused(pair):
    with pytest.raises(RoundkeeperError, match=r"changed\.max\.hp must hold"):
        fight("three-action", player("Ada", changed={"max.hp": pair}))
