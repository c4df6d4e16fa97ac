"""Actions as gear: Limited uses, Recharge, core power and destruction."""

from ...engine.effects import lasting, pools
from ...engine.formulas.calls import function
from ...engine.ruleset.kits import Source
from ...engine.ruleset.rules import ActionRule
from ...engine.runtime import steps
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Step
from ...engine.state.questions import Option
from . import gear
from .weapons import carried, data_of

FEATURE = "system"  # The note on an option that is a feature.
_AS_GEAR = frozenset(("system", "limited", "recharge", "core_power", "overshield", "heat_self"))


def name_of(action: ActionRule) -> str:
    """Actions that name the same system share its uses, its charge and its fate."""
    return data_of(action.spec).get("system") or action.name


def uses_left(who: Combatant, action: ActionRule) -> int | None:
    spent = who.stats["spent"].get(name_of(action), 0)
    return gear.uses_left(who, data_of(action.spec).get("limited", 0), spent)


def trouble(who: Combatant, action: ActionRule) -> str:
    lost = [gear.identity(weapon) for weapon in carried(who) if weapon["destroyed"]]
    if name_of(action) in (*who.stats["wrecked"], *lost):
        return "destroyed"
    if uses_left(who, action) == 0:
        return "no uses left"
    if name_of(action) in who.stats["recharging"]:
        return "recharging"
    return (
        "no core power"
        if data_of(action.spec).get("core_power") and not who.stats["core_power"]
        else ""
    )


def gear_actions(ref: Referee, who: Combatant) -> list[ActionRule]:
    return [rule for rule in ref.rules.actions_of(who).values() if _is_gear(rule)]


def _is_gear(rule: ActionRule) -> bool:
    return not _AS_GEAR.isdisjoint(rule.spec.data)


def _tagged(ref: Referee, who: Combatant) -> list[Source]:
    sources = ref.rules.loadout(who).sources
    return [one for one in sources if one.feature and "system" in one.feature.tags]


def lost_features(ref: Referee, who: Combatant) -> list[Option]:
    lost = ref.rules.loadout(who).lost
    return [Option(one.id, one.name, note=FEATURE) for one in _tagged(ref, who) if one.id in lost]


def _is_empty(ref: Referee, who: Combatant, source: Source) -> bool:
    """A Limited system with no uses left."""
    assert source.feature
    spans = dict(zip(source.feature.uses, source.uses, strict=True))
    if "limited" in spans:
        return pools.left(ref, who, spans["limited"]) <= 0
    actions = [one for one in gear_actions(ref, who) if one.source and one.source.id == source.id]
    return any(uses_left(who, one) == 0 for one in actions)


def working(ref: Referee, who: Combatant) -> list[Option]:
    """The systems that System Trauma can still take."""
    own = {source.id for source in _tagged(ref, who)}
    actions = [one for one in gear_actions(ref, who) if not (one.source and one.source.id in own)]
    empty = [name_of(action) for action in actions if uses_left(who, action) == 0]
    named = [name_of(action) for action in actions if data_of(action.spec).get("system")]
    every = dict.fromkeys([*named, *who.stats["gear"]])
    spared = (*empty, *who.stats["wrecked"], *map(gear.identity, carried(who)))
    lost, features = ref.rules.loadout(who).lost, _tagged(ref, who)
    spared += tuple(one.name for one in features)
    return [Option(name, name) for name in every if name not in spared] + [
        Option(one.id, one.name, note=FEATURE)
        for one in features
        if one.id not in lost
        and not (one.feature and "indestructible" in one.feature.tags)
        and not _is_empty(ref, who, one)
    ]


def pick(ref: Referee, who: Combatant, title: str, options: list[Option]) -> Option:
    """The owner's choice. For an NPC that the app rolls, the first will do."""
    if who.kind == "npc" and ref.dice_mode(who) == "auto":
        return options[0]
    id = ref.choose(who, title, options, optional=True)
    return next(option for option in options if option.id == id)


def _in_use(ref: Referee, act: Act | None) -> ActionRule | None:
    rule = act and ref.rules.action(ref.find(act.who), act.action)
    return rule if rule and _is_gear(rule) else None


@function("lancer_system_trouble")
def _system_trouble(scope: Scope) -> str:
    ref, who, act = scope.ref, scope.me, scope.act
    if not (who and act and (rule := ref.rules.action(who, act.action))):
        return ""
    if who.effects and lasting.find(who, "on-foot") and rule.tags.isdisjoint(("afoot", "pilot")):
        common = ref.rules.actions.get(rule.id)
        if _is_gear(rule) or common is None or common.spec.granted:
            return "the pilot is on foot"
    return trouble(who, rule) if _is_gear(rule) else ""


@function("lancer_is_system")
def _is_system(scope: Scope) -> bool:
    return _in_use(scope.ref, scope.act) is not None


@step("lancer.use-system")
def _use(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if (action := _in_use(ref, ref.act_of(at))) is None:
        return
    name, stats = name_of(action), who.stats
    if data_of(action.spec).get("limited"):
        stats["spent"][name] = stats["spent"].get(name, 0) + 1
        ref.log(f"{who.name}'s {name}: uses left: {uses_left(who, action)}.", "effect")
    if data_of(action.spec).get("recharge") and name not in stats["recharging"]:
        stats["recharging"].append(name)
        ref.log(f"{who.name}'s {name}: recharges on {data_of(action.spec)['recharge']}+.", "effect")
    if data_of(action.spec).get("core_power"):
        stats["core_power"] = max(0, stats["core_power"] - 1)
        ref.log(f"{who.name} spends core power.", "effect")
        ref.push(*steps.event(ref, "core-spent", who.id, act=at.act, needs=who.id))


@step("lancer.after-system")
def _after_use(ref: Referee, at: Step) -> None:
    """What using a system does besides its rules: Overshield for the target, heat for the user."""
    who, act = ref.who(at.who), ref.act_of(at)
    if (action := _in_use(ref, act)) is None:
        return
    ref.push(*gear.self_heat(who, data_of(action.spec).get("heat_self", "")))
    if shield := data_of(action.spec).get("overshield"):
        shielded = act.target if action.spec.target in ("ally", "any") and act.target else who.id
        ref.push(steps.healing(ref, shielded, shield, ["overshield"]))


@step("lancer.replenish", Called)
def _replenish(ref: Referee, at: Step, data: Called) -> None:
    """Gives back `value` uses of every Limited weapon and system."""
    who, more = ref.who(at.who), max(1, int(data["value"]))
    for weapon in carried(who):
        weapon["spent"] = max(0, weapon["spent"] - more)
    who.stats["spent"] = {name: n - more for name, n in who.stats["spent"].items() if n > more}
    counted = (one for one in ref.rules.loadout(who).sources if one.feature)
    for one in {one.id: one for one in counted}.values():
        assert one.feature
        if pool := dict(zip(one.feature.uses, one.uses, strict=True)).get("limited"):
            left = pools.left(ref, who, pool)
            pools.put(ref, who, pool, min(left + more, max(left, pools.size(ref, who, pool))))
    ref.log(f"{who.name} regains {more} of each Limited weapon's and system's uses.", "effect")


def _drained(ref: Referee, who: Combatant) -> dict[str, int]:
    """Whatever waits to recharge, with the face that it needs."""
    found = {gear.identity(w): w["recharge"] for w in carried(who) if not w["charged"]}
    for action in gear_actions(ref, who) if who.stats["recharging"] else ():
        if data_of(action.spec).get("recharge") and name_of(action) in who.stats["recharging"]:
            found[name_of(action)] = data_of(action.spec)["recharge"]
    return found


@function("lancer_recharging")
def _recharging(scope: Scope) -> bool:
    return scope.me is not None and bool(_drained(scope.ref, scope.me))


@step("lancer.recharge")
def _recharge(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    drained = _drained(ref, who)
    wanted = ", ".join(f"{name} {face}+" for name, face in drained.items())
    rolled = ref.roll_or_leave(who, "1d6", f"{who.name}'s Recharge: {wanted}") if drained else None
    if rolled is None:
        return
    back = [name for name, face in drained.items() if rolled.total >= face]
    for weapon in carried(who):
        weapon["charged"] |= gear.identity(weapon) in back
    who.stats["recharging"] = [name for name in who.stats["recharging"] if name not in back]
    ready = f"{' and '.join(back)} ready" if back else f"short of {wanted}"
    ref.log(f"{who.name}'s Recharge: {rolled.total}, {ready}.", "roll")
