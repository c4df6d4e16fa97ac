"""Serves the page's files, and sends each viewer the players' view whenever it changes."""

import asyncio
import errno
import hmac
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
from aiohttp import web

from ..engine import Mistake, public
from ..storage.following import Follower
from ..storage.reports import report

MOST_VIEWERS = 50
_LOOK_SECONDS = 0.025
# The page takes three missed beats for a lost connection.
BEAT_SECONDS = 2.0
STALL_SECONDS = 10.0
# A sleeping phone never hangs up. Each stream ends in time, and those who are awake come back.
STREAM_SECONDS = 120.0
_FILES = {
    "": ("index.html", "text/html"),
    "page.css": ("page.css", "text/css"),
    "icon.svg": ("icon.svg", "image/svg+xml"),
    **{
        f"{id}.js": (f"{id}.js", "text/javascript")
        for id in ("dom", "map", "sheet", "page", "live")
    },
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_LOST = "The GM's save cannot be read."
_UNSAVED = "The GM's app cannot save."
_FAULT = "The latest step cannot be shown."
_PREPARED = "This is a prepared encounter, and not a fight in play."


def listen(host: str, port: int, or_any: bool = False) -> socket.socket:
    """With `or_any`, a free port serves if that one is taken."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES):
            fix = "give one of this machine's own addresses"
            raise Mistake(f"the page cannot be served on {host!r}; {fix}") from None
        if or_any and port:
            return listen(host, 0)
        raise Mistake(f"port {port} is taken or reserved; give another, or 0 for any") from None


class Server:
    def __init__(self, follower: Follower, secret: str) -> None:
        self.follower, self._secret = follower, secret.encode()
        self.unsaved = False  # The app is ahead of the save.
        self.counted: Callable[[int], object] = lambda viewers: None
        self.complain: Callable[[str], object] = lambda problem: None
        self._viewers: set[asyncio.Event] = set()
        self._view: public.View | None = None
        self._fault, self._frame = False, b""
        folder = Path(__file__).with_name("page")
        self._files = {
            id: ((folder / name).read_bytes(), kind) for id, (name, kind) in _FILES.items()
        }
        self._look(again=True)

    def _look(self, again: bool = False) -> None:
        follower = self.follower
        try:
            if not (follower.poll() or again):
                return
            session = follower.session
            self._view = public.view(public.known(session.ref, session.history), session.windows())
            self._fault = False
        except Exception as error:  # The next step may well be fine.
            if not self._fault:
                self.complain(report(error))
            self._fault = True
        self.publish()

    def publish(self) -> None:
        """Only what differs is sent, so not even the time of a secret step is told."""
        reasons = {
            _LOST: self.follower.lost,
            _UNSAVED: self.unsaved,
            _FAULT: self._fault,
            _PREPARED: not self.follower.is_save,
        }
        stale = next((reason for reason, holds in reasons.items() if holds), "")
        frame = b"data: %b\n\n" % msgspec.json.encode({"view": self._view, "stale": stale})
        if frame != self._frame:
            self._frame = frame
            for viewer in self._viewers:
                viewer.set()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        secret, slash, name = request.path.removeprefix("/").partition("/")
        if not hmac.compare_digest(secret.encode(errors="replace"), self._secret):
            return web.Response(status=404)
        if request.method not in ("GET", "HEAD"):
            return web.Response(status=405, headers={"Allow": "GET, HEAD"})
        if not slash:
            return web.Response(status=307, headers={"Location": f"/{secret}/"})
        if name == "events":
            return await self._stream(request)
        if name not in self._files:
            return web.Response(status=404)
        body, kind = self._files[name]
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=_HEADERS)

    async def _stream(self, request: web.BaseRequest) -> web.StreamResponse:
        if len(self._viewers) >= MOST_VIEWERS:
            full = f"The page has its limit of {MOST_VIEWERS} viewers; close it somewhere else."
            return web.Response(status=503, text=full, headers=_HEADERS)
        response = web.StreamResponse(headers=_HEADERS | {"Content-Type": "text/event-stream"})
        if request.method == "HEAD":
            return response
        self._viewers.add(changed := asyncio.Event())
        self.counted(len(self._viewers))
        try:
            await response.prepare(request)
            await self._feed(response, changed)
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()
        finally:
            self._viewers.remove(changed)
            self.counted(len(self._viewers))
        return response

    async def _feed(self, response: web.StreamResponse, changed: asyncio.Event) -> None:
        """Nothing queues up for a slow viewer: once it can take more, it gets the latest."""
        clock, sent = asyncio.get_running_loop().time, b""
        end = clock() + STREAM_SECONDS
        while clock() < end:
            changed.clear()
            news, sent = self._frame is not sent, self._frame
            async with asyncio.timeout(STALL_SECONDS):
                await response.write(sent if news else b"event: beat\ndata:\n\n")
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), BEAT_SECONDS)

    async def serve(self, listener: socket.socket) -> None:
        """Until it is cancelled."""
        silent = logging.Logger("web", logging.CRITICAL)  # A garbled request is no news to the GM.
        server = web.Server(self._answer, handler_cancellation=True, logger=silent, access_log=None)
        runner = web.ServerRunner(server, shutdown_timeout=0.05)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            while True:
                await asyncio.sleep(_LOOK_SECONDS)
                self._look()
        finally:
            await runner.cleanup()
