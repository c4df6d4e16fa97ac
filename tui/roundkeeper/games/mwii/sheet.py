"""The record sheet: armor diagram, heat scale, ammo, damaged slots and weapons."""

from collections import Counter

from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import SheetLine
from ...engine.state.fight import Combatant
from . import (
    ammo,
    amounts,
    body,
    ground,
    heat,
    hull,
    loads,
    movement,
    pictures,
    pilot,
    plans,
    troopers,
    weapons,
)
from .common import NO_CHANCE
from .pictures import length, tone
from .weapons import Weapon

_SCALE = 30
_UNRANGED = {"hatchet": "melee", "ams": "by itself", "idle": "manual"}
_HARMLESS = {"narc": "pod", "inarc": "pod", "plasma-cannon": "heat"}


def _flowed(title: str, items: list[SheetLine], width: int) -> list[SheetLine]:
    """A titled list, wrapped between its items."""
    indent = 7
    lines: list[SheetLine] = [[(title.ljust(indent), "title")]]
    for item in items:
        used = length(lines[-1])
        if used > indent and used + 2 + length(item) > width:
            lines.append([(" " * indent, "plain")])
        elif used > indent:
            lines[-1].append(("  ", "plain"))
        room = width - length(lines[-1])
        for text, shade in item:
            lines[-1].append((text if len(text) <= room else text[: max(0, room)], shade))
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
    """Solid up to the present heat, and shaded up to where this round's plan will leave it."""
    now = who.stats["heat"]
    coming = plans.heat_left(ref, who)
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
    return [("█" * filled, tone(now, full)), ("░" * (cells - filled), "dim")]


def _ammo(who: Combatant) -> list[SheetLine]:
    """Bins of one type in one place are counted together."""
    bins: dict[tuple[str, str], list[str]] = {}
    for name in who.stats["ammo"]:
        bins.setdefault(ammo.parts_of(name), []).append(name)
    found, leaving, stocked = [], ammo.dumping(who), ammo.stocked(who)
    for (type, place), names in bins.items():
        shots = sum(stocked.get(name, 0) for name in names)
        full = sum(who.stats["ammo_full"][name] for name in names)
        where = "" if place == ammo.HOLD else f" {body.label(who, place)}"
        item = [(type, "plain"), (where, "dim"), (f" {shots}/{full}", tone(shots, full))]
        found.append(item + [(" dumping", "warn")] * any(name in leaving for name in names))
    return found


def _hull_damage(who: Combatant) -> list[str]:
    crits = Counter(crit for crit in hull.crits(who) if not crit.startswith(("jam ", "turret-")))
    found = [" ".join(crit.split()[::-1]) + f" ×{n}" * (n > 1) for crit, n in crits.items()]
    if hull.TURRET in who.stats["armor"] and (stuck := hull.turret_stuck(who)):
        found.append(stuck)
    for weapon in weapons.carried(who):
        if weapon["destroyed"] or weapon.get("jammed"):
            found.append(weapon["name"] + " jammed" * (not weapon["destroyed"]))
    return found


def _damage(who: Combatant) -> list[SheetLine]:
    if body.is_vehicle(who):
        return [[(text, "bad")] for text in _hull_damage(who)]
    found = [f"{body.label(who, place)} lost" for place in body.LOCATIONS if body.gone(who, place)]
    hit = Counter(body.hit_slots(who))
    for (place, item), count in hit.items():
        name = f"{ammo.parts_of(item)[0]} ammo" if item in who.stats["ammo"] else item
        found.append(f"{body.label(who, place)} {name}{f' ×{count}' if count > 1 else ''}")
    slotted = {item for _, item in hit}
    found += [
        w["name"] for w in weapons.carried(who) if w["destroyed"] and w["name"] not in slotted
    ]
    found += [f"{w['name']} jammed" for w in weapons.carried(who) if w.get("jammed")]
    return [[(text, "bad")] for text in found]


def _moves(ref: Referee, who: Combatant) -> list[SheetLine]:
    vehicle, platoon = body.is_vehicle(who), body.is_platoon(who)
    found = [[(who.stats["motive"], "plain")]] if vehicle or platoon else []
    words = {"walk": "cruise", "run": "flank"} if vehicle else {}
    for mode in ["walk", *["run"] * (not platoon), *["jump"] * bool(who.stats["jump"])]:
        now = movement.points(ref, who, mode)
        slowed = mode != "run" and now < who.stats[mode]
        found.append(
            [(f"{words.get(mode, mode)} ", "dim"), (str(now), "warn" if slowed else "plain")]
        )
    if vehicle and (harder := hull.driving(ref, who)):
        found.append([("driving ", "dim"), (f"+{harder}", "warn")])
    if (under := ground.footing(ref, who)) != "clear":
        found.append([(f"in {under.replace('-', ' ')}", "plain")])
    return found


def _platoon(ref: Referee, who: Combatant, width: int) -> list[SheetLine]:
    now, full, divisor = who.stats["hp"], who.max["hp"], who.stats["armor_divisor"]
    least, usual, most = (
        troopers.damage_of(ref, who, amounts.troopers_hitting(ref, who, roll))
        for roll in (2, 7, 12)
    )
    fire = [
        f"{least} to {most}",
        f"usually {usual}",
        f"{troopers.each_does(ref, who):.2f} a trooper",
    ]
    losses = [[("doubled in the open", "bad")]] * ground.is_clear(ref, who)
    losses += [[(f"divided by {divisor}", "good")]] * (divisor != 1)
    return [
        *_flowed("Troops", [*pictures.squads(who), [(f"{now}/{full}", tone(now, full))]], width),
        *_flowed("Fire", [[(text, "plain")] for text in fire], width),
        *_flowed("Losses", losses, width),
    ]


def _figures(who: Combatant, weapon: Weapon) -> tuple[str, str, str, str]:
    place, rule = plans.mount(who, weapon), weapon.get("rule", "")
    if not weapon["long"]:
        return place, "", "", _UNRANGED.get(weapon["type"], "no range")
    bands = weapon["damage"], weapon.get("medium_damage"), weapon.get("long_damage")
    harm = "/".join(map(str, filter(None, bands))) or _HARMLESS.get(rule, "0")
    harm += f"×{weapon['missiles']}" * bool(weapon["missiles"])
    harm = f"≤{harm}" if weapon["type"] == troopers.SMALL_ARMS else harm
    reach = "{short}/{medium}/{long}".format_map(weapon)
    least = f"{weapon['minimum']}•" * bool(weapon["minimum"])
    return place, harm, str(weapon["heat"]) * body.is_mech(who), least + reach


def _other_loads(ref: Referee, who: Combatant, weapon: Weapon) -> list[tuple[str, Weapon]]:
    """The kinds of ammo that it has left and that change its ranges."""
    found = {kind.load for kind in loads.kinds(who, weapon).values()} - {"", "cluster"}
    return [(load.upper(), loads.with_load(ref.rules, weapon, load)) for load in sorted(found)]


def _weapons(ref: Referee, who: Combatant, width: int) -> list[SheetLine]:
    """A row for each. A name that does not fit its column has a line to itself."""
    least = "Min•" * any(weapon["minimum"] for weapon in weapons.carried(who))
    rows = [("Weapons", "title", ("", "Dmg", "Ht" * body.is_mech(who), f"{least}S/M/L"))]
    for weapon in weapons.carried(who):
        idle = weapon.get("jammed") or hull.unpowered(who, weapon) or not ammo.loaded(who, weapon)
        shade = "bad" if idle or not body.works(who, weapon) else "plain"
        rows.append((f"{'✗' * (shade == 'bad')}{weapon['name']}", shade, _figures(who, weapon)))
        for load, loaded in _other_loads(ref, who, weapon):
            rows.append((f"  {load} ammo", "dim", ("", *_figures(who, loaded)[1:])))
    sizes = [max(len(row[2][column]) for row in rows) for column in range(4)]
    names = max(0, min(width - sum(sizes) - 4, max(len(row[0]) for row in rows)))
    lines: list[SheetLine] = []
    for name, shade, cells in rows:
        if len(name) > names:
            lines.append([(name[:width], shade)])
        figures = "".join(f" {cell:>{size}}" for cell, size in zip(cells, sizes, strict=True))
        start = (name if len(name) <= names else "").ljust(names)
        lines.append([(start, shade), (figures[: width - names], "dim")])
    return lines


@registry.sheet("mwii.sheet")
def sheet(ref: Referee, who: Combatant, width: int) -> list[SheetLine]:
    if body.is_mech(who):
        hits = who.stats["pilot_hits"]
        wounds = [("●" * (pilot.FATAL - hits), "plain"), ("○" * hits, "bad")]
        lines = pictures.mech(who, width) + _heat_scale(ref, who, width)
        lines += _flowed(
            "Pilot", [[*wounds, (f" {hits} of {pilot.FATAL} hits taken", "plain")]], width
        )
    elif body.is_vehicle(who):
        lines = pictures.vehicle(who)
    elif body.is_platoon(who):
        lines = _platoon(ref, who, width)
    else:
        now, full = who.stats["hp"], who.max["hp"]
        strength = [*_bar(now, full, max(4, min(20, width - 16))), (f" {now}/{full}", "plain")]
        lines = _flowed("Troops" if who.kind == "infantry" else "Hull", [strength], width)
    return [
        *lines,
        *_flowed("Move", _moves(ref, who), width),
        *_flowed("Ammo", _ammo(who), width),
        *_flowed("Damage", _damage(who), width),
        *_weapons(ref, who, width),
    ]
