"""The editor's rows for a stat, for a table of words, and for a combatant's own action."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ...engine import Referee, Stat, clean, clean_name, number, pick, read_stat, show, title, whole
from ...storage import by_hand
from ..shell import Shell
from .form import Form, Slot

Entry = dict[str, Any]
YES_NO = ["no", "yes"]


def stat_slots(label: str, stat: Stat, value: Any, put: Callable[[Any], object]) -> list[Slot]:
    """One row, or a row for each figure of a table. Deeper data is left to the file."""

    def put_part(key: str, text: str) -> None:
        put(value | {key: number(text, key)})

    if isinstance(value, dict):
        return [
            Slot(f"{label} {key}", show(part), partial(put_part, key), about=stat.about)
            for key, part in value.items()
            if isinstance(part, int | float)
        ]
    if isinstance(value, list) and not all(isinstance(item, str) for item in value):
        return []
    if isinstance(value, str) and stat.choices and "" not in stat.choices and not stat.default:
        return [
            Slot(
                label,
                value or "none",
                lambda text: put("" if text in ("", "none") else read_stat(label, stat, text)),
                ["none", *stat.choices],
                about=stat.about,
            )
        ]
    about = stat.about + (" Separate them with commas." if isinstance(value, list) else "")
    if isinstance(value, list) and stat.choices:
        about += f" From: {', '.join(stat.choices)}."
    choices = YES_NO if isinstance(value, bool) else [] if isinstance(value, list) else stat.choices
    return [
        Slot(
            label,
            show(value),
            lambda text: put(read_stat(label, stat, text)),
            choices,
            about=about.strip(),
        )
    ]


def text_slots(texts: Callable[[], Entry], put: Callable[[Entry], object]) -> list[Slot]:
    """Words by name, each of which can be rewritten or taken out, and a row for another."""

    def write(name: str, text: str) -> None:
        kept = {key: words for key, words in texts().items() if key != name}
        put(texts() | {name: clean(text)} if text else kept)

    def add(text: str) -> None:
        name, _, words = text.partition(":")
        if text:
            put(texts() | {clean_name(name): clean(words.strip())})

    gone = "Leave it empty to take it out."
    return [
        *(
            Slot(name, show(text), partial(write, name), about=gone)
            for name, text in texts().items()
        ),
        Slot("+ New", "", add, about="A name, a colon, and what it does."),
    ]


def action_slots(shell: Shell, ref: Referee, draft: Entry) -> list[Slot]:
    file, word = ref.rules.file, ref.rules.word

    def put(key: str, value: Any) -> None:
        changed = by_hand.edited_action(ref, draft, key, value)
        draft.clear()
        draft.update(changed)

    def put_part(key: str, part: str, text: str) -> None:
        kept = {k: v for k, v in draft.get(key, {}).items() if k != part}
        put(key, (kept | {part: whole(text, part)} if text else kept) or None)

    def put_figure(id: str, value: Any) -> None:
        put("data", draft.get("data", {}) | {id: value})

    def figures(essential: bool) -> list[Slot]:
        return [
            slot
            for id, stat in by_hand.action_figures(ref.rules).items()
            if stat.essential == essential
            for slot in stat_slots(
                stat.name[:1].upper() + stat.name[1:] or title(id),
                stat,
                draft.get("data", {}).get(id, stat.default),
                partial(put_figure, id),
            )
        ]

    def choice(label: str, key: str, choices: dict[str, Any], about: str = "") -> Slot:
        now = next(
            (
                name
                for name, value in choices.items()
                if value == draft.get(key, value if not value else None)
            ),
            "",
        )
        now = now or (show(draft[key]) if key in draft else next(iter(choices)))
        return Slot(
            label,
            now,
            lambda text: put(key, choices[pick(label.lower(), text, choices)]),
            list(choices),
            about=about,
        )

    windows = {window.name: [id] for id, window in file.windows.items() if window.name}
    slots = [
        choice(
            "Type",
            "type",
            {"none": ""} | {id: id for id in file.types},
            "Sets its usual cost and limits.",
        )
    ] * bool(file.types)
    slots += figures(essential=True)
    if more := {
        id: one for id, one in by_hand.action_figures(ref.rules).items() if not one.essential
    }:
        given = ", ".join(more[id].name or title(id) for id in draft.get("data", ()) if id in more)
        form = partial(Form, f"{draft['name']}: more figures", partial(figures, essential=False))
        slots.append(Slot("More figures…", given, open=lambda: shell.open(form())))
    slots += [
        Slot(
            f"Costs {ref.rules.pool_name(pool)}",
            show(draft.get("cost", {}).get(pool, "")),
            partial(put_part, "cost", pool),
            about="Empty: what its type costs.",
        )
        for pool in file.pools
    ]
    slots += [
        Slot(
            f"Uses a {word(span)}",
            show(draft.get("limit", {}).get(span, "")),
            partial(put_part, "limit", span),
            about="Empty: its type's limit, or none.",
        )
        for span in ("turn", "round", "fight")
    ]
    return [
        *slots,
        choice(
            "Target",
            "target",
            {name: name for name in ("none", "enemy", "ally", "other", "any")},
        ),
        choice(
            "Offered when",
            "windows",
            {"never: taken at any time" if not draft.get("on_turn", True) else "never": []}
            | windows,
            "The moment at which it is offered as a reaction.",
        ),
        Slot(
            "Trigger, in words",
            draft.get("trigger", ""),
            partial(put, "trigger"),
            about="Shown in the prompt.",
        ),
        Slot("What it does", draft.get("about", ""), partial(put, "about")),
    ]
