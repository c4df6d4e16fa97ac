"""The keys of features, conditions and their rules that do nothing as they stand."""

from ..base.errors import unknown
from ..base.text import slug
from ..ruleset.kits import Source, support
from ..schema.actions import Action
from ..schema.features import Feature
from ..schema.instructions import Instruction
from ..schema.traits import Aura, Change, Condition, Modifier, Reroll, Rule, Traits, Trigger
from .domains import Domains, literals, parsed
from .findings import Search, nothing
from .places import Site

_RULES = (*Traits.__struct_fields__, "actions", "parameters", "hides")


def look(search: Search) -> None:
    for site, traits in search.each(Traits):
        if not traits.bars:
            search.idle(site, "allows", "it only makes exceptions to its own bars", "use waives")
        for id in traits.waives:
            if id not in search.file.limits and not _bars(search, id.partition(":")[0]):
                search.add(site, "waives", nothing(f"{id!r} bars no action", "use immune"))
    for site, condition in search.each(Condition):
        _condition(search, site, condition)
    for site, feature in search.each(Feature):
        _feature(search, site, feature)
    for site, rule in search.each(Rule):
        _rule(search, site, rule)
    for site, spender in _spenders(search):
        if spender.spends is True and not getattr(site.nearest(Feature), "uses", None):
            fix = "give its feature uses, or name a pool: spends = { ID = 1 }"
            search.add(site, "spends", f"there are no uses to spend; {fix}")
    for site, change in search.each(Change):
        _change(search, site, change)
    for site, aura in search.each(Aura):
        if aura.who == "attacker":
            search.idle(site, "who", "nobody is an attacker here", "pick another relation")


def _spenders(search: Search) -> list[tuple[Site, Rule | Action]]:
    return [*search.each(Rule), *search.each(Action)]


def _bars(search: Search, id: str) -> bool:
    conditions = search.rules.conditions
    brought = search.rules.implied.get(id, ())
    return id not in conditions or any(conditions[one].bars for one in brought if one in conditions)


def _condition(search: Search, site: Site, condition: Condition) -> None:
    if not condition.when or not site.given("triggers", "on_apply", "on_expire", "grants"):
        return
    domains = Domains(search)
    given = [text for _, do in search.each(Instruction) for text in (do.apply, do.zone) if text]
    given += [aura.apply for _, aura in search.each(Aura)]
    if not any(domains.can_be(text, site.id) for text in given):
        cause = "a condition that holds by its when is never applied"
        for key in site.given("triggers", "on_apply", "on_expire", "grants"):
            search.add(site, key, nothing(cause, "move it to [triggers]"), site.id)


def _is_named(search: Search, id: str, *whats: str) -> bool:
    domains = Domains(search)
    named = [text for what in whats for text in search.named.get(what, ())]
    return any(domains.can_be(text, id) for text in named) or slug(id) in search.elsewhere


def _feature(search: Search, site: Site, feature: Feature) -> None:
    source = Source(site.id, "", feature)
    if not (read := search.reads.feature_tags):
        search.idle(site, "tags", "this game picks no feature out by a tag")
    for tag in feature.tags if read else ():
        if tag not in read:
            search.add(site, "tags", f"nothing reads it: {unknown('tag', tag, read)}")
    for id in [*source.uses, *feature.counters]:
        if id in search.file.pools:
            key = "uses" if id in source.uses else f"counters.{id}"
            search.add(site, key, f"the ruleset's pool {id!r} hides it; pick another id")
    if support(feature) != "automatic":
        return
    by_hand = 'say support = "assisted" if the table keeps count'
    spenders = _spenders(search)
    spent = any(one.spends is True and at.nearest(Feature) is feature for at, one in spenders)
    if not spent and not any(_is_named(search, id, "pool", "name to set") for id in source.uses):
        search.idle(site, "uses", "nothing spends them", f"add spends = true to a rule, {by_hand}")
    for id in feature.counters:
        if not _is_named(search, id, "pool", "name to set"):
            search.add(site, f"counters.{id}", nothing("no rule reads or changes it", by_hand))
    if site.id in search.reads.features:
        return
    if not site.given(*_RULES, "tags") and not _is_named(
        search, site.id, "feature", "condition", "pool"
    ):
        fix = 'give it one, or say support = "manual" or "narrative"'
        search.add(site, "support", f"it is not automatic, since it has no rule; {fix}")


def _rule(search: Search, site: Site, rule: Rule) -> None:
    in_feature = site.parent is not None and isinstance(site.parent.table, Feature)
    if not in_feature:
        search.idle(site, "optional", "only a feature's rule can be declined", "move it to one")
    if not rule.limit:
        search.idle(site, "each shares", "the rule has no limit to count", "add one")
    if isinstance(rule, Trigger):
        if not (rule.do or rule.spends or in_feature):
            search.add(site, "do", nothing("it has no instructions", "give it some"))
        if not (in_feature and (rule.optional or site.given("within", "beyond"))):
            search.idle(site, "prompt", "the trigger is never offered", "add optional = true")
    elif isinstance(rule, Modifier):
        if set(rule.rolls).isdisjoint(search.reads.typed_at):
            search.idle(
                site, "type", "no bonus here has a type of its own", "deal it with a trigger"
            )
    elif isinstance(rule, Reroll):
        _reroll(search, site, rule)
    else:
        search.idle(site, "by within beyond", "only its holder's own actions can be free")
        search.idle(site, "optional", "a free action is always its holder's choice")


def _reroll(search: Search, site: Site, rule: Reroll) -> None:
    if rule.add:
        search.idle(site, "becomes keep", "add changes no die", "give it a reroll of its own")
    sides = int(rule.die[1:]) if rule.die[1:].isdecimal() else 1000
    for face in rule.only:
        if not 1 <= face <= sides:
            search.add(
                site, "only", f"no {rule.die or 'die'} shows {face}; give a face that it has"
            )
    if rule.most < 0:
        search.add(site, "most", "must be 1 or more; leave it out to mean all the dice")


def _change(search: Search, site: Site, change: Change) -> None:
    owner, _, id = change.stat.rpartition(".")
    stat = (search.file.weapon_stats if owner else search.file.stats).get(id)
    if stat is None:
        return
    if not site.given("add", "becomes"):
        search.add(site, "", nothing("it has neither add nor becomes", "give it one"))
    is_number = isinstance(stat.default, int | float) and not isinstance(stat.default, bool)
    if not is_number:
        search.idle(site, "most", f"{id} is no number")
    if isinstance(stat.default, list):
        if change.add and not isinstance(change.add, list | str):
            search.add(site, "add", f'{id} is a list; give a list of words, like ["one"]')
    elif not is_number:
        search.idle(site, "add", f"{id} is neither a number nor a list", "use becomes")
    elif isinstance(change.add, list) or literals(parsed(str(change.add))):
        search.add(site, "add", f"{id} is a number; give a number to add")
    words = literals(parsed(change.becomes)) if isinstance(change.becomes, str) else None
    plain = change.becomes is not None and not isinstance(change.becomes, str)
    if (words and not isinstance(stat.default, str)) or (plain and not _fits(change, stat.default)):
        search.add(site, "becomes", f"that is not of {id}'s type; give one like {stat.default!r}")
    for word in words or () if stat.choices else ():
        if word not in (*stat.choices, stat.default):
            search.add(site, "becomes", unknown(id, word, stat.choices))


def _fits(change: Change, default: object) -> bool:
    same = isinstance(change.becomes, bool) == isinstance(default, bool)
    return same and isinstance(default, int | float)
