"""Checks what is being typed into a form, and shows it as it would be in a fight."""

from ..editing.enlist import build, fresh_template, our_keys, own_action, template_of, weapon
from ..editing.scene import checked as recurring

__all__ = [
    "build",
    "fresh_template",
    "our_keys",
    "own_action",
    "recurring",
    "template_of",
    "weapon",
]
