"""Time `twistle.arrays.apply` and NumPy's indexing on the same rows and moves."""

import argparse
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twistle import arrays

Way = Callable[[], NDArray[Any]]


def best_time(way: Way) -> float:
    """Return the shortest of five runs, in seconds."""
    times = []
    for _ in range(5):
        start = time.perf_counter()
        way()
        times.append(time.perf_counter() - start)
    return min(times)


def compare(job: str, ours: Way, theirs: list[Way]) -> None:
    """Print our time beside that of NumPy's fastest way, once all give the same rows."""
    if not all(np.array_equal(ours(), way()) for way in theirs):
        raise SystemExit(f"{job}: the rows differ")
    own, other = best_time(ours), min(map(best_time, theirs))
    print(f"| {job} | {1000 * own:.1f} ms | {1000 * other:.1f} ms | {other / own:.2f} |")


def measure(puzzle: str, count: int) -> None:
    """Compare one move for all rows, and a move of its own for each."""
    rows = np.resize(arrays.random(1000, puzzle, seed=1), (count, 6 * int(puzzle[0]) ** 2))
    permutations = arrays.permutations(puzzle)
    names, table = list(permutations), np.stack(list(permutations.values()))
    choices = np.random.default_rng(1).integers(len(names), size=count)
    compare(
        f"{puzzle}, one move",
        lambda: arrays.apply(rows, names[0], puzzle),
        [lambda: rows[:, table[0]], lambda: rows.take(table[0], axis=1)],
    )
    compare(
        f"{puzzle}, a move for each row",
        lambda: arrays.apply(rows, names, puzzle, choices=choices),
        [lambda: np.take_along_axis(rows, table[choices], axis=1)],
    )


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1_000_000, help="the rows")
    args = parser.parse_args()
    print("| Job | twistle | NumPy | Ratio |")
    for puzzle in ("3x3x3", "5x5x5"):
        measure(puzzle, args.count)


if __name__ == "__main__":
    main()
