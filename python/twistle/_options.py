"""Checks on arguments, and the dictionaries that the native module takes."""

from __future__ import annotations

import math
import operator
import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from . import _native
from ._errors import InputError

FilePath: TypeAlias = str | os.PathLike[str]
CostsLike: TypeAlias = FilePath | Mapping[str, float]


def whole(name: str, value: int, least: int = 0, most: int = sys.maxsize) -> int:
    """Return an argument that must be a whole number within bounds."""
    try:
        value = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an int, not {type(value).__name__}") from None
    if value < least:
        raise InputError(f"{name} must be at least {least}, not {value}", "syntax")
    if value > most:
        raise InputError(f"{name} must be at most {most}", "too-large")
    return value


def optional(name: str, value: int | None, least: int = 0, most: int = sys.maxsize) -> int | None:
    """Do as `whole` does, but let None pass."""
    return None if value is None else whole(name, value, least, most)


def seed(value: int | None) -> int | None:
    """Return a seed, which has 64 bits."""
    return optional("seed", value, most=2**64 - 1)


def size(memory: int | str | None) -> int | None:
    """Return the bytes of a memory cap."""
    return _native.parse_size(memory) if isinstance(memory, str) else optional("memory", memory)


def names(moves: str | Iterable[object] | None) -> list[str] | None:
    """Return a list of moves. A string is split as the command splits `--moves`."""
    if isinstance(moves, str):
        return _native.move_list(moves)
    return None if moves is None else [str(move) for move in moves]


def goal(given: FilePath | None) -> str | None:
    """Return a goal's name or mask, reading it from a file if it is a path."""
    if given is None or isinstance(given, str):
        return given
    lines = _native.read_text(given, 16 << 20).splitlines()
    return "\n".join(line for line in lines if not line.lstrip().startswith("#"))


def costs(given: CostsLike | None) -> str | None:
    """Return costs as text, from the file if they are a path."""
    if isinstance(given, Mapping):
        return ",".join(f"{name}={price}" for name, price in given.items()) or "default=1"
    return given if given is None or isinstance(given, str) else _native.read_text(given, 1 << 20)


def settings(
    metric: str,
    moves: str | Iterable[object] | None,
    threads: int | None,
    memory: int | str | None,
) -> dict[str, Any]:
    """Return the options that every search has."""
    return {
        "metric": metric,
        "moves": names(moves),
        "threads": optional("threads", threads, 1),
        "memory": size(memory),
    }


def limits(max_length: int | None = None, time: float | None = None) -> dict[str, Any]:
    """Return the limits of one search."""
    if time is not None and not 0 <= time < math.inf:
        raise InputError(f"time must be a number of seconds from 0, not {time}", "syntax")
    seconds = None if time is None else float(time)
    return {"max_length": optional("max_length", max_length), "time": seconds}
