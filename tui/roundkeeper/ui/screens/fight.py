"""The fight screen."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding, BindingsMap

from ...engine import Mistake, readout
from ...storage.keeper import Keeper
from ..play.play import Keymap, Play
from ..shell import Page, Shell
from ..text import Box, Piece, listed
from ..widgets.lines import Lines
from ..widgets.log import log_rows


class FightScreen(Page):
    def __init__(self, shell: Shell, keeper: Keeper, keymap: Keymap) -> None:
        super().__init__()
        self.play = Play(shell, keeper, keymap)
        keeper.when_done = shell.wake
        self._warned = b""
        self._bindings = BindingsMap(
            Binding("comma" if key == "," else key, f"command({one.id!r})", one.label, id=one.id)
            for key, one in keymap.keys.items()
        )
        self.all = Lines(classes="panel")

    def compose(self) -> ComposeResult:
        self.all.styles.height = "1fr"
        yield self.all
        yield from self.foot()

    def action_command(self, id: str) -> None:
        self.play.run(id)

    def key(self, key: str) -> bool:
        if panel := self.play.panel:
            panel.key(key)
        return bool(panel)

    def redraw(self) -> None:
        play = self.play
        rows = [
            listed(
                [Piece(f"{who.name} {readout.gauge(play.ref, who).text}")],
                60,
                "",
                who.id == play.selected,
            )
            for who in play.in_order
        ]
        rows += log_rows(play.session.history.log(6), 60)
        self.all.show(
            Box(play.ref.fight.name, rows + (play.panel.box(76).rows if play.panel else []))
        )

    def bookmark(self) -> Callable[[], None]:
        return self.play.bookmark()

    def tick(self) -> bool:
        return bool(self.play.forecaster and self.play.forecaster.tick())

    def may_close(self) -> None:
        """Steps that can be written nowhere are given up only when asked twice."""
        state = self.play.session.history.state
        if self._warned is not state and not self.play.keeper.secure():
            self._warned = state
            raise Mistake(
                "nothing can be saved, so leaving would lose the last steps; "
                "free some space and try again, or press it again now to leave anyway"
            )

    def closed(self) -> None:
        play, keeper = self.play, self.play.keeper
        play.open = False
        if play.forecaster:
            play.forecaster.cancel()
        keeper.wait()  # Until its first write ends, a new save has no path.
        self.shell.farewell = [keeper.close()] if keeper.path or keeper.problem else []
        self.shell.failed = keeper.lost
