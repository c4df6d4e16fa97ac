"""The core bonuses of HORUS and Harrison Armory."""

from piloting import accuracy, pilot
from playing import play, who
from sparring import GUN, ally, npc, played

NET = GUN | {"inflicts": "slowed", "save": "agility"}


def test_the_lesson_of_disbelief_hardens_e_defense_and_systems_rolls():
    script = """
        expect Ada edef 10
        react Ada save systems against=10 damage=4
        roll 7 3
        expect Ada hp 8
    """
    played(script, pilot("the-lesson-of-disbelief"), npc())


def test_the_lesson_of_the_open_door_heats_the_first_to_fail_a_harder_save():
    script = """
        turn Ada
        do skirmish
        roll 12 12
        expect Rex heat 0
        force do skirmish
        roll 12 11
        expect Rex heat 2
        force do skirmish
        roll 12 11
        expect Rex heat 2
    """
    played(script, pilot("the-lesson-of-the-open-door", weapons=[NET]), npc())


def test_the_lesson_of_the_held_image_locks_on_as_an_allys_turn_starts():
    script = """
        turn Bo
        refuse react Ada lesson-of-the-held-image at Far
        react Ada lesson-of-the-held-image at Rex
        expect Rex has lock-on
        end
        force turn Cy
        refuse react Ada lesson-of-the-held-image at Rex
    """
    friends = ally(hex="A1"), ally("Cy", hex="A5")
    played(
        script,
        pilot("the-lesson-of-the-held-image", hex="C3"),
        *friends,
        npc(hex="G3"),
        npc("Far", hex="T3"),
    )


def test_the_lesson_of_thinking_tomorrows_thought_sharpens_one_melee_attack_on_the_hacked():
    ada = pilot("the-lesson-of-thinking-tomorrows-thought")
    session = played(
        "turn Ada\ndo invade at Rex\nroll 12", ada, npc(armor=2, resist=["all"]), npc("Zed")
    )
    assert accuracy(session, "skirmish at Zed with Blade") == [0]
    assert accuracy(session, "skirmish at Rex with Gun") == [0]
    script = """
        do skirmish at Rex with Blade
        roll 5 3
        expect Rex hp 36
        force do skirmish at Rex with Blade
        roll 12
        expect Rex hp 35
    """
    play(session, script)


def test_the_lesson_of_transubstantiation_vanishes_until_its_next_turn():
    script = """
        force turn Rex
        damage Ada 10
        roll 6
        refuse do skirmish at Ada
        end
        turn Ada
        end
        force turn Rex
        do skirmish at Ada
    """
    played(script, pilot("the-lesson-of-transubstantiation"), npc())


def test_the_lesson_of_transubstantiation_leaves_its_space_and_still_suffers_the_check():
    script = """
        force turn Rex
        do barrage at Ada
        roll 12
        pass
        roll 6
        expect Ada has impaired
        do move to C3
        end
        expect Ada hp 8
        turn Ada
        choose B3
        expect Ada hex B3
    """
    guns = [GUN | {"damage": "12 kinetic"}, GUN | {"name": "Spare"}]
    ada = pilot("the-lesson-of-transubstantiation", hex="C3")
    played(script, ada, npc(hex="F3", weapons=guns))


def test_the_lesson_of_transubstantiation_returns_with_no_choice_made_and_acts_only_then():
    script = """
        turn Ada
        damage Ada 22
        roll 6 6 6
        expect Ada structure 2
        refuse do move to B3
        refuse do skirmish
        end
        turn Rex
        do move to C3
        end
        turn Ada
        do lock-on
    """
    session = played(script, pilot("the-lesson-of-transubstantiation", hex="C3"), npc(hex="F3"))
    play(session, "expect Ada has engaged")
    assert who(session, "Ada").hex != who(session, "Rex").hex


def test_adaptive_reactor_buys_back_stress_when_cooling():
    script = """
        set Ada stress 2
        turn Ada
        do stabilize repair
        refuse react Ada adaptive-reactor
        force do stabilize cool
        react Ada adaptive-reactor
        expect Ada stress 3
        expect Ada repairs 2
    """
    played(script, pilot("adaptive-reactor"), npc())


def test_armory_sculpted_chassis_gives_cover_after_an_overcharge():
    script = """
        react Ada save engineering against=10 damage=4
        roll 7 3
        expect Ada hp 8
        turn Ada
        do overcharge
        do boost
        end
        turn Rex
    """
    session = played(script, pilot("armory-sculpted-chassis"), npc())
    assert accuracy(session, "skirmish at Ada") == [-1]
    play(session, "end\nforce turn Ada\nend\nforce turn Rex")
    assert accuracy(session, "skirmish at Ada") == [0]


def test_heatfall_coolant_system_stops_overcharge_at_one_die():
    played(
        "turn Ada\ndo overcharge\nroll 2\nexpect Ada heat 2",
        pilot("heatfall-coolant-system", overcharges=3),
        npc(),
    )


def test_integrated_ammo_feeds_adds_two_uses_to_weapons_and_systems():
    script = """
        expect Ada stuncrown 4
        set Ada Gun.spent 2
        turn Ada
        do skirmish
        roll 2
        end
        force turn Ada
        refuse do skirmish because no uses left
    """
    played(
        script, pilot("integrated-ammo-feeds", "stuncrown", weapons=[GUN | {"limited": 1}]), npc()
    )


def test_stasis_shielding_resists_damage_but_not_heat_after_overheating():
    script = """
        damage Ada 7 heat
        roll 6
        damage Ada 4
        damage Ada 2 heat
        expect Ada hp 8
        expect Ada heat 3
        turn Ada
        damage Ada 4
        expect Ada hp 4
    """
    played(script, pilot("stasis-shielding"), npc())


def test_superior_by_design_runs_cooler_and_is_never_impaired():
    script = """
        expect Ada heat_cap 8
        force turn Rex
        do invade
        roll 12
        expect Ada lacks impaired
    """
    played(script, pilot("superior-by-design"), npc())


def test_the_lesson_of_shaping_keeps_control_until_both_ais_cascade():
    script = """
        damage Ada 10
        roll 6 1
        expect Ada lacks cascade
        damage Ada 10
        roll 6 6 1
        expect Ada has cascade
    """
    second = {"name": "Second Mind", "tags": ["ai"]}
    played(script, pilot("the-lesson-of-shaping", "technophile-1", second), npc())
