"""How much a hit does and how much of it gets through: for the odds and for the hit itself."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from ...engine.base import dice
from ...engine.combat import rolls
from ...engine.effects import modifiers
from ...engine.effects.modifiers import Applied
from ...engine.ruleset.loadouts import costs_something
from ...engine.ruleset.rules import Rules
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant
from . import body, facing, guidance, gunnery, hooks, limbs, loads, troopers, weapons
from .common import action, blows, figure, groups, me, table, tenths, weapon_figure
from .hooks import Sum
from .payloads import AimPoint
from .weapons import Weapon

# The sizes of the hits that are located apart, each with how many of it there are on average.
Lots = Sequence[tuple[int, float]]
_SHARED_ROW = 20


class Salvo(msgspec.Struct, frozen=True):
    """What a weapon sends at its target."""

    damage: Sum  # For a rack, of each missile.
    dice: str  # For how many missiles hit: nothing where all do, or a number in place of the roll,
    cluster: list[Applied]  # and what is added to that.
    through: float = 1  # The chance that a single missile gets past AMS.

    @property
    def applied(self) -> list[Applied]:
        return self.damage.applied + self.cluster


class Mean(msgspec.Struct, frozen=True):
    """The damage that a hit does on average, criticals and falls aside."""

    harm: float
    doubts: list[str]


def salvo(scope: Scope, weapon: Weapon, after: Sequence[Applied] = ()) -> Salvo:
    weapon = loads.fired(scope, weapon)
    who, amount = me(scope), weapon["damage"]
    if weapon["type"] == troopers.SMALL_ARMS:  # The most that its troopers can do.
        damage = hooks.adjust(scope, "damage", amount, after=after)
        return Salvo(damage, "2d6", hooks.at(scope, "cluster", after))
    if who.kind == "infantry" and who.max["hp"]:  # A platoon's fire thins with its numbers.
        amount = int(-(-amount * who.stats["hp"] // who.max["hp"]))
    damage = hooks.adjust(scope, "damage", amount, after=after)
    if not weapon["missiles"] or weapon.get("rule") == "streak":
        return Salvo(damage, "", [])
    hot = gunnery.hot_for(scope.ref, who, weapon, action(scope))
    added = hooks.at(scope, "cluster", after) + guidance.cluster(scope, weapon)
    return Salvo(damage, "3d6kl2" if hot else "2d6", added)


def engaged(ref: Referee, weapon: Weapon, sent: Salvo, system: Weapon) -> Salvo:
    """The same salvo, once an anti-missile system has engaged it."""
    if not weapon["missiles"]:
        return replace(sent, through=1 - weapon_figure(ref, "ams_stops") / 6)
    added = [*sent.cluster, Applied(system["name"], weapon_figure(ref, "ams_cluster"))]
    return replace(sent, dice=sent.dice or str(weapon_figure(ref, "streak_roll")), cluster=added)


def plasma(ref: Referee, weapon: Weapon, on_mech: bool) -> str:
    """Its dice of heat on a 'Mech, or of more damage on anything else."""
    rule = weapon.get("rule", "")
    return str(table(ref, "plasma")[rule][not on_mech]) if rule.startswith("plasma") else ""


def in_words(sent: Salvo) -> list[str]:
    damage = [f"{rolls.in_words(one)} damage" for one in sent.damage.applied]
    damage += [f"AMS stops it {1 - sent.through:.0%} of the time"] * (sent.through < 1)
    return damage + [f"{one} to the missile roll" for one in sent.cluster]


def force(scope: Scope) -> Sum:
    """The damage of a physical attack."""
    who, act = me(scope), action(scope)
    count = blows(scope.ref)[act.action]["tenths"]
    if act.action == "charge":
        count *= int(act.values["hexes"])
    amount = tenths(who.stats["tonnage"], count) + blows(scope.ref)[act.action].get("plus", 0)
    if act.action in limbs.JOINTS:
        for _ in range(limbs.lacks(who, act.action, limbs.used_in(who, act)[0], "joint")):
            amount = -(-amount // 2)
    return hooks.adjust(scope, "physical-damage", amount) if amount else Sum(0, [])


def missiles_hitting(rules: Rules, rack: int, roll: float) -> int:
    """A size that the table lacks takes its share of the row for 20."""
    rows, column = rules.file.tables["missiles"], max(2, min(12, int(roll))) - 2
    if str(rack) in rows:
        return int(rows[str(rack)][column])
    largest = _SHARED_ROW if str(_SHARED_ROW) in rows else max(map(int, rows))
    return max(1, int(rows[str(largest)][column]) * rack // largest)


def troopers_hitting(ref: Referee, who: Combatant, roll: float) -> int:
    return min(int(who.stats["hp"]), missiles_hitting(ref.rules, who.stats["hp"], roll))


def against_troopers(scope: Scope, shot: Weapon, sent: Salvo) -> tuple[str, int, str]:
    """How a hit kills a platoon's troopers, with the damage and the dice that it counts."""
    way, notation = troopers.manner(me(scope), shot)
    if notation:
        return way, 0, notation
    return way, sent.damage.amount * max(1, shot["missiles"]), plasma(scope.ref, shot, False)


def hull_row(ref: Referee, who: Combatant, side: str) -> list[tuple[str, str]]:
    """For 2 to 12, a vehicle's location and its marks. With no turret it is the side attacked."""
    entries = (entry.partition(" ") for entry in table(ref, "vehicle_locations")[side])
    return [(place if place in who.stats["armor"] else side, marks) for place, _, marks in entries]


def lot_of_stated(ref: Referee, who: Combatant | None, target: Combatant, act: Act | None) -> int:
    """The same for a hit that the table states with no location."""
    scattered = act and who and (who.kind == "infantry" or "move" in ref.tags(act))
    each = troopers.GROUP if who and body.is_platoon(who) else 0
    return lot_size(ref, target, bool(scattered), each)


def lot_size(ref: Referee, target: Combatant, grouped: bool, each: int = 0) -> int:
    """The most damage that one location roll places, or 0 for all of it."""
    return (each or figure(ref, "group")) if grouped and body.is_located(target) else 0


def lots(amount: int, size: int) -> list[int]:
    return groups(amount, size or max(1, amount))


@lru_cache(maxsize=1024)
def _rack_lots(rules: Rules, rack: int, notation: str, bonus: float, each: int, size: int) -> Lots:
    found = dict[int, float]()
    for total, chance in dice.distribution(notation).items():
        for lot in lots(each * missiles_hitting(rules, rack, total + bonus), size):
            found[lot] = found.get(lot, 0) + float(chance)
    return tuple(found.items())


def past_cover(who: Combatant, location: str, amount: int) -> int:
    if not body.is_mech(who):
        return -(-amount // 2)
    if location in body.legs(who):
        return 0
    return -(-amount // 2) if location in body.TORSOS else amount


def words(location: str, rear: bool, inside: bool = False) -> list[str]:
    """What a rule about damage sees as `action.types`."""
    return [word for word in (location, "rear" * rear, "internal" * inside) if word]


def row(ref: Referee, aim: AimPoint) -> list[str]:
    side = "front" if aim["side"] == "rear" else aim["side"]
    found: list[str] = table(ref, "locations")[aim["table"]][side]
    return found


@lru_cache(maxsize=64)
def _shares(locations: tuple[str, ...], notation: str) -> list[tuple[str, float]]:
    found, chances = dict[str, float](), sorted(dice.distribution(notation).items())
    for location, (_, chance) in zip(locations, chances, strict=False):
        found[location] = found.get(location, 0) + float(chance)
    return list(found.items())


def _mean(scope: Scope, target: Combatant, landing: Lots) -> Mean:
    ref, who, act, mech = scope.ref, me(scope), action(scope), body.is_located(target)
    if mech and not (hooks.heard(ref, "taken") or facing.half_hidden(ref, who, target, act)):
        return Mean(sum(amount * count for amount, count in landing), [])
    places, covered, rear = [("", 1.0)], False, False
    if mech:
        aim = facing.aim_point(ref, who, target, act)
        hull = (
            [place for place, _ in hull_row(ref, target, aim["side"])]
            if body.is_vehicle(target)
            else []
        )
        places = _shares(tuple(hull or row(ref, aim)), "2d6" if aim["table"] == "normal" else "1d6")
        covered, rear = aim.get("cover", False), aim["rear"]
    victim, harm, limited = scope.about(target), 0.0, dict[str, None]()
    victim.target = who
    for location, share in places:
        for lot, count in landing:
            if amount := past_cover(target, location, lot) if covered else lot:
                left = hooks.adjust(victim, "taken", amount, words(location, rear))
                amount, guards = left.amount, left.applied
                harm += share * count * (amount if mech else min(amount, target.stats["hp"]))
                limited |= {g.name: None for g in guards if _runs_out(g)}
    doubts = [f"counts {name} against every hit" for name in limited]
    return Mean(harm, doubts + modifiers.doubts(victim, "taken"))


def beyond(target: Combatant) -> list[str]:
    """A doubt for the odds, where a mean that stops at the hit itself could be far out."""
    if body.is_vehicle(target):
        return ["the harm leaves out motive damage and criticals"]
    bare = body.is_mech(target) and 0 in target.stats["armor"].values()
    return ["it is through the armor in places, and the harm leaves out criticals"] * bare


def _runs_out(one: Applied) -> bool:
    return one.borne is not None and bool(costs_something(rule := one.borne[1].rule) or rule.do)


def _mean_of_toll(scope: Scope, target: Combatant, way: str, dealt: Lots) -> Mean:
    ref = scope.ref
    exposed = troopers.in_the_open(ref, scope.me, target, scope.act)
    tolls = [(troopers.toll(ref, target, way, n, exposed).troopers, p) for n, p in dealt]
    return _mean(scope, target, tolls)


def _mean_of_small_arms(scope: Scope, target: Combatant, sent: Salvo) -> Mean:
    ref, who, bonus = scope.ref, me(scope), modifiers.total(sent.cluster)
    more, chances = troopers.burst(ref, who, target), dict[int, float]()
    for total, chance in troopers.plus_dice(0, "2d6"):
        amount = troopers.damage_of(ref, who, troopers_hitting(ref, who, total + bonus))
        for n, p in troopers.plus_dice(hooks.adjust(scope, "damage", amount).amount, more):
            chances[n] = chances.get(n, 0) + chance * p
    if body.is_platoon(target):
        return _mean_of_toll(scope, target, troopers.INFANTRY, list(chances.items()))
    size = lot_size(ref, target, True, troopers.GROUP)
    return _mean(scope, target, [(lot, p) for n, p in chances.items() for lot in lots(n, size)])


def mean_of_shot(scope: Scope, target: Combatant, sent: Salvo) -> Mean:
    ref, weapon, each = scope.ref, weapons.in_hand(scope), sent.damage.amount
    assert weapon
    if weapon["type"] == troopers.SMALL_ARMS and body.is_platoon(me(scope)):
        return _mean_of_small_arms(scope, target, sent)
    if body.is_platoon(target):
        way, amount, more = against_troopers(scope, weapon, sent)
        return _mean_of_toll(scope, target, way, troopers.plus_dice(amount, more))
    if not body.is_mech(target) and (more := plasma(ref, weapon, False)):
        size, chances = lot_size(ref, target, True), dice.distribution(more).items()
        landing = [(lot, float(p)) for n, p in chances for lot in lots(each + int(n), size)]
        return _mean(scope, target, landing)
    if not weapon["missiles"]:
        size = lot_size(ref, target, me(scope).kind == "infantry")
        return _mean(scope, target, [(lot, sent.through) for lot in lots(each, size)])
    size = lot_size(ref, target, True, rack_lot(weapon, each))
    if not sent.dice:
        return _mean(scope, target, [(lot, 1) for lot in lots(each * weapon["missiles"], size)])
    bonus = modifiers.total(sent.cluster) if sent.cluster else 0
    rolled = _rack_lots(ref.rules, weapon["missiles"], sent.dice, bonus, each, size)
    return _mean(scope, target, rolled)


def rack_lot(weapon: Weapon, each: int) -> int:
    """The points that one location roll places, or 0 for the usual group."""
    group = weapon.get("group") or weapon["damage"] * (weapon["type"] == "srm")
    return each if group == weapon["damage"] else group


def mean_of_blow(scope: Scope, target: Combatant, amount: int) -> Mean:
    if body.is_platoon(target):
        return _mean_of_toll(scope, target, troopers.BLOW, [(amount, 1)])
    size = lot_size(scope.ref, target, "move" in scope.ref.tags(action(scope)))
    return _mean(scope, target, list(Counter(lots(amount, size)).items()))
