"""Ground vehicles under the full rules. What state one is in is asked of ../hull.py."""

from . import crits, hits, motive, outfit, turret, words

__all__ = ["crits", "hits", "motive", "outfit", "turret", "words"]
