import json

import pytest

from roundkeeper.cli import main


@pytest.fixture
def write(tmp_path):
    def write(text, name="unit.mtf"):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture
def run(capsys):
    """`roundkeeper import`: its status, output and errors."""

    def run(*arguments):
        return main(["import", *map(str, arguments)]), *capsys.readouterr()

    return run


@pytest.fixture
def imported(write, run):
    """The combatant that a file's text gives, and the warnings."""

    def imported(text):
        status, out, err = run(write(text), "--json")
        assert status == 0, err
        (who,) = json.loads(out)
        return who, err

    return imported
