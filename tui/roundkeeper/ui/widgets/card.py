"""A combatant's stat card."""

from ...engine import WITS, Combatant, Referee, features, menu, readout, title
from ...opponents import strength
from ..text import Box, Piece, Row, flow, joined, wrap
from .feature_words import SUPPORT, remarks
from .lines import Prose


def _entry(name: str, text: str, width: int, tone: str = "") -> list[Row]:
    """A name that stands out, then words about it."""
    rows = wrap(f"{name}  {text}".rstrip(), width, "dim", indent="  ")
    first = rows[0][0].text
    rows[0] = [Piece(first[: len(name)], tone), Piece(first[len(name) :], "dim")]
    return rows


def card(ref: Referee, who: Combatant, width: int, whole: bool = False) -> list[Row]:
    """With `whole`, or with room, also the help for its conditions and its own abilities."""
    told, on_sheet = whole or width > 44, ref.rules.file.procedures.sheet_has
    figures = (
        [Piece(f"{name} ", "dim"), Piece(value)] for name, value in readout.figures(ref, who)
    )
    weapons = (
        _entry(w["name"], readout.weapon_figures(ref, w), width, "bold") for w in who.weapons
    )
    sections = [
        _conditions(ref, who, width, told),
        []
        if who.wits == "regular"
        else _entry(who.wits.title(), WITS[who.wits] * told, width, "key"),
        [[Piece(text, tone) for text, tone in line] for line in readout.sheet(ref, who, width)],
        [] if "stats" in on_sheet else flow(figures, width),
        [] if "weapons" in on_sheet else [row for rows in weapons for row in rows],
        _features(ref, who, width, whole),
        [] if "actions" in on_sheet else _abilities(ref, who, width, told),
        wrap(who.notes, width, "dim") if who.notes else [],
    ]
    return [row for section in sections if section for row in ([], *section)][1:]


def _conditions(ref: Referee, who: Combatant, width: int, told: bool) -> list[Row]:
    rules, rows = ref.rules, []
    about = {rules.condition_name(id): one.about for id, one in rules.conditions.items()}
    for text, tone in readout.conditions(ref, who, durations=True):
        words = next((words for name, words in about.items() if text.startswith(name)), "")
        rows += _entry(text, words if told else "", width, tone)
    return rows


def _abilities(ref: Referee, who: Combatant, width: int, told: bool) -> list[Row]:
    rows = []
    for rule, own, any_time, automated in menu.abilities(ref, who):
        if own or rule.id in who.grants:
            anytime = (
                "taken at any time until its window is set under Prompt levels" if any_time else ""
            )
            words = [rule.type.name, rule.spec.trigger, anytime, rule.spec.about if told else ""]
            if own and not (automated or rule.source):
                words.append("its effect is not automated")
            tone = "" if rule.on_turn else "react"
            rows += _entry(rule.name, " · ".join(filter(None, words)), width, tone)
    if who.free_actions:
        rows += _entry("Free", ", ".join(map(title, who.free_actions)), width)
    return rows


def heading(ref: Referee, who: Combatant) -> Row:
    kind = ref.rules.file.kinds[who.kind].name or who.kind
    dice = f" · dice {who.dice}" if who.dice else ""
    whose = f"{ref.name(who.summoned.owner)}'s" if who.summoned else who.side
    role = f" · {played}" if (played := strength.role_played(ref, who)) else ""
    return [Piece(f"{kind} · {whose}{role}{dice}", "dim")]


def _features(ref: Referee, who: Combatant, width: int, told: bool) -> list[Row]:
    """With `told`, each has lines of its own and says what it does."""
    named = [
        (one, [[Piece(one.name, "dim strike" if one.state == "lost" else "bold")], *remarks(one)])
        for one in features.held(ref, who)
    ]
    if not told:
        return flow((joined(words, " ") for _, words in named), width, " · ")
    found: list[Row] = []
    for one, words in named:
        found += flow(words, width)
        about = " ".join(filter(None, [one.about, SUPPORT.get(one.support)]))
        found += ([Piece("  "), *row] for row in wrap(about, width - 2, "dim") if about)
    return found


class Card(Prose):
    def __init__(self) -> None:
        super().__init__(classes="panel")

    def draw(self, ref: Referee, who: Combatant | None, width: int, foot: Row, whole: bool) -> Box:
        if who is None:
            return Box("Nobody")
        return Box(
            who.name, card(ref, who, width, whole), aside=heading(ref, who), foot=foot, cursor=0
        )
