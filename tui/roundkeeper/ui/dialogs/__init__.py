"""Pickers, entries, forms and pages to read. As `dialogs.Picker`, one is loaded when first used."""

from importlib import import_module
from typing import TYPE_CHECKING

_HOMES = {"Item": "picker", "Ticker": "picker", "Slot": "form"}
__all__ = ["Entry", "Form", "Item", "Picker", "Reader", "Slot", "Ticker"]

if TYPE_CHECKING:
    from .entry import Entry
    from .form import Form, Slot
    from .picker import Item, Picker, Ticker
    from .reader import Reader
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(name)
        return getattr(import_module(f".{_HOMES.get(name, name.lower())}", __name__), name)
