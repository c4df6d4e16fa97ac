"""The screen. It shows state and sends commands, and holds no rule."""

import os
from importlib import import_module
from typing import Any

# Textual reads this as it loads. At its usual 60, a key just after a frame waits up to 16 ms.
os.environ.setdefault("TEXTUAL_FPS", "500")


def lazily(name: str) -> Any:
    """A module that is loaded when it is first used, so that the first frame need not wait."""

    class Later:
        def __getattr__(self, attribute: str) -> Any:
            return getattr(import_module(name, __name__), attribute)

    return Later()
