import os
import sys

import pytest

from roundkeeper.storage.keeper import Keeper
from written import encounter

pexpect = pytest.importorskip("pexpect")

# The real app, on a disk so slow that the terminal closes while a step is still being written.
SLOW_APP = """
import os, sys, time
from roundkeeper.cli import main
os.fsync = lambda handle: time.sleep(0.3)
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.skipif(os.name != "posix", reason="needs a pty")
def test_closing_the_terminal_finishes_the_save_and_frees_it(cli, home):
    app = pexpect.spawn(sys.executable, ["-c", SLOW_APP, str(encounter("lancer"))], timeout=60)
    try:
        app.expect("Ada")
        app.send(":damage Ada 1\r:damage Bo 3\r")
        app.expect("Bo takes 3")
        app.ptyproc.fileobj.close()
        app.wait()
    finally:
        app.terminate(force=True)
    keeper = Keeper.open(home / "saves" / "fight.toml")
    keeper.close()
    assert [who.stats["hp"] for who in keeper.session.fight.combatants] == [9, 7]
