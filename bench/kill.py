"""Kills the real app at random moments of play, and checks that nothing shown as saved is lost.

    python bench/kill.py 200 --campaigns 60

The app runs in a pty and gets bursts of keys, each ending in a numbered note. A step counts as
shown saved when its note is on an emulated screen whose header says "saved". Three kills in four
are SIGKILL and the fourth closes the terminal. Each save is then reopened for the next round.
A campaign is killed between one fight and the next, and must have that result applied just once.
From a save's first kill on, and for every campaign, a viewer follows it on the players' page.
Needs a POSIX system, pexpect and pyte.
"""

import argparse
import os
import random
import re
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import kill_campaign
import pexpect
import pyte
from onlooker import looking_on

from roundkeeper.engine.base.errors import RoundkeeperError
from roundkeeper.storage import places, saves

PLAY = [":next\r", ":next\r", ":pass\r", ":roll 2d6\r", ":do move\r", ":do walk\r", ":miss\r"]
KILLS_A_FIGHT = 10


class App:
    def __init__(self, file: Path) -> None:
        self.screen = pyte.Screen(120, 40)
        self.stream = pyte.ByteStream(self.screen)
        self.shown_saved = 0
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "roundkeeper", str(file)],
            env=os.environ | {"TERM": "xterm-256color"},
            dimensions=(40, 120),
        )
        self.child.delaybeforesend = None

    def watch(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            try:
                self.stream.feed(self.child.read_nonblocking(1 << 16, left))
            except pexpect.TIMEOUT:
                return
            # The header is drawn first, so a frame half read never overstates what is saved.
            if re.search(r"\bsaved\b", self.screen.display[0]):
                # A logged note starts its row. One still being typed follows the word "note".
                marks = re.findall(r"│ mark-(\d+)-end", "\n".join(self.screen.display))
                self.shown_saved = max([self.shown_saved, *map(int, marks)])

    def until(self, done, what: str) -> None:
        end = time.monotonic() + 30
        while not done():
            if time.monotonic() > end:
                raise SystemExit(f"never saw {what}:\n" + "\n".join(self.screen.display))
            self.watch(0.05)

    def kill(self, hang_up: bool) -> None:
        if hang_up:
            self.child.ptyproc.fileobj.close()
        else:
            self.child.kill(signal.SIGKILL)
        end = time.monotonic() + 10
        while self.child.isalive():
            if time.monotonic() > end:
                self.child.kill(signal.SIGKILL)
                raise SystemExit("the app outlived its terminal")
            time.sleep(0.01)


def last_mark(save: Path) -> int:
    log = "\n".join(line.text for line in saves.open_fight(save).session.history.log())
    return max(map(int, re.findall(r"mark-(\d+)-end", log)), default=0)


def play_and_kill(file: Path, mark: int, luck: random.Random, hang_up: bool) -> tuple[int, int]:
    """The last mark sent, and the last shown as saved."""
    app, first = App(file), mark + 1
    try:
        app.until(lambda: "·" in app.screen.display[0], "the fight")
        app.child.send(f":note mark-{first}-end\r")
        app.until(lambda: app.shown_saved == first, "the first step saved")
        for mark in range(first + 1, first + luck.randint(2, 12)):
            app.child.send(f"{luck.choice(PLAY)}:note mark-{mark}-end\r")
            app.watch(luck.uniform(0, luck.choice([0.03, 0.15, 0.4])))
    finally:
        app.kill(hang_up)
    return mark, app.shown_saved


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kills", type=int, nargs="?", default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--campaigns", type=int, default=30, metavar="KILLS")
    options = parser.parse_args()
    luck, counts = random.Random(options.seed), Counter[str]()
    examples = sorted(places.bundled("saves").glob("*.toml"))
    fights = max(len(examples), options.kills // KILLS_A_FIGHT)
    for fight in range(fights):
        with tempfile.TemporaryDirectory() as home, ExitStack() as viewer:
            os.environ["ROUNDKEEPER_HOME"] = home
            file, mark = examples[fight % len(examples)], 0
            for kill in range(fight, options.kills, fights):
                mark, shown = play_and_kill(file, mark, luck, hang_up=kill % 4 == 3)
                (file,) = Path(home, "saves").glob("*.toml")
                if kill == fight and kill + fights < options.kills:
                    viewer.enter_context(looking_on(file, counts))
                counts["with a write under way"] += any(Path(home).glob("*/.*.tmp"))
                try:
                    kept = last_mark(file)
                except RoundkeeperError as error:
                    print(f"LOST: {error}")
                    return 1
                if kept < shown:
                    print(f"LOST: step {shown} was shown as saved, but {file.name} ends at {kept}")
                    return 1
                counts["at the step shown as saved" if kept == shown else "at a later step"] += 1
    print(f"{options.kills} kills, and every save opened:")
    print(", ".join(f"{number} {what}" for what, number in sorted(counts.items())))
    if options.campaigns:
        with tempfile.TemporaryDirectory() as home:
            os.environ["ROUNDKEEPER_HOME"] = home
            counts = kill_campaign.run(App, options.campaigns, luck, Path(home))
        print(f"{options.campaigns} kills of a campaign, and each result was applied once:")
        print(", ".join(f"{number} {what}" for what, number in sorted(counts.items())))
    return 0


if __name__ == "__main__":
    sys.exit(main())
