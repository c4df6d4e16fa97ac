"""The details of an action being taken: its weapons, its choices and the facts that it reads."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ...engine import Act, Parameter, Value, choices, readout, show, title
from ..drawing import Piece, Row, hint
from ..entry import Entry
from ..feature_words import summary
from ..picker import Item, Picker

if TYPE_CHECKING:
    from .taking import Taking


_MOST_TOGGLES = 3  # More share one key, which opens a list.
_FEATURES = Parameter(name="features")


class Details:
    def __init__(self, taking: Taking) -> None:
        self.taking, self.fight, self.shell = taking, taking.fight, taking.shell
        self.who, self.rule = taking.who, taking.rule
        self.toggles = choices.toggles(self.fight.ref, self.fight.ref.who(self.who), self.rule)

    def letters(self) -> dict[str, tuple[str, Parameter | None]]:
        """A key for each detail that can be changed: the first free letter of its name."""
        ref = self.fight.ref
        found: dict[str, tuple[str, Parameter | None]] = {}
        if self.rule.spec.weapons and len(ref.who(self.who).weapons) > 1:
            found["w"] = ("weapon", None)
        reserved = "jkxw" + "mf" * self.taking.on_map
        for id, parameter in choices.details(ref, self.rule).items():
            if self.taking.settled_by_route(id):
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
        return choices.value(self.taking.preview().first, id)

    def ask(self, id: str, parameter: Parameter, then: Callable[[], object]) -> None:
        ref, name = self.fight.ref, f"{self.rule.name}: {(parameter.name or title(id)).lower()}"
        who = ref.who(self.who)

        def keep(value: Value) -> None:
            self.taking.part.values[id] = choices.read(ref, who, id, parameter, value)
            then()

        if parameter.type in ("number", "text"):
            now = show(self.value(id))
            self.shell.open(Entry(name, keep, f"Type over it, or ⏎ for {now}." * bool(now), now))
            return
        named = choices.answers(ref, who, parameter)
        # A choice that the rules refuse says so, unless they refuse every one.
        reasons = [self._reason_with(id, value) for value in named]
        reasons = [""] * len(named) if all(reasons) else reasons
        items = [
            Item(label, partial(keep, value), why and f"✗ {why}", "dim" if why else "")
            for (value, label), why in zip(named.items(), reasons, strict=True)
        ]
        picker = Picker(name, items, search=len(named) > 9)
        now = show(self.value(id))
        allowed = [n for n, why in enumerate(reasons) if not why]
        picker.cursor = next((n for n in allowed if list(named)[n] == now), min(allowed, default=0))
        self.shell.open(picker)

    def _reason_with(self, id: str, value: Value) -> str:
        part = self.taking.part
        return self.taking.preview(part=replace(part, values=part.values | {id: value})).reason

    def change(self, id: str, parameter: Parameter | None, then: Callable[[], object]) -> None:
        if parameter is None:
            self._change_weapons()
        elif parameter is _FEATURES:
            self.shell.open(_Toggles(self))
        elif parameter.type == "yes-no":
            self.taking.part.values[id] = not self.value(id)
        elif parameter.type == "choice" and len(parameter.choices) <= 4:
            now = parameter.choices.index(str(self.value(id)))
            self.taking.part.values[id] = parameter.choices[(now + 1) % len(parameter.choices)]
        else:
            self.ask(id, parameter, then)
            return
        then()

    def _change_weapons(self) -> None:
        one = self.taking.preview().first
        act, spec, reasons = one.act, self.rule.spec, choices.weapons(one)
        if max(spec.weapons, spec.most_weapons) > 1:
            self.shell.open(_Weapons(self.taking, act.weapons, reasons))
            return
        usable = [name for name, why in reasons.items() if not why] or list(reasons)
        now = usable.index(act.weapons[0]) if act.weapons and act.weapons[0] in usable else -1
        self.taking.part.weapons = [usable[(now + 1) % len(usable)]]

    def _in_words(self, act: Act, id: str, parameter: Parameter | None) -> str:
        if parameter is None:
            return " + ".join(act.weapons)
        if parameter is _FEATURES:
            return f"{sum(bool(self.value(id)) for id in self.toggles)} of {len(self.toggles)} on"
        value = self.value(id)
        if id in self.toggles and (uses := self.toggles[id].uses) is not None:
            return f"{show(value)} ({show(uses)} left)"
        return (
            self.fight.ref.name(str(value))
            if value and parameter.type == "combatant"
            else show(value)
        )

    def row(self, act: Act, then: Callable[[], object]) -> list[Row]:
        """Each detail with its key and its value."""
        ref, details = self.fight.ref, []
        # What the map works out is seldom changed, so it is the first to give way.
        mapped, early = ref.rules.mapped_facts if ref.field else (), {"weapon", "", *self.toggles}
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


class _Toggles(Picker):
    """Ticks features on and off for this one action."""

    def __init__(self, details: Details) -> None:
        super().__init__("With which features?", [])
        self.details = details
        self._list()

    def _list(self) -> None:
        self.shown = [
            Item(
                f"{'□■'[bool(self.details.value(id))]} {one.name}",
                self.close,
                summary(one),
                about=one.about,
            )
            for id, one in self.details.toggles.items()
        ]

    def key(self, key: str) -> None:
        if key == "enter":
            self.close()
        elif key in ("space", "x"):
            self.pick(self.cursor)
        else:
            super().key(key)

    def pick(self, index: int) -> None:
        for id in list(self.details.toggles)[index : index + 1]:
            self.details.taking.part.values[id], self.cursor = not self.details.value(id), index
            self._list()

    def hints(self) -> list[tuple[str, str]]:
        return [("1-9", "tick or untick"), ("space", "tick"), ("enter", "done")]


class _Weapons(Picker):
    """Ticks weapons on and off. The first digit pressed starts the choice afresh."""

    def __init__(self, taking: Taking, chosen: list[str], reasons: dict[str, str]) -> None:
        super().__init__("With which weapons?", [])
        self.taking, self.chosen, self.reasons = taking, chosen[:], reasons
        self.fresh = taking.rule.spec.weapons <= 2
        self._list()

    def _list(self) -> None:
        ref = self.taking.fight.ref
        self.shown = [
            Item(
                f"{'■' if weapon['name'] in self.chosen else '□'} {weapon['name']}",
                self.close,
                f"✗ {why}"
                if (why := self.reasons[weapon["name"]])
                else readout.weapon_figures(ref, weapon),
            )
            for weapon in ref.who(self.taking.who).weapons
        ]

    def key(self, key: str) -> None:
        if key in ("enter", "w"):
            self.close()
        elif key in ("space", "x"):
            self.fresh = False
            self.pick(self.cursor)
        else:
            super().key(key)

    def pick(self, index: int) -> None:
        if index < len(self.reasons):
            name, self.cursor = list(self.reasons)[index], index
            kept = [] if self.fresh else self.chosen
            self.chosen = [other for other in kept if other != name] + [name] * (name not in kept)
            self.taking.part.weapons, self.fresh = self.chosen[:], False
            self._list()

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("1-9", "choose" if self.fresh else "tick or untick"),
            ("space", "tick"),
            ("enter", "done"),
        ]
