"""Our two themes, and what each tone of text is in the variables that every Textual theme has."""

from functools import cache

from textual.theme import Theme

PLAIN = "ansi-dark"  # Under NO_COLOR: the terminal's own ink and paper.
_TONES = {
    "ink": "$foreground",
    "title": "bold",
    "dim": "$dim",
    "faint": "$faint",
    "key": "$text-primary",
    "good": "$text-success",
    "warn": "$text-warning",
    "bad": "$text-error",
    "react": "$text-accent",
    "side0": "$text-primary",
    "side1": "$text-error",
    "side2": "$text-warning",
    "side3": "$text-success",
    "selected": "on $selected",
    "bar": "on $panel",
    "changed": "on $warning-muted",
    "on-tile": "on $surface",
    "on-green": "on $success-muted",
    "on-brown": "on $warning-muted",
    "on-blue": "on $secondary-muted",
    "on-red": "on $error-muted",
    "on-purple": "on $accent-muted",
    "on-reach": "on $primary-muted",
} | {mark: mark for mark in ("bold", "italic", "reverse", "strike", "underline")}
_WITHOUT_COLOUR = {"dim": "dim", "faint": "dim", "selected": "bold", "changed": "reverse"}


@cache
def style_of(tone: str, plain: bool = False) -> str:
    """The first ink and ground named win, so a row's tone does not override its pieces'."""
    known = _TONES | _WITHOUT_COLOUR if plain else _TONES
    styles = [known[word] for word in tone.split() if word in known]
    inks, grounds = ([one for one in styles if one.startswith(sign)] for sign in ("$", "on "))
    return " ".join([*(one for one in styles if "$" not in one), *inks[:1], *grounds[:1]])


def variables(theme: Theme) -> dict[str, str]:
    """Ours, for a theme that does not have them."""
    if theme.ansi:
        return {"dim": "ansi_default", "faint": "ansi_bright_black", "selected": "ansi_default"}
    made = theme.to_color_system().generate()
    ink = made["foreground"][:7]
    return {"dim": f"{ink}B0", "faint": f"{ink}50", "selected": made["primary-muted"]}


def _theme(name: str, inks: str, grounds: str) -> Theme:
    ink, dim, faint, key, good, warn, bad, react = (f"#{code}" for code in inks.split())
    paper, surface, panel, selected, *tints = (f"#{code}" for code in grounds.split())
    roles = {"primary": key, "success": good, "warning": warn, "error": bad, "accent": react}
    own = {"dim": dim, "faint": faint, "selected": selected, "footer-key-foreground": key}
    own |= {"footer-description-foreground": dim, "footer-background": panel}
    own |= {f"text-{role}": colour for role, colour in roles.items()}
    own |= {f"{role}-muted": tint for role, tint in zip([*roles, "secondary"], tints, strict=True)}
    dark = name == "dark"
    return Theme(
        name,
        key,
        key,
        warn,
        bad,
        good,
        react,
        ink,
        paper,
        surface,
        panel,
        None,
        dark,
        variables=own,
    )


OURS = (
    _theme(
        "dark",
        "d8dee9 97a2b3 465061 6cc4ea 8fcf7a ecc264 f58a8c d7a1f0",
        "14171c 1b2028 222a36 2a3445 2b3a52 1b2e20 3d3319 471f25 2d2340 162c40",
    ),
    _theme(
        "light",
        "23272e 565f6c b4b9c0 0b5f9e 296e1e 825400 b3261e 7b2fa8",
        "fbf9f4 f3f0e8 e9e5db dde7f3 cfdcf0 e0efd6 f4e3b8 fbdcd7 eee0f7 d8eaf8",
    ),
)


def in_256_colours() -> tuple[Theme, ...]:
    """The same from the palette of a terminal such as Terminal.app, which rounds tints away."""
    return (
        _theme(
            "dark",
            "dadada b2b2b2 626262 87d7ff afd787 ffd787 ffafaf d7afff",
            "121212 1c1c1c 303030 3a3a3a 005f5f 005f00 5f5f00 5f0000 5f005f 00005f",
        ),
        _theme(
            "light",
            "262626 4e4e4e a8a8a8 005f87 005f00 875f00 af0000 8700af",
            "ffffff f5f5f5 eeeeee d7ffff d7d7ff d7ffd7 ffffaf ffd7d7 ffd7ff afd7ff",
        ),
    )
