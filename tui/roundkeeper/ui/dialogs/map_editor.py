"""Making a map, painting it and placing tokens: the same in set-up and in a fight."""

import random
from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from ...engine import USUAL_SIZE, Mistake, Session, hexes, positions, whole
from ...engine import commands as c
from ..shell import Page, Shell
from ..text import Box, Piece, flow, hint, joined, step
from ..widgets.bars import Heading, Hints
from ..widgets.lines import Lines
from ..widgets.map import ROOMY, HexMap, scale_for
from ..widgets.tokens import GROUND, TURNS, Marks, Scene, badges, stepped, terrain_name
from .entry import Entry
from .picker import Item, Picker

Send = Callable[[c.Command], object]


def ask_for_map(shell: Shell, send: Send, then: Callable[[], object], replacing: bool) -> None:
    def make(scattered: bool, text: str) -> None:
        size, _, given = (word.strip() for word in text.lower().partition("seed"))
        seed = whole(given, "the seed") if given else random.randrange(1000) if scattered else None
        send(c.MakeMap(size, seed))
        then()

    def ask(scattered: bool) -> None:
        about = f"Hexes across and down, up to {hexes.MOST}x{hexes.MOST}."
        about += f" '{USUAL_SIZE} seed 7' always gives the same field." * scattered
        shell.open(Entry("How large?", partial(make, scattered), about, USUAL_SIZE))

    def drop() -> None:
        send(c.DropMap())
        then()

    items = [
        Item("A field with terrain", partial(ask, True), "scattered from a seed"),
        Item("Open ground", partial(ask, False), "to paint yourself"),
    ]
    items += [Item("No map", drop, "play on without one")] * replacing
    shell.open(Picker("A new map", items))


class MapEditor(Page):
    def __init__(
        self,
        session: Session,
        send: Send,
        selected: str = "",
        done: Callable[[], object] = lambda: None,
        force: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__()
        self.session, self.send, self.done, self.force = session, send, done, force
        self.map, self.tools = HexMap(), Lines(classes="panel")
        self._heading, self._hints = Heading(), Hints()
        self.brush = "cover"
        self.pen_down = False
        self.held = ""  # The token that goes with the cursor.
        self._seen: tuple[bytes, Scene | None] = b"", None
        self.cursor = self.scene.cell_of(selected) or hexes.cell(0, 0)

    def compose(self) -> ComposeResult:
        yield from (self._heading, self.map, self.tools, self.said, self._hints)

    @property
    def scene(self) -> Scene:
        state, scene = self._seen
        if scene is None or state is not self.session.history.state:
            scene = Scene(self.session.ref, self.session.fight.combatants)
            self._seen = self.session.history.state, scene
        return scene

    def _settle(self) -> None:
        """Undo and a new map can take away the cursor's hex, the token in hand or the map."""
        field = self.session.ref.field
        if field is None:
            self.close()
            return
        self.cursor = self.cursor if self.cursor in field.ground else hexes.cell(0, 0)
        self.held = self.held if self.held in self.scene.tokens else ""

    def closed(self) -> None:
        self.done()

    def _paint(self, terrain: str) -> None:
        self.brush = terrain
        if self.scene.field.ground[self.cursor] != terrain:
            self.send(c.Paint([hexes.name(self.cursor)], terrain))

    def _go(self, cell: int) -> None:
        self.cursor = cell
        if self.pen_down:
            self._paint(self.brush)

    def _place(self, id: str) -> None:
        self.held = ""
        if self.scene.cell_of(id) != self.cursor:
            self.send(c.PlaceToken(id, hexes.name(self.cursor)))

    def _lift_or_drop(self) -> None:
        if self.held:
            self._place(self.held)
        elif token := self.scene.token_at(self.cursor):
            self.held, self.pen_down, self.cursor = token.id, False, token.spot.cell
        else:
            raise Mistake("nobody stands here; tab goes to a token, and its letter brings it here")

    def _click(self, cell: int) -> None:
        self._go(cell)
        if not self.pen_down and (self.held or self.scene.token_at(cell)):
            self._lift_or_drop()

    def _turn(self, by: int) -> None:
        token = self.scene.tokens.get(self.held) or self.scene.token_at(self.cursor)
        if token and self.scene.facing:
            self.send(c.PlaceToken(token.id, face=hexes.FACINGS[(token.spot.faces + by) % 6]))

    def _next_token(self, by: int) -> None:
        cells = [token.spot.cell for token in self.scene.tokens.values()]
        if cells:
            at = cells.index(self.cursor) if self.cursor in cells else -1
            self.cursor, self.pen_down, self.held = cells[step(at, len(cells), by)], False, ""

    def _objective(self) -> None:
        here = hexes.name(self.cursor)
        old = next((one for one in self.session.fight.objectives if one.hex == here), None)
        new = c.SetObjective(f"Hold {here}", goal=3, at_once=True, hex=here, within=1)
        self.send(c.DropObjective(old.name) if old else new)

    def key(self, key: str) -> bool:
        named = {label: id for id, label in positions.labels(self.session.ref).items()}
        if (cell := stepped(self.scene.field, self.cursor, key)) is not None:
            self._go(cell)
        elif key in tuple("123456"):
            self._paint(list(GROUND)[int(key) - 1])
        elif key == "space":
            self.pen_down, self.held = not self.pen_down, ""
            self._go(self.cursor)
        elif key == "enter":
            self._lift_or_drop()
        elif key in ("tab", "shift+tab"):
            self._next_token(1 if key == "tab" else -1)
        elif key in TURNS:
            self._turn(TURNS[key])
        elif key in named:
            self._place(named[key])
        elif key == "o":
            self._objective()
        elif key == "n":
            ask_for_map(self.shell, self.send, self._settle, replacing=True)
        elif key in ("u", "y"):
            self.send(c.Undo() if key == "u" else c.Redo())
        elif key == "f":
            self.force()
        elif key == "escape" and self.held:
            self.held = ""
        elif key in ("escape", "q"):
            self.close()
        self._settle()
        return True

    def _pick_up_brush(self, terrain: str) -> None:
        self.pen_down = not (self.pen_down and terrain == self.brush)
        self.brush, self.held = terrain, ""

    def box(self, width: int) -> Box:
        ref, scene = self.session.ref, self.scene
        token = scene.tokens.get(self.held) or scene.token_at(self.cursor)
        here = [hexes.name(self.cursor), terrain_name(ref, scene.field.ground[self.cursor])]
        here += [f"{'moving ' * bool(self.held)}{ref.name(token.id)}"] if token else []
        brushes = []
        for number, (id, look) in enumerate(GROUND.items(), 1):
            click, name = partial(self._pick_up_brush, id), terrain_name(ref, id)
            chosen = self.pen_down and id == self.brush
            brushes.append(
                [
                    Piece(f"{number} ", "key", click),
                    Piece(look.sign, look.tone, click),
                    Piece(f" {name}", "bold reverse" if chosen else "dim", click),
                ]
            )
        marks = badges(ref, ref.fight.combatants)
        tokens = [
            [marks[who.id], Piece(f" {who.name}", "dim", partial(self._place, who.id))]
            for who in ref.fight.combatants
            if not who.out
        ]
        rows = [*flow(brushes, width), *flow(tokens, width)[:2]]
        aside = [Piece("painting as you move", "warn")] * self.pen_down
        more = [("o", "objective here"), ("n", "new map"), ("u", "undo")]
        foot = [hint("A-Z", "bring that token here")]
        foot += [hint(key, text, partial(self.key, key)) for key, text in more]
        return Box(" · ".join(here), rows, aside=aside, foot=joined(foot), tone="key")

    def redraw(self) -> None:
        scene, (width, height) = self.scene, self.app.size
        about = f" · {scene.field.width}×{scene.field.height} · {self.session.fight.name}"
        self._heading.say([Piece("Building the map", "bold"), Piece(about, "dim")])
        tools = self.box(width - 4)
        self.tools.styles.height = tools.height
        self.tools.show(tools)
        marks = Marks(self.cursor, self.cursor, click=self._click, active=self.held)
        if token := scene.tokens.get(self.held):
            marks.ghost = token._replace(spot=token.spot._replace(cell=self.cursor))
        scale = scale_for(scene.field, width, height - tools.height - 3, ROOMY)
        self.map.draw(scene, marks, scale)
        self._hints.say(self.hints(), self.key)

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("1-6", "paint"),
            ("space", "pen up" if self.pen_down else "pen down"),
            ("enter", "put it down" if self.held else "lift token"),
            *[("]", "turn")] * self.scene.facing,
            ("tab", "next token"),
            ("escape", "done"),
        ]
