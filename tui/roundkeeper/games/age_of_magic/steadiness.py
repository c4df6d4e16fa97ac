"""Whether a fighter's rolls rest on its own figures alone, so that opponents may remember them."""

import ast
from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter

import msgspec

from ...engine.effects import traits
from ...engine.ruleset.rules import Rules
from ...engine.runtime.referee import Referee
from ...engine.schema.traits import Modifier
from ...engine.state.fight import Combatant
from . import resisting, wounds

# Stats that change too often to remember by. Wounds count through their impairment.
_PASSING = {"ap", "initiative", "tiebreak", "wounds", "struck_by"}
_FUNCTIONS = {"has", "lookup", "tagged", "skill_with_weapon", "impairment_in_force", "min", "max"}
_GIVEN = {"action.aim", "action.id", "action.speed", "pair.facing", "pair.modifier"}
_SHOTS_ONLY = "not tagged(action, 'melee')"
_encode = msgspec.json.Encoder().encode


def key(ref: Referee, who: Combatant) -> bytes | None:
    """All that its rolls rest on, beside the strike itself. None if a rule looks further."""
    if not _steady(ref.rules):
        return None
    for hook in ref.hooked:
        if traits.minding(ref, who, traits.MODIFIERS, hook):
            return None
    state = [effect.name for effect in who.effects], wounds.in_force(ref, who)
    figures = _lasting(ref.rules)(who.stats)
    weapons = [tuple(weapon.values()) for weapon in who.weapons]
    return _encode(
        (figures, weapons, who.actions, who.features, who.kind, state, ref.fight.settings)
    )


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
    if not hooks.isdisjoint(resisting.HOOKS):  # There these two are the attacker's.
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
