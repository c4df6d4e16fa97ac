"""Full Tech's two options, Scan, and what Shut Down clears."""

from ...engine.actions import acts, parts
from ...engine.base.text import show
from ...engine.effects import lasting, pools
from ...engine.formulas.calls import function
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.commands import Part
from ...engine.state.fight import Act, Combatant, Step
from . import gear, upkeep
from .weapons import carried

_SCANNED = ("hp", "armor", "evasion", "edef", "speed", "hull", "agility", "systems", "engineering")


def _option(ref: Referee, who: Combatant, act: Act, which: str) -> tuple[Act, Scope, str]:
    """Full Tech's first or second option as an act of its own, and why it is refused."""
    rule = parts.rule_for(ref, who, act.values[which])
    targets = act.targets[:1] if which == "first" else act.targets[-1:]
    part = Part(rule.id, targets if rule.spec.target != "none" else [])
    option, scope = parts.build(ref, who, rule, part, "part")
    option.trigger = act.id
    option.values |= {id: act.values[id] for id in ref.rules.file.facts if id in act.values}
    return option, scope, parts.reason(scope, rule, option)


@function("lancer_option_trouble")
def _option_trouble(scope: Scope) -> str:
    if scope.me and scope.act:
        for which in ("first", "second"):
            option, _, why = _option(scope.ref, scope.me, scope.act, which)
            if why:
                return f"{scope.ref.label(option)}: {why}"
    return ""


@step("lancer.tech-option", Called)
def _take_option(ref: Referee, at: Step, data: Called) -> None:
    """Unlike a plain included action, an option counts toward its own limits."""
    act, who = ref.act_of(at), ref.who(at.who)
    option, scope, why = _option(ref, who, act, data["note"])
    if why and not act.forced:
        ref.log(f"{who.name} cannot {ref.label(option)}: {why}.")
        return
    option.forced = act.forced
    acts.pay(ref, option, scope, "")
    acts.announce(ref, option)


@function("lancer_counts_as")
def _counts_as(scope: Scope, id: str) -> str:
    """What a prepared action counts as, so that every invasion option is one Invade."""
    rule = scope.ref.rules.action(scope.me, id)
    invades = rule is not None and "invade" in rule.tags
    return "invade" if invades and not scope.ref.setting("invade_options_apart") else id


@function("lancer_holdable")
def _holdable(scope: Scope) -> str:
    """What Prepare holds unless told: a quick action that is not used up."""
    used = pools.ledger(scope.ref, scope.me, "turn") if scope.me else {}
    return "boost" if "limit:no-repeats:skirmish" in used else "skirmish"


@step("lancer.scan", Called)
def _scan(ref: Referee, at: Step, data: Called) -> None:
    if (target := ref.find(data["on"])) is None:
        return
    figures = [f"{ref.rules.stat_name(id)} {show(target.stats[id])}" for id in _SCANNED]
    names = [*map(gear.identity, carried(target)), *(action.name for action in target.actions)]
    # What the players scan is theirs to see.
    kind = "note" if ref.who(at.who).side == ref.home_side else "roll"
    for listed in (figures[:5], figures[5:], dict.fromkeys([*names, *target.stats["gear"]])):
        ref.log(f"{target.name}: {', '.join(listed)}.", kind)


@step("lancer.shut-down")
def _shut_down(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if who.stats["heat"]:
        upkeep.cool(ref, who)
    for name in ("exposed", "lock-on", "bolstered", "cascade", "ai-control"):
        lasting.clear(ref, who, name)
    for effect in [effect for effect in who.effects if effect.note == "tech"]:
        who.effects.remove(effect)
        ref.log(f"{who.name}: {lasting.label(ref, effect)} ends.", "effect")
