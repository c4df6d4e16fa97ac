"""Single answers about one combatant or one pair, for a form or for a script's `expect`."""

from ..base.errors import Mistake
from ..base.text import match, pick
from ..editing import edits, enlist
from ..effects import lasting, pools
from ..runtime.referee import Referee
from ..runtime.scope import fact_of
from ..schema.ruleset import Value
from ..state.fight import Combatant, Effect


def fact(ref: Referee, who: Combatant, other: Combatant, id: str) -> Value:
    found: Value = fact_of(ref, who, other, id, None)
    return found


def condition(ref: Referee, who: Combatant, words: str) -> tuple[str, bool]:
    """The name of the condition that `words` mean, and whether `who` has it."""
    id = enlist.condition_named(ref.rules, words)
    held = [who.out, *(effect.name for effect in who.effects)]
    return ref.rules.condition_name(id), lasting.has(ref, who, id) or match(id, held) is not None


def value(ref: Referee, who: Combatant, path: str) -> object:
    """Anything that `set` can reach, by the same name."""
    left = {pool: pools.left(ref, who, pool) for pool in ref.rules.pools_of(who)}
    weapons = {weapon["name"]: weapon for weapon in who.weapons}
    fields = {key: getattr(who, key) for key in ("side", "kind", "out", "max", "hex", "facing")}
    found: object = weapons | fields | left | who.stats
    for key in path.split("."):
        if not isinstance(found, dict):
            raise Mistake(f"{path} goes deeper than the stat does; shorten it")
        found = found[pick("stat", key, found)]
    return found


def zone(ref: Referee, who: Combatant, one: Effect) -> tuple[str, bool]:
    """What a zone does, and whether `who` is in it."""
    return lasting.describe(ref, one), bool(lasting.find(who, one.name))


def rest_reason(ref: Referee, who: Combatant, rest: str) -> str:
    """Why `who` cannot take this rest, or nothing."""
    return edits.rest_reason(ref, who, rest)
