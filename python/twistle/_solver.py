"""Solvers."""

from __future__ import annotations

import itertools
import os
from collections.abc import Generator, Iterable
from functools import lru_cache
from typing import Any, Literal, overload

from . import _fork, _native, _options, _phases, _solution
from ._alg import Alg
from ._errors import Error, FileError, InputError, tell
from ._options import FilePath
from ._phases import PhasesLike
from ._progress import Listener, emit_warnings, listening
from ._puzzle import Puzzle, PuzzleLike, cube, puzzle_of
from ._queue import Queue
from ._solution import Solution, Solutions
from ._state import State, StateLike
from ._stored import Stored

# The states that `solve_many` reads ahead for each thread, so that a slow one idles no thread.
_AHEAD = 64
_SECONDS_TO_WRITE_MOVES = 60


def _folder(cache: bool | FilePath) -> FilePath | None:
    if not isinstance(cache, bool):
        return cache
    try:
        return _native.user_cache() if cache else None
    except FileError as error:
        tell([("solver", f"{error}; solving from memory")])
        return None


class Solver(Stored):
    """A puzzle, a method, and the tables loaded so far.

    Keep one solver for many states: its pruning tables are built on demand. Threads may share it.
    Its searches release the interpreter lock and stop on Ctrl-C. A pickle holds only its settings.

    - `method`: `fast`, `optimal`, `thistlethwaite`, `beginner`, `cfop`, `roux`, `zz` or `fmc`. The
      default is `fast` where that can do the job, and else `optimal`. `optimal=True` is short for
      `method="optimal"`.
    - `metric`: `htm`, `qtm`, `stm`, `axial`, `axial-qtm`, or the Square-1's `slash`.
    - `moves`: the only moves to use, with their powers, such as `"R,U"` or `["R", "U"]`.
    - `goal`: a partial goal such as `cross`, a mask with `?`, or the `Path` of a file with a mask.
    - `face_order`: the order of the faces in that mask. The default is `URFDLB`.
    - `neutral`: take the best over all colors, slots and axes.
    - `after`: a partial solution to go on from, whose round brackets hold moves on the inverse.
    - `steps`, `switch`: a chain such as `"eo > dr"`, and where it may use the inverse.
    - `auf`: leave a turn of U before and after out of the length.
    - `costs`: minimize the total of `"hands"`, or of prices: text such as `"R2=1.5,U>R=2"`, a
      mapping, or the `Path` of a file.
    - `phases`: a `Pipeline`, a list of phases, or one `Phase`, in place of `moves` and `goal`.
    - `threads`, `memory`: caps. Memory is in bytes, or text such as `"512MB"`.
    - `cache`: the folder for tables. True is the command's folder, and False writes no files.

    >>> Solver(optimal=True).solve("(R U)104")
    <Solution R U: 2 htm, optimal>
    """

    def __init__(
        self,
        puzzle: PuzzleLike = None,
        *,
        method: str | None = None,
        optimal: bool = False,
        metric: str = "htm",
        moves: str | Iterable[str | Alg] | None = None,
        goal: FilePath | None = None,
        face_order: str | None = None,
        neutral: bool = False,
        after: str | Alg | None = None,
        steps: str | None = None,
        switch: str | None = None,
        auf: bool = False,
        costs: _options.CostsLike | None = None,
        phases: PhasesLike | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        cache: bool | FilePath = True,
    ) -> None:
        self._puzzle, self._events = puzzle_of(puzzle), _native.Events()
        settings = _options.settings(metric, moves, threads, memory) | {
            "method": method,
            "optimal": bool(optimal),
            "goal": _options.goal(goal),
            "auf": bool(auf),
            "costs": _options.costs(costs),
            "phases": _phases.fields(phases),
        }
        added = {
            "neutral": bool(neutral) or None,
            "after": None if after is None else str(after),
            "steps": steps,
            "switch": switch,
        }
        # A pickle without these opens in an earlier release.
        settings |= {name: value for name, value in added.items() if value is not None}
        self._native = _native.Solver(
            self._puzzle._native, settings, face_order, _folder(cache), self._events
        )
        self._settings = settings | {
            "face_order": face_order,
            "cache": cache if isinstance(cache, bool) else os.fspath(cache),
        }
        emit_warnings(self._events)
        _fork.solvers.add(self)

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle that it solves."""
        return self._puzzle

    @property
    def method(self) -> str:
        """The method in use."""
        return self._native.method()

    @property
    def metric(self) -> str:
        """The metric of the lengths. Slices among the `moves` make `htm` into `stm`."""
        return self._native.metric()

    @property
    def threads(self) -> int:
        """The most threads that it uses."""
        return self._native.threads()

    def solve(
        self,
        state: StateLike,
        *,
        target: StateLike = "solved",
        max_length: int | None = None,
        time: float | None = None,
        progress: Listener | None = None,
    ) -> Solution:
        """Find moves that take `state` to `target`, or raise `NoSolutionError`.

        Nothing longer than `max_length` is accepted. `time` is a budget in seconds, which the fast
        method uses to keep improving. `progress` gets a `Progress` about 20 times a second, on the
        calling thread; if it raises, the search stops.
        """
        ending = self._search(state, target, _options.limits(max_length, time), progress)
        return _solution.one(ending, self._puzzle)

    def solve_all(
        self,
        state: StateLike,
        *,
        slack: int = 0,
        max_solutions: int = 100_000,
        target: StateLike = "solved",
        max_length: int | None = None,
        time: float | None = None,
        progress: Listener | None = None,
    ) -> Solutions:
        """List every optimal solution, and those up to `slack` moves longer.

        It needs the optimal method. Orders of commuting moves count once.
        """
        limits = _options.limits(max_length, time) | {
            "slack": _options.whole("slack", slack),
            "max_solutions": _options.whole("max_solutions", max_solutions, 1),
        }
        ending = self._search(state, target, limits, progress)
        return _solution.listed(ending, self._puzzle)

    @overload
    def solve_many(
        self,
        states: Iterable[StateLike],
        *,
        target: StateLike = ...,
        max_length: int | None = ...,
        time: float | None = ...,
        progress: Listener | None = ...,
        return_errors: Literal[False] = ...,
    ) -> Generator[Solution, None, None]: ...
    @overload
    def solve_many(
        self,
        states: Iterable[StateLike],
        *,
        target: StateLike = ...,
        max_length: int | None = ...,
        time: float | None = ...,
        progress: Listener | None = ...,
        return_errors: bool,
    ) -> Generator[Solution | Error, None, None]: ...
    def solve_many(
        self,
        states: Iterable[StateLike],
        *,
        target: StateLike = "solved",
        max_length: int | None = None,
        time: float | None = None,
        progress: Listener | None = None,
        return_errors: bool = False,
    ) -> Generator[Solution | Error, None, None]:
        """Solve states on all threads, and yield the solutions in order as they come.

        `states` may be endless, since only a few are read ahead. The limits are for each state. An
        item's `Error` is raised when its turn comes, or with `return_errors` is yielded instead.
        An item that is no state raises `TypeError` in its turn. Closing the generator stops the
        searches.
        """
        if isinstance(states, str | Alg):
            raise TypeError("solve_many takes several states; for one, use solve")
        goal, limits = State(target, self._puzzle), _options.limits(max_length, time)
        return self._stream(states, goal, limits, progress, return_errors)

    def preload(self, *, max_length: int | None = None, progress: Listener | None = None) -> None:
        """Get the tables for solves within `max_length` now and none later, so that none stalls."""
        with listening(self._events, progress) as tick:
            self._native.preload(_options.limits(max_length), tick)

    def build_tables(self, *, progress: Listener | None = None) -> None:
        """Put in the cache the largest tables that fit the memory cap. They are for cubes."""
        with listening(self._events, progress) as tick:
            self._native.build_tables(tick)

    def _search(
        self, state: StateLike, target: StateLike, limits: dict[str, Any], progress: Listener | None
    ) -> _native._Ending:
        start, end = State(state, self._puzzle), State(target, self._puzzle)
        with listening(self._events, progress) as tick:
            return self._native.solve(start._native, end._native, limits, tick)

    def _stream(
        self,
        states: Iterable[StateLike],
        target: State,
        limits: dict[str, Any],
        progress: Listener | None,
        return_errors: bool,
    ) -> Generator[Solution | Error, None, None]:
        queue = Queue(lambda: _native.Pool(self._native, target._native, limits))
        indexes, most = itertools.count(), _AHEAD * self.threads

        def take() -> Solution | Error:
            index = next(indexes)
            try:
                with listening(self._events, progress, is_new=index == 0) as tick:
                    return _solution.one(queue.take(tick), self._puzzle)
            except Error as error:
                if return_errors:
                    return error.with_traceback(None)
                error.args = (f"item {index}: {error}",)
                raise

        try:
            for state in states:
                try:
                    queue.put(State(state, self._puzzle)._native)
                except (InputError, TypeError) as error:
                    queue.put(error)
                while queue and (len(queue) >= most or queue.is_ready()):
                    yield take()
            while queue:
                yield take()
        finally:
            queue.close()

    def _restart(self) -> None:
        _fork.abandon(self._native, self._events)
        self._restore(self._fields())

    def __repr__(self) -> str:
        return f"<Solver for {self._puzzle.name}: {self.method}, {self.metric}>"

    def _fields(self) -> dict[str, Any]:
        return {"puzzle": self._puzzle, **self._settings}

    def _restore(self, fields: dict[str, Any]) -> None:
        Solver.__init__(self, **fields)


@lru_cache(maxsize=4)
def shared(
    puzzle: Puzzle,
    method: str | None,
    optimal: bool,
    threads: int | None,
    memory: int | None = None,
    /,
) -> Solver:
    """Return a solver that outlives a call, so that its tables do."""
    return Solver(puzzle, method=method, optimal=optimal, threads=threads, memory=memory)


def scramble_for(state: State) -> str:
    """Return moves that make exactly `state`."""
    solver = shared(state.puzzle, None, False, None)
    limits = _options.limits(time=None if state.puzzle == cube() else _SECONDS_TO_WRITE_MOVES)
    with listening(solver._events, None) as tick:
        return solver._native.scramble_for(state._native, limits, tick)


def solve(
    state: StateLike,
    puzzle: PuzzleLike = None,
    *,
    method: str | None = None,
    optimal: bool = False,
    target: StateLike = "solved",
    max_length: int | None = None,
    time: float | None = None,
    progress: Listener | None = None,
) -> Solution:
    """Find moves that solve a scramble, or a state in any format.

    A 3x3x3 gets at most 20 moves at once, or with `optimal=True` the fewest. The arguments are
    those of `Solver` and `Solver.solve`. The solver and its tables are kept for the next call.

    >>> print(solve("UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB"))
    R'
    """
    start = State(state, puzzle)
    solver = shared(start.puzzle, method, bool(optimal), None)
    end = State(target, start.puzzle)
    return solver.solve(start, target=end, max_length=max_length, time=time, progress=progress)
