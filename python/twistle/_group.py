"""Groups, and the distances in them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import _native, _options
from ._alg import Alg
from ._progress import Listener, idle, listening
from ._puzzle import PuzzleLike, puzzle_of
from ._state import State, StateLike, wrapped
from ._stored import Stored


@dataclass(frozen=True, kw_only=True)
class Orbit(Stored):
    """Places among which a group can move a piece."""

    kind: str
    """What one of its pieces is called, such as `corner`."""
    places: tuple[str, ...]
    """The label of the piece that belongs in each place."""
    orientations: int
    """The orientations in which a piece can arrive in one place."""


class Group(Stored):
    """Everything that some moves can do. Its facts are proved, not just probable.

    `moves` is a list of moves or sequences, or a string that lists them, such as `"R,U"`. The
    default is a cube's face turns, or another puzzle's moves. Identical pieces are told apart.

    >>> Group("R,U").size
    73483200
    """

    def __init__(
        self,
        moves: str | Iterable[str | Alg] | None = None,
        puzzle: PuzzleLike = None,
        *,
        memory: int | str | None = None,
    ) -> None:
        self._puzzle, self._moves = puzzle_of(puzzle), _options.names(moves)
        self._memory = _options.size(memory)
        self._native = _native.Group(self._puzzle._native, self._moves, self._memory, idle)

    @property
    def size(self) -> int:
        """The number of elements."""
        return self._native.size()

    @property
    def orbits(self) -> tuple[Orbit, ...]:
        """The orbits of the pieces that move or twist."""
        return tuple(
            Orbit(kind=kind, places=tuple(places), orientations=orientations)
            for kind, places, orientations in self._native.orbits()
        )

    def reaches(self, state: StateLike) -> bool | None:
        """Say whether the moves can make `state`, or None if identical pieces leave it unknown."""
        return self._native.reaches(State(state, self._puzzle)._native)

    def __repr__(self) -> str:
        return f"<Group of {self._puzzle.name}: {', '.join(self._moves or ['its usual moves'])}>"

    def _fields(self) -> dict[str, Any]:
        return {"puzzle": self._puzzle, "moves": self._moves, "memory": self._memory}

    def _restore(self, fields: dict[str, Any]) -> None:
        Group.__init__(self, **fields)


@dataclass(frozen=True, kw_only=True)
class Distances(Stored):
    """The number of states at each distance from solved."""

    counts: tuple[int, ...]
    """The states that take 0, 1, 2, ... moves."""
    complete: bool
    """Whether these are all the states, with none cut off by the memory or the limits."""
    farthest: tuple[State, ...]
    """Up to 100 of the states at the greatest distance, if the counts are complete."""


def distances(
    puzzle: PuzzleLike = None,
    *,
    moves: str | Iterable[str | Alg] | None = None,
    metric: str = "htm",
    goal: _options.FilePath | None = None,
    max_length: int | None = None,
    time: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Listener | None = None,
) -> Distances:
    """Count the states at each distance, as far as the memory, `max_length` and `time` allow.

    The arguments are those of `Solver` and `Solver.solve`. With a `goal` it counts cases.

    >>> distances(max_length=3).counts
    (1, 18, 243, 3240)
    """
    model, events = puzzle_of(puzzle), _native.Events()
    settings = _options.settings(metric, moves, threads, memory) | {"goal": _options.goal(goal)}
    limits = _options.limits(max_length, time)
    with listening(events, progress) as tick:
        counts, complete, states = _native.distances(model._native, settings, limits, events, tick)
    farthest = tuple(wrapped(state, model) for state in states)
    return Distances(counts=tuple(counts), complete=complete, farthest=farthest)
