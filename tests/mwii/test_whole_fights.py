import random

import pytest

from playing import ROOT, play
from roundkeeper.engine.base.errors import Refusal
from roundkeeper.engine.state import commands as c
from roundkeeper.engine.state.questions import Acting, HitOrMiss, Opening, Reacting, Rolling
from roundkeeper.storage import saves

EXAMPLE = ROOT / "saves" / "mwii-ridge-patrol.toml"


def choose(table, luck):
    """A player who mostly shoots, and now and then tries anything that is on offer."""
    question = table.question
    if isinstance(question, Rolling):
        return c.Faces([luck.randint(1, sides) for sides in question.dice.sides])
    if isinstance(question, Opening):
        return c.Faces([luck.randint(1, 6) for cell in question.cells * 2 if cell.waiting])
    if isinstance(question, HitOrMiss):
        return c.Outcome(True, luck.randint(5, 60))
    if isinstance(question, Reacting):
        offer = luck.choice(question.offers).act
        return c.React(offer.who, c.Part(offer.action)) if luck.random() < 0.4 else c.Pass()
    if not isinstance(question, Acting) or len(table.ref.turn.parts) > 1:
        return c.Next()
    legal = [option.id for option in table.options() if not option.reason and option.id != "eject"]
    if not legal or luck.random() < 0.05:
        return c.Next()
    action = "fire" if "fire" in legal and luck.random() < 0.7 else luck.choice(legal)
    foes = [unit.id for unit in table.ref.fighting() if unit.side != table.ref.active.side]
    return c.Do(c.Part(action, foes[:1]))


def fight_out(mode, seed, folder):
    table, luck = saves.open_fight(EXAMPLE, seed).table, random.Random(seed)
    play(table, f"dice {mode}")
    for count in range(5000):
        if table.fight.result:
            break
        try:
            table.send(choose(table, luck))
        except Refusal:
            continue
        if count in (25, 60):
            path, asked = folder / "save.toml", table.question.title
            path.write_text(saves.dump(table.history), encoding="utf-8")
            entries = len(table.history.entries)
            table = saves.open_fight(path).table
            assert (table.question.title, len(table.history.entries)) == (asked, entries)
    return table


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("mode", ["auto", "typed", "off"])
def test_the_example_is_fought_to_its_end(mode, seed, tmp_path):
    assert fight_out(mode, seed, tmp_path).fight.result
