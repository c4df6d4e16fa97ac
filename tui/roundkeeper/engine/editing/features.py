"""Reads a combatant's features as people write them, and gives, takes, loses and restores one."""

from typing import Any

import msgspec

from ..base import bounds
from ..base.errors import Impossible, Mistake, Mistakes
from ..base.loading import convert, salvage
from ..base.text import clean_name, match, pick, slug, title
from ..effects import derived, lasting
from ..maps import hazards
from ..ruleset.loadouts import source_of
from ..ruleset.rules import Rules
from ..runtime.referee import Referee
from ..schema.features import Feature
from ..schema.values import plain_data
from ..state import commands as c
from ..state.fight import Combatant, Held


def _in_catalogue(rules: Rules, word: str) -> str:
    catalogue = rules.file.features
    if found := word if word in catalogue else match(word, catalogue):
        return found  # With no need to read them all.
    ids = {one.name or title(id): id for id, one in catalogue.items()} | {
        id: id for id in catalogue
    }
    return ids[pick("feature", word, ids)]


def _held(rules: Rules, who: Combatant, entry: object, mistakes: Mistakes) -> Held:
    """A name, a table with the `id` of one in the catalogue, or a whole feature."""
    given: Any = {"id": entry} if isinstance(entry, str) else plain_data(entry, "a feature")
    if not isinstance(given, dict):
        raise Mistake('a feature is a name in quotes, or a table like { name = "Tough" }')
    if not match("id", given):
        state = {key: given.pop(key) for key in list(given) if match(key, ("weapon", "lost"))}
        own, problems = salvage(given, Feature)
        mistakes.at(f"feature {(own.name if own else '')!r}").add(*problems)
        own = own or Feature()
        id = slug(clean_name(own.name, "a feature's name"))
        held = msgspec.structs.replace(convert({"id": id, **state}, Held), own=own)
    else:
        held = convert(given, Held)
    if held.own and held.own.conditions:
        raise Mistake(f"feature {held.own.name!r}: only a ruleset has conditions; move it to one")
    # A save keeps a feature that its ruleset has lost, and says so on the card.
    kept = held.own or (
        who.id and held.id not in rules.file.features and not match(held.id, rules.file.features)
    )
    id = held.id if kept and not isinstance(entry, str) else _in_catalogue(rules, held.id)
    weapon, carried = held.weapon, [one["name"] for one in who.weapons]
    if weapon and (match(weapon, carried) or not who.id):  # In a fight it may be elsewhere.
        weapon = pick("weapon", weapon, carried)
    return msgspec.structs.replace(held, id=id, weapon=weapon)


def give(
    rules: Rules, who: Combatant, entries: list[Any], mistakes: Mistakes, actions: object = ()
) -> None:
    """`actions` are its own, which may be what spends a feature's uses."""
    found: dict[tuple[str, str], Held] = {}
    for entry in entries:
        with mistakes:
            held = _held(rules, who, entry, mistakes)
            if (held.id, held.weapon) in found:
                raise Mistake(f"it has the feature {held.id!r} twice; keep one")
            found[held.id, held.weapon] = held
            rules.learn(held)
    before = len(mistakes.found)
    for held in found.values():
        if held.own:
            from ..checking import audit  # Most launches have nothing to check.

            beside = [actions, *(other.own for other in found.values() if other is not held)]
            place = f"feature {held.own.name!r}"
            mistakes.add(*audit.feature(rules, place, held.own, held.id, beside))
    if found and len(mistakes.found) == before:
        who.features = list(found.values())


def _of(ref: Referee, who: Combatant, word: str) -> Held:
    catalogue = ref.rules.file.features
    known = {source_of(held, catalogue).name: held for held in who.features}
    known |= {held.id: held for held in who.features}
    return known[pick(f"feature of {who.name}'s", word, known)]


def _replace(ref: Referee, who: Combatant, features: list[Held]) -> None:
    gained, who.features = len(features) > len(who.features), features
    known = ref.rules.actions | ref.rules.actions_of(who)
    who.free_actions = [id for id in who.free_actions if id in known]
    ids = {*known, *(held.id for held in features)}
    who.prompts = {id: level for id, level in who.prompts.items() if id in ids}
    for act in [*ref.fight.acts, *(part for turn in ref.fight.turns for part in turn.parts)]:
        if act.who == who.id and act.action not in known and not act.status:
            act.status = "cancelled"
            if act.id:
                ref.cancel(act)
    ref.index()
    derived.settle(ref, who, new=gained)


def set_lost(ref: Referee, who: Combatant, id: str, lost: bool) -> None:
    """A lost feature stays on the card, and does nothing until it is restored."""
    held = next((one for one in who.features if one.id == id and one.lost != lost), None)
    if held is None:
        return
    source = source_of(held, ref.rules.file.features)
    ref.log(
        f"{who.name} {'loses' if lost else 'regains'} {source.name}.", "harm" if lost else "effect"
    )
    if lost and source.feature and source.feature.switched:
        lasting.clear(ref, who, id)
    changed = msgspec.structs.replace(held, lost=lost)
    _replace(ref, who, [changed if one is held else one for one in who.features])


def settle_lent(ref: Referee, who: Combatant) -> bool:
    """Give what its conditions and features give, and take back the rest. True if one lingers."""
    rules = ref.rules
    wanted = rules.loadout(who).gives[:]
    for effect in who.effects:
        for id in rules.implied.get(effect.name, ()):
            if (condition := rules.conditions.get(id)) and condition.gives:
                wanted.append(condition.gives)
    caught = {one.id: one for one in hazards.features(ref, who)} if ref.fight.twists else {}
    wanted += caught
    if not wanted and not rules.loadout(who).borrows:
        return False
    # One whose action is under way stays until that is over.
    busy = (rules.action(who, act.action) for act in ref.fight.acts if act.who == who.id)
    using = [rule.source.id for rule in busy if rule and rule.source]
    kept = [held for held in who.features if not held.lent or held.id in wanted + using]
    held = {one.id for one in kept}
    gained = [
        caught.get(id) or Held(id, lent=True) for id in dict.fromkeys(wanted) if id not in held
    ]
    if gained or len(kept) < len(who.features):
        who.features = kept + gained
        ref.index()
        return settle_lent(ref, who)
    return any(one.lent and one.id not in wanted for one in kept)


def edit(ref: Referee, command: c.SetFeature) -> None:
    for who in map(ref.who, command.who):
        if command.change == "add":
            _add(ref, who, Held(_in_catalogue(ref.rules, command.feature)))
            continue
        held = _of(ref, who, command.feature)
        source = source_of(held, ref.rules.file.features)
        switched = source.feature is not None and source.feature.switched
        if command.change == "drop":
            ref.log(f"{who.name} no longer has {source.name}.", "edit")
            if switched:
                lasting.clear(ref, who, held.id)
            _replace(ref, who, [one for one in who.features if one is not held])
        elif command.change in ("lose", "restore"):
            if held.lost == (command.change == "lose"):
                raise Impossible(f"{who.name}'s {source.name} is {'not ' * (not held.lost)}lost")
            set_lost(ref, who, held.id, not held.lost)
        elif not switched:
            raise Mistake(
                f"{source.name} has no switch; to stop it for now, say lose, then restore"
            )
        elif command.change == "on":
            lasting.apply(ref, who, held.id, source=who.id)
        elif not lasting.clear(ref, who, held.id):
            raise Impossible(f"{who.name}'s {source.name} is off already")


def _add(ref: Referee, who: Combatant, held: Held) -> None:
    name = source_of(held, ref.rules.file.features).name
    if any(one.id == held.id for one in who.features):
        raise Impossible(f"{who.name} has {name} already")
    if len(who.features) >= bounds.FEATURES:
        raise Mistake(f"a combatant has at most {bounds.FEATURES} features; drop one")
    ref.log(f"{who.name} gains {name}.", "edit")
    _replace(ref, who, [*who.features, held])
