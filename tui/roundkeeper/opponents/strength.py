"""Rough figures for how hard a combatant hits and how much more it can take."""

from functools import lru_cache

import msgspec

from ..engine.ruleset.rules import Rules
from ..engine.runtime.referee import Referee
from ..engine.runtime.scope import Scope
from ..engine.schema.tactics import Role
from ..engine.schema.values import default_of
from ..engine.state.fight import Act, Combatant, Effect, Fight, Weapon

# Harm by distance in hexes. The last entry stands for anything farther.
Profile = tuple[float, ...]
_encode = msgspec.json.Encoder().encode
_each = msgspec.json.Decoder(list[msgspec.Raw]).decode
_PLAIN = Role()
FLEEING = "Fleeing"


class Arms(msgspec.Struct, frozen=True):
    weapons: list[tuple[Weapon, Profile]]
    profile: Profile  # Of a whole turn's attacks.
    power: float  # Its peak.
    ideal: int  # The farthest distance at which it is near that peak.


@lru_cache(maxsize=4096)
def _weapon_profile(rules: Rules, encoded: bytes) -> Profile:
    file = rules.file
    anyone = Combatant("", stats={id: default_of(stat) for id, stat in file.stats.items()})
    act = Act("", "")
    scope = Scope(Referee(rules, Fight("")), anyone, None, act, None, msgspec.json.decode(encoded))
    found = []
    for distance in range(1, min(file.tactics.farthest, 200) + 1):
        act.values[file.map.distance] = distance * file.map.scale
        found.append(max(0.0, float(scope.value(file.tactics.weapon))))
    return (found[0], *found, 0.0) if found else (0.0, 0.0)


@lru_cache(maxsize=4096)
def _together(profiles: tuple[Profile, ...], count: int) -> tuple[Profile, float, int]:
    sums = tuple(sum(sorted(at, reverse=True)[:count]) for at in zip(*profiles, strict=True))
    power = max(sums, default=0)
    ideal = max((d for d, harm in enumerate(sums) if harm and harm >= 0.8 * power), default=1)
    return sums or (0.0, 0.0), power, ideal


@lru_cache(maxsize=1024)
def _armed(rules: Rules, encoded: bytes, count: int) -> tuple[list[Profile], Profile, float, int]:
    profiles = [_weapon_profile(rules, bytes(one)) for one in _each(encoded)]
    return profiles, *_together(tuple(profiles), count)


def arms(ref: Referee, who: Combatant) -> Arms:
    tactics, scope, ready = ref.rules.file.tactics, Scope(ref, who), []
    for weapon in who.weapons:
        scope.weapon = weapon
        if scope.value(tactics.ready):
            ready.append(weapon)
    profiles, together, power, ideal = _armed(
        ref.rules, _encode(ready), int(scope.value(tactics.weapons))
    )
    return Arms(list(zip(ready, profiles, strict=True)), together, power, ideal)


def at(profile: Profile, distance: int) -> float:
    return profile[distance] if distance < len(profile) else 0.0


@lru_cache(maxsize=4096)
def after_moving(profile: Profile, speed: int) -> Profile:
    """What a foe could do next turn. Having to come closer first counts for something."""
    return tuple(
        max(at(profile, d), 0.6 * max(profile[max(0, d - speed) : d + 1], default=0))
        for d in range(len(profile) + speed)
    )


def health(ref: Referee, who: Combatant) -> float:
    file, scope = ref.rules.file, Scope(ref, who)
    if file.tactics.health != "":
        return float(scope.value(file.tactics.health))
    most = scope.value(file.roster.gauge_most)
    return float(scope.value(file.roster.gauge) / most) if most else 1.0


def toughness(ref: Referee, who: Combatant) -> float:
    file = ref.rules.file
    return max(0.5, float(Scope(ref, who).value(file.tactics.toughness or file.roster.gauge)))


def worth(ref: Referee, who: Combatant) -> float:
    """What it adds to its side. Twice as many of it are as strong as one of twice this worth."""
    return float(((arms(ref, who).power + 0.1) * toughness(ref, who)) ** 0.5)


def flight(who: Combatant) -> Effect | None:
    """It is free text, unless the ruleset has a condition of that name."""
    for effect in who.effects:
        if effect.name in (FLEEING, "fleeing"):
            return effect
    return None


def role_of(ref: Referee, who: Combatant, ideal: int) -> tuple[str, Role]:
    """The one that it was given, or else the one that suits its weapons."""
    roles = ref.rules.file.roles
    if who.role in roles:
        return who.role, roles[who.role]
    return _usual_role(ref.rules, ideal)


@lru_cache(maxsize=256)
def _usual_role(rules: Rules, ideal: int) -> tuple[str, Role]:
    roles = rules.file.roles
    usual = [(r.usual_from, id) for id, r in roles.items() if r.usual_from is not None]
    id = max((pair for pair in usual if pair[0] <= ideal), default=(0, ""))[1]
    return id, roles.get(id, _PLAIN)


def role_played(ref: Referee, who: Combatant) -> str:
    """Nothing for one that a person runs."""
    return role_of(ref, who, arms(ref, who).ideal)[0] if who.run_by == "app" else ""
