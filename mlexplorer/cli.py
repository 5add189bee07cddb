"""The command line. Qt is imported only to open a window or to draw."""

import argparse
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

from mlexplorer.data.layout import BASKET_LAYOUTS, DECIMALS, SEPARATORS
from mlexplorer.problem import Problem

_USAGE = """\
mlexplorer [TOPIC | FILE]             open the window
       mlexplorer topics [TOPIC] [--json]    list topics, settings and presets
       mlexplorer run TOPIC [STATE] [--json] print the results
       mlexplorer export TOPIC OUT [STATE]   draw the plots into a file
       mlexplorer export LECTURE OUT         hand out as .pdf, .html, .pptx or .mlecture
       mlexplorer worksheet TOPIC... OUT.pdf make exercises, with their answer key
       mlexplorer desktop [--remove]         add it to the menu of a Linux desktop

STATE: [--preset NAME] [--data PATH]... [--set NAME=VALUE]... [--step N]
Each command explains itself with --help."""
_SMALLEST, _LARGEST = (640, 480), 8192


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Problem(f"{message[:1].upper()}{message[1:]}. See {self.prog} --help.")


def main(
    arguments: Sequence[str] | None = None, report: Callable[[str], None] | None = None
) -> int:
    """Bad input is printed, unless `report` tells the user of it in another way."""
    # The arrays are small: further BLAS threads only spin, on the core that paints the window.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return _dispatch(list(sys.argv[1:] if arguments is None else arguments))
    except Problem as problem:
        (report or partial(print, file=sys.stderr))(str(problem))
        return 2
    except BrokenPipeError:  # as in `mlexplorer topics | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _dispatch(arguments: list[str]) -> int:
    parsers = {
        "topics": _topics_parser,
        "run": _run_parser,
        "export": _export_parser,
        "worksheet": _worksheet_parser,
        "desktop": _desktop_parser,
    }
    if arguments and arguments[0] in parsers:
        options = parsers[arguments[0]]().parse_args(arguments[1:])
        from mlexplorer.app import commands

        getattr(commands, arguments[0])(options)
        return 0
    parser = _Parser(prog="mlexplorer", usage=_USAGE)
    parser.add_argument("targets", nargs="*", metavar="TOPIC | FILE", help="what to open first")
    parser.add_argument("--version", action="store_true", help="print the version")
    options = parser.parse_args(arguments)
    if options.version:
        from importlib.metadata import version

        print("mlexplorer", version("mlexplorer"))
        return 0
    from mlexplorer.app.launch import open_window

    return open_window(options.targets)


def _topics_parser() -> _Parser:
    parser = _Parser(prog="mlexplorer topics", description="List topics, settings and presets.")
    parser.add_argument("topic", nargs="?", help="describe this one in full")
    parser.add_argument("--json", action="store_true", help="print a JSON list")
    return parser


def _run_parser() -> _Parser:
    parser = _scene_parser("run", "Print a topic's results.", "the last")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    return parser


def _export_parser() -> _Parser:
    parser = _scene_parser(
        "export", "Draw a topic's plots, or a lecture's handout.", "the one that teaches most"
    )
    parser.add_argument(
        "out",
        type=Path,
        help="a .png, .svg, .pdf, .gif, .csv, .py or .ipynb file to write; "
        "for a lecture, .pdf, .html or .pptx",
    )
    parser.add_argument(
        "--rows", action="store_true", help="write your table with each row's results, as .csv"
    )
    parser.add_argument("--window", action="store_true", help="draw the whole window")
    parser.add_argument("--present", action="store_true", help="draw as when presenting")
    parser.add_argument(
        "--slide", action="store_true", help="draw for a slide: large labels, no borders or handles"
    )
    parser.add_argument("--no-caption", action="store_true", help="leave the caption out")
    parser.add_argument(
        "--notes", action="store_true", help="include a lecture's private notes and answers"
    )
    parser.add_argument(
        "--size", type=_size, metavar="1920x1080", help="a GIF's default is 1280x720"
    )
    parser.add_argument("--theme", choices=("light", "dark"), default="light")
    return parser


def _worksheet_parser() -> _Parser:
    about = "Write exercises to OUT.pdf, and their answer key to OUT-key.pdf."
    parser = _Parser(prog="mlexplorer worksheet", description=about)
    parser.add_argument("topics", nargs="+", metavar="TOPIC")
    parser.add_argument("out", type=Path, metavar="OUT.pdf")
    parser.add_argument("--variants", type=_step, default=1, metavar="N", help="default: 1")
    parser.add_argument("--seed", type=_step, default=1, metavar="N", help="default: 1")
    return parser


def _desktop_parser() -> _Parser:
    about = "Add mlexplorer to the menu of a Linux desktop, and let it open .mlecture files."
    parser = _Parser(prog="mlexplorer desktop", description=about)
    parser.add_argument("--remove", action="store_true", help="take it out again")
    return parser


def _scene_parser(command: str, description: str, default_step: str) -> _Parser:
    parser = _Parser(prog=f"mlexplorer {command}", description=description)
    parser.add_argument("topic", help="an id from `mlexplorer topics`")
    parser.add_argument("--preset", metavar="NAME", help="start from this preset")
    parser.add_argument(
        "--data", action="append", type=Path, default=[], metavar="PATH", help="use your own file"
    )
    parser.add_argument(
        "--set",
        action="append",
        type=_assignment,
        default=[],
        metavar="NAME=VALUE",
        help="change a setting; VALUE is JSON where it parses as such, else text",
    )
    table = parser.add_argument_group("how to read a table, where what is found is wrong")
    table.add_argument("--separator", choices=SEPARATORS)
    table.add_argument("--decimal", choices=DECIMALS)
    table.add_argument("--header", type=_step, metavar="LINE", help="the header's line; 0 for none")
    table.add_argument("--baskets", choices=BASKET_LAYOUTS)
    table.add_argument("--sheet", metavar="NAME", help="of a workbook")
    table.add_argument("--encoding", metavar="NAME", help="such as utf-8 or cp1252; of texts too")
    table.add_argument(
        "--missing",
        action="append",
        type=_code,
        default=[],
        metavar="[COLUMN=]NUMBER",
        help="treat this number as missing",
    )
    parser.add_argument("--step", type=_step, metavar="N", help=f"default: {default_step}")
    return parser


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=VALUE, not “{text}”")
    return name.strip(), value


def _code(text: str) -> tuple[str, float]:
    column, _, number = text.rpartition("=")
    try:
        return column, float(number.replace("−", "-"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"write NUMBER or COLUMN=NUMBER, not “{text}”") from None


def _step(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise argparse.ArgumentTypeError(f"write a whole number from 0, not “{text}”")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,5})[x×X]([0-9]{1,5})", text)
    width, height = map(int, match.groups()) if match else (0, 0)
    if width < _SMALLEST[0] or height < _SMALLEST[1] or max(width, height) > _LARGEST:
        limits = f"{_SMALLEST[0]}x{_SMALLEST[1]} to {_LARGEST}x{_LARGEST}"
        raise argparse.ArgumentTypeError(f"write WIDTHxHEIGHT, from {limits}, not “{text}”")
    return width, height
