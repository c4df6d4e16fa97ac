"""A force list's XML, read without expanding anything."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ...engine.base import bounds
from ...engine.base.errors import Mistake
from ...storage import files
from ..sources import marked

MOST_BYTES = 4 * files.MEGABYTE
_OWN, _OTHERS = ("survivors", "allies"), ("salvage", "retreated", "devastated")


def _refuse_doctype(*_: object) -> None:
    raise Mistake(
        "has a DOCTYPE, whose entities could expand without limit; MegaMek writes none,"
        " so take it out or save the list again in MegaMek"
    )


def _root(data: bytes) -> Element:
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.StartDoctypeDeclHandler = _refuse_doctype
    # An editor that saves as UTF-16 leaves the first line saying UTF-8.
    text = data.decode(code, errors="replace") if (code := marked(data)) else data
    try:
        parser.Parse(text.lstrip(), True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        fix = "mend it there, or save it again as UTF-8"
        raise Mistake(f"is not a whole XML force list ({error}); {fix}") from None
    return builder.close()


def entities(data: bytes, warnings: list[str]) -> list[Element]:
    """The units of the player's own force."""
    root = _root(data)
    if root.tag == "record":
        found = [one for part in _OWN for one in root.iterfind(f"{part}/entity")]
        for part in _OTHERS:
            if count := len(root.findall(f"{part}/entity")):
                warnings.append(f"left out: the {count} listed under {part}")
    elif root.tag in ("unit", "entity"):
        found = root.findall("entity") if root.tag == "unit" else [root]
    else:
        raise Mistake(
            f"starts with <{root.tag[:40]}>, not <unit> or <record>, so it is no force list;"
            " check that it is the right file"
        )
    if not found:
        raise Mistake("lists no units of your own; check that it is the right file")
    if len(found) > bounds.COMBATANTS:
        raise Mistake(
            f"lists {len(found):,} units, over the limit of {bounds.COMBATANTS}; split it"
        )
    return found


def flag(element: Element, *keys: str) -> bool:
    return any(element.get(key, "").strip().lower() in ("true", "1", "hit") for key in keys)


def figure(element: Element, key: str, most: int = 999) -> int | None:
    """None where the list gives none."""
    text = element.get(key, "").strip()
    if text.lower() in ("", "n/a"):
        return None
    if text.lower() == "destroyed":
        return 0
    if not (text.isascii() and text.isdecimal() and len(text) < 7 and int(text) <= most):
        wanted = f"a whole number from 0 to {most}"
        raise Mistake(f"<{element.tag}> {key} must be {wanted}, not {text[:40]!r}")
    return int(text)
