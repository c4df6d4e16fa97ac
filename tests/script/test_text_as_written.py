"""Quotation marks, letter case and invisible characters, as people really type them."""

from pathlib import Path

import pytest

from playing import enemy, fight, play, player, who
from roundkeeper.script.words import quote
from written import encounter

ACE = "Ann “Ace” Lee"
NAMES = [ACE, 'Ann "Ace" Lee', "“Ace” Lee", "Lee “Ace”", "Bo ‘Big’ O’Neil", "Jörg „Wolf“ Kuhn"]
NAMES += ['Old 12" Gun', "Lee, Ann", "«Ace»", "“Ace”", "राम शर्मा"]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_works_as_it_is_shown(name):
    session = fight("lancer", player(name, hp=10), enemy("Lee"))
    play(session, f"damage {name} 3\ndamage Lee and {quote(name)} 1\nexpect {name} hp 6")
    play(session, f"force turn Lee\ndo skirmish at {name}\nhit 2\npass\nexpect {name} hp 4")


@pytest.mark.parametrize(
    "typed",
    ['Ann "Ace" Lee', '"Ann ""Ace"" Lee"', '"Ann "Ace" Lee"', f"“{ACE}”", 'ann “ace" lee'],
)
def test_curly_and_straight_quotes_are_alike(typed):
    session = fight("lancer", player(ACE, hp=10), enemy("Xan"))
    play(session, f"damage {typed} 3")
    assert who(session, ACE).stats["hp"] == 7


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"add {ACE} hp=3", ACE),
        (f"set Xan name {ACE}", ACE),
        ('add "Ann Lee"', "Ann Lee"),
        ('add Drone "#2"', "Drone #2"),
    ],
)
def test_a_new_name_keeps_the_marks_that_are_its_own(line, name):
    session = fight("lancer", player("Ada"), enemy("Xan"))
    play(session, line)
    assert session.fight.combatants[-1].name == name


@pytest.mark.parametrize(
    "text",
    [
        "She said “run”",
        'She said "run", and ran.',
        "“Run,” she said",
        'A 5" gap',
        "'tis the dogs' day",
    ],
)
def test_a_note_stays_as_it_was_typed(text):
    session = fight("lancer", player("Ada"), enemy("Xan"))
    assert play(session, f"note {text}  # A comment") == text
    play(session, f"set Ada notes {text}")
    assert who(session, "Ada").notes == text


def test_quotes_around_a_whole_note_only_protect_it():
    assert play(fight("lancer", player("Ada")), 'note "Door #3 is ""open"""') == 'Door #3 is "open"'


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('name\xa0= "A"', "no-break space"),
        ('name =\u202f"A"', "narrow no-break space"),
        ('\u3000name = "A"', "ideographic space"),
        ('name = "A"\u200b', "zero width space"),
        ("name = “A”", "straight"),
    ],
)
def test_an_invisible_character_is_named(cli, line, named, ending):
    Path("a.toml").write_bytes(f'ruleset = "lancer"{ending}{line}{ending}'.encode())
    said = cli("check", "a.toml").err
    assert "line 2" in said and named in said and ("quotes" in said) == (named == "straight")


@pytest.mark.parametrize(
    ("rule", "script"),
    [
        ('actions.boost.type = "Full"', "do boost\nrefuse do lock-on at Bo"),
        ("actions.boost.cost = {Quick = 2}", "do boost\nrefuse do lock-on at Bo"),
        ('actions.boost.do = [{apply = "Impaired"}]', "do boost\npass\nexpect Ada has impaired"),
        (
            """actions.boost.needs = [{test = "has('Impaired')", reason = "too well"}]""",
            "refuse do boost because too well\neffect Ada impaired\ndo boost",
        ),
    ],
)
def test_case_in_a_house_rules_ids_makes_no_difference(runs, rule, script):
    Path("ours.toml").write_text(f'extends = "lancer"\n{rule}\n')
    runs(encounter("ours.toml"), f"turn Ada\n{script}")


def test_a_kind_in_other_case_never_passes_unseen(cli):
    limit = """limits.x = {of = ["boost"], when = "kind == 'Mech'", reason = "no"}"""
    Path("ours.toml").write_text(f'extends = "lancer"\n{limit}\n')
    ran = cli("check", "ours.toml")
    assert ran.status == 1 and "did you mean 'mech'" in ran.err


@pytest.mark.parametrize("kind", ["encounter", "save"])
def test_hp_on_a_battlemech_points_to_its_armor(cli, runs, kind):
    path = encounter("mwii", Ann={"hp": 0}, Bob={})
    assert "use its armor" in cli("run", path, script="set Ann hp 5").err
    if kind == "save":
        runs(path, "note Begun", "--save", path := Path("s.toml"))
    assert cli("check", path).status == 0
    text = path.read_text(encoding="utf-8").replace("\nhp = 0", "", 1)
    path.write_text(text.replace('name = "Ann"', 'name = "Ann"\nhp = 50', 1), encoding="utf-8")
    checked, shown = cli("check", path), cli("show", path)
    assert (checked.status, shown.status) == (1, 0)
    assert "use its armor" in checked.err and "use its armor" in shown.err
