"""The weapons that an opponent would fire: the most harm for the heat and ammo it can spare.

Every number to hit, damage and heat is asked of the rules. A guess only picks whom to ask about.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from ...engine.effects import lasting, modifiers, pools
from ...engine.effects.modifiers import Applied
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant
from ...opponents.outlook import Foe, Outlook
from . import (
    aiming,
    ammo,
    amounts,
    body,
    facing,
    gunnery,
    heat,
    hooks,
    limbs,
    movement,
    shots,
    timing,
    weapons,
)
from .checks import chance
from .common import action, table, this_round
from .weapons import Weapon

_MISSILES_HITTING = 0.63
_BY_WEAPON = frozenset(("weapon", "range", "cluster", "damage", "taken"))
_THRIFT, _DEAREST_SHOT = 2.0, 0.25  # A shot from a short supply must be likelier to hit.


class Volley(NamedTuple):
    worth: float  # Of this action alone,
    whole: float  # and with a second volley where there is an action for one.
    weapons: list[str]
    spared: list[str]  # Held back for their heat.


NO_VOLLEY = Volley(0, 0, [], [])


def usual_damage(weapon: Weapon) -> float:
    return weapon["damage"] * (weapon["missiles"] * _MISSILES_HITTING or 1)


def usual_harm(weapon: Weapon, needs: int, distance: int, hot: bool = False) -> float:
    """A guess, where a shot at short range `needs` so much."""
    if distance > weapon["short"]:
        needs += 2 if distance <= weapon["medium"] else 4 if distance <= weapon["long"] else 99
    elif distance <= weapon["minimum"] and not (hot and weapon["type"] == "lrm"):
        needs += weapon["minimum"] - distance + 1
    return usual_damage(weapon) * chance(needs)


class _Prospect(NamedTuple):
    """One weapon at one target, by the rules' own figures."""

    needs: int
    damage: float  # Of a hit, on average.
    heat: int


class _Try(NamedTuple):
    gain: float
    name: str
    heat: int
    now: bool  # In this volley, or else the next.


class _Line(NamedTuple):
    """All that has been asked of the rules about one target."""

    scope: Scope
    shared: list[Applied]
    base: int
    prospects: dict[tuple[str, bool], _Prospect | None]  # By weapon, and whether hot-loaded.


class _Known(NamedTuple):
    """It stands while only volleys are added to the plan."""

    stamp: object
    lines: dict[tuple[str, bool], _Line | None]  # By target, and whether the fire is indirect.
    likely: dict[bool, list[str]]
    twice: dict[str, int]  # What a second volley adds to each weapon's number.


def _known(ref: Referee, who: Combatant, others: list[Act]) -> _Known:
    turn = ref.turn
    if turn is None or turn.who != who.id or turn.declared:
        return _Known(None, {}, {}, {})
    stamp = who.id, turn.number, len(others), len(who.effects), turn.used.keys() - {who.id}
    known: _Known | None = ref.remembered.get("mwii.volleys")
    if known is None or known.stamp != stamp:
        known = ref.remembered["mwii.volleys"] = _Known(stamp, {}, {}, {})
    return known


def _prospect(
    line: _Line, target: Combatant, weapon: Weapon, used: list[Applied]
) -> _Prospect | None:
    shot = shots.ranged(line.scope, weapon, line.shared, used)
    if shot.held or not chance(shot.needs):
        return None
    sent = amounts.salvo(shot.scope, weapon, used)
    harm = amounts.mean_of_shot(shot.scope, target, sent).harm
    used += shot.own + shot.reach + sent.applied
    return _Prospect(shot.needs, harm, heat.of_shot(line.scope, weapon).amount)


class Gunner:
    """One unit's guns and heat at one decision, counting what it has planned so far."""

    def __init__(self, ref: Referee, who: Combatant) -> None:
        self.ref, self.who, self.act = ref, who, Act("", who.id)
        self.planned: list[str] = []
        self.hot = lasting.find(who, "hot-loaded") is not None
        self.twist = facing.twist(who)
        self._others: list[Act] = []  # The planned parts that are not volleys.
        moving, busy = 0, []
        for part in timing.waiting(ref, who):
            tags = ref.rule(part).tags
            if "shot" in tags:
                self.planned += part.weapons
                continue
            self._others.append(part)
            if "move" in tags:
                mode = movement.mode_of(part)
                jets = part.values["hexes"] if mode == "jump" else 0
                moving += max(table(ref, "move_heat")[mode], jets)
            elif "physical" in tags:
                busy += limbs.used_in(who, part)
            self.hot = self.hot or part.action == "hot-load"
        self.guns = [
            weapon
            for weapon in ([] if gunnery.unable(who) else weapons.carried(who))
            if weapon["long"] and weapon["location"] not in busy
            if not gunnery.fault(ref, who, weapon)
        ]
        self.heat, self.twice = 0, False
        if body.is_mech(who):
            fired = (w for w in weapons.carried(who) if w["name"] in self.planned)
            self.heat = heat.coming(ref, who, moving)
            self.heat += sum(heat.of_shot(Scope(ref, who), weapon).amount for weapon in fired)
            self.twice = ref.active is who and pools.left(ref, who, "simple") > 1
        self._known = _known(ref, who, self._others)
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

    def likely(self, foes: dict[str, Foe], hot: bool = False) -> list[str]:
        """The foes worth asking about: best guess first, until the rules' answer beats the rest."""
        if not self.ref.hooked.isdisjoint(_BY_WEAPON):
            return list(foes)
        if hot not in self._known.likely:
            aim, guesses = lasting.find(self.who, "aiming"), []
            for id, foe in foes.items():
                line, guns = self._facing(foe.who, 0, False)
                if line:
                    distance, warm = line.scope.fact("range"), hot or self.hot
                    base = line.base - (int(aim.value) if aim and aim.target == id else 0)
                    guess = sum([usual_harm(weapon, base, distance, warm) for weapon in guns])
                    guesses.append((foe.pull * guess, foe, line, guns))
            found, best = list[str](), 0.0
            for guess, foe, line, guns in sorted(guesses, key=lambda one: -one[0]):
                if found and guess <= best:
                    break
                found.append(foe.who.id)
                asked = self._ask(line, foe.who, guns, hot)
                best = max(best, foe.pull * sum([p.damage * chance(p.needs) for _, p in asked]))
            self._known.likely[hot] = found
        return self._known.likely[hot]

    @contextmanager
    def supposing(self, *actions: str) -> Iterator[None]:
        """Inside, its plan has these, each with all its guns, in place of any volley."""
        turn = self.ref.turn
        if turn is None or turn.who != self.who.id:
            yield
            return
        names, parts = [weapon["name"] for weapon in self.guns], turn.parts
        turn.parts = [*self._others, *(Act(id, self.who.id, weapons=names) for id in actions)]
        try:
            yield
        finally:
            turn.parts = parts

    def _line(self, target: Combatant, distance: int, lobbed: bool) -> _Line | None:
        ref, who, id = self.ref, self.who, target.id
        act = Act("indirect-fire" if lobbed else "fire", who.id, targets=[id], target=id)
        act.role, act.values["range"] = "action" if ref.active is who else timing.HELD, distance
        scope = Scope(ref, who, target, act)
        act.values["woods"] = scope.fact("woods")  # A map is slow to ask, so it is asked once.
        eyes = (
            aiming.spotter(ref, who, target) if lobbed else aiming.in_sight(ref, who, target, act)
        )
        if not eyes:
            return None
        act.values["cover"] = scope.fact("cover")
        shared = modifiers.applying(scope, "volley")
        return _Line(scope, shared, shots.needed(who, shared), {})

    def _facing(
        self, target: Combatant, twist: int, lobbed: bool
    ) -> tuple[_Line | None, list[Weapon]]:
        """The guns that bear, and their line of fire if there are any."""
        ref, who, lines, key = self.ref, self.who, self._known.lines, (target.id, lobbed)
        distance, stretches = (
            fact_of(ref, who, target, "range", self.act),
            hooks.heard(ref, "range"),
        )
        guns = [w for w in self.guns if stretches or distance <= w["long"]]
        if not guns or lasting.find(target, "aboard"):
            return None, []
        degrees, twist = self.bearing(target), twist + self.twist
        guns = [
            weapon
            for weapon in guns
            if facing.covers(who, weapon["location"], weapon["rear"], degrees, twist)
            if weapon["type"] == "lrm" or not lobbed
        ]
        if guns and key not in lines:
            lines[key] = self._line(target, distance, lobbed)
        return lines[key] if guns else None, guns

    def _ask(
        self, line: _Line, target: Combatant, guns: list[Weapon], hot: bool
    ) -> list[tuple[Weapon, _Prospect]]:
        """The weapons that can hit."""
        keyed = [(weapon, (weapon["name"], hot and weapon["type"] == "lrm")) for weapon in guns]
        if unasked := [(weapon, key) for weapon, key in keyed if key not in line.prospects]:
            used: list[Applied] = []
            with self.supposing(*["hot-load"] * hot):
                for weapon, key in unasked:
                    line.prospects[key] = _prospect(line, target, weapon, used)
        return [(weapon, found) for weapon, key in keyed if (found := line.prospects[key])]

    def _needs_twice(self, line: _Line, weapon: Weapon, once: int) -> int:
        if (name := weapon["name"]) not in self._known.twice:
            action(line.scope).weapons = [name]
            with self.supposing("fire"):
                twice = shots.ranged(line.scope, weapon, line.shared, ()).needs
            self._known.twice[name] = max(0, twice - once)
        return once + self._known.twice[name]

    def _work_out(self, target: Combatant, twist: int, hot: bool, lobbed: bool) -> Volley:
        line, guns = self._facing(target, twist, lobbed)
        if line is None:
            return NO_VOLLEY
        twice, asked = self.twice and not hot and not lobbed, self._ask(line, target, guns, hot)
        return self._coolest([one for pair in asked for one in self._tries(line, *pair, twice)])

    def _tries(self, line: _Line, weapon: Weapon, prospect: _Prospect, twice: bool) -> list[_Try]:
        name, who = weapon["name"], self.who
        needs, damage, made = prospect
        stock = ammo.shots_left(who, weapon) if weapon["ammo"] else 2
        price = damage * min(_DEAREST_SHOT, _THRIFT / stock) if weapon["ammo"] else 0
        first, planned, found = damage * chance(needs), name in self.planned, []
        if not planned:
            if first <= price or (weapon["once"] and this_round(self.ref, who, f"fired:{name}")):
                return []
            found.append(_Try(first - price, name, made, True))
        if (planned or twice) and stock > 1 and not weapon["once"]:
            both = 2 * damage * chance(self._needs_twice(line, weapon, needs))
            found += [_Try(both - first - price, name, made, planned)] * (both > first + price)
        return found

    def _coolest(self, tries: list[_Try]) -> Volley:
        tries.sort(key=lambda one: -one.gain / (one.heat + 0.01))
        worries, level = table(self.ref, "heat_worry"), self.heat
        top, mech = len(worries) - 1, body.is_mech(self.who)
        worth, whole, chosen, spared = 0.0, 0.0, list[str](), list[str]()
        for gain, name, made, now in tries:
            if not now and name not in chosen:
                continue
            hotter = level + made * mech
            if hotter > max(0, level):
                gain -= worries[min(hotter, top)] - worries[min(max(0, level), top - 1)]
            if gain > 0:
                level, whole = hotter, whole + gain
                worth += gain * now
            if now:
                (chosen if gain > 0 else spared).append(name)
        return Volley(worth, whole, chosen, spared)


@lru_cache(maxsize=1)
def gunner(outlook: Outlook) -> Gunner:
    return Gunner(outlook.ref, outlook.who)
