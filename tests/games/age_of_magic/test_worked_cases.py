"""The game's own examples, and two derived from its rules, with scripted dice."""

from playing import enemy, fight, play, player

SWORD = {"name": "Sword", "attack": 3, "parry": 2, "damage": 10}
# Attack 12, parry 14, block 11, side-step 9, no reaction 7.
COGAN = player(
    "Cogan", st=4, co=3, combat=4, speed_bonus=1, weapon_skill=6, tactics=2.5, weapons=[SWORD]
) | {"dice_count": 0}
# Attack 9, shield block 10.5, axe parry 11, soak 7, resistance 8, pain 4, knock-back 6.
URLIK = enemy("Urlik", st=2, co=2, combat=4, speed_bonus=2, soak_bonus=1, armour=6, tactics=5) | {
    "athletics": 4,
    "skills": {"axe": 5, "shield": 5.5},
    "weapons": ["Axe", "Shield"],
    "dice_count": 0,
}


def duel():
    return fight("age-of-magic", COGAN, URLIK, dice="typed")


def test_two_dice_turn_a_basic_eight_into_thirteen_ap():
    play(duel(), "expect Cogan ap 8")
    session = fight("age-of-magic", COGAN | {"dice_count": 2}, dice="typed")
    play(session, "roll 3 3\nroll 6 5\nexpect Cogan ap 13")


def test_jenna_outranks_two_guards_and_chooses_when_to_phase():
    jenna = player("Jenna", initiative=5.5, dice_count=0)
    guards = [enemy(name, initiative=0.5) for name in ("Guard 1", "Guard 2")]
    session = fight("age-of-magic", jenna, *guards, dice="typed")
    play(
        session,
        """
        roll 4 5 3 2
        expect Jenna initiative 5.5
        expect Guard 1 initiative 3.5
        expect Guard 2 initiative -0.5
        pass
        """,
    )
    assert [(o.label, o.reason) for o in session.options()] == [
        ("Jenna", ""),
        ("Guard 1", ""),
        ("Guard 2", ""),
    ]


def test_a_hit_by_six_is_a_serious_wound_and_soak_makes_it_light():
    log = play(
        duel(),
        """
        turn Cogan
        do stand-and-attack at Urlik damage_dice=5
        roll 6 5 3 3 1
        expect Urlik wounds serious
        react Urlik soak
        expect Urlik wounds light
        """,
    )
    assert "Cogan hits Urlik by 6." in log
    assert "Cogan, damage 20: ST +4, weapon +10, margin +3, 5d6 (6, 5, 3, 3, 1) -15." in log
    assert "20 - resistance 8 (ST +2, armour +6) = 12" in log
    assert "Urlik, soak 7:" in log


def test_the_same_soak_with_dice_off_costs_one_ap():
    play(
        fight("age-of-magic", COGAN, URLIK),
        """
        turn Cogan
        do stand-and-attack at Urlik
        hit 20
        expect Urlik wounds serious
        react Urlik soak
        pass
        expect Urlik wounds light
        expect Urlik ap 7
        """,
    )


def test_attack_against_attack_has_no_defence_rolls():
    log = play(
        fight("age-of-magic", COGAN | {"weapon_skill": 5.5}, URLIK, dice="typed"),
        """
        turn Cogan
        do advance-and-attack at Urlik dice=1
        react Urlik stand-and-attack dice=1
        roll 1 2
        expect Cogan wounds ""
        expect Urlik wounds medium
        """,
    )
    assert "Cogan, attack 10:" in log
    assert "Urlik, attack 8:" in log
    assert "defence" not in log


def test_a_warning_answers_a_move_and_a_turn_answers_the_warning():
    log = play(
        fight("age-of-magic", enemy("Foe"), player("Cogan"), player("Erik")),
        """
        turn Foe
        do move
        react Cogan speak 3
        react Erik turn
        expect Foe ap 7
        expect Cogan ap 7
        expect Erik ap 7
        """,
    )
    assert "Erik (reaction): Turn" in log


def test_a_riposte_is_parried_in_its_turn():
    play(
        fight("age-of-magic", COGAN, URLIK),
        """
        turn Cogan
        do stand-and-attack at Urlik
        expect Cogan ap 5
        expect Urlik ap 8
        react Urlik parry with Axe
        expect Urlik ap 6
        miss
        react Urlik advance-and-attack with Axe
        expect Urlik ap 3
        react Cogan parry with Sword
        expect Cogan ap 3
        """,
    )


def test_a_whole_round():
    session = duel()
    assert session.options()[0].label == "Urlik"
    log = play(
        session,
        """
        set Cogan ap 13
        turn Cogan
        do advance-and-attack at Urlik
        react Urlik block dice=2
        roll 5 4
        expect Cogan ap 10
        expect Urlik ap 7

        react Urlik stand-and-attack dice=1
        refuse react Cogan parry because locked
        react Cogan side-step-dodge
        roll 2
        expect Cogan ap 9
        expect Urlik ap 4

        react Cogan stand-and-attack
        react Urlik parry with Axe dice=1
        roll 6
        expect Cogan ap 6
        expect Urlik ap 2
        refuse react Urlik advance-and-attack because "needs 3 AP, has 2"

        do advance-and-attack at Urlik damage_dice=5
        react Urlik block dice=2
        roll 1 1
        roll 6 5 3 3 1
        expect Urlik wounds serious
        expect Cogan ap 3
        expect Urlik ap 1

        react Urlik soak
        expect Urlik wounds light
        expect Urlik ap 0
        expect Urlik lacks staggered
        expect Urlik has prone
        expect Urlik impairment -1

        end
        turn Urlik
        refuse do move
        end
        expect round 2
        expect Cogan ap 8
        expect Urlik ap 7
        """,
    )
    results = [line.split(":")[0] for line in log.splitlines() if line.split()[0].endswith(",")]
    assert results[:12] == [
        *("Cogan, attack 12.5", "Urlik, block 13.5"),
        *("Urlik, attack 8", "Cogan, side-step dodge 9"),
        *("Cogan, attack 12", "Urlik, parry 14"),
        *("Cogan, attack 12.5", "Urlik, block 6.5"),
        *("Cogan, damage 20", "Urlik, soak 7", "Urlik, pain 7", "Urlik, knock-back 6"),
    ]


def test_a_fast_draw_leaves_enough_for_a_normal_cast_only():
    sword = SWORD | {"ready": False, "worn": "medium-on-back"}
    ann = player("Ann", ap=6, sleight_of_hand=2, co=3, dice_count=0, weapons=[sword])
    play(
        fight("age-of-magic", ann, dice="typed"),
        """
        turn Ann
        do ready-weapon fast dice=1
        roll 4
        expect Ann ap 4
        expect Ann Sword.ready yes
        refuse do cast prepared because "needs 5 AP, has 4"
        do cast
        expect Ann ap 1
        """,
    )
