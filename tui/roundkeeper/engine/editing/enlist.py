"""Makes a combatant from a table as people write it, and that table from a combatant."""

import copy
from typing import Any

import msgspec

from ..base import bounds
from ..base.errors import Mistake, unknown
from ..base.loading import convert
from ..base.text import clean, clean_name, fold, match, number, numbered, pick, slug, tidy
from ..checking import audit
from ..ruleset.rules import Rules
from ..runtime import registry
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.ruleset import Action, Stat
from ..schema.values import default_of, plain_data, read_stat
from ..state.fight import Combatant, Weapon

_FIELDS = [field for field in Combatant.__struct_fields__ if field != "stats"]
_SINGULAR = {"weapon": "weapons", "action": "actions", "effect": "effects"}
# What play writes on a combatant; a template never holds these.
PLAY_STATE = ("id", "out", "turns_begun", "turns_this_round", "used", "tally", "hex", "facing")


def sorted_keys(entry: dict[str, Any], known: list[str]) -> dict[str, Any]:
    """`entry` under our own spelling of each key."""
    found: dict[str, Any] = {}
    for key, value in entry.items():
        ours = key if key in known else match(key, known)
        if ours is None:
            raise Mistake(unknown("key", key, known))
        if _SINGULAR.get(ours) in known:
            ours = _SINGULAR[ours]
        if ours in found:
            raise Mistake(f"{key} is given twice; keep one")
        found[ours] = value
    return found


def our_keys(rules: Rules, entry: dict[str, Any]) -> dict[str, Any]:
    return sorted_keys(entry, [*_FIELDS, *_SINGULAR, *rules.file.stats])


def build(ref: Referee, entry: dict[str, Any]) -> Combatant:
    """A whole combatant, not yet in the fight: what `entry` leaves out takes its default."""
    rules, file = ref.rules, ref.rules.file
    given = our_keys(rules, entry)
    if "name" not in given:
        raise Mistake('it has no name; add a line like name = "Ada"')
    stats = {id: given.pop(id) for id in list(given) if id in file.stats}
    weapons, actions = given.pop("weapons", None), given.pop("actions", [])
    given["name"] = str(given["name"]) if isinstance(given["name"], int) else given["name"]
    who = convert(plain_data(given, "it"), Combatant)
    who.name, who.side = clean_name(who.name), fold(clean_name(who.side, "the side"))
    who.kind = pick("kind", who.kind, file.kinds) if who.kind else next(iter(file.kinds))
    kind = file.kinds[who.kind]
    who.role = who.role and pick("role", who.role, file.roles)
    stats = {**copy.deepcopy(kind.stats), **stats}
    for id, stat in file.stats.items():
        who.stats[id] = read_stat(id, stat, stats[id]) if id in stats else default_of(stat)
    for id, stat in file.stats.items():
        if stat.derived and stats.keys().isdisjoint([id, *stat.unless_given]):
            found = Scope(ref, who)(stat.derived)
            who.stats[id] = tidy(found) if isinstance(found, float) else found
    tracks = [id for id, stat in file.stats.items() if stat.track]
    most = {pick("maximum", id, tracks): value for id, value in who.max.items()}
    who.max = {id: number(most.get(id, who.stats[id]), f"max.{id}") for id in tracks}
    for listed in _listed(weapons, "weapons") or file.plain_weapons:
        who.weapons.append(weapon(rules, listed, who))
    who.actions = [own_action(rules, action) for action in _listed(actions, "actions")]
    known = rules.actions | rules.actions_of(who)
    who.grants = [pick("action", id, rules.actions) for id in who.grants]
    who.free_actions = [pick("action", id, known) for id in who.free_actions]
    who.prompts = {pick("action", id, known): level for id, level in who.prompts.items()}
    for effect in who.effects:
        effect.name = condition_named(rules, effect.name)
    prepare(ref, who)
    return who


def conform(ref: Referee) -> None:
    """Fit a stored fight to a ruleset that has gained or lost stats and actions since."""
    rules, file = ref.rules, ref.rules.file
    weapon_keys = {"name", *file.weapon_stats}
    tracks = {id for id, stat in file.stats.items() if stat.track}
    texts = [id for id, stat in file.stats.items() if isinstance(stat.default, str)]
    for place, who in enumerate(ref.fight.combatants):
        for action in who.actions:
            rules.values.update(action.parameters)
        if (
            who.kind in file.kinds
            and who.stats.keys() == file.stats.keys()
            and who.max.keys() == tracks
            and all(isinstance(who.stats[id], str) for id in texts)
            and list(map(type, who.stats.values())).count(str) == len(texts)
            and all(one.keys() == weapon_keys for one in who.weapons)
            and all(id in rules.actions for id in who.grants)
            and (not who.role or who.role in file.roles)
        ):
            continue
        who.stats = {id: value for id, value in who.stats.items() if id in file.stats}
        who.max = {id: most for id, most in who.max.items() if id in tracks}
        who.weapons = [{k: v for k, v in one.items() if k in weapon_keys} for one in who.weapons]
        who.grants = [id for id in who.grants if id in rules.actions]
        who.role = who.role if who.role in file.roles else ""
        ref.fight.combatants[place] = build(ref, entry_of(msgspec.to_builtins(who)))
    ref.index()
    for act in [*ref.fight.acts, *(part for turn in ref.fight.turns for part in turn.parts)]:
        actor = ref.find(act.who)
        if actor and not act.status and rules.action(actor, act.action) is None:
            ref.log(f"The action {act.action!r} is no longer in the rules, so it is cancelled.")
            if act.id:
                ref.cancel(act)
            act.status = "cancelled"


def prepare(ref: Referee, who: Combatant) -> None:
    if name := ref.rules.file.procedures.prepare:
        registry.prepare[name](ref, who)


def condition_named(rules: Rules, name: str) -> str:
    """A condition's id or, for words that the ruleset does not know, the words themselves."""
    conditions = rules.file.conditions
    by_name = {rules.condition_name(id): id for id in conditions}
    if found := match(name, conditions):
        return found
    return by_name[found] if (found := match(name, by_name)) else clean_name(name, "the condition")


def _listed(value: object, what: str) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise Mistake(f"{what} must be a list; write each as [[combatant.{what[:-1]}]]")
    if value and len(value) > bounds.DICE:
        raise Mistake(f"a combatant has at most {bounds.DICE} {what}")
    return value or []


def weapon(rules: Rules, entry: object, owner: Combatant) -> Weapon:
    stats: dict[str, Stat] = rules.file.weapon_stats
    entry = {"name": entry} if isinstance(entry, str) else entry
    if not isinstance(entry, dict):
        raise Mistake('a weapon is a name in quotes, or a table like { name = "Rifle" }')
    given = sorted_keys(entry, ["name", "like", *stats])
    name = clean_name(str(given.pop("name", given.get("like", ""))), "a weapon's name")
    try:
        catalogue = rules.file.weapons
        by_name = {str(w.get("name", id)): w for id, w in catalogue.items()} | catalogue
        like = (
            pick("weapon", str(given.pop("like")), by_name)
            if "like" in given
            else match(name, by_name)
        )
        given = {**by_name.get(like or "", {}), **given}
        if like in catalogue and name == like:
            name = catalogue[name].get("name", name)
        made = {"name": numbered(name, (other["name"] for other in owner.weapons))}
        for id, stat in stats.items():
            made[id] = read_stat(id, stat, given[id]) if id in given else default_of(stat)
    except Mistake as error:
        raise Mistake(f"weapon {name!r}: {error}") from None
    return made


def own_action(rules: Rules, entry: object) -> Action:
    action = convert(plain_data(entry, "an action"), Action)
    action.name = clean_name(action.name, "an action's name")
    action.about, action.trigger = clean(action.about), clean(action.trigger)
    action.type = match(action.type, rules.file.types) or action.type
    action.windows = [match(id, rules.file.windows) or id for id in action.windows]
    rules.values.update(action.parameters)
    if problems := audit.action(rules, f"action {action.name!r}", action, slug(action.name)):
        raise Mistake(problems[0])
    return action


def join(ref: Referee, who: Combatant) -> None:
    fight = ref.fight
    if len(fight.combatants) >= bounds.COMBATANTS:
        raise Mistake(f"a fight holds at most {bounds.COMBATANTS} combatants; remove some")
    if not who.id:
        fight.joined += 1
        who.id = f"c{fight.joined}"
    fight.combatants.append(who)
    ref.index()


def entry_of(plain: dict[str, Any]) -> dict[str, Any]:
    """A combatant's plain data in the shape that `build` reads, with its stats beside its name."""
    entry: dict[str, Any] = {
        key: plain[key] for key in ("name", "id", "side", "kind") if key in plain
    }
    entry.setdefault("side", Combatant("").side)
    entry |= plain.get("stats", {})
    return entry | {key: value for key, value in plain.items() if key != "stats"}


def template_of(who: Combatant) -> dict[str, Any]:
    """`who` as an entry, without what only this fight can make sense of."""
    entry = entry_of(msgspec.to_builtins(who))
    return {key: value for key, value in entry.items() if key not in (*PLAY_STATE, "effects")}


def fresh_template(rules: Rules, who: Combatant) -> dict[str, Any]:
    """`who` as it would be before any fight: play state never reaches the library."""
    worn = [id for id, stat in rules.file.stats.items() if stat.state]
    entry = {
        key: value
        for key, value in template_of(who).items()
        if key not in (*worn, "max", "dice", "run_by")
    }
    stats = rules.file.weapon_stats
    entry["weapons"] = [
        {k: v for k, v in one.items() if k == "name" or not stats[k].state} for one in who.weapons
    ]
    return entry | {id: most for id, most in who.max.items() if id not in worn}
