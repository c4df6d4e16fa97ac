"""Keeps keys, pastes and clicks in order.

Textual forwards a key before the one ahead of it has been handled, so a burst loses keys whenever a
dialog opens or the focus moves. Here each input waits until the last has had its whole effect.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.keys import Keys, key_to_character

_LONGEST_WAIT = 2.0
_MOST_PASSES = 400
_MODIFIERS = ("_shift", "_control", "_alt", "_super", "_hyper", "_meta", "_lock")
_CHORDS = {"alt", "super", "hyper", "meta"}


def meant(event: events.Key) -> list[events.Key]:
    """The keys that a person meant by this event. A lone modifier or an Alt chord is none."""
    *held, key = event.key.split("+")
    if key.endswith(_MODIFIERS) or key == Keys.Ignore:
        return []
    if _CHORDS.intersection(held):
        # A terminal that reports chords sends no character with one. In any other, these are the
        # very bytes of Escape and a quick second key.
        typed = event.character
        return [events.Key("escape", None), events.Key(typed, typed)] if typed else []
    if held == ["shift"] and (len(key) == 1 or key in ("space", "backspace", "enter")):
        return [events.Key(key.upper() if len(key) == 1 else key, " " if key == "space" else None)]
    return [event]


def name_of(event: events.Key) -> str:
    """As settings.toml has it: a character, or a word such as 'enter'."""
    typed = event.character or key_to_character(event.key)
    return typed if typed and typed.isprintable() and typed != " " else event.key


def _finish(done: asyncio.Future[None]) -> None:
    """Textual inspects each callback's signature, which for a built-in is very slow."""
    done.set_result(None)


class InOrder(App[None], inherit_bindings=False):
    def __init__(self, ansi_color: bool | None = None) -> None:
        super().__init__(ansi_color=ansi_color)
        self.jobs: asyncio.Queue[Callable[[], Awaitable[object]]] = asyncio.Queue()
        self.unread: deque[str] = deque()  # The names of the keys that wait their turn.
        self._skipped = 0

    def on_mount(self) -> None:
        self.run_worker(self._work(), "input")

    async def _work(self) -> None:
        while True:
            job = await self.jobs.get()
            try:
                await job()
            finally:
                self.jobs.task_done()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            for one in meant(event) if isinstance(event, events.Key) else [event]:
                self.unread += [name_of(one)] if isinstance(one, events.Key) else []
                self.jobs.put_nowait(partial(self._take_next, one))
        else:
            await super().on_event(event)

    def skip(self, count: int) -> None:
        """The next so many keys have been read ahead of their turn."""
        self._skipped = count

    async def _take_next(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self.unread.popleft()
            if self._skipped:
                self._skipped -= 1
                return
        await self.take(event)

    async def take(self, event: events.Event) -> None:
        """Hand one input to Textual, and wait until all that it set off is done."""
        await super().on_event(event)
        if isinstance(event, events.Key | events.Paste):
            await self.drain()
        elif isinstance(event, events.MouseDown | events.MouseUp):
            await self.drain(*(one for one, _ in self.screen.get_widgets_at(event.x, event.y)))

    async def drain(self, *also: DOMNode) -> None:
        """A screen with work of its own under way can hold the next key back by being `busy`."""
        for _ in range(_MOST_PASSES):
            screen, focused = self.screen, self.focused
            nodes = [*also, *(focused or screen).ancestors_with_self]
            for node in nodes:
                done = asyncio.get_running_loop().create_future()
                if node.is_running and node.call_later(_finish, done):
                    either = {done, node.task} if node is not self else {done}
                    await asyncio.wait(either, timeout=_LONGEST_WAIT, return_when="FIRST_COMPLETED")
            if getattr(self.screen, "busy", False):
                await asyncio.sleep(0.005)
            elif (screen, focused) == (self.screen, self.focused) and not any(
                node.message_queue_size for node in nodes if node.is_running
            ):
                return
