"""Where an answer to the open reactions would leave those who are about to be harmed."""

from contextlib import suppress

from ..base.errors import RoundkeeperError
from ..base.text import show
from ..play import dispatch
from ..runtime.referee import DECLINED, Referee
from ..runtime.scope import Scope
from ..state import commands as c
from ..state.fight import Combatant
from ..state.questions import Reacting
from . import previews, readout, roster


def harm_is_coming(ref: Referee) -> bool:
    """Whether the open window answers an attack that has hit."""
    return bool(ref.fight.acts) and ref.fight.acts[-1].outcome == "hit"


def _figures(ref: Referee, who: Combatant) -> dict[str, str]:
    scope, gauge = Scope(ref, who), readout.gauge(ref, who).text.partition("/")[0]
    columns = {one.name: show(scope(one.value)) for one in ref.rules.file.roster.columns}
    return {roster.gauge_name(ref): gauge} | columns


def after(ref: Referee, command: c.Play) -> str:
    """Like 'Bo: HP 12 → 8', if nobody else reacted. It stops at the first die, and says so."""
    twin, told = previews.copy_of(ref), []
    previews.ask_everyone(twin)
    act = ref.fight.acts[-1]
    with suppress(RoundkeeperError):
        dispatch.play(twin, command)
        while isinstance(twin.question, Reacting):
            twin.run(DECLINED)
        more = " so far" * any(one.id == act.id for one in twin.fight.acts)
        for id in dict.fromkeys([act.target] if act.target else act.targets):
            was, now = _figures(ref, ref.who(id)), _figures(twin, twin.who(id))
            moved = [
                f"{name} {was[name]} → {now[name]}".strip()
                for name in was
                if was[name] != now[name]
            ]
            if moved:
                told.append(f"{ref.name(id)}'s {', '.join(moved)}{more}")
    return "; ".join(told)
