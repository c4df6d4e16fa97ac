"""The choices that a person most likely wants. A script takes the ruleset's own defaults."""

from collections.abc import Callable
from itertools import combinations

from msgspec.structs import replace

from ..actions import acts, budget, parts
from ..base.errors import Impossible
from ..effects import pools
from ..runtime.referee import Referee
from ..state.commands import Do, Part, React
from ..state.fight import Act, Attacked, Combatant, Weapon
from ..state.questions import Offer, Option
from . import choices, plans, previews, prospects
from .previews import Preview
from .prospects import Prospect


def armed(part: Part, preview: Callable[[Part], Preview]) -> Part:
    """An attack with one weapon takes the most harmful that costs no more and spares friends."""
    usual = preview(part)
    if part.weapons or not usual.prospects:
        return part
    one = usual.first
    ref, rule, act = one.scope.ref, one.rule, one.act
    if rule.spec.weapons > 1 and not one.paid and (volley := _volley(one)):
        return replace(part, weapons=volley)
    several = rule.spec.weapons == 2 and not usual.legal and act.weapons[1:]
    if not (several or _may_change(ref, act)) or one.paid or not act.target:
        return part
    who = ref.who(act.who)
    usable = [w for w in who.weapons if not budget.weapon_reason(one.scope, rule, act, w)]
    usable.sort(key=lambda weapon: [weapon["name"]] != act.weapons)
    names = [[weapon["name"]] for weapon in (usable if several else _unlike(who, usable))]
    if several:  # The usual pair will not do, so pairs of those that would by themselves.
        names = [named for named in names if preview(replace(part, weapons=named)).legal]
        names += [first + second for first, second in combinations(names[:3], 2)]
    others = [replace(part, weapons=named) for named in names if named != act.weapons]

    def worth(tried: Part) -> tuple[bool, bool, float]:
        seen = preview(tried)
        if not seen.legal or (usual.legal and seen.cost != usual.cost):
            return False, False, 0
        if any(ref.who(id).side == who.side for id in seen.first.act.targets[1:]):
            return False, False, 0
        held = (one.scope.holding(who.weapon(name)) for name in seen.first.act.weapons)
        plenty = not any(scope(rule.spec.weapon_scarce) for scope in held)
        return True, plenty, round(prospects.harm_of(seen.first.odds_against(act.target)) or 0, 6)

    return max([part, *others], key=worth) if others else part


def _unlike(who: Combatant, weapons: list[Weapon]) -> list[Weapon]:
    """Less each that is the same as one before it in all but name and mount."""
    seen, found = [], []
    for weapon in weapons:
        fitted = [(one.id, one.lost) for one in who.features if one.weapon == weapon["name"]]
        if (look := (weapon | {"name": "", "mount": ""}, fitted)) not in seen:
            seen.append(look)
            found.append(weapon)
    return found


def _volley(one: Prospect) -> list[str]:
    """Those that have a shot, less any that were left out by choice last time."""
    able = {name: line for name, line in plans.weapons(one).items() if not line.held}
    return [name for name, line in able.items() if not line.spared] or list(able)


def on_turn(ref: Referee, options: list[Option]) -> list[Option]:
    """The actions with their best weapons, and a free one in the place of the same one paid for."""
    found, places = options[:], {one.id: place for place, one in enumerate(options)}
    for place, one in enumerate(options):
        if one.reason or not (one.act and one.part):
            continue
        who = ref.who(one.act.who)
        if one.part.free and _has_free(ref, who, one.part.action):
            paid = places[one.part.action]
            found[paid], found[place] = one, found[paid]
        elif _may_change(ref, one.act) and not (ref.turn and ref.turn.declared):
            likely = choices.targets(ref, who, ref.rule(one.act))[:1]
            target = one.act.target or last_target(ref, who) or "".join(foe.id for foe in likely)
            part = replace(one.part, targets=[target] * bool(target))
            best = armed(part, lambda tried: previews.preview(ref, Do(tried)))
            found[place] = replace(
                one, act=replace(one.act, weapons=best.weapons or one.act.weapons)
            )
    return found


def offered(ref: Referee, offer: Offer) -> Offer:
    """With its best weapon."""
    if not _may_change(ref, act := offer.act):
        return offer
    best = armed(Part(act.action), lambda tried: previews.preview(ref, React(act.who, tried)))
    return replace(offer, act=replace(act, weapons=best.weapons)) if best.weapons else offer


def _may_change(ref: Referee, act: Act) -> bool:
    spec = ref.rule(act).spec
    return bool(spec.attack and spec.weapons == 1 and ref.who(act.who).weapons[1:])


def _has_free(ref: Referee, who: Combatant, id: str) -> bool:
    """Ours: where the rules put no limit on a free action, it is the default once a turn."""
    used = pools.ledger(ref, who, "turn")
    if id in who.free_actions:
        return not (used.get(id) and used.get("free"))
    return id in acts.free_now(ref, who)


def last_target(ref: Referee, who: Combatant) -> str:
    """Whom `who` last attacked, if they are still there."""
    last = ref.fight.attacked.get(who.id)
    return next((id for id in last.targets if ref.present(ref.find(id))), "") if last else ""


def last_attack(ref: Referee) -> Attacked | None:
    """By the side that is acting, of those that whoever acts now has the means to make."""
    who = ref.active
    made = [
        last
        for id, last in ref.fight.attacked.items()
        if who
        and _beside(ref.find(id), who)
        and last.action in ref.rules.actions_of(who)
        and all(map(who.weapon, last.weapons))
    ]
    return max(made, key=lambda last: last.number, default=None)


def again(ref: Referee) -> Part:
    """That attack, for whoever acts now. It has no target if that one is gone."""
    who, last = ref.active, last_attack(ref)
    if who is None:
        raise Impossible(f"no {ref.rules.word('turn')} is open; start one first")
    if last is None:
        raise Impossible(f"there is no attack yet that {who.name} could repeat; pick an action")
    rule = parts.rule_for(ref, who, last.action)
    # An area is aimed at its first target, and catches whoever is there now.
    aimed = last.targets[:1] if rule.spec.area and ref.field else last.targets
    return Part(
        rule.id,
        [id for id in aimed if id != who.id and ref.present(ref.find(id))],
        last.weapons[:],
        {id: value for id, value in last.values.items() if id in rule.spec.parameters},
        free=_has_free(ref, who, rule.id),
    )


def _beside(other: Combatant | None, who: Combatant) -> bool:
    return other is not None and other.side == who.side
