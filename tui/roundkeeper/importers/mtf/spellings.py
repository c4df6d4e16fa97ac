"""MegaMek's names for weapons, ammo and equipment, as tables to look them up in."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...storage import files


class Bin(NamedTuple):
    weapon: str
    shots: int
    kind: str  # What follows the type in a bin's name.


class Spellings(NamedTuple):
    """The keys of the first three are squashed, and weapons are named as in the ruleset."""

    slots: dict[str, str]
    listed: dict[tuple[str, bool], str]  # By name, and whether the unit is a Clan one.
    bins: dict[str, Bin]
    called: dict[str, str]


def squashed(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()


@cache
def table() -> Spellings:
    made = Spellings({}, {}, {}, {})
    for name, row in files.read_toml(Path(__file__).with_name("weapons.toml")).items():
        called = made.called[name] = row.get("called", name)
        clan = row.get("clan", False)
        made.slots.update({squashed(word): name for word in row["slots"]})
        for word in map(squashed, (called, *row.get("listed", ()))):
            made.listed[word, clan] = name
            made.listed.setdefault((word, not clan), name)
        for key, words in row.get("bins", {}).items():
            shots, _, kind = key.partition(" ")
            for word in words:
                made.bins.setdefault(squashed(word), Bin(name, int(shots), kind))
    return made


# Each feature, and what the squashed name of its slots has in it. The first that fits counts.
_FEATURES = {
    "case-ii": r"^caseii$",
    "case": r"^case$",
    "ecm": r"ecm|watchdog|novacews|electronicwarfare",
    "c3": r"c3",
    "targeting-computer": r"^targetingcomputer$",
    "active-probe": r"probe$",
    "masc": r"^masc$",
    "supercharger": r"^supercharger",
    "artemis-iv": r"^artemisiv(fcs)?$",
    "artemis-v": r"^artemisv(fcs)?$",
    "improved-jump-jets": r"^improvedjumpjet$",
    "stealth-armor": r"^(vehicular)?stealth(armor)?$",
    "industrial-tsm": r"^industrial(tsm|triplestrengthmyomer)$",
    "tsm": r"^(tsm|triplestrengthmyomer)$",
    "endo-steel": r"^endo(steel|composite)",
    "ferro-lamellor": r"^ferrolamellor",
    "ferro-fibrous": r"^(light|heavy)?ferrofibrous",
    "pods": r"^(antipersonnelpods?(apods)?|apod)$",
    "coolant-pod": r"^coolantpod$",
    "ppc-capacitor": r"^ppccapacitor$",
    "apollo": r"^(mrm)?apollo",
    "partial-wing": r"^partialwing",
    "sponsons": r"sponson",
    "industrial-tools": r"^(backhoe|chainsaw|combine|dualsaw|buzzsaw|(heavyduty)?piledriver"
    r"|miningdrill|rockcutter|spotwelder|wreckingball|bulldozer)$",
    "utility-gear": r"cargo|hoist|searchlight|sealing|hitch|salvagearm|dumper|sprayer|ladder"
    r"|bridgelayer|ejectionseat|remotesensor|paramedic|^mash|fieldkitchen|fluidsuction"
    r"|fueltank|extendedfuel|chassismod|^(advanced|basic)firecontrol$",
}
_PATTERNS = {id: re.compile(text) for id, text in _FEATURES.items()}


def feature(key: str) -> str:
    """`key` is squashed, and has no IS or Clan before it."""
    return next((id for id, pattern in _PATTERNS.items() if pattern.search(key)), "")
