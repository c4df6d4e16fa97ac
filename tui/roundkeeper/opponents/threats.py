"""What a combatant has to fear, hex by hex, and what each opponent is likely to do next.

It is an estimate. All of it is worked out on copies that hold no hidden combatant, no order that
is yet to be carried out, no twist to come and none of the fight's own dice.
"""

from contextlib import suppress
from typing import NamedTuple

import msgspec

from ..engine.actions import acts, parts
from ..engine.base.errors import RoundkeeperError
from ..engine.effects import lasting, pools
from ..engine.grid import hexes, paths
from ..engine.maps import board, hazards, routes
from ..engine.maps.board import Spot
from ..engine.play import dispatch
from ..engine.runtime.referee import DECLINED, Referee
from ..engine.runtime.scope import Scope
from ..engine.schema.ruleset import Moves
from ..engine.state import commands as c
from ..engine.state.fight import Act, Combatant, Weapon, decode_fight
from ..engine.state.questions import Acting, Reacting
from ..engine.turns import turns
from ..engine.views import previews
from ..engine.views.prospects import Prospect, harm_of
from . import strength
from .mind import Opponent
from .outlook import Outlook, is_object

_DECISIONS = 12  # Of one turn, looked through for the first that is aimed at someone.
_NEAR = 4  # Hexes from a foe within which two moves may differ in what they provoke.
_RANGE = 60  # Of the open ground on which a weapon's harm is asked for.
_SIGHT_LINES = 2


class Share(NamedTuple):
    """What one foe could do to one hex."""

    harm: float = 0
    moves: bool = False  # It would have to move first.


class Intent(NamedTuple):
    deed: str  # "Skirmish with Rifle", or what it does in place of an attack.
    target: str = ""
    to: Spot | None = None  # Where it would do it from, if not from where it is.


def _as_known(ref: Referee) -> Referee:
    """A copy between turns, with only what the players can know."""
    fight = decode_fight(msgspec.json.encode(ref.fight))
    fight.combatants = [who for who in fight.combatants if ref.present(who) and not who.hidden]
    fight.twists = [twist for twist in fight.twists if twist.begun]
    fight.stack, fight.turns, fight.acts, fight.faces = [], [], [], []
    fight.seed = fight.rolled = 0
    return Referee(ref.rules, fight)


def role(ref: Referee, who: Combatant) -> str:
    """That of one whom the app runs."""
    return (
        strength.role_of(ref, who, strength.arms(ref, who).ideal)[0] if who.run_by == "app" else ""
    )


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

    def profile(self, id: str) -> strength.Profile:
        """The opponents' own figures say where a weapon's harm changes; the rules say to what."""
        ref, who, profiles = self.ref, self.ref.who(id), []
        if lasting.barred(ref, who, frozenset(["attack"])):
            return ()
        for weapon, guesses in strength.arms(ref, who).weapons:
            farthest = {guess: distance for distance, guess in enumerate(guesses) if guess}
            ruled = {guess: self.harm(id, weapon, far) for guess, far in farthest.items()}
            profiles.append([guess if (h := ruled.get(guess)) is None else h for guess in guesses])
        count = int(Scope(ref, who)(ref.rules.file.tactics.weapons))
        return tuple(sum(sorted(at, reverse=True)[:count]) for at in zip(*profiles, strict=True))


class Threat:
    """One foe, as a danger to one victim."""

    def __init__(
        self, ref: Referee, who: Combatant, victim: Combatant, open_ground: _Range
    ) -> None:
        self.ref, self.who, self.victim = ref, who, victim
        self.profile, self.role = open_ground.profile(who.id), role(ref, who)
        self.speed = Outlook(ref, who).speed * (not lasting.barred(ref, who, frozenset(["move"])))
        self.spot, self.size = board.spot(ref, who), board.size(ref, victim)
        self.reach = self._reach()
        self._farthest = max((d for d, harm in enumerate(self.profile) if harm), default=0)
        self._through = 1 - ref.rules.file.tactics.cover
        self._corners = self._corners_of_reach()

    def _reach(self) -> set[int]:
        """The cells that one move could take it to. Its victim is in nobody's way."""
        ref, spot = self.ref, self.spot
        if not (ref.field and spot):
            return set()
        scope, moves = Scope(ref, self.who), Moves(points=self.speed)
        at, self.victim.hex = self.victim.hex, ""
        crowd = routes.crowd(scope, self.who, moves, spot)
        self.victim.hex = at
        found = paths.reach(ref.field, spot[:2], routes.gait(scope, self.who, moves), crowd)
        return {cell for cell, _ in found.cost}

    def _corners_of_reach(self) -> list[int]:
        """The farthest that it gets each way, from which it may see round things."""
        if not self.spot:
            return []
        far = (self.spot.cell + 20 * step for step in hexes.STEPS)
        cells = sorted(self.reach)
        return list({min(cells, key=lambda cell: hexes.distance(cell, way)) for way in far})

    def _from(self, cell: int, there: Spot) -> float:
        assert self.spot and self.ref.field
        here = Spot(cell, 0, self.spot.size)
        distance = board.distance(here, there)
        if not (distance and (harm := strength.at(self.profile, distance))):
            return 0
        view = board.view(self.ref.field, here, there)
        ranged = distance > 1
        return float(harm * self._through ** ((view.cover + view.between) * ranged) * view.sight)

    def at(self, cell: int | None) -> Share:
        """With no cell, by the distance that is remembered."""
        if cell is None or self.spot is None:
            distance = routes.apart(self.ref, self.who, self.victim) or 1
            still = strength.at(self.profile, distance)
            best = max(self.profile[max(1, distance - self.speed) : distance + 1], default=0)
            return Share(best, bool(best and not still))
        there = Spot(cell, 0, self.size)
        if board.distance(self.spot, there) > self._farthest + self.speed:
            return Share()
        still = self._from(self.spot.cell, there)
        length = hexes.length
        nearest = sorted(self.reach - {cell}, key=lambda one: length(one - cell))[:_SIGHT_LINES]
        best = max((self._from(one, there) for one in nearest), default=0)
        if not (best or still):
            best = max(self._from(one, there) for one in self._corners)
        return Share(max(still, best), bool(best and not still))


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
        self.hazards = hazards.dangers(self.ref)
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

    def hazard(self, cell: int) -> bool:
        body = hexes.footprint(board.size(self.ref, self.victim))
        return any(cell + part in self.hazards for part in body)

    @property
    def worst(self) -> float:
        """No hex has more harm than this."""
        return sum(max(foe.profile, default=0) for foe in self.foes)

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
                return Intent("flee")
            if not isinstance(command, c.Do | c.Plan) or command.part is None:
                break
            part = command.part
            rule, target = parts.rule_for(ref, who, part.action), ref.find([*part.targets, ""][0])
            if target and target.side != who.side and rule.spec.attack:
                return Intent(_with(rule.name, part.weapons), target.id, moved())
            if not (rule.spec.moves or other):
                other = f"{rule.name}{f' at {target.name}' if target else ''}"
            dispatch.play(ref, command)
    if other or not (to := moved()):
        return Intent(other or "wait", to=moved())
    quarry = next(iter(Outlook(ref, who).foes.values()), None)
    there = board.spot(ref, quarry.who) if quarry else None
    if quarry and there and start and board.distance(to, there) < board.distance(start, there):
        return Intent("closing in", quarry.who.id, to)
    return Intent("move", to=to)


def _with(action: str, weapons: list[str]) -> str:
    return f"{len(weapons)} weapons" if weapons[2:] else " and ".join(weapons) or action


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
