"""Random states and scrambles."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from . import _native, _options
from ._alg import Alg, written
from ._errors import tell
from ._progress import idle
from ._puzzle import PuzzleLike, puzzle_of
from ._scrambler import Scrambler
from ._solver import shared
from ._state import State, wrapped


def random_states(
    count: int, puzzle: PuzzleLike = None, *, seed: int | None = None
) -> Iterator[State]:
    """Yield uniformly random states. A seed gives the same ones in every release."""
    model = puzzle_of(puzzle)
    source = _native.RandomStates(model._native, _options.seed(seed))
    return (wrapped(source.draw(), model) for _ in range(_options.whole("count", count)))


def scrambles(
    count: int,
    puzzle: PuzzleLike = None,
    *,
    seed: int | None = None,
    memory: int | str | None = None,
    uniform: bool = False,
    event: str | None = None,
    subset: str | None = None,
    moves: str | Iterable[object] | None = None,
    depth: int | None = None,
) -> Iterator[Alg]:
    """Yield scrambles for the states of `random_states`.

    If the puzzle's random states are too far to solve optimally, these are random moves, and a
    `Note` with the code `not-uniform` says so. With `uniform` the fast method solves them instead.
    `memory` is a cap, as for a `Solver`. The last four settings are those of a `Scrambler`.
    """
    if any(choice is not None for choice in (event, subset, moves, depth)):
        run = Scrambler(
            event, subset=subset, moves=moves, depth=depth, puzzle=puzzle, seed=seed, memory=memory
        )
        return (next(run).alg for _ in range(_options.whole("count", count)))
    model, each = puzzle_of(puzzle), range(_options.whole("count", count))
    cap = _options.size(memory)
    source = _native.scramble_source(model._native, _options.seed(seed), cap, uniform, idle)
    if isinstance(source, _native.RandomStates):
        # With one thread a seed gives the same moves too, and not only the same states.
        solver = shared(model, None if source.are_quick_to_solve() else "fast", False, 1, cap)
        targets = (wrapped(source.draw(), model) for _ in each)
        return (written(str(solver.solve("solved", target=it)), model) for it in targets)
    note = f"a random state of {model.name} is too far to solve, so these are random moves"
    tell([("not-uniform", note)])
    return (written(source.draw(), model) for _ in each)


def scramble(
    puzzle: PuzzleLike = None,
    *,
    seed: int | None = None,
    memory: int | str | None = None,
    uniform: bool = False,
    event: str | None = None,
    subset: str | None = None,
    moves: str | Iterable[object] | None = None,
    depth: int | None = None,
) -> Alg:
    """Return one of `scrambles`."""
    run = scrambles(
        1,
        puzzle,
        seed=seed,
        memory=memory,
        uniform=uniform,
        event=event,
        subset=subset,
        moves=moves,
        depth=depth,
    )
    return next(run)
