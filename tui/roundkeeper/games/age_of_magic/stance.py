"""How an opponent stands for one decision: the blows each way, and what its AP are worth."""

from functools import lru_cache
from math import ceil, exp

import msgspec

from ...engine.base.lazy import lazy
from ...engine.grid import hexes
from ...engine.maps import board
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant
from ...opponents.outlook import Outlook, is_object
from ...opponents.wits import by_wits
from . import arms, fighters, hexwork
from .fighters import Blow, Fighter, usable
from .hexwork import BEHIND, FACINGS, FRONT, Floor
from .shapes import Weapon
from .wounds import USUAL_PLACE

# By wits, how much harm avoided counts against harm done, before its role's caution.
_CARE = 0, 0.3, 0.5
_MOST_KEPT, _MOST_BLOWS = 6, 4
_AGAIN = 0.8  # Of a blow's worth, for a further one, which may find the foe gone.


class Attack(msgspec.Struct, frozen=True):
    blow: Blow = Blow()  # No harm if it cannot land.
    side: int = FRONT


NO_ATTACK = Attack()


class Intent:
    """How it plays and whom it wants. Any but a veteran settles these once for its phase."""

    def __init__(self, outlook: Outlook, stamp: object) -> None:
        self.role, self.stamp = outlook.role, stamp
        self.care = by_wits(outlook.who, *_CARE) + self.role.caution / 2
        self.pulls: dict[Combatant, float] = {}


class Stance:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.ref, self.who = outlook, outlook.ref, outlook.who
        self.ap = int(self.who.stats["ap"])
        self.here = board.spot(self.ref, self.who)
        self._fighters: dict[Combatant, Fighter] = {}
        self._flurries: dict[tuple[float, int, int], float] = {}
        self._attacks: dict[tuple[str, str, str, str], Attack] = {}
        self._harms: dict[tuple[Combatant, Combatant, int], float] = {}
        self.me = self.fighter(self.who)

    def fighter(self, who: Combatant) -> Fighter:
        found = self._fighters.get(who)
        if found is None:
            found = self._fighters[who] = fighters.of(self.ref, who)
        return found

    @lazy
    def intent(self) -> Intent:
        ref, who = self.ref, self.who
        stamp = ref.fight.round, who.turns_begun
        found: Intent | None = ref.remembered.get(slot := f"{who.id} intends")
        if found is None or found.stamp != stamp or who.wits == "veteran":
            found = ref.remembered[slot] = Intent(self.outlook, stamp)
        return found

    @lazy
    def pulls(self) -> dict[Combatant, float]:
        """How much it wants each foe, the most wanted first."""
        intent = self.intent
        if intent.pulls.keys() != self.gaps.keys():
            intent.pulls = {foe.who: foe.pull for foe in self.outlook.foes.values()}
        return intent.pulls

    @lazy
    def gaps(self) -> dict[Combatant, int]:
        """The hexes to each foe that it knows of."""
        side = self.who.side
        return {
            one: self._gap(one)
            for one in self.ref.fighting()
            if one.side != side and not (one.hidden or (one.summoned and is_object(one)))
        }

    def _gap(self, foe: Combatant) -> int:
        if self.here and foe.hex:
            return hexes.length(hexes.named(foe.hex) - self.here.cell) or 1
        return ceil(fact_of(self.ref, self.who, foe, "range", None)) or 1

    @lazy
    def floor(self) -> Floor:
        assert self.ref.field
        return Floor(self.ref, self.ref.field, self.who)

    def attack(self, act: Act, foe: Combatant, weapon: Weapon) -> Attack:
        key = act.action, act.window, foe.id, weapon["name"]
        if key not in self._attacks:
            rule, found = self.ref.rule(act), NO_ATTACK
            weapon = arms.stretched(Scope(self.ref, self.who, foe, act), weapon)
            side = self.side(foe, weapon, "steps" in rule.tags, "melee" in rule.tags)
            if side is not None and usable(weapon):
                name = weapon["name"] if rule.spec.weapons else ""
                blow = self.me.against(self.fighter(foe), rule.id, name, side, act.window)
                found = Attack(blow, side)
            self._attacks[key] = found
        return self._attacks[key]

    def usual_harm(self, who: Combatant, foe: Combatant, side: int = FRONT) -> float:
        """Of anyone's best blow with their usual weapon."""
        if (key := (who, foe, side)) not in self._harms:
            one = self.fighter(who)
            blow = one.against(self.fighter(foe), one.usual.action, one.usual.weapon, side, "")
            self._harms[key] = blow.harm
        return self._harms[key]

    def side(self, foe: Combatant, weapon: Weapon, steps: bool, melee: bool = True) -> int | None:
        """The foe's side that an attack would come from, if it could be made."""
        gap = self.gaps.get(foe)
        if gap is None:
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

    def aim(self, blow: Blow) -> str:
        return USUAL_PLACE if self.who.wits == "green" else blow.aim

    def why_strike(self, foe: Combatant | None, attack: Attack) -> str:
        blow, side = attack.blow, attack.side
        if foe is None or foe.id not in self.outlook.foes:
            return "it has the chance"
        if not self.fighter(foe).ap:
            why = f"{foe.name} has no AP to defend with"
        elif side != FRONT:
            why = f"it is {'behind' if side == BEHIND else 'on the flank of'} {foe.name}"
        else:
            why = f"{foe.name} is {self.outlook.about(self.outlook.foes[foe.id])}"
        if blow.dice != self.me.dice:
            return f"{why}; it gambles on {blow.dice} dice"
        return why + f"; it can risk the {blow.aim}" * (self.aim(blow) != USUAL_PLACE)

    def _blows_expected(self, foe: Fighter, gap: int, share: float, to_come: bool) -> float:
        """How many attacks it may yet take from this foe in this round."""
        weapon = foe.weapon
        if weapon is None:
            return 0
        walk = 0 if weapon["missile"] else max(0, gap - weapon["reach"]) // 2
        count: int = max(0, foe.ap - walk) // weapon["ap"]
        if not weapon["missile"] and gap <= weapon["reach"] + 1:
            return count * max(share, 0.7) if to_come else min(count, 1) * 0.5
        return count * share if to_come else 0

    @lazy
    def _kept(self) -> list[float]:
        """The harm that each AP kept in hand is likely to avoid, the best first."""
        active, share = self.ref.active, 0.0
        expected = defended = soaked = 0.0
        for foe, gap in self.gaps.items():
            if foe.stats["ap"] < 1:
                continue
            other, to_come = self.fighter(foe), not foe.turns_this_round or foe is active
            share = share or 1 / (1 + len(self.outlook.friends))
            if count := self._blows_expected(other, gap, share, to_come):
                by_defence, by_soak = self.me.savings(other)
                expected += count
                defended += count * by_defence
                soaked += count * by_soak
        if not expected:
            return []
        care = self.intent.care / expected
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
        total = least * (int(cost) - len(kept))
        for worth in kept:
            total += worth if worth > least else least
        return total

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
