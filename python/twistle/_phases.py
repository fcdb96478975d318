"""Methods as lists of phases."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeAlias

from . import _native, _options
from ._stored import Stored


@dataclass(frozen=True)
class Phase(Stored):
    """One search of a method: the moves that it may use, and where it ends.

    It ends at any state that the moves of `subgroup` can solve, or at a `goal` such as `cross`, or
    with neither at the solved state. Moves are lists such as `"U D R2"`.

    >>> from twistle import Solver
    >>> phase = Phase("orient edges", "U D R L F B").into_subgroup("U D R L F2 B2")
    >>> print(Solver(phases=phase).solve("F R"))
    R' F
    """

    name: str
    moves: str
    subgroup: str | None = None
    goal: str | None = None
    description: str | None = None
    orbit: str | None = None

    def into_subgroup(self, moves: str) -> Phase:
        """Return this phase, ending at any state that `moves` can solve."""
        return replace(self, subgroup=moves, goal=None, orbit=None)

    def by_insertions(self, piece: str) -> Phase:
        """Return this phase, solving the orbit of a piece such as `"edge UF"` by insertions."""
        return replace(self, subgroup=None, goal=None, orbit=piece)


@dataclass(frozen=True, init=False)
class Pipeline(Stored):
    """A method as a list of phases, for `Solver(phases=...)`.

    - `pool`: the candidates that the first pass keeps between phases. With `time` or `max_length`,
      each further pass doubles it.
    - `inverse`: also solve the inverse of each state.
    - `cancel`: merge moves where two phases meet.
    """

    phases: tuple[Phase, ...]
    pool: int
    inverse: bool
    cancel: bool

    def __init__(
        self,
        phases: Iterable[Phase],
        *,
        pool: int = 16,
        inverse: bool = False,
        cancel: bool = True,
    ) -> None:
        phases = tuple(phases)
        for phase in phases:
            if not isinstance(phase, Phase):
                raise TypeError(f"a pipeline is made of Phases, not of {type(phase).__name__}")
        pool = _options.whole("pool", pool, 1)
        vars(self).update(phases=phases, pool=pool, inverse=bool(inverse), cancel=bool(cancel))

    @staticmethod
    def from_toml(text: str) -> Pipeline:
        """Read a pipeline in the format of the command's `--phases`."""
        return pipeline_of(_native.read_pipeline(text))


def pipeline_of(fields: dict[str, Any]) -> Pipeline:
    """Return the pipeline that the native module has described."""
    return Pipeline([Phase(**phase) for phase in fields.pop("phases")], **fields)


PhasesLike: TypeAlias = Pipeline | Phase | Iterable[Phase] | Mapping[str, Any]


def fields(phases: PhasesLike | None) -> Mapping[str, Any] | None:
    """Return phases as the native module takes them."""
    if phases is None or isinstance(phases, Mapping):
        return phases
    if isinstance(phases, Phase):
        phases = [phases]
    return asdict(phases if isinstance(phases, Pipeline) else Pipeline(phases))
