"""The camp: the story so far, the party, and the missions that may come next."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import ProgressBar

from ....engine import RoundkeeperError
from ....solo.campaign import offers, scouting
from ....solo.campaign.folder import Folder
from ....solo.campaign.model import Campaign
from ...shell import Page, Shell
from ...text import MOVES, Box, Piece, Row, flow, hint, joined, listed, step, wrap
from ...widgets.bars import Heading
from ...widgets.lines import Lines, Prose
from . import quarters, rows
from .briefing import Briefing, OfferMap, Survey
from .debrief import Debrief, Journal
from .scout import Scout

_WITH_MAP, _LEFT = 116, 76  # From this width the highlighted offer's map is beside the rest.
_PRIMER = (
    "The app plays each mission out before offering it, and shows how the party fared. Damage "
    "carries over, and pay buys repairs. Winning gains ground, which makes the finale easier. "
    "If a fight goes badly you can withdraw, and the story goes on."
)


class Camp(Page):
    centred = True
    DEFAULT_CSS = """
    Camp > Horizontal { height: 1fr; }
    Camp #own, Camp #ahead { width: 1fr; }
    Camp #offers, Camp #told { height: 1fr; }
    Camp ProgressBar { padding: 0 2; width: 100%; }
    """
    BINDINGS = [
        Binding(
            "enter",
            "brief",
            "briefing",
            id="camp.brief",
            tooltip="Read the highlighted mission's briefing; a digit picks one too",
        ),
        Binding("r", "repair", "repair", id="camp.repair", tooltip="Repair the party"),
        Binding(
            "a",
            "advance",
            "advance",
            id="camp.advance",
            tooltip="Advance those who have the experience",
        ),
        Binding(
            "h",
            "hire",
            "hire",
            id="camp.hire",
            tooltip="Hire someone for an empty place, or a captive's",
        ),
        Binding(
            "p",
            "party",
            "party",
            id="camp.party",
            tooltip="See someone's card, rest, rename or dismiss them",
        ),
        Binding(
            "u", "undo", "undo", id="camp.undo", tooltip="Take back the last change to the party"
        ),
        Binding("J", "journal", "journal", id="camp.journal", tooltip="Read the journal"),
        Binding("Q", "leave", show=False, id="camp.leave", tooltip="Go to the start screen"),
        Binding("q", "close", "quit", id="camp.quit", tooltip="Quit"),
    ]

    def __init__(self, shell: Shell, folder: Folder) -> None:
        super().__init__()
        self.folder, self.scout, self.cursor = folder, Scout(shell, folder), 0
        self.awaited: int | None = None  # The offer whose briefing opens as soon as it is made.
        self.earlier: list[Campaign] = []  # For undo.
        self.heading, self.story = Heading(), Prose("story", "panel")
        self.party, self.offers = Lines(classes="panel"), Lines("offers", "panel -key")
        self.bar = ProgressBar(1, show_eta=False)
        self.map, self.told = OfferMap(), Prose("told", "panel")
        self.own = Vertical(self.story, self.party, self.offers, self.bar, id="own")
        self.ahead = Vertical(self.map, self.told, id="ahead")
        self._drawn: tuple[object, object] = None, None
        self._surveys: dict[int, Survey | None] = {}
        self._told, self._terms = 0.0, folder.terms

    def compose(self) -> ComposeResult:
        yield self.heading
        yield Horizontal(self.own, self.ahead)
        yield from self.foot()

    def arrive(self) -> None:
        self.shell.soon(self.scout.look)
        if self.folder.now.unread and self.folder.now.mission:
            self.shell.open(Debrief(self.folder))

    def closed(self) -> None:
        self.scout.stop()
        self.shell.farewell = [f"Saved in {self.folder.path}"]

    # Keys

    def key(self, key: str) -> bool:
        self.awaited = None
        if by := (MOVES | {"k": -1, "j": 1}).get(key):
            self.cursor = step(self.cursor, len(self.folder.now.offer), by)
        elif key in tuple("123456789") and int(key) <= len(self.folder.now.offer):
            self.action_brief(int(key) - 1)
        return bool(by) or key.isdigit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        now = self.folder.now
        wanted = {"undo": self.earlier, "hire": now.may_hire}
        return bool(wanted.get(action, True))

    def action_brief(self, place: int | None = None) -> None:
        self.cursor = place = self.cursor if place is None else place
        folder = self.folder
        if not folder.now.offer:
            with folder.change():
                offers.draw(folder)
        elif self.scout.problems.pop(place, ""):
            scouting.try_another(folder, place)
        elif not scouting.is_made(folder, place):
            self.awaited = place
            self.shell.say("It is still being played out. Its briefing opens when it is ready.")
        else:
            self.shell.message = []
            self.shell.open(Briefing(folder, place, Survey.of(folder, place), self._begin))

    def _begin(self, place: int) -> None:
        offers.begin(self.folder, place)
        self.shell.open_campaign(self.folder.path)

    def action_repair(self) -> None:
        quarters.repair(self.shell, self.folder, self.earlier)

    def action_advance(self) -> None:
        quarters.advance(self.shell, self.folder, self.earlier)

    def action_hire(self) -> None:
        quarters.hire(self.shell, self.folder, self.earlier)

    def action_party(self) -> None:
        quarters.party(self.shell, self.folder, self.earlier)

    def action_undo(self) -> None:
        quarters.undo(self.shell, self.folder, self.earlier)

    def action_journal(self) -> None:
        self.shell.open(Journal(self.folder))

    def action_leave(self) -> None:
        self.shell.open_start()

    def tick(self) -> bool:
        before, self._told = self._told, self.scout.done
        return before != self._told

    # What it shows

    def status(self) -> Row:
        return [Piece(rows.standing(self.folder), "dim")]

    def _story(self, width: int, room: int) -> Box:
        """As many of the arc's missions as there is room for come first."""
        now = self.folder.now
        told = rows.prose(now.story, width, "italic")
        room -= len(told)
        for last in now.mission[::-1][: now.arc.fought]:
            head = [
                Piece(last.name, "dim bold"),
                Piece(f" · {last.outcome}", rows.TONES[last.outcome]),
            ]
            past = [head, *wrap(" ".join(last.story), width, "dim"), []]
            if (room := room - len(past)) < 0:
                break
            told[:0] = past
        way_out = hint("Q", "start screen", self.action_leave)
        return Box(now.arc.name, told, aside=rows.progress(self.folder), foot=way_out)

    def _offer(self, place: int, width: int) -> list[Row]:
        folder, job = self.folder, self.scout.job
        if problem := self.scout.problems.get(place):
            odds = [Piece("✗ ⏎ tries another: ", "bad"), Piece(" ".join(problem.split()), "bad")]
        elif not (odds := rows.chance(folder, place)):
            made, busy = scouting.is_made(folder, place), job and job.place == place
            words = "playing it with the party as it now is" if made else "playing it out"
            words = f"{words}…" if busy else "waiting to be played out"
            odds = [Piece(words if folder.now.fielded else "nobody can take the field", "dim")]
        return [rows.title(folder, place), *flow(rows.prizes(folder, place), width, " · "), odds]

    def _offers(self, width: int) -> Box:
        found, cursor = list[Row](), 0
        for place in range(len(self.folder.now.offer)):
            here, pick = place == self.cursor, partial(self.action_brief, place)
            first, *more = self._offer(place, width - 3)
            found += [[]] * bool(found and self._roomy)
            cursor = len(found) + 1 if here else cursor
            found.append(listed(first, width, str(place + 1), here, pick))
            found += [[Piece("   "), *row] for row in more]
        return Box("Next mission", found or [[Piece("⏎ looks for work.", "dim")]], cursor=cursor)

    @property
    def _roomy(self) -> bool:
        return self.app.size.height >= 30

    def _survey(self) -> Survey | None:
        place, folder = self.cursor, self.folder
        if place not in self._surveys and folder.now.offer and scouting.is_made(folder, place):
            try:
                self._surveys[place] = Survey.of(folder, place)
            except RoundkeeperError as error:
                self._surveys[place], self.scout.problems[place] = None, str(error)
        return self._surveys.get(place)

    def _show_ahead(self, width: int, height: int) -> None:
        survey = self._survey()
        self.map.display = bool(survey and survey.scene)
        if survey and survey.scene:
            self.map.styles.height = self.map.fit(survey.scene, width, height - 10)[1]
        told = survey.briefing if survey else ["Its map and briefing come once it is played out."]
        tone = "" if survey else "dim"
        self.told.follow(lambda width: Box("Briefing", rows.prose(told, width, tone), cursor=0))

    def redraw(self) -> None:
        folder, (width, height) = self.folder, self.app.size
        now, wide = folder.now, width >= _WITH_MAP
        self.cursor = min(self.cursor, max(0, len(now.offer) - 1))
        left = min(max(_LEFT, width // 2 - 10), width - 46) if wide else width
        if self._drawn[0] is not now or self._drawn[1] != self.app.size:
            self._drawn, self._surveys = (now, self.app.size), {}
            if self._terms is not folder.terms:  # It has been read again, and may be edited.
                self._terms, self.earlier[:] = folder.terms, []
            self.scout.look()
            self.refresh_bindings()
            members = rows.party(folder, left - 4, height >= 34 + len(now.party))
            self.party.show(Box("Party", members))
            self.party.styles.height = len(members) + 2
        purse = Piece(folder.terms.money(now.purse), "warn bold")
        names = [[Piece(now.name, "bold")], [Piece(folder.rules.file.name, "dim")]]
        self.heading.say(joined(names, " · "), [purse])
        self.own.styles.width, self.ahead.display = left, wide
        if wide:
            self._show_ahead(width - left, height - 3)
        self.bar.update(progress=self.scout.done)
        self.bar.display = self.scout.job is not None
        box = self._offers(left - 4)
        room = height - 5 - self.bar.display - self.party.box.height - box.height
        self.story.show(story := self._story(left - 4, room))
        self.story.styles.height = max(3, min(story.height, max(5, room + 2), height - 14))
        primer = [] if now.mission else [[], *wrap(_PRIMER, left - 4, "dim")]
        box.rows += primer * (room - len(story.rows) >= len(primer))
        self.offers.show(box)
        if self.awaited is not None and scouting.is_made(folder, self.awaited):
            place, self.awaited = self.awaited, None
            self.shell.soon(partial(self.action_brief, place))
