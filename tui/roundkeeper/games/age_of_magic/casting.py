"""The casting roll. What a spell does is for the table to say."""

from ...engine.base.text import show
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Step
from ...engine.state.questions import Goal
from . import rolls
from .shapes import marks


def casting_roll(ref: Referee, act: Act) -> rolls.Roll:
    return rolls.build(Scope.of(ref, act), "cast", count=marks(act).get("dice"))


@step("age-of-magic.cast", Called)
def _cast(ref: Referee, at: Step, data: Called) -> None:
    act, who = ref.act_of(at), ref.who(at.who)
    roll = casting_roll(ref, act)
    difficulty = marks(act).get("difficulty", 0)
    if ref.dice_mode(who) == "off":
        against = f" against {show(difficulty)}" if difficulty else ""
        parts = f" ({', '.join(roll.parts)})" if roll.parts else ""
        ref.log(f"{who.name} to roll: casting {roll}{against}{parts}.", "roll")
    elif difficulty:
        result = rolls.make(
            roll, "casting", lambda total: total < difficulty, goal=Goal(difficulty)
        )
        outcome = "works" if result >= difficulty else "fails"
        ref.log(f"The spell {outcome}: {show(result)} against {show(difficulty)}.", "roll")
    else:
        rolls.make(roll, "casting", goal=Goal(note="no difficulty was given"))
    rolls.pay(ref, roll.applied)
