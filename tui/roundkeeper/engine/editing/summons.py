"""Combatants and objects with an owner: making them, and seeing them go."""

from ..base.errors import Mistake, RuleError
from ..base.text import numbered
from ..combat import results
from ..effects import lasting
from ..grid import hexes
from ..maps import board, routes, walking
from ..runtime import steps
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.instructions import Instruction
from ..state.fight import Combatant, Effect, Summoned
from ..turns import rounds
from . import enlist

_BOND = "Summoned"  # The effect that holds a summon's duration.


def of(ref: Referee, owner: Combatant, kind: str = "") -> list[Combatant]:
    """Those of `owner`'s that are in the fight, oldest first."""
    return [
        who
        for who in ref.fighting()
        if who.summoned and who.summoned.owner == owner.id and kind in ("", who.summoned.kind)
    ]


def summon(scope: Scope, do: Instruction, beside: Combatant, place: str) -> None:
    ref, rule, owner = scope.ref, do.summon, scope.me
    assert rule and owner
    entry = {"side": owner.side, "run_by": owner.run_by} | rule.combatant
    try:
        who = enlist.build(ref, entry | {id: scope(one) for id, one in rule.stats.items()})
    except Mistake as error:
        raise RuleError(f"{place}: its summon: {error}. Nothing has changed; mend it.") from None
    until, tied = lasting.boundary(ref, scope.fill(do.until), owner), scope.fill(do.tied)
    kind, who.dice = who.name, who.dice or owner.dice
    who.summoned = Summoned(
        owner.id, kind, rule.turns, rule.object, rule.stays, bool(until or tied)
    )
    older = of(ref, owner, kind)
    for oldest in older[: max(0, len(older) + 1 - int(scope(rule.most)))] if rule.most else ():
        dismiss(ref, oldest)
    who.name = numbered(kind, (other.name for other in ref.fight.combatants))
    if who.summoned.bound:
        who.effects.append(Effect(_BOND, owner.id, until=until, tied=tied))
    _set_down(ref, who, scope.fill(do.place) or beside.hex)
    enlist.join(ref, who)
    ref.log(f"{owner.name} brings in {who.name}{f' at {who.hex}' if who.hex else ''}.", "effect")
    results.review(ref)
    ref.push(
        *rounds.opening(ref, [who] if ref.dice_mode(who) != "off" else []),
        *steps.notice(ref, "summoned", who.id, owner.id),
        *(walking.shifted(ref, who) if who.hex else ()),
    )


def _set_down(ref: Referee, who: Combatant, near: str) -> None:
    if ref.field and near:
        goal = routes.on_map(ref, near)
        cells = sorted(ref.field.ground, key=lambda cell: hexes.distance(cell, goal))
        who.hex = next(map(hexes.name, board.room(ref, who, cells)), "")


def dismiss(ref: Referee, who: Combatant) -> None:
    if who.summoned and ref.find(who.id):
        ref.log(f"{who.name} is gone.", "effect")
        remove(ref, who)


def remove(ref: Referee, who: Combatant) -> None:
    """Take anyone off the roster."""
    fight = ref.fight
    fight.combatants.remove(who)
    ref.index()
    fight.pairs = {
        pair: facts for pair, facts in fight.pairs.items() if who.id not in pair.split(">")
    }
    results.review(ref)


def _is_over(ref: Referee, who: Combatant) -> bool:
    bond = who.summoned
    if bond is None or who.out or any(act.who == who.id for act in ref.fight.acts):
        return False
    owner = ref.find(bond.owner)
    orphaned = not bond.stays and (owner is None or bool(owner.out))
    return orphaned or (bond.bound and not lasting.find(who, _BOND))


def settle(ref: Referee) -> None:
    while gone := next((w for w in ref.fight.combatants if w.summoned and _is_over(ref, w)), None):
        dismiss(ref, gone)
