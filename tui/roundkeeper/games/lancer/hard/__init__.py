"""Procedures for the few items that TOML cannot describe. Every module here is imported."""

import os
from importlib import import_module

for _file in sorted(os.listdir(__path__[0])):
    if _file.endswith(".py") and not _file.startswith(("_", ".")):
        import_module(f"{__name__}.{_file.removesuffix('.py')}")
