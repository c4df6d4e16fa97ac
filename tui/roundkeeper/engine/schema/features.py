"""The shape of a feature: a talent, a trait, a piece of equipment. See docs/features.md."""

from typing import Literal

from ..base.model import Formula, Model
from .actions import Action, Parameter
from .traits import Condition, Traits

Support = Literal["automatic", "assisted", "narrative", "manual"]


class Counter(Model):
    size: Formula
    name: str = ""
    starts: Formula | None = None  # Left out: full.
    per: str = "fight"
    shown: Formula = True


class Feature(Traits):
    name: str = ""
    about: str = ""
    support: Support | None = None  # Left out: automatic if it has any rule, or else manual.
    tags: list[str] = []
    when: Formula = True
    switched: bool = False  # It is in play only while its holder has the condition of its id.
    uses: dict[str, Formula] = {}
    counters: dict[str, Counter] = {}
    actions: dict[str, Action] = {}
    hides: list[str] = []  # The ruleset's actions that are left off its holder's lists.
    parameters: dict[str, Parameter] = {}  # For its holder's actions with the tags in their `of`.
    conditions: dict[str, Condition] = {}  # They join the ruleset's, unless it has those ids.
