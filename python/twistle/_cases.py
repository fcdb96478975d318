"""Algorithm sets."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, overload

from . import _fork, _native, _options
from ._alg import Alg, written
from ._errors import InputError, file_error
from ._options import FilePath
from ._progress import Listener, emit_warnings, idle, listening
from ._puzzle import Puzzle, PuzzleLike, puzzle_of
from ._solver import _folder
from ._state import State, StateLike
from ._stored import Stored


@dataclass(frozen=True, kw_only=True)
class Algorithm(Stored):
    """An algorithm for a case."""

    moves: Alg
    """The moves, with any AUF before and after."""
    length: int
    """The length without the AUFs."""
    cost: float
    """What those moves cost. With no costs, it is the length."""
    commutator: Alg | None
    """In a set of 3-cycles, the moves as `[A: [B, C]]`."""


@dataclass(frozen=True, kw_only=True)
class Case(Stored):
    """One case of a set, up to AUF."""

    name: str
    setup: Alg
    """Moves that make it from the solved puzzle."""
    probability: float
    algorithms: tuple[Algorithm, ...] = ()
    """From a `CaseSolver`, its algorithms, the cheapest first."""
    complete: bool = True
    """False if `max_solutions`, `time` or the memory cap cut that list short."""


def case_of(record: Mapping[str, Any], puzzle: Puzzle) -> Case:
    """Return the case of a record, which is the command's JSON."""
    algorithms = (
        Algorithm(
            moves=written(it["moves"], puzzle),
            length=it["length"],
            cost=it["cost"],
            commutator=written(it["commutator"], puzzle) if "commutator" in it else None,
        )
        for it in record.get("algorithms", ())
    )
    return Case(
        name=record["name"],
        setup=written(record["setup"], puzzle),
        probability=record["probability"],
        algorithms=tuple(algorithms),
        complete=record.get("complete", True),
    )


def _record(case: Case) -> dict[str, Any]:
    algorithms = [
        vars(it) | {"moves": str(it.moves), "commutator": it.commutator and str(it.commutator)}
        for it in case.algorithms
    ]
    return vars(case) | {"setup": str(case.setup), "algorithms": algorithms}


class CaseSet(Stored, Sequence[Case]):
    """The cases of an algorithm set, without the solved one. Index it by number or by name.

    `name` is `f2l`, `oll`, `pll`, `coll`, `cmll`, `zbll`, `1lll`, `cll`, `eg1`, `eg2`,
    `corner-cycles`, `edge-cycles`, `wing-cycles`, `x-center-cycles`, `t-center-cycles`, or the
    `Path` of a TOML file. With a `start` it is a title.

    - `start`: a goal that the set's states meet, sequences as in `"<U, R U R'>"`, or `any`.
    - `goal`: what its algorithms reach. The default is the solved state.
    - `auf`: whether turns of U before and after are free. By default they are, where they can be.
    - `names`: names for cases, each with an algorithm that solves it.
    - `buffers`, `letters`: for the sets of cycles, as for `memo`.

    >>> pll = CaseSet("pll")
    >>> len(pll), pll.identify("M2 U M2 U2 M2 U M2").name
    (21, 'H')
    """

    def __init__(
        self,
        name: FilePath | None = None,
        puzzle: PuzzleLike = None,
        *,
        start: str | None = None,
        goal: FilePath | None = None,
        auf: bool | None = None,
        names: Mapping[str, str | Alg] | None = None,
        buffers: str | None = None,
        letters: str | None = None,
        memory: int | str | None = None,
    ) -> None:
        fields: dict[str, Any] = {"name": name}
        if isinstance(name, os.PathLike):
            fields = _native.read_set(_native.read_text(name, 16 << 20))
            fields["name"] = fields["name"] or Path(name).stem
        given = {
            "start": start,
            "goal": _options.goal(goal),
            "auf": auf,
            "names": None if names is None else {key: str(alg) for key, alg in names.items()},
            "buffers": buffers,
            "letters": letters,
        }
        self._definition = fields | {key: it for key, it in given.items() if it is not None}
        self._memory = _options.size(memory)
        model = None if puzzle is None else puzzle_of(puzzle)
        native = None if model is None else model._native
        self._native = _native.CaseSet(self._definition, native, self._memory, idle)
        self._puzzle = puzzle_of(self._native.puzzle()) if model is None else model
        self._names = self._native.names(None)

    @property
    def name(self) -> str:
        """The set's name."""
        return self._native.name()

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle of its cases."""
        return self._puzzle

    def select(self, name: str) -> tuple[Case, ...]:
        """Return the case with this name, or else the cases of the subset, such as ZBLL's `T 1`."""
        return tuple(self[it] for it in self._native.names(name))

    def identify(self, state: StateLike) -> Case | None:
        """Return the case of a state, or None if it is solved up to AUF.

        A state outside the set raises `NoSolutionError`.
        """
        name = self._native.identify(State(state, self._puzzle)._native)
        return None if name is None else self[name]

    def svg(self, case: Case | str) -> str:
        """Return a picture of a case, with what does not matter greyed."""
        return self._native.svg(self._name_of(case))

    def sheet(self, path: FilePath, cases: Iterable[Case] | None = None, *, most: int = 5) -> None:
        """Write a page to print, or a table if the name ends in `.csv`.

        `cases` are by default all, without algorithms. A page shows up to `most` of each case.
        """
        records = [_record(case) for case in (self if cases is None else cases)]
        is_csv = Path(path).suffix.lower() == ".csv"
        text = self._native.sheet(records, is_csv, _options.whole("most", most))
        try:
            Path(path).write_bytes(text.encode())
        except OSError as error:
            raise file_error(f"write {path}", error) from error

    def _name_of(self, case: Case | str) -> str:
        names = self._native.names(case.name if isinstance(case, Case) else case)
        if len(names) > 1:
            raise InputError(f"{case!r} is a subset of {len(names)} cases; use select", "syntax")
        return names[0]

    @overload
    def __getitem__(self, index: int | str) -> Case: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Case, ...]: ...
    def __getitem__(self, index: int | str | slice) -> Case | tuple[Case, ...]:
        if isinstance(index, slice):
            return tuple(self[name] for name in self._names[index])
        name = self._name_of(index) if isinstance(index, str) else self._names[index]
        return case_of(self._native.record(name, idle), self._puzzle)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"<CaseSet {self.name}: {len(self)} cases>"

    def _fields(self) -> dict[str, Any]:
        return {"puzzle": self._puzzle, "memory": self._memory, **self._definition}

    def _restore(self, fields: dict[str, Any]) -> None:
        CaseSet.__init__(self, **fields)


def case_limits(
    slack: int, max_solutions: int, max_length: int | None, time: float | None
) -> dict[str, Any]:
    """Return the limits of the search for one case."""
    return _options.limits(max_length, time) | {
        "slack": _options.whole("slack", slack),
        "max_solutions": _options.whole("max_solutions", max_solutions, 1),
    }


class CaseSolver(Stored):
    """Finds the algorithms of a set. Its cases share one search, so keep it for all of them.

    The arguments are those of `Solver`. `costs` rank the algorithms of each case.

    >>> print(CaseSolver("oll", moves="R,U,F", costs="hands").solve("45").algorithms[0].length)
    6
    """

    def __init__(
        self,
        cases: CaseSet | FilePath,
        *,
        metric: str = "htm",
        moves: str | Iterable[str | Alg] | None = None,
        costs: _options.CostsLike | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        cache: bool | FilePath = True,
    ) -> None:
        self._cases = cases if isinstance(cases, CaseSet) else CaseSet(cases)
        self._events = _native.Events()
        settings = _options.settings(metric, moves, threads, memory)
        settings["costs"] = _options.costs(costs)
        self._native = _native.CaseSolver(
            self._cases._native, settings, _folder(cache), self._events
        )
        self._settings = settings | {
            "cache": cache if isinstance(cache, bool) else os.fspath(cache)
        }
        emit_warnings(self._events)
        _fork.solvers.add(self)

    @property
    def cases(self) -> CaseSet:
        """The set that it solves."""
        return self._cases

    def solve(
        self,
        case: Case | str,
        *,
        slack: int = 0,
        max_solutions: int = 100_000,
        max_length: int | None = None,
        time: float | None = None,
        progress: Listener | None = None,
    ) -> Case:
        """Return a case with its shortest algorithms and those up to `slack` moves longer.

        `max_solutions` keeps the cheapest. A case with none raises `NoSolutionError`.
        """
        name = self._cases._name_of(case)
        limits = case_limits(slack, max_solutions, max_length, time)
        with listening(self._events, progress) as tick:
            return case_of(self._native.solve(name, limits, tick), self._cases.puzzle)

    def solve_all(
        self,
        *,
        slack: int = 0,
        max_solutions: int = 100_000,
        max_length: int | None = None,
        time: float | None = None,
        progress: Listener | None = None,
    ) -> Iterator[Case]:
        """Yield every case with its algorithms, as `solve` finds them."""
        limits = case_limits(slack, max_solutions, max_length, time)
        for name in self._cases._names:
            with listening(self._events, progress) as tick:
                record = self._native.solve(name, limits, tick)
            yield case_of(record, self._cases.puzzle)

    def solve_state(
        self,
        state: StateLike,
        *,
        slack: int = 0,
        max_solutions: int = 100_000,
        max_length: int | None = None,
        time: float | None = None,
        progress: Listener | None = None,
    ) -> Case | None:
        """Do as `solve` does for a state's case, with the AUFs that this state needs."""
        start = State(state, self._cases.puzzle)._native
        limits = case_limits(slack, max_solutions, max_length, time)
        with listening(self._events, progress) as tick:
            record = self._native.solve_state(start, limits, tick)
        return None if record is None else case_of(record, self._cases.puzzle)

    def _restart(self) -> None:
        _fork.abandon(self._native, self._events)
        self._restore(self._fields())

    def __repr__(self) -> str:
        return f"<CaseSolver for {self._cases.name}>"

    def _fields(self) -> dict[str, Any]:
        return {"cases": self._cases, **self._settings}

    def _restore(self, fields: dict[str, Any]) -> None:
        CaseSolver.__init__(self, **fields)
