"""Keeps the odds that the opponents have asked for, by everything that those odds rest on."""

import re
from functools import lru_cache
from operator import itemgetter

from ...engine.ruleset.rules import ActionRule, Rules
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import fact_of
from ...engine.state.fight import Act, Combatant
from . import gear, placing
from .odds import Prospect
from .weapons import Weapon

_MOST = 20_000
_ATTACKER = ("attack", "tech_attack", "save_target", "grit", "tier")
_OF_WEAPON = (
    *("type", "damage", "bonus", "attack_bonus", "accurate", "inaccurate"),
    *("ap", "seeking", "smart", "overkill", "reliable", "save", "inflicts"),
)
_attacker, _weapon = itemgetter(*_ATTACKER), itemgetter(*_OF_WEAPON)
_target = itemgetter("armor", "evasion", "edef", "heat_cap", "grunt")
_skills = itemgetter("hull", "agility", "systems", "engineering")
_KNOWN_WORDS = {
    *("True", "and", "or", "not", "if", "else", "has", "tagged", "lancer_cover", "lancer_aims"),
    *("target", "weapon", "kind", "action", "keep_lock", "pair", "accuracy"),
    *_ATTACKER,
    *_OF_WEAPON,
}


@lru_cache(maxsize=8)
def _book(rules: Rules) -> dict[object, Prospect] | None:
    """None where a house rule's modifier reads something that `terms` leaves out."""
    text = " ".join(f"{one.when} {one.value}" for one in rules.file.modifiers.values())
    words = re.findall(r"[A-Za-z_]\w*", re.sub(r"'[^']*'", "", text))
    unborne = any(f"'{id}'" in text.replace("has('engaged')", "") for id in rules.automatic)
    return None if unborne or "target." in text or not _KNOWN_WORDS.issuperset(words) else {}


def book(ref: Referee) -> dict[object, Prospect] | None:
    """Features may read anything, so nothing is kept in a fight where they bear on a hook."""
    found = None if ref.hooked else _book(ref.rules)
    if found and len(found) > _MOST:
        found.clear()
    return found


def attacker(who: Combatant, borne: frozenset[str], engaged: bool) -> object:
    return who.kind, _attacker(who.stats), borne, engaged


def figures(who: Combatant) -> object:
    stats = who.stats
    return who.kind, _attacker(stats), _target(stats), _skills(stats), *stats["resist"]


def terms(
    ref: Referee, rule: ActionRule, act: Act, weapon: Weapon, foe: Combatant, borne: frozenset[str]
) -> object:
    """Besides the attacker's own."""
    stats = foe.stats
    save = stats[weapon["save"]] if weapon["save"] else 0
    target = _target(stats), save, borne, *stats["resist"], None, *stats["immune"]
    return rule.tags, rule.spec.attack, _weapon(weapon), target, cover(ref, act, weapon, foe)


def cover(ref: Referee, act: Act, weapon: Weapon, foe: Combatant) -> object:
    """With any accuracy that the GM has given the pair."""
    said = ref.fight.pairs.get(f"{act.who}>{foe.id}", {})
    found = said.get("cover")
    if ref.field and found is None:
        who = ref.who(act.who)
        if gear.shape(weapon)[0] == "blast":
            found = placing.blast_cover(ref, who, ref.who(act.target), foe)
        else:
            found = fact_of(ref, who, foe, "cover", None)
    return found, said.get("accuracy")
