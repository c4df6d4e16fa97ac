"""Who is served, and what a viewer is told when something is amiss."""

import os
import re
import socket
import stat
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import segno

from playing import enemy, player
from roundkeeper.storage import following
from roundkeeper.web import address, server
from ui.seat import EXAMPLES
from web.viewing import Viewer, request, until


@pytest.fixture
def duel(table):
    return table("lancer", player("Ada"), enemy("Orc"))


def test_without_the_secret_nothing_is_served(duel):
    secret = urlsplit(duel.url).path.strip("/")
    assert len(secret) >= 22
    wrong = ["/", "/events", "/page.js", "/favicon.ico", f"/{secret[:-1]}/", f"/{secret}x/events"]
    for path in [*wrong, f"/{secret.swapcase()}/", "/%C3%A9/", f"/{secret}/../players.toml"]:
        _, answer = request(duel.url, path)
        assert (answer.status, answer.read()) == (404, b""), path
    assert request(duel.url.rstrip("/"))[1].getheader("Location") == f"/{secret}/"


def test_it_is_read_only(duel):
    before = duel.path.read_bytes()
    for method in ("POST", "PUT", "DELETE"):
        assert request(duel.url + "events", method=method)[1].status == 405
    assert duel.path.read_bytes() == before


def test_the_page_needs_nothing_from_elsewhere(duel):
    wanted, got = {""}, set()
    while wanted - got:
        got.add(name := (wanted - got).pop())
        _, answer = request(duel.url + name)
        text = answer.read().decode().replace("http://www.w3.org/2000/svg", "")
        assert answer.status == 200
        assert "default-src 'none'" in answer.getheader("Content-Security-Policy")
        assert not re.search(r"https?:|url\(|innerHTML", text)
        wanted.update(re.findall(r'(?:href=|src=|from )"(?:\./)?([\w.]+)"', text))
    assert {"page.css", "map.js"} < got


def test_one_viewer_too_many_is_told_the_limit_and_gets_the_next_place(duel):
    viewers = [Viewer(duel.url) for _ in range(50)]
    assert len({one.frame() for one in viewers}) == 1
    late = Viewer(duel.url).response
    assert (late.status, "50 viewers" in late.read().decode()) == (503, True)
    viewers[0].close()
    until(lambda: Viewer(duel.url).response.status == 200)


def test_a_viewer_who_stops_reading_holds_up_nobody_and_is_dropped(duel, monkeypatch):
    monkeypatch.setattr(server, "STALL_SECONDS", 0.5)
    duel.server.counted = (counts := []).append
    duel.server._frame = b"data: %b\n\n" % (b"0" * 20_000_000)  # More than the sockets hold.
    stalled = Viewer(duel.url)
    duel.play("turn Ada")
    assert Viewer(duel.url).until("Ada's turn")
    until(lambda: len(counts) > 2)
    assert counts[-1] == 1
    stalled.close()


def test_it_says_when_the_save_has_gone_and_recovers(duel, monkeypatch):
    monkeypatch.setattr(following, "_PATIENCE", 0.05)
    viewer, good = Viewer(duel.url), duel.path.read_bytes()
    duel.path.write_text("round = = Sniper")
    told = viewer.until("cannot be read")
    assert told["view"]["name"] == "Test"
    assert "Sniper" not in str(told)
    assert duel.path.name not in str(told)
    duel.path.write_bytes(good)
    assert viewer.until('"stale":""')


@pytest.fixture
def watching():
    running = []

    def start(*arguments):
        command = [sys.executable, "-m", "roundkeeper", "watch", *map(str, arguments), "--web"]
        running.append(child := subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return child, child.stdout.readline().strip()

    yield start
    for child in running:
        with child:
            child.kill()


def test_the_command_prints_the_address_first_and_has_it_again_after_a_restart(duel, watching):
    duel.close()
    address.keep(address.Kept(port=duel.port))
    child, url = watching(duel.path)
    assert re.fullmatch(rf"http://127\.0\.0\.1:{duel.port}/[\w-]{{22}}/", url)
    assert Viewer(url).until("Ada")
    child.kill(), child.wait()
    assert watching(duel.path)[1] == url
    assert Viewer(url).until("Ada")
    assert os.name == "nt" or stat.S_IMODE(address.path().stat().st_mode) == 0o600


def test_port_0_is_any_and_a_prepared_encounter_says_what_it_is(watching):
    _, url = watching(EXAMPLES["mwii"], "--port", "0", "--host", "127.0.0.1")
    assert Viewer(url).until("prepared encounter")["view"]["order"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--web", "--port", "TAKEN"], "is taken"),
        (["--web", "--port", "70000"], "from 0 to 65,535"),
        (["--port", "0"], "add --web"),
    ],
)
def test_a_bad_command_names_its_cause(cli, duel, arguments, said):
    ran = cli("watch", duel.path, *(duel.port if one == "TAKEN" else one for one in arguments))
    assert (ran.status, ran.out) == (1, "")
    assert said in ran.err


def test_a_host_that_is_not_this_machine_is_refused(cli, duel, monkeypatch):
    def refuse(*_, **__):
        raise OSError(99, "Cannot assign requested address")

    monkeypatch.setattr(socket, "create_server", refuse)
    assert "this machine's own addresses" in cli("watch", duel.path, "--web", "--host", "x").err


def test_a_weak_secret_is_replaced_and_a_damaged_file_is_named(cli, duel):
    address.path().write_text('secret = "dragon"')
    assert len(address.with_secret().secret) == 22
    address.path().write_text('port = "high"')
    assert "players.toml" in cli("watch", duel.path, "--web").err


def test_only_private_addresses_are_offered_and_a_home_networks_first(monkeypatch):
    own = ["127.0.0.1", "172.17.0.1", "8.8.4.4", "10.8.0.2", "169.254.1.1", "192.168.1.23"]
    ips = [SimpleNamespace(ip=ip) for ip in [*own, ("fe80::1", 0, 2)]]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert address.on_local_networks() == ["192.168.1.23", "10.8.0.2", "172.17.0.1"]
    assert address.url("0.0.0.0", 80, "s") == "http://192.168.1.23:80/s/"


def test_the_longest_address_has_a_qr_code_that_fits_24_lines():
    url = address.url("192.168.100.200", 7368, "x" * 22)
    drawn = address.qr_code(url)
    dark = [[sign in half for sign in line] for line in drawn for half in (" ▄", " ▀")]
    assert [row[2:-2] for row in dark[2:31]] == [list(row) for row in segno.make_qr(url).matrix]
    assert len(drawn) == 17


def test_a_launch_loads_none_of_the_pages_libraries():
    code = "import sys, roundkeeper.ui.app, roundkeeper.web.hosting; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"aiohttp", "segno", "ifaddr"} & set(loaded)
