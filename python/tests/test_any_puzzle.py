import json

import twistle
from twistle import Puzzle, Solver, State


def test_a_uniform_scramble_of_a_large_puzzle_leads_to_its_random_state():
    scramble = twistle.scramble("kilominx", seed=1, memory="32MB", uniform=True)
    assert State(scramble) == next(twistle.random_states(1, "kilominx", seed=1))


def test_an_exported_puzzle_is_solved_from_its_generators():
    text = Puzzle("kilominx").export(moves="U R F")
    assert list(json.loads(text)["generators"]) == ["U", "U'", "R", "R'", "F", "F'"]
    puzzle = Puzzle.from_definition(text)
    state = next(twistle.random_states(1, puzzle, seed=2))
    solution = Solver(puzzle, method="fast", memory="32MB").solve(state)
    assert state.apply(str(solution)).is_solved


def test_the_phases_of_a_solve_are_a_pipeline():
    state = next(twistle.random_states(1, "kilominx", seed=1))
    pipeline = Solver("kilominx", method="fast", memory="32MB").solve(state).pipeline
    assert [phase.orbit for phase in pipeline.phases] == ["corner U_F_L"]
    solution = Solver("kilominx", phases=pipeline, memory="32MB").solve(state)
    assert state.apply(str(solution)).is_solved
