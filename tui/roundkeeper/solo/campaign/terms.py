"""A game's terms for a campaign: pay, repairs, advancement, parties and story, read from TOML."""

from pathlib import Path
from typing import Any, Literal, get_args

import msgspec

from ...engine.base.errors import Mistakes, unknown
from ...engine.base.loading import convert
from ...engine.base.model import Formula, Model
from ...engine.base.text import match, slug
from ...engine.ruleset.rules import Rules
from ...engine.schema.values import plain_data
from ...storage import files, rulesets
from .model import Difficulty, Outcome

PLAIN = Path(__file__).with_name("plain.toml")
IN_RULESET = Path("solo", "campaign.toml")
OWN = "terms.toml"  # In a campaign's folder.
Line = Literal[
    "victory",
    "withdrawal",
    "defeat",
    "failure",  # A defeat with someone still standing.
    "lost",
    "captured",
    "held",  # In the briefing of the mission that frees a captive.
    "freed",
    "leader-falls",
    "leader-taken",  # Helpless on the losing side.
    "rival-falls",
    "leader-escapes",
    "rival-escapes",
    "wiped-out",
    "joins",
]


class Work(Model):
    """What is done to one of the party between missions."""

    renew: bool = False  # It is as it was before any fight.
    revives: bool = False
    rests: list[str] = []  # The ruleset's: each that it can take, in this order.
    set: dict[str, Formula] = {}
    add: dict[str, float | int] = {}  # To a stat and its maximum, or to each part of a table.


class Repair(Work):
    name: str = ""
    about: str = ""
    cost: Formula = 0
    spends: str = ""  # What it takes besides pay, in words.
    when: Formula = True


class Allowance(Model):
    """How much of a build's field a level allows: `base`, and one more for `every` levels."""

    name: str
    base: int = 0
    every: int = 1


class Step(Repair):
    """Advancement. Its cost is experience."""

    level: str = ""  # The key of the build that goes up by one, in the build form.
    most: int = 100  # The highest level.
    allows: dict[str, Allowance] = {}
    ours: bool = True  # It is not one of the game's own steps.


class Note(Model):
    text: str
    when: Formula = True
    tone: str = "dim"


class Party(Model):
    about: str
    members: dict[str, str]  # Each name, with the ready-made combatant that it starts as.


class Stage(Model):
    """What is offered with at least this much `ground`."""

    ground: int
    missions: list[Difficulty]
    finale: list[Difficulty]


class Story(Model):
    opening: str
    ahead: list[str]  # After each mission of the arc that is won,
    behind: list[str]  # and after each that is not.
    finale: str
    won: str
    lost: str


class Terms(Model):
    coin: str
    purse: int
    pay: dict[Difficulty, int]
    bounty: int
    salvage: float
    ground: dict[Difficulty | Outcome, int]
    experience: dict[Outcome, int]
    first: Difficulty
    early_finale: int
    stages: list[Stage]
    lost: Formula
    after: Work
    resting: Work
    whole: Work
    patch: Work
    repairs: dict[str, Repair]
    steps: dict[str, Step]
    names: list[str]
    hire: int
    lines: dict[Line, list[str]]
    arcs: dict[str, Story]
    freed: Work | None = None  # Left out, a freed captive gets the `patch`.
    helpless: list[str] = []  # Conditions in which a leader on the losing side cannot get away.
    notes: list[Note] = []
    parties: dict[str, Party] = {}
    recruits: dict[str, int] = {}

    def money(self, amount: int) -> str:
        return self.coin.replace("{n}", f"{amount:,}")


def sources(ruleset: str, folder: Path | None = None) -> list[Path]:
    """Each file changes only what it names in those before it."""
    found = [PLAIN, *(place / IN_RULESET for _, place in reversed(rulesets.lineage(ruleset)))]
    return list(filter(Path.is_file, [*found, folder / OWN] if folder else found))


def load(ruleset: str, folder: Path | None = None) -> Terms:
    data: dict[str, Any] = {}
    for path in sources(ruleset, folder):
        with files.blaming(path):
            given = plain_data(files.read_toml(path), "it")
            replaced = given.pop(match("replace", given) or "", [])
            for key in replaced if isinstance(replaced, list) else [replaced]:
                data.pop(match(str(key), data) or "", None)
            _lay_over(data, given)
            terms = convert(data, Terms)
            # Terms that replace all the lines need not have this one.
            terms.lines.setdefault("leader-taken", terms.lines.get("leader-falls", []))
            _check(terms)
    return terms


def _lay_over(under: dict[str, Any], over: dict[str, Any]) -> None:
    for word, value in over.items():
        key = match(word, under) or word
        if isinstance(value, dict) and isinstance(under.get(key), dict):
            _lay_over(under[key], value)
        else:
            under[key] = value


def _check(terms: Terms) -> None:
    mistakes = Mistakes()
    needed: dict[str, object] = {"arcs": terms.arcs, "stages": terms.stages, "names": terms.names}
    needed |= {f"lines.{key}": terms.lines.get(key) for key in get_args(Line)}
    for name, arc in terms.arcs.items():
        needed |= {f"arcs.{name}.ahead": arc.ahead, f"arcs.{name}.behind": arc.behind}
    for n, one in enumerate(terms.stages, 1):
        needed |= {f"stages[{n}].missions": one.missions, f"stages[{n}].finale": one.finale}
    mistakes.add(*(f"{key} is empty; give it one or more" for key in needed if not needed[key]))
    for id, step in terms.steps.items():
        if any(one.every < 1 for one in step.allows.values()):
            mistakes.add(f"steps.{id}.allows: every must be 1 or more")
    mistakes.refuse()


def works(terms: Terms) -> dict[str, Work]:
    """All of them, by their place in the file."""
    own = {
        key: value for key, value in msgspec.structs.asdict(terms).items() if type(value) is Work
    }
    own |= {f"repairs.{id}": one for id, one in terms.repairs.items()}
    return own | {f"steps.{id}": one for id, one in terms.steps.items()}


def doubts(terms: Terms, rules: Rules) -> list[str]:
    """Rests that the ruleset lacks. They are skipped, since house rules may remove one."""
    return [
        f"{place}: {unknown('rest', id, rules.file.rests)}"
        for place, work in works(terms).items()
        for id in work.rests
        if slug(id) not in map(slug, rules.file.rests)
    ]
