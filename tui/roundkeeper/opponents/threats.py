"""What a combatant has to fear, hex by hex, and what each opponent is likely to do next.

It is an estimate. All of it is worked out on copies that hold no hidden combatant, no order that
is yet to be carried out, no twist to come and none of the fight's own dice.
"""

from contextlib import suppress
from functools import partial
from math import prod
from typing import NamedTuple

import msgspec

from ..engine.actions import acts, budget, parts
from ..engine.base.errors import RoundkeeperError
from ..engine.effects import lasting, pools
from ..engine.grid import hexes, paths
from ..engine.maps import board, hazards, routes
from ..engine.maps.board import Spot
from ..engine.play import dispatch
from ..engine.runtime.referee import DECLINED, Referee
from ..engine.runtime.scope import Scope
from ..engine.schema.ruleset import Moves
from ..engine.schema.twists import Twist
from ..engine.state import commands as c
from ..engine.state.fight import Act, Combatant, Weapon, decode_fight
from ..engine.state.questions import Acting, Reacting
from ..engine.turns import turns
from ..engine.views import previews
from ..engine.views.prospects import Prospect, harm_of
from . import strength
from .mind import Opponent
from .outlook import Outlook, is_object
from .playbook import is_move
from .strength import Profile

_DECISIONS = 12  # Of one turn, looked through for the first that is aimed at someone.
_NEAR = 4  # Hexes from a foe within which two moves may differ in what they provoke.
_RANGE = 60  # Of the open ground on which a weapon's harm is asked for.
_SIGHT_LINES = 2
_WEIGHTS = {"": 1, "move": 0.6, "rush": 0.3}  # As the opponents count it, for a move.


class Share(NamedTuple):
    """What one foe could do to one hex."""

    harm: float = 0
    after: str = ""  # What it would have to do first: "move", or "rush".
    danger: float = 0  # The harm, counted for less the more that it must do first.


class Intent(NamedTuple):
    deed: str  # "Skirmish with Rifle", or what it does in place of an attack.
    target: str = ""
    to: Spot | None = None  # Where it would do it from, if not from where it is.
    strikes: bool = False  # It does more than move.


def _as_known(ref: Referee) -> Referee:
    """A copy between turns, with only what the players can know."""
    fight = decode_fight(msgspec.json.encode(ref.fight))
    fight.combatants = [who for who in fight.combatants if ref.present(who) and not who.hidden]
    fight.twists = [twist for twist in fight.twists if twist.begun]
    fight.stack, fight.turns, fight.acts, fight.faces = [], [], [], []
    fight.seed = fight.rolled = 0
    return Referee(ref.rules, fight)


def _mean_harm(ref: Referee, who: Combatant, foe: Combatant, weapon: Weapon) -> float | None:
    """By the rules, of its plainest attack with this weapon. None where they cannot say."""
    scope = Scope(ref, who, foe, weapon=weapon)
    for rule in ref.rules.actions_of(who).values():
        spec = rule.spec
        if spec.weapons and rule.on_turn and spec.attack and scope(spec.weapon_when):
            with suppress(RoundkeeperError):
                part = c.Part(rule.id, [foe.id], [weapon["name"]])
                act, seen = parts.build(ref, who, rule, part, "action")
                return harm_of(Prospect(acts.Proposal(act, seen, "")).odds_against(foe.id))
    return None


class _Range:
    """Open ground on which two stand face to face, for the rules to be asked about them."""

    def __init__(self, ref: Referee, victim: str) -> None:
        self.ref = ref = _as_known(ref)
        self.victim = ref.who(victim)
        if ref.field:
            lent = [hazards.lent(twist) for twist, zone in hazards.under_way(ref) if zone.area]
            self.victim.features = [held for held in self.victim.features if held not in lent]
            self.victim.effects = [effect for effect in self.victim.effects if not effect.hex]
            ref.fight.map, ref.fight.zones = ["." * _RANGE] * (board.LARGEST + 2), []
            ref.fight.pairs = {}
            for who in ref.fight.combatants:
                who.hex = ""
            ref.index()

    def harm(self, id: str, weapon: Weapon, distance: int) -> float | None:
        ref, who, victim = self.ref, self.ref.who(id), self.victim
        if ref.field:
            sizes, row = (board.size(ref, victim), board.size(ref, who)), board.LARGEST // 2 + 1
            column = min(_RANGE - 6, 5 + distance + sizes[0] // 2 + (sizes[1] - 1) // 2)
            victim.hex, victim.facing = hexes.name(hexes.cell(5, row)), "e"
            who.hex, who.facing = hexes.name(hexes.cell(column, row)), "w"
        elif fact := ref.rules.file.map.distance:
            parts.remember(ref, id, victim.id, fact, distance * ref.rules.file.map.scale)
        found = _mean_harm(ref, who, victim, weapon)
        who.hex = ""
        return found

    def share_in(self, twist: Twist, id: str, usual: float) -> float:
        """What is left of a foe's `usual` harm while the victim is in this twist, such as smoke."""
        own, self.victim.features = (
            self.victim.features,
            [*self.victim.features, hazards.lent(twist)],
        )
        self.ref.index()
        found = max(self.profiles(id)[0], default=0)
        self.victim.features = own
        self.ref.index()
        return found / usual if usual else 1

    def profiles(self, id: str) -> tuple[Profile, Profile]:
        """Of a whole turn's attacks, and of its best one alone.

        The opponents' own figures say where a weapon's harm changes, and the rules say to what.
        """
        ref, who, weapons = self.ref, self.ref.who(id), []
        if lasting.barred(ref, who, frozenset(["attack"])):
            return (), ()
        for weapon, guesses in strength.arms(ref, who).weapons:
            farthest = {guess: distance for distance, guess in enumerate(guesses) if guess}
            ruled = {guess: self.harm(id, weapon, far) for guess, far in farthest.items()}
            weapons.append([guess if (h := ruled.get(guess)) is None else h for guess in guesses])
        count = int(Scope(ref, who)(ref.rules.file.tactics.weapons))
        ranked = [sorted(harms, reverse=True) for harms in zip(*weapons, strict=True)]
        return tuple(sum(one[:count]) for one in ranked), tuple(one[0] for one in ranked)


class _Move(NamedTuple):
    """How far a foe may go, and what it can do afterwards."""

    name: str
    length: int
    profile: Profile
    cells: list[int]
    corners: list[int]  # The farthest that it gets each way, from which it may see round things.


class Threat:
    """One foe, as a danger to one victim."""

    def __init__(self, ref: Referee, who: Combatant, victim: Combatant, trial: _Range) -> None:
        self.ref, self.who, self.victim, self.role = (
            ref,
            who,
            victim,
            strength.role_played(ref, who),
        )
        self.spot, self.size = board.spot(ref, who), board.size(ref, victim)
        self.profile, single = trial.profiles(who.id)
        scope, tactics = Scope(ref, who), ref.rules.file.tactics
        held = lasting.barred(ref, who, frozenset(["move", "movement"]))
        speed, rush = (
            0 if held else min(100, int(scope(n))) for n in (tactics.speed, tactics.rush)
        )
        self._moves = [self._move("move", speed, self.profile)]
        self._moves += [self._move("rush", rush, single)] if rush > speed else []
        self.reach = set(self._moves[-1].cells)
        self._through = 1 - tactics.cover
        self._shelters = [
            (
                board.zone_cells(zone.area),
                trial.share_in(twist, who.id, max(self.profile, default=0)),
            )
            for twist, zone in hazards.under_way(ref)
            if zone.area and twist.rules and not twist.terrain
        ]

    def _move(self, name: str, length: int, profile: Profile) -> _Move:
        """Its victim is in nobody's way, since it may be anywhere by then."""
        ref, spot = self.ref, self.spot
        if not (ref.field and spot):
            return _Move(name, length, profile, [], [])
        scope, moves = Scope(ref, self.who), Moves(points=length)
        at, self.victim.hex = self.victim.hex, ""
        crowd = routes.crowd(scope, self.who, moves, spot)
        self.victim.hex = at
        found = paths.reach(ref.field, spot[:2], routes.gait(scope, self.who, moves), crowd)
        cells = list(dict.fromkeys(cell for cell, _ in found.cost))
        corners = {
            min(cells, key=partial(hexes.distance, spot.cell + 40 * by)) for by in hexes.STEPS
        }
        return _Move(name, length, profile, cells, sorted(corners))

    def _from(self, cell: int, there: Spot, profile: Profile) -> float:
        assert self.spot and self.ref.field
        here = Spot(cell, 0, self.spot.size)
        distance = board.distance(here, there)
        if not (distance and (harm := strength.at(profile, distance))):
            return 0
        view = board.view(self.ref.field, here, there)
        cover = view.cover + view.between if distance > 1 else 0
        return harm * self._through**cover if view.sight else 0

    def _after(self, move: _Move, there: Spot, distance: int, least: float) -> float:
        """From the few places that promise most, unless none could beat the `least`."""
        if max(move.profile[max(1, distance - move.length) :], default=0) <= least:
            return 0
        length, cell = hexes.length, there.cell
        gaps = sorted((length(one - cell), one) for one in move.cells)
        nearest = [one for gap, one in gaps if gap >= self.size][:_SIGHT_LINES]
        best = max((self._from(one, there, move.profile) for one in nearest), default=0)
        return best or max(self._from(one, there, move.profile) for one in move.corners)

    def at(self, cell: int | None) -> Share:
        """Its most dangerous course. With no cell, it goes by the distance that is remembered."""
        there = Spot(cell, 0, self.size) if cell is not None else None
        if there and self.spot:
            distance = board.distance(self.spot, there)
            harm = self._from(self.spot.cell, there, self.profile)
        else:
            distance = routes.apart(self.ref, self.who, self.victim) or 1
            harm = strength.at(self.profile, distance)
        best = Share(harm, "", harm)
        for move in self._moves:
            weight = _WEIGHTS[move.name]
            if there and self.spot:
                harm = self._after(move, there, distance, best.danger / weight)
            else:
                harm = max(move.profile[max(1, distance - move.length) : distance + 1], default=0)
            if weight * harm > best.danger:
                best = Share(harm, move.name, weight * harm)
        left = prod(share for cells, share in self._shelters if cell in cells)
        return Share(best.harm * left, best.after, best.danger * left)


class Threats:
    """All that threatens one combatant. It holds while the fight stays as it is."""

    def __init__(self, ref: Referee, victim: Combatant) -> None:
        hidden, victim.hidden = victim.hidden, False  # One knows of oneself.
        try:
            self.ref, open_ground = _as_known(ref), _Range(ref, victim.id)
        finally:
            victim.hidden = hidden
        self.victim = victim = self.ref.who(victim.id)
        self.foes = [
            Threat(self.ref, who, victim, open_ground)
            for who in self.ref.fighting()
            if who.side != victim.side and not (is_object(who) or lasting.beaten(self.ref, who))
        ]
        self.foes.sort(key=lambda foe: routes.apart(self.ref, foe.who, victim))
        self._shares: dict[int | None, list[Share]] = {}
        self._intents: dict[str, Intent | None] = {}
        self._original = ref

    def shares(self, cell: int | None) -> list[Share]:
        """One for each of `foes`."""
        if cell not in self._shares:
            self._shares[cell] = [foe.at(cell) for foe in self.foes]
        return self._shares[cell]

    def harm(self, cell: int | None) -> float:
        """If every foe that could attack it there did."""
        return sum(share.harm for share in self.shares(cell))

    def level(self, cell: int | None, only: Threat | None = None) -> int:
        """From 0, for no danger, to 9, for all of them or the `only` one at their worst."""
        pairs = [
            pair
            for pair in zip(self.foes, self.shares(cell), strict=True)
            if only in (None, pair[0])
        ]
        danger = sum(share.danger for _, share in pairs)
        worst = sum(max(foe.profile, default=0) for foe, _ in pairs)
        return max(1, min(9, round(9 * danger / worst))) if danger else 0

    def intent(self, who: Combatant) -> Intent | None:
        """None for one that a person runs."""
        if who.id not in self._intents:
            self._intents[who.id] = _intent(self._original, who.id) if who.run_by == "app" else None
        return self._intents[who.id]


def _intent(ref: Referee, id: str) -> Intent:
    """Its next turn is begun on a copy, with everyone standing still and nobody reacting."""
    ref = _as_known(ref)
    who, mind, other = ref.who(id), Opponent(), ""
    previews.ask_everyone(ref)
    who.run_by, who.dice = "app", None
    if who.turns_this_round:
        pools.refresh(ref, who, "round-start")
    start = board.spot(ref, who)

    def moved() -> Spot | None:
        spot = board.spot(ref, who, Act("", id))
        return spot if spot and start and spot.cell != start.cell else None

    with suppress(RoundkeeperError):
        ref.index()
        turns.start(ref, who)
        ref.run()
        for _ in range(_DECISIONS):
            while isinstance(ref.question, Reacting):
                ref.run(DECLINED)
            if not (isinstance(ref.question, Acting) and ref.question.who == id):
                break
            command = mind.act(ref, who).command
            if isinstance(command, c.Flee):
                return Intent("flees")
            if not isinstance(command, c.Do | c.Plan) or command.part is None:
                break
            part = command.part
            rule, target = parts.rule_for(ref, who, part.action), ref.find([*part.targets, ""][0])
            if target and target.side != who.side and rule.spec.attack:
                return Intent(_with(rule.name, part.weapons), target.id, moved(), True)
            if not (rule.spec.moves or other):
                other = f"{rule.name}{f' at {target.name}' if target else ''}"
            dispatch.play(ref, command)
    if other or not (to := moved()):
        return Intent(other or "waits", to=moved(), strikes=bool(other))
    quarry = next(iter(Outlook(ref, who).foes.values()), None)
    there = board.spot(ref, quarry.who) if quarry else None
    if quarry and there and start and board.distance(to, there) < board.distance(start, there):
        return Intent("closes in", quarry.who.id, to)
    return Intent("moves", to=to)


def _with(action: str, weapons: list[str]) -> str:
    return f"{len(weapons)} weapons" if weapons[2:] else " and ".join(weapons) or action


def provoked_by_moving(ref: Referee, who: Combatant) -> set[int]:
    """The same for its plainest move, if it could make one now."""
    if not (isinstance(ref.question, Acting) and ref.active is who and board.spot(ref, who)):
        return set()
    kind = c.Plan if ref.rules.file.order.declare else c.Do
    for rule in filter(is_move, ref.rules.actions_of(who).values()):
        preview = previews.preview(ref, command := kind(c.Part(rule.id)))
        if (
            rule.on_turn
            and preview.prospects
            and not budget.spent(ref, who, rule, preview.first.act)
        ):
            return provoking(ref, command, preview.first)
    return set()


def provoking(ref: Referee, command: c.Do | c.Plan, one: Prospect) -> set[int]:
    """The cells to which the move of `one` would draw a foe's attack.

    Moves that pass and end equally near each foe are taken to draw the same.
    """
    moves, part, who = one.rule.spec.moves, command.part, ref.who(one.act.who)
    mapped = routes.reach(one.scope, one.act, moves) if moves and part else None
    if mapped is None or part is None:
        return set()
    (start, reach), found = mapped, set()
    foes = [at for other, at in board.tokens(ref) if other.side != who.side and not other.hidden]
    draws: dict[object, bool] = {}
    for cell, pose in {pose[0]: pose for pose in reversed(reach.cost)}.items():
        if cell == start.cell:
            continue
        way = [Spot(*step, start.size) for step in reach.path(pose)]
        gaps = [[min(_NEAR, board.distance(step, foe)) for step in way] for foe in foes]
        if (kind := tuple((min(gap), gap[-1]) for gap in gaps)) not in draws:
            asked = msgspec.structs.replace(part, to=hexes.name(cell), face="", toward="")
            preview = previews.preview(ref, msgspec.structs.replace(command, part=asked))
            if not preview.legal:
                continue
            draws[kind] = any(drawn.hostile for drawn in preview.provoked)
        found |= {cell} if draws[kind] else set()
    return found
