"""What missions are made from, as TOML. docs/solo-reference.md has every key."""

import re
from pathlib import Path
from typing import Any, Literal

import msgspec

from ...engine.base.errors import BadFile, Mistakes
from ...engine.base.loading import convert
from ...engine.base.model import Model
from ...engine.base.text import match, pick, whole
from ...engine.grid import drawn
from ...engine.grid.field import SYMBOLS
from ...engine.schema.values import plain_data
from ...storage import files, places, rulesets

FILE = "missions.toml"
BLANK = re.compile(r"\{([^{}]*)\}")
# What a mission fills in by itself. Any other blank is a draw from a table, or one of its spots.
FACTS = ("force", "leader", "ward", "place", "rounds", "goal", "needs", "ways", "round")
Spot = tuple[float, float]  # As shares of the map's width and height.


class Aim(Model):
    """An objective, with a spot for its hex and shares of the party for its counts."""

    name: str
    side: Literal["players", "enemies"] = "players"
    at: str = ""
    within: int = 2
    goal: int = 1
    share: float = 0
    bring: Literal["", "ward"] = ""
    defeat: Literal["", "ward", "leader"] = ""
    fallen: bool = False


class Kind(Model):
    name: str
    aim: str
    objectives: list[Aim] = []
    about: str = ""
    titles: list[str] = []
    stories: list[str] = []
    rounds: int = 8
    players: Spot = (0.0, 0.5)
    enemies: Spot = (1.0, 0.5)
    reserves: list[Spot] = msgspec.field(default_factory=lambda: [(1.0, 0.0), (1.0, 1.0)])
    spots: dict[str, Spot] = {}
    barrier: float = 0.5
    grounds: list[str] = []
    weight: float = 1

    @property
    def has_ward(self) -> bool:
        return any("ward" in (one.bring, one.defeat) for one in self.objectives)


class Layer(Model):
    shape: Literal["band", "ring", "blocks", "patches"]
    terrain: str
    size: int = 1
    count: int = 2
    way: str = "open"
    edge: list[str] = []


class Ground(Model):
    about: str
    layers: list[Layer]
    places: list[str] = []


class Habit(Model):
    text: str
    role: str
    least: int = 0
    most: int = 1000


Unit = str | dict[str, Any]


class Force(Model):
    name: str
    about: str = ""
    leaders: list[Unit] = []
    deputies: list[Unit] = []  # They lead against a party that is no match for a leader.
    units: list[Unit] = []
    among: Literal["", "library", "ready-made"] = ""


class Ranks(Model):
    least: int = 0
    most: int = 0
    names: list[str] = []
    add: dict[str, float] = {}
    build: dict[str, list[Any]] = {}
    usual: int = 0
    extra: dict[str, float] = {}  # What each rank above the `usual` ones adds instead.
    worth: float = 1.15
    leader: dict[str, Any] = {}
    finale: dict[str, Any] = {}


class Tables(Model):
    size: str = drawn.USUAL_SIZE
    crowd: float = 1.5
    even: float = 1
    fights: int = 100
    kinds: dict[str, Kind] = {}
    grounds: dict[str, Ground] = {}
    habits: dict[str, Habit] = {}
    forces: dict[str, Force] = {}
    wards: list[dict[str, Any]] = []
    ranks: Ranks = msgspec.field(default_factory=Ranks)
    words: dict[str, list[str]] = {}
    remove: list[str] = []


def _paths(ruleset: str) -> tuple[list[Path], list[Path]]:
    """Ours and the ruleset's, and then the user's, each over those before it."""
    lineage = rulesets.lineage(ruleset)[::-1]
    ours = [Path(__file__).with_name(FILE), *(path / "solo" / FILE for _, path in lineage)]
    own = [places.home() / "missions" / f"{Path(name).stem}.toml" for name, _ in lineage]
    return ours, [places.home() / FILE, *own]


def _over(base: dict[str, Any], more: dict[str, Any]) -> dict[str, Any]:
    """A table changes only what it names."""
    found = dict(base)
    for word, value in more.items():
        old = found.get(key := match(word, found) or word)
        found[key] = _over(old, value) if isinstance(old, dict) and type(value) is dict else value
    return found


def is_read(ruleset: str, path: Path) -> bool:
    """A ruleset that does not load reads nothing."""
    try:
        return path.resolve() in (one.resolve() for some in _paths(ruleset) for one in some)
    except BadFile:
        return False


def load(ruleset: str) -> Tables:
    data: dict[str, Any] = {}
    ours, own = _paths(ruleset)
    for path in filter(Path.is_file, dict.fromkeys([*ours, *own])):
        with files.blaming(path):
            before, data = data, _over(data, plain_data(files.read_toml(path), "it"))
            found = convert(data, Tables)
            for id, words in before.get("words", {}).items() if path not in ours else ():
                found.words[id] = list(dict.fromkeys([*words, *found.words[id]]))
            _remove(found)
            _check(found)
            data = msgspec.to_builtins(found)
    if not (data and found.kinds and found.forces and found.grounds and found.habits):
        raise BadFile(FILE, "needs a kind, a force, a ground and a habit; remove fewer")
    return found


def _remove(tables: Tables) -> None:
    for word in tables.remove:
        group, _, id = word.partition(".")
        listed = getattr(tables, pick("table", group, ("kinds", "grounds", "habits", "forces")))
        del listed[pick(group.removesuffix("s"), id, listed)]
    for kind in tables.kinds.values() if tables.remove else ():
        kind.grounds = [word for word in kind.grounds if match(word, tables.grounds)]
    tables.remove = []


def _check(tables: Tables) -> None:
    """Put ids in our spelling, and name all that is wrong."""
    mistakes = Mistakes()

    def blanks(own: Mistakes, texts: list[str], more: list[str]) -> None:
        for blank in (blank for text in texts for blank in BLANK.findall(text)):
            with own:
                pick("blank", blank.strip(), [*FACTS, *more, *tables.words])

    with mistakes.at("size"):
        rows = drawn.make(tables.size, None)
        whole(len(rows[0]), "its width", 12, 40), whole(len(rows), "its height", 8, 40)
    with mistakes:
        whole(tables.ranks.usual, "ranks.usual", 0, 10)
        whole(round(tables.crowd), "crowd", 0, 10), whole(tables.ranks.most, "ranks.most", 0, 10)
        whole(tables.ranks.least, "ranks.least", -10, 0), whole(tables.fights, "fights", 1, 5000)
    if min(tables.even, tables.ranks.worth, *(one.weight for one in tables.kinds.values())) <= 0:
        mistakes.add("even, ranks.worth and a kind's weight must be more than 0")
    for id, kind in tables.kinds.items():
        own = mistakes.at(f"kinds.{id}")
        names = [one.name for one in kind.objectives]
        blanks(own, [kind.aim, *kind.titles, *kind.stories, *names], [*kind.spots])
        with own:
            whole(kind.rounds, "rounds", 3, 30)
        with own:
            kind.grounds = [pick("ground", word, tables.grounds) for word in kind.grounds]
        spots = [kind.players, kind.enemies, *kind.reserves, *kind.spots.values(), (kind.barrier,)]
        if not kind.reserves or not all(0 <= share <= 1 for spot in spots for share in spot):
            own.add("a spot is two shares of the map from 0 to 1, and reserves has at least one")
        for one in kind.objectives:
            with own:
                one.at = one.at and pick("spot", one.at, kind.spots)
            if not (one.at or one.defeat or one.fallen):
                own.add(f"nothing scores {one.name!r}; give it at, defeat or fallen")
    for id, ground in tables.grounds.items():
        own = mistakes.at(f"grounds.{id}")
        blanks(own, [ground.about, *ground.places], [])
        for layer in ground.layers:
            with own:
                layer.terrain, layer.way, *layer.edge = (
                    pick("terrain", word, SYMBOLS.values())
                    for word in (layer.terrain, layer.way, *layer.edge)
                )
                whole(layer.size, "size", 1, 12), whole(layer.count, "count", 0, 50)
    for id, force in tables.forces.items():
        blanks(own := mistakes.at(f"forces.{id}"), [force.name, force.about], [])
        if not (force.units or force.among):
            own.add("it has nobody in it; give it units")
    for id, habit in tables.habits.items():
        blanks(mistakes.at(f"habits.{id}"), [habit.text], [])
    for id, words in tables.words.items():
        blanks(own := mistakes.at(f"words.{id}"), words, [])
        if not words:
            own.add("it is empty; add some")
    mistakes.refuse()
