"""Where an opponent goes with a move that a rule grants it, and where it sends others."""

from ..engine.grid import hexes
from ..engine.maps import board
from ..engine.runtime.referee import Referee
from ..engine.runtime.scope import Scope
from ..engine.schema.ruleset import Moves
from ..engine.state.commands import Part
from ..engine.state.fight import Act, Combatant
from ..engine.state.questions import Option
from . import ground, strength
from .outlook import outlook_for

_LEAST = 0.05


def place(scope: Scope, act: Act, moves: Moves) -> ground.Place | None:
    surveyed = ground.survey(outlook_for(scope.ref, scope.ref.who(act.who)))
    found = surveyed.best(scope, act, moves) if surveyed else None
    return found if found and found.gain > _LEAST else None


def own_move(scope: Scope, act: Act, moves: Moves) -> Part | None:
    fleeing = strength.flight(scope.ref.who(act.who))
    return found.part if not fleeing and (found := place(scope, act, moves)) else None


def rated(ref: Referee, mover: Combatant, cells: list[int]) -> list[float]:
    """How much better `mover` would like each than where it is."""
    surveyed, here = ground.survey(outlook_for(ref, mover)), board.spot(ref, mover)
    if not (here and isinstance(surveyed, ground.Hexes)):
        return [0] * len(cells)
    now = surveyed.rate(here.cell)
    return [surveyed.rate(cell) - now for cell in cells]


def pick_hex(ref: Referee, chooser: Combatant, options: list[Option]) -> str:
    """The best hex for a friend and the worst for a foe, or else the first option."""
    places = [option for option in options if option.moves]
    mover = ref.who(places[0].moves)
    free = board.room(ref, mover, [hexes.named(option.id) for option in places])
    sign = 1 if mover.side == chooser.side else -1
    gains = zip((sign * gain for gain in rated(ref, mover, free)), free, strict=True)
    gain, cell = max(gains, key=lambda pair: pair[0], default=(0, 0))
    return hexes.name(cell) if gain > _LEAST else options[0].id
