"""The picture of a unit on its record sheet. Each figure is coloured and marked by what is left."""

from collections.abc import Callable, Iterable
from string import Formatter

from ...engine.runtime.registry import SheetLine
from ...engine.state.fight import Combatant
from . import body, hull

# A field is a location's armor or, after an underscore, its structure. Each is 3 columns wide.
_MECH = (
    "        ┌HD─┐        ",
    "        │{hd}│        ",
    "┌LA─┬LT─┼CT─┼RT─┬RA─┐",
    "│{la}│{lt}│{ct}│{rt}│{ra}│",
    "└───┼LL─┼───┼RL─┼───┘",
    "    │{ll}│   │{rl}│    ",
    "    └───┘   └───┘    ",
)
_BACK = ("┌LT─┬CT─┬RT─┐", "│{lt_rear}│{ct_rear}│{rt_rear}│", "└───┴───┴───┘")
_QUAD_LABELS = {"LA": "FL", "RA": "FR", "LL": "RL", "RL": "RR"}
# Here armor is 4 columns wide.
_VEHICLE = (
    "       ╭────Front────╮",
    "╭─Left─┤  {front}({_front})  ├Right─╮",
    "│{gear}│ ╭Turret {way}─╮ │{gear}│",
    "│ {left} │ │{turret}({_turret})│ │ {right} │",
    "│ ({_left})│ ╰─────────╯ │ ({_right})│",
    "╰──────┤  {rear}({_rear})  ├──────╯",
    "       ╰────Rear─────╯",
)
_NO_TURRET = (
    *_VEHICLE[:2],
    "│{gear}│             │{gear}│",
    "│ {left} │             │ {right} │",
    "│ ({_left})│             │ ({_right})│",
    *_VEHICLE[5:],
)
_GEAR = {"tracked": "≡≡≡≡≡≡", "wheeled": " o  o ", "hover": "≈≈≈≈≈≈"}
_WAYS = "↑↗↘↓↙↖"
_LEGEND = [("▆▄▂", "warn"), (" how much is left  ", "dim"), ("!", "bad"), (" none", "dim")]
_MOST_DRAWN = 120  # Troopers.

Piece = tuple[str, str]


def tone(now: float, full: float) -> str:
    return "good" if now >= full else "warn" if 3 * now > full else "bad"


def length(line: SheetLine) -> int:
    return sum(len(text) for text, _ in line)


def _mark(now: int, full: int) -> str:
    if now >= full:
        return " "
    return "▆" if 3 * now > 2 * full else "▄" if 3 * now > full else "▂" if now else "!"


def _figure(who: Combatant, field: str, digits: int) -> Piece:
    layer, key = ("structure", field[1:]) if field[0] == "_" else ("armor", field)
    if body.gone(who, key.removesuffix("_rear")):
        return "╳" * (digits + 1), "bad"
    now, full = who.stats[layer][key], who.stats[f"{layer}_full"][key]
    return f"{min(now, 10**digits - 1):{digits}}{_mark(now, full)}", tone(now, full)


def _drawn(picture: Iterable[str], fill: Callable[[str], Piece]) -> list[SheetLine]:
    return [
        [
            piece
            for text, field, _, _ in Formatter().parse(row)
            for piece in [(text, "dim"), *([fill(field)] if field else [])]
        ]
        for row in picture
    ]


def _beside(blocks: list[list[SheetLine]], gap: int) -> list[SheetLine]:
    widths = [max(map(length, block)) for block in blocks]
    lines = []
    for index in range(max(map(len, blocks))):
        line: SheetLine = []
        for block, width in zip(blocks, widths, strict=True):
            piece = block[index] if index < len(block) else []
            line += piece
            if block is not blocks[-1]:
                line.append((" " * (width - length(piece) + gap), "plain"))
        lines.append(line)
    return lines


def _heading(text: str, width: int) -> SheetLine:
    return [(text.center(width), "title")]


def _legend(who: Combatant) -> list[SheetLine]:
    return [list(_LEGEND)] * (body.points_left(who) < body.points_full(who))


def _labelled(who: Combatant, row: str) -> str:
    for old in ("LL", "RL", "LA", "RA")[::-1] if who.stats["quad"] else ():
        row = row.replace(f"{old}─", f"{_QUAD_LABELS[old]}─")
    return row


def mech(who: Combatant, width: int) -> list[SheetLine]:
    def drawn(picture: Iterable[str]) -> list[SheetLine]:
        return _drawn(picture, lambda field: _figure(who, field, 2))

    outer = [_labelled(who, row) for row in _MECH]
    inner, back = [row.replace("{", "{_") for row in outer], drawn(_BACK)
    front = [_heading("Armor", 21), *drawn(outer)]
    inside = [_heading("Structure", 21), *drawn(inner)]
    if width >= 57:
        rear = [_heading("Rear", 13), [], [], *back]
        return _beside([front, rear, inside], min(3, (width - 55) // 2)) + _legend(who)
    rear_row = [("    ", "plain"), *back[1], (" rear armor", "dim")]
    if width >= 43:
        return [*_beside([front, inside], min(3, width - 42)), rear_row, *_legend(who)]
    # No room for two figures: in each box the structure goes under the armor.
    both = [row for pair in zip(outer, inner, strict=True) for row in dict.fromkeys(pair)]
    return [_heading("Armor over structure", 21), *drawn(both), rear_row, *_legend(who)]


def vehicle(who: Combatant) -> list[SheetLine]:
    stats = who.stats

    def fill(field: str) -> Piece:
        if field == "gear":
            speed = hull.cruise(who)
            if speed == stats["walk"]:
                return _GEAR.get(stats["motive"], " " * 6), "dim"
            lost = 6 - 6 * speed // stats["walk"]
            return _GEAR.get(stats["motive"], " " * 6)[lost:] + "×" * lost, tone(
                speed, stats["walk"]
            )
        if field == "way":
            return _WAYS[stats["turret_facing"]], "bad" if hull.turret_stuck(who) else "title"
        return _figure(who, field, 2 if field[0] == "_" else 3)

    picture = _VEHICLE if hull.TURRET in stats["armor"] else _NO_TURRET
    return [_heading("Armor (structure)", 29), *_drawn(picture, fill), *_legend(who)]


def squads(who: Combatant) -> list[SheetLine]:
    """One for each squad, the last squad's troopers being the first to go. None for an army."""
    left, full, size = who.stats["hp"], int(who.max["hp"]), min(10, who.stats["squad_size"])
    found = []
    for start in range(0, full if full <= _MOST_DRAWN else 0, size):
        most = min(size, full - start)
        alive = max(0, min(most, left - start))
        found.append([("●" * alive, tone(left, full)), ("×" * (most - alive), "dim")])
    return found
