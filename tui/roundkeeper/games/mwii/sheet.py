"""The record sheet: armor diagram, heat scale, ammo, damaged slots and weapons."""

from collections import Counter
from collections.abc import Iterable

from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import SheetLine
from ...engine.state.fight import Combatant
from . import ammo, body, ground, heat, movement, pilot, weapons
from .common import NO_CHANCE
from .weapons import Weapon

# Capitals label a box; the same letters in lower case stand for its figure.
_BODY = (
    "      ┌HD┐      ",
    "      │hd│      ",
    "┌LA┬LT┼CT┼RT┬RA┐",
    "│la│lt│ct│rt│ra│",
    "└──┼LL┼──┼RL┼──┘",
    "   │ll│  │rl│   ",
    "   └──┘  └──┘   ",
)
_BACK = ("┌LT┬CT┬RT┐", "│lt│ct│rt│", "└──┴──┴──┘")
_QUAD_LABELS = {"LA": "FL", "RA": "FR", "LL": "RL", "RL": "RR"}
_SCALE = 30
_WIDE = 48


def _tone(now: float, full: float) -> str:
    return "good" if now >= full else "warn" if 3 * now > full else "bad"


def _length(line: SheetLine) -> int:
    return sum(len(text) for text, _ in line)


def _drawn(who: Combatant, picture: Iterable[str], layer: str, suffix: str = "") -> list[SheetLine]:
    lines = []
    for row in picture:
        line: SheetLine = []
        # Boxes are three columns apart, so every label and figure starts one past a multiple of 3.
        for start in range(0, len(row), 3):
            edge, cell = row[start], row[start + 1 : start + 3]
            line.append((edge, "dim"))
            if cell not in body.LOCATIONS:
                line.append((_QUAD_LABELS.get(cell, cell) if who.stats["quad"] else cell, "dim"))
            elif body.gone(who, cell):
                line.append(("╳╳", "bad"))
            else:
                now, full = (who.stats[id][cell + suffix] for id in (layer, f"{layer}_full"))
                line.append((f"{min(now, 99):2}", _tone(now, full)))
        lines.append(line)
    return lines


def _beside(blocks: list[list[SheetLine]], gap: int) -> list[SheetLine]:
    widths = [max(map(_length, block)) for block in blocks]
    lines = []
    for index in range(max(map(len, blocks))):
        line: SheetLine = []
        for block, width in zip(blocks, widths, strict=True):
            piece = block[index] if index < len(block) else []
            line += piece
            if block is not blocks[-1]:
                line.append((" " * (width - _length(piece) + gap), "plain"))
        lines.append(line)
    return lines


def _heading(text: str, width: int) -> SheetLine:
    return [(text.center(width), "title")]


def _diagram(who: Combatant, width: int) -> list[SheetLine]:
    front = [_heading("Armor", 16), *_drawn(who, _BODY, "armor")]
    inside = [_heading("Structure", 16), *_drawn(who, _BODY, "structure")]
    back = _drawn(who, _BACK, "armor", "_rear")
    if width >= _WIDE:
        return _beside([front, [_heading("Rear", 10), [], [], *back], inside], 3)
    # No room for a third figure: the rear armor goes in a row under the torsos.
    rear_row = [("   ", "plain"), *back[1], (" rear armor", "dim")]
    if width < 32:
        return [*front, rear_row, *inside]
    return [*_beside([front, inside], min(3, width - 32)), rear_row]


def _flowed(title: str, items: list[SheetLine], width: int) -> list[SheetLine]:
    """A titled list, wrapped between its items."""
    indent = 7
    lines: list[SheetLine] = [[(title.ljust(indent), "title")]]
    for item in items:
        used = _length(lines[-1])
        if used > indent and used + 2 + _length(item) > width:
            lines.append([(" " * indent, "plain")])
        elif used > indent:
            lines[-1].append(("  ", "plain"))
        room = width - _length(lines[-1])
        for text, tone in item:
            lines[-1].append((text if len(text) <= room else text[: max(0, room)], tone))
            room -= len(text)
    return lines if items else []


def _heat_effects(ref: Referee, level: int) -> list[str]:
    found = []
    if slower := ref.rules.lookup("heat_walk", level):
        found.append(f"Walk -{slower}")
    if harder := ref.rules.lookup("heat_fire", level):
        found.append(f"fire +{harder}")
    if needs := ref.rules.lookup("heat_shutdown", level):
        found.append("shuts down" if needs >= NO_CHANCE else f"shutdown {needs}+")
    if needs := ref.rules.lookup("heat_ammo", level):
        found.append(f"ammo {needs}+")
    return found


def _heat_tone(ref: Referee, level: int) -> str:
    if ref.rules.lookup("heat_shutdown", level):
        return "bad"
    return "warn" if _heat_effects(ref, level) else "good"


def _heat_scale(ref: Referee, who: Combatant, width: int) -> list[SheetLine]:
    """Solid up to the present heat, and shaded up to where this round will leave it."""
    now = who.stats["heat"]
    coming = max(0, heat.coming(ref, who))
    items = [
        [(f"{now}", _heat_tone(ref, now))],
        [(f"sinks {heat.cooling(ref, who).amount}", "plain")],
    ]
    if coming != now:
        items.insert(1, [(f"→ {coming}", _heat_tone(ref, coming))])
    items += [[(effect, "bad")] for effect in _heat_effects(ref, now)]
    lines = _flowed("Heat", items, width)
    cell = 2 if width >= 2 * _SCALE + 7 else 1
    if width >= _SCALE:
        indent = [(" " * min(7, width - _SCALE * cell), "plain")]
        bar = [
            (("█" if n <= now else "▒" if n <= coming else "·") * cell, _heat_tone(ref, n))
            for n in range(1, _SCALE + 1)
        ]
        ticks = "".join(str(n).rjust(5 * cell) for n in range(5, _SCALE + 1, 5))
        lines += [indent + bar, [*indent, (ticks, "dim")]]
    return lines


def _bar(now: float, full: float, cells: int) -> SheetLine:
    filled = min(cells, -(-int(now) * cells // max(1, int(full))))
    return [("█" * filled, _tone(now, full)), ("░" * (cells - filled), "dim")]


def _ammo(who: Combatant) -> list[SheetLine]:
    found, leaving = [], ammo.dumping(who)
    for name in who.stats["ammo"]:
        shots = ammo.stocked(who).get(name, 0)
        type, place = ammo.parts_of(name)
        full = who.stats["ammo_full"][name]
        where = "" if place == ammo.HOLD else f" {body.label(who, place)}"
        item = [(type, "plain"), (where, "dim"), (f" {shots}/{full}", _tone(shots, full))]
        found.append(item + ([(" dumping", "warn")] if name in leaving else []))
    return found


def _damage(who: Combatant) -> list[SheetLine]:
    found = [f"{body.label(who, place)} lost" for place in body.LOCATIONS if body.gone(who, place)]
    hit = Counter(body.hit_slots(who))
    for (place, item), count in hit.items():
        name = f"{ammo.parts_of(item)[0]} ammo" if item in who.stats["ammo"] else item
        found.append(f"{body.label(who, place)} {name}{f' ×{count}' if count > 1 else ''}")
    slotted = {item for _, item in hit}
    found += [
        w["name"] for w in weapons.carried(who) if w["destroyed"] and w["name"] not in slotted
    ]
    return [[(text, "bad")] for text in found]


def _moves(ref: Referee, who: Combatant) -> list[SheetLine]:
    found = []
    for mode in ("walk", "run", "jump")[: 3 if who.stats["jump"] else 2]:
        now = movement.points(ref, who, mode)
        slowed = mode != "run" and now < who.stats[mode]
        found.append([(f"{mode} ", "dim"), (str(now), "warn" if slowed else "plain")])
    if (under := ground.footing(ref, who)) != "clear":
        found.append([(f"in {under.replace('-', ' ')}", "plain")])
    return found


def _figures(who: Combatant, weapon: Weapon) -> tuple[str, str, str, str]:
    place = body.label(who, weapon["location"]) + "(R)" * weapon["rear"]
    if not weapon["long"]:
        return place, "", "", "melee" if weapon["type"] == "hatchet" else "no range"
    harm = str(weapon["damage"]) + f"×{weapon['missiles']}" * bool(weapon["missiles"])
    reach = "{short}/{medium}/{long}".format_map(weapon)
    least = f"{weapon['minimum']}•" * bool(weapon["minimum"])
    return place, harm, str(weapon["heat"]), least + reach


def _weapons(who: Combatant, width: int) -> list[SheetLine]:
    """A row for each. A name that does not fit its column has a line to itself."""
    least = "Min•" * any(weapon["minimum"] for weapon in weapons.carried(who))
    rows = [("Weapons", "title", ("", "Dmg", "Ht", f"{least}S/M/L"))]
    for weapon in weapons.carried(who):
        tone = "bad" if not body.works(who, weapon) else "plain"
        rows.append((f"{'✗' * (tone == 'bad')}{weapon['name']}", tone, _figures(who, weapon)))
    sizes = [max(len(row[2][column]) for row in rows) for column in range(4)]
    names = max(0, min(width - sum(sizes) - 4, max(len(row[0]) for row in rows)))
    lines: list[SheetLine] = []
    for name, tone, cells in rows:
        if len(name) > names:
            lines.append([(name[:width], tone)])
        figures = "".join(f" {cell:>{size}}" for cell, size in zip(cells, sizes, strict=True))
        start = (name if len(name) <= names else "").ljust(names)
        lines.append([(start, tone), (figures[: width - names], "dim")])
    return lines


@registry.sheet("mwii.sheet")
def sheet(ref: Referee, who: Combatant, width: int) -> list[SheetLine]:
    if body.is_mech(who):
        hits = who.stats["pilot_hits"]
        wounds = [("●" * (pilot.FATAL - hits), "plain"), ("○" * hits, "bad")]
        lines = _diagram(who, width) + _heat_scale(ref, who, width)
        lines += _flowed(
            "Pilot", [[*wounds, (f" {hits} of {pilot.FATAL} hits taken", "plain")]], width
        )
    else:
        now, full = who.stats["hp"], who.max["hp"]
        strength = [*_bar(now, full, max(4, min(20, width - 16))), (f" {now}/{full}", "plain")]
        lines = _flowed("Troops" if who.kind == "infantry" else "Hull", [strength], width)
    return [
        *lines,
        *_flowed("Move", _moves(ref, who), width),
        *_flowed("Ammo", _ammo(who), width),
        *_flowed("Damage", _damage(who), width),
        *_weapons(who, width),
    ]
