"""The commands that need no screen."""

import argparse
import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from ..engine import (
    Acting,
    BadFile,
    Combatant,
    Reacting,
    Referee,
    RoundkeeperError,
    Session,
    WhoGoes,
    features,
    lineup,
    printable,
    readout,
)
from ..engine import show as shown
from ..storage import campaigns, files, rulesets, saves

# What a ruleset in one file is known by, when it is too broken to be known by loading it.
_RULESET_TABLES = r"extends|kinds|pools|stats|order|types|actions\.|conditions\."


def complain(error: RoundkeeperError) -> None:
    sys.stdout.flush()
    for line in str(error).split("\n"):
        print(printable(line), file=sys.stderr)


def warn(warnings: Iterable[str]) -> None:
    sys.stdout.flush()
    for line in warnings:
        print(f"warning: {printable(line)}", file=sys.stderr)


def opened(path: Path, seed: int | None = None) -> tuple[Session, bool]:
    """The fight in a file and whether that is a save, with its warnings told."""
    if campaigns.is_one(path):
        raise BadFile(path, "is a campaign; name one of the saves in its fights folder")
    session, is_save, warnings = saves.open_fight(path, seed)
    warn(warnings)
    return session, is_save


def _say(text: str) -> None:
    print(printable(text))


def run(options: argparse.Namespace) -> int:
    from ..script.runner import run_script
    from ..storage.keeper import write_save

    session, is_save = opened(options.file, options.seed)
    if out := options.save:
        check_target(out)
    if options.script == "-":
        source = "standard input"
        data = files.within(source, sys.stdin.buffer.read(files.TYPED_FILE + 1), files.TYPED_FILE)
    else:
        source, data = options.script, files.read_bytes(Path(options.script), files.TYPED_FILE)
        if out and os.path.exists(out) and out.samefile(options.script):
            raise BadFile(out, "is the script; save to another file")
    text = files.as_text(source, data)
    for line in [] if is_save else session.history.log():
        _say(line.text)
    for line in run_script(session, text, source):
        _say(f"Recap: {line.text}" if line.kind == "recap" else line.text)
    if out:
        write_save(out, session)
    return 0


def _top(path: Path) -> str:
    """A file's text down to its history, for a quick look at what kind of file it is."""
    raw = files.read_bytes(path, files.SAVE_FILE).partition(b"\n[history]")[0]
    return raw.decode("utf-8-sig", "replace")


def _given(key: str, text: str) -> str | None:
    found = re.search(rf"""(?im)^[ \t]*["']?{key}["']?[ \t]*=[ \t]*(\S*)""", text)
    return found[1] if found else None


def _ruleset_with(path: Path, text: str) -> Path | None:
    """The ruleset's folder that holds this file, or the file itself if it reads as rules."""
    if (path.parent / rulesets.MAIN).is_file():
        return path.parent.resolve()
    return path if re.search(rf"(?m)^[ \t\[]*({_RULESET_TABLES})\b", text) else None


def check_target(out: Path) -> None:
    from ..storage import library

    text = _top(out) if os.path.isfile(out) else ""
    version = _given("format", text)
    if version is None and _given("ruleset", text):
        fix = "save to another file"
        raise BadFile(out, f"is a prepared encounter, which play never overwrites; {fix}")
    if text and version is None and (_ruleset_with(out, text) or library.ruleset_of(out)):
        raise BadFile(out, "holds rules or combatants that a save would lose; save to another file")
    if version and re.fullmatch("[0-9]{1,9}", version) and int(version) > saves.FORMAT:
        raise BadFile(out, "is a save from a newer Roundkeeper; save to another file")


def as_json(ref: Referee, who: Combatant) -> dict[str, Any]:
    pools = {meter.pool: meter.left for meter in readout.meters(ref, who)}
    about = {"name": who.name, "side": who.side, "kind": who.kind, "out": who.out}
    about |= {"hex": who.hex, "facing": who.facing} if who.hex else {}
    about |= {"owner": ref.name(who.summoned.owner)} if who.summoned else {}
    about |= {"notes": who.notes} if who.notes else {}
    held = msgspec.json.decode(msgspec.json.encode(features.held(ref, who)))
    conditions = list(dict.fromkeys(effect.name for effect in who.effects))
    stowed = readout.stowed(ref, who)
    weapons = [weapon for weapon in who.weapons if weapon not in stowed]
    return (
        about
        | {"features": held}
        | who.stats
        | {"max": who.max, "pools": pools, "conditions": conditions, "weapons": weapons}
        | ({"stowed": stowed} if stowed else {})
    )


def state_of(session: Session) -> dict[str, Any]:
    ref, fight = session.ref, session.fight
    return {
        "name": fight.name,
        "ruleset": fight.ruleset,
        "round": fight.round,
        "active": ref.active.name if ref.active else None,
        "result": fight.result,
        "winners": fight.winners,
        "combatants": [as_json(ref, who) for who in fight.combatants],
    }


def show(options: argparse.Namespace) -> int:
    session, _ = opened(options.file)
    ref, fight, question = session.ref, session.fight, session.question
    if options.json:
        import json  # Start-up is timed.

        print(json.dumps(state_of(session), indent=2))
        return 0
    now = f"{ref.rules.word('round').capitalize()} {fight.round}"
    _say(f"{fight.name} · {ref.rules.file.name} · {now}")
    for who in lineup.everyone(ref):
        standing = readout.standing(ref, who)
        meters = readout.meters(ref, who, off_turn=standing != "active")
        details = [
            readout.gauge(ref, who).text,
            who.hex,
            *(f"{meter.name} {shown(meter.left)}/{shown(meter.size)}" for meter in meters),
            *(
                text
                for text, _ in readout.notes(ref, who)
                + readout.conditions(ref, who, durations=True)
            ),
        ]
        about = f"{who.name} ({who.side}, {who.out or standing})"
        _say(f"  {about}: {', '.join(filter(None, details))}")
    if isinstance(question, Reacting):
        offers = (f"{ref.name(offer.act.who)} {offer.label}" for offer in question.offers)
        _say(f"Reactions to {question.title}: {', '.join(offers)}")
    elif isinstance(question, WhoGoes):
        able = ", ".join(option.label for option in question.options if not option.reason)
        _say(f"May go next: {able or 'nobody'}")
    else:
        _say(
            question.title
            if isinstance(question, Acting)
            else f"Waiting: {lineup.waiting_for(ref)}"
        )
    if fight.result:
        _say(fight.result)
    return 0


def export(options: argparse.Namespace) -> int:
    from ..storage import journal

    if campaigns.is_one(options.file):
        from ..solo.campaign import folder
        from ..solo.campaign import journal as whole

        print(whole.markdown(folder.Folder.open(options.file)), end="")
        return 0
    print(journal.markdown(opened(options.file)[0]), end="")
    return 0


def check(options: argparse.Namespace) -> int:
    status = 0
    for path in (path for given in options.files for path in _to_check(given)):
        try:
            what, warnings = _check(path)
        except RoundkeeperError as error:
            complain(error)
            status = 1
            continue
        warn(warnings)
        if warnings:
            status = 1
        else:
            _say(f"{path}: a good {what}")
    return status


def _to_check(path: Path) -> list[Path]:
    """A folder is one ruleset, unless it holds encounters, saves or a library."""
    from ..storage import library

    inside = files.listed(path) if path.is_dir() and not campaigns.is_one(path) else []
    if inside and library.ruleset_of(inside[0]):
        return inside
    with suppress(BadFile):
        if not (path / rulesets.MAIN).exists() and any(_given("ruleset", _top(f)) for f in inside):
            return inside
    return [path]


def _check(path: Path) -> tuple[str, Sequence[str]]:
    """What kind of file it is, and its warnings."""
    from ..storage import library

    if path.is_file() and "missions" in (path.stem, path.resolve().parent.name):
        from ..solo.missions import checking

        if checking.check(path):
            return "file of missions", []
    if campaigns.is_one(held := path.parent if path.name == "terms.toml" else path):
        from ..solo.campaign.checking import warnings as of_campaign

        return "campaign", of_campaign(held)
    if path.is_file() and (owner := library.ruleset_of(path)):
        return "library file", library.check(rulesets.load(owner), path)
    if not path.is_dir():
        text = _top(path)
        ruleset = _ruleset_with(path, text)
        if _given("ruleset", text) or _given("format", text) or not ruleset:
            _, is_save, warnings = saves.open_fight(path)
            return "save" if is_save else "encounter", warnings
        path = ruleset
    elif not files.listed(path):
        raise BadFile(path, "is a folder with no ruleset in it; name a file, or a ruleset's folder")
    rules = rulesets.check(path)
    try:
        return "ruleset", [*rules.warnings, *library.check(rules, path / rulesets.COMBATANTS)]
    except BadFile:
        warn(rules.warnings)
        raise
