"""Forms for a combatant, its weapons and its own actions, made from the ruleset's stats."""

import copy
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from ...engine import (
    Combatant,
    Referee,
    Rules,
    Stat,
    clean,
    clean_name,
    drafting,
    features,
    number,
    pick,
    read_stat,
    readout,
    show,
    title,
    whole,
    yes_or_no,
)
from ..shell import Shell
from ..widgets.feature_words import summary
from .form import Form, Slot
from .picker import Item, Picker

Entry = dict[str, Any]
_YES_NO = ["no", "yes"]


def catalogue(rules: Rules, who: Combatant, give: Callable[[str], object]) -> list[Item]:
    return [
        Item(f"+ {one.name}", partial(give, one.id), summary(one), "key", one.about)
        for one in features.on_offer(rules, who)
    ]


def _stat_slots(label: str, stat: Stat, value: Any, put: Callable[[Any], object]) -> list[Slot]:
    """One row, or a row for each figure of a table. Deeper data is left to the file."""

    def put_part(key: str, text: str) -> None:
        put(value | {key: number(text, key)})

    if isinstance(value, dict):
        return [
            Slot(f"{label} {key}", show(part), partial(put_part, key), about=stat.about)
            for key, part in value.items()
            if isinstance(part, int | float)
        ]
    if isinstance(value, list) and not all(isinstance(item, str) for item in value):
        return []
    about = stat.about + (" Separate them with commas." if isinstance(value, list) else "")
    if isinstance(value, list) and stat.choices:
        about += f" From: {', '.join(stat.choices)}."
    choices = (
        _YES_NO if isinstance(value, bool) else [] if isinstance(value, list) else stat.choices
    )
    return [
        Slot(
            label,
            show(value),
            lambda text: put(read_stat(label, stat, text)),
            choices,
            about=about.strip(),
        )
    ]


class Editor:
    """Edits an entry as a file would hold it: what is not typed keeps following its default."""

    def __init__(
        self,
        shell: Shell,
        ref: Referee,
        entry: Entry,
        done: Callable[[Entry], object],
        placed: bool = True,
        brief: str = "",
    ) -> None:
        """With `brief`, which is its title, the form has only the stats that matter most."""
        self.shell, self.ref, self.rules = shell, ref, ref.rules
        self.entry = drafting.our_keys(ref.rules, copy.deepcopy(entry))
        self.who = drafting.build(ref, self.entry)
        self.placed, self.brief, self.changed = placed, brief, False
        self.form = Form(brief or f"Edit {self.who.name}", self._slots, lambda: done(self.entry))
        shell.open(self.form)

    def _put(self, key: str, value: Any) -> None:
        entry = self.entry | {key: value}
        if key in entry.get("max", {}):  # A higher current value raises the maximum with it.
            entry["max"] = entry["max"] | {key: max(value, entry["max"][key])}
        self.who, self.entry, self.changed = drafting.build(self.ref, entry), entry, True

    def _put_most(self, id: str, stat: Stat, text: Any) -> None:
        most = read_stat(id, stat, text)
        unhurt = self.who.stats[id] == self.who.max[id]
        self.entry |= {"max": self.entry["max"] | {id: most}}
        self._put(id, most if unhurt else min(most, self.who.stats[id]))

    def _essentials(self) -> list[Slot]:
        who, slots = self.who, []

        def put_weapon(id: str, value: Any) -> None:
            first, *others = self._listed("weapons")
            self._put("weapons", [first | {id: value}, *others])

        def everything() -> None:
            self.brief, self.form.cursor = "", 0

        for id, stat in drafting.essentials(readout.stats_of(self.ref, who)).items():
            put = partial(self._put, id)
            if id in self.entry.get("max", {}):
                put = partial(self._put_most, id, stat)
            slots += _stat_slots(self.rules.stat_name(id), stat, who.stats[id], put)
        for weapon in who.weapons[:1]:
            for id, stat in drafting.essentials(self.rules.file.weapon_stats).items():
                label = f"{weapon['name']}: {stat.name or title(id).lower()}"
                slots += _stat_slots(label, stat, weapon[id], partial(put_weapon, id))
        return [*slots, Slot("Everything else…", open=everything)]

    def _slots(self) -> list[Slot]:
        if self.brief:
            return self._essentials()
        who, put = self.who, self._put
        slots = [Slot("Name", who.name, lambda text: put("name", clean_name(text)))]
        if self.placed:
            slots.append(
                Slot("Side", who.side, partial(put, "side"), about="Different sides are hostile.")
            )
        if len(kinds := list(self.rules.file.kinds)) > 1:
            slots.append(Slot("Kind", who.kind, partial(put, "kind"), kinds))
        own = [action.name for action in who.actions]
        slots += [
            Slot(
                "Weapons…", ", ".join(weapon["name"] for weapon in who.weapons), open=self._weapons
            ),
            Slot("Actions and reactions…", ", ".join(own) or "none of its own", open=self._actions),
        ]
        if who.features or self.rules.file.features:
            names = ", ".join(one.name for one in features.held(self.ref, who))
            slots.append(Slot("Features…", names or "none", open=self._features))
        for id, stat in readout.stats_of(self.ref, who).items():
            name = self.rules.stat_name(id)
            if id in self.entry.get("max", {}):
                slots.append(
                    Slot(f"{name}, maximum", show(who.max[id]), partial(self._put_most, id, stat))
                )
            if not stat.state or (id in self.entry and stat.card):
                slots += _stat_slots(name, stat, who.stats[id], partial(put, id))
        granted = [id for id, rule in self.rules.actions.items() if rule.spec.granted]
        slots.append(
            self._list("Free actions", "free_actions", "Actions that it may also take for free.")
        )
        if granted:
            slots.append(self._list("Extra actions", "grants", f"From: {', '.join(granted)}."))
        slots.append(Slot("Notes", who.notes, lambda text: put("notes", clean(text))))
        if self.placed:
            arrives = f"Arrives in {self.rules.word('round')}"
            slots += [
                Slot(
                    "Hidden",
                    show(who.hidden),
                    lambda text: put("hidden", yes_or_no(text, "hidden")),
                    _YES_NO,
                    about="Left out of the players' view.",
                ),
                Slot(
                    arrives,
                    str(max(1, who.arrives)),
                    lambda text: put("arrives", whole(text, "the round", 1)),
                ),
            ]
        return slots

    def _list(self, label: str, key: str, about: str) -> Slot:
        def put(text: str) -> None:
            self._put(key, [word.strip() for word in text.split(",") if word.strip()])

        return Slot(
            label,
            ", ".join(getattr(self.who, key)),
            put,
            about=f"{about} Separate them with commas.",
        )

    def _features(self) -> None:
        held = self._listed("features")

        def put(listed: list[Any]) -> None:
            self._put("features", listed)

        items = [
            Item(
                f"– {one.name}",
                partial(put, held[:n] + held[n + 1 :]),
                summary(one),
                about=one.about,
            )
            for n, one in enumerate(features.held(self.ref, self.who))
        ]
        items += catalogue(self.rules, self.who, lambda id: put([*held, id]))
        self.shell.open(Picker("Take away or add which feature?", items, search=True))

    # Weapons and actions are lists of tables, edited the same way.

    def _listed(self, key: str) -> list[Entry]:
        listed: list[Entry] = msgspec.to_builtins(getattr(self.who, key))
        return listed

    def _edit(
        self, key: str, index: int, draft: Entry, slots: Callable[[Entry], list[Slot]]
    ) -> None:
        others = self._listed(key)

        def remove() -> None:
            self._put(key, others[:index] + others[index + 1 :])
            form.close()

        removal = [Slot("– Remove it", open=remove)] * (index < len(others))
        form = Form(
            f"{self.who.name}: {key.removesuffix('s')}",
            lambda: [
                Slot("Name", draft["name"], lambda text: draft.update(name=clean_name(text))),
                *slots(draft),
                *removal,
            ],
            lambda: self._put(key, [*others[:index], draft, *others[index + 1 :]]),
        )
        self.shell.open(form)

    def _weapons(self) -> None:
        carried = self._listed("weapons")
        items = [
            Item(
                weapon["name"],
                partial(self._edit, "weapons", n, weapon, self._weapon_slots),
                readout.weapon_figures(self.ref, weapon),
            )
            for n, weapon in enumerate(carried)
        ]
        items.insert(0, Item("+ New weapon", partial(self._new_weapon, "New weapon"), tone="key"))
        for id, weapon in self.rules.file.weapons.items():
            name = weapon.get("name", title(id))
            items.append(Item(f"+ {name}", partial(self._new_weapon, name), tone="key"))
        self.shell.open(Picker("Weapons", items, search=len(items) > 9))

    def _new_weapon(self, name: str) -> None:
        if "weapons" not in self.entry:  # The plain weapon only stands in for real ones.
            self.who.weapons = []
        draft = drafting.weapon(self.rules, name, self.who)
        self._edit("weapons", len(self.who.weapons), draft, self._weapon_slots)

    def _weapon_slots(self, draft: Entry) -> list[Slot]:
        return [
            slot
            for id, stat in self.rules.file.weapon_stats.items()
            for slot in _stat_slots(
                stat.name or title(id), stat, draft[id], partial(draft.__setitem__, id)
            )
        ]

    def _actions(self) -> None:
        own = self._listed("actions")
        items = [
            Item(
                f"+ New {'reaction' if reaction else 'action'}",
                partial(self._new_action, reaction, len(own)),
                tone="key",
            )
            for reaction in (False, True)
        ]
        items += [
            Item(
                action["name"],
                partial(self._edit, "actions", n, action, self._action_slots),
                action.get("type", ""),
            )
            for n, action in enumerate(own)
        ]
        self.shell.open(Picker("Its own actions and reactions", items, search=len(items) > 9))

    def _new_action(self, reaction: bool, index: int) -> None:
        wanted = "reaction" if reaction else "action"
        kind = next((id for id, kind in self.rules.file.types.items() if kind.role == wanted), "")
        draft: Entry = {"name": f"New {wanted}", "type": kind, "on_turn": not reaction}
        self._edit("actions", index, draft, self._action_slots)

    def _action_slots(self, draft: Entry) -> list[Slot]:
        file, word = self.rules.file, self.rules.word

        def put(key: str, value: Any) -> None:
            changed = {k: v for k, v in (draft | {key: value}).items() if v is not None}
            drafting.own_action(self.rules, changed)
            draft.clear()
            draft.update(changed)

        def put_part(key: str, part: str, text: str) -> None:
            kept = {k: v for k, v in draft.get(key, {}).items() if k != part}
            put(key, (kept | {part: whole(text, part)} if text else kept) or None)

        def choice(label: str, key: str, choices: dict[str, Any], about: str = "") -> Slot:
            now = next(
                (
                    name
                    for name, value in choices.items()
                    if value == draft.get(key, value if not value else None)
                ),
                "",
            )
            now = now or (show(draft[key]) if key in draft else next(iter(choices)))
            return Slot(
                label,
                now,
                lambda text: put(key, choices[pick(label.lower(), text, choices)]),
                list(choices),
                about=about,
            )

        windows = {window.name: [id] for id, window in file.windows.items() if window.name}
        slots = [
            choice(
                "Type",
                "type",
                {"none": ""} | {id: id for id in file.types},
                "Sets its usual cost and limits.",
            )
        ] * bool(file.types)
        slots += [
            Slot(
                f"Costs {self.rules.pool_name(pool)}",
                show(draft.get("cost", {}).get(pool, "")),
                partial(put_part, "cost", pool),
                about="Empty: what its type costs.",
            )
            for pool in file.pools
        ]
        slots += [
            Slot(
                f"Uses a {word(span)}",
                show(draft.get("limit", {}).get(span, "")),
                partial(put_part, "limit", span),
                about="Empty: its type's limit, or none.",
            )
            for span in ("turn", "round", "fight")
        ]
        return [
            *slots,
            choice(
                "Target",
                "target",
                {name: name for name in ("none", "enemy", "ally", "other", "any")},
            ),
            choice(
                "Offered when",
                "windows",
                {"never: taken at any time" if not draft.get("on_turn", True) else "never": []}
                | windows,
                "The moment at which it is offered as a reaction.",
            ),
            Slot(
                "Trigger, in words",
                draft.get("trigger", ""),
                partial(put, "trigger"),
                about="Shown in the prompt.",
            ),
            Slot("What it does", draft.get("about", ""), partial(put, "about")),
        ]
