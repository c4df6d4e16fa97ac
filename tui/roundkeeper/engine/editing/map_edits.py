"""The GM's edits to the map: making one, painting it and placing tokens."""

from ..base.errors import Mistake, unknown
from ..base.text import match
from ..grid import drawn, field, hexes
from ..grid.field import SYMBOLS
from ..maps import board, routes, walking
from ..runtime.referee import Referee
from ..state import commands as c
from ..state.fight import Combatant


def edit(ref: Referee, command: c.MapEdit) -> None:
    match command:
        case c.MakeMap(size=size, seed=seed):
            _lay(ref, drawn.make(size or drawn.USUAL_SIZE, seed))
            made = "" if seed is None else f", from seed {seed}"
            ref.log(f"A map of {len(ref.fight.map[0])}x{len(ref.fight.map)} hexes{made}.", "edit")
        case c.DropMap():
            _lay(ref, [])
            ref.log("The map is put away.", "edit")
        case c.Paint(hexes=names, terrain=word):
            paint(ref, [routes.on_map(ref, name) for name in names], terrain_named(ref, word))
        case c.PlaceToken(who=id, to=to, face=face):
            _place(ref, ref.who(id), to, face)


def terrain_named(ref: Referee, word: str) -> str:
    """By its symbol, our id or the game's own name."""
    names = {terrain.name: id for id, terrain in ref.rules.terrain.items() if terrain.name}
    names |= {id: id for id in ref.rules.terrain}
    if word not in SYMBOLS and not match(word, names):
        raise Mistake(unknown("terrain", word, names))
    return SYMBOLS.get(word) or names[match(word, names) or ""]


def bare(ref: Referee) -> dict[int, str]:
    """The terrain of each hex, less what zones make of it."""
    return field.of(ref.fight.map, ref.rules.terrain).ground if ref.fight.map else {}


def _lay(ref: Referee, rows: list[str]) -> None:
    ref.fight.map = rows
    ref.index()
    for who in ref.fight.combatants:
        board.put(ref, who, ("", ""))
    for act in [*ref.fight.acts, *(part for turn in ref.fight.turns for part in turn.parts)]:
        act.route = None
    for objective in ref.fight.objectives:
        if objective.hex and not (ref.field and hexes.named(objective.hex) in ref.field.ground):
            objective.hex = ""
    board.deploy(ref)


def paint(ref: Referee, cells: list[int], terrain: str) -> None:
    symbol, rows = next(s for s, id in SYMBOLS.items() if id == terrain), ref.fight.map
    for column, row in map(hexes.column_row, cells):
        rows[row] = rows[row][:column] + symbol + rows[row][column + 1 :]
    ref.index()
    name = ref.rules.terrain[terrain].name or terrain
    ref.log(f"{', '.join(map(hexes.name, cells))}: {name}.", "edit")
    ref.push(*(s for who, _ in board.tokens(ref) for s in walking.shifted(ref, who)))


def _place(ref: Referee, who: Combatant, to: str, face: str) -> None:
    cell = routes.on_map(ref, to or who.hex or "A1")
    if to and not board.room(ref, who, [cell]):
        ref.refuse(f"no room for {who.name} in {hexes.name(cell)}")
    board.put(ref, who, (hexes.name(cell), hexes.facing(face) if face else who.facing or "e"))
    faces = f", facing {who.facing.upper()}" if face else ""
    ref.log(f"{who.name} is placed in {who.hex}{faces}.", "edit")
    ref.push(*walking.shifted(ref, who))


def check_token(ref: Referee, who: Combatant, prepared: bool) -> None:
    """Put a file's `hex` and `facing` in our spelling. Only play may leave two in one hex."""
    who.facing = hexes.facing(who.facing) if who.facing else ""
    if not who.hex:
        return
    if ref.field is None and not prepared:
        who.hex = ""
        return
    if ref.field is None:
        raise Mistake("it has a hex, but there is no [map]; add one, or take the hex out")
    who.hex = hexes.name(cell := routes.on_map(ref, who.hex))
    if prepared and not who.arrives and not board.room(ref, who, [cell]):
        raise Mistake(f"there is no room for it in {who.hex}; pick a free hex")
