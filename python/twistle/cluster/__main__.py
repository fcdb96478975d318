"""The `twistle-cluster` command."""

from __future__ import annotations

import argparse
import inspect
import signal
import sys
import warnings
from pathlib import Path
from time import monotonic
from typing import Any

from .. import Error, InputError, __version__, _native
from .._errors import escape
from ._cases import solve_cases
from ._job import Summary, solve_file

_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "": 1}


def duration(text: str) -> float:
    """Return the seconds in text such as `10ms` or `5s`."""
    number = text.rstrip("msh")
    if text[len(number) :] not in _UNITS:
        raise ValueError(text)
    return float(number) * _UNITS[text[len(number) :]]


def _goal(text: str) -> str | Path:
    is_file = len(text) < 1000 and "?" not in text and Path(text).is_file()
    return Path(text) if is_file else text


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="twistle-cluster",
        description="Solve a file of positions on a Dask cluster. Finished parts are "
        "kept in OUTPUT.parts, so running the same command again does only what is missing.",
        allow_abbrev=False,
        argument_default=argparse.SUPPRESS,
    )
    add = parser.add_argument
    add("input", metavar="INPUT", help="a list, a table or an export, as for twistle solve --input")
    add("output", metavar="OUTPUT", help="gets one result a line, in the input's order")
    add("--json", action="store_true", help="write one JSON object a line")
    add("--column", metavar="NAME|NUMBER", help="a table's column, or a session or an event")
    add("--version", action="version", version=f"%(prog)s {__version__}")

    add = parser.add_argument_group("the cluster").add_argument
    add("--scheduler", metavar="ADDRESS|FILE", help="a Dask scheduler [default: a local cluster]")
    add("--workers", type=int, metavar="N", help="the processes of a local cluster [default: 1]")
    add("--threads", type=int, metavar="N", help="the threads of each local worker")
    add("--memory", metavar="SIZE", help="the cap on each worker's solver, such as 4GiB")
    add("--part-size", type=int, metavar="N", help="the positions in a part")

    add = parser.add_argument_group("solving, as in `twistle solve`").add_argument
    add("-p", "--puzzle", metavar="NAME|FILE", help="the puzzle [default: 3x3x3]")
    add("--optimal", action="store_true", help="find shortest solutions")
    add("--method", metavar="NAME", help="as in twistle solve")
    add("--metric", metavar="NAME", help="htm, qtm, stm, axial or axial-qtm")
    add("--moves", metavar="LIST", help="use only these moves, such as R,U,F")
    add("--goal", type=_goal, metavar="NAME|MASK|FILE", help="a partial goal, such as cross")
    add("--auf", action="store_true", help="do not count a turn of U before and after")
    add("--costs", type=_goal, metavar="LIST|FILE", help="prices such as R2=1.5, or hands")
    add("--target", metavar="STATE", help="reach this state, not the solved one")
    add("--max-length", type=int, metavar="N", help="accept nothing longer")
    add("--time", type=duration, metavar="DURATION", help="a budget for each, such as 10ms or 5s")
    add("--format", metavar="NAME", help="the format of the positions [default: recognized]")
    add("--face-order", metavar="FACES", help="the order of the faces in a sticker string")
    add("--lowercase", metavar="MEANING", help="whether r is wide, face or slice")
    add("--niss", action="store_true", help="round brackets hold moves on the inverse")

    add = parser.add_argument_group("algorithm sets, as in `twistle cases --solve`").add_argument
    add("--cases", action="store_true", help="INPUT is a set, or the file that defines one")
    add("--slack", type=int, metavar="K", help="also the algorithms up to K moves longer")
    add("--max-solutions", type=int, metavar="N", help="keep the cheapest N of each case")
    add("--sheet", metavar="FILE", help="write a page to print too, or a .csv table")
    return parser


def _run(options: dict[str, Any]) -> Summary:
    """Run the job that the options ask for, if it takes them all."""
    is_set = options.pop("cases", False)
    job: Any = solve_cases if is_set else solve_file
    if is_set:
        options["cases"] = _goal(options.pop("input"))
    for name in options.keys() - inspect.signature(job).parameters.keys():
        fit = "does not go with" if is_set else "needs"
        raise InputError(f"--{name.replace('_', '-')} {fit} --cases", "syntax")
    summary: Summary = job(**options, progress=_Meter())
    return summary


class _Meter:
    """Says how far the job is: in place on a terminal, and once a minute in a log."""

    def __init__(self) -> None:
        self.is_watched = sys.stderr.isatty()
        self.due = 0.0

    def __call__(self, done: int, total: int) -> None:
        if monotonic() >= self.due:
            self.due = monotonic() + (0.2 if self.is_watched else 60)
            end = "\r" if self.is_watched else "\n"
            print(f"{done:,} of {total:,} done", end=end, file=sys.stderr, flush=True)


def _status(summary: Summary) -> int:
    return max((1 if _native.is_unsolved(code) else 2 for code in summary.errors), default=0)


def main() -> int:
    """Run the command, and return an exit code like those of `twistle`."""
    options = vars(_parser().parse_args())
    warnings.formatwarning = lambda message, *_, **__: f"note: {message}\n"
    # A batch system ends a job with SIGTERM, and local workers should end with it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        summary = _run(options)
    except KeyboardInterrupt:
        print("interrupted; run the same command to go on", file=sys.stderr)
        return 130
    except (Error, ImportError) as error:
        print(escape(f"error: {error}"), file=sys.stderr)
        return 2 if isinstance(error, InputError | ImportError) else 3
    errors = "".join(f", {count:,} {code}" for code, count in summary.errors.items())
    reused = f"; {summary.reused:,} were from an earlier run" if summary.reused else ""
    print(
        f"{summary.positions:,} positions: {summary.solved:,} solved{errors}{reused}",
        file=sys.stderr,
    )
    return _status(summary)


if __name__ == "__main__":
    sys.exit(main())
