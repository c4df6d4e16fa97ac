"""Taking an action: its choices, its weapon and its target, with the odds before committing."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from ...engine import (
    Act,
    Line,
    Odds,
    Preview,
    choices,
    foresight,
    positions,
    prospects,
    readout,
)
from ...engine import commands as c
from ..drawing import Box, Piece, Row, cell, flow, hint, listed, name_cell, widest, window, wrap
from ..maps.picture import Marks
from ..picker import MOVES, step
from ..shell import Mode
from .details import Details
from .moving import Moving, Nearing
from .odds import doubt_rows, mean, percent

if TYPE_CHECKING:
    from .page import FightPage


class _Aim(NamedTuple):
    """What a target's row shows."""

    why: str
    odds: list[Odds]
    harm: str
    far: str


class Taking(Mode):
    def __init__(
        self,
        page: FightPage,
        who: str,
        part: c.Part,
        command: Callable[[c.Part], c.Command],
        offered: Act | None = None,
        paid: bool = False,
    ) -> None:
        self.fight, self.shell = page, page.shell
        self.who, self.part, self.command = who, part, command
        self.offered, self.paid = offered, paid
        self.rule = choices.action(page.ref, page.ref.who(who), part.action)
        self.targets: list[str] = []
        self.marked: list[str] = []
        self.cursor = 0
        self.roll = 0
        self.forced = False
        self.details = Details(self)
        self._steered = False

    @property
    def on_map(self) -> bool:
        """Whether this action moves a token."""
        return (
            bool(self.rule.spec.moves)
            and self.fight.ref.field is not None
            and bool(self.fight.ref.who(self.who).hex)
        )

    def settled_by_route(self, id: str) -> bool:
        moves = self.rule.spec.moves
        return moves is not None and id in moves.sets and bool(self.on_map or self.part.toward)

    def begin(self, adjust: bool = False, aim: bool = True) -> None:
        """Ask for what the action must be told, then for its target. With nothing to ask, act."""
        ref, spec, who = self.fight.ref, self.rule.spec, self.fight.ref.who(self.who)
        if not self.preview().prospects:  # It makes no sense now, and sending it says why.
            self._commit([])
            return
        # A reaction or a declared part knows its way already, unless it is to be changed.
        known = self.paid or (self.offered and (self.offered.route or not ref.field))
        steered = spec.moves and spec.target == "none" and (adjust or not known)
        if (
            steered
            and not self._steered
            and any(positions.goes_by_distances(ref, who, o) for o in ref.fighting())
        ):
            self._steered = True
            self.shell.open(Nearing(self, partial(self.begin, adjust, aim)))
            return
        for id, parameter in spec.parameters.items():
            if parameter.ask and id not in self.part.values and not self.settled_by_route(id):
                self.details.ask(id, parameter, partial(self.begin, adjust, aim))
                return
        if steered and self.on_map:
            self.shell.open(Moving(self, partial(self._commit, [])))
            return
        if aim:
            self._list_targets()
        if self.targets or (adjust and (self.details.letters() or self.on_map)):
            self.shell.open(self)
        else:
            self._commit([])

    def _list_targets(self) -> None:
        """On a map the nearest come first, and the cursor starts on one that is allowed."""
        ref, who = self.fight.ref, self.fight.ref.who(self.who)
        found = choices.targets(ref, who, self.rule)
        if ref.field and found:
            usual = found[0].side == who.side
            allowed = (
                n
                for n, one in enumerate(found[:9])
                if (one.side == who.side) == usual and self.preview([one.id]).legal
            )
            self.cursor = next(allowed, 0)
        self.targets = [one.id for one in found]
        likely = self.offered.target if self.offered else self.fight.selected
        if likely in self.targets and likely != self.who:
            self.cursor = self.targets.index(likely)

    def begin_forced(self) -> list[Line]:
        self.forced = True
        self.begin()
        return []

    def _commit(self, targets: list[str]) -> None:
        self.close()
        self.fight.attempt(partial(self.fight.session.send, self.asked(targets)), self.forced)

    def aimed(self) -> list[str]:
        return self.marked or self.targets[self.cursor : self.cursor + 1]

    def asked(self, targets: list[str] | None = None, part: c.Part | None = None) -> c.Command:
        """The command as it stands, or with other targets or choices."""
        targets = (self.aimed() if targets is None else targets) or self.part.targets
        return self.command(msgspec.structs.replace(part or self.part, targets=targets))

    def preview(self, targets: list[str] | None = None, part: c.Part | None = None) -> Preview:
        return self.fight.preview(self.asked(targets, part))

    # On the map

    def marks(self) -> Marks:
        ref, scene, one = self.fight.ref, self.fight.scene, self.preview().first
        focus = scene.cell_of(one.act.target) or scene.cell_of(self.who)
        marks = Marks(focus, active=self.who, aimed=one.act.targets, click=self._click)
        marks.area = foresight.area(one)
        marks.follow(ref, scene, msgspec.structs.replace(one.act, route=foresight.route(one)))
        return marks

    def _click(self, cell: int) -> None:
        """The first click on a token shows its odds, and the second goes."""
        token = self.fight.scene.token_at(cell)
        if token and token.id in self.targets:
            if (index := self.targets.index(token.id)) == self.cursor:
                self._pick(index)
            self.cursor = index

    def _choose_hex(self) -> None:
        self.shell.open(Moving(self, lambda: None))

    # As a mode

    def key(self, key: str) -> None:
        moves = MOVES | {"k": -1, "j": 1, "tab": 1}
        if key in ("escape", "backspace"):
            self.close()
        elif key in moves:
            self.cursor = step(self.cursor, len(self.targets), moves[key])
        elif key in ("left", "right"):
            self.roll += 1 if key == "right" else -1
        elif key == "enter":
            self._commit(self.aimed())
        elif key in tuple("123456789"):
            self._pick(int(key) - 1)
        elif key in ("x", "space") and self.targets:
            id = self.targets[self.cursor]
            self.marked = [other for other in self.marked if other != id] + [id] * (
                id not in self.marked
            )
            self.cursor = step(self.cursor, len(self.targets), 1)
        elif key in (letters := self.details.letters()):
            self.details.change(*letters[key], lambda: None)
        elif key == "m" and self.on_map:
            self._choose_hex()
        elif labelled := [
            id for id in self.targets if self.fight.badges[id].text[1:].strip() == key
        ]:
            self._pick(self.targets.index(labelled[0]))

    def _pick(self, index: int) -> None:
        if index < len(self.targets):
            id = self.targets[index]
            self._commit([*self.marked, id] if id not in self.marked else self.marked)

    def box(self, width: int) -> Box:
        ref = self.fight.ref
        preview = self.preview()
        act, why, odds = preview.first.act, preview.reason, preview.odds
        box = Box(
            f"{ref.name(self.who)}: {self.rule.name}" + " at whom?" * bool(self.targets),
            cursor=self.cursor,
            tone="key",
        )
        box.aside = [Piece("forced" if self.forced else preview.price, "warn")]
        details = self.details.row(act, lambda: None)
        if self.on_map:
            where = positions.destination(ref, act.route) or "stays"
            details.insert(
                0, [*hint("m", "move ", self._choose_hex), Piece(where, "bold", self._choose_hex)]
            )
        box.head = flow(details, width)[: 3 - (ref.field is not None)]
        heading, box.rows = self._target_rows(width)
        box.head += heading
        if why and not self.forced:
            box.tail = wrap(f"✗ {why}", width, "bad")
        elif len(odds) == 1 and self.targets:
            box.tail = flow(
                ([Piece(m, "dim")] for m in odds[0].modifiers or ["No modifiers."]), width, ", "
            )
        elif odds:
            box.tail = self._several(odds, width)
        if self.forced or not why:
            box.tail += doubt_rows(preview.doubts, width)
        if foresight.area(preview.first):
            caught = [
                [self.fight.badges[id], Piece(f" {ref.name(id)}", "warn")]
                for id in dict.fromkeys(act.targets)
            ]
            box.tail = flow([[Piece("× catches", "warn")], *caught], width) + box.tail
        return box

    def _several(self, odds: list[Odds], width: int) -> list[Row]:
        """The working of one roll at a time."""
        shown = odds[self.roll % len(odds)]
        figures = filter(None, [percent(shown), mean(shown.harm), shown.label])
        name = Piece(f"{' '.join(figures)}: ", "bold")
        working = [[name, Piece(shown.roll)], *([Piece(one, "dim")] for one in shown.modifiers)]
        return flow(working, width, ", ")

    def _against(self, id: str) -> _Aim:
        ref, preview = self.fight.ref, self.preview([id])
        if not preview.prospects:
            return _Aim(preview.reason, [], "", "")
        one, target = preview.first, ref.who(id)
        far = positions.known_range(ref, ref.who(self.who), target, one.act)
        odds = [
            msgspec.structs.replace(roll, label=roll.label.removesuffix(f" at {target.name}"))
            for roll in (one.odds_against(id) if preview.legal or self.forced else ())
        ]
        harm = mean(prospects.harm_of(odds), odds and one.doubts)
        return _Aim(preview.reason, odds, harm, "" if far is None else f"↔{far}")

    def _target_rows(self, width: int) -> tuple[list[Row], list[Row]]:
        """A heading, if there are several rolls to name, and a row for each target."""
        ref = self.fight.ref
        badges = self.fight.badges
        names = widest(map(ref.name, self.targets), 20)
        rows: list[Row] = [[]] * len(self.targets)
        first = window(len(rows), self.cursor, 24)
        asked = f"{self.who} {self.part} {self.offered} {self.paid} {self.forced}"
        near = {
            id: self.fight.cached(f"target {id} {asked}", partial(self._against, id))
            for id in self.targets[first : first + 24]
        }
        # Targets can have different rolls against them, so each roll has a column of its own.
        fullest = sorted((aim.odds for aim in near.values()), key=len, reverse=True)
        labels = [one.label for odds in fullest for one in odds if one.chance is not None]
        labels = list(dict.fromkeys(labels))
        ranges = 4 * any(aim.far for aim in near.values())
        harms = 7 * any(aim.harm for aim in near.values())
        indent = names + 16 + ranges + len(badges[self.who].text)
        several = any(len(odds) > 1 for odds in fullest)
        column = max(6, min(16, (width - indent - harms) // max(1, len(labels))))
        for index, (id, (why, odds, harm, far)) in enumerate(near.items(), first):
            who = ref.who(id)
            row = [
                Piece("+" if id in self.marked else " ", "key bold"),
                badges[id],
                Piece(f" {name_cell(who.name, names)}  "),
                Piece(f"{cell(readout.gauge(ref, who).text, 8)} ", "dim"),
                Piece(cell(far, ranges), "key"),
            ]
            if why and not self.forced:
                row.append(Piece(f"✗ {why}", "bad"))
            elif several:
                chances = {one.label: percent(one) for one in reversed(odds)}
                row += [Piece(cell(chances.get(one, ""), column), "good bold") for one in labels]
                row.append(Piece(harm, "good"))
            elif odds:
                row += [Piece(f"{percent(odds[0]):>4}  ", "good bold")]
                row += [Piece(cell(harm, harms), "good"), Piece(odds[0].roll)]
            number, pick = str(index + 1) if index < 9 else "", partial(self._pick, index)
            rows[index] = listed(row, width, number, index == self.cursor, pick)
        heading = " " * indent + "".join(f"{cell(one, column - 1)} " for one in labels)
        heading += "Harm" * bool(harms)
        return [[Piece(heading.rstrip(), "dim")]] if several and labels else [], rows

    def hints(self) -> list[tuple[str, str]]:
        one = self.preview().first
        by_label = [("A-Z", "by label")] * (self.fight.ref.field is not None)
        aiming = [("1-9", "target"), *by_label, ("↑↓", "compare")] * bool(self.targets)
        aiming += [("←→", "each roll")] * (len(one.odds) > 1)
        aiming += [("x", "mark several")] * (bool(self.targets) and choices.most_targets(one) > 1)
        return [*aiming, ("enter", "go"), ("escape", "back")]
