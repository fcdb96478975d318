//! The Square-1, against a plain model of two rings of letters.

use std::collections::HashMap;

use twistle::draw::Scene;
use twistle::{ErrorCode, Format, Limits, Method, Metric, Puzzle, RandomStates, Solver};

use super::solve;

/// Twelve wedges a layer, and whether the equator is flipped.
type Rings = ([u8; 24], bool);

const SOLVED: Rings = (*b"AAbCCdEEfGGhiJJkLLmNNoPP", false);

fn play((mut wedges, is_flipped): Rings, word: &str) -> Option<Rings> {
    let Some((top, bottom)) = word.trim_matches(['(', ')']).split_once(',') else {
        let is_legal =
            [(11, 0), (5, 6), (23, 12), (17, 18)].iter().all(|&(a, b)| wedges[a] != wedges[b]);
        wedges[6..18].rotate_left(6);
        return is_legal.then_some((wedges, !is_flipped));
    };
    for (layer, turn) in wedges.chunks_mut(12).zip([top, bottom]) {
        layer.rotate_right(turn.parse::<i32>().unwrap().rem_euclid(12) as usize);
    }
    Some((wedges, is_flipped))
}

fn solves(moves: &str) -> bool {
    moves.split_whitespace().try_fold(SOLVED, play) == Some(SOLVED)
}

fn square() -> Puzzle {
    Puzzle::named("sq1").unwrap()
}

fn solver(method: Method, metric: Metric) -> Solver {
    Solver::builder(&square()).method(method).metric(metric).build().unwrap()
}

#[test]
fn the_counts_by_distance_are_the_published_ones() {
    let counts = |metric| {
        Solver::builder(&square()).metric(metric).distances(&Limits::default().max_length(4))
    };
    assert_eq!(counts(Metric::Htm).unwrap().counts(), [1, 64, 78, 2496, 2929]);
    // Mike Masonjones, 2005.
    assert_eq!(counts(Metric::Slash).unwrap().counts(), [1, 64, 1153, 17_050, 235_144]);
}

#[test]
fn lengths_by_the_wcas_count_are_those_of_breadth_first_search() {
    let pairs = (-5..=6).flat_map(|top| (-5..=6).map(move |bottom| format!("({top},{bottom})")));
    let words = Vec::from_iter(pairs.chain(["/".into()]));
    let (mut seen, mut level) = (HashMap::from([(SOLVED, ())]), vec![(SOLVED, String::new())]);
    let solvers = [Method::Optimal, Method::Fast].map(|method| solver(method, Metric::Htm));
    for distance in 0..=6 {
        for (_, moves) in level.iter().step_by(level.len().div_ceil(150)) {
            for solver in &solvers {
                let solution = solve(solver, &square(), moves);
                assert_eq!((solution.length(), solution.is_optimal()), (distance, true), "{moves}");
                assert!(solves(&format!("{moves} {solution}")), "{moves}");
            }
        }
        // Two pairs in a row are one.
        let next = |(rings, moves): &(Rings, String)| {
            let words = &words[if moves.ends_with(')') || distance == 6 { 144 } else { 0 }..];
            Vec::from_iter(
                words.iter().filter_map(|it| Some((play(*rings, it)?, format!("{moves} {it}")))),
            )
        };
        level = level.iter().flat_map(next).filter(|it| seen.insert(it.0, ()).is_none()).collect();
    }
}

#[test]
fn random_states_take_few_slashes_and_the_optimal_method_no_more() {
    let [fast, optimal] =
        [Method::Fast, Method::Optimal].map(|method| solver(method, Metric::Slash));
    let (puzzle, limits, mut slashes) = (square(), Limits::default(), 0);
    for (at, state) in RandomStates::seeded(&puzzle, 1).unwrap().take(200).enumerate() {
        let scramble = fast.scramble_for(&state, &limits).unwrap();
        let solution = fast.solve(&state, &limits).unwrap().solution().unwrap();
        assert!(solves(&format!("{scramble} {solution}")));
        assert_eq!(solution.length(), solution.to_string().matches('/').count());
        slashes += solution.length();
        if at < 10 {
            let best = optimal.solve(&state, &limits).unwrap().solution().unwrap();
            assert!(best.length() <= solution.length() && solves(&format!("{scramble} {best}")));
        }
    }
    assert!(slashes <= 2280, "{slashes}");
}

#[test]
fn known_cases_take_their_known_slashes() {
    let optimal = solver(Method::Optimal, Metric::Slash);
    // The layers exchanged, the equator flipped, and a pair alone.
    for (moves, slashes) in [("/ (6,6) /", 2), ("/ (6,0) / (6,0) / (6,0)", 3), ("(2,-1)", 0)] {
        assert_eq!(solve(&optimal, &square(), moves).length(), slashes, "{moves}");
    }
    let state = square().parse_state("(1,0) / (3,0) / (0,3) /").unwrap();
    let list = optimal.solve(&state, &Limits::default().all()).unwrap().solution().unwrap();
    // Either of the first two slashes may exchange the layers.
    assert!(list.list().len() >= 4);
    assert!(list.list().iter().all(|alg| solves(&format!("(1,0) / (3,0) / (0,3) / {alg}"))));
}

#[test]
fn lengths_between_unsolved_states_are_those_of_breadth_first_search() {
    let pairs = (-5..=6).flat_map(|top| (-5..=6).map(move |bottom| format!("({top},{bottom})")));
    let words = Vec::from_iter(pairs.chain(["/".into()]));
    let optimal = solver(Method::Optimal, Metric::Htm);
    // The second target cannot be slashed.
    for target in ["/ (3,3) / (1,2)", "(1,0) / (3,0) / (2,0) / (1,0)"] {
        let rings = target.split(' ').try_fold(SOLVED, play).unwrap();
        let (mut seen, mut level) =
            (HashMap::from([(rings, ())]), vec![(rings, target.to_owned())]);
        let to = square().parse_state(target).unwrap();
        for distance in 0..=5 {
            for (_, moves) in level.iter().step_by(level.len().div_ceil(60)) {
                let from = square().parse_state(moves).unwrap();
                let outcome = optimal.solve_to(&from, &to, &Limits::default()).unwrap();
                assert_eq!(outcome.solution().unwrap().length(), distance, "{moves}");
            }
            let next = |(rings, moves): &(Rings, String)| {
                let after = |it| Some((play(*rings, it)?, format!("{moves} {it}")));
                let is_pair_due = distance < 5 && (distance == 0 || moves.ends_with('/'));
                let words = words[if is_pair_due { 0 } else { 144 }..].iter();
                Vec::from_iter(words.map(String::as_str).filter_map(after))
            };
            level =
                level.iter().flat_map(next).filter(|it| seen.insert(it.0, ()).is_none()).collect();
        }
    }
}

#[test]
fn a_far_target_is_reached_and_a_part_of_a_shortest_way_is_shortest() {
    let [fast, optimal] =
        [Method::Fast, Method::Optimal].map(|method| solver(method, Metric::Slash));
    let states = Vec::from_iter(RandomStates::seeded(&square(), 1).unwrap().take(2));
    let way = |solver: &Solver, from, to| {
        solver.solve_to(from, to, &Limits::default()).unwrap().solution().unwrap()
    };
    assert_eq!(states[0].play(way(&fast, &states[0], &states[1]).alg()).unwrap(), states[1]);

    let whole = optimal.solve(&states[0], &Limits::default()).unwrap().solution().unwrap();
    let part = String::from_iter(whole.to_string().split_inclusive('/').take(8));
    let target = states[0].play(&square().parse_alg(&part).unwrap()).unwrap();
    assert_eq!(way(&optimal, &states[0], &target).length(), 8);
}

#[test]
fn the_notation_is_read_as_people_write_it() {
    let read =
        |text: &str| square().parse_alg(text).map(|alg| alg.to_string()).map_err(|it| it.code());
    for (text, written) in [
        ("(1, 0)/(-3,+3)/", "(1,0) / (-3,3) /"),
        ("1,0/ 9,\u{2212}6 // a comment", "(1,0) / (-3,6)"),
        ("(1,0)//(0,1)", "(1,0) / / (0,1)"),
        ("((3,0) /)2 [(1,0): /]", "((3,0) /)2 [(1,0): /]"),
    ] {
        assert_eq!(read(text).as_deref(), Ok(written));
    }
    for text in ["(1)", "(1,0", "R U", "10 /", "(1,0,2)", "(1,0)2"] {
        assert_eq!(read(text), Err(ErrorCode::Syntax), "{text}");
    }
    let alg = square().parse_alg("(1,0) (2,3) / (0,0) / (1,-3) / (6,5)").unwrap();
    assert_eq!(square().simplify(&alg).unwrap().to_string(), "(4,0) / (6,5)");
    assert_eq!(
        square().invert(&alg).unwrap().to_string(),
        "(6,-5) / (-1,3) / (0,0) / (-2,-3) (-1,0)"
    );
    let counts = square().count(&alg).unwrap();
    assert_eq!((counts.htm(), counts.slash()), (7, 3));
}

#[test]
fn colors_are_written_and_read_back_in_any_shape() {
    let puzzle = square();
    for state in RandomStates::seeded(&puzzle, 2).unwrap().take(50) {
        let state = state.play(&puzzle.parse_alg("(1,2)").unwrap()).unwrap();
        for format in [Format::Stickers, Format::Facelets, Format::Kpuzzle] {
            assert_eq!(puzzle.parse_state(state.write(format).unwrap().value()).unwrap(), state);
        }
        // A body and a sticker for each of 40 stickers and the equator's two, and the two cuts.
        assert_eq!(Scene::new(&state).to_svg().matches("<path").count(), 86);
    }
    let typed = "U = YRB yb KBO YO YOG YG YGR YR\nD = DF DFR DR DRB DB DBL DL DLF\nE = square";
    assert!(puzzle.parse_state(typed).unwrap().is_solved());
    for (old, new, code) in [
        ("YO ", "YW ", ErrorCode::UnknownPiece),
        ("YO ", "YG ", ErrorCode::DuplicatePiece),
        ("YO ", "", ErrorCode::StickerCount),
        ("E = square", "", ErrorCode::Syntax),
    ] {
        assert_eq!(puzzle.parse_state(&typed.replace(old, new)).unwrap_err().code(), code);
    }
}
