"""Choosing the weapons of a volley, beside what each needs and what the plan will leave."""

from ...engine import Act, Combatant, Referee, choices, plans, readout
from .. import dialogs
from ..text import Piece, Row, cell, lines, widest
from ..widgets.odds import plan_rows
from .intent import Intent

_WIDEST = 96  # A floating dialog's, in app.tcss.


class Volley(dialogs.Ticker):
    """A group's first letter ticks that group alone."""

    def __init__(self, intent: Intent) -> None:
        self.intent, one = intent, intent.preview().first
        self.names, self.lines = list(reasons := choices.weapons(one)), plans.weapons(one)
        self.groups = {name[0]: (name, held) for name, held in plans.groups(self.lines).items()}
        self.ref: Referee = one.scope.ref
        self.who: Combatant = self.ref.who(intent.who)
        items = [
            dialogs.Item(
                name, list, f"✗ {why}" if why else readout.weapon_figures(self.ref, weapon)
            )
            for (name, why), weapon in zip(reasons.items(), self.who.weapons, strict=True)
        ]
        now, fresh = map(self.names.index, one.act.weapons), intent.rule.spec.weapons <= 2
        super().__init__("With which weapons?", items, now, self._keep, fresh, "w")
        self._tell(one.act)

    def _keep(self, ticked: list[int]) -> None:
        self.intent.part.weapons = [self.names[n] for n in ticked]
        self._tell(self.intent.preview().first.act if ticked else None)

    def _tell(self, act: Act | None) -> None:
        self.outcome = plans.outcome(self.ref, self.who, act)

    def redraw(self) -> None:
        super().redraw()
        self._about.display = bool(self.outcome)
        width = min(self.app.size.width, _WIDEST) - 4
        self._about.update(lines(plan_rows(self.outcome, width)), layout=False)

    def key(self, key: str) -> bool:
        if key not in self.groups:
            return super().key(key)
        self.ticked = [self.names.index(name) for name in self.groups[key][1]]
        self._keep(self.ticked)
        return True

    def row(self, index: int, item: dialogs.Item, names: int) -> Row:
        row, line = super().row(index, item, names), self.lines.get(item.label)
        if line is None:
            return row
        wide = widest((one.figures for one in self.lines.values()), 36)
        return [
            *row[:-1],
            Piece(f"  {'–' if line.held else line.needs:>3} ", "dim" if line.held else "good bold"),
            Piece(f" {cell(line.figures, wide)}  ", "dim" if line.held else ""),
            Piece(line.held, "bad") if line.held else Piece(line.ammo, "dim"),
        ]

    def hints(self) -> list[tuple[str, str]]:
        if not self.groups:
            return super().hints()
        groups = [(key, name) for key, (name, _) in self.groups.items()]
        return [("1-9", "tick"), *groups, ("enter", "done")]
