"""Attack and defence rolls, their odds, and the handling of weapons."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from playing import enemy, fight, odds, offers, play, player
from roundkeeper.engine.combat import attacks
from roundkeeper.engine.state.questions import Acting


def duel(script="", ann=None, bor=None, dice="typed", **settings):
    """Unless told otherwise nobody rolls a die: Ann attacks at 10, and Bor stands at 8."""
    session = fight(
        "age-of-magic",
        player("Ann", ap=20, dice_count=0) | (ann or {}),
        enemy("Bor", ap=20, dice_count=0, wp=20) | (bor or {}),
        dice=dice,
        settings={"knock_back": False} | settings,
    )
    play(session, f"turn Ann\n{script}")
    return session


def test_every_defence_is_shown_before_committing():
    bor = {"block_bonus": 0.5, "dodge_bonus": 1, "skills": {"Shield": 6}}
    assert [(o.label, o.roll) for o in odds(duel(bor=bor), "stand-and-attack")] == [
        ("No reaction", "10 against 8"),
        ("Block", "10 against 12.5"),
        ("Parry", "10 against 15.5"),
        ("Side-step dodge", "10 against 11"),
        ("Jump back dodge", "10 against 12"),
    ]


def test_only_defences_that_can_be_made_are_shown():
    session = duel("set Bor ap 1\neffect Bor cornered")
    assert [o.label for o in odds(session, "stand-and-attack")] == ["No reaction", "Block"]
    assert [o.label for o in odds(session, "stand-and-attack facing=behind")] == ["No reaction"]


def test_with_dice_off_the_defence_made_and_the_damage_roll_are_shown():
    session = duel("do stand-and-attack head dice=2\nreact Bor block dice=1", dice="off")
    assert [(o.label, o.roll) for o in attacks.odds(session.ref, session.question.act)] == [
        ("Block", "2d6 against 1d6+8"),
        ("Damage", "12 + half the margin; resists 0"),
    ]


def test_each_modifier_is_named():
    ann = {"wounds": ["medium"], "load": "light", "tiredness": -1}
    session = duel("effect Ann staggered\neffect Ann prone", ann, prone_modifier=-2)
    first = odds(session, "advance-and-attack leg facing=behind modifier=1.5")[0]
    assert first.roll == "7 against 8"
    assert set(first.modifiers) == {
        *("skill +5", "CO +3", "weapon +2", "leg -2", "from the rear +2", "GM +1.5", "load +1"),
        *("prone -2", "advance +0.5", "wounds -2", "tired -1", "staggered -1"),
        *("their Combat +5", "their CO +3"),
    }


@pytest.mark.parametrize("ties", [False, True])
@pytest.mark.parametrize(("ours", "theirs"), [(0, 0), (1, 0), (0, 2), (2, 2), (7, 3), (12, 10)])
def test_odds_agree_with_icepool(ours, theirs, ties):
    session = duel(f"set Bor dice_count {theirs}", ties_hit=ties)
    for modifier in (-40, -4.5, -2, 0, 0.5, 3):
        found = odds(session, f"stand-and-attack dice={ours} modifier={modifier}")[0]
        attack = (ours @ (icepool.d6 - 3)) * 2 + int(2 * (10 + modifier))
        defence = (theirs @ (icepool.d6 - 3)) * 2 + 16
        assert found.chance == (attack >= defence if ties else attack > defence).probability(True)


def test_odds_agree_with_playing_every_throw():
    session = duel("set Bor dice_count 1")
    blocked = odds(session, "stand-and-attack dice=1 facing=flank")[1]
    play(session, "do stand-and-attack dice=1 facing=flank\nreact Bor block")
    hits = 0
    for faces in product(range(1, 7), repeat=2):
        with session.trial():
            hits += "Ann hits" in play(session, "roll {} {}".format(*faces))
    # 10 against 11, so Ann's die must be at least two above Bor's.
    assert blocked.chance == Fraction(hits, 36) == Fraction(10, 36)


@pytest.mark.parametrize(
    ("place", "attack", "damage"),
    [
        *(("chest", 0, 0), ("arm", -1, 0), ("abdomen", -1, 1), ("leg", -2, 0), ("hand", -3, 0)),
        *(("groin", -3, 1), ("head", -4, 2), ("throat", -6, 3), ("eyes", -8, 3)),
    ],
)
def test_aim(place, attack, damage):
    log = play(duel(), f"do stand-and-attack {place} modifier={-attack}\npass")
    assert "Ann, attack 10:" in log
    assert f"Ann, damage {11 + damage}:" in log


@pytest.mark.parametrize(("ties", "wound"), [(False, ""), (True, "serious")])
def test_a_tie_misses_unless_the_setting_says_otherwise(ties, wound):
    duel(f'do stand-and-attack modifier=-2\npass\nexpect Bor wounds "{wound}"', ties_hit=ties)


@pytest.mark.parametrize(("up", "damage"), [(False, 11), (True, 11.5)])
def test_only_whole_points_of_margin_add_damage(up, damage):
    assert f"damage {damage}:" in play(duel(round_margin_up=up), "do advance-and-attack\npass")


def test_some_weapons_leave_out_st():
    session = duel(ann={"st": 3, "weapons": ["Crossbow"]})
    assert "Ann, damage 14:" in play(session, "do snapshot-fire\npass")


def test_the_rear_bonus_is_judged_after_the_reaction():
    session = duel(bor={"armour": 30})
    assert "attack 12:" in play(session, "do stand-and-attack facing=flank\npass")
    assert "attack 12:" in play(session, "do stand-and-attack\npass")
    assert "attack 10:" in play(session, "do stand-and-attack\nreact Bor block")
    assert "attack 10:" in play(session, "do stand-and-attack facing=behind\nreact Bor turn\npass")


def test_when_attacks_tie_both_land_even_if_one_kills():
    duel(
        """
        do advance-and-attack modifier=-0.5
        set Ann ap 0
        set Bor ap 3
        react Bor stand-and-attack
        expect Ann has dead
        expect Bor has dead
        """,
        ann={"st": 6, "armour": 0, "weapons": [{"name": "Maul", "damage": 20}]},
        bor={"st": 6, "weapons": [{"name": "Maul", "damage": 20}]},
    )


def test_the_higher_answering_attack_stops_the_advance():
    session = duel("do advance-and-attack\nreact Bor stand-and-attack dice=1\nroll 6", {"wp": 20})
    play(session, 'expect Ann wounds serious\npass\nexpect Bor wounds ""')
    assert isinstance(session.question, Acting)


@pytest.mark.parametrize(("said", "wound"), [("miss", "serious"), ("hit scratch\npass", "")])
def test_a_stated_answering_attack_settles_a_rolled_advance(said, wound):
    script = f"dice off Bor\ndo advance-and-attack\nreact Bor stand-and-attack\n{said}"
    duel(f'{script}\nexpect Bor wounds "{wound}"')


def test_a_typed_total_will_do():
    assert "attack 12:" in play(duel(), "do stand-and-attack dice=3\ntotal 11")


def test_only_ready_weapons_fight_and_modes_are_readied_together():
    swing = {"name": "Swing", "item": "Axe", "ready": False}
    duel(
        """
        refuse do stand-and-attack because Axe: not ready
        do ready-weapon
        expect Ann Swing.ready yes
        refuse do ready-weapon fast because already in hand
        do ready-weapon sheathe
        expect Ann Axe.ready no
        do ready-weapon with Swing
        do drop-weapon
        refuse do advance-and-attack with Swing because not ready
        expect Ann ap 11
        """,
        ann={"weapons": [{"name": "Axe", "ready": False}, swing]},
    )


def test_a_dropped_shield_blocks_nothing():
    script = "set Bor Shield.ready no\ndo stand-and-attack"
    duel(f"{script}\nrefuse react Bor block with Shield because not ready")


def sheathed(worn="medium-at-waist", **stats):
    return {"weapons": [{"name": "Axe", "ready": False, "worn": worn}], **stats}


@pytest.mark.parametrize(
    ("result", "cost", "ready"),
    [
        *((0, 3, "no"), (0.5, 3, "yes"), (3, 3, "yes"), (3.5, 2, "yes"), (6, 2, "yes")),
        *((6.5, 1, "yes"), (10, 1, "yes"), (10.5, 0, "yes")),
    ],
)
def test_fast_draw(result, cost, ready):
    script = f"do ready-weapon fast\nexpect Ann ap {20 - cost}\nexpect Ann Axe.ready {ready}"
    session = duel(script, sheathed(sleight_of_hand=result - 3))
    assert ("Bor speak" in offers(session)) == bool(cost)
    assert ("Ann stand-and-attack" in offers(session, "ask")) == (not cost)


@pytest.mark.parametrize(
    ("worn", "result"), [("small-concealed", -1), ("small-at-waist", 4), ("medium-on-back", 2)]
)
def test_where_a_weapon_is_worn_modifies_the_draw(worn, result):
    assert f"fast draw {result}:" in play(duel(ann=sheathed(worn)), "do ready-weapon fast")


def test_a_fast_draw_needs_three_ap_and_a_weapon_of_handy_size():
    duel("set Ann ap 2\nrefuse do ready-weapon fast because needs 3 AP", sheathed())
    duel("refuse do ready-weapon fast because too big", sheathed("large"))


def test_with_dice_off_an_instant_draw_as_a_reaction_leads_to_an_attack():
    duel(
        """
        do move
        react Bor ready-weapon fast
        choose 0
        expect Bor ap 20
        react Bor stand-and-attack
        react Ann block
        """,
        bor=sheathed(),
        dice="off",
    )


@pytest.mark.parametrize(
    ("speed", "said"), [("snapshot", "fails: 7"), ("normal", "works: 8"), ("prepared", "works: 9")]
)
def test_casting_succeeds_on_equalling_the_difficulty(speed, said):
    assert said in play(duel(ann={"casting": 8}), f"do cast {speed} difficulty=8")


def test_unarmed_blows_are_weapons_that_cannot_guard():
    session = duel(bor={"weapons": ["Kick", "Punch"]}, dice="off")
    play(
        session,
        """
        do stand-and-attack
        refuse react Bor block because no weapon
        react Bor side-step-dodge
        miss
        refuse react Bor stand-and-attack with Kick because only as an action
        react Bor stand-and-attack
        expect Bor ap 17
        """,
    )


def test_aiming_drops_the_defence_until_the_shot():
    session = duel("refuse do aimed-fire because set and aim first", {"weapons": ["Bow"]})
    play(session, "refuse do stand-and-attack because no weapon\ndo set-and-aim\ndo speak")
    assert odds(session, "aimed-fire")[0].roll == "12 against 8"
    play(session, "refuse do aimed-fire range=61 because out of range")
    play(session, "do aimed-fire\nreact Bor parry\nexpect Ann lacks aiming")
    assert offers(session, "ask") == []
    play(session, "do set-and-aim\nend\nturn Bor")
    assert odds(session, "stand-and-attack")[0].roll == "10 against 0"
    play(session, "do stand-and-attack\nreact Ann side-step-dodge\nexpect Ann lacks aiming")


def test_a_thrown_weapon_leaves_the_hand():
    script = "do throw-weapon\nreact Bor block\nrefuse do stand-and-attack because not ready"
    duel(f"{script}\nexpect Ann ap 18", {"weapons": ["Dagger"]})


def test_a_grapple_holds_and_does_no_harm():
    session = duel(ann={"grants": ["grapple"], "skills": {"brawling": 8}})
    assert "attack 9:" in play(session, "do grapple\npass\nexpect Bor has held\nexpect Ann ap 17")
    play(session, 'expect Bor wounds ""\nend\nturn Bor\nrefuse do move because held')
    play(session, "refuse do grapple because not one of Bor's actions")


def test_a_combatants_own_attack_and_defence_bring_their_figures():
    bolt = {"name": "Fire bolt", "type": "attack", "target": "enemy", "attack": "blow"}
    bolt["data"] = {"attack": 6, "damage": 5, "no_st": True}
    duck = {"name": "Duck", "type": "defence", "windows": ["defend"], "data": {"bonus": 4}}
    session = duel(ann={"actions": [bolt], "st": 3}, bor={"actions": [duck]})
    log = play(session, "do fire-bolt\nreact Bor duck\nexpect Bor wounds light")
    assert "Ann, attack 14:" in log
    assert "Bor, duck 12:" in log
