"""A combatant as an opponent sizes it up. Every roll comes from the functions that play uses."""

from collections.abc import Callable
from functools import lru_cache, wraps
from operator import mul
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from ...engine.base.lazy import lazy
from ...engine.ruleset.rules import Rules
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant
from . import (
    arms,
    chances,
    defences,
    reckoning,
    resisting,
    rolls,
    shock,
    steadiness,
    strikes,
    wounds,
)
from .chances import Throw
from .shapes import Weapon, carried, marks, toggles
from .wounds import USUAL_PLACE

P = ParamSpec("P")
T = TypeVar("T")
_DRAIN = 3  # The worth of each AP that a foe must pay for a defence.
_PATIENCE, _MOST_DICE = 10, 30  # After so many rounds it rolls a die for each round fought.
# More dice are always a little better and the rules set no limit, so it keeps to its usual number
# unless even a hit would do less than _FEEBLE harm. A veteran weighs that gamble for every blow.
_FEEBLE, _GAMBLE = 8, 6
_HOPELESS = 0.005
_MOST_REMEMBERED = 2000
Memory = dict[tuple[object, ...], Any]


class Strike(NamedTuple):
    """An attack being weighed, with the facts that it would be made under."""

    action: str
    weapon: str
    dice: int
    facing: str = "front"
    cover: float = 0
    modifier: float = 0
    window: str = ""
    toggles: tuple[tuple[str, bool], ...] = ()


class Defence(NamedTuple):
    throw: Throw
    cost: int = 0


class Blow(NamedTuple):
    harm: float = 0
    chance: float = 0
    aim: str = USUAL_PLACE
    dice: int = 0


def usable(weapon: Weapon) -> bool:
    return weapon["ready"] and not (weapon["shield"] or weapon["lodged_in"])


class _Known:
    """What has been worked out for every fighter in one state."""

    def __init__(self) -> None:
        self.memory: Memory = {}


@lru_cache(maxsize=512)
def _known(rules: Rules, key: bytes) -> _Known:
    return _Known()


def _remembered(
    work: Callable[Concatenate["Fighter", "Fighter", P], T],
) -> Callable[Concatenate["Fighter", "Fighter", P], T]:
    """For as long as both are in the same state or, unless both are steady, for one decision."""

    @wraps(work)
    def recall(me: "Fighter", foe: "Fighter", /, *given: P.args, **named: P.kwargs) -> T:
        steady = me.known and foe.known
        memory = me.memory if steady else me.passing
        key = work, steady or foe, given
        found: T | None = memory.get(key)
        if found is None:
            if len(memory) > _MOST_REMEMBERED:
                memory.clear()
            found = memory[key] = work(me, foe, *given, **named)
        return found

    return recall


class Fighter:
    """It holds for one decision."""

    def __init__(self, ref: Referee, who: Combatant) -> None:
        self.ref, self.who, self.ap = ref, who, int(who.stats["ap"])
        self.dice: int = who.stats["dice_count"]
        self.daring = min(ref.fight.round, _MOST_DICE) if ref.fight.round > _PATIENCE else 0
        self.passing: Memory = {}

    @lazy
    def known(self) -> _Known | None:
        key = steadiness.key(self.ref, self.who)
        return _known(self.ref.rules, key) if key else None

    @lazy
    def memory(self) -> Memory:
        return self.known.memory if self.known else self.passing

    def _own(self, work: Callable[[], T], key: tuple[object, ...], *context: object) -> T:
        """A roll of its own, which if it is steady is the same whatever the `context`."""
        key = key if self.known else (*key, *context)
        found: T | None = self.memory.get(key)
        if found is None:
            found = self.memory[key] = work()
        return found

    @lazy
    def weapon(self) -> Weapon | None:
        """The one that it is likeliest to use."""
        found = [weapon for weapon in carried(self.who) if usable(weapon)]
        best = max(found, key=lambda w: (w["damage"] + w["attack"]) / (w["ap"] + 3), default=None)
        return best and arms.stretched(Scope(self.ref, self.who), best)

    def fact(self, foe: "Fighter", id: str) -> Any:
        if (key := (id, foe)) not in self.passing:
            self.passing[key] = fact_of(self.ref, self.who, foe.who, id, None)
        return self.passing[key]

    def strike(
        self, foe: "Fighter", action: str, weapon: str, facing: str, window: str = ""
    ) -> Strike:
        """From where it stands, but for the side that the blow comes from."""
        rule = self.ref.rules.action(self.who, action)
        cover = 0 if self.known and rule and "melee" in rule.tags else self.fact(foe, "cover")
        modifier = self.fact(foe, "modifier")
        window = "" if self.known and foe.known else window
        return Strike(action, weapon, self.dice, facing, cover, modifier, window)

    def usual_strike(self, foe: "Fighter", facing: str = "front") -> Strike:
        if (key := (foe, facing)) not in self.passing:
            assert self.weapon
            shoots = self.weapon["missile"] and "snapshot-fire" in self.who.grants
            action = "snapshot-fire" if shoots else "stand-and-attack"
            self.passing[key] = self.strike(foe, action, self.weapon["name"], facing)
        strike: Strike = self.passing[key]
        return strike

    def strike_of(self, foe: "Fighter", attack: Act) -> Strike:
        """One that is under way."""
        facing = self.fact(foe, "facing")
        weapon = attack.weapon or "".join(attack.weapons[:1])
        found = self.strike(foe, attack.action, weapon, facing, attack.window)
        chosen = () if self.known else tuple(toggles(attack).items())
        return found._replace(dice=int(marks(attack).get("dice", self.dice)), toggles=chosen)

    def _act(self, foe: "Fighter", strike: Strike, aim: str) -> Act:
        action, weapon, dice, facing, cover, modifier, window, chosen = strike
        values = {"aim": aim, "dice": dice, "damage_dice": dice, **dict(chosen)}
        values |= {"facing": facing, "cover": cover, "modifier": modifier}
        role = self.ref.rules.file.windows[window].role if window else "action"
        act = Act(
            action, self.who.id, targets=[foe.who.id], values=values, role=role, window=window
        )
        act.target, act.weapons = foe.who.id, [weapon] if weapon else []
        return act

    def _rolls(self, foe: "Fighter", strike: Strike, aim: str) -> tuple[Throw, Throw, str]:
        """Its attack roll, its damage roll with no margin, and that damage's type."""

        def work() -> tuple[Throw, Throw, str]:
            ref, act = self.ref, self._act(foe, strike, aim)
            attack = strikes.attack_roll(ref, act)
            damage = strikes.damage_roll(ref, act, 0, attack.applied)
            return attack.throw, damage.throw, arms.wielded(ref, act)["type"]

        return self._own(work, ("rolls", strike, aim), foe)

    def attack(self, foe: "Fighter", strike: Strike, aim: str = USUAL_PLACE) -> Throw:
        return self._rolls(foe, strike, aim)[0]

    def guard(self, foe: "Fighter", strike: Strike, action: str = "", weapon: str = "") -> Throw:
        """Its roll against a foe's strike, with this defence or with none."""

        def work() -> Throw:
            known = action and self.ref.rules.action(self.who, action)
            act = Act(action, self.who.id, weapons=[weapon] if weapon else []) if known else None
            return defences.roll(self.ref, self.who, act, foe._act(self, strike, USUAL_PLACE)).throw

        return self._own(work, ("guard", action, weapon), foe, strike)

    def best_defence(self, foe: "Fighter", strike: Strike, ap: int) -> Defence:
        def work() -> Defence:
            if ap < 1:
                return Defence(self.guard(foe, strike))
            held = [w["name"] for w in arms.in_hand(self.who) if not w["missile"]]
            cheap = [("jump-back-dodge", ""), *(("block", name) for name in held)]
            found = [Defence(self.guard(foe, strike, *one), 1) for one in cheap]
            if ap >= 2:
                found += [Defence(self.guard(foe, strike, "parry", name), 2) for name in held]
            return max(found, key=lambda one: one.throw.mean - one.cost)

        return self._own(work, ("best", min(max(ap, 0), 2)), foe, strike)

    def _resists(self, foe: "Fighter", strike: Strike, aim: str) -> tuple[float, float]:
        """What comes off the damage of a foe's strike, and what multiplies the rest."""

        def work() -> tuple[float, float]:
            _, damage, type = foe._rolls(self, strike, aim)
            guard = resisting.of(
                self.ref, self.who, aim, type, foe._act(self, strike, aim), damage.mean
            )
            return guard.off, guard.times

        return self._own(work, ("resists", aim), foe, strike)

    def worths(
        self, foe: Combatant | None, type: str, place: str, soaks: bool
    ) -> tuple[float, ...]:
        """What each level of wound would cost it, with or without a Soak."""

        def work() -> tuple[float, ...]:
            ref, who = self.ref, self.who
            if soaks:
                soak = wounds.soak_roll(ref, Act("soak", who.id), foe.id if foe else "")
                return reckoning.soaked(ref.rules, self.worths(foe, type, place, False), soak.throw)
            pain = shock.for_blow(rolls.build(Scope(ref, who, foe), "pain"), type, place)
            pains = tuple(shock.for_blow(pain, level).throw for level in wounds.levels(ref)[1:-1])
            return reckoning.wound_worths(ref.rules, pains, wounds.in_force(ref, who))

        return self._own(work, ("worths", type, place, soaks), foe)

    def _weak_places(self) -> list[str]:
        """A guess at the aims that are worth working out, the easiest first."""

        def work() -> list[str]:
            stats, bonuses = self.who.stats, self.ref.rules.file.tables["aim_damage"]
            soft = {
                at: n - stats["armour_at"].get(at, stats["armour"]) for at, n in bonuses.items()
            }
            weak = [at for at in soft if soft[at] > soft[USUAL_PLACE]]
            return sorted(weak, key=lambda at: -self.ref.rules.lookup("aim_attack", at))

        return self._own(work, ("weak",))

    def wound_chances(
        self, foe: "Fighter", strike: Strike, aim: str, against: Throw, ties: bool
    ) -> list[float]:
        attack, damage, _ = self._rolls(foe, strike, aim)
        off, times = foe._resists(self, strike, aim)
        past = Throw(damage.sides, damage.bonus - off)
        return chances.by_wound(self._scale, attack.less(against), ties, past, times)

    @lazy
    def _scale(self) -> chances.Scale:
        return resisting.scale(self.ref)

    @_remembered
    def blow(
        self, foe: "Fighter", strike: Strike, aim: str, against: Throw, soaks: bool, clash: bool
    ) -> Blow:
        ties = clash or self.ref.setting("ties_hit")
        levels = self.wound_chances(foe, strike, aim, against, ties)
        if (chance := sum(levels)) < _HOPELESS:
            return Blow(0, 0, aim, strike.dice)
        worths = foe.worths(self.who, self._rolls(foe, strike, aim)[2], aim, soaks)
        harm = reckoning.KNOCKED * chance + sum(map(mul, levels, worths))
        return Blow(harm, chance, aim, strike.dice)

    def against(self, foe: "Fighter", strike: Strike) -> Blow:
        """Its best blow, if the foe defends as well as it can."""
        if self.who.wits == "veteran" and max(self.daring, strike.dice) < _GAMBLE:
            both = strike, strike._replace(dice=_GAMBLE)
            blows = (self._against(foe, one, min(foe.ap, 4)) for one in both)
            return max(blows, key=lambda blow: blow.harm)
        if self.daring > strike.dice:
            strike = strike._replace(dice=self.daring)
        return self._against(foe, strike, min(foe.ap, 4))

    @_remembered
    def _against(self, foe: "Fighter", strike: Strike, foe_ap: int) -> Blow:
        ap = foe_ap - (strike.facing == "behind")
        defence, cost = foe.best_defence(self, strike, ap)
        faced = strike._replace(facing="front") if cost else strike
        best = self._best_blow(foe, faced, defence, ap > cost)
        if self.attack(foe, faced).mean >= foe.guard(self, strike).mean:
            return best._replace(harm=best.harm + _DRAIN * (foe_ap - ap + cost))
        return best

    @_remembered
    def _best_blow(self, foe: "Fighter", strike: Strike, against: Throw, soaks: bool) -> Blow:
        """With the best aim and dice. Another aim must be clearly better than the usual."""
        best = self.blow(foe, strike, USUAL_PLACE, against, soaks, False)
        bar = 1.05 * best.harm
        for aim in foe._weak_places() if best.chance > 0.3 else ():
            if (other := self.blow(foe, strike, aim, against, soaks, False)).harm > bar:
                best, bar = other, other.harm
            elif other.chance * reckoning.OUT <= bar:
                break  # Nor could a harder aim be better, even if every hit killed.
        long_shot = not best.chance and strike.action == "snapshot-fire"
        if (long_shot or best.harm < _FEEBLE * best.chance) and strike.dice < _GAMBLE:
            return self._best_blow(foe, strike._replace(dice=_GAMBLE), against, soaks)
        return best

    @_remembered
    def savings(self, foe: "Fighter", strike: Strike) -> tuple[float, float]:
        """Of a foe's strike, the harm that 1 AP of defence avoids, and then that a Soak does."""
        guard, bare = self.best_defence(foe, strike, 1).throw, self.guard(foe, strike)
        open_, guarded, soaked = (
            foe.blow(self, strike, USUAL_PLACE, against, soaks, False).harm
            for against, soaks in ((bare, False), (guard, False), (guard, True))
        )
        return open_ - guarded, guarded - soaked
