"""The `cosmo` command's flags."""

import argparse
import atexit
import gc
import io
import ipaddress
import os
import socket
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from . import commands

_MAIN_SETTINGS = {
    "learning": "communicative (default) or imitative",
    "master_variance": "variance of the Master's gestures (default 0.01)",
    "steps": "learning steps in each phase (default 300000)",
    "agents": "number of learners (default 12)",
    "seed": "seed of all random draws (default 0)",
}


class _PrintVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # Slow to import.

        print(version("cosmo-speech"))
        parser.exit()


def _free_port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    try:
        socket.create_server(("127.0.0.1", int(text))).close()
    except OSError as error:
        raise argparse.ArgumentTypeError(f"port {text} is in use or not allowed") from error
    return int(text)


def _own_address(text: str) -> str:
    try:
        socket.create_server((str(ipaddress.IPv4Address(text)), 0)).close()
    except (ValueError, OSError) as error:
        raise argparse.ArgumentTypeError(f"{text!r} is no IPv4 address of this machine") from error
    return text


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 900:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 900")
    return int(text)


def _add_server_flags(parser: argparse.ArgumentParser) -> None:
    unset = argparse.SUPPRESS  # Lets the flags stand before or after a subcommand.
    parser.add_argument("--port", type=_free_port, default=unset, help="default: a free one")
    parser.add_argument(
        "--no-browser", action="store_true", default=unset, help="only print the URL"
    )


def _add_share_flags(parser: argparse.ArgumentParser) -> None:
    group, unset = parser.add_argument_group("serving a classroom"), argparse.SUPPRESS
    group.add_argument(
        "--share",
        action="store_true",
        default=unset,
        help="let others on this network in, with a link and a QR code",
    )
    group.add_argument(
        "--ip", type=_own_address, default=unset, help="default: all of this machine's addresses"
    )
    group.add_argument(
        "--visitors",
        type=_count,
        default=unset,
        metavar="N",
        help="the most at once; the default follows free memory",
    )


def _add_table_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading a formant table")
    for role in ("label", "f1", "f2", "speaker"):
        group.add_argument(f"--{role}-column", metavar="NAME", default=argparse.SUPPRESS)
    for kind in ("labels", "speakers"):
        group.add_argument(
            f"--{kind}", metavar="A,B,…", default=argparse.SUPPRESS, help=f"keep only these {kind}"
        )


def _add_vowels_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--vowels", metavar="FILE", default=argparse.SUPPRESS,
        help="a formant table, or a preset such as spanish or french-10",
    )  # fmt: skip
    _add_table_flags(parser)


def _add_settings_flags(parser: argparse.ArgumentParser) -> None:
    _add_vowels_flags(parser)
    for name, explanation in _MAIN_SETTINGS.items():
        parser.add_argument(f"--{name.replace('_', '-')}", help=explanation)
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE",
        help="any other setting, such as rules.approval=0 or world.sensory_points=[30,37]",
    )  # fmt: skip


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("cosmo", description="With no command, open the dashboard.")
    parser.add_argument("--version", action=_PrintVersion, nargs=0, help="print the version")
    _add_server_flags(parser)
    _add_vowels_flags(parser)
    _add_share_flags(parser)
    parser.set_defaults(set=[], vowels=None, share=False, ip=None, visitors=None)
    parser.set_defaults(act=commands.dashboard, parser=parser, port=None, no_browser=False)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, act: Any, summary: str) -> argparse.ArgumentParser:
        added = subparsers.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        added.set_defaults(act=act, parser=added)
        return added

    lab = command("lab", commands.lab, "open JupyterLab on your own copy of the notebooks")
    home = Path("~/cosmo-notebooks")
    lab.add_argument(
        "folder", nargs="?", type=Path, default=home.expanduser(), help=f"default: {home}"
    )
    _add_server_flags(lab)

    lesson = command("lesson", commands.dashboard, "show one lesson as a page, with no editing")
    lesson.add_argument("number", type=int, choices=range(1, 7))
    _add_server_flags(lesson)
    _add_share_flags(lesson)

    export = command(
        "export", commands.export, "write the Explorer as one file that needs no Python"
    )
    export.add_argument("file", type=Path, metavar="FILE.html")
    _add_settings_flags(export)

    homework = command("homework", commands.homework, "print the homework's key as CSV")
    homework.add_argument("students", type=_count, help="how many; each has a seed")
    homework.add_argument("--first-seed", type=int, default=1, metavar="N", help="default 1")

    run = command("run", commands.run, "simulate one population and print its measures")
    _add_settings_flags(run)
    run.add_argument("--json", action="store_true", help="print settings, measures and prototypes")
    run.add_argument("--save", type=Path, metavar="FILE", help="also keep the run, for `load`")

    sweep = command("sweep", commands.sweep, "run a grid of settings over seeds, and resume if cut")
    _add_settings_flags(sweep)
    sweep.add_argument(
        "--vary", action="append", required=True, metavar="NAME=A,B,…",
        help="a setting and its values, such as master_variance=0.01,0.1; may be repeated",
    )  # fmt: skip
    sweep.add_argument("--seeds", type=_count, default=10, help="how many, from --seed up (10)")
    sweep.add_argument(
        "--out", type=Path, default=Path("sweep.csv"), metavar="FILE.csv",
        help="the table; its plots and journal go beside it (default sweep.csv)",
    )  # fmt: skip

    vowels = command("vowels", commands.vowels, "print a formant table's means as CSV")
    vowels.add_argument("vowels", metavar="FILE", help="CSV, TSV, Praat, NORM, FAVE or xlsx")
    _add_table_flags(vowels)

    report = command("reproduce", commands.reproduce, "set both papers beside our results")
    report.add_argument("--out", type=Path, required=True, metavar="DIR", help="for the report")
    report.add_argument("--experiments", action="store_true", help="also test what they discuss")
    report.add_argument("--seeds", type=_count, default=10, help="how many, from 400 up (10)")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    # Kernels must be this Python, even where the user has a kernel of the same name.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    atexit.register(gc.freeze)  # Collecting numba's objects at the exit takes a tenth of a second.
    args, unknown = _parser().parse_known_args(argv)
    if unknown:
        args.parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    try:
        args.act(args)
    except (ValueError, OSError) as error:
        print(f"cosmo: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("cosmo: interrupted", file=sys.stderr)
        return 130
    return 0
