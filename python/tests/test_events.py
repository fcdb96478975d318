import itertools

import pytest

import twistle


def test_one_call_gives_a_scramble_and_its_picture():
    assert len(twistle.events()) == 18
    for event in ["222", "555bf", "minx", "pyram", "clock", "sq1"]:
        made = twistle.event_scramble(event)
        assert (made.event, made.uniform) == (event, event not in ("555bf", "minx"))
        assert made.svg == twistle.Picture(str(made), event).svg()
        assert str(made) != str(twistle.event_scramble(event))


def test_a_seed_gives_the_scrambles_of_the_command():
    run = [str(it) for it in itertools.islice(twistle.Scrambler("skewb", seed=7), 2)]
    assert run[0] == str(twistle.event_scramble("SKEWB", seed=7)) == "R' U R B' U' R B L R U R'"
    assert [str(it) for it in twistle.scrambles(2, event="skewb", seed=7)] == run


def test_subgroups_depths_and_sheets():
    assert {"ll", "pll"} <= set(twistle.subsets())
    assert set(str(twistle.scramble(moves="R2,U2", seed=1))) <= set("RU2 ")
    run = twistle.Scrambler(puzzle="2x2x2", depth=4, seed=1)
    made = next(run)
    assert twistle.solve(made.state).length == 4
    sheet = run.sheet([made, "R U"], "<b>")
    assert "<h1>&lt;b&gt;</h1>" in sheet
    assert sheet.count("<svg") == 2
    with pytest.raises(twistle.InputError, match='no event "888"'):
        twistle.event_scramble("888")
    with pytest.raises(twistle.InputError, match="only one of"):
        twistle.Scrambler("333", subset="ll")


def test_the_square_1_blocks_a_slash_and_is_solved():
    state = twistle.State("(2,0)", "square-1")
    assert [str(it) for it in state.legal_moves()] == ["(1,0)", "(-1,0)", "(0,1)", "(0,-1)"]
    for blocked in (lambda: state.apply("/"), lambda: twistle.Alg("(1,0) /", "sq1").order()):
        with pytest.raises(twistle.InputError) as raised:
            blocked()
        assert raised.value.code == "blocked"
    assert twistle.Solver("square-1", metric="slash").solve("(1,0) / (3,3) /").length == 2
    assert str(twistle.solve("UR3+ y2 ALL2- y2", "clock")) == "UR3- y2 ALL2+"
