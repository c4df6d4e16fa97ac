"""Auras and zones: a condition that is borne by whoever is inside."""

import msgspec

from ..effects import lasting, nearness, traits, uses
from ..grid import hexes
from ..maps import board, routes
from ..runtime.payloads import Context
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.instructions import Instruction, Select
from ..state.fight import Area, Combatant, Effect, Step
from . import branches


def lay_zone(
    scope: Scope, at: Step, data: Context, do: Instruction, centre: Combatant, name: str
) -> None:
    """With no map there is nowhere to keep it, so those who are in it now get the condition."""
    ref, me, place = scope.ref, scope.me, scope.fill(do.place)
    if ref.field is None or not (place or centre.hex) or me is None:
        apply = Instruction(apply=name, to="target", until=do.until, whose=do.whose or "me")
        apply.tied, apply.value = do.tied, do.value
        select = Instruction(select=Select(do.who, do.within), do=[apply])
        select.note = ref.rules.condition_name(name)
        branches.select(ref, at, data, select, centre)
        return
    area = Area(hexes.name(routes.on_map(ref, place or centre.hex)), int(scope(do.within)), do.who)
    duration = scope.fill(do.until) or ref.rules.conditions[name].until
    until = lasting.boundary(ref, duration, (do.whose and scope(do.whose)) or me)
    zone = Effect(
        name, me.id, value=scope(do.value), until=until, tied=scope.fill(do.tied), area=area
    )
    ref.fight.zones.append(zone)
    ref.index()
    about = f"within {area.within} of {area.hex}"
    said = ", ".join(filter(None, [about, lasting.describe(ref, zone)]))
    ref.log(f"Zone {ref.rules.condition_name(name)}: {said}.", "effect")


def _zoned(ref: Referee, found: dict[Combatant, dict[str, Effect]]) -> None:
    for zone in ref.fight.zones[:]:
        maker = ref.find(zone.source)
        if zone.tied and (maker is None or maker.out or not lasting.find(maker, zone.tied)):
            ref.fight.zones.remove(zone)
            ref.log(f"The zone {ref.rules.condition_name(zone.name)} ends.", "effect")
        elif area := zone.area:
            centre = board.Spot(hexes.named(area.hex), 0, 1)
            for who, there in board.tokens(ref):
                touched = nearness.related(who, area.who, maker) if maker else area.who == "anyone"
                if touched and board.distance(centre, there) <= area.within:
                    found[who][f"{zone.name} at {area.hex} {zone.source}"] = zone


def _in_auras(ref: Referee, found: dict[Combatant, dict[str, Effect]]) -> None:
    for holder in found:
        for one in traits.borne(ref, holder, lambda kit: kit.auras):
            aura, scope = one.rule, uses.seen_by(Scope(ref, holder), one)
            for who in found:
                scope.target = who
                if (
                    nearness.related(who, aura.who, holder)
                    and scope(aura.when)
                    and nearness.within(ref, holder, who, scope(aura.within))
                ):
                    found[who][f"{aura.apply} round {holder.id}"] = Effect(aura.apply, holder.id)


def settle(ref: Referee) -> None:
    """Give the condition on entering and take it on leaving. Between, the GM's word stands."""
    found: dict[Combatant, dict[str, Effect]] = {who: {} for who in ref.fighting()}
    _zoned(ref, found)
    _in_auras(ref, found)
    for who in ref.fight.combatants:
        wanted = found.get(who, {})
        if who.inside == list(wanted):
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
                lasting.add(ref, who, msgspec.structs.replace(effect, area=None, inside=key))
        who.inside = list(wanted)
