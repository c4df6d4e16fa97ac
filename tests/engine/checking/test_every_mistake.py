"""One run of `check` tells all that is wrong with a file, and ids are read in any letter case."""

from pathlib import Path

import pytest

from playing import enemy, fight, odds, play, player
from roundkeeper.storage import party
from written import edit, encounter


def told(cli, file, *wanted):
    """`check` refuses the file, with one line for each of these and no other."""
    ran = cli("check", file)
    said = ran.err.splitlines()
    assert ran.status == 1 and len(said) == len(wanted), said
    for words in wanted:
        assert any(words in line for line in said), (words, said)


def test_in_a_combatant(cli):
    ada = {"armour": 1, "evasoin": 9, "hp": "lots", "speed": [1], "role": "snipr", "hidden": 3}
    ada["weapons"] = [{"name": "Gun", "rnage": 3, "threat": "far"}, {"like": "Nothing"}]
    ada["actions"] = [{"name": "Zap", "cots": {}, "type": "quik", "windows": ["never"]}]
    ada |= {"grants": ["fyl", "swim"], "free_actions": ["zap"], "max": {"hpp": 3}}
    wanted = ["'armour'", "'evasoin'", "hp must be", "speed must be", "'snipr'", "hidden: must"]
    wanted += ["'rnage'", "threat must be", "'Nothing'", "'cots'", "'quik'", "'never'"]
    told(cli, encounter("lancer", Ada=ada), *wanted, "'fyl'", "'swim'", "'hpp'")


def test_in_an_encounter(cli):
    top = """
        nmae = "Raid"
        colour = "red"
        dice = "sometimes"
        rounds = "six"
        scenario = "picnic"
        settings = { grim = true, free-blocks-paid = "perhaps" }
        map = { size = "6x4" }
        objective = [
            { name = "Gate", hex = "Z9", defeat = "Nobody" },
            { name = "Boss", defeat = "Bo", gaol = 1 },
        ]
    """
    wanted = ["'nmae'", "'colour'", "'sometimes'", "rounds: must", "'picnic'", "'grim'"]
    wanted += ["'perhaps'", "Z9", "'Nobody'", "'gaol'", "('Bo'): unknown key 'hpp'"]
    told(cli, encounter("lancer", top=top, Ada={}, Bo={"hpp": 1}), *wanted)


def test_a_misspelt_key_is_one_mistake(cli):
    Path("f.toml").write_text('rulset = "neutral"\n[[combatnt]]\nnmae = "Ada"\nhp = "x"')
    told(cli, "f.toml", "'rulset'", "'combatnt'", "'nmae'", "hp must be")


def test_in_an_encounter_and_its_party(cli):
    party.path("neutral").parent.mkdir(parents=True)
    party.path("neutral").write_text('[[combatant]]\nname = "Cy"\nhpp = 1\nsped = 1')
    file = encounter("neutral", top="party = true", Orc={"defense": 1})
    told(cli, file, "neutral.toml: combatant 1 ('Cy'): unknown key 'hpp'", "'sped'", "'defense'")


def test_in_a_library_file(cli, home):
    (file := home / "library" / "mwii" / "units.toml").parent.mkdir(parents=True)
    file.write_text('[[combatant]]\nname = "Ann"')
    assert cli("check", file.parent).out == f"{file}: a good library file\n"
    file.write_text(
        'combatant = [{ tonage = 1 }, { name = "Ann", hp = 5 }, { name = "ANN" }]\nweapons = []'
    )
    told(cli, file, "'tonage'", "has no name", "armor", "hides it", "'weapons'")


def test_in_an_expression(checked):
    said = checked("""roster.gauge = "hpp + mxa(sped, target.defense) + has('prne') + hpp" """)
    wrong = [line.split("'")[1] for line in said]
    assert sorted(wrong) == ["defense", "hpp", "mxa", "prne", "sped"]


def test_letter_case_in_a_rulesets_ids_makes_no_difference(checked):
    rules = """
        actions.boost.type = "Full"
        actions.hide = { cost = { Quick = 2 }, do = [{ apply = "Impaired" }] }
        actions.scan.tags = ["Movement"]
        limits.wary = { of = ["MOVEMENT"], when = "Has('Impaired') and Me.HP", reason = "wary" }
    """
    assert checked(rules, "Lancer") == []
    for script in (
        "do boost\nexpect Ada quick 0",
        "do hide\nexpect Ada quick 0\nexpect Ada has impaired",
        "effect Ada impaired\nrefuse do scan at Orc\nrefuse do move\nclear Ada impaired\ndo move",
    ):
        play(fight(Path("ours.toml").resolve(), player("Ada"), enemy("Orc")), f"turn Ada\n{script}")


def test_a_modifier_with_no_name_is_named_by_its_id(checked):
    assert checked('modifiers.high-ground = { rolls = ["Ranged"], value = 2 }', "lancer") == []
    ada = player("Ada", weapons=[{"name": "Rifle", "range": 10, "damage": "1d6 kinetic"}])
    session = fight(Path("ours.toml").resolve(), ada, enemy("Orc"))
    play(session, "turn Ada")
    assert "High ground +2" in str(odds(session, "skirmish at Orc"))


@pytest.mark.parametrize("in_save", [False, True])
def test_hit_points_on_a_mech(cli, runs, in_save):
    file = encounter("mwii", Ann={"hp": 0}, Truck={"kind": "vehicle", "hp": 50})
    if in_save:
        runs(file, "", "--save", file := "save.toml")
    assert cli("check", file).status == 0
    edit(file, "hp = 0", "hp = 50")
    told(cli, file, "use its armor")
    ran = cli("run", file, script="refuse set Ann hp 5\nset Truck hp 5\nexpect Truck hp 5")
    assert ran.status == 0 and ran.err.startswith("warning: ")
    assert "armor" in cli("run", file, script="set Ann hp 5").err.splitlines()[-1]


def test_a_stat_for_another_kind_is_a_warning_only_if_no_rule_reads_it(cli):
    rules = 'extends = "neutral"\nkinds.beast.name = "Beast"\nstats.fangs.kinds = ["beast"]\n'
    Path("ours.toml").write_text(rules + 'actions.bite = { kinds = ["beast"], targets = "fangs" }')
    told(cli, file := encounter("ours.toml", Ada={"fangs": 2}), "fangs is for the kind beast")
    Path("ours.toml").write_text(rules + 'actions.bite = { targets = "fangs" }')
    assert cli("check", file).status == 0


def test_an_own_action_that_does_nothing_is_a_warning_in_a_save_too(cli):
    file = encounter("neutral", Ada={"actions": [{"name": "Zap", "on_hit": [{"say": "x"}]}]})
    assert cli("run", file, "--save", "save.toml").status == 0
    for checked in (file, "save.toml"):
        told(cli, checked, "('Ada'): action 'Zap'.on_hit: does nothing")


def test_an_objective_that_nobody_can_win_by(cli):
    top = 'objective = [{ name = "Gate", side = "player", within = 3 }]'
    told(cli, encounter("neutral", top=top), "did you mean 'players'", "no hex to hold")


def test_a_weapon_stat_that_is_not_carried_is_reset_for_the_next_fight():
    session = fight("lancer", player("Ada", weapons=[{"name": "Gun", "charged": False}]))
    party.keep(session.ref)
    assert fight("lancer", enemy("Orc"), party=True).fight.combatants[0].weapons[0]["charged"]
