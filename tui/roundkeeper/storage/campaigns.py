"""Where campaigns are kept, and how one is known, short of opening it."""

import re
from contextlib import suppress
from pathlib import Path

from . import places

MAIN = "campaign.toml"
SPARE = "campaign.toml.bak"  # The same, as the app last wrote it.
OFFERS = "offers"


def home() -> Path:
    return places.home() / "campaigns"


def is_one(path: Path) -> bool:
    """Whether it is a campaign's folder or its main file. An encounter may have that name too."""
    folder = path.parent if path.name == MAIN else path
    with suppress(OSError), (folder / MAIN).open("rb") as file:
        marked = re.search(rb"""(?im)^[ \t"'\xef\xbb\xbf]*campaign["' \t]*=""", file.read(8192))
        return bool(marked) or (folder / SPARE).exists()
    return False
