"""The shape of what a ruleset tells its opponents."""

from typing import Literal

import msgspec

from ..base.model import Formula, Model, Template

Wits = Literal["green", "regular", "veteran"]
WITS: dict[Wits, str] = {
    "green": "Goes for whoever is nearest, and takes no care.",
    "regular": "Does what looks best now.",
    "veteran": "Looks ahead, and knows when to take care. Slower to forecast.",
}


class Tactic(Model):
    """When an action is worth taking. An opponent takes the legal action that is worth most, and
    ends its turn when none is worth anything."""

    worth: Formula = ""
    """What the action is worth. Left out, it is `harm()` for an attack and `gain()` for a move. At
    0 the action is ruled out."""
    first: Formula = True
    """A test that is made once, before any target is tried."""
    target: Formula = True
    """A test of each target, made before any weapon is tried."""
    when: Formula = True
    """A test that is made last."""
    place: Formula = ""
    """A game's own function that says where to move."""
    windows: list[str] = []
    """The only windows in which a reaction is thought of."""
    why: Template = ""
    """The reason that the log gives."""
    stage: int = 0
    """Lower stages go first. Left out, it is 2 for a move and 4 for the rest."""
    values: dict[str, Formula] = {}
    """The action's parameters."""
    weapon: Formula = ""
    """Ranks the weapons, where that is not by their harm."""


class Veteran(Model):
    """How a veteran departs from its role."""

    caution: Formula = 0
    """Added to its role's caution."""
    guard: Formula = 0
    """Added to its role's guard."""
    press: Formula = 1
    """Scales its role's press."""
    target: Formula = 1
    """Scales how much it wants `target`."""
    effort: int = 60
    """How many decisions one look ahead may play out on copies of a fight of up to eight. A larger
    fight gets fewer, and 0 turns looking ahead off."""
    trust: float = 0
    """From 0 to 1, how far a look ahead goes by attacks' mean harm and not by their rolls. Use it
    only where previews give harm in the units of `toughness`."""


class Tactics(Model):
    """How opponents size up a fight. With no `[tactics]`, they close in and attack."""

    health: Formula = ""
    """The share of its health that is left, from 0 to 1. Left out, it is the roster's gauge."""
    toughness: Formula = ""
    """About how much more harm puts it out. Left out, it is the roster's gauge."""
    weapon: Formula = 1
    """A weapon's usual harm. It may read only `weapon` and the distance fact."""
    weapons: Formula = 1
    """How many weapons it uses in a turn."""
    ready: Formula = True
    """Whether `weapon` is of any more use in this fight."""
    hit: Formula = 1
    """Scales its harm against `target`."""
    speed: Formula = 4
    """How many hexes it moves in a turn."""
    rush: Formula = 0
    """How many hexes it can go and still make one attack, for the threat view."""
    goal: Formula = ""
    """In a scenario that runs itself, someone whom it wants to be next to."""
    farthest: int = 30
    """No weapon counts beyond this many hexes."""
    cover: float = 0.2
    """The share of harm that each point of cover or hindrance stops."""
    stride: float = 0
    """The share of harm that each hex moved avoids."""
    arc: Formula = 180
    """The degrees to either side within which it can attack."""
    rear: float = 1
    """Scales harm from behind."""
    front: Formula = 90
    """The degrees to either side beyond which harm to it counts as from behind."""
    exposed: Formula = 1
    """Scales harm to it in a hex that has no cover."""
    habit: Formula = ""
    """A game's own function that makes its commonest decisions sooner than weighing the tactics
    would. A house rule that changes `actions` or `tactics` turns it off."""
    veteran: Veteran = msgspec.field(default_factory=Veteran)
    """How a veteran departs from its role."""
    actions: dict[str, Tactic] = {}
    """A tactic for each action, by id or tag. An action with none is never used."""
    reactions: dict[str, Tactic] = {}
    """A tactic for each reaction, by id or tag. A reaction with none is never used."""
    features: Tactic | None = None
    """The tactic for any action or reaction of a feature that has no other and does not move."""
    choices: dict[str, Formula] = {}
    """What each option of a choice is worth, by its id."""


class Focus(Model):
    """What draws a role to a target."""

    near: float = 1
    """How much it counts that the target is near."""
    weak: float = 1
    """How much it counts that the target is weak."""
    dangerous: float = 1
    """How much it counts that the target is dangerous."""


class Role(Model):
    """A way of playing an opponent. Your own `roles.toml` has the same keys."""

    about: str = ""
    """A line for the list of roles."""
    usual_from: int | None = None
    """It is given to anyone with no role whose weapons are best from this many hexes."""
    press: float = 1
    """How keen it is to reach its weapons' distance."""
    caution: float = 0.3
    """How much harm to itself counts against the harm that it does."""
    guard: float = 0
    """How keen it is to stay near its friends."""
    objective: float = 1
    """How keen it is on objectives."""
    focus: Focus = msgspec.field(default_factory=Focus)
    """What draws it to a target."""
    prefers: dict[str, float] = {}
    """Scales the worth of actions by id or tag, as in `{ tech = 2 }`."""
    shaken_at: float = 0.3
    """It is shaken with less than this share of its health."""
    breaks_at: float = 0.25
    """When shaken, it flees once its side has less than this share of the foes' strength."""
