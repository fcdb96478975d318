"""A cuber's analysis: steps, checks of solutions, and insertions."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from functools import lru_cache

from . import _native, _options, _solution
from ._alg import Alg, written
from ._options import FilePath
from ._progress import listening
from ._puzzle import PuzzleLike
from ._solution import Solutions
from ._solver import Solver, _folder
from ._state import State, StateLike
from ._stored import Stored


@dataclass(frozen=True, kw_only=True)
class Unsolved(Stored):
    """The unsolved pieces of one kind, by their places as the puzzle is held at the end."""

    kind: str
    misplaced: tuple[str, ...]
    twisted: tuple[str, ...]
    """The places whose own piece is twisted or flipped."""


@dataclass(frozen=True, kw_only=True)
class CheckedStage(Stored):
    """One stage of a reconstruction."""

    name: str
    moves: Alg
    length: int
    metric: str
    optimal: int | None
    """The fewest moves that do the same, if that was proved in the time."""
    lower_bound: int | None
    """If it was not, the length that no way is shorter than."""


@dataclass(frozen=True, kw_only=True)
class Check(Stored):
    """What a solution does to its scramble. It is true if the solution solves it."""

    solved: bool
    counts: dict[str, int]
    """The number of moves in each metric."""
    unsolved: tuple[Unsolved, ...]
    method: str | None
    """On the 3x3x3, the method that the moves follow, if they follow one."""
    stages: tuple[CheckedStage, ...]

    def __bool__(self) -> bool:
        return self.solved


@dataclass(frozen=True, kw_only=True)
class Insertion(Stored):
    """One algorithm that goes into a skeleton."""

    position: int
    """The moves of the skeleton that come before it."""
    moves: Alg
    cancelled: int
    marked: str
    """The skeleton with it in square brackets, and `*` after each move that cancels or merges."""


@dataclass(frozen=True, kw_only=True)
class Insertions(Stored):
    """A skeleton made into a solution. Each insertion goes into the result of the one before."""

    skeleton: Alg
    insertions: tuple[Insertion, ...]
    solution: Alg
    length: int


@lru_cache(maxsize=4)
def _solver(chain: str, switch: str | None, after: str | None, neutral: bool) -> Solver:
    return Solver(steps=chain, switch=switch, after=after, neutral=neutral, cache=False)


def steps(
    chain: str,
    state: StateLike,
    *,
    switch: str | None = None,
    after: str | Alg | None = None,
    neutral: bool = False,
    all: bool = False,
    slack: int | None = None,
    max_solutions: int | None = None,
    max_length: int | None = None,
    time: float | None = None,
) -> Solutions:
    """Solve one step of the 3x3x3, or a chain such as `eo > dr > htr > finish`.

    It gives the best solution; with `all`, every shortest one, or every one within `max_length`;
    and with `max_solutions` alone, so many of the shortest. Round brackets in them hold moves on
    the inverse, as `after` reads them. `Solver(steps=...).solve` gives a solution step by step.

    >>> [str(found) for found in steps("eo-fb", "F R U", switch="start", all=True)]
    ['(F)']
    """
    solver = _solver(chain, switch, None if after is None else str(after), bool(neutral))
    if slack is None and max_solutions is not None and not all:
        slack = sys.maxsize
    limits = _options.limits(max_length, time) | {
        "all": bool(all),
        "slack": _options.optional("slack", slack),
        "max_solutions": _options.optional("max_solutions", max_solutions, 1),
    }
    return _solution.listed(solver._search(state, "solved", limits, None), solver.puzzle)


def check(
    scramble: StateLike,
    solution: str | Alg,
    puzzle: PuzzleLike = None,
    *,
    niss: bool = False,
    time: float = 0.5,
    threads: int | None = None,
    memory: int | str | None = None,
    cache: bool | FilePath = True,
) -> Check:
    """Say whether `solution` solves `scramble`, what it leaves, and what its stages are.

    `time` is the seconds for the optimal length of each stage; 0 searches for none. With `niss`,
    round brackets in the solution hold moves on the inverse.

    >>> check("[R U R', D] F", "F'", time=0).unsolved[0].kind
    'corner'
    """
    start = State(scramble, puzzle)
    model = start.puzzle
    moves = str(Alg(solution, model, niss=niss))
    options = _options.settings("htm", None, threads, memory) | _options.limits(time=time)
    with listening(_native.Events(), None) as tick:
        fields = _native.check(start._native, moves, options, _folder(cache), tick)
    unsolved = tuple(
        Unsolved(kind=it["kind"], misplaced=tuple(it["misplaced"]), twisted=tuple(it["twisted"]))
        for it in fields["unsolved"]
    )
    stages = tuple(
        CheckedStage(**it | {"moves": written(it["moves"], model)}) for it in fields["stages"]
    )
    return Check(
        solved=fields["solved"],
        counts=fields["counts"],
        unsolved=unsolved,
        method=fields["method"],
        stages=stages,
    )


def insert(
    scramble: StateLike, skeleton: str | Alg, *, niss: bool = False, time: float | None = None
) -> Insertions:
    """Complete a fewest-moves skeleton with the insertions that give the shortest solution.

    The skeleton is face turns, and may leave up to twelve pieces.

    >>> insert("[R U R', D] F", "F'").length
    9
    """
    start = State(scramble)
    model = start.puzzle
    moves = str(Alg(skeleton, model, niss=niss))
    with listening(_native.Events(), None) as tick:
        fields = _native.insert(start._native, moves, _options.limits(time=time), tick)
    return Insertions(
        skeleton=written(fields["skeleton"], model),
        insertions=tuple(
            Insertion(**it | {"moves": written(it["moves"], model)}) for it in fields["insertions"]
        ),
        solution=written(fields["solution"], model),
        length=fields["length"],
    )
