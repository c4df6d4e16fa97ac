"""A roll that is asked for: its number to beat, its variants, and the rolls that belong with it."""

from contextlib import suppress
from math import ceil

from ..base.errors import Mistake, RoundkeeperError
from ..base.text import is_number, number, show, signed, whole
from ..play import dispatch, varying
from ..runtime import registry
from ..runtime.referee import DECLINED, SPARE, Referee
from ..state import commands as c
from ..state.fight import Act, Line
from ..state.questions import Choosing, Coming, HitOrMiss, Opening, Question, Reacting, Rolling
from ..state.questions import Variants as Variants
from . import previews


def notation(question: Rolling) -> str:
    bonus = question.dice.bonus + question.goal.adds
    return question.dice.without_bonus + (signed(bonus) if bonus else "")


def to_beat(question: Rolling) -> str:
    """'needs 10 (8+ on the die)', or nothing for a roll that neither succeeds nor fails."""
    dice, goal = question.dice, question.goal
    if goal.needs is None:
        return goal.note
    bonus, (low, high) = dice.bonus + goal.adds, dice.span()
    shown, words = ceil(goal.needs - bonus), f"needs {show(goal.needs)}"
    if bonus and low < shown <= high:
        words += f" ({shown}+ on the {'die' if dice.lone else 'dice'})"
    return f"{words}, {goal.note}" if goal.note else words


def ahead(ref: Referee) -> tuple[str, list[Coming]]:
    """The name of the open roll's grid, if it has one, and the table's later rolls in it."""
    stack, found = ref.fight.stack, list[Coming]()
    for at in reversed(stack):
        rows = registry.coming.get(at.kind)
        if rows and all(ref.present(ref.find(id)) for id in (at.who, at.target) if id):
            listed = rows(ref, at)
            if found and listed and listed[0].grid != found[0].grid:
                break
            found += listed
        elif at.kind == "action.finish" and at.act == 1:
            break
    first = int(bool(found) and stack[-1].kind in registry.coming)  # The open roll itself.
    typed = [one for one in found[first:] if ref.dice_mode(ref.find(one.who)) == "typed"]
    return found[0].grid if found else "", typed


def has_variants(ref: Referee) -> bool:
    return ref.rules.file.procedures.module in registry.variants_ahead


def may_vary(ref: Referee) -> bool:
    """A quick test that the question might have to do with a roll that has variants."""
    file = ref.rules.file
    if isinstance(ref.question, Opening):
        return any(file.rolls[stat].varies for stat in file.order.opening)
    return has_variants(ref) and bool(ref.turn or ref.fight.acts)


def variants(ref: Referee, who: str = "", stat: str = "") -> Variants | None:
    """Of the open roll, or of this cell of the opening grid."""
    return varying.open_now(ref, who, stat)


def variants_ahead(ref: Referee, act: Act) -> list[Variants]:
    """Of each roll of an act that is yet to be taken."""
    found = registry.variants_ahead.get(ref.rules.file.procedures.module)
    known = ref.rule(act).spec.parameters
    return [one for one in found(ref, act) if one.parameter in known] if found else []


def unasked(ref: Referee, who: str, one: Variants) -> bool:
    """Whether this roll will come with no prompt, so that its variant must be chosen ahead."""
    return ref.dice_mode(ref.who(who)) != "typed" or not one.now


def answer(ref: Referee, question: Rolling, text: str) -> c.Play:
    """What was typed for a roll: its faces, their sum, or with '=' the whole result."""
    if (text := text.strip()).startswith("="):
        return c.CalledTotal(number(text[1:].strip(), "the total"))
    numbers = [whole(word, "a face", -1000) for word in text.replace(",", " ").split()]
    if not numbers:
        raise Mistake("type what the dice show, or = and the total with its bonus")
    one_for_many = len(numbers) == 1 < len(question.dice.sides) and not ref.fight.faces
    return c.Total(numbers[0]) if one_for_many and not question.faces_matter else c.Faces(numbers)


def named(question: Question) -> str:
    """With its dice, since a reaction may change them."""
    return (
        f"{question.title}, {notation(question)}"
        if isinstance(question, Rolling)
        else question.title
    )


def awaited(ref: Referee, text: str = "") -> str:
    """The name of the roll that comes next if all offers are declined, and that `text` fits."""
    ref = previews.copy_of(ref)
    with suppress(RoundkeeperError):
        while ref.fight.acts and isinstance(ref.question, Reacting | Choosing):
            if not ref.question.optional:
                return ""
            ref.run(DECLINED)
        if isinstance(question := ref.question, HitOrMiss) and (not text or is_number(text)):
            return question.title
        if isinstance(question, Rolling):
            if text:
                dispatch.play(ref, answer(ref, question, text))
            return named(question)
    return ""


def spare(lines: list[Line]) -> str:
    """What these lines say of faces that no roll took."""
    return next((line.text for line in lines if line.text.startswith(SPARE)), "")
