"""A new mission for a party, and balancing a fight that is being set up."""

import os
from collections.abc import Callable
from functools import partial

from ...engine import Referee
from ...solo import missions
from ...storage.drafts import Draft
from ..dialogs import Item, Picker, Reader
from ..dialogs.measuring import Measuring, ask_difficulty
from ..dialogs.reader import paragraphs
from ..shell import Shell
from ..text import Row, wrap


def _seed() -> int:
    return int.from_bytes(os.urandom(2))


def _odds(odds: missions.Odds) -> str:
    return f"Played by the app, the party's chance is {odds}."


def new_mission(shell: Shell, ref: Referee, set_up: Callable[[Draft], object]) -> None:
    """For the players' side of `ref`. Its briefing opens over the page that `set_up` opens."""

    def begin(difficulty: str) -> None:
        request = missions.after(ref, difficulty, _seed())
        shell.open(Measuring("Making a mission", partial(missions.make, request), made))

    def made(mission: missions.Mission) -> None:
        def rows(width: int) -> list[Row]:
            odds = f"{mission.difficulty.capitalize()}. {_odds(mission.odds)}"
            return [*paragraphs(mission.briefing, width), [], *wrap(odds, width, "key")]

        set_up(mission.draft())
        shell.open(Reader({mission.name: rows}))

    ask_difficulty(shell, "A new mission: how hard?", begin)


def balance(shell: Shell, draft: Draft, changed: Callable[[], object]) -> None:
    def begin(difficulty: str) -> None:
        work = partial(missions.balance, draft, difficulty, _seed())
        shell.open(Measuring("Balancing the fight", work, offer))

    def offer(found: missions.Balanced) -> None:
        def take() -> None:
            draft.combatants = found.combatants
            changed()

        odds = _odds(found.odds)
        if not found.changes:
            shell.say(f"It is best as it is. {odds}")
            return
        items = [
            Item("Make these changes", take, about=" ".join([*found.changes, odds])),
            Item("Leave it as it is", lambda: None),
        ]
        shell.open(Picker("Balanced", items))

    ask_difficulty(shell, "Balance this fight: how hard?", begin)
