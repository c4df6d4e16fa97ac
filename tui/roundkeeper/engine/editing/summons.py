"""Combatants and objects with an owner: making them, and seeing them go."""

from ..base.errors import Mistake, RuleError
from ..base.text import numbered
from ..combat import results
from ..effects import lasting
from ..maps import board, routes, shoving, walking
from ..runtime import steps
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.instructions import Instruction, Summon
from ..state import unseen
from ..state.fight import Combatant, Effect, Summoned
from ..turns import rounds
from . import enlist, features

_BOND = "Summoned"  # The effect that holds a summon's duration.
RECALLED = "recalled"


def every(ref: Referee, owner: Combatant) -> list[Combatant]:
    """All of `owner`'s, in the fight or out of it."""
    return [who for who in ref.fight.combatants if who.summoned and who.summoned.owner == owner.id]


def of(ref: Referee, owner: Combatant, kind: str = "") -> list[Combatant]:
    """Those of `owner`'s that are in the fight, oldest first."""
    return [
        who
        for who in ref.fighting()
        if who.summoned and who.summoned.owner == owner.id and kind in ("", who.summoned.kind)
    ]


def _made(scope: Scope, rule: Summon, owner: Combatant, place: str) -> Combatant:
    entry = {"side": owner.side, "run_by": owner.run_by} | rule.combatant
    try:
        who = enlist.build(scope.ref, entry | {id: scope(one) for id, one in rule.stats.items()})
    except Mistake as error:
        raise RuleError(f"{place}: its summon: {error}. Nothing has changed; mend it.") from None
    for id, formula in rule.adds.items():
        for figures in (who.stats, who.max) if id in who.max else (who.stats,):
            figures[id] += scope(formula)
    return who


def _feature_of(scope: Scope, place: str) -> str:
    """The feature whose rule is being carried out."""
    if place.startswith("features."):
        return place.split(".")[1]
    rule = scope.ref.rules.action(scope.me, place)
    return rule.source.id if rule and rule.source else ""


def summon(scope: Scope, do: Instruction, beside: Combatant, place: str) -> None:
    ref, owner = scope.ref, scope.me
    assert do.summon and owner
    rule = do.summon.whole(ref.rules.file.summons)
    hex = scope.fill(do.place)
    if not do.place and scope.act and scope.act.who == owner.id and ref.rule(scope.act).spec.place:
        hex = scope.act.values.get("hex", "")
    who = _made(scope, rule, owner, place)
    kind, who.dice = who.name, who.dice or owner.dice
    if rule.redeploys and _redeploy(ref, owner, kind, hex, beside):
        _put_by_targets(scope, of(ref, owner, kind)[0])
        return
    until, tied = lasting.boundary(ref, scope.fill(do.until), owner), scope.fill(do.tied)
    flags = (bool(one) for one in (rule.turns, rule.object, rule.stays, until or tied))
    who.summoned = Summoned(owner.id, kind)
    bond = who.summoned
    bond.turns, bond.object, bond.stays, bond.bound = flags
    bond.breaks = _feature_of(scope, place) if rule.breaks else ""
    older = of(ref, owner, kind)
    for oldest in older[: max(0, len(older) + 1 - int(scope(rule.most)))] if rule.most else ():
        dismiss(ref, oldest)
    who.name = numbered(kind, (other.name for other in ref.fight.combatants))
    if bond.bound:
        who.effects.append(Effect(_BOND, owner.id, until=until, tied=tied))
    _set_down(ref, who, hex, beside)
    enlist.join(ref, who)
    _put_by_targets(scope, who)
    ref.log(f"{owner.name} brings in {who.name}{f' at {who.hex}' if who.hex else ''}.", "effect")
    results.review(ref)
    ref.push(
        *rounds.opening(ref, [who] if ref.dice_mode(who) != "off" else []),
        *steps.notice(ref, "summoned", who.id, owner.id),
        *(walking.shifted(ref, who) if who.hex else ()),
    )


def _redeploy(ref: Referee, owner: Combatant, kind: str, hex: str, beside: Combatant) -> bool:
    """Move the one that `owner` has, or bring it back. A wreck makes way for a new one."""
    for who in every(ref, owner):
        if who.summoned and who.summoned.kind == kind:
            if who.out not in ("", RECALLED):
                remove(ref, who)
                continue
            who.out = ""
            _set_down(ref, who, hex, beside)
            shoving.forget_distances(ref, who)
            ref.log(
                f"{owner.name} redeploys {who.name}{f' to {who.hex}' * bool(who.hex)}.", "effect"
            )
            results.review(ref)
            ref.push(*steps.notice(ref, "summoned", who.id, owner.id), *walking.shifted(ref, who))
            return True
    return False


def _put_by_targets(scope: Scope, who: Combatant) -> None:
    """With no map, a character that is placed `at` others is next to them."""
    ref, act, rule = scope.ref, scope.act, scope.ref.rules.file.map
    if ref.field or not (act and rule.distance and who.summoned) or who.summoned.object:
        return
    if (spec := ref.rule(act).spec).place and spec.target == "none":
        for id in act.targets:
            for pair in (f"{who.id}>{id}", f"{id}>{who.id}"):
                ref.fight.pairs.setdefault(pair, {})[rule.distance] = rule.scale


def _set_down(ref: Referee, who: Combatant, hex: str, beside: Combatant) -> None:
    if ref.field and (near := hex or beside.hex):
        who.hex = board.nearest_room(ref, who, routes.on_map(ref, near), alone=not hex)


def recall(ref: Referee, who: Combatant) -> None:
    """It stays on the roster as it is, to be redeployed."""
    if who.summoned and not who.out:
        who.out, who.hex = RECALLED, ""
        ref.log(f"{who.name} is {RECALLED}.", "effect")
        results.review(ref)


def dismiss(ref: Referee, who: Combatant) -> None:
    if who.summoned and ref.find(who.id):
        ref.log(f"{who.name} is gone.", "effect")
        remove(ref, who)


def remove(ref: Referee, who: Combatant) -> None:
    """Take anyone off the roster."""
    fight = ref.fight
    for left in every(ref, who) if who.id in unseen.now(fight) else ():
        left.hidden = True  # It was out of sight with its owner, and stays so.
    fight.combatants.remove(who)
    ref.index()
    fight.pairs = {
        pair: facts for pair, facts in fight.pairs.items() if who.id not in pair.split(">")
    }
    results.review(ref)


def _is_over(ref: Referee, who: Combatant) -> bool:
    bond = who.summoned
    if bond is None or who.out:
        return False
    owner = ref.find(bond.owner)
    orphaned = not bond.stays and (owner is None or bool(owner.out))
    return orphaned or (bond.bound and not lasting.find(who, _BOND))


def settle(ref: Referee) -> bool:
    """True if one whose time is over stays only to finish its action."""
    for who in ref.fight.combatants:
        if (bond := who.summoned) and bond.breaks and who.out not in ("", RECALLED):
            if owner := ref.find(bond.owner):
                features.set_lost(ref, owner, bond.breaks, True)
            bond.breaks = ""
    while over := [who for who in ref.fight.combatants if who.summoned and _is_over(ref, who)]:
        busy = {act.who for act in ref.fight.acts}
        if not (gone := next((who for who in over if who.id not in busy), None)):
            return True
        dismiss(ref, gone)
    return False


def end_scene(ref: Referee, owner: Combatant) -> None:
    """All that `owner` has brought in or laid down goes."""
    for who in every(ref, owner):
        dismiss(ref, who)
    for zone in [zone for zone in ref.fight.zones if zone.source == owner.id and zone.area]:
        lasting.end_zone(ref, zone)
