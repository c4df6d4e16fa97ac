"""Which missions may come next, and each as a fight for the party as it now is."""

import hashlib
import json
from pathlib import Path

import tomli_w

from ...engine.base.errors import Mistake
from ...engine.base.text import fold
from ...engine.editing import enlist
from ...engine.grid import hexes
from ...engine.maps import board
from ...engine.runtime.referee import Referee
from ...engine.session import Session
from ...engine.state.fight import PLAYERS, Fight
from ...storage import encounters, files, places
from ...storage.keeper import write_save
from . import company
from .folder import Folder
from .model import Campaign, Entry, Offer, Underway
from .terms import Stage, Terms

SHORTEST, LONGEST = 5, 6  # Missions in an arc, with its finale.
_SEEDS = 1_000_000


def finale_is_next(now: Campaign, terms: Terms) -> bool:
    early = now.arc.ground >= terms.early_finale
    return now.arc.fought + 1 >= (SHORTEST if early else LONGEST)


def stage(terms: Terms, ground: int) -> Stage:
    stages = sorted(terms.stages, key=lambda one: one.ground)
    return ([one for one in stages if one.ground <= ground] or stages[:1])[-1]


def draw(folder: Folder) -> None:
    """Decide the next offers, inside a change. Making them is slow, and is left to scouting."""
    now, terms = folder.now, folder.terms
    finale = finale_is_next(now, terms)
    reached = stage(terms, now.arc.ground)
    levels = reached.finale if finale else reached.missions if now.mission else [terms.first]
    # The hardest has whoever has waited longest, and the finale the one who most often got away.
    rivals = [one.leader for one in now.rival]
    if finale and now.rival:
        rivals = [max(now.rival, key=lambda one: one.escapes).leader] * len(levels)
    captives = [one.name for one in now.party if one.career.captive]
    now.offer = []
    for place, level in enumerate(levels):
        pay = now.share(terms.pay.get(level, 0) * (1 + finale))
        offer = Offer(other_kind(folder, place), level, now.luck(10 + place, _SEEDS), pay, finale)
        offer.leader = next(iter(rivals[len(levels) - 1 - place :]), None)
        if captives and not finale and place == min(1, len(levels) - 1):
            offer.frees = captives[0]
        if not finale and len(now.party) - len(captives) < 2:
            offer.leader = None  # A rival was a match for more than one.
        now.offer.append(offer)
        head = tomli_w.dumps({"name": "The party that this offer is sized for"})
        sized = "".join(map(files.combatant_toml, _sized_for(folder, place, finale)))
        folder.write_encounter(folder.offer_file(place, "-party"), head + sized)


def other_kind(folder: Folder, place: int) -> str:
    """Never that of the last mission. It is on offer once, and those least played come first.

    A finale is a hunt for the leader, so none is offered where a finale may follow it.
    """
    now, known = folder.now, folder.kinds
    hunts = [id for id, one in known.items() if any(o.defeat == "leader" for o in one.objectives)]
    kinds = [id for id in known if id not in hunts or now.arc.fought + 2 < SHORTEST]
    kinds = (hunts if finale_is_next(now, folder.terms) else kinds) or list(known)
    start = now.luck(20 + place, len(kinds))
    played, offered = [one.kind for one in now.mission], [one.kind for one in now.offer]
    return min(
        kinds[start:] + kinds[:start],
        key=lambda kind: ([kind] == played[-1:], kind in offered, played[-3:].count(kind)),
    )


def _sized_for(folder: Folder, place: int, finale: bool) -> list[Entry]:
    """The enemy makes no allowance for damage, or repairs would buy nothing.

    Only the first offer is for the party as it stands, so that there is always a way on.
    """
    now = folder.now
    if place == 0 and not finale:
        return [one.entry for one in now.party if one.fit]
    free = [one for one in now.party if (one.fit if place == 0 else not one.career.captive)]
    whole = [folder.bench(one.entry, folder.terms.whole).entry for one in free]
    short = place > 0 and len(now.party) < now.size
    return [*whole, *(one.entry for one in company.recruits(folder)[:1])] if short else whole


def sized_for(folder: Folder, place: int) -> list[Entry]:
    path = folder.offer_file(place, "-party")
    if not path.is_file():
        return _sized_for(folder, place, folder.now.offer[place].finale)
    data = encounters.spelled(path, files.read_toml(path))
    encounters.read(path, data)
    entries: list[Entry] = data["combatant"]
    return entries


def digest(party: list[Entry]) -> str:
    return hashlib.sha256(json.dumps(party, sort_keys=True).encode()).hexdigest()[:12]


def fight_of(folder: Folder, place: int) -> Fight:
    """The offer before its first round, with the party in the places of those it was made for."""
    path, now = folder.offer_file(place), folder.now
    data = encounters.spelled(path, files.read_toml(path))
    rules, fight = encounters.read(path, data | {"ruleset": folder.ruleset, "dice": now.dice})
    made_for = [who for who in fight.combatants if who.side == PLAYERS and not who.guest]
    fight.combatants = [who for who in fight.combatants if who not in made_for]
    ref, posts = Referee(rules, fight), {fold(who.name): who for who in made_for}
    others = fight.combatants[:]
    party = [enlist.build(ref, entry | {"side": PLAYERS, "id": ""}) for entry in now.fielded]
    spare = [who for name, who in posts.items() if all(fold(one.name) != name for one in party)]
    for who in sorted(party, key=lambda who: fold(who.name) not in posts):
        post = posts.get(fold(who.name)) or (spare.pop(0) if spare else next(iter(made_for), None))
        who.hex = ""
        if post and post.hex:
            who.hex, who.facing = board.nearest_room(ref, who, hexes.named(post.hex)), post.facing
            who.id = post.id if not ref.find(post.id) else ""
        enlist.join(ref, who)
    fight.combatants = [*party, *others]
    if captive := now.offer[place].frees:
        held = folder.terms.lines["held"]
        fight.briefing += "\n\n" + held[now.luck(60, len(held))].replace("{name}", captive)
    return fight


def begin(folder: Folder, place: int) -> None:
    """Its save is written first, so a campaign never names a fight that is not there."""
    with folder.change() as now:
        if now.underway:
            return
        if not now.fielded:
            raise Mistake("nobody can take the field; repair someone, or call back one who rests")
        fight = fight_of(folder, place)
        path = places.unused(folder.path / "fights", f"{now.number:02} {fight.name}")
        write_save(path, Session(folder.rules, fight))
        now.underway, now.unread = Underway(place + 1, path.name), False


def follow(folder: Folder, save: Path | None) -> None:
    """A fight goes on in a new save if its own is changed outside."""
    underway = folder.now.underway
    if underway and save and save.name != underway.fight and save == folder.fight_file(save.name):
        with folder.change() as now:
            now.underway = Underway(underway.offer, save.name)


def call_off(folder: Folder) -> None:
    """For a fight whose save is lost: the mission is on offer again."""
    with folder.change() as now:
        now.underway = None
