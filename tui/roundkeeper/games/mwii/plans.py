"""What a unit's plan comes to, for whoever is making it: heat, ammo and each weapon's shot."""

from collections import Counter

import msgspec

from ...engine.base.text import signed
from ...engine.effects import lasting, pools
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import SheetLine
from ...engine.state.fight import Act, Combatant
from ...engine.state.questions import WeaponLine
from . import (
    ammo,
    amounts,
    ams,
    body,
    boosters,
    equipment,
    gunnery,
    heat,
    movement,
    shots,
    timing,
    troopers,
    weapons,
)
from .checks import chance
from .common import NO_CHANCE, table
from .shots import Shot

_SWITCHES = {"stealth-on": 1, "stealth-off": -1}
_SPARED = "spared:"


def unfired_heat(ref: Referee, who: Combatant, parts: list[Act]) -> int:
    """Its heat at the end of the round with these parts, any shots in them aside."""
    moving, gait, more = 0, "", 0
    for part in parts:
        if "move" in ref.rule(part).tags:
            gait = movement.mode_of(part)
            hexes = part.values.get("hexes", 0) + part.values.get("after", 0)
            if part.route and part.route.path:
                hexes = part.values.get("stepped", hexes)
            moving += max(table(ref, "move_heat")[gait], hexes * (gait == "jump"))
            moving += table(ref, "move_heat")["stand"] * bool(lasting.find(who, "prone"))
        elif part.action in _SWITCHES and equipment.works(who, "ecm"):
            more += _SWITCHES[part.action] * table(ref, "equipment_figures")["stealth_heat"]
    return heat.coming(ref, who, moving, gait) + more


def _parts(ref: Referee, who: Combatant, act: Act | None) -> list[Act]:
    turn = timing.turn_of(ref, who)
    same = timing.part_for(turn, act) if turn and act else None
    return [part for part in timing.waiting(ref, who) if part is not same] + ([act] if act else [])


def _fired(ref: Referee, who: Combatant, parts: list[Act]) -> list[Shot]:
    volleys = [p for p in parts if "shot" in ref.tags(p) or p.values.get("act") == "fire"]
    return [shot for part in volleys for shot in shots.of(ref, who, part) if not shot.held]


def _heat_of(shot: Shot) -> int:
    return heat.of_shot(shot.scope, shot.weapon).amount


def _risks(ref: Referee, who: Combatant, level: int) -> list[SheetLine]:
    """What so much heat costs."""
    look, found = ref.rules.lookup, list[SheetLine]()
    if slower := look("heat_walk", level):
        found.append([(f"Walk -{slower}", "warn")])
    if harder := look("heat_fire", level):
        found.append([(f"fire +{harder}", "warn")])
    for what, needs in (
        ("shutdown", look("heat_shutdown", level)),
        ("ammo explosion", look("heat_ammo", level) * bool(ammo.worst_bin(ref, who))),
    ):
        if needs:
            risk = "certain" if needs >= NO_CHANCE else f"{1 - chance(needs):.0%}"
            found.append([(f"{what} {risk}", "bad")])
    if body.lost(who, "Life Support") and (hits := look("heat_wounds", level)):
        found.append([(f"{hits} pilot hit{'s' * (hits > 1)}", "bad")])
    return found


def heat_left(ref: Referee, who: Combatant) -> int:
    """At the end of the round, if it does all that it has planned."""
    parts = _parts(ref, who, None)
    return max(0, unfired_heat(ref, who, parts) + sum(map(_heat_of, _fired(ref, who, parts))))


def _heat(ref: Referee, who: Combatant, parts: list[Act], fired: list[Shot]) -> list[SheetLine]:
    left = unfired_heat(ref, who, parts) + sum(map(_heat_of, fired))
    risks = _risks(ref, who, level := max(0, left))
    tone = risks[-1][0][1] if risks else "good"
    most = "at most " * any(shot.weapon.get("rule") == "streak" for shot in fired)
    line = [("Heat ", "title"), (f"{who.stats['heat']} → {most}", "plain"), (str(level), tone)]
    return [line + [(f" ({-left} to spare)", "dim")] * (left < 0), *risks]


def _ammo(who: Combatant, fired: list[Shot]) -> list[SheetLine]:
    used, held = Counter[str](), dict[str, int]()
    for weapon in (shot.weapon for shot in fired if shot.weapon["ammo"]):
        type = weapon.get("load", weapon["ammo"])
        used[type] += weapon.get("burst", 1)
        held[type] = ammo.shots_left(who, weapon, type)
    return [
        [(f"{type} ammo ", "dim"), (f"{now} → {max(0, now - used[type])}", _stock(now, used[type]))]
        for type, now in held.items()
    ]


def _stock(held: int, used: int) -> str:
    return "bad" if held <= used else "warn" if held <= 2 * used else "plain"


@registry.plan("mwii")
def _outcome(ref: Referee, who: Combatant, act: Act | None) -> list[SheetLine]:
    parts = _parts(ref, who, act)
    fired, found = _fired(ref, who, parts), list[SheetLine]()
    found += _heat(ref, who, parts, fired) if body.is_mech(who) else []
    for id in (id for part in parts for id in boosters.asked(who, part)):
        found.append([(f"{equipment.SLOTS[id]} needs {boosters.needs(ref, who, id)}+", "warn")])
    return found + _ammo(who, fired)


def _each(ref: Referee, act: Act, names: list[str]) -> list[Shot]:
    return shots.of(ref, ref.who(act.who), msgspec.structs.replace(act, weapons=names), apart=True)


def _sort(shot: Shot) -> str:
    if weapons.is_energy(shot.weapon):
        return "energy"
    return "missiles" if weapons.vs_infantry(shot.weapon) == "missile" else "ballistic"


def _coolest(ref: Referee, who: Combatant, act: Act, able: list[Shot]) -> list[str]:
    """The most harm for their heat, as far as the first step of the heat scale."""
    others = [part for part in _parts(ref, who, act) if part is not act]
    level = unfired_heat(ref, who, others) + sum(map(_heat_of, _fired(ref, who, others)))
    most, found = table(ref, "heat_walk")[0][0], []

    def worth(shot: Shot) -> float:
        assert shot.scope.target
        mean = amounts.mean_of_shot(
            shot.scope, shot.scope.target, amounts.salvo(shot.scope, shot.weapon)
        )
        return chance(shot.needs) * mean.harm / (_heat_of(shot) + 0.01)

    for shot in sorted(able, key=worth, reverse=True):
        if not (made := _heat_of(shot)) or level + made <= most:
            level += made
            found.append(shot.weapon["name"])
    return found


def mount(who: Combatant, weapon: weapons.Weapon) -> str:
    place = body.label(who, weapon["location"]) + "(R)" * weapon["rear"]
    return place.lower() if body.is_vehicle(who) else place


def _figures(who: Combatant, shot: Shot) -> str:
    weapon = shot.weapon
    each = amounts.salvo(shot.scope, weapon).damage.amount
    harm = f"{each}×{weapon['missiles']}" if weapon["missiles"] else str(each)
    target, word = shot.scope.target, "damage"
    if target and body.is_platoon(target):
        mean = amounts.mean_of_shot(shot.scope, target, amounts.salvo(shot.scope, weapon))
        harm, word = f"~{mean.harm:.0f}", "killed"
    elif weapon["type"] == troopers.SMALL_ARMS:
        harm = f"≤{each}"
    elif burns := target and amounts.plasma(shot.scope.ref, weapon, body.is_mech(target)):
        harm = f"{each}+{burns}" if each else burns
        word = "heat" if target and body.is_mech(target) else word
    elif weapon.get("rule") in ams.BEACONS:
        harm, word = "a", "pod"
    made = f" {signed(_heat_of(shot)):>3} heat" * body.is_mech(who)
    wide = max(len(mount(who, one)) for one in weapons.carried(who))
    return f"{mount(who, weapon):<{wide}} {harm:>4} {word:<6}{made}"


def _left(who: Combatant, shot: Shot) -> str:
    weapon = shot.weapon
    if not weapon["ammo"]:
        return "one shot" * weapon.get("one_shot", False)
    type = weapon.get("load", weapon["ammo"])
    return f"{ammo.shots_left(who, weapon, type)}{type.removeprefix(weapon['ammo'])} left"


@registry.weapon_lines("mwii.fire")
def _lines(ref: Referee, act: Act, names: list[str]) -> dict[str, WeaponLine]:
    who, volley = ref.who(act.who), _each(ref, act, names)
    book, able = pools.ledger(ref, who, "fight"), [shot for shot in volley if not shot.held]
    cool = _coolest(ref, who, act, able) if body.is_mech(who) else []
    return {
        (name := shot.weapon["name"]): WeaponLine(
            f"{shot.needs}+",
            _figures(who, shot),
            _left(who, shot),
            shot.held,
            bool(book.get(_SPARED + name)),
            (*["cool"] * (name in cool), _sort(shot)),
        )
        for shot in volley
    }


def remember_group(ref: Referee, who: Combatant, act: Act) -> None:
    """One that had no shot, or has fired already, was not left out by choice."""
    if who.run_by == "app" or act.action != "fire" or not ref.find(act.target):
        return
    book = who.used.setdefault("fight", {})
    for name in act.weapons:
        book.pop(_SPARED + name, None)
    others = [
        weapon["name"]
        for weapon in weapons.carried(who)
        if weapon["name"] not in act.weapons and not gunnery.firing(ref, who, weapon)
    ]
    for shot in _each(ref, act, others) if others else ():
        if not shot.held:
            book[_SPARED + shot.weapon["name"]] = 1
    if not book:
        del who.used["fight"]
