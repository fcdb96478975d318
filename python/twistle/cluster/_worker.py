"""What runs on a worker."""

from __future__ import annotations

import json
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .. import Error, FileError, InputError, Puzzle, Solver, State, _native, _options
from .. import __version__ as version
from .._errors import tell
from .._state import wrapped
from ._source import Item

SETTINGS = ("method", "metric", "moves", "goal", "auf")
READING = ("format", "face_order", "lowercase", "niss")
USUAL_MEMORY = 4 << 30
# The least cap that a solver takes.
_LEAST_MEMORY = 32_000_000
# The share of a worker's limit that is left for Dask's own growth, and for parts and their results.
_MARGIN = 0.05
# The input that is repeated in the result of a line that is too long.
_EXCERPT = 200


@dataclass(frozen=True)
class JobSpec:
    """What the tasks of a job have in common."""

    version: str
    options: dict[str, Any]
    memory: int | None
    builds_largest_table: bool


class _SolverCache:
    """The one solver of this process, which all its tasks share."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.cached: tuple[JobSpec, Solver] | None = None

    def solver(self, spec: JobSpec) -> Solver:
        with self.lock:
            if self.cached is None or self.cached[0] != spec:
                self.cached = None  # The old table goes before the new one comes.
                self.cached = spec, _prepare(spec)
            return self.cached[1]


_SOLVERS = _SolverCache()


def _memory(asked: int | None, limit: int | None, threshold: float, used: int) -> int | None:
    """Return the solver's cap on a worker that has `used` bytes of its `limit` already.

    Dask pauses the worker at `threshold` times the limit. A table is never given back, so a worker
    that one has paused would never resume.
    """
    if not limit:
        return asked
    room = max(0, int((threshold - _MARGIN) * limit) - used)
    cap = max(_LEAST_MEMORY, min(USUAL_MEMORY, limit // 2, room)) if asked is None else asked
    if cap > room:
        advice = f"ask for at most {room:,}" if room >= _LEAST_MEMORY else "raise the limit"
        message = (
            f"a memory cap of {cap:,} bytes would stall a worker that uses {used:,} and stops at "
            f"{int(threshold * limit):,}; {advice}, or start the workers with --memory-limit 0"
        )
        raise InputError(message, "too-large")
    return cap


def _threshold(worker: Any) -> float:
    """Return the share of its limit at which Dask pauses or ends a worker."""
    import dask.config

    pause = worker.memory_manager.memory_pause_fraction
    terminate = dask.config.get("distributed.worker.memory.terminate")
    return float(min(pause or 1, terminate or 1))


def worker_caps(spec: JobSpec) -> tuple[int, int | None]:
    """Return the threads and the memory of this worker's solver."""
    from distributed import get_worker

    if spec.version != version:
        message = f"a worker has twistle {version}, and the driver has {spec.version}"
        raise Error(message, "cluster")
    worker = get_worker()
    limit, used = worker.memory_manager.memory_limit, worker.monitor.get_process_memory()
    return worker.state.nthreads, _memory(spec.memory, limit, _threshold(worker), used)


def _prepare(spec: JobSpec) -> Solver:
    from distributed import get_worker

    options, (threads, memory) = spec.options, worker_caps(spec)
    solver = Solver(
        Puzzle.from_definition(options["puzzle"]),
        **{name: options[name] for name in SETTINGS},
        face_order=options["face_order"],
        costs=options.get("costs"),
        threads=threads,
        memory=memory,
    )
    if spec.builds_largest_table:
        try:
            solver.build_tables()
        except InputError:
            pass  # This job has no such tables, or no room for them.
        except FileError as error:
            tell([("solver", f"{error}; going on with a smaller table")])
    solver.preload(max_length=options["max_length"])
    get_worker().log_event("twistle", {"action": "tables-loaded"})
    return solver


def _error(details: Mapping[str, object]) -> dict[str, object]:
    return {"error": {name: value for name, value in details.items() if value is not None}}


def _result(ending: _native._Ending) -> Mapping[str, object]:
    if ending[1] is None:
        return ending[0]
    best = ending[1]["best"]
    return _error({**ending[1], "best": best and best["solution"]})


def _refusal(error: InputError) -> dict[str, object]:
    span = error.span and dict(zip(("start", "end"), error.span, strict=True))
    stickers = error.stickers or None
    return _error({"code": error.code, "message": str(error), "span": span, "stickers": stickers})


def solve_part(spec: JobSpec, items: list[Item]) -> tuple[bytes, set[tuple[str, str]]]:
    """Return a line of JSON for each item, and the notes on how they were read."""
    solver, options, lines = _SOLVERS.solver(spec), spec.options, []
    reading, notes = [options[name] for name in READING], set()
    target = State(options["target"], solver.puzzle)
    limits = _options.limits(options["max_length"], options["time"])
    for number, text, place, refusal in items:
        try:
            if refusal is not None:
                raise InputError(refusal[1], refusal[0])
            # A warning would stay in the worker's log, so the notes go back with the results.
            native, told = solver.puzzle._native.read_state(text, *reading)
            notes.update(told)
            result = _result(solver._search(wrapped(native, solver.puzzle), target, limits, None))
        except InputError as error:
            text = text[:_EXCERPT] if error.code == "too-large" else text
            result = _refusal(error)
        origin = {"input": text, "line": number} | ({} if place is None else {"place": place})
        lines.append(json.dumps({**origin, **result}, separators=(",", ":")))
    return "".join(line + "\n" for line in lines).encode(), notes
