"""Files as people really save them, awkward names, bad encounters and the stated limits."""

import re
import sys
import unicodedata
from pathlib import Path

import pytest

from playing import play
from roundkeeper.script.words import quote
from roundkeeper.storage.keeper import Keeper
from written import encounter, shown

ENCOUNTER = """\
name = "Café"
ruleset = "lancer"
dice = "off"

[[combatant]]
name = "Zoë O'Neil"
side = "players"
free_actions = ["lock-on"]

[[combatant]]
name = "Bo"
side = "enemies"
kind = "npc"
heat_cap = 3
"""
SCRIPT = "turn Zoë O'Neil  # first\ndo free lock-on at Bo\ndamage Bo 3 heat\nexpect Bo heat_cap 3\n"
ONE = 'ruleset = "lancer"\n[[combatant]]\nname = "Ada"\n'
FORMS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no last newline": str.rstrip,
    "tabs and trailing space": lambda text: re.sub(r"(?m)^(.+)$", "\t\\1  ", text),
    "separate accents": lambda text: unicodedata.normalize("NFD", text),
    "capitals": lambda text: re.sub(
        r"\b(lancer|off|npc|lock-on|heat_cap|heat|ruleset|combatant|side|enemies|turn|free)\b",
        lambda found: found[0].upper(),
        text,
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_as_saved_give_the_clean_result(cli, runs, form):
    def result(folder, change):
        Path(folder).mkdir()
        fight, script, out = (Path(folder, name) for name in ("a fight.toml", "go", "the end.toml"))
        fight.write_bytes(change(ENCOUNTER).encode())
        script.write_bytes(change(SCRIPT).encode())
        assert cli("check", fight).status == 0
        return runs(fight, "", script, "--save", out), shown(cli, out)

    assert result("Mes données", FORMS[form]) == result("clean", str)


def test_a_script_may_have_old_line_ends_and_a_curly_apostrophe(runs):
    Path("fight.toml").write_text(ENCOUNTER, encoding="utf-8")
    assert runs("fight.toml", SCRIPT.replace("\n", "\r").replace("'", "’")) == runs(
        "fight.toml", SCRIPT
    )


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named(cli, encoding):
    Path("old.toml").write_bytes(ENCOUNTER.encode(encoding))
    assert "line 1 is not UTF-8" in cli("show", "old.toml").err
    assert (
        "save the file as UTF-8"
        in cli("run", encounter("lancer"), script=SCRIPT.encode(encoding)).err
    )


@pytest.mark.parametrize(
    "name",
    [
        *(
            "Orc [/]",
            "[b]x",
            "龍",
            "👩‍🚀",
            "../../x",
            "C:\\x",
            "CON",
            "{hp}",
            "a\"b'c",
            "#1",
            "x=y",
        ),
        *("A, B", "and", "at", "free", "round", "has", "7", "[history]", "Pair", "winner"),
    ],
    ids=ascii,
)
def test_awkward_names_stay_names(cli, runs, home, name):
    fight = encounter("lancer", top=f"name = '''{name} '''", **{name: {}, "Bo": {}})
    said = quote(name)
    script = f"turn {said}\nend\nturn Bo\ndo skirmish at {said}\nhit 4\nreact {said} brace\n"
    assert f"{name}'s turn" in runs(fight, script + f"expect {said} hp 8", "--save", "out.toml")
    assert shown(cli, "out.toml")["combatants"][name]["hp"] == 8
    assert "[b]" not in cli("export", "out.toml").out
    keeper = Keeper.open(fight)
    play(keeper.session, "turn Bo".replace("Bo", said))
    keeper.save()
    keeper.close()
    assert keeper.path.parent == home / "saves" and re.fullmatch(r"[\w-]+", keeper.path.stem)


@pytest.mark.parametrize("code", ["\\u001b[2J", "\\u009b", "\\u202e", "\\u0000"])
@pytest.mark.parametrize("line", ['side = "{}"', 'notes = "{}"', '"{}" = 1', 'weapons = ["{}"]'])
def test_control_characters_are_refused_and_never_echoed(cli, code, line):
    Path("bad.toml").write_text(ONE + line.format("x" + code))
    ran = cli("show", "bad.toml")
    assert ran.status == 1 and ran.err.rstrip("\n").isprintable()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such name")
def test_a_file_name_cannot_control_the_terminal(cli, runs):
    runs(encounter("lancer", "a\x1b[2Jb.toml"), "", "--save", "out.toml")
    assert "\x1b" not in "".join(cli("show", "out.toml")[1:] + cli("check", "a\x1b[2Jb.toml")[1:])
    assert "\x1b" not in cli("run", "out.toml", script="note \x1b[2J").err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "names no ruleset"),
        ('ruleset = "lancr"\n[[combatant]]\nname = "A"', "did you mean 'lancer'"),
        ('ruleset = "lancer"', "add [[combatant]]"),
        ('ruleset = "lancer"\n[combatant]\nname = "A"', "double brackets"),
        ('ruleset = "lancer"\n[[combatants]]\nname = "A"', "did you mean 'combatant'"),
        ('seed = 1\n[[combatant]]\nname = "A"', "names no ruleset"),
        ('dice = "on"\n' + ONE, "dice: unknown value 'on'"),
        ('Ruleset = "mwii"\n' + ONE, "given twice"),
        (ONE + "name = “Bo”", "line 4"),
        (ONE + "[[combatant]]\nhp = 3", "combatant 2: it has no name"),
        (ONE + '[[combatant]]\nname = " ADA"', "another combatant has this name"),
        (ONE + 'kind = "tank"', "combatant 1 ('Ada'): unknown kind 'tank'; use one of: mech, npc"),
        (ONE + "hp = 2.5", "hp must be a whole number"),
        (ONE + "hp = nan", "hp must be between"),
        (ONE + "hp = 3\nHP = 4", "given twice"),
        (ONE + 'free_actions = ["bost"]', "did you mean 'boost'"),
        (ONE + 'hex = "B2"', "there is no [map]"),
        (ONE + '[map]\nsize = "big"', "map: 'big' is not a map's size"),
        (
            ONE + '[[objective]]\nname = "Hunt"\ndefeat = "Ida"',
            "objective 'Hunt': unknown combatant",
        ),
    ],
)
@pytest.mark.parametrize("command", ["check", "show"])
def test_a_bad_encounter_is_explained(cli, command, text, words):
    Path("bad.toml").write_text(text, encoding="utf-8")
    ran = cli(command, "bad.toml")
    assert (ran.status, ran.out) == (1, "")
    assert ran.err.startswith("bad.toml: ") and words in ran.err


PAST_A_LIMIT = {
    "2 MB limit": lambda: ONE + "#" * 2**21,
    "8 MB limit": lambda: ONE + "#" * 2**23 + "\n[history]",
    "at most 500 combatants": lambda: ONE + '[[combatant]]\nname = "A"\n' * 500,
    "longer than 80": lambda: ONE.replace("Ada", "a" * 81),
    "longer than 4000": lambda: ONE + f'notes = "{"a" * 4001}"',
    "between -1,000,000 and 1,000,000": lambda: ONE + "hp = 1000001",
    "not valid TOML": lambda: ONE + "hp = " + "9" * 5000,
    "at most 100 weapons": lambda: ONE + "weapons = [" + '"a",' * 101 + "]",
    "'101d6'": lambda: ONE + 'weapons = [{ name = "a", damage = "101d6" }]',
    "nests more than 20": lambda: ONE + "traits = " + "{ a = " * 25 + "1" + " }" * 25,
    "nests too deeply": lambda: ONE + "gear = " + "[" * 100_000,
    "flatten its": lambda: ONE + "a." * 500_000 + "a = 1",
}


@pytest.mark.parametrize("words", PAST_A_LIMIT)
def test_past_a_limit_is_refused(cli, words):
    Path("big.toml").write_text(PAST_A_LIMIT[words]())
    ran = cli("show", "big.toml")
    assert ran.status == 1 and words in ran.err and len(ran.err) < 500


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("#" * (2**21 + 1), "2 MB limit"),
        ("note " + "a" * 4000, "longer than 4000"),
        ("add 499 Orc", "at most 500 combatants"),
        ("refuse force " * 300 + "end", "needs a line that does something"),
    ],
    ids=lambda text: text[:12],
)
def test_a_script_past_a_limit_is_refused(cli, script, words):
    ran = cli("run", encounter("lancer"), script=script)
    assert ran.status == 1 and words in ran.err


def test_rows_of_terrain_and_dotted_notes_are_not_deep_keys(runs):
    rows = "t . " * 30
    fight = encounter("lancer", top=f"[map]\nterrain = '''\n{rows}\n{rows}\n'''")
    runs(fight, "note " + "a." * 500, "--save", "out.toml")
    runs("out.toml", "undo")


def test_a_map_is_saved_where_it_can_be_edited(cli, runs):
    fight = encounter(
        "lancer", top='map = { size = "6x3" }', Ada={"hex": "a1"}, Bo={"hex": "F1", "facing": "W"}
    )
    script = "objective Hunt defeat=Bo\nplace Ada C1\nexpect Bo facing w"
    runs(fight, script + "\nplace Bo F3\nremove Bo", "--save", "out.toml")
    text = Path("out.toml").read_text(encoding="utf-8")
    Path("out.toml").write_text(text.replace(". . . . . .", ". . . # . .", 1), encoding="utf-8")
    runs("out.toml", "expect Ada hex c1\nrefuse place Ada D1\nundo\nplace Ada D1")
    assert shown(cli, "out.toml")["combatants"]["Ada"]["hex"] == "C1"
