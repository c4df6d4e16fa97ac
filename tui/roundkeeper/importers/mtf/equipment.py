"""What a slot's name stands for, under each of MegaMek's spellings."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from ...engine.base.text import printable
from ...games.mwii import body
from . import spellings
from .spellings import squashed

Kind = Literal["part", "double", "weapon", "ammo", "feature", "unknown", "unknown-ammo"]


class Item(NamedTuple):
    kind: Kind
    name: str  # As in the ruleset; for ammo, its weapon's; for a feature, its id.
    rear: bool = False
    amount: int = 0  # A bin's shots, where its name tells them; a double sink's slots.
    half: bool = False
    load: str = ""  # A bin's kind of ammo, such as 'Cluster'.
    label: str = ""  # A feature, as the file has it.


_ACTUATORS = ("Upper Arm", "Lower Arm", "Hand", "Upper Leg", "Lower Leg", "Foot")
_PARTS = {
    **{
        squashed(name): name
        for name in (
            *("Engine", "Gyro", "Cockpit", "Sensors", "Life Support", "Shoulder", "Hip"),
            *(*_ACTUATORS, body.SINK, body.JET),
        )
    },
    **{squashed(f"{name} Actuator"): name for name in _ACTUATORS},
    "empty": body.EMPTY,
    "": body.EMPTY,
    "fusionengine": "Engine",
    "singleheatsink": body.SINK,
}
MELEE = ("Hatchet", "Sword", "Retractable Blade", "Mace")
_OTHER_WEAPONS = {squashed(name): name for name in MELEE} | {"mg": "Machine Gun"}
_MOUNTING = re.compile(
    r" ?\((r|t|st|pt|split|omnipod|armored|fixed)\)|:size:.*|:omni", re.IGNORECASE
)
_SPHERE = re.compile(r"^(IS ?|is )")
_CLAN = re.compile(r"^(CL ?|Clan ?)")
_AMOUNT = re.compile(r"\(([0-9]{1,3})\)|\b(half|full)\b|\(1/2 ton\)", re.IGNORECASE)
_GUIDED = re.compile(r"(?:\(Clan\) )?(Artemis V|Artemis|Narc)-capable", re.IGNORECASE)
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


def _prefixed(key: str) -> tuple[str, bool | None]:
    """What follows any IS or Clan, and whether that said Clan."""
    found = re.match(r"(is|clan(?!ti)|cl)?(.*)", key)
    assert found
    return found[2], None if not found[1] else found[1] != "is"


def _weapon(name: str, clan: bool) -> str:
    key, known = squashed(name), spellings.table()
    if found := known.slots.get(key) or known.listed.get((key, clan)):
        return found
    bare, said = _prefixed(key)
    clan = clan if said is None else said
    return (
        known.slots.get(("cl" if clan else "is") + bare)
        or known.listed.get((bare, clan))
        or _OTHER_WEAPONS.get(bare)
        or ("" if clan else known.slots.get(bare, ""))
    )


def _ammo(name: str, clan: bool) -> Item:
    bins = spellings.table().bins
    if bin := bins.get(squashed(name)):
        return Item("ammo", bin.weapon, amount=bin.shots, load=bin.kind)
    amounts = list(_AMOUNT.finditer(name))
    shots = next((int(found[1]) for found in amounts if found[1]), 0)
    half = any(found[0].lower() in ("half", "(1/2 ton)") for found in amounts)
    guide = found[1].title() if (found := _GUIDED.search(name)) else ""
    plain = _AMOUNT.sub("", _GUIDED.sub("", name))
    if bin := bins.get(squashed(plain)):
        shots = shots or bin.shots // (1 + half)
        return Item("ammo", bin.weapon, amount=shots, load=f"{bin.kind} {guide}".strip())
    fed = re.sub("(?i)ammo", " ", plain).strip()
    if weapon := _weapon(fed, clan) or _weapon(f"{fed} Rifle", clan):
        return Item("ammo", weapon, amount=shots, half=half, load=guide)
    return Item("unknown-ammo", _readable(fed), amount=shots)


@lru_cache(maxsize=8192)
def identify(line: str, clan: bool = False) -> Item:
    """`clan` settles a name that both technologies use."""
    line = line[:200]
    rear = "(r)" in line.lower()
    name = _MOUNTING.sub("", line).strip()
    key = squashed(name)
    bare = _prefixed(key)[0]
    if part := _PARTS.get(key) or (bare and _PARTS.get(bare)):
        return Item("part", part)
    if "|" in name:
        return Item("unknown", _readable(name), rear)
    if weapon := _weapon(name, clan):
        return Item("weapon", weapon, rear)
    if re.fullmatch(r"(double|laser)heatsink", bare):
        return Item("double", body.DOUBLE_SINK, amount=2 if key[0] in "cl" else 3)
    if re.match(r"comm(unication)?s(equipment|gear)", bare):
        return Item("part", "Communications Equipment")
    if "ammo" in key or key in spellings.table().bins:
        return _ammo(name, clan)
    if id := spellings.feature(bare):
        return Item("feature", id, label=_readable(name))
    return Item("unknown", _readable(name), rear)


def called(name: str) -> str:
    """A weapon's name on a unit, which is the same for both technologies."""
    return spellings.table().called.get(name, name)


@lru_cache(maxsize=8192)
def likeness(name: str) -> str:
    """Equal for the slots' and the weapon list's names of one thing: 'LBXAC 10', 'LB 10-X AC'."""
    return "".join(sorted(squashed(_CLAN.sub("", name))))


def feeds(ammo: str, weapon: str) -> bool:
    """Whether unknown ammo is named for this weapon, as 'Gauss' is for 'Gauss Rifle'."""
    return likeness(weapon) in (likeness(ammo), likeness(f"{ammo} Rifle"), likeness(f"{ammo} AC"))


def looks_like_a_weapon(name: str) -> bool:
    return "|" not in name and bool(_LIKE_A_WEAPON.search(name))
