"""States."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

from . import _native
from ._alg import Alg, written
from ._errors import InputError, tell
from ._puzzle import Puzzle, PuzzleLike, call, puzzle_of
from ._stored import Stored


class State(Stored):
    """An arrangement of a puzzle, read from a scramble or from any state format.

    The format is recognized unless `format` names it, and `rank`, `packed`, `coordinates` and
    `speffz` never are. `face_order` is the order of the faces in a sticker string, by default
    `URFDLB`. `lowercase` and `niss` are as for `Alg`.

    A state never changes. It prints as its stickers or labels, and draws itself in a notebook.

    >>> print(State("R"))
    UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB
    >>> State("R").apply("R'").is_solved
    True
    """

    _native: _native.State
    _puzzle: Puzzle

    def __init__(
        self,
        text: str | Alg | State = "solved",
        puzzle: PuzzleLike = None,
        *,
        format: str | None = None,
        face_order: str | None = None,
        lowercase: str | None = None,
        niss: bool = False,
    ) -> None:
        self._puzzle = puzzle_of(puzzle, text)
        model = self._puzzle._native
        if isinstance(text, str):
            self._native, notes = model.read_state(text, format, face_order, lowercase, niss)
            tell(notes)
        elif isinstance(text, State):
            self._native = text._native
        elif isinstance(text, Alg):
            self._native = model.solved().apply(str(text))
        else:
            raise TypeError(f"a state is a str, an Alg or a State, not {type(text).__name__}")

    @classmethod
    def from_pieces(
        cls, pieces: Iterable[int], twists: Iterable[int] = (), puzzle: PuzzleLike = None
    ) -> State:
        """Return the state with `pieces[i]` in place `i`, twisted by `twists[i]` if there are any.

        A built-in cube that no moves can solve is refused.

        >>> State.from_pieces([3, 0, 1, 2, 4, 5, 6, 7], puzzle="2x2x2") == State("U", "2x2x2")
        True
        """
        owner = puzzle_of(puzzle)
        try:
            return wrapped(owner._native.state_from_pieces(list(pieces), list(twists)), owner)
        except OverflowError:
            raise InputError("a piece or a twist is out of range", "unknown-piece") from None

    @property
    def pieces(self) -> tuple[int, ...]:
        """The piece in each place, as the first place where it or an identical one belongs."""
        return tuple(self._native.pieces())

    @property
    def twists(self) -> tuple[int, ...]:
        """The twist of the piece in each place. One that does not show is 0."""
        return tuple(self._native.twists())

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle that this is a state of."""
        return self._puzzle

    @property
    def is_solved(self) -> bool:
        """Whether the puzzle looks solved. A cube may be in any orientation."""
        return self._native.is_solved()

    def apply(self, moves: str | Alg) -> State:
        """Return the state after `moves`. One that the puzzle's shape forbids is `blocked`."""
        return wrapped(self._native.apply(str(Alg(moves, self._puzzle))), self._puzzle)

    def legal_moves(self) -> list[Alg]:
        """Return those of the puzzle's usual moves that can be made now, and their inverses."""
        return [written(move, self._puzzle) for move in self._native.legal_moves()]

    def to(self, format: str) -> str:
        """Write the state in a format, such as `facelets`, `net`, `cubies`, `rank` or `moves`.

        A `Note` warns of anything that the format cannot hold. `moves` takes a search, which on a
        puzzle other than the 3x3x3 gives up after a minute.
        """
        if format.lower() == "moves":
            from ._solver import scramble_for  # It imports this module.

            return scramble_for(self)
        text, notes = self._native.write(format)
        tell(notes)
        return text

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native)

    def __str__(self) -> str:
        return self._native.write("facelets")[0]

    def __repr__(self) -> str:
        return call("State", self._fields()["text"], self._puzzle)

    def _repr_svg_(self) -> str:
        from ._picture import Picture  # It imports this module.

        return Picture(self).svg()

    def _fields(self) -> dict[str, Any]:
        text, losses = self._native.write("facelets")
        format = "kpuzzle" if losses else "facelets"
        text = self._native.write(format)[0] if losses else text
        return {"puzzle": self._puzzle, "format": format, "text": text}

    def _restore(self, fields: dict[str, Any]) -> None:
        State.__init__(self, **fields)


StateLike: TypeAlias = State | Alg | str


def wrapped(native: _native.State, puzzle: Puzzle) -> State:
    """Return a state that the library made."""
    state = State.__new__(State)
    state._native, state._puzzle = native, puzzle
    return state
