"""What a formula can see, and the names that it may use. The folders above supply both."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, Protocol

import msgspec

from ..schema.ruleset import RulesetFile
from ..state.fight import Act, Combatant, Effect, Fight, Weapon


class World(Protocol):
    fight: Fight

    @property
    def active(self) -> Combatant | None: ...

    def find(self, id: str) -> Combatant | None: ...

    def act(self, id: int) -> Act | None: ...

    def tags(self, act: Act) -> frozenset[str]: ...


class Showing(NamedTuple):
    """A roll as a reroll's `when` sees it."""

    total: float = 0
    natural: float = 0
    lowest: float = 0
    failed: bool = False
    highest: float = 0


class Aside(msgspec.Struct, frozen=True):
    """What only some rules see."""

    holder: Combatant | None = None  # Whose rule it is, where that is not `me`.
    rolled: float = 0
    roll: Showing = Showing()


class Sight(Protocol):
    me: Combatant | None
    target: Combatant | None
    act: Act | None
    trigger: Act | None
    weapon: Weapon | None
    effect: Effect | None
    aside: Aside

    @property
    def ref(self) -> World: ...

    def fact(self, id: str) -> Any: ...

    def about(self, me: Combatant | None) -> "Sight": ...


class Vocabulary(Protocol):
    file: RulesetFile
    values: set[str]

    @property
    def automatic(self) -> Mapping[str, object]: ...

    def names(self, what: str) -> Collection[str]: ...
