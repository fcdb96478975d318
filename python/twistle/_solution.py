"""What a solver gives back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import overload

from . import _native
from ._alg import Alg, written
from ._errors import NoSolutionError
from ._phases import Pipeline, pipeline_of
from ._puzzle import Puzzle
from ._stored import Stored


@dataclass(frozen=True, kw_only=True)
class Step(Stored):
    """A part of a solution that does one thing."""

    name: str
    """The method's stage, such as `cross`. Several steps may share it."""
    moves: Alg
    description: str
    """What the step does."""
    goal: str
    """How the cube looks once the stage is over."""
    mask: str | None = None
    """In the beginner's method, that goal as a sticker string with `?` for what does not matter."""


@dataclass(frozen=True, kw_only=True)
class Orientation(Stored):
    """How a color-neutral solution holds the puzzle."""

    rotation: str
    """The rotations that begin the solution. There may be none."""
    down: str | None = None
    """On a 3x3x3, the color of the center that is then down."""
    front: str | None = None


class Solution(Alg):
    """Moves that reach the goal, checked by replaying them. It is an `Alg` that knows more."""

    length: int
    """The length in `metric`. Unlike `len`, it leaves out rotations and AUFs."""
    metric: str
    cost: float | None = None
    """With `costs`, their total."""
    optimal: bool
    """Whether the search proved that no solution is shorter, or with `costs` cheaper."""
    nodes: int
    """The positions that the search generated."""
    seconds: float
    """The time of the search, without building or loading tables."""
    steps: tuple[Step, ...]
    """The steps of a method or a chain that has them."""
    orientation: Orientation | None = None
    """With `neutral`, the colors that were chosen."""
    pipeline: Pipeline | None = None
    """The phases of insertions that the fast method chose, for `Solver(phases=...)`."""
    turns: tuple[Alg, ...]
    """In an axial metric, the moves grouped as they are made together."""

    def __init__(self) -> None:
        raise TypeError("only a solver makes a Solution; use Alg for moves of your own")

    def __repr__(self) -> str:
        proof = ", optimal" if self.optimal else ""
        return f"<Solution {self._text or '(no moves)'}: {self.length} {self.metric}{proof}>"


@dataclass(frozen=True, kw_only=True)
class Solutions(Stored, Sequence[Alg]):
    """A sequence of solutions, the shortest first."""

    algs: tuple[Alg, ...]
    length: int
    """The optimal length."""
    complete: bool
    """False if `max_solutions`, `time` or the memory cap cut the list short."""

    @overload
    def __getitem__(self, index: int) -> Alg: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Alg, ...]: ...
    def __getitem__(self, index: int | slice) -> Alg | tuple[Alg, ...]:
        return self.algs[index]

    def __iter__(self) -> Iterator[Alg]:
        return iter(self.algs)

    def __len__(self) -> int:
        return len(self.algs)


def _solution(record: _native.Record, puzzle: Puzzle) -> Solution:
    solution = Solution.__new__(Solution)
    solution._text, solution._puzzle = record["solution"], puzzle
    solution.length = record["length"]
    solution.metric = record["metric"]
    solution.cost = record.get("cost")
    solution.optimal = record["optimal"]
    solution.nodes = record["nodes"]
    solution.seconds = record["seconds"]
    solution.steps = tuple(
        Step(
            name=step["name"],
            moves=written(step["moves"], puzzle),
            description=step["description"],
            goal=step["goal"],
            mask=step.get("mask"),
        )
        for step in record.get("steps", ())
    )
    if "pipeline" in record:
        solution.pipeline = pipeline_of(record["pipeline"])
    if "orientation" in record:
        solution.orientation = Orientation(**record["orientation"])
    solution.turns = tuple(written(turn, puzzle) for turn in record.get("turns", ()))
    return solution


def _record(ending: _native._Ending, puzzle: Puzzle) -> _native.Record:
    """Return the record that a search ended with, or raise the reason that it has none."""
    if ending[1] is None:
        return ending[0]
    cause = ending[1]
    error = NoSolutionError(cause["message"], cause["code"])
    error.lower_bound = cause["lower_bound"]
    error.best = None if cause["best"] is None else _solution(cause["best"], puzzle)
    raise error


def one(ending: _native._Ending, puzzle: Puzzle) -> Solution:
    """Return the solution that a search ended with, or raise `NoSolutionError`."""
    return _solution(_record(ending, puzzle), puzzle)


def listed(ending: _native._Ending, puzzle: Puzzle) -> Solutions:
    """Do as `one` does, for a search that listed its solutions."""
    record = _record(ending, puzzle)
    algs = tuple(written(moves, puzzle) for moves in record["solutions"])
    return Solutions(algs=algs, length=record["length"], complete=record["complete"])
