"""The chain of command, and the bonus that breaks initiative ties."""

from ...engine.base.text import signed
from ...engine.combat import rolls
from ...engine.effects import lasting, modifiers
from ...engine.formulas.calls import function
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from . import checks, hooks
from .checks import Number
from .common import dice_off, me


def _leader(ref: Referee, side: str) -> Combatant | None:
    if (officers := ref.remembered.get("officers")) is None:  # Every tie in the order asks.
        officers = ref.remembered["officers"] = [
            w for w in ref.fight.combatants if w.stats["command"]
        ]
    able: list[Combatant] = [
        who
        for who in officers
        if who.side == side and ref.present(who) and not lasting.find(who, "unconscious")
    ]
    return min(able, key=lambda who: who.stats["command"], default=None)


def _bonus(leader: Combatant) -> int:
    return int(leader.stats["margin"] / 2) - int(leader.stats["command"] - 1)


@function("commands")
def _commands(scope: Scope) -> bool:
    return _leader(scope.ref, me(scope).side) is scope.me


@function("leadership_bonus")
def _leadership_bonus(scope: Scope) -> int:
    leader = _leader(scope.ref, me(scope).side)
    return _bonus(leader) if leader else 0


@function("tied_bonus")
def _tied_bonus(scope: Scope) -> float:
    return modifiers.total(modifiers.applying(scope, "initiative"))


@step("mwii.lead")
def _lead(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    scope = Scope(ref, who)
    number = Number("", who.stats["leadership"], hooks.at(scope, "leadership"))
    needs = number.needs
    if not dice_off(ref, who):
        rolled = checks.throw(scope, ["leadership"], f"{who.name}, Leadership", needs)
        who.stats["margin"] = int(rolled.total) - needs
        text = f"{rolled} against {needs}{rolls.working(number.applied)}"
        text += f", initiative {signed(_bonus(who))} for {who.side}"
        ref.log(f"{who.name}, Leadership: {text}.", "roll", secret=True)
    elif steps := who.stats["command"] - 1:
        # Initiative typed for the first round already counts the first leader's roll.
        text = f"roll Leadership {number} afresh, with initiative -{steps}"
        ref.log(f"{who.name} takes command: {text}.", "roll", secret=True)
    elif number.applied:
        ref.log(f"{who.name}'s Leadership roll needs {number}.", "roll", secret=True)
    hooks.pay(ref, number.applied)
    who.stats["leading"] = True
