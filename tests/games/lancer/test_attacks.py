import pytest

from playing import enemy, play, player

SID = enemy("Sid", kind="npc", hp=40)


def armed(**weapon):
    return {"weapons": [{"name": "Gun", **weapon}]}


def test_accuracy_and_difficulty_cancel_and_the_highest_die_counts(duel):
    session = duel(
        """
        effect Rex lock-on
        effect Ada impaired
        turn Ada
        do skirmish cover=hard
        roll 14 2 5
        roll 3
        expect Rex hp 37
        expect Rex lacks lock-on
        """,
        ada={"grit": 2},
        rex={"evasion": 11},
        dice="typed",
    )
    assert "14 + 2 - 5 (of 2, 5) = 11 against Evasion 11, hit" in session.played


def test_a_critical_keeps_the_best_half_of_twice_the_dice(duel):
    duel(
        "turn Ada\ndo skirmish accuracy=1\nroll 15 3\nroll 2 5 3 6\nexpect Rex hp 28",
        ada={"grit": 2, **armed(damage="2d6+1 kinetic")},
        dice="typed",
    )


def test_twenty_below_the_defence_is_a_miss(duel):
    duel("turn Ada\ndo skirmish\nroll 20\nend\nexpect Rex hp 40", rex={"evasion": 21}, dice="typed")


def test_lock_on_is_spent_on_a_miss_unless_it_is_kept(duel):
    duel(
        """
        effect Rex lock-on
        turn Ada
        do skirmish keep_lock
        roll 1
        expect Rex has lock-on
        dice off
        do ram
        miss
        expect Rex lacks lock-on
        """,
        dice="typed",
    )


def test_a_tech_attack_uses_e_defense_and_never_crits(duel):
    session = duel(
        """
        turn Ada
        do invade
        roll 10
        expect Rex heat 0
        do overcharge
        do invade
        roll 20
        expect Rex heat 2
        expect Rex has slowed
        expect Rex has impaired
        end
        turn Rex
        do invade
        roll 8 1
        expect Ada heat 3
        expect Ada has impaired
        expect Ada lacks slowed
        end
        expect Rex lacks slowed
        """,
        ada={"grit": 6, "systems": 1},
        rex={"edef": 12, "systems": 1},
        dice="typed",
    )
    assert "critical" not in session.played


def test_a_willing_ally_is_invaded_without_a_roll_or_heat(duel):
    duel(
        "turn Ada\ndo invade at Bo\nexpect Bo heat 0\nexpect Bo has slowed\nend",
        others=[player("Bo")],
    )


def test_bolster_helps_one_check_and_not_a_jammed_ally(duel):
    duel(
        """
        turn Ada
        refuse do bolster at Ada because someone else
        effect Bo jammed
        refuse do bolster at Bo because Bo is Jammed
        clear Bo jammed
        do bolster at Bo
        react Bo save hull 12 damage=6
        roll 7 2 5
        expect Bo hp 7
        expect Bo lacks bolstered
        """,
        others=[player("Bo")],
        dice="typed",
    )


def test_an_area_rolls_every_attack_then_damage_once(duel):
    duel(
        """
        turn Ada
        do skirmish at Rex and Sid and Tom bonus_dice=1
        roll 10 20 2
        roll 3 6
        roll 5 1
        expect Rex hp 34
        expect Sid hp 31
        expect Tom hp 10
        """,
        ada=armed(blast=1, range=10),
        others=[SID, enemy("Tom")],
        dice="typed",
    )


def test_only_an_area_takes_several_targets_or_a_hidden_one(duel):
    weapons = ["Gun", {"name": "Cone", "cone": 3}]
    duel(
        """
        turn Ada
        refuse do skirmish at Rex and Sid because at most 1 target
        effect Tom hidden
        do barrage at Rex and Sid and Tom with Gun and Cone
        hit 1
        hit 2
        hit 3
        expect Rex hp 39
        expect Sid hp 38
        expect Tom hp 7
        """,
        ada={"weapons": weapons},
        others=[SID, enemy("Tom", kind="npc")],
    )


def test_auxiliaries_follow_on_their_own_mount_without_bonus_damage(duel):
    weapons = [
        {"name": "Rifle", "mount": "arm", "bonus": "2"},
        {"name": "Pistol", "mount": "arm", "size": "auxiliary", "damage": "1", "bonus": "5"},
        {"name": "Knife", "mount": "leg", "size": "auxiliary"},
        {"name": "Axe"},
        {"name": "Siege", "size": "superheavy"},
    ]
    session = duel("turn Ada", ada={"weapons": weapons}, dice="typed")
    for refused in ("Rifle and Knife", "Rifle and Axe"):
        play(session, f"refuse do skirmish with {refused} because only an Auxiliary")
    play(
        session,
        """
        refuse do skirmish with Siege because not for Skirmish
        refuse do barrage with Siege and Axe because only an Auxiliary
        refuse do barrage with Rifle and Axe and Knife because only an Auxiliary
        refuse do barrage with Axe and Axe because twice
        do barrage with Rifle and Pistol and Axe
        undo
        do barrage with Rifle and Pistol and Knife
        undo
        do skirmish with Pistol and Rifle
        roll 10 10 3
        expect Rex hp 34
        """,
    )


def test_profiles_share_loading_and_uses(duel):
    shared = {"profile_of": "Launcher", "loading": True, "limited": 1}
    duel(
        """
        turn Ada
        refuse do barrage with Slug and Shot because the same weapon twice
        do skirmish with Slug
        miss
        do overcharge
        refuse do skirmish with Shot because not loaded
        end
        turn Rex
        end
        turn Ada
        do stabilize
        do overcharge
        do skirmish with Shot
        miss
        rest Ada rest
        end
        turn Rex
        end
        turn Ada
        refuse do skirmish with Slug because no uses left
        """,
        ada={"engineering": 2, "weapons": [{"name": "Slug", **shared}, {"name": "Shot", **shared}]},
    )


@pytest.mark.parametrize(
    ("dice", "lines", "hp"),
    [
        ("typed", "roll 1", 37),
        ("typed", "roll 10 1", 37),
        ("typed", "roll 10 5", 35),
        ("off", "miss", 37),
        ("off", "hit 1", 37),
    ],
)
def test_reliable_is_a_floor_that_keeps_its_ap(duel, dice, lines, hp):
    duel(
        f"turn Ada\ndo skirmish\n{lines}\nexpect Rex hp {hp}",
        ada=armed(reliable=3, ap=True),
        rex={"armor": 2},
        dice=dice,
    )


def test_overkill_rerolls_ones_for_heat_before_a_critical_keeps_the_best(duel):
    duel(
        """
        turn Ada
        do skirmish
        roll 20
        roll 1 3 1 2
        roll 1 6
        roll 4
        expect Rex hp 30
        expect Ada heat 3
        """,
        ada=armed(damage="2d6", overkill=True),
        dice="typed",
    )


def test_ordnance_fires_before_anything_but_protocols_and_overcharge(duel):
    duel(
        """
        turn Ada
        do protocol
        refuse do skirmish range=1 because too close
        do overcharge
        do skirmish
        miss
        refuse do skirmish because Ordnance fires first
        end
        turn Rex
        end
        turn Ada
        do move 1
        refuse do barrage because Ordnance fires first
        """,
        ada=armed(ordnance=True),
    )


def test_a_stated_hit_takes_the_weapons_type_and_fixed_extras(duel):
    duel(
        "turn Ada\ndo skirmish\nhit 6\nexpect Rex hp 35\nexpect Rex burn 2\nexpect Ada heat 1",
        ada=armed(damage="1d6 energy + 2 burn", heat_self=1),
        rex={"resist": ["energy"]},
    )


def test_a_known_range_is_checked_and_forgotten_after_a_move(duel):
    duel(
        """
        pair Ada Rex range 12
        turn Ada
        refuse do skirmish because beyond reach 10
        refuse do lock-on because beyond Sensors 10
        refuse do ram because beyond reach 1
        do move
        do skirmish
        """,
        ada=armed(range=10),
    )


def test_an_invisible_target_is_missed_half_the_time_before_the_roll(duel):
    duel(
        "effect Rex invisible\nturn Ada\ndo barrage\nroll 3\nroll 4 10 5\nexpect Rex hp 35",
        ada={"weapons": ["Left", "Right"]},
        dice="typed",
    )


@pytest.mark.parametrize(("face", "test"), [(9, "has"), (10, "lacks")])
def test_a_weapon_can_inflict_a_condition_unless_saved(duel, face, test):
    duel(
        f"turn Ada\ndo skirmish\nroll 10 2 {face}\nexpect Rex {test} prone",
        ada={"save_target": 12, **armed(inflicts="Prone", save="hull")},
        rex={"hull": 2},
        dice="typed",
    )


@pytest.mark.parametrize(("tier", "face", "hp"), [(1, 7, 7), (2, 6, 6), (3, 5, 4), (3, 4, 10)])
def test_an_npc_improvises_by_tier(duel, tier, face, hp):
    duel(
        f"turn Ada\nend\nturn Rex\ndo improvised-attack\nroll {face}\npass\nexpect Ada hp {hp}",
        rex={"tier": tier},
        dice="typed",
    )


def test_a_weapon_with_two_attacks_may_split_them(duel):
    duel(
        """
        turn Ada
        do skirmish at Rex and Sid
        roll 10 10
        expect Rex hp 37
        expect Sid hp 37
        expect Ada Gun.spent 1
        """,
        ada=armed(damage="3", attacks=2, limited=2),
        others=[SID],
        dice="typed",
    )


def test_ram_floors_a_target_no_larger(duel):
    duel("""
        set Rex size 2
        turn Ada
        refuse do ram because Rex is larger
        set Rex size 1
        do ram
        hit
        expect Rex has prone
        undo
        set Rex immune prone
        hit
        expect Rex lacks prone
    """)


def test_a_grapple_holds_the_smaller_until_it_is_broken(duel):
    duel(
        """
        turn Ada
        do grapple
        roll 10
        expect Rex has immobilized
        expect Ada lacks immobilized
        expect Ada has engaged
        refuse do boost because Grappling
        do move
        refuse react Rex overwatch because Grappled
        end
        turn Rex
        refuse do end-grapple because not grappling
        do break-grapple
        roll 11 11
        expect Rex lacks immobilized
        expect Ada lacks engaged
        """,
        ada={"size": 2},
        dice="typed",
    )


def test_equals_contest_a_grapple_as_each_turn_starts(duel):
    duel(
        """
        turn Ada
        do grapple
        roll 10
        end
        turn Rex
        roll 15 5
        expect Ada has immobilized
        end
        turn Ada
        roll 15 5
        expect Ada lacks immobilized
        expect Rex has immobilized
        do end-grapple
        expect Rex lacks grappled
        """,
        dice="typed",
    )


@pytest.mark.parametrize("leaves", ["damage Rex 40", "remove Rex"])
def test_a_grapple_ends_when_one_of_them_is_gone(duel, leaves):
    duel(f"turn Ada\ndo grapple\nhit\n{leaves}\nend\nturn Ada\nexpect Ada lacks grappling")


def test_the_gm_calls_checks_saves_and_contests_at_no_cost(duel):
    session = duel(
        """
        effect Ada stunned
        turn Ada
        react Ada save agility source=Rex damage=4
        expect Ada hp 6
        react Ada check systems accuracy=-1
        roll 12 3
        react Rex contest systems engineering at Ada
        roll 9 9
        dice off
        react Ada contest grit at Rex
        choose Ada
        expect Rex reaction 1
        """,
        dice="typed",
    )
    assert "12 - 3 (d6) = 9 against 10, failed" in session.played
    assert session.played.index("Rex wins") < session.played.index("Ada wins")


@pytest.mark.parametrize("edit", ["remove Rex", "out Rex", "remove Ada", "dice off", "dice auto"])
@pytest.mark.parametrize("faces", ["", "roll 10", "roll 10 10", "roll 10 10 1"])
def test_an_attack_survives_an_edit_at_any_question(duel, edit, faces):
    session = duel(
        f"turn Ada\ndo skirmish at Rex and Sid\n{faces}\n{edit}",
        ada=armed(blast=1, overkill=True, reliable=1),
        others=[SID, player("Bo")],
        dice="typed",
    )
    play(session, "force next")
    assert not session.fight.acts


def test_a_skill_check_aimed_at_someone_leaves_attacks_on_them_alone(duel):
    session = duel("turn Ada\ndo skill-check hull at Rex edge=1\nroll 8 2", dice="typed")
    assert "8 + 2 (d6) = 10 against 10, passed" in session.played
    assert not session.fight.pairs
