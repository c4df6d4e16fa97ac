"""The GM's edits. They work at any moment, mid-prompt too, and never move time."""

import copy
from typing import Any, cast

from ..actions import parts
from ..base import dice
from ..base.bounds import COMBATANTS
from ..base.errors import Impossible, Mistake, unknown
from ..base.text import (
    clean,
    clean_name,
    fold,
    is_number,
    match,
    number,
    numbered,
    pick,
    show,
    title,
    whole,
)
from ..checking import combatants
from ..combat import casualties, results
from ..combat.casualties import damage_amount, damage_types
from ..effects import lasting, pools
from ..maps import sites
from ..runtime import steps
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.traits import Level
from ..schema.values import plain_data, read_setting, read_stat, yes_or_no
from ..state import commands as c
from ..state.fight import Combatant, Effect
from ..turns import rounds
from . import builds, enlist, features, scene, summons


def edit(ref: Referee, command: c.Edit) -> None:
    match command:
        case c.Damage() | c.Heal():
            _damage_or_heal(ref, command)
        case c.AddEffect():
            _add_effect(ref, command)
        case c.ClearEffect(who=ids, name=name):
            _clear_effect(ref, ids, name)
        case c.Set(who=id, stat=stat, value=value):
            _set(ref, ref.who(id), stat, value)
        case c.Correct():
            raise Mistake("a correction is made by itself, and not among other edits")
        case c.SetFact():
            _set_fact(ref, command)
        case c.Add(combatant=entry, copies=copies):
            add(ref, entry, whole(copies, "the number of copies", 1, COMBATANTS))
        case c.Replace(who=id, combatant=entry):
            _replace(ref, ref.who(id), entry)
        case c.Several(edits=listed):
            for one in listed:
                edit(ref, one if isinstance(one, c.Edit) else cast(c.Edit, c.revive(one)))
        case c.SceneEdit():
            scene.edit(ref, command)
        case c.Remove(who=id):
            ref.log(f"{ref.who(id).name} is removed.", "edit")
            summons.remove(ref, ref.who(id))
        case c.SetFeature():
            _set_feature(ref, command)
        case c.Out(who=id, out=out):
            _out(ref, ref.who(id), out)
        case c.SetPrompt(who=id, action=action, level=level):
            _set_prompt(ref, ref.who(id), action, level)
        case c.SetWindow(reaction=reaction, window=window):
            _set_window(ref, reaction, pick("window", window, ref.rules.file.windows))
        case c.SetDice(mode=mode, who=ids):
            for id in ids:
                if mode == "players":
                    raise Mistake("'players' is for the whole fight; leave out the names")
                ref.who(id).dice = mode
            if not ids:
                ref.fight.dice = mode or "off"
            whose = f" for {', '.join(map(ref.name, ids))}" if ids else ""
            ref.log(f"Dice{whose}: {mode or 'as the fight'}.", "edit")
        case c.SetSetting(setting=word, value=value):
            id = pick("setting", word, ref.rules.file.settings)
            was_running = sites.running(ref)
            ref.fight.settings[id] = read_setting(id, ref.rules.file.settings[id], value)
            ref.log(f"Setting {id}: {show(ref.setting(id))}.", "edit")
            if not was_running:
                ref.push(*sites.scenario_steps(ref, "start"))
        case c.Rest(who=ids, rest=word):
            _rest(ref, ids, pick("rest", word, ref.rules.file.rests))
        case c.Note(text=text):
            ref.log(clean(text, "the note"), "journal")
        case c.FreeRoll(dice=notation):
            # Faces typed ahead belong to the fight's own rolls.
            typed, ref.fight.faces = ref.fight.faces, []
            ref.log(f"Roll: {ref.throw(dice.parse(notation), by_app=True)}.", "roll")
            ref.fight.faces = typed
    ref.run()


def _damage_or_heal(ref: Referee, command: c.Damage | c.Heal) -> None:
    amount, types = damage_amount(command.amount), damage_types(ref, command.types)
    rule = ref.rules.file.damage
    if isinstance(command, c.Damage) and amount is None and not (types and rule.bare):
        raise Mistake(f"say how much damage: {rule.hint}")
    listed = []
    for who in map(ref.who, command.who):
        if not ref.present(who):
            ref.log(f"{who.name} is {who.out or 'not here yet'}, so nothing changes.", "edit")
        make = steps.damage if isinstance(command, c.Damage) else steps.healing
        listed.append(make(ref, who.id, amount, types))
    ref.push(*listed)


def _add_effect(ref: Referee, command: c.AddEffect) -> None:
    name, value = enlist.condition_named(ref.rules, command.name), command.value
    head, _, last = name.rpartition(" ")
    if head and is_number(last):  # "Frightened 2", where the game gives that condition a number.
        id = enlist.condition_named(ref.rules, head)
        if (counted := ref.rules.conditions.get(id)) and counted.numbered:
            name, value = id, number(last)
    condition = ref.rules.conditions.get(name)
    duration = command.until or (condition.until if condition else "")
    zone, each = scene.zone_named(ref, name), scene.checked(ref, command.each)
    for who in map(ref.who, command.who):
        until = lasting.boundary(ref, duration, ref.who(command.whose or who.id))
        effect = Effect(name, command.source, value=number(value), until=until, each=each)
        lasting.add(
            ref, who, copy.deepcopy(zone) if zone and not zone.area else effect, ref.forcing
        )
    results.review(ref)


def _clear_effect(ref: Referee, ids: list[str], word: str) -> None:
    everyone = list(map(ref.who, ids))
    held = [effect.name for who in everyone for effect in who.effects]
    name = match(enlist.condition_named(ref.rules, word), held)
    if name is None:
        raise Mistake(unknown(f"condition on {everyone[0].name}", word, held))
    for who in everyone:
        lasting.clear(ref, who, name)
    results.review(ref)


def _set_feature(ref: Referee, command: c.SetFeature) -> None:
    """A game gives and takes some features by itself, and would do so again at the next load."""
    had = {id: {held.id for held in ref.who(id).features} for id in command.who}
    features.edit(ref, command)
    for who in map(ref.who, command.who) if command.change in ("add", "drop") else ():
        edited = {held.id for held in who.features}
        enlist.prepare(ref, who)
        if (edited ^ had[who.id]) & (edited ^ {held.id for held in who.features}):
            raise Impossible(
                f"whether {who.name} has that follows from its kind and gear; edit those"
            )


def _set(ref: Referee, who: Combatant, word: str, value: Any) -> None:
    file = ref.rules.file
    head, _, part = word.partition(".")
    if who.built and (choice := part if match(head, ["build"]) else match(word, who.built)):
        build, rest = builds.with_typed(ref.rules, who.built, {choice: show(value)})
        if part or not rest:
            _replace(ref, who, enlist.rebuilt(ref, who, build | rest))
            return
    ledgered = [id for id, pool in ref.rules.pools_of(who).items() if not pool.stat]
    weapons = [weapon["name"] for weapon in who.weapons]
    fields = ("name", "side", "notes", "hidden", "arrives", "max")
    if (
        part
        and not match(head, [*file.stats, "max"])
        and (name := match(word.rpartition(".")[0], weapons))
    ):
        id = pick("weapon stat", word.rpartition(".")[2], file.weapon_stats)
        now = who.weapons[weapons.index(name)][id] = read_stat(id, file.weapon_stats[id], value)
        what = f"{name} {id}"
    elif (key := pick("stat", head, [*file.stats, *ledgered, *fields])) in file.stats:
        what, now = (
            f"{ref.rules.stat_name(key)} {part}".strip(),
            set_stat(ref, who, key, part, value),
        )
    elif key in ledgered:
        if ref.rules.pool(who, key).per == "turn" and ref.turn is None:
            raise Impossible(f"{ref.rules.pool_name(key)} lasts one turn; start a turn first")
        pools.put(ref, who, key, whole(value, key))
        what, now = ref.rules.pool_name(key), pools.left(ref, who, key)
    elif key == "max":
        id = pick("maximum", part, who.max)
        now = who.max[id] = read_stat(id, file.stats[id], value)
        who.stats[id] = min(who.stats[id], now)
        what = f"maximum {ref.rules.stat_name(id)}"
    else:
        ref.log(f"{who.name}: {key} set to {show(value) or 'nothing'}.", "edit", secret=True)
        _set_field(ref, who, key, value)
        return
    stat = "" if part else match(head, file.stats) or ""
    enlist.prepare(ref, who)
    if stat and isinstance(now, int | float) and who.stats[stat] != now:
        if unread := combatants.unread(ref.rules, who.kind, stat):
            raise Impossible(f"{who.name}: {unread}")
        why = file.stats[stat].about or "The rules work it out."
        ref.log(f"{who.name}: {what} stays {show(who.stats[stat])}. {why}", "edit")
    else:
        ref.log(f"{who.name}: {what} set to {show(now)}.", "edit")


def set_stat(ref: Referee, who: Combatant, id: str, part: str, value: Any) -> Any:
    file = ref.rules.file
    if part:
        if not isinstance(table := who.stats[id], dict):
            raise Mistake(f"{id} has no parts; set it whole")
        key = pick(f"part of {id}", part, table)
        numeric = isinstance(table[key], int | float)
        table[key] = number(value, f"{id}.{key}") if numeric else plain_data(value, id)
        return table[key]
    now = who.stats[id] = read_stat(id, file.stats[id], value)
    if id in who.max:
        # A pool's stat is set for later rounds too; any other keeps its maximum unless passed.
        pooled = any(pool.stat == id for pool in file.pools.values())
        who.max[id] = now if pooled else max(who.max[id], now)
        pools.note_total(who, id, None)
    for at in ref.fight.stack:
        if [who.id, id] in (waiting := rounds.cells_waiting(at)):
            waiting.remove([who.id, id])
    return now


def _set_field(ref: Referee, who: Combatant, key: str, value: Any) -> None:
    if key == "name":
        name = clean_name(show(value))
        if any(
            fold(other.name) == fold(name) for other in ref.fight.combatants if other is not who
        ):
            raise Mistake(f"someone is called {name} already; pick another name")
        who.name = name
    elif key == "side":
        who.side = fold(clean_name(show(value), "the side"))
    elif key == "notes":
        who.notes = clean(show(value))
    elif key == "hidden":
        who.hidden = yes_or_no(value, key)
    else:
        who.arrives = whole(value, key)
    results.review(ref)


def _set_prompt(ref: Referee, who: Combatant, word: str, level: Level) -> None:
    """For a reaction, an optional trigger, or a feature's rerolls."""
    names = {
        s.id: s.name for s in ref.rules.loadout(who).sources if s.feature and s.feature.rerolls
    }
    if id := match(word, names):
        name = names[id]
    else:
        rule = parts.rule_for(ref, who, word)
        id, name = rule.id, rule.name
    who.prompts[id] = level
    ref.log(f"{who.name}'s {name} prompt: {level}.", "edit")


def _set_window(ref: Referee, reaction: str, window: str) -> None:
    own = [action for who in ref.fight.combatants for action in who.actions]
    name = pick("reaction", reaction, (action.name for action in own))
    for action in own:
        if action.name == name:
            action.windows = [window]
    ref.log(f"{name} is offered when: {ref.rules.file.windows[window].name or window}.", "edit")


def _set_fact(ref: Referee, command: c.SetFact) -> None:
    who, other = ref.who(command.who), ref.who(command.other)
    id = pick("fact", command.fact, ref.rules.file.facts)
    value = parts.read_value(ref, who, id, ref.rules.file.facts[id], command.value)
    parts.remember(ref, who.id, other.id, id, value)
    ref.log(f"{who.name} to {other.name}: {id} {show(value)}.", "edit")
    ref.push(
        *steps.event(ref, "fact", who.id, other.id), *steps.event(ref, "fact", other.id, who.id)
    )


def add(ref: Referee, entry: dict[str, Any], copies: int) -> None:
    played = set(enlist.PLAY_STATE) - ref.rules.file.stats.keys()
    entry = {key: value for key, value in entry.items() if key not in played}
    added = []
    for _ in range(copies):
        who = enlist.build(ref, entry)
        taken = [other.name for other in ref.fight.combatants]
        who.name = numbered(
            who.name, taken, copies > 1 or fold(f"{who.name} 1") in map(fold, taken)
        )
        enlist.join(ref, who)
        added.append(who)
    later = f" in {ref.rules.word('round')} {who.arrives}" if who.arrives > ref.fight.round else ""
    ref.log(f"Joining {who.side}{later}: {', '.join(one.name for one in added)}.", "edit")
    results.review(ref)
    rollers = [one for one in added if ref.present(one) and ref.dice_mode(one) != "off"]
    ref.push(*rounds.opening(ref, rollers))


def _replace(ref: Referee, old: Combatant, entry: dict[str, Any]) -> None:
    new = enlist.build(ref, entry)
    _set_field(ref, old, "name", new.name)
    left_out = {"run_by", "role", "wits"} - enlist.our_keys(ref.rules, entry).keys()
    for field in (*enlist.PLAY_STATE, "effects", *left_out):
        setattr(new, field, getattr(old, field))
    ref.fight.combatants[ref.fight.combatants.index(old)] = new
    ref.index()
    ref.log(f"{new.name} is edited.", "edit")
    results.review(ref)


def rest_reason(ref: Referee, who: Combatant, id: str) -> str:
    rest, scope = ref.rules.file.rests[id], Scope(ref, who)
    if who.out not in ("", results.SAFE) and not rest.revives:
        return f"{who.name} is {who.out}"
    return next((scope.fill(need.reason) for need in rest.needs if not scope(need.test)), "")


def _rest(ref: Referee, ids: list[str], id: str) -> None:
    rest, listed = ref.rules.file.rests[id], []
    for who in map(ref.who, ids):
        if why := rest_reason(ref, who, id):
            ref.refuse(f"no {rest.name or title(id)} for {who.name}: {why}")
        who.out = ""
        ref.log(f"{who.name}: {rest.name or title(id)}.", "edit")
        pools.refresh(ref, who, "rest", id)
        listed += [
            *steps.instructions(rest.do, id, who.id),
            *steps.notice(ref, "rested", who.id, of=id),
        ]
    results.review(ref)
    ref.push(*listed)


def _out(ref: Referee, who: Combatant, out: bool) -> None:
    if out == bool(who.out):
        raise Impossible(f"{who.name} is {who.out or 'in the fight'} already")
    if out:
        casualties.take_out(ref, who, "out of the fight")
        return
    who.out = ""
    ref.log(f"{who.name} is back in the fight.", "edit")
    results.review(ref)
