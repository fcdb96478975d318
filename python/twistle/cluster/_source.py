"""The positions of a job's input file, which the job reads several times."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from .._errors import FileError, from_native
from .._input import found_items, open_items
from .._puzzle import Puzzle


class Item(NamedTuple):
    """A position, as the library found it."""

    line: int
    text: str
    place: str | None = None
    error: tuple[str, str] | None = None
    """The code and the message of the reason why it is not solved."""


@dataclass(frozen=True)
class Source:
    """A file, and how to read it."""

    path: Path
    puzzle: Puzzle | None
    column: str | int | None
    reading: dict[str, Any]
    is_verbatim: bool = False
    """Each line is a position, as in the jobs that version 0.1.0 began."""

    def items(self, has_notes: bool = False) -> Iterator[Item]:
        """Yield the positions."""
        if self.path.exists() and not self.path.is_file():
            message = f"{self.path} is not a regular file, and the job reads its input again"
            raise FileError(message, "io")
        if self.is_verbatim:
            yield from _verbatim(self.path)
            return
        native = open_items(str(self.path), self.puzzle, self.column, False, self.reading)
        for text, line, place, other, error, _ in found_items(native, has_notes):
            if error is not None:
                yield Item(line, text, place, (error[0], str(from_native(*error, None, []))))
            elif other is not None:
                message = f"it is for {other}, and a job solves one puzzle, here the 3x3x3"
                yield Item(line, text, place, ("definition", message))
            else:
                yield Item(line, text, place)

    def parts(self, size: int) -> Iterator[list[Item]]:
        """Yield the positions, `size` at a time."""
        rest = self.items()
        while part := list(itertools.islice(rest, size)):
            yield part


def _verbatim(path: Path) -> Iterator[Item]:
    """Yield the lines that the digests of such a job cover. This is part of the stored format."""
    max_length = (16 << 20) + 1
    with path.open("rb") as raw:
        encoding = "utf-16" if raw.read(2) in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    with path.open(encoding=encoding, errors="replace") as file:
        for number, line in enumerate(iter(lambda: file.readline(max_length), ""), 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = file.readline(max_length)
            text = line if len(line) == max_length and not line.endswith("\n") else line.strip()
            if text and not text.startswith(("#", "//")):
                yield Item(number, text)
