"""Writes the end of docs/lancer-builds.md: how much of the core gear the app plays.

python tools/catalogues.py
"""

from collections import Counter
from pathlib import Path

from roundkeeper.games.lancer import outfit, stock
from roundkeeper.storage import rulesets

PAGE = Path(__file__).parent.parent / "docs" / "lancer-builds.md"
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


def census():
    """By kind of item and then by id, each feature that a build can bring, or None."""
    rules, found = rulesets.named("lancer"), {}
    for kind, items in stock.core().items():
        wanted = [id for item in items for part in (item, *item.ranks) for id in part.features]
        ids = [outfit.feature_id(rules, id) or id for id in wanted]
        found[kind] = {id: rules.file.features.get(id) for id in ids}
    return found


def page():
    rows, assisted, every = [], [], Counter()
    for kind, features in census().items():
        counts = Counter(one.support for one in features.values() if one)
        every += counts
        names = sorted(one.name for one in features.values() if one and one.support == "assisted")
        rows.append([HEADINGS[kind], *(counts[level] for level in LEVELS)])
        assisted += [[HEADINGS[kind], ", ".join(names)]] * bool(names)
    rows.append(["All", *(every[level] for level in LEVELS)])
    tables = (
        [["Items", *map(str.capitalize, LEVELS)], ["---"] * 4, *rows],
        [["Items", "Those that are assisted"], ["---"] * 2, *assisted],
    )
    text = PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK
    for table in tables:
        text += "\n" + "".join(f"| {' | '.join(map(str, row))} |\n" for row in table)
    return text


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
