"""A fight as one TOML file: the present state for people, then its history for the app."""

import os
import re
import time
import tomllib
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

import msgspec
import tomli_w

from ..engine.base import bounds
from ..engine.base.errors import BadFile, Mistake, RoundkeeperError
from ..engine.base.loading import convert
from ..engine.base.text import clean, printable
from ..engine.editing import enlist
from ..engine.grid import drawn
from ..engine.ruleset.rules import Rules
from ..engine.schema.ruleset import Model
from ..engine.schema.values import plain_data
from ..engine.session import Session
from ..engine.state.fight import Fight, Line, decode_fight
from ..engine.state.history import Entry, History
from . import backups, encounters, files, rulesets
from .files import blaming

FORMAT = 1
_HEAD = ("name", "ruleset", "dice", "round", "seed")
_ABOUT = f"""\
# A Roundkeeper save. With the app closed, edit whatever you like above [state]:
# the change becomes one step that you can undo.
format = {FORMAT}
""".encode()
_STATE = "\n# What is under way: turns, actions and pending steps.\n"
_BEFORE_HISTORY = "\n# The log, undo and redo. To drop them, delete all that follows the next line."
_HISTORY = b"\n[history]"
_DROP_HISTORY = "delete all that follows the line [history], to keep the fight without its log"
_EDITED_SAVE = 4 * files.TYPED_FILE
_SPARE = 8192  # Bytes of a full save that are left for its figures, and for a note in its backup.
_DROPPED = "The steps before this one were dropped, since the save had reached its largest size."
_decode_entry = msgspec.json.Decoder(Entry).decode


class _Stored(Model):
    count: int
    position: int
    state: str
    entries: list[str]
    checksum: int = 0  # Of `state` and everything above [history].


class Opened(NamedTuple):
    session: Session
    is_save: bool
    warnings: tuple[str, ...] = ()  # Its ruleset's, then its own. Each begins with its file.


class TooNew(BadFile):
    """A save in a later format."""


class Damaged(BadFile):
    """A save that does not open, with a `copy` of it that does."""

    def __init__(self, error: BadFile, path: Path, copy: Path, round: int) -> None:
        from . import shells  # Only errors need it, and start-up is timed.

        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(copy.stat().st_mtime))
        self.copy, self.problem = copy, str(error)
        self.offer = f"its last good copy is from {when}, in round {round}"
        how = f"to go on from it: {shells.command(copy)}"
        self.args = (f"{error}\n{path}: {self.offer}; {how}",)


# Reading


def open_fight(path: Path, seed: int | None = None) -> Opened:
    """Open an encounter or a save. It is never written to."""
    try:
        opened = _open(path, seed)
    except TooNew:
        raise
    except BadFile as error:
        raise _with_a_copy(error, path) from None
    fight = opened.session.fight
    if seed is not None and seed != fight.seed:
        fight.seed = seed
        said = Line(f"The dice's seed is now {seed}.", "edit", fight.round, secret=True)
        opened.session.history.record(fight, Entry([said], edit=True))
    of_rules = encounters.rules_warnings(opened.session.rules, fight)
    return opened._replace(warnings=(*of_rules, *opened.warnings))


def _with_a_copy(error: BadFile, path: Path) -> BadFile:
    for copy in backups.of(path):
        with suppress(BadFile, OSError):
            # It is read as if it stood in the save's place, for house rules that have moved too.
            session = _open(path, None, copy).session
            written = copy.stat().st_mtime
            if not _opens_on(copy, session.fight.ruleset):
                backups.keep(path, Dumper()(session.history))
                os.utime(copy := backups.address(path), (written, written))
            return Damaged(error, path, copy, session.fight.round)
    return error


def _opens_on(path: Path, ruleset: str) -> bool:
    with suppress(BadFile):
        return _open(path, None).session.fight.ruleset == ruleset
    return False


def _open(path: Path, seed: int | None, source: Path | None = None) -> Opened:
    raw = files.read_bytes(source or path, files.SAVE_FILE)
    readable, has_history, rest = raw.partition(_HISTORY)
    if has_history and (session := _as_written(path, readable, has_history + rest)):
        return Opened(session, True, tuple(encounters.doubts_in_save(path, session.ref)))
    files.within(path, readable, _EDITED_SAVE if has_history else files.TYPED_FILE)
    text = files.as_text(path, raw)
    # A later format need not be one that this version can parse.
    if found := re.search(r"^format *= *([0-9]{1,9})\s*$", text[:1000], re.MULTILINE):
        _check_format(path, int(found[1]))
    if text.count("\n[[combatant]]") > bounds.COMBATANTS:  # Known without the wait for parsing.
        raise BadFile(path, f"a fight holds at most {bounds.COMBATANTS} combatants; remove some")
    try:
        data = files.parse_toml(path, text)
    except BadFile as error:
        if not has_history:
            raise
        files.parse_toml(path, files.as_text(path, readable).removesuffix("\r"))
        raise BadFile(path, f"{str(error).removeprefix(f'{path}: ')}, or {_DROP_HISTORY}") from None
    warnings: list[str] = []
    if "format" in data:
        return Opened(_edited(path, data, warnings), True, tuple(warnings))
    rules, fight = encounters.read(path, data, warnings=warnings)
    fight.seed = fight.seed if seed is None else seed
    fight.name = fight.name or clean(printable(path.stem))[: bounds.NAME_LENGTH]
    with blaming(path):
        return Opened(Session(rules, fight), False, tuple(warnings))


def _check_format(path: Path, version: object) -> None:
    problem = f"is in save format {version!r}, and this version reads {FORMAT}"
    if isinstance(version, int) and version > FORMAT:
        raise TooNew(path, f"{problem}; update Roundkeeper to open it")
    if version != FORMAT:
        raise BadFile(path, f"{problem}; set format = {FORMAT}")


def _as_written(path: Path, readable: bytes, rest: bytes) -> Session | None:
    """A save that nobody has edited opens from its stored state.

    That is quick at any size, and play can reach no state that the checks on typed files refuse.
    With anything amiss, the readable part is read instead, and any message comes from there.
    """
    if readable.startswith(_ABOUT):
        with suppress(RoundkeeperError, ValueError, RecursionError):
            data = tomllib.loads(rest.decode())
            stored = convert(data.pop("history", None), _Stored)
            if not data and stored.checksum == _checksum(readable, stored.state.encode()):
                fight, history = decode_fight(stored.state), _history(path, stored)
                if rulesets.is_whole_path(fight.ruleset):
                    head = tomllib.loads(readable.partition(b"\n[")[0].decode())
                    fight.ruleset = _follow_ruleset(path, head["ruleset"], history)
                rules = rulesets.load(rulesets.locate(fight.ruleset, path.parent)[1])
                return _resumed(path, rules, fight, history)
    return None


def _follow_ruleset(path: Path, written: str, history: History) -> str:
    """House rules that have moved with the save or, if it has moved alone, those that it had.

    The history is told too, since a move is no edit.
    """
    had = str(history.plain.get("ruleset", ""))
    same = PureWindowsPath(written).name == PureWindowsPath(had).name
    if not (rulesets.is_whole_path(had) and same):
        return written
    for name in (rulesets.copied_with(path, written), had):
        with suppress(Mistake):
            if (found := rulesets.locate(name, path.parent)[0]) != had:
                history.plain["ruleset"] = found
                history.state = msgspec.json.encode(history.plain)
            return found
    return written


def _edited(path: Path, data: dict[str, Any], warnings: list[str]) -> Session:
    _check_format(path, data.pop("format"))
    state, stored = data.pop("state", None), data.pop("history", None)
    if not isinstance(state, dict) or "round" not in data:
        fix = "restore a copy or, if it is an encounter, delete the format line"
        raise BadFile(path, f"lacks its round or its [state]; {fix}")
    if stored is None:
        fix = "restore a copy or, to open what is left, add the line [history] at the end"
        raise BadFile(path, f"stops short of its [history]; {fix}")
    try:
        with blaming(path, "history"):
            history = _history(path, convert(stored, _Stored)) if stored else None
    except BadFile as error:
        raise BadFile(path, f"{str(error).removeprefix(f'{path}: ')}; or {_DROP_HISTORY}") from None
    if history and isinstance(data.get("ruleset"), str):
        data["ruleset"] = _follow_ruleset(path, data["ruleset"], history)
    with blaming(path):
        rolled = {"rolled": state.pop("rolled")} if "rolled" in state else {}
        state = plain_data(state, "state") | rolled | {"round": data.pop("round")}
    return _resumed(path, *encounters.read(path, data, state, warnings=warnings), history)


def _resumed(path: Path, rules: Rules, fight: Fight, history: History | None) -> Session:
    try:
        with blaming(path):
            return Session(rules, fight, history)
    except BadFile:
        raise
    except (RoundkeeperError, LookupError, TypeError, ValueError, AttributeError) as error:
        fix = "take back your edit to it, or to its ruleset"
        raise BadFile(path, f"[state] does not fit together ({error!r}); {fix}") from None


def _history(path: Path, stored: _Stored) -> History:
    if stored.count != len(stored.entries) or not 1 <= stored.position <= stored.count:
        where = f"{len(stored.entries)} entries of {stored.count}, and is at {stored.position}"
        raise BadFile(path, f"history has {where}; restore a copy")
    try:
        decode_fight(stored.state)
        entries = [_decode_entry(entry) for entry in stored.entries]
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadFile(path, f"history is damaged ({error}); restore a copy") from None
    return History(stored.state.encode(), entries, stored.position)


# Writing


def _escaped(json: bytes) -> bytes:
    """JSON fit for a TOML literal string, which reads ten times faster than tables would."""
    return json.replace(b"'", b"\\u0027").replace(b"\x7f", b"\\u007f")


def _checksum(readable: bytes, state: bytes) -> int:
    return zlib.crc32(state, zlib.crc32(readable))


@lru_cache(maxsize=1024)
def _combatant(json: bytes) -> bytes:
    return files.combatant_toml(enlist.entry_of(msgspec.json.decode(json))).encode()


def _readable(state: dict[str, Any], folder: Path | None) -> bytes:
    state = dict(state)
    if folder:
        state["ruleset"] = rulesets.as_named_in(folder, state["ruleset"])
    head = {"name": "", "ruleset": "", "dice": "off", "round": 0, "seed": 0}
    head |= {key: state.pop(key) for key in (*_HEAD, "settings") if key in state}
    combatants = [_combatant(msgspec.json.encode(who)) for who in state.pop("combatants", [])]
    top = tomli_w.dumps(head) + (drawn.write(state.pop("map")) if "map" in state else "")
    rest = _STATE + tomli_w.dumps({"state": {"joined": 0} | state}) + _BEFORE_HISTORY
    return b"".join([_ABOUT, top.encode(), *combatants, rest.encode()])


def _line(entry: Entry) -> bytes:
    return b"'%b',\n" % _escaped(msgspec.json.encode(entry))


def _fitting(lines: list[bytes], position: int, room: int) -> tuple[list[bytes], int]:
    """As much of a history as fits, and the place in it. The oldest goes first, and then redo."""
    over, first, end = sum(map(len, lines)) - room, 0, len(lines)
    if over <= 0:
        return lines, position
    while over > 0 and first < position:
        over, first = over - len(lines[first]), first + 1
    while over > 0 and end > position:
        over, end = over - len(lines[end - 1]), end - 1
    opening = _line(Entry([Line(_DROPPED, "edit", 0, secret=True)]))
    return [opening, *lines[first:end]], position - first + 1


class Dumper:
    """Keeps the text of each entry, so that saving costs little more as the history grows."""

    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self._lines: list[bytes] = []

    def __call__(self, history: History, folder: Path | None = None) -> list[bytes]:
        """In pieces, since a long history is megabytes that need not be held twice.

        `folder` is where it will be written.
        """
        entries = history.entries
        same = min(len(entries), len(self._entries))
        while entries[:same] != self._entries[:same]:
            same = max(0, same - 100)
        self._lines[same:] = [_line(entry) for entry in entries[same:]]
        self._entries = entries[:]
        readable, state = _readable(history.plain, folder), _escaped(history.state)
        room = files.SAVE_FILE - len(readable) - len(state) - _SPARE
        lines, position = _fitting(self._lines, history.position, room)
        figures = (len(lines), position, _checksum(readable, state), state)
        stored = (
            b"\ncount = %d\nposition = %d\nchecksum = %d\nstate = '%b'\nentries = [\n" % figures
        )
        return [readable, _HISTORY, stored, *lines, b"]\n"]


def dump(history: History, folder: Path | None = None) -> str:
    return b"".join(Dumper()(history, folder)).decode()
