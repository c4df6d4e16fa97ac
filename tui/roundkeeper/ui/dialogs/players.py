"""The players' page, as the GM sets it up: its address, its QR code, and who can reach it."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from ...engine import Mistake
from ...storage import shells
from ...web import address
from ...web.hosting import Host
from ..text import Piece, Row, content, lines
from .dialog import Dialog


class PlayersPage(Dialog):
    DEFAULT_CSS = """
    PlayersPage {
        .frame { padding: 0 1; overflow: hidden; }
        #code { width: auto; margin-right: 2; color: #ffffff; background: #000000; }
        #words { width: 1fr; max-width: 70; }
    }
    """

    def __init__(self, host: Host) -> None:
        super().__init__("The players' page", page=True)
        self.host, self.shown, self.renewing = host, host.news, False
        self.url, self.code, self.words = Static(), Static(id="code"), Static(id="words")

    def body(self) -> ComposeResult:
        yield self.url
        yield Horizontal(self.code, self.words)
        command = shells.command("watch", self.host.save)
        yield Static(content([Piece("In a second terminal: ", "dim"), Piece(command)]))

    def tick(self) -> bool:
        return self.shown is not self.host.news

    def _next_place(self) -> str:
        if not (near := address.on_local_networks()) and self.host.on == address.THIS_MACHINE:
            raise Mistake("this machine is on no local network; join the players' Wi-Fi first")
        places = [address.THIS_MACHINE, *near, address.THIS_MACHINE]
        return places[places.index(self.host.on) + 1] if self.host.on in places else places[0]

    def key(self, key: str) -> bool:
        host, sure, self.renewing = self.host, self.renewing, False
        if key == "l":
            host.start(self._next_place())
        elif key == "c" and host.news.url:
            self.app.copy_to_clipboard(host.news.url)
            self.shell.say("Copied, if this terminal allows it.")
        elif key == "r" and sure:
            host.renew()
        elif key == "r":
            self.renewing = True
            self.shell.say("Everyone will need the new address. Press r again for it.", "warn")
        elif key in ("x", "escape", "enter", "q", "W"):
            self.close()
            if key == "x":
                host.stop()
                self.shell.say("The players' page is off.")
        return True

    def _words(self, fits: bool) -> list[Row]:
        host, news = self.host, self.shown
        if host.on == address.THIS_MACHINE:
            reach = Piece("Only this machine can open it.", "warn bold")
            how = "That suits a TV on a cable. For phones, press l to use the local network."
        else:
            reach = Piece("Open to the local network.", "good bold")
            how = (
                "Phones on the same Wi-Fi can scan the code. Press l for another network, or none."
            )
        told = [
            [Piece(news.problem, "bad")] * bool(news.problem),
            [reach, Piece(f" {how}")],
            [Piece("Enlarge the window to see the QR code.", "warn")] * (not fits),
            [Piece(f"{news.viewers or 'Nobody is'} watching.", "bold")] * host.serving,
            [Piece("It stays on as you play, and follows you into each fight you open.", "dim")],
        ]
        return [row for one in told if one for row in ([], one)]

    def redraw(self) -> None:
        super().redraw()
        news = self.shown = self.host.news
        waiting = "Starting…" if self.host.serving else "The page is off."
        self.url.update(content(news.url or waiting, "key bold"))
        code = address.qr_code(news.url) if news.url else []
        fits = len(code) + 7 <= self.app.size.height
        self.code.display = bool(code) and fits
        # Some terminals leave gaps round a block, so the ground behind it is white too.
        self.code.update(Content("\n".join(code)).highlight_regex("█+", style="on #ffffff"))
        self.words.update(lines(self._words(fits)))

    def hints(self) -> list[tuple[str, str]]:
        own = [("l", "local network"), ("c", "copy"), ("r", "new address"), ("x", "stop")]
        return [*own, ("escape", "back to the fight")]
