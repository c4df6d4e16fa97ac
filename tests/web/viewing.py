"""A GM's fight with its page being served, and viewers of it. All of it is on loopback."""

import asyncio
import http.client
import json
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit

from playing import play
from roundkeeper.storage.following import Follower
from roundkeeper.storage.keeper import write_save
from roundkeeper.web import address
from roundkeeper.web.server import Server, listen

PATIENCE = 30
opened = []  # Closed after each test.


def until(condition):
    end = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.005)
    return found


class Table:
    """The server runs on a thread here, so a test can tell when it has read a save."""

    def __init__(self, session, path):
        self.session, self.path, self.port = session, path, 0
        write_save(path, session)
        self.start()
        opened.append(self)

    def start(self):
        secret = address.with_secret().secret
        self.server = Server(Follower(self.path), secret)
        self.server.complain = (faults := []).append
        listener = listen(address.THIS_MACHINE, self.port)
        self.port, self.faults = listener.getsockname()[1], faults
        self.url = address.url(address.THIS_MACHINE, self.port, secret)
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self.server.serve(listener))
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def _run(self):
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)

    def close(self):
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._task.cancel)
            self._thread.join()
            self._loop.close()
        assert not self.faults

    def play(self, script):
        """Line by line, each saved and read by the server before the next."""
        for line in filter(str.strip, script.replace(";", "\n").splitlines()):
            play(self.session, line)
            before = self.server.follower.session
            write_save(self.path, self.session)
            until(lambda before=before: self.server.follower.session is not before)
            # Its view is made in the same turn of the loop.
            asyncio.run_coroutine_threadsafe(asyncio.sleep(0), self._loop).result()
        return self

    @property
    def sent(self):
        """The bytes that a viewer who came now would be sent."""
        viewer = Viewer(self.url)
        try:
            return viewer.frame()
        finally:
            viewer.close()

    @property
    def view(self):
        return decoded(self.sent)["view"]

    def member(self, name):
        return next(who for who in self.view["order"] if who["name"] == name)


def decoded(frame):
    return json.loads(frame.removeprefix(b"data: "))


def request(url, path=None, method="GET"):
    parts = urlsplit(url)
    assert parts.hostname.startswith("127.")
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=PATIENCE)
    opened.append(connection)
    connection.request(method, path or parts.path)
    return connection, connection.getresponse()


class Viewer:
    def __init__(self, url):
        self.connection, self.response = request(url + "events")

    def frame(self):
        """The next that is not just a beat."""
        end = time.monotonic() + PATIENCE
        while not (line := self.response.readline()).startswith(b"data: "):
            assert line, "the stream has ended"
            assert time.monotonic() < end, "nothing new was sent"
        return line

    def until(self, words):
        while words.encode() not in (frame := self.frame()):
            pass
        return decoded(frame)

    def close(self):
        self.response.close()
        self.connection.close()
