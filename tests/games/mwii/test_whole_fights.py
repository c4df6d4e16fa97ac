import random

import pytest

from playing import ROOT, play
from roundkeeper.engine.base.errors import Refusal
from roundkeeper.engine.state import commands as c
from roundkeeper.engine.state.questions import Acting, HitOrMiss, Opening, Reacting, Rolling
from roundkeeper.storage import saves

EXAMPLE = ROOT / "saves" / "mwii-ridge-patrol.toml"


def choose(session, luck):
    """A player who mostly shoots, and now and then tries anything that is on offer."""
    question = session.question
    if isinstance(question, Rolling):
        return c.Faces([luck.randint(1, sides) for sides in question.dice.sides])
    if isinstance(question, Opening):
        return c.Faces([luck.randint(1, 6) for cell in question.cells * 2 if cell.waiting])
    if isinstance(question, HitOrMiss):
        return c.Outcome(True, luck.randint(5, 60))
    if isinstance(question, Reacting):
        offer = luck.choice(question.offers).act
        return c.React(offer.who, c.Part(offer.action)) if luck.random() < 0.4 else c.Pass()
    if not isinstance(question, Acting) or len(session.ref.turn.parts) > 1:
        return c.Next()
    legal = [
        option.id for option in session.options() if not option.reason and option.id != "eject"
    ]
    if not legal or luck.random() < 0.05:
        return c.Next()
    action = "fire" if "fire" in legal and luck.random() < 0.7 else luck.choice(legal)
    foes = [unit.id for unit in session.ref.fighting() if unit.side != session.ref.active.side]
    return c.Do(c.Part(action, foes[:1]))


def fight_out(mode, seed, folder):
    session, luck = saves.open_fight(EXAMPLE, seed).session, random.Random(seed)
    play(session, f"dice {mode}")
    for count in range(5000):
        if session.fight.result:
            break
        try:
            session.send(choose(session, luck))
        except Refusal:
            continue
        if count in (25, 60):
            path, asked = folder / "save.toml", session.question.title
            path.write_text(saves.dump(session.history), encoding="utf-8")
            entries = len(session.history.entries)
            session = saves.open_fight(path).session
            assert (session.question.title, len(session.history.entries)) == (asked, entries)
    return session


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("mode", ["auto", "typed", "off"])
def test_the_example_is_fought_to_its_end(mode, seed, tmp_path):
    assert fight_out(mode, seed, tmp_path).fight.result
