"""An action's hex: where it is aimed, whether it may be, and who is in its area."""

from ..base.text import show
from ..effects import modifiers
from ..grid import hexes
from ..maps import board, routes
from ..maps.board import Spot
from ..ruleset.rules import ActionRule
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..state.fight import Act, Step

HEX = "hex"


def takes_a_hex(rule: ActionRule) -> bool:
    return bool(rule.spec.place or rule.spec.area) and HEX not in rule.spec.parameters


def spot(ref: Referee, act: Act) -> Spot | None:
    """The hex that an act is aimed at, if it is."""
    return routes.spot_of(ref, act.values.get(HEX)) if ref.field else None


def settle(ref: Referee, rule: ActionRule, act: Act) -> None:
    """An action that needs a hex and names a combatant is aimed at the nearest of its hexes."""
    if rule.spec.place and not act.values.setdefault(HEX, "") and act.targets:
        here, there = (board.spot(ref, ref.find(id), act) for id in (act.who, act.target))
        if here and there:
            act.values[HEX] = hexes.name(board.nearest_cells(here, there)[1])


def area(scope: Scope, rule: ActionRule, act: Act) -> set[int]:
    """The hexes that an area covers when it is aimed at the act's hex, or its first target."""
    ref = scope.ref
    source, aim = (board.spot(ref, ref.find(id), act) for id in (act.who, act.target))
    aim = (takes_a_hex(rule) and spot(ref, act)) or aim
    for shape, formula in rule.spec.area.items():
        if ref.field and source and aim and (reach := scope(formula)):
            return board.area(ref.field, shape, reach, source, aim)
    return set()


def take_in(scope: Scope, rule: ActionRule, act: Act) -> None:
    """Everyone in the area becomes a target, unless several have been named."""
    if len(act.targets) == 1 or (not act.targets and act.values.get(HEX)):
        caught = [who.id for who in board.caught(scope.ref, area(scope, rule, act))]
        caught.sort(key=lambda id: id == act.who)
        act.targets += [id for id in caught if id != act.target]
        act.target = "".join(act.targets[:1])
        scope.target = scope.ref.find(act.target)


def _stretch(scope: Scope, gap: int) -> list[modifiers.Applied]:
    """The first modifier that gives the act a reach of `gap` or more."""
    hook = scope.ref.rules.file.map.reach
    return [one for one in modifiers.applying(scope, hook) if one.value >= gap][:1]


def _gap(scope: Scope, rule: ActionRule, act: Act) -> int:
    """Hexes to where it is aimed, as far as is known. With no map, to its nearest target."""
    ref, me = scope.ref, scope.ref.who(act.who)
    if (here := board.spot(ref, me, act)) and (there := spot(ref, act)):
        return board.distance(here, there)
    named = filter(None, map(ref.find, act.targets))
    nearest = min((routes.apart(ref, me, one, act) for one in named), default=0)
    return int(nearest - max(map(scope, rule.spec.area.values()), default=0))


def stretching(ref: Referee, rule: ActionRule, act: Act) -> list[Step]:
    """Pay for a longer reach, where the action's own is too short."""
    scope = Scope.of(ref, act)
    gap = _gap(scope, rule, act)
    needed = rule.spec.place and gap > scope(rule.spec.place.within)
    return modifiers.use(ref, _stretch(scope, gap)) if needed else []


def reason(scope: Scope, rule: ActionRule, act: Act) -> str:
    ref, place = scope.ref, rule.spec.place
    if place is None or scope.me is None:
        return ""
    here, there = board.spot(ref, scope.me, act), spot(ref, act)
    hex = hexes.name(there.cell) if there else ""
    gap, reach = _gap(scope, rule, act), scope(place.within)
    if gap > reach and not _stretch(scope, gap):
        return f"{f'{hex} is ' * bool(hex)}beyond reach {show(reach)}"
    if not (ref.field and here and there):
        return ""
    if place.sight and not board.view(ref.field, here, there).sight:
        return f"no line of sight to {hex}"
    if place.free:
        taken = (there.cell in at.cells for _, at in board.obstacles(ref, scope.me))
        walled = ref.rules.terrain[ref.field.ground[there.cell]].blocks
        if walled or there.cell in here.cells or any(taken):
            return f"no room in {hex}"
    return ""
