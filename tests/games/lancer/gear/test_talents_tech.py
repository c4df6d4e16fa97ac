"""Grease Monkey, Hacker and Technophile."""

from piloting import accuracy, pilot
from playing import play
from sparring import GUN, ally, npc, played

ROCKET = GUN | {"limited": 2, "spent": 2}


def test_grease_monkey_1_buys_a_use_of_everything_limited():
    script = """
        set Ada stuncrown 0
        refuse rest Bo unsanctioned-capacity-upgrade
        rest Ada unsanctioned-capacity-upgrade
        expect Ada repairs 3
        expect Ada Gun.spent 1
        expect Ada stuncrown 1
    """
    played(script, pilot("grease-monkey-1", "stuncrown", weapons=[ROCKET]), ally(), npc())


def test_grease_monkey_2_stabilizes_away_what_others_caused():
    script = """
        effect Ada impaired from Rex
        effect Ada jammed from Rex
        effect Ada lock-on from Rex
        effect Ada shredded from Rex
        effect Ada slowed from Ada
        turn Ada
        do stabilize
        expect Ada lacks impaired
        expect Ada lacks jammed
        expect Ada lacks lock-on
        expect Ada has shredded
        expect Ada has slowed
    """
    played(script, pilot("grease-monkey-2"), npc())


def test_grease_monkey_3_supplies_the_side_once_a_mission():
    script = """
        set Ada structure 2
        set Bo structure 3
        rest Ada friends-in-high-places
        expect Ada structure 3
        expect Bo structure 4
        expect Bo Gun.spent 1
        expect Ada repairs 5
        rest Ada rest
        refuse rest Ada friends-in-high-places
        rest Ada full-repair
        rest Ada friends-in-high-places
    """
    played(script, pilot("grease-monkey-3"), ally(weapons=[ROCKET]), npc())


def test_hacker_1_makes_a_locked_target_choose():
    ada, rex = pilot("hacker-1", hex="C3"), npc(hex="F3")
    hit = "turn Ada\ndo lock-on\ndo invade\nroll 12 1\n"
    played(f"{hit}choose Heat\nexpect Rex heat 4", ada, rex)
    played(f"{hit}choose Pushed\nchoose I3\nexpect Rex hex I3\nexpect Rex heat 2", ada, rex)
    played("turn Ada\ndo invade\nroll 12\nend\nexpect Rex heat 2", ada, rex)


def test_hacker_2_jams_a_cockpit_until_it_is_fixed():
    script = """
        turn Ada
        do jam-cockpit
        roll 12
        expect Rex heat 2
        expect Rex lacks impaired
        end
        turn Rex
        refuse do dismount
        do fix-cockpit
        roll 10
        expect Rex lacks cockpit-jammed
    """
    played(script, pilot("hacker-2"), npc(kind="mech"))


def test_hacker_2_disables_life_support_until_it_is_rebooted():
    script = """
        turn Ada
        do disable-life-support
        roll 12
        end
        react Rex save hull against=10 damage=4
        roll 12 3
        expect Rex hp 36
        turn Rex
        do reboot-life-support
        roll 10
        expect Rex lacks life-support-off
    """
    played(script, pilot("hacker-2"), npc())


def test_hacker_2_cuts_off_tech_until_a_shut_down():
    script = """
        turn Ada
        do hack-slash at Rex
        roll 12
        do lock-on at Rex
        end
        turn Zed
        refuse do bolster at Rex
        end
        turn Rex
        refuse do lock-on
        do reboot-computer
        roll 9
        expect Rex has computer-locked
        do shut-down
        expect Rex lacks computer-locked
    """
    played(script, pilot("hacker-2"), npc(), npc("Zed"))


def test_hacker_3_burns_for_the_targets_heat_before_it_overheats():
    script = """
        set Rex heat 5
        effect Rex lock-on
        turn Ada
        do last-argument-of-kings
        roll 12 1
        choose Heat
        roll 6
        expect Rex burn 5
        expect Rex hp 35
        expect Rex heat 1
        expect Ada quick 0
    """
    played(script, pilot("hacker-3"), npc(stress=2))


def test_technophile_2_rerolls_one_check_or_save_a_round():
    script = """
        react Ada save hull against=10 damage=4
        roll 2
        react Ada technophile-2
        roll 12
        expect Ada hp 8
        react Ada save hull against=10 damage=4
        roll 2
        expect Ada hp 4
    """
    played(script, pilot("technophile-2"), npc())


def test_technophile_1_brings_an_ai_that_has_no_talents_and_can_cascade():
    session = played("turn Ada\ndo hand-over", pilot("technophile-1", "duelist-1"), npc())
    assert accuracy(session, "skirmish with Blade") == [0]
    play(session, "damage Ada 10\nroll 6 1\nexpect Ada has cascade")
    played("turn Ada\nrefuse do hand-over", pilot("duelist-1"), npc())


def test_technophile_3_lends_its_talents_and_never_cascades():
    session = played("turn Ada\ndo hand-over", pilot("technophile-3", "duelist-1"), npc())
    assert accuracy(session, "skirmish with Blade") == [1]
    assert "cascade" not in play(session, "damage Ada 10\nroll 6\nend")
