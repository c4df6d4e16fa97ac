"""Taking an action: its choices, its weapon and its target, with the odds before committing."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from ...engine import (
    Line,
    Odds,
    choices,
    defaults,
    foresight,
    menu,
    plans,
    positions,
    prospects,
    readout,
    rolling,
)
from .. import lazily
from ..text import (
    MOVES,
    Box,
    Piece,
    Row,
    cell,
    cell_len,
    flow,
    hint,
    listed,
    name_cell,
    step,
    widest,
    window,
    wrap,
)
from ..widgets.odds import counted, doubt_rows, mean, percent, plan_rows, to_beat
from . import pointing
from .details import Details
from .intent import Intending, Intent

if TYPE_CHECKING:
    from . import moving
else:
    moving = lazily(".play.moving")

_FIGURE = 5  # Columns for a chance.
_WORKED_OUT = 24  # Only so many targets near the cursor have their odds shown.


class _Aim(NamedTuple):
    """What a target's row shows."""

    why: str
    odds: list[Odds]
    harm: str
    far: str


def _columns(labels: list[str], room: int) -> dict[str, tuple[int, str, str]]:
    """Each one's width and heading, which takes two lines where one would not fit."""
    whole = sum(max(_FIGURE, cell_len(one) + 2) for one in labels) <= room
    halves = {one: ("", one) if whole else one.rpartition(" ")[::2] for one in labels}
    widths = {one: max(_FIGURE, widest(halves[one], room) + 1 + whole) for one in labels}
    while sum(widths.values()) > room and max(widths.values(), default=0) > _FIGURE:
        widths[max(widths, key=widths.__getitem__)] -= 1
    return {one: (widths[one], *halves[one]) for one in labels}


class Taking(Intending):
    def __init__(self, intent: Intent) -> None:
        super().__init__(intent)
        self.roll = 0
        self.details = Details(intent)
        self._steered = False

    def _choose_hex(self) -> None:
        moving.choose_hex(self.intent, lambda: None)

    @property
    def _can_point(self) -> bool:
        ref, intent = self.play.ref, self.intent
        return foresight.takes_a_hex(ref, ref.who(intent.who), intent.rule)

    @property
    def _has_area(self) -> bool:
        return self._can_point and bool(foresight.area(self.intent.preview().first))

    @property
    def _last_chance_to_vary(self) -> bool:
        """It has a roll with variants, and no target list, offer or roll prompt to show them."""
        ref, intent = self.play.ref, self.intent
        if intent.offered or intent.rule.spec.target != "none" or not rolling.may_vary(ref):
            return False
        found = rolling.variants_ahead(ref, intent.preview().first.act)
        return any(rolling.unasked(ref, intent.who, one) for one in found)

    def _point(self) -> None:
        """With the weapon in hand, since the best for an empty hex is anyone's guess."""
        intent, act = self.intent, self.intent.preview().first.act
        intent.part.weapons = act.weapons
        pointing.Pointing(intent, partial(intent.commit, []), act.target).open()

    def begin(self, adjust: bool = False, aim: bool = True) -> None:
        """Ask for what the action must be told, then for its target. With nothing to ask, act."""
        intent = self.intent
        ref, spec, who = self.play.ref, intent.rule.spec, self.play.ref.who(intent.who)
        if not intent.preview().prospects:  # It makes no sense now, and sending it says why.
            intent.commit([])
            return
        # A yes or no can change how far it goes, so it is asked first.
        offered = choices.details(ref, who, intent.rule) if who.features else {}
        for id, parameter in offered.items():
            if parameter.ask and parameter.type == "yes-no" and id not in intent.part.values:
                self.details.ask(id, parameter, partial(self.begin, adjust, aim))
                return
        # A reaction or a declared part knows its way already, unless it is to be changed.
        known = intent.paid or (intent.offered and (intent.offered.route or not ref.field))
        steered = spec.moves and spec.target == "none" and (adjust or not known)
        if (
            steered
            and not self._steered
            and any(positions.goes_by_distances(ref, who, o) for o in ref.fighting())
        ):
            self._steered = True
            moving.choose_foe(intent, partial(self.begin, adjust, aim))
            return
        for id, parameter in spec.parameters.items():
            hidden = who.features and id not in offered
            if parameter.ask and not (
                hidden or id in intent.part.values or intent.settled_by_route(id)
            ):
                self.details.ask(id, parameter, partial(self.begin, adjust, aim))
                return
        if steered and intent.on_map:
            moving.choose_hex(intent, partial(intent.commit, []))
            return
        if spec.place and self._can_point and foresight.HEX not in intent.part.values:
            aimed = spec.target != "none" and not spec.area and not spec.place.free
            if not aimed:  # Otherwise it goes to the hex of whoever is named.
                pointing.Pointing(intent, partial(intent.commit, [])).open()
                return
        if aim:
            self._list_targets()
        adjust = adjust or self._last_chance_to_vary
        if intent.targets or (adjust and (self.details.letters() or intent.on_map)):
            self.open()
        else:
            intent.commit([])

    def _list_targets(self) -> None:
        """On a map the nearest come first, and the cursor starts on one that is allowed."""
        intent = self.intent
        ref, who = self.play.ref, self.play.ref.who(intent.who)
        found = choices.targets(ref, who, intent.rule)
        if ref.field and found:
            usual = found[0].side == who.side
            allowed = (
                n
                for n, one in enumerate(found[:9])
                if (one.side == who.side) == usual and intent.preview([one.id]).legal
            )
            intent.cursor = next(allowed, 0)
        intent.targets = [one.id for one in found]
        likely = intent.offered.target if intent.offered else self.play.selected
        last = defaults.last_target(ref, who)
        if likely in ("", intent.who) and last in intent.targets and intent.preview([last]).legal:
            likely = last
        if likely in intent.targets and likely != intent.who:
            intent.cursor = intent.targets.index(likely)

    def begin_forced(self) -> list[Line]:
        intent = self.intent
        intent.forced = True
        self.begin()
        return []

    def key(self, key: str) -> None:
        intent = self.intent
        moves = MOVES | {"k": -1, "j": 1, "tab": 1}
        if key in ("escape", "backspace"):
            self.close()
        elif key in moves:
            intent.cursor = step(intent.cursor, len(intent.targets), moves[key])
        elif key in ("left", "right"):
            self.roll += 1 if key == "right" else -1
        elif key == "enter":
            intent.commit(intent.aimed())
        elif key in tuple("123456789"):
            intent.pick(int(key) - 1)
        elif key in ("x", "space") and intent.targets:
            id = intent.targets[intent.cursor]
            intent.marked = [other for other in intent.marked if other != id] + [id] * (
                id not in intent.marked
            )
            intent.cursor = step(intent.cursor, len(intent.targets), 1)
        elif key in (letters := self.details.letters()):
            self.details.change(*letters[key], lambda: None)
        elif key == "@" and self._has_area:
            self._point()
        elif key == "m" and intent.on_map:
            self._choose_hex()
        elif labelled := [
            id for id in intent.targets if self.play.badges[id].text[1:].strip() == key
        ]:
            intent.pick(intent.targets.index(labelled[0]))

    def box(self, width: int) -> Box:
        intent = self.intent
        ref = self.play.ref
        preview = intent.preview()
        act, why, odds = preview.first.act, preview.reason, preview.odds
        box = Box(
            f"{ref.name(intent.who)}: {intent.rule.name}" + " at whom?" * bool(intent.targets),
            cursor=intent.cursor,
            tone="key",
        )
        box.aside = [Piece("forced" if intent.forced else preview.price, "warn")]
        details = self.details.row(act, lambda: None)
        if intent.on_map:
            where = positions.destination(ref, act.route) or "stays"
            details.insert(
                0, [*hint("m", "move ", self._choose_hex), Piece(where, "bold", self._choose_hex)]
            )
        box.head = flow(details, width)[:4]
        heading, box.rows = self._target_rows(width)
        box.head += heading
        if why and not intent.forced:
            box.tail = wrap(f"✗ {why}", width, "bad")
        elif len(odds) == 1 and intent.targets:
            box.tail = flow(
                ([Piece(m, "dim")] for m in odds[0].modifiers or ["No modifiers."]), width, ", "
            )
        elif odds:
            box.tail = self._several(odds, width)
        if intent.rule.source and not odds:  # Gear with no odds to speak for it.
            box.tail += wrap(menu.about(intent.rule), width, "dim")[:3]
        if intent.forced or not why:
            box.tail += plan_rows(plans.outcome(ref, ref.who(intent.who), act), width)
            box.tail += doubt_rows(preview.doubts, width)
        struck = dict.fromkeys([*act.targets, *(one.target for one in odds if one.target)])
        if foresight.area(preview.first) or len(struck) > len(act.targets):
            caught = [[self.play.badges[id], Piece(f" {ref.name(id)}", "warn")] for id in struck]
            box.tail = flow([[Piece("× catches", "warn")], *caught], width) + box.tail
        return box

    def _several(self, odds: list[Odds], width: int) -> list[Row]:
        """The working of one roll at a time."""
        shown = (rolls := counted(odds))[self.roll % len(rolls)]
        figures = filter(None, [percent(shown), mean(shown.harm), shown.label])
        name = Piece(f"{' '.join(figures)}: ", "bold")
        working = [[name, Piece(shown.roll)], *([Piece(one, "dim")] for one in shown.modifiers)]
        return flow(working, width, ", ")

    def _against(self, id: str) -> _Aim:
        intent = self.intent
        ref, preview = self.play.ref, intent.preview([id])
        if not preview.prospects:
            return _Aim(preview.reason, [], "", "")
        one, target = preview.first, ref.who(id)
        far = positions.known_range(ref, ref.who(intent.who), target, one.act)
        odds = [
            msgspec.structs.replace(
                roll, label=roll.brief or roll.label.removesuffix(f" at {target.name}")
            )
            for roll in counted(one.odds_against(id) if preview.legal or intent.forced else [])
        ]
        harm = mean(prospects.harm_of(odds), odds and one.doubts)
        return _Aim(preview.reason, odds, harm, "" if far is None else f"↔{far}")

    def _target_rows(self, width: int) -> tuple[list[Row], list[Row]]:
        """A heading, if there are several rolls to name, and a row for each target."""
        intent = self.intent
        ref = self.play.ref
        badges = self.play.badges
        names = widest(map(ref.name, intent.targets), 20)
        rows: list[Row] = [[]] * len(intent.targets)
        first = window(len(rows), intent.cursor, _WORKED_OUT)
        asked = f"{intent.who} {intent.part} {intent.offered} {intent.paid} {intent.forced}"
        likely = ref.who(intent.targets[0]).side if intent.targets else ""
        near = {
            id: self.play.cached(f"target {id} {asked}", partial(self._against, id))
            if ref.who(id).side == likely or id in intent.aimed()
            else _Aim("", [], "", "")
            for id in intent.targets[first : first + _WORKED_OUT]
        }
        # Targets can have different rolls against them, so each roll has a column of its own.
        fullest = sorted((aim.odds for aim in near.values()), key=len, reverse=True)
        labels = [one.label for odds in fullest for one in odds if one.chance is not None]
        labels = list(dict.fromkeys(labels))
        ranges = 4 * any(aim.far for aim in near.values())
        harms = 6 * any(aim.harm for aim in near.values())
        gauges = widest((readout.gauge(ref, ref.who(id)).text for id in near), 8)
        indent = names + 8 + ranges + len(badges[intent.who].text)
        several = any(len(odds) > 1 for odds in fullest)
        gauges *= width - indent - gauges - harms >= 9 * len(labels)  # The roster has them too.
        indent += gauges
        columns = _columns(labels * several, width - indent - harms)
        for index, (id, (why, odds, harm, far)) in enumerate(near.items(), first):
            who = ref.who(id)
            row = [
                Piece("+" if id in intent.marked else " ", "key bold"),
                badges[id],
                Piece(f" {name_cell(who.name, names)}  "),
                Piece(f"{cell(readout.gauge(ref, who).text, gauges)} ", "dim"),
                Piece(cell(far, ranges), "key"),
            ]
            if why and not intent.forced:
                row.append(Piece(f"✗ {why}", "bad"))
            elif several:
                chances = {one.label: to_beat(one) for one in reversed(odds)}
                row += [
                    Piece(cell(chances.get(one, ""), wide), "good bold")
                    for one, (wide, *_) in columns.items()
                ]
                row.append(Piece(harm, "good"))
            elif odds:
                row += [Piece(f"{percent(odds[0]):>4}  ", "good bold")]
                row += [Piece(cell(harm, harms), "good"), Piece(odds[0].roll)]
            number, pick = str(index + 1) if index < 9 else "", partial(intent.pick, index)
            rows[index] = listed(row, width, number, index == intent.cursor, pick)
        upper = "".join(f"{cell(words, wide - 1)} " for wide, words, _ in columns.values())
        lower = "".join(f"{cell(words, wide - 1)} " for wide, _, words in columns.values())
        said = [upper.rstrip(), lower + "Harm" * bool(harms and lower)]
        heads = [[Piece(" " * indent + line, "dim")] for line in said if line]
        for index, id in enumerate(intent.targets):  # The wheel can reach those not worked out.
            plain = [Piece(" "), badges[id], Piece(f" {ref.name(id)}")]
            rows[index] = rows[index] or listed(
                plain, width, "", False, partial(intent.pick, index)
            )
        return heads, rows

    def hints(self) -> list[tuple[str, str]]:
        intent = self.intent
        one = intent.preview().first
        by_label = [("A-Z", "by label")] * (self.play.ref.field is not None)
        aiming = [("1-9", "target"), *by_label, ("↑↓", "compare")] * bool(intent.targets)
        aiming += [("@", "at a hex")] * self._has_area
        aiming += [("←→", "each roll")] * (len(one.odds) > 1)
        aiming += [("x", "mark several")] * (bool(intent.targets) and choices.most_targets(one) > 1)
        return [*aiming, ("enter", "go"), ("escape", "back")]
