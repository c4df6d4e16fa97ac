"""Adding and editing combatants, changing their features, and handing them to the app."""

from functools import partial
from itertools import islice
from typing import Any

from ...engine import Mistake, drafting, features
from ...engine import commands as c
from ...storage import library
from ..dialogs.adding import Adding, defaults_notice
from ..dialogs.building import edit as edit_build
from ..dialogs.editor import Editor, catalogue
from ..dialogs.handing import who_runs
from ..dialogs.picker import Item, Picker
from ..play.play import Play
from ..text import Piece
from ..widgets.feature_words import summary

_CHANGES: dict[c.FeatureChange, tuple[str, str]] = {
    "on": ("Switch it on", "at no cost"),
    "off": ("Switch it off", ""),
    "restore": ("Restore it", "it works again"),
    "lose": ("Lose it", "it stays on the card, and does nothing"),
    "drop": ("Drop it", "it leaves the card"),
}


def change_features(play: Play) -> None:
    """The selected one's features, and then those that it could be given."""
    who = play.who

    def ask(one: features.FeatureLine) -> None:
        commands = {how: c.SetFeature([who.id], one.id, how) for how in _CHANGES}
        items = [
            Item(_CHANGES[how][0], partial(play.send, command), _CHANGES[how][1])
            for how, command in commands.items()
            if how != one.state
            and (how, one.state) != ("on", "lost")
            and play.preview(command).legal
        ]
        play.shell.open(Picker(f"{who.name}: {one.name}", items))

    items = [
        Item(one.name, partial(ask, one), summary(one), about=one.about)
        for one in features.held(play.ref, who)
    ]
    items += catalogue(play.ref.rules, who, lambda id: play.send(c.SetFeature([who.id], id)))
    if not items:
        name = play.ref.rules.file.name
        raise Mistake(f"{name} has no features; write one in the ruleset or the encounter")
    play.shell.open(Picker(f"{who.name}'s features", items, search=True))


def add(play: Play) -> None:
    ref = play.ref
    sides = dict.fromkeys(
        [library.enemy_side(ref), ref.home_side, *(who.side for who in ref.fight.combatants)]
    )

    def then(found: list[tuple[dict[str, Any], int]]) -> None:
        """One undo takes back a whole list."""
        edits = [
            c.Add(drafting.as_its_side_is_run(play.ref, entry), copies) for entry, copies in found
        ]
        if not play.send(c.Several(edits) if edits[1:] else edits[0]):
            return
        added = iter(play.ref.fight.combatants[-sum(copies for _, copies in found) :])
        groups = [(drafting.is_bare(entry), list(islice(added, copies))) for entry, copies in found]
        bare = [group for is_bare, group in groups if is_bare]
        play.select((bare[0] if bare else groups[-1][1])[0].id)
        play.unfilled |= {who.id: [one.id for one in group] for group in bare for who in group}
        if names := [who.name for group in bare for who in group]:
            notice = Piece(f"Not in the library: {defaults_notice(names)}  ", "warn")
            play.shell.message = [notice, *play.hint_row("edit", text="fill them in")]

    play.shell.open(Adding(ref, list(sides), then))


def edit(play: Play) -> None:
    id = play.who.id

    def rebuilt(entry: dict[str, Any]) -> None:
        play.send(c.Replace(id, entry))

    entry = drafting.template_of(play.who)
    edit_build(play.shell, play.ref, entry, rebuilt, lambda _: _edit_by_hand(play))


def _edit_by_hand(play: Play) -> None:
    """Someone just added by name alone gets the short form, which fills in its copies too."""
    who, before = play.who, drafting.template_of(play.who)
    copies = play.unfilled.get(who.id, [])

    def done(entry: dict[str, Any]) -> None:
        if not editor.changed:
            return
        changed = [key for key in entry if entry[key] != first.get(key)]
        stats = {key: entry[key] for key in changed if not drafting.is_bare({key: None})}
        edits = [c.Replace(who.id, entry)]
        for other in filter(None, map(play.ref.find, copies)):
            own = drafting.template_of(other)
            if other.id != who.id and all(own.get(key) == before.get(key) for key in stats):
                edits += [c.Replace(other.id, own | stats)] * bool(stats)
        if play.send(c.Several(edits) if edits[1:] else edits[0]):
            play.unfilled = {id: ids for id, ids in play.unfilled.items() if id not in copies}

    brief = f"Stats for {who.name}{' and its copies' * (len(copies) > 1)}" * bool(copies)
    editor = Editor(play.shell, play.ref, before, done, brief=brief)
    first = editor.entry


def hand_over(play: Play) -> None:
    ref = play.ref
    play.shell.open(
        who_runs(
            ref.rules,
            ref.fight.combatants,
            list(map(ref.who, play.chosen())),
            lambda group, app: play.send(c.HandOver([who.id for who in group], app)),
            lambda group, role: play.send(c.SetRole([who.id for who in group], role)),
            lambda group, wits: play.send(c.SetWits([who.id for who in group], wits)),
        )
    )
