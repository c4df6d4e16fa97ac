"""What stands on the map, what is marked on it, and the signs for both."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from ...engine import Act, Combatant, Field, Referee, Spot, hexes, positions
from ..text import Piece, Row

ARROWS = "→↘↙←↖↗"
_DIAGONALS = {"home": 4, "pageup": 5, "end": 2, "pagedown": 1}  # As on a number pad.
_STRAIGHT = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
TURNS = {"[": -1, ",": -1, "<": -1, "]": 1, ".": 1, ">": 1}
_SIDE_MARKS = "◆▲■●◇△□○"


class Ground(NamedTuple):
    sign: str
    tone: str
    fills: bool = False  # Its sign is repeated across the hex.


GROUND = {
    "open": Ground("·", "faint"),
    "blocking": Ground("█", "faint", True),
    "cover": Ground("♣", "good on-green"),
    "heavy-cover": Ground("▒", "good on-green", True),
    "difficult": Ground("∴", "warn on-brown"),
    "water": Ground("≈", "key on-blue", True),
}


ZONES = {False: ("~", "ink bar"), True: ("*", "bad bold on-red")}  # By whether they do harm.


def danger_tone(level: int) -> str:
    return "dim" if not level else "good" if level < 4 else "warn" if level < 7 else "bad bold"


def side_marks(ref: Referee, everyone: list[Combatant]) -> dict[str, Piece]:
    sides = sorted(
        dict.fromkeys(who.side for who in everyone), key=lambda side: side != ref.home_side
    )
    return {side: Piece(_SIDE_MARKS[n % 8], f"side{n % 4}") for n, side in enumerate(sides)}


def badges(ref: Referee, everyone: list[Combatant]) -> dict[str, Piece]:
    """By id, the side's mark and, on a map, the token's label: all of one width."""
    marks, named = side_marks(ref, everyone), positions.labels(ref)
    wide = max((len(named.get(who.id, "")) for who in everyone), default=0)
    return {
        who.id: Piece(
            marks[who.side].text + named.get(who.id, "").ljust(wide), marks[who.side].tone
        )
        for who in everyone
    }


def terrain_name(ref: Referee, id: str) -> str:
    return (ref.rules.terrain[id].name or id.replace("-", " ")).lower()


class Token(NamedTuple):
    id: str
    label: str
    mark: str
    tone: str
    spot: Spot
    foe: bool


class Scene:
    """A map as it stands, worked out once for each state of the fight."""

    def __init__(self, ref: Referee, everyone: list[Combatant]) -> None:
        """Only `everyone` is shown."""
        assert ref.field
        self.field, self.facing = ref.field, ref.rules.file.map.facing
        marks, named = side_marks(ref, everyone), positions.labels(ref)
        self.tokens: dict[str, Token] = {}
        for who in everyone:
            if (spot := positions.spot(ref, who)) and not who.out:
                mark = marks[who.side]
                foe = who.side != ref.home_side
                unseen = who.hidden or not ref.present(who)
                tone = "dim bold bar" if unseen else f"{mark.tone} bold reverse"
                self.tokens[who.id] = Token(who.id, named[who.id], mark.text, tone, spot, foe)
        self.goals: dict[int, str] = {}
        for name, cells in positions.goals(ref):
            letter = name.split()[-1]
            self.goals |= dict.fromkeys(cells, "○")
            self.goals[cells[0]] = letter if len(letter) == 1 else "◎"
        self.entries = positions.entries(ref)
        shown = {"", *(who.id for who in everyone)}
        self.zones = [zone for zone in positions.zones(ref) if zone.source in shown]
        used = set(self.field.ground.values()) - {"open"}
        self.legend: list[Row] = [
            [Piece(look.sign, look.tone), Piece(f" {terrain_name(ref, id)}", "dim")]
            for id, look in GROUND.items()
            if id in used
        ]
        for name, harmful in dict.fromkeys((zone.name, zone.harmful) for zone in self.zones):
            self.legend.insert(0, [Piece(*ZONES[harmful]), Piece(f" {name.lower()}", "dim")])
        self.legend += [[Piece("◎", "react"), Piece(" objective", "dim")]] * bool(self.goals)
        self.legend += [[Piece("▫", "dim"), Piece(" way in", "dim")]] * bool(self.entries)

    def zones_at(self, cell: int, burning: bool = False) -> list[str]:
        """Their names. With `burning`, only of those that strike whoever enters."""
        found = (zone for zone in self.zones if zone.strikes_on_entry or not burning)
        return list(dict.fromkeys(zone.name.lower() for zone in found if cell in zone.cells))

    def token_at(self, cell: int) -> Token | None:
        return next((one for one in self.tokens.values() if cell in one.spot.cells), None)

    def cell_of(self, id: str) -> int | None:
        return self.tokens[id].spot.cell if id in self.tokens else None


def stepped(ground: Field, cell: int, key: str) -> int | None:
    """Where a key takes a cursor, or None if it is not a key that moves one."""
    if key in _STRAIGHT:
        column, row = hexes.column_row(cell)
        to = hexes.cell(column + _STRAIGHT[key][0], row + _STRAIGHT[key][1])
    elif key in _DIAGONALS:
        to = cell + hexes.STEPS[_DIAGONALS[key]]
    else:
        return None
    return to if to in ground.ground else cell


@dataclass
class Marks:
    """What is drawn over the map for the choice in hand."""

    focus: int | None = None  # Kept in view.
    cursor: int | None = None
    refused: bool = False  # The cursor is where the rules do not allow.
    reach: Collection[int] = ()
    path: Collection[int] = ()
    area: Collection[int] = ()
    trails: dict[int, str] = field(default_factory=dict)  # Who has just left each hex.
    threat: Callable[[int], int | None] | None = None  # From 0 to 9, for the hexes that show it.
    provoking: Collection[int] = ()  # A move to one of these draws a reaction.
    ghost: Token | None = None  # A token where it would be.
    active: str = ""
    aimed: Collection[str] = ()
    click: Callable[[int], object] | None = None

    def follow(self, ref: Referee, scene: Scene, act: Act) -> None:
        """Show what is left of an act's route, and its token at the end."""
        ahead = act.route.path[act.route.at :] if act.route else []
        if (token := scene.tokens.get(act.who)) and len(ahead) > 1:
            self.path = [hexes.named(name) for name, _ in ahead[1:-1]]
            self.ghost = token._replace(spot=positions.spot_at(ref, ref.who(act.who), ahead[-1]))
            self.active = act.who
