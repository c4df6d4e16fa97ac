"""The app's side of the page: starting and stopping its server, and leading it between fights."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import msgspec

from ..engine import BadFile, Mistake
from ..storage import following
from ..storage.keeper import Keeper
from . import address
from .messages import News, Order

_DIED = "The page's server has stopped."


class Host:
    def __init__(self) -> None:
        self.news = News()  # Replaced by the thread that listens to the server.
        self.on = address.THIS_MACHINE
        self.save: Path | None = None  # Of the fight that is open, or was last.
        self._unsaved = False
        self._server: subprocess.Popen[bytes] | None = None

    @property
    def serving(self) -> bool:
        return self._server is not None

    def follow(self, keeper: Keeper | None) -> str:
        """Called often, with the open fight. Returns anything that the GM should be told."""
        if self._server and self._server.poll() is not None:
            self._listener.join()
            problem = self.news.problem or _DIED
            self.close()
            self.news = News(problem=problem)
            return problem
        if keeper is None or (keeper.saving and keeper.path != self.save):
            return ""
        if self.serving and keeper.path is None and not keeper.problem:
            keeper.save()
        before, now = (self.save, self._unsaved), (keeper.path or self.save, bool(keeper.problem))
        if before == now:
            return ""
        self.save, self._unsaved = now
        self._order()
        return self._go_on(before[0], now[0]) if now[0] and now[0] != before[0] else ""

    def _go_on(self, before: Path | None, save: Path) -> str:
        if before:
            following.moved(before, save)
        with suppress(BadFile):  # Asking for the page says what is wrong.
            if self.serving:
                self._remember()
            elif address.load().showing == address.name_of(save):
                self.start()
                where = "this machine" if self.on == address.THIS_MACHINE else "the local network"
                return f"The players' page is on again, on {where}."
        return ""

    def _remember(self) -> None:
        kept = address.load()
        kept.host = self.on
        kept.showing = address.name_of(self.save) if self.serving and self.save else ""
        address.keep(kept)

    def start(self, on: str = "") -> None:
        """By default where it last was, so long as the machine still has that address."""
        self.close()
        self.on = on or address.with_secret().host
        if self.on != address.THIS_MACHINE and self.on not in address.on_local_networks():
            self.on = address.THIS_MACHINE
        # -P keeps the current folder's files from being imported as code.
        command, pipe = [sys.executable, "-P", "-m", "roundkeeper.web", self.on], subprocess.PIPE
        try:
            server = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        except OSError as error:
            fix = "close some programs, and try again"
            raise Mistake(f"the page's server cannot start ({error.strerror}); {fix}") from None
        self._server = server
        self._listener = threading.Thread(target=self._listen, args=[server], daemon=True)
        self._listener.start()
        self._order()
        self._remember()

    def _listen(self, server: subprocess.Popen[bytes]) -> None:
        assert server.stdout
        for line in server.stdout:
            with suppress(msgspec.DecodeError):
                self.news = msgspec.json.decode(line, type=News)

    def _order(self) -> None:
        if self._server and self._server.stdin and self.save:
            with suppress(OSError):  # It has stopped, which `follow` will find.
                order = Order(os.fsencode(self.save), self._unsaved)
                self._server.stdin.write(msgspec.json.encode(order) + b"\n")
                self._server.stdin.flush()

    def renew(self) -> None:
        """A new secret, which shuts out everyone who has the old one."""
        address.with_secret(new=True)
        self.start(self.on)

    def stop(self) -> None:
        """For good. After `close`, the page comes back when its fight is opened again."""
        self.close()
        self._remember()

    def close(self) -> None:
        if server := self._server:
            with suppress(OSError), server:
                server.kill()
                self._listener.join()  # Before its pipe is closed under it.
        self._server, self.news = None, News()
