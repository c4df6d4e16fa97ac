"""An NPC from its class, tier, templates and features. The importer makes its NPCs here too."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...engine.base import bounds
from ...engine.base.errors import Mistake, Mistakes, unknown
from ...engine.base.text import match, whole
from ...engine.ruleset.rules import Pack, Rules
from ...engine.runtime.builders import Build, Entry
from .npc_classes import OURS, Option, Owner, Shelf, missing
from .packs import bonuses, figures, reading
from .packs.parts import Part, gather
from .packs.shapes import several, shaped
from .stock import plain

_KEYS = ("class", "tier", "templates", "features", "pack")
_USUAL = {"activations": 1, "structure": 1, "stress": 1, "size": 1, "armor": 0, "heat_cap": 0}
# What a rank's own rule sets, where its template's data does not.
_BY_RANK = {
    "grunt": {"hp": 1},
    "elite": {"activations": 2},
    "ultra": {"activations": 2, "extra_turn_at": 5},
}
_A_STAT = re.compile(
    r"\b(hp|armou?r|evasion|e-?defen[sc]e|speed|sensors? range|heat cap\w*|structure|stress|size"
    r"|save target|activations?)\b",
    re.IGNORECASE,
)
UNCOUNTED = "Not counted in its stats"


@dataclass
class Outfit:
    """What an NPC is made of."""

    npc_class: Owner
    tier: int
    templates: list[Owner] = field(default_factory=list)
    picked: list[Option] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def owners(self) -> list[Owner]:
        return [self.npc_class, *self.templates]

    @property
    def features(self) -> list[Option]:
        every = [*(one for owner in self.owners for one in owner.base), *self.picked]
        return list({one.value: one for one in every}.values())

    def _parts(self, traits: dict[str, str]) -> dict[str, Part]:
        """A feature that cannot be read costs only itself."""
        held, names, found = self.features, [owner.name for owner in self.owners], {}
        values = {one.value for one in held}
        for option in held:
            if option.adds_to in values - {option.value}:
                continue
            mods = [one for one in held if one.adds_to == option.value and one is not option]
            try:
                found[option.value] = part = option.part(self.tier, names, mods)
            except Mistake as error:
                self.warnings.append(f"the feature {option.name} {error}")
                traits[option.name] = "Unknown feature: its pack's entry cannot be read."
                continue
            self.warnings += part.warnings
            traits |= {mod.name: f"Counted: on {part.name}." for mod in mods}
        return found

    def _stats(
        self, rules: Rules, bases: Mapping[str, float], parts: list[Part]
    ) -> dict[str, float]:
        counted = [bonus for part in parts for bonus in part.bonuses]
        usual = {bonus.stat: rules.file.stats[bonus.stat].default for bonus in counted}
        stats = bonuses.summed(usual | _USUAL | dict(bases), counted)
        if "tech_attack" in stats:
            stats["tech_attack"] += stats.get("systems", 0)
        for template in self.templates:
            ruled = _BY_RANK.get(template.rank, {})
            stats |= {id: n for id, n in ruled.items() if id not in usual or id == "hp"}
        return stats

    def entry(
        self,
        rules: Rules,
        edited: Mapping[str, float] | None = None,
        final: bool = False,
        destroyed: Collection[str] = (),
    ) -> Entry:
        """`edited` stands for the class's stats, and is `final` if it includes every bonus."""
        traits = {
            reading.name(id): "Unknown feature: no pack has it."
            for owner in self.owners
            for id in owner.missing
        }
        parts = self._parts(traits)
        own = figures.stats(reading.Level(tier=self.tier), self.npc_class.stats)
        bases = own | dict(edited or {})
        if not bases.get("hp"):
            raise Mistake(
                f"the class {self.npc_class.name} has no HP; get a newer copy of its pack"
            )
        stats = _USUAL | bases if final else self._stats(rules, bases, [*parts.values()])
        entry: Entry = {"kind": "npc", "tier": self.tier, **stats}
        entry |= {template.rank: True for template in self.templates if template.rank}
        entry |= {"biological": True} if any(one.biological for one in self.owners) else {}
        for part in (part for value, part in parts.items() if value in destroyed):
            _wreck(part, entry)
        basic = [
            id for id, one in rules.file.actions.items() if not one.kinds or "npc" in one.kinds
        ]
        entry |= gather(parts.values(), basic)
        for action in entry.get("actions", ()):
            data = action.get("data", {})
            # A feature's bonus is the whole of it, and the ruleset adds Systems to a tech attack.
            if action.get("attack") == "tech" and (
                action["type"] != "invade" or "attack_bonus" in data
            ):
                bonus = int(data.get("attack_bonus", 0)) - stats.get("systems", 0)
                action["data"] = data | {"attack_bonus": bonus}
        if uncounted := [part.name for part in parts.values() if _may_change_stats(part)]:
            traits[UNCOUNTED] = reading.shortened(
                f"Unknown to the app: what the text of {', '.join(uncounted)} does to them"
            )
        for template in self.templates:
            if template.rank and not template.base and template.value == template.rank.title():
                traits[template.name] = f"Counted: {template.about}"
        names = ", ".join(one.name + OURS * one.value.endswith(OURS) for one in self.owners)
        told = f"Tier {self.tier} {names}", self.npc_class.trick
        entry["notes"] = reading.shortened(". ".join(filter(None, told)))
        more = {"traits": traits, "role": self.npc_class.plays}
        return entry | {key: value for key, value in more.items() if value}


def _wreck(part: Part, entry: Entry) -> None:
    for weapon in part.weapons:
        weapon["destroyed"] = True
    if part.actions and not part.weapons:
        entry["wrecked"] = [*entry.get("wrecked", ()), part.name]
    elif part.feature and "system" in part.feature["tags"]:
        part.feature["lost"] = True


def _may_change_stats(part: Part) -> bool:
    feature = part.feature or {}
    if feature.get("support") != "manual" or part.actions:
        return False
    about = feature.get("about", "")
    return "Not counted" in about or (not part.bonuses and bool(_A_STAT.search(about)))


def _keys(build: Build) -> Build:
    found, mistakes = {}, Mistakes()
    for word, value in build.items():
        if (key := match(word, _KEYS) or match(f"{word}s", _KEYS)) is None:
            mistakes.add(unknown("key", word, _KEYS[:-1]))
        elif isinstance(value, list) and len(value) > bounds.FEATURES:
            mistakes.add(f"a build has at most {bounds.FEATURES} {key}; remove some")
        else:
            found[key] = value
    mistakes.refuse()
    return found


def shelf_of(rules: Rules, build: Build) -> Shelf:
    return Shelf(rules, shaped(build.get("pack", {}), Pack))


def _option(shelf: Shelf, outfit: Outfit, word: object) -> Option:
    """Its class's and templates' own come first, and then any pack's."""
    if not isinstance(word, str):
        raise Mistake(f"a feature is a name in quotes, not {str(word)[:40]!r}")
    own = [one for owner in outfit.owners for one in (*owner.optional, *owner.base)]
    found = [one for one in own if one.value == word]
    found += [one for one in own if plain(word) in (plain(one.name), plain(one.value))]
    if option := next(iter(found), None) or shelf.feature(word):
        return option
    raise missing("feature", word, (one.name for one in own))


def outfit_of(rules: Rules, build: Build) -> Outfit:
    build, mistakes = _keys(build), Mistakes()
    shelf = shelf_of(rules, build)
    outfit = Outfit(Owner("", ""), 1)
    with mistakes:
        outfit.npc_class = shelf.owner("npc_classes", build.get("class"))
    with mistakes:
        outfit.tier = whole(build.get("tier", 1), "tier", 1, 3)
    for word in several(build.get("templates", [])):
        with mistakes:
            if (template := shelf.owner("npc_templates", word)) not in outfit.templates:
                outfit.templates.append(template)
    mistakes.refuse()
    for word in several(build.get("features", [])):
        with mistakes:
            outfit.picked.append(_option(shelf, outfit, word))
    mistakes.refuse()
    return outfit


def make(rules: Rules, build: Build, stats: Mapping[str, Any]) -> Entry:
    given = _keys(build)
    outfit = outfit_of(rules, given | ({"tier": stats["tier"]} if "tier" in stats else {}))
    entry = outfit.entry(rules)
    clashing = [
        f"{one.name} and {other.name}"
        for one in outfit.owners
        for other in outfit.templates
        if other.value in one.clashes
    ]
    if clashing:
        told = f"Unknown result: {clashing[0]} are not meant to go together"
        entry["traits"] = entry.get("traits", {}) | {"Clashing templates": told}
    built = {
        "class": outfit.npc_class.value,
        "tier": outfit.tier,
        "templates": [one.value for one in outfit.templates],
        "features": list(dict.fromkeys(one.value for one in outfit.picked)),
    }
    return entry | {"built": built | ({"pack": given["pack"]} if "pack" in given else {})}
