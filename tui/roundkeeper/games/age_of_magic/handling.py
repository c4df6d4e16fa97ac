"""Drawing, sheathing, dropping and throwing weapons, and pulling one out of a wound."""

from functools import partial

from ...engine.actions import budget
from ...engine.effects import pools
from ...engine.runtime import steps
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Step
from ...engine.state.questions import Option
from . import arms, rolls, wounds
from .shapes import carried, marks

FUMBLE = "fumble"


def draw_roll(ref: Referee, act: Act) -> rolls.Roll:
    return rolls.build(Scope.of(ref, act), "fast-draw", count=marks(act).get("dice"))


@step("age-of-magic.fast-draw", Called)
def _fast_draw(ref: Referee, at: Step, data: Called) -> None:
    """The full cost is paid to try; a good roll gives some of it back."""
    act, who = ref.act_of(at), ref.who(at.who)
    scope = Scope.of(ref, act)
    roll = draw_roll(ref, act)
    if ref.dice_mode(who) == "off":
        options = [
            Option(str(cost), "Fumble" if cost == FUMBLE else f"{cost} AP", note=span)
            for cost, span in rolls.bands(ref, "fast_draw")
        ]
        title = f"{who.name} rolls {roll.told}: what does the draw cost?"
        usual = str(ref.rules.lookup("fast_draw", roll.basic))
        result = rolls.stated(ref, who, title, options, usual)
    else:
        read = partial(ref.rules.lookup, "fast_draw")
        goal = rolls.past_band(ref, "fast_draw", "or it is fumbled")
        made = rolls.make(roll, "fast draw", lambda total: read(total) == FUMBLE, goal=goal)
        result = str(read(made))
    rolls.pay(ref, roll.applied)
    if result == FUMBLE:
        marks(act)["fumbled"] = True
        ref.log(f"{who.name} fumbles the draw.", "effect")
        return
    cost, full = int(result), budget.cost(scope, ref.rule(act), act).get("ap", 0)
    pools.spend(ref, who, "ap", min(cost - full, 0))
    pools.note_chain(ref, who, "ap", min(cost - full, 0))
    marks(act)["unseen"] = not cost
    ref.log(f"The draw costs {cost} AP{'' if cost else ', and nobody can react to it'}.", "effect")


@step("age-of-magic.hold", Called)
def _hold(ref: Referee, at: Step, data: Called) -> None:
    """Makes the maneuver's weapon ready or not, in all its modes, as `value` says."""
    who, ready = ref.who(at.who), bool(data["value"])
    for weapon in arms.used(ref, ref.act_of(at)):
        if weapon["ready"] != ready:
            arms.set_ready(who, weapon, ready)
            state = "ready" if ready else "no longer in hand"
            ref.log(f"{who.name}'s {arms.item(weapon)} is {state}.", "effect")


@step("age-of-magic.pull-free", Called)
def _pull_free(ref: Referee, at: Step, data: Called) -> None:
    who = ref.who(at.who)
    for weapon in arms.used(ref, ref.act_of(at)):
        victim, level = ref.find(weapon["lodged_in"]), weapon["lodged_wound"]
        for mode in arms.modes(who, weapon):
            mode.update({"lodged_in": "", "lodged_wound": "", "ready": True})
        if victim and victim.out != "dead" and level in victim.stats["wounds"]:
            worse = wounds.shifted(ref, level, 1)
            wounds.change(ref, victim, level, worse)
            ref.log(f"{victim.name}'s {level} wound becomes {wounds.describe(worse)}.", "harm")
            wounds.count(ref, victim, worse, who.id, 1)
            ref.push(*steps.event(ref, "harmed", victim.id, who.id, at.act))


@step("age-of-magic.gather", Called)
def _gather(ref: Referee, at: Step, data: Called) -> None:
    """After a fight nothing stays lodged, and whoever was disarmed takes a weapon up again."""
    who = ref.who(at.who)
    for weapon in carried(who):
        weapon["lodged_in"] = weapon["lodged_wound"] = ""
    arms.set_ready(who, carried(who)[0], True)
