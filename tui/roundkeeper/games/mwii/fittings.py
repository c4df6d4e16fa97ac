"""What follows from a unit's gear as it is outfitted: features, and slots where it lists none."""

from collections.abc import Iterator, Sequence

from ...engine.runtime.referee import Referee
from ...engine.state.fight import Combatant, Held
from . import ammo, body, equipment, weapons
from .weapons import Weapon

_PLACES = ("rt", "lt", "ct", "ra", "la")


def _mixes_missiles(who: Combatant) -> bool:
    types = {ammo.parts_of(name)[0] for name in who.stats["ammo"]}
    return len(types) > 1 and any(
        len({kind.guide for type in types if (kind := ammo.kind_for(weapon, type))}) > 1
        for weapon in weapons.carried(who)
        if weapon.get("rule") in ammo.GUIDED
    )


def imply(ref: Referee, who: Combatant) -> None:
    """Give it the features that bring its weapons' choices and actions, or say what is left out."""
    by_rule = ref.rules.file.tables.get("weapon_features", {})
    wanted = [by_rule.get(weapon.get("rule")) for weapon in who.weapons]
    wanted += ["mixed-missiles"] * _mixes_missiles(who)
    wanted += ["ecm"] * equipment.has(who, equipment.STEALTH)
    sorts = {"ground-vehicle": body.is_vehicle(who), "platoon": body.is_platoon(who)}
    wanted += [id for id, is_one in sorts.items() if is_one]
    kept = [one for one in who.features if one.own or sorts.get(one.id, True)]
    held = {one.id for one in kept}
    gained = [id for id in dict.fromkeys(wanted) if id in ref.rules.features and id not in held]
    if gained or len(kept) < len(who.features):
        who.features = [*kept, *map(Held, gained)]
        if ref.find(who.id) is who:
            ref.index()


def _fitted(ref: Referee, who: Combatant) -> list[tuple[str, dict[str, object]]]:
    known = ref.rules.file.tables.get("fittings", {})
    return [(held.id, known[held.id]) for held in who.features if held.id in known and not held.own]


def frame(ref: Referee, who: Combatant, location: str, usual: list[str]) -> list[str]:
    """A location's own slots, with another type of engine or gyro."""
    sizes = {key: n for _, one in _fitted(ref, who) for key, n in one.items() if isinstance(n, int)}
    if location in ("lt", "rt"):
        return usual + ["Engine"] * sizes.get("side_engine", 0)
    if location != "ct" or sizes.keys().isdisjoint(("engine", "gyro")):
        return usual
    engine = ["Engine"] * sizes.get("engine", usual.count("Engine"))
    return engine[:3] + ["Gyro"] * sizes.get("gyro", usual.count("Gyro")) + engine[3:]


def items(ref: Referee, who: Combatant) -> Iterator[tuple[str, int, Sequence[str]]]:
    """Each name, its size and where it may go. One that finds no room cannot be hit."""
    for id, one in _fitted(ref, who):
        if isinstance(size := one.get("slots"), int):
            yield equipment.SLOTS[id], size, _PLACES
        if isinstance(each := one.get("each"), list):
            yield from ((equipment.SLOTS[id], 1, [place]) for place in each)
    for held in who.features:
        if held.id.startswith("artemis") and held.id in equipment.SLOTS:
            beside = weapons.named(who, held.weapon)
            places = [beside["location"]] if beside else _PLACES
            yield equipment.slot_for(held.id, held.weapon), 1, places


def usual_guide(who: Combatant, weapon: Weapon) -> str:
    """What follows the type of the ammo that a launcher with Artemis is given."""
    if weapon.get("rule") not in ammo.GUIDED:
        return ""
    if equipment.serves(who, "artemis-v", weapon):
        return " Artemis V"
    return " Artemis" * equipment.serves(who, "artemis-iv", weapon)
