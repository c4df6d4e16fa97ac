"""The slow work on offers: making each, and playing it again whenever the party has changed.

A job holds all that it needs, so that `run` can be called in another thread.
"""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from ...engine.ruleset.rules import Rules
from ...engine.state.fight import PLAYERS, Fight
from .. import forecast, missions
from ..missions import tables
from . import offers
from .folder import Folder
from .model import Odds, Offer

FIGHTS = 40
FIRST_FIGHTS = 40  # To size the first mission, during which a player has nothing to do but wait.
Progress = Callable[[float], object]  # From 0 to 1. It may raise, to abandon the job.


@dataclass
class Making:
    place: int
    seed: int
    request: missions.Request
    fights: int  # 0: as many as the generator usually plays.
    made: missions.Mission | None = None

    def run(self, progress: Progress) -> None:
        self.made = missions.make(self.request, progress, self.fights)

    def is_wanted(self, folder: Folder) -> bool:
        offer = _offer(folder, self.place, self.seed)
        return offer is not None and not is_made(folder, self.place)

    def keep(self, folder: Folder) -> None:
        made = self.made
        assert made
        with folder.change() as now:
            folder.write_encounter(folder.offer_file(self.place), made.encounter)
            offer, party = now.offer[self.place], offers.digest(self.request.party)
            offer.name, offer.kind, offer.leader = made.name, made.kind, made.leader
            for other in now.offer if offer.finale else ():
                other.leader = other.leader or made.leader  # An arc has one chief.
            offer.odds = Odds(party, **made.odds._asdict())


@dataclass
class Measuring:
    place: int
    seed: int
    party: str
    rules: Rules
    fight: Fight
    odds: Odds | None = None

    def run(self, progress: Progress) -> None:
        """Always with the same dice, so that what moves the odds is the party."""
        running = forecast.Forecast(self.rules, self.fight, FIGHTS, self.seed)
        try:
            while running.running:
                progress(running.done / FIGHTS)
                running.wait(0.05)
            found = running.summary()
        finally:
            running.cancel()
        risks = {one.name: found.share(one.fallen) for one in found.risks if one.side == PLAYERS}
        won = found.wins[PLAYERS]
        self.odds = Odds(self.party, found.share(won), found.fights, risks, found.error(won))

    def is_wanted(self, folder: Folder) -> bool:
        same = offers.digest(folder.now.fielded) == self.party
        return same and _offer(folder, self.place, self.seed) is not None

    def keep(self, folder: Folder) -> None:
        with folder.change() as now:
            now.offer[self.place].odds = self.odds


Job = Making | Measuring


def _offer(folder: Folder, place: int, seed: int) -> Offer | None:
    return next((one for one in folder.now.offer[place : place + 1] if one.seed == seed), None)


def is_made(folder: Folder, place: int) -> bool:
    return bool(folder.now.offer[place].name) and folder.offer_file(place).is_file()


def odds(folder: Folder, place: int) -> Odds | None:
    """Only if they hold for the party as it now is."""
    found = folder.now.offer[place].odds
    return found if found and found.party == offers.digest(folder.now.fielded) else None


def waiting(folder: Folder) -> list[int]:
    """The places of the offers that need work, in the order to do it."""
    places = range(len(folder.now.offer))
    unmade = [place for place in places if not is_made(folder, place)]
    stale = [place for place in places if place not in unmade and not odds(folder, place)]
    return unmade + stale * bool(folder.now.fielded)


def job(folder: Folder, place: int) -> Job:
    now, offer = folder.now, folder.now.offer[place]
    if is_made(folder, place):
        party, fight = offers.digest(now.fielded), offers.fight_of(folder, place)
        return Measuring(place, offer.seed, party, folder.rules, fight)
    request = missions.Request(
        ruleset=folder.ruleset,
        party=offers.sized_for(folder, place),
        difficulty=offer.difficulty,
        seed=offer.seed,
        kind=offer.kind,
        force=now.arc.force if now.arc.force in folder.forces else "",
        leader=offer.leader,
        finale=offer.finale,
        settings=now.settings,
    )
    hurried = 0 if now.mission else min(FIRST_FIGHTS, tables.load(folder.ruleset).fights)
    return Making(place, offer.seed, request, hurried)


def try_another(folder: Folder, place: int) -> None:
    """In place of an offer that cannot be made, or no longer opens."""
    with folder.change() as now:
        old, kind = now.offer[place], offers.other_kind(folder, place)
        known = old.leader and any(one.leader == old.leader for one in now.rival)
        leader = old.leader if known and old.name else None
        now.offer[place] = msgspec.structs.replace(
            old, kind=kind, seed=old.seed + 1, name="", odds=None, leader=leader
        )
