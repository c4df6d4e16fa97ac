"""Forms for a combatant, its weapons and its own actions, made from the ruleset's stats."""

import copy
from collections.abc import Callable
from functools import partial
from typing import Any

from ...engine import (
    Combatant,
    Referee,
    Rules,
    Stat,
    clean,
    clean_name,
    drafting,
    features,
    read_stat,
    readout,
    show,
    title,
    whole,
    yes_or_no,
)
from ...storage import by_hand
from ..shell import Shell
from ..widgets.feature_words import summary
from .form import Form, Slot
from .picker import Item, Picker
from .slots import YES_NO, action_slots, stat_slots, text_slots

Entry = dict[str, Any]


def catalogue(rules: Rules, who: Combatant, give: Callable[[str], object]) -> list[Item]:
    return [
        Item(f"+ {one.name}", partial(give, one.id), summary(one), "key", one.about)
        for one in features.on_offer(rules, who)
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
        entry = by_hand.ready_for(self.ref, self.entry, self.who, key, value) | {key: value}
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
            slots += stat_slots(self.rules.stat_name(id), stat, who.stats[id], put)
        for weapon in who.weapons[:1]:
            for id, stat in drafting.essentials(self.rules.file.weapon_stats).items():
                label = f"{weapon['name']}: {stat.name or title(id).lower()}"
                slots += stat_slots(label, stat, weapon[id], partial(put_weapon, id))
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
            if by_hand.holds_words(stat, who.stats[id]):
                slots.append(
                    Slot(f"{name}…", ", ".join(who.stats[id]), open=partial(self._texts, id))
                )
            elif not stat.state or (id in self.entry and stat.card):
                slots += stat_slots(name, stat, who.stats[id], partial(put, id))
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
                    YES_NO,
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

    def _texts(self, id: str) -> None:
        slots = partial(text_slots, lambda: self.who.stats[id], partial(self._put, id))
        self.shell.open(Form(f"{self.who.name}: {self.rules.stat_name(id).lower()}", slots))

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
        return by_hand.listed(self.entry, self.who, key)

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
            for slot in stat_slots(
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
                partial(
                    self._edit, "actions", n, action, partial(action_slots, self.shell, self.ref)
                ),
                action.get("type", ""),
            )
            for n, action in enumerate(own)
        ]
        self.shell.open(Picker("Its own actions and reactions", items, search=len(items) > 9))

    def _new_action(self, reaction: bool, index: int) -> None:
        wanted = "reaction" if reaction else "action"
        kind = next((id for id, kind in self.rules.file.types.items() if kind.role == wanted), "")
        draft: Entry = {"name": f"New {wanted}", "type": kind, "on_turn": not reaction}
        self._edit("actions", index, draft, partial(action_slots, self.shell, self.ref))
