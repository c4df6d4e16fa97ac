"""A ruleset made ready for play: its actions joined to their types, limits and windows."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, Protocol

import msgspec

from ..base.errors import Mistake, RuleError, unknown
from ..base.text import slug, title
from ..formulas import plainly
from ..formulas.expressions import Formulas
from ..formulas.plainly import Needs
from ..formulas.sight import Sight
from ..grid.field import USUAL
from ..schema.ruleset import (
    Action,
    ActionType,
    Condition,
    Formula,
    Limit,
    Modifier,
    Pool,
    Refresh,
    RulesetFile,
    Window,
)
from ..state.fight import Combatant, Held
from . import hooks
from .action_rules import ActionRule as ActionRule
from .catalogue import Catalogue, Features, decode_condition, gather_conditions, switch_of
from .ears import Ears
from .kits import Kit, Source, Sourced
from .loadouts import Loadout, costs_something, source_of

EVENTS = (
    *("round-start", "round-end", "turn-start", "turn-end", "declared", "cancelled"),
    *("announced", "hit", "missed", "done", "fact"),
    *("leaving", "entered", "shifted", "harmed", "healed"),
    *("applied", "ended", "out", "rested", "summoned"),
    *("arrived", "moved", "pushing", "pushed", "collided", "teleported"),
)
_SEEN = 256  # Lists of features known by identity. Each copy of a fight brings its own.
_GROWING = ("condition", "pool", "feature")
WORDS = ("turn", "round", "scenario")  # With roles, events and spans, those that a game renames.
_NO_POOL = Pool(size=0, per="fight", starts=0)
_SPANS = {
    "turn": [],
    "fight": [],
    "round": [Refresh("round-start")],
    "own-turn": [Refresh("turn-start")],
}


class Heedful(Protocol):
    def heeds(self, rules: Rules, reaction: ActionRule, window: str) -> bool: ...


# Some modifiers, and one call that gives the `when` of each.
Ready = tuple[list[Modifier], Callable[[Sight], list[object]]]


Pack = dict[str, dict[str, dict[str, Any]]]  # A content pack's items, by kind and then by id.
# By `procedures.module`: fills in what an action's `data` implies. Twice is the same as once.
COMPLETERS: dict[str, Callable[[RulesetFile, Action], Action]] = {}


class _InHand(msgspec.Struct):
    """The actions looked up for one combatant, and what it had then."""

    features: list[Held]
    actions: list[Action]
    rules: dict[str, ActionRule]


class _Conditions(dict[str, Condition]):
    """Those that are ready. Asking for one of the catalogue's by `[]` makes it so."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules.file.conditions)
        self._rules = rules

    def __missing__(self, id: str) -> Condition:
        if id not in self._rules.catalogue.conditions:
            raise KeyError(id)
        self._rules.wake(id)
        return self[id]


class Rules:
    # With over 30 attributes in a dict, Python finds each of them, and each method, the slow way.
    __slots__ = (
        *("file", "warnings", "unless_named", "packs", "formulas", "spans", "refreshed", "values"),
        *("tags", "actions", "_own", "_reactions", "_basic", "windows", "conditions", "pools"),
        *("implied", "brought_by", "hampering", "automatic", "_only_borne", "beating", "limiting"),
        *("capped", "terrain", "mapped_facts", "_loadouts", "_last_seen", "_in_hand", "_may_hold"),
        *("_steady", "_bare", "features", "_named", "_minded", "modifiers", "modifiers_at"),
        *("everyones", "kits", "everywhere", "usual_kits", "triggered", "dormant", "hooked"),
        *("outward", "shifting", "lenient", "standing_kits", "always", "catalogue"),
    )

    def __init__(self, file: RulesetFile, catalogue: Catalogue | None = None) -> None:
        """The features of `catalogue` are not in `file`, and join it only with `open_catalogue`."""
        self.file, self.catalogue = file, catalogue or Catalogue()
        gather_conditions(file)
        # What nothing will read. Each is a line that begins with its file; none stops play.
        self.warnings: list[str] = []
        self.unless_named: dict[str, str] = {}  # By warning: the word whose use would answer it.
        self.packs: Callable[[], list[Pack]] = list  # Reads those that the user keeps.
        self.formulas = Formulas(self)
        self.spans: dict[str, list[Refresh]] = _SPANS | file.refresh
        self.refreshed: dict[str, dict[str, list[Refresh]]] = {}  # The same, by event.
        for span, moments in self.spans.items():
            for moment in moments:
                self.refreshed.setdefault(moment.on, {}).setdefault(span, []).append(moment)
        self.values = {*file.marks, "amount", "types", "spent", "stepped", "stopped"}
        self.values.update(("total", "natural", "margin", "degree", "hex"))
        self.values |= self.catalogue.values
        self.tags = set(self.catalogue.tags)  # Those of every action met so far.
        self.actions = {id: self._join(id, one, common=True) for id, one in file.actions.items()}
        self._own: dict[bytes, ActionRule] = {}
        self._reactions: dict[tuple[Heedful | None, bytes], Ears] = {}
        self._basic = {
            kind: {id: r for id, r in self.actions.items() if kind in (r.spec.kinds or [kind])}
            for kind in file.kinds
        }
        self.windows: dict[str, list[tuple[str, Window]]] = {}
        for key, window in file.windows.items():
            for event in window.on:
                self.windows.setdefault(event, []).append((key, window))
        # With those that features bring, as each is first met.
        self.conditions: dict[str, Condition] = _Conditions(self)
        self.pools = self.catalogue.pools | file.pools
        self.implied: dict[str, frozenset[str]] = {}
        self.brought_by: dict[str, set[str]] = {}  # The other way round.
        # By an effect's name, those of the conditions that it brings which bar or cap something.
        self.hampering: dict[str, list[Condition]] = {}
        for id in file.conditions:
            self._imply(id)
        self.automatic = {id: c for id, c in file.conditions.items() if c.when}
        self._only_borne = {*file.conditions, *self.catalogue.conditions} - self.automatic.keys()
        self.beating = {id for id, condition in file.conditions.items() if condition.beaten}
        self.limiting = {id: c for id, c in self.automatic.items() if c.bars or c.pools}
        self.capped = {pool for condition in file.conditions.values() for pool in condition.pools}
        self.terrain = USUAL | file.map.terrain
        self.mapped_facts = {id for id, fact in file.facts.items() if fact.mapped}
        self._loadouts: dict[bytes, Loadout] = {}
        self._last_seen: dict[int, tuple[list[Held], Loadout]] = {}
        self._in_hand: dict[Combatant, _InHand] = {}
        self._may_hold: dict[tuple[Formula, frozenset[str]], bool] = {}
        self._steady: dict[str, bool] = {}
        self._bare = Loadout([], {}, self._join)
        self.features = {*file.features, *self.catalogue.features}
        self._named: dict[bytes, set[str]] = {}
        self._minded: dict[frozenset[str], Kit] = {}
        self.modifiers: dict[str, list[Modifier]] = {}  # Those that need only a `when`, by hook.
        self.modifiers_at: dict[tuple[str, ...], Ready] = {}  # The same, once asked for.
        self.everyones = Kit()
        self.kits: dict[str, Kit] = {}  # By condition.
        self._sort_traits()
        for id, feature in file.features.items():
            self.learn(Held(id, feature))
        self.everywhere = frozenset(self.catalogue.everywhere)
        self.wake(*self.everywhere)

    def open_catalogue(self) -> None:
        self.file.features = Features(self.file.features | self.catalogue.features)

    def _sort_traits(self) -> None:
        file, ruleset = self.file, Source("", "")
        for id, trigger in file.triggers.items():
            self.everyones.add_trigger(Sourced(trigger, ruleset, f"triggers.{id}"))
        for id, modifier in file.modifiers.items():
            modifier.name = modifier.name or title(id)
            if modifier.by != "me" or modifier.of or modifier.do or costs_something(modifier):
                self.everyones.add_modifier(Sourced(modifier, ruleset, f"modifiers.{id}"))
                continue
            for hook in modifier.rolls:
                self.modifiers.setdefault(hook, []).append(modifier)
        for id in file.conditions:
            self._sort_condition(id)
        self.usual_kits = list(self.kits.values())  # Less the catalogue's.
        kits = [self.everyones, *self.usual_kits]
        self.triggered = {event for kit in kits for event in kit.triggers}
        # A condition that only rules give costs a fight nothing at its hooks until someone has it.
        unlisted = {id for id, one in file.conditions.items() if not (one.listed or one.when)}
        self.dormant = {
            id: kit.hooks for id, kit in self.kits.items() if id in unlisted and kit.hooks
        }
        usual = [kit for id, kit in self.kits.items() if id not in self.dormant]
        self.hooked = self.everyones.hooks.union(*(kit.hooks for kit in usual))
        self.outward = {key for kit in kits for key in kit.outward}
        self.shifting = any(kit.changes for kit in kits)
        self.lenient = any(kit.waives or kit.frees or kit.immune or kit.forbids for kit in kits)
        # Conditions that hold by themselves bring all but their triggers.
        self.standing_kits = {
            id: kit
            for id, kit in self.kits.items()
            if id in self.automatic
            and any(v for k, v in vars(kit).items() if k not in ("triggers", "keys"))
        }
        self.always = [self.everyones, *self.standing_kits.values()]  # Whatever someone bears.

    def _sort_condition(self, id: str) -> None:
        kit = Kit()
        for brought in sorted(self.implied[id]):
            if traits := self._defined(brought):
                if brought != id:
                    traits = msgspec.structs.replace(traits, triggers=[])
                source = Source(brought, traits.name or title(brought))
                kit.add(traits, source, f"conditions.{brought}")
        if any(vars(kit).values()):
            self.kits[id] = kit

    def _defined(self, id: str) -> Condition | None:
        if id not in self.conditions and id in self.catalogue.conditions:
            self.conditions[id] = decode_condition(self.catalogue.conditions[id])
        return self.conditions.get(id)

    def wake(self, *ids: str) -> None:
        """Make ready those of these conditions that are the catalogue's."""
        for id in ids:
            if id in self.catalogue.conditions and id not in self.implied:
                self._imply(id)
                self._sort_condition(id)
                self.capped.update(self.conditions[id].pools)
                if kit := self.kits.get(id):
                    self.dormant[id] = kit.hooks
                    self.shifting |= bool(kit.changes)
                    self.lenient |= bool(kit.waives or kit.frees or kit.immune or kit.forbids)

    def conditions_in(self, rules: object) -> set[str]:
        """The catalogue's conditions that some rules name, however indirectly."""
        key = msgspec.json.encode(rules)
        if key not in self._named:
            self._named[key] = self.catalogue.named_in(key)
        return self._named[key]

    def minded(self, ids: frozenset[str]) -> Kit:
        """What these conditions of the catalogue's mind, with those that they name."""
        if ids not in self._minded:
            found = self._minded[ids] = Kit()
            named = set[str]().union(*map(self.conditions_in, ids))
            self.wake(*named)
            for kit in filter(None, map(self.kits.get, named)):
                found.triggers |= kit.triggers
                found.outward |= kit.outward
                found.auras += kit.auras
                found.changes += kit.changes
        return self._minded[ids]

    def learn(self, held: Held) -> None:
        """Let rules use the names that a feature brings."""
        source = source_of(held, self.file.features)
        assert source.feature
        self.features.add(held.id)
        self.values.update(source.feature.parameters)
        self.tags.update(source.tags)
        for id, pool in source.pools().items():
            self.pools.setdefault(id, pool)
        for id, action in source.feature.actions.items():
            self.meet(id, action)
        self.wake(*self.catalogue.brings.get(held.id, ()))
        if source.feature.switched and held.id not in self.conditions:
            self.conditions[held.id] = switch_of(source)
            self._imply(held.id)

    def meet(self, id: str, action: Action) -> None:
        """Let rules use the names that an action brings."""
        self.values.update(action.parameters)
        self.tags.update([id, *action.tags])

    def loadout(self, who: Combatant) -> Loadout:
        features = who.features
        if not features:
            return self._bare
        if seen := self._last_seen.get(id(features)):
            return seen[1]
        if (key := msgspec.json.encode(features)) not in self._loadouts:
            for held in features:
                self.learn(held)
            made = self._loadouts[key] = Loadout(features, self.file.features, self._join)
            own = [self.catalogue.brings.get(held.id) for held in features]
            rules = msgspec.json.encode([own, [source.feature for source in made.sources]])
            made.conditions = frozenset(self.catalogue.named_in(rules))
            self.wake(*made.conditions)
        if len(self._last_seen) > _SEEN:
            self._last_seen.clear()
        self._last_seen[id(features)] = features, self._loadouts[key]
        return self._loadouts[key]

    def pools_of(self, who: Combatant) -> dict[str, Pool]:
        return self.file.pools | self.loadout(who).pools if who.features else self.file.pools

    def pool(self, who: Combatant, id: str) -> Pool:
        """A counter of a feature that `who` lacks is empty."""
        return self.file.pools.get(id) or self.loadout(who).pools.get(id) or _NO_POOL

    def _join(self, id: str, action: Action, common: bool = False) -> ActionRule:
        kind = self.file.types.get(action.type) or ActionType()
        action = msgspec.structs.replace(action, parameters=kind.parameters | action.parameters)
        if complete := COMPLETERS.get(self.file.procedures.module):
            with suppress(Mistake):  # It plays as it is written, and `check` says why.
                action = complete(self.file, action)
        tags = frozenset({id, action.type, *action.tags, *kind.tags} - {""})
        self.meet(id, action)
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
            common,
        )

    def _imply(self, condition: str) -> None:
        found = [condition]
        for id in found:
            if one := self._defined(id):
                found += [more for more in one.implies if more not in found]
        self.implied[condition] = frozenset(found)
        brought = filter(None, map(self.conditions.get, found))
        if hampering := [one for one in brought if one.bars or one.pools]:
            self.hampering[condition] = hampering
        for id in found:
            self.brought_by.setdefault(id, {id}).add(condition)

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
        """What `who` can ever do: its kind's actions, those granted, its features' and its own."""
        found = {id: r for id, r in self._basic[who.kind].items() if not r.spec.granted}
        found.update((id, self.actions[id]) for id in who.grants if id in self.actions)
        loadout = self.loadout(who)
        found = _without(found, loadout.hides) if loadout.hides else found
        found |= loadout.actions
        found.update((rule.id, rule) for rule in map(self.own, who.actions))
        return {id: loadout.toggled(r) for id, r in found.items()} if who.features else found

    def reactions_of(self, who: Combatant, mind: Heedful | None) -> Ears:
        """What `who` can be offered, less what its mind never takes."""
        key = mind, msgspec.json.encode((who.kind, who.grants, who.actions, who.features))
        if key not in self._reactions:
            known = self.actions_of(who).values()
            heeded = [
                (id, rule)
                for rule in known
                for id in rule.windows
                if mind is None or mind.heeds(self, rule, id)
            ]
            by_event = {
                event: [
                    (id, window, self.needs(window.when), rules)
                    for id, window in windows
                    if (rules := [rule for within, rule in heeded if within == id])
                ]
                for event, windows in self.windows.items()
            }
            self._reactions[key] = Ears(by_event)
        return self._reactions[key]

    def needs(self, formula: Formula, act: str = "trigger") -> Needs:
        """A tag or a condition in another spelling is left to the formula."""
        needs = plainly.needs(str(formula), act)
        known = self.names("tag") if needs.tags else ()
        return msgspec.structs.replace(
            needs,
            tags=tuple(some for some in needs.tags if all(tag in known for tag in some)),
            condition=needs.condition if needs.condition in self._only_borne else "",
        )

    def may_hold(self, formula: Formula, tags: frozenset[str]) -> bool:
        """False where it plainly cannot, of an `action` with these tags."""
        if (found := self._may_hold.get((formula, tags))) is None:
            found = self._may_hold[formula, tags] = self.needs(formula, "action").allow(tags)
        return found

    def is_steady(self, formula: Formula | None) -> bool:
        """Whether it stays the same for someone whose effects and weapons do."""
        if not isinstance(formula, str):
            return True
        if (found := self._steady.get(formula)) is None:
            found = self._steady[formula] = plainly.is_steady(formula, self._only_borne)
        return found

    def action(self, who: Combatant | None, id: str) -> ActionRule | None:
        if who is None or not (who.features or who.actions):
            return self.actions.get(id)
        held = self._in_hand.get(who)
        if held is None or held.features is not who.features or held.actions != who.actions:
            if len(self._in_hand) > _SEEN:
                self._in_hand.clear()
            held = self._in_hand[who] = _InHand(who.features, who.actions[:], {})
        if (found := held.rules.get(id)) is None and (found := self._action(who, id)):
            held.rules[id] = found
        return found

    def _action(self, who: Combatant, id: str) -> ActionRule | None:
        loadout = self.loadout(who)
        for action in who.actions:
            if slug(action.name) == id:
                return loadout.toggled(self.own(action))
        rule = loadout.actions.get(id) or self.actions.get(id)
        return rule and loadout.toggled(rule)

    def may_take(self, who: Combatant, rule: ActionRule) -> bool:
        if not rule.common or rule.id in who.grants:
            return True
        return not rule.spec.granted and rule.id in self._basic[who.kind]

    def word(self, ours: str) -> str:
        """The game's own word for one of ours, such as 'phase' for 'turn'."""
        return self.file.words.get(ours, ours)

    def condition_name(self, name: str) -> str:
        condition = self.conditions.get(name)
        return (condition.name or title(name)) if condition else name

    def stat_name(self, stat: str) -> str:
        return self.file.stats[stat].name or title(stat)

    def pool_name(self, pool: str) -> str:
        return self.pools[pool].name or title(pool)

    def lookup(self, table: str, key: float | str) -> Any:
        """A table's entry by name or, from rows of [up to, result], the band that holds `key`."""
        rows = self.file.tables[table]
        if isinstance(rows, dict):
            try:
                return rows[str(key)]
            except KeyError:
                raise RuleError(f"tables.{table}: {unknown('entry', key, rows)}") from None
        for row in rows:
            if key <= row[0]:
                return row[1]
        return rows[-1][1]

    def names(self, what: str) -> Collection[str]:
        """The ids that a rule may use for one kind of thing."""
        file = self.file
        if what == "tag":
            tags = {tag for id, kind in file.types.items() for tag in (id, *kind.tags)}
            return tags | self.tags | self.roles | file.windows.keys()
        if what == "event":
            game = hooks.GAMES.get(file.procedures.module)
            return (*EVENTS, *file.events, *(game.events if game else ()))
        if what == "span":
            return self.spans
        if what == "condition" and self.catalogue.conditions:
            return ChainMap[str, Any](self.catalogue.conditions, self.conditions)
        named: Collection[str] = getattr(self if what in _GROWING else file, f"{what}s")
        return named


def _without(known: dict[str, ActionRule], hidden: set[str]) -> dict[str, ActionRule]:
    """An action that has a hidden one's id as a tag takes its place in the order."""
    found: dict[str, ActionRule] = {}
    for id, rule in known.items():
        heirs = [one for one in known.values() if id in one.tags] if id in hidden else [rule]
        found |= {one.id: one for one in heirs if one.id not in hidden}
    return found
