"""The fight as one opponent sees it: never a hidden combatant, a secret order or a die to come."""

import msgspec

from ..engine.base.lazy import lazy
from ..engine.effects import lasting
from ..engine.grid import hexes
from ..engine.maps import routes, sites
from ..engine.runtime.referee import Referee
from ..engine.runtime.scope import Scope
from ..engine.schema.tactics import Role
from ..engine.state.fight import Act, Combatant, Effect, Weapon
from ..engine.views.prospects import Prospect
from . import aims, strength, wits
from .strength import Arms

HOPE = 1.2  # How much better the hasty think that an action may do against a foe not yet weighed.


class Foe(msgspec.Struct):
    who: Combatant
    arms: Arms
    toughness: float
    distance: int
    pull: float = 1  # How much it is wanted as a target; the most wanted has 1.
    hit: float = -1  # Not worked out until it is needed.


def is_object(who: Combatant) -> bool:
    return who.summoned is not None and who.summoned.object


class _Size(msgspec.Struct):
    stamp: object
    figures: tuple[Arms, float]
    effects: list[Effect] | None = None  # Those that it had when `speed` was found.
    speed: int = 0


def _size(ref: Referee, who: Combatant) -> _Size:
    turns = ref.fight.turns
    stamp = who.turns_begun, who.tally.get("taken"), bool(turns) and turns[-1].who == who.id
    known: _Size | None = ref.remembered.get(who.id)
    if known is None or known.stamp != stamp:
        figures = strength.arms(ref, who), strength.toughness(ref, who)
        known = ref.remembered[who.id] = _Size(stamp, figures)
    return known


def sized_up(ref: Referee, who: Combatant) -> tuple[Arms, float]:
    """In a simulation, figures stand until the combatant begins or ends a turn, or is hurt."""
    return _size(ref, who).figures


class Outlook:
    """Holds for one decision. Distances are from the end of any move that is already planned."""

    def __init__(self, ref: Referee, who: Combatant) -> None:
        self.ref, self.who = ref, who
        self.tactics = ref.rules.file.tactics
        self.act = Act("", who.id)
        # It tries less wanted foes only when it must. Veterans, and hints for people, try all.
        self.hasty = who.run_by == "app" and who.wits != "veteran"

    @lazy
    def arms(self) -> Arms:
        if self.who.features or not self.ref.unattended:  # Gear changes weapons within a turn.
            return strength.arms(self.ref, self.who)
        return sized_up(self.ref, self.who)[0]

    @lazy
    def _role(self) -> tuple[str, Role]:
        return strength.role_of(self.ref, self.who, self.arms.ideal)

    @lazy
    def role(self) -> Role:
        role = self._role[1]
        if self.who.wits != "regular":
            role = wits.tempered(self.ref, self.who, role, self.friends)
        return aims.bent(self.ref, self.who, role, self.speed)

    @lazy
    def speed(self) -> int:
        return self.speed_of(self.who)

    def speed_of(self, who: Combatant) -> int:
        known = _size(self.ref, who)
        if known.effects != who.effects:
            known.speed = max(1, min(100, int(Scope(self.ref, who).value(self.tactics.speed))))
            known.effects = who.effects[:]
        return known.speed

    @lazy
    def friends(self) -> list[Combatant]:
        who = self.who
        side = [one for one in self.ref.fighting() if one.side == who.side and one is not who]
        return [one for one in side if not (one.summoned and is_object(one))]

    @lazy
    def foes(self) -> dict[str, Foe]:
        """By id, the most wanted first."""
        ref, who = self.ref, self.who
        found = [
            Foe(one, *_size(ref, one).figures, routes.apart(ref, who, one, self.act) or 1)
            for one in ref.fighting()
            if one.side != who.side
            and not (one.hidden or (one.summoned and is_object(one)))
            and not (one.effects and lasting.beaten(ref, one))
        ]
        focus, ideal = self.role.focus, self.arms.ideal
        quarry = [one.defeat for one in ref.fight.objectives if one.side == who.side]
        for foe in found:
            foe.pull = (
                (foe.arms.power + 0.5) ** focus.dangerous
                / foe.toughness**focus.weak
                / (1 + max(0, foe.distance - ideal) / (2 * self.speed)) ** focus.near
                * (1 + 2 * self.role.objective * (foe.who.id in quarry))
            )
        for foe in found if who.wits == "veteran" else ():
            foe.pull *= wits.draw(ref, who, foe.who)
        found.sort(key=lambda foe: (-foe.pull, foe.distance))
        most = found[0].pull if found else 1
        for foe in found:
            # Even the least wanted foe is worth hitting.
            foe.pull = 0.25 + 0.75 * foe.pull / most
        return {foe.who.id: foe for foe in found}

    @lazy
    def nearest(self) -> int:
        return min([foe.distance for foe in self.foes.values()], default=1000)

    @lazy
    def places(self) -> list[tuple[int, int]]:
        """Where the fight's objectives want it, each as a hex and a reach from there."""
        ref, scope = self.ref, Scope(self.ref, self.who)
        found = aims.places(ref, self.who)
        if not ref.fight.scenario:
            return found
        found += [(one.centre, one.within) for one in sites.laid(ref) if scope(one.site.draws)]
        goal = self.tactics.goal and scope(self.tactics.goal)
        return [(hexes.named(goal.hex), 1)] if isinstance(goal, Combatant) and goal.hex else found

    def distance(self, other: Combatant) -> int:
        return routes.apart(self.ref, self.who, other, self.act) or 1

    def hit(self, foe: Foe) -> float:
        if foe.hit < 0:
            foe.hit = max(0, Scope(self.ref, self.who, foe.who, self.act).value(self.tactics.hit))
        return foe.hit

    @lazy
    def danger(self) -> float:
        """The harm that might come its way in a round, if the foes share their attacks out."""
        threats = (
            strength.at(strength.after_moving(f.arms.profile, self.speed_of(f.who)), f.distance)
            for f in self.foes.values()
        )
        return sum(threats) / (1 + len(self.friends))

    def about(self, foe: Foe) -> str:
        """Why this one, in a few words."""
        foes = list(self.foes.values())
        if len(foes) == 1:
            return "the only foe"
        if any(one.defeat == foe.who.id for one in self.ref.fight.objectives):
            return "the objective"
        others = [one for one in foes if one is not foe]
        if all(foe.toughness < one.toughness for one in others):
            return "nearest to falling"
        if all(foe.arms.power > one.arms.power for one in others):
            return "the most dangerous foe"
        if all(foe.distance <= one.distance for one in others):
            return "the nearest foe"
        return "the best target in reach"

    def says(self, why: str) -> str:
        if self.ref.unattended:  # Nobody reads a forecast's log.
            return ""
        role = f" ({self._role[0]})" if self._role[0] else ""
        return f"{self.who.name}{role}: {why.rstrip('.')}."


def outlook_for(ref: Referee, who: Combatant) -> Outlook:
    """The one for this decision, if there is one already."""
    known = {} if ref.still is None else ref.still
    if (found := known.get((Outlook, who))) is None:
        found = known[Outlook, who] = Outlook(ref, who)
    return found


class Weighing(Scope, kw_only=True):
    """The scope of a tactic, which can see the opponent's outlook as well."""

    outlook: Outlook
    figures: dict[str, float] = {}
    ranked: list[tuple[float, float, Weapon]] | None = None  # Its weapons, each with its harm.
    prospect: Prospect | None = None  # Once the rules have been asked about the act.


def weighing(outlook: Outlook, target: Combatant | None, act: Act, trigger: Act | None) -> Weighing:
    return Weighing(outlook.ref, outlook.who, target, act, trigger, outlook=outlook)
