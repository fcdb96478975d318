"""Exceptions and warnings."""

from __future__ import annotations

import inspect
import re
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._stored import Stored

if TYPE_CHECKING:
    from ._solution import Solution

_OWN_FRAMES = ("twistle", "contextlib")


class _Coded(Stored, Exception):
    code: str
    """The kind, as the command's JSON names it, such as `unknown-move`. Messages may change."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.code), self.__getstate__()


class Error(_Coded):
    """The base of twistle's exceptions. `code` tells the kind."""


class InputError(Error, ValueError):
    """A state, a sequence, a definition or a setting is wrong."""

    span: tuple[int, int] | None = None
    """The start and the end of the wrong characters, as in a slice, if they are known."""
    stickers: tuple[int, ...] = ()
    """The indexes of the wrong stickers, where they can be told."""
    correction: str | None = None
    """The stickers of a puzzle other than a cube, with the one change that the message suggests."""


class NoSolutionError(Error):
    """The input is valid, but has no answer.

    The code is `unreachable`, `none-within-length`, `too-long` or `timeout`.
    """

    lower_bound: int | None = None
    """No solution has fewer moves."""
    best: Solution | None = None
    """The shortest solution found, which is longer than was asked for."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class Note(_Coded, UserWarning):
    """A warning about an answer that is not wrong. `code` tells the kind."""


def _reworded(message: str) -> str:
    """Put the library's advice, which names the command's options, in terms of arguments."""

    def argument(match: re.Match[str]) -> str:
        return f"{match[1]} {match[2].replace('-', '_')}={match[3]!r}"

    def scheme(match: re.Match[str]) -> str:
        return f"scheme={dict(pair.split('=') for pair in match[1].split(','))}"

    message = re.sub(
        r"\b(add|use|or) --(format|face-order|lowercase|puzzle) (\w+)", argument, message
    )
    message = re.sub(r"--scheme (\S+)", scheme, message)
    message = message.replace("as --puzzle", "as the puzzle argument")
    message = message.replace("--column", "the column argument")
    return message.replace("with --puzzle", "with the puzzle argument")


def from_native(
    code: str,
    message: str,
    span: tuple[int, int] | None,
    stickers: list[int],
    correction: str | None = None,
) -> Error:
    """Return the exception for an error of the library. The native module calls this."""
    if code == "io":
        return FileError(message, code)
    if _native.is_unsolved(code):
        return NoSolutionError(message, code)
    error = InputError(_reworded(message), code)
    error.span, error.stickers, error.correction = span, tuple(stickers), correction
    return error


def file_error(what: str, error: OSError) -> FileError:
    """Return the exception that says that one cannot do `what`."""
    return FileError(f"cannot {what}: {error.strerror or error}", "io")


def escape(text: str) -> str:
    """Write out the control characters that a terminal would obey, as the command does."""
    return re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", lambda it: f"\\u{ord(it[0]):04x}", text)


def tell(notes: Iterable[tuple[str, str]]) -> None:
    """Warn of each code and message, at the line that called into this package."""
    for code, message in notes:
        frame, level = inspect.currentframe(), 1
        while frame and frame.f_globals.get("__name__", "").partition(".")[0] in _OWN_FRAMES:
            frame, level = frame.f_back, level + 1
        warnings.warn(Note(escape(_reworded(message)), code), stacklevel=level)
