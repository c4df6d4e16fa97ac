"""Set Roundkeeper up in .venv beside this file, then open it or, with --test, run its tests.

python3 start.py [FILE or COMMAND ...]
python3 start.py --test [pytest's arguments]

On Windows, type `py` for `python3`. This file itself keeps to what Python 3.8 can run, so that it
can say when a Python is too old.
"""

from __future__ import annotations

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENV = ROOT / ".venv"
PYTHON = ENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Install once, and again when the dependencies change or the checkout is moved or copied."""
    stamp = ENV / f"installed{extras}"
    wanted = os.fsencode(ROOT) + b"\n" + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.is_file() and stamp.read_bytes() == wanted:
        return
    if sys.version_info < (3, 11):  # noqa: UP036
        newer = "py -3.13" if os.name == "nt" else "python3.13"
        sys.exit(
            f"Roundkeeper needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
            f"Install a newer one from python.org, then run this with it, as in: {newer} start.py"
        )
    print(f"Setting up {ENV} …", file=sys.stderr)
    try:
        venv.create(ENV, with_pip=True, symlinks=os.name != "nt")  # As `python -m venv` does.
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--editable", f".{extras}"], cwd=ROOT, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Setting up failed: {error}\nCheck the network, and that Python has its venv module "
            f"(python3-venv on Debian and Ubuntu); then delete {ENV} and run this again."
        )
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["--test"]:
        install("[test]")
        return subprocess.call(
            [PYTHON, "-m", "pytest", "-q", "-n", "auto", *arguments[1:]], cwd=ROOT
        )
    install("")
    # The app shows commands in the form in which it was started.
    told = {**os.environ, "ROUNDKEEPER_START": str(ROOT / "start.py")}
    return subprocess.call([PYTHON, "-m", "roundkeeper", *arguments], env=told)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
