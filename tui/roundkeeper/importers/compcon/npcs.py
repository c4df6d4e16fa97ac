"""An NPC at its tier. It carries its class and features along, so that its tier can be changed."""

from typing import Any

import msgspec

from ...engine.base import bounds
from ...engine.base.errors import Mistake
from ...engine.base.text import numbered
from ...games.lancer import npc_builds
from ...games.lancer.packs import figures, reading
from ...games.lancer.packs.shapes import Item, item_of, shaped
from ...storage import rulesets
from ..found import Found
from .packs import Packs
from .shapes import Fitted, Npc

RULESET = "lancer"
_UNKNOWN_WEAPON = {
    "name": "Unknown weapon",
    "type": "other",
    "damage": figures.UNKNOWN_DAMAGE,
    "tags": ["unknown weapon: no figures"],
}


def _tier(value: object) -> int:
    """0 for a tier that is none of the three, such as v2's "custom"."""
    number = reading.Level().number(value)
    return number if number and 1 <= number <= 3 else 0


def _as_fitted(given: str | Fitted) -> Fitted:
    return Fitted(given) if isinstance(given, str) else given


def storable(value: Any, depth: int = 0) -> Any:
    """Within the limits on what our own files hold."""
    if isinstance(value, dict | list) and depth > bounds.NESTING // 2:
        return ""
    if isinstance(value, dict):
        return {reading.name(key): storable(one, depth + 1) for key, one in value.items()}
    if isinstance(value, list):
        return [storable(one, depth + 1) for one in value if one is not None]
    if isinstance(value, int | float) and abs(value) <= bounds.NUMBER:
        return value
    return reading.shortened(value if isinstance(value, str) else "?")


class _Definitions:
    """A small pack of what one NPC uses."""

    def __init__(self, npc: Npc, packs: Packs) -> None:
        self.packs, self.pack = packs, dict[str, dict[str, Any]]()
        self.warnings: list[str] = []
        self.unknown: dict[str, str] = {}
        used = dict.fromkeys(reading.name(brew.LcpName) for brew in npc.brews if brew.LcpName)
        which = f" (the export names {', '.join(used)})" if used else ""
        self.remedy = f"import the content pack that has it{which}, or use the option --pack"

    def find(self, kind: str, fitted: Fitted, what: str) -> Item | None:
        """The export's own definition, else a pack's. Warns when there is none."""
        id = fitted.id or fitted.item_id
        try:
            if (data := fitted.data or self.packs.find(kind, id)) is None:
                raise Mistake(f"is unknown; {self.remedy}")
            item = item_of(data)
        except Mistake as error:
            called = fitted.flavor_name or (fitted.data or {}).get("name")
            name = reading.name(f"{called} ({id})" if called else id) or "unnamed"
            self.warnings.append(f"the {what} {name} {error}")
            self.unknown[name] = what
            return None
        item.id, item.name = reading.name(id) or what, reading.name(item.name or id) or what
        return item

    def add(self, kind: str, item: Item) -> str:
        """The NPC has just the features that its export lists, so none is left a base one."""
        origin = item.origin.get("name") if isinstance(item.origin, dict) else item.origin
        item = msgspec.structs.replace(
            item,
            base_features=[],
            optional_features=[*item.base_features, *item.optional_features],
            origin={"name": origin} if origin else None,
            description=None if item.type or kind != "npc_features" else item.description,
            deprecated=False,
            info=None,
        )
        listed = self.pack.setdefault(kind, {})
        listed[id := numbered(item.id, listed)] = storable(msgspec.to_builtins(item))
        return id


def _edited(npc: Npc, level: reading.Level, known: bool) -> dict[str, float]:
    """The stats in the export that stand for the class's."""
    if isinstance(npc.npc_class, str) and npc.stats:  # v2, whose bonuses are summed already.
        base = figures.stats(level, npc.stats)
        added, fixed = (
            figures.stats(level, shaped(npc.stats.get(key, {}), dict))
            for key in ("bonuses", "overrides")
        )
        return {id: fixed.get(id) or value + added.get(id, 0) for id, value in base.items()}
    stats = shaped(npc.combat_data.get("stats", {}), dict)
    saved = figures.stats(level, shaped(stats.get("max", {}), dict))
    if not saved.get("size"):
        saved.pop("size", None)
    if saved.get("hp", 0) > 0 and (stats.get("stat_version") or not known):
        return saved
    return {"size": saved["size"]} if "size" in saved else {}


def _title(npc: Npc, tier: int, npc_class: Item, templates: list[Item]) -> str:
    forced = next((one.forceTag for one in (*templates, npc_class) if one.forceTag), "")
    usual = "Biological" if npc_class.role.lower() == "biological" else "Mech"
    words = (
        f"T{tier}",
        *(one.name for one in templates),
        npc_class.name,
        forced or npc.tag or usual,
    )
    return reading.name(" ".join(words))


def read(npc: Npc, packs: Packs, fighting: bool = False) -> Found:
    """In a fight that is under way, the saved stats include the features' bonuses."""
    fitted = [*npc.items, *npc.features]
    if max(len(fitted), len(npc.templates)) > bounds.FEATURES:
        raise Mistake(f"it has more than {bounds.FEATURES} features or templates; remove some")
    own, tier = _Definitions(npc, packs), _tier(npc.tier) or 1
    given = _as_fitted(npc.npc_class)
    known = own.find("npc_classes", given, "class") if npc.npc_class else None
    npc_class = known or Item("class", reading.name(given.id) or "NPC")
    templates, features, destroyed = [], [], []
    for one in map(_as_fitted, npc.templates):
        # Its id may still say that it is a Grunt, an Elite or an Ultra.
        named = reading.name(one.id) or "template"
        templates.append(own.find("npc_templates", one, "template") or Item(named, named))
    for one in fitted:
        if item := own.find("npc_features", one, "feature"):
            item.flavorName = one.flavor_name or item.flavorName
            item.tier = _tier(one.tier) if _tier(one.tier) not in (0, tier) else None
            features.append(own.add("npc_features", item))
            destroyed += features[-1:] * one.destroyed
    name = reading.name(npc.name) or _title(npc, tier, npc_class, templates)
    level = reading.Level(tier=tier)
    edited = _edited(npc, level, known is not None)
    has_class = bool(figures.stats(level, npc_class.stats).get("hp"))
    if not (has_class or edited.get("hp")):
        raise Mistake(f"{name} has no stats of its own and no known class; {own.remedy}")
    build = {
        "class": own.add("npc_classes", npc_class),
        "tier": tier,
        "templates": [own.add("npc_templates", one) for one in templates],
        "features": features,
        "pack": own.pack,
    }
    rules = rulesets.named(RULESET)
    outfit = npc_builds.outfit_of(rules, build)
    final = "hp" in edited and (fighting or (isinstance(npc.npc_class, str) and bool(npc.stats)))
    entry: dict[str, Any] = {"name": name} | outfit.entry(rules, edited, final, destroyed)
    for called, what in own.unknown.items():
        told = "It may be a weapon." if what == "feature" else "Any bonus that it gives is missing."
        if what != "class":
            entry["traits"] = entry.get("traits", {}) | {called: f"Unknown {what}. {told}"}
    unarmed = {"name": "No weapon", "type": "other", "damage": "", "attacks": 0}
    entry.setdefault("weapons", [_UNKNOWN_WEAPON if "feature" in own.unknown.values() else unarmed])
    if has_class and _tier(npc.tier):
        entry["built"] = build
    warnings = list(dict.fromkeys([*own.warnings, *outfit.warnings]))
    return Found(RULESET, entry, f"compcon:npc:{npc.id or name}", warnings)
