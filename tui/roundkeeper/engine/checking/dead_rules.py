"""Finds what nothing will read: a rule must never pass and then do nothing."""

from . import idle_actions, idle_figures, idle_traits, meanings, moments, unused
from .findings import Finding, Search
from .pieces import Checker
from .places import Site


def find(check: Checker, root: Site, beside: object) -> list[Finding]:
    """`check` has been through `root`. `beside` holds other tables that may name its parts."""
    search = Search(check, root, beside)
    meanings.look(search)  # First, since it notes what the expressions name.
    for part in (idle_actions, idle_traits, moments):
        part.look(search)
    if search.whole:
        idle_figures.look(search)
        unused.look(search)
    # What is a mistake already is not also said to do nothing.
    wrong = {problem.partition(": ")[0] for problem in check.problems}
    return [one for one in dict.fromkeys(search.found) if one.place not in wrong]
