"""The casting roll. What a spell does is for the table to say."""

from ...engine.base.text import show
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Step
from . import rolls


@step("age-of-magic.cast")
def _cast(ref: Referee, at: Step) -> None:
    act, who = ref.act_of(at), ref.who(at.who)
    roll, difficulty = rolls.build(Scope.of(ref, act), "cast"), act.values.get("difficulty")
    if ref.dice_mode(who) == "off":
        against = f" against {show(difficulty)}" if difficulty else ""
        parts = f" ({', '.join(roll.parts)})" if roll.parts else ""
        ref.log(f"{who.name} to roll: casting {roll}{against}{parts}.", "roll")
        return
    result = rolls.make(ref, who, roll, "casting")
    if difficulty:
        outcome = "works" if result >= difficulty else "fails"
        ref.log(f"The spell {outcome}: {show(result)} against {show(difficulty)}.", "roll")
