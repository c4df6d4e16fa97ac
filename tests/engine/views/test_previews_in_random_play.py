"""Holds previews against what their commands then do, in random fights of every ruleset."""

from collections import Counter
from math import sqrt
from statistics import fmean, pstdev
from unittest.mock import patch

import pytest

from random_player import DICE_MODES, RULESETS, Broken, RandomPlayer
from roundkeeper.engine.base.errors import Mistake, Refusal
from roundkeeper.engine.effects import pools
from roundkeeper.engine.play import dispatch
from roundkeeper.engine.reactions.offers import trigger_of
from roundkeeper.engine.runtime.referee import DECLINED, RUNNERS, Referee
from roundkeeper.engine.state import commands as c
from roundkeeper.engine.state.questions import Acting, Reacting
from roundkeeper.engine.views import previews, prospects


def check_cost(ref, command, cost):
    """Against the pools themselves, between the sending and the first step that it sets going."""
    twin, after = previews.copy_of(ref), {}
    while isinstance(command, c.Declare) and twin.question.optional:
        twin.run(DECLINED)
    if not isinstance(command, c.Declare):
        dispatch.consider(twin, command)  # Declines any offers that stand before it.
    who = twin.who(command.who) if isinstance(command, c.React) else twin.active

    def left():
        return {id: pools.left(twin, who, id) for id in twin.rules.pools_of(who)}

    before = left()
    with patch.object(Referee, "run", lambda _: after.update(left())):
        dispatch.play(twin, command)
    paid = {id: round(n - after[id], 6) for id, n in before.items() if n != after[id]}
    if paid != cost:
        raise Broken(f"the preview's cost was {cost}, but {paid} was paid")


def check_provoked(ref, command, provoked):
    """Where people run everyone and roll their own dice, it is exactly what they are offered."""
    twin, offered = previews.copy_of(ref), set()
    dispatch.consider(twin, command)  # Declines any offers that stand before it.
    actor = command.who if isinstance(command, c.React) else twin.active.id
    rolled, faces = twin.fight.rolled, twin.fight.faces[:]
    dispatch.play(twin, command)
    while isinstance(twin.question, Reacting):
        if trigger_of(twin, twin.fight.stack[-1]).who == actor:
            offered |= {(one.act.who, one.act.action) for one in twin.question.offers}
        twin.run(DECLINED)
    offered = {(who, action) for who, action in offered if who != actor}
    told = {(one.who, one.action) for one in provoked}
    everyone = ref.fight.combatants
    if any(
        who.run_by == "app" or who.hidden or "always" in who.prompts.values() for who in everyone
    ):
        return False
    if told != offered if rolled == twin.fight.rolled and not faces else not told <= offered:
        raise Broken(f"the preview said that it provokes {told}, but {offered} were offered")
    return bool(told)


def sample(ref, command, seed):
    """Who is hit how often and for how much, with the app's dice and every reaction declined."""
    twin = previews.copy_of(ref)
    fight, hits = twin.fight, Counter()
    fight.seed, fight.dice, fight.faces = seed, "auto", []
    for who in fight.combatants:
        who.dice, who.run_by = None, "table"
        who.prompts = {id: "ask" if to == "always" else to for id, to in who.prompts.items()}
    before = {who.id: who.tally.get("taken", 0) for who in fight.combatants}
    actor, hit = twin.active.id, RUNNERS["attack.hit"]

    def counted(ref, at):
        hits[at.data["on"]] += ref.act(at.act).who == actor
        hit(ref, at)

    RUNNERS["attack.hit"] = counted
    try:
        dispatch.play(twin, command)
        while fight.acts or twin.question.optional:
            if twin.question.optional:
                twin.run(DECLINED)
            else:
                able = (one.id for one in twin.question.options if not one.reason)
                dispatch.play(twin, c.Choose(next(able)))
    finally:
        RUNNERS["attack.hit"] = hit
    return hits, {who.id: who.tally.get("taken", 0) - before[who.id] for who in fight.combatants}


def strays(told, seen, spread=0):
    """Beyond 4.5 standard errors, so that about one honest figure in 100,000 would."""
    error = max(pstdev(seen), spread) / sqrt(len(seen))
    return abs(fmean(seen) - told) > 4.5 * error + 0.02 * told + 1e-9


class Sceptic(RandomPlayer):
    def look_into(self, command, preview):
        session, counts = self.session, self.counts
        super().look_into(command, preview)
        if not preview.legal:
            try:
                session._at(session.history).send(command, force=True)
            except (Refusal, Mistake):
                assert not preview.forceable
            else:
                assert preview.forceable
                counts["forceable"] += 1
        elif isinstance(command, previews.Acts) and not session.history.run_past():
            check_cost(session.ref, command, preview.cost)
            counts["paid"] += bool(preview.cost)
            provoked = preview.provoked
            if isinstance(command, c.Do | c.React) and not session.history.quiet_windows():
                counts["provoked"] += check_provoked(session.ref, command, provoked)

    def attack(self):
        """A legal attack whose odds are not in doubt, if there is one now."""
        session, luck = self.session, self.luck
        if not isinstance(session.question, Acting) or session.ref.turn.parts:
            return None
        who = session.ref.active
        able = [one for one in session.options() if session.ref.rule(one.act).spec.attack]
        foes = [one for one in session.ref.fighting() if one.side != who.side]
        for _ in range(6 if able and foes else 0):
            action, foe = luck.choice(able).act.action, luck.choice(foes)
            weapons = (
                [luck.choice(who.weapons)["name"]] if who.weapons and luck.random() < 0.5 else []
            )
            facts = {
                id: 1 for id in [session.rules.file.map.distance] if id and not session.ref.field
            }
            command = c.Do(c.Part(action, [foe.id], weapons, facts))
            preview = session.preview(command)
            if preview.legal and preview.odds and not preview.doubts:
                return command, preview
        return None

    def check_odds(self, command, preview, samples):
        ref = self.session.ref
        assert {one.target for one in preview.odds} <= {"", *preview.first.act.targets}
        seen = [sample(ref, command, seed) for seed in range(samples)]
        for id in dict.fromkeys(preview.first.act.targets):
            odds = [one for one in preview.first.odds_against(id) if not one.instead]
            chances = [float(one.chance) for one in odds if one.chance is not None]
            told = f"{command} was given {odds}"
            if len(chances) == 1 and " save" not in odds[0].label:  # A failed save is no hit.
                hits = [min(1, one[id]) for one, _ in seen]
                spread = sqrt(chances[0] * (1 - chances[0]))
                assert not strays(chances[0], hits, spread), f"{told}, and hit {fmean(hits):.0%}"
                self.counts["chances"] += 1
            if (harm := prospects.harm_of(odds)) is not None:
                harms = [one[id] for _, one in seen]
                assert not strays(harm, harms, harm), f"{told}, and did {fmean(harms):.2f}"
                self.counts["harms"] += 1

    def try_attacks(self, wanted, samples):
        for who in self.session.fight.combatants:
            for held in who.features:  # These would leave nearly every figure in doubt.
                if held.own and (held.own.rerolls or held.own.auras or held.id == "coach"):
                    self.session.send(c.SetFeature([who.id], held.id, "drop"))
        for _ in range(100 * wanted):
            if found := self.attack():
                self.check_odds(*found, samples)
                wanted -= 1
                self.send(found[0], legal=True)
            if not wanted:
                return
            self.step()


@pytest.mark.parametrize("mapped", [False, True], ids=["no map", "map"])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_preview_tells_what_is_refused_paid_and_provoked(ruleset, mapped, tmp_path):
    counts = Counter()
    for dice in DICE_MODES:
        player = Sceptic(ruleset, dice, "previews", tmp_path, mapped)
        for _ in range(100):
            player.step()
        counts += player.counts
    assert counts["previewed"] > 100 and counts["paid"] > 5 and counts["forceable"]


@pytest.mark.parametrize("mapped", [False, True], ids=["no map", "map"])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_dice_bear_out_a_preview_s_chance_and_harm(ruleset, mapped, tmp_path):
    counts = Counter()
    for dice in DICE_MODES:
        player = Sceptic(ruleset, dice, "odds", tmp_path, mapped)
        player.try_attacks(1, samples=100)
        counts += player.counts
    assert counts["chances"] + counts["harms"]
