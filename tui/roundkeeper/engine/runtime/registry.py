"""Typed Python that saves and rulesets call by name. A file can name these but never add one."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from ..schema.instructions import Instruction
from ..state.fight import Act, Combatant, Step
from ..state.questions import Coming, Odds, Variants, WeaponLine
from .referee import RUNNERS, Referee
from .scope import Scope

F = TypeVar("F")
P = TypeVar("P", bound=Mapping[str, object])
# A line of a record sheet: pieces of text, each with a tone (plain, dim, title, good, warn, bad).
SheetLine = list[tuple[str, str]]


class PlainStep(partial[Step]):
    """A kind of step that carries no payload. Calling it makes one."""

    payload = None

    def __new__(cls, name: str) -> "PlainStep":
        return super().__new__(cls, Step, name)

    def __init__(self, name: str) -> None:
        self.name = name
        STEPS[name] = self

    if TYPE_CHECKING:

        def __call__(self, who: str = "", target: str = "", act: int = 0) -> Step: ...

    def run_by(self, run: Callable[[Referee, Step], None]) -> "PlainStep":
        RUNNERS[self.name], self.module = run, run.__module__
        return self


class StepWith(partial[Step], Generic[P]):
    """A kind of step and the type of its payload, whose keys are part of the save format."""

    def __new__(cls, name: str, payload: type[P]) -> "StepWith[P]":
        return super().__new__(cls, Step, name)

    def __init__(self, name: str, payload: type[P]) -> None:
        self.name, self.payload = name, payload
        STEPS[name] = self

    if TYPE_CHECKING:

        def __call__(self, who: str = "", target: str = "", act: int = 0, *, data: P) -> Step: ...

    def run_by(self, run: Callable[[Referee, Step, P], None]) -> "StepWith[P]":
        RUNNERS[self.name] = lambda ref, at: run(ref, at, at.data)  # type: ignore[arg-type]
        self.module = run.__module__
        return self

    def read(self, at: Step) -> P | None:
        """The payload of `at`, if it is a step of this kind."""
        data: Any = at.data
        return data if at.kind == self.name else None


STEPS: dict[str, PlainStep | StepWith[Any]] = {}


@overload
def step(name: str) -> Callable[[Callable[[Referee, Step], None]], PlainStep]: ...
@overload
def step(
    name: str, payload: type[P]
) -> Callable[[Callable[[Referee, Step, P], None]], StepWith[P]]: ...
def step(name: str, payload: type[P] | None = None) -> Any:
    """Declare a kind of step. The decorated name then makes steps of that kind.

    A step asks at most one question, before it changes anything: it is run afresh until answered.
    """
    return (PlainStep(name) if payload is None else StepWith(name, payload)).run_by


class Registry(dict[str, F], Generic[F]):
    def __call__(self, name: str) -> Callable[[F], F]:
        def register(procedure: F) -> F:
            self[name] = procedure
            return procedure

        return register


# Works out an attack's chances without changing anything.
odds: Registry[Callable[[Referee, Act], list[Odds]]] = Registry()
# By a procedure that instructions call: the odds of the roll that it forces on a combatant.
forced: Registry[Callable[[Scope, Instruction, Combatant], Odds]] = Registry()
# By an attack's `step`: what still follows an outcome that the GM states in place of its roll.
overruled: Registry[Callable[[Referee, Act, str], list[Step]]] = Registry()
# By a step's name: the rolls that it and its sequels will ask for, as far as is known.
coming: Registry[Callable[[Referee, Step], list[Coming]]] = Registry()
# By a step's name: the variants of the roll that it asks for. `Step.variant` is the one taken.
variants: Registry[Callable[[Referee, Step], Variants | None]] = Registry()
# By `procedures.module`: the same for each roll of an act that is yet to be taken.
variants_ahead: Registry[Callable[[Referee, Act], list[Variants]]] = Registry()
# Completes and checks a combatant that joins or is edited. Running it twice changes nothing.
prepare: Registry[Callable[[Referee, Combatant], None]] = Registry()
# By `procedures.module`: joins up whatever a fight has split, before the party is kept.
regroup: Registry[Callable[[Referee], None]] = Registry()
# Draws a record sheet in the given number of columns.
sheet: Registry[Callable[[Referee, Combatant, int], list[SheetLine]]] = Registry()
# By `procedures.module`: what a combatant's plan will leave it with, one more act counted in.
plan: Registry[Callable[[Referee, Combatant, Act | None], list[SheetLine]]] = Registry()
# By an attack's `step`: a line for each of these weapons, at the act's target.
weapon_lines: Registry[Callable[[Referee, Act, list[str]], dict[str, WeaponLine]]] = Registry()
