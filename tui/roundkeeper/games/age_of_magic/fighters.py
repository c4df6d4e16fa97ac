"""A combatant as an opponent sizes it up. Every roll comes from the functions that play uses."""

from collections.abc import Callable
from functools import wraps
from operator import mul
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from ...engine.base.lazy import lazy
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant
from . import (
    arms,
    chances,
    defences,
    hexwork,
    impairment,
    reckoning,
    resisting,
    rolls,
    shock,
    steadiness,
    strikes,
    wounds,
)
from .chances import Throw
from .hexwork import FACINGS
from .shapes import Weapon, carried, marks, toggles
from .steadiness import Known
from .wounds import USUAL_PLACE

P = ParamSpec("P")
T = TypeVar("T")
_DRAIN = 3  # The worth of each AP that a foe must pay for a defence.
PATIENCE, _MOST_DICE = 10, 30  # After so many rounds it rolls a die for each round fought.
# More dice are always a little better and the rules set no limit, so it keeps to its usual number
# unless even a hit would do less than _FEEBLE harm. A veteran weighs that gamble for every blow.
_FEEBLE, _GAMBLE = 8, 6
# Any but a veteran tries only so many aims beside the usual: those with most damage to gain, less
# so much for each point that they take off the attack.
_FEW_AIMS, _AIM_COSTS = 2, 0.5
_HOPELESS = 0.005
_MOST_REMEMBERED = 5000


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


class Guard(NamedTuple):
    """A defence against one attack."""

    action: str
    weapon: str = ""
    cost: int = 1
    avoids: float = 0  # Harm, beside making no reaction.
    works: float = 0


class Blow(NamedTuple):
    harm: float = 0
    chance: float = 0
    aim: str = USUAL_PLACE
    dice: int = 0


def usable(weapon: Weapon) -> bool:
    return weapon["ready"] and not (weapon["shield"] or weapon["lodged_in"])


def _remembered(
    work: Callable[Concatenate["Fighter", "Fighter", P], T],
) -> Callable[Concatenate["Fighter", "Fighter", P], T]:
    """For as long as both are in the same state or, unless both are steady, for one decision."""

    @wraps(work)
    def recall(me: "Fighter", foe: "Fighter", /, *given: P.args, **named: P.kwargs) -> T:
        key: tuple[object, ...]
        if me.known and foe.known:
            memory, key = me.memory, (work, foe.known, given)
        else:
            memory, key = (foe if me.known else me).memory, (work, me, foe, given)
        found: T | None = memory.get(key)
        if found is None:
            if len(memory) > _MOST_REMEMBERED:
                memory.clear()
            found = memory[key] = work(me, foe, *given, **named)
        return found

    return recall


class Fighter:
    """One who is steady holds for as long as it is in the same state, another for one decision."""

    def __init__(self, ref: Referee, who: Combatant, known: Known | None) -> None:
        self.ref, self.who, self.known = ref, who, known
        self.dice: int = who.stats["dice_count"]
        self.memory = known.memory if known else {}

    @property
    def ap(self) -> int:
        return int(self.who.stats["ap"])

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

    @lazy
    def melee(self) -> list[Weapon]:
        return self._usable(missile=False)

    @lazy
    def missiles(self) -> list[Weapon]:
        return self._usable(missile=True)

    def _usable(self, missile: bool) -> list[Weapon]:
        scope, held = Scope(self.ref, self.who), carried(self.who)
        return [arms.stretched(scope, w) for w in held if usable(w) and w["missile"] == missile]

    @lazy
    def move_points(self) -> int:
        return hexwork.move_points(self.ref, self.who)

    def fact(self, foe: "Fighter", id: str) -> Any:
        return fact_of(self.ref, self.who, foe.who, id, None)

    def strike(
        self, foe: "Fighter", action: str, weapon: str, facing: str, window: str = ""
    ) -> Strike:
        """From where it stands, but for the side that the blow comes from."""
        rule = self.ref.rules.action(self.who, action)
        cover = 0 if self.known and rule and "melee" in rule.tags else self.fact(foe, "cover")
        modifier = self.fact(foe, "modifier")
        window = "" if self.known and foe.known else window
        return Strike(action, weapon, self.dice, facing, cover, modifier, window)

    @lazy
    def usual(self) -> Strike:
        """With its likeliest weapon, from the front and with nothing in the way."""
        assert self.weapon
        shoots = self.weapon["missile"] and "snapshot-fire" in self.who.grants
        action = "snapshot-fire" if shoots else "stand-and-attack"
        return Strike(action, self.weapon["name"], self.dice)

    def strike_of(self, foe: "Fighter", attack: Act) -> Strike:
        """One that is under way."""
        weapon = attack.weapon or "".join(attack.weapons[:1])
        found = self.strike(foe, attack.action, weapon, self.fact(foe, "facing"), attack.window)
        dice = int(marks(attack).get("dice", self.dice))
        if self.known and dice == self.dice:
            return found
        chosen = () if self.known else tuple(toggles(attack).items())
        return found._replace(dice=dice, toggles=chosen)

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
            return reckoning.wound_worths(ref.rules, pains, impairment.in_force(ref, who))

        return self._own(work, ("worths", type, place, soaks), foe)

    def _weak_places(self, all_of_them: bool) -> list[str]:
        """A guess at the aims that are worth working out, the easiest first."""

        def work() -> list[str]:
            stats, tables = self.who.stats, self.ref.rules.file.tables
            soft = {
                at: n - stats["armour_at"].get(at, stats["armour"])
                for at, n in tables["aim_damage"].items()
            }
            weak = [at for at in soft if soft[at] > soft[USUAL_PLACE]]
            if not all_of_them:
                weak.sort(key=lambda at: -soft[at] - _AIM_COSTS * tables["aim_attack"][at])
                del weak[_FEW_AIMS:]
            return sorted(weak, key=lambda at: -tables["aim_attack"][at])

        return self._own(work, ("weak", all_of_them))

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

    def against(self, foe: "Fighter", action: str, weapon: str, side: int, window: str) -> Blow:
        """Its best blow from where it stands, if the foe defends as well as it can."""
        strike, now = self.strike(foe, action, weapon, FACINGS[side], window), self.ref.fight.round
        if now > PATIENCE and now > strike.dice:
            strike = strike._replace(dice=min(now, _MOST_DICE))
        return self._against(foe, strike, min(foe.ap, 4), self.who.wits == "veteran")

    @_remembered
    def _against(self, foe: "Fighter", strike: Strike, foe_ap: int, veteran: bool) -> Blow:
        ap = foe_ap - (strike.facing == "behind")
        defence, cost = foe.best_defence(self, strike, ap)
        faced = strike._replace(facing="front") if cost else strike
        best = self._best_blow(foe, faced, defence, ap > cost, veteran)
        if self.attack(foe, faced).mean >= foe.guard(self, strike).mean:
            best = best._replace(harm=best.harm + _DRAIN * (foe_ap - ap + cost))
        if veteran and strike.dice < _GAMBLE:
            gamble = self._against(foe, strike._replace(dice=_GAMBLE), foe_ap, veteran)
            return gamble if gamble.harm > best.harm else best
        return best

    @_remembered
    def _best_blow(
        self, foe: "Fighter", strike: Strike, against: Throw, soaks: bool, veteran: bool
    ) -> Blow:
        """With the best aim and dice. Another aim must be clearly better than the usual."""
        best = self.blow(foe, strike, USUAL_PLACE, against, soaks, False)
        bar = 1.05 * best.harm
        for aim in foe._weak_places(veteran) if best.chance > (0.3 if veteran else 0.5) else ():
            if (other := self.blow(foe, strike, aim, against, soaks, False)).harm > bar:
                best, bar = other, other.harm
            elif other.chance * reckoning.OUT <= bar:
                break  # Nor could a harder aim be better, even if every hit killed.
        long_shot = not best.chance and strike.action == "snapshot-fire"
        if (long_shot or best.harm < _FEEBLE * best.chance) and strike.dice < _GAMBLE:
            return self._best_blow(foe, strike._replace(dice=_GAMBLE), against, soaks, veteran)
        return best

    def suffers(
        self, foe: "Fighter", strike: Strike, aim: str, against: Throw | None, soaks: bool
    ) -> Blow:
        """A foe's strike, met with this defence, which turns to face it, or with none."""
        if against is None:
            against = self.guard(foe, strike)
        elif strike.facing != "front":
            strike = strike._replace(facing="front")
        return foe.blow(self, strike, aim, against, soaks, False)

    def answer(self, foe: "Fighter", strike: Strike, aim: str, ap: int, guard: Guard) -> Guard:
        """`guard`, with what it does about a foe's strike."""
        throw = self.guard(foe, strike, guard.action, guard.weapon)
        harm, chance, *_ = self.suffers(foe, strike, aim, throw, ap > guard.cost)
        avoids = self.suffers(foe, strike, aim, None, ap > 0).harm - harm
        return Guard(guard.action, guard.weapon, guard.cost, avoids, 1 - chance)

    @_remembered
    def answers(self, foe: "Fighter", strike: Strike, aim: str, ap: int) -> list[Guard]:
        """Each of the game's defences that it can pay for, with its best item."""
        found = [Guard("side-step-dodge"), Guard("jump-back-dodge")]
        if held := [w["name"] for w in arms.in_hand(self.who) if not w["missile"]]:
            best = max(held, key=lambda name: self.guard(foe, strike, "block", name).mean)
            found = [Guard("block", best), Guard("parry", best, 2), *found]
        return [self.answer(foe, strike, aim, ap, one) for one in found if one.cost <= ap]

    @_remembered
    def guard_dice(self, foe: "Fighter", strike: Strike, aim: str, action: str, weapon: str) -> int:
        """Its usual number or the gamble, whichever makes this defence likelier to work."""
        usual, more = self.guard(foe, strike, action, weapon), max(0, _GAMBLE - self.dice)
        gamble = Throw(usual.sides + (6,) * more, usual.bonus - rolls.DIE_PRICE * more)
        hit = [self.suffers(foe, strike, aim, one, False).chance for one in (usual, gamble)]
        return self.dice + more * (hit[1] < hit[0])

    @_remembered
    def clash(
        self, foe: "Fighter", ours: Strike, theirs: Strike, aim: str, left: int, foe_soaks: bool
    ) -> float:
        """What it gains by meeting a foe's strike with its own, with so many AP `left`."""
        dealt = self.blow(foe, ours, USUAL_PLACE, foe.attack(self, theirs, aim), foe_soaks, True)
        taken = foe.blow(self, theirs, aim, self.attack(foe, ours), left > 0, True)
        return dealt.harm + self.suffers(foe, theirs, aim, None, True).harm - taken.harm

    @_remembered
    def savings(self, foe: "Fighter") -> tuple[float, float]:
        """Of a foe's usual strike, the harm that 1 AP of defence avoids, and then a Soak."""
        strike = foe.usual
        guard, bare = self.best_defence(foe, strike, 1).throw, self.guard(foe, strike)
        open_, guarded, soaked = (
            foe.blow(self, strike, USUAL_PLACE, against, soaks, False).harm
            for against, soaks in ((bare, False), (guard, False), (guard, True))
        )
        return open_ - guarded, guarded - soaked


def of(ref: Referee, who: Combatant) -> Fighter:
    known = steadiness.known(ref, who)
    found: Fighter | None = ref.remembered.get(slot := f"{who.id} sized up")
    if found is None or known is None or found.known is not known:
        found = ref.remembered[slot] = Fighter(ref, who, known)
    return found
