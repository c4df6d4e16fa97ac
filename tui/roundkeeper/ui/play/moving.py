"""Choosing where an action moves to: with a cursor on the map or, without one, toward someone."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from ...engine import Combatant, Parameter, foresight, hexes, positions, show
from ...engine import commands as c
from ...opponents.threats import Threats, provoking
from ..text import MOVES, Box, Piece, Row, flow, hint, joined, listed, name_cell, step, widest
from ..widgets.odds import percent
from ..widgets.tokens import TURNS, Marks, stepped, terrain_name
from . import threats
from .details import Details
from .intent import Intending, Intent

_FOES_SHOWN = 5
_FAR = 999


class _Outlook(NamedTuple):
    """What a move would lead to."""

    provokes: list[str]
    foes: list[Row]


class Moving(Intending):
    needs_map = True

    def __init__(self, intent: Intent, then: Callable[[], object]) -> None:
        super().__init__(intent)
        self.then, self.details = then, Details(intent)
        self.before = intent.part.to, intent.part.face
        ref = self.play.ref
        self.who = ref.who(intent.who)
        one = intent.preview().first
        route, start = one.act.route, foresight.start(one)
        assert start
        end = positions.spot_at(ref, self.who, route.path[-1]) if route and route.path else start
        self.start, self.cursor = start, end.cell
        self.face = end.place[1] if route and ref.rules.file.map.facing else ""
        self.foe = -1
        self._ahead: dict[str, _Outlook] = {}
        self._survey()

    def _survey(self) -> None:
        self.stops = foresight.in_reach(self.intent.preview().first)
        self._ahead.clear()
        self._weigh_threats()
        self._go(self.cursor, self.face)

    def _weigh_threats(self) -> None:
        play, command = self.play, self.intent.asked()
        self.known: Threats | None = None
        self.provoking: set[int] = set()
        if play.solo if play.threats_in_moves is None else play.threats_in_moves:
            self.known = threats.against(play, self.who)
            if isinstance(command, c.Do | c.Plan):
                self.provoking = provoking(play.ref, command, self.intent.preview().first)

    def _level(self, cell: int) -> int | None:
        return self.known.level(cell) if self.known and cell in self.stops else None

    def _go(self, cell: int, face: str = "") -> None:
        part, self.cursor, self.face = self.intent.part, cell, face
        part.to, part.face = hexes.name(cell), face
        self.preview = self.intent.preview()
        self.act = self.preview.first.act
        assert self.act.route
        self.why = self.act.route.trouble or self.preview.reason
        self.end = positions.spot_at(self.play.ref, self.who, self.act.route.path[-1])

    def _toward(self, id: str) -> None:
        part = replace(self.intent.part, to="", face="", toward=id)
        route = self.intent.preview(part=part).first.act.route
        if route and route.path:
            to, face = route.path[-1]
            self._go(hexes.named(to), face if self.play.scene.facing else "")

    def _click(self, cell: int) -> None:
        token = self.play.scene.token_at(cell)
        if cell == self.cursor:
            self.key("enter")
        elif (
            token and token.id != self.who.id and self.play.ref.present(self.play.ref.who(token.id))
        ):
            self._toward(token.id)
        else:
            self._go(cell)

    def key(self, key: str) -> None:
        scene, intent = self.play.scene, self.intent
        named = {one.label: id for id, one in scene.tokens.items() if id != self.who.id}
        if (cell := stepped(scene.field, self.cursor, key)) is not None:
            self._go(cell)
        elif key in TURNS and scene.facing:
            self._go(self.cursor, hexes.FACINGS[(self.end.faces + TURNS[key]) % 6])
        elif key in ("tab", "shift+tab") and (
            foes := positions.nearest_foes(self.play.ref, self.who, self.start)
        ):
            self.foe = step(self.foe, len(foes), 1 if key == "tab" else -1)
            self._toward(foes[self.foe].id)
        elif key == self.play.key_for("threats"):
            self.play.threats_in_moves = not self.known
            self._weigh_threats()
        elif key in named:
            self._toward(named[key])
        elif key in ("enter", "f"):
            intent.forced |= key == "f" and bool(self.why)
            if not self.why or intent.forced:
                self.close()
                self.then()
            else:
                self.shell.say(f"✗ {self.why}.  ", "bad")
                self.shell.message += hint("f", "force it", partial(self.key, "f"))
        elif key in ("escape", "backspace"):
            intent.part.to, intent.part.face = self.before
            self.close()
        elif key in (letters := self._letters()):
            self.details.change(*letters[key], self._survey)

    def _letters(self) -> dict[str, tuple[str, Parameter | None]]:
        return {} if self.intent.targets else self.details.letters()

    def marks(self) -> Marks:
        assert self.act.route
        refused = bool(self.why) and self.cursor != self.start.cell
        path = [hexes.named(name) for name, _ in self.act.route.path[1:-1]]
        marks = Marks(self.cursor, self.cursor, refused, self.stops, path, click=self._click)
        marks.ghost = self.play.scene.tokens[self.who.id]._replace(spot=self.end)
        marks.active, marks.aimed = self.who.id, self.intent.aimed()
        marks.threat, marks.provoking = self._level if self.known else None, self.provoking
        return marks

    def _outlook(self) -> _Outlook:
        if (key := f"{self.cursor} {self.face}") not in self._ahead:
            provoked = self.preview.provoked if self.cursor != self.start.cell else []
            seen = foresight.sightings(
                self.play.ref, self.intent.asked(), self.who.id, self.end, _FOES_SHOWN
            )
            foes = [
                [
                    self.play.badges[foe],
                    Piece(f" {far}"),
                    Piece(f" {percent(best)}" if best else "", "good bold"),
                ]
                for foe, far, best in seen
            ]
            self._ahead[key] = _Outlook([one.label for one in provoked if one.hostile], foes)
        return self._ahead[key]

    def box(self, width: int) -> Box:
        ref, intent, scene = self.play.ref, self.intent, self.play.scene
        where = f"{hexes.name(self.cursor)} {terrain_name(ref, scene.field.ground[self.cursor])}"
        where += "".join(f", {zone}" for zone in scene.zones_at(self.cursor))
        where += f", facing {self.end.place[1].upper()}" * scene.facing
        ahead, line = self._outlook(), [[Piece(where, "bold")]]
        if self.why and self.end == self.start and not intent.targets:
            line.append([Piece("The arrows move the cursor.", "dim")])
        elif self.why:
            line.append([Piece(f"✗ {self.why}", "bad")])
        else:
            steps, spent = (show(self.act.values[id]) for id in ("stepped", "spent"))
            line.append([Piece(f"{steps} hex{'es' * (steps != '1')}, costs {spent}", "warn")])
            line += [[Piece("the move ends here", "dim")]] * bool(self.act.values["stopped"])
        if ahead.provokes:
            line.append([Piece(f"! provokes {', '.join(ahead.provokes)}", "react bold")])
        crossed = (
            {
                z
                for at, _ in self.act.route.path[1:-1]
                for z in scene.zones_at(hexes.named(at), True)
            }
            if self.act.route
            else set()
        )
        if crossed := crossed - set(scene.zones_at(self.start.cell)):
            line.append([Piece(f"! goes through {', '.join(sorted(crossed))}", "bad bold")])
        rows = flow(line, width)
        if ahead.foes and (self.cursor in self.stops or self.cursor == self.start.cell):
            rows += flow([[Piece("Range and odds from there:", "dim")], *ahead.foes], width)[:1]
            if self.known:
                rows += flow(threats.at_a_glance(self.play, self.known, self.cursor), width)[:1]
        box = Box(f"{self.who.name}: {intent.rule.name} where?", rows, tone="key")
        box.aside = [Piece("forced" if intent.forced else self.preview.price, "warn")]
        if self._letters():
            box.foot = flow(self.details.row(self.act, self._survey), width - 4)[0]
        return box

    def status(self) -> Row:
        signs = threats.key_to_signs(self.provoking) if self.known else []
        return joined(filter(None, [hint("•", "in reach"), signs, self.play.map_legend]))

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("←↑↓→", "hex"),
            *[("]", "or [ turn")] * self.play.scene.facing,
            ("tab", "toward a foe"),
            ("enter", "go"),
            *[("f", "force it")] * bool(self.why and self.end != self.start),
            ("escape", "back"),
            *[(key, "threats") for key in [self.play.key_for("threats")] if key],
        ]


class Nearing(Intending):
    """With no map, a move changes the distances that the opponents go by."""

    def __init__(self, intent: Intent, then: Callable[[], object]) -> None:
        super().__init__(intent)
        self.then, self.gap, self.cursor = then, 1, 0
        self._list()

    def _way(self, label: str, foe: Combatant, gap: int) -> tuple[str, str, c.Part]:
        ref, intent = self.play.ref, self.intent
        part, who = replace(intent.part, toward=foe.id, gap=gap), ref.who(intent.who)
        preview = intent.preview([], part)
        act, why = preview.first.act, preview.reason
        now, then = (positions.apart(ref, who, foe, one) for one in (None, act))
        return f"{label} {foe.name}", f"✗ {why}" if why else f"{now} → {then} hexes apart", part

    def _list(self) -> None:
        ref = self.play.ref
        foes = [who for who in ref.fighting() if who.side != ref.who(self.intent.who).side]
        self.ways = [self._way("Toward", foe, self.gap) for foe in foes]
        self.ways += [self._way("Away from", foe, _FAR) for foe in foes]
        self.ways.append(("Neither", "the distances stay as they are", self.intent.part))

    def _pick(self, index: int) -> None:
        if index < len(self.ways):
            self.intent.part = self.ways[index][2]
            self.close()
            self.then()

    def key(self, key: str) -> None:
        if key in ("left", "right"):
            self.gap = max(1, min(hexes.MOST, self.gap + (1 if key == "right" else -1)))
            self._list()
        elif key in (moves := MOVES | {"k": -1, "j": 1}):
            self.cursor = step(self.cursor, len(self.ways), moves[key])
        elif key == "enter":
            self._pick(self.cursor)
        elif key in tuple("0123456789"):
            self._pick((int(key) or len(self.ways)) - 1)
        elif key in ("escape", "backspace", "q"):
            self.close()

    def box(self, width: int) -> Box:
        names, rows = widest((label for label, _, _ in self.ways), 36), []
        for n, (label, note, _) in enumerate(self.ways):
            row = [Piece(name_cell(label, names)), Piece(f"  {note}", "dim")]
            number = str(n + 1) * (n < 9)
            rows.append(listed(row, width, number, n == self.cursor, partial(self._pick, n)))
        keys = [hint("←→", f"stop at {self.gap}"), hint("0", "neither", partial(self.key, "0"))]
        title = f"{self.play.ref.name(self.intent.who)}: {self.intent.rule.name} where?"
        return Box(title, rows, cursor=self.cursor, foot=joined(keys), tone="key")

    def hints(self) -> list[tuple[str, str]]:
        return [("1-9", "pick"), ("↑↓", "move"), ("enter", "pick"), ("escape", "back")]


def choose_hex(intent: Intent, then: Callable[[], object]) -> None:
    Moving(intent, then).open()


def choose_foe(intent: Intent, then: Callable[[], object]) -> None:
    Nearing(intent, then).open()
