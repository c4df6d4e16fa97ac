"""Whether a fighter's rolls rest on its own figures alone, so that they may be remembered."""

import ast
import re
from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import Any

import msgspec

from ...engine.effects import traits
from ...engine.ruleset.rules import Rules
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.schema.traits import Modifier
from ...engine.state.fight import Combatant
from . import impairment

# Stats that change too often to remember by. Wounds count through their impairment.
_PASSING = {"ap", "initiative", "tiebreak", "wounds", "struck_by"}
_FUNCTIONS = {"has", "lookup", "tagged", "skill_with_weapon", "impairment_in_force", "min", "max"}
_GIVEN = {"action.aim", "action.id", "action.speed", "pair.facing", "pair.modifier"}
RESISTING = ("resistance", "taken")
_SHOTS_ONLY = "not tagged(action, 'melee')"
_encode = msgspec.json.Encoder().encode
Memory = dict[tuple[object, ...], Any]


class Known:
    """What has been worked out for every fighter in one state."""

    def __init__(self) -> None:
        self.memory: Memory = {}  # By opponents.
        self.sums: Memory = {}  # Of modifiers, in a simulation.


@lru_cache(maxsize=512)
def _shared(rules: Rules, key: bytes) -> Known:
    return Known()


class _Seen(msgspec.Struct):
    """A fighter as it last was, in all that can change between two edits."""

    lasting: Callable[[dict[str, object]], object]
    state: tuple[object, ...]
    known: Known


def known(ref: Referee, who: Combatant) -> Known | None:
    """Shared by all whose rolls rest on the same figures. None if a rule looks further."""
    for hook in ref.hooked:
        if traits.minding(ref, who, traits.MODIFIERS, hook):
            return None
    seen: _Seen | None = ref.remembered.get(slot := f"{who.id} as seen")
    if seen is None and not _steady(ref.rules):
        return None
    lasting = seen.lasting if seen else _lasting(ref.rules)
    figures, hurt = lasting(who.stats), who.stats["impairment"] and impairment.in_force(ref, who)
    if seen and seen.state == (figures, hurt, who.effects, who.weapons, who.features):
        return seen.known
    borne = sorted(effect.name for effect in who.effects)
    if "prone" in borne and _prone_by_setting(ref.rules) and not ref.setting("prone_modifier"):
        borne.remove("prone")  # It is so common that it would double what there is to work out.
    key = figures, hurt, borne, who.weapons, who.actions, who.features, who.kind, ref.fight.settings
    state = figures, hurt, who.effects[:], [dict(one) for one in who.weapons], who.features
    seen = ref.remembered[slot] = _Seen(lasting, state, _shared(ref.rules, _encode(key)))
    return seen.known


@lru_cache(maxsize=16)
def _prone_by_setting(rules: Rules) -> bool:
    """Whether being prone changes no roll but by that setting."""
    listed = (one for modifiers in rules.modifiers.values() for one in modifiers)
    worth = {(one.value, one.unit) for one in listed if "prone" in f"{one.when}{one.value}".lower()}
    return worth == {("setting.prone_modifier", "")} and not rules.implied.get("prone")


def circumstances(scope: Scope, hooks: tuple[str, ...]) -> tuple[object, ...]:
    """All that a steady fighter's modifiers at these hooks can read, beside its own state."""
    act, weapon = scope.act, scope.weapon and scope.weapon["name"]
    given = (act.action, act.values.get("aim"), act.values.get("speed")) if act else None
    if not _by_pair(scope.ref.rules, hooks):
        return hooks, weapon, given
    cover = None if act and "melee" in scope.ref.tags(act) else scope.fact("cover")
    return hooks, weapon, given, scope.fact("facing"), scope.fact("modifier"), cover


@lru_cache(maxsize=256)
def _by_pair(rules: Rules, hooks: tuple[str, ...]) -> bool:
    listed = (one for hook in hooks for one in rules.modifiers.get(hook, ()))
    return any(re.search(r"\bpair\b", f"{one.when} {one.value}") for one in listed)


@lru_cache(maxsize=16)
def _lasting(rules: Rules) -> Callable[[dict[str, object]], object]:
    return itemgetter(*(id for id in rules.file.stats if id not in _PASSING))


@lru_cache(maxsize=16)
def _steady(rules: Rules) -> bool:
    listed = [one for modifiers in rules.modifiers.values() for one in modifiers]
    return not rules.automatic and all(_looks_no_further(rules, one) for one in listed)


def _looks_no_further(rules: Rules, modifier: Modifier) -> bool:
    file, hooks = rules.file, set(modifier.rolls)
    names = _FUNCTIONS | {"weapon", "setting", "action"} | file.stats.keys() - _PASSING
    given = _GIVEN | {"pair.cover"} if modifier.when == _SHOTS_ONLY else _GIVEN
    if hooks <= {"attack", "damage"}:
        names |= {"pair"}
    if not hooks.isdisjoint(RESISTING):  # There these two are the attacker's.
        names -= {"action", "weapon"} if "taken" in hooks else {"action"}
    moments = {"action", *file.windows, *(window.role for window in file.windows.values())}
    texts = [" ".join(f.split()) for f in (modifier.when, modifier.value) if isinstance(f, str)]
    for node in (node for text in texts for node in ast.walk(ast.parse(text, mode="eval"))):
        match node:
            case ast.Name(id=name) if name not in names:
                return False
            case ast.Attribute(value=ast.Name(id="weapon" | "setting")):
                pass
            case ast.Attribute() if ast.unparse(node) not in given:
                return False
            case ast.Constant(value=str(word)) if word in moments:
                return False
    return True
