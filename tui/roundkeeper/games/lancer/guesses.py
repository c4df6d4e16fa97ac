"""What an attack's real odds are worth to an opponent, in HP. The weights are ours, and rough."""

from bisect import bisect_left
from functools import lru_cache

from msgspec.structs import replace

from ...engine.base import dice
from ...engine.base.lazy import lazy
from ...engine.combat import rolls
from ...engine.effects import lasting, pools, traits
from ...engine.ruleset.rules import ActionRule
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant
from ...opponents.outlook import HOPE, Foe, Outlook
from ...opponents.strength import Arms
from ...opponents.wits import by_wits
from . import aiming, gear, odds, placing, recall, systems, targeting
from .odds import Prospect
from .weapons import Weapon, carried, plain

OVERHEATING = 5.0  # What going over the Heat Cap is as bad as.
TOO_HOT = 0.001  # A shot that is there, but is not worth its heat.
_BANDS = (3, 5)  # The distances at which most features begin to apply, or cease to.
_POINT_OF_HEAT = 0.25
_LOCK = 0.7 * 3.5 / 20  # What a Lock On is taken to add to the chance of an attack not yet chosen.
# The share of its turn that a foe loses to each condition.
HAMPERS = {"stunned": 0.8, "jammed": 0.6, "exposed": 0.6, "prone": 0.25, "slowed": 0.05}
OTHER_CONDITION = 0.13
_NOTHING = frozenset[str]()
Pick = tuple[float, tuple[Weapon, Foe] | None]  # A worth, and the shot that has it.


def span(notation: str) -> tuple[float, float]:
    parsed = dice.parse(notation)
    least, most = parsed.span()
    return least + parsed.bonus, most + parsed.bonus


@lru_cache(maxsize=1024)
def average(text: str) -> tuple[float, float, float]:
    """Damage that armor stops, burn, and heat."""
    sums = dict.fromkeys(gear.DAMAGE_TYPES, 0.0)
    for packet in gear.packets(text):
        sums[packet.type] += max(0, rolls.mean(packet.dice))
    return sum(sums[kind] for kind in gear.PHYSICAL), sums["burn"], sums["heat"]


def usable(arms: Arms) -> list[Weapon]:
    return [weapon for weapon, _ in arms.weapons]  # type: ignore[misc]


def heat_cost(who: Combatant, heat: float) -> float:
    stats = who.stats
    if not stats["heat_cap"]:
        return heat
    return _POINT_OF_HEAT * heat + OVERHEATING * bool(stats["heat"] + heat > stats["heat_cap"])


class Guesses:
    """Holds for one decision, and reads only what the table can see."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.ref, self.who = outlook, outlook.ref, outlook.who
        # As a fight drags on, whatever does no damage is worth less, so that it comes to an end.
        rounds = by_wits(self.who, 12, 12, 22) - self.ref.fight.round
        self.patience = min(1, max(0.2, rounds / 8))
        self._shots: dict[object, float] = {}
        self._struck: dict[object, list[Foe]] = {}
        self._alike: dict[Combatant, object] = {}
        self._aided = targeting.may_be_aided(self.ref)
        self.wound: float | None = None
        self._borne: dict[str, frozenset[str]] = {}

    def borne(self, who: Combatant) -> frozenset[str]:
        if not who.effects:
            return _NOTHING
        if who.id not in self._borne:
            self._borne[who.id] = _NOTHING
            for effect in who.effects:
                self._borne[who.id] |= self.ref.rules.implied.get(effect.name, _NOTHING)
        return self._borne[who.id]

    @lazy
    def _attacker(self) -> object:
        who = self.who
        return recall.attacker(who, self.borne(who), self._engaged)

    @lazy
    def _engaged(self) -> bool:
        return lasting.has(self.ref, self.who, "engaged")

    def _roughly(self, rule: ActionRule, weapon: Weapon, foe: Combatant) -> object:
        """What a feature's rules mostly go by. A simulation keeps their answers under it."""
        known = self.outlook.foes.get(foe.id)
        far = bisect_left(_BANDS, known.distance) if known else -1
        arm = weapon["name"], weapon["damage"], weapon["range"], rule.source and rule.id
        return self._likeness(self.who), arm, self.telling(foe), far

    def telling(self, who: Combatant) -> frozenset[str]:
        """Its conditions, less those that are only some feature's book-keeping."""
        known, rules = traits.bearing(self.ref, who).known, self.ref.rules
        if "telling" not in known:
            known["telling"] = frozenset(
                id
                for id in self.borne(who)
                if rules.conditions[id].shown or (id in rules.kits and rules.kits[id].modifiers)
            )
        found: frozenset[str] = known["telling"]
        return found

    def _likeness(self, who: Combatant) -> object:
        """The same for any two of one make."""
        if (found := self._alike.get(who)) is None:
            made = self.ref.rules.loadout(who).key, recall.figures(who)
            found = self._alike[who] = made, self.telling(who)
        return found

    def _aid(self, rule: ActionRule, weapon: Weapon, foe: Foe) -> targeting.Aid:
        ref = self.ref
        if not self._aided:
            return [], weapon
        lore, key = {} if ref.lore is None else ref.lore, self._roughly(rule, weapon, foe.who)
        if key not in lore:
            sighted, longer = targeting.aid(ref, self._act(rule, weapon, foe), weapon, foe.who)
            if aiming.says(sighted, "origin"):  # That is someone in this fight.
                return sighted, longer
            lore[key] = [replace(one, borne=None) for one in sighted], longer.copy()
        found: targeting.Aid = lore[key]
        return found

    def _prospect(
        self, rule: ActionRule, act: Act, weapon: Weapon, foe: Combatant, several: bool
    ) -> Prospect:
        ref, saves = self.ref, rule.spec.attack == "save" or bool(weapon.get("forces"))
        # The book's terms leave out the newer weapon figures.
        book = None if weapon.get("forces") or weapon.get("all_or_nothing") else recall.book(ref)
        if book is not None:
            key: object = (
                self._attacker,
                several,
                recall.terms(ref, rule, act, weapon, foe, self.borne(foe)),
            )
            if key in book:
                return book[key]
        elif (book := ref.lore) is not None:
            key = self._roughly(rule, weapon, foe), self._likeness(foe), self._engaged, several
            key = key, recall.cover(ref, act, weapon, foe)
            if key in book:
                return book[key]
        if saves:
            weapon = gear.forcing(weapon)
            throw = odds.save_against(ref, act, weapon, foe).throw
            found = odds.of_save(ref, act, weapon, foe, throw)
        else:
            aim = odds.aim_at(ref, act, weapon, foe)
            found = odds.of_attack(act, weapon, aim, weapon["bonus"], several)
        if book is not None:
            book[key] = found
        return found

    def _blow(self, rule: ActionRule, act: Act, weapon: Weapon, foe: Foe, several: bool) -> float:
        """The rules give the chance and the harm; this only weighs them."""
        chance, mean = self._prospect(rule, act, weapon, foe.who, several)
        stats, worth = foe.who.stats, mean.damage + mean.burn / 2
        # The part of a whole blow that lands, on average.
        share = max(chance, 0.01) if rule.spec.attack != "save" else (1 + chance) / 2
        if mean.heat and stats["grunt"]:
            worth += share * foe.toughness
        elif mean.heat:
            heating = by_wits(self.who, 0.6, 0.6, 1.6) * self.patience
            worth += share * heat_cost(foe.who, round(mean.heat / share, 6)) * heating
        inflicts = weapon["inflicts"]
        if worth >= share * foe.toughness - 1e-9:
            sure = min(1, worth / foe.toughness) if weapon["reliable"] >= foe.toughness else share
            worth = sure * (foe.toughness + foe.arms.power / 2)
        elif inflicts and inflicts not in (*self.borne(foe.who), *stats["immune"]):
            hampers = HAMPERS.get(inflicts, OTHER_CONDITION)
            worth += chance * foe.arms.power * hampers * self.patience
        return worth * max(1, weapon["attacks"])

    def shot(self, rule: ActionRule, weapon: Weapon, foe: Foe) -> float:
        """Less what its heat costs. An area that would catch a friend is worth nothing."""
        key = weapon["name"], foe.who.id, rule.source and rule.id
        if (worth := self._shots.get(key)) is None:
            worth = self._shots[key] = self._shot(rule, weapon, foe)
        return worth

    def chance(self, rule: ActionRule, weapon: Weapon, foe: Foe) -> float:
        return self._prospect(rule, self._act(rule, weapon, foe), weapon, foe.who, False).chance

    def _act(self, rule: ActionRule, weapon: Weapon, foe: Foe) -> Act:
        id, named = foe.who.id, [weapon["name"]] if rule.spec.weapons else []
        return Act(rule.id, self.who.id, targets=[id], target=id, weapons=named)

    def struck(self, rule: ActionRule, weapon: Weapon, foe: Foe) -> list[Foe]:
        """Whom a shot at `foe` would attack, if it can be taken. This needs no odds."""
        key = weapon["name"], foe.who.id, rule.source and rule.id
        if key not in self._struck:
            self._struck[key] = self._caught(rule, weapon, foe)
        return self._struck[key]

    def _caught(self, rule: ActionRule, weapon: Weapon, foe: Foe) -> list[Foe]:
        ref, who = self.ref, self.who
        if targeting.beyond(ref, who, rule, self._aid(rule, weapon, foe), foe.who, foe.distance):
            return []
        if weapon["ordnance"] and foe.distance == 1:
            return []
        if not gear.is_area(weapon):
            return [] if "hidden" in self.borne(foe.who) else [foe]
        caught, foes = placing.caught(ref, who, weapon, foe.who), self.outlook.foes
        if any(one.side == who.side for one in caught):
            return []
        return [foes[one.id] for one in caught if one.id in foes]

    def _shot(self, rule: ActionRule, weapon: Weapon, foe: Foe) -> float:
        if not (struck := self.struck(rule, weapon, foe)):
            return 0
        who, act, worth = self.who, self._act(rule, weapon, foe), 0.0
        for one in struck:
            worth += self._blow(rule, act, weapon, one, len(struck) > 1)
        heat = average(weapon["heat_self"])[0] + weapon["overkill"] / 3
        if not worth and rule.source and rule.spec.on_hit:
            return TOO_HOT  # It is there, and all its worth is in what a hit brings.
        return max(TOO_HOT, worth - heat_cost(who, heat)) if heat and worth else worth

    def figures(self, rule: ActionRule) -> Weapon:
        """An action that uses no weapon, as one."""
        weapon = gear.figures_of(self.ref, self.who, rule)
        return {**weapon, "inflicts": "impaired"} if rule.id == "invade" else weapon

    @lazy
    def has_acted(self) -> bool:
        """Whether it is too late in its turn for Ordnance, as `limits.ordnance-first` has it."""
        taken = pools.ledger(self.ref, self.who, "turn")
        done = taken.get("action", 0) + taken.get("free", 0)
        return done > taken.get("protocol", 0) + taken.get("overcharge", 0)

    @lazy
    def loaded(self) -> list[Weapon]:
        if "jammed" in self.borne(self.who):
            return []
        if "wield" in self.ref.hooked:
            scope = Scope(self.ref, self.who, act=Act("skirmish", self.who.id))
            arms = usable(self.outlook.arms)
            return [w for w in arms if not aiming.weapon_trouble(scope.holding(plain(w)))]
        return [w for w in usable(self.outlook.arms) if not gear.trouble(self.who, w)]

    def best(self, rule: ActionRule, weapons: list[Weapon]) -> float:
        """Of any of these at any foe, allowing for how much that foe is wanted."""
        return self._best(rule, weapons)[0]

    def _best(self, rule: ActionRule, weapons: list[Weapon]) -> Pick:
        best: Pick = 0.0, None
        for foe in self.outlook.foes.values() if weapons else ():
            if best[1] and self.outlook.hasty and HOPE * foe.pull < best[1][1].pull:
                break
            for weapon in weapons:
                if (worth := foe.pull * self.shot(rule, weapon, foe)) > best[0]:
                    best = worth, (weapon, foe)
        return best

    @lazy
    def best_skirmish(self) -> Pick:
        light = [w for w in self.loaded if w["size"] != "superheavy" and not w["ordnance"]]
        return self._best(self.ref.rules.actions["skirmish"], light)

    @property
    def skirmish(self) -> float:
        return self.best_skirmish[0]

    def lock_on(self, foe: Foe) -> float:
        """The accuracy's share of the heaviest blow that anyone on its side could follow with."""
        if not self.borne(foe.who).isdisjoint(("lock-on", "hidden")):
            return 0
        return min(self.best_lock, foe.toughness * _LOCK * self.patience)

    @lazy
    def hacks(self) -> bool:
        """Whether it falls back on plain Lock On or Invade now. Anyone can, so each does seldom."""
        who, arms, prefers = self.who, self.outlook.arms, self.outlook.role.prefers
        taken = pools.ledger(self.ref, who, "turn")
        if not arms.weapons:
            return True
        if taken.get("lock-on") or taken.get("invade"):
            return False
        liking = prefers.get("tech", 1) * by_wits(who, 1, 1, 2)
        # A side takes it in turns.
        due = who.turns_begun + int(who.id[1:])
        if liking >= 1 and due % (2 if liking > 1 or who.kind == "mech" else 3) == 0:
            return True
        return arms.ideal > 3 and not (
            taken.get("skirmish") or taken.get("barrage") or self.skirmish
        )

    def tipped(self, foe: Foe) -> bool:
        """Whether a plain Invade would overheat or finish it. A veteran counts on a second."""
        stats = foe.who.stats
        if stats["heat_cap"] and not stats["grunt"]:
            return bool(stats["heat"] + by_wits(self.who, 0, 2, 4) > stats["heat_cap"])
        return foe.toughness <= 2

    @lazy
    def best_lock(self) -> float:
        every = [w for one in (self.who, *self.outlook.friends) for w in carried(one)]
        heaviest = max([average(w["damage"])[0] for w in every if not w["destroyed"]], default=0)
        return heaviest * _LOCK * self.patience

    @lazy
    def own_actions(self) -> list[ActionRule]:
        rules, who = self.ref.rules, self.who
        return [*rules.loadout(who).actions.values(), *map(rules.own, who.actions)]

    @lazy
    def spare(self) -> float:
        """The second best quick action, which a full action gives up as well as the best."""
        rules, who, foes = self.ref.rules, self.who, self.outlook.foes.values()
        near = [foe for foe in foes if foe.distance <= who.stats["sensors"]][:1]
        worths = [self.skirmish, *(foe.pull * self.lock_on(foe) for foe in near if self.hacks), 0]
        own = [rule for rule in self.own_actions if not systems.trouble(who, rule)]
        for rule in [rules.actions["invade"]] * (self.hacks or any(map(self.tipped, near))) + own:
            if rule.spec.attack and "quick" in rule.tags and not rule.spec.weapons:
                weapon = self.figures(rule)
                worths += [foe.pull * self.shot(rule, weapon, foe) for foe in near]
        return 0 if "jammed" in self.borne(who) else sorted(worths)[-2]
