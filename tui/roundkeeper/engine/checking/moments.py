"""Finds the rules whose moment never comes: a hook never asked at, an event never raised."""

from ..base.errors import unknown
from ..base.text import slug
from ..combat import casualties, rolls
from ..ruleset import hooks
from ..ruleset.hooks import A_DIE, ADVANTAGE, DEFENCE, MORE_DICE, TIMES, Hook
from ..ruleset.loadouts import costs_something
from ..ruleset.rules import EVENTS
from ..schema.actions import Action, Window
from ..schema.instructions import Instruction
from ..schema.traits import Modifier, Reroll, Trigger
from .findings import Search, nothing
from .places import Site
from .traits import ABOUT

_NO_WINDOWS = ("round-start", "round-end", "shifted")
_NO_PARTY = ("round-start", "round-end", "turn-start", "turn-end", "declared", "cancelled", "out")
_NO_ACTION = (*_NO_PARTY, "shifted", "fact", "summoned")


def look(search: Search) -> None:
    hooked: list[tuple[Site, Modifier | Reroll]] = [*search.each(Modifier), *search.each(Reroll)]
    if hooked and (asked := _hooks(search)) is not None:
        for site, rule in hooked:
            _hooked(search, site, rule, asked)
    raised = {do.event for _, do in search.each(Instruction)}
    for site, trigger in search.each(Trigger):
        if trigger.on not in raised:
            _trigger(search, site, trigger)
    for site, window in search.each(Window):
        _window(search, site, window, raised)
    heard = {one.on for _, one in search.each(Trigger)} | search.rules.windows.keys()
    for site, do in search.each(Instruction) if search.whole else ():
        if do.event and do.event not in heard:
            cause = f"no trigger or window is on {do.event!r}"
            search.add(site, "event", nothing(cause, "add one"), do.event)


def _hooks(search: Search) -> dict[str, Hook] | None:
    """Where modifiers are asked for. None in a game that has not said."""
    file, found = search.file, dict.fromkeys(search.file.hooks, Hook(""))
    if search.game and search.game not in hooks.GAMES:
        return None
    for id, roll in file.rolls.items():
        edge = [ADVANTAGE] * bool(roll.advantage or roll.disadvantage)
        test = Hook("", ("", A_DIE, MORE_DICE, DEFENCE, *edge), True, not roll.by_target)
        found[id] = test if roll.degrees else Hook("")
    if any(one.roll and one.damage and not one.step for one in file.attacks.values()):
        found["damage"] = Hook("", ("", A_DIE, MORE_DICE), True, True)
    if file.damage.step == casualties.plain_damage.name:
        found["taken"] = Hook("", ("", TIMES))
    for id, hook in hooks.GAMES[search.game].hooks.items() if search.game else ():
        both = found.get(id, hook)
        units = tuple(dict.fromkeys([*hook.units, *both.units]))
        found[id] = Hook("", units, hook.rolled or both.rolled, hook.own_action or both.own_action)
    if like := search.reads.by_action:
        listed = [(site.id, action) for site, action in search.each(Action)]
        listed += [(id, rule.spec) for id, rule in search.rules.actions.items()]
        ids = [id for id, one in listed if one.attack or one.windows or one.type == "reaction"]
        found = dict.fromkeys(ids, found[like]) | found
    return found


def _hooked(search: Search, site: Site, rule: Modifier | Reroll, asked: dict[str, Hook]) -> None:
    if not rule.rolls:
        search.add(site, "rolls", nothing("it names no hook", f"name one of {', '.join(asked)}"))
    for id in rule.rolls:
        if id in asked:
            continue
        if id == "damage" and not search.game:
            fix = "give an attack a roll and damage, or use taken"
            search.add(site, "rolls", f"no attack rolls damage, so nothing reads it; {fix}")
        else:
            text = f"nothing reads it: {unknown('hook', id, asked)}"
            # It may be the id of a combatant's own action.
            if not (search.reads.by_action and slug(id) in search.elsewhere):
                search.add(site, "rolls", text)
    at = {id: asked[id] for id in rule.rolls if id in asked}
    if isinstance(rule, Reroll):
        for id in [id for id, hook in at.items() if not hook.rolled]:
            rolled = ", ".join(key for key, hook in asked.items() if hook.rolled) or "none here"
            cause = f"no dice can be rolled again at {id!r}"
            search.add(site, "rolls", nothing(cause, f"name a hook with dice ({rolled})"))
        return
    units = dict.fromkeys(unit for hook in at.values() for unit in hook.units)
    if at and rule.unit not in units and not (A_DIE in units and rolls.DIE.fullmatch(rule.unit)):
        where, given = " or ".join(map(repr, at)), f"the unit {rule.unit!r}"
        named = [unit for unit in units if unit]
        fix = unknown("unit", rule.unit, named).partition("; ")[2] if named else "leave it out"
        what = given if rule.unit else "a plain number"
        search.add(site, "unit", f"nothing reads {what} at {where}; {fix}")
    if at and rule.optional and rule.by == "me" and not any(h.own_action for h in at.values()):
        state = "on" if costs_something(rule) or rule.do else "off"
        cause = f"it is chosen with its holder's action, so here it can never be turned {state}"
        search.add(site, "optional", f"{cause}; take optional out, or make it an optional trigger")


def _never_raised(search: Search, event: str) -> tuple[str, str]:
    """Why the engine and the game never raise it, and a word by which a combatant's rule might."""
    file, game = search.file, hooks.GAMES.get(search.game)
    if (search.game and not game) or (game and event in game.events):
        return "", ""
    if event not in EVENTS:
        listed = search.whole and event in file.events
        return "no rule raises it with event" * listed, event
    lacking = {
        "declared": "turns are not declared" * (not file.order.declare),
        "cancelled": "turns are not declared" * (not file.order.declare),
        "hit": "there are no attacks" * (not file.attacks),
        "missed": "there are no attacks" * (not file.attacks),
        "fact": "there are no facts" * (not file.facts),
        "rested": "there are no rests" * (not file.rests),
        "healed": "damage names no stat to heal" * (not file.damage.stat and not game),
    }
    return lacking.get(event, ""), ""


def _raised(search: Search, site: Site, event: str) -> None:
    cause, word = _never_raised(search, event)
    if cause:
        search.add(site, "on", f"{event!r} never happens, since {cause}; pick another event", word)


def _trigger(search: Search, site: Site, trigger: Trigger) -> None:
    event = trigger.on
    _raised(search, site, event)
    if event in search.file.events:
        return
    if event in _NO_ACTION and event not in ABOUT:
        for key in site.given("of"):
            search.add(site, key, f"it never fires, since {event!r} has no action; take of out")
    aimless = trigger.by == "attacker" or (trigger.by == "me" and trigger.within is not None)
    if event in _NO_PARTY and aimless:
        fix = "to reach those nearby, use select or another relation"
        key = "by" if trigger.by == "attacker" else "within"
        search.add(site, key, f"it never fires, since {event!r} has no target; {fix}")
    if event == "shifted" and trigger.optional:
        search.add(site, "optional", "nothing is offered at 'shifted'; take it out, or use entered")


def _window(search: Search, site: Site, window: Window, raised: set[str]) -> None:
    if not window.on:
        search.add(site, "on", nothing("it names no event", "name one"))
    for event in [event for event in window.on if event not in raised]:
        if event in _NO_WINDOWS:
            fix = "use a trigger, or an event such as turn-start"
            search.add(site, "on", f"{event!r} opens no windows; {fix}")
        else:
            _raised(search, site, event)
    typed = {tag for id, kind in search.file.types.items() for tag in (id, *kind.tags)}
    carried = typed | search.rules.tags
    for key in ("offers", "unless"):
        for tag in getattr(window, key):
            if tag not in carried:
                cause = f"an action has the tag {tag!r} only once it is taken"
                search.add(site, key, nothing(cause, "name its id, type or tags"), tag)
    if not window.offers:
        search.idle(site, "unless", "it only leaves out some of offers", "add offers")
    offered = set(window.offers) - set(window.unless)
    if not (window.name or offered or any(site.id in a.windows for _, a in search.each(Action))):
        fix = "add offers, list it in an action's windows, or give it a name for combatants to pick"
        search.add(site, "", f"it offers nothing; {fix}", site.id)
