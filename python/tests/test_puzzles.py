import math
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

import twistle
from twistle import Alg, Group, InputError, Note, Picture, Puzzle, State

PANCAKES = Path(__file__).parents[2] / "puzzles" / "pancakes.toml"
FORMATS = "facelets net reid cubies coordinates cycles bitboard geometry rank packed nissy speffz"


def test_orders_are_the_known_ones():
    assert twistle.order("R U2 D' B D'") == 1260
    assert twistle.order("") == 1
    assert (twistle.order("x"), twistle.order("x", sense="any-rotation")) == (4, 1)
    assert twistle.order("R U", "2x2x2") == 15
    assert twistle.order("F8 F7", PANCAKES) == 8


def test_an_explanation_has_the_cycles_behind_the_order():
    why = Alg("R U").explain()
    assert why.order == math.lcm(*(cycle.repeats for cycle in why.cycles)) == 105
    assert {"corner", "edge"} <= {cycle.kind for cycle in why.cycles}
    assert "105" in str(why)


def test_work_on_sequences():
    alg = Alg("[R, U2] M")
    assert list(alg) == ["R", "U2", "R'", "U2", "M"]
    assert len(alg) == 5
    assert (alg.count(), alg.count("qtm"), alg.count("stm")) == (6, 8, 5)
    assert State(alg + alg.invert()) == State()
    assert Alg("R L R'").simplify() == "L"
    assert Alg("R U").mirror() == "L' U'"
    assert "F" + Alg("R") + Alg("U") == "F R U"
    assert State(Alg("R U") * -2) == State("U' R' U' R'")
    assert State(Alg("(R U)") + "x3") == State("R U x'")
    assert len(Alg("R U") * 10**12) == 2 * 10**12
    assert not Alg("R") * 0
    assert {Alg("RU"): 1}["R U"] == 1


@pytest.mark.parametrize(
    ("text", "options", "meant"),
    [
        ("r u", {"lowercase": "face"}, "R U"),
        ("r u", {"lowercase": "wide"}, "Rw Uw"),
        ("r u", {"lowercase": "slice"}, "2R 2U"),
        ("(F) R", {"niss": True}, "R F'"),
    ],
)
@pytest.mark.filterwarnings("ignore:moves on the inverse")
def test_reading_options_last_beyond_the_reading(text, options, meant):
    assert State(text, **options) == State(Alg(text, **options) * 1) == State(meant)


@pytest.mark.parametrize("format", [*FORMATS.split(), "kpuzzle", "moves"])
def test_every_format_reads_back(format):
    state = State("R U F' D2")
    assert State(state.to(format), format=format) == state


def test_face_order():
    up, right, front, down, left, back = (str(State("R U"))[i : i + 9] for i in range(0, 54, 9))
    assert State(up + left + front + right + back + down, face_order="ULFRBD") == State("R U")


def test_notes_are_warnings_at_the_callers_line():
    with pytest.warns(Note, match="lowercase='face'") as caught:
        twistle.order("r u")
    assert (caught[0].message.code, caught[0].filename) == ("all-lowercase", __file__)
    with pytest.warns(Note) as caught:
        assert State("y").to("rank") == "0"
    assert caught[0].message.code == "holding-lost"


def test_errors_carry_the_code_and_the_place():
    with pytest.raises(ValueError, match="character 5") as caught:
        twistle.order("R U Q")
    assert (caught.value.code, caught.value.span) == ("unknown-move", (4, 5))
    stickers = list(str(State()))
    stickers[7], stickers[19] = stickers[19], stickers[7]
    with pytest.raises(InputError) as caught:
        State("".join(stickers))
    assert (caught.value.code, sorted(caught.value.stickers)) == ("flipped-edge", [7, 19])
    with pytest.raises(OSError, match=r"missing\.toml") as caught:
        Puzzle("no/missing.toml")
    assert caught.value.code == "io"


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: Puzzle.from_definition("name = 3"), "definition"),
        (lambda: State(State("R", "2x2x2"), "3x3x3"), "definition"),
        (lambda: State().apply(Alg("R", "2x2x2")), "definition"),
        (lambda: State("R", format="nonsense"), "syntax"),
        (lambda: State("R", "skewb").to("rank"), "unsupported"),
        (lambda: Alg("R").order("nonsense"), "syntax"),
        (lambda: (Alg("R U") * 10**9).expand(), "too-large"),
        (lambda: Picture(width=-1), "syntax"),
        (lambda: Picture().save("cube.gif"), "syntax"),
        (lambda: twistle.scramble(seed=2**64), "too-large"),
    ],
)
def test_bad_input(call, code):
    with pytest.raises(InputError) as caught:
        call()
    assert caught.value.code == code


def test_puzzles_and_states_are_values():
    assert {Puzzle("333"), Puzzle()} == {Puzzle("3x3")}
    assert Puzzle.from_definition(PANCAKES.read_text()) == Puzzle(PANCAKES)
    assert len({State("R4"), State(), State("y"), State(puzzle="2x2x2")}) == 3
    for value in (State("R"), State("R", "picture-cube"), Alg("R", "skewb")):
        assert eval(repr(value), vars(twistle)) == value
    with pytest.raises(TypeError, match="list"):
        State(["R"])


def test_groups():
    assert Group().size == 43_252_003_274_489_856_000
    assert Group(["R U"]).size == 105
    group = Group("R U")
    assert (group.reaches("[R, U]"), group.reaches("F")) == (True, False)
    assert {(it.kind, len(it.places)) for it in group.orbits} == {("corner", 6), ("edge", 7)}


def test_distances():
    table = twistle.distances(moves="R2,U2")
    assert (table.counts, table.complete) == ((1, 2, 2, 2, 2, 2, 1), True)
    assert table.farthest == (State("(R2 U2)3"),)
    assert not twistle.distances(max_length=2).complete


def test_scrambles_make_the_seeded_states():
    states = list(twistle.random_states(3, PANCAKES, seed=5))
    assert [State(alg) for alg in twistle.scrambles(3, PANCAKES, seed=5)] == states
    assert len(set(states)) == 3
    with pytest.warns(Note, match="random moves"):
        assert len(twistle.scramble("4x4x4", seed=1)) > 20


def test_pictures(tmp_path):
    assert ET.fromstring(State("R")._repr_svg_()).tag.endswith("svg")
    picture = Picture("R", view="3d", scheme={"U": "#123456"}, caption="<b>", width=80)
    assert "#123456" in picture._repr_svg_()
    assert "<b>" in "".join(ET.fromstring(picture.svg()).itertext())
    picture.save(tmp_path / "cube.png")
    png = (tmp_path / "cube.png").read_bytes()
    assert (png[1:4], int.from_bytes(png[16:20], "big")) == (b"PNG", 80)
    assert str(Picture(grey="U5")).count("U") == 8
    assert len(Picture(steps="R U").svg()) > 2 * len(Picture().svg())
    assert "\x1b[" in Picture().text(color=True)


def test_a_state_has_an_order():
    state = twistle.State("R U")
    assert twistle.order(str(state)) == twistle.order(state) == 105
    with pytest.raises(twistle.InputError, match="no single order"):
        twistle.order(twistle.State("Rw U", "4x4x4"))


def test_states_and_sequences_are_arrays_of_pieces():
    state, cube = twistle.State("R"), twistle.Puzzle()
    assert state.pieces[:8] == twistle.Alg("R").permutation[:8] == (4, 1, 2, 0, 7, 5, 6, 3)
    assert state.twists[:8] == twistle.Alg("R").twists[:8] == (2, 0, 0, 1, 1, 0, 0, 2)
    assert twistle.State.from_pieces(state.pieces, state.twists) == state
    assert cube.orbits[1] == twistle.PuzzleOrbit(kind="edge", places=range(8, 20), orientations=2)
    assert cube.labels[8] == "UR"
    for pieces, code in [([1, 0, *range(2, 26)], "parity"), ([-1] * 26, "unknown-piece")]:
        with pytest.raises(twistle.InputError) as caught:
            twistle.State.from_pieces(pieces)
        assert caught.value.code == code


def test_hints_name_arguments():
    with pytest.warns(twistle.Note, match="scheme={'U': 'yellow', 'D': 'white', 'R': 'orange'"):
        twistle.Picture("z2", view="top", mask="oll")
    with pytest.raises(twistle.InputError, match="add puzzle='megaminx'"):
        twistle.Alg("R++ D--")
