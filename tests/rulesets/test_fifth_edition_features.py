"""Expected values are worked out from the SRD 5.1, or from our own words for Fortune."""

import re
from fractions import Fraction

import pytest

from playing import enemy, fight, odds, play, player, who
from roundkeeper.storage import party, saves

AXE = {"name": "Axe", "bonus": 5, "damage": "1d8+3", "type": "slashing"}
RAPIER = AXE | {"name": "Rapier", "type": "piercing", "finesse": True}
BOW = AXE | {"name": "Bow", "type": "piercing", "range": 80, "long": 320}
JAVELIN = BOW | {"name": "Javelin", "thrown": True}
GUST = {"name": "Gust", "spell": True, "damage": "4", "type": "force", "save": "str", "range": 60}
HEXES = {"Ada": "C3", "Orc": "D3", "Bo": "C6", "Cy": "B3", "Di": "A3"}
ROUND = "end\nturn Orc\nend\nturn Bo\nend\nturn Ada"


@pytest.fixture(params=["no map", "map"])
def table(request):
    """It is Ada's turn, beside the Orc, who is next. Bo is 15 ft off. All hit AC 15 on a 10."""

    def make(features, dice="typed", orc=(), more=(), ruleset="fifth-edition", seed=1, **ada):
        usual = {"hp": 60, "ac": 15, "dc": 13, "weapons": [AXE, RAPIER, BOW, JAVELIN, GUST]}
        cast = [
            player("Ada", **usual | {"initiative": 20, "features": features} | ada),
            enemy("Orc", **usual | {"initiative": 10, "kind": "monster"} | dict(orc)),
            player("Bo", **usual, initiative=5),
            *(player(name, initiative=1) for name in more),
        ]
        if request.param == "map":
            cast = [one | {"hex": HEXES[one["name"]]} for one in cast]
            session = fight(ruleset, *cast, seed=seed, map={"size": "14x8"})
        else:
            session = fight(ruleset, *cast, seed=seed)
            play(session, "pair Ada Orc distance 5")
        play(session, f"dice {dice}\nturn Ada")
        return session

    return make


def put(session, name, hex, other, feet):
    line = f"place {name} {hex}" if session.fight.map else f"pair {name} {other} distance {feet}"
    play(session, line)


@pytest.fixture(params=["", "#\n"], ids=["as saved", "edited"])
def reopened(request, tmp_path):
    def reopen(session):
        path = tmp_path / "save.toml"
        path.write_text(request.param + saves.dump(session.history), encoding="utf-8")
        opened = saves.open_fight(path).session
        assert opened.question.title == session.question.title
        return opened

    return reopen


def faces(log, dice):
    return [int(face) for face in re.search(rf"\b{dice} \(([\d, ]+)\)", log)[1].split(", ")]


@pytest.mark.parametrize(
    ("level", "rages", "bonus"),
    [(1, 2, 2), (3, 3, 2), (6, 4, 2), (9, 4, 3), (12, 5, 3), (16, 5, 4), (17, 6, 4)],
)
def test_rages_and_their_damage_go_by_level(table, level, rages, bonus):
    session = table(["rage"], level=level)
    play(session, f"expect Ada rage {rages}\ndo rage\nexpect Ada rage {rages - 1}")
    assert odds(session, "attack")[0].harm == pytest.approx(0.55 * (7.5 + bonus) + 0.05 * 4.5)
    play(session, f"expect Ada bonus 0\ndo attack\nroll 20 1 1\nexpect Orc hp {55 - bonus}")


def test_rages_have_no_limit_at_level_twenty(table):
    play(table(["rage"], level=20), "set Ada rage 0\ndo rage\nexpect Ada has raging")


def test_rages_return_with_a_long_rest_and_not_with_a_new_fight(table):
    session = table(["rage"])
    play(session, f"do rage\n{ROUND}\ndo rage\n{ROUND}\nrefuse do rage because no uses left")
    party.keep(session.ref)
    later = fight("fifth-edition", enemy("Rat"), party=True)
    play(later, "expect Ada rage 0\nexpect Ada lacks raging\nrest Ada long\nexpect Ada rage 2")


def test_rage_adds_nothing_to_a_shot_or_a_throw(table):
    session = table(["rage"], attacks=2)
    put(session, "Orc", "G3", "Ada", 20)
    play(session, "do rage\ndo attack with Bow\nroll 10 1\ndo attack with Javelin\nroll 10 1")
    play(session, "expect Orc hp 52")


def test_rage_halves_blows_and_resistance_counts_once(table):
    session = table(["rage"], resistances=["piercing"])
    play(session, "do rage\ndamage Ada 9 slashing\ndamage Ada 9 piercing\ndamage Ada 9 bludgeoning")
    play(session, "expect Ada hp 48\ndamage Ada 9 fire\nexpect Ada hp 39\nend\nturn Orc")
    # Halved and rounded down, 1d8+3 comes to 3.5 and 2d8+3 to 5.75.
    assert odds(session, "attack at Ada")[0].harm == pytest.approx(0.5 * 3.5 + 0.05 * 5.75)


def test_rage_gives_advantage_in_strength_saves_alone(table):
    session = table(["rage"], orc={"weapons": [GUST, GUST | {"name": "Zap", "save": "dex"}]})
    play(session, "do rage\ndamage Ada 1\nend\nturn Orc")
    assert odds(session, "cast at Ada with Gust")[0].chance == Fraction(12, 20) ** 2
    assert odds(session, "cast at Ada with Zap")[0].chance == Fraction(12, 20)
    play(session, "do cast at Ada with Gust\nroll 2 13\nexpect Ada hp 59\nundo\nundo")
    play(session, "dice off\ndo cast at Ada with Gust")
    assert "Ada's Rage (advantage)" in session.question.title


def test_heavy_armour_takes_away_its_benefits(table):
    session = table(["rage"], heavy_armor=True)
    play(session, "do rage\ndo attack\nroll 10 1\nexpect Orc hp 56\ndamage Ada 8 slashing")
    play(session, "expect Ada hp 52\nend\nturn Orc")
    assert odds(session, "cast at Ada")[0].chance == Fraction(12, 20)


def test_the_raging_neither_cast_nor_concentrate(table):
    session = table(["rage", "bless"], grants=["shield"])
    play(session, f"do bless at Bo\n{ROUND}\ndo rage\nexpect Bo lacks bless")
    play(session, "refuse do cast because Raging\ndo attack\nroll 2\nend\nturn Orc")
    play(session, "do attack at Ada\nroll 10\nrefuse react Ada shield")


@pytest.mark.parametrize(
    ("own_turn", "orcs_turn", "still"),
    [
        ("", "", "lacks"),
        ("do attack\nmiss", "", "has"),
        ("do shove\nmiss", "", "has"),
        ("force do attack at Bo\nmiss", "", "lacks"),
        ("damage Ada 1", "", "has"),
        ("", "do attack at Ada\nhit 4", "has"),
        ("", "do attack at Ada\nmiss", "lacks"),
        ("do end-rage\nexpect Ada bonus 0\ndo attack\nmiss", "", "lacks"),
    ],
)
def test_rage_lasts_while_it_attacks_a_foe_or_is_hurt(table, own_turn, orcs_turn, still):
    session = table(["rage"], "off")
    play(session, f"do rage\ndo attack\nmiss\nend\nturn Orc\n{orcs_turn}\nend\nturn Bo\nend")
    play(session, f"turn Ada\nexpect Ada has raging\n{own_turn}\nend\nexpect Ada {still} raging")
    play(session, f"turn Orc\nend\nturn Bo\nend\nturn Ada\n{ROUND}\nexpect Ada lacks raging")


def test_a_wound_from_before_the_rage_keeps_it_up(table):
    script = "end\nturn Orc\ndamage Ada 1\nend\nturn Bo\nend\nturn Ada\ndo rage\nend"
    play(table(["rage"]), f"{script}\nexpect Ada has raging")


@pytest.mark.parametrize(
    ("blow", "still"),
    [
        ("damage Ada 60", "lacks"),
        ("effect Ada unconscious", "lacks"),
        ("effect Ada stunned", "has"),
    ],
)
def test_rage_ends_with_consciousness(table, blow, still):
    play(table(["rage"]), f"do rage\n{blow}\nexpect Ada {still} raging")


def test_rage_lasts_ten_rounds(table):
    session = table(["rage"], "off")
    play(session, "do rage\n" + f"expect Ada has raging\ndo attack\nmiss\n{ROUND}\n" * 10)
    play(session, "expect round 11\nexpect Ada lacks raging")


def test_rage_with_dice_off_across_a_save(table, reopened):
    session = table(["rage"], "off")
    play(session, "do rage\ndo attack")
    assert "Rage +2 damage" in session.question.title
    script = "hit 9\nexpect Orc hp 51\nundo\nundo\nundo\nexpect Ada lacks raging\nexpect Ada rage 2"
    play(reopened(session), script)


def test_the_app_rolls_rage_and_sneak_attack(table):
    session = table(["rage", "sneak-attack"], "auto", {"ac": 2}, level=3)
    log = play(session, "effect Orc prone\ndo rage\ndo attack with Rapier")
    times = 2 if "critical" in log else 1
    rolled = sum(faces(log, f"{times}d8") + faces(log, f"{2 * times}d6"))
    play(session, f"expect Orc hp {60 - rolled - 3 - 2}")


@pytest.mark.parametrize(
    ("ally", "before", "weapon", "sneaks"),
    [
        (False, "", "Rapier", False),
        (False, "effect Orc prone", "Rapier", True),
        (False, "effect Ada helped", "Rapier", True),
        (False, "effect Orc prone", "Axe", False),
        (False, "effect Orc prone\neffect Ada poisoned", "Rapier", False),
        (True, "", "Rapier", True),
        (True, "effect Ada poisoned", "Rapier", False),
        (True, "effect Orc prone\neffect Ada poisoned", "Rapier", True),
        (True, "effect Bo stunned", "Rapier", False),
        (True, "damage Bo 60", "Rapier", False),
        (True, "", "Bow", True),
        (True, "", "Javelin", False),
    ],
)
def test_when_a_hit_is_a_sneak_attack(table, ally, before, weapon, sneaks):
    session = table(["sneak-attack"], level=5)
    if ally:
        put(session, "Bo", "E3", "Orc", 5)
    if weapon in ("Bow", "Javelin"):
        put(session, "Ada", "A3", "Orc", 15)
    play(session, before)
    (shown,) = odds(session, f"attack with {weapon}")
    assert ("Sneak Attack +3d6 damage" in shown.modifiers) == sneaks
    play(session, f"do attack with {weapon}\ntotal 15\nroll 1{' 2 3 4' * sneaks}")
    play(session, f"expect Orc hp {56 - 9 * sneaks}\nundo\nundo\nundo\ndice off")
    play(session, f"do attack with {weapon}")
    assert ("Sneak Attack +3d6 damage" in session.question.title) == sneaks


def sneak(table, dice="typed", **ada):
    session = table(["sneak-attack"], dice, weapons=[RAPIER], **ada)
    put(session, "Bo", "E3", "Orc", 5)
    return session


@pytest.mark.parametrize(("level", "dice"), [(1, 1), (2, 1), (3, 2), (19, 10)])
def test_sneak_attack_grows_by_level_and_doubles_on_a_critical(table, level, dice):
    session = sneak(table, level=level)
    assert odds(session, "attack")[0].harm == pytest.approx(0.6 * (4.5 + 3.5 * dice) + 0.55 * 3)
    play(session, f"do attack\nroll 20 1 1{' 2' * 2 * dice}\nexpect Orc hp {55 - 4 * dice}")


def test_sneak_attack_is_once_in_each_turn_whosever_it_is(table, reopened):
    session = sneak(table, attacks=3)
    play(session, "do attack\nroll 9\ndo attack\nroll 10")
    session = reopened(session)
    play(session, "roll 1 6\nexpect Orc hp 50\nundo\nroll 1 5\nexpect Orc hp 51")
    session = reopened(session)
    assert odds(session, "attack")[0].harm == pytest.approx(0.6 * 4.5 + 0.55 * 3)
    play(session, "do attack\nroll 10 1\nexpect Orc hp 47\nend\nturn Orc")
    play(session, "do move to D2" if session.fight.map else "do move")
    play(session, "react Ada opportunity-attack\nroll 10 1 6\nexpect Orc hp 37")


def test_with_dice_off_only_a_hit_uses_sneak_attack_up(table):
    session = sneak(table, "off", attacks=3)
    play(session, "do attack\nmiss\ndo attack")
    assert "Sneak Attack" in session.question.title
    play(session, "hit 9\ndo attack")
    assert "Sneak Attack" not in session.question.title


@pytest.fixture
def blesser(table):
    return lambda **more: table(["bless"], slots_1=2, slots_2=1, **more)


def test_bless_takes_three_and_one_more_for_each_slot_level(blesser):
    session = blesser(more=["Cy", "Di"])
    play(session, "refuse do bless at Ada and Bo and Cy and Di because at most 3 targets")
    play(session, "do bless at Ada and Bo and Cy\nexpect Cy has bless\nexpect Di lacks bless")
    play(session, "expect Ada slots_1 1\nundo\ndo bless at Ada and Bo and Cy and Di slot=2")
    play(session, "expect Di has bless\nexpect Ada slots_2 0")


def test_bless_reaches_thirty_feet_to_each(blesser):
    session = blesser()
    put(session, "Bo", "J3", "Ada", 35)
    assert "Bo is beyond 30 ft" in play(session, "do bless at Ada and Bo")
    play(session, "expect Ada has bless\nexpect Bo lacks bless")


def test_the_granted_bless_reaches_no_farther(table):
    session = table([], grants=["bless"])
    put(session, "Bo", "J3", "Ada", 35)
    play(session, "do bless at Ada and Bo\nexpect Ada has blessed\nexpect Bo lacks blessed")


def test_bless_adds_one_d4_to_attacks_and_saves_however_many_cast_it(blesser):
    session = blesser()
    play(session, "do bless at Ada and Bo\neffect Ada bless from Bo\neffect Ada blessed")
    play(session, "end\nturn Orc")
    assert odds(session, "cast at Ada")[0].chance == Fraction(11 + 10 + 9 + 8, 80)
    play(session, "do cast at Ada\nroll 9 4\nend\nturn Bo\nend\nturn Ada\nexpect Ada hp 60")
    (shown,) = odds(session, "attack")
    assert shown.chance == Fraction(54, 80)
    assert shown.harm == pytest.approx(54 / 80 * 7.5 + 0.05 * 4.5)
    play(session, "do attack\nroll 7 3 1\nexpect Orc hp 56\nundo\nundo\nclear Ada blessed")
    play(session, "dice off\ndo attack")
    assert session.question.title.endswith("with Bless +1d4")
    log = play(session, "undo\ndice auto\ndo attack")
    assert f"= {sum(faces(log, '1d20') + faces(log, '1d4')) + 5} against AC 15" in log


def test_bless_helps_its_own_concentration_and_ends_with_it(blesser, reopened):
    session = blesser()
    play(session, "do bless at Ada and Bo\ndamage Ada 4")
    play(
        reopened(session),
        "roll 6 3\nexpect Bo lacks bless\nundo\nroll 6 4\nexpect Bo has bless",
    )


@pytest.mark.parametrize(
    ("before", "rolls", "hp"),
    [
        ("", "1 10 1", 56),
        ("", "1 1", 60),  # The new roll stands.
        ("", "2", 60),
        ("", "1 20 1 1", 55),
        ("effect Ada poisoned", "1 15 10 1", 56),
        ("effect Ada poisoned", "1 1 20", 60),  # Of two dice, only one is rolled again.
        ("effect Ada blessed", "8 1", 60),  # The d4 is not.
    ],
)
def test_lucky_rolls_a_one_again(table, before, rolls, hp):
    session = table(["lucky"])
    play(session, f"{before}\ndo attack\nroll {rolls}\nexpect Orc hp {hp}\nend")


def test_lucky_in_saves(table, reopened):
    session = table(["lucky"])
    play(session, "end\nturn Orc\ndo cast at Ada\nroll 1")
    session = reopened(session)
    play(session, "roll 12\nexpect Ada hp 56\nundo\nroll 13\nexpect Ada hp 60")
    play(session, "damage Ada 60\nend\nturn Bo\nend\nturn Ada\nroll 1 10")
    play(session, "expect Ada death_successes 1\nexpect Ada death_failures 0")


def test_the_app_rolls_again_for_the_lucky(table):
    session = table(["lucky"], "auto", {"ac": 40, "hp": 999}, attacks=99)
    logs = [play(session, "do attack") for _ in range(99)]
    ones = [log for log in logs if faces(log, "1d20") == [1]]
    assert ones and ones == [log for log in logs if "Ada's Lucky" in log]


@pytest.mark.parametrize("feature", ["Lucky", "Fortune"])
def test_the_odds_say_that_they_are_from_before_luck(table, feature):
    (shown,) = odds(table([feature]), "attack")
    assert (shown.chance, shown.doubts) == (Fraction(11, 20), [f"before {feature}"])


@pytest.mark.parametrize("feature", ["Lucky", "Fortune"])
def test_with_dice_off_the_prompt_reminds_the_table_of_luck(table, feature):
    session = table([feature], "off")
    play(session, "do attack")
    assert feature in session.question.title


def test_fortune_is_offered_after_a_failure_three_times_a_day(table):
    play(
        table(["fortune"], attacks=6),
        """
        do attack
        roll 10
        roll 1
        do attack
        roll 9
        pass
        expect Ada fortune 3
        do attack
        roll 9
        react Ada fortune
        roll 10 1
        expect Orc hp 52
        do attack
        roll 9
        react Ada fortune
        roll 2
        do attack
        roll 1
        react Ada fortune
        roll 20 1 1
        expect Orc hp 47
        do attack
        roll 9
        refuse react Ada fortune
        expect Ada reaction 1
        rest Ada long
        expect Ada fortune 3
        """,
    )


def test_fortune_turns_a_hit_aside_across_a_save(table, reopened):
    session = table(["fortune"])
    play(session, "end\nturn Orc\ndo attack at Ada\nroll 12")
    session = reopened(session)
    play(session, "react Ada fortune")
    session = reopened(session)
    play(session, "roll 9\nexpect Ada hp 60\nexpect Ada fortune 2\nundo")
    play(session, "roll 20 1\nexpect Ada hp 56\nundo\nundo")  # The worse is kept: no critical.
    play(session, "pass\nroll 2\nexpect Ada hp 55\nexpect Ada fortune 3")


def test_fortune_is_offered_between_the_apps_rolls(table):
    session = table(["fortune"], "auto", {"ac": 40})
    play(session, "do attack")
    (first,) = faces(session.question.title, "1d20")
    log = play(session, "react Ada fortune\nexpect Ada fortune 2")
    assert int(re.search(r"= (\d+) against AC 40", log)[1]) >= first + 5


def beasts(session):
    return [one.name for one in session.fight.combatants if one.summoned]


def conjurer(table, dice="off"):
    session = table(["conjure-animals", "bless"], dice, slots_1=1, slots_3=2)
    play(session, "do conjure-animals")
    return session


def test_conjured_beasts_take_turns_on_their_casters_side(table):
    session = conjurer(table)
    first, second = beasts(session)
    play(session, f"expect Ada slots_3 1\nexpect {first} side players\nend\nturn {first}")
    assert bool(who(session, first).hex) == bool(session.fight.map)
    put(session, first, "E3", "Orc", 5)
    assert odds(session, "attack")[0].harm == pytest.approx(0.6 * 7 + 0.55 * 3)
    play(session, f"do attack\nhit 8\nexpect Orc hp 52\nend\nturn {second}\nend\nturn Orc")
    play(session, f"damage {first} 26")
    assert beasts(session) == [second]


def test_conjured_beasts_roll_initiative(table, reopened):
    session = reopened(conjurer(table, "typed"))
    play(session, "roll 12 1")
    first, second = beasts(session)
    play(session, f"expect {first} initiative 14\nend\nturn {first}\nend\nturn Orc\nend\nturn Bo")
    play(session, f"end\nturn {second}\nend\nexpect round 2")
    rolled = conjurer(table, "auto")
    assert [3 <= who(rolled, name).stats["initiative"] <= 22 for name in beasts(rolled)] == [1, 1]


@pytest.mark.parametrize(
    ("then", "left"),
    [
        ("damage Ada 1\nchoose saved", 2),
        ("damage Ada 1\nchoose failed", 0),
        ("effect Ada stunned", 0),
        ("force do bless at Bo", 0),
        ("force do conjure-animals", 2),
    ],
)
def test_conjured_beasts_last_as_long_as_concentration(table, then, left):
    session = conjurer(table)
    play(session, then)
    assert len(beasts(session)) == left


def test_undo_brings_the_beasts_back_after_a_save(table, reopened):
    session = conjurer(table)
    play(session, "dice typed\ndamage Ada 1")
    session = reopened(session)
    play(session, "roll 9")
    assert beasts(session) == []
    play(session, "undo\nroll 10")
    assert len(beasts(session)) == 2


def test_a_countered_spell_conjures_nothing(table):
    session = table(["conjure-animals"], "off", {"grants": ["counterspell"]})
    play(session, "do conjure-animals\nreact Orc counterspell\nexpect Ada lacks concentrating")
    assert beasts(session) == []


@pytest.mark.parametrize("lay", ["", "map 12x8"])
def test_opponents_use_the_ready_made_features(lay):
    session = fight("fifth-edition", player("Ada"), dice="auto")
    for name in ("Hill Reaver", "Cellar Thief", "Fen Caller"):
        play(session, f"add {name} side=players")
    log = play(session, f"add 2 Slag Wyrm\n{lay}\napp side players\napp side enemies\ngo")
    assert len(session.fight.winners) == 1
    assert "Rage +2" in log and "Fen Caller brings in Spirit Beast" in log


def test_a_house_rule_keeps_its_own_words_for_these_things(table, tmp_path):
    (path := tmp_path / "ours.toml").write_text(
        """
        extends = "fifth-edition"
        stats.level = { default = 3 }
        pools.rage = { size = 5, per = "fight" }
        pools.fortune = { size = 1, per = "fight" }
        conditions.rage = { tone = "good" }
        conditions.lucky = { tone = "good" }
        modifiers.blessed.unit = "d6"
        actions.rage = { cost = { rage = 1 }, do = [{ apply = "rage" }] }
        """
    )
    session = table([], ruleset=path)
    play(session, "do rage\nexpect Ada rage 4\nexpect Ada has rage\neffect Ada blessed")
    assert odds(session, "attack")[0].chance == Fraction(29, 40)
