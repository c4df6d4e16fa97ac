"""The NPC classes and templates that a build can name: those of the GM's packs, and then ours."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from ...engine.base.errors import Mistake, unknown
from ...engine.ruleset.rules import Pack, Rules
from .packs import reading
from .packs.bonuses import Counted
from .packs.parts import Part
from .packs.shapes import Item, item_of, several
from .stock import plain

KINDS = {"npc_classes": "class", "npc_templates": "template"}
RANKS = {
    "grunt": "1 HP, and no damage on a passed save.",
    "elite": "Two turns a round.",
    "ultra": "Two turns a round, or three against five mechs.",
}
OURS = " (ours)"
# How the app plays each of COMP/CON's roles. For the rest it goes by their weapons.
_PLAYS = {id: id for id in ("artillery", "defender", "support")} | {"controller": "support"}


@dataclass
class Option:
    """A feature of a class or a template: a pack's item, or a table of ours."""

    value: str
    name: str
    data: dict[str, Any]
    ours: bool = False

    def part(self, tier: int, owners: Sequence[str], mods: Sequence["Option"] = ()) -> Part:
        if self.ours:
            return _our_part(_at_tier(self.data, reading.Level(tier=tier)))
        from .packs import items  # Its patterns are slow to load, and ours have no prose to read.

        item = item_of(self.data)
        for mod in mods:
            item = _with_mod(item, item_of(mod.data))
        own = reading.Level().number(item.tier)
        return items.read(
            item, reading.Level(tier=own if own in (1, 2, 3) else tier), owners=owners
        )

    @property
    def adds_to(self) -> str:
        mod = self.data.get("mod", "")
        return str(mod.get("target", "") if isinstance(mod, dict) else mod)


@dataclass
class Owner:
    """A class or a template."""

    value: str
    name: str
    about: str = ""
    plays: str = ""
    stats: dict[str, Any] = field(default_factory=dict)  # Under COMP/CON's keys or ours.
    base: list[Option] = field(default_factory=list)
    optional: list[Option] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # Base features that no pack has.
    clashes: list[str] = field(default_factory=list)  # Templates' values.
    rank: str = ""
    biological: bool = False
    trick: str = ""  # For its card.


def _with_mod(item: Item, mod: Item) -> Item:
    if isinstance(mod.mod, dict):
        mod = item_of({key.removeprefix("add_"): value for key, value in mod.mod.items()})
    moments = {f"on_{one}": getattr(mod, f"on_{one}") for one in ("attack", "hit", "crit", "miss")}
    return replace(
        item,
        effect=[*several(item.effect), mod.effect],
        damage=[*several(item.damage), *several(mod.damage)],
        range=[*several(item.range), *several(mod.range)],
        **{
            key: [*getattr(item, key), *getattr(mod, key)]
            for key in ("tags", "bonuses", "actions", "deployables", "active_effects")
        },
        **{
            key: [getattr(item, key), more] if getattr(item, key) else more
            for key, more in moments.items()
            if more
        },
    )


def _at_tier(value: Any, level: reading.Level) -> Any:
    if isinstance(value, dict):
        return {key: _at_tier(one, level) for key, one in value.items()}
    if isinstance(value, list):
        return [_at_tier(one, level) for one in value]
    return level.filled(value) if isinstance(value, str) else value


def _our_part(table: dict[str, Any]) -> Part:
    name, weapon, action = table["name"], table.pop("weapon", None), table.pop("action", None)
    part = Part(name)
    for how in ("add", "overwrite"):
        part.bonuses += [Counted(id, int(n), how) for id, n in table.pop(how, {}).items()]
    if weapon:
        part.weapons, table["weapon"] = [{"name": name} | weapon], name
    if action:
        part.actions = [{"name": name, "about": table["about"]} | action]
    if "about" in table:
        part.feature = table | {"support": "automatic", "tags": ["npc", *table.get("tags", ())]}
    return part


def _ours(data: dict[str, Any]) -> Owner:
    base, optional = (
        [Option(one["name"], one["name"], one, ours=True) for one in data.get(key, ())]
        for key in ("base", "optional")
    )
    about = f"Ours: {data.get('role', 'template')}. {data['about']}"
    owner = Owner(data["name"] + OURS, data["name"], about, data.get("plays", ""))
    owner.stats, owner.base, owner.optional = data.get("stats", {}), base, optional
    owner.trick = data["about"]
    owner.clashes = [name + OURS for name in data.get("clashes", ())]
    owner.rank, owner.biological = data.get("rank", ""), data.get("role") == "biological"
    return owner


def _name(id: str, data: dict[str, Any]) -> str:
    return reading.name(str(data.get("name") or id))


def _rank(name: str) -> Owner:
    about = f"{RANKS[name]} Anything more that the template gives needs its pack."
    return Owner(name.title(), name.title(), about, rank=name)


class Shelf:
    """`own` is what an imported NPC carries with it, and comes first."""

    def __init__(self, rules: Rules, own: Pack | None = None) -> None:
        self._rules, self._own = rules, own or {}

    @cached_property
    def _kept(self) -> list[Pack]:
        return self._rules.packs()

    def _tables(self, kind: str) -> dict[str, dict[str, Any]]:
        """Ours are the ruleset's tables `npc-class-NAME` and `npc-template-NAME`."""
        start, tables = f"npc-{KINDS[kind]}-", self._rules.file.tables
        return {plain(id[len(start) :]): tables[id] for id in tables if id.startswith(start)}

    def _listed(self, kind: str) -> Iterator[tuple[str, dict[str, Any], Pack]]:
        yield from ((id, data, self._own) for id, data in self._own.get(kind, {}).items())
        for pack in self._kept:
            yield from ((id, data, pack) for id, data in pack.get(kind, {}).items())

    def _found(self, kind: str, word: str) -> tuple[str, dict[str, Any], Pack] | None:
        wanted = plain(word)
        by_id = (one for one in self._listed(kind) if one[0] == word)
        by_name = (
            one for one in self._listed(kind) if wanted in (plain(_name(*one[:2])), plain(one[0]))
        )
        return next(by_id, None) or next(by_name, None)

    def feature(self, word: str, pack: Pack | None = None) -> Option | None:
        """By its id in `pack`, or else by its id or name in any."""
        data = (pack or {}).get("npc_features", {}).get(word)
        found = (word, data) if data else self._found("npc_features", word)
        return Option(found[0], _name(found[0], found[1]), found[1]) if found else None

    def _of_pack(self, id: str, data: dict[str, Any], pack: Pack) -> Owner:
        name = _name(id, data)
        try:
            item = item_of(data)
        except Mistake as error:
            raise Mistake(f"{name} {error}; get a newer copy of its pack") from None
        tactics = item.info.get("tactics") if isinstance(item.info, dict) else item.description
        role = reading.name(item.role.lower())
        about = f"{role.capitalize()}. " * bool(role) + reading.prose(tactics)
        owner = Owner(id, name, reading.shortened(about, 400), _PLAYS.get(role, ""), item.stats)
        owner.clashes = item.prohibitTemplates
        owner.biological = "biological" in (role, item.forceTag.lower())
        owner.rank = next((one for one in RANKS if plain(name) in (one, f"npct{one}")), "")
        listed = dict.fromkeys(item.base_features, True)
        listed |= {one: False for one in item.optional_features if one not in listed}
        for one, feature in pack.get("npc_features", {}).items():
            origin = feature.get("origin")
            said = origin if isinstance(origin, dict) else feature | {"name": origin}
            if plain(str(said.get("name"))) in (plain(id), plain(name)):
                listed.setdefault(one, said.get("base") is True)
        for _, more, _ in self._listed("extra_features"):
            if id in (more.get("class_id"), more.get("template_id")):
                for key in ("base_features", "optional_features"):
                    for one in several(more.get(key, [])):
                        listed.setdefault(
                            str(one), key == "base_features" and pack is not self._own
                        )
        for one, base in listed.items():
            if (option := self.feature(one, pack)) is None:
                owner.missing += [one] * base
            elif not option.data.get("deprecated"):
                (owner.base if base else owner.optional).append(option)
        return owner

    def owner(self, kind: str, word: object) -> Owner:
        what = KINDS[kind]
        if not isinstance(word, str):
            raise Mistake(f"a {what} is a name in quotes, not {str(word)[:40]!r}")
        if not word.endswith(OURS) and (found := self._found(kind, word)):
            return self._of_pack(*found)
        if table := self._tables(kind).get(plain(word).removesuffix(plain(OURS))):
            return _ours(table)
        if what == "template" and plain(word) in RANKS:
            return _rank(plain(word))
        raise missing(what, word, (one.name for one in self.owners(kind)))

    def owners(self, kind: str) -> list[Owner]:
        """With their names and a line about each, but for a pack's not yet their features."""
        found: dict[str, Owner] = {}
        for id, data, _ in self._listed(kind):
            if not data.get("deprecated") and id not in found:
                role = reading.name(str(data.get("role", ""))).capitalize()
                told = f"{role}. " * bool(role) + "From your packs."
                found[id] = Owner(id, _name(id, data), told)
        named = {plain(one.name) for one in found.values()}
        ranks = [_rank(one) for one in RANKS if one not in named and kind == "npc_templates"]
        return [*found.values(), *map(_ours, self._tables(kind).values()), *ranks]


def missing(what: str, word: str, names: Iterable[str]) -> Mistake:
    problem = unknown(what, word, list(names))
    hint = "" if "did you mean" in problem else " (a pack's are known once it is imported)"
    return Mistake(problem + hint)
