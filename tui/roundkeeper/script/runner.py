"""Runs lines against a session."""

import re
from collections.abc import Iterator

from ..engine import Line, Mistake, Refusal, RoundkeeperError, Session, fold, slug, unknown
from .action_lines import called
from .expecting import Unmet, expect
from .grammar import VERBS
from .words import Words

# The lines that are not one command each.
OTHERS = {
    "step": ("step", "have the app make one decision for those it runs"),
    "go": ("go", "have the app play on until the table is needed"),
    "suggest": ("suggest", "say what the app would do now, and why"),
    "force": ("force LINE", "do it although the rules refuse"),
    "expect": ("expect NAME STAT VALUE | NAME has|lacks CONDITION | round N", "fail unless true"),
    "refuse": ("refuse LINE [because TEXT]", "fail unless the rules refuse it"),
}


def run_line(session: Session, line: str, force: bool = False) -> list[Line]:
    """Carry out one line and return its log."""
    words = Words(line, session.ref)
    return _run(session, words, force) if words else []


def run_script(session: Session, text: str, source: str = "script") -> Iterator[Line]:
    """Carry out each line, yielding the log. The first failure is raised with its line named."""
    for count, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            yield from run_line(session, line)
        except RoundkeeperError as error:
            raise RoundkeeperError(
                f"{source}, line {count}: {line.strip()[:200]}\n  {error}"
            ) from error


def _run(session: Session, words: Words, force: bool) -> list[Line]:
    while words.take("force"):
        force = True
    if total := called(words):
        words.finish()
        return session.send(total, force)
    name = slug(words.word("what to do"))
    if name == "expect":
        expect(session, words)
        return []
    if name == "refuse":
        _refuse(session, words)
        return []
    if name in ("step", "go", "suggest"):
        from ..opponents import driver  # Most scripts never need it.

        words.finish()
        return {"step": driver.step, "go": driver.run_on, "suggest": driver.suggest}[name](session)
    if name not in VERBS:
        raise Mistake(unknown("command", name, [*VERBS, *OTHERS]))
    command = VERBS[name].read(words)
    words.finish()
    return session.send(command, force)


def _refuse(session: Session, words: Words) -> None:
    force = False
    while words.take("force"):
        force = True
    if words.at("refuse", "expect"):
        raise Mistake("refuse needs a line that does something")
    because = words.cut("because")
    with session.trial():
        try:
            _run(session, words, force)
        except Refusal as refusal:
            if fold(because) not in fold(str(refusal)):
                raise Unmet(f"it is refused, but for another reason: {refusal}") from None
            return
    raise Unmet("the rules allow it")
