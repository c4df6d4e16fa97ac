"""Edits to the scene as a whole: objectives, the round limit and zones."""

import copy
from typing import cast

import msgspec

from ..actions import parts
from ..base import bounds, dice
from ..base.errors import Mistake, Mistakes
from ..base.text import clean, clean_name, fold, match, pick, title, whole
from ..combat import casualties, results
from ..combat.casualties import damage_types
from ..effects import lasting
from ..grid import hexes
from ..maps import routes, sites
from ..ruleset.rules import Rules
from ..runtime import steps
from ..runtime.referee import Referee
from ..schema.ruleset import Objective
from ..schema.tactics import WITS, Wits
from ..state import commands as c
from ..state.fight import Effect, Fight, Recurring
from . import map_edits, summons, twists


def adopt(rules: Rules, fight: Fight, word: str) -> str:
    """Take the round limit and objectives of one of the ruleset's scenarios, and name it."""
    id = pick(rules.word("scenario"), word, rules.file.scenarios)
    scenario = rules.file.scenarios[id]
    fight.rounds, fight.objectives = scenario.rounds, copy.deepcopy(scenario.objectives)
    fight.scenario, fight.stake = id if scenario.runs else "", ""
    return f"{scenario.name or title(id)}. {scenario.about}".strip()


def checked(ref: Referee, each: Recurring | None) -> Recurring | None:
    if each is None:
        return None
    for notation in filter(None, (each.damage, each.heal)):
        dice.parse(notation)
    return msgspec.structs.replace(each, type=" ".join(damage_types(ref, each.type.split())))


def zone_named(ref: Referee, name: str) -> Effect | None:
    return next((zone for zone in ref.fight.zones if match(name, [zone.name])), None)


def edit(ref: Referee, command: c.SceneEdit) -> None:
    fight = ref.fight
    match command:
        case c.SetScenario(scenario=word):
            was, stake = fight.scenario, ref.find(fight.stake)
            ref.log(adopt(ref.rules, fight, word), "edit")
            if stake and fight.scenario == was:
                fight.stake = stake.id
            elif stake:
                summons.remove(ref, stake)
            ref.push(*sites.scenario_steps(ref, "start"))
        case c.SetRounds(rounds=rounds):
            fight.rounds = whole(rounds, "the round limit")
            ref.log(f"Limit: {fight.rounds or 'no'} {ref.rules.word('round')}s.", "edit")
        case c.SetObjective():
            _set_objective(ref, command)
        case c.DropObjective(name=word):
            name = pick("objective", word, (one.name for one in fight.objectives))
            fight.objectives = [one for one in fight.objectives if one.name != name]
            for one in fight.objectives:
                one.after = "" if one.after == name else one.after
            ref.log(f"The objective {name} is dropped.", "edit")
        case c.AddZone(effect=given):
            _add_zone(ref, given)
        case c.DropZone(name=word):
            name = pick("zone", word, (zone.name for zone in fight.zones))
            fight.zones = [zone for zone in fight.zones if zone.name != name]
            ref.index()
            ref.log(f"The zone {name} ends.", "effect")
            for who in fight.combatants:
                lasting.clear(ref, who, name)
        case c.MapEdit():
            map_edits.edit(ref, command)
        case c.HandOver(who=ids, app=app):
            for who in map(ref.who, ids):
                who.run_by = "app" if app else "table"
            ref.log(
                f"The {'app' if app else 'table'} runs {', '.join(map(ref.name, ids))}.", "edit"
            )
        case c.SetRole(who=ids, role=word):
            role = word and pick("role", word, ref.rules.file.roles)
            for who in map(ref.who, ids):
                who.role = role
            names = ", ".join(map(ref.name, ids))
            ref.log(f"Role for {names}: {role or 'by its weapons'}.", "edit", secret=True)
        case c.SetWits(who=ids, wits=word):
            if "wits" in ref.rules.file.stats:
                raise Mistake("this ruleset has a stat called wits; rename it to set the app's")
            wits = cast(Wits, pick("wits", word, WITS))
            for who in map(ref.who, ids):
                who.wits = wits
            ref.log(f"Wits for {', '.join(map(ref.name, ids))}: {wits}.", "edit", secret=True)
        case c.Consult(text=text, dice=count, twists=given):
            fight.consulted += count
            if text:
                ref.log(clean(text, "the answer"), "journal")
            for twist in copy.deepcopy(given):
                twist.round = max(1, fight.round)
                twists.add(ref, twist)
                ref.push(steps.twists_begin())
        case c.Flee(who=id):
            casualties.take_out(ref, ref.who(id), results.FLED, "flees, and is out of the fight")
        case c.Rename(name=name):
            fight.name = clean_name(name)
            ref.log(f"The fight is now called {fight.name}.", "edit")
    results.review(ref)


def check_objective(ref: Referee, objective: Objective) -> None:
    """Put the hex, the combatants and the objective that it names in our spelling."""
    mistakes = Mistakes()
    with mistakes:
        objective.within = whole(objective.within, "within", 0, hexes.MOST)
    with mistakes:
        objective.hex = objective.hex and hexes.name(routes.on_map(ref, objective.hex))
    if objective.defeat and not ref.find(objective.defeat):
        with mistakes:
            objective.defeat = parts.named(ref, objective.defeat).id
        objective.goal = objective.goal or 1
    if objective.bring and not ref.find(objective.bring):
        with mistakes:
            objective.bring = parts.named(ref, objective.bring).id
    with mistakes:
        objective.needs = whole(objective.needs, "needs", 0, bounds.COMBATANTS)
    if objective.after:
        others = [one.name for one in ref.fight.objectives if one is not objective]
        with mistakes:
            objective.after = pick("objective", objective.after, others)
    mistakes.refuse()


def _set_objective(ref: Referee, command: c.SetObjective) -> None:
    objectives, name = ref.fight.objectives, clean_name(command.name, "the objective's name")
    objective = next((one for one in objectives if match(name, [one.name])), None)
    if objective is None:
        objectives.append(objective := Objective(name, ref.home_side))
    if command.side:
        objective.side = fold(clean_name(command.side, "the side"))
    if command.goal is not None:
        objective.goal = whole(command.goal, "the goal")
    if command.at_once is not None:
        objective.at_once = command.at_once
    for key in ("hex", "within", "defeat"):
        if (value := getattr(command, key)) is not None:
            setattr(objective, key, value)
    check_objective(ref, objective)
    count = objective.count if command.count is None else command.count
    objective.count = whole(count + command.add, "the count", -1_000_000)
    goal = f" of {objective.goal}" if objective.goal else ""
    ref.log(f"{objective.name}: {objective.count}{goal}.", "score")


def _add_zone(ref: Referee, given: c.AddEffect) -> None:
    name = clean_name(given.name, "the zone's name")
    if zone_named(ref, name):
        raise Mistake(f"there is a zone called {name} already; pick another name")
    anchor = ref.find(given.whose or given.source) or ref.active
    if anchor is None and given.until not in ("", "cleared") and "round" not in given.until:
        raise Mistake("say whose turn ends the zone, as in 'until end-of-next-turn of Ada'")
    until = lasting.boundary(ref, given.until, anchor)
    ref.fight.zones.append(
        zone := Effect(name, given.source, until=until, each=checked(ref, given.each))
    )
    ref.log(f"Zone {name}: {lasting.describe(ref, zone) or 'marked'}.", "effect")
    for who in map(ref.who, given.who):
        lasting.add(ref, who, copy.deepcopy(zone))
