"""Handing combatants to the app, with their roles and wits: the same in set-up and in a fight."""

from collections.abc import Callable
from functools import partial

from ...engine import WITS, Combatant, Rules, title
from .picker import Item, Picker


def who_runs(
    rules: Rules,
    everyone: list[Combatant],
    chosen: list[Combatant],
    hand_over: Callable[[list[Combatant], bool], object],
    set_role: Callable[[list[Combatant], str], object],
    set_wits: Callable[[list[Combatant], str], object],
) -> Picker:
    """Sides come first, the players' last, so that the usual choice is always 1."""

    def switch(name: str, group: list[Combatant]) -> Item:
        run = sum(who.run_by == "app" for who in group)
        label = f"Take back {name}" if run == len(group) else f"The app runs {name}"
        note = f"it runs {run} of {len(group)} now" * (0 < run < len(group))
        return Item(label, partial(hand_over, group, run < len(group)), note)

    def levels(name: str, group: list[Combatant]) -> list[Item]:
        return [
            Item(
                f"{'●' if all(who.wits == id for who in group) else '○'} {name}: {id}",
                partial(set_wits, group, id),
                about,
            )
            for id, about in WITS.items()
            if "wits" not in rules.file.stats  # The key is then the stat's.
        ]

    sides = list(dict.fromkeys(who.side for who in everyone))
    items = [
        switch(f"the side {side}", [who for who in everyone if who.side == side])
        for side in sorted(sides, key=lambda side: side == "players")
    ]
    if chosen:
        names = chosen[0].name if len(chosen) == 1 else f"{len(chosen)} combatants"
        items.append(switch(names, chosen))
        roles = {id: role.about for id, role in rules.file.roles.items()}
        for id, about in (roles | {"": "Whichever suits its weapons."}).items():
            mark = "●" if all(who.role == id for who in chosen) else "○"
            label = f"{mark} {names}: {title(id).lower() or 'usual role'}"
            items.append(Item(label, partial(set_role, chosen, id), about))
        items += levels(names, chosen)
    for side in sides:
        if group := [who for who in everyone if who.side == side and who.run_by == "app"]:
            items += levels(f"The side {side}", group)
    return Picker("Who does the app run, and how?", items)
