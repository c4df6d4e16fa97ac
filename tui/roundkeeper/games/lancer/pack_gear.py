"""The players' gear in a user's packs and exports, as items that a build can name."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from ...engine.base.errors import Mistake
from ...engine.ruleset.rules import Pack
from . import stock
from .packs import figures, items, reading, shapes
from .stock import Item, plain

Data = dict[str, Any]
_NEEDED = ("hp", "evasion", "edef", "speed", "heat_cap", "repair_cap", "sensors", "save_target")
_USUAL = {"armor": 0, "size": 1, "structure": 4, "stress": 4}
_READ_AS = {"weapons": "weapon", "systems": "system", "mods": "mod"}
_WHILE_ON = {"test": "has('core-active')", "reason": "core power is off"}


class _Weapon(Item, kw_only=True):
    source: shapes.Item
    values: reading.Level
    size: str = ""

    def carried_as(self, name: str, first: int) -> Item:
        """Its rules name it, so it is read again."""
        profiles = list(self.source.profiles)
        profiles[:0] = [profiles.pop(first)] if profiles else []
        part = items.read(replace(self.source, profiles=profiles), self.values, "weapon", name=name)
        sized = [one | {"size": self.size or one["size"]} for one in part.weapons]
        return replace(_joined(self.id, name, [part]), profiles=sized, brings=self.brings)


class _Mod(Item, kw_only=True):
    source: shapes.Item
    values: reading.Level

    def improve(self, profiles: list[Data]) -> None:
        items.fit(self.source, self.values, profiles)


def _joined(id: str, name: str, parts: Sequence[items.Part]) -> Item:
    return Item(
        id,
        name,
        [part.feature for part in parts if part.feature],
        actions=[action for part in parts for action in part.actions],
        warnings=[warning for part in parts for warning in part.warnings],
    )


def read(kind: str, id: str, data: Data, level: reading.Level) -> Item:
    """One of the core book's keeps our rules, with the file's words beside them."""
    source = shapes.item_of(data)
    name, ours = reading.name(source.name or id) or "Unnamed", stock.in_core(kind, id)
    if ours and ours.id == id and (ours.features or ours.ranks):
        return _with_words(ours, source, level)
    name = ours.name if ours and plain(ours.name) == plain(name) else name
    if kind == "frames":
        return _frame(id, name, source, level)
    if kind == "talents":
        ranks = [_rank(f"{name} {n}", rank, level) for n, rank in enumerate(source.ranks[:9], 1)]
        return Item(id, name, ranks=ranks)
    armed = kind == "weapons" or (kind == "pilot_gear" and source.type == "Weapon")
    part = items.read(source, level, "weapon" if armed else _READ_AS.get(kind, "trait"), name=name)
    made = replace(_joined(id, name, [part]), brings=source.integrated)
    keys = {key: getattr(made, key) for key in Item.__struct_fields__}
    if armed:
        named = zip(part.weapons, source.profiles or [source], strict=True)
        keys["profiles"] = [figures | {"name": one.name} for figures, one in named]
        return _Weapon(**keys, source=source, values=level, size="pilot" * (kind != "weapons"))
    if kind == "mods":
        keys["fits"] = ["any"]
        return _Mod(**keys, source=source, values=level)
    return _on_foot(made) if kind == "pilot_gear" else made


def _on_foot(item: Item) -> Item:
    features = [one | {"when": "has('on-foot')"} for one in item.features if isinstance(one, dict)]
    actions = [one | {"tags": [*one.get("tags", ()), "afoot"]} for one in item.actions]
    return replace(item, features=features, actions=actions)


def _rank(label: str, rank: shapes.Item, level: reading.Level) -> Item:
    name = f"{label}: {rank.name}" if rank.name else label
    made = _joined("", rank.name or label, [items.read(rank, level, "trait", name=name)])
    return replace(made, brings=rank.integrated, exclusive=rank.exclusive is True)


def _stats(name: str, source: shapes.Item, level: reading.Level) -> dict[str, float]:
    stats = _USUAL | figures.stats(level, source.stats)
    if missing := [id for id in _NEEDED if id not in stats]:
        raise Mistake(f"has no {missing[0]}; get a newer copy of its pack")
    return stats


def _frame(id: str, name: str, source: shapes.Item, level: reading.Level) -> Item:
    def part(item: shapes.Item) -> items.Part:
        return items.read(item, level, "trait", owners=[name])

    parts = [part(replace(trait, name=trait.name or "Trait")) for trait in source.traits]
    brings = [one for trait in source.traits for one in trait.integrated]
    if core := source.core_system:
        brings += core.integrated
        passive = shapes.Item(name=core.passive_name or core.name or name)
        passive.effect, passive.deployables = core.passive_effect, core.deployables
        passive.actions, passive.bonuses = core.passive_actions, core.passive_bonuses
        if passive.effect or passive.actions or passive.deployables or passive.bonuses:
            parts.append(part(passive))
        power = shapes.Item(name=core.active_name or "Core power", tags=core.tags)
        use = shapes.Item(activation=core.activation or "Protocol", detail=core.active_effect)
        parts.append(part(replace(power, actions=[use, *core.active_actions])))
        first, *granted = parts[-1].actions
        first["do"] = [{"apply": "core-active"}, *first.get("do", ())]
        first["data"] = first.get("data", {}) | {"core_power": True}
        for action in granted:
            action["needs"] = [_WHILE_ON, *action.get("needs", ())]
    return replace(_joined(id, name, parts), stats=_stats(name, source, level), brings=brings)


def _told(level: reading.Level, item: shapes.Item, *texts: object) -> str:
    more = [one.detail for one in (*item.actions, *item.deployables)]
    for one in (item, *item.profiles):
        more += [one.effect, one.on_attack, one.on_hit, one.on_crit]
    return reading.shortened(
        " ".join(dict.fromkeys(filter(None, map(level.text, (*texts, *more)))))
    )


def _with_words(ours: Item, source: shapes.Item, level: reading.Level) -> Item:
    def words(*told: tuple[str, str]) -> dict[str, str]:
        return {reading.name(name): text for name, text in told if name and text}

    if ours.ranks:
        ranks = list(ours.ranks)
        for n, rank in enumerate(source.ranks[: len(ranks)]):
            told = f"{ours.name} {n + 1}", _told(level, rank, rank.description)
            ranks[n] = replace(ranks[n], words=words(told))
        return replace(ours, ranks=ranks)
    if not ours.stats:
        plain_text = source.description if not (source.effect or source.mount) else None
        return replace(
            ours, words=words((ours.name, _told(level, source) or level.text(plain_text)))
        )
    texts = [(one.name, _told(level, one, one.description)) for one in source.traits]
    if core := source.core_system:
        passive, active = (
            shapes.Item(actions=one) for one in (core.passive_actions, core.active_actions)
        )
        texts.append((core.passive_name, _told(level, passive, core.passive_effect)))
        texts.append((core.active_name, _told(level, active, core.active_effect)))
    return replace(ours, words=words(*texts), stats=ours.stats | figures.stats(level, source.stats))


class Kept:
    """The gear of the kept packs, by name or by id."""

    def __init__(self, packs: list[Pack], level: int) -> None:
        self._packs, self._level = packs, reading.Level(level)
        self._by_word: dict[str, dict[str, tuple[str, Data]]] = {}

    def _listed(self, kind: str) -> Iterable[tuple[str, Data]]:
        return (pair for pack in self._packs for pair in pack.get(kind, {}).items())

    def find(self, kind: str, word: str) -> Item | None:
        if kind not in self._by_word:
            listed = list(self._listed(kind))[::-1]
            self._by_word[kind] = {plain(str(one.get("name"))): (id, one) for id, one in listed}
            self._by_word[kind] |= {plain(id): (id, one) for id, one in listed}
        if (found := self._by_word[kind].get(plain(word))) is None:
            return None
        try:
            return read(kind, *found, self._level)
        except Mistake as error:
            raise Mistake(f"a kept pack's {stock.KINDS[kind]} {word[:60]!r} {error}") from None

    def names(self, kind: str) -> list[str]:
        return [reading.name(str(one.get("name") or id)) for id, one in self._listed(kind)]
