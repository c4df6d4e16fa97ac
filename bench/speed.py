"""Times the real app in a 120×40 pty, with autosave on, beside a bare Textual roster.

    python bench/speed.py [--only opening|keys] [--case WORD] [--short] [RULESET ...]

Each fight but that of veterans.py is two equal teams of ready-made combatants, with the app's
dice. Its keys are first rehearsed with no terminal. A launch or a key is then timed to the first
frame that shows its result: the very text that the rehearsal drew, below the header. The run fails
if that never comes. Colours are not compared, since a change is marked only for a moment. Textual
fills its footer after the first frame, so a launch waits for it neither in the app nor in the
floor. The save is written after a key's frame, and the next key follows within about 0.1 s. A
terminal's own drawing time is not in the figures. Needs POSIX, `ps`, pexpect and pyte.

Times are given as multiples of the floor's, which is measured around each row; ! marks a miss.
"""

import argparse
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple

import floor
import msgspec
import tomli_w
from mirror import GAMES, mirror
from rehearsal import KINDS, Rehearsal
from terminal import SIZE, Terminal
from veterans import veterans

from roundkeeper.engine.grid import hexes
from roundkeeper.engine.maps import board
from roundkeeper.engine.session import Session
from roundkeeper.engine.state.fight import Fight, Line
from roundkeeper.engine.state.history import Entry
from roundkeeper.opponents import driver
from roundkeeper.storage import keeper, saves

APP = [sys.executable, "-m", "roundkeeper"]
FLOOR = [sys.executable, floor.__file__]
VETERANS = "4 twelfth-level builds, 8 NPCs"
# Combatants, the map's size, steps of history, and whether they are those. With no steps it is an
# encounter.
OPENINGS = {
    "12, encounter": (12, "", 0),
    "12, save": (12, "", 1),
    VETERANS: (12, "", 1, True),
    "200, encounter": (200, "", 0),
    "200, save": (200, "", 1),
    "12, save of 5,000 steps": (12, "", 5000),
}
FORECASTING = "12, map, during a forecast"
PLAYS = {
    "12": (12, "", 1),
    "12, map": (12, "18x12", 1),
    FORECASTING: (12, "18x12", 1),
    VETERANS: (12, "", 1, True),
    f"{VETERANS}, map": (12, "18x12", 1, True),
    "12, 5,000 steps": (12, "", 5000),
    "200": (200, "", 1),
    "200, 60×60 map": (200, "60x60", 1),
}

SHORT = (
    *("12, save", "200, save", "12, save of 5,000 steps"),
    *("12", VETERANS, f"{VETERANS}, map", "12, 5,000 steps", "200"),
)
DIALOG = 20  # The target for opening one, at the median.


class Targets(NamedTuple):
    """All but the MiB are multiples of the floor's time."""

    first_frame: float
    memory: int
    median: int
    high: int


def targets(combatants, size, steps, built=False):
    if combatants > 12 or steps > 1:
        return Targets(2, 75, 12, 25)
    return Targets(1.6 if built else 1.5, 60, 7, 15)


def against(figure, target, places=1):
    return f"{figure:.{places}f}" + "!" * (figure > target)


def fight_file(folder, game, combatants, size, steps, built=False):
    path = folder / f"{game}-{combatants}-{size}-{steps}-{built}.toml"
    if not path.exists():
        field = {"map": {"size": size, "seed": 1}} if size else {}
        cast = veterans() if built else mirror(game, 1, False, combatants // 2)
        data = {"name": "Bench"} | cast | field
        path.write_text(tomli_w.dumps(data), encoding="utf-8")
        if steps:
            session = saves.open_fight(path).session
            keeper.write_save(path, with_history(in_contact(session) if size else session, steps))
    return path


def in_contact(session):
    """The two sides drawn up at the middle of the map, so that there are attacks to react to."""
    ref, field = session.ref, session.ref.field
    for who in ref.fight.combatants:
        goal = hexes.cell(field.width // 2 - 2 * (who.side == ref.home_side), field.height // 2)
        cells = sorted(field.ground, key=partial(hexes.distance, goal))
        board.put(ref, who, (hexes.name(board.room(ref, who, cells)[0]), who.facing))
    session.history.record(ref.fight, Entry(edit=True))
    return session


def with_history(session, steps):
    """The same fight, after `steps` of real play in which it was fought and reset many times."""
    start = session.history.state
    while session.history.position < steps:
        while not session.fight.result and session.history.position < steps:
            session.follow(driver.suggestion(session.ref))
        fight = msgspec.json.decode(start, type=Fight)
        session.history.record(fight, Entry([Line("Reset.", "edit", 1)], edit=True))
        session = Session(session.rules, fight, session.history)
    return session


def environment(folder):
    """An installed program has its bytecode cached, so both the app and the floor get a cache."""
    unset = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED", "NO_COLOR", "COLUMNS", "LINES")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    return env | {"PYTHONPYCACHEPREFIX": str(folder / "bytecode")}


def same_screen(lines, end=None):
    """The header is left out, since it tells of the save and the forecast as they go."""
    return lambda shown: shown[1:end] == lines[1:end]


def floor_shown(lines):
    return floor.NAMES[-1] in lines[len(floor.NAMES)]


def launched(command, env, shown):
    with Terminal(command, env) as terminal:
        return terminal.until(shown, "the first frame"), terminal.memory()


def shown_headless(path, env):
    started = time.perf_counter()
    text = subprocess.check_output([*APP, "show", path], env=env, text=True)
    if "Bench" not in text:
        raise SystemExit(f"FAILED: show printed {text!r}")
    return 1000 * (time.perf_counter() - started), 0


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def opening(folder, games, cases, runs):
    """The floor is launched between the app's launches, so that a busy spell slows both."""
    env = environment(folder)
    times = "First frame, ms", "Floor's, ms", "Times the floor", "Target"
    heading("Game", "Combatants", *times, "MiB", "Target")
    for game in games:
        jobs = {"floor": lambda: launched(FLOOR, env, floor_shown)}
        for case in filter(partial(cases, game), OPENINGS):
            path = fight_file(folder, game, *OPENINGS[case])
            with Rehearsal(path, SIZE) as rehearsal:
                shown = same_screen(rehearsal.first, -1)
            jobs[case] = lambda path=path, shown=shown: launched([*APP, str(path)], env, shown)
        if cases(game, case := "12, headless `show`"):
            path = fight_file(folder, game, *OPENINGS["12, save"])
            jobs[case] = lambda path=path: shown_headless(path, env)
        for job in list(jobs.values())[:3]:  # To fill the bytecode cache.
            job()
        rounds = [{case: job() for case, job in jobs.items()} for _ in range(runs)]
        figures = {c: [median(one[c][n] for one in rounds) for n in (0, 1)] for c in jobs}
        least, least_memory = figures.pop("floor")
        for case, (taken, memory) in figures.items():
            most = targets(*OPENINGS[case]) if memory else Targets(0.5, 0, 0, 0)
            cells = f"{taken:.0f}", f"{least:.0f}", against(taken / least, most.first_frame, 2)
            held = (against(memory, most.memory, 0), str(most.memory)) if memory else ("", "")
            row(game, case, *cells, str(most.first_frame), *held)
    print(f"\nMedians of {runs} launches. The floor holds {least_memory:.0f} MiB.")


def floor_keys(terminal):
    times = []
    for name in (floor.NAMES[1:] + floor.NAMES[:1]) * 2:
        terminal.press("j")
        times.append(terminal.until(lambda lines, n=name: f"> {n} " in "".join(lines), name))
    return times


def start_forecast(terminal, fight_shown):
    """One of 25,000 fights, to outlast the keys."""
    for key, total in zip("Fmmm", ("200", "1,000", "5,000", "25,000"), strict=True):
        terminal.press(key)
        terminal.until(lambda lines, n=total: f" of {n} fights" in "".join(lines), "the forecast")
    terminal.press("escape")
    terminal.until(fight_shown, "the fight again")


def app_keys(path, env, rehearsal, forecasting):
    times = defaultdict(list)
    played = Path(shutil.copy(path, path.with_name("played.toml")))
    with Terminal([*APP, str(played)], env) as terminal:
        terminal.until(same_screen(rehearsal.first), "the first frame")
        if forecasting:
            start_forecast(terminal, same_screen(rehearsal.first))
        for kind, key, lines in rehearsal.presses:
            terminal.press(key)
            taken = terminal.until(same_screen(lines), "\n".join([f"after {key!r}:", *lines]))
            if key != "escape":  # Textual waits to see whether it begins another key's code.
                times[kind].append(taken)
        if forecasting and "forecast" not in terminal.lines[0]:
            raise terminal.failure("the forecast ended before the keys did")
        memory = terminal.memory()
    if saves.open_fight(played).session.history.changes_to(rehearsal.page.session.history.state):
        raise SystemExit("FAILED: the save does not hold the fight that was played")
    return times, memory


def spread(times, unit, usual, most=math.inf):
    if not times:
        return ""
    high = sorted(times)[math.ceil(0.95 * len(times)) - 1]
    return f"{against(median(times) / unit, usual)} / {against(high / unit, most)}"


def keys(folder, games, cases, count):
    env, kinds = environment(folder), KINDS[:-1]
    figures = *map(str.capitalize, kinds), "Target", f"Dialog, target {DIALOG}"
    heading("Game", "Combatants", *figures, "Floor's key, ms", "MiB", "Target")
    with Terminal(FLOOR, env) as bare:
        bare.until(floor_shown, "the floor")
        for game, case in (one for one in product(games, PLAYS) if cases(*one)):
            path, most = fight_file(folder, game, *PLAYS[case]), targets(*PLAYS[case])
            with Rehearsal(path, SIZE) as rehearsal:
                rehearsal.play(count)
            before = floor_keys(bare)
            times, memory = app_keys(path, env, rehearsal, case == FORECASTING)
            unit = median(before + floor_keys(bare))
            cells = [spread(times[kind], unit, most.median, most.high) for kind in kinds]
            cells += [f"{most.median} / {most.high}", spread(times["dialog"], unit, DIALOG)]
            held = against(memory, most.memory, 0), str(most.memory)
            held = (f"{memory:.0f}", "") if case == FORECASTING else held  # Workers are counted.
            row(game, case, *cells, f"{unit:.1f}", *held)
    print(f"\nMedian / 95th percentile, in the floor's median keys, of {count} keys or more a row.")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rulesets", nargs="*", default=GAMES)
    parser.add_argument("--only", choices=("opening", "keys"))
    parser.add_argument("--case", default="", metavar="WORD", help="only rows with this in them")
    parser.add_argument("--short", action="store_true", help="fewer rows, launches and keys")
    parser.add_argument("--launches", type=int)
    parser.add_argument("--keys", type=int)
    asked = parser.parse_args()
    launches, count = (3, 50) if asked.short else (5, 120)

    def wanted(game, case):
        fits = game == "lancer" or VETERANS not in case
        return fits and asked.case in case and (case in SHORT or not asked.short)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["ROUNDKEEPER_HOME"] = str(folder / "home")
        if asked.only != "keys":
            opening(folder, asked.rulesets, wanted, asked.launches or launches)
        if asked.only != "opening":
            keys(folder, asked.rulesets, wanted, asked.keys or count)
    print(f"\n{os.cpu_count()} cores, with a load of {os.getloadavg()[1]:.1f} over five minutes.")


if __name__ == "__main__":
    main()
