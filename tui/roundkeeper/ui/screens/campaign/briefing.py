"""A mission's briefing, beside its map."""

from collections.abc import Callable
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container

from ....engine import Referee, readout
from ....solo.campaign import offers
from ....solo.campaign.folder import Folder
from ...dialogs.dialog import Dialog
from ...dialogs.reader import scrolled
from ...text import Box, Piece, Row, flow, joined, width_of
from ...widgets.bars import Heading
from ...widgets.lines import Prose
from ...widgets.map import HexMap, scale_for
from ...widgets.tokens import Marks, Scene, badges
from . import rows

_TEXT, _WIDEST_TEXT = 34, 70


class Survey(NamedTuple):
    """What the party may know of an offer. Reserves and the hidden are left out."""

    briefing: list[str]
    scene: Scene | None
    seen: list[Row]

    @classmethod
    def of(cls, folder: Folder, place: int) -> "Survey":
        ref = Referee(folder.rules, fight := offers.fight_of(folder, place))
        seen = [who for who in fight.combatants if not who.hidden and who.arrives <= 1]
        marks = badges(ref, seen)
        names = [
            [marks[who.id], Piece(f" {who.name} "), Piece(readout.gauge(ref, who).text, "dim")]
            for who in seen
        ]
        return cls(fight.briefing.split("\n"), Scene(ref, seen) if ref.field else None, names)


class OfferMap(HexMap):
    def fit(self, scene: Scene, width: int, height: int) -> tuple[int, int]:
        """Draw it as large as this room allows, and give the size that it takes."""
        scale = scale_for(scene.field, width, height)
        across, down = scale.needs(scene.field)
        self.draw(scene, Marks(), scale)
        return min(width, across), min(height, down)


class Briefing(Dialog):
    DEFAULT_CSS = """
    Briefing > Container { layout: horizontal; height: 1fr; align: center middle; }
    Briefing Prose { width: 1fr; height: 100%; max-width: 70; }
    Briefing OfferMap { height: 100%; }
    """

    def __init__(
        self, folder: Folder, place: int, survey: Survey, begin: Callable[[int], object]
    ) -> None:
        super().__init__("Briefing", page=True)
        self.folder, self.place, self.survey, self.begin = folder, place, survey, begin
        self.top, self.map, self.text = Heading(), OfferMap(), Prose(classes="panel -key")

    def compose(self) -> ComposeResult:
        yield self.top
        yield Container(self.text, self.map)
        yield self.said
        yield self._hints

    def key(self, key: str) -> bool:
        if (lines := scrolled(key, self.text.size.height)) is not None:
            self.text.scroll_relative(y=lines, animate=False, immediate=True)
        elif key == "enter":
            self.begin(self.place)
        else:
            return super().key(key)
        return True

    def _box(self, width: int) -> Box:
        told = rows.prose(self.survey.briefing, width)
        return Box("Briefing", [*told, [], *flow(self.survey.seen, width)])

    def status(self) -> Row:
        odds = rows.chance(self.folder, self.place)
        return odds or [Piece("Its odds for the party as it now is are being found.", "dim")]

    def redraw(self) -> None:
        super().redraw()
        (width, height), scene = self.app.size, self.survey.scene
        title, prizes = rows.title(self.folder, self.place), rows.prizes(self.folder, self.place)
        while prizes[1:] and width_of(title + joined(prizes, " · ")) >= width - 4:
            prizes.pop()
        self.top.say(title, joined(prizes, " · "))
        self.map.display = scene is not None
        if scene:
            across, down = self.map.fit(scene, width - max(_TEXT, width // 4), height - 3)
            self.map.styles.width = across
            needed = self._box(min(_WIDEST_TEXT, width - across) - 4).height
            self.map.styles.max_height = self.text.styles.max_height = max(down + 1, needed)
        self.text.follow(self._box)

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "take the mission"), ("↑↓", "scroll"), ("escape", "back")]
