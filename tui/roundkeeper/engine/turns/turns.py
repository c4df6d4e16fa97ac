"""One combatant's turn. Turns are steps on the stack, so one can start inside another."""

from ..effects import lasting, pools
from ..runtime import steps
from ..runtime.payloads import Happening
from ..runtime.referee import Referee
from ..runtime.registry import StepWith, step
from ..state.fight import Combatant, Step, Turn
from ..state.questions import Acting, Ask

# Run by reactions/triggers.py.
edge_effects = StepWith("turn.effects", Happening)


def start(ref: Referee, who: Combatant) -> None:
    who.turns_begun += 1
    who.turns_this_round += 1
    ref.fight.last_side, ref.fight.cut_short = who.side, False
    ref.fight.turns.append(Turn(who.id, who.turns_begun))
    pools.refresh(ref, who, "turn-start")
    ref.log(f"{_title(ref, who.id)}.", "turn")
    ref.push(
        *_edge(ref, who, "turn-start"),
        _act(who.id),
        *_edge(ref, who, "turn-end"),
        _close(),
    )
    lasting.expire(ref, "turn-start", who.turns_begun, who.id)


def _title(ref: Referee, id: str) -> str:
    return "" if ref.unattended else f"{ref.name(id)}'s {ref.rules.word('turn')}"


def _edge(ref: Referee, who: Combatant, event: str) -> list[Step]:
    found = [edge_effects(who.id, data={"event": event, "by": who.id})]
    if event in ref.windowed:
        found.append(steps.window(who.id, data={"event": event, "by": who.id}))
    return found


@step("turn.act")
def _act(ref: Referee, at: Step) -> None:
    raise Ask(Acting(title=_title(ref, at.who), who=at.who))


def end(ref: Referee) -> None:
    """Leave the question that `turn.act` is asking."""
    ref.fight.stack.pop()


@step("turn.close")
def _close(ref: Referee, at: Step) -> None:
    if ref.turn is None:
        return
    turn = ref.fight.turns.pop()
    ref.fight.cut_short = not ref.present(ref.find(turn.who))
    if ref.fight.turns and ref.active and ref.present(ref.active):
        ref.log(f"Back to {ref.active.name}'s {ref.rules.word('turn')}.", "turn")
    lasting.expire(ref, "turn-end", turn.number, turn.who)
