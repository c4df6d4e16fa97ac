"""Finds what a ruleset defines and no rule names: most often, a name that is misspelt."""

from collections import Counter
from collections.abc import Collection, Iterable

from ..base.errors import unknown
from ..base.loading import nearest
from ..base.text import is_number, slug
from ..schema.actions import Action, ActionType
from ..schema.instructions import Choice
from ..schema.traits import Modifier
from .domains import Domains
from .findings import Search
from .places import Site, spoken


def look(search: Search) -> None:
    file, root = search.file, search.root
    search.name("fact", *search.named.get("name to set", ()))
    search.name("fact", *(id for id, fact in file.facts.items() if fact.of or fact.mapped))
    search.name("mark", *search.named.get("name to set", ()))
    for table, what, fix in (
        ("attacks", "attack", "give it to an action as its attack"),
        ("settings", "setting", "read it in a formula as setting.{}"),
        ("facts", "fact", "read it in a formula as pair.{}"),
        ("formulas", "name", "use it in an expression"),
        ("hooks", "hook", "add it up in a formula with bonus('{}')"),
        ("tables", "table", "read it in a formula with lookup('{}', …)"),
        ("refresh", "span", "give it to a pool, a limit or some uses"),
    ):
        for id in _unnamed(search, what, getattr(file, table)):
            if table != "refresh" or id not in ("turn", "fight", "round", "own-turn"):
                _say(search, root, f"{table}.{id}", id, fix.format(id), getattr(file, table))
    # To be a modifier's hook is not to be rolled.
    mentions = [one for one in search.check.mentions if not one[0].endswith(".rolls")]
    search.named["roll"] = {id for _, what, id in mentions if what == "roll"}
    for id in _unnamed(search, "roll", file.rolls):
        fix = "name it in an attack, a roll instruction or order.opening"
        _say(search, root, f"rolls.{id}", id, fix, file.rolls)
    for what, listed in (("mark", file.marks), ("event", file.events)):
        for id in _unnamed(search, what, listed):
            search.add(root, f"{what}s", f"no rule uses {id!r}; use it, or take it out", id)
    _tags(search)
    _groups(search)
    _entries(search)
    _choices(search)


def _unnamed(search: Search, what: str, ids: Iterable[str]) -> list[str]:
    named, domains = search.named.get(what, set()), Domains(search)
    plain, open_ended = set(map(slug, named)), [text for text in named if "{" in text]
    return [
        id
        for id in ids
        if slug(id) not in plain and not any(domains.can_be(text, id) for text in open_ended)
    ]


def _say(search: Search, site: Site, key: str, id: str, fix: str, others: Collection[str]) -> None:
    near = nearest(id, [other for other in others if other != id], 0.8)
    fix = f"did you mean {near!r}? If not, {fix}" if near else fix
    search.add(site, key, f"no rule uses it; {fix}, or take it out", id)


def _tags(search: Search) -> None:
    """A tag that several actions share is there for house rules; a lone one is likely a slip."""
    search.name("tag", *(tag for role in search.file.roles.values() for tag in role.prefers))
    used = sorted(search.named.get("tag", ()))
    listed: list[tuple[Site, Action | ActionType]] = [
        *search.each(Action),
        *search.each(ActionType),
    ]
    carried = Counter(tag for _, tagged in listed for tag in tagged.tags)
    for site, tagged in listed:
        for tag in _unnamed(search, "tag", [tag for tag in tagged.tags if carried[tag] == 1]):
            near = nearest(tag, used)
            fix = f"did you mean {near!r}?" if near else "name it in a rule, or take it out"
            search.add(site, "tags", f"no rule picks actions out by {tag!r}; {fix}", tag)


def _groups(search: Search) -> None:
    grouped = [(site, one.group) for site, one in search.each(Modifier) if one.group]
    groups = [group for _, group in grouped]
    for site, group in grouped:
        # A rule of a condition or a feature can meet itself, from two of those who have it.
        if groups.count(group) == 1 and site.parent is search.root:
            near = nearest(group, set(groups) - {group})
            fix = f"did you mean {near!r}?" if near else "put another in it, or take it out"
            search.add(site, "group", f"no other modifier is in the group {group!r}; {fix}", group)


def _keys(search: Search) -> set[str]:
    """The words by which a game's procedures might look an entry up."""
    file = search.file
    words = [getattr(site.table, "choices", []) for site in search.sites.values() if site.id]
    results = [list(one.values()) if isinstance(one, dict) else one for one in file.tables.values()]
    ids = [site.id for site, _ in search.each(Action)]
    return spoken([words, results, ids, [*file.kinds, *file.conditions, *file.damage.types]])


def _entries(search: Search) -> None:
    keys = _keys(search) if search.game else set()
    for id, rows in search.file.tables.items():
        if not isinstance(rows, dict) or not (search.game or f"entry of {id}" in search.named):
            continue
        for entry in _unnamed(search, f"entry of {id}", rows):
            if slug(entry) not in keys and not is_number(entry):
                _say(search, search.root, f"tables.{id}.{entry}", entry, "look it up", rows)


def _choices(search: Search) -> None:
    """What an opponent can be asked to choose between."""
    file = search.file
    known = [degree.name for roll in file.rolls.values() for degree in roll.degrees]
    known += [choice.name for _, choice in search.each(Choice)]
    if not any("{" in name for name in known):
        for id in file.tactics.choices:
            if id not in (*known, "table") and not is_number(id):
                text = f"no choice has this option: {unknown('option', id, known)}"
                search.add(search.sites["tactics"], f"choices.{id}", text, id)
