"""The help, in Markdown, made from the user's own keys and the game's own rules."""

import re
from itertools import accumulate

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Markdown, Tab, Tabs

from ...engine import printable, rolling, title
from ...script.completion import usages
from ..dialogs.dialog import Dialog
from ..dialogs.reader import TURNS, scrolled
from ..play.play import Play
from ..text import cell, cell_len, step, widest, wrap
from .palette import keys_of

Sections = dict[str, list[tuple[str, str]]]
_WORDS, _MOST_COLUMNS, _WIDEST = 46, 2, 160
_SIGNS: Sections = {
    "The roster": [
        ("▶ ▷", "Acting; interrupted"),
        ("✓ ✗ …", "Has gone; out of the fight; not here yet"),
        ("◆ ▲ ■", "The players' side; the other sides"),
        ("› +", "Selected; marked"),
        ("└", "Summoned by the one above"),
        ("*", "Run by the app"),
        ("↔6", "Hexes from whoever is acting"),
        ("6/6!", "A figure that has reached a dangerous level"),
    ],
    "Meters and odds": [
        ("▇ ▒ ▁", "Left; what the highlighted choice would take; spent"),
        ("● ◉ ○", "The same, for uses and counters"),
        ("65%", "The chance to hit"),
        ("≈4.2", "The harm to expect, misses included"),
        ("?", "A doubt about a figure"),
        ("✗", "The rules refuse it, and you can force it"),
    ],
    "The map": [
        ("◆A ▲B →", "A token's side, label and facing. The players' are solid"),
        ("b", "The rest of a large token or, after a run, the hex that a token has left"),
        ("• ● ×", "In reach; the path; caught in an area"),
        ("◎ ○ ◉", "An objective; its zone; the same, in reach"),
        ("1-9 !", "The danger in a hex; a move there draws a reaction"),
        ("* ~", "A hazard; any other zone"),
        ("▫", "Where a side deploys, or reserves come in"),
    ],
}


def _pages(play: Play) -> dict[str, Sections]:
    rules = play.ref.rules
    keys = {"Playing": [("1-9", "Pick from the numbered list, or start typing a roll")]}
    keys["Playing"].append(("0", "The actions past 9"))
    if rolling.has_variants(play.ref):
        keys["Dice"] = [
            ("[ ]", "A die fewer or more for the roll, the action or the reaction in view"),
            ("F1-9 \\", "That many dice; none"),
            ("{ }", "In a target list, the same for the damage"),
        ]
    for one in play.commands.values():
        own = keys_of(play, one.id)
        about = one.about if own else f"{one.about} (“{title(one.id)}” in the palette)"
        keys.setdefault(one.group, []).append((own or "no key", about))
    actions: Sections = {}
    for rule in rules.actions.values():
        kind = rule.type.name[:1].upper() + rule.type.name[1:] or "Other"
        actions.setdefault(kind, []).append((rule.name, rule.spec.about))
    conditions = [
        (one.name or title(id), one.about) for id, one in rules.file.conditions.items() if one.about
    ]
    return {
        "Keys": keys,
        "Signs": _SIGNS,
        "Actions": actions,
        "Conditions": {"": conditions or [("", "This game describes none; any words will do.")]},
        "Command line": {"": list(usages().values())},
    }


def _plain(text: str) -> str:
    return re.sub(r"[^\w\s]|_", lambda sign: f"&#{ord(sign[0])};", printable(text))


def _term(text: str) -> str:
    """A code span, since that keeps its spaces."""
    fence = "`" * (text.count("`") + 1)
    return f"{fence} {printable(text)} {fence}" if text.strip() else f"`{text}`"


def _entry(term: str, words: str, indent: int, width: int) -> list[str]:
    """Lines that hang beside the term. A table would take a widget for each cell, and be slow."""
    own = wrap(term, width, indent="  ") if cell_len(term) > indent - 2 else []
    lines = [_term(row[0].text) for row in own]
    for n, row in enumerate(wrap(words, width - indent) if words or not own else []):
        lines.append(_term(cell("" if n or own else term, indent)) + _plain(row[0].text))
    return lines


def markdown(sections: Sections, room: int) -> list[str]:
    """A document for each column. A section with a heading stays whole."""
    terms = widest((term for entries in sections.values() for term, _ in entries), 40)
    columns = max(1, min(_MOST_COLUMNS, room // (terms + _WORDS)))
    width = room // columns - 3
    indent = min(terms, width // 3) + 2
    blocks: list[str] = []
    for name, entries in sections.items():
        texts = ["\\\n".join(_entry(*entry, indent, width)) for entry in entries]
        blocks += [f"\n\n### {_plain(name)}\n" + "\\\n".join(texts)] if name else texts
    ends = list(accumulate(block.count("\n") + 1 for block in blocks))
    placed: list[list[str]] = [[] for _ in range(columns)]
    for block, end in zip(blocks, ends, strict=True):
        placed[(2 * end - block.count("\n") - 1) * columns // (2 * ends[-1])].append(block)
    return [("\\\n" if "" in sections else "").join(column) for column in placed if column]


class Help(Dialog):
    DEFAULT_CSS = """
    Help {
        align-horizontal: center;
        .frame, Status { max-width: 160; }
        Tabs { padding: 0 1; }
        Tab { color: $dim; }
        Tab.-active { color: $text-primary; text-style: bold; }
        Horizontal { height: auto; }
        Markdown { width: 1fr; padding: 0 0 0 2; }
        MarkdownH3 { margin: 0; color: $dim; text-style: bold; }
        Markdown MarkdownBlock:dark > .code_inline, Markdown MarkdownBlock:light > .code_inline {
            color: $text-primary; background: transparent; text-style: bold;
        }
    }
    """

    def __init__(self, play: Play) -> None:
        super().__init__("Help", page=True)
        self.pages, self.at = _pages(play), 0
        self.tabs = Tabs(*(Tab(name, id=f"page{n}") for n, name in enumerate(self.pages)))
        self.columns = [Markdown(open_links=False) for _ in range(_MOST_COLUMNS)]
        self.text = VerticalScroll(Horizontal(*self.columns), can_focus=False)
        self.tabs.can_focus = False
        self._filled: tuple[int, int] | None = None

    def body(self) -> ComposeResult:
        yield self.tabs
        yield self.text

    async def _fill(self) -> None:
        if self._filled == (now := (self.at, self.app.size.width)):
            return
        self._filled = now
        texts = markdown(list(self.pages.values())[self.at], min(self.app.size.width, _WIDEST) - 3)
        with self.app.batch_update():
            for n, column in enumerate(self.columns):
                column.display = n < len(texts)
                if column.display:
                    await column.update(texts[n])
            self.text.scroll_home(animate=False, immediate=True)

    async def on_resize(self) -> None:
        await self._fill()

    async def on_tabs_tab_activated(self) -> None:
        self.at = int(self.tabs.active.removeprefix("page"))
        await self._fill()

    def key(self, key: str) -> bool:
        if (lines := scrolled(key, self.text.size.height)) is not None:
            self.text.scroll_relative(y=lines, animate=False, immediate=True)
        elif key in TURNS:
            self.at = step(self.at, len(self.pages), TURNS[key])
            self.tabs.active = f"page{self.at}"
            self.call_later(self._fill)
        elif not key.startswith("ctrl+"):
            self.close()
        return True

    def hints(self) -> list[tuple[str, str]]:
        return [("↑↓", "scroll"), ("space", "more"), ("←→", "turn the page"), ("escape", "back")]
