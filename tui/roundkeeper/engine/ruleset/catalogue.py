"""A ruleset's catalogue: features and their conditions, each read when a fight first needs it."""

import re
from collections.abc import Collection, Iterator
from typing import Any

import msgspec

from ..base.text import title
from ..schema.features import Feature
from ..schema.ruleset import Condition, Pool, RulesetFile
from .kits import Source

_WORD = re.compile(rb'"([^",:{}\[\]]+)"')
_decode_feature = msgspec.json.Decoder(Feature).decode
decode_condition = msgspec.json.Decoder(Condition).decode


class Catalogue(msgspec.Struct):
    """Each is kept as JSON, beside the names that any rule may use."""

    features: dict[str, msgspec.Raw] = {}
    conditions: dict[str, msgspec.Raw] = {}
    brings: dict[str, list[str]] = {}  # By feature: its conditions.
    pools: dict[str, Pool] = {}
    tags: set[str] = set()
    values: set[str] = set()
    everywhere: set[str] = set()  # The conditions that the ruleset's other rules name.
    weapons: set[str] = set()  # Ids alone: they are plain figures, and stay in the ruleset.

    def named_in(self, json: bytes) -> set[str]:
        """The conditions that some rules name, and those that these name in turn."""
        found: set[str] = set()
        texts = [json] if self.conditions else []
        for text in texts:
            named = {word.decode() for word in _WORD.findall(text)} & self.conditions.keys()
            texts += [bytes(self.conditions[id]) for id in named - found]
            found |= named
        return found


class Features(dict[str, Any]):
    """A ruleset's features by id. The catalogue's are read as they are looked up."""

    def __getitem__(self, id: str) -> Feature:
        found = super().__getitem__(id)
        if isinstance(found, msgspec.Raw):
            found = self[id] = _decode_feature(found)
        feature: Feature = found
        return feature

    def get(self, id: str, default: Any = None) -> Any:
        return self[id] if id in self else default  # noqa: SIM401

    def values(self) -> Iterator[Feature]:  # type: ignore[override]
        return (self[id] for id in self)

    def items(self) -> Iterator[tuple[str, Feature]]:  # type: ignore[override]
        return ((id, self[id]) for id in self)


def switch_of(source: Source) -> Condition:
    """The condition that a switched feature's holder has while it is on."""
    about = source.feature.about if source.feature else ""
    return Condition(name=source.name, about=about, tone="good", single=True)


def contents(file: RulesetFile, keys: Collection[tuple[str, ...]]) -> dict[str, list[str]]:
    """By each feature among `keys`, the conditions that only it defines; under "", any others."""
    found = {
        id: [one for one in file.features[id].conditions if one not in file.conditions]
        for id in file.features
        if ("features", id) in keys
    }
    loose = [id for id in file.conditions if ("conditions", id) in keys]
    return found | ({"": loose} if loose else {})


def weapons_among(keys: Collection[tuple[str, ...]]) -> set[str]:
    return {key[1] for key in keys if key[0] == "weapons"}


def gather_conditions(file: RulesetFile) -> None:
    """Move each feature's conditions to the ruleset's, which come first."""
    for feature in dict.values(file.features):
        for id in list(feature.conditions) if isinstance(feature, Feature) else ():
            file.conditions.setdefault(id, feature.conditions.pop(id))


def set_aside(
    file: RulesetFile, brings: dict[str, list[str]], beside: Catalogue | None = None
) -> Catalogue:
    """Take these features and their conditions out of `file`, which keeps what all must bear."""
    gather_conditions(file)
    made, held = beside or Catalogue(), {}
    made.brings |= brings
    for key in (key for own in brings.values() for key in own):
        # These can matter to someone who has none of the catalogue's features.
        if (one := file.conditions.get(key)) and not (one.when or one.beaten):
            held[key] = file.conditions.pop(key)
    for id in filter(None, brings):
        feature = file.features.pop(id)
        source = Source(id, feature.name or title(id), feature)
        made.features[id] = msgspec.Raw(msgspec.json.encode(feature))
        made.pools = source.pools() | made.pools
        made.tags.update(source.tags)
        made.values.update(feature.parameters)
        for key, action in feature.actions.items():
            made.tags.update([key, *action.tags])
            made.values.update(action.parameters)
        if feature.switched and id not in file.conditions:
            held.setdefault(id, switch_of(source))
            brings[id].append(id)
    made.conditions |= {id: msgspec.Raw(msgspec.json.encode(one)) for id, one in held.items()}
    # A look-up table applies nothing: what is made from it is in a combatant's own rules.
    made.everywhere = made.named_in(msgspec.json.encode(msgspec.structs.replace(file, tables={})))
    return made
