"""Pointing at a hex: to aim an action there, or in answer to a question that offers hexes."""

from collections.abc import Callable
from functools import partial

from ...engine import Choosing, foresight, hexes, positions
from ...engine import commands as c
from ..text import Box, Piece, Row, flow, hint, joined, step
from ..widgets.odds import odds_rows
from ..widgets.tokens import Marks, stepped, terrain_name
from .details import Details
from .intent import Intending, Intent
from .play import Play


def _named(play: Play, cell: int) -> Piece:
    ground = terrain_name(play.ref, play.scene.field.ground[cell])
    return Piece(f"{hexes.name(cell)} {ground}", "bold")


class Pointing(Intending):
    needs_map = True

    def __init__(self, intent: Intent, then: Callable[[], object], at: str = "") -> None:
        """It starts on the combatant `at`, or else on the likeliest hex."""
        super().__init__(intent)
        self.then, self.details, self.foe = then, Details(intent), -1
        self.before = intent.targets, intent.marked
        intent.targets, intent.marked = [], []
        likely = foresight.likely_hexes(self.play.ref, self.play.ref.who(intent.who), intent.rule)
        first = self.play.scene.cell_of(at)
        self._go(next(filter(self._allows, likely), likely[0]) if first is None else first)

    def _go(self, cell: int) -> None:
        self.cursor, self.intent.part.values[foresight.HEX] = cell, hexes.name(cell)

    def _allows(self, cell: int) -> bool:
        self._go(cell)
        return self.intent.preview().legal

    def _click(self, cell: int) -> None:
        self.key("enter") if cell == self.cursor else self._go(cell)

    def key(self, key: str) -> None:
        scene, intent = self.play.scene, self.intent
        named = {one.label: one.spot.cell for one in scene.tokens.values()}
        if (cell := named.get(key, stepped(scene.field, self.cursor, key))) is not None:
            self._go(cell)
        elif key in ("tab", "shift+tab"):
            who = self.play.ref.who(intent.who)
            if foes := positions.nearest_foes(self.play.ref, who, scene.tokens[who.id].spot):
                self.foe = step(self.foe, len(foes), 1 if key == "tab" else -1)
                self._go(scene.tokens[foes[self.foe].id].spot.cell)
        elif key == "enter":
            self.close()
            self.then()
        elif key in ("escape", "backspace"):
            del intent.part.values[foresight.HEX]
            intent.targets, intent.marked = self.before
            self.close()
        elif key in (letters := self.details.letters()):
            self.details.change(*letters[key], lambda: None)

    def marks(self) -> Marks:
        preview = self.intent.preview()
        marks = Marks(self.cursor, self.cursor, not preview.legal, click=self._click)
        marks.active = self.intent.who
        if preview.prospects:
            marks.area, marks.aimed = foresight.area(preview.first), preview.first.act.targets
        return marks

    def box(self, width: int) -> Box:
        ref, intent, preview = self.play.ref, self.intent, self.intent.preview()
        line: list[Row] = [[_named(self.play, self.cursor)]]
        box = Box(f"{ref.name(intent.who)}: {intent.rule.name} where?", tone="key")
        box.aside = [Piece("forced" if intent.forced else preview.price, "warn")]
        if preview.reason and not intent.forced:
            line.append([Piece(f"✗ {preview.reason}", "bad")])
        elif preview.prospects:
            caught = dict.fromkeys(preview.first.act.targets)
            line += [[Piece("× catches", "warn")]] * bool(caught)
            line += ([self.play.badges[id], Piece(f" {ref.name(id)}", "warn")] for id in caught)
            box.tail = odds_rows(preview.first, width)[:6]
        box.rows = flow(line, width)
        if preview.prospects and (details := self.details.row(preview.first.act, lambda: None)):
            box.foot = flow(details, width - 4)[0]
        return box

    def hints(self) -> list[tuple[str, str]]:
        aiming = [("←↑↓→", "hex"), ("tab", "next foe"), ("A-Z", "by label")]
        return [*aiming, ("enter", "go"), ("escape", "back")]


# A question leaves the fight's other keys working, so it is no panel.


def offered(play: Play) -> list[int]:
    """The hexes that the open question offers, if it is one that does."""
    question = play.session.question
    if not (isinstance(question, Choosing) and play.ref.field):
        return []
    return play.cached("hexes", partial(foresight.hexes_offered, play.ref, question))


def _cursor(play: Play) -> int:
    return offered(play)[0] if play.pointed is None else play.pointed


def _click(play: Play, cell: int) -> None:
    if cell == _cursor(play):
        play.send(c.Choose(hexes.name(cell)))
    else:
        play.pointed = cell


def key(play: Play, key: str) -> bool:
    """False for keys that the fight should take."""
    if not (cells := offered(play)):
        return False
    if (cell := stepped(play.scene.field, _cursor(play), key)) is not None:
        play.pointed = cell
    elif key == "tab":
        at = cells.index(_cursor(play)) if _cursor(play) in cells else -1
        play.pointed = cells[step(at, len(cells), 1)]
    elif key == "enter":
        _click(play, _cursor(play))
    else:
        return False
    return True


def marks(play: Play) -> Marks:
    cursor, cells = _cursor(play), offered(play)
    return Marks(cursor, cursor, cursor not in cells, set(cells), click=partial(_click, play))


def box(play: Play, question: Choosing, width: int) -> Box:
    cursor, cells = _cursor(play), offered(play)
    named = set(map(hexes.name, cells))
    here = [_named(play, cursor), Piece("  ✗ not in reach" * (cursor not in cells), "bad")]
    others = [(n, one) for n, one in enumerate(question.options) if one.id not in named]
    rows = [here, *(play.numbered([Piece(one.label)], n, width) for n, one in others)]
    keys = [hint("←↑↓→", "hex"), hint("⏎", "there", partial(_click, play, cursor))]
    return Box(question.title, rows, foot=joined([*keys, play.hint_row("pass")]), tone="warn")
