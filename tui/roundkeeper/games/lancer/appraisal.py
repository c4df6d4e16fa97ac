"""What an action's instructions are worth to an opponent, in HP. The weights are ours, and rough.

Attacks have real odds. All else that gear does is read from its rules here, so that no item needs
a tactic of its own.
"""

from collections.abc import Iterable

from ...engine.base.errors import RoundkeeperError
from ...engine.combat import rolls
from ...engine.editing import summons
from ...engine.effects import lasting, nearness, pools
from ...engine.formulas.sight import Aside
from ...engine.maps import routes
from ...engine.ruleset.rules import ActionRule
from ...engine.runtime.scope import Scope
from ...engine.schema.instructions import Instruction
from ...engine.state.fight import Act, Combatant, Effect
from ...opponents import granted
from ...opponents.outlook import Foe
from .guesses import HAMPERS, OTHER_CONDITION, Guesses, average, heat_cost
from .weapons import Weapon, carried, data_of

_FAILS = 0.55  # How often a save is taken to fail.
_BOON = 1.5  # A benefit that shows in no odds of its own attacks.
# It sets these down beside itself, which is no place for a mine.
_SUMMONS = {"drone": 2.0, "deployable": 0.5, "mine": 0.0, "charge": 0.0}
_CORE = 3.0  # On top of what can be read of a core power: it is no use unspent.
_TURNS = 2.5  # For which a benefit with no end is taken to last.
_ROOTING = frozenset(("immobilized", "slowed"))


class Appraisal:
    def __init__(self, guesses: Guesses) -> None:
        self.guesses, self.outlook = guesses, guesses.outlook
        self.ref, self.who = guesses.ref, guesses.who

    def of_action(self, scope: Scope, rule: ActionRule) -> float:
        """Of all that it does besides any attack."""
        spec, data = rule.spec, data_of(rule.spec)
        worth = self.of(scope, [*spec.on_announce, *spec.do])
        if not spec.attack:
            worth -= heat_cost(self.who, average(data.get("heat_self", ""))[0])
        if data.get("core_power"):
            worth = worth + _CORE if worth >= 0 and self._in_the_thick() else min(worth, 0)
        return worth

    def of(self, scope: Scope, listed: Iterable[Instruction]) -> float:
        total = 0.0
        for do in listed:
            try:
                to = scope.value(do.to) if scope.value(do.when) else None
                total += self._one(scope, do, to) if isinstance(to, Combatant) else 0
            except RoundkeeperError:
                continue  # It rests on something that is known only once the action is under way.
        return total

    def _in_the_thick(self) -> bool:
        return self.outlook.danger > 0 or self.guesses.skirmish > 0

    def _at(self, scope: Scope, target: Combatant | None, rolled: float | None = None) -> Scope:
        seen = scope.holding(scope.weapon)
        seen.target = target
        if rolled is not None:
            seen.aside = Aside(rolled=rolled)
        return seen

    def _one(self, scope: Scope, do: Instruction, to: Combatant) -> float:
        if do.damage:
            return self._harm(to, rolls.mean(scope.fill(do.damage)), scope.fill(do.type).split())
        if do.heal:
            return self._healing(to, rolls.mean(scope.fill(do.heal)), scope.fill(do.type))
        if do.apply:
            return self._condition(scope, do, to, scope.fill(do.apply))
        if do.clear:
            return self._clearing(to, scope.fill(do.clear))
        if do.select or do.zone:
            return self._area(scope, do, to)
        if do.dice:
            return self.of(self._at(scope, scope.target, rolls.mean(scope.fill(do.dice))), do.do)
        if do.choose:
            # An opponent takes the first choice that is open.
            return next((self.of(scope, one.do) for one in do.choose if scope.value(one.when)), 0)
        if do.summon:
            kind = str(do.summon.combatant.get("name", ""))
            fresh = self._in_the_thick() and not summons.of(self.ref, self.who, kind)
            return _SUMMONS.get(do.summon.like, _BOON) * fresh
        if do.call:
            return self._call(scope, do, to)
        if do.spend == "quick":
            return float(-scope.value(do.value) * self.guesses.skirmish / 2)
        rule = self.ref.rules.action(to, do.take) if do.take else None
        if to.side == self.who.side and (do.teleport or do.slide or (rule and rule.spec.moves)):
            return self._move(scope, do, to)
        return self.guesses.skirmish if rule and rule.spec.weapons else 0

    def _move(self, scope: Scope, do: Instruction, to: Combatant) -> float:
        """What the best place within its reach would gain."""
        spaces = scope.value(do.values.get("spaces") or do.slide or do.within or 0)
        if do.toward or not spaces or (to.hex == "" and self.ref.field):
            return 0
        act = Act("free-move", to.id, values={"spaces": spaces, "teleport": not do.take})
        moves = self.ref.rules.actions["free-move"].spec.moves
        moved = self.ref.field or do.take  # With no map, only a move has a known end.
        found = granted.place(Scope(self.ref, to, act=act), act, moves) if moves and moved else None
        return found.gain if found else 0

    def _call(self, scope: Scope, do: Instruction, to: Combatant) -> float:
        if do.then:
            seen = scope if to is scope.me else self._at(scope, to)
            failed, passed = (self.of(seen, do.then.get(one, ())) for one in ("failed", "passed"))
            return _FAILS * failed + (1 - _FAILS) * passed
        if do.call == "lancer.reload":
            empty = (average(one["damage"])[0] for one in carried(to) if not one["loaded"])
            return 0.6 * max(empty, default=0)
        if do.call == "lancer.strike-again":
            return self.guesses.skirmish * (to.side != self.who.side)
        trigger = scope.trigger
        aimed = trigger and self.ref.find(trigger.target)
        ours = bool(trigger and (by := self.ref.find(trigger.who)) and by.side == self.who.side)
        if do.call in ("lancer.turn-aside", "lancer.soften", "lancer.make-critical"):
            return 2 * _BOON
        if do.call == "lancer.roll-again":
            return 2 * _BOON * bool(trigger and (trigger.outcome == "miss") == ours)
        return (
            _BOON * ((scope.value(do.value) > 0) == ours)
            if aimed and do.call == "lancer.sway"
            else 0
        )

    def _harm(self, to: Combatant, amount: float, words: list[str]) -> float:
        amount = max(0, amount) / (1 + ("half" in words))
        if "heat" in words:
            amount = heat_cost(to, amount)
        elif {"ap", "burn", "direct", "irreducible"}.isdisjoint(words):
            amount = max(0, amount - to.stats["armor"])
        if foe := self.outlook.foes.get(to.id):
            return min(amount, foe.toughness)
        return -amount * (to.side == self.who.side)

    def _healing(self, to: Combatant, amount: float, kind: str) -> float:
        stats = to.stats
        room = {"heat": stats["heat"] / 2, "burn": stats["burn"]}
        room["overshield"] = amount * (not stats["overshield"]) * bool(self.outlook.danger)
        worth = 0.6 * min(amount, room.get(kind, to.max["hp"] - stats["hp"]))
        return float(worth if to.side == self.who.side else -worth) * self.guesses.patience

    def _hampering(self, to: Combatant, name: str) -> float:
        foe = self.outlook.foes.get(to.id)
        power = foe.arms.power if foe else self.outlook.arms.power
        brought = self.ref.rules.implied.get(name, {name})
        return power * max(HAMPERS.get(one, OTHER_CONDITION) for one in brought)

    def _condition(self, scope: Scope, do: Instruction, to: Combatant, name: str) -> float:
        condition, patience = self.ref.rules.conditions[name], self.guesses.patience
        if lasting.has(self.ref, to, name) or name in to.stats["immune"]:
            return 0
        if to.side != self.who.side:
            harmful = to.id in self.outlook.foes and condition.tone != "good"
            return self._hampering(to, name) * patience if harmful else 0
        brought = self.ref.rules.implied.get(name, frozenset())
        if to is self.who and not brought.isdisjoint(_ROOTING) and not self.guesses.skirmish:
            return -2 * _CORE  # It has yet to get within reach.
        rooted = _BOON * (not brought.isdisjoint(_ROOTING))
        if "stunned" in brought or condition.untargetable:
            return -self.outlook.arms.power
        if condition.tone == "bad" and condition.shown:
            return -max(rooted, self._hampering(to, name))
        worth = _BOON * self._in_the_thick() * patience - rooted
        if to is self.who:
            ends = bool(do.until or condition.until)
            worth += self._tried(scope, name) * (1 if ends else _TURNS)
        return worth

    def _tried(self, scope: Scope, name: str) -> float:
        """What bearing a condition would add to its best shot, by the odds."""
        ref, who, (before, shot) = self.ref, self.who, self.guesses.best_skirmish
        if not shot:
            return 0
        lore = {} if ref.lore is None else ref.lore
        if (key := (who.name, name, shot[0]["name"], self.guesses.telling(who))) not in lore:
            lore[key] = self._shot_with(scope, name, *shot) / before
        return float(before * (lore[key] - 1))

    def _shot_with(self, scope: Scope, name: str, weapon: Weapon, foe: Foe) -> float:
        ref, who, rule = self.ref, self.who, self.ref.rules.actions["skirmish"]
        hooked, effects, still = ref.hooked, who.effects, ref.still
        ref.still = {}
        ref.hooked = hooked | set(ref.rules.dormant.get(name, ()))
        who.effects = [*effects, Effect(name, who.id, scope.target.id if scope.target else "")]
        try:
            then = Guesses(self.outlook)
            if lasting.barred(ref, who, rule.tags | {"action"}) or not then.loaded:
                return 0
            return foe.pull * then.shot(rule, weapon, foe)
        finally:
            ref.hooked, who.effects, ref.still = hooked, effects, still

    def _clearing(self, to: Combatant, name: str) -> float:
        """A stance is given up only once it keeps its bearer from the fight."""
        if not lasting.find(to, name) or to.side != self.who.side:
            return 0
        condition = self.ref.rules.conditions[name]
        if condition.tone == "bad" and condition.shown:
            return self._hampering(to, name)
        rooted = any(lasting.has(self.ref, to, one) for one in _ROOTING)
        return 2 * _CORE if to is self.who and rooted and not self.guesses.skirmish else -_BOON

    def _area(self, scope: Scope, do: Instruction, centre: Combatant) -> float:
        ref, rule = self.ref, do.select
        centre = (scope.target or centre) if do.place else centre
        reach = rule.within if rule else do.within
        inner = do.do if rule else [Instruction(apply=do.zone, to="target", until=do.until)]
        worths = []
        for one in ref.fighting():
            seen = self._at(scope, one, scope.aside.rolled)
            if one.hidden or not nearness.related(one, rule.who if rule else do.who, self.who):
                continue
            apart = 0 if one is centre else routes.apart(ref, centre, one, None) or 99
            if (reach is None or apart <= seen(reach)) and seen(rule.when if rule else True):
                worths.append(self.of(seen, inner))
        most = int(scope.value(rule.most)) if rule and rule.most is not None else len(worths)
        return sum(worths[:most])


def is_fresh(guesses: Guesses, rule: ActionRule) -> bool:
    """A guess can be wrong, so no action that rests on one is taken twice in a turn."""
    return not pools.ledger(guesses.ref, guesses.who, "turn").get(rule.id)
