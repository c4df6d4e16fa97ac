"""All that can be found wrong with a campaign's folder before it is played."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...engine.base.errors import RoundkeeperError, unknown
from ...storage import library, saves
from . import company, offers, scouting, terms
from .folder import Folder


def warnings(path: Path) -> list[str]:
    """Raises a BadFile if the campaign would not open."""
    folder, found = Folder.open(path), list[str]()
    now, main, own = folder.now, folder.main, terms.sources(folder.ruleset, folder.path)[-1]

    @contextmanager
    def noting(place: str = "") -> Iterator[None]:
        try:
            yield
        except RoundkeeperError as error:
            found.extend(place + line for line in str(error).splitlines())

    found += folder.rules.warnings
    found += [f"{own}: {line}" for line in terms.doubts(folder.terms, folder.rules)]
    models = [one.name for one in library.listing(folder.ruleset)]
    for model in folder.terms.recruits:
        if not library.find(folder.ruleset, model):
            found.append(f"{own}: recruits: {unknown('combatant', model, models)}")
    for member in now.party:
        with noting(f"{own}: "):
            bench = folder.bench(member.entry)
            bench(folder.terms.lost), bench.state(folder.terms.notes)
            company.steps(folder, member)
        for place, work in terms.works(folder.terms).items():
            with noting(f"{own}: {place}: "):
                bench = folder.bench(member.entry)
                if isinstance(work, terms.Repair):
                    bench(work.when), bench(work.cost)
                folder.bench(member.entry, work)
    if now.arc.force not in (forces := folder.forces):
        found.append(f"{main}: arc: {unknown('force', now.arc.force, forces)}")
    for number, offer in enumerate(now.offer):
        if offer.kind not in (kinds := folder.kinds):
            found.append(f"{main}: offer {number + 1}: {unknown('kind', offer.kind, kinds)}")
        with noting():
            made = scouting.is_made(folder, number)
            offers.fight_of(folder, number) if made else offers.sized_for(folder, number)
    for name in now.fights:
        with noting():
            found += saves.open_fight(folder.fight_file(name)).warnings
    return list(dict.fromkeys(found))
