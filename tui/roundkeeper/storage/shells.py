"""Commands that are shown for someone to type, as this platform's shells read them."""

import os
import re
import shlex
import shutil
import sys

WINDOWS = sys.platform == "win32"


def quoted(word: object) -> str:
    """On Windows, in the one form that cmd.exe and PowerShell both read."""
    text = str(word)
    if not WINDOWS:
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w:\\/.-]+", text) else f'"{text}"'


def command(*words: object) -> str:
    """Whoever started the app with start.py may have no `roundkeeper` command."""
    program = ["roundkeeper"]
    if start := os.environ.get("ROUNDKEEPER_START"):
        program = [("py" if shutil.which("py") else "python") if WINDOWS else "python3", start]
    return " ".join(map(quoted, [*program, *words]))
