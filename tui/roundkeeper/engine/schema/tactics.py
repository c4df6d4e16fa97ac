"""The shape of what a ruleset tells its opponents. docs/solo.md explains every key."""

from typing import Literal

import msgspec

from ..base.model import Formula, Model

Wits = Literal["green", "regular", "veteran"]
WITS: dict[Wits, str] = {
    "green": "Goes for whoever is nearest, ignores cover, and misses its chances.",
    "regular": "Does what looks best now.",
    "veteran": "Looks ahead, and fights as one with its side. Slower to forecast.",
}


class Tactic(Model):
    """When an action is worth taking. The legal one worth most is taken, and none at 0."""

    worth: Formula = ""  # Left out: an attack's harm, or what a move gains.
    first: Formula = True  # Asked once, before any target is tried.
    target: Formula = True  # Asked of each target, before any weapon is.
    when: Formula = True
    place: Formula = ""  # A game's function that says where to go, in place of the usual survey.
    windows: list[str] = []  # For a reaction: the only ones in which it is thought of.
    why: str = ""
    stage: int = 0  # Lower stages go first. Left out: 2 for a move and 4 for the rest.
    values: dict[str, Formula] = {}
    weapon: Formula = ""  # Ranks weapons, where that is not by their harm.


class Tactics(Model):
    health: Formula = ""  # The share left, from 0 to 1. Left out: the roster's gauge.
    toughness: Formula = ""  # About how much more harm puts it out. Left out: the same.
    weapon: Formula = 1  # Its usual harm at the pair's distance. Reads nothing else.
    weapons: Formula = 1  # How many it uses in a turn.
    ready: Formula = True  # Whether `weapon` is of any more use in this fight.
    hit: Formula = 1  # Scales harm for this target.
    speed: Formula = 4  # Hexes in a turn.
    rush: Formula = 0  # Hexes that it can go and still make one attack, where that is more.
    goal: Formula = ""  # Someone whom it wants to be next to, whatever else draws it.
    farthest: int = 30  # No weapon is worth anything beyond this many hexes.
    cover: float = 0.2  # The share of harm that each point of cover or hindrance stops.
    stride: float = 0  # The share of harm that each hex moved avoids.
    arc: Formula = 180  # Degrees to either side within which it can attack.
    rear: float = 1  # Scales harm from behind.
    front: Formula = 90  # Degrees to either side beyond which harm to it counts as from behind.
    exposed: Formula = 1  # Scales harm to it in a hex that has no cover.
    actions: dict[str, Tactic] = {}  # By action or tag.
    reactions: dict[str, Tactic] = {}
    features: Tactic | None = None  # For a feature's action or reaction that has no other.
    choices: dict[str, Formula] = {}  # What each option of a choice is worth.


class Focus(Model):
    """What draws a role to a target."""

    near: float = 1
    weak: float = 1
    dangerous: float = 1


class Role(Model):
    about: str = ""
    usual_from: int | None = None  # For anyone with no role whose weapons like this distance.
    press: float = 1  # How keen it is to reach its weapons' distance.
    caution: float = 0.3  # How much harm to itself counts against harm that it does.
    guard: float = 0  # How keen it is to stay near its friends.
    objective: float = 1
    focus: Focus = msgspec.field(default_factory=Focus)
    prefers: dict[str, float] = {}  # Scales the worth of actions, by id or tag.
    shaken_at: float = 0.3  # It flees with less than this share of its health,
    breaks_at: float = 0.25  # once its side has less than this share of the foes' strength.
