"""Reads the part that encounters and saves share: a ruleset, settings and combatants."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from ..engine.base import bounds
from ..engine.base.errors import BadFile, Mistakes
from ..engine.base.loading import nearest, salvage
from ..engine.base.text import clean, fold, match, pick, slug
from ..engine.checking import combatants
from ..engine.editing import enlist, scene, twists
from ..engine.editing.map_edits import check_token
from ..engine.grid import drawn
from ..engine.ruleset.rules import Rules
from ..engine.runtime.referee import Referee
from ..engine.schema.values import plain_data, read_setting, yes_or_no
from ..engine.state.fight import Combatant, Fight
from . import party, rulesets
from .files import blaming

KEYS = (
    "name",
    "briefing",
    "ruleset",
    "dice",
    "seed",
    "settings",
    "party",
    "scenario",
    "rounds",
    "objective",
    "twist",
    "map",
    "combatant",
)
_ID = r"c[0-9]{1,6}"


class Written(NamedTuple):
    """A combatant, with where and how it is written."""

    path: Path
    place: str
    entry: dict[str, Any]
    who: Combatant


def spelled(path: Path, data: dict[str, Any]) -> dict[str, Any]:
    with blaming(path):
        return enlist.sorted_keys(data, list(KEYS))


class _Notes:
    """What is wrong with an encounter, and with the files that it names."""

    def __init__(self, path: Path) -> None:
        self.path, self.mistakes = path, Mistakes()
        self.others: list[BadFile] = []
        self.joined: list[Written] = []
        self.warnings: list[str] = []


def read(
    path: Path,
    data: dict[str, Any],
    state: dict[str, Any] | None = None,
    alone: bool = False,
    warnings: list[str] | None = None,
) -> tuple[Rules, Fight]:
    """`state` is what a save adds to an encounter. `alone` leaves out its party.

    What nothing will read is added to `warnings`, if they are wanted.
    """
    notes, made = _Notes(path), None
    try:
        made = _read(notes, data, state, alone)
    except BadFile as error:
        notes.others.append(error)
    if made and warnings is not None:
        warnings += [*notes.warnings, *doubts(Referee(*made), notes.joined)]
    found = dict.fromkeys(notes.mistakes.found)
    if errors := [BadFile(path, *found)] * bool(found) + notes.others:
        said = [*map(str, errors), *(f"warning: {line}" for line in warnings or ())]
        errors[0].args = ("\n".join(said),)
        raise errors[0]
    assert made
    return made


def doubts(ref: Referee, listed: list[Written]) -> list[str]:
    """What nothing will read in these combatants."""
    found = []
    own = combatants.doubts(ref.rules, [one.who for one in listed])
    for one, lines in zip(listed, own, strict=True):
        given = enlist.our_keys(ref.rules, one.entry) if one.entry else {}
        unread = combatants.unread_stats(ref, one.who, given)
        found += [f"{one.path}: {one.place}: {line}" for line in (*unread, *lines)]
    return found


def doubts_in_save(path: Path, ref: Referee) -> list[str]:
    """What a build made is left out, to spare each launch the wait."""
    everyone = [(n, who) for n, who in enumerate(ref.fight.combatants, 1) if not who.built]
    return doubts(ref, [Written(path, place_of(n, {"name": w.name}), {}, w) for n, w in everyone])


def rules_warnings(rules: Rules, fight: Fight) -> list[str]:
    """The ruleset's own, less those about something that a combatant here makes use of."""
    if not rules.warnings:
        return []
    from ..engine.checking.places import spoken

    named = spoken([(who.actions, who.features) for who in fight.combatants])
    return [line for line in rules.warnings if rules.unless_named.get(line) not in named]


def _read(
    notes: _Notes, written: dict[str, Any], state: dict[str, Any] | None, alone: bool
) -> tuple[Rules, Fight] | None:
    path, mistakes = notes.path, notes.mistakes
    data = enlist.sorted_keys(written, list(KEYS), mistakes)
    # A misspelt key is taken as the one that was meant, so that one slip makes one message.
    for word in [word for word in written if not match(word, KEYS)]:
        if meant := nearest(slug(word), [key for key in KEYS if key not in data]):
            data[meant] = written[word]
    with_party = False
    with mistakes:
        with_party = yes_or_no(data.pop("party", False), "party")
    if data.get("combatant", []) == [] and state is None and not with_party:
        mistakes.add('it has no combatant; add [[combatant]] and a line like name = "Ada"')
    entries = _entries(data.pop("combatant", []), mistakes)
    scenario, drawing = str(data.pop("scenario", "")), data.pop("map", None)
    if (fight := _top_level(data, state, mistakes)) is None:
        return None
    mapped = drawing is None  # Nothing is said of places on a map that could not be read.
    if drawing is not None:
        with mistakes.at("map"):
            fight.map, mapped = drawn.read(drawing), True
    found = None
    if isinstance(data.get("ruleset"), str):
        with mistakes.at("ruleset"):
            fight.ruleset, found = rulesets.locate(fight.ruleset, path.parent)
    if found is None:
        return None
    rules = rulesets.load(found)
    given, fight.settings, known = fight.settings, {}, rules.file.settings
    for word, value in given.items():
        with mistakes.at("settings"):
            id = pick("setting", word, known)
            fight.settings[id] = read_setting(id, known[id], value)
    if scenario:
        rounds, objectives = fight.rounds, fight.objectives
        with mistakes.at("scenario"):
            scene.adopt(rules, fight, scenario)
            fight.rounds, fight.objectives = rounds or fight.rounds, fight.objectives + objectives
    ref = Referee(rules, fight)
    if with_party and not alone:
        _enlist_party(ref, notes, mapped)
    unread = _enlist(ref, entries, notes, prepared=state is None, mapped=mapped)
    for objective in fight.objectives:
        # In a save, those that it names may have been removed, and the map deleted by hand.
        gone = {
            key: word
            for key in ("defeat", "bring")
            if (word := getattr(objective, key))
            if notes.others or fold(word) in unread or (state and re.fullmatch(_ID, word))
        }
        for key in gone:
            setattr(objective, key, "")
        objective.hex = "" if not mapped or (state and not fight.map) else objective.hex
        with mistakes.at(f"objective {objective.name[:40]!r}"):
            scene.check_objective(ref, objective)
        for key, word in gone.items():
            setattr(objective, key, word)
    if state is None and mapped:
        given_twists, fight.twists = fight.twists, []
        for number, twist in enumerate(given_twists[: twists.MOST + 1], 1):
            with mistakes.at(f"twist {number}"):
                twists.add(ref, twist)
        everyone = not (unread or notes.others or (with_party and alone))
        notes.warnings += [f"{path}: {line}" for line in combatants.objectives(fight, everyone)]
    return rules, fight


def _entries(entries: object, mistakes: Mistakes) -> list[Any]:
    """What a file gives as `combatant`, if that is a list of tables."""
    if not isinstance(entries, list) or not all(isinstance(e, dict) for e in entries):
        mistakes.add("each combatant starts with [[combatant]], in double brackets")
    elif len(entries) > bounds.COMBATANTS:
        mistakes.add(f"a fight holds at most {bounds.COMBATANTS} combatants; remove some")
    else:
        return entries
    return []


def _top_level(
    data: dict[str, Any], state: dict[str, Any] | None, mistakes: Mistakes
) -> Fight | None:
    """The fight with nobody in it, as far as it can be read."""
    if "ruleset" not in data:
        example = next(iter(rulesets.available()))
        mistakes.add(f'it names no ruleset; add a line like ruleset = "{example}"')
    given = {
        "ruleset": "",
        "seed": data["seed"] if "seed" in data else int.from_bytes(os.urandom(8)) % bounds.NUMBER,
    }
    for key in [key for key in data if key != "seed"]:
        with mistakes:
            given[f"{key}s" if key in ("objective", "twist") else key] = plain_data(data[key], key)
    fight, problems = salvage(given | (state or {}), Fight)
    mistakes.add(*problems)
    if fight:
        with mistakes:
            fight.name = clean(fight.name, "name", 2 * bounds.NAME_LENGTH)
        with mistakes:  # It is the only text that keeps its paragraphs.
            written = (state or {}).get("briefing", data.get("briefing", ""))
            paragraphs = filter(str.strip, re.split(r"\n\s*\n", str(written)))
            fight.briefing = "\n\n".join(clean(one, "briefing") for one in paragraphs)
        for objective in fight.objectives:
            objective.side = fold(objective.side)
    return fight


def place_of(number: int, entry: dict[str, Any]) -> str:
    return f"combatant {number}" + (f" ({str(entry['name'])[:40]!r})" if "name" in entry else "")


def _enlist_party(ref: Referee, notes: _Notes, mapped: bool) -> None:
    theirs = _Notes(party.path(ref.fight.ruleset))
    try:
        members = party.members(ref.fight.ruleset)
        if doubt := party.doubt(ref.fight.ruleset):
            notes.warnings.append(f"{notes.path}: {doubt}")
    except BadFile as error:
        notes.others.append(error)
        return
    if not members:
        notes.mistakes.add("it calls for the party, but none is kept; keep one from a fight first")
    _enlist(ref, members, theirs, prepared=True, mapped=mapped)
    notes.joined += theirs.joined
    if theirs.mistakes.found:
        notes.others.append(BadFile(theirs.path, *theirs.mistakes.found))


def _enlist(
    ref: Referee, entries: list[dict[str, Any]], notes: _Notes, prepared: bool, mapped: bool
) -> set[str]:
    """Gives the names of those who could not be read."""
    names = {fold(who.name) for who in ref.fight.combatants}
    ids = [str(entry["id"]) for entry in entries if "id" in entry]
    numbers = [int(id[1:]) for id in ids if re.fullmatch(_ID, id)]
    ref.fight.joined = max([ref.fight.joined, *numbers])
    for number, entry in enumerate(entries, 1):
        own, who = notes.mistakes.at(place := place_of(number, entry)), None
        with own:
            who = enlist.build(ref, entry)
        if (name := fold(who.name if who else str(entry.get("name", "")))) and name in names:
            own.add("another combatant has this name; give each its own")
        names.add(name)
        if who and who.id and (ref.find(who.id) or not re.fullmatch(_ID, who.id)):
            own.add(f"the id {who.id!r} is taken or not ours; delete that line")
        elif who:
            with own:
                enlist.join(ref, who)
                notes.joined.append(Written(notes.path, place, entry, who))
                if mapped:
                    check_token(ref, who, prepared)
    return names - {fold(who.name) for who in ref.fight.combatants}
