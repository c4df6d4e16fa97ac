"""The shape of a feature: a talent, a trait, a piece of equipment."""

from typing import Literal

from ..base.model import Formula, Model
from .actions import Action, Parameter
from .traits import Condition, Traits

Support = Literal["automatic", "assisted", "narrative", "manual"]


class Counter(Model):
    """A counter is a pool, so `left`, `spend`, `spends`, `cost` and `set = "pool.ID"` reach it from
    any of its holder's features. It stays between 0 and its size. Where two features have the same
    counter, the later one's keys count."""

    size: Formula
    """The most that it holds."""
    name: str = ""
    """The name on its meter."""
    starts: Formula | None = None
    """What it holds at first. Left out, it starts full."""
    per: str = "fight"
    """The span after which it starts again."""
    shown: Formula = True
    """Whether it has a meter."""


class Feature(Traits):
    """Something that only some combatants have, such as a talent, a trait or a piece of gear."""

    name: str = ""
    """The name that is shown."""
    about: str = ""
    """What it does, for the card."""
    support: Support | None = None
    """How much of it the app does. `automatic` is all of it. With `assisted` the app prompts and
    pays, and the GM finishes. `narrative` has no effect in a fight, and `manual` is left to the GM.
    Left out, it is `automatic` if the feature has any rule, and otherwise `manual`."""
    tags: list[str] = []
    """Words by which a game's procedures pick it out. Its actions have each as the tag
    `from-WORD`."""
    when: Formula = True
    """It is in play only while this holds."""
    switched: bool = False
    """It is in play only while on. Being on is a condition with the feature's id, so `apply`,
    `clear`, `has` and durations all work. While it is off it hears of nothing, and only an action
    that applies it can be taken."""
    uses: dict[str, Formula] = {}
    """How many uses it has, by span, as in `{ round = 1 }`. They are a pool with the feature's id,
    and a second span's pool is `ID-SPAN`."""
    counters: dict[str, Counter] = {}
    """Numbers of its own."""
    actions: dict[str, Action] = {}
    """The actions that it grants. One with the id of a ruleset's action takes that action's
    place."""
    hides: list[str] = []
    """Ids of the ruleset's actions that its holder's lists leave out, and that are never offered to
    it. A script can still take one on its turn. An action that has one of these ids as a tag takes
    its place in the list."""
    parameters: dict[str, Parameter] = {}
    """Choices that it adds to its holder's actions, each for those with a tag in its `of`."""
    conditions: dict[str, Condition] = {}
    """Conditions that come with it, in a ruleset only. An entry of `[conditions]` with the same id
    comes first, so a new feature never changes an old house rule."""
