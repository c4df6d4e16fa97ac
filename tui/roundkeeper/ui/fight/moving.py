"""Choosing where an action moves to: with a cursor on the map or, without one, toward someone."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from ...engine import Combatant, Parameter, foresight, hexes, positions, show
from ...engine import commands as c
from ..drawing import Box, Piece, Row, flow, hint, joined
from ..maps.picture import TURNS, Marks, stepped
from ..maps.tokens import terrain_name
from ..picker import Item, Picker, step
from ..shell import Mode
from .odds import percent

if TYPE_CHECKING:
    from .taking import Taking

_FOES_SHOWN = 5
_FAR = 999


class _Outlook(NamedTuple):
    """What a move would lead to."""

    provokes: list[str]
    foes: list[Row]


class Moving(Mode):
    def __init__(self, taking: Taking, then: Callable[[], object]) -> None:
        self.taking, self.fight, self.then = taking, taking.fight, then
        self.before = taking.part.to, taking.part.face
        ref = self.fight.ref
        self.who = ref.who(taking.who)
        one = taking.preview().first
        route, start = one.act.route, foresight.start(one)
        assert start
        end = positions.spot_at(ref, self.who, route.path[-1]) if route and route.path else start
        self.start, self.cursor = start, end.cell
        self.face = end.place[1] if route and ref.rules.file.map.facing else ""
        self.foe = -1
        self._ahead: dict[str, _Outlook] = {}
        self._survey()

    def _survey(self) -> None:
        self.stops = foresight.in_reach(self.taking.preview().first)
        self._ahead.clear()
        self._go(self.cursor, self.face)

    def _go(self, cell: int, face: str = "") -> None:
        part, self.cursor, self.face = self.taking.part, cell, face
        part.to, part.face = hexes.name(cell), face
        self.preview = self.taking.preview()
        self.act = self.preview.first.act
        assert self.act.route
        self.why = self.act.route.trouble or self.preview.reason
        self.end = positions.spot_at(self.fight.ref, self.who, self.act.route.path[-1])

    def _toward(self, id: str) -> None:
        part = replace(self.taking.part, to="", face="", toward=id)
        route = self.taking.preview(part=part).first.act.route
        if route and route.path:
            to, face = route.path[-1]
            self._go(hexes.named(to), face if self.fight.scene.facing else "")

    def _click(self, cell: int) -> None:
        token = self.fight.scene.token_at(cell)
        if cell == self.cursor:
            self.key("enter")
        elif (
            token
            and token.id != self.who.id
            and self.fight.ref.present(self.fight.ref.who(token.id))
        ):
            self._toward(token.id)
        else:
            self._go(cell)

    def key(self, key: str) -> None:
        scene, taking = self.fight.scene, self.taking
        named = {one.label: id for id, one in scene.tokens.items() if id != self.who.id}
        if (cell := stepped(scene.field, self.cursor, key)) is not None:
            self._go(cell)
        elif key in TURNS and scene.facing:
            self._go(self.cursor, hexes.FACINGS[(self.end.faces + TURNS[key]) % 6])
        elif key in ("tab", "shift+tab") and (
            foes := positions.nearest_foes(self.fight.ref, self.who, self.start)
        ):
            self.foe = step(self.foe, len(foes), 1 if key == "tab" else -1)
            self._toward(foes[self.foe].id)
        elif key in named:
            self._toward(named[key])
        elif key in ("enter", "f"):
            taking.forced |= key == "f" and bool(self.why)
            if not self.why or taking.forced:
                self.close()
                self.then()
            else:
                self.shell.say(f"✗ {self.why}.  ", "bad")
                self.shell.message += hint("f", "force it", partial(self.key, "f"))
        elif key in ("escape", "backspace"):
            taking.part.to, taking.part.face = self.before
            self.close()
        elif key in (letters := self._letters()):
            taking.details.change(*letters[key], self._survey)

    def _letters(self) -> dict[str, tuple[str, Parameter | None]]:
        return {} if self.taking.targets else self.taking.details.letters()

    def marks(self) -> Marks:
        assert self.act.route
        refused = bool(self.why) and self.cursor != self.start.cell
        path = [hexes.named(name) for name, _ in self.act.route.path[1:-1]]
        marks = Marks(self.cursor, self.cursor, refused, self.stops, path, click=self._click)
        marks.ghost = self.fight.scene.tokens[self.who.id]._replace(spot=self.end)
        marks.active, marks.aimed = self.who.id, self.taking.aimed()
        return marks

    def _outlook(self) -> _Outlook:
        if (key := f"{self.cursor} {self.face}") not in self._ahead:
            provoked = self.preview.provoked if self.cursor != self.start.cell else []
            seen = foresight.sightings(
                self.fight.ref, self.taking.asked(), self.who.id, self.end, _FOES_SHOWN
            )
            foes = [
                [
                    self.fight.badges[foe],
                    Piece(f" {far}"),
                    Piece(f" {percent(best)}" if best else "", "good bold"),
                ]
                for foe, far, best in seen
            ]
            self._ahead[key] = _Outlook([one.label for one in provoked if one.hostile], foes)
        return self._ahead[key]

    def box(self, width: int) -> Box:
        ref, taking, scene = self.fight.ref, self.taking, self.fight.scene
        where = f"{hexes.name(self.cursor)} {terrain_name(ref, scene.field.ground[self.cursor])}"
        where += f", facing {self.end.place[1].upper()}" * scene.facing
        ahead, line = self._outlook(), [[Piece(where, "bold")]]
        if self.why and self.end == self.start and not taking.targets:
            line.append([Piece("The arrows move the cursor.", "dim")])
        elif self.why:
            line.append([Piece(f"✗ {self.why}", "bad")])
        else:
            steps, spent = (show(self.act.values[id]) for id in ("stepped", "spent"))
            line.append([Piece(f"{steps} hex{'es' * (steps != '1')}, costs {spent}", "warn")])
            line += [[Piece("the move ends here", "dim")]] * bool(self.act.values["stopped"])
        if ahead.provokes:
            line.append([Piece(f"! provokes {', '.join(ahead.provokes)}", "react bold")])
        rows = flow(line, width)
        if ahead.foes and (self.cursor in self.stops or self.cursor == self.start.cell):
            rows += flow([[Piece("Range and odds from there:", "dim")], *ahead.foes], width)[:1]
        box = Box(f"{self.who.name}: {taking.rule.name} where?", rows, tone="key")
        box.aside = [Piece("forced" if taking.forced else self.preview.price, "warn")]
        if self._letters():
            box.foot = flow(taking.details.row(self.act, self._survey), width - 4)[0]
        return box

    def status(self) -> Row:
        legend = [] if self.fight.picture.has_legend else self.fight.scene.legend
        return joined([hint("•", "in reach"), *legend])

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("←↑↓→", "hex"),
            *[("]", "or [ turn")] * self.fight.scene.facing,
            ("tab", "toward a foe"),
            ("enter", "go"),
            *[("f", "force it")] * bool(self.why and self.end != self.start),
            ("escape", "back"),
        ]


class Nearing(Picker):
    """With no map, a move changes the distances that the opponents go by."""

    def __init__(self, taking: Taking, then: Callable[[], object]) -> None:
        super().__init__(f"{taking.fight.ref.name(taking.who)}: {taking.rule.name} where?", [])
        self.taking, self.then, self.gap = taking, then, 1
        self._list()

    def _item(self, label: str, foe: Combatant, gap: int) -> Item:
        ref, taking = self.taking.fight.ref, self.taking
        part, who = replace(taking.part, toward=foe.id, gap=gap), ref.who(taking.who)
        preview = taking.preview([], part)
        act, why = preview.first.act, preview.reason
        now, then = (positions.apart(ref, who, foe, one) for one in (None, act))
        note = f"✗ {why}" if why else f"{now} → {then} hexes apart"
        return Item(f"{label} {foe.name}", partial(self._take, part), note)

    def _take(self, part: c.Part) -> None:
        self.taking.part = part
        self.then()

    def _list(self) -> None:
        ref = self.taking.fight.ref
        foes = [who for who in ref.fighting() if who.side != ref.who(self.taking.who).side]
        self.shown = [self._item("Toward", foe, self.gap) for foe in foes]
        self.shown += [self._item("Away from", foe, _FAR) for foe in foes]
        self.shown.append(Item("Neither", self.then, "the distances stay as they are"))

    def key(self, key: str) -> None:
        if key in ("left", "right"):
            self.gap = max(1, min(hexes.MOST, self.gap + (1 if key == "right" else -1)))
            self._list()
        elif key == "0":
            self.pick(len(self.shown) - 1)
        else:
            super().key(key)

    def box(self, width: int) -> Box:
        box = super().box(width)
        box.foot = joined(
            [hint("←→", f"stop at {self.gap}"), hint("0", "neither", partial(self.key, "0"))]
        )
        return box
