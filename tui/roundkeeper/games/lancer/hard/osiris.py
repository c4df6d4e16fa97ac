"""The Fourth Gate of OSIRIS, which lends a combatant to another side."""

from ....engine.combat import results
from ....engine.runtime.payloads import Called
from ....engine.runtime.referee import Referee
from ....engine.runtime.registry import step
from ....engine.state.fight import Step


@step("lancer.change-sides", Called)
def _change_sides(ref: Referee, at: Step, data: Called) -> None:
    """To the side in `note`."""
    who = ref.who(at.who)
    if data["note"] and who.side != data["note"]:
        who.side = data["note"]
        ref.index()
        ref.log(f"{who.name} now fights for {who.side}.", "effect")
        if ref.fight.result:
            results.review(ref)
