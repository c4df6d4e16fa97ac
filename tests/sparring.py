"""Short Lancer fights for trying gear. An NPC has Evasion 8 and saves at +0."""

from playing import enemy, fight, odds, play, player

MAP = {"size": "20x7"}
GUN = {"name": "Gun", "damage": "4 kinetic", "range": 10}
BLADE = {"name": "Blade", "damage": "4 kinetic", "type": "melee"}
BOMB = {"name": "Bomb", "damage": "8 explosive", "range": 10, "blast": 1}


def built(frame="Everest", *, weapons=(), systems=(), name="Ada", **stats):
    build = {"frame": frame, "weapons": list(weapons), "systems": list(systems)}
    return player(name, build=build, **stats)


def ally(name="Bo", **stats):
    return player(name, **{"weapons": [GUN]} | stats)


def npc(name="Rex", **stats):
    return enemy(name, **{"kind": "npc", "hp": 40, "weapons": [GUN]} | stats)


def played(script, *combatants, dice="typed", **top):
    """On a map if anyone has a hex."""
    mapped = {"map": MAP} if any("hex" in one for one in combatants) else {}
    session = fight("lancer", *combatants, dice=dice, **mapped | top)
    session.played = play(session, script)
    return session


def modifiers(session, action):
    return odds(session, action)[0].modifiers
