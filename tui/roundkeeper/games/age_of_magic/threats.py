"""The attack or the wound that an opponent is answering, and what each answer is worth."""

from ...engine.base.lazy import lazy
from ...engine.reactions.offers import trigger_of
from ...engine.state.fight import Act, Combatant
from . import arms, reckoning, wounds
from .fighters import Guard
from .hexwork import FACINGS
from .shapes import marks, weapon_named
from .stance import Stance
from .wounds import USUAL_PLACE

_FOLLOWED = ("block", "parry", "side-step-dodge")
_LATER = 0.5  # Of an attack's worth, for the AP that might be spent on one in its own phase.


class Threat:
    def __init__(self, stance: Stance, foe: Combatant, attack: Act) -> None:
        self.stance, self.me, self.by = stance, stance.me, stance.fighter(foe)
        self.strike = self.by.strike_of(self.me, attack)
        self.aim = marks(attack).get("aim", USUAL_PLACE)
        self._outlays: dict[float, float] = {}

    @lazy
    def _reply(self) -> tuple[float, int]:
        """The harm and cost of its usual blow back at the attacker."""
        stance, foe, weapon = self.stance, self.by.who, self.me.weapon
        if not weapon or weapon["missile"] or stance.gaps.get(foe, 1000) > weapon["reach"]:
            return 0, 1
        return stance.usual_harm(stance.who, foe), weapon["ap"]

    def _outlay(self, cost: float) -> float:
        """AP spent on a reaction are lost to later defences, and to a phase that is to come."""
        if cost not in self._outlays:
            stance = self.stance
            over = stance.who.turns_this_round and stance.who is not stance.ref.active
            harm, each = (0, 1) if over else self._reply
            self._outlays[cost] = stance.price(cost, _LATER * harm / each)
        return self._outlays[cost]

    def _follows(self, guard: Guard) -> bool:
        """A block binds the item that makes it."""
        weapon = self.me.weapon
        if guard.action not in _FOLLOWED or not weapon:
            return False
        held = guard.action == "block" and weapon_named(self.me.who, guard.weapon)
        bound = held and arms.item(held) == arms.item(weapon)
        return not bound and guard.cost + weapon["ap"] <= self.stance.ap

    def worth(self, guard: Guard) -> float:
        """With the follow-on that it may earn, less what its AP are worth."""
        outlay = self._outlay(guard.cost)
        if not self._follows(guard):
            return guard.avoids - outlay
        harm, each = self._reply
        more = max(0, harm - self._outlay(guard.cost + each) + outlay) if harm else 0
        return guard.avoids + guard.works * more - outlay

    def faced(self) -> float:
        """Of turning round, with the best defence that it could then afford."""
        me, blow = self.me, (self.by, self.strike, self.aim)
        defence, cost = me.best_defence(self.by, self.strike, me.ap - 1)
        turned = me.suffers(*blow, defence, me.ap > cost + 1)
        return me.suffers(*blow, None, me.ap > 0).harm - turned.harm - self._outlay(cost + 1)

    def clash(self, act: Act, weapon: str, side: int, cost: float) -> float:
        """Of meeting it with an attack, against doing nothing about it."""
        me, foe, left = self.me, self.by, int(self.stance.ap - cost)
        if left < 0:
            return 0
        ours = me.strike(foe, act.action, weapon, FACINGS[side], act.window)
        gain = me.clash(foe, ours, self.strike, self.aim, min(left, 1), foe.ap > 0)
        return gain - self._outlay(cost)


def to(stance: Stance) -> Threat | None:
    """That which opened the window."""
    attack = trigger_of(stance.ref, stance.ref.window)
    foe = stance.ref.find(attack.who)
    return Threat(stance, foe, attack) if foe else None


def soaked(stance: Stance) -> float:
    """The harm that a Soak would take off the wound just dealt."""
    ref, me = stance.ref, stance.me
    blow = wounds.fresh(ref, me.who)
    if blow is None or blow["level"] == wounds.UNSTATED:
        return reckoning.OUT  # The table has not said how bad it is.
    hit = ref.find(blow["by"]), blow["type"], blow["place"]
    worths, after = me.worths(*hit, False), me.worths(*hit, True)
    level = wounds.levels(ref).index(blow["level"])
    # Even where it will be put out anyway, it would rather live.
    return worths[level] - after[level] + (reckoning.OUT if level == len(worths) - 1 else 0)
