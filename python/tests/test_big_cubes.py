import subprocess
from pathlib import Path

import pytest

from twistle import InputError, Puzzle, Solver, State

CUBE = Puzzle("4x4x4")
SCRAMBLE = "(Rw U2 F' Uw L D2 Fw' R B U' Rw2 D F2 Uw' B2 L')7"
COMMAND = Path(__file__).parents[2] / "target/debug/twistle"


def test_a_scrambled_big_cube_is_solved_in_steps():
    # An unoptimized module takes minutes to build the tables, so Cargo's command caches them.
    if COMMAND.exists():
        words = [COMMAND, "solve", "-p", "4x4x4", "--memory", "200MB", SCRAMBLE]
        subprocess.run(words, capture_output=True, check=True)
    solution = Solver(CUBE, memory="200MB").solve(SCRAMBLE)
    assert State(f"{SCRAMBLE} {solution}", CUBE).is_solved
    assert solution.length <= 50
    assert solution.steps[-1].name == "3x3x3"


def test_too_little_memory_is_refused():
    with pytest.raises(InputError, match="needs a memory cap of"):
        Solver(CUBE, method="fast", memory="40MB").solve(SCRAMBLE)
