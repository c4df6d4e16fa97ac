"""Times the players' page, with the real app in a pty and viewers on loopback.

    python bench/page.py [--changes N] [--keys N] [--case WORD] [RULESET ...]

"Key to viewers" runs from the Enter that renames someone until the last of 20 viewers has the new
name. A browser's drawing and a network's delay are not in it. The GM's keys are those of speed.py,
played with the page off, and then with 20 viewers and one more that never reads. The two take
turns, so that a busy spell slows both. Needs Linux, pexpect and pyte.
"""

import argparse
import math
import multiprocessing
import os
import re
import select
import shutil
import socket
import tempfile
import time
from contextlib import ExitStack, contextmanager
from itertools import product
from pathlib import Path
from statistics import median

from mirror import GAMES
from rehearsal import Rehearsal
from speed import APP, PLAYS, environment, fight_file, heading, row, same_screen
from terminal import SIZE, Terminal

from roundkeeper.web import address

CASES = ("12, map", "12, 5,000 steps", "200")
VIEWERS, TARGET = 20, 300
ADDRESS = re.compile(r"http://127\.0\.0\.1:(\d+)(/\S+/)")


@contextmanager
def app(path, env, first):
    address.keep(address.Kept(port=0))
    played = shutil.copy(path, path.with_name("played.toml"))
    with Terminal([*APP, str(played)], env) as terminal:
        terminal.until(same_screen(first), "the first frame")
        yield terminal


@contextmanager
def viewers(terminal, first):
    """Presses W. Gives those who read, and keeps open one who does not."""
    terminal.press("W")
    terminal.until(lambda lines: ADDRESS.search("".join(lines)), "the address")
    port, path = ADDRESS.search("".join(terminal.lines)).groups()
    with ExitStack() as stack:
        stalled, *reading = (stack.enter_context(socket.socket()) for _ in range(VIEWERS + 1))
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        for one in (stalled, *reading):
            one.connect((address.THIS_MACHINE, int(port)))
            one.sendall(f"GET {path}events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        terminal.until(lambda lines: f"{VIEWERS + 1} watching" in "".join(lines), "the viewers")
        terminal.press("escape")
        terminal.until(same_screen(first), "the fight again")
        yield reading


def read_for_ever(sockets):
    while all(one.recv(1 << 20) for one in select.select(sockets, [], [])[0]):
        pass


def worked(terminal):
    """Milliseconds for which the app's main thread has run."""
    return int(Path(f"/proc/{terminal.child.pid}/schedstat").read_text().split()[0]) / 1e6


def keys(terminal, presses):
    """For each, the time to its frame, and the app's own work."""
    times = []
    for _, key, lines in presses:
        before = worked(terminal)
        terminal.press(key)
        taken = terminal.until(same_screen(lines), f"the result of {key!r}")
        times += [(taken, worked(terminal) - before)] * (key != "escape")
    return times


def watched_keys(terminal, rehearsal):
    with viewers(terminal, rehearsal.first) as reading:
        reader = multiprocessing.get_context("fork").Process(target=read_for_ever, args=[reading])
        reader.start()
        try:
            times = keys(terminal, rehearsal.presses)
            if not reader.is_alive():
                raise SystemExit("FAILED: a viewer was cut off")
        finally:
            reader.kill()
    return times


def delay(terminal, reading, old, new):
    terminal.press(f':set "{old}" name {new}')
    terminal.until(lambda lines: f"name {new}" in "".join(lines), "the line")
    heard, screen = dict.fromkeys(reading, b""), terminal.child.child_fd
    terminal.press("enter")
    while heard:
        if time.perf_counter() > terminal.since + 20:
            raise terminal.failure(f"a viewer never got {new}")
        for one in select.select([*heard, screen], [], [], 1)[0]:
            if one == screen:
                os.read(screen, 1 << 16)
            elif new.encode() in (latest := heard.pop(one)[-20:] + one.recv(1 << 20)):
                continue
            else:
                heard[one] = latest
    return 1000 * (time.perf_counter() - terminal.since)


def spread(times):
    return f"{median(times):.0f} / {sorted(times)[math.ceil(0.95 * len(times)) - 1]:.0f}"


def measure(path, env, changes, count):
    with Rehearsal(path, SIZE) as rehearsal:
        names = [rehearsal.page.session.fight.combatants[0].name]
        rehearsal.play(count)
    names += [f"Q{n}q" for n in range(changes)]
    with app(path, env, rehearsal.first) as terminal, viewers(terminal, rehearsal.first) as reading:
        delays = [delay(terminal, reading, *names[n : n + 2]) for n in range(changes)]
    alone, watched = [], []
    for _ in range(2):
        with app(path, env, rehearsal.first) as terminal:
            alone += keys(terminal, rehearsal.presses)
        with app(path, env, rehearsal.first) as terminal:
            watched += watched_keys(terminal, rehearsal)
    late = f"{sum(one > TARGET for one in delays)} of {changes}"
    alone, watched = (list(zip(*times, strict=True)) for times in (alone, watched))
    ratios = (f"{median(watched[n]) / median(alone[n]):.2f}" for n in (0, 1))
    return spread(delays), late, spread(alone[0]), spread(watched[0]), *ratios


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rulesets", nargs="*", default=GAMES)
    parser.add_argument("--case", default="", metavar="WORD", help="only rows with this in them")
    parser.add_argument("--changes", type=int, default=20)
    parser.add_argument("--keys", type=int, default=60)
    asked = parser.parse_args()
    following = "Key to viewers, ms", f"Over {TARGET} ms"
    own = "GM's key alone, ms", "Watched, ms", "Ratio", "Ratio of its CPU time"
    heading("Game", "Combatants", *following, *own)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["ROUNDKEEPER_HOME"] = str(folder / "home")
        for game, case in product(asked.rulesets, CASES):
            if asked.case in case:
                path = fight_file(folder, game, *PLAYS[case])
                row(game, case, *measure(path, environment(folder), asked.changes, asked.keys))
    load = f"{os.cpu_count()} cores, with a load of {os.getloadavg()[0]:.1f}"
    print(f"\nMedian / 95th percentile. {load}.")


if __name__ == "__main__":
    main()
