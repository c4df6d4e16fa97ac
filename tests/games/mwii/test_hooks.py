"""Every hook, unit and event, changed by a feature called Kit in each dice mode."""

import re
from typing import NamedTuple

import pytest

from games.mwii.units import armed, battle, gun, typed
from playing import ROOT, odds, play, who
from roundkeeper.games.mwii.hooks import EVENTS, HOOKS

MODES = ("off", "typed", "auto")
CALM = {"prompts": {"torso-twist": "never"}}
LASER = armed(gun("Medium Laser", "ct"))
ROUND = "turn A; end; turn B; end"


class Case(NamedTuple):
    """A has the feature. Dice are given ahead, so that the app's own rolls take them too."""

    value: float
    unit: dict
    script: str
    rolled: str  # What the log then says.
    stated: str = ""  # With dice off, where that differs.
    faces: str = ""
    hit: str = ""  # What the table says with dice off.


FIRE, TAKE = "turn A; do fire range=3", "damage A 6 ct"
CASES = {
    ("volley", ""): Case(2, LASER, FIRE, "base 6 (Gunnery 4, Kit +2)", "", "1 1", "miss"),
    ("weapon", ""): Case(2, LASER, FIRE, "5 against 6+ (Kit +2), miss", "roll 6+", "2 3", "miss"),
    ("physical", ""): Case(2, {}, "turn A; do punch", "needs 6+", "roll 6+", "2 3", "miss"),
    ("range", ""): Case(
        3, LASER, "turn A; do fire range=12", "8+ (long range +4, Kit +3 range)", "", "1 1", "miss"
    ),
    ("cluster", ""): Case(
        2,
        armed("LRM 5"),
        "turn A; do fire range=7",
        "7 (Kit +2), so 4 of 5",
        "(2d6, Kit +2 for",
        "6 6 3 4 3 4",
        "hit 4",
    ),
    ("damage", ""): Case(2, LASER, FIRE, "CT takes 7", "7 damage (Kit +2)", "6 6 3 4", "hit 7"),
    ("damage", "times"): Case(1.5, LASER, FIRE, "CT takes 8", "8 damage", "6 6 3 4", "hit 8"),
    ("physical-damage", ""): Case(
        2, {}, "turn A; do punch", "CT takes 7", "does 7", "6 6 3", "hit 7"
    ),
    ("physical-damage", "times"): Case(
        2, {}, "turn A; do punch", "CT takes 10", "does 10", "6 6 3", "hit 10"
    ),
    ("taken", ""): Case(-2, {}, TAKE, "CT takes 4"),
    ("taken", "times"): Case(0.5, {"kind": "vehicle"}, "damage A 7", "A takes 4"),
    # The arm has 10 armor and 8 structure, so 6 pass inward.
    ("transfer", ""): Case(-2, {}, "damage A 24 la", "LT takes 4"),
    ("transfer", "times"): Case(0.5, {}, "damage A 24 la", "LT takes 3"),
    ("critical", ""): Case(
        1,
        LASER,
        "set B armor.ct 0; " + FIRE,
        "7 (Kit +1), 1.",
        "roll 2d6 (Kit +1)",
        "6 6 3 4 3 4 1 1",
        "hit 5 ct",
    ),
    ("critical-taken", ""): Case(
        2, {}, "damage A 11 la", "(Kit +2), it comes off", "roll 2d6 (Kit +2)", "5 5"
    ),
    ("weapon-heat", ""): Case(
        2, LASER | {"sinks": 0}, f"{FIRE}; ...; end; turn B; end", "heat 0 to 5", "", "1 1", "miss"
    ),
    ("weapon-heat", "times"): Case(
        2, LASER | {"sinks": 0}, f"{FIRE}; ...; end; turn B; end", "heat 0 to 6", "", "1 1", "miss"
    ),
    ("move-heat", ""): Case(2, {"sinks": 0}, ROUND, "heat 0 to 2"),
    ("move-heat", "times"): Case(
        2, {"sinks": 0}, "turn A; do run; end; turn B; end", "heat 0 to 4"
    ),
    ("engine-heat", ""): Case(-2, {"sinks": 0}, f"damage A engine; {ROUND}", "heat 0 to 3"),
    ("engine-heat", "times"): Case(0, {"heat": 12}, f"damage A engine; {ROUND}", "heat 12 to 2"),
    ("heat", ""): Case(12, {}, ROUND, "heat 0 to 2"),
    ("cooling", ""): Case(3, {"heat": 14}, ROUND, "heat 14 to 1"),
    ("cooling", "times"): Case(0.5, {"heat": 14}, ROUND, "heat 14 to 9"),
    ("walk", ""): Case(1, {"walk": 4}, "turn A; do sprint", "moved 10 hexes"),
    ("walk", "times"): Case(0.5, {"walk": 5}, "turn A; do walk", "moved 3 hexes"),
    ("run", ""): Case(1, {"walk": 4}, "turn A; do evade", "moved 7 hexes"),
    ("run", "times"): Case(2, {"kind": "vehicle", "walk": 4}, "turn A; do flank", "moved 12 hexes"),
    ("jump", ""): Case(1, {"jump": 4}, "turn A; do jump", "moved 5 hexes"),
    ("jump", "times"): Case(2, {"jump": 4}, "turn A; do jump", "moved 8 hexes"),
    ("piloting", ""): Case(
        -2, {}, "effect A prone; turn A; do stand", "3+ (Piloting 5, Kit -2)", "", "1 2"
    ),
    ("landing", ""): Case(
        3, {}, "turn A; do eject", "6+ (Piloting 5, clear -2, Kit +3)", "", "3 3"
    ),
    ("consciousness", ""): Case(2, {}, "damage A 1 pilot", "5+ (3, Kit +2)", "", "2 2"),
    ("shutdown", ""): Case(2, {"heat": 24}, ROUND, "6+ (4, Kit +2)", "", "3 3"),
    ("hot-ammo", ""): Case(2, armed("SRM 2", heat=29), ROUND, "6+ (4, Kit +2)", "", "6 6 3 3"),
    ("feedback", ""): Case(
        -1,
        armed("PPC"),
        "turn A; do disengage-ppc-inhibitor; do fire range=3",
        "4+ (5, Kit -1)",
        "",
        "1 1 2 2",
        "miss",
    ),
    ("leadership", ""): Case(
        -2, {}, f"set A command 1; {ROUND}", "against 5 (Kit -2)", "5+ (7, Kit -2)", "3 3"
    ),
}


def kit(**keys):
    return {"features": [{"name": "Kit", **keys}]}


def run(case, mode, feature):
    session = battle(CALM | case.unit | feature, CALM)
    said = case.hit if mode == "off" else ""
    script = case.script.replace("...", said) if "..." in case.script else f"{case.script}; {said}"
    faces = f"roll {case.faces}" if case.faces and mode != "off" else ""
    return session, play(session, f"dice {mode}\n{faces}\n" + script.replace(";", "\n"))


def test_every_hook_and_unit_has_a_case():
    assert CASES.keys() == {(id, unit) for id, hook in HOOKS.items() for unit in hook.units}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("hook", "unit"), CASES)
def test_a_modifier_changes_play_and_one_use_is_paid(hook, unit, mode):
    case = CASES[hook, unit]
    rule = {"rolls": [hook], "unit": unit, "value": case.value, "spends": True}
    session, log = run(case, mode, kit(uses={"fight": 5}, modifiers=[rule]))
    assert ((mode == "off" and case.stated) or case.rolled) in log
    play(session, "expect A kit 4")


ROLLED = {id: case for (id, unit), case in CASES.items() if HOOKS[id].rolled and not unit}
ROLLED["location"] = CASES["damage", ""]


@pytest.mark.parametrize("mode", MODES[1:])
@pytest.mark.parametrize("hook", [id for id, hook in HOOKS.items() if hook.rolled])
def test_a_reroll_reaches_every_roll(hook, mode):
    case = ROLLED[hook]._replace(faces=ROLLED[hook].faces + " 1" * 12)
    _, log = run(case, mode, kit(rerolls=[{"rolls": [hook], "becomes": 6}]))
    assert re.search(r"A's Kit: .* becomes 12\.", log)


def test_an_optional_reroll_is_offered_after_a_miss_alone():
    lucky = kit(
        uses={"fight": 1}, rerolls=[{"rolls": ["weapon"], "optional": True, "spends": True}]
    )
    session = typed(armed("Medium Laser", "Medium Laser") | lucky, CALM)
    play(session, "turn A")
    assert odds(session, "fire range=3")[0].doubts == ["before Kit"]
    play(session, "do fire range=3\ntotal 4\ntotal 3\nreact A kit\ntotal 4\ntotal 7\ntotal 7")
    play(session, "expect B armor.ct 10\nexpect A kit 0")


@pytest.mark.parametrize(("hook", "numbers"), [("weapon", "24"), ("volley", "22")])
def test_one_use_goes_to_one_shot_or_one_volley_as_the_odds_say(hook, numbers):
    once = kit(modifiers=[{"rolls": [hook], "value": -2, "limit": {"round": 1}}])
    session = typed(armed("Medium Laser", "Medium Laser") | once, CALM)
    play(session, "turn A")
    assert "".join(one.roll[0] for one in odds(session, "fire range=3")) == numbers
    log = play(session, "do fire range=3\ntotal 2\ntotal 2")
    assert "".join(re.findall(r"against (\d)\+", log)) == numbers


def test_damage_with_no_location_is_one_hit_to_a_rule_about_damage_taken():
    session = battle(kit(modifiers=[{"rolls": ["taken"], "value": -2}]))
    play(session, "damage A 22")
    assert who(session, "A").tally["taken"] == 20


def test_a_rule_about_damage_taken_sees_the_hit():
    when = "'rear' in action.types and 'ct' in action.types and weapon.missiles == 0 and target"
    plate = kit(modifiers=[{"rolls": ["taken"], "value": "-ceil(action.amount / 5)", "when": when}])
    session = typed(armed("Large Laser"), CALM | plate)
    play(session, "turn A")
    # A 2 or a 7 is the centre torso, where 8 damage becomes 6.
    (shot,) = odds(session, "fire range=3 side=rear")
    assert shot.harm == pytest.approx(33 / 36 * (8 - 2 * 7 / 36))
    play(session, "do fire range=3 side=rear\ntotal 8\ntotal 7\nexpect B armor.ct_rear 1")


def test_no_modifier_saves_a_mech_at_thirty_heat():
    cool = kit(modifiers=[{"rolls": ["shutdown"], "value": -4}])
    play(battle({"heat": 40} | cool), ROUND.replace(";", "\n") + "\nexpect A has shutdown")


@pytest.mark.parametrize(
    ("a", "b", "attack", "harm"),
    [
        (LASER, {}, "fire range=3", 5 * 33 / 36),
        # Torsos take 3 on 17 rolls in 36, legs nothing on 8, and the rest all 5.
        (LASER, {}, "fire range=3 cover=partial", (3 * 17 + 5 * 11) / 36 * 33 / 36),
        (LASER, {"kind": "vehicle", "hp": 2}, "fire range=3", 2 * 33 / 36),
        (LASER, {}, "fire range=10", 0),
        (armed("SRM 2"), {}, "fire range=3", 2 * (21 + 2 * 15) / 36 * 33 / 36),
        ({}, {}, "punch", 5 * 33 / 36),
        ({}, {}, "charge 3", 15 * 21 / 36),
    ],
)
def test_the_odds_give_the_mean_harm(a, b, attack, harm):
    session = battle(a, b)
    play(session, "turn A")
    (one,) = odds(session, attack)
    assert (one.target, one.harm) == (who(session, "B").id, pytest.approx(harm))


def test_a_planned_hot_load_counts_in_the_harm():
    session = battle(armed("LRM 5"))
    play(session, "turn A")
    (cold,) = odds(session, "fire range=7")
    play(session, "plan hot-load")
    assert odds(session, "fire range=7")[0].harm < cold.harm


HAPPENINGS = {
    "harmed": ("damage A 3 ct", "damage B 3 ct", True),
    "healed": ("damage A 3 ct; heal A", "heal A", True),
    "critical-hit": ("damage A engine", "damage A sensors", "effect.note == 'Engine'"),
    "deadly-hit": ("damage A deadly", "damage B deadly", True),
    "mid-move": ("turn A; do simple-action-while-moving act=talk", "turn A; do walk", True),
}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("event", ["harmed", "healed", *EVENTS])
def test_an_event_sets_off_a_trigger(event, mode):
    does, does_not, when = HAPPENINGS[event]
    unit = kit(triggers=[{"on": event, "when": when, "do": [{"say": "Heard."}]}])
    for script, count in ((does, 1), (does_not, 0)):
        assert (
            play(battle(unit), f"dice {mode}\n" + script.replace(";", "\n")).count("Heard.")
            == count
        )


def test_piloting_rolls_wait_for_the_whole_volley_though_each_hit_is_heard():
    thorns = kit(triggers=[{"on": "harmed", "do": [{"say": "{target} did {last_damage(me)}."}]}])
    session = typed(
        armed("AC/20", "Medium Laser"), CALM | thorns | {"tonnage": 20, "armor": {"ct": 30}}
    )
    log = play(session, "turn A\ndo fire range=3\ntotal 8\ntotal 8\ntotal 7\ntotal 7")
    assert re.findall(r"A did (\d+)", log) == ["20", "5"]
    assert "heavy damage" in session.question.title


def test_the_manual_lists_every_hook_and_event():
    page = (ROOT / "docs" / "mwii-hooks.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([a-z-]+)` \|(.*)", page, re.MULTILINE)
    assert [id for id, _ in rows] == [*HOOKS, "harmed", "healed", *EVENTS]
    for id, rest in rows[: len(HOOKS)]:
        hook = HOOKS[id]
        takes = ["number"] * ("" in hook.units) + ["`times`"] * ("times" in hook.units)
        assert rest.endswith(f"| {', '.join(takes + ['rerolls'] * hook.rolled)} |")
