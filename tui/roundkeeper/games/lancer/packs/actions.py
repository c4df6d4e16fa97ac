"""The actions, protocols and reactions that an item gives."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from ....engine.base.text import slug
from ..gear import AREAS
from . import blows, figures, reading, sentences
from .blows import Blow
from .figures import Figures, Reader, tag_name
from .sentences import Prose
from .shapes import Item, several, shaped

_TYPES = ("quick", "full", "quick-tech", "full-tech", "invade", "free", "protocol", "reaction")
_COST_TAGS = {f"{kind}_action": kind for kind in ("quick", "full", "free")} | {
    kind.replace("-", "_"): kind for kind in _TYPES
}
_CHARGE_TAGS = ("limited", "recharge", "heat_self")
_FREQUENCY = re.compile(r"(\d{1,3})\s*/\s*(turn|round|scene|encounter|mission)")
_ENDLESS = 1000


@dataclass
class Made:
    action: Figures
    support: str


def cost_in_tags(item: Item) -> str:
    return next((_COST_TAGS[id] for id in map(tag_name, item.tags) if id in _COST_TAGS), "")


def in_prose(item: Item) -> list[Item]:
    """Old packs and NPC features give a cost by a tag or inside the effect, with no `actions`."""
    found = []
    for effect in several(item.effect):
        if isinstance(effect, dict):
            kind = "Reaction" if effect.get("effect_type") == "Reaction" else ""
            keys = ("name", "activation", "frequency")
            given = {key: effect[key] for key in keys if isinstance(effect.get(key), str)}
            action = shaped({"activation": kind} | given, Item)
            if effect.get("effect_type") == "Tech" and action.activation in ("Quick", "Full"):
                invades = effect.get("option_set") == "Invade"
                tech = "invade" if invades else f"{action.activation} Tech"
                action = replace(action, activation=tech)
            if slug(action.activation) in _TYPES:
                found.append(replace(action, detail=effect, trigger=effect.get("trigger")))
    cost, kind = cost_in_tags(item), item.type.lower()
    if kind == "tech" and cost != "invade" and (item.tech_type or item.origin or cost):
        cost = "full-tech" if "full" in (item.tech_type or cost).lower() else "quick-tech"
    charged = any(tag_name(tag) in ("limited", "recharge") for tag in item.tags)
    if found or not (cost := cost or "reaction" * (kind == "reaction") or "free" * charged):
        return found
    return [replace(item, name="", activation=cost, detail=item.effect or item.detail)]


def _deploying(reader: Reader, thing: Item, name: str) -> Figures:
    stats = {"size": thing.size, "hp": thing.hp, "armor": thing.armor}
    stats |= {"evasion": thing.evasion, "edef": thing.edef}
    given = figures.stats(reader.level, {id: n for id, n in stats.items() if n is not None})
    if given.get("hp", 0) <= 0:
        return {}
    combatant = {"name": name, "kind": "npc", "speed": 0, "heat_cap": 0, "evasion": 5} | given
    summon = {"combatant": combatant, "object": thing.type.lower() != "drone"}
    hex = {"hex": {"type": "text", "ask": True}}
    return {"parameters": hex, "do": [{"summon": summon, "place": "{action.hex}"}]}


def _offered(
    reader: Reader, item: Item, listed: Sequence[Item]
) -> Iterator[tuple[Item, bool, Figures]]:
    """Each action; whether it is a use of the item, with its charges and heat; and more keys."""
    in_turn = any(action.activation != "Reaction" for action in (*listed, *item.deployables))
    for action in listed:
        yield action, action.activation != "Reaction" or not in_turn, {}
    for thing in item.deployables:
        name, cost = reading.name(thing.name) or reader.name, thing.activation or "Quick"
        deploy = Item(name=f"Deploy {name}", activation=cost, detail=thing.detail)
        yield deploy, True, _deploying(reader, thing, name)
        for action in thing.actions:
            yield replace(action, name=action.name or name), False, {}
        for verb, cost in (("Recall", thing.recall), ("Redeploy", thing.redeploy)):
            if cost:
                yield Item(name=f"{verb} {name}", activation=cost), False, {}


def _limit(frequency: str, kind: str) -> Figures:
    frequency = frequency.strip().lower()
    # A reaction is once a round unless its limit says more.
    endless = {"round": _ENDLESS} if kind == "reaction" else {}
    if found := _FREQUENCY.fullmatch(frequency):
        span = found[2] if found[2] in ("turn", "round") else "scene"
        return endless | {span: int(found[1])}
    return endless if frequency == "unlimited" else {}


def _priced(reader: Reader, item: Item, action: Item, uses: bool, alone: bool) -> Figures:
    kind, data = slug(action.activation), reader.reach(several(action.range))
    if uses:
        figures.add_up(data, reader.tags([t for t in item.tags if tag_name(t) in _CHARGE_TAGS]))
    if heat := reader.level.roll(action.heat_cost or None):
        data["heat_self"] = str(heat)
    if not kind and any(tag_name(tag) == "grenade" for tag in item.tags):
        kind = "quick"
    if kind not in _TYPES:
        figures.note(data, "no cost given")
        kind = "free"
    frequency = action.frequency
    for tag in item.tags if alone and not frequency else ():
        if tag_name(tag) in ("round", "turn"):
            frequency = f"{reader.level.number(tag.val) or 1}/{tag_name(tag)}"
    limit = _limit(frequency, kind)
    if "mission" in frequency.lower() or not (limit or frequency.lower() in ("", "unlimited")):
        figures.note(data, frequency)
    trigger = reader.level.text(action.trigger)
    told = f"Trigger: {trigger} " * bool(trigger) + reader.level.text(action.detail)
    return {
        "name": reading.name(action.name) or reader.name,
        "type": kind,
        "about": reading.shortened(told),
        "trigger": reading.shortened(trigger, 120),
        "limit": limit,
        "data": data,
    }


def _hack(made: Figures, hits: list[Blow]) -> None:
    """Damage that nothing avoids goes in `data`, so that the odds and Brace see it."""
    made["attack"] = "tech"
    first = hits[0].effects if hits and not hits[0].save and made["type"] != "invade" else None
    if first and first.damage:
        made["data"] |= first.damage
        first.harms = []
    made["on_hit"] = [do for blow in hits for do in blow.instructions(tech=True)]


def _force(made: Figures, reach: Figures, forced: list[Blow]) -> None:
    tech, data = made["type"].endswith("tech"), made["data"]
    do = [one for blow in forced for one in blow.instructions(tech)]
    if "select" in reach:
        made |= {"tags": ["hostile"], "do": [reach | {"do": do}]}
        return
    if reach.pop("sensors", False) and not tech:
        made["needs"] = [
            {"test": "distance(me, target) <= sensors", "reason": "beyond Sensors {sensors}"}
        ]
    data |= reach
    if not forced[1:] and (save := forced[0].as_action(tech)):
        data |= save[0]
        made |= {"attack": "save", "on_hit": save[1]}
        return
    made |= {"target": "enemy", "tags": ["hostile"], "do": [one | {"each": True} for one in do]}
    if area := {shape: data[shape] for shape in AREAS if data.get(shape)}:
        made |= {"area": area, "targets": 100}


def _effect(reader: Reader, made: Figures, action: Item, prose: Prose) -> bool:
    """Give an action what it does. Says whether that is all of it."""
    given, aim = blows.structured(reader, action), reader.aim(action)
    hack = prose.tech_attack() if made["type"].endswith("tech") else None
    hack = hack or (({}, prose.on_hit(said=True)) if made["type"] == "invade" else None)
    forced = None if hack else prose.forced()
    shield = 0 if hack or forced else prose.overshield()
    stands = prose.holds()
    whole = stands and not prose.rest and given is not None
    attacks = made["type"] == "invade" or (
        made["type"].endswith("tech") and bool(hack or aim or action.tech_attack is True)
    )
    if forced and stands:
        _force(made, forced[0], [forced[1]])
    elif attacks:
        reach, hits = hack if hack and stands else ({}, [])
        made["data"] |= aim | reach
        _hack(made, hits if whole else given or hits)
    elif shield and stands:
        made["data"]["overshield"] = shield
    elif given and all(blow.save for blow in given):
        _force(made, {}, given)
    else:
        # Whether such damage is rolled for or certain is only in the prose.
        if damage := reader.damage(several(action.damage))["damage"]:
            figures.note(made["data"], damage)
        return False
    if not (whole := whole or (bool(given) and not prose.sentences)):
        figures.note(made["data"], figures.UNAUTOMATED)
    return whole


def of(reader: Reader, item: Item, listed: Sequence[Item], owners: Sequence[str]) -> list[Made]:
    offered, found = list(_offered(reader, item, listed)), []
    for action, uses, more in offered:
        made = _priced(reader, item, action, uses, alone=len(offered) == 1) | more
        prose = Prose.of(reader.level.text(action.detail), owners)
        whole, raised = not more and _effect(reader, made, action, prose), True
        if made["type"] == "reaction":
            keys, exact = sentences.window(reader.level.text(action.trigger), owners)
            needs = [*made.get("needs", ()), *keys.get("needs", ())]
            made |= keys | {"needs": needs}
            whole, raised = whole and exact, bool(keys)
        support = "automatic" if whole else "assisted" if raised else "manual"
        found.append(Made({key: value for key, value in made.items() if value}, support))
    return found
