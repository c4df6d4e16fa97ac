"""The short cuts of a regular opponent, and of a simulation, change no rule."""

import tomllib

import pytest

from playing import ROOT, enemy, fight, play, player, who
from roundkeeper.games.age_of_magic import resisting, rolls
from roundkeeper.opponents import driver

READY_MADE = tomllib.loads((ROOT / "rulesets/age-of-magic/combatants.toml").read_text("utf-8"))


def far_apart(ann=None, orc=None, ruleset="age-of-magic"):
    """Orc, whom the app runs, has 4 AP and is 19 hexes down a corridor from Ann."""
    ann = {"hex": "A1", "facing": "e", "ap": 9, "dice_count": 0} | (ann or {})
    orc = {"hex": "T1", "facing": "w", "ap": 4, "dice_count": 0, "run_by": "app"} | (orc or {})
    session = fight(
        ruleset, player("Ann", **ann), enemy("Orc", **orc), dice="auto", map={"size": "20x3"}
    )
    walls = " ".join(f"{chr(65 + column)}2" for column in range(20))
    play(session, f"paint wall {walls}\nturn Orc")
    return session


def test_a_march_goes_two_hexes_for_each_ap():
    session = far_apart()
    assert "Orc: March to L1 (moves 4)" in play(session, "step")
    assert (who(session, "Orc").hex, who(session, "Orc").stats["ap"]) == ("L1", 0)


def test_a_march_carries_no_point_over_from_one_move_to_the_next():
    # S1 leaves a point, which is too little for R1. So the Moves end in S1, R1, P1 and N1.
    session = far_apart()
    play(session, "paint rough R1\nrefuse do march moves=4 to M1 because takes more Moves")
    assert "March to N1 (moves 4)" in play(session, "step")


def test_an_archer_gets_its_chance_at_every_move():
    session = far_apart(ann={"weapons": ["Bow"]})
    play(session, "set Ann ap 0\nrefuse do march moves=2 to P1 because a foe could answer")
    assert "Orc: Move to R1" in play(session, "step")


def test_a_march_stops_short_of_a_foes_reach():
    session = far_apart(ann={"weapons": ["Spear"]}, orc={"ap": 12})
    play(session, "refuse do march moves=9 to C1 because a foe could answer")
    assert "March to D1 (moves 8)" in play(session, "step")


def test_a_person_makes_one_move_at_a_time():
    play(far_apart(orc={"run_by": "table"}), "refuse do march to P1 because one Move at a time")


def test_a_house_rules_own_tactic_counts(home):
    (path := home / "rulesets" / "rooted.toml").parent.mkdir(parents=True)
    path.write_text('extends = "age-of-magic"\n[tactics.actions.move]\nworth = 0', encoding="utf-8")
    session = far_apart(ruleset="rooted")
    play(session, "step")
    assert who(session, "Orc").hex == "T1"


@pytest.mark.parametrize("top", [{}, {"map": {"size": "18x12", "seed": 3}}], ids=["no map", "map"])
def test_every_sum_that_a_simulation_keeps_is_what_the_rules_give(top, monkeypatch):
    def checked(kept, figures):
        def check(first, *rest):
            ref, found = getattr(first, "ref", first), kept(first, *rest)
            unattended, ref.unattended = ref.unattended, False
            assert figures(found) == figures(kept(first, *rest))
            ref.unattended = unattended
            return found

        return check

    monkeypatch.setattr(rolls, "_sum", checked(rolls._sum, lambda found: found[:2]))
    monkeypatch.setattr(resisting, "of", checked(resisting.of, lambda found: found[2:5]))
    sided = [one | {"side": "ab"[n % 2]} for n, one in enumerate(READY_MADE["combatant"])]
    for seed in range(3):
        assert driver.play_out(fight("age-of-magic", *sided, seed=seed, **top).copy())
