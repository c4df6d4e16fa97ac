"""The part of a fight's log that the players may read."""

from ..engine import Line, Session, named_in

# Lines of these kinds hold no figures. Others are shown only if they are about the players alone.
_OPEN = ("round", "turn", "act", "react", "result", "score")
_LINES = 400


def _told(line: Line, cast: dict[str, bool], unseen: set[str]) -> bool:
    """`cast` says of each name whether it is a player's."""
    names = named_in(line.text, cast)
    if line.secret or unseen.intersection(names):
        return False
    if line.kind in _OPEN:
        return True
    ours = bool(names) and line.text.startswith(names[0]) and all(cast[name] for name in names)
    return ours and line.kind in ("harm", "effect")


def public_log(session: Session) -> list[Line]:
    """What is done unseen is marked secret. Hiding someone later covers their past too."""
    everyone, home = session.fight.combatants, session.ref.home_side
    cast = {who.name: who.side == home for who in everyone}
    unseen = {who.name for who in everyone if who.hidden or who.arrives > session.fight.round}
    return [line for line in session.history.log(_LINES) if _told(line, cast, unseen)]
