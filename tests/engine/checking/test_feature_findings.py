"""Features and the other keys that the first release lacked: what would do nothing is refused."""

import tomllib
from pathlib import Path

import pytest

from written import encounter

SAY = 'do = [{ say = "x" }]'
PLUS = 'rolls = ["attack"], value = 1'


def do(instruction):
    return f"actions.go.do = [{{ {instruction} }}]"


def rule(kind, keys):
    return f"{kind} = [{{ {keys} }}]"


# A feature's keys, the place of its mistake, and words from that.
FEATURES = [
    ('when = "hpp > 1"\nbars = ["move"]', "when", "did you mean 'hp'"),
    ('when = "target.hp > 1"\nbars = ["move"]', "when", "no target here"),
    ('support = "automatic"', "support", "has no rule"),
    ('tags = ["big"]', "tags", "picks no feature out"),
    ('uses = { rund = 1 }\nsupport = "manual"', "uses", "did you mean 'round'"),
    ("uses = { round = 1 }\n" + rule("modifiers", PLUS), "uses", "nothing spends them"),
    ('counters.heat.size = 3\nbars = ["move"]', "counters.heat", "no rule reads"),
    ('counters.move.size = 3\nsupport = "manual"', "counters.move", "hides it"),
    ('counters.c = { size = 3, per = "day" }\nsupport = "manual"', "counters.c.per", "span"),
    ('bars = ["mvoe"]', "bars", "did you mean 'move'"),
    ('allows = ["move"]', "allows", "its own bars"),
    ('waives = ["stuned"]', "waives", "did you mean 'stunned'"),
    ('waives = ["prone"]', "waives", "bars no action"),
    ('immune = ["prne"]', "immune", "did you mean 'prone'"),
    (rule("modifiers", 'rolls = ["atack"], value = 1'), "modifiers[1].rolls", "'attack'"),
    (rule("modifiers", f'{PLUS}, unit = "times"'), "modifiers[1].unit", "nothing reads"),
    (rule("modifiers", f"{PLUS}, spends = true"), "modifiers[1].spends", "no uses"),
    (rule("modifiers", f"{PLUS}, spends = {{ mvoe = 1 }}"), "modifiers[1].spends", "'move'"),
    (rule("modifiers", f"{PLUS}, each = true"), "modifiers[1].each", "no limit"),
    (rule("modifiers", f'{PLUS}, of = ["atack"]'), "modifiers[1].of", "'attack'"),
    (rule("modifiers", f'{PLUS}, when = "roll.failed"'), "modifiers[1].when", "only a reroll"),
    (
        rule("modifiers", 'rolls = ["taken"], value = -1, optional = true, limit = { round = 1 }'),
        "modifiers[1].optional",
        "never be turned on",
    ),
    (rule("rerolls", 'rolls = ["taken"]'), "rerolls[1].rolls", "no dice"),
    (rule("rerolls", 'rolls = ["attack"], die = "20"'), "rerolls[1].die", "like d20"),
    (rule("rerolls", 'rolls = ["attack"], die = "d6", only = [7]'), "rerolls[1].only", "shows 7"),
    (rule("rerolls", 'rolls = ["attack"], add = "1d"'), "rerolls[1].add", "is not a roll"),
    (rule("rerolls", 'rolls = ["attack"], add = "1", keep = "best"'), "rerolls[1].keep", "no die"),
    (rule("triggers", f'on = "hti", {SAY}'), "triggers[1].on", "did you mean 'hit'"),
    (rule("triggers", f'on = "rested", {SAY}'), "triggers[1].on", "no rests"),
    (rule("triggers", f'on = "applied", of = ["move"], {SAY}'), "triggers[1].of", "condition"),
    (rule("triggers", f'on = "turn-end", of = ["move"], {SAY}'), "triggers[1].of", "no action"),
    (rule("triggers", f'on = "turn-end", within = 2, {SAY}'), "triggers[1].within", "no target"),
    (rule("triggers", f'on = "hit", prompt = "ask", {SAY}'), "triggers[1].prompt", "optional"),
    (rule("frees", 'of = ["move"], by = "ally"'), "frees[1].by", "its holder's own"),
    (rule("changes", 'stat = "sped", add = 1'), "changes[1].stat", "did you mean 'speed'"),
    (rule("changes", 'stat = "weapon.rnage", add = 1'), "changes[1].stat", "'range'"),
    (rule("changes", 'stat = "speed"'), "changes[1]", "neither add nor becomes"),
    (rule("changes", 'stat = "speed", add = ["far"]'), "changes[1].add", "is a number"),
    (rule("changes", 'stat = "weapon.damage", add = 1'), "changes[1].add", "use becomes"),
    (rule("changes", 'stat = "weapon.damage", becomes = 4'), "changes[1].becomes", "type"),
    (rule("auras", 'apply = "prne", within = 1'), "auras[1].apply", "did you mean 'prone'"),
    (rule("auras", 'apply = "prone", within = 1, who = "attacker"'), "auras[1].who", "nobody"),
    ("actions.go.granted = true", "actions.go.granted", "may always take it"),
    ("actions.go.spends = true", "actions.go.spends", "no uses"),
    ('actions.go.on_hit = [{ say = "x" }]', "actions.go.on_hit", "no attack"),
    (do("select = { within = 1 }"), "actions.go.do[1].select", "add do"),
    (do(f'select = {{ when = "hpp" }}, {SAY}'), "actions.go.do[1].select.when", "'hp'"),
    (do('select = {}, do = [{ apply = "prne" }]'), "actions.go.do[1].do[1].apply", "'prone'"),
    (
        do('choose = [{ name = "A", do = [{ say = "x", type = "" , value = 2 }] }]'),
        "actions.go.do[1].choose[1].do[1].value",
        "say does not read",
    ),
    (do('damage = "{rolled}"'), "actions.go.do[1].damage", "do of a dice instruction"),
    (do(f'dice = "2d", {SAY}'), "actions.go.do[1].dice", "is not a roll"),
    (do(f'apply = "prone", {SAY}'), "actions.go.do[1].do", "apply does not read"),
    (do('roll = "attack", then.hti = [{ say = "x" }]'), "actions.go.do[1].then", "'hit'"),
    (do('roll = "attack", then.hit = [{ clear = "x" }]'), "actions.go.do[1].then.hit[1].clear", ""),
    (do('zone = "prne"'), "actions.go.do[1].zone", "did you mean 'prone'"),
    (do('teleport = "north"'), "actions.go.do[1].teleport", "hex"),
    (do('lose = "nothing"'), "actions.go.do[1].lose", "unknown feature"),
    (do('set = "pool.mvoe"'), "actions.go.do[1].set", "did you mean 'move'"),
    (
        do('summon = { combatant = { name = "Pup" }, stats = { hpp = 1 } }'),
        "actions.go.do[1].summon.stats",
        "did you mean 'hp'",
    ),
    (
        do('summon.combatant = { name = "Pup", sped = 1 }'),
        "actions.go.do[1].summon.combatant",
        "did you mean 'speed'",
    ),
    (
        do('summon.combatant = { name = "Pup", actions = [{ name = "Nip", most_weapons = 2 }] }'),
        "actions.go.do[1].summon.combatant",
        "action 'Nip'.most_weapons: does nothing",
    ),
]
each_feature = pytest.mark.parametrize(
    ("keys", "place", "words"), FEATURES, ids=[case[1] for case in FEATURES]
)


@each_feature
def test_a_mistake_in_the_catalogue_is_refused(checked, cli, keys, place, words):
    (said,) = checked(f"[features.knack]\n{keys}")
    assert said.startswith(f"features.knack.{place}: ") and words in said
    assert cli("show", encounter("ours.toml")).status == 1


@each_feature
def test_so_is_one_in_a_combatants_own(cli, keys, place, words):
    own = {"name": "Knack", **tomllib.loads(keys)}
    ran = cli("show", encounter("neutral", Ada={"features": [own]}))
    (said,) = ran.err.splitlines()
    assert ran.status == 1 and f"('Ada'): feature 'Knack'.{place}: " in said and words in said


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ('formulas.weak = "hpp < 3"\nroster.gauge = "weak"', "formulas.weak", "'hp'"),
        ('formulas.speed = "3"\nroster.gauge = "speed"', "formulas.speed", "no expression can"),
        ('pools.action = { stat = "hp", shared = "gm" }', "pools.action.shared", "kept in hp"),
        ('pools.action.starts = "hpp"', "pools.action.starts", "did you mean 'hp'"),
        ('refresh.round = [{ on = "rest", of = ["nap"] }]', "refresh.round[1].of", "unknown rest"),
        (f"modifiers.m = {{ {PLUS}, optional = true }}", "modifiers.m.optional", "only a feature"),
        (
            f"conditions.prone.{rule('rerolls', 'rolls = []')}",
            "conditions.prone.rerolls[1]",
            "hook",
        ),
        ('conditions.prone.immune = ["x"]', "conditions.prone.immune", "unknown condition"),
        (
            'hooks.reach = "Hexes"\nroster.gauge = "bonus(\'reach\')"\n'
            'features.f.modifiers = [{ rolls = ["reach"], value = 1, unit = "d6" }]',
            "features.f.modifiers[1].unit",
            "leave it out",
        ),
    ],
)
def test_a_mistake_in_another_new_key_is_refused(checked, text, place, words):
    said = checked(text)
    assert any(line.startswith(place) and words in line for line in said), said


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('formulas.weak = "hp < 3"', "formulas.weak"),
        ('hooks.reach = "Hexes"', "hooks.reach"),
        ("[features.f]\n" + do('take = "atack"'), "features.f.actions.go.do[1].take"),
    ],
)
def test_what_a_combatant_might_yet_name_or_bring_is_only_a_warning(checked, cli, text, place):
    (said,) = checked(text)
    assert said.startswith(f"warning: {place}: ")
    assert cli("show", encounter("ours.toml")).status == 0


@pytest.mark.parametrize(
    ("base", "keys", "words"),
    [
        ("lancer", 'tags = ["sytem"]', "did you mean 'system'"),
        ("lancer", rule("rerolls", 'rolls = ["range"]'), "no dice"),
        ("lancer", rule("modifiers", f'{PLUS}, type = "energy"'), "no bonus here has a type"),
        ("lancer", do('call = "lancer.force-save", then.fialed = []'), "did you mean 'failed'"),
        ("lancer", do('call = "lancer.scan", then.failed = []'), "no results"),
        ("lancer", 'actions.go.data = { dmage = "1" }', "did you mean 'damage'"),
        ("mwii", rule("modifiers", 'rolls = ["location"], value = 1'), "a plain number"),
    ],
)
def test_a_feature_is_held_to_what_its_game_reads(checked, base, keys, words):
    (said,) = checked(f"[features.knack]\n{keys}", base)
    assert said.startswith("features.knack.") and words in said


SOUND = """
[features.focus]
counters.focus_points = { size = 3 }
triggers = [{ on = "turn-start", do = [{ say = "Breathe." }] }]

[features.flurry]
actions.flurry = { spends = { focus_points = 1 }, do = [{ take = "bite", to = "summon('Pup')" }] }

[features.pack]
uses = { fight = 1 }
actions.whistle.spends = true
actions.whistle.do = [{ summon.combatant = { name = "Pup", actions = [{ name = "Bite" }] } }]

[features.keen]
support = "automatic"

[features.watchful]
frees = [{ of = ["flurry"], when = "holds('keen')" }]

[features.rations]
support = "assisted"
uses = { fight = 3 }
"""


def test_features_that_lean_on_one_another_are_sound(checked, cli):
    assert checked(SOUND) == []
    own = [{"name": id, **one} for id, one in tomllib.loads(SOUND)["features"].items()]
    ran = cli("check", encounter("neutral", Ada={"features": own}))
    assert (ran.status, ran.err) == (0, "")


def test_every_mistake_in_one_feature_is_told_at_once(cli):
    own = {"name": "Knack", "abuot": "x", "bars": ["mvoe"], "changes": [{"stat": "speed"}]}
    said = cli("check", encounter("neutral", Ada={"features": [own, "Nope"]})).err
    assert all(word in said for word in ("'abuot'", "'mvoe'", "changes[1]", "'Nope'"))


def test_letter_case_in_a_features_ids_makes_no_difference(runs):
    keys = """
        modifiers = [{ rolls = ["Damage"], unit = "D4", value = 1, of = ["Attack"] }]
        changes = [{ stat = "Weapon.Bonus", add = 20 }]
        triggers = [{ on = "Hit", do = [{ apply = "Prone", to = "target" }] }]
    """
    Path("ours.toml").write_text(f'extends = "neutral"\n[features.knack]\n{keys}')
    for held in ("Knack", {"name": "Own", **tomllib.loads(keys)}):
        cast = {"Ada": {"features": [held], "initiative": 9}, "Bo": {"initiative": 1}}
        script = "dice typed\nturn Ada\ndo attack\nroll 1\nroll 2 3\nexpect Bo hp 5"
        runs(encounter("ours.toml", **cast), f"{script}\nexpect Bo has prone")
