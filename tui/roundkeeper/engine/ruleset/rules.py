"""A ruleset made ready for play: its actions joined to their types, limits and windows."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any, Protocol

import msgspec

from ..base.errors import RuleError, unknown
from ..base.text import slug, title
from ..formulas.expressions import Formulas
from ..grid.field import USUAL
from ..schema.ruleset import (
    Action,
    ActionType,
    Formula,
    Limit,
    Refresh,
    RulesetFile,
    Trigger,
    Window,
)
from ..state.fight import Combatant

EVENTS = (
    *("round-start", "round-end", "turn-start", "turn-end", "declared", "cancelled"),
    *("announced", "hit", "missed", "done", "fact"),
    *("leaving", "entered", "shifted", "harmed", "healed"),
)
_SPANS = {
    "turn": [],
    "fight": [],
    "round": [Refresh("round-start")],
    "own-turn": [Refresh("turn-start")],
}


class ActionRule(msgspec.Struct):
    id: str
    name: str
    spec: Action
    type: ActionType
    tags: frozenset[str]
    cost: dict[str, Formula]
    limits: list[tuple[str, Limit]]
    windows: list[str]
    _bearing: dict[tuple[str, str, bool], list[tuple[str, Limit]]] = {}

    def limits_as(self, role: str, window: str, by_weapon: bool) -> list[tuple[str, Limit]]:
        """Those that can bear on it when it is taken so, each with the key that counts its uses."""
        if (terms := (role, window, by_weapon)) not in self._bearing:
            tags = self.tags | {role, window}
            self._bearing[terms] = [
                (f"limit:{key}", limit)
                for key, limit in self.limits
                if limit.per_weapon == by_weapon
                and not tags.isdisjoint(limit.of)
                and tags.isdisjoint(limit.unless)
            ]
        return self._bearing[terms]

    @property
    def on_turn(self) -> bool:
        return self.spec.on_turn and self.type.role != "reaction"


class Heedful(Protocol):
    def heeds(self, rules: Rules, reaction: ActionRule, window: str) -> bool: ...


# A window by id, the one party to its trigger that it is for, if any, and what it offers.
Offering = tuple[str, Window, str, list[ActionRule]]


def _only_for(window: Window) -> str:
    """'target' or 'who' where `when` plainly needs that to be `me`, to save asking everyone."""
    text = " ".join(str(window.when).split())
    found = re.match(r"trigger\.(target|who) == me( and |$)", text)
    outermost = text
    while (inner := re.sub(r"\([^()]*\)", "", outermost)) != outermost:
        outermost = inner
    return found[1] if found and not re.search(r"\b(or|if)\b", outermost) else ""


class Rules:
    def __init__(self, file: RulesetFile) -> None:
        self.file = file
        # What nothing will read. Each is a line that begins with its file; none stops play.
        self.warnings: list[str] = []
        self.formulas = Formulas(self)
        self.spans: dict[str, list[Refresh]] = _SPANS | file.refresh
        self.values = {*file.marks, "amount", "types", "spent", "stepped", "stopped"}
        self.values.update(("total", "natural", "margin", "degree"))
        self.actions = {id: self._join(id, action) for id, action in file.actions.items()}
        self._own: dict[bytes, ActionRule] = {}
        self._reactions: dict[tuple[Heedful | None, bytes], dict[str, list[Offering]]] = {}
        self._basic = {
            kind: {id: r for id, r in self.actions.items() if kind in (r.spec.kinds or [kind])}
            for kind in file.kinds
        }
        self.windows: dict[str, list[tuple[str, Window]]] = {}
        for key, window in file.windows.items():
            for event in window.on:
                self.windows.setdefault(event, []).append((key, window))
        self.triggers: dict[str, list[Trigger]] = {}
        for trigger in file.triggers.values():
            self.triggers.setdefault(trigger.on, []).append(trigger)
        self.trigger_places = {id(one): f"triggers.{key}" for key, one in file.triggers.items()}
        for key, condition in file.conditions.items():
            self.trigger_places |= {id(t): f"conditions.{key}.triggers" for t in condition.triggers}
        self.triggered = {*self.triggers}
        self.triggered.update(t.on for c in file.conditions.values() for t in c.triggers)
        self.events = {*self.windows, *self.triggered}
        self.implied = {id: self._implied(id) for id in file.conditions}
        self.automatic = {id: c for id, c in file.conditions.items() if c.when}
        self.beating = {id for id, condition in file.conditions.items() if condition.beaten}
        self.limiting = {id: c for id, c in self.automatic.items() if c.bars or c.pools}
        self.terrain = USUAL | file.map.terrain
        self.mapped_facts = {id for id, fact in file.facts.items() if fact.mapped}
        for key, modifier in file.modifiers.items():
            modifier.name = modifier.name or title(key)
        self.modifiers = {
            roll: [m for m in file.modifiers.values() if roll in m.rolls]
            for modifier in file.modifiers.values()
            for roll in modifier.rolls
        }

    def _join(self, id: str, action: Action) -> ActionRule:
        kind = self.file.types.get(action.type) or ActionType()
        action = msgspec.structs.replace(action, parameters=kind.parameters | action.parameters)
        tags = frozenset({id, action.type, *action.tags, *kind.tags} - {""})
        self.values.update(action.parameters)
        limits = list(self.file.limits.items())
        for span, most in (kind.limit | action.limit).items():
            reason = f"already used this {self.word(span.removeprefix('own-'))}"
            limits.append((f"{id}/{span}", Limit(reason, [id], most=most, per=span)))
        # Roles and windows are tags too, but are known only when the action is taken.
        possible = tags | self.roles | self.file.windows.keys()
        windows = [
            window_id
            for window_id, window in self.file.windows.items()
            if window_id in action.windows
            or (not tags.isdisjoint(window.offers) and tags.isdisjoint(window.unless))
        ]
        return ActionRule(
            id,
            action.name or title(id),
            action,
            kind,
            tags,
            kind.cost if action.cost is None else action.cost,
            [(key, limit) for key, limit in limits if not possible.isdisjoint(limit.of)],
            windows,
        )

    def _implied(self, condition: str) -> frozenset[str]:
        found = [condition]
        for id in found:
            if id in self.file.conditions:
                found += [more for more in self.file.conditions[id].implies if more not in found]
        return frozenset(found)

    @property
    def roles(self) -> set[str]:
        given = [kind.role for kind in self.file.types.values()]
        given += [window.role for window in self.file.windows.values()]
        return {"action", "free", "reaction", "part", *given}

    def own(self, action: Action) -> ActionRule:
        key = msgspec.json.encode(action)
        if key not in self._own:
            self._own[key] = self._join(slug(action.name), action)
        return self._own[key]

    def actions_of(self, who: Combatant) -> dict[str, ActionRule]:
        """What `who` can ever do: its kind's actions, those granted to it, and its own."""
        found = {id: r for id, r in self._basic[who.kind].items() if not r.spec.granted}
        found.update((id, self.actions[id]) for id in who.grants if id in self.actions)
        found.update((rule.id, rule) for rule in map(self.own, who.actions))
        return found

    def reactions_of(self, who: Combatant, mind: Heedful | None) -> dict[str, list[Offering]]:
        """By event, what `who` can be offered, less what its mind never takes."""
        key = mind, msgspec.json.encode((who.kind, who.grants, who.actions))
        if key not in self._reactions:
            known = self.actions_of(who).values()
            heeded = [
                (id, rule)
                for rule in known
                for id in rule.windows
                if mind is None or mind.heeds(self, rule, id)
            ]
            self._reactions[key] = {
                event: [
                    (id, window, _only_for(window), rules)
                    for id, window in windows
                    if (rules := [rule for within, rule in heeded if within == id])
                ]
                for event, windows in self.windows.items()
            }
        return self._reactions[key]

    def action(self, who: Combatant | None, id: str) -> ActionRule | None:
        for action in who.actions if who else ():
            if slug(action.name) == id:
                return self.own(action)
        return self.actions.get(id)

    def may_take(self, who: Combatant, rule: ActionRule) -> bool:
        if rule is not self.actions.get(rule.id) or rule.id in who.grants:
            return True
        return not rule.spec.granted and rule.id in self._basic[who.kind]

    def word(self, ours: str) -> str:
        """The game's own word for one of ours, such as 'phase' for 'turn'."""
        return self.file.words.get(ours, ours)

    def condition_name(self, name: str) -> str:
        condition = self.file.conditions.get(name)
        return (condition.name or title(name)) if condition else name

    def stat_name(self, stat: str) -> str:
        return self.file.stats[stat].name or title(stat)

    def pool_name(self, pool: str) -> str:
        return self.file.pools[pool].name or title(pool)

    def lookup(self, table: str, key: float | str) -> Any:
        """A table's entry by name or, from rows of [up to, result], the band that holds `key`."""
        rows = self.file.tables[table]
        if isinstance(rows, dict):
            if str(key) not in rows:
                raise RuleError(f"tables.{table}: {unknown('entry', key, rows)}")
            return rows[str(key)]
        return next((row[1] for row in rows if key <= row[0]), rows[-1][1])

    def names(self, what: str) -> Collection[str]:
        """The ids that a rule may use for one kind of thing."""
        file = self.file
        if what == "tag":
            tags = {tag for rule in self.actions.values() for tag in rule.tags}
            tags.update(tag for id, kind in file.types.items() for tag in (id, *kind.tags))
            return tags | self.roles | file.windows.keys()
        if what == "event":
            return (*EVENTS, *file.events)
        if what == "span":
            return self.spans
        named: Collection[str] = getattr(file, f"{what}s")
        return named
