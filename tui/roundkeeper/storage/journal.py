"""A fight as Markdown: round by round, then a summary of each combatant."""

import re
from pathlib import Path

from ..engine.base.text import printable, show
from ..engine.session import Session
from ..engine.turns import order
from ..engine.views import readout
from . import files, places


def text(words: str) -> str:
    """Words that Markdown will show as they are: no markup, link, HTML, list or table of theirs."""
    words = re.sub(r"([\\`*_\[\]|~#$@]|(?<=\w):(?=//|\w+:)|(?<=www)\.)", r"\\\1", printable(words))
    words = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", words)


def markdown(session: Session) -> str:
    ref, fight = session.ref, session.fight
    lines = [f"# {text(fight.name)}", "", text(f"{ref.rules.file.name}. {fight.result}".strip())]
    indent = ""
    log = session.history.log()
    for line in log[:-1] if log[1:] and log[-1].kind == "round" else log:
        if line.kind == "round":
            lines += ["", f"## {text(line.text)}", ""]
            indent = ""
        elif line.kind == "turn":
            lines.append(f"- **{text(line.text)}**")
            indent = "  "
        else:
            mark = {"journal": "*", "result": "**", "twist": "**"}.get(line.kind, "")
            lines.append(f"{indent}- {mark}{text(line.text)}{mark}")
    turns = f"{ref.rules.word('turn').capitalize()}s"
    lines += [
        "",
        "## Summary",
        "",
        f"| Name | Side | {text(turns)} | Dealt | Taken | At the end | Notes |",
    ]
    lines.append("|---|---|--:|--:|--:|---|---|")
    for who in order.in_order(ref, fight.combatants):
        state = [who.out, readout.gauge(ref, who).text]
        state += [words for words, _ in readout.notes(ref, who) + readout.conditions(ref, who)]
        figures = [who.turns_begun, who.tally.get("dealt", 0), who.tally.get("taken", 0)]
        cells = [who.name, who.side, *map(show, figures), ", ".join(filter(None, state)), who.notes]
        lines.append(f"| {' | '.join(map(text, cells))} |")
    if fight.objectives:
        lines += ["", f"Objectives: {text(readout.objectives(ref))}"]
    return "\n".join(lines) + "\n"


def write(session: Session) -> Path:
    """Each export is a new file, since the user may have written in the last one."""
    path = places.unused(places.home() / "journals", session.fight.name, ".md")
    files.write(path, markdown(session))
    return path
