"""Four twelfth-level builds against eight built NPCs, as an encounter's table."""

from roundkeeper.storage import library

# A ready-made build, and what it gains on the way to level 12.
_MECHS = {
    "Showdown": ({"Vanguard": 3}, ["Gyges Frame"]),
    "Downpour": ({"Crack Shot": 3}, ["Reinforced Frame"]),
    "Stovepipe": ({"Crack Shot": 3, "Tactician": 3}, ["Reinforced Frame", "Sloped Plating"]),
    "Beekeeper": ({"Hacker": 3, "Spotter": 3}, ["Sloped Plating", "Neurolink Targeting"]),
}
_CLASSES = ("Gallant", "Lurcher", "Surveyor", "Fusilier", "Bailiff", "Angler", "Warden", "Drummer")


def veterans():
    combatants = []
    for name, (talents, bonuses) in _MECHS.items():
        entry = library.load(library.find("lancer", name))
        build = entry["build"]
        more = {
            "talents": build["talents"] | talents,
            "core_bonuses": build["core_bonuses"] + bonuses,
        }
        combatants.append(entry | {"build": build | more | {"level": 12}})
    for name in _CLASSES:
        combatants.append({"name": name, "side": "enemies", "build": {"class": name, "tier": 3}})
    return {"ruleset": "lancer", "dice": "auto", "seed": 1, "combatant": combatants}
