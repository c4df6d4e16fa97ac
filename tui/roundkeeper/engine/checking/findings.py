"""What passes every check of its names, and that nothing will read."""

from functools import cached_property
from typing import Any, NamedTuple

from ..base.model import Model
from ..base.text import slug
from ..ruleset import hooks
from ..schema import actions, instructions, ruleset, traits
from ..schema.features import Feature
from .pieces import Checker
from .places import M, Site, inside, sites, spoken

_OF_RULES = ("by", "within", "of", "optional", "spends", "limit", "each", "beyond", "shares")
_OF_INSTRUCTIONS = ("by", "mine", "values", "from_", "toward", "shape", "most", "terrain", "solid")
_VERBS = instructions.VERBS[instructions.VERBS.index("select") :]
# The keys that the first release did not have. No file that it loaded can hold one, so a finding
# there may refuse the file; any other is only a warning.
_LATER: dict[type[Model], tuple[str, ...]] = {
    ruleset.RulesetFile: ("features", "formulas", "hooks", "summons"),
    ruleset.Refresh: ("of",),
    ruleset.Setting: ("set_up",),
    actions.Action: ("also", "spends", "place"),
    actions.Pool: ("starts", "shared"),
    instructions.Instruction: (
        *_VERBS,
        "do",
        "then",
        "weapon",
        "place",
        "within",
        "who",
        *_OF_INSTRUCTIONS,
    ),
    traits.Trigger: (*_OF_RULES, "prompt"),
    traits.Modifier: (*_OF_RULES, "do", "type"),
    traits.Condition: (
        "modifiers",
        "rerolls",
        "frees",
        "changes",
        "auras",
        "waives",
        "immune",
        "forbids",
        "gives",
    ),
}


class Finding(NamedTuple):
    place: str
    text: str  # The cause and the fix.
    refuses: bool = False
    # It holds only if nothing else, such as a combatant or a game's procedures, names this.
    unless_named: str = ""

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


def _is_later(site: Site, key: str) -> bool:
    for one in site.lineage():
        if isinstance(one.table, Feature) or key in _LATER.get(type(one.table), ()):
            return True
        key = one.key
    return False


def has_later_keys(root: Site) -> bool:
    return any(site.given(*_LATER.get(type(site.table), ())) for site in sites(root))


class Search:
    """One search through a ruleset, or through a combatant's own action or feature."""

    def __init__(self, check: Checker, root: Site, beside: object) -> None:
        self.check, self.rules, self.file = check, check.rules, check.rules.file
        self.root, self._beside = root, beside
        self.whole = root.table is self.file
        self.game = self.file.procedures.module
        self.reads = hooks.reads(self.game)
        self.sites = {site.place: site for site in sites(root)}
        self._each: dict[type, list[tuple[Site, Any]]] = {}
        self.found: list[Finding] = []
        # By kind of thing, the ids that rules name. Text to fill in is kept as it is.
        self.named: dict[str, set[str]] = {}
        for _, what, id in check.mentions:
            self.name(what, id)

    def name(self, what: str, *ids: str) -> None:
        self.named.setdefault(what, set()).update(ids)

    def each(self, model: type[M]) -> list[tuple[Site, M]]:
        if model not in self._each:
            listed = self.sites.values()
            self._each[model] = [(at, at.table) for at in listed if isinstance(at.table, model)]
        return self._each[model]

    def site_of(self, place: str) -> tuple[Site, str]:
        """The table that holds a place, and the rest of the place from there."""
        head = place
        while head not in self.sites and head:
            head = head.rpartition(".")[0]
        return self.sites.get(head, self.root), place[len(head) :].lstrip(".")

    @cached_property
    def elsewhere(self) -> set[str]:
        """The words of the rules that this search does not see: combatants', and broken ones."""
        summoned = [one.combatant for _, one in self.each(instructions.Summon)]
        return spoken([summoned, self._beside, self.check.unreadable])

    def add(self, site: Site, key: str, text: str, unless_named: str = "") -> None:
        if not unless_named or slug(unless_named) not in self.elsewhere:
            refuses = not unless_named and _is_later(site, key.partition(".")[0])
            self.found.append(Finding(inside(site.place, key), text, refuses, slug(unless_named)))

    def idle(self, site: Site, keys: str, cause: str, fix: str = "") -> None:
        """Each of these keys, if it is given, does nothing."""
        for key in site.given(*keys.split()):
            self.add(site, key, nothing(cause, fix))


def nothing(cause: str, fix: str = "") -> str:
    return f"does nothing, since {cause}; {f'{fix}, or ' if fix else ''}take it out"
