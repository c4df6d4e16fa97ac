"""Makes a twist from a recipe in twists.toml, to suit a fight's game, map and sides."""

import itertools
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from ..engine.base import dice
from ..engine.base.errors import BadFile, Mistake
from ..engine.base.loading import convert
from ..engine.base.model import Model
from ..engine.base.text import match, whole
from ..engine.editing import map_edits
from ..engine.editing.twists import check
from ..engine.grid import hexes
from ..engine.instructions.twists import area_of, grown
from ..engine.maps import board
from ..engine.ruleset.rules import Rules
from ..engine.runtime.referee import Referee
from ..engine.schema.twists import Twist
from ..engine.schema.values import plain_data
from ..engine.state.fight import Fight
from ..storage import files, places

FILE = "twists.toml"
Roll = Callable[[int], int]
_OWN_DICE = 0x7315 << 32
_CHOICES = 6  # A twist falls on one of so many hexes nearest to the thick of the fight.
_TRIES = 60
_POCKET = 3  # Hexes that may be cut off without anyone minding.
_CLEAR = 2  # A mission's twist keeps so many hexes from an objective.
_DEEDS = ("do", "rules", "terrain", "leaves", "joins", "time_left")
_OF_AREAS = ("hex", "within", "over", "spreads", "terrain", "leaves")


class Recipe(Model):
    about: str  # What the oracle says, whether or not the twist can act.
    table: str = ""  # The oracle's table that it joins.
    weight: int = 1
    missions: bool = True
    on: list[str] = []  # It lies on the map, from a hex of one of these terrains.
    any: dict[str, Any] = {}  # The twist's keys, in every ruleset.
    games: dict[str, dict[str, Any]] = {}  # More keys for each game; "other" is all the rest.
    no_map: dict[str, Any] | None = None  # More keys with no map. Left out, `on` needs one.


class Known(Recipe):
    id: str = ""
    path: str = ""


@lru_cache(maxsize=4)
def _read(path: Path, changed: tuple[int, int]) -> dict[str, Known]:
    with files.blaming(path):
        listed = convert(plain_data(files.read_toml(path), "it"), dict[str, Recipe])
    for id, recipe in listed.items():
        with files.blaming(path, id):
            whole(recipe.weight, "weight", 1)
        for game, keys in {"": {}, **recipe.games}.items():
            for more in ({}, recipe.no_map or {}):
                with files.blaming(path, f"{id}{f', in {game}' * bool(game)}"):
                    convert({"text": ""} | recipe.any | keys | more, Twist)
    return {
        id: Known(**msgspec.structs.asdict(recipe), id=id, path=str(path))
        for id, recipe in listed.items()
    }


def in_folder(folder: Path) -> dict[str, Known]:
    path = folder / FILE
    if not path.is_file():
        return {}
    return _read(path, ((stat := path.stat()).st_mtime_ns, stat.st_size))


def load() -> dict[str, Known]:
    """Ours, with the user's own over them."""
    return in_folder(Path(__file__).parent) | in_folder(places.home())


def _keys(ref: Referee, recipe: Recipe) -> dict[str, Any] | None:
    """House rules count as the game whose procedures they use."""
    names = Path(ref.fight.ruleset).stem, ref.rules.file.procedures.module, "other"
    game = next(filter(None, (match(name, recipe.games) for name in names)), None)
    if recipe.games and game is None:
        return None
    keys = {"text": recipe.about[:1].upper() + recipe.about[1:]} | recipe.any
    keys |= recipe.games[game] if game else {}
    if ref.field:
        return keys
    if recipe.no_map is None:
        return None if recipe.on else keys
    return {key: value for key, value in keys.items() if key not in _OF_AREAS} | recipe.no_map


def make(ref: Referee, recipe: Known, roll: Roll, ahead: bool = False) -> Twist | None:
    """None where it cannot act in this fight. One made `ahead` keeps clear of objectives."""
    if (keys := _keys(ref, recipe)) is None:
        return None
    twist = convert(keys, Twist)
    ours = Path(recipe.path).parent == Path(__file__).parent
    if not any(getattr(twist, key) for key in _DEEDS):
        return None
    try:
        if recipe.on and ref.field:
            twist.hex = "A1"
            check(ref, twist)
            return twist if _place(ref, twist, recipe.on, roll, ahead) else None
        check(ref, twist)
    except Mistake as error:
        if ours:  # House rules may lack what ours are written for.
            return None
        said = (f"{recipe.id}: {line}" for line in str(error).splitlines())
        raise BadFile(recipe.path, *said) from None
    return twist


def _thick(ref: Referee) -> tuple[float, float]:
    """Midway between the sides, as a column and a row."""
    assert ref.field
    sides: dict[str, list[tuple[int, int]]] = {}
    for who in ref.fight.combatants:
        if who.hex and not (who.out or who.hidden):
            sides.setdefault(who.side, []).append(hexes.column_row(hexes.named(who.hex)))
    if len(sides) < 2:
        return ref.field.width / 2, ref.field.height / 2
    column, row = (
        sum(sum(at[axis] for at in side) / len(side) for side in sides.values()) / len(sides)
        for axis in (0, 1)
    )
    return column, row


def _place(ref: Referee, twist: Twist, on: list[str], roll: Roll, ahead: bool) -> bool:
    """Near the thick of the fight, where at its widest it cuts no part of the map off."""
    ground, middle = map_edits.bare(ref), hexes.cell(*map(int, _thick(ref)))
    on = [map_edits.terrain_named(ref, word) for word in on]
    cells = sorted((c for c in ground if ground[c] in on), key=lambda c: hexes.distance(c, middle))
    # What a flood must not cut off is the dry ground, since some cannot wade.
    ways = [id for id, one in ref.rules.terrain.items() if not one.blocks and id != twist.terrain]
    dry = {cell for cell, id in ground.items() if id in ways}
    if "entering" in twist.strikes:
        cells = [cell for cell in cells if not board.caught(ref, {cell})]
    aims = [hexes.named(one.hex) for one in ref.fight.objectives if one.hex and ahead]
    spared = {cell + step for cell in aims for step in hexes.around(_CLEAR)}
    bars = "entering" in twist.strikes or twist.terrain in ("water", "blocking")
    parts, fit = _parts(dry), []
    for cell in cells[:_TRIES]:
        twist.hex = hexes.name(cell)
        area = area_of(ref, twist)
        for _ in range(twist.spreads):
            area = grown(ref, twist, area)
        if not (twist.danger and area & spared) and not (bars and _parts(dry - area) > parts):
            fit.append(twist.hex)
            if len(fit) == _CHOICES:
                break
    twist.hex = fit[roll(len(fit)) - 1] if fit else ""
    return bool(fit)


def _parts(cells: set[int]) -> int:
    """How many separate stretches of ground these make."""
    left, count = set(cells), 0
    while left:
        part = [left.pop()]
        for cell in part:
            beside = left.intersection(cell + step for step in hexes.STEPS)
            left -= beside
            part += beside
        count += len(part) > _POCKET
    return count


def for_mission(rules: Rules, fight: Fight, seed: int, round: int) -> dict[str, Any]:
    """A `[[twist]]` table that suits this fight. The same seed gives the same one."""
    ref, count = Referee(rules, fight), itertools.count()

    def roll(sides: int) -> int:
        return dice.face(seed ^ _OWN_DICE, next(count), sides)

    left = [one for one in load().values() if one.missions]
    while left:
        face = roll(sum(one.weight for one in left))
        recipe = next(one for one in left if (face := face - one.weight) <= 0)
        left.remove(recipe)
        if twist := make(ref, recipe, roll, ahead=True):
            table: dict[str, Any] = msgspec.to_builtins(twist)
            return table | {"round": round}
    return {"round": round, "text": "The wind rises, and the light begins to go."}
