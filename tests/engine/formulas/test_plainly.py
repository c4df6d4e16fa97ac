import pytest

from roundkeeper.engine.formulas.plainly import Needs, is_steady, needs

TECH = frozenset(["tech"])


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ("trigger.target == me and tagged(trigger, 'tech')", Needs("target", (TECH,))),
        ("has('holding') and\n hostile(me, trigger.who)", Needs(hostile=True, condition="holding")),
        ("trigger.who == me or has('prone')", Needs()),
        ("has('prone') and hp if heat else true", Needs()),
        ("not has('prone') and has(target, 'prone') and trigger.who != me", Needs()),
        (
            "tagged(trigger, 'tech', 'attack') and hostile(me, trigger.target)",
            Needs(tags=(TECH | {"attack"},)),
        ),
        ("trigger.window == 'tech' and not tagged(trigger, 'tech')", Needs("", (TECH,), TECH)),
        ("not trigger.window == 'tech' and trigger.window == ''", Needs()),
        ("tagged(action, 'tech') and tagged(trigger, 'tech', note('prone'))", Needs()),
        ("has('prone') and (", Needs()),
    ],
)
def test_only_what_a_formula_cannot_hold_without_is_needed(text, needed):
    assert needs(text) == needed


@pytest.mark.parametrize(
    ("text", "steady"),
    [
        ("max(1, weapon.threat) if not has('prone') else 2", True),
        ("has('engaged')", False),  # It holds by itself, so no effect says when it changes.
        ("has(target, 'prone')", False),
        ("has('prone') and heat > 2", False),
        ("min(1, left('quick'))", False),
    ],
)
def test_a_steady_formula_reads_only_borne_conditions_and_a_weapon(text, steady):
    assert is_steady(text, {"prone"}) is steady
