from fractions import Fraction

import pytest
from icepool import d6, d20

from playing import odds


def expected(bonus, net, needs):
    extra = d6.highest(abs(net)) if net else 0
    return Fraction((d20 + bonus + (extra if net > 0 else -extra)).probability(">=", needs))


@pytest.mark.parametrize("net", range(-4, 5))
@pytest.mark.parametrize(("grit", "evasion"), [(0, 8), (3, 20), (6, 5)])
def test_the_chance_to_hit_is_exact(duel, net, grit, evasion):
    session = duel("turn Ada", ada={"grit": grit}, rex={"evasion": evasion})
    assert odds(session, f"skirmish accuracy={net}")[0].chance == expected(grit, net, evasion)


@pytest.mark.parametrize(
    ("before", "action", "weapon", "bonus", "net", "needs"),
    [
        ("", "skirmish cover=soft", {}, 2, -1, 12),
        ("", "skirmish cover=hard", {"arcing": True}, 2, -2, 12),
        ("", "skirmish cover=hard", {"seeking": True}, 2, 0, 12),
        ("effect Ada engaged", "skirmish cover=hard", {"type": "melee"}, 2, 0, 12),
        ("effect Ada engaged", "skirmish", {"inaccurate": 1}, 2, -2, 12),
        ("effect Rex prone", "skirmish", {"accurate": 1, "attack_bonus": 1}, 3, 2, 12),
        ("effect Rex braced", "skirmish", {"smart": True}, 2, -1, 9),
        ("set Rex edef 0", "skirmish", {"smart": True}, 2, 0, 8),
        ("effect Rex stunned", "skirmish", {}, 2, 0, 5),
        ("effect Ada impaired\npair Ada Rex cover hard", "invade", {}, 1, -1, 9),
    ],
)
def test_known_modifiers_apply_themselves(duel, before, action, weapon, bonus, net, needs):
    ada = {"grit": 2, "systems": 1, "weapons": [{"name": "Gun", **weapon}]}
    session = duel(f"{before}\nturn Ada", ada, rex={"evasion": 12, "edef": 9})
    assert odds(session, action)[0].chance == expected(bonus, net, needs)


def test_each_modifier_is_named_and_lock_on_serves_one_shot(duel):
    session = duel(
        "effect Rex lock-on\neffect Rex invisible\npair Ada Rex cover hard\nturn Ada",
        ada={"grit": 2, "weapons": ["Left", "Right"]},
    )
    first, second = odds(session, "barrage")
    assert first.modifiers[:3] == ["Grit +2", "Hard cover +2 difficulty", "Lock On +1 accuracy"]
    assert (first.chance, second.chance) == (expected(2, -1, 8) / 2, expected(2, -2, 8) / 2)


def test_a_forced_save_shows_the_chance_of_failing(duel):
    mine = {"name": "Mine", "type": "quick", "data": {"damage": "2d6", "save": "agility"}}
    session = duel("turn Ada", ada={"save_target": 13, "actions": [mine]}, rex={"agility": 2})
    assert odds(session, "mine")[0].chance == Fraction(10, 20)
