"""The actions, protocols and reactions that an item gives."""

import copy
import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ...engine.base.text import slug
from ...games.lancer.packs import reading
from . import shapes, weapons
from .draft import UNAUTOMATED, Draft
from .packs import bundled
from .shapes import Item, several
from .weapons import Figures, tag_name

_TYPES = ("quick", "full", "quick-tech", "full-tech", "invade", "free", "protocol", "reaction")
_COST_TAGS = {f"{kind}_action": kind for kind in ("quick", "full", "free")} | {
    kind.replace("-", "_"): kind for kind in _TYPES[2:]
}
_CHARGE_TAGS = ("limited", "recharge", "heat_self")
_FREQUENCY = re.compile(r"(\d{1,3})\s*/\s*(turn|round|scene|encounter|mission)")
_ENDLESS = 1000


def rulings(item: Item) -> dict[str, Any]:
    found: dict[str, Any] = bundled("rulings").get(item.id, {})
    return found


def cost_in_tags(item: Item) -> str:
    named = map(tag_name, item.tags)
    return next((_COST_TAGS[id] for id in named if id in _COST_TAGS), "")


def _in_prose(item: Item, usual: str) -> list[Item]:
    """Old packs and NPC features give a cost by a tag or inside the effect, with no `actions`."""
    found = []
    for effect in several(item.effect):
        if isinstance(effect, dict):
            kind = "Reaction" if effect.get("effect_type") == "Reaction" else ""
            keys = ("name", "activation", "frequency")
            given = {key: effect[key] for key in keys if isinstance(effect.get(key), str)}
            action = shapes.shaped({"activation": kind} | given, Item)
            if slug(action.activation) in _TYPES:
                found.append(replace(action, detail=effect, trigger=effect.get("trigger")))
    charged = any(tag_name(tag) in ("limited", "recharge") for tag in item.tags)
    if not found and (cost := cost_in_tags(item) or usual or ("free" if charged else "")):
        found.append(Item(activation=cost, detail=item.effect, trigger=item.trigger))
    return found


def _offered(item: Item, listed: Sequence[Item]) -> Iterator[tuple[Item, bool]]:
    """Each action, and whether it is a use of the item that costs its charges and heat."""
    in_turn = any(action.activation != "Reaction" for action in (*listed, *item.deployables))
    for action in listed:
        yield action, action.activation != "Reaction" or not in_turn
    for thing in item.deployables:
        name, cost = thing.name or item.name, thing.activation or "Quick"
        yield Item(name=f"Deploy {name}", activation=cost, detail=thing.detail), True
        for action in thing.actions:
            yield replace(action, name=action.name or name), False
        for verb, cost in (("Recall", thing.recall), ("Redeploy", thing.redeploy)):
            if cost:
                yield Item(name=f"{verb} {name}", activation=cost), False


def _limit(frequency: str, kind: str) -> Figures:
    frequency = frequency.strip().lower()
    # A reaction is once a round unless its limit says more.
    endless = {"round": _ENDLESS} if kind == "reaction" else {}
    if found := _FREQUENCY.fullmatch(frequency):
        span = found[2] if found[2] in ("turn", "round") else "scene"
        return endless | {span: int(found[1])}
    return endless if frequency == "unlimited" else {}


def _made(draft: Draft, item: Item, action: Item, uses: bool, alone: bool) -> Figures:
    name, kind = reading.name(action.name) or item.name, slug(action.activation)
    data = weapons.reach_of(draft, several(action.range))
    if uses:
        charges = [tag for tag in item.tags if tag_name(tag) in _CHARGE_TAGS]
        data = weapons.merged(data, weapons.tagged(draft, item.name, charges))
    if heat := draft.level.roll(action.heat_cost or None):
        data["heat_self"] = str(heat)
    # Whether such damage is rolled for, saved against or certain is only in the prose.
    if damage := weapons.damage_of(draft, name, several(action.damage))["damage"]:
        weapons.note(data, damage)
    if not kind and any(tag_name(tag) == "grenade" for tag in item.tags):
        kind = "quick"
    if kind not in _TYPES:
        weapons.note(data, "no cost given")
        kind = "free"
    frequency = action.frequency
    for tag in item.tags if alone and not frequency else ():
        if tag_name(tag) in ("round", "turn"):
            frequency = f"{draft.level.number(tag.val) or 1}/{tag_name(tag)}"
    limit = _limit(frequency, kind)
    if "mission" in frequency.lower() or not (limit or frequency.lower() in ("", "unlimited")):
        weapons.note(data, frequency)
    trigger = draft.level.text(action.trigger)
    told = f"Trigger: {trigger} " * bool(trigger) + draft.level.text(action.detail)
    made = {"name": name, "type": kind, "about": told, "limit": limit, "data": data}
    if action.tech_attack is True and kind.endswith("tech"):
        made["attack"] = "tech"
    return made | {"trigger": reading.shortened(trigger, 120)}


def _ruled(made: Figures, ruling: Figures, fired: Sequence[Figures]) -> list[Figures]:
    """The action as rulings.toml completes it. Firing a weapon is one action a profile."""
    ruling = copy.deepcopy(ruling)
    whole, fires = ruling.pop("whole", False), ruling.pop("fires", False)
    if not ruling.pop("uses_item", True):
        made["data"] = {k: v for k, v in made["data"].items() if k not in _CHARGE_TAGS}
    data = weapons.merged(made["data"], ruling.pop("data", {}))
    if "damage" in data or fires:
        data.pop("tags", None)
    made = made | ruling | {"data": data}
    automated = made["type"] == "invade" or fires or "damage" in data
    if not whole and (automated or any(key in made for key in ("attack", "do", "weapons"))):
        weapons.note(data, UNAUTOMATED)
    left_out = ("name", "mount", "profile_of", "attacks", "effect", "tags", "destroyed", "limited")
    shots = [weapon for weapon in fired if weapon["damage"]] if fires else []
    return [
        made
        | {"name": made["name"] + shot["name"].removeprefix(fired[0]["name"])}
        | {"data": {key: value for key, value in shot.items() if key not in left_out} | data}
        for shot in shots
    ] or [made]


def add(
    draft: Draft,
    item: Item,
    system: str = "",
    source: str = "",
    usual: str = "",
    more: Figures | None = None,
    fired: Sequence[Figures] = (),
) -> bool:
    """Give `draft` an item's actions, each completed by `more`. Says whether it had any.

    `system` is what they are lost with, and `usual` the cost where the item gives none.
    """
    listed = [*item.actions, *(action for mode in item.profiles for action in mode.actions)]
    if fired:
        item = replace(item, tags=[])  # A weapon's tags belong to its attacks.
    elif not listed and not item.deployables:
        listed = _in_prose(item, usual)
    offered, ruled = list(_offered(item, listed)), rulings(item).get("actions", {})
    for action, uses in offered:
        made = _made(draft, item, action, uses, alone=len(offered) == 1)
        ruling = (more or {}) | ruled.get(made["name"], {})
        for one in _ruled(made, ruling, fired):
            if system:
                one["data"]["system"] = system
            origin = source or item.name
            told = f"From {origin}. " * (origin != one["name"]) + one["about"]
            one["about"] = reading.shortened(told)
            draft.add_action({key: value for key, value in one.items() if value}, origin)
    return bool(offered)
