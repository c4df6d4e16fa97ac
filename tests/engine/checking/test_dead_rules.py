"""House rules that the first release passed, and that would do nothing: each is one warning."""

from pathlib import Path

import pytest

from playing import ROOT, enemy, fight, play, player
from written import encounter

RELEASED = ROOT / "tests" / "storage" / "released" / "1"
SAY = 'do = [{ say = "x" }]'
LIMIT = 'limits.x = {{ of = ["move"], reason = "no", when = "{}" }}'.format
DO = "actions.other.do = [{{ {} }}]".format
MODIFIER = 'modifiers.m = {{ name = "M", value = 1, {} }}'.format
WINDOW = 'windows.w = {{ why = "w", {} }}'.format
STANCE = 'stats.stance = { name = "S", default = "low", choices = ["low", "high"] }\n'
TEST = 'actions.other.do = [{{ roll = "r" }}]\nrolls.r = {{ dice = "1d6", {} }}'.format
DEGREES = 'degrees = [{ name = "a" }, { name = "b", margin = 0 }]'

# A house rule over the plain tracker, the place of its finding, and words from that.
PLAIN = [
    (MODIFIER('rolls = ["attack"], unit = "times"'), "modifiers.m.unit", "'times' at 'attack'"),
    (MODIFIER('rolls = ["attack"], unit = "advantage"'), "modifiers.m.unit", "'advantage'"),
    (MODIFIER('rolls = ["initiative"], unit = "d4"'), "modifiers.m.unit", "leave it out"),
    (MODIFIER('rolls = ["taken"], unit = "d6"'), "modifiers.m.unit", "times"),
    (MODIFIER("rolls = []"), "modifiers.m.rolls", "names no hook"),
    (MODIFIER('rolls = ["attack"], group = "luck"'), "modifiers.m.group", "no other modifier"),
    (f'triggers.t = {{ on = "declared", {SAY} }}', "triggers.t.on", "turns are not declared"),
    (f'events = ["dawn"]\ntriggers.t = {{ on = "dawn", {SAY} }}', "triggers.t.on", "never happens"),
    ('triggers.t = { on = "hit", do = [] }', "triggers.t.do", "no instructions"),
    (DO('event = "done"'), "actions.other.do[1].event", "no trigger or window"),
    ('events = ["dawn"]', "events", "no rule uses 'dawn'"),
    ('marks = ["seen"]', "marks", "no rule uses 'seen'"),
    (WINDOW('on = ["round-start"], offers = ["move"]'), "windows.w.on", "opens no windows"),
    (WINDOW('on = ["shifted"], offers = ["move"]'), "windows.w.on", "opens no windows"),
    (WINDOW('on = [], offers = ["move"]'), "windows.w.on", "names no event"),
    (WINDOW('on = ["hit"]'), "windows.w", "offers nothing"),
    (WINDOW('on = ["hit"], offers = ["free"]'), "windows.w.offers", "only once it is taken"),
    (WINDOW('on = ["hit"], name = "W", unless = ["move"]'), "windows.w.unless", "add offers"),
    (
        WINDOW("""on = ["hit"], name = "W", when = "tagged(action, 'attack')" """),
        "windows.w.when",
        "write trigger",
    ),
    (DO('say = "x", until = "end-of-turn"'), "actions.other.do[1].until", "say does not read"),
    (DO('damage = "1", value = 3'), "actions.other.do[1].value", "damage does not read"),
    (DO('clear = "prone", note = "x"'), "actions.other.do[1].note", "clear does not read"),
    (DO('apply = "prone", whose = "me"'), "actions.other.do[1].whose", "no duration"),
    (DO('spend = "move"'), "actions.other.do[1].spend", "add value"),
    (DO("cancel = true"), "actions.other.do[1].cancel", "answers no action"),
    (DO('apply = "prone", to = "hp"'), "actions.other.do[1].to", "never a combatant"),
    (DO('call = "damage.plain"'), "actions.other.do[1].call", "no rule can call"),
    (DO('say = "{effect.value}"'), "actions.other.do[1].say", "no effect here"),
    ('rests.r.do = [{ heal = "1", each = true }]', "rests.r.do[1].each", "no action here"),
    ('rests.r.do = [{ heal = "1", to = "target" }]', "rests.r.do[1].to", "no target here"),
    ('actions.other.on_hit = [{ say = "x" }]', "actions.other.on_hit", "makes no attack"),
    ('actions.other.on_miss = [{ say = "x" }]', "actions.other.on_miss", "makes no attack"),
    ('actions.other.on_declare = [{ say = "x" }]', "actions.other.on_declare", "not declared"),
    ('actions.other.weapon_when = "weapon.range"', "actions.other.weapon_when", "no weapon"),
    ('actions.other.counts_as = "name"', "actions.other.counts_as", "each = true"),
    ('actions.other.prompt = "quiet"', "actions.other.prompt", "no window"),
    ("actions.other.data = { heat = 1 }", "actions.other.data", "only a game's Python"),
    ('actions.other.tags = ["mvoe"]', "actions.other.tags", "did you mean 'move'"),
    ('actions.move.moves.at = "called"', "actions.move.moves.at", "procedures"),
    ('actions.other.parameters.n.choices = ["a"]', "actions.other.parameters.n.choices", "choice"),
    ("actions.other.parameters.n.mutual = true", "actions.other.parameters.n.mutual", "a fact"),
    ('limits.x = { of = ["move"], reason = "no", per = "round" }', "limits.x.per", "add most"),
    ('limits.x = { of = [], reason = "no" }', "limits.x.of", "no tag"),
    (
        'limits.x = { of = ["move"], reason = "no", per_weapon = true }',
        "limits.x.per_weapon",
        "uses a weapon",
    ),
    (LIMIT("kind == 'Character'"), "limits.x.when", "did you mean 'character'"),
    (LIMIT("'robot' != target.kind"), "limits.x.when", "target.kind is never 'robot'"),
    (LIMIT("side == 'Players'"), "limits.x.when", "write 'players'"),
    (STANCE + LIMIT("stance in ['low', 'hihg']"), "limits.x.when", "did you mean 'high'"),
    (LIMIT("action.id == 'mvoe'"), "limits.x.when", "did you mean 'move'"),
    (LIMIT("action.role == 'reacton'"), "limits.x.when", "did you mean 'reaction'"),
    (LIMIT("trigger.outcome == 'missed'"), "limits.x.when", "did you mean 'miss'"),
    (LIMIT("trigger.degree == 'critical'"), "limits.x.when", "unknown degree"),
    (LIMIT("dice() == 'manual'"), "limits.x.when", "unknown dice mode"),
    (LIMIT("target == 'Ada'"), "limits.x.when", "compare its .name"),
    (LIMIT("hp == '3'"), "limits.x.when", "it is no word"),
    (LIMIT("'fire' in action.types"), "limits.x.when", "never holds 'fire'"),
    (LIMIT("hostile(me)"), "limits.x.when", "takes 2"),
    (LIMIT("danger() > 1"), "limits.x.when", "only a tactic"),
    (
        'settings.grim = { default = "no", choices = ["no", "very"] }\n'
        + LIMIT("setting.grim == 'yes'"),
        "limits.x.when",
        "setting.grim is never 'yes'",
    ),
    ("settings.grim.default = false", "settings.grim", "setting.grim"),
    ("facts.height.default = 0", "facts.height", "pair.height"),
    ('rolls.luck.dice = "1d6"', "rolls.luck", "no rule uses it"),
    ('attacks.wepon = { roll = "attack" }', "attacks.wepon", "did you mean 'weapon'"),
    ("tables.t = { a = 1 }", "tables.t", "lookup('t'"),
    ("tables.t = { a = 1, b = 2 }\n" + LIMIT("lookup('t', 'a')"), "tables.t.b", "no rule uses"),
    ("tables.t = [[5, 1], [3, 2], [9, 3]]\n" + LIMIT("lookup('t', hp)"), "tables.t", "row 2"),
    ('refresh.scene = [{ on = "round-start" }]', "refresh.scene", "no rule uses"),
    ('words.rund = "bout"', "words.rund", "did you mean 'round'"),
    ('weapons.axe = { name = "Axe", like = "club" }', "weapons.axe.like", "write its figures"),
    ('weapon_stats.bonus.derived = "hp"', "weapon_stats.bonus.derived", "combatants' stats"),
    ('stats.speed.choices = ["a"]', "stats.speed.choices", "not a word"),
    ('stats.speed.unless_given = ["hp"]', "stats.speed.unless_given", "never derived"),
    ('pools.move = { stat = "hp", size = 3 }', "pools.move.size", "kept in hp"),
    ('pools.move.size = "target.speed"', "pools.move.size", "no target here"),
    ('order = { style = "alternate", may_wait = true }', "order.may_wait", "sides alternate"),
    ("rolls.initiative.against = 5", "rolls.initiative.against", "no degrees"),
    ("rolls.attack.least = 2", "rolls.attack.least", "order.opening"),
    (TEST(f"{DEGREES}, naturals = {{ 20 = 1 }}"), "rolls.r.naturals", "never shows 20"),
    (TEST(f"{DEGREES}, by_target = true"), "rolls.r.by_target", "no attack"),
    (TEST('degrees = [{ name = "a" }, { name = "b" }]'), "rolls.r.degrees[2]", "never reached"),
    ("attacks.weapon.always = true", "attacks.weapon.always", "no step"),
    ("damage.bare = true", "damage.bare", "game's own"),
    ('conditions.prone.allows = ["move"]', "conditions.prone.allows", "its own bars"),
    (
        'conditions.prone = { when = "hp < 2", on_apply = [{ say = "x" }] }',
        "conditions.prone.on_apply",
        "never applied",
    ),
    (
        'scenarios.s.objectives = [{ name = "Gate", at_once = true }]',
        "scenarios.s.objectives[1].at_once",
        "no goal",
    ),
    ("tactics.reactions.move = {}", "tactics.reactions.move", "no window offers it"),
    ("tactics.actions.move.values.far = 1", "tactics.actions.move.values", "'far'"),
    ("tactics.choices.flee = 1", "tactics.choices.flee", "no choice has"),
    ("roles.sneak.prefers.atack = 2", "roles.sneak.prefers", "did you mean 'attack'"),
]
GAMES = [
    ("lancer", MODIFIER('rolls = ["rnaged"]'), "modifiers.m.rolls", "did you mean 'ranged'"),
    ("lancer", MODIFIER('rolls = ["ranged"], unit = "acuracy"'), "modifiers.m.unit", "'accuracy'"),
    ("lancer", LIMIT("kind == 'Mech'").replace("move", "boost"), "limits.x.when", "'mech'"),
    ("lancer", "actions.ram.data.knokback = 2", "actions.ram.data", "'knockback'"),
    ("lancer", "tables.figures.critcal = 19", "tables.figures.critcal", "did you mean 'critical'"),
    ("lancer", "tables.figures.fumble = 9", "tables.figures.fumble", "no rule uses it"),
    ("lancer", 'damage.at_zero = [{ out = "gone" }]', "damage.at_zero", "lancer.damage deals"),
    ("lancer", 'attacks.tech.damage = "1d6"', "attacks.tech.damage", "makes the attack"),
    ("mwii", MODIFIER('rolls = ["voley"]'), "modifiers.m.rolls", "did you mean 'volley'"),
    ("mwii", MODIFIER('rolls = ["volley"], unit = "d6"'), "modifiers.m.unit", "'d6' at 'volley'"),
    ("mwii", "actions.walk.data.heat = 1", "actions.walk.data", "read none"),
    ("mwii", "tables.heat_fyre = [[1, 0]]", "tables.heat_fyre", "did you mean 'heat_fire'"),
    ("age-of-magic", MODIFIER('rolls = ["sok"]'), "modifiers.m.rolls", "did you mean 'soak'"),
    ("age-of-magic", "tables.load.hevy = -1", "tables.load.hevy", "did you mean 'heavy'"),
]
CASES = [*(("neutral", *case) for case in PLAIN), *GAMES]


@pytest.mark.parametrize(("base", "text", "place", "words"), CASES, ids=[c[2] for c in CASES])
def test_a_rule_that_does_nothing_is_a_warning(checked, base, text, place, words):
    (said,) = checked(text, base)
    assert said.startswith(f"warning: {place}: ") and words in said
    play(fight(Path("ours.toml").resolve(), player("Ada"), enemy("Orc")), "note It opens.")


FLATTEN = DO("set = 'stance', value = \"'flat'\"") + "\n"
LOW_TEST = f'rolls.low-test = {{ dice = "d6", {DEGREES} }}\n'
JAB = 'actions.jab = { name = "Jab", attack = "blow" }\n'


@pytest.mark.parametrize(
    ("base", "text"),
    [
        ("neutral", LIMIT("false")),
        ("neutral", 'remove = ["actions.attack", "facts.distance.of"]'),
        ("neutral", STANCE + FLATTEN + LIMIT("stance == 'flat'")),
        ("neutral", STANCE + LOW_TEST + DO('roll = "{stance}-test"')),
        ("neutral", 'actions.other.tags = ["support"]'),  # A role prefers it.
        ("neutral", WINDOW('on = ["hit"], name = "I am hit"')),
        ("lancer", "tables.figures.critical = 19"),
        ("mwii", "tables.missiles.3 = [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3]"),
        ("age-of-magic", "tables.pain_modifier.throat = -3"),
        ("age-of-magic", JAB + MODIFIER('rolls = ["jab"]')),
    ],
)
def test_a_rule_that_works_gives_no_finding(checked, base, text):
    assert checked(text, base) == []


@pytest.mark.parametrize(
    "folder", [ROOT / "rulesets", RELEASED / "rulesets"], ids=["ours", "copies"]
)
def test_whole_rulesets_give_no_finding(cli, folder):
    ran = cli("check", *(path for path in folder.iterdir() if path.is_dir()))
    assert (ran.status, ran.err) == (0, "")


def test_warnings_change_neither_what_is_printed_nor_the_status(cli):
    Path("ours.toml").write_text('extends = "neutral"')
    file = encounter("ours.toml", top="seed = 1")
    commands = [("run", file, "--save", "s.toml"), ("show", "s.toml", "--json"), ("export", file)]
    commands.append(("forecast", file, "--fights", "2"))
    before = [cli(*command, script="turn Ada") for command in commands]
    Path("ours.toml").write_text('extends = "neutral"\nwords.rund = "bout"')
    for command, clean in zip(commands, before, strict=True):
        ran = cli(*command, script="turn Ada")
        assert (ran.status, ran.out) == (0, clean.out)
        assert ran.err.startswith("warning: ") and ran.err.count("words.rund") == 1
    for checked in (file, "s.toml", "ours.toml"):
        ran = cli("check", checked)
        assert (ran.status, ran.out) == (1, "") and "words.rund" in ran.err


def test_warnings_are_told_beside_mistakes_but_not_what_follows_from_one(checked):
    said = checked(
        'words.rund = "bout"\nattacks.kick = {}\nactions.other.attack = "kik"\n'
        'actions.move = { attack = 3, on_hit = [{ say = "x" }] }'
    )
    assert [line.split(": ")[0] for line in said] == [
        *("actions.move.attack", "actions.other.attack", "warning")
    ]
    assert "words.rund" in said[2]


def test_what_a_combatant_uses_is_not_unused(cli):
    Path("game").mkdir()
    Path("game/ruleset.toml").write_text('extends = "neutral"\nattacks.bite = { roll = "attack" }')
    bite = {"actions": [{"name": "Snap", "attack": "bite"}]}
    assert "attacks.bite" in cli("check", encounter("game")).err
    assert cli("check", encounter("game", Wolf=bite)).status == 0
    Path("game/combatants.toml").write_text(
        '[[combatant]]\nname = "Wolf"\nactions = [{ name = "Snap", attack = "bite" }]'
    )
    assert cli("check", "game").status == 0


def test_a_finding_is_laid_on_its_file_whatever_the_letter_case(checked):
    (said,) = checked('[Actions.Other]\nOn_Hit = [{ say = "x" }]')
    assert said.startswith("warning: actions.other.on_hit")
