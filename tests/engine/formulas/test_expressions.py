import pytest

from playing import enemy, fight, player, who
from roundkeeper.engine.base.errors import Mistake, RuleError
from roundkeeper.engine.runtime.scope import Scope


@pytest.fixture
def scope():
    session = fight("lancer", player("Ada", hp=7), enemy("Bo", armor=2))
    return Scope(session.ref, who(session, "Ada"), who(session, "Bo"))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3 - -1", 8),
        ("hp // 2 + hp % 2", 4),
        ("ceil(hp / 2)", 4),
        ("max(0, 1 - target.armor)", 0),
        ("0 < target.armor < hp", True),
        ("'a' if side in ['players'] and not has('prone') else 'b'", "a"),
        ("0 or round", 1),
        ("1 +\n 1", 2),
        ("2 in [target.armor] in [[2], 3]", True),
        ("not hp == 7", False),
        ("-(-hp) - (1 - 2)", 8),
        # These calls are compiled in place, unless a name is worked out.
        ("[left('quick'), left(target, 'quick'), left(marked('prone'), 'quick')]", [2, 2, 0]),
        ("[has('danger-zone'), has(marked('prone'), 'engaged'), has(note('prone'))]", [False] * 3),
        ("[tagged(action, 'attack'), tagged(trigger, 'attack', note('prone'))]", [False] * 2),
        # Texts that read like the code that a formula becomes stay texts.
        ("'k1' if hp else 's'", "k1"),
        ("\"') + s.ref + ('{0}\"", "') + s.ref + ('{0}"),
    ],
)
def test_what_is_allowed(scope, text, value):
    assert scope(text) == value


@pytest.mark.parametrize(
    "text",
    [
        *("open('x')", "me.__class__", "name.upper()", "me.stats", "[1][0]", "2 ** 9", "1 << 9"),
        *("lambda: 1", "[x for x in [1]]", "(x := 1)", "f'{hp}'", "{1: 2}", "None", "b'x'", "1j"),
        *("max(*[1])", "max(1, key=1)", "hpp", "has('pron')", "1 is 1", "1 +", "\0", "1e999"),
        *(
            "1000001",
            "1+" * 400 + "1",
            "-" * 40 + "1",
            "(" * 290 + "1" + ")" * 290,
            "~" * 590 + "1",
        ),
        "1 ** " + "-" * 590 + "1",
    ],
    ids=lambda text: ascii(text[:16]),
)
def test_anything_else_is_refused_before_it_runs(scope, text):
    with pytest.raises(Mistake):
        scope.ref.rules.formulas[text]


def test_none_of_a_files_words_or_numbers_get_into_the_code(scope):
    code = scope.ref.rules.formulas["has('prone') or target.armor * 4321 > hp or 'word'"].__code__
    assert not {"prone", "armor", "hp", "word", 4321} & {*code.co_names, *code.co_consts}


def test_the_deepest_formulas_that_are_allowed_still_compile(scope, monkeypatch):
    nested = "max(0 + " * 13 + "{}" + ", 0)" * 13
    for number in range(8):
        inner = f"deep{number - 1}" if number else "hp"
        monkeypatch.setitem(scope.ref.rules.file.formulas, f"deep{number}", nested.format(inner))
    assert scope("deep7") == 7


@pytest.mark.parametrize(
    "text",
    ["1 / 0", "'a' * 9", "[1] * 9", "'a' + 'b'", "'%9d' % 1", "999999 * 999999 * 9", "max()"],
)
def test_what_fails_in_play_names_the_expression(scope, text):
    with pytest.raises(RuleError, match="mend that rule"):
        scope(text)
