import csv
import json
import pickle

import pytest

import twistle
from twistle import Alg, CaseSet, CaseSolver, InputError, NoSolutionError, Solver, State


def test_a_set_is_a_sequence_of_named_cases():
    pll = CaseSet("PLL")
    assert (len(pll), pll[0].name, pll["t"].probability) == (21, "Aa", 1 / 18)
    assert pll.identify(pll["Gc"].setup + "U").name == "Gc"
    assert pll.identify("U") is None
    assert pll.svg("H").startswith("<svg")
    with pytest.raises(NoSolutionError):
        pll.identify("R")
    with pytest.raises(InputError, match="no case"):
        pll["Q"]
    assert CaseSet("eg1").puzzle.name == "2x2x2"


def test_a_file_defines_a_set_and_a_pickle_keeps_it(tmp_path):
    path = tmp_path / "ocll.toml"
    path.write_text("start = 'f2l+eo'\ngoal = 'oll'\n[names]\n'=Sune' = \"R U R' U R U2 R'\"")
    solver = pickle.loads(pickle.dumps(CaseSolver(path, moves="R,U", costs="hands", cache=False)))
    solved = list(solver.solve_all(max_solutions=1))
    assert (solver.cases.name, len(solved), solved[0].algorithms[0].length) == ("ocll", 7, 7)
    solver.cases.sheet(tmp_path / "sheet.csv", solved)
    with (tmp_path / "sheet.csv").open(newline="") as file:
        assert next(csv.DictReader(file))["name"] == "'=Sune"


def test_a_state_and_a_3_cycle_get_algorithms_that_solve_them():
    scramble = Alg("R2 U R U R' U' R' U' R' U R' U")
    case = CaseSolver("pll", moves="R,U", cache=False).solve_state(scramble)
    assert State(scramble + case.algorithms[0].moves).is_solved
    cycle = CaseSolver(CaseSet("corner-cycles", buffers="UBL"), cache=False).solve("BC")
    assert State(cycle.setup + cycle.algorithms[0].commutator).is_solved
    assert twistle.memo(cycle.setup, buffers="UBL").corners == "BC"


def test_memos_cover_big_cubes():
    memo = twistle.memo("2R2", "4x4x4", buffers="DFr")
    assert (memo.orbits["wings"], memo.corners, memo.parity) == ("AI SI", "", False)


def test_costs_and_commutators():
    solution = Solver(optimal=True, moves="R,U", costs={"U2": 7, "R'": 1.5}).solve("U2 R")
    assert (str(solution), solution.cost) == ("R' U U", 3.5)
    assert twistle.solve("R").cost is None
    assert twistle.cost("R U R'", "hands") < twistle.cost("B U B'", "hands")
    assert Alg("R U R' U'").commutator() == "[R, U]"
    assert Alg("R").commutator() is None
    with pytest.raises(InputError, match="negative"):
        Solver(costs="R=-1")


def test_a_cluster_solves_a_set_and_goes_on_from_its_parts(tmp_path):
    distributed = pytest.importorskip("distributed")
    from twistle.cluster import solve_cases

    output, sheet = tmp_path / "out.jsonl", tmp_path / "sheet.html"
    with distributed.Client(
        processes=False, n_workers=1, threads_per_worker=1, dashboard_address=None, memory_limit=0
    ) as client:
        options = {"json": True, "moves": "R,U", "scheduler": client, "part_size": 8}
        summary = solve_cases("pll", output, **options, sheet=sheet)
        assert (summary.solved, summary.errors) == (4, {"unreachable": 17})
        (tmp_path / "out.jsonl.parts" / "00000002.jsonl").unlink()
        assert solve_cases("pll", output, **options).reused == 16
    results = [json.loads(line) for line in output.read_text().splitlines()]
    assert [it["name"] for it in results if "name" in it] == ["H", "Ua", "Ub", "Z"]
    assert sheet.read_text().count("<svg") == 21
