"""The forecast's command."""

from ..play.play import Command, Play


def _show(play: Play) -> None:
    from ..dialogs.forecast import Forecaster  # Slow to load, and most fights never need it.

    if not isinstance(play.forecaster, Forecaster):
        play.forecaster = Forecaster(
            play.shell, lambda: (play.session.rules, play.session.fight), play.key_for("forecast")
        )
    play.forecaster.show()


COMMANDS = {
    "Solo play": [Command("forecast", ("F",), "forecast", "Forecast the fight from here", _show)]
}
