"""The details of an action being taken: its weapons, its choices and the facts that it reads."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ...engine import Act, Parameter, Value, choices, show, title
from .. import dialogs, lazily
from ..text import Piece, Row, hint
from ..widgets.feature_words import summary
from ..widgets.odds import MOST_NAMED
from .intent import Intent

if TYPE_CHECKING:
    from . import volley
else:
    volley = lazily(".play.volley")

_MOST_TOGGLES = 3  # More share one key, which opens a list.
_FEATURES = Parameter(name="features")


class Details:
    def __init__(self, intent: Intent) -> None:
        self.intent, self.play, self.shell = intent, intent.play, intent.play.shell
        self.who, self.rule = intent.who, intent.rule
        self.toggles = choices.toggles(self.play.ref, self.play.ref.who(self.who), self.rule)

    def letters(self) -> dict[str, tuple[str, Parameter | None]]:
        """A key for each detail that can be changed: the first free letter of its name."""
        ref = self.play.ref
        found: dict[str, tuple[str, Parameter | None]] = {}
        if self.rule.spec.weapons and len(ref.who(self.who).weapons) > 1:
            found["w"] = ("weapon", None)
        reserved = "jkxw" + "mf" * self.intent.on_map
        for id, parameter in choices.details(ref, ref.who(self.who), self.rule).items():
            if self.intent.settled_by_route(id):
                continue
            if id in self.toggles and len(self.toggles) > _MOST_TOGGLES:
                if id != next(iter(self.toggles)):
                    continue
                id, parameter = "", _FEATURES
            name = (parameter.name or id).lower() + "abcdefghilmnopqrstuvyz"
            free = (
                ch for ch in name if ch.isascii() and ch.isalpha() and ch not in {*found, *reserved}
            )
            found[next(free, id)] = (id, parameter)
        return found

    def value(self, id: str) -> Value:
        return choices.value(self.intent.preview().first, id)

    def ask(self, id: str, parameter: Parameter, then: Callable[[], object]) -> None:
        ref, name = self.play.ref, f"{self.rule.name}: {(parameter.name or title(id)).lower()}"
        who = ref.who(self.who)

        def keep(value: Value) -> None:
            self.intent.part.values[id] = choices.read(ref, who, id, parameter, value)
            then()

        if parameter.type in ("number", "text"):
            now = show(self.value(id))
            about = [self._note(id, parameter), f"Type over it, or ⏎ for {now}." * bool(now)]
            self.shell.open(dialogs.Entry(name, keep, " ".join(filter(None, about)), now))
            return
        named = choices.answers(ref, who, parameter)
        # A choice that the rules refuse says so, unless they refuse every one.
        reasons = [self._reason_with(id, value) for value in named]
        reasons = [""] * len(named) if all(reasons) else reasons
        items = []
        for (value, label), why in zip(named.items(), reasons, strict=True):
            note = "  ".join(filter(None, [self._note(id, parameter, value), why and f"✗ {why}"]))
            items.append(dialogs.Item(label, partial(keep, value), note, "dim" if why else ""))
        picker = dialogs.Picker(name, items, search=len(named) > 9)
        now = show(self.value(id))
        allowed = [n for n, why in enumerate(reasons) if not why]
        picker.cursor = next((n for n in allowed if list(named)[n] == now), min(allowed, default=0))
        self.shell.open(picker)

    def _note(self, id: str, parameter: Parameter, value: Value | None = None) -> str:
        if not parameter.note:
            return ""
        part = self.intent.part
        part = part if value is None else replace(part, values=part.values | {id: value})
        return choices.note(self.intent.preview(part=part).first, parameter)

    def _reason_with(self, id: str, value: Value) -> str:
        part = self.intent.part
        return self.intent.preview(part=replace(part, values=part.values | {id: value})).reason

    def change(self, id: str, parameter: Parameter | None, then: Callable[[], object]) -> None:
        if parameter is None:
            self._change_weapons()
        elif parameter is _FEATURES:
            self._change_features()
        elif parameter.type == "yes-no":
            self.intent.part.values[id] = not self.value(id)
        elif parameter.type == "choice" and len(parameter.choices) <= 4:
            now = parameter.choices.index(str(self.value(id)))
            self.intent.part.values[id] = parameter.choices[(now + 1) % len(parameter.choices)]
        elif steps := choices.steps(self.intent.preview().first, parameter):
            later = [one for one in steps if one > float(self.value(id))]
            self.intent.part.values[id] = (later or steps)[0]
        else:
            self.ask(id, parameter, then)
            return
        then()

    def _change_weapons(self) -> None:
        one = self.intent.preview().first
        act, spec, reasons = one.act, self.rule.spec, choices.weapons(one)
        if max(spec.weapons, spec.most_weapons) > 1:
            self.shell.open(volley.Volley(self.intent))
            return
        usable = [name for name, why in reasons.items() if not why] or list(reasons)
        now = usable.index(act.weapons[0]) if act.weapons and act.weapons[0] in usable else -1
        self.intent.part.weapons = [usable[(now + 1) % len(usable)]]

    def _change_features(self) -> None:
        listed = self.toggles.values()
        items = [dialogs.Item(one.name, list, summary(one), about=one.about) for one in listed]

        def keep(ticked: list[int]) -> None:
            self.intent.part.values |= {id: n in ticked for n, id in enumerate(self.toggles)}

        now = [n for n, id in enumerate(self.toggles) if self.value(id)]
        self.shell.open(dialogs.Ticker("With which features?", items, now, keep))

    def _in_words(self, act: Act, id: str, parameter: Parameter | None) -> str:
        if parameter is None:
            carried = len(self.play.ref.who(self.who).weapons)
            counted = f"{len(act.weapons)} of {carried}"
            return counted if len(act.weapons) > MOST_NAMED else " + ".join(act.weapons)
        if parameter is _FEATURES:
            return f"{sum(bool(self.value(id)) for id in self.toggles)} of {len(self.toggles)} on"
        value = self.value(id)
        if id in self.toggles and (uses := self.toggles[id].uses) is not None:
            return f"{show(value)} ({show(uses)} left)"
        return (
            self.play.ref.name(str(value))
            if value and parameter.type == "combatant"
            else show(value)
        )

    def row(self, act: Act, then: Callable[[], object]) -> list[Row]:
        """Each detail with its key and its value."""
        ref, details = self.play.ref, []
        # What the map works out is seldom changed, so it is the first to give way.
        mapped, early = ref.rules.mapped_facts if ref.field else (), {"weapon", "", *self.toggles}
        early |= self.rule.spec.parameters.keys() & ref.rules.loadout(ref.who(self.who)).parameters
        for letter, (id, parameter) in sorted(
            self.letters().items(), key=lambda one: (one[1][0] not in early, one[1][0] in mapped)
        ):
            value = self._in_words(act, id, parameter)
            name = (parameter.name if parameter else "") or title(id)
            name = (
                name if name[1:2].isupper() or id in self.toggles else name[:1].lower() + name[1:]
            )
            click = partial(self.change, id, parameter, then)
            details.append([*hint(letter, f"{name} ", click), Piece(value or "–", "bold", click)])
        return details
