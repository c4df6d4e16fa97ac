"""Writes docs/lancer-catalogue.md and docs/mwii-catalogue.md from the rulesets.

python tools/catalogues.py
"""

from collections import Counter
from pathlib import Path

from roundkeeper.games.lancer import outfit, stock
from roundkeeper.storage import rulesets

DOCS = Path(__file__).parent.parent / "docs"
MARK = "<!-- Written by tools/catalogues.py from here on. -->\n"
LEVELS = ("automatic", "assisted", "narrative")
HEADINGS = {
    "frames": "Frame traits and core systems",
    "talents": "Talent ranks",
    "core_bonuses": "Core bonuses",
    "weapons": "Weapon effects",
    "mods": "Mods",
    "systems": "Systems",
    "pilot_gear": "Pilot gear",
    "reserves": "Reserves",
}
GROUPS = {"frames": "Frame", "talents": "Talent", "core_bonuses": "Maker"}
# MWII features that a unit gets from its kind or its weapons, and never names.
IMPLIED = ("platoon", "ground-vehicle", "ultra-autocannon", "rotary-autocannon", "lb-x-autocannon")
IMPLIED += ("atm", "mml", "mixed-missiles", "sword", "retractable-blade", "mace")


def table(head, rows):
    cells = [[str(cell).replace("|", "\\|") for cell in row] for row in (head, *rows)]
    cells.insert(1, ["---"] * len(head))
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def core_gear(kind):
    """The group, id and feature (or None) of everything that items of this kind bring."""
    rules = rulesets.named("lancer")
    for item in stock.core()[kind]:
        for rank, part in enumerate((item, *item.ranks)):
            group = item.name if kind in ("frames", "talents") else item.licence
            for written in part.features:
                id = outfit.feature_id(rules, written) or written
                yield f"{group} {rank}" if rank else group, id, rules.file.features.get(id)


def census():
    """By kind of item and then by id, each feature that a build can bring, or None."""
    return {kind: {id: one for _, id, one in core_gear(kind)} for kind in stock.core()}


def lancer_counts():
    rows, assisted, every = [], [], Counter()
    for kind, features in census().items():
        counts = Counter(one.support for one in features.values())
        every += counts
        names = sorted(one.name for one in features.values() if one.support == "assisted")
        rows.append([HEADINGS[kind], *(counts[level] for level in LEVELS)])
        assisted += [[HEADINGS[kind], ", ".join(names)]] * bool(names)
    rows.append(["All", *(every[level] for level in LEVELS)])
    yield table(["Items", *map(str.capitalize, LEVELS)], rows)
    yield table(["Items", "Those that are assisted"], assisted)


def lancer_npcs():
    for id, owner in rulesets.named("lancer").file.tables.items():
        if id.startswith(("npc-class-", "npc-template-")):
            for taken in ("base", "optional"):
                for one in owner.get(taken, []):
                    if "about" in one:
                        yield owner["name"], one["name"], taken, one["about"]


def lancer():
    yield from lancer_counts()
    for kind, items in stock.core().items():
        gear = sorted(core_gear(kind), key=lambda row: row[0])
        head = [GROUPS.get(kind, "Licence"), "Item", "Id", "Support", "What it does"]
        rows = [[group, one.name, f"`{id}`", one.support, one.about] for group, id, one in gear]
        first = 0 if any(row[0] for row in rows) else 1
        yield f"## {HEADINGS[kind]}"
        yield table(head[first:], [row[first:] for row in rows])
        if plain := sorted(item.name for item in items if not item.features and not item.ranks):
            yield f"These have no rule beyond their figures and tags: {', '.join(plain)}."
    yield "## Our NPC features"
    yield (
        "These belong to [our own classes and templates](lancer-npcs.md#our-classes), and the app "
        "plays them all.\nA figure such as 2/3/4 is for tiers 1, 2 and 3."
    )
    yield table(["Class or template", "Feature", "Taken as", "What it does"], lancer_npcs())


def mwii_weapon(given, stats):
    one = {key: stat.default or 0 for key, stat in stats.items()} | given
    falling = [one[key] for key in ("damage", "medium_damage", "long_damage") if one[key]]
    damage = f"{one['missiles']} × " * bool(one["missiles"]) + "/".join(map(str, falling))
    ranges = "/".join(str(one[band]) for band in ("short", "medium", "long")) * bool(one["long"])
    return [
        one["name"],
        one["heat"],
        damage,
        one["minimum"] or "",
        ranges,
        f"{one['to_hit']:+}" if one["to_hit"] else "",
        "one-shot" if one["one_shot"] else one["shots"] or "",
        one["slots"],
        f"`{one['rule']}`" if one["rule"] else "",
        "manual" if one["type"] == "idle" else "automatic",
    ]


def mwii():
    file = rulesets.named("mwii").file
    gear = [(id, one) for id, one in file.features.items() if id not in IMPLIED]
    yield "## Equipment"
    yield table(
        ["Equipment", "Id", "Support", "What it does"],
        sorted([one.name, f"`{id}`", one.support, one.about] for id, one in gear),
    )
    head = ["Weapon", "Heat", "Damage", "Minimum", "Range", "To hit", "Shots", "Slots", "Rule"]
    groups = {"Introductory weapons": [], "Inner Sphere weapons": [], "Clan weapons": []}
    for id, weapon in file.weapons.items():
        group = {"is": "Inner Sphere", "clan": "Clan"}.get(id.partition("-")[0], "Introductory")
        groups[f"{group} weapons"].append(mwii_weapon(weapon, file.weapon_stats))
    for heading, rows in groups.items():
        yield f"## {heading}"
        yield table([*head, "Support"], rows)


def pages():
    """Each page's text: its own opening, and then the tables."""
    found = {}
    for game, parts in (("lancer", lancer), ("mwii", mwii)):
        path = DOCS / f"{game}-catalogue.md"
        opening = path.read_text(encoding="utf-8").partition(MARK)[0]
        found[path] = opening + MARK + "".join(f"\n{part}\n" for part in parts())
    return found


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
