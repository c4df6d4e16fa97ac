"""Yes-or-no answers and random tables. They have dice of their own, so asking changes no roll."""

import re
from pathlib import Path

from ..engine.base import dice
from ..engine.base.errors import BadFile, Mistake
from ..engine.base.loading import convert
from ..engine.base.model import Model
from ..engine.base.text import clean, match, pick, title, whole
from ..engine.schema.values import plain_data
from ..engine.state.commands import Consult
from ..engine.state.fight import Fight
from ..storage import files, places

FILE = "oracle.toml"
USUAL_ODDS = "even"
_BLANK = re.compile(r"\{([^{}]*)\}")
_MOST_DRAWS = 50
_OWN_DICE = 0x0AC1E << 32


class Weighted(Model):
    text: str
    weight: int = 1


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
                for blank in _BLANK.findall(clean(row.text, "an entry")):
                    if re.match(r"[0-9]*d[0-9]", blank.strip().lower()):
                        dice.parse(blank)
                    else:
                        pick("table", blank.strip(), oracle.tables)


class _Sitting:
    """One consultation's dice."""

    def __init__(self, oracle: Oracle, fight: Fight) -> None:
        self.oracle, self.fight, self.rolled, self.draws = oracle, fight, 0, 0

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
        return _BLANK.sub(self._fill, row.text)

    def _fill(self, blank: re.Match[str]) -> str:
        if id := match(blank[1].strip(), self.oracle.tables):
            return self.draw(id)
        wanted = dice.parse(blank[1])
        return str(wanted.total([self.roll(sides) for sides in wanted.sides]))


def ask(oracle: Oracle, fight: Fight, question: str, odds: str = USUAL_ODDS) -> Consult:
    """A d20 answers, a d6 adds 'but' on a 1 or 'and' on a 6, and a 1 on a d8 brings a twist."""
    odds, sitting = pick("odds", odds, oracle.odds), _Sitting(oracle, fight)
    face, shade, luck = (sitting.roll(sides) for sides in (20, 6, 8))
    answer = "Yes" if face <= oracle.odds[odds] else "No"
    answer += {1: ", but…", 6: ", and…"}.get(shade, ".")
    twist = f" Twist: {sitting.draw('twist')}" if luck == 1 else ""
    asked = f"{clean(question, 'the question', 500).rstrip('?') or 'Oracle'}?"
    working = f"{odds}: {face} against {oracle.odds[odds]}"
    return Consult(f"{asked} ({working}) {answer}{twist}", sitting.rolled)


def draw(oracle: Oracle, fight: Fight, table: str) -> Consult:
    id, sitting = pick("table", table, oracle.tables), _Sitting(oracle, fight)
    return Consult(f"{title(id)}: {sitting.draw(id)}", sitting.rolled)
