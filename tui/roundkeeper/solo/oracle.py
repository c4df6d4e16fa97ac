"""Yes-or-no answers and random tables. They have dice of their own, so asking changes no roll."""

import re
from pathlib import Path

from ..engine.base import dice
from ..engine.base.errors import BadFile, Mistake
from ..engine.base.loading import convert
from ..engine.base.model import Model
from ..engine.base.text import clean, match, pick, title, whole
from ..engine.runtime.referee import Referee
from ..engine.schema.twists import Twist
from ..engine.schema.values import plain_data
from ..engine.state.commands import Consult
from ..storage import files, places
from . import twists

FILE = "oracle.toml"
USUAL_ODDS = "even"
_BLANK = re.compile(r"\{([^{}]*)\}")
_MOST_DRAWS = 50
_OWN_DICE = 0x0AC1E << 32


class Weighted(Model):
    text: str = ""
    weight: int = 1
    twist: str = ""  # One of twists.toml, which then befalls the fight.


class RandomTable(Model):
    entries: list[str | Weighted]
    about: str = ""

    @property
    def rows(self) -> list[Weighted]:
        return [Weighted(row) if isinstance(row, str) else row for row in self.entries]


class Oracle(Model):
    odds: dict[str, int] = {}
    tables: dict[str, RandomTable] = {}


def load() -> Oracle:
    """Ours, with the user's own odds and tables over them."""
    found = Oracle()
    for path in (Path(__file__).with_name(FILE), places.home() / FILE):
        if path.is_file():
            with files.blaming(path):
                more = convert(plain_data(files.read_toml(path), "it"), Oracle)
            found.odds |= {match(id, found.odds) or id: n for id, n in more.odds.items()}
            found.tables |= {match(id, found.tables) or id: t for id, t in more.tables.items()}
            _check(path, found)
        for id, recipe in twists.in_folder(path.parent).items():
            if recipe.table:
                name = match(recipe.table, found.tables) or recipe.table
                rows = found.tables.setdefault(name, RandomTable([])).entries
                if not any(isinstance(row, Weighted) and row.twist == id for row in rows):
                    rows.append(Weighted(weight=recipe.weight, twist=id))
    return found


def _check(path: Path, oracle: Oracle) -> None:
    for id, most in oracle.odds.items():
        with files.blaming(path, f"odds.{id}"):
            whole(most, "it", 0, 20)
    for id, table in oracle.tables.items():
        if not table.entries:
            raise BadFile(path, f"tables.{id}: it has no entries; add some")
        with files.blaming(path, f"tables.{id}"):
            for row in table.rows:
                whole(row.weight, "a weight", 1)
                if row.twist:
                    row.twist = pick("twist", row.twist, twists.load())
                elif not row.text:
                    raise Mistake("an entry is empty; give it a text or a twist")
                for blank in _BLANK.findall(clean(row.text, "an entry")):
                    if re.match(r"[0-9]*d[0-9]", blank.strip().lower()):
                        dice.parse(blank)
                    else:
                        pick("table", blank.strip(), oracle.tables)


class _Sitting:
    """One consultation's dice."""

    def __init__(self, oracle: Oracle, ref: Referee) -> None:
        self.oracle, self.ref, self.fight, self.rolled, self.draws = oracle, ref, ref.fight, 0, 0
        self.twists: list[Twist] = []

    def told(self, text: str) -> Consult:
        return Consult(text.strip(), self.rolled, self.twists)

    def roll(self, sides: int) -> int:
        self.rolled += 1
        return dice.face(self.fight.seed ^ _OWN_DICE, self.fight.consulted + self.rolled, sides)

    def draw(self, id: str) -> str:
        self.draws += 1
        if self.draws > _MOST_DRAWS:
            raise Mistake(f"the table {id!r} keeps leading to more draws; mend it in {FILE}")
        rows = self.oracle.tables[id].rows
        left = self.roll(sum(row.weight for row in rows))
        row = next(row for row in rows if (left := left - row.weight) <= 0)
        said = _BLANK.sub(self._fill, row.text)
        return f"{said} {self.befall(row.twist)}".strip() if row.twist else said

    def befall(self, id: str) -> str:
        """It happens if it can. Its words are what the oracle says in any case."""
        recipe = twists.load()[id]
        if made := twists.make(self.ref, recipe, self.roll):
            self.twists.append(made)
        return _BLANK.sub(self._fill, recipe.about)

    def _fill(self, blank: re.Match[str]) -> str:
        if id := match(blank[1].strip(), self.oracle.tables):
            return self.draw(id)
        wanted = dice.parse(blank[1])
        return str(wanted.total([self.roll(sides) for sides in wanted.sides]))


def ask(oracle: Oracle, ref: Referee, question: str, odds: str = USUAL_ODDS) -> Consult:
    """A d20 answers, a d6 adds 'but' on a 1 or 'and' on a 6, and a 1 on a d8 brings a twist."""
    odds, sitting = pick("odds", odds, oracle.odds), _Sitting(oracle, ref)
    face, shade, luck = (sitting.roll(sides) for sides in (20, 6, 8))
    answer = "Yes" if face <= oracle.odds[odds] else "No"
    answer += {1: ", but…", 6: ", and…"}.get(shade, ".")
    twist = f" Twist: {sitting.draw('twist')}" if luck == 1 else ""
    asked = f"{clean(question, 'the question', 500).rstrip('?') or 'Oracle'}?"
    working = f"{odds}: {face} against {oracle.odds[odds]}"
    return sitting.told(f"{asked} ({working}) {answer}{twist}")


def draw(oracle: Oracle, ref: Referee, table: str) -> Consult:
    id, sitting = pick("table", table, oracle.tables), _Sitting(oracle, ref)
    return sitting.told(f"{title(id)}: {sitting.draw(id)}")


def bring(oracle: Oracle, ref: Referee, twist: str) -> Consult:
    """One twist, by name."""
    id, sitting = pick("twist", twist, twists.load()), _Sitting(oracle, ref)
    return sitting.told(f"{title(twists.load()[id].table or 'twist')}: {sitting.befall(id)}")
