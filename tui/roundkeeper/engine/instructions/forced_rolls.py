"""The odds of the rolls that an action's instructions force on others, such as saves."""

from collections.abc import Iterator

from msgspec.structs import replace

from ..combat import rolls
from ..effects import modifiers
from ..runtime import registry
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.instructions import Instruction
from ..state.fight import Act, Combatant
from ..state.questions import Odds
from . import branches

_ROLLED = "{rolled}"


def odds(ref: Referee, act: Act) -> list[Odds]:
    """Each chance is that of the roller failing. What hangs on a choice or a roll is left out."""
    spec, scope = ref.rule(act).spec, Scope.of(ref, act)
    return list(_of_all(scope, spec.do, "", [])) if scope.me and not spec.attack else []


def _at(scope: Scope, target: Combatant | None) -> Scope:
    seen = scope.about(scope.me)
    seen.target = target
    return seen


def _of_all(
    scope: Scope, listed: list[Instruction], dice: str, doubts: list[str]
) -> Iterator[Odds]:
    """`dice` are those whose total the instructions know as `rolled`."""
    if any(do.damage and do.to != "me" for do in listed):
        doubts = [*doubts, "it deals other damage too"]
    for do in listed:
        if not (do.select or do.dice or do.roll or do.call in registry.forced):
            continue
        targets = dict.fromkeys(scope.act.targets) if do.each and scope.act else None
        for seen in (
            [scope] if targets is None else [_at(scope, scope.ref.find(id)) for id in targets]
        ):
            if seen(do.when) and isinstance(to := seen(do.to), Combatant):
                yield from _of_one(seen, do, to, dice, doubts)


def _of_one(
    scope: Scope, do: Instruction, to: Combatant, dice: str, doubts: list[str]
) -> Iterator[Odds]:
    if do.dice:
        yield from _of_all(scope, do.do, scope.fill(do.dice), doubts)
    elif rule := do.select:
        fit = branches.candidates(scope, do, rule, to)
        picked = rule.optional or (rule.most is not None and scope(rule.most) < len(fit))
        for who, near in fit.items():
            ifs = ["only if it is picked"] * picked + ["only if it is in reach"] * (not near)
            yield from _of_all(_at(scope, who), do.do, dice, doubts + ifs)
    elif to is not scope.me:
        then = {result: [_with(one, dice) for one in led] for result, led in do.then.items()}
        work_out = _of_roll if do.roll else registry.forced[do.call]
        found = work_out(scope, replace(do, then=then), to)
        # With any of these doubts, a sum of harm would mislead.
        yield replace(found, harm=None, doubts=found.doubts + doubts) if doubts else found


def _with(do: Instruction, dice: str) -> Instruction:
    return replace(do, damage=dice) if dice and do.damage == _ROLLED else do


def _of_roll(scope: Scope, do: Instruction, roller: Combatant) -> Odds:
    seen = scope.about(roller)
    seen.target = branches.doer(scope, do)
    made = rolls.test(seen, rolls.named(scope, "a rule", do.roll))
    passing = (n for n, least in enumerate(made.margins) if least is not None and least >= 0)
    chances = list(made.chances().values())
    fails = sum(chances[1 : next(passing, 1)], chances[0])
    label, reasons = f"{roller.name} fails its {made.name}", list(map(str, made.applied))
    return Odds(label, str(made), fails, reasons, roller.id, None, modifiers.doubts(seen, made.id))
