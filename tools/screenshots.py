"""Draws docs/images/*.svg by playing the examples in the real app: python tools/screenshots.py"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from roundkeeper.storage import places, saves, settings
from roundkeeper.storage.keeper import Keeper
from roundkeeper.ui.app import RoundkeeperApp
from roundkeeper.ui.fight.opponents import Running
from roundkeeper.ui.shell import Shell
from roundkeeper.ui.start import launch
from roundkeeper.ui.watch import Watch

IMAGES = Path(__file__).parent.parent / "docs" / "images"
LANCER = "D 3 n 2 1 5 1 n 1 2 1 space c i m p enter 1 n 2 4"
# Name, example, size, seed, keys.
SCENES = [
    ("fight", "lancer-bridge-at-karsk", (100, 30), 4, LANCER),
    ("age-of-magic", "age-of-magic-toll-bridge", (100, 30), 1, "n 1 1 2 m 1"),
    ("mwii", "mwii-ridge-patrol", (150, 38), 3, "D 3 n n n 1 r 7 enter 1 enter enter space j"),
    ("solo", "lancer-solo-salt-works", (120, 36), 4, "1 1 tab enter 2 R n space 1 1 tab"),
]


def play(example: str, size: tuple[int, int], seed: int, keys: str) -> tuple[Shell, Keeper]:
    keeper = Keeper(saves.open_fight(places.bundled("saves") / f"{example}.toml", seed).session)
    shell = launch(keeper)
    for key in keys.split():
        shell.frame(*size)
        shell.press(key)
        while isinstance(shell.modes[-1], Running):
            shell.tick()
        if shell.message:
            raise SystemExit(f"{example}: the key {key!r} got: {shell.message[0].text}")
    keeper.wait()
    return shell, keeper


async def draw(name: str, shell: Shell, size: tuple[int, int]) -> None:
    app = RoundkeeperApp(shell)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        svg = app.export_screenshot(title="Roundkeeper")
    # The reader's own monospace font, so that the picture fetches nothing.
    svg = re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code,", "'DejaVu Sans Mono', Menlo, Consolas,")
    svg = svg.replace("<text ", '<text xml:space="preserve" ')  # Some viewers drop leading spaces.
    (IMAGES / f"{name}.svg").write_text(svg, encoding="utf-8")


def main() -> None:
    os.environ.pop("NO_COLOR", None)
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROUNDKEEPER_HOME"] = home
        for name, example, size, seed, keys in SCENES:
            shell, keeper = play(example, size, seed, keys)
            asyncio.run(draw(name, shell, size))
            if name == "fight" and keeper.path:
                players = Shell(settings.Settings(theme="light"))
                players.open(Watch(keeper.path))
                asyncio.run(draw("players-view", players, (80, 24)))


if __name__ == "__main__":
    main()
