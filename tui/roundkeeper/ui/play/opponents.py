"""The opponents at the screen: stepping, running on, the recap, and suggestions."""

import time
from typing import TYPE_CHECKING

from ...engine import Acting, Decision, Impossible, Line, WhoGoes, menu
from ...engine import commands as c
from ...opponents import driver, morale
from .. import dialogs
from ..text import Box, Piece
from ..widgets.log import log_rows
from .play import Panel, Play

if TYPE_CHECKING:
    from ...opponents.looking import Look

_SLICE = 0.15  # Seconds of play between two looks at the keyboard.
_THOUGHT = 0.008  # The same for a veteran's look ahead, which has nothing to show meanwhile.


def carry_on(play: Play) -> None:
    """After a person's play, the opponents need no key of their own."""
    if play.due and not play.recap.waits:
        _run(play, joined=True)
    elif not play.due:
        finish(play)


def next_turn(play: Play) -> None:
    if play.due:
        play.recap.waits = False
        _run(play, joined=False)
    elif (
        isinstance(play.session.question, Acting) and menu.planned(play.ref) and not play.declared()
    ):
        play.send(c.Declare())  # Ending the turn would throw the plan away.
    else:
        left = "; ".join(menu.describe(play.ref, part) for part in play.declared())
        if not play.send(c.Next()):
            return
        if left and not play.declared():
            play.shell.say(f"Not carried out: {left}.  ", "warn")
            play.shell.message += play.hint_row("undo", text="go back")
        if play.solo and not play.panels:
            _start_next(play)


def step(play: Play) -> None:
    play.recap.waits = True
    if driver.look(play.ref):
        (running := Running(play, joined=False, once=True)).open()
        running.tick()
    elif play.due:
        play.attempt(lambda force: driver.step(play.session), by_hand=False)
    elif play.solo:
        play.shell.say("They are not due yet. When they are, they will wait for a key.")
    else:
        play.recap.waits = False
        raise Impossible(f"the app runs nobody; {play.key_for('opponents')} hands someone over")


def _run(play: Play, joined: bool) -> None:
    session = play.session
    play.recap.began = play.recap.began or (session.copy(), session.history.position)
    (running := Running(play, joined)).open()
    running.tick()


def _start_next(play: Play) -> None:
    """A person's turn starts by itself, unless their side is to choose who goes."""
    question = play.session.question
    if not isinstance(question, WhoGoes) or play.due or play.ref.fight.result:
        return
    able = [option.id for option in question.options if not option.reason]
    play.selected = able[0] if able else play.selected
    if len(able) == 1 or (able and play.ref.rules.file.order.style != "alternate"):
        # Where another could have gone, undo gives the choice back.
        start, joined = Decision(c.StartTurn(able[0])), len(able) == 1
        fresh, latest = play.recap.fresh, play.latest
        play.attempt(lambda force: play.session.follow(start, joined), by_hand=False)
        play.recap.fresh, play.latest = fresh, play.latest + latest


def finish(play: Play) -> None:
    if play.recap.began and not play.shell.message:
        _start_next(play)
    play.recap.sum_up(play.session)


def show_recap(play: Play) -> None:
    if not play.recap.lines:
        raise Impossible("the opponents have not run on yet, so there is nothing to recap")
    whole = {
        "Recap": lambda width: [*play.recap.rows(width), [], *log_rows(play.recap.told, width)]
    }
    play.shell.open(dialogs.Reader(whole))


def suggest(play: Play) -> None:
    """The first press shows it, and the second takes it."""
    if advice := play.recap.suggested:
        play.attempt(lambda force: play.session.follow(advice))
        return
    if not (decided := driver.suggestion(play.ref)):
        raise Impossible("there is nothing to suggest here; answer the question that is open")
    play.recap.suggested = decided
    play.shell.message = [
        Piece(f"{driver.in_words(play.ref, decided)}.  ", "react bold"),
        *play.hint_row("suggest", text="take it  "),
        Piece(decided.reason, "dim"),
    ]


class Running(Panel):
    """Plays in slices, so that the screen stays alive and a key can stop a long run."""

    running = True

    def __init__(self, play: Play, joined: bool, once: bool = False) -> None:
        super().__init__(play)
        self.joined, self.once = joined, once
        self.pausing = False  # For a person who might go first.
        self.last_round = self.play.ref.fight.round + morale.LONGEST + morale.QUIET_ROUNDS
        self.look: Look | None = None
        self._looked_at = b""  # The state that the look began with.

    def _thinks(self) -> bool:
        """Whether a veteran is still looking ahead, after one more slice of that."""
        session, until = self.play.session, time.monotonic() + _THOUGHT
        if self._looked_at is not session.history.state:
            self.look, self._looked_at = driver.look(session.ref), session.history.state
        return self.look is not None and any(time.monotonic() >= until for _ in self.look.steps)

    def _play(self, force: bool) -> list[Line]:
        session, lines, until = self.play.session, [], time.monotonic() + _SLICE
        while driver.due(session.ref):
            lines += driver.step(session, self.joined, self.look)
            self.joined, self.look = True, None
            self.pausing = self.once or driver.may_be_preempted(session)
            if self.pausing or time.monotonic() >= until or driver.look(session.ref):
                break
        return lines

    def tick(self) -> bool:
        going, shown = False, self.look
        try:
            if going := self._thinks():
                return self.look is not shown
            going = self.play.attempt(self._play, by_hand=False)
        finally:
            if not going:
                self.play.keeper.save()  # The steps before the one that failed stand.
            going = going and not self.pausing
            if not (going and self.play.due and self.play.ref.fight.round < self.last_round):
                self.close()
                if not self.once:
                    finish(self.play)
            elif self.look or driver.look(self.play.ref):
                self.play.shell.tick_soon()
        return True

    def key(self, key: str) -> None:
        if key not in (self.play.key_for("next"), self.play.key_for("step") * self.once):
            self.close()
            if not self.once:
                self.play.recap.sum_up(self.play.session, stopped=True)

    def box(self, width: int) -> Box:
        who = self.look.outlook.who if self.look else None
        title = f"{who.name} is thinking" if who and not who.hidden else "The opponents are playing"
        return Box(title, [[Piece("Any key stops them.", "dim")]], tone="warn")

    def hints(self) -> list[tuple[str, str]]:
        return [("escape", "stop")]
