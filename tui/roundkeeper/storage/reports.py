"""Keeps the details of a fault of ours in a file, so that no traceback reaches the screen."""

import sys
import time
import traceback
from functools import cache
from pathlib import Path

from .. import __version__
from ..engine.base.errors import BadFile
from . import files, places


@cache
def _kept(folder: Path, text: str) -> Path:
    """Once only, since a fault in drawing comes again with every frame."""
    path = places.unused(folder, time.strftime("%Y-%m-%d %H%M%S"), ".txt")
    files.write(path, text)
    return path


def report(error: BaseException) -> str:
    """Write a report, and return the line to show."""
    fault = f"Roundkeeper hit a fault of its own ({type(error).__name__}). The fight is as it was."
    text = f"Roundkeeper {__version__}, Python {sys.version}\n\n"
    text += "".join(traceback.format_exception(error))
    try:
        path = _kept(places.home() / "reports", text)
    except BadFile as problem:
        return f"{fault} Its report could not be kept: {problem}"
    return f"{fault} Please send us {path}"
