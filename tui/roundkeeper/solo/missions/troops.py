"""Who the enemy is: the units of a force, and its leader."""

from typing import Any, NamedTuple

from ...engine.base.errors import Impossible, Mistake, RoundkeeperError, unknown
from ...engine.base.model import Model
from ...engine.base.text import clean_name, fold
from ...engine.editing import enlist
from ...engine.runtime.referee import Referee
from ...engine.state.fight import Combatant
from ...opponents import strength
from ...storage import library
from .draws import Draws, Telling
from .tables import FILE, Force, Tables, Unit

Entry = dict[str, Any]
_LOOKED_AT, _TYPES = 16, 4  # Of a library that may hold thousands.


class Leader(Model):
    name: str
    habit: str
    entry: Entry


class Troop(NamedTuple):
    entry: Entry
    who: Combatant
    worth: float
    ideal: int


def troop(ref: Referee, entry: Entry) -> Troop:
    entry = enlist.our_keys(ref.rules, entry)
    who = enlist.build(ref, entry)
    arms = strength.arms(ref, who)
    return Troop(entry, who, ((arms.power + 0.1) * strength.toughness(ref, who)) ** 0.5, arms.ideal)


def entry_of(ref: Referee, unit: Unit) -> Entry:
    """A name in the library, a table that is `like` one, or a whole combatant."""
    own = {"like": unit} if isinstance(unit, str) else dict(unit)
    if not (name := str(own.pop("like", ""))):
        return own
    if listed := library.find(ref.fight.ruleset, name):
        return enlist.our_keys(ref.rules, library.load(listed)) | own
    names = [one.name for one in library.listing(ref.fight.ruleset)]
    raise Mistake(f"{unknown('combatant', name, names)}; mend the force in {FILE}")


def listed_for(ruleset: str, force: Force) -> list[library.Listed]:
    bundled = force.among == "ready-made"
    return [one for one in library.listing(ruleset) if one.bundled == bundled and not one.problem]


def _among(ref: Referee, force: Force, party: list[Troop], draws: Draws) -> list[Troop]:
    """A few types near the party's own weight, that fight at different distances."""
    taken, found = {fold(one.who.name) for one in party}, []
    for listed in draws.shuffled(listed_for(ref.fight.ruleset, force))[:_LOOKED_AT]:
        try:
            found.append(troop(ref, library.load(listed)))
        except RoundkeeperError:  # The library's own page says what is wrong with it.
            continue
    found = [one for one in found if strength.arms(ref, one.who).power]
    foes = {id for id, kind in ref.rules.file.kinds.items() if kind.for_enemies}
    apt = [one for one in found if one.who.kind in (foes or [one.who.kind])]
    apt = [one for one in apt if fold(one.who.name) not in taken]
    found = apt or found * (force.among == "ready-made")
    usual = 0.8 * sum(one.worth for one in party) / len(party)
    found.sort(key=lambda one: max(one.worth / usual, usual / one.worth))
    found = found[: 2 * _TYPES]
    unlike = {one.ideal // 4: one for one in found[::-1]}
    found.sort(key=lambda one: one is not unlike[one.ideal // 4])
    return found[:_TYPES]


def muster(ref: Referee, force: Force, party: list[Troop], draws: Draws) -> list[Troop]:
    """In the order in which they join. Those listed first are its backbone, so little changes."""
    if force.among:
        return _among(ref, force, party, draws)
    order = sorted(enumerate(force.units), key=lambda pair: pair[0] + draws.below(3))
    return [troop(ref, entry_of(ref, unit)) for _, unit in order]


def leader(
    ref: Referee, tables: Tables, force: Force, units: list[Troop], tell: Telling, most: float
) -> Leader:
    """No force is less than its leader, so one worth over `most` sends a lesser in its place."""
    if force.leaders:
        one = troop(ref, entry_of(ref, tell.draws.one_of(force.leaders)))
    else:
        one = max(units, key=lambda one: one.worth)
    if one.worth > most:
        listed = [troop(ref, entry_of(ref, unit)) for unit in [*force.leaders, *force.deputies]]
        one = min(listed or units, key=lambda one: (one.worth > most, abs(one.worth - most)))
    roles = ref.rules.file.roles
    habits = [h for h in tables.habits.values() if h.least <= one.ideal <= h.most]
    if not (habits := [habit for habit in habits if habit.role in roles]):
        raise Impossible(f"no habit suits {one.who.name}; add one to {FILE}")
    habit, name = tell.draws.one_of(habits), clean_name(tell("{Name}"))
    tell.facts["leader"] = name
    text = tell(habit.text)
    notes = f"{one.who.name}. {text}"
    return Leader(name, text, one.entry | {"name": name, "role": habit.role, "notes": notes})
