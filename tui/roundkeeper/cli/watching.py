"""`roundkeeper watch --web`."""

import argparse
import asyncio
import sys

from ..engine import whole
from ..storage.following import Follower
from ..web import address
from ..web.server import MOST_VIEWERS, Server, listen


def _say(text: str) -> None:
    if text:
        print(text, file=sys.stderr, flush=True)


def serve(options: argparse.Namespace) -> int:
    follower, kept = Follower(options.file), address.with_secret()
    host, usual = options.host or address.THIS_MACHINE, options.port is None
    wanted = kept.port if usual else whole(options.port, "the port", 0, 65535)
    server = Server(follower, kept.secret)
    server.complain = _say
    with listen(host, wanted, or_any=usual) as listener:
        bound, port = listener.getsockname()[:2]
        print(url := address.url(host, port, kept.secret))
        if sys.stdout.isatty():
            for line in address.qr_code(url):
                print("\x1b[97;40m" + line.replace("█", "\x1b[107m█\x1b[40m") + "\x1b[0m")
        if bound.startswith("127.") or bound == "::1":
            near = next(iter(address.on_local_networks()), "ADDRESS")
            print(f"Only this machine can open it. For phones on its network, add --host {near}")
        print(f"Up to {MOST_VIEWERS} can watch. Ctrl+C stops the page.", flush=True)
        _say(address.displaced(kept, port) * usual)
        _say("This file is not a save, so it never changes." * (not follower.is_save))
        asyncio.run(server.serve(listener))
    return 0
