"""The number that each weapon of a volley needs, and the odds that follow from it."""

import re
from collections.abc import Sequence
from fractions import Fraction

import msgspec
from msgspec.structs import replace

from ...engine.base import dice
from ...engine.effects import modifiers
from ...engine.effects.modifiers import Applied
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant
from ...engine.state.questions import Odds
from . import aiming, amounts, ams, body, facing, ground, guidance, gunnery, hooks, loads, weapons
from .checks import Number
from .common import NO_CHANCE, action, me, table
from .weapons import Fired, Weapon

ROLLED_AT = ("volley", "weapon")
_MANY = 5


class Shot(msgspec.Struct, frozen=True):
    scope: Scope  # With its weapon and its target.
    weapon: Fired
    needs: int
    shared: list[Applied]  # With the rest of the volley.
    own: list[Applied]
    reach: list[Applied]  # What changes its range bands.
    held: str  # Why it does not fire, if it does not.

    @property
    def target_id(self) -> str:
        return self.scope.target.id if self.scope.target else ""

    @property
    def load(self) -> str:
        """The type of ammo that it fires, if any."""
        return self.weapon.get("load", self.weapon["ammo"])

    @property
    def notes(self) -> list[str]:
        return [*map(str, self.own), *(f"{one} range" for one in self.reach)]


class Aim(msgspec.Struct, frozen=True):
    """What is the same for every weapon of a volley at one target."""

    sheltered: bool
    degrees: float
    twist: int
    blind: bool


def aim(ref: Referee, who: Combatant, target: Combatant | None, act: Act) -> Aim:
    direct = not act.forced and "direct" in ref.tags(act)
    return Aim(
        not act.forced and ground.sheltered(ref, target),
        facing.bearing(ref, who, target, act),
        facing.turned_for(ref, who, act, target),
        direct and not aiming.in_sight(ref, who, target, act),
    )


def range_assumed(ref: Referee, who: Combatant, target: Combatant | None, act: Act) -> bool:
    """Whether nobody has given the range, and there is no map to measure it on."""
    if "range" in act.values or ground.on_map(ref, who, target):
        return False
    return target is None or "range" not in ref.fight.pairs.get(f"{who.id}>{target.id}", ())


def shared_modifiers(ref: Referee, who: Combatant, act: Act) -> dict[str, list[Applied]]:
    """By target. One with a single use left goes to the first."""
    found, used = {}, list[Applied]()
    for id in dict.fromkeys(act.targets or [""]):
        found[id] = modifiers.applying(Scope(ref, who, ref.find(id), act), "volley", after=used)
        used += found[id]
    return found


def needed(who: Combatant, applied: list[Applied]) -> int:
    return int(who.stats["gunnery"] + int(modifiers.total(applied)))


def ranged(
    scope: Scope,
    weapon: Weapon,
    shared: list[Applied],
    after: Sequence[Applied],
    drawn: Sequence[str] = (),
) -> Shot:
    """A shot by its range and modifiers alone."""
    weapon = loads.fired(scope, weapon, drawn)
    scope = weapons.holding(scope, weapon)
    seen, far = scope, weapon["long"]
    if reach := hooks.at(scope, "range", after) if far else []:
        more, stretched = int(modifiers.total(reach)), weapon.copy()
        stretched["short"] += more
        stretched["medium"] += more
        stretched["long"] = far = far + more
        seen = weapons.holding(scope, stretched)
    own = modifiers.applying(seen, "weapon", after=after) + guidance.to_hit(seen, weapon)
    needs = needed(me(scope), shared + own)
    held = "out of range" if scope.fact("range") > far else ""
    return Shot(scope, weapon, needs, shared, own, reach, held)


def shot(
    scope: Scope,
    weapon: Weapon,
    shared: list[Applied],
    at: Aim,
    after: Sequence[Applied] = (),
    drawn: Sequence[str] = (),
) -> Shot:
    ref, who, act = scope.ref, me(scope), action(scope)
    found = ranged(scope, weapon, shared, after, drawn)
    if not act.forced and (why := gunnery.fault(ref, who, weapon)):
        return replace(found, held=why)
    if drawn and found.load and not act.forced and loads.spare(who, weapon, found.load, drawn) < 1:
        return replace(found, held="no ammo")
    if found.held:
        return found
    if act.action == "indirect-fire" and found.weapon["type"] == "srm" != weapon["type"]:
        return replace(found, held="no LRMs left")
    if at.sheltered:
        return replace(found, held="its target is aboard a carrier")
    if not facing.covers(who, weapon["location"], weapon["rear"], at.degrees, at.twist):
        return replace(found, held="out of arc")
    if found.needs >= NO_CHANCE:
        return replace(found, held=f"needs {found.needs}")
    return replace(found, held="no line of sight") if at.blind else found


def of(
    ref: Referee,
    who: Combatant,
    act: Act,
    pairs: list[list[str]] | None = None,
    apart: bool = False,
) -> list[Shot]:
    """The last rounds go to the first weapons, unless each is judged `apart`."""
    shared, found = shared_modifiers(ref, who, act), []
    used, drawn = list[Applied](), list[str]()
    aims = {id: aim(ref, who, ref.find(id), act) for id in shared}
    for name, id in gunnery.pairings(who, act) if pairs is None else pairs:
        if weapon := weapons.named(who, name):
            one = shot(
                Scope(ref, who, ref.find(id), act), weapon, shared[id], aims[id], used, drawn
            )
            found.append(one)
            if not one.held:
                used += one.own + one.reach
                sure = one.load and not apart and weapon.get("rule") != "streak"
                drawn += [one.load] * one.weapon.get("burst", 1) if sure else []
    return found


def _may_run_dry(who: Combatant, act: Act, one: Shot) -> bool:
    """Only a Streak that hits spends its round."""
    if one.weapon.get("rule") != "streak" or not one.load:
        return False
    names = [w["name"] for w in weapons.used_in(who, act) if w["ammo"] == one.load]
    return names.index(one.weapon["name"]) >= loads.spare(who, one.weapon, one.load, ())


def jams_on(ref: Referee, weapon: Fired) -> int:
    """The highest natural roll that jams it, or 0."""
    if (burst := weapon.get("burst", 1)) == 1:
        return 0
    return int(next(roll for most, roll in table(ref, "jams")[weapon["rule"]] if burst <= most))


def effects_of(ref: Referee, weapon: Fired, target: Combatant | None) -> list[str]:
    """What a shot may do besides damage, in words."""
    if jam := jams_on(ref, weapon):
        return [f"jams on a natural {jam}{' or less' * (jam > 2)}"]
    if weapon.get("rule") in ams.BEACONS:
        return ["attaches a pod"]
    if target is None or body.is_mech(target):
        return [f"{more} heat"] if (more := amounts.plasma(ref, weapon, True)) else []
    return [f"{more} more damage"] if (more := amounts.plasma(ref, weapon, False)) else []


def _initials(name: str) -> str:
    """'ERML2' for 'ER Medium Laser 2', and 'LRM20·2' for a second 'LRM 20'."""
    words = name.split()
    if len(words) == 1:
        return name
    short = "".join(word[0] if word[1:].islower() else f" {word} " for word in words)
    return re.sub(r"(?<=\d) +(?=\d)", "·", short).replace(" ", "")


def _brief(who: Combatant, name: str) -> str:
    """For a unit with many weapons, unless that would leave two of them alike."""
    names = {_initials(weapon["name"]) for weapon in weapons.carried(who)}
    return _initials(name) if _MANY < len(names) == len(who.weapons) else ""


def _model(who: Combatant, name: str) -> str:
    """'LRM 5' for both 'LRM 5' and 'LRM 5 2'."""
    first, _, number = name.rpartition(" ")
    return first if number.isdigit() and weapons.named(who, first) else name


def _odds_of(one: Shot, several: bool, used: list[Applied], busy: list[str]) -> Odds:
    scope, target = one.scope, one.scope.target
    ref, who, act = scope.ref, me(scope), action(scope)
    assert target
    label = loads.label(one.weapon) + (f" at {target.name}" if several else "")
    notes = Number("Gunnery", who.stats["gunnery"], one.shared).sums + one.notes
    doubts = modifiers.doubts(scope, *ROLLED_AT, "range")
    if range_assumed(ref, who, target, act):
        doubts.append(f"range {fact_of(ref, who, target, 'range', act)} is assumed; give the range")
    brief = _brief(who, one.weapon["name"])
    if one.held:
        return Odds(label, one.held, Fraction(0), notes, target.id, 0.0, doubts, brief=brief)
    sent, chance = amounts.salvo(scope, one.weapon, used), dice.chance("2d6", one.needs)
    if used and len(sent.applied) < len(amounts.salvo(scope, one.weapon).applied):
        doubts.append("the damage differs if an earlier shot misses")
    if system := ams.ready(ref, who, target, act, one.weapon, busy):
        busy.append(system["name"])
        sent = amounts.engaged(ref, one.weapon, sent, system)
    elif busy and ams.ready(ref, who, target, act, one.weapon, ()):
        doubts.append("AMS engages it if an earlier missile attack misses")
    doubts += ["it has no ammo if earlier Streaks hit"] * _may_run_dry(who, act, one)
    used += sent.applied
    mean = amounts.mean_of_shot(scope, target, sent)
    notes += amounts.in_words(sent) + effects_of(ref, one.weapon, target)
    doubts += modifiers.doubts(scope, "damage", *["cluster"] * bool(sent.dice)) + mean.doubts
    doubts += amounts.beyond(target)
    harm = float(chance) * mean.harm
    roll = f"{one.needs}+ on 2d6"
    base = _model(who, one.weapon["name"])
    kin = label.replace(one.weapon["name"], base, 1), _initials(base)
    return Odds(label, roll, chance, notes, target.id, harm, doubts, False, one.needs, brief, kin)


@registry.odds("mwii.fire")
def _odds(ref: Referee, act: Act) -> list[Odds]:
    several, used = len(set(act.targets)) > 1, list[Applied]()
    busy = {id: list[str]() for id in act.targets}
    volley = of(ref, ref.who(act.who), act)
    return [_odds_of(one, several, used, busy[one.target_id]) for one in volley]
