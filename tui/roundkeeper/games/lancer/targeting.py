"""Which weapon goes to which target, and what rules out a choice of either."""

from typing import NamedTuple

from ...engine.effects import lasting, modifiers
from ...engine.effects.modifiers import Applied
from ...engine.formulas.calls import function
from ...engine.ruleset.rules import ActionRule
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope, fact_of
from ...engine.runtime.steps import scope_of
from ...engine.state.fight import Act, Combatant, Step
from . import aiming, d20, gear, placing
from .aiming import Aiming
from .weapons import Weapon, chosen, in_hand, plain

MOST_IN_AN_AREA = 40
NO_BONUS = "no bonus damage"  # The mark of a secondary attack that deals none.
# Windows in which it is the attack's target, not the attacker, that a reaction must be near.
_ABOUT_THE_TARGET = (
    *("ally-attacked", "ally-hit", "ally-hit-after", "ally-damaged"),
    *("i-attack", "i-hit", "i-crit", "i-miss", "i-hit-before", "i-crit-before", "i-miss-before"),
)


class Shot(NamedTuple):
    """One damage roll's worth of attack: several targets only for an area."""

    weapon: Weapon
    targets: list[str]


def _barrels(ref: Referee, act: Act) -> list[Weapon]:
    """One entry for each attack that the action makes."""
    found = []
    for weapon in chosen(ref, act) if act.weapons else [gear.weapon_for(ref, act, "")]:
        found += [weapon] * weapon["attacks"] or [weapon]
    return found


def shots(ref: Referee, act: Act) -> list[Shot]:
    """On a map, an area that is aimed at one target takes in everyone else that it covers."""
    if hex := _hex(ref, act):
        return _at_a_hex(ref, act, hex)
    found = _as_named(ref, act, act.targets)
    for weapon, targets in found if ref.field else ():
        if len(targets) == 1 and (aim := ref.find(targets[0])):
            targets[:] = [one.id for one in _caught(ref, act, weapon, aim)]
    return found


def _hex(ref: Referee, act: Act) -> str:
    """Where its areas are aimed, if that is not at a combatant."""
    hex = act.values.get("hex") if ref.field else ""
    return hex if isinstance(hex, str) and ref.rule(act).spec.area else ""


def _at_a_hex(ref: Referee, act: Act, hex: str) -> list[Shot]:
    """Every area goes there, and other weapons take the targets named."""
    barrels, named, found = _barrels(ref, act), act.targets[:] or [""], []
    for weapon in barrels:
        if not gear.is_area(weapon):
            found.append(Shot(weapon, [named.pop(0) if named[1:] else named[0]]))
            continue
        caught = [one.id for one in placing.caught_at(ref, ref.who(act.who), weapon, hex)]
        found.append(Shot(weapon, (len(barrels) == 1 and act.targets[:]) or caught or [""]))
    return found


def _hex_trouble(scope: Scope, act: Act, hex: str) -> str:
    ref, who, fired = scope.ref, scope.ref.who(act.who), _at_a_hex(scope.ref, act, hex)
    if not any(gear.is_area(weapon) for weapon, _ in fired):
        return "" if ref.rule(act).spec.place else "only an area can be aimed at a hex"
    for weapon, ids in fired:
        why = ""
        if not gear.is_area(weapon):
            why = _shielded(ref, who, act, weapon, one) if (one := ref.find(ids[0])) else ""
        elif not ref.rule(act).spec.place:
            why = placing.hex_trouble(ref, who, extended(scope, weapon)[0], hex)
        if why:
            return why
    return ""


def _caught(ref: Referee, act: Act, weapon: Weapon, aim: Combatant) -> list[Combatant]:
    who = ref.who(act.who)
    if modifiers.may_apply(ref, who, "aim"):
        sighted = aiming.of(Scope(ref, who, aim, act, weapon=plain(weapon)))
        who = aiming.origin(sighted, who)
        if aiming.says(sighted, "pierces") and placing.mapped(ref, who, aim):
            weapon = weapon.copy()
            weapon["line"] = int(fact_of(ref, who, aim, "range", None))
    return placing.caught(ref, who, weapon, aim) if gear.is_area(weapon) else [aim]


def everyone(ref: Referee, act: Act) -> list[str]:
    caught = [id for shot in shots(ref, act) for id in shot.targets if id]
    return list(dict.fromkeys([*act.targets, *caught]))


def _as_named(ref: Referee, act: Act, named: list[str]) -> list[Shot]:
    """Weapons take the targets in order. Spare weapons share the last; an area takes spare ones."""
    barrels, waiting = _barrels(ref, act), named[:] or [""]
    if len(waiting) == 1:
        return [Shot(weapon, waiting[:]) for weapon in barrels]
    spare = len(waiting) - len(barrels)
    if spare > 0 and all(map(gear.is_area, barrels)):
        return [Shot(weapon, list(dict.fromkeys(waiting))) for weapon in barrels]
    last, found = waiting[-1], []
    for weapon in barrels:
        count = 1
        if spare > 0 and gear.is_area(weapon):
            count, spare = 1 + spare, 0
        elif spare > 0:
            count = min(1 + spare, weapon.get("targets", 1))
            spare -= count - 1
        found.append(Shot(weapon, list(dict.fromkeys(waiting[:count])) or [last]))
        del waiting[:count]
    # Only the GM's forcing leaves any over, and the last weapon then attacks each of those too.
    aimed_at = {id for shot in found for id in shot.targets}
    return found + [Shot(barrels[-1], [id]) for id in dict.fromkeys(waiting) if id not in aimed_at]


@function("lancer_most_targets")
def _most_targets(scope: Scope) -> int:
    barrels = _barrels(scope.ref, scope.act) if scope.act else []
    if any(map(gear.is_area, barrels)):
        return MOST_IN_AN_AREA
    return max(1, sum(weapon.get("targets", 1) for weapon in barrels))


@function("lancer_area")
def _area(scope: Scope, shape: str) -> int:
    """The size of an action's area, if it is of this shape. `shots` lays out those of several."""
    barrels = _barrels(scope.ref, scope.act) if scope.act else []
    own, size = gear.shape(barrels[0]) if len(barrels) == 1 else ("", 0)
    if own != shape or _joined(scope) or aiming.says(aiming.of(scope), "origin"):
        return 0
    return size


@function("lancer_cover")
def _cover(scope: Scope) -> str:
    """The target's cover from the weapon in hand."""
    if isinstance(scope, Aiming) and scope.cover:
        return scope.cover
    granted = granted_cover(scope)
    cover = placing.COVERS[min(2, int(granted[0].value))] if granted else _own_cover(scope)
    if cover != "none" and placing.COVERS.index(cover) <= aiming.cover_ignored(aiming.of(scope)):
        cover = "none"
    if isinstance(scope, Aiming):
        scope.cover = cover
    return cover


def granted_cover(scope: Scope) -> list[Applied]:
    """The best that the target is given, if that is better than what it has."""
    ref, weapon = scope.ref, in_hand(scope)
    if not scope.target or (weapon and weapon["seeking"]):
        return []
    if not modifiers.may_apply(ref, scope.target, "cover"):
        return []
    sheltered = scope.about(scope.target)
    sheltered.target = scope.me
    best = max(modifiers.applying(sheltered, "cover"), key=lambda one: one.value, default=None)
    better = best and min(2, int(best.value)) > placing.COVERS.index(_own_cover(scope))
    return [best] if best and better else []


def _own_cover(scope: Scope) -> str:
    ref, who, target, act, weapon = scope.ref, scope.me, scope.target, scope.act, in_hand(scope)
    if weapon and weapon["seeking"]:
        return "none"
    if who and (start := aiming.origin(aiming.of(scope), who)) is not who:
        return str(fact_of(ref, start, target, "cover", None))
    if ref.field and who and target and act and weapon and gear.shape(weapon)[0] == "blast":
        said = "cover" in act.values or "cover" in ref.fight.pairs.get(f"{who.id}>{target.id}", ())
        for fired, ids in () if said else shots(ref, act):
            if fired["name"] == weapon["name"] and target.id in ids and (aim := ref.find(ids[0])):
                centre = _hex(ref, act) or aim
                return placing.COVERS[placing.blast_cover(ref, who, centre, target)]
    return str(fact_of(ref, who, target, "cover", act))


def leading(weapons: list[Weapon], most: int) -> list[Weapon]:
    """The weapons that an action is made with, as against Auxiliaries that follow them."""
    ranked = sorted(weapons, key=lambda weapon: weapon["size"] == "auxiliary")
    if len(ranked) <= most:
        return ranked
    first_on_mount = list({gear.mount(w): None for w in ranked})
    return [next(w for w in ranked if gear.mount(w) == m) for m in first_on_mount[:most]]


def follows(ref: Referee, act: Act, weapon: Weapon) -> bool:
    """Whether it is an Auxiliary that follows another weapon, and so deals no bonus damage."""
    if len(act.weapons) < 2:
        return NO_BONUS in act.values
    led = leading(chosen(ref, act), ref.rule(act).spec.weapons)
    return not any(weapon is leader for leader in led)


def with_bonus_damage(ref: Referee, act: Act) -> list[tuple[Shot, str]]:
    """Each shot, with the weapon's own bonus damage and, on the first, the GM's dice."""
    extra, found = min(int(act.values.get("bonus_dice", 0)), d20.MOST_DICE), []
    for shot in shots(ref, act):
        bonus = []
        if not follows(ref, act, shot.weapon):
            bonus, extra = [shot.weapon["bonus"], f"{extra}d6" if extra > 0 else ""], 0
        found.append((shot, ",".join(filter(None, bonus))))
    return found


@function("lancer_mount_trouble")
def _mount_trouble(scope: Scope, most: int) -> str:
    weapons = chosen(scope.ref, scope.act) if scope.act else []
    if len(weapons) < 2:
        return ""
    if len(set(map(gear.identity, weapons))) < len(weapons):
        return "the same weapon twice"
    if any(weapon["size"] == "superheavy" for weapon in weapons):
        most = 1
    led = leading(weapons, most)
    open_mounts = [gear.mount(weapon) for weapon in led]
    for weapon in weapons:
        if not any(weapon is leader for leader in led):
            if weapon["size"] != "auxiliary" or gear.mount(weapon) not in open_mounts:
                return "only an Auxiliary on the same mount may follow"
            open_mounts.remove(gear.mount(weapon))
    return ""


def extended(scope: Scope, weapon: Weapon) -> tuple[Weapon, list[Applied]]:
    """A weapon with the Range and Threat that modifiers give it. One with no Range gains none."""
    if not modifiers.may_apply(scope.ref, scope.me, "range", "threat"):
        return weapon, []
    armed = scope.holding(plain(weapon))
    farther = modifiers.applying(armed, "range") if weapon["range"] else []
    wider = modifiers.applying(armed, "threat")
    changed = weapon.copy()
    if farther:
        changed["range"] = max(1, weapon["range"] + int(modifiers.total(farther)))
    if wider:
        changed["threat"] = gear.threat(weapon) + int(modifiers.total(wider))
    watching = scope.act is not None and scope.act.action == "overwatch"
    return changed, wider if watching else farther + wider * (weapon["type"] == "melee")


def _reach(
    who: Combatant, rule: ActionRule, weapon: Weapon, laid: bool, sighted: list[Applied]
) -> tuple[str, int | None]:
    if rule.id == "overwatch" and not aiming.says(sighted, "full-range"):
        return "Threat", gear.threat(weapon)
    if not rule.tags.isdisjoint(("tech", "search")) and not weapon["range"]:
        return "Sensors", who.stats["sensors"]
    return "reach", gear.aiming_reach(weapon) if laid else gear.reach(weapon)


# The modifiers at `aim`, and the weapon with the Range and Threat that others give it.
Aid = tuple[list[Applied], Weapon]


def may_be_aided(ref: Referee) -> bool:
    return bool(ref.hooked) or not ref.rules.modifiers.keys().isdisjoint(("range", "threat", "aim"))


def aid(ref: Referee, act: Act, weapon: Weapon, target: Combatant) -> Aid:
    scope = Scope(ref, ref.who(act.who), target, act, ref.act(act.trigger), plain(weapon))
    return aiming.of(scope), extended(scope, weapon)[0]


def out_of_reach(
    ref: Referee, act: Act, rule: ActionRule, weapon: Weapon, target: Combatant, distance: int
) -> str:
    aided = aid(ref, act, weapon, target) if may_be_aided(ref) else ([], weapon)
    return beyond(ref, ref.who(act.who), rule, aided, target, distance)


def beyond(
    ref: Referee, who: Combatant, rule: ActionRule, aided: Aid, target: Combatant, distance: int
) -> str:
    (sighted, weapon), laid = aided, placing.mapped(ref, who, target)
    if sighted:
        if (why := aiming.says(sighted, "barred")) or aiming.says(sighted, "reaches"):
            return why
        if (start := aiming.origin(sighted, who)) is not who:
            who, distance = start, fact_of(ref, start, target, "range", None)
    what, reach = _reach(who, rule, weapon, laid, sighted)
    if reach is not None and distance > reach and target is not who:
        return f"beyond {what} {reach}"
    if not laid:
        return ""
    blind = rule.id == "search" or (what != "Threat" and (weapon["arcing"] or weapon["seeking"]))
    blind = blind or bool(aiming.says(sighted, "arcing", "seeking", "ignore-sight"))
    if not blind and not placing.sees(ref, who, target):
        return f"no line of sight to {target.name}"
    return ""


@function("lancer_reaches")
def _reaches(scope: Scope) -> bool:
    ref, who, target, act, weapon = scope.ref, scope.me, scope.target, scope.act, in_hand(scope)
    if who and act and weapon and not target and (hex := _hex(ref, act)):
        return gear.is_area(weapon) and not placing.hex_trouble(ref, who, weapon, hex)
    if not (who and target and act and weapon):
        return True
    distance = fact_of(ref, who, target, "range", act)
    return not out_of_reach(ref, act, ref.rule(act), weapon, target, distance)


@function("lancer_target_trouble")
def _target_trouble(scope: Scope) -> str:
    ref, who, act = scope.ref, scope.me, scope.act
    if act and ref.field and (hex := _hex(ref, act)):
        return _hex_trouble(scope, act, hex)
    named = act and (_joined(scope) or act.targets)
    if who is None or act is None or not named:
        return ""
    if not named[1:]:
        target = ref.find(named[0])
        for weapon in _barrels(ref, act):
            if target and (why := _shielded(ref, who, act, weapon, target)):
                return why
        return ""
    for weapon, ids in _as_named(ref, act, named):
        targets = list(filter(None, map(ref.find, ids)))
        if targets[1:] and gear.is_area(weapon) and placing.mapped(ref, who, targets[0]):
            inside = _caught(ref, act, weapon, targets[0])
            if missed := next((one for one in targets if one not in inside), None):
                return f"{missed.name} is outside an area aimed at {targets[0].name}"
            del targets[1:]
        for target in targets:
            if why := _shielded(ref, who, act, weapon, target):
                return why
    return ""


@function("lancer_too_far")
def _too_far(scope: Scope) -> str:
    """A reaction that is aimed at nobody, but has a reach, answers only what happens within it."""
    ref, who, act, trigger = scope.ref, scope.me, scope.act, scope.trigger
    if not (who and act and trigger) or ref.rule(act).spec.target != "none":
        return ""
    about = ref.find(trigger.target if act.window in _ABOUT_THE_TARGET else trigger.who)
    figures = gear.weapon_for(ref, act, "")
    reach = gear.reach(figures) or figures["threat"]
    if reach and about and about is not who and fact_of(ref, who, about, "range", None) > reach:
        return f"{about.name} is beyond reach {reach}"
    return ""


def _shielded(ref: Referee, who: Combatant, act: Act, weapon: Weapon, target: Combatant) -> str:
    rule, hostile = ref.rule(act), target.side != who.side
    distance = fact_of(ref, who, target, "range", act)
    if why := out_of_reach(ref, act, rule, weapon, target, distance):
        return why
    if target is not who and lasting.find(target, "out-of-reach"):
        return f"{target.name} is out of reach"
    watching = rule.id == "overwatch" and placing.mapped(ref, who, target)
    aimed = hostile and rule.id != "search" and (watching or not gear.is_area(weapon))
    if aimed and lasting.find(target, "hidden"):
        sighted = aiming.of(Scope(ref, who, target, act, weapon=plain(weapon)))
        if not aiming.says(sighted, "ignore-hidden"):
            return f"{target.name} is Hidden"
    if "tech" in rule.tags:
        if "tech" in target.stats["immune"] or lasting.find(target, "shut-down"):
            return f"{target.name} is immune to tech"
        if target.stats.get("biological") and rule.id not in ("lock-on", "scan"):
            return f"{target.name} is Biological"
        if not hostile and lasting.has(ref, target, "jammed"):
            return f"{target.name} is Jammed"
    if weapon["ordnance"] and hostile:
        both = all(lasting.has(ref, one, "engaged") for one in (who, target))
        if distance == 1 or (both and not distance):
            return "too close for Ordnance"
    return ""


def _joined(scope: Scope) -> list[str]:
    """A reaction to a friendly attack is aimed at that attack's target, not at the attacker."""
    ref, act, trigger = scope.ref, scope.act, scope.trigger
    if not (act and act.window and trigger and trigger.target):
        return []
    joins = any(do.call == "lancer.join-in" for do in ref.rules.file.windows[act.window].do)
    unaimed = act.targets in ([], [trigger.who]) and ref.rule(act).spec.target == "enemy"
    return [trigger.target] if joins and unaimed else []


@step("lancer.join-in", Called)
def _join_in(ref: Referee, at: Step, data: Called) -> None:
    act = ref.act_of(at)
    if aimed := _joined(scope_of(ref, at, data)):
        act.target, act.targets = aimed[0], aimed
        ref.log(f"{ref.label(act)} is aimed at {ref.name(act.target)}.", "react")


@function("lancer_foes")
def _foes(scope: Scope) -> int:
    """Player mechs on other sides. The fallen still count, so a boss keeps its turns."""
    side = scope.me.side if scope.me else ""
    everyone = scope.ref.fight.combatants
    return sum(who.side != side and who.kind == "mech" and not who.summoned for who in everyone)
