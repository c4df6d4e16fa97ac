"""How an opponent stands for one decision: the blows each way, and what its AP are worth."""

from functools import cached_property, lru_cache
from math import exp

from ...engine.effects import lasting
from ...engine.grid import hexes
from ...engine.maps import board
from ...engine.ruleset.rules import ActionRule
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import fact_of
from ...engine.state.fight import Combatant
from ...opponents.outlook import Outlook
from . import hexwork, reckoning
from .hexwork import BEHIND, FRONT, Floor
from .reckoning import Blow, Strike, Victim
from .shapes import Weapon, carried

REAR = 2  # What the rules add from a rear hex.
_DRAIN = 3  # The worth of each AP that a foe must pay for a defence.
_PATIENCE, _MOST_DICE = 10, 30  # After so many rounds it rolls a die for each round fought.
_CARE = 0.5  # How much harm avoided counts against harm done, before its role's caution.
_PLAIN_ATTACK = "stand-and-attack"
_MOST_KEPT, _MOST_BLOWS = 6, 4
_AGAIN = 0.8  # Of a blow's worth, for a further one, which may find the foe gone.


def usable(weapon: Weapon) -> bool:
    return weapon["ready"] and not (weapon["shield"] or weapon["lodged_in"])


class Fighter:
    def __init__(self, ref: Referee, who: Combatant) -> None:
        self.who, self.ap = who, int(who.stats["ap"])
        self.figures, self.penalty = reckoning.figures(ref, who), reckoning.penalty(ref, who)
        self.daring = min(ref.fight.round, _MOST_DICE) if ref.fight.round > _PATIENCE else 0
        self.aiming = bool(who.effects) and lasting.has(ref, who, "aiming")

    @cached_property
    def weapon(self) -> Weapon | None:
        """The one that it is likeliest to use."""
        found = [weapon for weapon in carried(self.who) if usable(weapon)]
        return max(found, key=lambda w: (w["damage"] + w["attack"]) / (w["ap"] + 3), default=None)

    @property
    def strike(self) -> Strike:
        assert self.weapon
        return self.figures.strike(_PLAIN_ATTACK, self.weapon["name"])

    def victim(self, soaks: bool) -> Victim:
        return Victim(self.figures, self.penalty, self.who.stats["impairment"], soaks)

    @property
    def unguarded(self) -> float:
        return 0 if self.aiming else self.figures.unguarded + self.penalty

    def best_defence(self, ap: int) -> tuple[float, int]:
        """Its basic value and its cost."""
        own = self.figures
        if ap < 1:
            return self.unguarded, 0
        cheap = max(own.dodge, own.block)
        value, cost = (own.parry, 2) if ap >= 2 and own.parry > cheap + 1 else (cheap, 1)
        return value + self.penalty, cost

    def against(self, strike: Strike, foe: "Fighter", side: int, bonus: float) -> Blow:
        """Its best blow, if the foe defends as well as it can."""
        ap = foe.ap - (side == BEHIND)
        defence, cost = foe.best_defence(ap)
        edge = bonus - defence + (REAR if side != FRONT and not cost else 0)
        if self.daring > strike.dice:
            strike = strike._replace(dice=self.daring)
        harm, *rest = reckoning.best_blow(strike, self.penalty, edge, foe.victim(ap > cost))
        if strike.attack + self.penalty + bonus >= foe.unguarded:
            harm += _DRAIN * (foe.ap - ap + cost)
        return Blow._make((harm, *rest))


class Stance:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.ref, self.who = outlook, outlook.ref, outlook.who
        self.ap = int(self.who.stats["ap"])
        self.here = board.spot(self.ref, self.who)
        self._fighters: dict[str, Fighter] = {}
        self._blows: dict[tuple[str, str, str], tuple[Blow, int]] = {}

    def fighter(self, who: Combatant) -> Fighter:
        if who.id not in self._fighters:
            self._fighters[who.id] = Fighter(self.ref, who)
        return self._fighters[who.id]

    @cached_property
    def me(self) -> Fighter:
        return self.fighter(self.who)

    @cached_property
    def gaps(self) -> dict[Combatant, int]:
        """The hexes to each foe that it knows of."""
        here, found = self.here, {}
        for one in self.ref.fighting():
            if one.side != self.who.side and not one.hidden:
                mapped = here and one.hex and hexes.distance(here.cell, hexes.named(one.hex))
                found[one] = mapped or self.outlook.distance(one)
        return found

    @cached_property
    def floor(self) -> Floor:
        assert self.ref.field
        return Floor(self.ref, self.ref.field, self.who)

    def blow(self, rule: ActionRule, foe: Combatant, weapon: Weapon) -> tuple[Blow, int]:
        """An attack and the side that it comes from. No harm if it cannot land."""
        key = rule.id, foe.id, weapon["name"]
        if key not in self._blows:
            side, found = self._side(rule, foe, weapon), Blow()
            if side is not None:
                bonus = 0.0
                if "melee" not in rule.tags:
                    cover = fact_of(self.ref, self.who, foe, "cover", None)
                    bonus = cover * self.ref.setting("cover_modifier")
                strike = self.me.figures.strike(
                    rule.id, weapon["name"] if rule.spec.weapons else ""
                )
                found = self.me.against(strike, self.fighter(foe), side, bonus)
            self._blows[key] = found, side or FRONT
        return self._blows[key]

    def _side(self, rule: ActionRule, foe: Combatant, weapon: Weapon) -> int | None:
        gap, steps, melee = self.gaps.get(foe), "steps" in rule.tags, "melee" in rule.tags
        if gap is None or not usable(weapon):
            return None
        if gap > (weapon["reach"] + steps if melee else weapon["range"] or gap):
            return None
        here, there = self.here, board.spot(self.ref, foe)
        if here is None or there is None:
            return FRONT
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

    @cached_property
    def _kept(self) -> list[float]:
        """The harm that each AP kept in hand is likely to avoid, the best first."""
        me, share = self.me, 1 / (1 + len(self.outlook.friends))
        expected = defended = soaked = 0.0
        bare, tough = me.victim(False), me.victim(True)
        guard = -me.best_defence(1)[0]
        for foe, gap in self.gaps.items():
            if foe.stats["ap"] and (count := self._blows_expected(foe, gap, share)):
                strike, penalty = self.fighter(foe).strike, self.fighter(foe).penalty
                guarded = reckoning.blow(strike, penalty, guard, bare, "chest")[0]
                open_ = reckoning.blow(strike, penalty, -me.unguarded, bare, "chest")[0]
                expected += count
                defended += count * (open_ - guarded)
                soaked += count * (
                    guarded - reckoning.blow(strike, penalty, guard, tough, "chest")[0]
                )
        if not expected:
            return []
        care = (_CARE + self.outlook.role.caution / 2) / expected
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
        best, worth, cost = 0.0, harm, max(cost, 1)
        sunk = self.price(spent) if spent else 0
        for total in range(spent + cost, min(self.ap, spent + _MOST_BLOWS * cost) + 1, cost):
            if (net := worth - self.price(total) + sunk) <= best:
                break
            best, worth = net, worth + _AGAIN * harm
        return best


# Every function that a decision's tactics call asks for the same one.
stance_of = lru_cache(maxsize=1)(Stance)
