"""Reads the part that encounters and saves share: a ruleset, settings and combatants."""

import random
import re
from pathlib import Path
from typing import Any

from ..engine.base import bounds
from ..engine.base.errors import BadFile, Mistake
from ..engine.base.loading import convert
from ..engine.base.text import clean, fold, pick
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
    data = spelled(path, data)
    with blaming(path):
        entries, scenario = data.pop("combatant", []), str(data.pop("scenario", ""))
        drawing = data.pop("map", None)
        with_party = yes_or_no(data.pop("party", False), "party")
        if "ruleset" not in data:
            example = next(iter(rulesets.available()))
            raise Mistake(f'it names no ruleset; add a line like ruleset = "{example}"')
        if not isinstance(entries, list) or not all(isinstance(e, dict) for e in entries):
            raise Mistake("each combatant starts with [[combatant]], in double brackets")
        if not entries and state is None and not with_party:
            raise Mistake('it has no combatant; add [[combatant]] and a line like name = "Ada"')
        if len(entries) > bounds.COMBATANTS:
            raise Mistake(f"a fight holds at most {bounds.COMBATANTS} combatants; remove some")
        seed = data.pop("seed") if "seed" in data else random.randrange(bounds.NUMBER)
        given = {key: plain_data(value, key) for key, value in data.items()}
        given["objectives"] = given.pop("objective", [])
        fight = convert({**given, "seed": seed, **(state or {})}, Fight)
        fight.name = clean(fight.name, "name", 2 * bounds.NAME_LENGTH)
        for objective in fight.objectives:
            objective.side = fold(objective.side)
    with blaming(path, "ruleset"):
        fight.ruleset, found = rulesets.locate(fight.ruleset, path.parent)
    rules = rulesets.load(found)
    with blaming(path, "settings"):
        known = rules.file.settings
        named = {pick("setting", word, known): value for word, value in fight.settings.items()}
        fight.settings = {id: read_setting(id, known[id], value) for id, value in named.items()}
    if drawing is not None:
        with blaming(path, "map"):
            fight.map = drawn.read(drawing)
    if scenario:
        rounds, objectives = fight.rounds, fight.objectives
        with blaming(path, "scenario"):
            scene.adopt(rules, fight, scenario)
        fight.rounds, fight.objectives = rounds or fight.rounds, fight.objectives + objectives
    ref = Referee(rules, fight)
    if with_party and not alone:
        if not (members := party.members(fight.ruleset)):
            raise BadFile(
                path, "it calls for the party, but none is kept; keep one from a fight first"
            )
        _enlist(party.path(fight.ruleset), ref, members, prepared=True)
    _enlist(path, ref, entries, prepared=state is None)
    for objective in fight.objectives:
        # In a save, the one to defeat may have been removed, and the map deleted by hand.
        gone = objective.defeat if state and re.fullmatch(_ID, objective.defeat) else ""
        objective.defeat = "" if gone else objective.defeat
        objective.hex = "" if state and not fight.map else objective.hex
        with blaming(path, f"objective {objective.name[:40]!r}"):
            scene.check_objective(ref, objective)
        objective.defeat = gone or objective.defeat
    return rules, fight


def _enlist(path: Path, ref: Referee, entries: list[dict[str, Any]], prepared: bool) -> None:
    problems: list[str] = []
    names = {fold(who.name) for who in ref.fight.combatants}
    ids = [str(entry["id"]) for entry in entries if "id" in entry]
    numbers = [int(id[1:]) for id in ids if re.fullmatch(_ID, id)]
    ref.fight.joined = max([ref.fight.joined, *numbers])
    for number, entry in enumerate(entries, 1):
        try:
            who = enlist.build(ref, entry)
            if fold(who.name) in names:
                raise Mistake("another combatant has this name; give each its own")
            if who.id and (ref.find(who.id) or not re.fullmatch(_ID, who.id)):
                raise Mistake(f"the id {who.id!r} is taken or not ours; delete that line")
            names.add(fold(who.name))
            enlist.join(ref, who)
            check_token(ref, who, prepared)
        except Mistake as error:
            place = f"combatant {number}" + (
                f" ({str(entry['name'])[:40]!r})" if "name" in entry else ""
            )
            problems += [f"{place}: {problem}" for problem in str(error).splitlines()]
    if problems:
        raise BadFile(path, *problems)
