"""Items given as plain features: saving, undo, no map and other edges that gear/ leaves out.

Evasion and E-Defense are 8, and the Save Target is 10.
"""

import json
from fractions import Fraction

import pytest

from playing import enemy, fight, odds, offers, play, player, who
from roundkeeper.cli import main
from roundkeeper.storage import saves

GUN = {"name": "Gun", "damage": "4 kinetic", "range": 10}
PISTOL = GUN | {"name": "Pistol", "size": "auxiliary", "mount": "side"}
BLADE = {"name": "Blade", "damage": "4 kinetic", "type": "melee"}
MAUL = BLADE | {"name": "Maul", "damage": "7 kinetic", "size": "heavy"}
KNIFE = BLADE | {"name": "Fold Knife", "size": "auxiliary"}
MAP = {"size": "20x7"}


def mech(name, *features, weapons=(GUN,), **stats):
    return player(name, features=list(features), weapons=list(weapons), **stats)


def npc(name, **stats):
    return enemy(name, **{"kind": "npc", "hp": 40, "weapons": [GUN]} | stats)


def played(script, *combatants, dice="typed", **top):
    session = fight("lancer", *combatants, dice=dice, **top)
    session.played = play(session, script)
    return session


def reopened(session, tmp_path):
    (path := tmp_path / "save.toml").write_text(saves.dump(session.history), encoding="utf-8")
    return saves.open_fight(path).session


def test_stuncrown_forces_two_saves_on_foes_in_the_open():
    script = """
        paint heavy-cover E3
        turn Ada
        do stuncrown
        roll 9 10
        expect Rex has jammed
        expect Rex lacks impaired
        expect Ada stuncrown 2
        end
        turn Rex
        expect Rex has jammed
        end
        expect Rex lacks jammed
    """
    ada = mech("Ada", "StunCrown", hex="C3", engineering=2)
    others = npc("Rex", hex="A3"), npc("Hid", hex="F3"), npc("Far", hex="C7"), mech("Bo", hex="C2")
    log = played(script, ada, *others, map=MAP).played
    assert [name for name in ("Rex", "Hid", "Far", "Bo") if f"{name}'s Agility" in log] == ["Rex"]


def test_stuncrown_asks_who_is_near_and_survives_a_save_and_an_undo(tmp_path):
    session = played("turn Ada\ndo stuncrown", mech("Ada", "StunCrown"), npc("Rex"), npc("Zed"))
    script = """
        choose Zed
        undo
        choose Rex
        choose nobody
        roll 10
    """
    play(session := reopened(session, tmp_path), script)
    script = """
        roll 9
        expect Rex has impaired
        expect Rex lacks jammed
        expect Zed lacks impaired
        expect Ada stuncrown 1
    """
    play(reopened(session, tmp_path), script)


def test_duelist_is_gone_after_a_swing_that_finds_nothing():
    script = "effect Rex invisible\nturn Ada\ndo skirmish\nroll 1\nexpect Ada duelist-1 0"
    played(script, mech("Ada", "Duelist 1", weapons=[BLADE]), npc("Rex"))


@pytest.mark.parametrize(("weapon", "hex"), [("Blade", "D3"), ("Maul", "F3")])
def test_executioner_is_not_offered_without_a_heavy_weapon_and_a_second_target(weapon, hex):
    ada = mech("Ada", "Executioner 1", weapons=[BLADE, MAUL], hex="C3")
    script = f"turn Ada\ndo skirmish at Rex with {weapon}\nroll 12"
    session = played(script, ada, npc("Rex", hex="B3"), npc("Zed", hex=hex), map=MAP)
    assert "Ada backswing-cut" not in offers(session)


def test_fold_knife_teleports_after_a_critical_and_draws_no_overwatch():
    script = """
        turn Ada
        refuse do fold-knife to E3
        do skirmish
        roll 19
        refuse react Ada fold-knife to E3
        force do skirmish
        roll 20
        refuse react Ada fold-knife to F3
        react Ada fold-knife to E3
        expect Ada move 4
    """
    ada = mech("Ada", "Fold Knife", weapons=[KNIFE], hex="C3")
    session = played(script, ada, npc("Rex", hex="D3"), map=MAP)
    assert (who(session, "Ada").hex, offers(session)) == ("E3", [])


def test_fold_knife_with_no_map_forgets_the_range():
    script = """
        turn Ada
        do skirmish range=1
        hit 3 critical
        react Ada fold-knife
        expect pair Ada Rex range 0
    """
    played(script, mech("Ada", "Fold Knife", weapons=[KNIFE]), npc("Rex"), dice="off")


def test_each_turret_answers_an_allys_hit_once_a_round_with_its_owners_reaction():
    script = """
        turn Ada
        refuse do turret-drones hex=P3 because beyond
        do turret-drones hex=E2
        expect Turret Drone hp 5
        expect Ada turret-drones 2
        do skirmish at Rex
        roll 12
        refuse react Ada turret-attack
        force do turret-drones hex=E4
        end
        force turn Bo
        do skirmish at Rex
        roll 12
        react Ada turret-attack
        expect Rex hp 29
        do invade at Rex
        roll 12
        refuse react Ada turret-attack
        end
        force turn Cy
        do skirmish at Rex
        roll 12
        react Ada turret-attack
        expect Rex hp 22
        end
        force turn Bo
        do skirmish at Rex
        roll 12
        refuse react Ada turret-attack
    """
    side = mech("Ada", "Turret Drones", hex="C3"), mech("Bo", hex="C5"), mech("Cy", hex="C1")
    played(script, *side, npc("Rex", hex="H3"), npc("Zed", hex="T1"), map=MAP)


@pytest.mark.parametrize(("range", "offered"), [(0, True), (10, True), (11, False)])
def test_with_no_map_a_turret_is_offered_unless_known_to_be_too_far(range, offered):
    script = f"""
        turn Ada
        do turret-drones
        end
        pair Turret Drone Bo range {range}
        force turn Bo
        do skirmish at Rex
        hit 4
    """
    session = played(script, mech("Ada", "Turret Drones"), mech("Bo"), npc("Rex"), dice="off")
    assert offers(session) == ["Ada turret-attack"] * offered


def test_bulwark_mods_cross_difficult_ground_until_system_trauma_takes_them():
    script = """
        paint difficult B3 C3
        paint water D3 E3
        turn Ada
        do move to E3
        end
        damage Ada 10
        roll 3 5
        force turn Ada
        do move to D3
        expect Ada move 2
    """
    played(script, mech("Ada", "Bulwark Mods", hex="A3"), npc("Rex", hex="T3"), map=MAP)
    script = "turn Ada\ndo move 3 difficult=3\nexpect Ada move 1"
    played(script, mech("Ada", "Bulwark Mods"), npc("Rex"))


@pytest.mark.parametrize(("hex", "covered"), [("D3", True), ("B3", False), ("E3", False)])
def test_guardian_covers_an_ally_that_is_beside_it_and_not_in_front(hex, covered):
    side = mech("Ada", "Guardian", hex=hex), mech("Bo", hex="C3")
    session = played("force turn Rex", *side, npc("Rex", hex="J3"), map=MAP)
    assert odds(session, "skirmish at Bo")[0].modifiers == ["Hard cover +2 difficulty"] * covered
    assert odds(session, "skirmish at Ada")[0].modifiers == []


def test_with_no_map_the_odds_say_that_guardian_needs_a_range():
    session = played("force turn Rex", mech("Ada", "Guardian"), mech("Bo"), npc("Rex"))
    assert "Guardian counts only within 1" in odds(session, "skirmish at Bo")[0].doubts[0]
    play(session, "pair Ada Bo range 1\ndo skirmish at Bo\nroll 12 1 5\nexpect Bo hp 10")


def test_neurolink_rerolls_only_the_rounds_first_ranged_attack(tmp_path):
    ada = mech("Ada", "Neurolink", weapons=[GUN, BLADE])
    session = played("turn Ada\ndo skirmish with Blade\nroll 2", ada, npc("Rex"))
    assert "before Neurolink" in odds(session, "barrage at Rex with Gun")[0].doubts
    play(session, "force do skirmish with Gun\nroll 2")
    script = """
        pass
        expect Rex hp 40
        undo
        react Ada neurolink
        roll 12
        expect Rex hp 36
        force do skirmish with Gun
        roll 2
        refuse react Ada neurolink
        end
        turn Rex
        end
        turn Ada
        do skirmish with Gun
        roll 2
        react Ada neurolink
    """
    play(session := reopened(session, tmp_path), script + "roll 12")
    assert not odds(session, "barrage at Rex with Gun")[0].doubts


def test_with_dice_off_neurolink_reminds_the_table_once():
    script = "turn Ada\ndo skirmish\nmiss\nforce do skirmish\nmiss"
    log = played(script, mech("Ada", "Neurolink"), npc("Rex"), dice="off").played
    assert log.count("Ada may roll it again") == 1


def test_neurolink_covers_only_the_first_roll_of_an_area_and_then_leaves_the_odds():
    script = "turn Ada\ndo skirmish at Rex and Zed\nroll 12 2\nrefuse react Ada neurolink"
    ada = mech("Ada", "Neurolink", weapons=[GUN | {"blast": 1}])
    session = played(script + "\nexpect Rex hp 36", ada, npc("Rex"), npc("Zed"))
    assert not odds(session, "barrage at Rex")[0].doubts


def test_a_smoke_grenade_covers_its_hexes_until_the_throwers_next_turn_ends(tmp_path):
    script = """
        turn Ada
        refuse do smoke-grenade hex=I3 because beyond reach 5
        do smoke-grenade hex=H3
        expect Ada pattern-a-smoke-charges 2
        expect Far lacks in-smoke
    """
    ada = mech("Ada", "Pattern-A Smoke Charges", hex="C3")
    session = played(script, ada, npc("Rex", hex="J3"), npc("Far", hex="K3"), map=MAP)
    for one in (session, reopened(session, tmp_path)):
        assert odds(one, "skirmish at Rex")[0].modifiers == ["Soft cover +1 difficulty"]
    play(session, "undo\nredo\nend\nforce turn Ada")
    assert odds(session, "skirmish at Rex")[0].chance == Fraction(19, 40)
    play(session, "end\nexpect Rex lacks in-smoke")


def test_a_smoke_mine_arms_and_then_bursts_for_its_own_side():
    script = """
        turn Ada
        do smoke-mine hex=D3
        do move to D2
        expect Ada lacks in-smoke
        end
        turn Rex
        do move to E3
        end
        expect Rex lacks in-smoke
        turn Bo
        do move to C3
        expect Bo has in-smoke
        expect Rex has in-smoke
        end
        force turn Bo
        expect Bo has in-smoke
        end
        expect Bo lacks in-smoke
    """
    side = mech("Ada", "Pattern-A Smoke Charges", hex="C3"), mech("Bo", hex="A3")
    played(script, *side, npc("Rex", hex="G3"), map=MAP)


def test_with_no_map_smoke_asks_who_is_in_it():
    script = """
        turn Ada
        do smoke-mine
        end
        force turn Ada
        do move 1
        pass
        react Smoke Mine smoke-mine
        pass
        expect Ada has in-smoke
        do smoke-grenade
        choose Rex
        pass
        expect Rex has in-smoke
    """
    played(script, mech("Ada", "Pattern-A Smoke Charges"), npc("Rex"), dice="off")


@pytest.mark.parametrize("seed", range(3))
def test_the_app_rolls_and_plays_a_whole_fight_with_much_gear(seed):
    every = ["Neurolink", "StunCrown", "Turret Drones", "Hunter Lock", "Black ICE Module"]
    every += ["Gunslinger 3", "Executioner 1", "Duelist 1", "Auto-Cooler", "Guardian"]
    kit = {"features": every, "weapons": [GUN, PISTOL, MAUL, KNIFE], "run_by": "app"}
    sides = [player(name, hex=hex, **kit) for name, hex in (("Ada", "C3"), ("Bo", "C4"))]
    sides += [enemy(name, hex=hex, **kit) for name, hex in (("Rex", "H3"), ("Zed", "H4"))]
    session = played("rounds 4\ngo", *sides, dice="auto", map=MAP, seed=seed)
    assert "Victory for" in session.played or "round 4 is over" in session.played
    assert "Auto-Cooler" in session.played


def test_show_lists_features_with_their_support(tmp_path, capsys):
    session = played("", mech("Ada", "StunCrown", {"name": "Lucky Charm"}), npc("Rex"))
    (path := tmp_path / "save.toml").write_text(saves.dump(session.history), encoding="utf-8")
    assert main(["show", str(path), "--json"]) == 0
    ada = json.loads(capsys.readouterr().out)["combatants"][0]
    assert [(one["name"], one["support"]) for one in ada["features"]] == [
        ("StunCrown", "automatic"),
        ("Lucky Charm", "manual"),
    ]
    assert ada["pools"]["stuncrown"] == 2


def test_a_fight_without_features_asks_no_hook():
    ref = played("", mech("Ada"), npc("Rex")).ref
    assert not (ref.hooked or ref.watchers or ref.upkept)
