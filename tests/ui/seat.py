"""A seat at the real app, headless: press keys and read the screen, as a user does."""

import asyncio
import re
from functools import partial

from rich.cells import cell_len
from textual import events
from textual._context import visible_screen_stack
from textual.geometry import Size
from textual.keys import _character_to_key

from playing import ROOT, fight
from roundkeeper.engine.actions.parts import named
from roundkeeper.script.runner import run_line
from roundkeeper.storage import places, saves
from roundkeeper.storage.keeper import Keeper
from roundkeeper.ui.app import launch, watch

EXAMPLES = {
    "lancer": ROOT / "saves" / "lancer-bridge-at-karsk.toml",
    "age-of-magic": ROOT / "saves" / "age-of-magic-toll-bridge.toml",
    "mwii": ROOT / "saves" / "mwii-ridge-patrol.toml",
}
GAMES = list(EXAMPLES)
SOLO = {game: next((ROOT / "saves").glob(f"{game}-solo-*.toml")) for game in GAMES}
FIELD = ROOT / "tests" / "ui" / "field.toml"
seated = []


def key_event(key):
    """As Textual's own parser would send it."""
    key = " " if key == "space" else key
    return events.Key(_character_to_key(key), key) if len(key) == 1 else events.Key(key, None)


class Seat:
    """The app runs on a loop of its own, and only inside these calls. It ticks when told to."""

    def __init__(self, app, size=(80, 24)):
        self.app = self.shell = app
        self.size, self.pressed, self.faults_expected = size, 0, False
        self._lines, self._heard = None, set()
        self._loop = asyncio.new_event_loop()
        self._leave = asyncio.Event()
        app.tick_seconds = 3600
        app.haste = 0  # It reads at once, so only a burst is typed ahead.
        ready = self._loop.create_future()
        self._running = self._loop.create_task(self._sit(ready))
        seated.append(self)
        self._until(ready)
        self.do(lambda: None)

    async def _sit(self, ready):
        async with self.app.run_test(size=self.size):
            ready.set_result(None)
            await self._leave.wait()

    def _until(self, *futures):
        waited = asyncio.wait({*futures, self._running}, timeout=60, return_when="FIRST_COMPLETED")
        done, _ = self._loop.run_until_complete(waited)
        assert done, "the app is stuck"

    def _wait(self, coroutine):
        async def inside():
            with self.app._context():
                return await coroutine

        return self._loop.run_until_complete(asyncio.wait_for(inside(), 60))

    async def _quiet(self):
        while self.app.pages and self.app.is_running and not self.app._exit:
            # A message that the app has peeked at is in neither queue.
            waiting = self.app.message_queue_size or self.app._pending_message
            if not (waiting or self.app.jobs._unfinished_tasks):
                return
            await asyncio.sleep(0)

    def _after(self, action):
        async def act():
            action()
            await self._quiet()

        self._lines = None
        self._heard = {one.identity for one in self.app._notifications}
        self._wait(act())
        for report in () if self.faults_expected else (places.home() / "reports").glob("*"):
            raise AssertionError(report.read_text(encoding="utf-8"))
        return self

    def do(self, action):
        """Call something inside the app, as if a key had."""
        return self._after(lambda: self.app.soon(action))

    def post(self, *sent):
        """Events in one burst."""
        return self._after(lambda: [self.app.post_message(event) for event in sent])

    def tick(self):
        return self._after(lambda: self.app.jobs.put_nowait(self.app.tick))

    def until(self, condition):
        """Let the app run, as it does while its workers are busy."""

        async def waiting():
            while not condition():
                await asyncio.sleep(0.01)
            await self._quiet()

        self._lines = None
        self._wait(waiting())
        return self

    def work(self):
        """Wait for an import or a forecast to end."""
        return self.until(lambda: all(one.name == "input" for one in self.app.workers))

    def draw(self):
        return self.do(lambda: None)

    def close(self):
        if not self._loop.is_closed():
            self._leave.set()
            self._loop.run_until_complete(self._running)
            self.app.close()
            for task in (left := asyncio.all_tasks(self._loop)):
                task.cancel()
            if left:
                self._loop.run_until_complete(asyncio.wait(left))
            self._loop.close()

    async def _painted(self):
        app = self.app
        for _ in range(20):
            await self._quiet()
            shown = [*app._background_screens, app.screen]
            nodes = [node for screen in shown for node in screen.walk_children(with_self=True)]
            await app.drain(*nodes[::-1])
            if not any(
                one._layout_required or one._scroll_required or one._callbacks for one in shown
            ):
                break
            for screen in shown:
                screen._on_timer_update()
        visible_screen_stack.set(app._background_screens)
        return app.screen._compositor.render_strips()

    @property
    def strips(self):
        return self._wait(self._painted())

    @property
    def lines(self):
        if self._lines is None:
            self._lines = [strip.text for strip in self.strips]
            assert {cell_len(line) for line in self._lines} == {self.size[0]}, self.text
        return self._lines

    @property
    def text(self):
        return "\n".join(self.lines)

    def press(self, keys):
        """Key names with spaces between."""
        return self._send(keys.split())

    def type(self, text):
        """Letter by letter; a newline is Enter."""
        return self._send({" ": "space", "\n": "enter"}.get(letter, letter) for letter in text)

    def _send(self, keys):
        for key in keys:
            self.post(key_event(key))
            self.pressed += 1
            while self.page and getattr(self.page.panel, "running", False):
                self.tick()
        return self

    def paste(self, text):
        return self.post(events.Paste(text))

    def run(self, *lines):
        """Lines of the script language, as if from the ':' line."""
        play = self.page
        for line in lines:
            self.app.message = []
            self.do(
                lambda line=line: play.attempt(partial(run_line, play.session, line), by_hand=False)
            )
            assert not self.said.startswith("✗"), self.said
        return self

    def line(self, words):
        found = next((line for line in self.lines if words in line), None)
        assert found, f"{words!r} is not on the screen:\n{self.text}"
        return found

    def choose(self, words):
        """Press the digit that the screen shows beside `words`."""
        for line in reversed(self.lines):
            for place in (n for n in range(len(line)) if line.startswith(words, n)):
                before = re.sub(r"([◆▲][A-Z]?)? *$", "", line[:place]).rstrip("+ ")
                if before[-1:].isdigit() and before[-2] in " ›│┃":
                    return self.press(before[-1])
        raise AssertionError(f"{words!r} has no number:\n{self.text}")

    def point(self, kinds, x, y):
        return self.post(*(kind(None, x, y, 0, 0, 1, False, False, False) for kind in kinds))

    def place(self, words):
        line = self.line(words)
        return cell_len(line[: line.index(words)]), self.lines.index(line)

    def click(self, words):
        return self.click_at(*self.place(words))

    def click_at(self, x, y):
        assert self.lines  # A person clicks on what has been drawn.
        return self.point([events.MouseDown, events.MouseUp], x, y)

    def wheel(self, words, down=1):
        kind = events.MouseScrollDown if down > 0 else events.MouseScrollUp
        return self.point([kind] * abs(down), *self.place(words))

    def resize(self, width, height):
        self.size = self.app._driver._size = width, height
        self.post(events.Resize(Size(width, height), Size(width, height)))
        self._wait(asyncio.sleep(0.03))  # Textual holds a new size back for a moment.
        return self.draw()

    @property
    def said(self):
        """The message line, and any notification that the last input raised."""
        news = [one.message for one in self.app._notifications if one.identity not in self._heard]
        return "".join([*(piece.text for piece in self.app.message), *news])

    @property
    def top(self):
        """The page or dialog that has the keys."""
        return self.app.pages[-1]

    @property
    def page(self):
        """The fight's `Play`, if one is open."""
        return getattr(self.app.pages[0], "play", None) if self.app.pages else None

    @property
    def at_rest(self):
        """No dialog is open, and no choice is half made."""
        return len(self.app.pages) == 1 and not self.page.panels

    @property
    def session(self):
        return self.page.session

    @property
    def active(self):
        return self.session.ref.active and self.session.ref.active.name

    @property
    def log(self):
        return "\n".join(line.text for line in self.session.history.log())

    def who(self, name):
        return named(self.session.ref, name)

    def select(self, name):
        for _ in self.session.fight.combatants:
            if self.page.selected != self.who(name).id:
                self.press("j")
        assert self.page.selected == self.who(name).id
        return self

    def save(self):
        self.page.keeper.wait()
        return self.page.keeper.path

    def reopened(self):
        """Quit, and open the save again."""
        path = self.save()
        self.close()
        return opened(path, self.size)


def start_screen(size=(80, 24)):
    return Seat(launch(), size)


def opened(path, size=(80, 24), seed=None):
    """With a `seed`, `path` is a prepared encounter."""
    keeper = Keeper.open(path) if seed is None else Keeper(saves.open_fight(path, seed).session)
    return Seat(launch(keeper), size)


def at_fight(ruleset, *combatants, size=(80, 24), **top):
    return Seat(launch(Keeper(fight(ruleset, *combatants, name="Test", **top))), size)


def watching(path, size=(100, 60)):
    return Seat(watch(path), size)
