"""Marks a figure for a moment after it changes, so that the eye finds it."""

_TICKS = 7


class Changes:
    def __init__(self) -> None:
        self._seen: dict[object, object] = {}
        self._lit: dict[object, int] = {}
        self.faded = 0  # How many have gone.

    def tone(self, key: object, value: object) -> str:
        if self._seen.setdefault(key, value) != value:
            self._seen[key], self._lit[key] = value, _TICKS
        return "changed" if key in self._lit else ""

    def tick(self) -> bool:
        """True if a mark has gone."""
        before, self._lit = self._lit, {key: n - 1 for key, n in self._lit.items() if n > 1}
        self.faded += len(before) - len(self._lit)
        return len(before) != len(self._lit)
