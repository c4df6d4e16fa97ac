"""Digits that were typed for a roll, when some other question has come up in between.

They are told from an answer to that question by coming before it could be read, and by making a
number, ended by ⏎, that the next roll could take.
"""

import re
from functools import partial

from ...engine import HitOrMiss, Opening, Rolling, rolling
from ..text import Box
from . import answering
from .play import Play
from .prompts import prompt
from .typing import Typing

_NUMBERS = re.compile(r"[0-9][0-9 ,]*")
_MOST_DAMAGE = 12  # With no roll to fit, a larger number is likelier to be two keys of a menu.


def _run(play: Play, key: str) -> tuple[str, str]:
    """The number that `key` starts among the keys that wait, and the key after it."""
    typed = "".join(
        {"space": " ", "enter": "\n"}.get(k, k if len(k) == 1 else "?")
        for k in [key, *play.shell.unread]
    )
    found = _NUMBERS.match(typed)
    return (found[0], typed[found.end() :][:1]) if found else ("", "?")


def _interrupted(play: Play) -> bool:
    asks = isinstance(play.session.question, Rolling | HitOrMiss | Opening)
    return play.just_rolled and not (asks or play.panel)


def _hasty(play: Play) -> bool:
    return _interrupted(play) and play.shell.typed_at < play.interrupted_at + play.shell.haste


def undecided(play: Play, key: str) -> bool:
    """Whether only the keys to come can tell what this one is for."""
    return _hasty(play) and not _run(play, key)[1]


def key(play: Play, key: str) -> bool:
    """False for a key that is meant for the open question."""
    if key == "=" and _interrupted(play):
        Typing(play, partial(_behind, play), "For a roll", partial(_keep, play), key).open()
        return True
    text, end = _run(play, key)
    if _hasty(play) and end == "\n":
        small = all(int(n[:9]) <= _MOST_DAMAGE for n in re.findall("[0-9]+", text))
        spare = play.may_fail and small and not rolling.awaited(play.ref)
        if play.held or spare or rolling.awaited(play.ref, text):
            play.shell.skip(len(text))
            _keep(play, text.strip())
            return True
    play.interrupted_at, play.just_rolled = 0, play.just_rolled and bool(play.ref.fight.acts)
    return False


def _behind(play: Play, width: int) -> Box:
    return prompt(play, width) or Box("No roll is asked for")


def _keep(play: Play, text: str) -> None:
    play.interrupted_at = play.shell.now()
    play.held.append(text)
    _wait(play)


def _wait(play: Play) -> None:
    play.held_for, typed = rolling.awaited(play.ref), ", ".join(play.held)
    if play.held_for:
        play.shell.say(f"This came up first. {typed} is kept for {play.held_for}.", "warn")
    else:
        play.held = []
        play.shell.say(
            f"{typed} was typed for a roll that is not asked for, and is dropped.", "warn"
        )


def go_on(play: Play) -> None:
    """After any play: what is kept answers the roll that it was kept for, and those after it."""
    question = play.session.question
    if not play.held:
        return
    if not isinstance(question, Rolling | HitOrMiss):
        _wait(play)
    elif rolling.named(question) == play.held_for:
        (text, *rest), play.held = play.held, []
        if answering.give(play, text) and rest:
            play.held, play.held_for = rest, rolling.named(play.session.question)
            go_on(play)
    elif play.held_for.startswith(question.title):
        play.shell.say(f"The roll has changed, so {', '.join(play.held)} is dropped.", "warn")
        play.held = []
