"""Reaching a cluster, and keeping it fed."""

from __future__ import annotations

import itertools
import logging
import os
import signal
import uuid
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TypeVar

from .. import _options
from .._errors import Error, FileError, InputError, tell
from ._source import Item
from ._worker import USUAL_MEMORY, JobSpec, solve_part

try:
    import dask.config
    import locket
    from dask.system import CPU_COUNT
    from distributed import Client, KilledWorker, LocalCluster, as_completed
    from distributed.system import MEMORY_LIMIT
except ImportError as error:
    raise ImportError("twistle.cluster needs Dask: pip install 'twistle[cluster]'") from error

Tag = TypeVar("Tag")

# The parts that are submitted for each thread, so that none waits for the driver.
_AHEAD = 4
_LEAST_AHEAD = 32
_SECONDS_BETWEEN_COUNTS = 5
_LOOPBACK = "127.0.0.1"
# With no dashboard to show it, Dask's watching of itself only takes time from the searches.
_LEAN = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.system-monitor.interval": "10s",
}


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other drivers out of a folder. The lock ends with the process."""
    lock = locket.lock_file(str(folder / "lock"), timeout=0)
    try:
        lock.acquire()
    except locket.LockError:
        raise FileError(f"another run is writing to {folder}", "io") from None
    try:
        yield
    finally:
        lock.release()


def memory_share(workers: int) -> int:
    """Return the memory for each local worker. Together they get at most half the machine's."""
    return int(min(USUAL_MEMORY, MEMORY_LIMIT // max(4, 2 * workers)))


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def local(workers: int, threads: int | None) -> Iterator[Client]:
    """Start a cluster that listens only on loopback, and has no dashboard."""
    with (
        dask.config.set(_LEAN),
        LocalCluster(
            n_workers=workers,
            threads_per_worker=threads or max(1, CPU_COUNT // workers),
            memory_limit=0,
            host=_LOOPBACK,
            dashboard_address=f"{_LOOPBACK}:0",
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.ERROR,
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        # A terminal sends Ctrl-C to the workers too, but ending them is the driver's job.
        client.run(_ignore_ctrl_c)
        yield client


@contextmanager
def remote(scheduler: object) -> Iterator[Client]:
    """Reach a scheduler by its address, its file or its cluster object. A client is left open."""
    if isinstance(scheduler, Client):
        yield scheduler
        return
    is_file = isinstance(scheduler, os.PathLike) or str(scheduler).endswith(".json")
    if is_file and not Path(str(scheduler)).exists():
        tell([("waiting", f"waiting for a scheduler to write {scheduler}")])
    try:
        place = {"scheduler_file": str(scheduler)} if is_file else {"address": scheduler}
        client = Client(**place, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Error(f"cannot reach the scheduler at {scheduler}: {error}", "cluster") from error
    with client:
        yield client


def chosen(
    scheduler: object, workers: int | None, threads: int | None, memory: int | None
) -> tuple[AbstractContextManager[Client], int | None]:
    """Return the cluster that a job's arguments ask for, not yet started, and each solver's cap."""
    if scheduler is not None and (workers, threads) != (None, None):
        raise InputError("workers and threads are for a local cluster, not a scheduler", "syntax")
    if scheduler is not None:
        return remote(scheduler), memory
    count = _options.optional("workers", workers, 1) or 1
    return local(count, _options.optional("threads", threads, 1)), memory or memory_share(count)


def solve_parts(
    client: Client,
    spec: JobSpec,
    parts: Iterator[tuple[Tag, list[Item]]],
    work: Callable[[JobSpec, list[Item]], tuple[bytes, set[tuple[str, str]]]] = solve_part,
) -> Generator[tuple[Tag, bytes], None, None]:
    """Yield each part's tag and results, as they finish. Dask redoes what a lost worker had."""
    tags: dict[str, Tag] = {}
    running, recount, ahead = as_completed(loop=client.loop), 0.0, _LEAST_AHEAD
    told: set[tuple[str, str]] = set()
    try:
        if not client.nthreads():
            tell([("waiting", "the scheduler has no workers yet; waiting for them")])
        while True:
            if monotonic() >= recount:
                ahead = max(_LEAST_AHEAD, _AHEAD * sum(client.nthreads().values()))
                recount = monotonic() + _SECONDS_BETWEEN_COUNTS
            for tag, items in itertools.islice(parts, max(0, ahead - len(tags))):
                key = f"twistle-{uuid.uuid4().hex}"
                tags[key] = tag
                running.add(client.submit(partial(work, spec, items), key=key))
            if not tags:
                return
            future = next(running)
            results, notes = future.result()
            future.release()
            tell(notes - told)
            told |= notes
            yield tags.pop(future.key), results
    except Exception as error:
        is_lost = isinstance(error, CancelledError | KilledWorker | OSError)
        if isinstance(error, Error) or not (is_lost or client.status != "running"):
            raise
        message = f"the cluster failed, and the same command will go on from here: {error!r}"
        raise Error(message, "cluster") from error
    finally:
        for future in list(running.futures):
            future.release()
        running.clear()
