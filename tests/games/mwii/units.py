"""Fights for the BattleMech tests. A is a player who declares first; B, C and D are enemies."""

from playing import enemy, fight, odds, player


def gun(name, location, **more):
    return {"name": name, "location": location, **more}


def battle(a=None, b=None, *more, **top):
    """A, B and one more enemy for each further dict, in rising order of initiative."""
    others = [
        enemy(name, **{"initiative": 6 + place, **(stats or {})})
        for place, (name, stats) in enumerate(zip("BCD", [b, *more], strict=False))
    ]
    return fight("mwii", player("A", **{"initiative": 5, **(a or {})}), *others, **top)


def typed(a=None, b=None, *more, **top):
    return battle(a, b, *more, dice="typed", **top)


def needs(session, action):
    """The number that each roll of this attack would need, or why it is not made."""
    return [
        int(one.roll.split("+")[0]) if one.roll[0].isdigit() else one.roll
        for one in odds(session, action)
    ]


def armed(*weapons, **stats):
    return {"weapons": list(weapons), **stats}


# Lines that play out the rest of a round of two, from A's open turn, and open A's next.
NEXT_ROUND = "end\nturn B\nend\nturn A\n"


def field(*rows):
    """A map of 12x7 hexes whose top rows start like this; the rest is clear."""
    drawn = [row.replace(" ", "").ljust(12, ".") for row in rows]
    return {"terrain": "\n".join(drawn + ["." * 12] * (7 - len(rows)))}


def at(hex, facing, **stats):
    return {"hex": hex, "facing": facing, **stats}


def tank(*weapons, **stats):
    """40 tons, so 4 structure in each location, with Cruise 5."""
    armor = {"front": 30, "right": 20, "left": 20, "rear": 10, "turret": 25}
    guns = list(weapons) or [gun("Medium Laser", "turret")]
    return {"kind": "vehicle", "tonnage": 40, "walk": 5, "armor": armor, "weapons": guns, **stats}


def platoon(**stats):
    """28 auto-rifles on foot."""
    return {"kind": "infantry", "crew": 28, "squad_size": 7, **stats}
