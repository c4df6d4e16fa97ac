"""The hooks and procedures by which gear bends an attack, or what it does, each played once."""

from fractions import Fraction

import pytest

from playing import enemy, odds, offers, play, player, who
from roundkeeper.engine.base.errors import RoundkeeperError

GUN = {"name": "Gun", "damage": "1d6 kinetic", "range": 10}
SHOOT = "turn Ada\ndo skirmish at Rex\n"
TOR = enemy("Tor", kind="npc", hp=40)
OPEN = {"size": "14x5"}


def mod(hook, unit, value=1, **more):
    return {"rolls": [hook], "value": value, "unit": unit, **more}


def kit(*modifiers, weapon=None, **feature):
    own = {"name": "Kit", "modifiers": list(modifiers), **feature}
    return {"weapons": [GUN | (weapon or {})], "features": [own]}


def on(event, *do, weapon=None, **more):
    return kit(triggers=[{"on": event, "do": list(do), **more}], weapon=weapon)


def call(name, **more):
    return {"call": f"lancer.{name}", **more}


def lost(session, name="Rex"):
    one = who(session, name)
    return one.max["hp"] - one.stats["hp"]


@pytest.mark.parametrize(
    ("modifiers", "faces", "harm", "mean"),
    [
        ([mod("damage", "base", 2)], "10 3", 5, 5.5),
        ([mod("damage", "no-base"), mod("damage", "base-d6", 2)], "10 3 4", 7, 7),
        ([mod("damage", "d6"), mod("damage", "no-bonus")], "10 3", 3, 3.5),
        ([mod("damage", "d6"), mod("damage", "maximum")], "10", 12, 12),
        ([mod("damage", "d6"), mod("damage", "average")], "10", 7, 7),
        ([mod("damage", "reliable", 4)], "10 2", 4, 4.5),
        ([mod("damage", "overkill")], "10 1 5", 5, 4),
    ],
)
def test_a_modifier_reshapes_the_damage_roll_and_the_odds(duel, modifiers, faces, harm, mean):
    assert lost(duel(f"{SHOOT}roll {faces}", kit(*modifiers), dice="typed")) == harm
    sure = duel("turn Ada", kit(*modifiers, mod("attack", "hit")), dice="typed")
    assert odds(sure, "skirmish at Rex")[0].harm == pytest.approx(mean)


def test_reliable_from_a_modifier_covers_a_miss(duel):
    assert lost(duel(f"{SHOOT}roll 2", kit(mod("damage", "reliable", 3)), dice="typed")) == 3


def test_each_overkill_reroll_can_add_a_die_that_may_itself_be_rerolled(duel):
    drill = kit(mod("damage", "overkill-d6"), weapon={"overkill": True})
    session = duel(f"{SHOOT}roll 10 1 4 1 2 6\nexpect Ada heat 2", drill, dice="typed")
    assert lost(session) == 4 + 2 + 6


@pytest.mark.parametrize(("dice", "said"), [("typed", "roll 10 6"), ("off", "hit 6")])
def test_damage_changes_type(duel, dice, said):
    ada = kit(mod("damage", "becomes", type="energy"))
    assert lost(duel(SHOOT + said, ada, {"resist": ["energy"]}, dice=dice)) == 3


def test_bonus_damage_changes_type_alone(duel):
    ada = kit(mod("damage", "", 2), mod("damage", "bonus-becomes", type="burn"))
    duel(f"{SHOOT}roll 10 3\nexpect Rex hp 35\nexpect Rex burn 2", ada, dice="typed")


@pytest.mark.parametrize(("dice", "said"), [("typed", "roll 15"), ("off", "hit")])
def test_tech_damage_adds_heat_and_plain_damage_does_not(duel, dice, said):
    ada = kit(mod("tech-damage", "", 2), mod("damage", "", 5))
    duel(f"turn Ada\ndo invade\n{said}\nexpect Rex heat 4\nexpect Rex hp 40", ada, dice=dice)


@pytest.mark.parametrize(("first", "heat"), [("10 3", 2), ("2", 0)])
def test_a_flag_is_spent_by_the_first_roll_and_read_at_its_damage(duel, first, heat):
    ada = kit(
        mod("attack", "flag", limit={"turn": 1}),
        mod("damage", "base", 2, type="heat", when="'kit' in action.applied"),
        weapon={"attacks": 2},
    )
    duel(f"{SHOOT}roll {first} 10 3\nexpect Rex heat {heat}", ada, dice="typed")


@pytest.mark.parametrize(("choice", "faces", "harm"), [("", "10 1 3", 8), ("keep_lock", "10 3", 3)])
def test_damage_knows_that_lock_on_was_used_up(duel, choice, faces, harm):
    ada = kit(mod("damage", "", 5, when="action.locked"))
    script = f"effect Rex lock-on\nturn Ada\ndo skirmish at Rex {choice}\nroll {faces}"
    assert lost(duel(script, ada, dice="typed")) == harm


@pytest.mark.parametrize(
    ("modifier", "facts", "chance"),
    [
        (mod("attack", "no-difficulty"), "cover=hard", Fraction(13, 20)),
        (mod("aim", "ignore-cover", 2), "cover=hard", Fraction(13, 20)),
        (mod("aim", "ignore-cover", 1), "cover=soft", Fraction(13, 20)),
        (mod("aim", "seeking"), "cover=hard", Fraction(13, 20)),
        (mod("aim", "smart"), "", Fraction(9, 20)),
        (mod("attack", "fumble", 10), "", Fraction(1, 2)),
        (mod("attack", "face", 8), "", 1),
        (mod("attack", "face", 7), "", 0),
    ],
)
def test_the_odds_see_how_it_is_aimed(duel, modifier, facts, chance):
    session = duel("turn Ada", kit(modifier), {"edef": 12})
    assert odds(session, f"skirmish at Rex {facts}")[0].chance == chance


def test_ignoring_soft_cover_leaves_hard_cover_and_engaged_can_be_ignored(duel):
    ada = kit(mod("aim", "ignore-cover"), mod("aim", "ignore-engaged"))
    session = duel("effect Ada engaged\nturn Ada", ada)
    assert odds(session, "skirmish at Rex cover=hard")[0].roll.startswith("d20-2d6kh1 ")


def test_a_fumble_misses_whatever_the_total_and_a_set_face_is_not_thrown(duel):
    clumsy = kit(mod("attack", "fumble", 2), mod("attack", "", 10))
    assert lost(duel(f"{SHOOT}roll 2", clumsy, dice="typed")) == 0
    assert lost(duel(f"{SHOOT}roll 2 5", kit(mod("attack", "face", 20)), dice="typed")) == 5


def test_any_hit_can_be_a_critical(duel):
    assert lost(duel(f"{SHOOT}roll 8 2 5", kit(mod("attack", "critical")), dice="typed")) == 5


@pytest.mark.parametrize("hook", ["aim", "wield"])
def test_a_barred_attack_is_refused_in_the_modifiers_words(duel, hook):
    with pytest.raises(RoundkeeperError, match="too cold"):
        duel("turn Ada\ndo skirmish at Rex with Gun", kit(mod(hook, "barred", name="too cold")))


def test_a_superheavy_can_be_allowed_to_skirmish(duel):
    ada = kit(mod("wield", "allowed"), weapon={"size": "superheavy", "attacks": 0})
    assert lost(duel(f"{SHOOT}hit 5", ada)) == 5


def test_an_area_spares_whom_a_modifier_says(duel):
    cover = {"on": "spared", "do": [{"apply": "soft-cover", "to": "target"}]}
    ada = kit(
        mod("aim", "spared", when="not hostile(me, target)"), triggers=[cover], weapon={"line": 9}
    )
    script = "turn Ada\ndo skirmish at Bo and Rex\nroll 10 4\nexpect Bo hp 10\nexpect Rex hp 36"
    session = duel(script, ada, others=[player("Bo")], dice="typed")
    assert [one.name for one in who(session, "Bo").effects] == ["soft-cover"]


def test_a_shot_is_measured_from_another_and_pierces(duel):
    spotter = player("Bo", hex="J3", features=kit(mod("aim", "origin", by="ally"))["features"])
    ada, rex = {"weapons": [GUN | {"range": 3}], "hex": "A3"}, {"hex": "L3"}
    assert lost(duel(f"{SHOOT}hit 4", ada, rex, [spotter], map=OPEN)) == 4
    with pytest.raises(RoundkeeperError, match="beyond reach 3"):
        duel(SHOOT, ada, rex, map=OPEN)
    line = [TOR | {"hex": "C3"}, enemy("Far", hex="G3")]
    lance = kit(mod("aim", "pierces")) | {"hex": "A3"}
    session = duel(f"{SHOOT}roll 10 10 4", lance, {"hex": "E3"}, line, map=OPEN, dice="typed")
    assert [lost(session, name) for name in ("Rex", "Tor", "Far")] == [4, 4, 0]


def test_two_targets_share_one_damage_roll(duel):
    script = (
        "turn Ada\ndo skirmish at Rex and Tor\nroll 10 10 4\nexpect Rex hp 36\nexpect Tor hp 36"
    )
    duel(script, {"weapons": [GUN | {"targets": 2}]}, others=[TOR], dice="typed")


def test_a_weapon_forces_saves_in_place_of_its_attack(duel):
    ada = {"weapons": [GUN | {"forces": "hull", "all_or_nothing": True, "blast": 2}]}
    script = "turn Ada\ndo skirmish at Rex and Tor\nroll 5 2 18\nexpect Rex hp 35\nexpect Tor hp 40"
    duel(script, ada, others=[TOR], dice="typed")
    assert odds(duel("turn Ada", ada), "skirmish at Rex")[0].harm == pytest.approx(0.45 * 3.5)


@pytest.mark.parametrize(("face", "prone"), [(2, ["prone"]), (18, [])])
def test_a_failed_save_runs_the_actions_on_hit(duel, face, prone):
    stamp = {"name": "Stamp", "type": "quick", "data": {"damage": "4", "save": "hull"}}
    stamp["on_hit"] = [{"apply": "prone", "to": "target"}]
    session = duel(f"turn Ada\ndo stamp\nroll {face}", {"actions": [stamp]}, dice="typed")
    assert [one.name for one in who(session, "Rex").effects] == prone


@pytest.mark.parametrize(
    ("event", "do", "dice", "said", "harm"),
    [
        ("attacking", call("sway", value=1), "typed", "roll 5 3 4", 4),
        ("attacking", call("turn-aside"), "typed", "", 0),
        ("attacking", call("turn-aside"), "off", "", 0),
        ("rolled", call("turn-aside"), "typed", "roll 15", 0),
        ("rolled", call("turn-aside"), "off", "hit 5", 0),
        ("rolled", call("make-critical"), "typed", "roll 9 2 6", 6),
        ("rolled", call("roll-again"), "typed", "roll 2 15 4", 4),
        ("rolled", call("roll-again", when="action.outcome == 'miss'"), "off", "miss\nhit 4", 4),
    ],
)
def test_a_rule_meddles_with_an_attack_under_way(duel, event, do, dice, said, harm):
    assert lost(duel(f"{SHOOT}{said}\nend", on(event, do), dice=dice)) == harm


def test_a_secondary_attack_pays_nothing_and_knows_who_was_hit(duel):
    chain = {
        "select": {"who": "foe", "when": "not lancer_struck(target)", "most": 1},
        "do": [call("strike-again", to="target", note="no-bonus half")],
    }
    ada = on("after-hit", chain, weapon={"loading": True, "heat_self": "1", "bonus": "2"})
    script = f"{SHOOT}roll 10 4 10 6\nend\nexpect Rex hp 34\nexpect Tor hp 37\nexpect Ada heat 1"
    duel(script, ada, others=[TOR], dice="typed")


@pytest.mark.parametrize(
    ("do", "harm"),
    [
        (call("soften", value="lancer_incoming() - 6"), 5),
        (call("soften", note="resistance"), 4),
        (call("soften", note="immunity"), 0),
    ],
)
def test_damage_from_any_source_can_be_softened(duel, do, harm):
    assert lost(duel("damage Ada 8", on("incoming", do) | {"armor": 1}), "Ada") == harm


def test_an_ally_takes_the_damage_instead(duel):
    leap = {"name": "Leap", "type": "reaction", "windows": ["ally-incoming"]}
    bo = player("Bo", armor=2, actions=[leap | {"do": [call("take-instead")]}])
    script = "force turn Rex\ndo skirmish at Ada\nhit 6\nreact Bo leap\nend"
    duel(f"{script}\nexpect Ada hp 10\nexpect Bo hp 6", others=[bo])


def test_the_dealer_can_halve_what_it_deals_before_armor(duel):
    assert lost(duel(f"{SHOOT}hit 8", kit(mod("taken", "half", by="attacker")), {"armor": 1})) == 3


def test_a_rule_knows_what_was_taken(duel):
    ada = on("harmed", {"heal": "{lancer_took('energy')}", "type": "overshield"})
    duel(
        "damage Ada 3\nexpect Ada overshield 0\ndamage Ada 2 energy\nexpect Ada overshield 2",
        ada,
    )


def test_structure_and_stress_can_be_saved_at_the_last_moment(duel):
    ada = on("breaking", {"heal": "1"}, limit={"scene": 1})
    script = "damage Ada 25\nexpect Ada structure 4\nexpect Ada hp 1\ndamage Ada 14"
    duel(f"{script}\nexpect Ada structure 2\nexpect Ada hp 7", ada)
    ada = on("overheating", {"heal": "{heat}", "type": "heat"}, limit={"scene": 1})
    script = "damage Ada 7 heat\nexpect Ada stress 4\nexpect Ada heat 0\ndamage Ada 7 heat"
    duel(f"{script}\nexpect Ada stress 3\nexpect Ada heat 1", ada)


def test_a_mech_fights_on_with_no_structure_until_a_check_ends_it(duel):
    script = "set Ada structure 1\ndamage Ada 30\nroll 6 6 6 6\nheal Ada 5\nexpect Ada hp 0"
    session = duel(script, kit(mod("last-structure", "")), dice="typed")
    assert (who(session, "Ada").stats["structure"], who(session, "Ada").out) == (0, "")
    play(session, "damage Ada 1\nroll 1 6 6 6")
    assert who(session, "Ada").out


@pytest.mark.parametrize(("size", "effects"), [(1, ["prone"]), (2, [])])
def test_immunity_to_a_condition_can_depend_on_who_gives_it(duel, size, effects):
    proof = mod("condition", "immunity", when="'prone' in action.stakes and target.size < size")
    trip = {
        "name": "Trip",
        "type": "quick",
        "target": "enemy",
        "do": [{"apply": "prone", "to": "target"}],
    }
    session = duel("force turn Rex\ndo trip", kit(proof) | {"size": size}, {"actions": [trip]})
    assert [one.name for one in who(session, "Ada").effects] == effects


def test_a_condition_is_echoed_for_as_long_and_cleansed(duel):
    ada = on("applied", call("echo", to="target", note="shredded"), by="foe", of=["impaired"])
    session = duel("turn Ada\ndo invade\nhit\nend", ada)
    assert "shredded" in [one.name for one in who(session, "Rex").effects]
    play(session, "turn Rex\nend")
    assert not who(session, "Rex").effects
    session = duel(
        "effect Ada jammed\neffect Ada prone\nturn Ada", on("turn-start", call("cleanse"))
    )
    assert [one.name for one in who(session, "Ada").effects] == ["prone"]


def test_a_rule_offers_overwatch_at_full_range_and_a_second_use_of_it(duel):
    ada = kit(
        mod("aim", "full-range", when="lancer_provoked() == 'guard'"),
        mod("overwatches", ""),
        mod("reactions", ""),
        triggers=[
            {"on": "attacking", "by": "foe", "do": [call("provoke", to="target", note="guard")]}
        ],
    )
    rex = {"weapons": [GUN | {"attacks": 3}]}
    session = duel("pair Ada Rex range 8\nforce turn Rex\ndo skirmish at Ada", ada, rex)
    play(session, "react Ada overwatch\nhit 2\nmiss\nreact Ada overwatch\nhit 2\nmiss")
    assert lost(session) == 4
    assert "Ada overwatch" not in offers(session)


def test_an_invited_ally_takes_a_quick_action_as_a_reaction(duel):
    ada = on("done", {"select": {"who": "ally"}, "do": [{"event": "invited", "to": "target"}]})
    script = "turn Ada\ndo lock-on\nreact Bo skirmish at Rex\nhit 5"
    assert lost(duel(script, ada, others=[player("Bo")])) == 5


def test_a_full_action_after_brace_but_not_two_quick_ones(duel):
    ada, braced = (
        kit(mod("after-brace", "")),
        "force turn Rex\ndo skirmish\nhit 2\nreact Ada brace\nend\n",
    )
    assert lost(duel(f"{braced}turn Ada\ndo barrage\nhit 5", ada)) == 5
    with pytest.raises(RoundkeeperError, match="one quick after Brace"):
        duel(f"{braced}turn Ada\ndo lock-on\ndo skirmish", ada)


def test_the_turn_remembers_attacks_and_forced_saves(duel):
    shove = call("force-save", to="target", note="hull -1")
    count = {
        "say": "{[lancer_made('ranged'), lancer_made('save'), lancer_fired('Gun'), lancer_empty()]}"
    }
    ada = kit(
        triggers=[{"on": "firing", "do": [shove]}, {"on": "turn-end", "do": [count]}],
        weapon={"loading": True},
    )
    played = duel(f"{SHOOT}roll 12 3 2\nend", ada, dice="typed").played
    assert "12 - 3 (d6) = 9 against 10, failed" in played
    assert "1, 1, 1, 1" in played


@pytest.mark.parametrize(
    ("tags", "effects"), [(["ai"], {"cascade"}), (["ai", "no-cascade"], set())]
)
def test_an_ai_cascades_on_a_1_after_a_check(duel, tags, effects):
    session = duel("damage Ada 10\nroll 6 1", kit(mod("speed", ""), tags=tags), dice="typed")
    assert {one.name for one in who(session, "Ada").effects} == {"impaired", *effects}
    play(session, "turn Ada\ndo shut-down")
    assert "cascade" not in [one.name for one in who(session, "Ada").effects]


def test_talents_stop_while_an_ai_has_control(duel):
    ada = kit(mod("attack", "", 2), tags=["ai"], when="piloting")
    session = duel("turn Ada\ndo hand-over", ada)
    assert odds(session, "skirmish at Rex")[0].chance == Fraction(13, 20)
    play(session, "do take-back")
    assert odds(session, "skirmish at Rex")[0].chance == Fraction(15, 20)


def test_limited_uses_are_replenished(duel):
    ada = kit(
        mod("damage", "", 1, spends=True),
        uses={"limited": 3},
        triggers=[{"on": "turn-end", "do": [call("replenish", value=1)]}],
        weapon={"limited": 2},
    )
    session = duel(f"set Ada kit 1\n{SHOOT}hit 3\nend\nexpect Ada kit 1", ada)
    assert who(session, "Ada").weapons[0]["spent"] == 0


@pytest.mark.parametrize(("said", "harm"), [("roll 5 2", 5), ("pass\nroll 2", 0)])
def test_with_dice_off_a_features_saves_are_still_offered(duel, said, harm):
    stamp = {"type": "quick", "data": {"damage": "1d6", "save": "hull"}}
    stamp["on_hit"] = [{"apply": "prone", "to": "target"}]
    session = duel(f"turn Ada\ndo stamp\n{said}", kit(actions={"stamp": stamp}))
    assert (lost(session), [one.name for one in who(session, "Rex").effects]) == (harm, ["prone"])


def test_a_meltdown_can_leave_its_blast_to_a_rule(duel):
    script = "pair Ada Rex range 1\neffect Ada meltdown\nturn Ada\nend"
    session = duel(script, kit(mod("own-blast", "")), dice="auto")
    assert (bool(who(session, "Ada").out), lost(session)) == (True, 0)


def test_the_odds_of_a_second_attack_know_that_an_aim_is_spent(duel):
    ada = kit(mod("aim", "ignore-cover", 2, limit={"turn": 1}), weapon={"attacks": 2})
    first, second = odds(duel("turn Ada", ada), "skirmish at Rex cover=hard")
    assert (first.roll[:4], second.roll[:7]) == ("d20 ", "d20-2d6")


def test_a_weapon_is_picked_by_its_type(duel):
    snipe = {"type": "quick", "weapons": 1, "attack": "weapon", "target": "enemy"}
    ada = kit(actions={"snipe": snipe | {"weapon_when": "lancer_type('rifle')"}})
    assert lost(duel("turn Ada\ndo snipe\nhit 3", ada)) == 3


def test_a_grenade_pays_for_the_range_that_it_is_lent(duel):
    bomb = {"name": "Bomb", "type": "quick", "data": {"damage": "4", "save": "hull", "range": 5}}
    ada = kit(mod("range", "", 10, spends=True), uses={"round": 1}) | {"actions": [bomb]}
    duel(
        "turn Ada\ndo bomb range=12\nroll 2\nexpect Rex hp 36\nexpect Ada kit 0", ada, dice="typed"
    )
