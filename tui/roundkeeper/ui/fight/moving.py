"""Choosing where an action moves to: with a cursor on the map or, without one, toward someone."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from ...engine import (
    Act,
    Combatant,
    Parameter,
    Referee,
    Refusal,
    board,
    dispatch,
    foresight,
    hexes,
    parts,
    routes,
    show,
)
from ...engine import commands as c
from ..drawing import Box, Piece, Row, flow, hint, joined
from ..maps.picture import TURNS, Marks, stepped
from ..maps.tokens import terrain_name
from ..picker import Item, Picker, step
from ..shell import Mode
from .prompts import odds_against, percent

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
        act, _, _ = taking.consider(taking.aimed())
        route, act.route = act.route, None
        start = board.spot(ref, self.who, act)
        assert start
        end = board.at(ref, self.who, route.path[-1]) if route and route.path else start
        self.start, self.cursor = start, end.cell
        self.face = end.place[1] if route and ref.rules.file.map.facing else ""
        self.foe = -1
        self._ahead: dict[str, _Outlook] = {}
        self._survey()

    def _survey(self) -> None:
        act, scope, _ = self.taking.consider(self.taking.aimed())
        found = foresight.stops(scope, self.taking.rule, act)
        self.stops = {hexes.named(name): stops for name, stops in found.items()}
        self._ahead.clear()
        self._go(self.cursor, self.face)

    def _go(self, cell: int, face: str = "") -> None:
        part, self.cursor, self.face = self.taking.part, cell, face
        part.to, part.face = hexes.name(cell), face
        self.act, _, self.why = self.taking.consider(self.taking.aimed())
        assert self.act.route
        self.why = self.act.route.trouble or self.why
        self.end = board.at(self.fight.ref, self.who, self.act.route.path[-1])

    def _foes(self) -> list[Combatant]:
        ref = self.fight.ref
        foes = [(who, at) for who, at in board.tokens(ref) if who.side != self.who.side]
        return [who for who, _ in sorted(foes, key=lambda one: board.distance(self.start, one[1]))]

    def _toward(self, id: str) -> None:
        part = replace(self.taking.part, to="", face="", toward=id)
        route = self.taking.consider(self.taking.aimed(), part)[0].route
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
        elif key in ("tab", "shift+tab") and (foes := self._foes()):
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
        part = replace(self.taking.part, targets=self.taking.aimed() or self.taking.part.targets)
        if (key := f"{part.to} {part.face}") not in self._ahead:
            session, command = self.fight.session, self.taking.command(part)
            assert isinstance(command, c.Do | c.Plan | c.React)
            moves = self.cursor != self.start.cell and not self.why
            provokes = foresight.provoked(session.copy(), command) if moves else []
            self._ahead[key] = _Outlook(provokes, self._in_sights(session.copy(), command))
        return self._ahead[key]

    def _in_sights(self, ref: Referee, command: c.Play) -> list[Row]:
        """From the cursor, on a copy: how far each foe is, and the best chance to hit it."""
        who = ref.who(self.who.id)
        if isinstance(command, c.Plan) and not self.why:
            try:
                dispatch.play(
                    ref, command
                )  # A planned move counts toward the shots planned after it.
            except Refusal:
                return []
        else:
            board.put(ref, who, self.end.place)
        armed = (rule for rule in ref.rules.actions_of(who).values() if rule.spec.weapons)
        rules = [rule for rule in armed if rule.on_turn and rule.spec.attack]
        foes = [
            (board.distance(self.end, at), one)
            for one, at in board.tokens(ref)
            if one.side != who.side
        ]
        rows = []
        for far, foe in sorted(foes, key=lambda pair: pair[0])[:_FOES_SHOWN]:
            chance = ""
            for rule in rules:
                act, scope = parts.build(ref, who, rule, c.Part(rule.id, [foe.id]), "action")
                if act.weapons:  # Its plainest attack speaks for the rest.
                    legal = not parts.reason(scope, rule, act, paid=True)
                    chance = _best_chance(ref, act) if legal else ""
                    if legal or not rule.spec.moves:
                        break
            rows.append([self.fight.badges[foe.id], Piece(f" {far}"), Piece(chance, "good bold")])
        return rows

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
        box.aside = [Piece("forced" if taking.forced else taking.price(self.act), "warn")]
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


def _best_chance(ref: Referee, act: Act) -> str:
    odds = [one for one in odds_against(ref, act, act.target) if one.chance]
    return f" {percent(max(odds, key=lambda one: one.chance or 0))}" if odds else ""


class Nearing(Picker):
    """With no map, a move changes the distances that the opponents go by."""

    def __init__(self, taking: Taking, then: Callable[[], object]) -> None:
        super().__init__(f"{taking.fight.ref.name(taking.who)}: {taking.rule.name} where?", [])
        self.taking, self.then, self.gap = taking, then, 1
        self._list()

    def _item(self, label: str, foe: Combatant, gap: int) -> Item:
        ref, taking = self.taking.fight.ref, self.taking
        part, who = replace(taking.part, toward=foe.id, gap=gap), ref.who(taking.who)
        act, _, why = taking.consider([], part)
        now, then = (routes.apart(ref, who, foe, one) for one in (None, act))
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
