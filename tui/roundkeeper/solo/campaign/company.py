"""The party between missions: its repairs, its advancement, and who joins or leaves it."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import asdict

from ...engine.base.errors import Mistake
from ...engine.base.text import clean_name, fold, is_number, numbered, show, title
from ...engine.ruleset.rules import Rules
from ...engine.runtime.referee import Referee
from ...engine.state.fight import Fight
from ...storage import library
from ...storage.designs import Design
from .bench import Bench
from .folder import Folder
from .model import Campaign, Career, Entry, Member
from .terms import Repair, Step

_RECRUITS = 4  # On offer at a time.


class Quote(NamedTuple):
    """A repair or a step that would change one of the party."""

    who: str
    name: str
    work: Repair
    cost: int
    after: Bench


class Recruit(NamedTuple):
    entry: Entry
    like: str
    cost: int


def _quotes(folder: Folder, member: Member, listed: dict[str, Repair]) -> list[Quote]:
    bench, found = folder.bench(member.entry), []
    before = bench.entry
    for id, work in listed.items() if not member.career.captive else ():
        if bench(work.when):
            in_form = isinstance(work, Step) and work.level
            after = bench if in_form else folder.bench(member.entry, work)
            if in_form or after.entry != before:
                cost = max(0, round(float(bench(work.cost))))
                found.append(Quote(member.name, work.name or title(id), work, cost, after))
    return found


def repairs(folder: Folder, member: Member) -> list[Quote]:
    """The last who can fight is never too poor to be patched up, even after hiring."""
    now, patch = folder.now, folder.terms.patch
    found = _quotes(folder, member, folder.terms.repairs)
    alone = now.alone or member.career.was_alone
    if alone and member.fit and any(one.cost > now.purse for one in found):
        about = "For the last who can fight, strangers do what they can for whatever you have."
        work = Repair(**asdict(patch), name="A stranger's help", about=about, cost=now.purse)
        found += _quotes(folder, member, {"help": work})
    return found


def is_hurt(folder: Folder) -> bool:
    """Whether the party would take the field damaged or short."""
    fielded = folder.now.fielded
    return len(fielded) < folder.now.size or any(folder.bench(one).health < 1 for one in fielded)


def repair(folder: Folder, quote: Quote, answers: list[str] | None = None) -> None:
    """Raises `bench.Which` if there is a choice to make that `answers` lacks."""
    money = folder.terms.money
    with folder.change() as now:
        if quote.cost > now.purse:
            raise Mistake(f"it costs {money(quote.cost)}, and the party has {money(now.purse)}")
        member = now.member(quote.who)
        member.entry = (
            Bench(folder.rules, member.entry, now.settings)
            .do(quote.work, list(answers or ()))
            .entry
        )
        now.purse -= quote.cost
        now.note(f"{quote.who}: {quote.name}{f', for {money(quote.cost)}' * bool(quote.cost)}.")


def steps(folder: Folder, member: Member) -> list[Quote]:
    """One with a build goes up by its levels, and any other by the rest of the steps."""
    bench, listed = folder.bench(member.entry), folder.terms.steps
    levels = {id: one for id, one in listed.items() if type(bench.who.built.get(one.level)) is int}
    others = {id: one for id, one in listed.items() if not one.level}
    below = {id: one for id, one in levels.items() if bench.who.built[one.level] < one.most}
    return _quotes(folder, member, dict(below if levels else others))


def may_advance(folder: Folder, member: Member) -> bool:
    career = member.career
    return career.experience > 0 and any(
        one.cost <= career.experience for one in steps(folder, member)
    )


def _next_level(folder: Folder, quote: Quote) -> Design:
    step = quote.work
    assert isinstance(step, Step)
    ref = Referee(folder.rules, Fight(folder.ruleset))
    design = Design.of(ref, folder.now.member(quote.who).entry)
    field = next((one for one in design.fields if one.key == step.level), None)
    for choice in field.choices if field else ():
        if field and choice.value == design.build[step.level] + 1:
            design.choose(field, choice)
            return design
    raise Mistake(f"{quote.who}'s build has no higher {step.level}")


def counted(count: int, name: str) -> str:
    return f"{count} {name}{('es' if name.endswith('s') else 's') * (count != 1)}"


class Promotion:
    """A build that has gone up a level, while what the level brings is being chosen."""

    def __init__(self, folder: Folder, quote: Quote) -> None:
        design = _next_level(folder, quote)
        assert isinstance(quote.work, Step)
        self.folder, self.quote, self.step, self.design = folder, quote, quote.work, design
        self.level: int = design.build[self.step.level]
        self._had = self._held()

    def _held(self) -> dict[str, Counter[str]]:
        """By field, how many of each choice. One with ranks, such as 'Hull 2', counts for each."""
        found = {field.key: Counter[str]() for field in self.design.fields}
        for field in self.design.fields:
            for one in self.design.held(field):
                name, _, rank = one.name.rpartition(" ")
                ranked = one.group and is_number(rank)
                found[field.key][name if ranked else one.name] += int(rank) if ranked else 1
        return found

    def lost(self) -> list[str]:
        """What the build had before this level, and now lacks or has less of."""
        held = self._held()
        return [
            f"{name} {count} → {now}" if (now := held[key][name]) or count > 1 else name
            for key, had in self._had.items()
            if key != self.step.level
            for name, count in had.items()
            if key in held and held[key][name] < count
        ]

    def left(self) -> dict[str, int]:
        """What is still to be chosen, by name. Below 0, too much has been."""
        held = self._held()
        return {
            one.name: max(one.base + self.level // one.every, self._had[key].total())
            - held[key].total()
            for key, one in self.step.allows.items()
            if key in held
        }

    def check(self) -> None:
        if self.design.build.get(self.step.level) != self.level:
            raise Mistake(f"this step is to {self.step.level} {self.level}; choose that again")
        for name, count in self.left().items():
            if count < 0:
                raise Mistake(f"that is {counted(-count, name)} too many; drop some")

    def take(self) -> None:
        self.check()
        name = f"{self.quote.name} {self.level}"
        advance(self.folder, self.quote._replace(name=name), self.design.entry)


def afford(folder: Folder, quote: Quote) -> None:
    if quote.cost > (has := folder.now.member(quote.who).career.experience):
        raise Mistake(f"it takes {quote.cost} experience, and {quote.who} has {has}")


def advance(folder: Folder, quote: Quote, entry: Entry | None = None) -> None:
    with folder.change() as now:
        afford(folder, quote)
        member = now.member(quote.who)
        bench = folder.bench(entry or member.entry, quote.work)
        if any(fold(one.name) == fold(bench.who.name) for one in now.party if one is not member):
            raise Mistake(f"someone is called {bench.who.name} already; pick another name")
        member.entry = bench.entry
        member.career.experience -= quote.cost
        member.career.steps.append(quote.name)
        now.note(f"{quote.who} advances: {quote.name}.")


def changes(before: Bench, after: Bench) -> str:
    """The figures that differ, such as 'Gunnery 4 → 3'."""

    def figures(bench: Bench) -> dict[str, object]:
        stats, name = bench.who.stats | bench.who.max, bench.ref.rules.stat_name
        tables = (one for one in stats.values() if isinstance(one, dict))
        parts = {title(key): value for one in tables for key, value in one.items()}
        return parts | {name(id): value for id, value in stats.items()}

    was = figures(before)
    return ", ".join(
        f"{name} {show(was[name])} → {show(value)}"
        for name, value in figures(after).items()
        if value != was.get(name, value) and isinstance(value, int | float)
    )


def ready_made(ruleset: str, rules: Rules) -> list[str]:
    """The ready-made combatants that are not meant for enemies or, failing those, all."""
    kinds = [id for id, kind in rules.file.kinds.items() if kind.for_enemies]
    listed = [one for one in library.listing(ruleset) if not one.problem]
    listed = [one for one in listed if one.bundled] or listed
    own = [one for one in listed[:20] if library.load(one).get("kind") not in kinds]
    return [one.name for one in own or listed]


def like(ruleset: str, model: str, name: str) -> Entry | None:
    listed = library.find(ruleset, model)
    return library.load(listed) | {"name": name} if listed and not listed.problem else None


def recruits(folder: Folder) -> list[Recruit]:
    """Who can be hired before this mission. A game with nobody ready-made copies the party.

    A small party, which is paid less, pays less. The cheapest joins one who is alone for any sum.
    """
    now, terms = folder.now, folder.terms
    known = {fold(one.name) for record in now.mission for one in record.party}
    taken = [one.name for one in now.party]
    start = now.luck(30, len(terms.names))
    names = sorted(terms.names[start:] + terms.names[:start], key=lambda name: fold(name) in known)
    prices = terms.recruits or dict.fromkeys(ready_made(folder.ruleset, folder.rules), terms.hire)
    models = [(like(folder.ruleset, one, one), one, cost) for one, cost in prices.items()]
    found = [Recruit(entry, model, cost) for entry, model, cost in models if entry] or [
        Recruit(folder.bench(one.entry, terms.whole).entry, one.name, terms.hire)
        for one in now.party
    ]
    start = now.luck(31, len(found) or 1)
    found = sorted((found[start:] + found[:start])[:_RECRUITS], key=lambda one: one.cost)
    found = [one._replace(cost=min(one.cost, now.share(one.cost))) for one in found]
    if found and now.alone:
        found[0] = found[0]._replace(cost=min(found[0].cost, now.purse))
    return [
        one._replace(entry=one.entry | {"name": numbered(names[n % len(names)], taken)})
        for n, one in enumerate(found, sum(fold(name) in map(fold, taken) for name in names))
    ]


def enrol(folder: Folder, entry: Entry) -> Member:
    """Inside a change."""
    folder.now.party.append(member := Member(folder.bench(entry).entry, Career()))
    return member


def hire(folder: Folder, recruit: Recruit) -> None:
    money = folder.terms.money
    with folder.change() as now:
        if not now.may_hire:
            raise Mistake(f"the party is at its full {now.size}; dismiss someone first")
        if recruit.cost > now.purse:
            raise Mistake(f"it costs {money(recruit.cost)}, and the party has {money(now.purse)}")
        now.purse -= recruit.cost
        for one in now.party if now.alone else ():
            one.career.was_alone = one.fit
        name = enrol(folder, recruit.entry).name
        now.note(f"{name} ({recruit.like}) is hired, for {money(recruit.cost)}.")


def dismiss(folder: Folder, name: str) -> None:
    with folder.change() as now:
        now.party.remove(now.member(name))
        if not any(one.fit for one in now.party):
            raise Mistake(f"{name} is the last who can fight; repair or hire another first")
        now.note(f"{name} leaves the party.")


def rest(folder: Folder, name: str, resting: bool) -> None:
    with folder.change() as now:
        now.member(name).career.resting = resting
        if resting and not now.fielded:
            raise Mistake("someone has to go; call back another first")


def rename(folder: Folder, name: str, new: str) -> None:
    with folder.change() as now:
        member, new = now.member(name), clean_name(new)
        if any(fold(one.name) == fold(new) for one in now.party if one is not member):
            raise Mistake(f"someone is called {new} already; pick another name")
        member.entry = member.entry | {"name": new}
        for offer in now.offer:
            offer.frees = new if offer.frees == name else offer.frees
        now.note(f"{name} is now called {new}.")


def take_back(folder: Folder, before: Campaign) -> None:
    """Put the party and the purse as they were earlier in this camp. Its offers stay made."""
    with folder.change() as now:
        if before.number != now.number:
            raise Mistake("a mission has been fought since, so that cannot be taken back")
        now.party, now.purse, now.mission = before.party, before.purse, before.mission
        for offer, was in zip(now.offer, before.offer, strict=False):
            offer.frees = was.frees
            if was.odds and was.seed == offer.seed:
                offer.odds = was.odds
