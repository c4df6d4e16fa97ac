"""Everything that a fight is, as plain data. Field and step names are the save format."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec

from ..schema.features import Feature
from ..schema.instructions import Relation
from ..schema.ruleset import Action, DiceMode, FightDice, Level, Model, Objective, Value
from ..schema.tactics import Wits
from ..schema.twists import Twist

Weapon = dict[str, Any]
Place = tuple[str, str]  # A hex and a facing.
Ledger = dict[str, float]
PLAYERS = "players"


class Until(Model):
    """A boundary in time: the `count`th turn that `who` begins, or round `count`."""

    at: Literal["turn-start", "turn-end", "round-end"]
    count: int
    who: str = ""


class Recurring(Model):
    """What an effect does at the start or end of each of its bearer's turns."""

    at: Literal["turn-start", "turn-end"] = "turn-start"
    damage: str = ""
    heal: str = ""
    type: str = ""


class Area(Model):
    """The hexes of a zone, and whom it touches there."""

    hex: str
    within: int
    who: Relation = "anyone"
    hexes: list[str] = []  # Where it is not simply all those `within` reach of `hex`.
    terrain: str = ""
    solid: bool = False


class Effect(Model):
    name: str  # A condition's id, or free text.
    source: str = ""
    target: str = ""
    value: float | int = 0
    note: str = ""
    until: Until | None = None
    each: Recurring | None = None
    tied: str = ""  # It ends when its source loses this condition.
    area: Area | None = None  # For a zone on the map.
    inside: str = ""  # The aura or zone that it comes from, and ends on leaving.
    hex: str = ""  # That zone's centre.
    entered: bool = False  # Its bearer came in, and was not there when the zone was laid.


class Held(Model):
    """A feature that a combatant has: one of the catalogue's, or its `own`."""

    id: str
    own: Feature | None = None
    weapon: str = ""  # The one that it is fitted to.
    lost: bool = False
    lent: bool = False  # It has it only while a condition or another feature gives it.


class Summoned(Model):
    owner: str
    kind: str  # Its name before any number.
    turns: bool = False
    object: bool = False
    stays: bool = False
    bound: bool = False  # It goes when the effect that holds its duration ends.
    breaks: str = ""  # The feature that its owner loses once it is out.


class Combatant(Model, eq=False):
    name: str
    id: str = ""
    side: str = PLAYERS
    kind: str = ""
    stats: dict[str, Any] = {}
    max: dict[str, float | int] = {}
    weapons: list[Weapon] = []
    actions: list[Action] = []
    grants: list[str] = []
    free_actions: list[str] = []
    effects: list[Effect] = []
    prompts: dict[str, Level] = {}
    dice: DiceMode | None = None
    notes: str = ""
    hidden: bool = False
    arrives: int = 0
    hex: str = ""
    facing: str = ""
    run_by: Literal["table", "app"] = "table"
    role: str = ""
    wits: Wits = "regular"  # How well the app plays it.
    guest: bool = False  # It is with its side for this fight only.
    out: str = ""  # Why it is out of the fight.
    turns_begun: int = 0
    turns_this_round: int = 0
    used: dict[str, dict[str, float | int]] = {}
    tally: dict[str, float | int] = {}
    features: list[Held] = []  # Replaced, never changed in place: kits are found by its identity.
    changed: dict[str, list[Any]] = {}  # Figures that features change: what each was, and is.
    inside: list[str] = []  # The auras and zones that it is in.
    summoned: Summoned | None = None
    built: dict[str, Any] = {}  # The build that its keys were made from.

    def weapon(self, name: str) -> Weapon | None:
        for weapon in self.weapons:
            if weapon["name"] == name:
                return weapon
        return None


class Route(Model):
    """Where an act moves to: hex by hex from its start or, with no map, as new distances."""

    path: list[Place] = []
    at: int = 0  # How far along it has got.
    gaps: dict[str, float | int] = {}
    trouble: str = ""  # Why the rules refuse it.


class Act(Model):
    """One use of an action: planned, declared or under way."""

    action: str
    who: str
    id: int = 0
    targets: list[str] = []
    target: str = ""  # The one being resolved now.
    weapons: list[str] = []
    values: dict[str, Any] = {}  # Its parameters, and marks left by rules.
    role: str = "action"
    window: str = ""
    trigger: int = 0
    answering: list[str] = []  # Who set it off and at whom, where that was no action.
    answers: list[str] = []  # Names of the finished reactions to it.
    outcome: str = ""
    status: Literal["", "done", "cancelled"] = ""
    forced: bool = False
    app_rolls: bool = False
    route: Route | None = None
    weapon: str = ""  # The one being resolved now, where that is not the first.


class Turn(Model):
    who: str
    number: int
    used: dict[str, dict[str, float | int]] = {}  # By combatant: reactions count here too.
    parts: list[Act] = []
    declared: bool = False
    manner: str = ""  # How a veteran has settled on playing it.


class Thrown(Model):
    """A roll that has been made, while rerolls may still change it."""

    dice: str
    faces: list[int]
    total: float | int
    extra: list[int] = []  # As in `Dice`.
    added: float | int = 0
    asked: list[str] = []  # The rerolls already taken or declined.
    taking: str = ""
    natural: float | int | None = None


class Step(Model):
    """Pending work. It is dropped if `who` or `target` has left the fight."""

    kind: str
    who: str = ""
    target: str = ""
    act: int = 0
    data: Mapping[str, object] = {}  # Its kind says what this holds: see runtime/registry.py.
    thrown: Thrown | None = None
    called: float | int | None = None  # Its roll's total, while the die is still asked for.
    variant: int | None = None  # Of its roll, where the roller has not kept the usual one.


class Attacked(Model):
    """Someone's latest attack on a turn of their own."""

    action: str
    number: int  # A later attack has a higher one.
    targets: list[str] = []
    weapons: list[str] = []
    values: dict[str, Value] = {}  # The choices that were not the usual ones.


class Fight(Model):
    ruleset: str
    name: str = ""
    briefing: str = ""
    dice: FightDice = "off"
    round: int = 0
    seed: int = 0
    rolled: int = 0  # How many dice the seed has given.
    consulted: int = 0  # The same for the oracle's own dice.
    faces: list[int] = []  # Typed ahead, for the next rolls.
    settings: dict[str, Value] = {}
    combatants: list[Combatant] = []
    joined: int = 0  # Ids are never used twice.
    last_side: str = ""
    cut_short: bool = False  # The last turn closed because its combatant left the fight.
    result: str = ""
    winners: list[str] = []
    last_harm: int = 0  # The round in which anyone last took damage.
    map: list[str] = []  # A symbol for each hex, by row.
    rounds: int = 0  # The limit, if there is one.
    objectives: list[Objective] = []
    scenario: str = ""  # Its id, where it is one that can run itself.
    stake: str = ""  # Nobody wins if this combatant is destroyed.
    zones: list[Effect] = []  # Whoever is in a zone bears a copy of it.
    twists: list[Twist] = []  # Those to come, and those under way.
    pairs: dict[str, dict[str, Value]] = {}
    used: dict[str, dict[str, dict[str, float | int]]] = {}  # Shared pools' ledgers, by keeper.
    attacked: dict[str, Attacked] = {}  # By attacker.
    chain: dict[str, float | int] = {}  # What each has paid since the first of the `acts` began.
    turns: list[Turn] = []
    acts: list[Act] = []
    stack: list[Step] = []


decode_fight = msgspec.json.Decoder(Fight).decode


class Line(msgspec.Struct, array_like=True, omit_defaults=True, frozen=True):
    """A line of the log.

    Kinds: round, turn, act, react, roll, harm, effect, edit, forced, score, result, journal, note,
    twist, and reason, for an opponent's.
    """

    text: str
    kind: str = "note"
    round: int = 0
    secret: bool = False
