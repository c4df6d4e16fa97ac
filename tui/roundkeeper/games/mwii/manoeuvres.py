"""Where a veteran moves, at what gait, and whether it fires before or after. The weights are ours.

It sets the fire that it would give against the fire that it would draw, with every number to hit
worked out: range bands, its own gait, the hexes that it covers, and woods. It goes by what anyone
at the table can see, and expects each foe to take the best shot that it has.
"""

from collections.abc import Iterator
from functools import lru_cache

import msgspec

from ...engine.effects import lasting
from ...engine.formulas.calls import function
from ...engine.grid import hexes
from ...engine.grid.paths import Pose, Reach
from ...engine.maps import board, routes
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.commands import Part
from ...engine.state.fight import Act, Combatant
from ...opponents import strength, wits
from ...opponents.functions import outlook_of
from ...opponents.ground import Hexes, Place, Standing, survey
from ...opponents.outlook import Foe, Outlook, sized_up
from ...opponents.strength import Arms
from . import body, guesses, gunnery, melee, movement, timing
from .checks import chance
from .common import action, blows, figure, tenths

KICK = 2  # A kick's damage all goes to the legs, so each point counts for this many.
_FALL = 3  # What the chance of a fall adds to a kick or a charge.
_HEAT = 3  # What it expects anyone to run over their sinks.
_HEEDED = 5  # Foes.
_LOOKS = 16  # The hexes, at each gait, whose lines of sight are traced.
_MANNERS = {wits.WARY: 2.0, wits.BOLD: 0.3}  # These scale its care.
_QUARRY = 3  # How much more it wants a foe that an objective or its look ahead has singled out.
_NEXT_TURN = 0.25  # What next turn's shot counts for beside this one's.
_SHARP = 3  # How surely a foe takes its best shot, where at 1 it would fire at everyone.
_JUMP_HEAT = 0.3  # In points of damage, for each hex.
# The share of a unit's fire that is left if it must twist, must find a line of sight, is at a
# platoon, or is at someone whom it may not see.
_TWISTING, _UNSEEN, _ON_TROOPERS, _ELSEWHERE = 0.9, 0.6, 0.2, 0.9


class _Gun(msgspec.Struct, frozen=True):
    damage: float
    heat: int
    twice: int | None  # What firing twice adds, if it can.
    bands: tuple[int, ...]  # The minimum, short, medium and long ranges.
    rack: bool  # It can be hot-loaded.


class _Battery(msgspec.Struct, frozen=True, cache_hash=True):
    """All that a guess at a unit's attacks rests on."""

    guns: tuple[_Gun, ...]
    gunnery: int
    cooling: int
    kick: float
    piloting: int
    speed: int


def _battery(ref: Referee, who: Combatant, arms: Arms) -> _Battery:
    mech, stats, prone = body.is_mech(who), who.stats, bool(lasting.find(who, "prone"))
    guns = tuple(
        _Gun(
            guesses.damage(w),  # type: ignore[arg-type]
            w["heat"] * mech,
            w["twice"] if mech and not w["once"] else None,
            (w["minimum"], w["short"], w["medium"], w["long"]),
            w["type"] == "lrm",
        )
        for w, _ in ([] if gunnery.unable(who) else arms.weapons)
        if w["long"] and not w["rear"]
    )
    cooling = stats["sinks"] * (1 + stats["double_sinks"]) + _HEAT - stats["heat"] // 2
    kicks = mech and not prone and not body.legs_lost(who)
    return _Battery(
        guns,
        stats["gunnery"] + ref.rules.lookup("heat_fire", stats["heat"]) + prone,
        cooling,
        kicks * (KICK * stats["tonnage"] / 5 + _FALL),
        stats["piloting"],
        0 if prone else movement.points(ref, who, "walk"),
    )


def _volleys(one: _Battery, far: int, more: int, twice: bool, hot: bool = False) -> float:
    """The best shots for their heat, as far as its sinks go."""
    shots = []
    for gun in one.guns:
        least, short, medium, long = gun.bands
        needs = one.gunnery + more + 2 * (far > short) + 2 * (far > medium)
        needs += 0 if far > least or (hot and gun.rack) else least - far + 1
        if far <= long:
            shots.append((first := gun.damage * chance(needs), gun.heat))
            if twice and gun.twice is not None:
                shots.append((2 * gun.damage * chance(needs + gun.twice) - first, gun.heat))
    total, left = 0.0, one.cooling
    for harm, heat in sorted(shots, key=lambda shot: -shot[0] / (shot[1] + 0.01)):
        if harm > 0 and heat <= max(0, left):
            total, left = total + harm, left - heat
    return total


@lru_cache(maxsize=50_000)
def _fire(one: _Battery, far: int, more: int, actions: int) -> float:
    """Its mean harm with so many actions, at this range, needing so much `more` than usual."""
    if not actions:
        return 0
    once = _volleys(one, far, more, twice=False)
    kick = one.kick * chance(one.piloting - 2 + more) if far == 1 else 0
    if actions == 1:
        return max(once, kick)
    return max(once + kick, _volleys(one, far, more, True), _volleys(one, far, more, False, True))


@lru_cache(maxsize=50_000)
def _after_moving(one: _Battery, far: int, more: int) -> float:
    """The same, once it has walked or run to the range that suits it."""
    ranges = range(max(1, far - one.speed), far + one.speed + 1) if one.speed else ()
    walking = max((_fire(one, there, more + 1, 2) for there in ranges), default=0)
    running = _fire(one, max(1, far - -(-3 * one.speed // 2)), more + 2, 1)
    return max(walking, running)


def _prize(ref: Referee, who: Combatant) -> float:
    """What a point of harm to it is worth: the fire that it has, for what it takes to end that."""
    arms, toughness = sized_up(ref, who)
    kicks = who.stats["tonnage"] / 20 * body.is_mech(who)
    return float((arms.power + kicks + 2) / (toughness + 10))


def prized(outlook: Outlook) -> list[Foe]:
    """Its foes, the most wanted first, each with its prize as its pull."""
    ref, who, found = outlook.ref, outlook.who, []
    quarry = [one.defeat for one in ref.fight.objectives if one.side == who.side]
    for foe in outlook.foes.values():
        wanted = min(_QUARRY, wits.draw(ref, who, foe.who)) * (
            _QUARRY if foe.who.id in quarry else 1
        )
        found.append(msgspec.structs.replace(foe, pull=wanted * _prize(ref, foe.who)))
    return sorted(found, key=lambda foe: -foe.pull)


class _Enemy(msgspec.Struct):
    foe: Foe
    battery: _Battery
    prize: float  # What a point of harm to it is worth.
    hard: int  # What it adds to a shot.
    elsewhere: float  # What it could gain from the veteran's friends, to the power of `_SHARP`.
    bound: bool  # It has declared an attack on the veteran,
    rooted: bool  # and no move.


# To one foe: the range, what woods add to a shot at it and from it, whether they see each other,
# and how facing scales the harm given and taken.
_View = tuple[int, int, int, bool, float, float]


class Manoeuvre(msgspec.Struct, frozen=True):
    score: float
    part: Part | None  # None to stand still.
    parting: bool = False  # It fires first.
    why: str = ""


class Reckoning:
    def __init__(self, outlook: Outlook) -> None:
        ref, who = outlook.ref, outlook.who
        self.outlook, self.ref, self.who = outlook, ref, who
        self.battery, self.prize = _battery(ref, who, outlook.arms), _prize(ref, who)
        self.care = _MANNERS.get(ref.fight.turns[-1].manner, 1)
        self.care *= 0.7 + strength.role_of(ref, who, outlook.arms.ideal)[1].caution / 2
        foes = prized(outlook)
        heeded = [foes[0], *sorted(foes[1:], key=lambda foe: foe.distance)][:_HEEDED]
        self.enemies = [self._enemy(foe) for foe in heeded]
        surveyed = survey(outlook)
        self.ground = ground = surveyed if isinstance(surveyed, Hexes) else None
        self.here = self._views(ground, *ground.start[:2]) if ground else self._apart(0, 0)

    def _enemy(self, foe: Foe) -> _Enemy:
        ref, them = self.ref, foe.who
        battery, elsewhere = _battery(ref, them, foe.arms), 0.0
        if them.effects and lasting.has(ref, them, "immobile"):
            battery = msgspec.structs.replace(battery, guns=(), kick=0)
        for friend in self.outlook.friends:
            far, more = routes.apart(ref, them, friend) or 1, self._hard(them, friend)
            harm = max(_fire(battery, far, more, 2), _after_moving(battery, far, more))
            elsewhere += (_ELSEWHERE * _prize(ref, friend) * harm) ** _SHARP
        parts = timing.waiting(ref, them)
        bound = any(self.who.id in part.targets for part in parts)
        rooted = bound and not any("move" in ref.rule(part).tags for part in parts)
        prize = foe.pull * (_ON_TROOPERS if body.is_platoon(them) else 1)
        return _Enemy(foe, battery, prize, self._hard(self.who, them), elsewhere, bound, rooted)

    def _hard(self, who: Combatant, target: Combatant) -> int:
        prone = 3 * bool(lasting.find(target, "prone"))  # The guess is for the next hex.
        jumped = target.stats["last_move"] in ("jump", "evade")
        return guesses.kindest(self.ref, who, target) + prone + jumped

    def _given(self, views: list[_View], more: int, actions: int) -> float:
        best, battery = 0.0, self.battery
        for enemy, (far, cover, _, sight, scale, _) in zip(self.enemies, views, strict=True):
            if sight:
                harm = _fire(battery, far, more + cover + enemy.hard, actions)
                best = max(best, enemy.prize * scale * harm)
        return best

    def _left(self, views: list[_View], dodge: int) -> float:
        """What it is worth to end the turn so: next turn's shot, less the fire drawn until then."""
        drawn, later = 0.0, 0.0
        for enemy, view in zip(self.enemies, views, strict=True):
            far, cover, shelter, sight, scale, hurt = view
            more, theirs = dodge + shelter, enemy.battery
            harm = _fire(theirs, far, more, 2) if sight else 0
            if not enemy.rooted:
                harm = max(harm, _after_moving(theirs, far, more) * (1 if sight else _UNSEEN))
            harm *= hurt * self.prize
            # A foe that finds it too hard a shot will take the next best.
            drawn += harm if enemy.bound else (harm**_SHARP + enemy.elsewhere) ** (1 / _SHARP)
            mine = max(
                _fire(self.battery, far, cover + 1, 2), _after_moving(self.battery, far, cover + 1)
            )
            later = max(later, enemy.prize * mine * (max(0.5, scale) if sight else _UNSEEN))
        return _NEXT_TURN * later - self.care * drawn

    def best(self) -> Manoeuvre:
        best = Manoeuvre(self._given(self.here, 0, 2) + self._left(self.here, 0), None)
        for id in self._gaits():
            actions = 2 - price(self.ref, id)
            best = self._better(best, Act(id, self.who.id), actions, may_part=True)
        return max([best, *self._charges()], key=lambda one: one.score)

    def _charges(self) -> Iterator[Manoeuvre]:
        """From a long way off, a charge does more harm than most units' guns."""
        ref, who = self.ref, self.who
        act, stats, blow = Act("charge", who.id), who.stats, blows(ref)["charge"]
        if not guesses.hold(ref) or stats["damaged"]:
            return
        for index, enemy in enumerate(self.enemies):
            them = enemy.foe.who
            if body.is_platoon(them) or melee.wrong_target(ref, who, "charge", them):
                continue
            needs = 2 * stats["piloting"] - them.stats["piloting"] + blow["modifier"]
            odds = chance(needs + self._hindrance(act) + enemy.hard + self._cover(index))
            recoil = tenths(them.stats["tonnage"], blow["recoil_tenths"])
            for part, stepped, views in self._run_ups(act, index):
                harm = min(tenths(stats["tonnage"], blow["tenths"] * stepped), enemy.foe.toughness)
                score = enemy.prize * (harm + _FALL * body.is_mech(them))
                score -= self.prize * (recoil + _FALL * body.is_mech(who))
                score = odds * score + self._left(views, ref.rules.lookup("hexes_moved", stepped))
                yield Manoeuvre(score, part, why=f"has room for a long charge at {them.name}")

    def _cover(self, index: int) -> int:
        if self.ground is None:
            return 0
        under = self.ground.field.ground[hexes.named(self.enemies[index].foe.who.hex)]
        return self.ref.rules.terrain[under].cover

    def _run_ups(self, act: Act, index: int) -> Iterator[tuple[Part, int, list[_View]]]:
        ref, foe, ground = self.ref, self.enemies[index].foe, self.ground
        if not 1 < foe.distance <= movement.points(ref, self.who, "run"):
            return
        if ground is None:
            part = Part(act.action, [foe.who.id], toward=foe.who.id, gap=1)
            yield part, foe.distance - 1, self._apart(index, foe.distance - 1)
            return
        moves = ref.rule(act).spec.moves
        mapped = routes.reach(Scope(ref, self.who, foe.who, act), act, moves) if moves else None
        for faces, step in enumerate(hexes.STEPS) if mapped else ():
            assert mapped
            if (pose := (hexes.named(foe.who.hex) - step, faces)) in mapped[1].cost:
                part = Part(
                    act.action, [foe.who.id], to=hexes.name(pose[0]), face=hexes.FACINGS[faces]
                )
                yield part, _stepped(mapped[1], pose), self._views(ground, *pose)

    def afresh(self, act: Act) -> Manoeuvre:
        """For a move that is declared already, and so has its place among its attacks."""
        ref, parts = self.ref, timing.waiting(self.ref, self.who)
        actions = sum("attack" in ref.rule(part).tags for part in parts)
        still = self._given(self.here, self._hindrance(act), actions) + self._left(self.here, 0)
        return self._better(Manoeuvre(still, None), act, actions, may_part=False)

    def _hindrance(self, act: Act) -> int:
        return int(
            self.ref.rules.lookup("own_move", movement.MOVED.get(movement.mode_of(act), "ran"))
        )

    def _better(self, best: Manoeuvre, act: Act, actions: int, may_part: bool) -> Manoeuvre:
        mode, more = movement.mode_of(act), self._hindrance(act)
        first = self._given(self.here, more, actions) if may_part else 0
        ground = self.ground
        ends = (
            self._hexes(ground, act, more, actions, first)
            if ground
            else self._ranges(act, may_part)
        )
        for part, stepped, views in ends:
            after = self._given(views, more, actions)
            dodge = self.ref.rules.lookup("hexes_moved", stepped) + (mode in ("jump", "evade"))
            score = max(first, after) + self._left(views, dodge)
            score -= _JUMP_HEAT * stepped * self.enemies[0].prize * (mode == "jump")
            if score > best.score + 1e-6:
                parting = first > after + 1e-6
                best = Manoeuvre(score, part, parting, _why(parting, after > first, dodge))
        return best

    def _gaits(self) -> list[str]:
        who = self.who
        gaits = ["cruise", "flank"] if who.kind == "vehicle" else ["walk", "run"]
        jumps = who.stats["jump"] and who.stats["heat"] < 5
        return [*gaits, "evade", *["jump"] * bool(jumps)]

    # With no map

    def _apart(self, index: int, closer: int) -> list[_View]:
        """After a move toward one foe, as the rules have the others' distances follow."""
        nearest, found = self.enemies[index].foe.distance - closer, []
        for other, enemy in enumerate(self.enemies):
            was = enemy.foe.distance
            found.append(
                (max(was - closer, min(was, nearest + (other != index))), 0, 0, True, 1.0, 1.0)
            )
        return found

    def _ranges(self, act: Act, circles: bool) -> Iterator[tuple[Part, int, list[_View]]]:
        most, room = (
            movement.points(self.ref, self.who, movement.mode_of(act)),
            self.ref.rules.file.map.apart,
        )
        if most and circles:
            yield Part(act.action), most, self._apart(0, 0)
        for index, enemy in enumerate(self.enemies[:3]):
            far = enemy.foe.distance
            for closer in range(-min(most, max(0, room - far)), min(most, far - 1) + 1):
                if closer and (closer > 0 or not index):
                    part = Part(act.action, toward=enemy.foe.who.id, gap=far - closer)
                    yield part, abs(closer), self._apart(index, closer)

    # On a map

    def _views(self, ground: Hexes, cell: int, faces: int) -> list[_View]:
        found, rear, blocking = [], self.outlook.tactics.rear, figure(self.ref, "blocking_woods")
        twists = body.is_mech(self.who) and not self.who.stats["quad"]
        for enemy in self.enemies:
            spot = board.spot(self.ref, enemy.foe.who)
            assert spot
            line = ground.line(cell, spot)
            off = abs((line.bearing - 60 * faces + 180) % 360 - 180)
            scale = 1 if off <= ground.arc else _TWISTING if twists and off <= 120 else 0
            behind = 150 < (line.seen_from - 60 * spot.faces) % 360 < 210
            sight = line.sight and ground.field.view(cell, spot.cell).between < blocking
            hurt = rear if off > ground.front else 1
            found.append(
                (
                    line.distance,
                    line.cover,
                    line.shelter,
                    sight,
                    scale * (rear if behind else 1),
                    hurt,
                )
            )
        return found

    def _hexes(
        self, ground: Hexes, act: Act, more: int, actions: int, first: float
    ) -> Iterator[tuple[Part, int, list[_View]]]:
        ref, scope = self.ref, Scope(self.ref, self.who, act=act)
        moves = ref.rule(act).spec.moves
        mapped = routes.reach(scope, act, moves) if moves else None
        if not (moves and mapped):
            return
        (start, reach), free = mapped, routes.turns_freely(scope, moves)
        poses: dict[int, list[int]] = {}
        for cell, faces in reach.cost:
            poses.setdefault(cell, []).append(faces)
        cells = [hexes.named(enemy.foe.who.hex) for enemy in self.enemies]

        def promise(cell: int) -> float:
            cover = ref.rules.terrain[ground.field.ground[cell]].cover
            views = [(hexes.length(at - cell), 0, cover, True, 1.0, 1.0) for at in cells]
            dodge = ref.rules.lookup("hexes_moved", hexes.length(cell - start.cell))
            return max(first, self._given(views, more, actions)) + self._left(views, dodge)

        for cell in sorted(poses, key=promise, reverse=True)[:_LOOKS]:
            toward = hexes.direction(cell, cells[0])
            ways = sorted(
                range(6) if free else poses[cell], key=lambda way: hexes.turns(way, toward)
            )
            for faces in ways[:2]:
                stepped = _stepped(reach, (cell, poses[cell][0] if free else faces))
                part = Part(act.action, to=hexes.name(cell), face=hexes.FACINGS[faces])
                if (cell, faces) != start[:2]:
                    yield part, stepped, self._views(ground, cell, faces)


def price(ref: Referee, id: str) -> int:
    """In simple actions."""
    return int(ref.rules.actions[id].cost.get("simple", 0))


def _stepped(reach: Reach, to: Pose) -> int:
    return len({cell for cell, _ in reach.path(to)}) - 1


def _why(parting: bool, better: bool, dodge: int) -> str:
    if parting:
        return "fires first, and then moves to where it is in less danger"
    if better:
        return "moves to where it can do more harm"
    return "keeps moving, to be harder to hit" if dodge else "moves to where it is in less danger"


def engaged(outlook: Outlook) -> bool:
    """Whether the next exchange of fire is all that it has to think of."""
    ref, who, foes = outlook.ref, outlook.who, outlook.foes.values()
    fight = ref.fight
    if (
        outlook.places
        or fight.twists
        or fight.round - fight.last_harm > 2
        or who.kind == "infantry"
    ):
        return False
    if any(who.id in (one.bring, one.defeat) for one in fight.objectives):
        return False
    if ref.field and not (who.hex and all(foe.who.hex for foe in foes)):
        return False
    return bool(foes) and outlook.nearest <= outlook.arms.ideal + 2 * outlook.speed


@function("best_place")
def best_place(scope: Scope) -> Place | None:
    """The usual place, unless a veteran has to think again about a move that it has declared."""
    outlook, act = outlook_of(scope), action(scope)
    if rethinks(outlook):
        found = Reckoning(outlook).afresh(act)
        return Place(found.part, Standing(1, 0, 0), 1, found.why) if found.part else None
    surveyed, moves = survey(outlook), scope.ref.rule(act).spec.moves
    return surveyed.best(scope, act, moves) if surveyed and moves else None


def rethinks(outlook: Outlook) -> bool:
    turn, who = outlook.ref.turn, outlook.who
    declared = turn is not None and turn.who == who.id and turn.declared
    return who.wits == "veteran" and declared and engaged(outlook)
