"""The typed commands that keys, scripts and opponents all send. Combatants are named by id."""

from typing import Any, Literal

import msgspec

from ..schema.ruleset import FightDice, Level, Value
from ..schema.twists import Twist
from .fight import Recurring


class Command(msgspec.Struct, tag=True, omit_defaults=True):
    pass


class Part(msgspec.Struct, omit_defaults=True):
    """An action with whatever was chosen for it; the ruleset's defaults fill the rest."""

    action: str
    targets: list[str] = []
    weapons: list[str] = []
    values: dict[str, Value] = {}
    free: bool = False
    to: str = ""  # For an action that moves: a hex, a facing, or how near to come to someone.
    face: str = ""
    toward: str = ""
    gap: int = 1


class Play(Command):
    """Moves the fight on, declining any offers that stand before it."""


class StartTurn(Play):
    who: str


class End(Play):
    pass


class SetManner(Play):
    """A veteran's own note of how it will play the open turn."""

    manner: str


class Next(Play):
    """End the turn and start the next if there is no choice; between turns, start the first."""


class Plan(Play):
    """Add a part to a declaration that is not yet made."""

    part: Part


class Declare(Play):
    parts: list[Part] = []


class Do(Play):
    part: Part | None = None  # None: the next declared part.


class Cancel(Play):
    action: str = ""  # Empty: the next declared part.
    targets: list[str] = []


class Improvise(Play):
    """An action in the GM's own words, at a cost that the GM sets."""

    text: str
    cost: dict[str, float | int] = {}


class React(Play):
    who: str
    part: Part


class Pass(Play):
    pass


class Outcome(Play):
    hit: bool
    amount: float | int | None = None
    types: list[str] = []


class Faces(Play):
    faces: list[int]


class Total(Play):
    total: int


class CalledTotal(Play):
    """A roll's result as the table calls it out, with its bonus counted in."""

    total: float | int


class FillCell(Play):
    """Faces, or one total, for a cell of the grid that opens a round."""

    who: str
    stat: str
    faces: list[int]


class Vary(Play):
    """Take another of the open roll's variants or, in the opening grid, of this cell's."""

    variant: int
    who: str = ""
    stat: str = ""


class AppRolls(Play):
    rest: bool = False


class Choose(Play):
    option: str


class Edit(Command):
    """The GM's hand on the table: allowed at any moment, and never moves time."""


class Damage(Edit):
    who: list[str]
    amount: float | int | None
    types: list[str] = []


class Heal(Edit):
    who: list[str]
    amount: float | int | None
    types: list[str] = []


class AddEffect(Edit):
    who: list[str]
    name: str
    until: str = ""
    whose: str = ""
    source: str = ""
    value: float | int = 0
    each: Recurring | None = None


class ClearEffect(Edit):
    who: list[str]
    name: str


class Set(Edit):
    who: str
    stat: str
    value: Any


class Correct(Edit):
    """A figure that an earlier step changed by `was` should have changed by `right`."""

    who: str
    stat: str
    was: float | int | str
    right: float | int | str
    step: int | None = None  # Its place in the history. None: the latest that fits.


class SetFact(Edit):
    who: str
    other: str
    fact: str
    value: Value


class Add(Edit):
    combatant: dict[str, Any]  # As in an encounter file.
    copies: int = 1


class Remove(Edit):
    who: str


class Out(Edit):
    who: str
    out: bool = True


FeatureChange = Literal["add", "drop", "lose", "restore", "on", "off"]


class SetFeature(Edit):
    who: list[str]
    feature: str
    change: FeatureChange = "add"


class SetPrompt(Edit):
    who: str
    action: str
    level: Level


class SetWindow(Edit):
    """Offer this reaction in this window, for everyone who has it as an action of their own."""

    reaction: str
    window: str


class SetDice(Edit):
    mode: FightDice | None  # None: the combatants follow the fight again.
    who: list[str] = []


class SetSetting(Edit):
    setting: str
    value: Value


class Rest(Edit):
    who: list[str]
    rest: str


class Note(Edit):
    text: str


class FreeRoll(Edit):
    dice: str


class Several(Edit):
    """Edits that are made, and undone, together."""

    edits: list[Any]


class Replace(Edit):
    """New figures, weapons and actions for a combatant, which keeps its place in the fight."""

    who: str
    combatant: dict[str, Any]


class SceneEdit(Edit):
    pass


class SetScenario(SceneEdit):
    scenario: str


class SetRounds(SceneEdit):
    rounds: int


class SetObjective(SceneEdit):
    name: str
    add: int = 0
    count: int | None = None
    goal: int | None = None
    side: str = ""
    at_once: bool | None = None
    hex: str | None = None
    within: int | None = None
    defeat: str | None = None


class DropObjective(SceneEdit):
    name: str


class AddZone(SceneEdit):
    effect: AddEffect


class DropZone(SceneEdit):
    name: str


class Rename(SceneEdit):
    name: str


class HandOver(SceneEdit):
    """Let the app run these combatants, or take them back."""

    who: list[str]
    app: bool = True


class SetRole(SceneEdit):
    who: list[str]
    role: str  # Empty: whichever suits its weapons.


class SetWits(SceneEdit):
    who: list[str]
    wits: str


class Flee(SceneEdit):
    who: str


class Consult(SceneEdit):
    """An answer for the journal, and how many of the oracle's dice it took."""

    text: str
    dice: int
    twists: list[Twist] = []  # They befall the fight at once.


class MapEdit(SceneEdit):
    pass


class MakeMap(MapEdit):
    size: str = ""
    seed: int | None = None  # None: open ground.


class DropMap(MapEdit):
    pass


class Paint(MapEdit):
    hexes: list[str]
    terrain: str


class PlaceToken(MapEdit):
    who: str
    to: str = ""
    face: str = ""


class Undo(Command):
    pass


class Redo(Command):
    pass


class GoBack(Command):
    """Reopen the quiet offers or, with none, the window last declined."""


class Reroll(Command):
    pass


def revive(stored: dict[str, Any]) -> Command:
    """A command that the history kept, as a command again."""
    kinds: list[type[Command]] = [
        *Play.__subclasses__(),
        *Edit.__subclasses__(),
        *SceneEdit.__subclasses__(),
        *MapEdit.__subclasses__(),
    ]
    return msgspec.convert(stored, next(k for k in kinds if k.__name__ == stored["type"]))
