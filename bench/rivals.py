"""The two simple players that the opponents are measured against."""

import random

from roundkeeper.engine.actions import acts, declarations, parts
from roundkeeper.engine.maps import board, routes
from roundkeeper.engine.reactions.offers import trigger_of
from roundkeeper.engine.state import commands as c
from roundkeeper.engine.state.fight import Act
from roundkeeper.engine.state.questions import Decision
from roundkeeper.engine.views import foresight
from roundkeeper.opponents import playbook, strength
from roundkeeper.opponents.mind import Opponent

_ARMING = ("pull-free", "ready-weapon", "stabilize")


def _usable(weapon):
    ready = weapon.get("ready", weapon.get("loaded", True))
    return ready and not (weapon.get("shield") or weapon.get("lodged_in"))


def _declared(ref, turn):
    """Carry a declaration out, or None where the player must choose."""
    if not turn.declared:
        return None
    if waiting := declarations.waiting(turn):
        return Decision(c.Cancel() if declarations.reason(ref, turn.parts[waiting[0]]) else c.Do())
    return Decision(c.End())


def _take(ref, who, part):
    rule = ref.rules.action(who, part.action)
    later = ref.rules.file.order.declare and not rule.spec.undeclared
    return Decision((c.Plan if later else c.Do)(part))


def _finish(turn):
    return Decision(c.Declare() if declarations.waiting(turn) else c.End())


def _legal(ref, who, part):
    act, _, why = acts.consider(ref, who, part)
    return None if why else act


class Plain(Opponent):
    """Closes on the nearest foe, and attacks it with as many weapons as it can for as long as it
    can. It gets up, turns round and rearms when it must, and it reacts just as the opponents do."""

    def who_goes(self, ref, able):
        return Decision(c.StartTurn(able[0].id))

    def act(self, ref, who):
        turn = ref.fight.turns[-1]
        if decided := _declared(ref, turn):
            return decided
        foes = [one for one in ref.fighting() if one.side != who.side]
        foe = min(foes, key=lambda one: routes.apart(ref, who, one))
        rules = [rule for rule in ref.rules.actions_of(who).values() if rule.on_turn]
        moves = [c.Part(r.id, toward=foe.id) for r in rules if playbook.is_move(r)]
        rising = [c.Part(r.id) for r in rules if any(do.clear == "prone" for do in r.spec.do)]
        attacks = [r for r in rules if r.spec.attack and r.spec.weapons and not r.spec.moves]
        attacks += [r for r in rules if r.spec.attack and r.spec.weapons and r.spec.moves]
        armed = [act for r in attacks if (act := self._attack(ref, who, r, foe))]
        best = max(armed, key=lambda act: len(act.weapons), default=None)
        attack = [c.Part(best.action, [foe.id], best.weapons)] if best else []
        # Its usual move costs it no attack where moves have a budget of their own.
        free = moves[:1] if len(ref.rules.file.pools) > 1 or ref.rules.file.order.declare else []
        known = {rule.id for rule in rules}
        arming = (
            [] if any(map(_usable, who.weapons)) else [c.Part(id) for id in _ARMING if id in known]
        )
        here, there = board.spot(ref, who), board.spot(ref, foe)
        behind = "turn" in known and here and there and abs(board.angle(here, there)) > 90
        turning = [c.Part("turn", toward=foe.id)] if behind else []
        # Some weapons fire only before a move, and an empty one is worth reloading.
        first = attack if best and who.weapon(best.weapons[0]).get("ordnance") else []
        empty = not all(weapon.get("loaded", True) for weapon in who.weapons)
        arming = arming or [c.Part("stabilize")] * empty
        for part in [*rising, *first, *free, *attack, *arming, *turning, *moves]:
            act = _legal(ref, who, part)
            if act and (not part.toward or self._gets_somewhere(act)):
                return _take(ref, who, part)
        return _finish(turn)

    @staticmethod
    def _attack(ref, who, rule, foe):
        distance = routes.apart(ref, who, foe, Act("", who.id))
        arms = strength.arms(ref, who).weapons
        in_reach = [w["name"] for w, profile in arms if strength.at(profile, distance)]
        in_reach.sort(key=lambda name: not who.weapon(name).get("ordnance"))
        chosen, act = [], None
        for name in in_reach:
            tried = len(chosen) < rule.spec.weapons and _legal(
                ref, who, c.Part(rule.id, [foe.id], [*chosen, name])
            )
            if tried:
                chosen, act = [*chosen, name], tried
        return act

    @staticmethod
    def _gets_somewhere(act):
        path = act.route.path
        return act.values["stepped"] or (path and path[0] != path[-1])


class Random(Opponent):
    """Picks evenly among all that is legal, ending the turn and passing included."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def __hash__(self):
        return 0

    def __eq__(self, other):
        return isinstance(other, Random)

    def heeds(self, rules, reaction, window):
        return True

    def who_goes(self, ref, able):
        alternate = ref.rules.file.order.style == "alternate"
        return Decision(c.StartTurn((self.random.choice(able) if alternate else able[0]).id))

    def choose(self, ref, who, options):
        return self.random.choice(options).id

    def react(self, ref, who, offers):
        trigger = trigger_of(ref, ref.window)
        self.random.shuffle(choices := [*offers, None])
        for offer in choices[: choices.index(None)]:
            rule, part, terms = ref.rule(offer.act), c.Part(offer.act.action), offer.act
            act, scope = parts.build(ref, who, rule, part, terms.role, terms.window, trigger)
            if not parts.reason(scope, rule, act):
                return Decision(c.React(who.id, part))
        return None

    def act(self, ref, who):
        turn = ref.fight.turns[-1]
        if decided := _declared(ref, turn):
            return decided
        rules = [rule for rule in ref.rules.actions_of(who).values() if rule.on_turn]
        self.random.shuffle(choices := [*rules, None])
        for rule in choices:
            if rule is None:
                break
            if _legal(ref, who, part := self._part(ref, who, rule)):
                return _take(ref, who, part)
        return _finish(turn)

    def _part(self, ref, who, rule):
        foes = [one for one in ref.fighting() if one.side != who.side]
        friends = [one for one in ref.fighting() if one.side == who.side]
        aimed = {"none": [], "ally": friends}.get(rule.spec.target, foes)
        part = c.Part(rule.id, [self.random.choice(aimed).id] if aimed else [])
        if playbook.is_move(rule) and ref.field:
            act, scope, _ = acts.consider(ref, who, part)
            if stops := foresight.stops(scope, rule, act):
                part.to = self.random.choice(list(stops))
        elif playbook.is_move(rule):
            part.toward, part.gap = self.random.choice(foes).id, self.random.randint(1, 12)
        return part
