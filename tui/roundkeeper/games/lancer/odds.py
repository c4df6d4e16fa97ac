"""What an attack must roll and, by the rules that will resolve it, what can be expected of it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ...engine.effects import lasting, modifiers
from ...engine.effects.modifiers import Applied
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant
from ...engine.state.questions import Odds
from . import aiming, checks, d20, defences, firing, gear, means, riders, targeting
from .d20 import Throw
from .means import Blow, Mean
from .weapons import Weapon

_BESIDES = "without what it does instead"


class Aim(msgspec.Struct, frozen=True):
    """One attack roll, before it is made."""

    scope: Scope
    hooks: tuple[str, str]
    throw: Throw
    defence: str  # Its name and figure.
    invisible: bool
    critical: int | None  # The least total that is one.
    sighted: list[Applied]  # The modifiers at `aim`.

    @property
    def bearing(self) -> list[Applied]:
        """The modifiers that have an effect on it. One that settles it comes first."""
        throw = self.throw
        if throw.certain is not None:
            kept = ("flag", "critical") if throw.certain else ("flag",)
            return d20.decisive(throw) + [m for m in throw.applied if m.unit in kept] + self.sighted
        covered = "ranged" in self.hooks and not aiming.cover_ignored(self.sighted) > 1
        cover = targeting.granted_cover(self.scope) if covered else []
        return throw.applied + [replace(one, unit="cover") for one in cover] + self.sighted

    def marks(self, used: Sequence[Applied]) -> firing.Marks:
        """What rules can read of it afterwards."""
        act, target = self.scope.act, self.scope.target
        locked = bool(act and target and self.throw.certain is None and uses_lock(act, target))
        ids = dict.fromkeys(one.borne[1].source.id for one in used if one.borne)
        return firing.Marks(locked=locked, applied=list(ids))

    def marked(self, act: Act) -> Act:
        """`act` as it will be once this roll is made."""
        if not self.scope.ref.hooked:
            return act
        return replace(act, values=act.values | dict(self.marks(self.bearing)))


class Prospect(NamedTuple):
    chance: float  # Of a hit, or of a failed save.
    mean: Mean  # Misses included.


def uses_lock(act: Act, target: Combatant) -> bool:
    return lasting.find(target, "lock-on") is not None and not act.values.get("keep_lock")


def swayed(act: Act) -> list[Applied]:
    return [Applied(*one) for one in act.values.get(firing.SWAYED, ())]


def is_willing(ref: Referee, act: Act, target: Combatant) -> bool:
    """An Invade on an ally needs no roll and is no attack."""
    return target.side == ref.who(act.who).side and "invade" in ref.rule(act).tags


def aim_at(
    ref: Referee, act: Act, weapon: Weapon, target: Combatant, after: Sequence[Applied] = ()
) -> Aim:
    if ref.hooked:
        act = replace(act, values=act.values | {"locked": uses_lock(act, target), "applied": []})
    tech, scope = riders.is_tech(ref, act), riders.seen(ref, act, weapon, target)
    sighted = scope.sighted = aiming.of(scope, after)
    hooks = "tech" if tech else "melee" if weapon["type"] == "melee" else "ranged", "attack"
    if tech or weapon["smart"] or aiming.says(sighted, "smart"):
        name, needs = "E-Defense", target.stats["edef"] or gear.figure(ref, "smart_edef")
    else:
        name, needs = "Evasion", target.stats["evasion"]
        if lasting.has(ref, target, "stunned"):
            needs = min(needs, gear.figure(ref, "stunned_evasion"))
    throw = d20.throw(modifiers.applying(scope, *hooks, after=after) + swayed(act), needs)
    veiled = lasting.has(ref, target, "invisible") + throw.veil > 0 and throw.certain is None
    critical = None if tech or throw.certain is not None else gear.figure(ref, "critical")
    if ref.hooked and not tech and aiming.says(throw.applied, "critical"):
        critical = max(1, throw.needs)
    return Aim(scope, hooks, throw, f"{name} {throw.needs}", veiled, critical, sighted)


def _found(ref: Referee, aim: Aim) -> Fraction:
    return Fraction(7 - gear.figure(ref, "invisible"), 6) if aim.invisible else Fraction(1)


def mean(
    ref: Referee, act: Act, weapon: Weapon, target: Combatant, blows: list[tuple[float, Blow]]
) -> Mean:
    """Of blows, each with its chance."""
    against, damage, burn, heat = defences.of(ref, target), 0.0, 0.0, 0.0
    if target.stats["grunt"]:
        against = replace(against, has_heat_cap=True)  # Heat destroys it, and is no damage.
    guarded = defences.guarded(ref) and modifiers.may_apply(ref, target, "taken", "heat")
    for chance, blow in blows:
        if guarded:
            scope = riders.seen(ref, act, weapon, ref.find(act.who)).about(target)
            scope.act = replace(act, values=act.values | {"critical": blow.critical})
            one = _guarded(scope, blow, against)
        else:
            one = means.plain(blow, against)
        damage += chance * one.damage
        burn += chance * one.burn
        heat += chance * one.heat
    return Mean(damage, burn, heat)


def _guarded(scope: Scope, blow: Blow, against: defences.Defences) -> Mean:
    known: dict[object, defences.Guards] = {}

    def guards(amounts: defences.Amounts) -> defences.Guards:
        by_amount = "amount" in scope.ref.rules.formulas.marks_read
        if (key := tuple(amounts.items() if by_amount else amounts)) not in known:
            known[key] = defences.guards(scope, amounts, blow.words)
        return known[key]

    return means.guarded(blow, against, guards)


def of_attack(
    act: Act,
    weapon: Weapon,
    aim: Aim,
    bonus: str,
    several: bool,
    after: Sequence[Applied] = (),
) -> Prospect:
    ref, target, throw = aim.scope.ref, aim.scope.target, aim.throw
    assert target
    found = float(_found(ref, aim)) if aim.invisible else 1
    hit = found * throw.share(throw.needs)
    critical = found * throw.share(max(throw.needs, aim.critical)) if aim.critical else 0
    act, blows = aim.marked(act), []
    for result, chance in (("hit", hit - critical), ("critical", critical), ("miss", 1 - hit)):
        if chance > 0 and (result != "miss" or riders.on_a_miss(ref, act, weapon)):
            more = riders.of(ref, act, weapon, target, result, after)
            blow = Blow(
                () if result == "miss" else riders.parts(weapon, bonus, more),
                tuple(more.words),
                result == "critical",
                more.overkill,
                several,
                more.reliable,
                more.main,
            )
            blows.append((chance, blow))
    return Prospect(hit, mean(ref, act, weapon, target, blows))


def save_against(
    ref: Referee, act: Act, weapon: Weapon, target: Combatant, after: Sequence[Applied] = ()
) -> checks.Test:
    who = ref.who(act.who)
    stakes = ["damage"] * bool(weapon["damage"]) + [weapon["inflicts"]] * bool(weapon["inflicts"])
    stakes += checks.stakes_of(ref.rule(act).spec.on_hit)
    terms = checks.Terms(weapon["save"], who.stats["save_target"], who, stakes, is_save=True)
    return checks.test(ref, target, terms, act, after)


def of_save(ref: Referee, act: Act, weapon: Weapon, target: Combatant, throw: Throw) -> Prospect:
    fails, words = 1 - throw.share(throw.needs), ("ap",) * weapon["ap"]
    weapon, _ = riders.unrolled(ref, act, weapon, target)
    whole = Blow(riders.own_parts(weapon["damage"]), words, overkill=weapon["overkill"])
    blows = [(fails, whole)]
    if not (target.stats["grunt"] or weapon.get("all_or_nothing")):
        blows.append((1 - fails, replace(whole, words=(*words, "half"))))
    return Prospect(fails, mean(ref, act, weapon, target, blows))


def _harm_doubts(ref: Referee, act: Act, weapon: Weapon, target: Combatant) -> list[str]:
    spec, found = ref.rule(act).spec, []
    if any(do.damage for do in (*spec.on_hit, *spec.on_miss, *spec.do)):
        found.append("without the action's further damage")
    if not means.is_exact(riders.own_parts(weapon["damage"])):
        found.append("the damage is a rough figure")
    if target.stats["grunt"] and "heat" in weapon["damage"]:
        found.append("any heat destroys a Grunt")
    taking = riders.seen(ref, act, weapon, ref.find(act.who)).about(target)
    return found + modifiers.doubts(taking, "taken", "heat", "cover")


@registry.odds("lancer.attack")
def _attack(ref: Referee, act: Act) -> list[Odds]:
    found, used = [], list[Applied]()
    earlier: dict[str, list[Weapon]] = {}
    lock_spent = replace(act, values=act.values | {"keep_lock": True})
    for (weapon, targets), bonus in targeting.with_bonus_damage(ref, act):
        before, several = used[:], len(targets) > 1
        if weapon.get("forces"):
            found += _saves_against(ref, act, gear.forcing(weapon), targets)
            continue
        for target in map(ref.who, targets):
            label = f"{weapon['name']} at {target.name}"
            if is_willing(ref, act, target):
                found.append(
                    Odds(label, "no roll on a willing ally", Fraction(1), [], target.id, 0)
                )
                continue
            seen = replace(lock_spent if target.id in earlier else act, target=target.id)
            aim = aim_at(ref, seen, weapon, target, used)
            if aiming.says(aim.sighted, "spared", "barred") and several:
                continue
            if why := aiming.says(aim.sighted, "spared"):
                found.append(
                    Odds(label, "no attack roll", Fraction(1), [why], target.id, 0, [_BESIDES])
                )
                continue
            seen = aim.marked(seen)
            harm = of_attack(seen, weapon, aim, bonus, several, before).mean.damage
            more = riders.of(ref, seen, weapon, target, "hit", before)
            reasons = [*aim.throw.reasons, *map(d20.named, aim.sighted), *riders.named(more)]
            if aim.invisible:
                reasons.append(f"Invisible: first {gear.figure(ref, 'invisible')}+ on a d6")
            doubts = modifiers.doubts(aim.scope, *aim.hooks, "aim", "damage", "tech-damage")
            if name := aiming.says(more.applied, "overkill-d6"):
                doubts.append(f"without {name}'s further dice")
            doubts += _harm_doubts(ref, act, weapon, target)
            if len(more.applied) < len(riders.of(ref, seen, weapon, target, "hit").applied):
                doubts.append("more if the attack before it misses")
            if weapon["save"] and weapon["inflicts"]:
                doubts.append(f"no odds for a save from {weapon['name']}")
            if any(one["inflicts"] for one in earlier.get(target.id, ())):
                doubts.append("without what the attack before it inflicts")
            if target.id in earlier and aim.invisible and lasting.find(target, "lock-on"):
                doubts.append("Lock On stays if the attack before it finds nothing")
            earlier.setdefault(target.id, []).append(weapon)
            used += aim.throw.applied + aim.sighted + more.applied
            roll = f"{aim.throw.notation} vs {aim.defence}"
            roll = roll if aim.throw.certain is None else "no roll"
            roll += f"; {weapon['damage']}" if weapon["damage"] else ""
            chance = aim.throw.chance * _found(ref, aim)
            found.append(Odds(label, roll, chance, reasons, target.id, harm, doubts))
    return found


@registry.odds("lancer.force-saves")
def _saves(ref: Referee, act: Act) -> list[Odds]:
    return _saves_against(ref, act, gear.weapon_for(ref, act, ""), targeting.everyone(ref, act))


def _saves_against(ref: Referee, act: Act, weapon: Weapon, targets: list[str]) -> list[Odds]:
    """The chance shown is that of the target failing."""
    found, used = [], list[Applied]()
    for target in map(ref.who, targets):
        made = save_against(ref, act, weapon, target, used)
        throw, used = made.throw, used + made.used
        label = f"{target.name} fails its {weapon['save'].capitalize()} save"
        harm = of_save(ref, act, weapon, target, throw).mean.damage
        doubts = modifiers.doubts(made.scope, *made.hooks) + _harm_doubts(ref, act, weapon, target)
        roll = f"{throw.notation} vs {throw.needs}"
        found.append(Odds(label, roll, 1 - throw.chance, throw.reasons, target.id, harm, doubts))
    return found
