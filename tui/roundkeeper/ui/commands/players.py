"""The command that serves the players' page."""

from ...engine import Mistake
from ..play.play import Play


def show(play: Play) -> None:
    from ..dialogs.players import PlayersPage  # Most fights never need it.

    keeper, host = play.keeper, play.shell.host
    keeper.save()
    keeper.wait()
    if keeper.problem:
        raise Mistake(f"there is no save to watch: {keeper.problem}")
    host.follow(keeper)
    if not host.serving:
        host.start()
    play.shell.open(PlayersPage(host))
