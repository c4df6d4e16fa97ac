"""What the shapes of all our files are built from."""

import msgspec

Value = bool | int | float | str
# A constant, or text to be worked out as an expression.
Formula = bool | int | float | str
# Text that is always worked out, and text in which each {expression} is filled in.
Expression = str
Template = str


class Model(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A table in one of our files."""


class Need(Model):
    """Something that must be true, and what to say when it is not."""

    test: Expression
    """What must be true."""
    reason: Template
    """The reason given when the test fails."""
    hides: bool = False
    """While the test fails, the screen leaves the action off its list."""
