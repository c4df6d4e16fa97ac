"""The example and the ready-made characters, fought to the end and interrupted on the way."""

import random
import tomllib
from itertools import product

import pytest

from playing import ROOT, enemy, fight, play, player
from roundkeeper.engine.base.errors import BadFile
from roundkeeper.engine.state import commands as c
from roundkeeper.engine.state.questions import Acting, HitOrMiss, Opening, Reacting, Rolling
from roundkeeper.engine.views import readout
from roundkeeper.storage import saves

EXAMPLE = ROOT / "saves" / "age-of-magic-toll-bridge.toml"
READY_MADE = ROOT / "rulesets" / "age-of-magic" / "combatants.toml"
USEFUL = ("pull-free", "stand-and-attack", "snapshot-fire")


def next_command(session, rng):
    """Attack the most hurt foe, take half of what is offered, and roll when asked."""
    question, ref = session.question, session.ref
    if isinstance(question, Rolling):
        return c.Faces([rng.randint(1, 6) for _ in question.dice.sides])
    if isinstance(question, Opening) and session.fight.dice == "typed":
        return c.Faces([rng.randint(1, 6)])
    if isinstance(question, HitOrMiss):
        return c.Outcome(True, rng.randint(8, 28)) if rng.random() < 0.6 else c.Outcome(False)
    if isinstance(question, Reacting) and rng.random() < 0.5:
        act = rng.choice([offer for offer in question.offers if offer.level == "ask"]).act
        return c.React(act.who, c.Part(act.action))
    if question.optional:
        return c.Pass()
    if not isinstance(question, Acting):
        return c.Next()
    legal = {option.id for option in session.options() if not option.reason}
    foes = [who for who in ref.fighting() if who.side != ref.active.side]
    foe = min(foes, key=lambda who: who.stats["impairment"])
    if action := next((id for id in USEFUL if id in legal), None):
        if action == "stand-and-attack" and rng.random() < 0.4:
            action = "advance-and-attack"
        return c.Do(c.Part(action, [] if action == "pull-free" else [foe.id]))
    return c.Do(c.Part("ready-weapon")) if "ready-weapon" in legal else c.End()


def fight_out(session, seed, path):
    rng = random.Random(seed)
    for count in range(3000):
        if session.fight.result:
            return session
        session.send(next_command(session, rng))
        if count in (9, 24):
            path.write_text(saves.dump(session.history), encoding="utf-8")
            reopened = saves.open_fight(path).session
            assert reopened.question == session.question
            assert reopened.history.position == session.history.position
            session = reopened
    raise AssertionError("the fight did not end")


@pytest.mark.parametrize(
    ("dice", "seed"), [("off", 1), *product(["typed", "auto"], [1, 2]), ("auto", 3)]
)
def test_the_example_is_fought_to_its_end(dice, seed, tmp_path):
    session = saves.open_fight(EXAMPLE, seed).session
    play(session, f"dice {dice}")
    assert fight_out(session, seed, tmp_path / "save.toml").fight.result.startswith("Victory")


def test_fighters_with_only_names_come_to_a_result(tmp_path):
    session = fight("age-of-magic", player("Ann"), enemy("Bor"), dice="auto")
    assert fight_out(session, 1, tmp_path / "save.toml").fight.round < 20


def test_the_ready_made_characters_fight_and_their_sheets_fit(tmp_path):
    entries = tomllib.loads(READY_MADE.read_text(encoding="utf-8"))["combatant"]
    assert len(entries) >= 8
    sided = [entry | {"side": "ab"[n % 2]} for n, entry in enumerate(entries)]
    session = fight_out(fight("age-of-magic", *sided, dice="auto"), 1, tmp_path / "save.toml")
    for who in session.fight.combatants:
        for width in (36, 76):
            lines = readout.sheet(session.ref, who, width)
            assert max(sum(len(text) for text, _ in line) for line in lines) <= width


@pytest.mark.parametrize("answer", ["block", "stand-and-attack"])
@pytest.mark.parametrize("rolls_made", range(5))
@pytest.mark.parametrize("edit", ["remove Ann", "remove Bor", "out Ann", "dice off", "heal Bor"])
def test_an_edit_at_any_roll_leaves_a_playable_fight(edit, rolls_made, answer):
    fighters = player("Ann", weapon_skill=9), enemy("Bor", ap=4), enemy("Cai"), player("Dee")
    session = fight("age-of-magic", *(who | {"dice_count": 0} for who in fighters), dice="typed")
    play(session, "set Ann dice_count 1\nset Bor dice_count 1\nturn Ann")
    play(session, f"do advance-and-attack at Bor\nreact Bor {answer}")
    play(session, "roll 3\n" * rolls_made + edit)
    for _ in range(8):
        play(session, "roll 3" if isinstance(session.question, Rolling) else "pass")
    assert not session.fight.acts


@pytest.mark.parametrize(
    ("stats", "message"),
    [
        ({"skills": {"sword": "good"}}, "skills.sword must be a number"),
        ({"armour_at": {"hed": 3}}, "did you mean 'head'"),
        ({"wounds": ["grave"]}, "unknown wounds 'grave'"),
        ({"weapons": [{"name": "Pike", "ap": 5}]}, "at most 4"),
        ({"weapons": [{"name": "Pike", "shield": True, "missile": True}]}, "keep one of"),
        ({"actions": [{"name": "Zap", "data": {"damag": 3}}]}, "did you mean 'damage'"),
    ],
)
def test_bad_figures_are_explained(stats, message):
    with pytest.raises(BadFile, match=message):
        fight("age-of-magic", player("Ann", **stats))
