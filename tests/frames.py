"""Short ways to field a Lancer build against plain NPCs, whose defences are 8."""

from playing import enemy, fight, play, player

GUN = {"name": "Gun", "damage": "4 kinetic", "range": 10}
BLADE = {"name": "Blade", "damage": "4 kinetic", "type": "melee"}
MAP = {"size": "24x9"}


def ada(frame, *systems, guns=(), **stats):
    """`guns` are the catalogue's weapons. With none, she has a plain Gun."""
    build = {"frame": frame, "systems": list(systems), "weapons": list(guns)}
    return player("Ada", build=build, **({} if guns else {"weapons": [GUN]}) | stats)


def ally(name="Bo", **stats):
    return player(name, **{"hp": 30, "heat_cap": 20, "weapons": [GUN]} | stats)


def npc(name="Rex", **stats):
    return enemy(name, **{"kind": "npc", "hp": 40, "heat_cap": 20, "weapons": [GUN]} | stats)


def played(script, *combatants, dice="typed", **top):
    """On a map if anyone has a hex."""
    if any("hex" in one for one in combatants):
        top = {"map": MAP} | top
    session = fight("lancer", *combatants, dice=dice, **top)
    session.played = play(session, script)
    return session
