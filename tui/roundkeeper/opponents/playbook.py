"""Which tactic goes with which action."""

from functools import lru_cache

import msgspec

from ..engine.ruleset.rules import ActionRule, Rules
from ..engine.schema.tactics import Tactic
from ..engine.state.fight import Combatant

_FIRST, _MOVES, _ACTS = 1, 2, 4
_USUAL = Tactic()
_encode = msgspec.json.Encoder().encode


class Play(msgspec.Struct, frozen=True):
    rule: ActionRule
    tactic: Tactic
    free: bool = False
    price: tuple[str, float] | None = None  # A pool, and what it always takes from it.
    needs: str = ""  # A condition without which its tactic's `first` is plainly false.
    priced: bool = False  # If it can pay `price`, nothing else could have been spent.


def is_move(rule: ActionRule) -> bool:
    return rule.spec.moves is not None and rule.spec.target == "none"


def _tactic(listed: dict[str, Tactic], rule: ActionRule, usual: bool) -> Tactic | None:
    """The action's own, or else the first for one of its tags. `worth = 0` rules it out."""
    by_tag = (tactic for tag, tactic in listed.items() if tag in rule.tags)
    found = listed.get(rule.id) or next(by_tag, _USUAL if usual else None)
    return None if found is None or found.worth == 0 else found


def _is_usual_attack(listed: dict[str, Tactic], rule: ActionRule) -> bool:
    """A ruleset's tactics cannot foresee every feature, so a feature's attack needs none."""
    return bool(rule.spec.attack and (rule.source or not listed)) and rule.spec.target == "enemy"


def _for_feature(rules: Rules, listed: dict[str, Tactic], rule: ActionRule) -> Tactic | None:
    """Where no entry speaks of it. Nobody has weighed where such a move should go."""
    unspoken = rule.source and not rule.offers and rule.tags.isdisjoint(listed)
    return rules.file.tactics.features if unspoken and not rule.spec.moves else None


def for_turn(rules: Rules, rule: ActionRule) -> Tactic | None:
    """A ruleset with no tactics at all still has opponents that close in and attack."""
    listed = rules.file.tactics.actions
    usual = (not listed and is_move(rule)) or _is_usual_attack(listed, rule)
    return (
        (_tactic(listed, rule, usual) or _for_feature(rules, listed, rule))
        if rule.on_turn
        else None
    )


def for_reaction(rules: Rules, rule: ActionRule) -> Tactic | None:
    listed = rules.file.tactics.reactions
    found = _tactic(listed, rule, _is_usual_attack(listed, rule))
    return (found or _for_feature(rules, listed, rule)) if rule.windows else None


@lru_cache(maxsize=512)
def _shelf(rules: Rules, key: bytes, loadout: object) -> list[list[Play]]:
    return []


def _may_be_free(rules: Rules, who: Combatant, rule: ActionRule) -> bool:
    """At some time, by a feature of its own or by a condition."""
    frees = [one.rule for kit in (rules.loadout(who), *rules.kits.values()) for one in kit.frees]
    return rule.type.role == "action" and any(not one.of or rule.tags & {*one.of} for one in frees)


def _only(rules: Rules, rule: ActionRule, price: tuple[str, float] | None) -> bool:
    limits = (limit for _, limit in rule.counting(rule.type.role, "", False))
    if price is None or price[0] not in rules.file.pools or len(rule.cost) > 1 or rule.spec.spends:
        return False
    return not any(limit.when is True and not limit.each for limit in limits)


def stages(rules: Rules, who: Combatant) -> list[list[Play]]:
    """What `who` has a tactic for, in the order in which it is thought of."""
    own = _encode((who.kind, who.grants, who.actions, who.free_actions))
    found = _shelf(rules, own, rules.loadout(who))
    if not found:
        staged: dict[int, list[Play]] = {}
        for id, rule in rules.actions_of(who).items():
            if tactic := for_turn(rules, rule):
                stage = tactic.stage or (_MOVES if is_move(rule) else _ACTS)
                if rule.source and rule.type.role == "free" and not tactic.stage:
                    # It costs nothing, and some such must come first in a turn.
                    staged.setdefault(_FIRST, []).append(Play(rule, tactic))
                listed = staged.setdefault(stage, [])
                listed += [Play(rule, tactic, True)] * (
                    id in who.free_actions or _may_be_free(rules, who, rule)
                )
                fixed = ((pool, n) for pool, n in rule.cost.items() if not isinstance(n, str))
                needs = rules.needs(tactic.first).condition
                price = next(fixed, None)
                listed.append(Play(rule, tactic, False, price, needs, _only(rules, rule, price)))
        found += [staged[stage] for stage in sorted(staged)]
    return found


def unused(rules: Rules, who: Combatant) -> list[ActionRule]:
    return [
        rule
        for rule in rules.actions_of(who).values()
        if not (rule.offers or for_turn(rules, rule) or for_reaction(rules, rule))
    ]
