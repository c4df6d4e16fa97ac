"""All that the players may know of a fight, as plain data. Their page is sent nothing else."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct

from ..base.text import show, title
from ..grid import hexes
from ..reactions import offers
from ..runtime.referee import Referee
from ..state.fight import Combatant
from ..state.questions import Reacting
from ..turns import order
from . import features, lineup, menu, positions, readout, roster
from .secrecy import Known, known

__all__ = ["Known", "View", "known", "view"]

RECORD_WIDTH = 40  # Fits a phone.


class Condition(Struct):
    name: str
    tone: str
    until: str = ""
    about: str = ""


class Figure(Struct):
    name: str
    now: float
    most: float
    text: str
    pips: bool = False
    alarm: bool = False


class Reaction(Struct):
    """One that is open to a player."""

    name: str
    answers: str  # What has just happened.
    trigger: str
    about: str
    cost: str
    asked: bool  # Play waits for it. Otherwise the player must speak up.


class Item(Struct):
    name: str
    text: str
    about: str = ""
    spent: bool = False


class Sheet(Struct):
    figures: list[Figure]  # The game's chief one first.
    meters: list[readout.Meter]
    counters: list[readout.Meter]
    ready: list[readout.Readiness]
    open: list[Reaction]
    record: list[list[tuple[str, str]]]  # The game's own sheet, as toned text in columns.
    stats: list[tuple[str, str]]  # These and the weapons, where that sheet lacks them.
    weapons: list[Item]
    features: list[Item]


class Member(Struct):
    """It goes by its name. Its id would show how many have joined unseen."""

    name: str
    side: str
    label: str  # Of its token.
    standing: str  # As in `readout.standing`.
    owner: str
    conditions: list[Condition]
    sheet: Sheet | None  # Only on the players' side.


class Goal(Struct):
    name: str
    side: str
    count: int
    goal: int


class Token(Struct):
    name: str
    hexes: list[tuple[int, int]]  # Columns and rows, its own first.
    faces: int | None


class Patch(Struct):
    name: str
    kind: str  # zone, hazard, goal or entry.
    hexes: list[tuple[int, int]]


class Board(Struct):
    ground: list[list[str]]  # By row, each hex's terrain.
    terrain: dict[str, str]  # The game's names for those in use.
    patches: list[Patch]
    tokens: list[Token]


class View(Struct):
    name: str
    game: str
    round: str
    turn: str  # The game's word for one.
    result: str
    sides: list[str]  # The players' first.
    order: list[Member]
    order_note: str
    marked: str  # Whose turn it is, or was last.
    acting: bool
    next: list[str]  # Any one of them.
    next_words: str  # The one, or their side.
    objectives: list[Goal]
    board: Board | None
    log: list[tuple[str, str]]  # Text and kind.


def _conditions(ref: Referee, who: Combatant) -> list[Condition]:
    if who.out:
        return [Condition(who.out, "bad")]
    rules = ref.rules
    if who.side != ref.home_side:
        ids = dict.fromkeys(one.name for one in who.effects if rules.conditions[one.name].shown)
        return [
            Condition(rules.condition_name(id), rules.conditions[id].tone, "", _about(ref, id))
            for id in ids
        ]
    ids = dict.fromkeys([*(one.name for one in who.effects), *rules.automatic])
    named = sorted(((rules.condition_name(id), id) for id in ids), reverse=True)
    found = []
    for text, tone in readout.conditions(ref, who, durations=True):
        name, _, until = text.removesuffix(" until cleared").partition(" until ")
        id = next((id for start, id in named if name.startswith(start)), "")
        found.append(Condition(name, tone, until, _about(ref, id)))
    return found + [Condition(text, tone) for text, tone in readout.notes(ref, who, public=True)]


def _about(ref: Referee, condition: str) -> str:
    return one.about if (one := ref.rules.conditions.get(condition)) else ""


def _figures(ref: Referee, who: Combatant) -> list[Figure]:
    entry = roster.entry(ref, who, [])
    return [
        Figure(roster.gauge_name(ref), entry.gauge.now, entry.gauge.most, entry.gauge.text),
        *(
            Figure(name, now, most, show(now) + f"/{show(most)}" * bool(most), pips, alarm)
            for name, (now, most, pips, alarm) in entry.figures.items()
        ),
    ]


def _sheet(ref: Referee, who: Combatant, reactions: list[Reaction]) -> Sheet:
    has, present = ref.rules.file.procedures.sheet_has, ref.present(who)
    own_turn = who is ref.active or order.turns_left(ref, who)
    pools = readout.pool_meters(ref, who, off_turn=not own_turn) if present else []
    weapons = [] if "weapons" in has else who.weapons
    return Sheet(
        _figures(ref, who),
        [one for one in pools if one.shared != "gm"],
        [one for one in readout.counters(ref, who) if one.shared != "gm"],
        readout.reactions(ref, who) if present and order.takes_turns(who) else [],
        reactions,
        [list(line) for line in readout.sheet(ref, who, RECORD_WIDTH)],
        [] if "stats" in has else readout.figures(ref, who),
        [Item(one["name"], readout.weapon_figures(ref, one)) for one in weapons],
        [
            Item(one.name, one.state, one.about, one.state == "lost" or one.uses == 0)
            for one in features.held(ref, who)
        ],
    )


def _reactions(seen: Known, windows: Iterable[tuple[Referee, bool]]) -> dict[str, list[Reaction]]:
    """By id. None is told that answers what someone unseen does, or what is done to them."""
    found: dict[str, dict[str, Reaction]] = {}
    for ref, waits in windows:
        question = ref.question
        assert isinstance(question, Reacting)
        trigger = offers.trigger_of(ref, ref.fight.stack[-1])
        about_whom = filter(None, [trigger.who, trigger.target, *trigger.targets])
        if not all(map(seen.ref.find, about_whom)):
            continue
        for offer in question.offers:
            who, rule = seen.ref.find(offer.act.who), ref.rule(offer.act)
            if not who or who.side != seen.ref.home_side or seen.words.said_in(offer.why):
                continue
            about = menu.about(rule)
            cost = (f"{show(n)} {ref.rules.pool_name(pool)}" for pool, n in offer.cost.items() if n)
            found.setdefault(who.id, {}).setdefault(
                offer.label,
                Reaction(
                    offer.label,
                    question.title,
                    offer.why[:1].upper() + offer.why[1:],
                    about * (about != offer.why),
                    ", ".join(cost),
                    waits and offer.level == "ask",
                ),
            )
    return {id: list(listed.values()) for id, listed in found.items()}


def _places(cells: Iterable[int]) -> list[tuple[int, int]]:
    return list(map(hexes.column_row, cells))


def _board(ref: Referee) -> Board | None:
    if (field := ref.field) is None:
        return None
    patches = [Patch("", "entry", _places(sorted(positions.entries(ref))))]
    patches += [Patch(name, "goal", _places(cells)) for name, cells in positions.goals(ref)]
    patches += [
        Patch(zone.name, "hazard" if zone.harmful else "zone", _places(sorted(zone.cells)))
        for zone in positions.zones(ref)
    ]
    for patch in patches:
        patch.hexes = [at for at in patch.hexes if hexes.cell(*at) in field.ground]
    ground = [
        [field.ground[hexes.cell(column, row)] for column in range(field.width)]
        for row in range(field.height)
    ]
    used, facing = set(field.ground.values()), ref.rules.file.map.facing
    return Board(
        ground,
        {
            id: (one.name or title(id)).lower()
            for id, one in ref.rules.terrain.items()
            if id in used
        },
        [patch for patch in patches if patch.hexes],
        [
            Token(
                who.name,
                _places(dict.fromkeys([spot.cell, *spot.cells])),
                spot.faces if facing else None,
            )
            for who in ref.fighting()
            if (spot := positions.spot(ref, who))
        ],
    )


def in_order(ref: Referee) -> list[Combatant]:
    """Where the order is a secret, by side and then as listed."""
    if not ref.rules.file.order.secret:
        return lineup.everyone(ref)
    return lineup.with_summons(sorted(ref.fight.combatants, key=lambda w: w.side != ref.home_side))


def _next(ref: Referee) -> list[Combatant]:
    rule = ref.rules.file.order
    if rule.secret or ref.fight.result:
        return []
    able = [ref.who(option.id) for option in order.candidates(ref) if not option.reason]
    return able if rule.style == "alternate" else able[:1]


def _next_words(ref: Referee, coming: list[Combatant]) -> str:
    if coming[1:]:
        return " or ".join(dict.fromkeys(who.side for who in coming))
    if coming:
        return coming[0].name
    unknown = ref.rules.file.order.secret or ref.fight.result or not ref.active
    return "" if unknown else f"{ref.rules.word('round')} {ref.fight.round + 1}"


def view(seen: Known, windows: Iterable[tuple[Referee, bool]] = ()) -> View:
    """`windows` are the session's open ones."""
    ref, fight, rule = seen.ref, seen.ref.fight, seen.ref.rules.file.order
    labels, reactions, turn = (
        positions.labels(ref),
        _reactions(seen, windows),
        ref.rules.word("turn"),
    )
    with ref.looking():
        listed, coming = in_order(ref), _next(ref)
        members = [
            Member(
                who.name,
                who.side,
                labels.get(who.id, ""),
                readout.standing(ref, who),
                owner.name if who.summoned and (owner := ref.find(who.summoned.owner)) else "",
                _conditions(ref, who),
                _sheet(ref, who, reactions.get(who.id, [])) if who.side == ref.home_side else None,
            )
            for who in listed
        ]
    limit = f" of {fight.rounds}" if fight.round <= fight.rounds else ""
    return View(
        fight.name,
        ref.rules.file.name,
        f"{ref.rules.word('round').capitalize()} {fight.round}{limit}",
        turn,
        fight.result,
        list(dict.fromkeys([ref.home_side, *(who.side for who in fight.combatants)])),
        members,
        "The order is secret" if rule.secret else "Sides alternate" * (rule.style == "alternate"),
        ref.name(seen.marked) if seen.marked else "",
        ref.active is not None,
        [who.name for who in coming],
        _next_words(ref, coming),
        [Goal(one.name, one.side, one.count, one.goal) for one in fight.objectives],
        _board(ref),
        [(line.text, line.kind) for line in seen.log],
    )
