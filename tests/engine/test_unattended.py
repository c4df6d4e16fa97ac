"""A referee that nobody attends keeps more and asks less, and must come to the same fight."""

import msgspec
import pytest

from playing import ROOT, enemy, fight, player
from roundkeeper.engine.editing import edits
from roundkeeper.engine.effects import lasting
from roundkeeper.engine.play import dispatch
from roundkeeper.engine.runtime.referee import Referee
from roundkeeper.engine.state import commands as c
from roundkeeper.engine.state.fight import decode_fight
from roundkeeper.opponents import driver
from roundkeeper.storage import encounters, files

EXAMPLES = (
    *("lancer-solo-salt-works", "lancer-the-four-wells", "mwii-solo-alder-ford"),
    *("age-of-magic-solo-reivers-fold", "fifth-edition-the-old-kiln"),
)


class Watched:
    """Decides as the app does with someone watching, so that only the rules can differ."""

    def __init__(self, mind):
        self.mind = mind
        self.heeds = mind.heeds

    def __getattr__(self, name):
        def decide(ref, *given):
            was, ref.unattended = ref.unattended, False
            ref.remembered.clear()
            try:
                return getattr(self.mind, name)(ref, *given)
            finally:
                ref.unattended = was

        return decide


def started(rules, state, unattended):
    ref = Referee(rules, decode_fight(state))
    ref.minds = {who.side: Watched(ref.mind(who)) for who in ref.fight.combatants}
    ref.unattended = unattended
    ref.run()
    return ref


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_same_commands_lead_to_the_same_fight(name):
    path = ROOT / "saves" / f"{name}.toml"
    rules, state = encounters.read(path, files.read_toml(path))
    state.dice, state.seed = "auto", 3
    for who in state.combatants:
        who.run_by, who.dice, who.wits = "app", None, "regular"
    shown, simulated = (started(rules, msgspec.json.encode(state), way) for way in (False, True))
    while not shown.fight.result and shown.fight.round <= 4:
        command = (driver.decide(shown) or driver.suggestion(shown)).command
        for ref in (shown, simulated):
            (edits.edit if isinstance(command, c.Edit) else dispatch.play)(ref, command)
        one, other = (
            msgspec.to_builtins([ref.fight.rolled, ref.fight.combatants, ref.fight.turns])
            for ref in (shown, simulated)
        )
        assert one == other
    assert shown.fight.rolled > 20


def test_a_reaction_that_waits_for_a_condition_is_heard_only_while_someone_has_it():
    ref = fight("lancer", player("Ada"), enemy("Rex")).ref
    ref.unattended = True
    ref.index()
    ada = ref.fight.combatants[0]

    def windows():
        listening = dict(ref.listeners("done", frozenset(["move", "movement", "action"])))
        return [one[0] for one in listening[ada][False][False][True]] if ada in listening else []

    assert "prepare" not in windows()
    lasting.apply(ref, ada, "prepared")
    assert "prepare" in windows()
    lasting.clear(ref, ada, "prepared")
    assert "prepare" not in windows()
