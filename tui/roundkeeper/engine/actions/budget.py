"""What an act costs, whether it is allowed, and paying for it."""

from itertools import product

from ..base.text import show
from ..effects import lasting, pools, traits, uses
from ..effects.traits import Borne
from ..ruleset.action_rules import Limits, Terms
from ..ruleset.loadouts import starts_on
from ..ruleset.rules import ActionRule
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.ruleset import Limit
from ..schema.traits import Rule
from ..state.fight import Act, Combatant, Weapon


def _terms(ref: Referee, rule: ActionRule, act: Act) -> Terms:
    if (found := rule.terms.get((act.role, act.window))) is None:
        window = ref.rules.file.windows.get(act.window)
        found = rule.taken_as(act.role, act.window, window.cost if window else None)
    return found


def cost(scope: Scope, rule: ActionRule, act: Act) -> dict[str, float]:
    return _cost(scope, _terms(scope.ref, rule, act))


def _cost(scope: Scope, terms: Terms) -> dict[str, float]:
    found: dict[str, float] = {}
    for pool, formula in terms.prices.items():
        if amount := scope.value(formula) if isinstance(formula, str) else formula:
            found[pool] = amount
    return found


def _key(scope: Scope, rule: ActionRule, key: str, limit: Limit) -> str:
    """That under which the uses of a limit are counted, or nothing if it is waived."""
    ref, me = scope.ref, scope.me
    if me and (me.features or ref.rules.lenient) and traits.waives(ref, me, key.partition(":")[2]):
        return ""
    if limit.each:
        key += f":{scope.value(rule.spec.counts_as) if rule.spec.counts_as else rule.id}"
    return f"{key}:{scope.weapon['name']}" if limit.per_weapon and scope.weapon else key


def _over_limit(scope: Scope, rule: ActionRule, act: Act, limits: Limits, paid: bool) -> str:
    ref = scope.ref
    for name, limit in limits:
        if (paid and limit.most is not None) or not (limit.when is True or scope.value(limit.when)):
            continue
        if not (key := _key(scope, rule, name, limit)):
            continue
        who = ref.who(act.who)
        if limit.most is None or pools.ledger(ref, who, limit.per).get(key, 0) >= scope.value(
            limit.most
        ):
            why = scope.fill(limit.reason)
            counted = limit.each and rule.spec.counts_as and scope.value(rule.spec.counts_as)
            other = ref.rules.action(who, counted) if isinstance(counted, str) else None
            return f"{other.name}: {why}" if other and other.id != rule.id else why
    return ""


def weapon_reason(
    scope: Scope, rule: ActionRule, act: Act, weapon: Weapon, paid: bool = False
) -> str:
    armed = scope.holding(weapon)
    if not armed.value(rule.spec.weapon_when):
        return f"not for {rule.name}"
    return _over_limit(armed, rule, act, _terms(scope.ref, rule, act).weapon_limits, paid)


def out_of_play(ref: Referee, who: Combatant, rule: ActionRule) -> str:
    """Why a feature's action cannot be taken. The one that switches it on needs it to be off."""
    source = rule.source
    assert source and source.feature
    if source.id in ref.rules.loadout(who).lost:
        return f"{source.name} is lost"
    why = traits.idle(ref, who, source)
    if source.feature.switched and any(do.apply == source.id for do in rule.spec.do):
        return "already on" if why != "off" else ""
    return why and f"{source.name} is {why}"


def freeing(ref: Referee, who: Combatant, rule: ActionRule) -> tuple[Scope, Borne[Rule]] | None:
    """The feature or condition that lets `who` take this action free now."""
    if who.features or ref.rules.lenient:
        listed = traits.borne(ref, who, traits.FREES)
        # One that is for this action alone is used before one that would serve others too.
        for one in sorted(listed, key=lambda one: rule.id not in one.rule.of):
            scope = uses.seen_by(Scope(ref, who, act=Act(rule.id, who.id)), one)
            if uses.applies(scope, one, who, None):
                return scope, one
    return None


def gift(ref: Referee, who: Combatant, rule: ActionRule) -> tuple[Scope, Borne[Rule]] | None:
    """The same, where it is needed and so is paid for."""
    return None if rule.id in who.free_actions else freeing(ref, who, rule)


def reason(scope: Scope, rule: ActionRule, act: Act, paid: bool = False, needs: bool = True) -> str:
    """Why the rules refuse this act, or nothing. A declared part is `paid` for already."""
    ref = scope.ref
    who, terms = ref.who(act.who), _terms(ref, rule, act)
    # One that is granted and has no moment of its own is there for any rule to `take`.
    for_rules = act.role == "part" and rule.spec.granted and not rule.on_turn
    if not (for_rules or ref.rules.may_take(who, rule)):
        return f"not one of {who.name}'s actions"
    found = out_of_play(ref, who, rule) if rule.source else ""
    if not found and (who.effects or who.features or ref.rules.limiting):
        found = lasting.barred(ref, who, terms.tags)
    found = found or _over_limit(scope, rule, act, terms.limits, paid)
    if not found and (who.features or ref.rules.lenient):
        found = _forbidden(scope, who, terms.tags, act)
    if found:
        return found
    if rule.spec.weapons and not act.weapons:
        fit = [w for w in who.weapons if scope.holding(w).value(rule.spec.weapon_when)]
        why = fit and weapon_reason(scope, rule, act, fit[0], paid)
        return f"{fit[0]['name']}: {why}" if why else "no weapon for it"
    for name in act.weapons:
        weapon = who.weapon(name)
        if why := (
            weapon_reason(scope, rule, act, weapon, paid) if weapon else "no longer carried"
        ):
            return f"{name}: {why}"
    for need in rule.spec.needs if needs else ():
        if not scope.value(need.test):
            return scope.fill(need.reason)
    for pool, amount in {} if paid else _cost(scope, terms).items():
        if found := shortfall(scope, who, pool, amount):
            return found
    return _toggled_in_vain(scope, who, act) if who.features else ""


def _forbidden(scope: Scope, who: Combatant, tags: frozenset[str], act: Act) -> str:
    """A ban is asked of each weapon and each target."""
    ref = scope.ref
    for one in traits.borne(ref, who, traits.BANS):
        if tags.isdisjoint(one.rule.of):
            continue
        for name, id in product(act.weapons or [""], act.targets or [""]):
            seen = uses.seen_by(scope, one).holding(who.weapon(name))
            seen.target = ref.find(id)
            if one.source.weapon in ("", name) and seen.value(one.rule.when):
                return seen.fill(one.rule.reason)
    return ""


def _toggled_in_vain(scope: Scope, who: Combatant, act: Act) -> str:
    """An optional modifier is paid for only once it has had its effect, but must be affordable."""
    for toggle in scope.ref.rules.loadout(who).toggles:
        if act.values.get(toggle.source.id) and not starts_on(toggle.rule):
            one = Borne(*toggle, who, None)
            if why := traits.idle(scope.ref, who, one.source):
                return f"{one.name} is {why}"
            if uses.times_left(scope, one) < 1:
                short = (shortfall(scope, who, *price) for price in uses.price(scope, one).items())
                return f"{one.name}: {next(filter(None, short), 'already used')}"
    return ""


def spent(ref: Referee, who: Combatant, rule: ActionRule, act: Act) -> bool:
    """A quick test that an action is out of the question, whatever is chosen with it."""
    terms = _terms(ref, rule, act)
    for pool, amount in terms.prices.items():
        if not isinstance(amount, str):
            if pools.left(ref, who, pool) < amount:
                return True
        # A cost that rests on a choice may be small, but is taken not to be nothing.
        elif pools.left(ref, who, pool) < 0.5 and (
            "action." in amount or Scope(ref, who).value(amount)
        ):
            return True
    for key, limit in terms.counts:
        most = limit.most if limit.when is True and not limit.each else None
        if isinstance(most, int) and pools.ledger(ref, who, limit.per).get(key, 0) >= most:
            return True
    return False


def shortfall(scope: Scope, who: Combatant, pool: str, amount: float) -> str:
    rules, remaining = scope.ref.rules, pools.left(scope.ref, who, pool)
    if amount <= remaining:
        return ""
    usual = f"needs {show(amount)} {rules.pool_name(pool)}, has {show(remaining)}"
    return scope.fill(rules.pool(who, pool).short) or usual


def _counted(scope: Scope, rule: ActionRule, act: Act, terms: Terms) -> Limits:
    found = []
    for name in (None, *act.weapons) if terms.weapon_counts else (None,):
        if listed := terms.counts if name is None else terms.weapon_counts:
            seen = scope if name is None else scope.holding(scope.ref.who(act.who).weapon(name))
            for id, limit in listed:
                if (limit.when is True or seen.value(limit.when)) and (
                    key := _key(seen, rule, id, limit)
                ):
                    found.append((key, limit))
    return found


def release(scope: Scope, rule: ActionRule, act: Act) -> None:
    """A part that was declared and never done uses up nothing beyond its own turn."""
    ref, who = scope.ref, scope.ref.who(act.who)
    for key, limit in _counted(scope, rule, act, _terms(ref, rule, act)):
        if limit.per != "turn" and pools.ledger(ref, who, limit.per).get(key):
            pools.record(ref, who, limit.per, key, -1)


def pay(scope: Scope, rule: ActionRule, act: Act) -> None:
    ref, terms = scope.ref, _terms(scope.ref, rule, act)
    who, counted = ref.who(act.who), _counted(scope, rule, act, terms)
    for pool, amount in _cost(scope, terms).items():
        if not ref.unattended:
            pools.note_chain(ref, who, pool, min(amount, pools.left(ref, who, pool)))
        pools.spend(ref, who, pool, amount)
    for key, limit in counted:
        pools.record(ref, who, limit.per, key)
    pools.count(ref, who, terms.counted_as)
