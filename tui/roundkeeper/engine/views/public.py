"""What the players may know of a fight."""

from ..base.text import named_in
from ..runtime.referee import Referee
from ..state.fight import Combatant, Line
from . import lineup, readout

# Lines of these kinds hold no figures. Others are shown only if they are about the players alone.
_OPEN = ("round", "turn", "act", "react", "result", "score", "twist")


def _told(line: Line, cast: dict[str, bool], unseen: set[str]) -> bool:
    """`cast` says of each name whether it is a player's."""
    names = named_in(line.text, cast)
    if line.secret or unseen.intersection(names):
        return False
    if line.kind in _OPEN:
        return True
    ours = bool(names) and line.text.startswith(names[0]) and all(cast[name] for name in names)
    return ours and line.kind in ("harm", "effect")


def log(ref: Referee, lines: list[Line]) -> list[Line]:
    """What is done unseen is marked secret. Hiding someone later covers their past too."""
    everyone, home = ref.fight.combatants, ref.home_side
    cast = {who.name: who.side == home for who in everyone}
    unseen = {who.name for who in everyone if who.hidden or who.arrives > ref.fight.round}
    return [line for line in lines if _told(line, cast, unseen)]


def seen(ref: Referee) -> list[Combatant]:
    """By side and then as listed: the order of initiative may be a secret."""
    found = [w for w in ref.fight.combatants if not w.hidden and w.arrives <= ref.fight.round]
    return lineup.with_summons(sorted(found, key=lambda who: who.side != ref.home_side))


def marked(ref: Referee, told: list[Line]) -> str:
    """The last one seen to start a turn keeps the marker, so a hidden turn leaves no gap."""
    everyone, turn = seen(ref), ref.rules.word("turn")
    if ref.active and ref.active in everyone:
        return ref.active.id
    starts = {
        text: who.id
        for who in everyone
        for text in (f"{who.name}'s {turn}.", f"Back to {who.name}'s {turn}.")
    }
    last = (line for line in reversed(told) if line.kind == "round" or line.text in starts)
    return starts.get(next(last, Line("")).text, "")


def _without_secrets(ref: Referee, text: str) -> str:
    """A condition's note may name whoever caused it."""
    everyone = {who.name for who in ref.fight.combatants}
    if everyone.difference(who.name for who in seen(ref)).isdisjoint(named_in(text, everyone)):
        return text
    bare = text.partition(" (")[0]
    return "" if bare == text else _without_secrets(ref, bare)


def remarks(ref: Referee, who: Combatant) -> list[tuple[str, str]]:
    """Of an enemy, only conditions that the game itself names: free text may be the GM's secret."""
    if who.out:
        return [(who.out, "bad")]
    if who.side == ref.home_side:
        found = readout.conditions(ref, who) + readout.notes(ref, who, public=True)
        return [(said, tone) for text, tone in found if (said := _without_secrets(ref, text))]
    known = ref.rules.conditions
    ids = dict.fromkeys(e.name for e in who.effects if e.name in known and known[e.name].shown)
    return [(ref.rules.condition_name(id), known[id].tone) for id in ids]
