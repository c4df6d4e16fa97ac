"""The map and the opponents of an encounter that is being set up."""

from collections.abc import Callable
from typing import Any

from ...engine import Combatant, drafting
from ...engine import commands as c
from ...storage.drafts import Draft
from ..dialogs.handing import who_runs
from ..dialogs.map_editor import MapEditor, ask_for_map
from ..shell import Shell


def edit_map(shell: Shell, draft: Draft, changed: Callable[[], object]) -> None:
    """It is edited on a fight that is never played, which gives undo, and then written back."""
    session = draft.start()
    start = session.history.position

    def done() -> None:
        if session.history.position != start:
            draft.take_map(session.ref, placed)
            changed()

    def send(command: c.Command) -> None:
        session.send(command)
        if isinstance(command, c.PlaceToken):
            placed.add(session.ref.name(command.who))

    def open_editor() -> None:
        shell.open(MapEditor(session, send, done=done))

    placed: set[str] = set()
    if session.ref.field:
        open_editor()
    else:
        ask_for_map(shell, send, open_editor, replacing=False)


def hand_over(shell: Shell, draft: Draft, row: int, changed: Callable[[], object]) -> None:
    """`row` counts from 1, with the party first; 0 is nobody."""
    party = draft.party()
    everyone = [drafting.build(draft.ref, entry) for entry in [*party, *draft.combatants]]

    def put(group: list[Combatant], key: str, value: Any) -> None:
        names = {who.name for who in group}
        if any(entry["name"] in names for entry in party):
            draft.unlink_party()
        for index, entry in enumerate(draft.combatants):
            if drafting.build(draft.ref, entry).name in names:
                rest = {other: held for other, held in entry.items() if other != key}
                draft.combatants[index] = rest | ({key: value} if value else {})
        changed()

    shell.open(
        who_runs(
            draft.ref.rules,
            everyone,
            everyone[row - 1 : row] if row else [],
            lambda group, app: put(group, "run_by", "app" * app),
            lambda group, role: put(group, "role", role),
            lambda group, wits: put(group, "wits", wits * (wits != "regular")),
        )
    )
