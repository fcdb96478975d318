"""The driver: it splits the input, stores the parts as they finish, and joins them."""

from __future__ import annotations

import json as jsonlib
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .. import Alg, Error, FileError, InputError, Solver, State, __version__, _options
from .._errors import escape, file_error
from .._options import FilePath
from .._puzzle import PuzzleLike
from .._state import StateLike
from .._stored import Stored
from ._parts import Parts, count_and_digest, replacing, stored_digest
from ._source import Item, Source
from ._worker import READING, SETTINGS, JobSpec

# A job with this many positions pays for building the largest table.
_MANY = 1000


@dataclass(frozen=True, kw_only=True)
class Summary(Stored):
    """How a job ended."""

    positions: int
    solved: int
    errors: dict[str, int]
    """The number of the other positions, by error code."""
    reused: int
    """The positions whose results were in the parts of an earlier run."""


def _part_size(count: int, is_slow: bool) -> int:
    """Return a size that gives many workers their share, and each task more work than it costs."""
    least, most = (max(1, min(4, count // 40)), 64) if is_slow else (250, 5000)
    return max(least, min(most, count // 500))


def _plain(result: dict[str, Any]) -> bytes:
    if "error" not in result:
        return f"{result['solution']}\n".encode()
    message = " ".join(result["error"]["message"].splitlines())
    location = result.get("place", f"line {result['line']}")
    return escape(f"error: {location}: {message}\n").encode()


def _join(source: Source, target: Path, parts: Parts, digest: str, json: bool) -> Counter[str]:
    """Write the final file, and count its errors."""
    errors: Counter[str] = Counter()
    with replacing(target, parts.scratch) as file:
        if count_and_digest(source.items())[1] != digest:
            raise InputError(f"{source.path} changed while the job ran", "other-job")
        for index, items in enumerate(source.parts(parts.size)):
            if (lines := parts.read(index, items)) is None:
                raise FileError(f"{parts.folder} lost a part; run the job again", "io")
            results = [jsonlib.loads(line) for line in lines.splitlines()]
            errors.update(result["error"]["code"] for result in results if "error" in result)
            file.write(lines if json else b"".join(map(_plain, results)))
    return errors


def _counted(source: Source, target: Path) -> tuple[Source, int, str]:
    """Return the source as the job for `target` reads it, its number of items, and their digest."""
    stored = stored_digest(_parts_of(target))
    if stored is not None and source.column is None:
        verbatim = replace(source, is_verbatim=True)
        count, digest = count_and_digest(verbatim.items())
        if digest == stored:
            return verbatim, count, digest
    return source, *count_and_digest(source.items(has_notes=True))


def _parts_of(target: Path) -> Path:
    return target.with_name(target.name + ".parts")


def _folder(inputs: dict[str, FilePath | None], target: Path) -> Path:
    """Make the folder for the parts, unless that would lead to the loss of a file."""
    if target.exists() and not target.is_file():
        raise FileError(f"{target} is not a regular file", "io")
    folder = _parts_of(target)
    written = [path for path in (target, folder / "unfinished", folder / "lock") if path.exists()]
    for role, path in inputs.items():
        if path is not None and any(it.samefile(path) for it in written):
            raise InputError(f"{path} is {role}; choose another output", "syntax")
    if target.exists() and target.stat().st_size and not (folder / "job.json").exists():
        raise InputError(f"{target} exists; remove it, or choose another output", "other-job")
    folder.mkdir(exist_ok=True)
    return folder


def solve_file(
    input: FilePath,
    output: FilePath,
    *,
    json: bool = False,
    column: str | int | None = None,
    scheduler: object = None,
    workers: int | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    part_size: int | None = None,
    puzzle: PuzzleLike = None,
    method: str | None = None,
    optimal: bool = False,
    metric: str = "htm",
    moves: str | Iterable[str | Alg] | None = None,
    goal: FilePath | None = None,
    auf: bool = False,
    costs: _options.CostsLike | None = None,
    target: StateLike = "solved",
    max_length: int | None = None,
    time: float | None = None,
    format: str | None = None,
    face_order: str | None = None,
    lowercase: str | None = None,
    niss: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> Summary:
    """Solve the positions in `input`, and write one result a line to `output`.

    Results are stored in the folder `output + ".parts"` as they finish. A second call does only
    what is missing, and refuses parts that were made from other input or options.

    - `json`: write the JSON objects of `twistle solve --json`, and not bare solutions.
    - `column`: as for `read_items`, which finds the positions.
    - `scheduler`: a Dask client, cluster, address, or scheduler file (a `Path`, or a name that ends
      in `.json`). Without one, a local cluster is started, with `workers` processes of `threads`
      threads. A script that does so needs `if __name__ == "__main__":`.
    - `memory`: the cap on each worker's solver.
    - `part_size`: the positions in a part.
    - `progress`: called with the positions done and the total, after each part.

    The other arguments are those of `Solver`, `Solver.solve` and `State`.
    """
    from . import _dask  # Only here, so that the command has its help without Dask.

    cluster, memory = _dask.chosen(scheduler, workers, threads, _options.size(memory))
    part_size = _options.optional("part_size", part_size, 1)

    # A wrong setting is one error here, and not one for each position.
    solver = Solver(
        puzzle,
        method=method,
        optimal=optimal,
        metric=metric,
        moves=moves,
        goal=goal,
        face_order=face_order,
        auf=auf,
        costs=costs,
    )
    reading = dict(zip(READING, (format, face_order, lowercase, bool(niss)), strict=True))
    options = _checked(solver, target, reading, max_length, time)

    final = Path(output)
    source = Source(Path(input), None if puzzle is None else solver.puzzle, column, reading)
    # A goal in a string is a name or a mask.
    inputs = {"the input": input, "the goal": None if isinstance(goal, str) else goal}
    if isinstance(costs, os.PathLike):
        inputs["the costs"] = costs
    if isinstance(puzzle, str | os.PathLike) and solver.puzzle.definition != solver.puzzle.name:
        inputs["the puzzle's definition"] = puzzle
    try:
        source, count, digest = _counted(source, final)
        size = part_size or _part_size(count, solver.method == "optimal" or time is not None)
        job = {"input": digest, "positions": count, "part_size": size, "options": options}
        folder = _folder(inputs, final)
        with _dask.locked(folder):
            parts = Parts(folder, job, part_size is not None)
            missing = {
                index: len(items)
                for index, items in enumerate(source.parts(parts.size))
                if parts.read(index, items) is None
            }
            done = reused = count - sum(missing.values())
            if missing:
                # With no method named, each state of a large puzzle gets the one that suits it.
                asked = options | {"method": "optimal" if optimal else method}
                spec = JobSpec(__version__, asked, memory, count >= _MANY)
                tasks = _tasks(source, parts.size, missing)
                with cluster as client, closing(_dask.solve_parts(client, spec, tasks)) as answers:
                    for (index, items), results in answers:
                        parts.write(index, items, results)
                        done += missing.get(index, 0)
                        if progress is not None:
                            progress(done, count)
            errors = _join(source, final, parts, digest, json)
    except OSError as error:
        if isinstance(error, Error):
            raise
        raise file_error(f"use {error.filename or final}", error) from error
    solved = count - errors.total()
    return Summary(positions=count, solved=solved, errors=dict(errors), reused=reused)


def _checked(
    solver: Solver,
    target: StateLike,
    reading: dict[str, Any],
    max_length: int | None,
    time: float | None,
) -> dict[str, Any]:
    """Return all that changes a job's answers, in the form that is stored."""
    # A scramble or stickers will do for the target, whatever format the positions have.
    any_format: dict[str, Any] = reading | {"format": None}
    end = State(target, solver.puzzle, **any_format)
    if reading["format"] is not None and reading["format"].lower() != "moves":
        end._native.write(reading["format"])  # It raises if the puzzle has no such format.
    if not end.is_solved and (solver.method == "beginner" or solver._settings["goal"]):
        solver.solve(end, target=end)  # It raises the library's refusal.
    options = {
        "puzzle": solver.puzzle.definition,
        **{name: solver._settings[name] for name in SETTINGS},
        "method": solver.method,
        "target": end._fields()["text"],
        "max_length": _options.limits(max_length, time)["max_length"],
        "time": None if time is None else float(time),
        **reading,
    }
    if solver._settings["costs"] is not None:
        # A job without costs keeps the stored form that has no such key.
        options["costs"] = solver._settings["costs"]
    goal, faces = options["goal"], (reading["face_order"] or "URFDLB").upper()
    if goal and faces != "URFDLB" and not solver.puzzle._native.is_goal_name(goal):
        # Parts without this key were solved for the mask as read in the order URFDLB.
        options["mask_face_order"] = faces
    return options


def _tasks(
    source: Source, size: int, missing: dict[int, int]
) -> Iterator[tuple[tuple[int, str], list[Item]]]:
    """Yield the items of each missing part, with its index and their digest."""
    for index, items in enumerate(source.parts(size)):
        if index in missing:
            yield (index, count_and_digest(items)[1]), items
