"""Chromium, at the sizes of a phone and a TV. It can reach loopback and nothing else."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
TV = {"viewport": {"width": 1920, "height": 1080}}


@contextmanager
def chromium():
    program = shutil.which("chromium")
    assert program, "install Chromium, as `chromium` on the PATH"
    with sync_playwright() as playwright:
        only_here = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=program, args=[only_here])
