"""A turn played with no declaration: says when an earlier attack lacked a later part's penalty."""

from ...engine.effects import lasting, pools
from ...engine.runtime.referee import Referee
from ...engine.state.fight import Act, Combatant
from . import timing
from .weapons import Weapon

_MOVES = {"walked": "walking", "ran": "running", "jumped": "jumping"}


def _told_once(ref: Referee, who: Combatant, key: str) -> bool:
    if count := pools.ledger(ref, who, "turn").get(key):
        pools.record(ref, who, "turn", key, -count)
    return bool(count)


def _tell(ref: Referee, who: Combatant, what: str, penalty: str) -> None:
    ref.log(f"{who.name}'s {what} lacked {penalty}; to count it, undo and declare both first.")


def _note_standing(ref: Referee, who: Combatant, what: str) -> None:
    if not lasting.has(ref, who, "moving"):
        pools.record(ref, who, "turn", f"still:{what}")


def note_shot(ref: Referee, who: Combatant, act: Act, weapon: Weapon) -> None:
    """The app always declares its whole turn, so it needs no such note."""
    if act.role != "action" or who.run_by == "app":
        return
    _note_standing(ref, who, "shot")
    name = weapon["name"]
    if _told_once(ref, who, f"alone:{name}"):
        _tell(ref, who, f"first {name} shot", f"the +{weapon['twice']} for firing twice")
    elif weapon["twice"] and sum(name in v.weapons for v in timing.declared(ref, who, "shot")) < 2:
        pools.record(ref, who, "turn", f"alone:{name}")


def note_blow(ref: Referee, who: Combatant, act: Act) -> None:
    if act.role != "action" or who.run_by == "app":
        return
    _note_standing(ref, who, "blow")
    if _told_once(ref, who, "first-blow"):
        _tell(ref, who, "first blow", "the penalty for two physical attacks")
    elif len(timing.declared(ref, who, "physical")) < 2:
        pools.record(ref, who, "turn", "first-blow")


def tell_move(ref: Referee, who: Combatant, moved: str) -> None:
    """`moved` is a key of the table `own_move`."""
    for what in ("shot", "blow"):
        if _told_once(ref, who, f"still:{what}"):
            penalty = ref.rules.lookup("own_move", moved)
            _tell(ref, who, f"earlier {what}", f"the +{penalty} for {_MOVES.get(moved, moved)}")
