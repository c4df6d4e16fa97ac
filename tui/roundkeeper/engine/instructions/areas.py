"""Auras and zones: a condition that is borne by whoever is inside."""

import msgspec

from ..effects import lasting, nearness, traits, uses
from ..grid import hexes
from ..maps import board, hazards, routes
from ..runtime.payloads import Context
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.instructions import Instruction, Select
from ..state.fight import Area, Combatant, Effect, Step
from . import branches


def lay_zone(
    scope: Scope, at: Step, data: Context, do: Instruction, centre: Combatant, name: str
) -> None:
    """With no map it has no hexes, so those who are in it now get the condition."""
    ref, maker = scope.ref, branches.doer(scope, do)
    if maker is None:
        return
    older = [zone for zone in ref.fight.zones if (zone.name, zone.source) == (name, maker.id)]
    for zone in older[: max(0, len(older) + 1 - int(scope.value(do.most)))] if do.most else ():
        _lift(ref, zone)
    duration = scope.fill(do.until) or ref.rules.conditions[name].until
    until = lasting.boundary(ref, duration, (do.whose and scope.value(do.whose)) or maker)
    zone = Effect(
        name, maker.id, value=scope.value(do.value), until=until, tied=scope.fill(do.tied)
    )
    ref.fight.zones.append(zone)
    laid = branches.laid_out(scope, do, centre, int(scope.value(do.within)))
    if laid is None or ref.field is None:
        apply = Instruction(
            apply=name, to="target", until=do.until, whose=do.whose or do.by or "me"
        )
        apply.tied, apply.value, apply.by = do.tied, do.value, do.by
        select = Instruction(select=Select(do.who, do.within), do=[apply])
        select.note, select.place, select.shape = ref.rules.condition_name(name), do.place, do.shape
        branches.select(ref, at, data, select, centre)
        return
    middle, cells = laid
    zone.area = area = Area(hexes.name(middle), int(scope.value(do.within)), do.who)
    area.terrain, area.solid = do.terrain, do.solid
    about = f"within {area.within} of {area.hex}"
    if do.shape or do.terrain or cells != board.zone_cells(area):
        area.hexes = [hexes.name(cell) for cell in sorted(cells) if cell in ref.field.ground]
        about = " ".join(area.hexes) if do.shape else about
    ref.index()
    said = ", ".join(filter(None, [about, lasting.describe(ref, zone)]))
    ref.log(f"Zone {ref.rules.condition_name(name)}: {said}.", "effect")
    settle(ref, laying=zone)


def _key(zone: Effect) -> str:
    """Reading an edited save trims its texts, so this ends in no space."""
    return f"{zone.name} at {zone.area.hex} {zone.source}".rstrip() if zone.area else ""


def _lift(ref: Referee, zone: Effect) -> None:
    lasting.end_zone(ref, zone)
    for who in () if zone.area else ref.fight.combatants:
        for effect in [e for e in who.effects if (e.name, e.source) == (zone.name, zone.source)]:
            lasting.end(ref, who, effect)


def lift(scope: Scope, maker: Combatant, name: str, hex: str) -> None:
    """In the zone's own rules, that zone. Elsewhere all the maker's, or those that cover `hex`."""
    ref, effect = scope.ref, scope.effect
    zones = [zone for zone in ref.fight.zones if zone.name == name]
    if effect and effect.name == name and not hex:
        own = (z for z in zones if z.source == effect.source and _key(z) in ("", effect.inside))
        zones = list(own)[:1]
    else:
        zones = [zone for zone in zones if zone.source == maker.id]
    for zone in zones:
        if not (hex and zone.area) or routes.on_map(ref, hex) in board.zone_cells(zone.area):
            _lift(ref, zone)


def _zoned(ref: Referee, found: dict[Combatant, dict[str, Effect]]) -> None:
    tokens = board.tokens(ref) if ref.fight.zones else []
    for zone in ref.fight.zones[:]:
        maker = ref.find(zone.source)
        if zone.tied and (maker is None or maker.out or not lasting.find(maker, zone.tied)):
            lasting.end_zone(ref, zone)
        elif area := zone.area:
            for who in board.caught(ref, board.zone_cells(area), tokens):
                if nearness.related(who, area.who, maker) if maker else area.who == "anyone":
                    found[who][_key(zone)] = zone


def are_steady(ref: Referee) -> bool:
    """Whether the auras, as just settled, rest on nothing but places, effects and features."""
    steady = ref.rules.is_steady
    for holder in ref.fighting() if ref.has_auras else ():
        known = traits.bearing(ref, holder).known
        if "auras" not in known:
            auras = [one.rule for one in traits.borne(ref, holder, traits.AURAS)]
            known["auras"] = not traits.guards_of(ref, holder, traits.AURAS) and all(
                steady(aura.when) and steady(aura.within) for aura in auras
            )
        if not known["auras"]:
            return False
    return True


def _reaches(scope: Scope, holder: Combatant, who: Combatant, reach: float) -> bool:
    ref = scope.ref
    near = nearness.within(ref, holder, who, reach)
    return bool(near) and (who is holder or not lasting.untargetable(ref, who))


def _in_auras(ref: Referee, found: dict[Combatant, dict[str, Effect]]) -> None:
    for holder in found if ref.has_auras else ():
        for one in traits.borne(ref, holder, traits.AURAS):
            aura, scope = one.rule, uses.seen_by(Scope(ref, holder), one)
            for who in found:
                scope.target = who
                if (
                    nearness.related(who, aura.who, holder)
                    and scope.value(aura.when)
                    and (
                        aura.within is None
                        or _reaches(scope, holder, who, scope.value(aura.within))
                    )
                ):
                    found[who][f"{aura.apply} round {holder.id}"] = Effect(aura.apply, holder.id)


def settle(ref: Referee, laying: Effect | None = None) -> None:
    """Give the condition on entering and take it on leaving. Between, the GM's word stands."""
    found: dict[Combatant, dict[str, Effect]] = {who: {} for who in ref.fighting()}
    _zoned(ref, found)
    _in_auras(ref, found)
    for who in ref.fight.combatants:
        wanted = found.get(who, {})
        if not (who.inside or wanted) or who.inside == list(wanted):
            continue
        ended = [e for e in who.effects if e.inside and e.inside not in wanted]
        for effect in ended:
            if effect in who.effects:
                lasting.end(ref, who, effect)
        for key, effect in wanted.items():
            # A single condition has one source, which may be the one just left.
            lapsed = any(e.name == effect.name for e in ended) and not lasting.find(
                who, effect.name
            )
            if key not in who.inside or lapsed:
                borne = msgspec.structs.replace(effect, area=None, inside=key)
                if effect.area:
                    borne.hex, borne.entered = effect.area.hex, effect is not laying
                if borne.entered and not (borne.source or lasting.find(who, borne.name)):
                    ref.push(*hazards.entering(ref, who, borne.name))
                lasting.add(ref, who, borne)
        who.inside = list(wanted)


def carry_riders(ref: Referee) -> None:
    """A rider is wherever the one that it rides is."""
    for who in ref.fight.combatants if ref.field else ():
        for effect in who.effects:
            condition = ref.rules.conditions.get(effect.name)
            mount = ref.find(effect.target) if condition and condition.rides else None
            if mount and mount.hex and mount.hex != who.hex:
                board.put(ref, who, (mount.hex, who.facing))
