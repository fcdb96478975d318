"""Goals, steps, methods, checks and insertions."""

import pickle

import pytest

import twistle
from twistle import Solver, State

SCRAMBLE = "R' U' F R2 U2 L2 F2 D2 R2 B' U2 L2 B F' R B' F' R' U2 B' R2 U' L' D R' U' F"


def test_a_goal_has_its_published_distances():
    assert twistle.distances(goal="eo-ud").counts == (1, 2, 25, 202, 620, 900, 285, 13)


def test_a_neutral_solution_names_its_colors():
    solver = pickle.loads(pickle.dumps(Solver(goal="cross", neutral=True, cache=False)))
    solution = solver.solve("D R D'  R'  D")
    assert (solution.length, solution.orientation.down) == (0, "white")


def test_a_step_is_listed_as_nissy_does_and_can_be_gone_on_from():
    found = twistle.steps("eo-fb", SCRAMBLE, switch="any", all=True, max_length=5)
    assert (len(found), found.complete) == (14, True)
    assert all(twistle.steps("eo-fb", SCRAMBLE, after=eo).length == 0 for eo in found)
    assert len(twistle.steps("eo-fb", SCRAMBLE, max_solutions=50)) == 50
    with pytest.raises(twistle.InputError, match="undoes"):
        twistle.steps("dr > eo", SCRAMBLE)


def test_a_method_is_recognized_in_its_own_solve():
    solution = twistle.solve(SCRAMBLE, method="roux")
    checked = twistle.check(SCRAMBLE, solution, time=0)
    assert (bool(checked), checked.method) == (True, "roux")
    assert checked.counts["stm"] == solution.length
    assert pickle.loads(pickle.dumps(checked)) == checked
    assert not twistle.check(SCRAMBLE, solution + "R", time=0)


def test_insertions_complete_a_skeleton():
    scramble = "F2 [R U R', D] L B"
    found = twistle.insert(scramble, "B' L' F2")
    assert State(f"{scramble} {found.solution}").is_solved
    assert found.length == 3 + len(found.insertions[0].moves) - found.insertions[0].cancelled
