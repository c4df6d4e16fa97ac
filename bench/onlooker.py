"""A player's phone, for kill.py: `watch --web` on a save, and one viewer reading its events."""

import subprocess
import sys
import threading
import urllib.request
from contextlib import contextmanager, suppress


@contextmanager
def looking_on(save, counts):
    """The server must outlast whatever happens to the app, and must have sent something."""
    command = [sys.executable, "-m", "roundkeeper", "watch", str(save), "--web", "--port", "0"]
    direct, views = urllib.request.build_opener(urllib.request.ProxyHandler({})), []

    def read(events):
        with suppress(Exception):
            for line in events:
                views.extend([None] * line.startswith(b"data: {"))

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            events = direct.open(f"{server.stdout.readline().strip()}events")
            threading.Thread(target=read, args=[events], daemon=True).start()
            yield
            if server.poll() is not None or not views:
                raise SystemExit("FAILED: the players' page stopped, or showed nothing")
            counts["views sent to the viewer"] += len(views)
        finally:
            server.terminate()
