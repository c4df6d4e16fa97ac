"""What can go wrong, in kinds that callers treat differently."""

from collections.abc import Iterable


class RoundkeeperError(Exception):
    """A problem whose message is fit to show: it names the cause and the fix."""


class Refusal(RoundkeeperError):
    """The rules do not allow it. The GM may force it."""


class Impossible(Refusal):
    """Refused, and forcing would mean nothing: a 7 on a d6, a hit with no attack."""


class Mistake(RoundkeeperError):
    """The input makes no sense: an unknown name, a word where a number belongs."""


class RuleError(RoundkeeperError):
    """A ruleset's own rule failed in play."""


class BadFile(RoundkeeperError):
    """A file cannot be used. Each problem names its place in the file."""

    def __init__(self, file: object, *problems: str) -> None:
        if len(problems) > 30:
            problems = (*problems[:20], f"and {len(problems) - 20} more")
        super().__init__("\n".join(f"{file}: {problem}" for problem in problems))


class Mistakes:
    """Gathers mistakes, so that all are told at once. `with mistakes:` notes one and goes on."""

    def __init__(self, place: str = "", found: list[str] | None = None) -> None:
        self.found = [] if found is None else found
        self._at = f"{place}: " if place else ""

    def at(self, place: str) -> "Mistakes":
        """The same gathering, for a place within."""
        return Mistakes(self._at + place, self.found)

    def add(self, *problems: str) -> None:
        self.found += [self._at + problem for problem in problems]

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, Mistake):
            self.add(*str(error).splitlines())
        return isinstance(error, Mistake)

    def refuse(self) -> None:
        if self.found:
            raise Mistake("\n".join(dict.fromkeys(self.found)))


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    """Say that `word` is not a known `what`, and point to what was probably meant."""
    import difflib  # Only errors need it, and start-up is timed.

    names = {name.casefold(): name for name in known}
    shown = str(word)[:60]
    problem = f"unknown {what} {shown!r}"
    if close := difflib.get_close_matches(shown.casefold(), names, n=1):
        return f"{problem}; did you mean {names[close[0]]!r}?"
    if not names:
        return f"{problem}; there are none"
    listed = list(names.values())
    return f"{problem}; use one of: {', '.join(listed[:14])}{', …' if listed[14:] else ''}"
