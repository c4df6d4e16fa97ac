"""The headless commands, as a script outside the project uses them."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from playing import ROOT
from random_player import RULESETS
from written import encounter, shown

FIXED_STATS = {
    "lancer": "hp armor evasion edef speed heat heat_cap structure stress burn activations",
    "age-of-magic": "initiative ap",
    "mwii": "initiative tonnage",
}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_one_combatant_with_only_a_name_is_a_fight(cli, runs, ruleset):
    Path("one.toml").write_text(f'ruleset = "{ruleset}"\n[[combatant]]\nname = "Ada"\n')
    assert cli("check", "one.toml").status == 0
    runs("one.toml", "expect round 1\npass\nturn Ada\nend\nexpect round 2", "--save", "out.toml")
    assert shown(cli, "out.toml")["round"] == 2
    assert "Ada" in cli("show", "out.toml").out
    assert "Ada" in cli("export", "out.toml").out


@pytest.mark.parametrize("ruleset", FIXED_STATS)
def test_json_has_each_fixed_stat_as_a_number(cli, ruleset):
    state = shown(cli, encounter(ruleset))
    assert (state["round"], list(state["combatants"])) == (1, ["Ada", "Bo"])
    for stat in FIXED_STATS[ruleset].split():
        assert type(state["combatants"]["Ada"][stat]) is int


def test_json_gives_current_values(cli, runs):
    runs(encounter("lancer", Ada={"hp": 16, "armor": 1}), "damage Ada 5", "--save", "out.toml")
    ada = shown(cli, "out.toml")["combatants"]["Ada"]
    assert (ada["hp"], ada["max"]["hp"]) == (12, 16)


def test_a_script_comes_from_a_file_or_standard_input(cli, runs):
    Path("my script.txt").write_text("turn Ada\nend\n")
    fight = encounter("lancer")
    assert runs(fight, "", "my script.txt") == runs(fight, "turn Ada\nend\n")


def test_run_writes_only_out(runs, home, tmp_path):
    fight = encounter("lancer", top="# A comment")
    before = fight.read_bytes()
    runs(fight, "damage Ada 3")
    assert [path.name for path in tmp_path.iterdir()] == ["fight.toml"]
    runs(fight, "damage Ada 3", "--save", "out.toml")
    saved = Path("out.toml").read_bytes()
    runs("out.toml", "damage Ada 3")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["fight.toml", "out.toml"]
    assert (fight.read_bytes(), Path("out.toml").read_bytes()) == (before, saved)
    assert tomllib.loads(saved.decode())["format"] == 1


@pytest.mark.parametrize("target", ["fight.toml", "other.toml", "script.txt", "newer.toml", "."])
def test_saving_never_overwrites_what_is_not_its_own(cli, target, tmp_path):
    fight, _ = encounter("lancer"), encounter("mwii", "other.toml")
    Path("script.txt").write_text("turn Ada\n")
    Path("newer.toml").write_text('format = 99\nruleset = "lancer"\n')
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    ran = cli("run", fight, "script.txt", "--save", target)
    assert ran.status == 1 and ran.err.startswith(target)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_save_can_be_saved_over_itself(runs):
    runs(encounter("lancer"), "damage Ada 3", "--save", "out.toml")
    runs("out.toml", "damage Ada 3", "--save", "out.toml")
    runs("out.toml", "expect Ada hp 4")


def test_the_first_failing_line_stops_the_script_and_is_named(cli):
    script = "# Ada opens\n\nturn Ada\nturn Bo\nnote never reached\n"
    ran = cli("run", encounter("lancer"), "--save", "out.toml", script=script)
    assert ran.status == 1
    assert "line 4: turn Bo" in ran.err
    assert "Ada's turn" in ran.out and "never reached" not in ran.out
    assert not Path("out.toml").exists()


@pytest.mark.parametrize(
    "arguments", ["run", "show", "check", "export", "run a --seed x", "show a --jsno", "rnu"]
)
def test_wrong_usage_is_status_2(cli, arguments):
    ran = cli(*arguments.split())
    assert (ran.status, ran.out) == (2, "") and "usage" in ran.err


@pytest.mark.parametrize("command", ["run", "show", "check", "export"])
@pytest.mark.parametrize("file", ["missing.toml", "folder"])
def test_a_file_that_is_not_there_is_status_1(cli, command, file):
    Path("folder").mkdir()
    ran = cli(command, file)
    assert (ran.status, ran.out) == (1, "") and ran.err.startswith(f"{file}: ")


def test_a_seed_fixes_the_dice(runs):
    fight, script = encounter("age-of-magic", top='dice = "auto"'), "roll 20d20"
    logs = [runs(fight, script, "--seed", seed) for seed in (0, 0, 1, -5, 10**30)]
    assert logs[0] == logs[1] and len(set(logs)) == 4


def test_a_save_keeps_its_seed_unless_given_another(cli, runs):
    whole = runs(encounter("lancer"), "roll 9d20\nroll 9d20", "--seed", 7)
    first = runs("fight.toml", "roll 9d20", "--seed", 7, "--save", "out.toml")
    assert first + runs("out.toml", "roll 9d20") == whole
    assert first + runs("out.toml", "roll 9d20", "--seed", 8, "--save", "out.toml") != whole
    assert "edited outside" not in cli("export", "out.toml").out


def test_check_takes_everything_that_ships(cli):
    files = [*(ROOT / "saves").glob("*.toml"), *(ROOT / "rulesets" / name for name in RULESETS)]
    ran = cli("check", *files, ROOT / "rulesets" / "lancer" / "ruleset.toml")
    assert (ran.status, ran.err, len(ran.out.splitlines())) == (0, "", len(files) + 1)


def test_check_goes_on_past_a_bad_file(cli):
    ran = cli("check", encounter("lancer", "bad.toml", Ada={"hpp": 3}), encounter("lancer"))
    assert ran.status == 1
    assert ran.err.startswith("bad.toml: ") and ran.out.startswith("fight.toml: ")


def test_the_installed_command_needs_no_textual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = subprocess.run(
        [
            sys.executable,
            "-X",
            "importtime",
            "-m",
            "roundkeeper",
            "run",
            encounter("lancer", 龍={}),
        ],
        input="turn 龍\nexpect round 2\n".encode(),
        capture_output=True,
        env=os.environ | {"LC_ALL": "C"},
    )
    assert ran.returncode == 1
    assert "龍's turn" in ran.stdout.decode()
    assert b"line 2" in ran.stderr and b"textual" not in ran.stderr


def test_check_takes_a_folder_of_encounters(cli, tmp_path):
    for name, kind in (("good", "npc"), ("bad", "ncp")):
        text = f'ruleset = "lancer"\n[[combatant]]\nname = "A"\nkind = "{kind}"\n'
        (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
    status, out, errors = cli("check", ".")
    assert (status, out, len(errors.splitlines())) == (1, "good.toml: a good encounter\n", 1)


@pytest.mark.parametrize("target", ["house.toml", "mine/ruleset.toml", "mine/weapons.toml"])
def test_saving_never_overwrites_rules(cli, target):
    Path("mine").mkdir()
    for name in ("house.toml", "mine/ruleset.toml"):
        Path(name).write_text('extends = "lancer"\n')
    Path("mine/weapons.toml").write_text("[weapons.pike]\nreach = 2\n")
    before = Path(target).read_text()
    ran = cli("run", encounter("lancer"), "--save", target)
    assert ran.status == 1 and "save to another file" in ran.err
    assert Path(target).read_text() == before
