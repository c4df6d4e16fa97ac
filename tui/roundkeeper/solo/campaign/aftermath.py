"""What a finished fight does to the campaign. It is one change, so it is made exactly once."""

from pathlib import Path
from typing import NamedTuple

from ...engine.base.errors import Impossible
from ...engine.base.text import fold, slug
from ...engine.combat.results import FLED, SAFE
from ...engine.effects import lasting
from ...engine.runtime.referee import Referee
from ...engine.state import commands as c
from ...engine.state.fight import PLAYERS, Combatant
from ...engine.views import readout
from ...storage import party
from . import company, offers, story
from .folder import Folder
from .model import LARGEST_PARTY, Career, Member, Offer, Outcome, Record, Rival, Showing
from .terms import Line

_WITHDRAWAL = "The party withdraws"  # The objective that ends a fight so.


class Stakes(NamedTuple):
    """What an outcome brings."""

    pay: int
    ground: int
    experience: int


def _fell(ref: Referee, who: Combatant) -> bool:
    return lasting.beaten(ref, who) and who.out not in (FLED, SAFE)


def _helpless(folder: Folder, ref: Referee, who: Combatant) -> bool:
    held = (lasting.has(ref, who, slug(name)) for name in folder.terms.helpless)
    return not lasting.beaten(ref, who) and any(held)


def outcome_of(ref: Referee) -> Outcome:
    if any(one.name == _WITHDRAWAL and one.count for one in ref.fight.objectives):
        return "withdrawal"
    if PLAYERS in ref.fight.winners:
        return "victory"
    ours = party.of(ref)
    left = any(who.out == FLED for who in ours) and all(lasting.beaten(ref, who) for who in ours)
    return "withdrawal" if left else "defeat"


def why(ref: Referee) -> str:
    """How a finished fight was decided, as the party would tell it."""
    fight, outcome = ref.fight, outcome_of(ref)
    if outcome == "withdrawal":
        return "The party has left the field."
    steps = {one.after for one in fight.objectives}
    aims = [one for one in fight.objectives if one.goal and one.name not in steps]
    late = 0 < fight.rounds < fight.round
    for one in aims:
        if one.count >= one.goal and (one.at_once or late):
            if one.fallen and one.side != PLAYERS:
                return "The party lost too many to go on."
            return f"{one.name}." if one.defeat or one.side != PLAYERS else f"Done: {one.name}."
    for one in aims:
        if one.caught and (quarry := ref.find(one.defeat)) and quarry.out == FLED:
            return f"{quarry.name} got away."
    if late and aims and fight.winners:
        return "The party held out to the end." if outcome == "victory" else _too_late(ref)
    standing = {
        who.side for who in fight.combatants if not (who.summoned or lasting.beaten(ref, who))
    }
    if len(standing) == 1:
        return f"{'No enemy' if PLAYERS in standing else 'None of the party'} is left fighting."
    said = fight.result.partition(": ")[2] or fight.result
    return said[:1].upper() + said[1:]


def _too_late(ref: Referee) -> str:
    undone = (one for one in ref.fight.objectives if one.side == PLAYERS and one.count < one.goal)
    if (one := next(undone, None)) is None:
        return "Time ran out."
    if quarry := ref.find(one.defeat):
        return f"Time ran out with {quarry.name} still fighting."
    rounds = f" (held for {one.count} of the {one.goal} {ref.rules.word('round')}s needed)"
    return f"Time ran out. Not done: {one.name}{rounds * bool(one.hex and one.goal > 1)}."


def withdrawal(ref: Referee) -> c.Command:
    """It concedes the fight as it stands. Were each to flee, the round would end and play on."""
    if ref.fight.result:
        raise Impossible("the fight is over, so there is nothing to withdraw from")
    if ref.fight.acts:
        raise Impossible("an action is under way; settle it, and then withdraw")
    side = next((who.side for who in ref.fight.combatants if who.side != PLAYERS), "enemies")
    return c.SetObjective(_WITHDRAWAL, count=1, goal=1, side=side, at_once=True)


def offer_of(folder: Folder) -> Offer:
    assert folder.now.underway
    return folder.now.offer[folder.now.underway.offer - 1]


def stakes(folder: Folder, offer: Offer, outcome: Outcome, ref: Referee | None = None) -> Stakes:
    """A withdrawal brings something only for the enemies that `ref` has down."""
    terms = folder.terms
    experience = terms.experience.get(outcome, 0)
    if outcome == "victory":
        return Stakes(offer.pay, terms.ground.get(offer.difficulty, 0), experience)
    if outcome == "defeat":
        return Stakes(0, terms.ground.get(outcome, 0), experience)
    everyone = ref.fight.combatants if ref else []
    foes = [who for who in everyone if who.side != PLAYERS and not who.summoned]
    share = sum(bool(ref and _fell(ref, who)) for who in foes) / max(1, len(foes))
    pay = round(offer.pay * share * terms.salvage)
    return Stakes(pay, terms.ground.get(outcome, 0), experience if share else 0)


def rival_in(folder: Folder, offer: Offer) -> Rival | None:
    name = offer.leader and fold(offer.leader.name)
    return next((one for one in folder.now.rival if fold(one.leader.name) == name), None)


def settle(folder: Folder, ref: Referee, save: Path) -> None:
    """Apply the result of the fight in `save`, and draw the next offers."""
    if not ref.fight.result:
        raise Impossible("the fight is not over; finish it, or withdraw")
    with folder.change() as now:
        if now.underway is None:
            raise Impossible("this mission's result has been applied already")
        offer, outcome, arc = offer_of(folder), outcome_of(ref), now.arc
        fight = ref.fight
        record = Record(fight.name, outcome, arc.name, offer.kind, offer.difficulty)
        record.rounds = min(fight.round, fight.rounds or fight.round)
        record.result, record.briefing = why(ref), fight.briefing
        record.fight, record.before = save.name, now.story
        stands = not all(lasting.beaten(ref, who) for who in party.of(ref))
        record.story = [
            story.line(folder, record, "failure" if outcome == "defeat" and stands else outcome)
        ]
        won = stakes(folder, offer, outcome, ref)
        bounty = _leader(folder, ref, offer, record)
        _bring_home(folder, ref, record, won.experience)
        _free_and_capture(folder, ref, offer, record)
        now.purse += won.pay + bounty
        arc.ground, arc.fought = arc.ground + won.ground, arc.fought + 1
        record.gains = _gains(folder, won, bounty, outcome, offer.finale)
        _go_on_somehow(folder, record)
        now.dice, now.underway, now.unread = fight.dice, None, True
        now.settings = dict(fight.settings)
        now.mission.append(record)
        _next_chapter(folder, offer, record)
        offers.draw(folder)
    folder.tidy()


def _gains(folder: Folder, won: Stakes, bounty: int, outcome: Outcome, finale: bool) -> list[str]:
    money = folder.terms.money
    found = [f"{'Pay' if outcome == 'victory' else 'Salvage'} {money(won.pay)}"] * bool(won.pay)
    found = (found or ["No pay"]) + [f"Bounty {money(bounty)}"] * bool(bounty)
    found += [f"Experience +{won.experience}"] * bool(won.experience)
    return found + [f"Ground {won.ground:+}"] * bool(won.ground and not finale)


def _leader(folder: Folder, ref: Referee, offer: Offer, record: Record) -> int:
    """One who is neither down nor taken gets away. Gives the bounty on one who had got away before.

    An arc's ending tells of its chief, unless that one's fate is at odds with it.
    """
    now, leader = folder.now, offer.leader
    if leader is None:
        return 0
    who = next((one for one in ref.fight.combatants if fold(one.name) == fold(leader.name)), None)
    if rival := rival_in(folder, offer):
        now.rival.remove(rival)
    taken = who and record.outcome == "victory" and _helpless(folder, ref, who)
    if who and (taken or _fell(ref, who)):
        key: Line = "leader-taken" if taken else "rival-falls" if rival else "leader-falls"
        told = story.line(folder, record, key, leader=leader.name)
        record.story += [told] * (not offer.finale or record.outcome != "victory")
        return folder.terms.bounty * bool(rival)
    now.rival.append(Rival(leader, rival.escapes + 1 if rival else 1))
    told = story.line(
        folder, record, "rival-escapes" if rival else "leader-escapes", leader=leader.name
    )
    record.story += [told] * (not offer.finale or record.outcome == "victory")
    return 0


def _bring_home(folder: Folder, ref: Referee, record: Record, experience: int) -> None:
    """Whoever the GM has added to the party in the fight stays, while there is room."""
    now, terms = folder.now, folder.terms
    went = [one for one in now.party if one.fit and not one.career.resting]
    careers = {fold(one.name): one.career for one in went}
    back = party.as_it_stands(ref)
    if all(who.run_by == "app" for who in party.of(ref)):  # Or the next fight would play itself.
        back = [{key: one for key, one in entry.items() if key != "run_by"} for entry in back]
    names = [fold(entry["name"]) for entry in back]
    renamed = [career for name, career in careers.items() if name not in names]
    order = [one.name for one in now.party]
    for one in now.party:
        one.career.was_alone = False
    now.party = [one for one in now.party if one not in went]
    for one in now.party:
        if not one.career.captive:
            one.entry = folder.bench(one.entry, terms.resting).entry
        one.career.resting = False
    for entry, who in zip(back, party.of(ref), strict=True):
        bench = folder.bench(entry)
        state = [bench.who.out, readout.gauge(bench.ref, bench.who).text]
        state += [text for text, _ in readout.notes(bench.ref, bench.who)]
        figures = who.tally.get("dealt", 0), who.tally.get("taken", 0)
        record.party.append(Showing(who.name, *figures, ", ".join(filter(None, state))))
        career = careers.get(fold(who.name)) or (renamed.pop(0) if renamed else Career())
        career.missions, career.experience = career.missions + 1, career.experience + experience
        if bench(terms.lost):
            record.story.append(story.line(folder, record, "lost", name=who.name))
        elif len(now.party) < LARGEST_PARTY and all(
            fold(one.name) != fold(who.name) for one in now.party
        ):
            now.party.append(Member(folder.bench(entry, terms.after).entry, career))
    now.party.sort(key=lambda one: order.index(one.name) if one.name in order else len(order))


def _free_and_capture(folder: Folder, ref: Referee, offer: Offer, record: Record) -> None:
    """After a defeat the enemy has the field, and one of those who lie on it."""
    now = folder.now
    captives = [one for one in now.party if one.career.captive]
    for one in captives if record.outcome == "victory" else ():
        if offer.finale or fold(one.name) == fold(offer.frees):
            one.career.captive = False
            one.entry = folder.bench(one.entry, folder.terms.freed or folder.terms.patch).entry
            record.story.append(story.line(folder, record, "freed", name=one.name))
    down = {who.name for who in party.of(ref) if _fell(ref, who)}
    fallen = [one for one in now.party if one.name in down]
    if record.outcome == "defeat" and fallen and not captives:
        taken = fallen[now.luck(50, len(fallen))]
        taken.career.captive = True
        record.story.append(story.line(folder, record, "captured", name=taken.name))


def _go_on_somehow(folder: Folder, record: Record) -> None:
    """With nobody left to fight, the purse goes to patch up the living, and volunteers join."""
    now = folder.now
    if any(one.fit for one in now.party):
        return
    record.story.append(story.line(folder, record, "wiped-out"))
    record.gains += [f"Rescue cost {folder.terms.money(now.purse)}"] * (now.purse > 0)
    now.purse = 0
    for one in now.party:
        if not one.career.captive:
            one.entry = folder.bench(one.entry, folder.terms.patch).entry
    joined: list[str] = []
    while 2 * len(now.fielded) < max(1, now.size) and len(now.party) < LARGEST_PARTY:
        recruits = company.recruits(folder)
        entry = recruits[len(joined) % len(recruits)].entry if recruits else None
        joined.append(company.enrol(folder, entry or {"name": folder.terms.names[0]}).name)
    record.story += [story.line(folder, record, "joins", name=story.listed(joined))] * bool(joined)


def _next_chapter(folder: Folder, offer: Offer, record: Record) -> None:
    now, plot, won = folder.now, story.plot(folder), record.outcome == "victory"
    leader = offer.leader.name if offer.leader else "their leader"
    if offer.finale:
        record.ending = story.told(folder, plot.won if won else plot.lost, leader=leader)
        story.open_arc(folder, same_enemy=not won)
        return
    beats = plot.ahead if won else plot.behind
    beat = beats[min(now.arc.fought, len(beats)) - 1]
    finale = offers.finale_is_next(now, folder.terms)
    now.story = [story.told(folder, plot.finale if finale else beat)]
