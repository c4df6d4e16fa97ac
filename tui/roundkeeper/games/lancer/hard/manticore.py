"""The meltdown of a Manticore that has already been destroyed."""

from ....engine.editing import summons
from ....engine.effects import lasting, nearness
from ....engine.runtime.referee import Referee
from ....engine.runtime.registry import step
from ....engine.state.fight import Step
from .. import damage_dice, gear, placing


@step("lancer.wreck-melts-down")
def _wreck_melts_down(ref: Referee, at: Step) -> None:
    """For the marker that has counted down. A mech that has been put back in is spared."""
    marker = ref.who(at.who)
    wreck = ref.find(marker.summoned.owner) if marker.summoned else None
    summons.dismiss(ref, marker)
    if wreck is None or not wreck.out:
        return
    blast = gear.stand_in(ref, "Meltdown", ref.rules.file.tables["meltdown"])
    caught: dict[str, list[Step]] = {
        other.id: []
        for other in ref.fighting()
        if nearness.within(ref, wreck, other, blast["burst"]) and placing.sees(ref, wreck, other)
    }
    ref.log(f"{wreck.name}'s wreck melts down.", "result")
    lasting.apply(ref, wreck, "annihilated")
    ref.push(*damage_dice.blast(ref, wreck, blast, caught))
