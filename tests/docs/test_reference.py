"""The generated pages are current and whole, and every link in the manual leads somewhere."""

import importlib
import re

import pytest

from playing import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def tool(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    return importlib.import_module("reference")


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


def test_the_generated_files_are_current(tool):
    texts = tool.texts()
    stale = [path for path in texts if (ROOT / path).read_text(encoding="utf-8") != texts[path]]
    assert stale == [], "run python tools/reference.py"


def test_every_ruleset_key_has_a_docstring_and_a_section(tool):
    models = tool.schemas.ruleset_models()
    assert set(models) == set(tool.HEADINGS)
    for name, model in models.items():
        assert set(tool.schemas.descriptions(name)) == set(model.__struct_encode_fields__), name


def test_every_screens_key_has_a_tooltip(tool):
    bindings = [one for screen in tool.SCREENS.values() for one in screen.BINDINGS]
    assert [one.id for one in bindings if not one.tooltip] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = []
    for path, anchor in links(page):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def test_the_contents_has_every_page():
    listed = {path for path, _ in links(ROOT / "docs" / "README.md")}
    assert {page.name for page in PAGES} - listed == {"README.md"}
