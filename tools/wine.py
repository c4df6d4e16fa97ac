"""Run the tests with a Windows Python under Wine. Those that need a pty skip themselves.

python3 tools/wine.py [pytest's arguments]

It needs `wine` and `micromamba` on an x86-64 Linux. The first run fetches conda-forge's Windows
Python and the Windows wheels into ~/.cache/roundkeeper-wine, which can be deleted at any time.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
KEPT = Path.home() / ".cache" / "roundkeeper-wine"
PYTHON = KEPT / "python"
PACKAGES = KEPT / "packages"
VERSION = "3.11"


def requirements() -> list[str]:
    """pip judges markers by this machine, so what differs on Windows is settled here."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    listed = [*project["dependencies"], *project["optional-dependencies"]["test"]]
    return [*(one for one in listed if "!= 'win32'" not in one), "colorama"]


def install() -> None:
    if not (PYTHON / "python.exe").exists():
        create = ["micromamba", "create", "--yes", "--quiet", "--platform", "win-64"]
        where = ["--prefix", str(PYTHON), "--channel", "conda-forge"]
        subprocess.run([*create, *where, f"python={VERSION}"], check=True)
    stamp, wanted = PACKAGES / "installed", requirements()
    if not stamp.exists() or stamp.read_text().splitlines() != wanted:
        shutil.rmtree(PACKAGES, ignore_errors=True)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
        windows = ["--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:"]
        subprocess.run([*pip, *windows, "--target", str(PACKAGES), *wanted], check=True)
        stamp.write_text("\n".join(wanted))


def seen_by_wine(*folders: Path) -> str:
    return ";".join("Z:" + str(folder).replace("/", "\\") for folder in folders)


def main(arguments: list[str]) -> int:
    if missing := [name for name in ("wine", "micromamba") if not shutil.which(name)]:
        sys.exit(f"This needs {' and '.join(missing)}; install that first.")
    install()
    env = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    env |= {
        "WINEPREFIX": str(KEPT / "prefix"),
        "WINEDEBUG": "-all",
        "WINEPATH": seen_by_wine(PYTHON, PYTHON / "Library" / "bin"),
        "PYTHONPATH": seen_by_wine(ROOT / "tui", PACKAGES),
        # Bytecode names its source, so this machine's own Python must not pick it up.
        "PYTHONPYCACHEPREFIX": seen_by_wine(KEPT / "bytecode"),
    }
    if not (KEPT / "prefix").exists():
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=env, check=True)
    command = ["wine", str(PYTHON / "python.exe"), "-m", "pytest", "-q", *arguments]
    # Pipes, since Python under Wine cannot start with a file as a standard stream.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, env=env, bufsize=0, **pipes) as tests:
        while said := tests.stdout.read(4096):
            os.write(sys.stdout.fileno(), said)
    return tests.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
