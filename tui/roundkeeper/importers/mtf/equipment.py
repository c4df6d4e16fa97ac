"""What a slot's name stands for, under each of MegaMek's spellings."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from ...engine.base.text import printable
from ...games.mwii import body

Kind = Literal["part", "double", "weapon", "ammo", "unknown", "unknown-ammo"]


class Item(NamedTuple):
    kind: Kind
    name: str  # For ammo, its type.
    rear: bool = False
    amount: int = 0  # A bin's shots, where its name tells them; a double sink's slots.
    half: bool = False


def _squashed(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()


_ACTUATORS = ("Upper Arm", "Lower Arm", "Hand", "Upper Leg", "Lower Leg", "Foot")
_PARTS = {
    **{
        _squashed(name): name
        for name in (
            *("Engine", "Gyro", "Cockpit", "Sensors", "Life Support", "Shoulder", "Hip"),
            *(*_ACTUATORS, body.SINK, body.JET),
        )
    },
    **{_squashed(f"{name} Actuator"): name for name in _ACTUATORS},
    "empty": body.EMPTY,
    "": body.EMPTY,
    "fusionengine": "Engine",
    "singleheatsink": body.SINK,
    "improvedjumpjet": body.JET,
}
_WEAPONS = {
    **{
        _squashed(name): name
        for name in (
            *(f"{size} Laser" for size in ("Small", "Medium", "Large")),
            *(f"AC/{size}" for size in (2, 5, 10, 20)),
            *(f"SRM {size}" for size in (2, 4, 6)),
            *(f"LRM {size}" for size in (5, 10, 15, 20)),
            *("PPC", "Flamer", "Vehicle Flamer", "Machine Gun", "Hatchet"),
        )
    },
    **{f"autocannon{size}": f"AC/{size}" for size in (2, 5, 10, 20)},
    "particlecannon": "PPC",
    "mg": "Machine Gun",
    "flamervehicle": "Vehicle Flamer",
}
_MOUNTING = re.compile(r" ?\((r|t|split|omnipod|armored|fixed)\)|:size:.*", re.IGNORECASE)
_SPHERE = re.compile(r"^(IS ?|is )")
_CLAN = re.compile(r"^(CL ?|Clan ?)")
_AMOUNT = re.compile(r"\(([0-9]{1,3})\)|\b(half|full)\b|\(1/2 ton\)", re.IGNORECASE)
# Any launcher fires these as it does plain rounds.
_PLAIN_ROUNDS = re.compile(r"(\(Clan\) )?(Artemis( V)?|Narc)-capable", re.IGNORECASE)
_WORD_ENDS = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z]|[0-9])")
_LIKE_A_WEAPON = re.compile(
    r"laser(?!.*(sink|insulator))|ppc(?!.*capacitor)|gauss|cannon|rifle|flamer|launcher"
    r"|machine ?gun|(ac|[lsm]r[mt]|atm|mml|hag)\W?[0-9]|\b[lh]?mg$",
    re.IGNORECASE,
)
_LONGEST = 60


def _readable(name: str) -> str:
    """'CLERLargeLaser' as 'Clan ER Large Laser'."""
    bare = _CLAN.sub("", _SPHERE.sub("", name))
    words = " ".join(_WORD_ENDS.sub(" ", bare).split()).strip(" -")
    return printable(("Clan " * bool(_CLAN.match(name)) + words).strip())[:_LONGEST] or "Unnamed"


def _look_up(name: str, known: dict[str, str]) -> str:
    key = _squashed(name)
    return known.get(key) or known.get(key.removeprefix("is"), "")


@lru_cache(maxsize=8192)
def identify(line: str) -> Item:
    line = line[:200]
    rear = "(r)" in line.lower()
    name = _MOUNTING.sub("", line).strip()
    if part := _look_up(_CLAN.sub("", name), _PARTS):
        return Item("part", part)
    if weapon := _look_up(name, _WEAPONS):
        return Item("weapon", weapon, rear)
    key = _squashed(name)
    if re.fullmatch(r"(is|cl|clan)?(double|laser)heatsink", key):
        return Item("double", body.DOUBLE_SINK, amount=2 if key[0] in "cl" else 3)
    if re.match(r"(is)?comm(unication)?s(equipment|gear)", key):
        return Item("part", "Communications Equipment")
    if "ammo" not in key or "|" in name:
        return Item("unknown", _readable(name), rear)
    amounts = list(_AMOUNT.finditer(name))
    shots = next((int(found[1]) for found in amounts if found[1]), 0)
    half = any(found[0].lower() in ("half", "(1/2 ton)") for found in amounts)
    fed = re.sub("(?i)ammo", " ", _AMOUNT.sub("", _PLAIN_ROUNDS.sub("", name))).strip()
    if weapon := _look_up(fed, _WEAPONS):
        return Item("ammo", weapon, amount=shots, half=half)
    return Item("unknown-ammo", _readable(fed), amount=shots)


@lru_cache(maxsize=8192)
def likeness(name: str) -> str:
    """Equal for the slots' and the weapon list's names of one thing: 'LBXAC 10', 'LB 10-X AC'."""
    key = _squashed(_CLAN.sub("", name))
    return "".join(sorted(_squashed(_WEAPONS.get(key, key))))


def feeds(ammo: str, weapon: str) -> bool:
    """Whether unknown ammo is named for this weapon, as 'Gauss' is for 'Gauss Rifle'."""
    return likeness(weapon) in (likeness(ammo), likeness(f"{ammo} Rifle"), likeness(f"{ammo} AC"))


def looks_like_a_weapon(name: str) -> bool:
    return "|" not in name and bool(_LIKE_A_WEAPON.search(name))
