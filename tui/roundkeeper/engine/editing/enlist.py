"""Makes a combatant from a table as people write it, and that table from a combatant."""

import copy
from collections.abc import Collection
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from ..base import bounds
from ..base.errors import Mistake, Mistakes, unknown
from ..base.loading import nearest, salvage
from ..base.text import clean_name, fold, match, number, numbered, pick, slug, tidy
from ..checking import combatants
from ..effects import derived
from ..ruleset.rules import Rules
from ..runtime import registry
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.instructions import Summon
from ..schema.ruleset import Action, Model, Stat
from ..schema.values import default_of, plain_data, read_stat
from ..state.fight import Combatant, Weapon
from . import builds, features

T = TypeVar("T")
_FIELDS = [field for field in Combatant.__struct_fields__ if field != "stats"]
_SINGULAR = {"weapon": "weapons", "action": "actions", "effect": "effects", "feature": "features"}
# What play writes on a combatant; a template never holds these.
PLAY_STATE: tuple[str, ...] = (
    "id",
    "out",
    "turns_begun",
    "turns_this_round",
    "used",
    "tally",
    "hex",
    "facing",
)
PLAY_STATE += ("inside", "summoned")


def sorted_keys(
    entry: dict[str, Any], known: list[str], mistakes: Mistakes | None = None
) -> dict[str, Any]:
    """`entry` under our own spelling of each key. Given `mistakes`, it notes the rest there."""
    found: dict[str, Any] = {}
    noted = mistakes or Mistakes()
    for key, value in entry.items():
        ours = key if key in known else match(key, known)
        if ours and _SINGULAR.get(ours) in known:
            ours = _SINGULAR[ours]
        if ours is None:
            noted.add(unknown("key", key, known))
        elif ours in found:
            noted.add(f"{key} is given twice; keep one")
        else:
            found[ours] = value
    if mistakes is None:
        noted.refuse()
    return found


def our_keys(
    rules: Rules, entry: dict[str, Any], mistakes: Mistakes | None = None
) -> dict[str, Any]:
    stats = rules.file.stats
    singular = [
        key for key, plural in _SINGULAR.items() if key not in stats and plural not in stats
    ]
    fields = [key for key in _FIELDS if not (key == "features" and "feature" in stats)]
    fields += ["build"] if rules.file.procedures.builds and "build" not in stats else []
    return sorted_keys(entry, [*fields, *singular, *stats], mistakes)


def build(ref: Referee, entry: dict[str, Any]) -> Combatant:
    """A whole combatant, not yet in the fight: what `entry` leaves out takes its default.

    The `Mistake` that it raises has a line for each thing that is wrong.
    """
    rules, file, mistakes = ref.rules, ref.rules.file, Mistakes()
    given = our_keys(rules, entry, mistakes)
    strays = [key for key in entry if key not in given] if mistakes.found else []
    if "name" not in given and not nearest("name", strays):
        mistakes.add('it has no name; add a line like name = "Ada"')
    final = []  # What is written beside a build is the figure after its features.
    if "build" in given and "build" not in file.stats:
        final = [id for id in given if id in file.stats]
        with mistakes:
            given = builds.expanded(rules, given)
        if "build" in given:
            mistakes.refuse()
    stats = {id: given.pop(id) for id in list(given) if id in file.stats}
    weapons, actions = given.pop("weapons", None), given.pop("actions", None)
    held = given.pop("features", None)
    name = given.get("name", "?")
    given["name"] = str(name) if isinstance(name, int) else name
    who = _read(given, Combatant, mistakes)
    with mistakes:
        who.name = clean_name(who.name) if isinstance(given["name"], str) else "?"
    with mistakes:
        who.side = fold(clean_name(who.side, "the side"))
    with mistakes:
        who.role = who.role and pick("role", who.role, file.roles)
    before = len(mistakes.found)
    _figure(ref, who, stats, mistakes)
    unarmed = [] if who.built else file.plain_weapons
    for listed in _listed(weapons, "weapons", mistakes) or unarmed:
        with mistakes:
            who.weapons.append(weapon(rules, listed, who))
    sound = len(mistakes.found) == before and not any(nearest(key, file.stats) for key in strays)
    actions = _listed(actions, "actions", mistakes)
    _meet(rules, actions)
    features.give(rules, who, _listed(held, "features", mistakes), mistakes, actions)
    _give_actions(rules, who, actions, mistakes)
    for place, own, _ in combatants.own_rules(who):
        mistakes.add(*summoned(ref, own, place))
    for effect in who.effects:
        with mistakes:
            effect.name = condition_named(rules, effect.name)
    if sound:  # The game's own checks would only mislead about figures that could not be read.
        with mistakes:
            _settle(ref, who, final)
    mistakes.refuse()
    return who


def _settle(ref: Referee, who: Combatant, final: Collection[str]) -> None:
    """Let its features change its figures, but for the `final` ones."""
    derived.check(who)
    numbers = [id for id in final if isinstance(who.stats[id], int | float)]
    stats, most = ({id: one[id] for id in numbers if id in one} for one in (who.stats, who.max))
    derived.settle(ref, who, afresh=True, new=True)
    who.stats |= stats
    who.max |= most
    prepare(ref, who)


def rebuilt(ref: Referee, who: Combatant, choices: dict[str, Any]) -> dict[str, Any]:
    """The entry of `who` with another build. Its damage and the GM's edits stay."""

    def bare(one: Combatant) -> dict[str, Any]:
        one = copy.deepcopy(one)
        derived.take_back(one)
        return template_of(one)

    was, new = (build(ref, {"name": who.name, "build": one}) for one in (who.built, choices))
    entry = builds.carried_over(ref.rules, bare(was), bare(who), bare(new))
    # Its features may raise a maximum, which the damage is then taken from.
    made = build(ref, entry | entry["max"] | {"prompts": {}})
    for id, most in made.max.items():
        left = most - (who.max[id] - who.stats[id])
        if who.out and not who.stats[id]:
            left = 0  # Nor does it mend a wreck.
        made.stats[id] = max(left, min(1, who.stats[id]))  # It takes nobody out of the fight.
    for id, stat in ref.rules.file.stats.items():
        if stat.state and id not in made.max and was.stats[id] == new.stats[id]:
            made.stats[id] = copy.deepcopy(who.stats[id])  # Even if it has spent a feature's bonus.
    known = {*ref.rules.actions_of(made), *(held.id for held in made.features)}
    made.prompts = {id: level for id, level in who.prompts.items() if id in known}
    return template_of(made)


def summoned(ref: Referee, table: Model, place: str) -> list[str]:
    """The mistakes in the combatants that a table's instructions summon."""
    mistakes = Mistakes()
    if b'"summon":' in msgspec.json.encode(table):
        from ..checking import audit, places

        for site in places.sites(places.Site(place, table)):
            if isinstance(site.table, Summon):
                with (own := mistakes.at(f"{site.place}.combatant")):
                    who = build(ref, entry := site.table.whole(ref.rules.file.summons).combatant)
                    own.add(*combatants.unread_stats(ref, who, our_keys(ref.rules, entry)))
                    for where, one, id in combatants.own_rules(who):
                        own.add(*audit.doubts(ref.rules, where, one, id, table))
    return mistakes.found


def _meet(rules: Rules, actions: list[Any]) -> None:
    """Its own rules may name any of its actions, whichever is written first."""
    for entry in actions:
        if action := salvage(entry, Action)[0]:
            rules.meet(slug(action.name), action)


def _read(given: dict[str, Any], model: type[T], mistakes: Mistakes) -> T:
    """As much of `given` as can be read. Its name is the caller's to check."""
    plain = {}
    for key, value in given.items():
        with mistakes:
            plain.update(plain_data({key: value}, "it"))
    found, problems = salvage(plain if match("name", plain) else plain | {"name": "?"}, model)
    mistakes.add(*problems)
    if found is None:
        mistakes.refuse()
    assert found is not None
    return found


def _figure(ref: Referee, who: Combatant, stats: dict[str, Any], mistakes: Mistakes) -> None:
    """Settle its kind, its stats and their maximums."""
    file, before = ref.rules.file, len(mistakes.found)
    word, who.kind = who.kind, next(iter(file.kinds))
    with mistakes:
        who.kind = pick("kind", word, file.kinds) if word else who.kind
    stats = {**copy.deepcopy(file.kinds[who.kind].stats), **stats}
    for id, stat in file.stats.items():
        who.stats[id] = default_of(stat)
        if id in stats:
            with mistakes:
                who.stats[id] = read_stat(id, stat, stats[id])
    for id, stat in file.stats.items() if len(mistakes.found) == before else ():
        if stat.derived and stats.keys().isdisjoint([id, *stat.unless_given]):
            found = Scope(ref, who)(stat.derived)
            who.stats[id] = tidy(found) if isinstance(found, float) else found
    tracks = [id for id, stat in file.stats.items() if stat.track]
    most = {id: who.max[word] for word, id in _picked("maximum", who.max, tracks, mistakes)}
    who.max = {}
    for id in tracks:
        with mistakes:
            who.max[id] = number(most.get(id, who.stats[id]), f"max.{id}")


def _give_actions(rules: Rules, who: Combatant, listed: list[Any], mistakes: Mistakes) -> None:
    unread = {}  # Naming one of these is no second mistake.
    for entry in listed:
        try:
            who.actions.append(own_action(rules, entry))
        except Mistake as error:
            mistakes.add(*str(error).splitlines())
            unread[slug(str(entry.get("name"))) if isinstance(entry, dict) else ""] = entry
    known = [*rules.actions, *rules.actions_of(who), *unread]
    who.grants = [id for _, id in _picked("action", who.grants, rules.actions, mistakes)]
    who.free_actions = [id for _, id in _picked("action", who.free_actions, known, mistakes)]
    prompted = _picked(
        "action", who.prompts, [*known, *(held.id for held in who.features)], mistakes
    )
    who.prompts = {id: who.prompts[word] for word, id in prompted}


def _picked(
    what: str, words: Collection[str], ids: Collection[str], mistakes: Mistakes
) -> list[tuple[str, str]]:
    """Each word that spells one of `ids`, with that id."""
    found = []
    for word in words:
        with mistakes:
            found.append((word, pick(what, word, ids)))
    return found


def conform(ref: Referee) -> None:
    """Fit a stored fight to a ruleset that has gained or lost stats and actions since."""
    rules, file = ref.rules, ref.rules.file
    weapon_keys = {"name", *file.weapon_stats}
    tracks = {id for id, stat in file.stats.items() if stat.track}
    texts = [id for id, stat in file.stats.items() if isinstance(stat.default, str)]
    for place, who in enumerate(ref.fight.combatants):
        for action in who.actions:
            rules.meet(slug(action.name), action)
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
    """Work out afresh all that follows from its figures."""
    derived.settle(ref, who, afresh=True)
    if name := ref.rules.file.procedures.prepare:
        registry.prepare[name](ref, who)


def condition_named(rules: Rules, name: str) -> str:
    """A condition's id or, for words that the ruleset does not know, the words themselves."""
    conditions = rules.conditions
    by_name = {rules.condition_name(id): id for id in conditions}
    if found := match(name, rules.names("condition")):
        rules.wake(found)
        return found
    return by_name[found] if (found := match(name, by_name)) else clean_name(name, "the condition")


def _listed(value: object, what: str, mistakes: Mistakes) -> list[Any]:
    if value is not None and not isinstance(value, list):
        mistakes.add(f"{what} must be a list; write each as [[combatant.{what[:-1]}]]")
    elif value and len(value) > bounds.DICE:
        mistakes.add(f"a combatant has at most {bounds.DICE} {what}")
    else:
        return value or []
    return []


@lru_cache(maxsize=16)
def _weapon_names(rules: Rules) -> tuple[dict[str, str], dict[str, str]]:
    """Each weapon's id by its name or id, and those words by their slugs."""
    catalogue = rules.file.weapons
    ids = {str(w.get("name", id)): id for id, w in catalogue.items()} | {id: id for id in catalogue}
    own = [word for word, id in ids.items() if id not in rules.catalogue.weapons]
    return ids, {slug(word): word for word in (*ids, *reversed(own))}


def _defined(stats: dict[str, Stat], given: dict[str, Any]) -> bool:
    defining = {id for id, stat in stats.items() if stat.defines}
    return bool(defining) and defining <= given.keys()


def weapon(rules: Rules, entry: object, owner: Combatant) -> Weapon:
    stats: dict[str, Stat] = rules.file.weapon_stats
    entry = {"name": entry} if isinstance(entry, str) else entry
    if not isinstance(entry, dict):
        raise Mistake('a weapon is a name in quotes, or a table like { name = "Rifle" }')
    keys = Mistakes()
    given = sorted_keys(entry, ["name", "like", *stats], keys)
    name = ""
    with keys:
        name = clean_name(str(given.pop("name", given.get("like", ""))), "a weapon's name")
    mistakes = Mistakes(f"weapon {name!r}" if name else "")
    mistakes.add(*keys.found)
    catalogue, (ids, words) = rules.file.weapons, _weapon_names(rules)
    like = words.get(slug(name))
    if "like" in given:
        like, word = None, str(given.pop("like"))
        with mistakes:
            like = words.get(slug(word)) or pick("weapon", word, ids)
    elif like and ids[like] in rules.catalogue.weapons and _defined(stats, given):
        like = None  # A catalogue that grows must not change the weapons that people have written.
    ready, rest = _ready(rules, ids[like] if like else "")
    listed = catalogue[ids[like]] if like else {}
    if name in catalogue and like and ids[like] == name:
        name = catalogue[name].get("name", name)
    made = {"name": numbered(name, (other["name"] for other in owner.weapons))}
    made |= ready
    for id in filter((given.keys() | rest).__contains__, stats):
        with mistakes:
            source = given if id in given else listed
            made[id] = (
                read_stat(id, stats[id], source[id]) if id in source else default_of(stats[id])
            )
    mistakes.refuse()
    return made


@lru_cache(maxsize=1024)
def _ready(rules: Rules, like: str) -> tuple[dict[str, Any], set[str]]:
    """A catalogue weapon's figures, read once, and the ids of those that each copy must read."""
    listed, made, rest = rules.file.weapons[like] if like else {}, {}, set()
    for id, stat in rules.file.weapon_stats.items():
        try:
            made[id] = read_stat(id, stat, listed[id]) if id in listed else stat.default
        except Mistake:
            made[id] = None
        if made[id] is None or isinstance(made[id], list | dict):
            rest.add(id)
    return made, rest


def own_action(rules: Rules, entry: object) -> Action:
    from ..checking import audit  # Most launches have nothing to check.

    if not isinstance(entry, dict):
        raise Mistake('an action is a table like { name = "Patch Kit" }')
    named = next((value for key, value in entry.items() if slug(key) == "name"), "")
    place = f"action {str(named)[: bounds.NAME_LENGTH]!r}"
    mistakes = Mistakes()
    action = _read(entry, Action, mistakes.at(place))
    with mistakes:
        action.name = clean_name(str(named), "an action's name")
    rules.meet(slug(action.name), action)
    mistakes.add(*audit.action(rules, place, action, slug(action.name)))
    mistakes.refuse()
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
    own = [held for held in who.features if not held.lent]
    plain = msgspec.to_builtins(msgspec.structs.replace(who, features=own))
    return entry_of({k: value for k, value in plain.items() if k not in (*PLAY_STATE, "effects")})


def fresh_template(rules: Rules, who: Combatant) -> dict[str, Any]:
    """`who` as it would be before any fight: play state never reaches the library."""
    who = copy.deepcopy(who)
    derived.take_back(who)
    who.features = [
        msgspec.structs.replace(held, lost=False) for held in who.features
    ] or who.features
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
