"""The job that finds the algorithms of a set. Its items are the names of the cases."""

from __future__ import annotations

import json as jsonlib
import threading
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from .. import Alg, CaseSet, CaseSolver, Error, FileError, InputError, Puzzle, __version__, _options
from .._cases import case_limits, case_of
from .._errors import NoSolutionError, escape, file_error
from .._options import FilePath
from .._progress import idle
from .._puzzle import PuzzleLike
from ._job import Summary, _folder
from ._parts import Parts, count_and_digest, replacing
from ._source import Item
from ._worker import JobSpec, worker_caps

_SETTINGS = ("metric", "moves", "costs")
_PARTS = 64

_lock = threading.Lock()
_solvers: list[tuple[JobSpec, CaseSolver]] = []
"""The one solver of a worker's process, whose search all its parts share."""


def _solver(spec: JobSpec) -> CaseSolver:
    with _lock:
        if not _solvers or _solvers[0][0] != spec:
            _solvers.clear()
            options, (threads, memory) = spec.options, worker_caps(spec)
            cases = CaseSet(puzzle=Puzzle.from_definition(options["puzzle"]), **options["set"])
            settings = {name: options[name] for name in _SETTINGS}
            _solvers.append((spec, CaseSolver(cases, **settings, threads=threads, memory=memory)))
        return _solvers[0][1]


def solve_part(spec: JobSpec, items: list[Item]) -> tuple[bytes, set[tuple[str, str]]]:
    """Return a line of JSON for each case."""
    solver, lines = _solver(spec), []
    for item in items:
        try:
            result = solver._native.solve(item.text, spec.options["limits"], idle)
        except NoSolutionError as error:
            result = {"error": {"code": error.code, "message": f"{item.text}: {error}"}}
        lines.append(jsonlib.dumps({"input": item.text, **result}, separators=(",", ":")) + "\n")
    return "".join(lines).encode(), set()


def _plain(result: dict[str, Any]) -> bytes:
    if "error" in result:
        return escape(f"error: {result['error']['message']}\n").encode()
    algorithms = [it.get("commutator", it["moves"]) for it in result["algorithms"]]
    cells = [result["name"], result["setup"], str(result["probability"]), *algorithms]
    return escape("\t".join(cells) + "\n").encode()


def solve_cases(
    cases: CaseSet | FilePath,
    output: FilePath,
    *,
    json: bool = False,
    sheet: FilePath | None = None,
    scheduler: object = None,
    workers: int | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    part_size: int | None = None,
    puzzle: PuzzleLike = None,
    metric: str = "htm",
    moves: str | Iterable[str | Alg] | None = None,
    costs: _options.CostsLike | None = None,
    slack: int = 0,
    max_solutions: int = 100_000,
    max_length: int | None = None,
    time: float | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Summary:
    """Find the algorithms of a set, and write the lines of `twistle cases --solve` to `output`.

    `sheet` also gets a page or a table, as from `CaseSet.sheet`. The other arguments are those of
    `solve_file`, `CaseSolver` and `CaseSolver.solve`. A second call does only what is missing.
    """
    from . import _dask

    cluster, memory = _dask.chosen(scheduler, workers, threads, _options.size(memory))
    part_size = _options.optional("part_size", part_size, 1)
    found = cases if isinstance(cases, CaseSet) else CaseSet(cases, puzzle)
    # A wrong setting is one error here, and not one on each worker.
    settings = CaseSolver(found, metric=metric, moves=moves, costs=costs)._settings
    options = {
        "puzzle": found.puzzle.definition,
        "set": found._definition,
        **{name: settings[name] for name in _SETTINGS},
        "limits": case_limits(slack, max_solutions, max_length, time),
    }
    items = [Item(number, name) for number, name in enumerate(found._names, 1)]
    count, digest = count_and_digest(items)
    size = part_size or -(-count // _PARTS)
    job = {"input": digest, "positions": count, "part_size": size, "options": options}
    files = {"the set's definition": cases, "the costs": costs}
    inputs: dict[str, FilePath | None] = {
        role: path for role, path in files.items() if isinstance(path, Path)
    }
    final = Path(output)
    taken = [Path(path).resolve() for path in (final, *inputs.values()) if path is not None]
    if sheet is not None and Path(sheet).resolve() in taken:
        raise InputError(f"{sheet} is another file of the job; choose another sheet", "syntax")
    try:
        folder = _folder(inputs, final)
        with _dask.locked(folder):
            parts = Parts(folder, job, part_size is not None)
            split = [items[at : at + parts.size] for at in range(0, count, parts.size)]
            missing = [at for at, part in enumerate(split) if parts.read(at, part) is None]
            done = reused = count - sum(len(split[at]) for at in missing)
            if missing:
                spec = JobSpec(__version__, options, memory, False)
                tasks = ((at, split[at]) for at in missing)
                with (
                    cluster as client,
                    closing(_dask.solve_parts(client, spec, tasks, solve_part)) as answers,
                ):
                    for at, answer in answers:
                        parts.write(at, count_and_digest(split[at])[1], answer)
                        done += len(split[at])
                        if progress is not None:
                            progress(done, count)
            lines = b"".join(parts.read(at, part) or b"" for at, part in enumerate(split))
            results = [jsonlib.loads(line) for line in lines.splitlines()]
            if len(results) != count:
                raise FileError(f"{folder} lost a part; run the job again", "io")
            with replacing(final, parts.scratch) as file:
                file.write(lines if json else b"".join(map(_plain, results)))
    except OSError as error:
        if isinstance(error, Error):
            raise
        raise file_error(f"use {error.filename or final}", error) from error
    if sheet is not None:
        listed = (
            found[it["input"]] if "error" in it else case_of(it, found.puzzle) for it in results
        )
        found.sheet(sheet, listed)
    errors = Counter(it["error"]["code"] for it in results if "error" in it)
    return Summary(
        positions=count, solved=count - errors.total(), errors=dict(errors), reused=reused
    )
