import random
import tomllib

import msgspec
import pytest

from playing import ROOT, fight
from roundkeeper.engine.base.errors import Refusal
from roundkeeper.engine.combat import attacks
from roundkeeper.engine.editing import enlist
from roundkeeper.engine.state import commands as c
from roundkeeper.engine.state.questions import Acting, HitOrMiss, Reacting, Rolling, WhoGoes
from roundkeeper.engine.views import readout
from roundkeeper.storage import saves

EXAMPLE = ROOT / "saves" / "lancer-bridge-at-karsk.toml"


def next_command(session, chance):
    """Any legal move, mostly an attack."""
    question, ref = session.question, session.ref
    if isinstance(question, Rolling):
        return c.Faces([chance.randint(1, sides) for sides in question.dice.sides])
    if isinstance(question, HitOrMiss):
        hit = chance.random() < 0.7
        return c.Outcome(hit, chance.randint(1, 8) if hit and not question.harmless else None)
    if isinstance(question, Reacting):
        offer = chance.choice(question.offers)
        return (
            c.React(offer.act.who, c.Part(offer.act.action)) if chance.random() < 0.4 else c.Pass()
        )
    legal = [option for option in session.options() if not option.reason]
    if isinstance(question, WhoGoes):
        return c.StartTurn(chance.choice(legal).id)
    if not isinstance(question, Acting):
        return c.Choose(chance.choice(legal).id)
    legal = [option for option in legal if option.id not in ("dismount", "eject")]
    shots = [option for option in legal if option.id in ("skirmish", "barrage")]
    if not legal or (not shots and chance.random() < 0.7):
        return c.End()
    act = chance.choice(shots if shots and chance.random() < 0.7 else legal).act
    foes = [who.id for who in ref.fighting() if who.side != ref.active.side]
    act.targets = [chance.choice(foes)] if ref.rule(act).spec.target != "none" else []
    assert all(0 <= odds.chance <= 1 for odds in attacks.odds(ref, act))
    return c.Do(c.Part(act.action, act.targets, free=act.action in ref.active.free_actions))


def fight_out(session, seed, folder):
    chance = random.Random(seed)
    for count in range(3000):
        if session.fight.result:
            return
        if count in (15, 60):
            path, question = folder / "save.toml", session.question
            path.write_text(saves.dump(session.history), encoding="utf-8")
            session = saves.open_fight(path).session
            assert (type(session.question), session.question.title) == (
                type(question),
                question.title,
            )
        try:
            session.send(next_command(session, chance))
        except Refusal:
            assert isinstance(session.question, Acting)
        for who in session.fight.combatants:
            assert 0 <= who.stats["hp"] <= who.max["hp"]
            assert who.stats["heat"] <= who.stats["heat_cap"]
    pytest.fail("the fight never ended")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("dice", ["off", "typed", "auto"])
def test_the_example_is_fought_to_its_end(dice, seed, tmp_path):
    session = saves.open_fight(EXAMPLE, seed).session
    session.send(c.SetDice(dice))
    fight_out(session, seed, tmp_path)


def everyone():
    entries = tomllib.loads((ROOT / "rulesets/lancer/combatants.toml").read_text())["combatant"]
    return [one | {"side": "enemies" if "kind" in one else "players"} for one in entries]


def test_the_ready_made_combatants_fight_with_mixed_dice(tmp_path):
    mixed = [one | {"dice": "auto" if "kind" in one else "typed"} for one in everyone()]
    assert len(mixed) >= 8
    fight_out(fight("lancer", *mixed), 7, tmp_path)


def test_preparing_a_combatant_again_changes_nothing():
    session = fight("lancer", *everyone())
    for who in session.fight.combatants:
        before = msgspec.to_builtins(who)
        enlist.prepare(session.ref, who)
        assert msgspec.to_builtins(who) == before


@pytest.mark.parametrize("width", [28, 36, 76])
def test_every_sheet_fits_and_names_the_gear(width):
    session = fight("lancer", *everyone())
    for who in session.fight.combatants:
        lines = [
            "".join(text for text, _ in line) for line in readout.sheet(session.ref, who, width)
        ]
        assert max(map(len, lines)) <= width
        words = " ".join(" ".join(lines).split()).replace("- ", "-")
        assert all(weapon["name"] in words for weapon in who.weapons)
