"""Users' own rulesets: finding, extending and checking them, and what their mistakes do in play."""

import pytest

from playing import enemy, fight, offers, play, player
from roundkeeper.cli import main
from roundkeeper.engine.base.errors import BadFile, RoundkeeperError
from roundkeeper.engine.views import readout
from roundkeeper.storage import library, rulesets, saves
from roundkeeper.storage.keeper import write_save


@pytest.fixture
def write(home):
    def write(name, text):
        path = home / "rulesets" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


def pair(ruleset, **ada):
    return fight(ruleset, player("Ada", initiative=9, **ada), enemy("Orc", initiative=3))


def problems(path):
    with pytest.raises(BadFile) as caught:
        rulesets.load(path)
    return str(caught.value).splitlines()


def test_a_house_rule_changes_only_what_it_names(write):
    write(
        "ours.toml",
        """
        extends = "fifth-edition"
        remove = ["actions.dodge", "tactics.actions.dodge"]
        actions.use-object = { cost = { bonus = 1 } }
        actions.move.limit = { turn = 1 }
        stats.speed.default = 25

        [actions.jeer]
        type = "reaction"
        windows = ["missed"]
        do = [{ apply = "frightened", to = "trigger.who" }]
        """,
    )
    session = pair("ours")
    play(session, "turn Ada\ndo use-object\nexpect Ada bonus 0\ndo move 5\nrefuse do move 5")
    play(session, "expect Ada move 20\ndo attack\nmiss")
    assert offers(session) == ["Orc jeer"]
    play(session, "react Orc jeer\nexpect Ada has frightened")
    assert "dodge" not in session.rules.actions
    play(pair("fifth-edition"), "turn Ada\ndo use-object\nexpect Ada bonus 1\nexpect Ada move 30")


def test_a_cost_is_replaced_whole(write):
    write("ours.toml", 'extends = "neutral"\n[actions.attack]\ncost = { move = 1 }')
    play(pair("ours"), "turn Ada\ndo attack\nmiss\nexpect Ada action 1\nexpect Ada move 0")


def test_a_house_rule_over_a_game_with_procedures(write):
    write("ours.toml", 'Extends = "Lancer"\n[Settings.free-blocks-paid]\nDefault = true')
    session = fight("ours", player("Ada", free_actions=["boost"]), enemy("Orc"))
    play(session, "turn Ada\ndo free boost\nrefuse do boost")
    assert library.find("ours", "Drayhorse")


def test_a_chain_by_path_and_a_change_to_its_base(write, tmp_path):
    base = write("base/ruleset.toml", 'extends = "neutral"\npools.action.size = 2')
    (top := tmp_path / "top.toml").write_text('extends = "middle.toml"')
    (tmp_path / "middle.toml").write_text('extends = "base"\npools.move.size = 4')
    play(pair(top), "turn Ada\nexpect Ada action 2\nexpect Ada move 4")
    base.write_text('extends = "neutral"\npools.action.size = 10')
    play(pair(top), "turn Ada\nexpect Ada action 10")


def test_users_rulesets_are_listed_even_when_named_like_ours(write):
    write("ours.toml", 'name = "Our table"\nextends = "neutral"')
    write("lancer.toml", 'extends = "lancer"\npools.quick.size = 3')
    write("broken.toml", "name = ")
    listed = {rulesets.summary(path): name for name, path in rulesets.available().items()}
    assert listed["Our table", "House rules for neutral."] == "ours"
    assert ("broken", "") in listed
    own = listed["lancer", "House rules for lancer."]
    play(fight(own, player("Ada")), "turn Ada\nexpect Ada quick 3")
    play(fight("lancer", player("Ada")), "turn Ada\nexpect Ada quick 2")


def test_every_mistake_is_found_in_one_run_and_laid_on_its_own_file(write, capsys):
    main_file = write("game/ruleset.toml", 'extends = "neutral"\n[order]\nfirst = "higest"')
    write(
        "game/actions.toml",
        """
        [actions.shout]
        cots = { action = 1 }
        targets = [2]
        windows = ["never"]
        needs = [{ test = "sped > 2", reason = "slow" }]
        do = [{ apply = "stuned" }, { damage = "2d" }]
        [actions.atack]
        about = "Meant for attack."
        [actions.move]
        cost = { mvoe = 1 }
        """,
    )
    write("game/more.toml", '[limits.x]\nof = ["attakc"]\nreason = "no"\nwhen = "lancer_foes()"')
    top = write("top.toml", 'extends = "game"\n[actions.shout]\nweapon_when = "weapon.rnage"')
    fight("lancer", player("Ada"))  # Its functions are now loaded, but are not this game's.
    assert main(["check", str(top)]) == 1
    said = capsys.readouterr().err.splitlines()
    wanted = [
        ("ruleset.toml: order.first", "did you mean 'highest'"),
        ("actions.toml: actions.shout: unknown key 'cots'", "did you mean 'cost'"),
        ("actions.toml: actions.shout.targets", "must be"),
        ("actions.toml: actions.shout.windows", "unknown window 'never'"),
        ("actions.toml: actions.shout.needs[1].test", "did you mean 'speed'"),
        ("actions.toml: actions.shout.do[1].apply", "did you mean 'stunned'"),
        ("actions.toml: actions.shout.do[2].damage", "is not a roll"),
        ("actions.toml: actions.atack", "did you mean 'attack'"),
        ("actions.toml: actions.move.cost", "did you mean 'move'"),
        ("more.toml: limits.x.of", "did you mean 'attack'"),
        ("more.toml: limits.x.when", "unknown function 'lancer_foes'"),
        ("top.toml: actions.shout.weapon_when", "did you mean 'range'"),
    ]
    for place, words in wanted:
        assert any(place in line and words in line for line in said), (place, said)
    assert len(said) == len(wanted) and str(main_file) in "".join(said)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('extends = "nuetral"', "did you mean 'neutral'"),
        ('extends = "gone.toml"', "there is no ruleset at"),
        ("extends = [1]", "must be one ruleset"),
        ('extends = "ours"', "circle (ours.toml > ours.toml)"),
        ('extends = "neutral"\nremove = ["actions.mvoe"]', "did you mean 'move'"),
        ('extends = "neutral"\nremove = "actions.move"', "must be a list"),
        ('extends = "neutral"\nremove = ["pools.move"]', "unknown pool 'move'"),
        ('extends = "neutral"\nstats.side = {}', "the app's own"),
        ('extends = "neutral"\nkinds.character.stats.hp = "lots"', "hp must be a number"),
        ('extends = "neutral"\ntables.t = [1, 2]', "rows of [up to, result]"),
        ('extends = "neutral"\nactions = 3', "actions: must be a table"),
        ('extends = "neutral"\nattacks.weapon.roll = "initiative"', "has no degrees"),
        ('extends = "neutral"\nabout = 2024-01-01', "about"),
        ('extends = "neutral"\nmodifiers.m = {name="M",rolls=["atack"],value=1}', "'attack'"),
        ('extends = "neutral"\nactions.other.cost.action = "weapon.damage"', "is not a number"),
        ('extends = "neutral"\nweapons.axe = { name = "Axe", damage = "1d" }', "is not a roll"),
        ('extends = "neutral"\nname = ""', "name: it is empty"),
        ('extend = "neutral"', "did you mean 'extends'"),
        ('name = "Bare"', "'kinds' is missing"),
    ],
)
def test_a_mistake_is_explained(write, text, words):
    assert words in "\n".join(problems(write("ours.toml", text)))


def test_a_circle_names_its_files(write):
    write("b.toml", 'extends = "c"')
    write("c.toml", 'extends = "a"')
    (said,) = problems(write("a.toml", 'extends = "b"'))
    assert "c.toml: extends:" in said and "a.toml > b.toml > c.toml > a.toml" in said


def test_a_folder_reports_each_unreadable_file_and_each_repeat(write):
    folder = write("game/ruleset.toml", 'extends = "neutral"\npools.luck = { name = "L" }').parent
    write("game/a.toml", "[pools.luck]\nsize = 2")
    assert problems(folder) == [
        f"{folder / 'a.toml'}: pools.luck: ruleset.toml gives it too; keep one"
    ]
    write("game/a.toml", "= 1")
    write("game/b.toml", "x = ")
    assert ["not valid TOML" in line for line in problems(folder)] == [True, True]


LOOP = 'events = ["echo"]\ntriggers.start = { on = "announced", do = [{ event = "echo" }] }\n'


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (
            LOOP + 'triggers.again = { on = "echo", do = [{ event = "echo" }] }',
            "triggers.again keeps setting itself off",
        ),
        (
            'actions.other.do = [{ apply = "prone" }]\n'
            'conditions.prone.on_apply = [{ apply = "prone" }]',
            "prone keeps setting itself off",
        ),
        (
            'actions.other.do = [{ damage = "1" }, { set = "hp", value = "hp / (speed - 6)" }]',
            "actions.other.do[2].value failed on 'hp / (speed - 6)': division by zero",
        ),
        ('actions.other.do = [{ apply = "{name}" }]', "other: unknown condition 'Ada'"),
        ('actions.other.do = [{ damage = "{name}" }]', "other"),
        ('actions.other.do = [{ set = "hp", value = "name" }]', "other"),
    ],
)
def test_a_rule_that_fails_in_play_is_named_and_changes_nothing(write, rule, words):
    write("ours.toml", f'extends = "neutral"\n{rule}')
    session = pair("ours")
    play(session, "turn Ada")
    before = saves.dump(session.history)
    with pytest.raises(RoundkeeperError) as caught:
        play(session, "do other")
    assert words in str(caught.value).partition("\n")[2]
    assert saves.dump(session.history) == before
    play(session, "expect Ada hp 10\nexpect Ada action 1\nend")


OURS = """extends = "neutral"
stats.luck = { name = "Luck", default = 3 }
pools.grit = { name = "Grit", size = 2 }
kinds.beast = { name = "Beast" }
settings.grim = { name = "Grim", default = false }
conditions.soaked = { name = "Soaked", bars = ["move"] }
actions.duck = { name = "Duck", on_turn = false, do = [{ apply = "prone" }, { clear = "hidden" }] }
windows.aimed = { on = ["announced"], offers = ["duck"], why = "aimed at" }
"""


@pytest.fixture
def saved(write, tmp_path):
    """A save in the middle of a reaction prompt."""
    write("ours.toml", OURS)
    session = pair("ours", kind="beast", luck=7)
    play(session, "setting grim yes\neffect Ada soaked\ndamage Orc 4\nturn Ada\ndo attack")
    write_save(tmp_path / "save.toml", session)
    return tmp_path / "save.toml"


def test_a_save_whose_ruleset_has_gone(saved, home):
    text, rules = saved.read_bytes(), home / "rulesets" / "ours.toml"
    rules.unlink()
    with pytest.raises(BadFile, match="unknown ruleset 'ours'") as caught:
        saves.open_fight(saved)
    assert str(rules.parent) in str(caught.value) and saved.read_bytes() == text
    rules.write_text(OURS)
    play(saves.open_fight(saved).session, "react Orc duck\nexpect Ada luck 7")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("stats.luck", "#", "luck"),
        ("default = 3 }", "default = 3, track = true }", ""),
        ("default = 3 }", 'default = "none" }', ""),
        ("pools.grit", "#", ""),
        ("conditions.soaked", "#", ""),
        ("settings.grim", "#", ""),
        ("windows.aimed", "#", ""),
        ("kinds.beast", "stats.wit = { name = 'Wit' }\nkinds.beast", ""),
    ],
)
def test_a_save_whose_ruleset_has_changed_plays_on(saved, write, old, new, words):
    text = saved.read_bytes()
    write("ours.toml", OURS.replace(old, new))
    session = saves.open_fight(saved).session
    assert words in "".join(line.text for line in session.history.log())
    play(session, "hit 1\nexpect Orc hp 5\nexpect Ada has soaked\nundo\nundo\nredo\nredo")
    assert all(readout.figures(session.ref, who) for who in session.fight.combatants)
    assert saved.read_bytes() == text


def test_a_dropped_stat_comes_back_with_its_ruleset(saved, write):
    write("ours.toml", OURS.replace("stats.luck", "#"))
    write_save(saved, saves.open_fight(saved).session)
    write("ours.toml", OURS)
    play(saves.open_fight(saved).session, "undo\nundo\nexpect Ada luck 7\nexpect Orc hp 6")


def test_a_save_whose_kind_has_gone_says_so(saved, write):
    write("ours.toml", OURS.replace("kinds.beast", "#"))
    with pytest.raises(BadFile, match=r"Ada.*unknown kind 'beast'"):
        saves.open_fight(saved)


def test_a_ruleset_that_has_only_gained_stats_says_which(write, tmp_path):
    write("ours.toml", 'extends = "neutral"')
    write_save(path := tmp_path / "save.toml", pair("ours"))
    write("ours.toml", 'extends = "neutral"\nstats.luck.default = 2\nweapon_stats.heft = {}')
    opened = saves.open_fight(path).session
    assert opened.history.log()[-1].text.endswith("take their defaults: heft, luck.")
    play(opened, "expect Ada luck 2")


def test_what_we_add_later_leaves_an_old_house_rule_as_it_was(tmp_path):
    (path := tmp_path / "ours.toml").write_text("""
        extends = "fifth-edition"
        stats.levels = { default = 2 }
        conditions.raging = { about = "Just angry." }
    """)
    session = fight(path, player("Ada", hp=20), enemy("Orc"))
    play(session, "effect Ada raging\ndamage Ada 8 slashing\nexpect Ada hp 12\nexpect Ada levels 2")
    assert "did you mean 'level'" in session.rules.warnings[0]
