"""One of the party between fights, where the ruleset's own rests and edits can be run on it."""

from functools import cached_property

from ...engine.base.errors import RoundkeeperError
from ...engine.base.model import Formula, Value
from ...engine.base.text import match, number, pick
from ...engine.editing import edits, enlist
from ...engine.ruleset.rules import Rules
from ...engine.runtime.referee import DECLINED, Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state import commands as c
from ...engine.state.fight import PLAYERS, Fight, Step
from ...engine.state.questions import Choosing
from ...engine.views import readout
from ...opponents import strength
from ...storage import party
from .model import Entry
from .terms import Note, Work

_IDLE = Choosing(title="In camp", options=[])
_FOR_ONE_FIGHT = ("hex", "facing", "arrives", "hidden", "guest", "id")


class Which(RoundkeeperError):
    """The work needs a choice. Do it again with one of the `question`'s options as its answer."""

    def __init__(self, question: Choosing) -> None:
        super().__init__(question.title)
        self.question = question


@step("camp.idle")
def _idle(ref: Referee, at: Step) -> None:
    """It lies under all other work, so that no round begins."""
    ref.ask(_IDLE)


class Bench:
    def __init__(self, rules: Rules, entry: Entry, settings: dict[str, Value]) -> None:
        self.ref = Referee(rules, Fight("", dice="auto", settings=dict(settings)))
        self._seat(entry)

    def _seat(self, entry: Entry) -> None:
        own = enlist.our_keys(self.ref.rules, entry)
        own = {key: value for key, value in own.items() if key not in _FOR_ONE_FIGHT}
        self.who = enlist.build(self.ref, own | {"side": PLAYERS})
        self.ref.fight.combatants.clear()
        enlist.join(self.ref, self.who)

    def __call__(self, formula: Formula) -> Value:
        found: Value = Scope(self.ref, self.who)(formula)
        return found

    @cached_property
    def entry(self) -> Entry:
        """Read it once the work is done."""
        return party.as_it_stands(self.ref)[0]

    @property
    def health(self) -> float:
        return strength.health(self.ref, self.who)

    def state(self, notes: list[Note]) -> list[tuple[str, str]]:
        """What is worth knowing of it besides its gauge, each with a tone."""
        ref, who, scope = self.ref, self.who, Scope(self.ref, self.who)
        found = [*readout.notes(ref, who), *readout.conditions(ref, who)]
        found = [(who.out, "bad bold")] if who.out else found
        found += [(scope.fill(one.text), one.tone) for one in notes if scope(one.when)]
        return [(text, tone) for text, tone in found if text]

    def do(self, work: Work, answers: list[str] | None = None) -> "Bench":
        """With no list of `answers`, each choice takes its first option."""
        ref = self.ref
        if work.renew:
            kept = {"run_by": self.who.run_by}
            self._seat(enlist.fresh_template(ref.rules, self.who) | kept)
        if work.revives:
            self.who.out = ""
        for word in work.rests:
            id = match(word, ref.rules.file.rests)
            if id and not edits.rest_reason(ref, self.who, id):
                self._edit(c.Rest([self.who.id], id), answers)
        for stat, formula in work.set.items():
            self._edit(c.Set(self.who.id, stat, self(formula)), answers)
        for word, more in work.add.items():
            self._add(word, more)
        return self

    def _add(self, word: str, more: float) -> None:
        """`gauge` is the stat that the roster shows, in a game where it is one."""
        file, who = self.ref.rules.file, self.who
        if word == "gauge" and (word := str(file.roster.gauge)) not in file.stats:
            return
        held = who.stats[id := pick("stat", word, file.stats)]
        parts = held if isinstance(held, dict) else {"": held}
        now = {f"max.{id}": who.max[id]} if id in who.max else {}
        now |= {f"{id}.{part}".rstrip("."): value for part, value in parts.items()}
        for stat, value in now.items():
            self._edit(c.Set(who.id, stat, number(value, stat) + more), None)

    def _edit(self, command: c.Edit, answers: list[str] | None) -> None:
        ref = self.ref
        ref.fight.stack[:] = [_idle()]
        edits.edit(ref, command)
        ref.run()
        while ref.question is not _IDLE:
            if answers is None or not isinstance(ref.question, Choosing):
                ref.run(DECLINED)
            elif answers:
                ref.run(answers.pop(0))
            else:
                raise Which(ref.question)
        self.who = ref.who(self.who.id)
