"""The server as the app runs it. It ends when its input does, so it never outlives the app."""

import asyncio
import os
import sys
import threading
from pathlib import Path

import msgspec

from ..engine import RoundkeeperError
from ..storage.following import Follower
from ..storage.reports import report
from . import address
from .messages import News, Order
from .server import Server, listen

_news = News()


def _tell(**changes: object) -> None:
    for key, value in changes.items():
        setattr(_news, key, value)
    os.write(sys.stdout.fileno(), msgspec.json.encode(_news) + b"\n")


def _obey(server: Server, line: bytes) -> None:
    order = msgspec.json.decode(line, type=Order)
    server.follower.path, server.unsaved = Path(os.fsdecode(order.save)), order.unsaved
    server.publish()


def _hear(server: Server, loop: asyncio.AbstractEventLoop) -> None:
    try:
        for line in sys.stdin.buffer:
            loop.call_soon_threadsafe(_obey, server, line)
    finally:
        os._exit(0)


async def _main(host: str) -> None:
    first = msgspec.json.decode(sys.stdin.buffer.readline(), type=Order)
    kept = address.with_secret()
    server = Server(Follower(Path(os.fsdecode(first.save))), kept.secret)
    server.counted = lambda viewers: _tell(viewers=viewers)
    server.complain = lambda problem: _tell(problem=problem)
    listener = listen(host, kept.port, or_any=True)
    threading.Thread(target=_hear, args=[server, asyncio.get_running_loop()], daemon=True).start()
    port = listener.getsockname()[1]
    _tell(url=address.url(host, port, kept.secret), problem=address.displaced(kept, port))
    await server.serve(listener)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)  # On a busy machine, the GM's keys come first.
    try:
        asyncio.run(_main(sys.argv[1]))
    except Exception as error:
        _tell(url="", problem=str(error) if isinstance(error, RoundkeeperError) else report(error))
        os._exit(1)
