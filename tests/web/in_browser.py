"""The page in Chromium. These run only when named: pytest tests/web/in_browser.py"""

import pytest
from playwright.sync_api import expect

from playing import enemy, player
from roundkeeper.storage import following, saves
from roundkeeper.web import address, server
from ui.seat import EXAMPLES, GAMES, SOLO
from web.browser import PHONE, TV, chromium
from web.viewing import Table, Viewer, until

expect.set_options(timeout=20_000)
# Whatever lies outside the window, or is cut off by a box that cannot be scrolled to it.
SPILLS = """(width) => [...document.querySelectorAll('section, .banner, .reaction, .who, .line')]
    .filter((one) => one.offsetParent)
    .filter((one) => one.getBoundingClientRect().right > width + 1
        || one.scrollWidth > one.clientWidth + 1)
    .map((one) => one.textContent)"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    contexts, faults = [], []

    def open_page(served, size=PHONE):
        contexts.append(context := browser.new_context(**size))
        page, url = context.new_page(), served.url
        page.on("pageerror", faults.append)
        page.on("request", lambda one: one.url.startswith(url) or faults.append(one.url))
        page.on("console", lambda one: "Security Policy" in one.text and faults.append(one.text))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def duel(table):
    return table("lancer", player("Ada"), player("Bo"), enemy("Orc"))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("examples", [EXAMPLES, SOLO], ids=["no map", "map"])
def test_each_game_fits_a_phone_and_a_tv(visit, tmp_path, game, examples):
    session = saves.open_fight(examples[game], 1).session
    served, me = Table(session, tmp_path / "s.toml"), session.fight.combatants[0]
    served.play(f'pass; force turn "{me.name}"')
    phone, tv = visit(served), visit(served, TV)
    phone.get_by_role("button", name=me.name, exact=True).tap()
    expect(phone.locator("#now")).to_contain_text("Your ")
    expect(phone.locator("#me .meters").first).to_be_in_viewport()
    expect(phone.locator("#sheet")).to_contain_text(me.weapons[0]["name"])
    expect(tv.locator("#now")).to_contain_text(f"{me.name}'s ")
    for part in [*tv.locator("#order li, #objectives li").all(), tv.locator("#log .turn")]:
        expect(part).to_be_in_viewport(ratio=0.95)
    assert tv.locator(".token").count() == len(session.ref.fighting()) * bool(session.ref.field)
    assert (phone.evaluate(SPILLS, 360), tv.evaluate(SPILLS, 1920)) == ([], [])


def test_a_reaction_is_in_sight_however_far_its_player_has_scrolled(visit, duel):
    ada, bo, tv = visit(duel), visit(duel), visit(duel, TV)
    ada.select_option("#pick", "Ada"), bo.select_option("#pick", "Bo")
    ada.get_by_role("button", name="Log").tap()
    assert ada.evaluate("scrollY") > 0
    duel.play("force turn Orc; do skirmish at Ada; hit 4")
    for words in ("You can react", "Brace", "Hit by Orc"):
        expect(ada.locator(".reaction").get_by_text(words)).to_be_in_viewport(ratio=1)
    expect(tv.get_by_text("Ada can react")).to_be_in_viewport()
    expect(bo.locator("#log")).to_contain_text("Skirmish")
    expect(bo.locator(".reaction")).to_have_count(0)
    duel.play("pass")
    expect(ada.locator("#me .chief")).to_contain_text("6/10")
    expect(ada.locator(".reaction")).to_have_count(0)


def test_a_phone_keeps_its_character_through_a_reload_and_into_the_next_fight(visit, duel, table):
    page = visit(duel)
    page.select_option("#pick", "Bo")
    page.reload()
    expect(page.locator("#me h2")).to_have_text("Bo")
    sequel = table("age-of-magic", player("Bo"), name="The sequel")
    following.moved(duel.path, sequel.path)
    expect(page.locator("h1")).to_have_text("The sequel")
    expect(page.locator("#me .chief")).to_contain_text("Unhurt")


def test_it_says_when_it_is_stale_and_catches_up_after_a_restart(visit, duel):
    page = visit(duel)
    expect(page.locator("#order")).to_contain_text("Ada")
    expect(page.locator("#stale")).to_be_hidden()
    duel.close()
    expect(page.locator("#stale")).to_contain_text("Out of date since")
    duel.start()
    duel.play("turn Bo")
    expect(page.locator("#now")).to_contain_text("Bo's turn")
    expect(page.locator("#stale")).to_be_hidden()


def test_a_connection_that_falls_silent_is_replaced(visit, duel, monkeypatch):
    monkeypatch.setattr(server, "BEAT_SECONDS", 600)
    duel.server.counted = (counts := []).append
    page = visit(duel)
    expect(page.locator("#order")).to_contain_text("Ada")
    with page.expect_request("**/events", timeout=20_000):
        pass
    until(lambda: len(counts) >= 3)
    duel.play("turn Bo")
    expect(page.locator("#now")).to_contain_text("Bo's turn")


def test_a_phone_that_sleeps_gives_up_its_place_and_catches_up_on_waking(visit, duel):
    turn = """(hidden) => {
        Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
    }"""
    duel.server.counted = (counts := []).append
    page = visit(duel)
    expect(page.locator("#order")).to_contain_text("Ada")
    page.evaluate(turn, True)
    until(lambda: counts[-1] == 0)
    duel.play("turn Bo")
    page.evaluate(turn, False)
    expect(page.locator("#now")).to_contain_text("Bo's turn")
    expect(page.locator("#stale")).to_be_hidden()


def test_it_says_why_it_is_turned_away(visit, duel, monkeypatch):
    monkeypatch.setattr(server, "MOST_VIEWERS", 1)
    first = Viewer(duel.url)
    page = visit(duel)
    expect(page.locator("#stale")).to_contain_text("limit of viewers")
    first.close()
    expect(page.locator("#order")).to_contain_text("Ada")
    duel.close()
    address.with_secret(new=True)
    duel.start()
    expect(page.locator("#stale")).to_contain_text("address has changed")


def test_users_text_stays_text(visit, table):
    name, goal = "<img src=x onerror=alert(1)>", "</li><h1>Hold</h1> &amp; win"
    ada = player(
        name, hex="A1", effects=[{"name": "<b>Hexed</b>"}], weapons=[{"name": "<i>Gun</i>"}]
    )
    served = table(
        "lancer",
        ada,
        enemy("W" * 60, side='x" class="y'),
        player("__proto__"),
        name="<script>go()</script>",
        map={"size": "6x4"},
        objective=[{"name": goal}],
    )
    page = visit(served)
    page.get_by_role("button", name=name).tap()
    expect(page.locator("h1")).to_have_text("<script>go()</script>")
    for words in (name, goal, "<b>Hexed</b>", "<i>Gun</i>"):
        expect(page.locator("main")).to_contain_text(words)
    assert page.locator("img, body script").count() == 0
    assert page.evaluate(SPILLS, 360) == []


def test_zooming_in_finds_ones_own_token_and_keeps_the_way_back_in_sight(visit, table):
    served = table(
        "lancer", player("Ada", hex="X20"), enemy("Orc", hex="A1"), map={"size": "24x20"}
    )
    page = visit(served)
    page.select_option("#pick", "Ada")
    page.get_by_role("button", name="Map", exact=True).tap()
    page.get_by_role("button", name="Zoom in").tap()
    served.play("turn Ada")
    expect(page.locator(".token .turn")).to_be_in_viewport()
    expect(page.locator(".token.side1")).not_to_be_in_viewport()
    assert page.locator(".zoom").bounding_box()["y"] > page.locator("#top").bounding_box()["height"]


def test_a_tv_keeps_the_turn_in_sight_in_a_crowd(visit, table):
    served = table("lancer", player("Ada"), *(enemy(f"Imp {n}") for n in range(60)))
    page = visit(served.play("force turn Imp 50"), TV)
    expect(page.locator("#order .active")).to_be_in_viewport(ratio=0.95)
