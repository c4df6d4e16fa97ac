import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import msgspec
import pytest

from playing import enemy, fight, play, player
from roundkeeper import cli
from roundkeeper.engine.base.errors import Impossible
from roundkeeper.solo import chart, crew, simulation
from roundkeeper.solo.forecast import Forecast, Summary

GUN = [{"name": "Gun", "range": 30, "damage": "1d6 kinetic"}]


def duel(**ada):
    pair = (player("Ada", **ada), enemy("Orc"))
    return fight("lancer", *({"kind": "npc", "weapons": GUN} | one for one in pair))


def finished(session, fights, seed=0):
    forecast = Forecast(session.rules, session.fight, fights, seed)
    forecast.wait()
    return forecast.summary()


def test_the_processes_give_what_one_loop_would_and_leave_the_fight_alone():
    session = duel()
    play(session, "turn Ada\ndo skirmish at Orc")
    state = msgspec.json.encode(session.fight)
    alone = [simulation.play(session.rules, state, 7, number) for number in range(20)]
    summary = finished(session, 20, seed=7)
    assert summary.wins["players"] == sum(one.winners == ["players"] for one in alone)
    assert summary.mean_rounds == sum(one.rounds for one in alone) / 20
    assert 0 < summary.wins["players"] < 20
    assert msgspec.json.encode(session.fight) == state


def built():
    """Its opponents keep rough figures from one fight to the next."""
    ada = {"frame": "Everest", "talents": {"Gunslinger": 1}, "weapons": ["Assault Rifle"]}
    return fight("lancer", player("Ada", build=ada), enemy("Orc", build={"class": "Lurcher"}))


def test_a_seed_gives_the_same_on_any_number_of_cores(monkeypatch):
    session, summaries = built(), []
    for cores in 1, 3, 2:
        monkeypatch.setattr(crew, "cores", lambda cores=cores: cores)
        forecast = Forecast(session.rules, session.fight, 8, 3)
        forecast.wait()
        summaries.append(forecast.summary())
    assert summaries[0].fights == 8 and summaries[1:] == summaries[:2]


@pytest.mark.parametrize("cores", [1, 3])
def test_it_can_stop_once_the_answer_is_clear(monkeypatch, cores):
    monkeypatch.setattr(crew, "cores", lambda: cores)
    session = duel(hp=900, attack=20)
    forecast = Forecast(session.rules, session.fight, until_clear=True)
    forecast.wait()
    assert forecast.clear and forecast.done == forecast.fights == 40
    assert forecast.summary().wins == {"players": 40, "enemies": 0}


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
@pytest.mark.parametrize("how", ["SIGTERM", "SIGKILL"])
def test_the_workers_stop_with_their_parent_in_the_middle_of_a_fight(tmp_path, how):
    crowd = (f'[[combatant]]\nname = "M{n}"\nside = "side{n % 2}"\n' for n in range(120))
    (path := tmp_path / "crowd.toml").write_text('ruleset = "mwii"\n' + "".join(crowd))

    def busy(pid):
        """For how long it has run, in ticks, or nothing once it has ended."""
        try:
            figures = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        except OSError:
            return 0
        return 0 if figures[0] == "Z" else 1 + int(figures[11])

    command = [sys.executable, "-m", "roundkeeper", "forecast", path, "--fights", "1"]
    with subprocess.Popen(command) as parent:
        workers = []
        while not (workers and busy(workers[0]) > 100) and parent.poll() is None:
            time.sleep(0.05)
            lists = Path(f"/proc/{parent.pid}/task").glob("*/children")
            workers = [int(pid) for one in lists for pid in one.read_text().split()]
        parent.send_signal(getattr(signal, how))
    ticks, used = busy(workers[0]), 0
    while (now := busy(workers[0])) and (used := now - ticks) < 50:
        time.sleep(0.02)
    if now:
        os.kill(workers[0], signal.SIGKILL)
    assert parent.returncode == -getattr(signal, how) and used < 50


def test_a_hopeless_fight_is_seen_to_be():
    summary = finished(duel(hp=900, attack=20), 10)
    assert summary.wins == {"players": 10, "enemies": 0}
    assert [(r.name, r.fallen + r.fled) for r in summary.risks] == [("Ada", 0), ("Orc", 10)]


def test_it_says_what_it_assumes_and_what_it_could_not_use():
    session = duel(actions=[{"name": "Smoke Screen", "type": "quick"}])
    play(session, "objective Escort goal=3\nrounds 1")
    summary = finished(session, 2)
    notes = " ".join(summary.notes)
    assert all(words in notes for words in ("app's tactics", "Ada: Smoke Screen", "Escort"))
    assert max(summary.rounds) > 1


def test_it_can_be_cancelled():
    session = duel()
    forecast = Forecast(session.rules, session.fight, 100_000)
    forecast.cancel()
    forecast.wait()
    assert forecast.summary().fights < 100_000


def test_a_fight_that_cannot_be_forecast_says_why():
    session = duel()
    play(session, "out Orc")
    with pytest.raises(Impossible, match="is over"):
        Forecast(session.rules, session.fight)
    play(session, "remove Orc")
    with pytest.raises(Impossible, match="two sides"):
        Forecast(session.rules, session.fight)


def test_the_error_is_wilsons():
    # The 95% Wilson interval is 0.4038 to 0.5962 for 50 of 100, and 0 to 0.0370 for none.
    summary = Summary(100, {}, 0, {}, [], [])
    assert summary.error(50) == pytest.approx(0.0962, abs=1e-4)
    assert summary.error(0) == pytest.approx(0.0185, abs=1e-4)


def test_the_interval_shown_stays_within_nothing_and_certainty():
    # Wilson's is 0.8389 to 1 for 20 of 20, and 0.5313 to 0.8881 for 15 of 20.
    summary = Summary(20, {"players": 20, "enemies": 0}, 0, {1: 20}, [], [])
    wins = next(iter(chart.sections(duel().rules, summary).values()))
    assert [bar.figure for bar in wins] == ["100% (84% to 100%)", "  0% (0% to 16%)"]
    assert summary.interval(15) == pytest.approx((0.5313, 0.8881), abs=1e-4)


def test_the_bands_of_length_hold_every_fight():
    summary = Summary(42, {}, 0, {3: 10, 4: 20, 12: 11, 60: 1}, [], [])
    bands = list(chart.sections(duel().rules, summary).values())[1]
    assert sum(bar.share for bar in bands) == pytest.approx(1)
    assert (bands[0].label, bands[-1].label[-2:]) == ("3–4", "60")


def test_the_command_gives_the_same_for_the_same_seed(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("msgspec.py").write_text("raise SystemExit('the current folder is not code')")
    Path("duel.toml").write_text(
        'ruleset = "mwii"\n[[combatant]]\nname = "A"\n[[combatant]]\nname = "B"\nside = "foes"\n'
    )
    printed = []
    for seed in "112":
        assert cli.main(["forecast", "duel.toml", "--fights", "6", "--seed", seed, "--json"]) == 0
        printed.append(json.loads(capsys.readouterr().out) | {"seed": 0})
    assert printed[0] == printed[1] != printed[2]
    assert printed[0]["fights"] == sum(printed[0]["wins"].values()) + printed[0]["undecided"] == 6
    low, high = printed[0]["intervals"]["players"]
    assert 0 <= low <= printed[0]["wins"]["players"] / 6 <= high <= 1
    assert printed[0]["errors"]["players"] == pytest.approx((high - low) / 2, abs=1e-3)
    assert cli.main(["forecast", "duel.toml", "--fights", "0"]) == 1
