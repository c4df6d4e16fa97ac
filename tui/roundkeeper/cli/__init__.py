"""The entry point. Textual is loaded only to open the app."""

import argparse
import atexit
import errno
import gc
import io
import os
import sys
from pathlib import Path

from .. import __version__

_ABOUT = """\
Runs tabletop combat in a terminal.

  roundkeeper         the start screen
  roundkeeper FILE    open an encounter, a save or a campaign's folder"""


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    from . import headless

    parser = argparse.ArgumentParser(
        "roundkeeper", description=_ABOUT, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--version", action="version", version=f"roundkeeper {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    command = commands.add_parser("open", help="open a file, or the start screen")
    command.add_argument("file", type=Path, nargs="?", metavar="FILE")
    command.set_defaults(run=_open)

    command = commands.add_parser("run", help="play a script and print the log")
    command.add_argument("file", type=Path, metavar="FILE", help="an encounter or a save")
    command.add_argument(
        "script", nargs="?", default="-", metavar="SCRIPT", help="default: standard input"
    )
    command.add_argument("--save", type=Path, metavar="OUT", help="write the fight to this file")
    command.add_argument("--seed", type=int, metavar="N", help="seed for the app's dice")
    command.set_defaults(run=headless.run)

    command = commands.add_parser("show", help="print the state of a fight")
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument("--json", action="store_true")
    command.set_defaults(run=headless.show)

    command = commands.add_parser(
        "check", help="validate encounters, saves, campaigns and rulesets"
    )
    command.add_argument("files", type=Path, nargs="+", metavar="FILE")
    command.set_defaults(run=headless.check)

    command = commands.add_parser("import", help="add other programs' files to the library")
    command.add_argument(
        "files",
        type=Path,
        nargs="+",
        metavar="FILE",
        help="a COMP/CON export or content pack, a MegaMek .mtf, .blk, .mul or zip, or a folder",
    )
    command.add_argument(
        "--against",
        type=Path,
        action="append",
        default=[],
        metavar="LIST",
        help="a .mul force list, as the enemies in the encounter that FILE's list makes",
    )
    command.add_argument(
        "--pack",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="a content pack (.lcp or folder) to look items up in; may be repeated",
    )
    command.add_argument("--json", action="store_true", help="print the combatants as JSON")
    command.set_defaults(run=_import)

    command = commands.add_parser(
        "export", help="print a fight's or a campaign's journal as Markdown"
    )
    command.add_argument("file", type=Path, metavar="FILE")
    command.set_defaults(run=headless.export)

    command = commands.add_parser("forecast", help="play a fight out many times, and say who wins")
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument("--fights", type=int, default=200, metavar="N", help="default: 200")
    command.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    command.add_argument("--json", action="store_true")
    command.set_defaults(run=_forecast)

    command = commands.add_parser("generate", help="print a mission for a file's players")
    command.add_argument("file", type=Path, metavar="FILE", help="an encounter or a save")
    command.add_argument(
        "--difficulty", default="fair", help="easy, fair, hard or deadly; default: fair"
    )
    command.add_argument("--kind", default="", help="such as hold or escort; default: any")
    command.add_argument("--seed", type=int, metavar="N", help="default: a new one")
    command.set_defaults(run=_generate)

    command = commands.add_parser("watch", help="follow a save, showing only what players may see")
    command.add_argument("file", type=Path, metavar="SAVE")
    command.add_argument("--web", action="store_true", help="serve a page for phones and a TV")
    command.add_argument("--host", help="this machine's address to serve on; default: 127.0.0.1")
    command.add_argument("--port", type=int, metavar="N", help="0 picks a free one; default: 7368")
    command.set_defaults(run=_watch)
    return parser, list(commands.choices)


def _open(options: argparse.Namespace) -> int:
    gc.disable()  # Until the app runs.
    from ..storage import campaigns
    from ..storage.keeper import Keeper

    if options.file and campaigns.is_one(options.file):
        from ..ui.app import campaign, run_app

        return run_app(campaign(options.file))
    keeper = Keeper.open(options.file) if options.file else None
    from ..ui.app import launch, run_app

    return run_app(launch(keeper))


def _import(options: argparse.Namespace) -> int:
    from . import importing

    return importing.run(options)


def _forecast(options: argparse.Namespace) -> int:
    from . import forecasting

    return forecasting.run(options)


def _generate(options: argparse.Namespace) -> int:
    from . import generating

    return generating.run(options)


def _watch(options: argparse.Namespace) -> int:
    from ..engine import Mistake

    if options.web:
        from . import watching

        return watching.serve(options)
    if options.host or options.port is not None:
        raise Mistake("--host and --port are for the players' page; add --web")
    from ..ui.app import run_app, watch

    return run_app(watch(options.file))


def _expanded(word: str) -> list[str]:
    """Windows' shells leave ~, * and ? to the program. Brackets are part of a name there."""
    import glob

    word = os.path.expanduser(word) if word.startswith(("~/", "~\\")) else word
    wild = ("*" in word or "?" in word) and not word.startswith("-")
    return (sorted(glob.glob(word.replace("[", "[[]"))) if wild else []) or [word]


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument, and names no file."""
    invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (invalid and sys.platform == "win32")


def main(arguments: list[str] | None = None) -> int:
    # Loading makes many objects and no garbage, so looking for it then and at exit is time lost.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    from ..engine import RoundkeeperError, printable
    from ..storage import files
    from . import headless

    arguments = sys.argv[1:] if arguments is None else arguments
    if files.WINDOWS:
        arguments = [word for given in arguments for word in _expanded(given)]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    parser, names = _parser()
    first = arguments[0] if arguments else ""
    # A bare word that is no file is more likely a mistyped command.
    is_file = not first or Path(first).suffix or "/" in first or os.sep in first
    is_file = is_file or os.path.exists(first)
    if is_file and first not in names and not first.startswith("-"):
        arguments = ["open", *arguments]
    options = parser.parse_args(arguments)
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except RoundkeeperError as error:
        headless.complain(error)
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if _is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        from ..storage.reports import report

        print(printable(report(error)), file=sys.stderr)
        return 1
    return status
