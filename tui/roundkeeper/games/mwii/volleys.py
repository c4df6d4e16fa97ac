"""The weapons that an opponent would fire: the most harm for the heat and ammo that it can spare.

Its target numbers leave out rare modifiers, such as arm damage, to be quick.
"""

from functools import lru_cache
from typing import NamedTuple

from ...engine.base import dice
from ...engine.effects import lasting, pools
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import fact_of
from ...engine.state.fight import Act, Combatant
from ...opponents.outlook import Outlook
from . import aiming, ammo, body, facing, ground, gunnery, heat, melee, movement, timing, weapons
from .common import table, this_round
from .weapons import Weapon

CHANCES = [float(dice.chance("2d6", needs)) for needs in range(13)]
_MISSILES_HITTING = 0.63
_THRIFT, _DEAREST_SHOT = 2.0, 0.25  # A shot from a short supply must be likelier to hit.


class Volley(NamedTuple):
    worth: float  # Of this action alone,
    whole: float  # and with a second volley where there is an action for one.
    weapons: list[str]
    spared: list[str]  # Held back for their heat.


NO_VOLLEY = Volley(0, 0, [], [])


def chance(needs: int) -> float:
    return CHANCES[needs] if 0 <= needs < 13 else float(needs < 0)


def mean_damage(weapon: Weapon) -> float:
    return float(weapon["damage"] * (weapon["missiles"] * _MISSILES_HITTING or 1))


def range_modifier(weapon: Weapon, distance: int, minimum: bool = True) -> int:
    """13 where it does not reach."""
    if distance > weapon["medium"]:
        return 4 if distance <= weapon["long"] else 13
    near = max(0, weapon["minimum"] - distance + 1) if minimum else 0
    return int(near + 2 * (distance > weapon["short"]))


def target_modifier(ref: Referee, target: Combatant, distance: int) -> int:
    """What the target's own move and state add."""
    stats = target.stats
    found: int = ref.rules.lookup("hexes_moved", stats["hexes"])
    found += {"jump": 1, "evade": 1, "sprint": -1}.get(stats["last_move"], 0)
    if target.effects:
        found -= 4 * lasting.has(ref, target, "immobile")
        found += (1 if distance > 1 else -2) * (lasting.find(target, "prone") is not None)
    return found


class Gunner:
    """One unit's guns and heat at one decision, counting what it has planned so far."""

    def __init__(self, ref: Referee, who: Combatant) -> None:
        self.ref, self.who, self.act = ref, who, Act("", who.id)
        self.planned: list[str] = []
        self.hot = lasting.find(who, "hot-loaded") is not None
        self.twist = facing.twist(who)
        moved, warmth, busy = movement.declared_move(who), 0, []
        for part in timing.waiting(ref, who):
            tags = ref.rule(part).tags
            if "move" in tags:
                mode = movement.mode_of(part)
                moved = movement.MOVED.get(mode, "ran")
                jets = part.values["hexes"] if mode == "jump" else 0
                warmth += max(table(ref, "move_heat")[mode], jets)
            elif "shot" in tags:
                self.planned += part.weapons
            elif "physical" in tags:
                busy += melee.limbs_of(who, part)
            self.hot = self.hot or part.action == "hot-load"
        self.guns = [
            weapon
            for weapon in ([] if gunnery.unable(who) else weapons.carried(who))
            if weapon["long"] and weapon["location"] not in busy
            if not gunnery.fault(ref, who, weapon)
        ]
        self.moved: int = ref.rules.lookup("own_move", moved)
        self.skill: int = who.stats["gunnery"] + self.moved
        self.heat, self.twice = 0, False
        if body.is_mech(who):
            warmth += sum(w["heat"] for w in weapons.carried(who) if w["name"] in self.planned)
            self.heat = who.stats["heat"] + warmth + sum(heat.changes(ref, who).values())
            self.skill += ref.rules.lookup("heat_fire", who.stats["heat"])
            self.skill += 2 * (body.lost(who, "Sensors") + bool(lasting.find(who, "prone")))
            self.twice = ref.active is who and pools.left(ref, who, "simple") > 1
        self._volleys: dict[tuple[str, int, bool, bool], Volley] = {}
        self._bearings: dict[str, float] = {}

    def bearing(self, target: Combatant) -> float:
        if target.id not in self._bearings:
            self._bearings[target.id] = facing.bearing(self.ref, self.who, target, self.act)
        return self._bearings[target.id]

    def volley(
        self, target: Combatant, twist: int = 0, hot: bool = False, lobbed: bool = False
    ) -> Volley:
        """After a further `twist`; as the one volley after hot-loading; or fired indirectly."""
        key = target.id, twist, hot, lobbed
        if key not in self._volleys:
            self._volleys[key] = self._work_out(target, twist, hot, lobbed)
        return self._volleys[key]

    def _base(self, target: Combatant, distance: int, lobbed: bool) -> int:
        ref, who, act = self.ref, self.who, self.act
        eyes = aiming.spotter(ref, who, target) if lobbed else who
        if eyes is None or lasting.find(target, "aboard"):
            return 13
        base = self.skill + target_modifier(ref, target, distance)
        if ref.field or ref.fight.pairs.get(f"{who.id}>{target.id}", {}).keys() - {"range"}:
            woods = fact_of(ref, eyes, target, "woods", act)
            if woods >= table(ref, "figures")["blocking_woods"]:
                return 13
            base += woods if fact_of(ref, eyes, target, "sight", act) else 13
        return int(base + table(ref, "woods")[ground.footing(ref, target)])

    def _work_out(
        self, target: Combatant, twist: int = 0, hot: bool = False, lobbed: bool = False
    ) -> Volley:
        ref, who = self.ref, self.who
        distance = fact_of(ref, who, target, "range", self.act)
        guns = [
            w for w in self.guns if distance <= w["long"] and (w["type"] == "lrm" or not lobbed)
        ]
        if not guns or (base := self._base(target, distance, lobbed)) > 12:
            return NO_VOLLEY
        degrees, twist = self.bearing(target), twist + self.twist
        aim = lasting.find(who, "aiming")
        aimed = who.stats["aimed"] if aim and aim.target == target.id else {}
        twice, shots = self.twice and not hot and not lobbed, []
        for weapon in guns:
            if not facing.covers(who, weapon["location"], weapon["rear"], degrees, twist):
                continue
            name, minimum = weapon["name"], not (weapon["type"] == "lrm" and (hot or self.hot))
            needs = base + range_modifier(weapon, distance, minimum) - min(3, aimed.get(name, 0))
            damage = mean_damage(weapon)
            stock = ammo.shots_left(who, weapon) if weapon["ammo"] else 2
            price = damage * min(_DEAREST_SHOT, _THRIFT / stock) if weapon["ammo"] else 0
            first = damage * chance(needs)
            second = 2 * damage * chance(needs + weapon["twice"]) - first - price
            again = stock > 1 and not weapon["once"] and second > 0
            if name in self.planned:
                shots += [(second, weapon, True)] * again
            elif first > price and not (weapon["once"] and this_round(ref, who, f"fired:{name}")):
                shots.append((first - price, weapon, True))
                shots += [(second, weapon, False)] * (again and twice)
        return self._coolest(shots)

    def _coolest(self, shots: list[tuple[float, Weapon, bool]]) -> Volley:
        """Each shot is its gain, its weapon, and whether it is in this volley or the next."""
        shots.sort(key=lambda shot: -shot[0] / (shot[1]["heat"] + 0.01))
        worries, level = table(self.ref, "heat_worry"), self.heat
        top, mech = len(worries) - 1, body.is_mech(self.who)
        worth, whole, chosen, spared = 0.0, 0.0, list[str](), list[str]()
        for gain, weapon, now in shots:
            if not now and weapon["name"] not in chosen:
                continue
            hotter = level + weapon["heat"] * mech
            if hotter > max(0, level):
                gain -= worries[min(hotter, top)] - worries[min(max(0, level), top - 1)]
            if gain > 0:
                level, whole = hotter, whole + gain
                worth += gain * now
            if now:
                (chosen if gain > 0 else spared).append(weapon["name"])
        return Volley(worth, whole, chosen, spared)


@lru_cache(maxsize=1)
def gunner(outlook: Outlook) -> Gunner:
    return Gunner(outlook.ref, outlook.who)
