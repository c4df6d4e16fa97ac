"""The Monarch and its licence. It is Size 2, with Save Target 10."""

import pytest

from playing import offers
from sparring import built, npc, played


def monarch(*systems, weapons=("Sharanga Missiles",), **more):
    return built("Monarch", systems=systems, weapons=weapons, **more)


def test_avenger_silos_follow_one_critical_a_round():
    script = """
        turn Ada
        do skirmish at Rex
        roll 20
        refuse react Ada avenger-silos at Rex because someone else
        react Ada avenger-silos at Zed
        expect Zed hp 37
        force do skirmish at Rex
        roll 20
        refuse react Ada avenger-silos at Zed
    """
    played(script, monarch(), npc(), npc("Zed"))


def test_avenger_silos_need_a_critical():
    session = played("turn Ada\ndo skirmish at Rex\nroll 19", monarch(), npc(), npc("Zed"))
    assert "Ada avenger-silos" not in offers(session)


@pytest.mark.parametrize(("shot", "hp"), [("\nroll 7 1", 37), ("keep_lock\nroll 15 1 1", 39)])
def test_seeking_payload_trades_lock_on_for_cover_armor_and_resistance(shot, hp):
    script = f"""
        turn Ada
        do lock-on at Rex
        do skirmish at Rex cover=hard {shot}
        expect Rex hp {hp}
    """
    played(script, monarch(), npc(armor=1, resist=["explosive"]))


def test_divine_punishment_reaches_everyone_named_with_one_roll():
    script = """
        paint wall F1 F2 F3 F4 F5 F6
        turn Ada
        do divine-punishment at Rex and Zed
        roll 3 9 10
        expect Rex hp 33
        expect Zed hp 36
        expect Off hp 40
        expect Ada core_power 0
    """
    played(script, monarch(hex="B2"), npc(hex="S2"), npc("Zed", hex="H3"), npc("Off", hex="H4"))


def test_javelin_rockets_hit_the_first_into_each_hex():
    script = """
        turn Ada
        refuse do javelin-rockets at H2 hex2=I2 because adjacent
        do javelin-rockets at H2 hex2=J2 hex3=H6
        end
        turn Rex
        do move to H2
        expect Rex hp 34
        do boost to J2
        expect Rex hp 34
        end
        turn Ada
        end
        turn Rex
        do move to H6
        expect Rex hp 34
    """
    played(script, monarch("Javelin Rockets", hex="B2"), npc(hex="K2"))


def test_javelin_rockets_are_offered_after_a_move_with_no_map():
    script = """
        turn Ada
        do javelin-rockets
        end
        turn Rex
        do move 2
        react Ada javelin-strike
        expect Rex hp 37
        expect Ada javelins 2
    """
    played(script, monarch("Javelin Rockets"), npc())


def test_tlaloc_class_nhp_rolls_each_miss_once_more_at_a_new_target():
    script = """
        turn Ada
        do tlaloc-protocol
        expect Ada heat 2
        refuse do move 1
        do skirmish at Rex
        roll 1
        refuse react Ada tlaloc-reroll at Rex because someone else
        react Ada tlaloc-reroll at Zed
        roll 1
        refuse react Ada tlaloc-reroll at Rex
        force do skirmish at Rex and Zed
        roll 12 1
        refuse react Ada tlaloc-reroll at Rex because hit already
        react Ada tlaloc-reroll at Off
        roll 12
        expect Off hp 37
    """
    played(script, monarch("TLALOC-Class NHP"), npc(), npc("Zed"), npc("Off"))


def test_tlaloc_class_nhp_offers_nothing_without_its_protocol():
    script = "turn Ada\ndo skirmish at Rex\nroll 1"
    assert not offers(played(script, monarch("TLALOC-Class NHP"), npc(), npc("Zed")))


def test_sharanga_missiles_attack_two_but_not_three():
    script = """
        turn Ada
        refuse do skirmish at Rex and Zed and Off
        do skirmish at Rex and Zed
        hit 3
        hit 3
        expect Rex hp 37
        expect Zed hp 37
    """
    played(script, monarch(), npc(), npc("Zed"), npc("Off"), dice="off")


def test_pinaka_missiles_cover_a_second_area_for_no_more_heat():
    script = """
        turn Ada
        do barrage at Rex
        roll 10 3 3
        refuse react Ada pinaka-missiles at L2 because overlap
        react Ada pinaka-missiles at O2
        roll 10 2 2
        expect Rex hp 34
        expect Zed hp 36
        expect Ada heat 2
    """
    ada = monarch(weapons=["Pinaka Missiles"], hex="B2")
    played(script, ada, npc(hex="J2"), npc("Zed", hex="P2"))


def test_pinaka_missiles_land_harder_after_the_next_round():
    script = """
        turn Ada
        do delayed-pinaka-missiles at J2 hex2=P5
        expect Ada heat 2
        expect Ada has slowed
        end
        turn Rex
        end
        turn Ada
        end
        expect Ada lacks slowed
        turn Rex
        do move to K2
        expect Rex hp 40
        end
        roll 10 4 4 4
        expect Rex hp 28
    """
    session = played(script, monarch(weapons=["Pinaka Missiles"], hex="B2"), npc(hex="M2"))
    assert [who.name for who in session.fight.combatants] == ["Ada", "Rex"]


def test_stabilizer_mod_gives_one_weapon_range_and_ordnance():
    script = """
        expect Ada "Sharanga Missiles.range" 20
        expect Ada "Assault Rifle.range" 10
        turn Ada
        do move 1
        refuse do skirmish at Rex with Sharanga Missiles because Ordnance
    """
    weapons = [{"name": "Sharanga Missiles", "mod": "Stabilizer Mod"}, "Assault Rifle"]
    played(script, monarch(weapons=weapons), npc())


def test_javelin_rockets_take_their_hexes_in_a_row():
    script = """
        turn Ada
        do javelin-rockets at H2 and J2 and H6
        end
        turn Rex
        do move to H2
        expect Rex hp 34
    """
    played(script, monarch("Javelin Rockets", hex="B2"), npc(hex="K2"))


def test_javelin_rockets_answer_to_their_own_name():
    script = """
        turn Ada
        do javelin-rockets
        end
        turn Rex
        do move 2
        react Ada javelin-rockets
        expect Rex hp 37
    """
    played(script, monarch("Javelin Rockets"), npc())


@pytest.mark.parametrize("word", ["tlaloc-protocol", "tlaloc-class-nhp"])
def test_tlaloc_class_nhp_rerolls_by_its_official_names(word):
    script = f"""
        turn Ada
        do tlaloc-protocol
        do skirmish at Rex
        roll 2
        react Ada {word} at Zed
        roll 15 3
        expect Zed hp 37
    """
    played(script, monarch("TLALOC-Class NHP", weapons=["Assault Rifle"]), npc(), npc("Zed"))
