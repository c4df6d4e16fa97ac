"""Runs a benchmark in this checkout and in an earlier commit by turns, and gives the ratios.

    python bench/against.py bf7903f forecast.py [--runs 3] [the benchmark's own arguments]

Each side runs its own copy of the benchmark on its own code, but today's copy of one that is
SHARED. Lines are paired by their words, and each figure is printed as the ratio of its medians, now
over then, followed by today's.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
SHARED = {"forecast.py"}
# A figure that is measured, as against one in a case's name.
FIGURE = re.compile(
    r"\d+\.\d+|(?<=\| )\d+(?= \|)(?<!\| 12)(?<!\| 200)|\d+(?= (?:ms|MiB|decisions))"
)


def run(tree, benchmark, arguments, figures):
    command = [
        sys.executable,
        (ROOT if benchmark in SHARED else tree) / "bench" / benchmark,
        *arguments,
    ]
    env = os.environ | {"PYTHONPATH": str(tree / "tui")}
    for line in subprocess.check_output(command, env=env, text=True).splitlines():
        figures[FIGURE.sub("{}", line)].append([float(n) for n in FIGURE.findall(line)])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("commit")
    parser.add_argument("benchmark")
    parser.add_argument("--runs", type=int, default=3)
    asked, arguments = parser.parse_known_args()
    then, now = defaultdict(list), defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", asked.commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        for _ in range(asked.runs):
            run(Path(folder), asked.benchmark, arguments, then)
            run(ROOT, asked.benchmark, arguments, now)
    for line, runs in now.items():
        cells = [f"{median(column):g}" for column in zip(*runs, strict=True)]
        for place, column in enumerate(zip(*then[line], strict=True)):
            cells[place] = f"×{float(cells[place]) / (median(column) or 1):.2f} ({cells[place]})"
        print(line.format(*cells))


if __name__ == "__main__":
    main()
