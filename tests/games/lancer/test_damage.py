import pytest

from playing import enemy, play, who
from roundkeeper.engine.base.errors import RoundkeeperError


@pytest.mark.parametrize(("shield", "hp"), [(0, 6), (3, 9)])
def test_exposed_then_armor_then_resistance_then_overshield(duel, shield, hp):
    duel(
        f"effect Ada exposed\ndamage Ada 5 energy\nexpect Ada hp {hp}\nexpect Ada overshield 0",
        ada={"armor": 2, "resist": ["energy"], "overshield": shield},
    )


@pytest.mark.parametrize(
    ("before", "words", "lost"),
    [
        ("", "5", 3),
        ("", "1 explosive", 0),
        ("", "5 kinetic ap", 5),
        ("", "5 burn", 5),
        ("", "5 half", 1),
        ("effect Ada resistant", "7", 3),
        ("effect Ada resistant\nset Ada resist all", "7", 3),
        ("effect Ada resistant\neffect Ada shredded", "7", 7),
        ("effect Ada exposed", "3 burn", 3),
        ("set Ada immune energy", "9 energy", 0),
        ("effect Ada resistant", "7 direct", 7),
    ],
)
def test_what_reduces_damage(duel, before, words, lost):
    duel(f"{before}\ndamage Ada {words}\nexpect Ada hp {10 - lost}", ada={"armor": 2})


def test_armor_counts_once_and_against_unresisted_types_first(duel):
    duel(
        "turn Ada\ndo skirmish\nroll 10\nexpect Rex hp 36",
        ada={"weapons": [{"name": "Gun", "damage": "4 energy, 4 kinetic"}]},
        rex={"armor": 2, "resist": ["energy"]},
        dice="typed",
    )


def test_two_types_on_one_line_are_a_mistake(duel):
    with pytest.raises(RoundkeeperError, match="a line each"):
        duel("damage Ada 4 kinetic burn")


def test_healing_and_overshield(duel):
    duel("""
        damage Ada 6
        heal Ada 2
        expect Ada hp 6
        heal Ada 4 overshield
        heal Ada 3 overshield
        heal Ada
        expect Ada hp 10
        expect Ada overshield 4
        damage Ada 5 heat
        heal Ada 2 heat
        expect Ada heat 3
    """)


def test_burn_stays_marked_until_a_check_passes(duel):
    duel(
        """
        damage Ada 2 burn
        damage Ada 2 burn
        expect Ada hp 16
        expect Ada burn 4
        turn Ada
        end
        roll 9
        expect Ada hp 12
        damage Ada 2 burn
        expect Ada hp 10
        expect Ada burn 6
        turn Rex
        end
        turn Ada
        end
        roll 10
        expect Ada burn 0
        expect Ada hp 10
        """,
        ada={"hp": 20},
        dice="typed",
    )


def test_resistance_halves_burn_as_it_lands_but_not_later(duel):
    duel(
        "damage Ada 5 burn\nexpect Ada burn 3\nturn Ada\nend\nroll 2\nexpect Ada hp 4",
        ada={"resist": ["burn"]},
    )


def test_a_condition_that_ends_this_turn_still_hampers_the_burn_check(duel):
    duel(
        "effect Ada impaired until end-of-next-turn\nturn Ada\nend\nroll 11 2\n"
        "expect Ada hp 8\nexpect Ada lacks impaired",
        ada={"burn": 2},
        dice="typed",
    )


def test_damage_overflows_through_structure(duel):
    duel(
        """
        set Ada hp 3
        damage Ada 15
        roll 5
        expect Ada has impaired
        roll 4 1
        roll 12 1  # Impaired by the first check, so 12 - 1 = 11.
        expect Ada has stunned
        expect Ada structure 2
        expect Ada hp 8
        """,
        dice="typed",
    )


def test_with_dice_off_the_sums_are_done_at_once_and_checks_may_be_left(duel):
    duel("""
        damage Ada 20
        expect Ada hp 10
        expect Ada structure 2
        damage Ada 13 heat
        expect Ada stress 2
        expect Ada heat 1
        turn Ada
        damage Ada 20
        expect Ada structure 0
        expect Ada has destroyed
        turn Rex
    """)


@pytest.mark.parametrize(
    ("structure", "faces", "result"),
    [
        (4, "6", "impaired"),
        (4, "1", "stunned"),
        (3, "1 6 9", "destroyed"),
        (3, "1 1", "destroyed"),
        (2, "5 5 6", "impaired"),
        (2, "1 4 4", "destroyed"),
    ],
)
def test_the_structure_table(duel, structure, faces, result):
    duel(
        f"set Ada structure {structure}\ndamage Ada 10\nroll {faces}\nexpect Ada has {result}",
        dice="typed",
    )


def test_system_trauma_takes_a_mount_or_a_system_of_the_owners_choice(duel):
    ada = {
        "weapons": [{"name": "Gun", "mount": "arm"}, {"name": "Knife", "mount": "arm"}, "Axe"],
        "gear": ["Winch"],
        "actions": [{"name": "Flare", "type": "quick", "data": {"system": "Flares"}}],
    }
    duel(
        """
        damage Ada 10
        roll 2 3
        choose arm
        expect Ada Gun.destroyed yes
        expect Ada Knife.destroyed yes
        expect Ada Axe.destroyed no
        damage Ada 10
        roll 4 6 4
        choose Flares
        turn Ada
        refuse do flare because destroyed
        refuse do skirmish with Gun because destroyed
        """,
        ada,
        dice="typed",
    )


def test_system_trauma_falls_back_to_the_other_kind_and_then_a_direct_hit(duel):
    duel("damage Ada 10\nroll 3 5\nexpect Ada Weapon.destroyed yes")
    empty = {"name": "Gun", "limited": 1, "spent": 1}
    duel("damage Ada 10\nroll 3 2\nexpect Ada has stunned", ada={"weapons": [empty]})


def test_heat_is_safe_at_the_cap_and_overflows_past_it(duel):
    duel(
        """
        damage Ada 1 heat
        expect Ada heat 6
        expect Ada stress 4
        expect Ada has danger-zone
        damage Ada 2 heat
        roll 3
        expect Ada stress 3
        expect Ada has exposed
        expect Ada heat 2
        expect Ada lacks danger-zone
        """,
        ada={"heat": 5, "armor": 3},
        dice="typed",
    )


@pytest.mark.parametrize(
    ("stress", "faces", "result"),
    [
        (4, "5", "impaired"),
        (4, "1", "exposed"),
        (3, "1 3 10", "exposed"),
        (3, "1 3 9 4", "reactor-failing"),
        (3, "1 1", "meltdown"),
        (2, "1 5 5", "meltdown"),
        (1, "1", "meltdown"),
    ],
)
def test_the_overheating_table(duel, stress, faces, result):
    duel(
        f"set Ada stress {stress}\ndamage Ada 7 heat\nroll {faces}\nexpect Ada has {result}",
        dice="typed",
    )


def test_a_countdown_is_averted_by_a_full_action_or_runs_out(duel):
    session = duel(
        """
        set Ada stress 3
        damage Ada 7 heat
        roll 1 3 9 2
        turn Ada
        do avert-meltdown
        roll 9
        expect Ada quick 0
        end
        turn Rex
        end
        turn Ada
        """,
        dice="typed",
    )
    with session.trial():
        play(session, "end\nexpect Ada has destroyed")
    play(session, "do avert-meltdown\nroll 10\nend\nexpect Ada lacks destroyed")


def test_a_meltdown_catches_those_known_to_be_close(duel):
    duel(
        """
        pair Ada Rex range 2
        pair Ada Sid range 1
        pair Ada Tom range 3
        turn Ada
        refuse do self-destruct 4 because at most 3
        do self-destruct
        end
        turn Rex
        end
        turn Sid
        end
        turn Tom
        end
        turn Ada
        end
        roll 3 4 4 4
        roll 10 9
        expect Ada has destroyed
        expect Rex hp 32
        expect Sid hp 25
        expect Tom hp 10
        refuse rest Ada repair-wreck because nothing is left
        """,
        others=[enemy("Sid", hp=40), enemy("Tom")],
        dice="typed",
    )


def test_with_no_heat_cap_heat_is_energy_damage(duel):
    duel("damage Rex 4 heat\nexpect Rex hp 36\nexpect Rex heat 0", rex={"heat_cap": 0})


def test_an_ordinary_npc_overheats_and_dies_without_checks(duel):
    session = duel(
        """
        damage Rex 9 heat
        expect Rex heat 6
        expect Rex stress 1
        expect Rex has exposed
        damage Rex 20
        expect Rex hp 0
        turn Ada
        """,
        dice="typed",
    )
    assert who(session, "Rex").out == "destroyed"


def test_an_npc_with_more_structure_and_stress_uses_the_player_rules(duel):
    duel(
        "damage Rex 41\nroll 5\nexpect Rex hp 39\ndamage Rex 7 heat\nroll 2\nexpect Rex stress 1",
        rex={"structure": 2, "stress": 2},
        dice="typed",
    )


def test_a_grunt_dies_of_any_heat_but_its_own(duel):
    grunt = enemy("Gnat", kind="npc", grunt=True, weapons=[{"name": "Sting", "heat_self": 1}])
    duel(
        """
        expect Gnat hp 1
        turn Ada
        end
        turn Gnat
        do skirmish
        miss
        expect Gnat heat 1
        damage Gnat 1 heat
        expect Gnat has destroyed
        """,
        others=[grunt],
    )
