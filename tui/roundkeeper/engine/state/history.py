"""The fight's past as stored differences. Moving through it never runs a rule."""

from typing import Any

import msgspec

from ..base.errors import Impossible
from . import differences
from .fight import Fight, Line, decode_fight

_encode = msgspec.json.Encoder().encode


class Entry(msgspec.Struct, omit_defaults=True, frozen=True):
    log: list[Line] = []
    edit: bool = False
    joined: bool = False  # It followed by itself, so it is undone with the entry before.
    declined: bool = False  # It began at a reaction window, and went past it.
    reroll: bool = False
    command: dict[str, Any] = {}  # Kept only where the app rolled, for a reroll.
    corrects: list[Any] = []  # How many entries back, whose figure, which, and the right change.
    changes: msgspec.Raw = msgspec.Raw(b"[]")


def usual(state: bytes) -> dict[str, Any]:
    """A state with every default filled in, to compare: msgspec omits one only by identity."""
    fight, fields = decode_fight(state), msgspec.structs.asdict
    return fields(fight) | {"combatants": [fields(who) for who in fight.combatants]}


class History:
    """`state` is the fight after the first `position` entries; the rest can be redone."""

    def __init__(self, state: bytes, entries: list[Entry], position: int) -> None:
        self.state = state
        self.entries = entries
        self.position = position
        self._plain: dict[str, Any] | None = None
        self._cast: dict[bytes, Any] = {}  # Combatants as last recorded: most never change.

    def copy(self) -> "History":
        twin = History(self.state, self.entries[:], self.position)
        twin._plain, twin._cast = self._plain, self._cast
        return twin

    @property
    def plain(self) -> dict[str, Any]:
        """`state` as tables and lists. Never changed in place, so it is safe to hand out."""
        if self._plain is None:
            self._plain = msgspec.json.decode(self.state)
        return self._plain

    def changes_to(self, state: bytes) -> list[differences.Change]:
        return [] if state == self.state else differences.between(usual(self.state), usual(state))

    def record(self, fight: Fight, entry: Entry) -> None:
        cast = list(map(_encode, fight.combatants))
        self._cast = {one: self._cast.get(one) or msgspec.json.decode(one) for one in cast}
        after = msgspec.json.decode(_encode(msgspec.structs.replace(fight, combatants=[])))
        if cast:
            after["combatants"] = [self._cast[one] for one in cast]
        state = _encode(msgspec.structs.replace(fight, combatants=list(map(msgspec.Raw, cast))))
        changes = msgspec.json.encode(differences.between(self.plain, after))
        self.entries[self.position :] = [
            msgspec.structs.replace(entry, changes=msgspec.Raw(changes))
        ]
        self.position += 1
        self.state, self._plain = state, after

    def input_before(self, position: int) -> int:
        """Where the last human input before `position` began. The opening entry is not one."""
        position -= 1
        while position > 0 and self.entries[position].joined:
            position -= 1
        return max(position, 0)

    def undo(self) -> list[Entry]:
        start = self.input_before(self.position)
        if start == 0:
            raise Impossible("there is nothing to undo")
        undone = self.entries[start : self.position]
        self._move(undone, [], start)
        return undone

    def redo(self) -> list[Entry]:
        if self.position == len(self.entries):
            raise Impossible("there is nothing to redo")
        end = self.position + 1
        while end < len(self.entries) and self.entries[end].joined:
            end += 1
        redone = self.entries[self.position : end]
        self._move([], redone, end)
        return redone

    def go_back(self, position: int) -> None:
        """Return to an earlier point, keeping the edits made since."""
        undone = self.entries[position : self.position]
        kept = [entry for entry in undone if entry.edit]
        if kept and not all(entry.edit or entry.joined for entry in undone):
            # Redo could not bring that play back from under the edits, so this is a step to undo.
            earlier = self.copy()
            earlier._move(undone, kept, position)
            text = "Back to the reactions last declined: play since is taken back, and edits stay."
            said = Line(text, "forced", earlier.plain.get("round", 0))
            self.record(decode_fight(earlier.state), Entry([said]))
            return
        self._move(undone, kept, position + len(kept))
        if kept:
            self.entries[position:] = kept

    def _move(self, back: list[Entry], forth: list[Entry], position: int) -> None:
        plain = self.plain
        try:
            for entry in reversed(back):
                plain = differences.apply(plain, msgspec.json.decode(entry.changes), backwards=True)
            for entry in forth:
                plain = differences.apply(plain, msgspec.json.decode(entry.changes))
        except differences.Mismatch:
            raise Impossible(
                "an edit made since then is in the way; undo it first"
                if back and forth
                else "the save's history does not fit beyond this point; set values by hand"
            ) from None
        self.state, self._plain, self.position = msgspec.json.encode(plain), plain, position

    def quiet_windows(self) -> list[int]:
        """The points at which the last input went past quiet offers, earliest first."""
        found = []
        for position in range(self.position - 1, 0, -1):
            entry = self.entries[position]
            if entry.joined and entry.declined:
                found.append(position)
            elif not entry.edit:
                break
        return found[::-1]

    def run_past(self) -> list[int]:
        """The same for all that followed by itself from the last input, latest first."""
        start, entries = self.input_before(self.position), self.entries
        return [p for p in range(self.position - 1, start, -1) if entries[p].declined]

    def last_declined(self) -> int | None:
        return next((p for p in range(self.position - 1, 0, -1) if self.entries[p].declined), None)

    def log(self, last: int | None = None) -> list[Line]:
        chunks, count = [], 0
        for position in range(self.position - 1, -1, -1):
            chunks.append(self.entries[position].log)
            count += len(chunks[-1])
            if last is not None and count >= last:
                break
        return [line for chunk in reversed(chunks) for line in chunk][-last if last else 0 :]
