from pathlib import Path

import pytest


@pytest.fixture
def checked(cli):
    """What `check` says of these house rules, less the file's name."""

    def check(text, base="neutral"):
        Path("ours.toml").write_text(f'extends = "{base}"\n{text}', encoding="utf-8")
        ran = cli("check", "ours.toml")
        assert ran.status == bool(ran.err)
        return ran.err.replace("ours.toml: ", "").splitlines()

    return check
