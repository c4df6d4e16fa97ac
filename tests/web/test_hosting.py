"""W in a fight: the app serves the page, and takes it along."""

import sys

import pytest

from campaigning import WIN, begun, fought, sketch
from playing import enemy, fight, player
from roundkeeper.engine import BadFile
from roundkeeper.solo import missions
from roundkeeper.solo.campaign import scouting
from roundkeeper.solo.campaign.model import Odds
from roundkeeper.storage import files
from roundkeeper.storage.keeper import Keeper
from roundkeeper.ui.app import campaign
from roundkeeper.web import address
from roundkeeper.web.server import listen
from ui.seat import Seat, at_fight, opened, watching
from web.viewing import Viewer, request, until


@pytest.fixture(autouse=True)
def own_port(home):
    with listen(address.THIS_MACHINE, 0) as free:
        address.keep(address.Kept(port=free.getsockname()[1]))


@pytest.fixture
def seat():
    return at_fight("lancer", player("Ada"), enemy("Orc"))


def url_of(seat):
    url = until(lambda: seat.app.host.news.url)
    seat.tick()
    return url


def is_down(url):
    try:
        request(url)
    except ConnectionError:
        return True
    return False


def test_it_shows_the_address_and_its_code_and_serves_until_it_is_stopped(seat):
    url = url_of(seat.press("W"))
    seat.line(url), seat.line("Only this machine"), seat.line("█ ▄▄▄▄▄ █")
    seat.line("roundkeeper")
    viewer = Viewer(url)
    until(lambda: "1 watching" in seat.tick().text)
    seat.press("escape n")
    assert viewer.until("Ada's turn")
    assert url_of(seat.press("W")) == url
    assert seat.press("x").at_rest
    assert is_down(url)
    assert not seat.reopened().tick().app.host.serving


def test_it_ends_with_the_app_and_comes_back_with_its_fight(seat):
    url = url_of(seat.press("W").press("escape n"))
    path = seat.save()
    seat.close()
    assert is_down(url)
    other = at_fight("mwii", player("Zed")).run("note x")
    other.save()
    assert not other.tick().app.host.serving
    again = opened(path).tick()
    assert "on again" in again.said
    assert url_of(again) == url
    assert Viewer(url).until("Ada's turn")


def test_the_server_ends_when_the_app_is_killed(seat):
    url = url_of(seat.press("W"))
    seat.app.host._server.stdin.close()  # As the system does for a process that has died.
    until(lambda: "has stopped" in seat.tick().said)
    assert is_down(url)


def test_every_kind_of_viewer_follows_the_gm_into_the_next_fights(seat):
    viewer = Viewer(url_of(seat.press("W").press("escape")))
    terminal, bystander = (
        watching(seat.save()),
        watching(at_fight("mwii", player("Zed")).run("note x").save()),
    )
    for name in ("Second", "Third"):
        keeper = Keeper(fight("age-of-magic", player("Ada"), name=name))
        seat.do(lambda keeper=keeper: seat.app.open_fight(keeper)).tick().save()
        seat.tick()
        assert viewer.until(name)
    terminal.tick().line("Third")
    bystander.tick().line("Test")


def test_it_says_when_the_app_cannot_save(seat, monkeypatch):
    def full(path, *_):
        raise BadFile(path, "cannot be written")

    viewer = Viewer(url_of(seat.press("W").press("escape")))
    with monkeypatch.context() as patch:
        patch.setattr(files, "write", full)
        seat.press("n").save()
        seat.tick()
        assert viewer.until("cannot save")


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_the_local_network_is_a_choice_that_lapses_on_another_network(seat, monkeypatch):
    here = url_of(seat.press("W"))
    assert "no local network" in seat.press("l").said
    monkeypatch.setattr(address, "on_local_networks", lambda: ["127.0.0.2"])  # It stands for one.
    there = here.replace("127.0.0.1", "127.0.0.2")
    assert is_down(there)
    assert url_of(seat.press("l")) == there
    seat.line("Open to the local network")
    assert Viewer(there).until("Ada")
    seat = seat.reopened().tick()
    assert url_of(seat) == there
    monkeypatch.setattr(address, "on_local_networks", lambda: ["127.0.0.3"])
    assert url_of(seat.reopened().tick()) == here


def test_a_new_address_shuts_out_the_old(seat):
    old = url_of(seat.press("W"))
    assert url_of(seat.press("r")) == old
    new = url_of(seat.press("r"))
    assert (request(old)[1].status, request(new)[1].status) == (404, 200)


def test_a_taken_port_gives_way_with_a_warning(seat):
    with listen(address.THIS_MACHINE, address.load().port):
        assert Viewer(url_of(seat.press("W"))).until("Ada")
    seat.line("is taken")


def test_n_takes_the_page_to_the_next_fight(seat):
    viewer = Viewer(url_of(seat.press("W").press("escape")))
    first = seat.run("damage Ada 3").save()
    seat.press("N enter").press("a").type("Wyrm\n").press("enter")
    assert seat.save() != first
    seat.tick()
    assert "7/10" in str(viewer.until("Wyrm"))


def test_it_stays_on_in_camp_and_goes_to_a_campaigns_next_mission(monkeypatch):
    def measure(job, progress):
        job.odds = Odds(job.party, 0.25, 4)

    monkeypatch.setattr(missions, "make", sketch)
    monkeypatch.setattr(scouting.Measuring, "run", measure)
    fought(folder := begun("neutral"), *WIN)
    seat = Seat(campaign(folder.path))
    viewer = Viewer(url_of(seat.press("W").press("escape")))
    assert viewer.until("Victory")
    seat.press("N enter").draw().until(lambda: not seat.app.pages[0].scout.job)
    seat.tick().press("enter enter").tick()
    assert viewer.until('"result":""')["stale"] == ""
