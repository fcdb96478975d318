"""Scrambles for events and for training."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from . import _native, _options
from ._alg import Alg, written
from ._picture import Picture
from ._progress import idle
from ._puzzle import Puzzle, PuzzleLike, puzzle_of
from ._solver import _folder
from ._state import State


@dataclass(frozen=True)
class Scramble:
    """Moves, and the picture of the state that they make. It prints as the moves."""

    alg: Alg
    event: str | None
    """The id of the event, if it is for one."""
    uniform: bool
    """Whether the state is uniformly random among those that were asked for."""

    @property
    def state(self) -> State:
        """The state that the moves make."""
        return State(self.alg)

    @property
    def picture(self) -> Picture:
        """The picture of that state."""
        return Picture(self.state)

    @property
    def svg(self) -> str:
        """That picture, as an SVG element."""
        return self.picture.svg()

    def __str__(self) -> str:
        return str(self.alg)


@lru_cache(maxsize=24)
def _opened(
    options: tuple[tuple[str, object], ...], puzzle: Puzzle | None, cache: bool | str
) -> tuple[_native.Scrambler, Puzzle, str | None, bool]:
    """Return a scrambler that outlives a call, so that its tables do, and its description."""
    model = None if puzzle is None else puzzle._native
    native = _native.Scrambler(dict(options), model, _folder(cache), idle)
    name, event, uniform = native.describe()
    return native, puzzle or Puzzle(name), event, uniform


class Scrambler:
    """An endless iterator of scrambles. Give an event, or a subset, or moves, a depth or both.

    - `event`: one of `events()`. These follow the WCA's rules, but only TNoodle may be used at an
      official competition.
    - `subset`: uniform states of one of `subsets()`, such as `ll` or `pll`.
    - `moves`: uniform states of all that these moves make, in these moves.
    - `depth`: states that are exactly so many moves from solved, in `metric`.
    - `puzzle`: by default that of the event or the subset, or the 3x3x3.
    - `seed`: gives the same states in every release. The default is the system's secure generator.
    - `time`: the seconds that one scramble may take. `memory` and `cache` are as for a `Solver`.

    >>> len(str(next(Scrambler("skewb"))).split())
    11
    """

    def __init__(
        self,
        event: str | None = None,
        *,
        subset: str | None = None,
        moves: str | Iterable[object] | None = None,
        depth: int | None = None,
        metric: str | None = None,
        puzzle: PuzzleLike = None,
        seed: int | None = None,
        time: float | None = None,
        memory: int | str | None = None,
        cache: bool | _options.FilePath = True,
    ) -> None:
        names = _options.names(moves)
        options = {
            "event": event,
            "subset": subset,
            "moves": None if names is None else tuple(names),
            "depth": _options.optional("depth", depth),
            "metric": metric,
            "memory": _options.size(memory),
        }
        self._seed = _options.seed(seed)
        self._time: float | None = _options.limits(time=time)["time"]
        self._numbers = itertools.count()
        given = None if puzzle is None else puzzle_of(puzzle)
        folder = cache if isinstance(cache, bool) else os.fspath(cache)
        opened = _opened(tuple(options.items()), given, folder)
        self._native, self._puzzle, self._event, self._uniform = opened

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle that is scrambled."""
        return self._puzzle

    def __iter__(self) -> Scrambler:
        return self

    def __next__(self) -> Scramble:
        moves = self._native.scramble(self._seed, next(self._numbers), self._time, idle)
        return Scramble(written(moves, self._puzzle), self._event, self._uniform)

    def sheet(self, scrambles: Iterable[Scramble | Alg | str], title: str | None = None) -> str:
        """Return a page of HTML to print, with up to 1,000 scrambles and their pictures."""
        if isinstance(scrambles, str):
            raise TypeError("scrambles must be a list of them, not one str")
        # One too many is enough for the error, even if they are endless.
        return self._native.sheet([str(it) for it in itertools.islice(scrambles, 1001)], title)


def event_scramble(event: str, *, seed: int | None = None) -> Scramble:
    """Return a scramble and its picture for an event such as `333` or `sq1`.

    >>> event_scramble("clock").svg[:4]
    '<svg'
    """
    return next(Scrambler(event, seed=seed))


def events() -> dict[str, str]:
    """Return the id and the name of each event."""
    return dict(_native.scramble_events())


def subsets() -> list[str]:
    """Return the names of the subsets that a `Scrambler` takes."""
    return _native.scramble_subsets()
