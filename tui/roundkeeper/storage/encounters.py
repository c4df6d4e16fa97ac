"""Reads the part that encounters and saves share: a ruleset, settings and combatants."""

import random
import re
from pathlib import Path
from typing import Any

from ..engine.base import bounds
from ..engine.base.errors import BadFile, Mistakes
from ..engine.base.loading import nearest, salvage
from ..engine.base.text import clean, fold, match, pick, slug
from ..engine.editing import enlist, scene
from ..engine.editing.map_edits import check_token
from ..engine.grid import drawn
from ..engine.ruleset.rules import Rules
from ..engine.runtime.referee import Referee
from ..engine.schema.values import plain_data, read_setting, yes_or_no
from ..engine.state.fight import Fight
from . import party, rulesets
from .files import blaming

KEYS = (
    "name",
    "ruleset",
    "dice",
    "seed",
    "settings",
    "party",
    "scenario",
    "rounds",
    "objective",
    "map",
    "combatant",
)
_ID = r"c[0-9]{1,6}"


def spelled(path: Path, data: dict[str, Any]) -> dict[str, Any]:
    with blaming(path):
        return enlist.sorted_keys(data, list(KEYS))


def read(
    path: Path, data: dict[str, Any], state: dict[str, Any] | None = None, alone: bool = False
) -> tuple[Rules, Fight]:
    """`state` is what a save adds to an encounter. `alone` leaves out its party."""
    mistakes = Mistakes()
    others: list[BadFile] = []  # What is wrong with the files that it names.
    try:
        made = _read(path, data, state, alone, mistakes, others)
    except BadFile as error:
        others.append(error)
    if errors := [BadFile(path, *dict.fromkeys(mistakes.found))] * bool(mistakes.found) + others:
        errors[0].args = ("\n".join(map(str, errors)),)
        raise errors[0]
    assert made
    return made


def _read(
    path: Path,
    written: dict[str, Any],
    state: dict[str, Any] | None,
    alone: bool,
    mistakes: Mistakes,
    others: list[BadFile],
) -> tuple[Rules, Fight] | None:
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
    entries = listed(data.pop("combatant", []), mistakes)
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
        others += _enlist_party(ref, mistakes, mapped)
    unread = _enlist(ref, entries, mistakes, prepared=state is None, mapped=mapped)
    for objective in fight.objectives:
        # In a save, the one to defeat may have been removed, and the map deleted by hand.
        removed = state and re.fullmatch(_ID, objective.defeat)
        gone = objective.defeat if removed or others or fold(objective.defeat) in unread else ""
        objective.defeat = "" if gone else objective.defeat
        objective.hex = "" if not mapped or (state and not fight.map) else objective.hex
        with mistakes.at(f"objective {objective.name[:40]!r}"):
            scene.check_objective(ref, objective)
        objective.defeat = gone or objective.defeat
    return rules, fight


def listed(entries: object, mistakes: Mistakes, most: int = bounds.COMBATANTS) -> list[Any]:
    """What a file gives as `combatant`, if that is a list of tables."""
    if not isinstance(entries, list) or not all(isinstance(e, dict) for e in entries):
        mistakes.add("each combatant starts with [[combatant]], in double brackets")
    elif len(entries) > most:
        mistakes.add(f"a fight holds at most {most} combatants; remove some")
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
        "seed": data["seed"] if "seed" in data else random.randrange(bounds.NUMBER),
    }
    for key in [key for key in data if key != "seed"]:
        with mistakes:
            given["objectives" if key == "objective" else key] = plain_data(data[key], key)
    fight, problems = salvage(given | (state or {}), Fight)
    mistakes.add(*problems)
    if fight:
        with mistakes:
            fight.name = clean(fight.name, "name", 2 * bounds.NAME_LENGTH)
        for objective in fight.objectives:
            objective.side = fold(objective.side)
    return fight


def place_of(number: int, entry: dict[str, Any]) -> str:
    return f"combatant {number}" + (f" ({str(entry['name'])[:40]!r})" if "name" in entry else "")


def _enlist_party(ref: Referee, mistakes: Mistakes, mapped: bool) -> list[BadFile]:
    """Gives what is wrong with the party's own file."""
    theirs = Mistakes()
    try:
        members = party.members(ref.fight.ruleset)
    except BadFile as error:
        return [error]
    if not members:
        mistakes.add("it calls for the party, but none is kept; keep one from a fight first")
    _enlist(ref, members, theirs, prepared=True, mapped=mapped)
    return [BadFile(party.path(ref.fight.ruleset), *theirs.found)] if theirs.found else []


def _enlist(
    ref: Referee, entries: list[dict[str, Any]], mistakes: Mistakes, prepared: bool, mapped: bool
) -> set[str]:
    """Gives the names of those who could not be read."""
    names = {fold(who.name) for who in ref.fight.combatants}
    ids = [str(entry["id"]) for entry in entries if "id" in entry]
    numbers = [int(id[1:]) for id in ids if re.fullmatch(_ID, id)]
    ref.fight.joined = max([ref.fight.joined, *numbers])
    for number, entry in enumerate(entries, 1):
        own, who = mistakes.at(place_of(number, entry)), None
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
                if mapped:
                    check_token(ref, who, prepared)
    return names - {fold(who.name) for who in ref.fight.combatants}
