"""Beginning a campaign or an arc, and the lines that tell what has happened."""

import os
import re
from pathlib import Path

from ...engine.base import bounds
from ...engine.base.errors import Mistake
from ...engine.base.text import clean_name, match, numbered
from ...engine.ruleset.rules import Rules
from ...engine.state.fight import PLAYERS
from ...storage import campaigns, party, places, rulesets, shelf
from ...storage.drafts import Draft
from . import company, offers, terms
from .folder import FORMAT, Folder, copy_rules
from .model import LARGEST_PARTY, USUAL_PARTY, Arc, Campaign, Entry, Record
from .terms import Line, Story


def parties(ruleset: str, rules: Rules) -> dict[str, tuple[str, list[Entry]]]:
    """Those that a campaign can start with at once, each with a line about it."""
    found = {}
    for name, one in terms.load(ruleset).parties.items():
        members = [company.like(ruleset, model, who) for who, model in one.members.items()]
        if all(members):
            found[name] = one.about, list(filter(None, members))
    if not found and (models := company.ready_made(ruleset, rules)[:USUAL_PARTY]):
        members = [company.like(ruleset, model, model) for model in models]
        found["The Company"] = "This game's ready-made combatants.", list(filter(None, members))
    if kept := party.members(ruleset):
        found["Your kept party"] = "As you last kept it, with its damage.", kept
    return found


def start(
    ruleset: str, name: str, members: list[Entry], seed: int | None = None, at: Path | None = None
) -> Folder:
    """Until its campaign.toml is written, the folder is no campaign."""
    if not 0 < len(members) <= LARGEST_PARTY:
        raise Mistake(f"a party has 1 to {LARGEST_PARTY} members; add or remove some")
    name = numbered(clean_name(name), [one.name for one in shelf.campaigns_kept()])
    path = (at or places.unused(campaigns.home(), name, "")).absolute()
    seed = int.from_bytes(os.urandom(8)) % bounds.NUMBER if seed is None else seed
    settings, named = Draft(ruleset).data["settings"], copy_rules(ruleset, path)
    blank = Campaign(FORMAT, name, named, Arc("", "", 0), seed, settings=settings)
    folder = Folder(path, rulesets.locate(named, path)[0], blank, None)
    with folder.change() as now:
        now.purse, now.size = folder.terms.purse, len(members)
        for entry in members:
            company.enrol(folder, entry | {"side": PLAYERS})
        if not now.fielded:
            raise Mistake("nobody in this party can fight; rest it first, or take another")
        open_arc(folder, same_enemy=False)
        offers.draw(folder)
    return folder


def open_arc(folder: Folder, same_enemy: bool) -> None:
    """Inside a change. Stories and enemies each come in turn, from a start that the seed picks."""
    now, stories = folder.now, list(folder.terms.arcs)
    known, force, number = folder.forces, now.arc.force, now.arc.number + 1
    forces = [id for id, one in known.items() if "{" not in one.name] or list(known)
    if not (same_enemy and force in forces):
        at = forces.index(force) + 1 if force in forces else now.luck(40, len(forces))
        force, now.rival = forces[at % len(forces)], []
    now.arc = Arc(stories[(now.seed + number) % len(stories)], force, number)
    now.story = [told(folder, plot(folder).opening)]


def plot(folder: Folder) -> Story:
    """The arc's own or, if that has been taken out of the terms, the first."""
    arcs = folder.terms.arcs
    return arcs[match(folder.now.arc.name, arcs) or next(iter(arcs))]


def enemy(folder: Folder) -> str:
    """A force whose name is drawn afresh for each mission has none in the story."""
    force = folder.forces.get(folder.now.arc.force)
    return force.name if force and "{" not in force.name else "the enemy"


def told(folder: Folder, text: str, **words: str) -> str:
    """With each {word} filled in, and given a capital where it starts a sentence."""
    words["force"] = enemy(folder)

    def fill(found: re.Match[str]) -> str:
        word = words.get(found[2], f"{{{found[2]}}}")
        if found[1] is None or found[2] != "force":
            return (found[1] or "") + word
        return found[1] + word[:1].upper() + word[1:]

    return re.sub(r"(^|[.!?] )?\{(\w+)\}", fill, text)


def line(folder: Folder, record: Record, key: Line, **words: str) -> str:
    """For the debrief in `record`. No line of a key comes again until all of them have come."""
    lines, now = folder.terms.lines[key], folder.now
    read = [said for one in (*now.mission, record) for said in one.story]

    def times(text: str) -> int:
        parts = re.split(r"\{\w+\}", text)
        return sum(all(part in said for part in parts) for said in read)

    start = now.seed % len(lines)
    return told(folder, min(lines[start:] + lines[:start], key=times), **words)


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
