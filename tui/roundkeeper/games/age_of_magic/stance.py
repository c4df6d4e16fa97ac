"""How an opponent stands for one decision: the blows each way, and what its AP are worth."""

from functools import lru_cache
from math import exp
from typing import NamedTuple

from ...engine.base.lazy import lazy
from ...engine.grid import hexes
from ...engine.maps import board
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant
from ...opponents.outlook import Outlook, is_object
from ...opponents.wits import by_wits
from . import arms, hexwork
from .fighters import Blow, Fighter, usable
from .hexwork import BEHIND, FACINGS, FRONT, Floor
from .shapes import Weapon

_CARE = 0.5  # How much harm avoided counts against harm done, before its role's caution.
_MOST_KEPT, _MOST_BLOWS = 6, 4
_AGAIN = 0.8  # Of a blow's worth, for a further one, which may find the foe gone.


class Attack(NamedTuple):
    blow: Blow = Blow()  # No harm if it cannot land.
    side: int = FRONT


NO_ATTACK = Attack()


class Stance:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.ref, self.who = outlook, outlook.ref, outlook.who
        self.ap = int(self.who.stats["ap"])
        self.here = board.spot(self.ref, self.who)
        self._fighters: dict[str, Fighter] = {}
        self._flurries: dict[tuple[float, int, int], float] = {}
        self._attacks: dict[tuple[str, str, str, str], Attack] = {}

    def fighter(self, who: Combatant) -> Fighter:
        if who.id not in self._fighters:
            self._fighters[who.id] = Fighter(self.ref, who)
        return self._fighters[who.id]

    @lazy
    def me(self) -> Fighter:
        return self.fighter(self.who)

    @lazy
    def gaps(self) -> dict[Combatant, int]:
        """The hexes to each foe that it knows of."""
        here, found = self.here, {}
        for one in self.ref.fighting():
            if one.side != self.who.side and not (one.hidden or is_object(one)):
                mapped = here and one.hex and hexes.distance(here.cell, hexes.named(one.hex))
                found[one] = mapped or self.outlook.distance(one)
        return found

    @lazy
    def floor(self) -> Floor:
        assert self.ref.field
        return Floor(self.ref, self.ref.field, self.who)

    def attack(self, act: Act, foe: Combatant, weapon: Weapon) -> Attack:
        key = act.action, act.window, foe.id, weapon["name"]
        if key not in self._attacks:
            rule, found = self.ref.rule(act), NO_ATTACK
            weapon = arms.stretched(Scope(self.ref, self.who, foe, act), weapon)
            if (side := self._side(rule.tags, foe, weapon)) is not None:
                other, name = self.fighter(foe), weapon["name"] if rule.spec.weapons else ""
                strike = self.me.strike(other, rule.id, name, FACINGS[side], act.window)
                found = Attack(self.me.against(other, strike), side)
            self._attacks[key] = found
        return self._attacks[key]

    def usual_harm(self, who: Combatant, foe: Combatant, side: int = FRONT) -> float:
        """Of anyone's best blow with their usual weapon."""
        one, other = self.fighter(who), self.fighter(foe)
        return one.against(other, one.usual_strike(other, FACINGS[side])).harm

    def _side(self, tags: frozenset[str], foe: Combatant, weapon: Weapon) -> int | None:
        gap, steps, melee = self.gaps.get(foe), "steps" in tags, "melee" in tags
        if gap is None or not usable(weapon):
            return None
        if gap > (weapon["reach"] + steps if melee else weapon["range"] or gap):
            return None
        here, there = self.here, board.spot(self.ref, foe)
        if here is None or there is None:
            return FACINGS.index(self.me.fact(self.fighter(foe), "facing"))
        if steps:
            stride = self.floor.advance(here.cell, here.faces, there, weapon["reach"])
            return stride.side if stride else None
        if hexwork.side(there.cell - here.cell, here.faces) == BEHIND:
            return None
        if gap > 1 and not fact_of(self.ref, self.who, foe, "sight", None):
            return None
        return hexwork.side(here.cell - there.cell, there.faces)

    def _blows_expected(self, foe: Combatant, gap: int, share: float) -> float:
        """How many attacks it may yet take from this foe in this round."""
        weapon = self.fighter(foe).weapon
        if weapon is None:
            return 0
        to_come = not foe.turns_this_round or foe is self.ref.active
        walk = 0 if weapon["missile"] else max(0, gap - weapon["reach"]) // 2
        count: int = max(0, int(foe.stats["ap"]) - walk) // weapon["ap"]
        if not weapon["missile"] and gap <= weapon["reach"] + 1:
            return count * max(share, 0.7) if to_come else min(count, 1) * 0.5
        return count * share if to_come else 0

    @lazy
    def _kept(self) -> list[float]:
        """The harm that each AP kept in hand is likely to avoid, the best first."""
        me, share = self.me, 1 / (1 + len(self.outlook.friends))
        expected = defended = soaked = 0.0
        for foe, gap in self.gaps.items():
            if foe.stats["ap"] and (count := self._blows_expected(foe, gap, share)):
                other = self.fighter(foe)
                by_defence, by_soak = me.savings(other, other.usual_strike(me))
                expected += count
                defended += count * by_defence
                soaked += count * by_soak
        if not expected:
            return []
        care = (by_wits(self.who, 0, _CARE, _CARE) + self.outlook.role.caution / 2) / expected
        found, exactly, more = [], exp(-expected), 1.0
        for count in range(1, _MOST_KEPT // 2 + 1):
            more, exactly = more - exactly, exactly * expected / count
            found += [care * more * defended, care * more * soaked / count]
        return sorted(found, reverse=True)

    def price(self, cost: float, least: float = 0) -> float:
        """What it gives up by spending so many AP, each of which is worth at `least` so much."""
        left = max(0, self.ap - int(cost))
        kept = self._kept[left : self.ap] if left < _MOST_KEPT else []
        if not least:
            return sum(kept)
        return sum(max(worth, least) for worth in kept) + least * (int(cost) - len(kept))

    def flurry(self, harm: float, cost: int, spent: int) -> float:
        """The worth of as many blows as pay for their AP, once so many have been `spent`."""
        if (known := self._flurries.get(key := (harm, cost, spent))) is not None:
            return known
        best, worth, cost = 0.0, harm, max(cost, 1)
        sunk = self.price(spent) if spent else 0
        for total in range(spent + cost, min(self.ap, spent + _MOST_BLOWS * cost) + 1, cost):
            if (net := worth - self.price(total) + sunk) <= best:
                break
            best, worth = net, worth + _AGAIN * harm
        self._flurries[key] = best
        return best


# Every function that a decision's tactics call asks for the same one.
stance_of = lru_cache(maxsize=1)(Stance)
