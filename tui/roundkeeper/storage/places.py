"""Where things are kept."""

import os
import re
import sys
from collections.abc import Container
from pathlib import Path

from ..engine.base.text import fold


def bundled(folder: str) -> Path:
    """`rulesets` or `saves`: inside the package when installed, beside `tui` in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / folder if (package / folder).is_dir() else package.parent.parent / folder


def home() -> Path:
    if chosen := os.environ.get("ROUNDKEEPER_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path  # Most headless commands never need it.

    return user_data_path("roundkeeper", appauthor=False)


def cache() -> Path:
    if os.environ.get("ROUNDKEEPER_HOME"):
        return home() / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("roundkeeper", appauthor=False)


def stem(name: str) -> str:
    """A file name that recalls `name`. Only letters and digits reach the path."""
    code = sys.getfilesystemencoding()
    found = (
        "-".join(re.findall(r"[^\W_]+", fold(name).encode(code, "ignore").decode(code)))[:50]
        or "fight"
    )
    reserved_on_windows = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", found)
    return f"{found}-file" if reserved_on_windows else found


def unused(folder: Path, name: str, suffix: str = ".toml", taken: Container[Path] = ()) -> Path:
    path, count = folder / f"{stem(name)}{suffix}", 1
    while path in taken or os.path.lexists(path):
        count += 1
        path = folder / f"{stem(name)}-{count}{suffix}"
    return path
