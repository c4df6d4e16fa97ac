"""Each hook, unit, event and procedure, as a feature written in TOML would use it."""

import re
from fractions import Fraction

import pytest

from playing import ROOT, enemy, fight, odds, offers, play, player, who
from roundkeeper.engine.ruleset.hooks import GAMES
from roundkeeper.games.lancer import declared as declared

GUN = {"name": "Gun", "damage": "4 kinetic", "range": 10}
BLADE = {"name": "Blade", "damage": "4 kinetic", "type": "melee"}
BOMB = {"name": "Bomb", "type": "quick", "data": {"damage": "4 energy", "save": "agility"}}
SHOOT = "turn Ada\ndo skirmish at Rex\n"


def mod(hook, value, unit="", **more):
    return {"rolls": [hook], "value": value, "unit": unit, **more}


def gear(*modifiers, weapon=GUN, **feature):
    own = {"name": "Kit", "modifiers": list(modifiers), **feature}
    return {"weapons": [weapon], "features": [own]}


def once(modifier, **more):
    return gear(modifier | {"spends": True}, uses={"scene": 1}, **more)


def armed(**stats):
    return {"weapons": [GUN], **stats}


def test_the_manual_lists_every_hook_with_its_units_and_every_event():
    page = (ROOT / "docs/lancer-hooks.md").read_text(encoding="utf-8").split("## Procedures")[0]
    rows = [line.split("|")[1:-1] for line in page.splitlines() if line.startswith("| `")]
    listed = {id: row for row in reversed(rows) for id in re.findall(r"`([\w-]+)`", row[0])}
    lancer = GAMES["lancer"]
    assert listed.keys() >= {*lancer.hooks, *lancer.events}
    for id, hook in lancer.hooks.items():
        assert {*re.findall(r"`([\w-]+)`", listed[id][1])} == {*hook.units} - {""}, id


@pytest.mark.parametrize(
    ("hook", "weapon", "action"),
    [
        ("attack", GUN, "skirmish"),
        ("ranged", GUN, "skirmish"),
        ("melee", BLADE, "skirmish"),
        ("tech", GUN, "invade"),
    ],
)
@pytest.mark.parametrize(
    ("value", "unit", "faces", "hits"),
    [
        (2, "", "roll 6", True),
        (1, "accuracy", "roll 5 3", True),
        (-1, "accuracy", "roll 10 3", False),
        (5, "defence", "roll 12", False),
        (1, "hit", "", True),
        (1, "miss", "", False),
        (1, "invisible", "roll 3", False),
    ],
)
def test_a_modifier_changes_an_attack_roll(duel, hook, weapon, action, value, unit, faces, hits):
    script = f"turn Ada\ndo {action}\n{faces}\nend\nexpect Ada kit 0"
    stats = who(
        duel(script, once(mod(hook, value, unit), weapon=weapon), dice="typed"), "Rex"
    ).stats
    assert (stats["hp"] < 40 or stats["heat"] > 0) == hits


def test_a_targets_feature_hampers_its_attacker_and_sharp_eyes_see_the_invisible(duel):
    dodge = gear(mod("attack", 5, "defence", by="attacker"))
    duel(SHOOT + "roll 12\nexpect Rex hp 40", armed(), dodge, dice="typed")
    script = f"effect Rex invisible\n{SHOOT}roll 12\nexpect Rex hp 36"
    duel(script, gear(mod("attack", -1, "invisible")), dice="typed")


def test_with_dice_off_the_log_names_the_modifiers_and_they_are_paid(duel):
    both = gear(
        mod("attack", 1, "accuracy", spends=True),
        mod("damage", 1, "d6", spends=True),
        mod("damage", 2, type="burn"),
        uses={"scene": 3},
    )
    session = duel(SHOOT + "hit 7\nexpect Rex hp 31\nexpect Rex burn 2\nexpect Ada kit 1", both)
    assert "Kit +1 accuracy, Kit +1d6 kinetic, Kit +2 burn" in session.played
    duel(SHOOT + "refuse hit 3\nexpect Ada kit 0", once(mod("attack", 1, "miss")))


@pytest.mark.parametrize(
    ("modifier", "faces", "hp"),
    [
        (mod("damage", 2), "12", 36),
        (mod("damage", -1), "12", 39),
        (mod("damage", 1, "d6"), "12 5", 33),
        (mod("damage", 1, "d6"), "20 2 6", 32),
        (mod("damage", 1, "d6", type="burn"), "12 5", 33),
        (mod("damage", 3, when="action.critical"), "20", 35),
        (mod("damage", 3, when="action.natural == 19"), "19", 35),
        (mod("damage", 1, "ap"), "12", 36),
        (mod("damage", 1, "half"), "12", 40),
    ],
)
def test_damage_takes_its_riders(duel, modifier, faces, hp):
    script = f"{SHOOT}roll {faces}\nend\nexpect Rex hp {hp}\nexpect Ada kit 0"
    duel(script, once(modifier), {"armor": 2}, dice="typed")


@pytest.mark.parametrize(("dice", "outcome"), [("off", "hit 4"), ("typed", "roll 12")])
@pytest.mark.parametrize(
    ("unit", "hp", "said"),
    [
        ("ap", 38, "(AP)"),
        ("half", 39, "halved"),
        ("irreducible", 36, "4 kinetic"),
        ("knockback", 38, "back 1"),
    ],
)
def test_riders_count_whoever_rolls(duel, dice, outcome, unit, hp, said):
    script, rex = f"{SHOOT}{outcome}\nend\nexpect Rex hp {hp}", {"armor": 1, "resist": ["kinetic"]}
    assert said in duel(script, gear(mod("damage", 1, unit)), rex, dice=dice).played


def test_bonus_damage_skips_tech_saves_rams_and_following_auxiliaries(duel):
    pair = [GUN | {"mount": "a"}, GUN | {"name": "Aux", "size": "auxiliary", "mount": "a"}]
    ada = gear(mod("damage", 2)) | {"weapons": pair, "actions": [BOMB]}
    script = """
        turn Ada
        do skirmish with Gun and Aux
        roll 12 12
        expect Rex hp 30
        do invade
        roll 12
        force do ram
        roll 12
        force do bomb
        roll 1 1
        expect Rex hp 26
    """
    duel(script, ada, dice="typed")


@pytest.mark.parametrize(("dice", "outcome"), [("off", "hit"), ("typed", "roll 12")])
def test_a_modifier_that_names_ram_gives_it_damage(duel, dice, outcome):
    duel(
        f"turn Ada\ndo ram\n{outcome}\nexpect Rex hp 38",
        gear(mod("damage", 2, of=["ram"])),
        dice=dice,
    )


def test_an_area_halves_bonus_damage_for_those_it_applies_to_and_pays_once(duel):
    ada = once(mod("damage", 1, "d6", when="has(target, 'exposed')"), weapon=GUN | {"blast": 1})
    script = """
        effect Rex exposed
        effect Zed exposed
        turn Ada
        do skirmish at Rex and Yel and Zed
        roll 12 12 12 5
        expect Rex hp 26
        expect Yel hp 36
        expect Zed hp 26
    """
    others = [enemy(name, kind="npc", hp=40) for name in ("Yel", "Zed")]
    duel(script, ada, others=others, dice="typed")


@pytest.mark.parametrize(
    ("value", "unit", "taken"),
    [(-2, "", 5), (2, "", 9), (1, "resistance", 4), (1, "immunity", 0), (3, "cap", 3)],
)
@pytest.mark.parametrize(("hook", "kind"), [("taken", "energy"), ("heat", "heat")])
def test_a_modifier_changes_damage_or_heat_taken(duel, hook, kind, value, unit, taken):
    ada = once(mod(hook, value, unit)) | {"hp": 20, "heat_cap": 20}
    stats = who(duel(f"damage Ada 7 {kind}\nexpect Ada kit 0", ada), "Ada").stats
    assert (20 - stats["hp"], stats["heat"]) == ((taken, 0) if hook == "taken" else (0, taken))


@pytest.mark.parametrize(
    ("modifier", "hp"),
    [
        (mod("taken", 1, "resistance", when="'energy' in action.types"), 33),
        (mod("taken", 1, "immunity", when="target.name == 'Ada' and weapon.range == 10"), 40),
        (mod("taken", -1), 31),
        (mod("taken", 5, "cap"), 35),
    ],
)
def test_damage_taken_knows_each_type_and_the_attacker_and_counts_once(duel, modifier, hp):
    ada = {"weapons": [GUN | {"damage": "4 kinetic, 6 energy"}]}
    duel(f"{SHOOT}roll 12\nexpect Rex hp {hp}", ada, gear(modifier), dice="typed")


def test_an_ally_gives_cover(duel):
    guardian = enemy("Wall", kind="npc", **gear(mod("cover", 2, by="ally", within=1)))
    session = duel("pair Wall Rex range 1\nturn Ada", armed(), others=[guardian], dice="typed")
    assert odds(session, "skirmish at Rex")[0].modifiers == ["Hard cover +2 difficulty"]
    play(session, "do skirmish at Rex\nroll 12 1 5\nexpect Rex hp 40")


def test_range_and_threat_reach_farther(duel):
    script = "turn Ada\nrefuse do skirmish range=16\ndo skirmish range=15\nmiss\nexpect Ada kit 0"
    duel(script, once(mod("range", 5)))
    script = "pair Ada Rex range 2\nforce turn Rex\ndo move 1"
    assert "Ada overwatch" in offers(duel(script, gear(mod("threat", 1))))
    assert "Ada overwatch" not in offers(duel(script, armed()))


def test_speed_lengthens_moves_and_boosts(duel):
    script = "turn Ada\nexpect Ada move 6\ndo move 6\ndo boost 6\nend\nexpect Ada kit 0"
    duel(script, once(mod("speed", 2)))
    duel("turn Ada\nexpect Ada move 4\ndo boost 6\npass\nexpect Ada kit 0", once(mod("boost", 2)))


@pytest.mark.parametrize("hook", ["check", "save"])
@pytest.mark.parametrize(
    ("value", "unit", "faces", "hp"),
    [
        (2, "", "roll 8", 38),
        (1, "accuracy", "roll 7 3", 38),
        (1, "pass", "", 38),
        (1, "fail", "", 36),
    ],
)
@pytest.mark.parametrize("dice", ["typed", "off"])
def test_a_save_knows_its_skill_its_stakes_and_who_forced_it(
    duel, hook, value, unit, faces, hp, dice
):
    when = "action.skill == 'agility' and target.name == 'Ada' and 'damage' in action.stakes"
    script = f"turn Ada\ndo bomb\n{faces}\nexpect Rex hp {hp}\nexpect Rex kit 0"
    duel(script, {"actions": [BOMB]}, once(mod(hook, value, unit, when=when)), dice=dice)


def test_a_save_target_rises(duel):
    ada = gear(mod("save-target", 2)) | {"actions": [BOMB]}
    duel("turn Ada\ndo bomb\nroll 11\nexpect Rex hp 36", ada, dice="typed")


@pytest.mark.parametrize(
    ("hook", "script", "said"),
    [
        ("attack", SHOOT + "roll 1 12 3", "12 against Evasion 8, hit"),
        ("damage", SHOOT + "roll 12 1 5", "takes 5 kinetic"),
        ("check", "react Ada check hull\nroll 1 15", "passed"),
        ("save", "react Ada save hull\nroll 1 15", "passed"),
        ("structure", "damage Ada 10\nroll 1 6", "Glancing Blow"),
        ("overheating", "damage Ada 7 heat\nroll 1 6", "Emergency Shunt"),
    ],
)
def test_a_one_is_rolled_again(duel, hook, script, said):
    ada = gear(weapon=GUN | {"damage": "1d6 kinetic"}, rerolls=[{"rolls": [hook], "only": [1]}])
    assert said in duel(script, ada, dice="typed").played


@pytest.mark.parametrize(
    ("event", "script"),
    [
        ("attacking", SHOOT),
        ("lock-on-used", f"effect Rex lock-on\n{SHOOT}miss"),
        ("after-hit", SHOOT + "hit 1"),
        ("after-miss", SHOOT + "miss"),
        ("fired", SHOOT + "miss"),
        ("damaged", f"set Rex armor 4\n{SHOOT}hit 1"),
        ("harmed", "damage Ada 1"),
        ("healed", "set Ada hp 1\nheal Ada 1"),
        ("heated", "damage Ada 1 heat"),
        ("cooled", "set Ada heat 1\nturn Ada\ndo stabilize"),
        ("structure-lost", "damage Ada 10"),
        ("overheated", "damage Ada 7 heat"),
        ("save-passed", "react Ada save hull\nroll 15"),
        ("save-failed", "react Ada save hull\nroll 2"),
        ("reloaded", "set Ada Gun.loaded no\nturn Ada\ndo stabilize"),
    ],
)
def test_an_event_sets_a_feature_off_once(duel, event, script):
    ada = gear(triggers=[{"on": event, "do": [{"set": "repairs", "value": "repairs + 1"}]}])
    duel(f"{script}\nexpect Ada repairs 6", ada)


def test_a_feature_hears_of_a_foe_destroyed(duel):
    ada = gear(triggers=[{"on": "destroyed", "by": "foe", "do": [{"apply": "resistant"}]}])
    duel("damage Rex 40\nexpect Ada has resistant", ada)


def granting(*do, **action):
    return gear(actions={"go": {"type": "quick", "target": "enemy", "do": list(do), **action}})


@pytest.mark.parametrize(
    ("face", "rex", "hp", "prone"),
    [(10, {}, 34, "has"), (11, {}, 37, "lacks"), (11, {"grunt": True}, 40, "lacks")],
)
def test_an_instruction_forces_a_save(duel, face, rex, hp, prone):
    then = {
        "failed": [{"damage": "6", "to": "target"}, {"apply": "prone", "to": "target"}],
        "passed": [{"damage": "6", "type": "half", "to": "target"}],
    }
    ada = granting({"call": "lancer.force-save", "to": "target", "note": "hull", "then": then})
    script = f"turn Ada\ndo go\nroll {face}\nexpect Rex hp {hp}\nexpect Rex {prone} prone"
    duel(script, ada | {"save_target": 11}, rex, dice="typed")


@pytest.mark.parametrize(("call", "faces"), [("force-check", "12"), ("force-contest", "12 3")])
def test_an_instruction_calls_for_a_check_or_a_contest(duel, call, faces):
    then = {"passed": [{"apply": "prone", "to": "target"}]}
    ada = granting({"call": f"lancer.{call}", "to": "target", "note": "hull", "then": then})
    duel(f"turn Ada\ndo go\nroll {faces}\nexpect Rex has prone", ada, dice="typed")


@pytest.mark.parametrize(
    ("how", "answer", "loaded"),
    [
        ({}, "", [True, True]),
        ({"note": "Gun"}, "", [True, False]),
        ({"value": 1}, "choose Blade", [False, True]),
    ],
)
def test_an_instruction_reloads(duel, how, answer, loaded):
    ada = granting({"call": "lancer.reload", **how})
    ada["weapons"] = [one | {"loaded": False} for one in (GUN, BLADE)]
    session = duel(f"turn Ada\ndo go\n{answer}", ada)
    assert [one["loaded"] for one in who(session, "Ada").weapons] == loaded


def test_an_instruction_heals_the_track_that_it_names(duel):
    script = "set Ada heat 5\nset Ada hp 4\nturn Ada\ndo go\nexpect Ada heat 2\nexpect Ada hp 4"
    duel(script, granting({"heal": "3", "type": "heat"}))


@pytest.mark.parametrize(("dice", "outcome"), [("off", "hit 4"), ("typed", "roll 12")])
def test_a_reaction_turns_a_hit_into_a_miss(duel, dice, outcome):
    rex = granting({"call": "lancer.turn-aside"}, type="reaction", windows=["hit"], target="none")
    ada = {"weapons": [GUN | {"reliable": 1, "inflicts": "prone"}]}
    script = f"{SHOOT}{outcome}\nreact Rex go\nend\nexpect Rex hp 39\nexpect Rex lacks prone"
    duel(script, ada, rex, dice=dice)


def test_a_features_action_is_completed_from_its_data(duel):
    ada = granting(data={"damage": "3 energy", "heat_self": 2})
    duel("turn Ada\ndo go\nroll 12\nexpect Rex hp 37\nexpect Ada heat 2", ada, dice="typed")


@pytest.mark.parametrize("rest", ["repair-item", "full-repair"])
def test_system_trauma_takes_a_feature_and_a_repair_restores_it(duel, rest):
    ada = gear(tags=["system"], changes=[{"stat": "evasion", "add": 2}])
    script = (
        f"damage Ada 10\nroll 3 5\nexpect Ada evasion 8\nrest Ada {rest}\nexpect Ada evasion 10"
    )
    duel(script, ada, dice="typed")


def test_limited_uses_outlast_a_rest_and_an_empty_system_is_spared(duel):
    ada = gear(tags=["system"], uses={"limited": 2})
    script = """
        set Ada kit 0
        rest Ada rest
        expect Ada kit 0
        damage Ada 10
        roll 3 5
        expect Ada Gun.destroyed yes
        rest Ada full-repair
        expect Ada kit 2
    """
    duel(script, ada, dice="typed")


def test_the_odds_count_criticals_reliable_riders_and_defences(duel):
    ada = gear(mod("damage", 2), weapon=GUN | {"damage": "1d6 kinetic", "reliable": 2})
    rex = gear(mod("taken", -1)) | {"armor": 1}
    (shown,) = odds(duel("turn Ada", ada, rex), "skirmish at Rex")
    # 12 faces hit for a d6, one for the better of two, and a miss's 2 is all stopped.
    assert shown.chance == Fraction(13, 20)
    assert shown.harm == pytest.approx(12 / 20 * 3.5 + 1 / 20 * 161 / 36)


def test_the_odds_of_a_save_and_of_overkill(duel):
    ada = {"weapons": [GUN | {"damage": "1d3 kinetic", "overkill": True}], "actions": [BOMB]}
    session = duel("turn Ada", ada)
    assert odds(session, "bomb at Rex")[0].harm == pytest.approx(9 / 20 * 4 + 11 / 20 * 2)
    assert odds(session, "skirmish at Rex")[0].harm == pytest.approx(12 / 20 * 2.5 + 2.75 / 20)


def test_house_rules_reach_the_hooks_in_a_released_copy_of_the_ruleset(tmp_path):
    path, base = tmp_path / "house.toml", ROOT / "tests/storage/released/1/rulesets/my-lancer"
    rules = """
        modifiers.furious = { name = "Furious", rolls = ["damage"], value = 3 }
        modifiers.padded = { name = "Padded", rolls = ["taken"], value = -1 }
    """
    path.write_text(f"extends = '{base}'\nname = 'House'\n{rules}", encoding="utf-8")
    session = fight(path, player("Ada", **armed()), enemy("Rex", kind="npc"), dice="typed")
    play(session, SHOOT + "roll 12\nexpect Rex hp 4")
