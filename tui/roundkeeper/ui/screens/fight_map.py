"""The map as a panel of the fight."""

from ..play.play import Play
from ..widgets.lines import Lines


class FightMap(Lines):
    def wants(self, play: Play, width: int, height: int) -> tuple[int, int]:
        """Its size, border included, at the largest scale that suits this much room."""
        return min(width, 40), min(height, 12)

    def redraw(self, play: Play, width: int, height: int) -> None:
        """The size is what the screen has just given it."""
