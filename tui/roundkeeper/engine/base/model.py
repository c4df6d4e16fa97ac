"""What the shapes of all our files are built from."""

import msgspec

Value = bool | int | float | str
# A constant, or text to be worked out as an expression.
Formula = bool | int | float | str


class Model(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A table in one of our files."""


class Need(Model):
    test: str
    reason: str
    hides: bool = False  # While it fails, the screen does not list the action.
