"""What is done with the party in camp: repairs, advancement, hiring and who goes."""

import re
from collections.abc import Callable
from functools import partial

from ....engine import Mistake
from ....solo.campaign import company
from ....solo.campaign.bench import Which
from ....solo.campaign.company import Promotion, Quote
from ....solo.campaign.folder import Folder
from ....solo.campaign.model import Campaign, Member
from ....solo.campaign.terms import Step
from ...dialogs import Entry, Item, Picker, Reader
from ...dialogs.building import Building
from ...shell import Shell
from ...text import Piece, Row, cell, name_cell, widest
from ...widgets import card
from . import rows

Earlier = list[Campaign]  # The campaign before each thing done, for undo.
_LONG = 32  # Of a longer state, a repair shows only what it changes.


def _undoable(folder: Folder, earlier: Earlier, action: Callable[[], object]) -> None:
    before = folder.now
    action()
    earlier.append(before)


def undo(shell: Shell, folder: Folder, earlier: Earlier) -> None:
    if not earlier:
        raise Mistake("nothing has been done in this camp to take back")
    company.take_back(folder, earlier[-1])
    earlier.pop()
    shell.say("Undone.")


class Counter(Picker):
    """It stays open and lists itself afresh after each pick, until there is nothing to list."""

    def __init__(
        self, listing: Callable[[], tuple[str, list[Item]]], folder: Folder, earlier: Earlier
    ) -> None:
        super().__init__(*listing())
        self.listing, self.folder, self.earlier = listing, folder, earlier
        self.listed: list[Member] | None = folder.now.party

    def key(self, key: str) -> bool:
        if key == "u":
            undo(self.shell, self.folder, self.earlier)
        return key == "u" or super().key(key)

    def pick(self, index: int) -> None:
        if index < len(self.shown):
            self.cursor = index
            self.shown[index].pick()

    def redraw(self) -> None:
        if self.listed != self.folder.now.party:
            self.listed, (self.heading, self.items) = self.folder.now.party, self.listing()
            self.shown = self.items
            if not self.items:
                self.shell.soon(self.close)
        super().redraw()

    def hints(self) -> list[tuple[str, str]]:
        return [*super().hints()[:-1], *[("u", "undo")] * bool(self.earlier), ("escape", "done")]


def _label(folder: Folder, quote: Quote) -> str:
    names = widest((one.name for one in folder.now.party), 12)
    return f"{name_cell(quote.who, names)}  {quote.name}"


def _leaves(before: str, after: str) -> str:
    """The state after a repair or, if that is long, what is new in it and what has gone."""
    if len(after) <= _LONG:
        return after
    was, now = before.split(", "), after.split(", ")
    gone = [part for part in was if re.sub(r"^[0-9/ ]+|[0-9/ s]+$", "", part) not in after]
    return ", ".join([*(f"mends {part}" for part in gone), *(one for one in now if one not in was)])


def repair(shell: Shell, folder: Folder, earlier: Earlier) -> None:
    worst_first = {one.name: folder.bench(one.entry).health * one.fit for one in folder.now.party}

    def make(quote: Quote, answers: list[str]) -> None:
        try:
            _undoable(folder, earlier, partial(company.repair, folder, quote, answers))
        except Which as which:
            options = [one for one in which.question.options if not one.reason]
            items = [Item(one.label, partial(make, quote, [*answers, one.id])) for one in options]
            shell.open(Picker(which.question.title, items))
        else:
            after = folder.bench(folder.now.member(quote.who).entry)
            shell.say(f"{quote.who}: {rows.state(folder, after)}.", "good")

    def listing() -> tuple[str, list[Item]]:
        money, purse = folder.terms.money, folder.now.purse
        quotes = [quote for one in folder.now.party for quote in company.repairs(folder, one)]
        quotes.sort(key=lambda quote: worst_first.get(quote.who, 0))
        prices = [money(one.cost) if one.cost else one.work.spends or "free" for one in quotes]
        wide, items = widest(prices, 20), []
        for quote, price in zip(quotes, prices, strict=True):
            now = rows.state(folder, folder.bench(folder.now.member(quote.who).entry))
            note = f"{cell(price, wide)}  → {_leaves(now, rows.state(folder, quote.after))}"
            tone, about = "faint" * (quote.cost > purse), f"Now {now}. {quote.work.about}"
            items.append(Item(_label(folder, quote), partial(make, quote, []), note, tone, about))
        return f"Repairs · {money(purse)} in the purse", items

    if not (counter := Counter(listing, folder, earlier)).items:
        raise Mistake("there is nothing to repair")
    shell.open(counter)


class Promoting(Building):
    """The build form, which says what the new level has still to be spent on."""

    def __init__(self, promotion: Promotion, done: Callable[[], object]) -> None:
        verb = f"Take {promotion.quote.name.lower()} {promotion.level}"
        super().__init__(promotion.design, verb, lambda entry: done())
        self.promotion, self._first = promotion, {}

    def _errands(self) -> list[Item]:
        return []

    def _unspent(self) -> str:
        left = self.promotion.left().items()
        return ", ".join(company.counted(count, name) for name, count in left if count > 0)

    def _finish(self) -> None:
        """A level that gives something up, or leaves something unspent, is asked about first."""
        self.promotion.check()
        lost, unspent = ", ".join(self.promotion.lost()), self._unspent()
        doubts = [f"You give up {lost}."] * bool(lost)
        doubts += [f"Not spent: {unspent}, which the next level offers again."] * bool(unspent)
        if not doubts:
            super()._finish()
            return
        about = " ".join(doubts)
        items = [
            Item("Go on choosing", lambda: None, about=about),
            Item("Take it as it is", super()._finish, about=about),
        ]
        self.shell.open(Picker(f"{self.verb}?", items))

    def status(self) -> Row:
        if over := [name for name, count in self.promotion.left().items() if count < 0]:
            return [Piece(f"Too many: {', '.join(over)}.", "bad")]
        lost = ", ".join(self.promotion.lost())
        said = [Piece(f"Gives up {lost}.  ", "bad")] * bool(lost)
        if more := self._unspent():
            hint = Piece("  Type a name to raise it.", "dim")
            return [*said, Piece(f"To choose: {more}.", "warn bold"), hint]
        return said or [
            Piece("All is chosen. Change any gear you like, and take the level.", "good")
        ]


def advance(shell: Shell, folder: Folder, earlier: Earlier) -> None:
    def take(quote: Quote) -> None:
        company.afford(folder, quote)
        if isinstance(quote.work, Step) and quote.work.level:
            promotion = Promotion(folder, quote)
            shell.open(Promoting(promotion, partial(_undoable, folder, earlier, promotion.take)))
        else:
            _undoable(folder, earlier, partial(company.advance, folder, quote))
            shell.say(f"{quote.who} advances: {quote.name}.", "good")

    def item(member: Member, quote: Quote) -> Item:
        has, step = member.career.experience, quote.work
        change = company.changes(folder.bench(member.entry), quote.after)
        ours = " This step is ours, not the game's." * (isinstance(step, Step) and step.ours)
        note = f"costs {quote.cost}  {change}"
        about, tone = (step.about + ours).strip(), "faint" * (quote.cost > has)
        return Item(quote.name, partial(take, quote), note, tone, about)

    def listing() -> tuple[str, list[Item]]:
        """One of the party at a time, so that each of its steps has a digit."""
        for one in folder.now.party:
            if one.name not in saving and company.may_advance(folder, one):
                quotes = sorted(company.steps(folder, one), key=lambda quote: quote.cost)
                items = [item(one, quote) for quote in quotes]
                items.append(Item("Save it for later", partial(save, one.name)))
                return f"Advance {one.name} · {one.career.experience} experience", items
        return "Advance", []

    def save(name: str) -> None:
        saving.add(name)
        counter.listed, counter.cursor = None, 0

    saving: set[str] = set()
    if not (counter := Counter(listing, folder, earlier)).items:
        costs = [quote.cost for one in folder.now.party for quote in company.steps(folder, one)]
        why = f"; a step takes {min(costs)} experience, which missions bring" if costs else ""
        raise Mistake(f"nobody can advance yet{why}")
    shell.open(counter)


def hire(shell: Shell, folder: Folder, earlier: Earlier) -> None:
    money, purse = folder.terms.money, folder.now.purse
    items = [
        Item(
            f"{one.entry['name']} ({one.like})",
            partial(_undoable, folder, earlier, partial(company.hire, folder, one)),
            money(one.cost),
            "faint" * (one.cost > purse),
            str(one.entry.get("notes", "")),
        )
        for one in company.recruits(folder)
    ]
    shell.open(Picker(f"Hire · {money(purse)} in the purse", items))


def party(shell: Shell, folder: Folder, earlier: Earlier) -> None:
    def sheet(member: Member, width: int) -> list[Row]:
        bench = folder.bench(member.entry)
        told = [[Piece(", ".join([rows.career_of(member), *member.career.steps]), "dim")], []]
        return told + card.card(bench.ref, bench.who, width, whole=True)

    def one(member: Member) -> None:
        name, resting = member.name, member.career.resting
        pages: dict[str, Callable[[int], list[Row]]] = {
            other.name: partial(sheet, other) for other in folder.now.party
        }
        do = partial(_undoable, folder, earlier)

        def rename(text: str) -> None:
            do(partial(company.rename, folder, name, text))

        rest = Item(
            "Come on the next mission" if resting else "Stay in camp for the next mission",
            partial(do, partial(company.rest, folder, name, not resting)),
            about="One who stays is safe and mends a little, but gains no experience.",
        )
        items = [
            Item("Card", lambda: shell.open(Reader(pages, first=name))),
            *[rest] * member.fit,
            Item("Rename", lambda: shell.open(Entry("New name", rename, text=name))),
            Item(
                "Dismiss",
                partial(do, partial(company.dismiss, folder, name)),
                about="It makes room to hire another. u takes it back.",
            ),
        ]
        shell.open(Picker(name, items))

    items = [Item(who.name, partial(one, who), rows.career_of(who)) for who in folder.now.party]
    shell.open(Picker("Party", items))
