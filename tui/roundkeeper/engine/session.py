"""The one door to a fight: every command goes through `Session.send`, and is all or nothing."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TYPE_CHECKING

import msgspec

from .base.errors import Impossible, Mistake, Refusal, RoundkeeperError
from .combat import results
from .editing import corrections, edits, enlist
from .play import dispatch
from .reactions import windows
from .ruleset.rules import Rules
from .runtime.referee import DECLINED, Referee
from .state import commands as c
from .state.fight import Fight, Line, decode_fight
from .state.history import Entry, History
from .state.questions import (
    Acting,
    Choosing,
    Decision,
    Offer,
    Opening,
    Option,
    Question,
    Reacting,
    Rolling,
    WhoGoes,
)

if TYPE_CHECKING:  # The views are imported where they are used, since start-up is timed.
    from .views.previews import Preview

GLIMPSE = 4
_encode = msgspec.json.Encoder().encode


def _all_that_is_new(history: History, fight: Fight) -> str:
    """The stats that `fight` has gained, where it is otherwise just as it was saved."""
    was, now, gained = decode_fight(history.state), decode_fight(_encode(fight)), set[str]()
    for old, new in zip(was.combatants, now.combatants, strict=False):
        weapons = zip(old.weapons, new.weapons, strict=False)
        for before, after in [(old.stats, new.stats), (old.max, new.max), *weapons]:
            for id in after.keys() - before.keys():
                gained.add(id)
                del after[id]
    return "" if history.changes_to(_encode(now)) else ", ".join(sorted(gained))


class Session:
    def __init__(self, rules: Rules, fight: Fight, history: History | None = None) -> None:
        """Open a new fight, or a saved one with its history."""
        self.rules = rules
        self.ref = Referee(rules, fight)
        self._glimpse: tuple[bytes, list[Offer]] = b"", []  # The first quiet offers, by state.
        self._passed: tuple[bytes, list[Referee], list[Referee]] = b"", [], []  # For previews.
        self._inherited = len(history.entries) if history else 0  # Made under any ruleset.
        enlist.conform(self.ref)
        if history is None:
            self.ref.run()
            self.history = History(_encode(fight), [Entry(self._take_lines())], 1)
            return
        self.history = history
        changed = history.changes_to(_encode(fight))
        gained = _all_that_is_new(history, fight) if changed else ""
        if gained and history.position < len(history.entries):
            self.ref.run()  # An entry would drop what can be redone; the next one takes them in.
            return
        if gained:
            self.ref.log(f"The ruleset has new stats, which take their defaults: {gained}.", "edit")
        elif changed:
            self.ref.log("The save was edited outside the app, or its ruleset has changed.", "edit")
            held = {id for who in decode_fight(history.state).combatants for id in who.stats}
            if lost := ", ".join(sorted(held - rules.file.stats.keys())):
                fix = "to get the values back, restore the ruleset and undo to before this step"
                self.ref.log(f"The ruleset no longer has {lost}; {fix}.", "edit")
            results.review(self.ref)
        self.ref.run()
        if history.changes_to(_encode(fight)):
            # New stats are nobody's doing, so undo and reroll reach past them to the last input.
            self._commit(Entry(edit=True, joined=bool(gained)))

    @property
    def fight(self) -> Fight:
        return self.ref.fight

    @property
    def question(self) -> Question:
        return self.ref.question

    def attend(self) -> None:
        """From now on a person answers, who is spared unlikely offers and spare faces."""
        self.ref.attended = True

    def options(self) -> list[Option]:
        """What can be picked now, each with its cost and, if the rules refuse it, the reason."""
        from .views import menu

        if isinstance(self.question, Acting):
            return menu.actions(self.ref, self.ref.who(self.question.who))
        return self.question.options if isinstance(self.question, WhoGoes | Choosing) else []

    def preview(self, command: c.Command) -> Preview:
        """What `command` would do, without doing it. It holds until the next command is sent."""
        from .views import previews

        if isinstance(command, c.React):
            return self._preview_reaction(command)
        if isinstance(command, c.Do | c.Plan | c.Declare):
            return previews.preview(self.ref, command)
        history = self.history.copy()
        return previews.rehearsed(lambda force: self._at(history).send(command, force))

    def _at(self, history: History) -> Session:
        twin = copy.copy(self)
        twin.restore(history.copy())
        return twin

    def _preview_reaction(self, command: c.React) -> Preview:
        """It may answer a window that has been passed, as it would if it were sent."""
        from .views import previews

        if self._passed[0] is not self.history.state:
            quiet, run_past = (
                [ref for _, ref in self._quiet_windows(among)]
                for among in (None, self.history.run_past())
            )
            self._passed = self.history.state, quiet, run_past

        def back_at(passed: list[Referee]) -> Preview | None:
            with suppress(RoundkeeperError):  # The preview itself says what is wrong.
                for ref in passed if self.ref.find(command.who) else ():
                    if _offers_it(ref, command):
                        return previews.preview(ref, command)
            return None

        if late := back_at(self._passed[1]):
            return late
        now = previews.preview(self.ref, command)
        return (back_at(self._passed[2]) or now) if isinstance(now.error, Refusal) else now

    def send(self, command: c.Command, force: bool = False) -> list[Line]:
        """Carry out a command and return its log. If it fails in any way, nothing has changed."""
        before = self.history.copy()
        try:
            return self._send(command, force)
        except BaseException:
            self.restore(before)
            raise

    def follow(self, decision: Decision, joined: bool = False) -> list[Line]:
        """Send an opponent's decision. A `joined` one is undone with the input before it."""
        start = self.history.position
        if decision.reason:
            self.ref.log(decision.reason, "reason")
        lines = self.send(decision.command)
        if joined and 1 < start < self.history.position:
            entries = self.history.entries
            entries[start] = msgspec.structs.replace(entries[start], joined=True, declined=False)
        return lines

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Whatever is sent inside is taken back afterwards."""
        before = self.history.copy()
        try:
            yield
        finally:
            self.restore(before)

    def quiet_offers(self, most: int | None = None) -> list[Offer]:
        """The offers that the last input went past without asking. They can still be taken."""
        if most is not None and most <= GLIMPSE and self._glimpse[0] is self.history.state:
            return self._glimpse[1][:most]
        found = (offer for _, ref in self._quiet_windows() for offer in _offers(ref, most))
        return list(islice(found, most))

    def windows(self) -> Iterator[tuple[Referee, bool]]:
        """The fight at each window that can still be answered, and whether play waits there."""
        if isinstance(self.question, Reacting):
            yield self.ref, True
        for _, ref in self._quiet_windows():
            yield ref, False

    def _send(self, command: c.Command, force: bool) -> list[Line]:
        match command:
            case c.Undo() | c.Redo():
                undo = isinstance(command, c.Undo)
                entries = self.history.undo() if undo else self.history.redo()
                self.restore(self.history)
                what = next((line.text for entry in entries for line in entry.log), "one step.")
                return [Line(f"{'Undone' if undo else 'Redone'}: {what}", "edit", self.fight.round)]
            case c.GoBack():
                if quiet := next(self._quiet_windows(), None):
                    self.history, self.ref = quiet
                elif (position := self.history.last_declined()) is None:
                    raise Impossible("no reaction has been offered yet")
                else:
                    self.history.go_back(position)
                    self.restore(self.history)
                moved = self.history.changes_to(_encode(self.fight))
                moved_on = moved and not _all_that_is_new(self.history, self.fight)
                if moved_on or not _offers(self.ref):
                    raise Impossible("an edit made since has closed that window; undo instead")
                return []
            case c.Correct():
                corrects = corrections.correct(self.ref, self.history, command)
                return self._commit(Entry(edit=True, corrects=corrects))
            case c.Reroll():
                return self._carry_out(*self._set_up_reroll(), reroll=True)
            case c.React(who=id):
                self.ref.who(id)
                for earlier, ref in self._quiet_windows():
                    if _offers_it(ref, command):
                        self.history, self.ref = earlier, ref
                        break
                else:
                    return self._react(command, force)
            case c.Pass() if not self.question.optional and not self.history.quiet_windows():
                return []
        return self._carry_out(command, force)

    def _react(self, command: c.React, force: bool) -> list[Line]:
        """Now or, failing that, at the last quiet offer of it that the opponents ran on past."""
        try:
            return self._carry_out(command, force)
        except Refusal:
            for earlier, ref in self._quiet_windows(self.history.run_past()):
                if _offers_it(ref, command):
                    self.history, self.ref = earlier, ref
                    ref.log(f"Back to {ref.question.title}; play since is taken back.", "forced")
                    return self._carry_out(command, force)
            raise

    def _carry_out(self, command: c.Command, force: bool, reroll: bool = False) -> list[Line]:
        ref = self.ref
        open_step, rolled = ref.fight.stack[-1], ref.fight.rolled
        at_window = isinstance(ref.question, Reacting)
        ref.forcing = force
        if isinstance(command, c.Edit):
            edits.edit(ref, command)
        elif isinstance(command, c.Play):
            dispatch.play(ref, command)
        else:
            raise Mistake(f"{type(command).__name__} is not a command that the engine knows")
        ref.forcing = False
        if not (ref.fight.acts or isinstance(ref.question, Rolling | Opening)):
            ref.drop_spare_faces()
        is_edit, entry_at = isinstance(command, c.Edit), self.history.position
        declined = at_window and not is_edit and not isinstance(command, c.React)
        lines = self._commit(Entry(edit=is_edit, declined=declined and not reroll, reroll=reroll))
        # Quiet offers hold nothing up. Each gets an entry, so that the fight can go back to it.
        passed: list[Offer] = []
        while isinstance(ref.question, Reacting) and ref.question.quiet:
            if is_edit and ref.fight.stack[-1] is open_step:
                break
            passed += ref.question.first(GLIMPSE - len(passed))
            ref.run(DECLINED)
            lines += self._commit(Entry(joined=True, declined=True))
        if not is_edit:
            self._glimpse = self.history.state, passed
        if ref.fight.rolled != rolled:
            kept = {"force": force, "sent": msgspec.to_builtins(command)}
            entries = self.history.entries
            entries[entry_at] = msgspec.structs.replace(entries[entry_at], command=kept)
        ref.app_rolls = ref.typed_now = False
        return lines

    def _set_up_reroll(self) -> tuple[c.Command, bool]:
        """Put the fight back to before the last input, but leave the dice where they are."""
        earlier = self.history.copy()
        kept = earlier.entries[earlier.input_before(earlier.position)].command
        if not kept:
            raise Impossible("the app rolled nothing in the last step; undo to a step where it did")
        while earlier.undo()[0].reroll:
            pass
        rolled, self.ref = self.fight.rolled, self._referee(earlier)
        self.fight.rolled = rolled
        self.ref.log("Reroll: the last step is taken back and rolled again.", "forced")
        return c.revive(kept["sent"]), kept["force"]

    def _quiet_windows(self, among: list[int] | None = None) -> Iterator[tuple[History, Referee]]:
        """The fight as it would be back at each."""
        for position in self.history.quiet_windows() if among is None else among:
            earlier = self.history.copy()
            try:
                earlier.go_back(position)
            except Impossible:
                continue
            if _offers(ref := self._referee(earlier)):
                yield earlier, ref

    def restore(self, history: History) -> None:
        """Put the fight where `history`, perhaps an earlier copy of its own, has it."""
        self.history, self.ref = history, self._referee(history)

    def _referee(self, history: History) -> Referee:
        ref = Referee(self.rules, decode_fight(history.state))
        ref.attended = self.ref.attended
        if history.position <= self._inherited:
            enlist.conform(ref)
        ref.run()
        return ref

    def copy(self) -> Referee:
        """The fight as it stands, to try things on."""
        return self._referee(self.history)

    def _take_lines(self) -> list[Line]:
        lines, self.ref.lines = self.ref.lines, []
        return lines

    def _commit(self, entry: Entry) -> list[Line]:
        lines = self._take_lines()
        self.history.record(self.fight, msgspec.structs.replace(entry, log=lines))
        return lines[:]


def _offers_it(ref: Referee, command: c.React) -> bool:
    who = ref.find(command.who)
    return bool(who and windows.find(ref, who, command.part.action))


def _offers(ref: Referee, most: int | None = 1) -> list[Offer]:
    return ref.question.first(most) if isinstance(ref.question, Reacting) else []
