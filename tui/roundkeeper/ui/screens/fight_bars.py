"""The fight's single lines: the header, the scene beneath it, and the status."""

from functools import partial

from ...engine import Acting, menu, readout
from ..play.offers import summary
from ..play.play import Play
from ..text import Piece, Row, cell, cell_len, ends, fit, joined, key_name, toned, width_of, wrap


def saving(play: Play) -> Piece:
    """One width and one tone, since it changes twice with every step and must not flicker."""
    if play.keeper.problem:
        return Piece("NOT SAVED", "bad bold")
    word = "saving" if play.keeper.saving else "saved" if play.keeper.path else ""
    return Piece(word.rjust(6), "dim")


def header(play: Play, width: int) -> Row:
    ref, fight = play.ref, play.ref.fight
    limit = f" of {fight.rounds}" if fight.round <= fight.rounds else ""
    now = [[Piece(f"{ref.rules.word('round').capitalize()} {fight.round}{limit}", "key bold")]]
    if ref.active:
        whose = Piece(f"{ref.active.name}'s {ref.rules.word('turn')}", "warn bold")
        inside = "".join(f" inside {ref.name(turn.who)}'s" for turn in fight.turns[-2:-1])
        now.append([whose, Piece(inside, "dim")])
    mixed = any(who.dice not in (None, fight.dice) for who in fight.combatants)
    right = [Piece(f" dice {'mixed' if mixed else fight.dice}  ", "dim"), saving(play)]
    if progress := play.forecaster and play.forecaster.progress():
        right[0] = Piece(f" forecast {progress}  ", "react")
    # The game's name gives way first, then the fight's, and never the round or the turn.
    room = width - width_of(right) - width_of(joined(now, " · ")) - 3
    game, titles = ref.rules.file.name, []
    if room > 3:
        titles.append([Piece(cell(fight.name, room).rstrip(), "bold")])
    if cell_len(f"{fight.name} · {game}") <= room:
        titles.append([Piece(game, "dim")])
    return ends(joined(titles + now, " · "), right, width)


def _named(play: Play, id: str, what: str, text: str) -> Row:
    """'Objective (b): …', where b is the key of the command `id`."""
    key = key_name(play.key_for(id))
    hinted = [Piece(" (", "dim"), Piece(key, "key"), Piece(")", "dim")] * bool(key)
    row = [Piece(what, "dim"), *hinted, Piece(f": {text}", "dim")]
    return toned(row, click=partial(play.run, id))


def scene(play: Play, width: int, result: str) -> list[Row]:
    """What must stay in sight whatever else is going on. Usually nothing."""
    ref, fight, rows = play.ref, play.ref.fight, []
    if problem := play.keeper.problem:
        told = wrap(f"Not saved: {problem}. Each change tries again.", width - 2, "bad")
        rows += [[Piece(" "), *row] for row in told[:3]]
    if result:
        tone = "good bold reverse"
        for row in wrap(result, width - 2, tone)[:2]:
            rows.append(fit([Piece(" ", tone), *row], width, tone=tone))
    news = play.session.history.log(play.latest) if play.latest and not play.recap.fresh else []
    for line in news:  # A small screen may have no room for the log.
        if line.kind == "twist":
            rows += [[Piece(" "), *row] for row in wrap(line.text, width - 2, "react bold")[:2]]
    shown = []
    if fight.objectives:
        shown.append(_named(play, "objectives", "Objective", readout.objectives(ref)))
    if fight.zones:
        shown.append(_named(play, "zones", "Zones", " · ".join(zone.name for zone in fight.zones)))
    return rows + [[Piece(" "), *joined(shown, "   ")]] * bool(shown)


def status(play: Play, explained: bool) -> Row:
    """`explained`: the list has room to explain what is highlighted in it."""
    ref, question = play.ref, play.session.question
    if play.panel:
        return play.panel.status()
    if play.cursor is not None and isinstance(question, Acting) and not explained:
        option = play.options()[play.cursor]
        if option.reason:
            return [Piece(f"{option.label}: {option.reason}.", "bad")]
        return [Piece(menu.about(ref.rule(option.act)) if option.act else option.note, "dim")]
    if play.marked:
        marked = Piece(f"{len(play.marked)} marked.  ", "bold")
        return [marked, *play.hint_row("damage", "heal", "condition", "out", "unmark")]
    if ref.fight.result:
        over = Piece("Play on, or:  ", "dim")
        return [over, *play.hint_row("next-fight", "rest", "keep-party", "journal", "leave")]
    if quiet := play.quiet_offers():
        return play.hint_row("react", text=summary(ref, quiet))
    who = ref.find(play.selected)
    if who and (conditions := readout.conditions(ref, who, durations=True)):
        return [Piece(f"{who.name}: {'; '.join(text for text, _ in conditions)}", "dim")]
    return play.map_legend * play.shows_map
