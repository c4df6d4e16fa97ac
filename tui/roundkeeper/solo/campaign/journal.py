"""A campaign as one journal: its story mission by mission, and then each fight's own log."""

from collections.abc import Iterator
from pathlib import Path

from ...engine.base.errors import BadFile
from ...engine.base.text import show, title
from ...engine.views import readout
from ...storage import files, journal, places, saves
from ...storage.journal import text
from .folder import Folder
from .model import Member, Record

# The style of a passage, and its words.
Passage = tuple[str, str]
_MARKDOWN = {
    "arc": "## {}",
    "mission": "### {}",
    "story": "*{}*",
    "outcome": "**{}**",
    "item": "- {}",
    "": "{}",
}


def kind_name(folder: Folder, id: str) -> str:
    kind = folder.kinds.get(id)
    return kind.name if kind and kind.name else title(id)


def verdict(folder: Folder, record: Record) -> str:
    return f"{record.outcome.capitalize()} in {folder.rules.word('round')} {record.rounds}"


def _member(folder: Folder, member: Member) -> str:
    bench, career = folder.bench(member.entry), member.career
    words = ["a captive" * career.captive, readout.gauge(bench.ref, bench.who).text]
    words += [said for said, _ in bench.state(folder.terms.notes)]
    words += [f"{career.missions} mission{'s' * (career.missions != 1)}", *career.steps]
    return f"{member.name}: {', '.join(filter(None, words))}"


def passages(folder: Folder) -> Iterator[Passage]:
    now, arc = folder.now, None
    for number, one in enumerate(now.mission, 1):
        if one.arc != arc:
            yield "arc", (arc := one.arc)
        yield from (("story", line) for line in one.before)
        yield "mission", f"{number}. {one.name} ({kind_name(folder, one.kind)}, {one.difficulty})"
        yield from (("", part) for part in one.briefing.split("\n") if part.strip())
        yield "outcome", f"{verdict(folder, one)}. {' · '.join(one.gains)}"
        yield "", " ".join(one.story)
        for who in one.party:
            yield (
                "item",
                f"{who.name} dealt {show(who.dealt)} and took {show(who.taken)}: {who.state}",
            )
        yield from [("story", one.ending)] * bool(one.ending)
        yield from (("item", line) for line in one.camp)
    if now.arc.name != arc:
        yield "arc", now.arc.name
    yield from (("story", line) for line in now.story)
    yield "arc", "The party now"
    yield from (("item", _member(folder, one)) for one in now.party)
    yield "", f"The purse holds {folder.terms.money(now.purse)}."
    for rival in now.rival:
        yield "", f"Still at large: {rival.leader.name}. {rival.leader.habit}"


def markdown(folder: Folder) -> str:
    now, last = folder.now, ""
    lines = [f"# {text(now.name)}", "", text(f"A solo campaign of {folder.rules.file.name}.")]
    for style, words in passages(folder):
        lines += [""] * (not style == last == "item") + [_MARKDOWN[style].format(text(words))]
        last = style
    lines += ["", "## The fights, step by step"] * bool(now.fights)
    for name in now.fights:
        try:
            log = journal.markdown(saves.open_fight(folder.fight_file(name)).session)
        except BadFile:
            log = f"# {text(name)}\n\nThis fight's save is missing, or does not open."
        lines += ["", *("##" * line.startswith("#") + line for line in log.splitlines())]
    return "\n".join(lines) + "\n"


def write(folder: Folder) -> Path:
    """Each export is a new file, since the user may have written in the last one."""
    path = places.unused(places.home() / "journals", folder.now.name, ".md")
    files.write(path, markdown(folder))
    return path
