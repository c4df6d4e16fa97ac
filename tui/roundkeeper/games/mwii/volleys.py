"""The weapons that an opponent would fire: the most harm for the heat and ammo it can spare.

Every number to hit, damage and heat is asked of the rules. A guess only picks whom to ask about.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import ceil
from operator import itemgetter

import msgspec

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
from .common import NO_CHANCE, action, me, table, this_round
from .weapons import Weapon

_USUAL_NEED = 6  # At short range, as `tactics.weapon` has it.
_RACKS = frozenset(("lrm", "srm"))
_ONLY_SHOT = 0.4
_ON_TROOPERS = 15  # No weapon kills more for each point of its damage.
_CRIT_SEEKING = 1.5
_JAMMED_FOR = {"ultra": 3, "rotary": 1.5}  # The rounds of its fire that a jam costs.
_THRIFT, _DEAREST_SHOT = 2.0, 0.25  # A shot from a short supply must be likelier to hit.


class Volley(msgspec.Struct):
    worth: float  # Of this action alone,
    whole: float  # and with a second volley where there is an action for one.
    weapons: list[str]
    spared: list[str]  # Held back for their heat.
    choices: dict[str, int | str] = {}


NO_VOLLEY = Volley(0, 0, [], [])


class _Prospect(msgspec.Struct):
    """One weapon at one target, by the rules' own figures."""

    more: int  # What it needs, over the number that the whole volley shares.
    damage: float  # Of a hit, on average.
    heat: int
    burst: int = 1
    jam: float = 0  # The chance of one.


# What a shot gains for its heat and in all, its weapon, its heat, and whether it is in this volley.
_Try = tuple[float, float, str, int, bool]


class _Line(msgspec.Struct):
    """All that has been asked of the rules about one target."""

    scope: Scope
    base: int
    # By weapon, whether it is hot-loaded, and its shots.
    prospects: dict[tuple[str, bool, int], _Prospect | None]


def _prospect(
    line: _Line, target: Combatant, weapon: Weapon, used: list[Applied]
) -> _Prospect | None:
    shot = shots.ranged(line.scope, weapon, [], used)
    if shot.held:
        return None
    more = shot.needs - me(line.scope).stats["gunnery"]
    sent = amounts.salvo(shot.scope, weapon, used)
    harm = amounts.mean_of_shot(shot.scope, target, sent).harm
    used += shot.own + shot.reach + sent.applied if chance(line.base + more) else []
    made, rule = heat.of_shot(line.scope, shot.weapon).amount, weapon.get("rule")
    if rule in guesses.BESIDES:
        harm += guesses.BESIDES[rule] * _minds(line.scope, target, rule)
    if (burst := shot.weapon.get("burst", 1)) == 1:
        return _Prospect(more, harm, made)
    jam = 1 - chance(shots.jams_on(line.scope.ref, shot.weapon) + 1)
    return _Prospect(more, harm, made, burst, jam)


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
        self.moved = moved = "still" if body.is_platoon(who) else moved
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
        self.foes: list[Foe] = []  # For habits, which size them up once from where it will stand.
        self.has_second = True  # False once habits have seen that one volley is all it can afford.
        self._bearings: dict[str, float] = {}
        self._in_arc: dict[tuple[float, int], list[Weapon]] = {}
        self._lines: dict[tuple[str, bool], _Line | None] = {}  # By target, and whether indirect.
        self._likely: dict[bool, list[str]] = {}
        # What the rules add to each weapon's number for a second volley. Plain ones never vary.
        plain, lore = guesses.hold(ref), ref.remembered if ref.lore is None else ref.lore
        self._twice: dict[tuple[str, int], int] = lore.setdefault("mwii.twice", {}) if plain else {}
        self._lore = ref.lore if plain and self._steady() else None
        self.count_volleys()

    def _steady(self) -> bool:
        """Whether its shots are as they were the last time that it fired at such a range."""
        who = self.who
        if self.hot or who.kind == "infantry" or hull.crits(who) or not self._ruled <= _RACKS:
            return False
        varied = hooks.heard(self.ref, "weapon-heat") or ammo.any_guided(*who.stats["ammo"])
        return not (varied or lasting.find(who, "inhibitor-off"))

    def count_volleys(self) -> None:
        ref, who = self.ref, self.who
        volleys = [part for part in timing.declared(ref, who, "shot") if not part.status]
        self.planned = [name for part in volleys for name in part.weapons]
        self.heat, self._bursting = self._unfired_heat, list[str]()
        self.twice = body.is_mech(who) and ref.active is who and pools.left(ref, who, "simple") > 1
        self._volleys: dict[tuple[str, int, bool, bool], Volley] = {}
        if not volleys:
            return
        fired = [(w, gunnery.burst(ref, w, p)) for p in volleys for w in weapons.used_in(who, p)]
        self._bursting = [weapon["name"] for weapon, count in fired if count > 1]
        if body.is_mech(who):
            scope = Scope(ref, who)
            self.heat += sum([heat.of_shot(scope, w).amount * n for w, n in fired])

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

    def luck(self, target: Combatant) -> float:
        """A guess at how it would do against this target, where 1 is by its weapons' profile."""
        least = self._least + guesses.kindest(self.ref, self.who, target)
        return chance(least + 1) / chance(_USUAL_NEED + 1)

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
                harm = sum([one.damage * chance(line.base + one.more) for _, one in asked])
                best = max(best, foe.pull * harm)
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
        line = _Line(scope, shots.needed(who, modifiers.applying(scope, "volley")), {})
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
            harm = sum([one.damage * chance(line.base + one.more) for one in found])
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
        known, found, used = line.prospects, [], list[Applied]()
        for weapon in guns:
            live, name = hot and weapon["type"] == "lrm", weapon["name"]
            count = burst if burst > 1 and weapon.get("rule") in _JAMMED_FOR else 1
            if (key := (name, live, count)) not in known:
                known[key] = self._recall(line, target, weapon, live, count, used)
            if (one := known[key]) and line.base + one.more < NO_CHANCE:
                found.append((weapon, one))
        return found

    def _recall(
        self,
        line: _Line,
        target: Combatant,
        weapon: Weapon,
        hot: bool,
        burst: int,
        used: list[Applied],
    ) -> _Prospect | None:
        """A simulation keeps the answer, and so misses which side of a half-hidden foe it sees."""
        stats, act, key = self.who.stats, action(line.scope), None
        lore = None if weapon["name"] in stats["aimed"] or body.is_platoon(target) else self._lore
        if lore is not None:
            place, values = weapon["location"], act.values
            hurt = [slot for slot in stats["damaged"] if slot.startswith(place)]
            soaks = 0 if body.is_located(target) else min(target.stats["hp"], 20)
            hidden = values["cover"] == "partial" or target.stats["terrain"] == "water"
            key = self.who.name, weapon["name"], values["range"], hot, soaks, hidden, *hurt
            if key in lore:
                kept: _Prospect | None = lore[key]
                return kept
        act.values["shots"] = burst
        with self.supposing(*["hot-load"] * hot):
            found = _prospect(line, target, weapon, used)
        if lore is not None:
            lore[key] = found
        return found

    def _needs_twice(self, line: _Line, weapon: Weapon, once: int) -> int:
        if (key := (weapon["name"], weapon["twice"])) not in self._twice:
            action(line.scope).weapons = [weapon["name"]]
            action(line.scope).values["shots"] = 1
            with self.supposing("fire"):
                twice = shots.ranged(line.scope, weapon, [], ()).needs - self.who.stats["gunnery"]
            self._twice[key] = max(0, line.base + twice - once)
        return once + self._twice[key]

    def _work_out(self, target: Combatant, twist: int, hot: bool, lobbed: bool) -> Volley:
        line, guns = self._facing(target, twist, lobbed)
        if line is None:
            return NO_VOLLEY
        twice, best = self.twice and not hot and not lobbed, None
        most = 6 if "rotary" in self._ruled else 2 if "ultra" in self._ruled else 1
        for burst in range(1, most + 1):
            found = self._coolest(
                self._tries(line, self._ask(line, target, guns, hot, burst), twice)
            )
            if best is None or found.whole > best.whole:
                best = found
                if not self._ruled <= _RACKS:
                    values = action(line.scope).values
                    fired = {w.get("rule") for w in guns if w["name"] in found.weapons}
                    best.choices = {
                        id: values[id] for id in loads.CHOSEN_BY if id in fired and id in values
                    }
                    best.choices |= {"shots": burst} if most > 1 else {}
        assert best
        return best

    def _tries(self, line: _Line, asked: list[tuple[Weapon, _Prospect]], twice: bool) -> list[_Try]:
        who, found = self.who, list[_Try]()
        for weapon, one in asked:
            name, needs, damage, made = weapon["name"], line.base + one.more, one.damage, one.heat
            planned, again, stock, price = name in self.planned, twice, 2, 0.0
            if name in self._bursting or (one.burst > 1 and planned):
                continue
            first = damage * chance(needs)
            if weapon["ammo"]:
                stock = ammo.shots_left(who, weapon) // one.burst
                price = damage * min(_DEAREST_SHOT, _THRIFT / stock) * by_wits(who, 1, 1, 0.3)
            if weapon.get("rule") == "streak":  # A miss costs nothing.
                price, made = price * chance(needs), ceil(made * (1 + chance(needs)) / 2)
            elif weapon.get("one_shot"):
                price = damage * _ONLY_SHOT
            if one.burst > 1:
                price, again = price + one.jam * _JAMMED_FOR[weapon["rule"]] * first, False
            if not planned:
                if first <= price or (
                    weapon["once"] and this_round(self.ref, who, f"fired:{name}")
                ):
                    continue
                found.append(((first - price) / (made + 0.01), first - price, name, made, True))
            if (planned or again) and stock > 1 and not weapon["once"]:
                gain = 2 * damage * chance(self._needs_twice(line, weapon, needs)) - first - price
                if gain > 0:
                    found.append((gain / (made + 0.01), gain, name, made, planned))
        return found

    def _coolest(self, tries: list[_Try]) -> Volley:
        tries.sort(key=itemgetter(0), reverse=True)
        worries, level = table(self.ref, "heat_worry"), self.heat
        top, mech, fear = len(worries) - 1, body.is_mech(self.who), by_wits(self.who, 0.5, 1, 1)
        worth, whole, chosen, spared = 0.0, 0.0, list[str](), list[str]()
        for _, gain, name, made, now in tries:
            if not now and name not in chosen:
                continue
            hotter = level + made * mech
            if hotter > 0 and hotter > level:
                gain -= fear * (worries[min(hotter, top)] - worries[min(max(0, level), top - 1)])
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
