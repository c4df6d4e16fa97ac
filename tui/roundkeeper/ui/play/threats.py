"""The threat view: a cursor on the map, and what each foe could do there and is likely to do."""

from collections.abc import Collection
from functools import partial

from ...engine import Combatant, Impossible, hexes, positions, roster
from ...opponents import threats
from ...opponents.threats import Threat, Threats
from ..text import Box, Piece, Row, cell_len, hint, joined, name_cell, step, widest, width_of
from ..widgets.odds import mean
from ..widgets.tokens import Marks, danger_tone, stepped, terrain_name
from .play import Panel, Play

_LISTED = 8  # The foes whose turns are played ahead, which takes a while for each.


def against(play: Play, who: Combatant) -> Threats:
    return play.cached(f"threats {who.id}", partial(Threats, play.ref, who))


def key_to_signs(provoking: Collection[int]) -> Row:
    draws = [[Piece("!", "react bold"), Piece(" draws a reaction", "dim")]] * bool(provoking)
    return joined([hint("1-9", "danger, as an estimate"), *draws])


def _danger(known: Threats, cell: int | None) -> Piece:
    level = known.level(cell)
    return Piece(f"danger {level}" if level else "no danger seen", danger_tone(level or 1))


def at_a_glance(play: Play, known: Threats, cell: int) -> list[Row]:
    """The danger in one hex, and the harm that each foe could do there."""
    shares = zip(known.foes, known.shares(cell), strict=True)
    found = sorted((pair for pair in shares if pair[1].harm), key=lambda pair: -pair[1].danger)
    return [
        [Piece("There: ", "dim"), _danger(known, cell)],
        *(
            [play.badges[foe.who.id], Piece(f" {mean(harm)}"), Piece(f" {after}".rstrip(), "dim")]
            for foe, (harm, after, _) in found
        ),
    ]


def show(play: Play) -> None:
    """For the selected combatant, or for one of the players' if the selected one is the app's."""
    ref = play.ref
    chosen = [ref.find(play.selected), ref.active, *ref.fighting()]
    here = [who for who in chosen if who and ref.present(who)]
    if not here:
        raise Impossible("nobody is in the fight, so nobody is threatened")
    ours = (who for who in here if who.run_by != "app" or who.side == ref.home_side)
    picked = here[0].id
    view = Threatened(play, next(ours, here[0]))
    view.only = picked if any(foe.who.id == picked for foe in view.known.foes) else ""
    view.open()


class Threatened(Panel):
    needs_map = True

    def __init__(self, play: Play, who: Combatant) -> None:
        super().__init__(play)
        self.only = ""  # The one foe that is shown.
        self._turn_to(who)

    def _turn_to(self, who: Combatant) -> None:
        ref = self.play.ref
        self.who, self.known = who, against(self.play, who)
        self.cursor = spot.cell if (spot := positions.spot(ref, who)) else None
        self.provoking = threats.provoked_by_moving(ref, who)

    @property
    def _foe(self) -> Threat | None:
        return next((foe for foe in self.known.foes if foe.who.id == self.only), None)

    def _pick(self, id: str) -> None:
        """A foe is shown by itself, and anyone else becomes the one threatened."""
        if any(foe.who.id == id for foe in self.known.foes):
            self.only = "" if self.only == id else id
        elif (who := self.play.ref.who(id)).side == self.who.side and self.play.ref.present(who):
            self._turn_to(who)

    def _click(self, cell: int) -> None:
        if token := self.play.scene.token_at(cell):
            self._pick(token.id)
        else:
            self.cursor = cell

    def key(self, key: str) -> None:
        play, ref = self.play, self.play.ref
        named = {one.label: id for id, one in play.scene.tokens.items()} if ref.field else {}
        to = stepped(ref.field, self.cursor, key) if ref.field and self.cursor is not None else None
        if to is not None:
            self.cursor = to
        elif key in ("tab", "shift+tab"):
            ids = ["", *(foe.who.id for foe in self.known.foes)]
            self.only = ids[step(ids.index(self.only), len(ids), 1 if key == "tab" else -1)]
        elif key in ("j", "k"):
            side = [who for who in ref.fighting() if who.side == self.who.side]
            self._turn_to(side[step(side.index(self.who), len(side), 1 if key == "j" else -1)])
        elif key in named:
            self._pick(named[key])
        elif key in ("escape", "backspace", "enter", "space", "q", play.key_for("threats")):
            self.close()

    def marks(self) -> Marks:
        scene, foe = self.play.scene, self._foe
        own = scene.cell_of(self.who.id)
        marks = Marks(self.cursor, self.cursor, active=self.who.id, click=self._click)
        marks.threat, marks.provoking = partial(self.known.level, only=foe), self.provoking
        if foe:
            marks.reach, marks.aimed = foe.reach, [foe.who.id]
            marks.focus = scene.cell_of(foe.who.id) if self.cursor == own else self.cursor
            if (intent := self.known.intent(foe.who)) and intent.to:
                marks.trails = {intent.to.cell: scene.tokens[foe.who.id].label}
        return marks

    def _intent(self, foe: Threat) -> Row:
        if (intent := self.known.intent(foe.who)) is None:
            return [Piece("run by the table", "dim")]
        row = [Piece(intent.deed, "dim")]
        if intent.target:
            tone = "bad bold" if intent.target == self.who.id else "bold"
            row = [Piece(self.play.ref.name(intent.target), tone)]
            row.append(Piece(f"{':' if intent.strikes else ','} {intent.deed}"))
        if intent.to:
            row.append(Piece(f" {'from' if intent.strikes else 'to'} {intent.to.place[0]}", "dim"))
        return row

    def box(self, width: int) -> Box:
        play, known, ref = self.play, self.known, self.play.ref
        shares = dict(zip(known.foes, known.shares(self.cursor), strict=True))
        listed = [foe for n, foe in enumerate(known.foes) if n < _LISTED or foe is self._foe]
        names = widest((foe.who.name for foe in listed), max(6, (width - 50) // 2))
        roles = max((cell_len(foe.role) for foe in listed), default=0)
        rows: list[Row] = []
        for foe in listed:
            harm, after, _ = shares[foe]
            row = [
                Piece("›" if foe is self._foe else " ", "key bold"),
                play.badges[foe.who.id],
                Piece(f" {name_cell(foe.who.name, names)} ", "bold" * (foe is self._foe)),
                Piece(foe.role.ljust(roles), "dim"),
                Piece(f"{mean(harm) or '–':>6}", "bad" if harm else "dim"),
                Piece(f" {after or 'now' * bool(harm):<5}", "dim"),
                Piece("│ ", "faint"),
                *self._intent(foe),
            ]
            rows.append([Piece(one.text, one.tone, partial(self._pick, foe.who.id)) for one in row])
        if rest := [foe for foe in known.foes if foe not in listed]:
            more = mean(sum(shares[foe].harm for foe in rest)) or "–"
            rows.append([Piece(f" and {len(rest)} farther off: {more}", "dim")])
        title, aside = f"Threats to {self.who.name}", []
        if self.cursor is not None and ref.field:
            title += f" in {hexes.name(self.cursor)}"
            about = [terrain_name(ref, ref.field.ground[self.cursor])]
            aside = [Piece(f"{', '.join(about + play.scene.zones_at(self.cursor))}  ", "dim")]
        aside.append(_danger(known, self.cursor))
        if self.cursor in self.provoking:
            aside.append(Piece("  ! moving here draws a reaction", "react bold"))
        elif harm := known.harm(self.cursor):
            total = f"{mean(harm)} {roster.gauge_name(ref)}".rstrip()
            aside.append(Piece(f", {total} in all", "dim"))
        foot = [Piece("estimates: the harm it could do │ its likely next turn", "dim")]
        rows = rows or [[Piece("No foe is in sight.", "dim")]]
        cursor = listed.index(self._foe) if self._foe else 0
        cut = self._foe and width_of(rows[cursor]) > width
        whole = [[Piece(" › ", "key bold"), *self._intent(self._foe)]] if self._foe and cut else []
        return Box(title, rows, tail=whole, cursor=cursor, aside=aside, foot=foot, tone="warn")

    def status(self) -> Row:
        if self.cursor is None:
            return []
        reach = [hint("•", "it can move there")] * bool(self._foe)
        signs = key_to_signs(self.provoking)
        return joined(filter(None, [signs, *reach, self.play.map_legend]))

    def hints(self) -> list[tuple[str, str]]:
        mapped = [("←↑↓→", "hex"), ("tab", "one foe")] * (self.cursor is not None)
        return [*mapped, ("j", "or k: who is threatened"), ("escape", "back")]
