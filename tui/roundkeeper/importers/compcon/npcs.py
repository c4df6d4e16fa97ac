"""An NPC at its tier."""

from msgspec.structs import replace

from ...engine.base.errors import Mistake
from ...engine.base.text import slug
from ...games.lancer.packs import reading
from ..found import Found
from . import abilities, bonuses, shapes, weapons
from .draft import Draft, placeholder_name
from .packs import Packs
from .shapes import Bonus, Fitted, Item, Npc

_RANKS = ("grunt", "elite", "ultra")
_USUAL = {"activations": 1, "structure": 1, "stress": 1, "size": 1, "armor": 0, "heat_cap": 0}


def _tier(value: object, usual: int = 1) -> int:
    number = reading.Level().number(value)
    return number if number and 1 <= number <= 3 else usual


def _as_fitted(given: str | Fitted) -> Fitted:
    return Fitted(given) if isinstance(given, str) else given


def read(npc: Npc, packs: Packs) -> Found:
    level = reading.Level(tier=_tier(npc.tier))
    draft = Draft(packs, level, npc.brews, {"tier": level.tier})
    counted, name = bonuses.Bonuses(draft), reading.name(npc.name) or "NPC"
    fitted = _as_fitted(npc.npc_class)
    npc_class = draft.define("npc_classes", fitted, "the class") if npc.npc_class else None
    titles = [npc_class.name if npc_class else fitted.id]
    for fitted in map(_as_fitted, npc.templates):
        template = draft.define("npc_templates", fitted, "the template")
        titles.append(template.name if template else draft.unknown(fitted, "template"))
        for rank in _RANKS:
            if slug(titles[-1]) in (rank, f"npct-{rank}"):
                draft.stats[rank] = True
    # A v2 export has its bonuses summed already.
    summed = isinstance(npc.npc_class, str) and bool(npc.stats)
    bases = _summed(npc, level) if summed else _of_class(npc, npc_class, level)
    if "hp" not in bases:
        raise Mistake(f"{name} has no stats of its own and no known class; {draft.remedy}")
    unknown = False
    for fitted in (*npc.items, *npc.features):
        if feature := draft.define("npc_features", fitted, "the feature"):
            draft.level = reading.Level(tier=_tier(fitted.tier, level.tier))
            _feature(counted, _with_bonuses(feature), fitted)
        else:
            unknown = True
            draft.traits[placeholder_name(fitted)] = "Unknown feature. It may be a weapon."
    if unknown and not draft.weapons:
        weapons.add_unknown(draft, "Unknown weapon")
    if summed:
        counted.counted.clear()
    counted.settle(_USUAL | bases, {})
    for action in draft.actions:
        # A feature's bonus is the whole of it, and the ruleset adds Systems to a tech attack.
        if action.get("attack") == "tech":
            data = action.setdefault("data", {})
            data["attack_bonus"] = data.get("attack_bonus", 0) - draft.stats.get("systems", 0)
    notes = f"Tier {level.tier} " + ", ".join(filter(None, titles))
    return draft.found(name, "npc", notes, f"npc:{npc.id or name}")


def _summed(npc: Npc, level: reading.Level) -> dict[str, float]:
    base = bonuses.figures(level, npc.stats)
    added, fixed = (
        bonuses.figures(level, shapes.shaped(npc.stats.get(key, {}), dict))
        for key in ("bonuses", "overrides")
    )
    return {id: fixed.get(id) or value + added.get(id, 0) for id, value in base.items()}


def _of_class(npc: Npc, npc_class: Item | None, level: reading.Level) -> dict[str, float]:
    """The saved maxima can lack a template's bonuses, so the class comes first."""
    stats = shapes.shaped(npc.combat_data.get("stats", {}), dict)
    saved = bonuses.figures(level, shapes.shaped(stats.get("max", {}), dict))
    if npc_class is None:
        return saved if saved.get("hp") else {}
    chosen = {"size": saved["size"]} if saved.get("size") else {}
    return bonuses.figures(level, npc_class.stats) | chosen


def _with_bonuses(feature: Item) -> Item:
    """v2 packs hold a feature's bonuses as two maps."""
    added = [Bonus(id, value) for id, value in feature.bonus.items() if value]
    fixed = [Bonus(id, value, overwrite=True) for id, value in feature.override.items() if value]
    return replace(feature, bonuses=feature.bonuses or [*added, *fixed])


def _feature(counted: bonuses.Bonuses, feature: Item, fitted: Fitted) -> None:
    draft, kind = counted.draft, feature.type.lower()
    if kind == "weapon":
        made = weapons.add(draft, feature, fitted)
        abilities.add(draft, feature, made[0]["name"], fired=made)
        if feature.bonuses:
            counted.take(feature, "")
        return
    usual, more = "reaction" * (kind == "reaction"), {}
    if kind == "tech":
        cost = feature.tech_type or abilities.cost_in_tags(feature)
        usual = "full-tech" if "full" in cost.lower() else "quick-tech"
        costs = ("quick_action", "full_action")
        feature.tags = [tag for tag in feature.tags if weapons.tag_name(tag) not in costs]
        if feature.attack_bonus:
            more = {"attack": "tech", "data": weapons.npc_figures(draft, feature)}
    system = feature.name * (kind in ("system", "tech"))
    acts = abilities.add(draft, feature, system, usual=usual, more=more)
    counted.take(feature, draft.level.text(feature.effect), acts)
    if system and not acts:
        draft.listed("gear", system)
    if system and fitted.destroyed:
        draft.listed("wrecked", system)
