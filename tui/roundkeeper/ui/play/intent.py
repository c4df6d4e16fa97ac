"""An action that is being put together, before it is sent."""

from collections.abc import Callable
from functools import partial

import msgspec

from ...engine import Act, Preview, choices, defaults, menu
from ...engine import commands as c
from .play import Panel, Play


class Intent:
    def __init__(
        self,
        play: Play,
        who: str,
        part: c.Part,
        command: Callable[[c.Part], c.Command],
        offered: Act | None = None,
        paid: bool = False,
    ) -> None:
        self.play, self.who, self.part, self.command = play, who, part, command
        self.offered, self.paid = offered, paid
        self.rule = choices.action(play.ref, play.ref.who(who), part.action)
        self.targets: list[str] = []  # Those listed to choose from.
        self.marked: list[str] = []
        self.cursor = 0
        self.forced = False

    @property
    def on_map(self) -> bool:
        """Whether this action moves a token."""
        return (
            bool(self.rule.spec.moves)
            and self.play.ref.field is not None
            and bool(self.play.ref.who(self.who).hex)
        )

    def settled_by_route(self, id: str) -> bool:
        moves = self.rule.spec.moves
        return moves is not None and id in moves.sets and bool(self.on_map or self.part.toward)

    def aimed(self) -> list[str]:
        return self.marked or self.targets[self.cursor : self.cursor + 1]

    def asked(self, targets: list[str] | None = None, part: c.Part | None = None) -> c.Command:
        """The command as it stands, or with other targets or choices."""
        targets = (self.aimed() if targets is None else targets) or self.part.targets
        part = msgspec.structs.replace(part or self.part, targets=targets)
        return self.command(defaults.armed(part, lambda one: self.play.preview(self.command(one))))

    def preview(self, targets: list[str] | None = None, part: c.Part | None = None) -> Preview:
        return self.play.preview(self.asked(targets, part))

    def commit(self, targets: list[str]) -> None:
        self.play.panels.clear()
        sent = self.play.attempt(partial(self.play.session.send, self.asked(targets)), self.forced)
        if sent and menu.by_hand(self.rule) and not self.play.shell.message:
            told = f"{self.rule.name} is paid for, and you resolve it. {menu.about(self.rule)}"
            self.play.shell.say(told, "warn")

    def pick(self, index: int) -> None:
        """Go, at this target and any that are marked."""
        if index < len(self.targets):
            id = self.targets[index]
            self.commit([*self.marked, id] if id not in self.marked else self.marked)


class Intending(Panel):
    """A panel that settles part of an intent. The meters show what it would cost."""

    def __init__(self, intent: Intent) -> None:
        super().__init__(intent.play)
        self.intent = intent
