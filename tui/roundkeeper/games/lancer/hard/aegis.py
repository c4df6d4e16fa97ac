"""The Napoleon's Aegis, which switches off every system that is no Shield."""

from ....engine.effects import lasting
from ....engine.runtime.referee import Referee
from ....engine.runtime.registry import step
from ....engine.state.fight import Step


@step("lancer.power-down")
def _power_down(ref: Referee, at: Step) -> None:
    """A system is on while its holder bears its switch, or a boon of that system's own."""
    who = ref.who(at.who)
    for source in ref.rules.loadout(who).sources:
        feature = source.feature
        if feature and "system" in feature.tags and "shield" not in feature.tags:
            boons = [id for id, one in feature.conditions.items() if one.tone == "good"]
            for effect in who.effects[:]:
                if effect.name in (source.id, *boons) and effect.source in ("", who.id):
                    lasting.clear(ref, who, effect.name)
