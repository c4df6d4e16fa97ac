"""What the form for an NPC offers: classes, tiers, templates and optional features."""

from collections import Counter

from ...engine.base.errors import Mistake
from ...engine.ruleset.rules import Rules
from ...engine.runtime.builders import Build, Choice, Field
from .npc_builds import Outfit, outfit_of, shelf_of
from .npc_classes import OURS, Option, Owner
from .packs import figures
from .packs.shapes import several
from .stock import plain


def _owner_choices(owners: list[Owner]) -> list[Choice]:
    """Ours says so in its name only beside a pack's namesake."""
    names = Counter(plain(owner.name) for owner in owners)
    return [
        Choice(
            one.value, one.value if names[plain(one.name)] > 1 else one.name, one.about, "automatic"
        )
        if one.value.endswith(OURS)
        else Choice(one.value, one.name, one.about)
        for one in owners
    ]


def _option_choice(outfit: Outfit, option: Option) -> Choice:
    try:
        part = option.part(outfit.tier, [owner.name for owner in outfit.owners])
    except Mistake as error:
        return Choice(option.value, option.name, f"It {error}.", "manual")
    feature = part.feature or {"support": "automatic"}
    arms = [
        ", ".join(
            [one.get("damage", ""), *(f"{id} {one[id]}" for id in figures.REACH if id in one)]
        )
        + "."
        for one in part.weapons
    ]
    about = " ".join([*arms, feature.get("about", "")]).strip()
    return Choice(option.value, option.name, about, feature["support"])


def fields(rules: Rules, build: Build) -> list[Field]:
    shelf, options = shelf_of(rules, build), []
    try:
        outfit = outfit_of(rules, {key: value for key, value in build.items() if key != "features"})
    except Mistake:
        pass  # Making it says what is wrong.
    else:
        offered = [one for owner in outfit.owners for one in owner.optional]
        picked = (shelf.feature(str(word)) for word in several(build.get("features", [])))
        offered += [one for one in picked if one and one.value in build["features"]]
        options = [_option_choice(outfit, one) for one in {o.value: o for o in offered}.values()]
    classes, templates = (
        _owner_choices(shelf.owners(kind)) for kind in ("npc_classes", "npc_templates")
    )
    return [
        Field("class", "Class", classes),
        Field("tier", "Tier", [Choice(tier, f"Tier {tier}") for tier in (1, 2, 3)]),
        Field("templates", "Templates", templates, many=True),
        Field("features", "Optional features", options, many=True),
    ]
