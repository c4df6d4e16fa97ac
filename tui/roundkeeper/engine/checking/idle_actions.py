"""The keys of actions, instructions, limits and tactics that do nothing as they stand."""

from functools import cache
from typing import get_type_hints

from ..base.errors import Mistake, unknown
from ..base.text import match
from ..ruleset.rules import COMPLETERS, ActionRule
from ..runtime import registry
from ..runtime.payloads import Called
from ..schema.actions import Action, Limit, Parameter, Pool
from ..schema.features import Feature
from ..schema.instructions import VERBS, Instruction
from ..schema.maps import Moves
from ..schema.ruleset import Roll
from ..schema.tactics import Role, Tactic
from .findings import Search, nothing
from .meanings import unseen
from .places import Site

# Besides `when` and `each`, the keys that each verb reads. One not listed reads only `to`.
_READS = {
    "say": "",
    "cancel": "",
    "apply": "to by value note until whose tied",
    "clear": "to by mine",
    "reduce": "to value",
    "set": "to value",
    "spend": "to value",
    "damage": "to by type",
    "heal": "to by type",
    "roll": "to by then",
    "call": "to by value note then",
    "select": "to note do place shape toward from_",
    "choose": "to note",
    "dice": "to note do",
    "take": "to by weapon values toward",
    "summon": "to until tied place",
    "zone": "to by value until whose tied place within who shape toward from_ most terrain solid",
    "event": "to by",
    "lift": "to place",
    "push": "to by from_ toward then",
    "slide": "to by then",
    "teleport": "to by within from_",
    "swap": "to by",
}
_KEYS = [key for key in Instruction.__struct_fields__ if key not in (*VERBS, "when", "each")]


def look(search: Search) -> None:
    for site, action in search.each(Action):
        if completed := _with_data(search, site, action):
            _action(search, site, completed)
    for site, parameter in search.each(Parameter):
        _parameter(search, site, parameter)
    for site, moves in search.each(Moves):
        if moves.at == "called" and not search.game:
            search.idle(site, "at", "only a game's procedures call for a move")
    for site, do in search.each(Instruction):
        if len(verbs := site.given(*VERBS)) == 1:
            _instruction(search, site, do, verbs[0])
    for site, limit in search.each(Limit):
        _limit(search, site, limit)
    for site, tactic in search.each(Tactic):
        _tactic(search, site, tactic)
    for site, role in search.each(Role):
        for tag in sorted(role.prefers.keys() - search.check.tags):
            search.add(site, "prefers", unknown("tag", tag, sorted(search.check.tags)), tag)


def _action(search: Search, site: Site, action: Action) -> None:
    file, rule = search.file, search.rules.actions.get(site.id)
    rule = rule if site.parent and site.parent.table is file else None
    # A procedure may make an attack that the action does not name.
    implied = any(do.call for do in action.do) or (search.game and action.weapons and not rule)
    if not action.attack and not implied:
        search.idle(site, "on_hit on_miss", "the action makes no attack", "give it an attack")
    if not file.order.declare:
        search.idle(site, "on_declare undeclared", "turns are not declared", "set order.declare")
    if not action.weapons:
        keys = "weapon_when weapon_prefer weapon_scarce most_weapons"
        search.idle(site, keys, "the action uses no weapon", "add weapons = 1")
    if not any(limit.each for limit in file.limits.values()):
        search.idle(site, "counts_as", "no limit has each = true", "give one that")
    if rule is None:
        search.idle(site, "kinds granted", "whoever has this action may always take it")
        return
    if action.granted:
        search.idle(site, "kinds", "a granted action is for anyone who lists it")
    if not rule.windows and rule.on_turn:
        search.idle(site, "prompt", "no window offers the action", "name one in windows")


def _with_data(search: Search, site: Site, action: Action) -> Action | None:
    """The action as its game completes it from its `data`, if that can be read."""
    if complete := COMPLETERS.get(search.game):
        try:
            return complete(search.file, action)
        except Mistake as error:
            for line in str(error).splitlines():
                search.add(site, "data", f"none of it is read: {line}")
            return None
    if search.reads.data is None:
        whose = (
            "this game's procedures read none" if search.game else "only a game's Python reads it"
        )
        search.idle(site, "data", whose)
        return action
    known = [*search.file.weapon_stats, *search.reads.data]
    for key in action.data:
        if key not in known:
            search.add(site, f"data.{key}", f"nothing reads it: {unknown('key', key, known)}")
    return action


def _parameter(search: Search, site: Site, one: Parameter) -> None:
    if site.key == "facts":
        search.idle(site, "ask shown", "only an action's parameters are asked for")
    elif site.parent and isinstance(site.parent.table, Feature):
        search.idle(site, "mutual mapped", "only a fact has it", "move the entry to [facts]")
        if not one.of:
            search.add(site, "", nothing("it is for no action", "name their tags in of"))
    else:
        search.idle(site, "of mutual mapped", "only a fact has it", "move the entry to [facts]")
    if one.type != "number":
        search.idle(site, "least most", f"a {one.type} has no bounds")
    if one.type not in ("choice", "action"):
        search.idle(site, "choices", f"a {one.type} has none", 'add type = "choice"')
    default = str(one.default) if one.default else ""
    if one.type == "choice" and default and "{" not in default and default not in one.choices:
        search.add(site, "default", unknown("choice", default, one.choices))


@cache
def takes(step: str, payload: type) -> bool:
    """Whether a procedure can do with this payload."""
    own = getattr(registry.STEPS.get(step), "payload", None)
    return own is None or own.__required_keys__ <= get_type_hints(payload).keys()


def _instruction(search: Search, site: Site, do: Instruction, verb: str) -> None:
    read = _READS.get(verb, "to").split()
    for key in site.given(*_KEYS):
        if key not in read:
            verbs = [one for one, keys in _READS.items() if key in keys.split()]
            fix = f"give it an instruction of its own with {' or '.join(verbs[:4])}"
            cause = nothing(f"{verb} does not read it", fix if key != "to" else "")
            search.add(site, key.removesuffix("_"), cause)
    for result in do.then if do.push or do.slide else ():
        if result != "collided":
            search.add(site, "then", unknown("result", result, ["collided"]))
    owner = do.set.rpartition(".")[0]
    blind = unseen(site, verb) if owner or do.each or do.cancel else ()
    if owner in ("action", "trigger") and do.to != "me":
        search.idle(site, "to", "a mark is set on the action and on no combatant")
    if owner != "weapon" and ("target" if owner == "pair" else owner) in blind:
        search.idle(site, "set", f"there is no {owner} here")
    elif owner == "pool" and search.rules.pools.get(do.set.partition(".")[2], Pool()).stat:
        search.idle(site, "set", "that pool is kept in a stat", "set the stat")
    if "action" in blind:
        search.idle(site, "each", "there is no action here, and so no targets", "use select")
    if do.cancel and ("trigger" in blind or _never_answers(search, site)):
        search.idle(site, "cancel", "this answers no action", "put it in a reaction")
    if do.spend and not do.value:
        search.idle(site, "spend", "it takes nothing without a value", "add value = 1")
    if do.select and not do.do:
        search.idle(site, verb, "it leads to no instructions", "add do")
    condition = search.rules.conditions.get(do.apply)
    if condition and not (do.until or condition.until):
        search.idle(site, "whose", "the condition has no duration to count", "add until")
    if do.call and not takes(do.call, Called):
        search.add(site, "call", f"{do.call!r} is a step that no rule can call; call another")
    if do.call and not (results := search.reads.results.get(do.call, ())):
        search.idle(site, "then", f"{do.call} has no results to follow")
    elif do.call:
        for result in [result for result in do.then if result not in results]:
            search.add(site, "then", unknown("result", result, results))
    if do.take and "{" not in do.take and do.take not in search.check.tags:
        known = [*search.rules.actions, *search.rules.tags]
        search.add(site, "take", unknown("action", do.take, known), do.take)
    for key, relation in (("who", do.who), ("select", do.select and do.select.who)):
        if relation == "attacker":
            search.idle(site, key, "nobody is an attacker here", "pick another relation")
    if do.then and "{" in do.roll:
        degrees = [one.name for roll in search.file.rolls.values() for one in roll.degrees]
        for result in [result for result in do.then if result not in degrees]:
            search.add(site, "then", unknown("degree", result, degrees))


def _never_answers(search: Search, site: Site) -> bool:
    """In one of the ruleset's actions that is only ever taken on its own turn."""
    holder = next((one for one in site.lineage() if one.key == "actions"), None)
    if holder is None or holder.parent is not search.root or not search.whole or site.nearest(Roll):
        return False
    rule = search.rules.actions[holder.id]
    return rule.on_turn and not rule.windows


def _limit(search: Search, site: Site, limit: Limit) -> None:
    if not set(limit.of) - set(limit.unless):
        search.add(site, "of", nothing("it leaves no tag to cover", "name one"))
    if limit.most is None:
        search.idle(site, "per each", "a ban counts nothing", "add most")
    covered = _tagged(search, limit.of)
    by_id = set(limit.of) <= {rule.id for rule in covered if _alone_in(search, rule)}
    if covered and by_id and not any(rule.spec.weapons for rule in covered):
        search.idle(site, "per_weapon", "none of its actions uses a weapon")


def _tagged(search: Search, tags: list[str]) -> list[ActionRule]:
    return [rule for rule in search.rules.actions.values() if not rule.tags.isdisjoint(tags)]


def _alone_in(search: Search, rule: ActionRule) -> bool:
    """Whether its id names it alone, and is no tag that other actions might have."""
    taken = (*search.file.types, *search.file.windows, *search.rules.roles)
    return rule.id not in taken and len(_tagged(search, [rule.id])) == 1


def _tactic(search: Search, site: Site, tactic: Tactic) -> None:
    if site.key == "actions":
        search.idle(site, "windows", "only a reaction's tactic has windows")
    for id in tactic.values:
        if id not in search.rules.values and id not in search.file.facts:
            search.add(site, "values", unknown("parameter", id, sorted(search.rules.values)), id)
    rule = search.rules.actions.get(site.id)
    if rule is None or not _alone_in(search, rule) or tactic.worth == 0:
        return
    tag = site.id  # A combatant's own action may have it as one.
    if site.key == "actions" and not rule.on_turn:
        search.add(site, "", nothing("it is only a reaction", "move it to tactics.reactions"), tag)
    if site.key == "reactions" and not rule.windows:
        search.add(site, "", nothing("no window offers it", "move it to tactics.actions"), tag)
    for window in tactic.windows if site.key == "reactions" and rule.windows else ():
        if window not in rule.windows and match(window, search.file.windows):
            cause = f"the window {window!r} does not offer {rule.id}"
            search.add(site, "windows", nothing(cause, f"name one of {', '.join(rule.windows)}"))
    if not rule.spec.weapons:
        search.idle(site, "weapon", "the action uses no weapon")
