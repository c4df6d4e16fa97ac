"""What an opponent expects of an attack, counted in HP. The weights are ours, and rough."""

from functools import cached_property, lru_cache

from ...engine.base import dice
from ...engine.combat import rolls
from ...engine.effects import lasting
from ...engine.ruleset.rules import ActionRule
from ...engine.runtime.scope import fact_of
from ...engine.state.fight import Act, Combatant
from ...opponents.outlook import Foe, Outlook
from ...opponents.strength import Arms
from . import gear, placing, systems, targeting
from .weapons import Weapon, carried, typed

OVERHEATING = 5.0  # What going over the Heat Cap is as bad as.
TOO_HOT = 0.001  # A shot that is there, but is not worth its heat.
_POINT_OF_HEAT = 0.25
_BEST_D6 = (0, 3.5, 4.5, 5)
# The share of its turn that a foe loses to each condition.
_HAMPERS = {"stunned": 0.8, "jammed": 0.6, "exposed": 0.6, "prone": 0.25, "slowed": 0.05}
_OTHER_CONDITION = 0.13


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
    return [typed(weapon) for weapon, _ in arms.weapons]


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
        self.patience = min(1, max(0.2, (12 - self.ref.fight.round) / 8))
        self._shots: dict[tuple[str, str], float] = {}
        self._borne: dict[str, set[str]] = {}

    def borne(self, who: Combatant) -> set[str]:
        if who.id not in self._borne:
            implied = self.ref.rules.implied
            self._borne[who.id] = {id for e in who.effects for id in implied.get(e.name, ())}
        return self._borne[who.id]

    def _chance(self, style: str, weapon: Weapon, target: Combatant) -> float:
        mine, theirs, borne = self.who.stats, target.stats, self.borne(target)
        if style == "save":
            return min(1, max(0, (mine["save_target"] - 1 - theirs[weapon["save"]]) / 20))
        net = weapon["accurate"] - weapon["inaccurate"] - ("impaired" in self.borne(self.who))
        net += ("lock-on" in borne) + ("prone" in borne) - ("braced" in borne)
        if style == "weapon" and weapon["type"] != "melee":
            net -= self._engaged
            if not (weapon["seeking"] or weapon["blast"]):
                net -= placing.COVERS.index(fact_of(self.ref, self.who, target, "cover", None))
        needs = theirs["edef" if style == "tech" or weapon["smart"] else "evasion"]
        bonus = mine["tech_attack" if style == "tech" else "attack"] + weapon["attack_bonus"]
        bonus += _BEST_D6[min(abs(net), 3)] * (1 if net > 0 else -1)
        chance: float = min(1, max(0.02, (21 + bonus - needs) / 20))
        return chance / 2 if "invisible" in borne else chance

    @cached_property
    def _engaged(self) -> bool:
        near = any(foe.distance == 1 for foe in self.outlook.foes.values())
        return near and lasting.has(self.ref, self.who, "engaged")

    def _blow(self, style: str, weapon: Weapon, foe: Foe) -> float:
        stats, borne = foe.who.stats, self.borne(foe.who)
        physical, burn, heat = average(weapon["damage"])
        armor = 0 if weapon["ap"] or "shredded" in borne else stats["armor"]
        harm = max(physical * (1 + ("exposed" in borne)) - armor, physical / 8)
        harm += burn * (0.75 if "burn" in stats["resist"] else 1.5)
        if heat and stats["grunt"]:
            harm += foe.toughness
        elif heat:
            harm += heat_cost(foe.who, heat) * (0.6 * self.patience if stats["heat_cap"] else 1)
        if harm >= foe.toughness:
            harm = foe.toughness + foe.arms.power / 2
        elif (inflicts := weapon["inflicts"]) and inflicts not in (*borne, *stats["immune"]):
            harm += foe.arms.power * _HAMPERS.get(inflicts, _OTHER_CONDITION) * self.patience
        chance = self._chance(style, weapon, foe.who)
        missed = harm / 2 if style == "save" else max(0, weapon["reliable"] - armor)
        return float(chance * harm + (1 - chance) * missed) * max(1, int(weapon["attacks"]))

    def shot(self, rule: ActionRule, weapon: Weapon, foe: Foe) -> float:
        """Less what its heat costs. An area that would catch a friend is worth nothing."""
        key = weapon["name"], foe.who.id
        if key not in self._shots:
            self._shots[key] = self._shot(rule, weapon, foe)
        return self._shots[key]

    def _shot(self, rule: ActionRule, weapon: Weapon, foe: Foe) -> float:
        ref, who, style = self.ref, self.who, rule.spec.attack
        if targeting.out_of_reach(ref, Act(rule.id, who.id), rule, weapon, foe.who, foe.distance):
            return 0
        if weapon["ordnance"] and foe.distance == 1:
            return 0
        if not gear.is_area(weapon):
            worth = 0 if "hidden" in self.borne(foe.who) else self._blow(style, weapon, foe)
        else:
            caught, foes = placing.caught(ref, who, weapon, foe.who), self.outlook.foes
            if any(one.side == who.side for one in caught):
                return 0
            worth = sum(self._blow(style, weapon, foes[one.id]) for one in caught if one.id in foes)
        heat = average(weapon["heat_self"])[0] + weapon["overkill"] / 3
        return max(TOO_HOT, worth - heat_cost(who, heat)) if heat and worth else worth

    def figures(self, rule: ActionRule) -> Weapon:
        """An action that uses no weapon, as one."""
        weapon = gear.figures_of(self.ref, self.who, rule)
        return {**weapon, "inflicts": "impaired"} if rule.id == "invade" else weapon

    @cached_property
    def loaded(self) -> list[Weapon]:
        if "jammed" in self.borne(self.who):
            return []
        return [w for w in usable(self.outlook.arms) if not gear.trouble(self.who, w)]

    def best(self, rule: ActionRule, weapons: list[Weapon]) -> float:
        """Of any of these at any foe, allowing for how much that foe is wanted."""
        best = 0.0
        for foe in self.outlook.foes.values():
            for weapon in weapons:
                best = max(best, foe.pull * self.shot(rule, weapon, foe))
        return best

    @cached_property
    def skirmish(self) -> float:
        light = [w for w in self.loaded if w["size"] != "superheavy" and not w["ordnance"]]
        return self.best(self.ref.rules.actions["skirmish"], light)

    def lock_on(self, foe: Foe) -> float:
        """The accuracy's share of the heaviest blow that anyone on its side could follow with."""
        if not self.borne(foe.who).isdisjoint(("lock-on", "hidden")):
            return 0
        return min(self._heaviest, foe.toughness) * _BEST_D6[1] / 20 * 0.7 * self.patience

    @cached_property
    def _heaviest(self) -> float:
        every = [w for one in (self.who, *self.outlook.friends) for w in carried(one)]
        return max((average(w["damage"])[0] for w in every if not w["destroyed"]), default=0)

    @cached_property
    def spare(self) -> float:
        """The second best quick action, which a full action gives up as well as the best."""
        rules, who, foes = self.ref.rules, self.who, self.outlook.foes.values()
        near = [foe for foe in foes if foe.distance <= who.stats["sensors"]][:1]
        worths = [self.skirmish, *(foe.pull * self.lock_on(foe) for foe in near), 0]
        own = [rule for rule in map(rules.own, who.actions) if not systems.trouble(who, rule)]
        for rule in (rules.actions["invade"], *own):
            if rule.spec.attack and "quick" in rule.tags and not rule.spec.weapons:
                weapon = self.figures(rule)
                worths += [foe.pull * self.shot(rule, weapon, foe) for foe in near]
        return 0 if "jammed" in self.borne(who) else sorted(worths)[-2]
