"""Lists, tables and exports."""

import hashlib
import json
import pickle
import shutil
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

import twistle
from twistle import FileError, InputError, Note, Puzzle, Solver, State, parse_items, read_items
from twistle.cluster import solve_file

ROW = "R++ D-- R-- D++ R++ D++ R-- D-- R++ D-- U'\n"
FILES = {
    "list": "Monday:\n1. R U\n2. R\u2019 Q\n".encode("cp1252"),
    "table": "No\tEvent\tScramble\n1\t222\tR U\n2\t333mbf\tR|F\n3\t333\t\n".encode("utf-16"),
    "wcif": b'{"events": [{"id": "pyram", "rounds": [{"scrambles": ["U b"]}]}]}',
    "megaminx": f'Puzzle;Scramble\nmega;"{ROW * 7}"\n'.encode(),
}
QUICK = {"puzzle": "2x2x2", "optimal": True, "moves": "R,U", "memory": "32MB"}


def order_or_code(item):
    try:
        return str(item.alg().order())
    except InputError as error:
        return error.code


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_read_as_the_command_reads_it(tmp_path, name):
    path = tmp_path / name
    path.write_bytes(FILES[name])
    words = [sys.executable, "-m", "twistle", "order", "--json", "--input", path]
    lines = subprocess.run(words, capture_output=True, check=False).stdout.splitlines()
    expected = [
        (it["input"], it["line"], it.get("place"), it.get("order") or it["error"]["code"])
        for it in map(json.loads, lines)
    ]
    with pytest.warns(Note):
        items = list(read_items(path, moves_only=True))
    assert expected
    assert [(it.text, it.line, it.place, order_or_code(it)) for it in items] == expected


def test_an_item_has_its_puzzle_and_its_reading():
    table = "Event,Scramble,Other\n222,r u,F\n"
    with pytest.warns(Note, match="2x2x2"):
        (item,) = parse_items(table, lowercase="face")
    assert (item.puzzle, item.state()) == (Puzzle("2x2x2"), State("R U", "2x2x2"))
    assert pickle.loads(pickle.dumps(item)).alg() == "R U"
    with pytest.warns(Note, match="as was asked"):
        (item,) = parse_items(table, "4x4x4", column="other")
    assert (item.puzzle.name, item.text) == ("4x4x4", "F")


def test_a_file_that_cannot_be_read_raises_at_once(tmp_path):
    with pytest.raises(FileError, match="missing"):
        read_items(tmp_path / "missing")
    with pytest.raises(InputError, match="PDF"):
        parse_items(b"%PDF-1.7")
    with pytest.raises(InputError, match="the column argument") as caught:
        parse_items("Id,First,Second\n1,R U,F R\n")
    assert caught.value.code == "ambiguous"
    with pytest.raises(TypeError, match="read_items"):
        parse_items(tmp_path)


def test_a_goal_file_has_any_encoding(tmp_path):
    path = tmp_path / "goal.txt"
    path.write_text("# the top\r\nUUUU" + "?" * 20, encoding="utf-16")
    solver = Solver("2x2x2", goal=path, moves="R,U", memory="32MB")
    assert solver.solve("R U") == "U' R'"


def test_the_cluster_job_reads_a_table(tmp_path):
    source, output = tmp_path / "in.csv", tmp_path / "out.txt"
    source.write_text('No;Scramble;Other\n1;R U;U\n2;U2;"1) R\n2) U"\n3;R;\n')
    solve_file(source, output, column="other", threads=1, **QUICK)
    empty = "error: line 5: column 3 (Other) is empty"
    assert output.read_text().splitlines() == ["U'", "R'", "U'", empty]


def test_a_job_that_took_each_line_for_a_position_resumes(tmp_path):
    """The pinned job, as it would be for a file whose title the library skips."""
    shutil.copytree(Path(__file__).with_name("cluster-version-1"), tmp_path, dirs_exist_ok=True)
    source, folder = tmp_path / "in.txt", tmp_path / "out.txt.parts"
    source.write_text("Scrambles\nR Q\nR2\n")
    for name, lines in [
        ("job.json", "1 {}\n2 R Q\n3 R2\n"),
        ("00000000.jsonl", "1 {}\n2 R Q\n"),
    ]:
        old, new = (hashlib.sha256(lines.format(it).encode()) for it in ("R U", "Scrambles"))
        stored = (folder / name).read_bytes()
        assert old.hexdigest().encode() in stored
        (folder / name).write_bytes(stored.replace(*(it.hexdigest().encode() for it in (old, new))))
    with warnings.catch_warnings():
        warnings.simplefilter("error", twistle.Note)
        assert solve_file(source, tmp_path / "out.txt", scheduler="none", **QUICK).reused == 3


def test_the_cluster_job_overwrites_no_input(tmp_path):
    source, goal = tmp_path / "in.txt", tmp_path / "goal.txt"
    source.write_text("R\n")
    goal.write_text("UUUU" + "?" * 20)
    with pytest.raises(InputError, match="is the goal"):
        solve_file(source, goal, goal=goal, **QUICK)


def test_a_row_keeps_its_other_columns_if_that_is_asked_for():
    table = "Who,,2,Scramble\nAda,x,y,R U\n"
    (item,) = twistle.parse_items(table, keep_columns=True)
    assert item.columns == {"Who": "Ada", "2": "x", "3": "y", "Scramble": "R U"}
    assert next(twistle.parse_items(table)).columns is None
