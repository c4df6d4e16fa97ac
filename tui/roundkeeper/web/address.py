"""Where the page is. That is kept between runs, so that phones find it again after a restart."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
import tomli_w

from ..engine import BadFile
from ..storage import files, places

THIS_MACHINE = "127.0.0.1"
_SECRET = re.compile(r"[A-Za-z0-9_-]{22,64}")
_ABOUT = (
    "# The players' page. Whoever has the secret can read it; delete this file for a new one.\n"
)


class Kept(msgspec.Struct):
    secret: str = ""
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 7368
    host: str = THIS_MACHINE  # As last chosen in the app.
    showing: str = ""  # The save that the app was serving when it closed.


def path() -> Path:
    return places.home() / "players.toml"


def load() -> Kept:
    try:
        return msgspec.convert(files.read_toml(path()), Kept) if path().exists() else Kept()
    except msgspec.ValidationError as error:
        raise BadFile(path(), f"{error}; mend that, or delete the file") from None


def keep(kept: Kept) -> None:
    with suppress(OSError):  # Writing says what is wrong, and keeps the file's permissions.
        path().parent.mkdir(parents=True, exist_ok=True)
        path().touch(0o600)
    files.write(path(), _ABOUT + tomli_w.dumps(msgspec.to_builtins(kept)))


def with_secret(new: bool = False) -> Kept:
    import secrets

    kept = load()
    if new or not _SECRET.fullmatch(kept.secret):
        kept.secret = secrets.token_urlsafe(16)
        keep(kept)
    return kept


def name_of(save: Path) -> str:
    """As `showing` has it."""
    return os.fsencode(os.path.realpath(save)).decode(errors="replace")


def on_local_networks() -> list[str]:
    """This machine's private addresses, a home network's first. Nothing is contacted."""
    import ipaddress

    import ifaddr

    found = [
        ipaddress.IPv4Address(one.ip)
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str)
    ]
    private = [
        one for one in found if one.is_private and not (one.is_loopback or one.is_link_local)
    ]
    # Containers and virtual machines mostly take 172.16/12, and a VPN 10/8.
    return [
        str(one) for one in sorted(private, key=lambda one: {192: 0, 10: 1}.get(one.packed[0], 2))
    ]


def url(host: str, port: int, secret: str) -> str:
    if host in ("0.0.0.0", "::"):
        host = next(iter(on_local_networks()), THIS_MACHINE) if "." in host else "::1"
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{secret}/"


def qr_code(text: str) -> list[str]:
    """Two rows of squares to a line. The light ones are drawn, so it goes in white on black."""
    import segno

    rows = [list(row) for row in segno.make_qr(text, error="l").matrix_iter(border=2)]
    rows.append([0] * len(rows[0]))
    return [
        "".join("█▄▀ "[bool(top) + 2 * bool(bottom)] for top, bottom in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=False)
    ]


def displaced(kept: Kept, port: int) -> str:
    """A warning, if the page could not have its usual port."""
    fix = f"close whatever has it, or set another port in {path()}"
    said = f"Port {kept.port} is taken, so this address will not survive a restart; {fix}."
    return said * (kept.port not in (0, port))
