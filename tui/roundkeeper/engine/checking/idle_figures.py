"""The keys of stats, pools, the order, rolls and attacks that do nothing as they stand."""

from contextlib import suppress
from itertools import pairwise

from ..base import dice
from ..base.errors import Mistake, unknown
from ..base.text import is_number
from ..combat import casualties
from ..grid import hexes
from ..ruleset.rules import WORDS
from ..runtime.payloads import Harm
from ..schema.actions import Pool
from ..schema.ruleset import Attack, Kind, Objective, Refresh, Rest, Roll, Stat
from .domains import Domains
from .findings import Search, nothing
from .idle_actions import takes
from .places import Site

_OF_A_TEST = "advantage disadvantage by_target against versus fails naturals"


def look(search: Search) -> None:
    _top_level(search)
    _order(search)
    _damage(search)
    for site, stat in search.each(Stat):
        _stat(search, site, stat)
    for site, _ in [pair for pair in search.each(Kind) if pair[1].for_enemies][1:]:
        search.idle(site, "for_enemies", "an earlier kind has it too", "set that one's to false")
    for site, pool in search.each(Pool):
        if pool.stat:
            search.idle(site, "size starts shared", f"the pool is kept in {pool.stat}")
    for site, moment in search.each(Refresh):
        if moment.on != "rest":
            search.idle(site, "of", "it names rests", 'set on = "rest"')
    for site, rest in search.each(Rest):
        if not rest.do and not rest.revives and "rested" not in search.named.get("event", ()):
            spans = (one for _, one in search.each(Refresh) if one.on == "rest")
            if not any(site.id in (one.of or [site.id]) for one in spans):
                search.add(site, "do", nothing("it has no instructions", "give it some"))
    for site, roll in search.each(Roll):
        _roll(search, site, roll)
    for site, attack in search.each(Attack):
        _attack(search, site, attack)
    for site, objective in search.each(Objective):
        for key, text in idle_in(objective):
            search.add(site, key, text)


def idle_in(objective: Objective) -> list[tuple[str, str]]:
    found = []
    if objective.at_once and not (objective.goal or objective.defeat):
        found.append(("at_once", nothing("there is no goal to reach", "add one")))
    if not objective.hex and objective.within != Objective("").within:
        found.append(("within", nothing("there is no hex to hold", "add one")))
    for key in ("needs", "able", "bring"):
        if getattr(objective, key) and not objective.hex:
            found.append((key, nothing("there is no hex to be at", "add one")))
    try:
        if objective.hex:
            hexes.named(objective.hex)
    except Mistake as error:
        found.append(("hex", str(error)))
    return found


def _top_level(search: Search) -> None:
    file, root, rules = search.file, search.root, search.rules
    spans = [span.removeprefix("own-") for span in rules.spans]
    known = [*WORDS, *sorted(rules.roles), *rules.names("event"), *spans]
    for word in file.words:
        if word not in known:
            search.add(root, f"words.{word}", f"never shown: {unknown('word', word, known)}")
    for id, weapon in file.weapons.items():
        if "like" in weapon:
            cause = "one weapon of the catalogue cannot copy another"
            search.add(root, f"weapons.{id}.like", nothing(cause, "write its figures out"))
    for id, rows in file.tables.items():
        bands = rows if isinstance(rows, list) else []
        tops = [row[0] for row in bands if isinstance(row, list) and len(row) == 2]
        numeric = len(tops) == len(bands) and all(isinstance(top, int | float) for top in tops)
        for number, (low, high) in enumerate(pairwise(tops[:-1] if numeric else ()), 2):
            if high <= low:
                fix = "put the rows in rising order"
                search.add(root, f"tables.{id}", f"row {number} is never reached; {fix}")
    taken = (*file.stats, "me", "target", "active", "action", "trigger", "weapon", "effect", "pair")
    taken += ("setting", "round", "true", "false", "name", "side", "kind", "out")
    for id in file.formulas:
        if id in taken or not id.isidentifier():
            fix = "pick a free name of letters, digits and underscores"
            search.add(root, f"formulas.{id}", f"no expression can name it; {fix}")
    if not file.procedures.sheet:
        search.idle(search.sites["procedures"], "sheet_has", "there is no sheet", "name one")
    if not file.map.distance:
        search.idle(search.sites["map"], "scale apart", "no fact holds distance", "name one")
    if not file.roster.gauge_most and not file.roster.gauge_text:
        search.idle(search.sites["roster"], "gauge", "the bar has no length", "add gauge_most")


def _order(search: Search) -> None:
    site, order = search.sites["order"], search.file.order
    if order.style == "alternate":
        search.idle(site, "first may_wait", "sides alternate", 'set style = "initiative"')
    elif not order.rank:
        search.idle(site, "first may_wait", "nothing ranks the combatants", "add rank")
    if not order.opening:
        search.idle(site, "once tiebreak", "no roll opens a round", "add opening")


def _damage(search: Search) -> None:
    site, damage = search.sites["damage"], search.file.damage
    if damage.step != casualties.plain_damage.name:
        search.idle(site, "buffer at_zero", f"{damage.step} deals the damage", "use a trigger")
    else:
        search.idle(site, "bare", "only a game's own damage step reads a type alone")
        if not damage.stat:
            search.idle(site, "at_zero", "damage lowers no stat", "name one")
    for key in ("step", "heal"):
        if not takes(getattr(damage, key), Harm):
            search.add(site, key, f"{getattr(damage, key)!r} cannot take damage; name another")


def _stat(search: Search, site: Site, stat: Stat) -> None:
    if site.key == "weapon_stats":
        search.idle(site, "derived unless_given track kinds", "it is for combatants' stats")
    elif not stat.derived:
        search.idle(site, "unless_given", "the stat is never derived", "add derived")
    if isinstance(stat.default, bool) or not isinstance(stat.default, int | float):
        search.idle(site, "least most halves", "the default is no number", "make it one")
    if not isinstance(stat.default, str):
        search.idle(site, "dice", "the default is not text", 'add default = ""')
    if not isinstance(stat.default, str | list):
        search.idle(site, "choices", "the default is not a word", "make it one of them")


def _roll(search: Search, site: Site, roll: Roll) -> None:
    if site.id not in search.file.order.opening:
        search.idle(site, "least", "only a roll in order.opening has a floor")
    if not roll.degrees:
        search.idle(site, _OF_A_TEST, "a roll with no degrees is no test", "give it some")
        return
    domains = Domains(search)
    if not any(domains.can_be(one.roll, site.id) for one in search.file.attacks.values()):
        search.idle(site, "by_target", "no attack makes this roll")
    with suppress(Mistake):
        low, high = dice.parse(roll.dice).span()
        plain = not (roll.advantage or roll.disadvantage or "!" in roll.dice)
        for face in roll.naturals if plain else ():
            if is_number(face) and not low <= float(face) <= high:
                search.add(site, "naturals", f"{roll.dice} never shows {face}; give what it can")
    for number, degree in enumerate(roll.degrees, 1):
        at = search.sites[f"{site.place}.degrees[{number}]"]
        later = [one.margin for one in roll.degrees[number:] if isinstance(one.margin, int | float)]
        if number == 1 or any(roll.naturals.values()):
            continue
        if degree.margin is None:
            search.add(at, "", "it is never reached; give it a margin, or the roll some naturals")
        elif isinstance(degree.margin, int | float) and any(n <= degree.margin for n in later):
            fix = "list the degrees from the worst to the best"
            search.add(
                at, "margin", f"a later degree needs no more, so this is never reached; {fix}"
            )


def _attack(search: Search, site: Site, attack: Attack) -> None:
    if attack.step:
        search.idle(site, "roll damage", f"{attack.step} makes the attack")
        if not takes(attack.step, _Nothing):
            search.add(site, "step", f"{attack.step!r} cannot begin an attack; name another")
        return
    search.idle(site, "always", "the attack has no step")
    if not attack.roll:
        search.idle(site, "damage", "with no roll, the table states the damage", "add roll")
    degrees = search.file.rolls.get(attack.roll, Roll("")).degrees
    if degrees and not any(one.hits or one.damage or one.do for one in degrees):
        search.add(site, "roll", f"no degree of {attack.roll!r} hits; give one hits = true")


class _Nothing:
    """The payload with which an attack's procedure begins."""
