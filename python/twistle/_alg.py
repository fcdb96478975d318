"""Sequences of moves, and their orders."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native, _options
from ._errors import tell
from ._puzzle import Puzzle, PuzzleLike, call, puzzle_of
from ._stored import Stored

if TYPE_CHECKING:
    from ._state import State


@dataclass(frozen=True, kw_only=True)
class Cycle(Stored):
    """Pieces that take each other's places in turn, or one that twists where it is."""

    kind: str
    """What one of the pieces is called, such as `corner`."""
    pieces: tuple[str, ...]
    """Each goes to the home of the next, and the last to the home of the first."""
    repeats: int
    """The repeats that bring this cycle back."""


@dataclass(frozen=True, kw_only=True)
class Explanation(Stored):
    """The cycles behind an order. It prints as a few sentences."""

    order: int
    cycles: tuple[Cycle, ...]
    text: str

    def __str__(self) -> str:
        return self.text


class Alg(Stored):
    """A sequence of a puzzle's moves, with its groups and commutators.

    `lowercase` says whether `r` is `wide`, a `face` or a `slice`. With `niss`, round brackets hold
    moves on the inverse. An Alg equals its own text, and iterates over its moves written out.
    `+` joins sequences and `*` repeats one.

    >>> alg = Alg("[R, U]") * 2 + "F"
    >>> alg, len(alg), alg.order()
    (Alg('([R, U])2 F'), 9, 12)
    """

    _text: str
    _puzzle: Puzzle

    def __init__(
        self,
        moves: str | Alg = "",
        puzzle: PuzzleLike = None,
        *,
        lowercase: str | None = None,
        niss: bool = False,
    ) -> None:
        self._puzzle = puzzle_of(puzzle, moves)
        if isinstance(moves, Alg):
            self._text = moves._text
        elif isinstance(moves, str):
            self._text, notes = self._puzzle._native.read_alg(moves, lowercase, niss)
            tell(notes)
        else:
            raise TypeError(f"moves are a str or an Alg, not {type(moves).__name__}")

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle whose moves these are."""
        return self._puzzle

    @property
    def permutation(self) -> tuple[int, ...]:
        """For each place, the place whose piece these moves bring there."""
        return tuple(self._puzzle._native.arrays(self._text)[0])

    @property
    def twists(self) -> tuple[int, ...]:
        """For each place, the twist that the arriving piece gains."""
        return tuple(self._puzzle._native.arrays(self._text)[1])

    def order(self, sense: str = "colors") -> int:
        """Return the fewest repeats that bring the puzzle back; see `twistle.order`."""
        return self._puzzle._native.order(self._text, sense)

    def explain(self, sense: str = "colors") -> Explanation:
        """Return the cycles from which the order follows."""
        number, text, found = self._puzzle._native.explain(self._text, sense)
        cycles = (Cycle(kind=kind, pieces=tuple(ring), repeats=n) for kind, ring, n in found)
        return Explanation(order=number, cycles=tuple(cycles), text=text)

    def expand(self) -> Alg:
        """Return the sequence with its repeats and commutators written out."""
        return written(self._puzzle._native.expand(self._text), self._puzzle)

    def invert(self) -> Alg:
        """Return the sequence that undoes this one."""
        return written(self._puzzle._native.invert(self._text), self._puzzle)

    def simplify(self) -> Alg:
        """Return the sequence with its moves merged and cancelled. This does no search."""
        return written(self._puzzle._native.simplify(self._text), self._puzzle)

    def mirror(self, across: str = "M") -> Alg:
        """Return the mirror image in the plane of a cube's slice `M`, `E` or `S`."""
        return written(self._puzzle._native.mirror(self._text, across), self._puzzle)

    def count(self, metric: str = "htm") -> int:
        """Count the moves in `htm`, `qtm`, `stm`, `qstm`, `etm`, `axial` or `axial-qtm`."""
        return self._puzzle._native.count(self._text, metric)

    def commutator(self) -> Alg | None:
        """Return the sequence as `[A: [B, C]]`, if such a form is found."""
        text = _native.commutator(self._puzzle._native, self._text)
        return None if text is None else written(text, self._puzzle)

    def __len__(self) -> int:
        return self._puzzle._native.length(self._text)

    def __bool__(self) -> bool:
        return self._puzzle._native.length(self._text) > 0

    def __iter__(self) -> Iterator[str]:
        return iter(self.expand()._text.split())

    def __add__(self, other: str | Alg) -> Alg:
        if not isinstance(other, str | Alg):
            return NotImplemented
        # Without an amount of its own, `(R U)` would take a following `x3` for one.
        gap = "1 " if self._text.endswith((")", "]")) else " "
        return self._respelled(self._text + gap + Alg(other, self._puzzle)._text)

    def __radd__(self, other: str) -> Alg:
        return Alg(other, self._puzzle) + self if isinstance(other, str) else NotImplemented

    def __mul__(self, repeats: int) -> Alg:
        repeats = operator.index(repeats)
        once = self.invert() if repeats < 0 else self
        return self._respelled(f"({once}){abs(repeats)}" if repeats and once else "")

    __rmul__ = __mul__

    def _respelled(self, text: str) -> Alg:
        return written(self._puzzle._native.read_alg(text, None, False)[0], self._puzzle)

    def __eq__(self, other: object) -> bool:
        return self._text == str(other) if isinstance(other, str | Alg) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text

    def __format__(self, spec: str) -> str:
        return format(self._text, spec)

    def __repr__(self) -> str:
        return call("Alg", self._text, self._puzzle)

    def _fields(self) -> dict[str, Any]:
        public = {name: value for name, value in vars(self).items() if name[0] != "_"}
        return {"puzzle": self._puzzle, "moves": self._text, **public}

    def _restore(self, fields: dict[str, Any]) -> None:
        rest = dict(fields)
        vars(self).update(_text=rest.pop("moves"), _puzzle=rest.pop("puzzle"))
        vars(self).update(rest)


def written(text: str, puzzle: Puzzle) -> Alg:
    """Return moves that the library wrote, which need no second reading."""
    alg = Alg.__new__(Alg)
    alg._text, alg._puzzle = text, puzzle
    return alg


def order(moves: str | Alg | State, puzzle: PuzzleLike = None, *, sense: str = "colors") -> int:
    """Return the fewest repeats of `moves`, or of a state, that bring the puzzle back.

    It is back when every place shows its starting color (`colors`), when it looks solved in any
    orientation (`any-rotation`), when identical stickers are home too (`pieces`), or when they are
    also oriented, as on a supercube (`picture`).

    >>> order("R U R' U'")
    6
    """
    from ._state import State  # It imports this module.

    if not isinstance(moves, str | State):
        return Alg(moves, puzzle).order(sense)
    text = moves.to("kpuzzle") if isinstance(moves, State) else moves
    number, notes = puzzle_of(puzzle, moves)._native.read_order(text, sense)
    tell(notes)
    return number


def cost(moves: str | Alg, costs: _options.CostsLike = "hands", puzzle: PuzzleLike = None) -> float:
    """Return what `moves` cost, by costs such as those of `Solver`.

    >>> cost("R2 U", {"R2": 1.5})
    2.5
    """
    alg = Alg(moves, puzzle)
    return _native.cost(alg._puzzle._native, alg._text, _options.costs(costs) or "")


def rank(
    algs: Iterable[str | Alg], costs: _options.CostsLike = "hands", puzzle: PuzzleLike = None
) -> list[tuple[Alg, float]]:
    """Return sequences with their costs, the cheapest first. Equal ones keep their order.

    >>> [(str(alg), price) for alg, price in rank(["B U", "R U"], {"B": 3})]
    [('R U', 2.0), ('B U', 4.0)]
    """
    if isinstance(algs, str | Alg):
        raise TypeError("algs is a list of sequences; for one sequence, see cost")
    given = list(algs)
    if puzzle is None:
        puzzle = next((it._puzzle for it in given if isinstance(it, Alg)), None)
    parsed = [Alg(it, puzzle) for it in given]
    texts = [alg._text for alg in parsed]
    ranked = _native.rank(puzzle_of(puzzle)._native, texts, _options.costs(costs) or "")
    return [(parsed[at], price) for at, price in ranked]
