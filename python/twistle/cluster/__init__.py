"""Solving a file of positions on a Dask cluster: `pip install twistle[cluster]`.

The `twistle-cluster` command, or `python -m twistle.cluster`, does the same from a shell.
"""

from ._cases import solve_cases
from ._job import Summary, solve_file

__all__ = ["Summary", "solve_cases", "solve_file"]

Summary.__module__ = __name__
