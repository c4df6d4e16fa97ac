"""The weapons that an opponent would fire: the most harm for the heat and ammo it can spare.

Every number to hit, damage and heat is asked of the rules. A guess only picks whom to ask about.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from ...engine.effects import lasting, modifiers, pools
from ...engine.effects.modifiers import Applied
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant
from ...opponents.outlook import Foe, Outlook
from ...opponents.wits import by_wits
from . import (
    aiming,
    ammo,
    amounts,
    body,
    equipment,
    facing,
    guesses,
    gunnery,
    heat,
    hooks,
    hull,
    limbs,
    loads,
    movement,
    plans,
    shots,
    timing,
    weapons,
)
from .checks import chance
from .common import action, me, table, this_round
from .weapons import Weapon

_ONLY_SHOT = 0.4
_ON_TROOPERS = 15  # No weapon kills more for each point of its damage.
_CRIT_SEEKING = 1.5
_JAMMED_FOR = {"ultra": 3, "rotary": 1.5}  # The rounds of its fire that a jam costs.
_THRIFT, _DEAREST_SHOT = 2.0, 0.25  # A shot from a short supply must be likelier to hit.


class Volley(NamedTuple):
    worth: float  # Of this action alone,
    whole: float  # and with a second volley where there is an action for one.
    weapons: list[str]
    spared: list[str]  # Held back for their heat.
    choices: Mapping[str, int | str] = {}


NO_VOLLEY = Volley(0, 0, [], [])


class _Prospect(NamedTuple):
    """One weapon at one target, by the rules' own figures."""

    needs: int
    damage: float  # Of a hit, on average.
    heat: int
    burst: int = 1
    jam: float = 0  # The chance of one.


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
    # By weapon, whether it is hot-loaded, and its shots.
    prospects: dict[tuple[str, bool, int], _Prospect | None]


def _prospect(
    line: _Line, target: Combatant, weapon: Weapon, used: list[Applied]
) -> _Prospect | None:
    shot = shots.ranged(line.scope, weapon, line.shared, used)
    if shot.held or not chance(shot.needs):
        return None
    sent = amounts.salvo(shot.scope, weapon, used)
    harm = amounts.mean_of_shot(shot.scope, target, sent).harm
    used += shot.own + shot.reach + sent.applied
    made, rule = heat.of_shot(line.scope, shot.weapon).amount, weapon.get("rule")
    if rule in guesses.BESIDES:
        harm += guesses.BESIDES[rule] * _minds(line.scope, target, rule)
    if (burst := shot.weapon.get("burst", 1)) == 1:
        return _Prospect(shot.needs, harm, made)
    jam = 1 - chance(shots.jams_on(line.scope.ref, shot.weapon) + 1)
    return _Prospect(shot.needs, harm, made, burst, jam)


def _minds(scope: Scope, target: Combatant, rule: str) -> bool:
    """Whether heat or a pod would matter to the target."""
    if rule.startswith("plasma"):
        return body.is_mech(target)
    side = [one for one in scope.ref.fighting() if one.side == me(scope).side]
    homing = any(" Narc " in name for one in side for name in ammo.stocked(one))
    return homing and not (lasting.find(target, f"{rule}-pod") or equipment.has(target, "ecm"))


class Gunner:
    """One unit's guns and heat, counting what it has planned so far.

    What the rules have told it stands while only volleys are added to that plan.
    """

    def __init__(self, ref: Referee, who: Combatant) -> None:
        self.ref, self.who, self.act = ref, who, Act("", who.id)
        self.hot = lasting.find(who, "hot-loaded") is not None
        self.twist = facing.twist(who)
        self._others = [p for p in timing.waiting(ref, who) if "shot" not in ref.rule(p).tags]
        moved, busy = movement.declared_move(who), []
        for part in self._others:
            tags = ref.rule(part).tags
            if "move" in tags:
                moved = movement.MOVED.get(movement.mode_of(part), "ran")
            elif "physical" in tags:
                busy += limbs.used_in(who, part)
            self.hot = self.hot or part.action == "hot-load"
        moved = "still" if body.is_platoon(who) else moved
        self._swings = body.is_vehicle(who) and not hull.turret_fault(ref, who)
        self.guns = [
            weapon
            for weapon in ([] if gunnery.unable(who) else weapons.carried(who))
            if weapon["long"] and weapon["location"] not in busy
            if not gunnery.fault(ref, who, weapon)
        ]
        self._ruled = {rule for weapon in self.guns if (rule := weapon.get("rule"))}
        self._reach = {weapon["name"]: weapon["long"] for weapon in self.guns}
        if self._ruled & loads.CHOSEN_BY.keys():
            self._reach = {w["name"]: loads.reach(ref.rules, who, w) for w in self.guns}
        self._least: int = who.stats["gunnery"] + ref.rules.lookup("own_move", moved)
        self._least += ref.rules.lookup("heat_fire", who.stats["heat"])
        self._unfired_heat = plans.unfired_heat(ref, who, self._others) if body.is_mech(who) else 0
        self._bearings: dict[str, float] = {}
        self._in_arc: dict[tuple[float, int], list[Weapon]] = {}
        self._lines: dict[tuple[str, bool], _Line | None] = {}  # By target, and whether indirect.
        self._likely: dict[bool, list[str]] = {}
        # What the rules add to each weapon's number for a second volley. Plain ones never vary.
        kept = ref.remembered.setdefault("mwii.twice", {}) if guesses.hold(ref) else {}
        self._twice: dict[tuple[str, int], int] = kept
        self.count_volleys()

    def count_volleys(self) -> None:
        ref, who = self.ref, self.who
        volleys = [part for part in timing.declared(ref, who, "shot") if not part.status]
        self.planned = [name for part in volleys for name in part.weapons]
        fired = [(w, gunnery.burst(ref, w, p)) for p in volleys for w in weapons.used_in(who, p)]
        self._bursting = [weapon["name"] for weapon, count in fired if count > 1]
        self.heat, self.twice = self._unfired_heat, False
        if body.is_mech(who):
            self.heat += sum([heat.of_shot(Scope(ref, who), w).amount * n for w, n in fired])
            self.twice = ref.active is who and pools.left(ref, who, "simple") > 1
        self._volleys: dict[tuple[str, int, bool, bool], Volley] = {}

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
        if hot not in self._likely:
            sure = guesses.hold(self.ref)
            self._likely[hot] = self._shortlist(foes, hot) if sure else list(foes)
        return self._likely[hot]

    def _guess(self, foe: Foe, base: int, guns: list[Weapon], hot: bool) -> float:
        aim, hot = lasting.find(self.who, "aiming"), hot or self.hot
        base -= int(aim.value) if aim and aim.target == foe.who.id else 0
        harm = sum([guesses.harm(self.ref.rules, gun, base, foe.distance, hot) for gun in guns])
        return harm * _ON_TROOPERS if body.is_platoon(foe.who) else harm

    def hope(self, foe: Foe, hot: bool) -> float:
        """A guess at the most that one volley could do."""
        least = self._least + guesses.kindest(self.ref, self.who, foe.who)
        return self._guess(foe, least, self.guns, hot)

    def _shortlist(self, foes: dict[str, Foe], hot: bool) -> list[str]:
        hopes = [(foe.pull * self.hope(foe, hot), foe) for foe in foes.values()]
        found, best = list[str](), 0.0
        for hope, foe in sorted(hopes, key=lambda one: -one[0]):
            if hope <= best:
                break
            line, guns = self._facing(foe.who, 0, False)
            if line and foe.pull * self._guess(foe, line.base, guns, hot) > best:
                found.append(foe.who.id)
                asked = self._ask(line, foe.who, guns, hot)
                best = max(best, foe.pull * sum([p.damage * chance(p.needs) for _, p in asked]))
        return found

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
        line = _Line(scope, shared, shots.needed(who, shared), {})
        for rule in self._ruled & loads.CHOSEN_BY.keys():
            act.values[rule] = self._best_ammo(line, target, rule)
        return line

    def _best_ammo(self, line: _Line, target: Combatant, rule: str) -> str:
        """Pellets count for more where they may find a gap in the armor."""
        guns = [weapon for weapon in self.guns if weapon.get("rule") == rule]
        guns = list({weapon["ammo"]: weapon for weapon in guns}.values())  # Twins choose alike.
        words = (
            loads.word_for(w, kind) for w in guns for kind in loads.kinds(self.who, w).values()
        )
        bare = 0 in target.stats["armor"].values()

        def worth(word: str) -> float:
            action(line.scope).values[rule] = word
            found = filter(None, (_prospect(line, target, weapon, []) for weapon in guns))
            harm = sum([one.damage * chance(one.needs) for one in found])
            return harm * (_CRIT_SEEKING if bare and word == "cluster" else 1)

        return max(dict.fromkeys(words), key=worth, default="first")

    def bearing_on(self, target: Combatant, distance: int, twist: int = 0) -> list[Weapon]:
        """The guns that have the target in their arcs and may reach it."""
        turned = hull.hexside(self.bearing(target)) if self._swings else twist + self.twist
        if (way := (self.bearing(target), turned)) not in self._in_arc:
            who = self.who
            bear = (w for w in self.guns if facing.covers(who, w["location"], w["rear"], *way))
            self._in_arc[way] = list(bear)
        nearest = 0 if hooks.heard(self.ref, "range") else distance
        return [weapon for weapon in self._in_arc[way] if nearest <= self._reach[weapon["name"]]]

    def _facing(
        self, target: Combatant, twist: int, lobbed: bool
    ) -> tuple[_Line | None, list[Weapon]]:
        """The guns that bear, and their line of fire if there are any."""
        distance = fact_of(self.ref, self.who, target, "range", self.act)
        guns = self.bearing_on(target, distance, twist)
        guns = [weapon for weapon in guns if weapon["type"] == "lrm"] if lobbed else guns
        if not guns or lasting.find(target, "aboard"):
            return None, []
        if (key := (target.id, lobbed)) not in self._lines:
            self._lines[key] = self._line(target, distance, lobbed)
        return self._lines[key], guns

    def _ask(
        self, line: _Line, target: Combatant, guns: list[Weapon], hot: bool, burst: int = 1
    ) -> list[tuple[Weapon, _Prospect]]:
        """The weapons that can hit."""
        keyed = [
            (
                w,
                (
                    w["name"],
                    hot and w["type"] == "lrm",
                    burst if w.get("rule") in _JAMMED_FOR else 1,
                ),
            )
            for w in guns
        ]
        if unasked := [(weapon, key) for weapon, key in keyed if key not in line.prospects]:
            used: list[Applied] = []
            action(line.scope).values["shots"] = burst
            with self.supposing(*["hot-load"] * hot):
                for weapon, key in unasked:
                    line.prospects[key] = _prospect(line, target, weapon, used)
        return [(weapon, found) for weapon, key in keyed if (found := line.prospects[key])]

    def _needs_twice(self, line: _Line, weapon: Weapon, once: int) -> int:
        if (key := (weapon["name"], weapon["twice"])) not in self._twice:
            action(line.scope).weapons = [weapon["name"]]
            action(line.scope).values["shots"] = 1
            with self.supposing("fire"):
                twice = shots.ranged(line.scope, weapon, line.shared, ()).needs
            self._twice[key] = max(0, twice - once)
        return once + self._twice[key]

    def _work_out(self, target: Combatant, twist: int, hot: bool, lobbed: bool) -> Volley:
        line, guns = self._facing(target, twist, lobbed)
        if line is None:
            return NO_VOLLEY
        twice, values, best = self.twice and not hot and not lobbed, action(line.scope).values, None
        most = 6 if "rotary" in self._ruled else 2 if "ultra" in self._ruled else 1
        for burst in range(1, most + 1):
            asked = self._ask(line, target, guns, hot, burst)
            found = self._coolest(
                [one for pair in asked for one in self._tries(line, *pair, twice)]
            )
            if best is None or found.whole > best.whole:
                fired = {w.get("rule") for w in guns if w["name"] in found.weapons}
                chosen = {id: values[id] for id in loads.CHOSEN_BY if id in fired and id in values}
                best = found._replace(choices=chosen | {"shots": burst})
        assert best
        return best

    def _tries(self, line: _Line, weapon: Weapon, prospect: _Prospect, twice: bool) -> list[_Try]:
        name, who = weapon["name"], self.who
        needs, damage, made, burst, jam = prospect
        stock = ammo.shots_left(who, weapon) // burst if weapon["ammo"] else 2
        price = damage * min(_DEAREST_SHOT, _THRIFT / stock) if weapon["ammo"] else 0
        price *= by_wits(who, 1, 1, 0.3)
        if weapon.get("rule") == "streak":  # A miss costs nothing.
            price, made = price * chance(needs), ceil(made * (1 + chance(needs)) / 2)
        elif weapon.get("one_shot"):
            price = damage * _ONLY_SHOT
        if name in self._bursting or (burst > 1 and name in self.planned):
            return []
        if burst > 1:
            price, twice = price + jam * _JAMMED_FOR[weapon["rule"]] * damage * chance(needs), False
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
                worry = worries[min(hotter, top)] - worries[min(max(0, level), top - 1)]
                gain -= worry * by_wits(self.who, 0.5, 1, 1)
            if gain > 0:
                level, whole = hotter, whole + gain
                worth += gain * now
            if now:
                (chosen if gain > 0 else spared).append(name)
        return Volley(worth, whole, chosen, spared)


@lru_cache(maxsize=1)
def gunner(outlook: Outlook) -> Gunner:
    ref, who, turn = outlook.ref, outlook.who, outlook.ref.turn
    if turn is None or turn.who != who.id or turn.declared:
        return Gunner(ref, who)
    others = sum("shot" not in ref.rule(part).tags for part in turn.parts)
    stamp = who.id, turn.number, others, len(who.effects), turn.used.keys() - {who.id}
    kept: tuple[object, Gunner] | None = ref.remembered.get("mwii.gunner")
    if kept and kept[0] == stamp:
        kept[1].count_volleys()
    else:
        kept = ref.remembered["mwii.gunner"] = stamp, Gunner(ref, who)
    return kept[1]
