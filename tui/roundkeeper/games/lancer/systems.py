"""A combatant's own actions as gear: Limited uses, Recharge, core power and destruction."""

from ...engine.base.text import slug
from ...engine.formulas.calls import function
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.schema.ruleset import Action
from ...engine.state.fight import Act, Combatant, Step
from ...engine.state.questions import Option
from . import gear
from .weapons import carried, data_of


def name_of(action: Action) -> str:
    """Actions that name the same system share its uses, its charge and its fate."""
    return data_of(action).get("system") or action.name


def uses_left(who: Combatant, action: Action) -> int | None:
    spent = who.stats["spent"].get(name_of(action), 0)
    return gear.uses_left(who, data_of(action).get("limited", 0), spent)


def trouble(who: Combatant, action: Action) -> str:
    lost = [gear.identity(weapon) for weapon in carried(who) if weapon["destroyed"]]
    if name_of(action) in (*who.stats["wrecked"], *lost):
        return "destroyed"
    if uses_left(who, action) == 0:
        return "no uses left"
    if name_of(action) in who.stats["recharging"]:
        return "recharging"
    return (
        "no core power" if data_of(action).get("core_power") and not who.stats["core_power"] else ""
    )


def working(who: Combatant) -> list[str]:
    """The systems that System Trauma can still take."""
    empty = [name_of(action) for action in who.actions if uses_left(who, action) == 0]
    named = [data_of(action)["system"] for action in who.actions if data_of(action).get("system")]
    every = dict.fromkeys([*named, *who.stats["gear"]])
    spared = (*empty, *who.stats["wrecked"], *map(gear.identity, carried(who)))
    return [name for name in every if name not in spared]


def pick(ref: Referee, who: Combatant, title: str, options: list[Option]) -> Option:
    """The owner's choice. For an NPC that the app rolls, the first will do."""
    if who.kind == "npc" and ref.dice_mode(who) == "auto":
        return options[0]
    id = ref.choose(who, title, options, optional=True)
    return next(option for option in options if option.id == id)


def _own(who: Combatant | None, act: Act | None) -> Action | None:
    for action in who.actions if who and act else ():
        if action.data and act and slug(action.name) == act.action:
            return action
    return None


@function("lancer_system_trouble")
def _system_trouble(scope: Scope) -> str:
    action = _own(scope.me, scope.act)
    return trouble(scope.me, action) if scope.me and action else ""


@function("lancer_is_system")
def _is_system(scope: Scope) -> bool:
    return _own(scope.me, scope.act) is not None


@step("lancer.use-system")
def _use(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if (action := _own(who, ref.act_of(at))) is None:
        return
    name, stats = name_of(action), who.stats
    if data_of(action).get("limited"):
        stats["spent"][name] = stats["spent"].get(name, 0) + 1
        ref.log(f"{who.name}'s {name}: uses left: {uses_left(who, action)}.", "effect")
    if data_of(action).get("recharge") and name not in stats["recharging"]:
        stats["recharging"].append(name)
        ref.log(f"{who.name}'s {name}: recharges on {data_of(action)['recharge']}+.", "effect")
    if data_of(action).get("core_power"):
        stats["core_power"] = max(0, stats["core_power"] - 1)
        ref.log(f"{who.name} spends core power.", "effect")


@step("lancer.after-system")
def _after_use(ref: Referee, at: Step) -> None:
    """What using a system does besides its rules: Overshield for the target, heat for the user."""
    who, act = ref.who(at.who), ref.act_of(at)
    if (action := _own(who, act)) is None:
        return
    ref.push(*gear.self_heat(who, data_of(action).get("heat_self", "")))
    if shield := data_of(action).get("overshield"):
        shielded = act.target if action.target in ("ally", "any") and act.target else who.id
        ref.push(steps.healing(ref, shielded, shield, ["overshield"]))


def _drained(who: Combatant) -> dict[str, int]:
    """Whatever waits to recharge, with the face that it needs."""
    found = {gear.identity(w): w["recharge"] for w in carried(who) if not w["charged"]}
    for action in who.actions if who.stats["recharging"] else ():
        if data_of(action).get("recharge") and name_of(action) in who.stats["recharging"]:
            found[name_of(action)] = data_of(action)["recharge"]
    return found


@function("lancer_recharging")
def _recharging(scope: Scope) -> bool:
    return scope.me is not None and bool(_drained(scope.me))


@step("lancer.recharge")
def _recharge(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    drained = _drained(who)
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
