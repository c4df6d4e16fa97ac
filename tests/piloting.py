"""Pilots for trying talents. A mech has 10 HP, Evasion 8, Heat Cap 6, Speed 4 and no bonuses."""

from playing import odds, player
from sparring import BLADE, GUN

PISTOL = GUN | {"name": "Pistol", "size": "auxiliary", "range": 5}
KNIFE = BLADE | {"name": "Knife", "size": "auxiliary"}
MAUL = BLADE | {"name": "Maul", "damage": "7 kinetic", "size": "heavy"}
CANNON = GUN | {"name": "Cannon", "type": "cannon", "size": "heavy", "damage": "8 kinetic"}
LAUNCHER = GUN | {"name": "Launcher", "type": "launcher"}
NEXUS = GUN | {"name": "Nexus", "type": "nexus"}
SHOTGUN = GUN | {"name": "Shotgun", "type": "cqb", "range": 5, "threat": 3}

# The chances of beating Evasion 8, by net accuracy.
_CHANCES = {-3: 0.4021, -2: 0.4264, -1: 0.475, 0: 0.65, 1: 0.825, 2: 0.8736, 3: 0.8979}


def pilot(*items, weapons=(GUN, BLADE), name="Ada", **stats):
    """A talent's rank, such as 'ace-2', brings those below it."""
    features = []
    for item in items:
        talent, _, rank = item.rpartition("-") if isinstance(item, str) else ("", "", "")
        ranks = range(1, int(rank) + 1) if rank.isdigit() else ()
        features += [f"{talent}-{n}" for n in ranks] or [item]
    return player(name, features=features, weapons=list(weapons), **stats)


def accuracy(session, action):
    """The net accuracy of each attack roll, as its odds tell it."""
    nets = {chance: net for net, chance in _CHANCES.items()}
    return [nets[round(float(one.chance), 4)] for one in odds(session, action)]
