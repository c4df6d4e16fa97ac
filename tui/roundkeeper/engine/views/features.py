"""A combatant's features as people read them."""

import msgspec

from ..effects import pools, traits
from ..ruleset.kits import support
from ..runtime.referee import Referee
from ..schema.features import Support
from ..state.fight import Combatant


class FeatureLine(msgspec.Struct):
    id: str
    name: str
    about: str
    support: Support
    state: str  # "lost", "off", "on" or "not in effect"; nothing for one that is simply in play.
    uses: float | None  # Left, where it has any.
    weapon: str


def features(ref: Referee, who: Combatant) -> list[FeatureLine]:
    loadout, found = ref.rules.loadout(who), []
    for source in loadout.sources:
        feature = source.feature
        assert feature
        state = "lost" if source.id in loadout.lost else traits.idle(ref, who, source)
        state = state or "on" * feature.switched
        uses = min((pools.left(ref, who, id) for id in source.uses), default=None)
        about, how = feature.about, support(feature)
        found.append(FeatureLine(source.id, source.name, about, how, state, uses, source.weapon))
    return found
