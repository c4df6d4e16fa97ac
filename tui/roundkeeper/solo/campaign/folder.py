"""A campaign's folder. campaign.toml is written last and in one move, so it alone counts."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from ...engine.base import bounds
from ...engine.base.errors import BadFile, Mistake, Mistakes
from ...engine.base.loading import convert, salvage
from ...engine.base.text import clean_name, fold, match, number, pick
from ...engine.editing import enlist
from ...engine.ruleset.rules import Rules
from ...engine.runtime.referee import Referee
from ...engine.schema.values import read_setting
from ...engine.state.fight import Fight
from ...storage import campaigns, encounters, files, rulesets
from ...storage.ruleset_files import is_ours, rule_files
from ...storage.settings import with_key
from .. import missions
from . import terms
from .bench import Bench
from .model import LARGEST_PARTY, Campaign, Career, Entry, Member
from .terms import Work

FORMAT = 1
_LARGEST_FILE = 4 * files.TYPED_FILE
_ABOUT = """\
# A Roundkeeper campaign. Move, copy or rename its folder as you like, and open it with
# `roundkeeper FOLDER`. You may edit this file: the party is at its end.
"""


class Folder:
    """An open campaign. Read `now`, and change it only inside `change`."""

    def __init__(self, path: Path, ruleset: str, now: Campaign, written: bytes | None) -> None:
        self.path, self.now, self._written = path, now, written
        self._take_rules(ruleset)

    def _take_rules(self, ruleset: str) -> None:
        self.ruleset, self.rules = ruleset, rulesets.named(ruleset)
        self.terms = terms.load(ruleset, self.path)
        self._benches: dict[bytes, Bench] = {}
        self.kinds, self.forces = missions.kinds(ruleset), missions.forces(ruleset)

    @classmethod
    def open(cls, path: Path) -> "Folder":
        """`path` is the folder or its campaign.toml. Nothing is written."""
        path = (path.parent if path.name == campaigns.MAIN else path).absolute()
        return cls(path, *_read(path))

    @property
    def main(self) -> Path:
        return self.path / campaigns.MAIN

    def offer_file(self, place: int, part: str = "") -> Path:
        return self.path / campaigns.OFFERS / f"{self.now.number:02}-{place + 1}{part}.toml"

    def fight_file(self, name: str) -> Path:
        return self.path / "fights" / Path(name).name

    def bench(self, entry: Entry, work: Work | None = None) -> Bench:
        """To look at, after `work` if that is given. It is kept, so do nothing more to it."""
        key = msgspec.json.encode([entry, work, self.now.settings])
        if key not in self._benches:
            bench = Bench(self.rules, entry, self.now.settings)
            self._benches[key] = bench.do(work) if work else bench
        return self._benches[key]

    def refresh(self) -> bool:
        """Read the file again if something else has written it. True if it had."""
        if self._written is None or files.read_bytes(self.main, _LARGEST_FILE) == self._written:
            return False
        ruleset, now, written = _read(self.path)
        self._take_rules(ruleset)
        self.now, self._written = now, written
        return True

    @contextmanager
    def change(self) -> Iterator[Campaign]:
        """All that is done to `now` inside is on disk afterwards, or none of it has happened."""
        if self.refresh():
            raise Mistake("the campaign was changed outside, and has been read again; try again")
        before, self.now = self.now, copy.deepcopy(self.now)
        try:
            yield self.now
            text = _text(self.now).encode()
            files.write(self.main, files.within(self.main, text, _LARGEST_FILE))
        except BaseException:
            self.now = before
            raise
        self._written = text
        with suppress(BadFile):
            files.write(self.path / campaigns.SPARE, text)

    def write_encounter(self, path: Path, text: str) -> None:
        named = rulesets.as_named_in(path.parent, self.ruleset)
        files.write(path, with_key(text, "ruleset", files.quoted(named)))

    def tidy(self) -> None:
        """Delete the offers that have passed, and what a killed app left half written."""
        files.sweep(self.main)
        files.sweep(self.path / campaigns.SPARE)
        with suppress(OSError):
            for one in (self.path / campaigns.OFFERS).glob("[0-9][0-9]*-[0-9]*.toml"):
                mission = one.name.partition("-")[0]
                if mission.isdecimal() and int(mission) < self.now.number:
                    one.unlink()


def _text(now: Campaign) -> str:
    data = msgspec.to_builtins(msgspec.structs.replace(now, party=[]))
    listed = {key: data.pop(key, []) for key in ("offer", "rival", "mission")}
    data.pop("party", None)
    head = {key: data.pop(key) for key in ("campaign", "name", "ruleset")} | {"purse": now.purse}
    text = _ABOUT + tomli_w.dumps(head | data)
    listed["combatant"] = [
        one.entry | {"career": msgspec.to_builtins(one.career)} for one in now.party
    ]
    for key, tables in listed.items():
        for table in tables:  # One at a time, since tomli-w would put a short one inline.
            dumped = tomli_w.dumps({key: table}, multiline_strings=True)
            text += f"\n[[{key}]]\n" + dumped.removeprefix(f"[{key}]\n")
    return text


def _read(folder: Path) -> tuple[str, Campaign, bytes]:
    path, spare = folder / campaigns.MAIN, folder / campaigns.SPARE
    written = files.read_bytes(path, _LARGEST_FILE)
    try:
        with files.blaming(path):
            return *_made(folder, files.parse_toml(path, files.as_text(path, written))), written
    except BadFile as error:
        with suppress(BadFile):
            if files.read_bytes(spare, _LARGEST_FILE) != written:
                way = f"to take back what was changed, copy {spare.name} over it"
                error.args = (f"{error}\n{path}: {way}",)
        raise


def _made(folder: Path, data: dict[str, Any]) -> tuple[str, Campaign]:
    version = data.get(match("campaign", data) or "")
    if isinstance(version, int) and version > FORMAT:
        raise Mistake(f"is in campaign format {version}; update Roundkeeper to open it")
    mistakes, entries = Mistakes(), data.pop(match("combatant", data) or "", [])
    if match("party", data):
        raise Mistake("party: each of the party is a [[combatant]]; take this key out")
    now, problems = salvage(data, Campaign)
    mistakes.add(*problems)
    if now is None or not now.ruleset:
        raise Mistake("\n".join(problems or ["ruleset is empty; name one"]))
    with mistakes:
        now.name = clean_name(now.name)
    for key in ("purse", "size"):
        with mistakes:
            number(getattr(now, key), key)
    ruleset, place = rulesets.locate(now.ruleset, folder)
    rules = rulesets.load(place)
    given, now.settings, known = now.settings, {}, rules.file.settings
    for word, value in given.items():
        with mistakes.at("settings"):
            id = pick("setting", word, known)
            now.settings[id] = read_setting(id, known[id], value)
    now.party = _party(rules, entries, mistakes)
    if now.underway and not 1 <= now.underway.offer <= len(now.offer):
        mistakes.add(f"underway: there is no offer {now.underway.offer}; delete [underway]")
    mistakes.refuse()
    return ruleset, now


def _party(rules: Rules, entries: object, mistakes: Mistakes) -> list[Member]:
    if not isinstance(entries, list) or not all(isinstance(one, dict) for one in entries):
        raise Mistake("each of the party starts with [[combatant]], in double brackets")
    if not 0 < len(entries) <= LARGEST_PARTY:
        fix = 'add [[combatant]] and a line like name = "Ada"' if not entries else "remove some"
        mistakes.add(
            f"a party has 1 to {LARGEST_PARTY} members, and this has {len(entries)}; {fix}"
        )
    ref, found = Referee(rules, Fight("")), list[Member]()
    for count, entry in enumerate(entries[: bounds.COMBATANTS], 1):
        with (own := mistakes.at(encounters.place_of(count, entry))):
            career = convert(entry.pop(match("career", entry) or "", {}), Career)
            who = enlist.build(ref, entry)
            if any(fold(who.name) == fold(other.name) for other in found):
                own.add("another of the party has this name; give each its own")
            found.append(Member(enlist.our_keys(rules, entry) | {"name": who.name}, career))
    return found


def copy_rules(ruleset: str, folder: Path) -> str:
    """Put house rules, and any that they extend, in the folder. Gives its name for them there."""
    own = [place for _, place in rulesets.lineage(ruleset) if not is_ours(place)]
    # Each keeps its file's name, by which its library is known.
    homes = [folder / "rules" / ("base/" * n) / place.name for n, place in enumerate(own)]
    for n, (place, home) in enumerate(zip(own, homes, strict=True)):
        inside = [one for one in place.rglob("*.toml") if one.name[0] != "." and one.is_file()]
        for file in inside if place.is_dir() else [place]:
            target, text = home / file.relative_to(place), files.read_text(file)
            over_own = homes[n + 1 :] and file in rule_files(place)
            if over_own and match("extends", files.parse_toml(file, text)):
                base = f"{'../' if place.is_dir() else './'}base/{homes[n + 1].name}"
                text = with_key(text, "extends", files.quoted(base))
            files.write(target, text)
    return f"./rules/{homes[0].name}" if own else ruleset
