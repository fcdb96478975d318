"""An engine for permutation puzzles: short and shortest solutions, orders, groups and pictures.

>>> import twistle
>>> twistle.order("R U")
105
>>> print(twistle.solve("R U F"))
F' U' R'

`twistle.kociemba` stands in for the `kociemba` package, `twistle.arrays` works on NumPy arrays, and
`twistle.cluster` solves files on Dask.
"""

import importlib as _importlib
import typing as _typing

from . import _native, kociemba
from ._alg import Alg, Cycle, Explanation, cost, order, rank
from ._cases import Algorithm, Case, CaseSet, CaseSolver
from ._errors import Error, FileError, InputError, NoSolutionError, Note
from ._group import Distances, Group, Orbit, distances
from ._input import Item, parse_items, read_items
from ._memo import Memo, memo
from ._phases import Phase, Pipeline
from ._picture import Picture
from ._progress import Progress
from ._puzzle import Puzzle, PuzzleOrbit
from ._random import random_states, scramble, scrambles
from ._scan import (
    FittedFaces,
    FoundFace,
    Placement,
    Scan,
    find_face,
    fit_faces,
    scan,
    scan_readings,
)
from ._scrambler import Scramble, Scrambler, event_scramble, events, subsets
from ._solution import Orientation, Solution, Solutions, Step
from ._solver import Solver, solve
from ._state import State
from ._steps import Check, CheckedStage, Insertion, Insertions, Unsolved, check, insert, steps
from ._tables import Table, tables

__version__: str = _native.VERSION

__all__ = [
    "Alg",
    "Algorithm",
    "Case",
    "CaseSet",
    "CaseSolver",
    "Check",
    "CheckedStage",
    "Cycle",
    "Distances",
    "Error",
    "Explanation",
    "FileError",
    "FittedFaces",
    "FoundFace",
    "Group",
    "InputError",
    "Insertion",
    "Insertions",
    "Item",
    "Memo",
    "NoSolutionError",
    "Note",
    "Orbit",
    "Orientation",
    "Phase",
    "Picture",
    "Pipeline",
    "Placement",
    "Progress",
    "Puzzle",
    "PuzzleOrbit",
    "Scan",
    "Scramble",
    "Scrambler",
    "Solution",
    "Solutions",
    "Solver",
    "State",
    "Step",
    "Table",
    "Unsolved",
    "check",
    "cost",
    "distances",
    "event_scramble",
    "events",
    "find_face",
    "fit_faces",
    "insert",
    "kociemba",
    "memo",
    "order",
    "parse_items",
    "random_states",
    "rank",
    "read_items",
    "scan",
    "scan_readings",
    "scramble",
    "scrambles",
    "solve",
    "steps",
    "subsets",
    "tables",
]

# Pickles name a class by its module, and the private modules must stay free to change.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__

if _typing.TYPE_CHECKING:
    from . import arrays as arrays
    from . import cluster as cluster
else:

    def __getattr__(name: str) -> object:
        """Import the modules that need an extra when they are first used."""
        if name in ("arrays", "cluster"):
            return _importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
