"""The scrambles and states in lists, tables and exports."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._alg import Alg
from ._errors import Error, from_native, tell
from ._options import FilePath
from ._puzzle import Puzzle, PuzzleLike, puzzle_of
from ._state import State
from ._stored import Stored


@dataclass(frozen=True, kw_only=True)
class Item(Stored):
    """A scramble or a state that was found in a file. Its text may still be invalid."""

    text: str
    line: int
    """The number of its first line, from 1."""
    place: str | None
    """Where it is, if the line does not say enough, such as `session 2, solve 5`."""
    puzzle: Puzzle
    """The puzzle that was asked for, or else the one that its event names, or else the 3x3x3."""
    error: Error | None = field(compare=False)
    """Why the text must not be read, such as a row whose moves have spilled into other cells."""
    reading: dict[str, Any] = field(repr=False, compare=False)
    """The arguments with which `state` and `alg` read the text."""
    columns: dict[str, str] | None = field(default=None, repr=False, compare=False)
    """With `keep_columns`, the cells of its row, by their headings or else their numbers from 1."""

    def state(self) -> State:
        """Read the item as a state, or raise its error."""
        if self.error is not None:
            raise self.error
        return State(self.text, self.puzzle, **self.reading)

    def alg(self) -> Alg:
        """Read the item as a sequence of moves, or raise its error."""
        if self.error is not None:
            raise self.error
        lowercase, niss = self.reading["lowercase"], self.reading["niss"]
        return Alg(self.text, self.puzzle, lowercase=lowercase, niss=niss)


def read_items(
    path: FilePath,
    puzzle: PuzzleLike = None,
    *,
    column: str | int | None = None,
    moves_only: bool = False,
    keep_columns: bool = False,
    format: str | None = None,
    face_order: str | None = None,
    lowercase: str | None = None,
    niss: bool = False,
) -> Iterator[Item]:
    """Yield the items of a list, a table or an export, as the command's `--input` finds them.

    The file is streamed. A `Note` warns of lines that are skipped and of guesses.

    - `puzzle`: the puzzle of every item. Without it, a row or a session may name its own.
    - `column`: a table's column, or an export's session or event, by name or by number from 1.
    - `moves_only`: expect sequences, as `twistle order` does, and not states in any format.
    - `keep_columns`: give an item from a table its row's `columns`.

    The other arguments are those of `State`.
    """
    reading = {"format": format, "face_order": face_order, "lowercase": lowercase, "niss": niss}
    return _items(os.fsdecode(path), puzzle, column, moves_only, reading, keep_columns)


def parse_items(
    text: str | bytes,
    puzzle: PuzzleLike = None,
    *,
    column: str | int | None = None,
    moves_only: bool = False,
    keep_columns: bool = False,
    format: str | None = None,
    face_order: str | None = None,
    lowercase: str | None = None,
    niss: bool = False,
) -> Iterator[Item]:
    r"""Do as `read_items` does, with a file's text or its bytes.

    >>> [(item.line, item.text) for item in parse_items("No,Scramble\n1,R U\n2,F")]
    [(2, 'R U'), (3, 'F')]
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"text is a str or bytes, not {type(text).__name__}; see read_items")
    reading = {"format": format, "face_order": face_order, "lowercase": lowercase, "niss": niss}
    source = text.encode() if isinstance(text, str) else text
    return _items(source, puzzle, column, moves_only, reading, keep_columns)


def _items(
    source: str | bytes,
    given: PuzzleLike,
    column: str | int | None,
    moves_only: bool,
    reading: dict[str, Any],
    keep_columns: bool,
) -> Iterator[Item]:
    """Open `source` at once, so that its errors come from the call and not from the first item."""
    puzzle = puzzle_of(given)
    fixed = None if given is None else puzzle
    native = open_items(source, fixed, column, moves_only, reading, keep_columns)

    def generate() -> Iterator[Item]:
        for text, line, place, other, error, columns in found_items(native, has_notes=True):
            yield Item(
                text=text,
                line=line,
                place=place,
                puzzle=puzzle if other is None else Puzzle.from_definition(other),
                error=None if error is None else from_native(*error, None, []),
                reading=reading,
                columns=None if columns is None else dict(columns),
            )

    return generate()


def open_items(
    source: str | bytes,
    puzzle: Puzzle | None,
    column: str | int | None,
    moves_only: bool,
    reading: dict[str, Any],
    keep_columns: bool = False,
) -> _native.Items:
    """Start the library's reader on a path, or on a file's bytes."""
    return _native.Items(
        source,
        None if puzzle is None else puzzle._native,
        None if column is None else str(column),
        bool(moves_only),
        (reading["format"], reading["face_order"], reading["lowercase"], bool(reading["niss"])),
        bool(keep_columns),
    )


def found_items(native: _native.Items, has_notes: bool) -> Iterator[_native._Item]:
    """Yield what the library's reader finds, and warn of its notes if `has_notes` is true."""
    while True:
        item, notes = native.next(), native.notes()
        if has_notes:
            tell(notes)
        if item is None:
            return
        yield item
