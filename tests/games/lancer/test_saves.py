"""What features see of, and do to, a save that an action forces."""

import pytest

from playing import odds

STEADY = {"rolls": ["save"], "unit": "accuracy", "value": 1, "when": "'push' in action.stakes"}


def bomb(**more):
    data = {"damage": "1d6", "save": "hull"}
    return {"actions": [{"name": "Bomb", "type": "quick", "data": data, **more}]}


def kit(**feature):
    return {"features": [{"name": "Kit", **feature}]}


def test_the_average_stands_in_for_a_saves_damage_roll(duel):
    ada = bomb() | kit(modifiers=[{"rolls": ["damage"], "unit": "average", "value": 1}])
    duel("turn Ada\ndo bomb\nroll 2\nexpect Rex hp 36", ada, dice="typed")
    assert odds(duel("turn Ada", ada), "bomb")[0].harm == pytest.approx(0.45 * 4 + 0.55 * 2)


@pytest.mark.parametrize("verb", ["push", "slide"])
def test_any_forced_move_is_among_the_stakes_in_the_odds_and_the_roll(duel, verb):
    ada, rex = bomb(on_hit=[{verb: "2", "to": "target"}]), kit(modifiers=[STEADY])
    assert odds(duel("turn Ada", ada, rex), "bomb")[0].roll.startswith("d20+1d6")
    duel("turn Ada\ndo bomb\nroll 6 7 3\nexpect Rex hp 37", ada, rex, dice="typed")


def test_incoming_damage_says_that_it_is_halved(duel):
    told = {"on": "incoming", "do": [{"say": "Halved: {lancer_incoming('half')}"}]}
    assert (
        "Halved: 1"
        in duel("turn Ada\ndo bomb\nroll 6 18", bomb(), kit(triggers=[told]), dice="typed").played
    )


def test_a_rules_own_difficulty_carries_its_name(duel):
    save = {"call": "lancer.force-save", "note": "systems -3"}
    ada = kit(triggers=[{"on": "turn-start", "do": [save]}])
    assert "Kit +3 difficulty" in duel("turn Ada", ada, dice="auto").played
