"""A combatant's features as people read them."""

import msgspec

from ..base.text import title
from ..effects import pools, traits
from ..ruleset.kits import support
from ..ruleset.rules import Rules
from ..runtime.referee import Referee
from ..schema.features import Support
from ..state.fight import Combatant
from .readout import Meter, counters


class FeatureLine(msgspec.Struct):
    id: str
    name: str
    about: str
    support: Support
    state: str  # "lost", "off", "on" or "not in effect"; nothing for one that is simply in play.
    uses: float | None  # Left, where it has any.
    weapon: str
    meters: list[Meter]  # Its uses and counters.


def held(ref: Referee, who: Combatant) -> list[FeatureLine]:
    loadout, found = ref.rules.loadout(who), []
    lent = {one.id for one in who.features if one.lent}  # These show as their conditions.
    for source in (one for one in loadout.sources if one.id not in lent):
        feature = source.feature
        assert feature
        state = "lost" if source.id in loadout.lost else traits.idle(ref, who, source)
        state = state or "on" * feature.switched
        uses = min((pools.left(ref, who, id) for id in source.uses), default=None)
        about, how = feature.about, support(feature)
        meters = counters(ref, who, source)
        found.append(
            FeatureLine(source.id, source.name, about, how, state, uses, source.weapon, meters)
        )
    return found


def manual(ref: Referee, who: Combatant) -> list[str]:
    """The names of those in play that have an effect which the app does nothing about."""
    loadout = ref.rules.loadout(who)
    return [
        source.name
        for source in loadout.sources
        if source.feature
        and support(source.feature) == "manual"
        and source.id not in loadout.lost
        and not traits.idle(ref, who, source)
    ]


def rerolling(ref: Referee, who: Combatant) -> dict[str, str]:
    """By id, the names of those whose rerolls are asked about."""
    return {
        source.id: source.name
        for source in ref.rules.loadout(who).sources
        if source.feature and any(one.optional for one in source.feature.rerolls)
    }


def on_offer(rules: Rules, who: Combatant) -> list[FeatureLine]:
    """The catalogue, less what `who` has already."""
    has = {one.id for one in who.features}
    return [
        FeatureLine(id, one.name or title(id), one.about, support(one), "", None, "", [])
        for id, one in rules.file.features.items()
        if id not in has
    ]
