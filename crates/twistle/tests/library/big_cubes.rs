use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use twistle::{
    ByteSize, CountMetric, ErrorCode, Event, Limits, Method, Outcome, RandomMoves, Solution,
    Solver, SolverBuilder, State, TableCache,
};

use crate::cube;

/// The tests share their tables, and never get the large ones of the 3x3x3.
fn builder(size: usize) -> SolverBuilder {
    let cache = TableCache::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/big-cubes"));
    Solver::builder(&cube(size))
        .memory(ByteSize::mb(if size == 4 { 150 } else { 400 }))
        .cache(cache)
}

fn fast(size: usize) -> Solver {
    builder(size).method(Method::Fast).build().unwrap()
}

/// Returns a cube after so many random moves, and then in another orientation.
fn scrambled(size: usize, moves: usize, seed: u64) -> State {
    let scrambles = RandomMoves::seeded(&cube(size), seed).unwrap().map(|it| it.to_string());
    let text = Vec::from_iter(scrambles.take(moves.div_ceil(40))).join(" ");
    let mut words: Vec<_> = text.split_whitespace().take(moves).collect();
    words.push(["y0", "x y", "z'"][seed as usize % 3]);
    cube(size).parse_state(&words.join(" ")).unwrap()
}

fn after(state: &State, solution: &Solution) -> State {
    state.apply(&state.puzzle().transform(solution.alg()).unwrap())
}

fn solved(solver: &Solver, state: &State, limits: &Limits) -> Solution {
    let solution = solver.solve(state, limits).unwrap().solution().unwrap();
    assert!(after(state, &solution).is_solved());
    solution
}

#[test]
fn cubes_of_every_kind_of_size_are_solved_by_default_in_named_steps() {
    for (size, most) in [(4, 50), (5, 80), (6, 140), (7, 180), (8, 270), (11, 600)] {
        let solver = builder(size).build().unwrap();
        for seed in 0..2 {
            let solution = solved(&solver, &scrambled(size, 100 * size, seed), &Limits::default());
            assert!(solution.length() <= most && !solution.is_optimal(), "{size}: {solution}");
            let steps: Vec<_> = solution.steps().iter().map(|it| it.alg().to_string()).collect();
            assert!(steps.join(" ").split_whitespace().eq(solution.to_string().split_whitespace()));
            let names = [0, steps.len() - 1].map(|at| solution.steps()[at].name());
            assert_eq!(names, ["stage one axis", "3x3x3"]);
        }
    }
}

#[test]
fn lengths_are_counted_in_the_metric() {
    for size in [4, 5] {
        for metric in crate::cube_metrics() {
            let solver = builder(size).method(Method::Fast).metric(metric).build().unwrap();
            let solution = solved(&solver, &scrambled(size, 300, 1), &Limits::default());
            let counts = cube(size).count(solution.alg()).unwrap();
            let counted = counts.get(metric.name().parse::<CountMetric>().unwrap());
            assert_eq!(counted, solution.length() as u64, "{size} {metric}: {solution}");
        }
    }
}

#[test]
fn any_target_is_reached_and_a_pattern_takes_one_solve() {
    for (size, one_solve) in [(4, 50), (5, 80)] {
        let (solver, random) = (fast(size), |seed| scrambled(size, 300, seed));
        let solid = cube(size).parse_state("x R U2 F' D B2 L' U F2 R' D2").unwrap();
        for (state, target, solves) in [
            (random(1), random(2), 2),
            (random(2), solid.clone(), 1),
            (solid, random(1), 1),
            (cube(size).solved(), random(0), 1),
        ] {
            let outcome = solver.solve_to(&state, &target, &Limits::default()).unwrap();
            let solution = outcome.solution().unwrap();
            assert_eq!(after(&state, &solution), target);
            assert!(solution.length() <= solves * one_solve, "{solution}");
        }
    }
}

#[test]
fn a_short_scramble_gets_its_short_solution() {
    for (size, moves) in [(4, 0), (4, 7), (5, 9), (10, 12), (30, 10)] {
        let solution = solved(&fast(size), &scrambled(size, moves, 1), &Limits::default());
        assert!(solution.length() <= moves, "{size}: {solution}");
    }
    let (state, by_default) = (scrambled(4, 5, 0), builder(4).build().unwrap());
    assert!(solved(&by_default, &state, &Limits::default()).is_optimal());
    let start = scrambled(4, 300, 0);
    let near = start.apply(&cube(4).transform(&"Rw U F2".parse().unwrap()).unwrap());
    for solver in [by_default, fast(4)] {
        assert_eq!(
            solver.solve_to(&start, &near, &Limits::default()).unwrap().to_string(),
            "Rw U F2"
        );
    }
}

#[test]
fn a_bound_is_met_by_wider_passes_and_refuted_only_by_the_optimal_search() {
    let (solver, state) = (fast(4), scrambled(4, 300, 3));
    assert!(solved(&solver, &state, &Limits::default().max_length(43)).length() <= 43);
    let outcome = solver.solve(&state, &Limits::default().max_length(4)).unwrap();
    assert!(matches!(outcome, Outcome::NoneWithinLength { lower_bound: 5, .. }), "{outcome}");
    let hopeless = Limits::default().max_length(30).time(Duration::from_millis(300));
    let outcome = solver.solve(&state, &hopeless).unwrap();
    assert!(matches!(outcome, Outcome::GaveUp { lower_bound: 0, .. }), "{outcome}");
    let stopped = Limits::default().stop_flag(Arc::new(AtomicBool::new(true)));
    let outcome = solver.solve(&state, &stopped).unwrap();
    assert!(matches!(outcome, Outcome::Interrupted { .. }), "{outcome}");
}

#[test]
fn too_little_memory_is_refused_with_a_cap_that_does() {
    let (state, limits) = (scrambled(5, 300, 0), Limits::default());
    let solve = |cap| builder(5).memory(cap).build().unwrap().solve(&state, &limits);
    let error = solve(ByteSize::mb(64)).unwrap_err();
    assert_eq!(error.code(), ErrorCode::TooLarge);
    let message = error.to_string();
    let (_, rest) = message.split_once("a memory cap of ").unwrap();
    assert!(solve(rest.split_once(" for").unwrap().0.parse().unwrap()).is_ok(), "{message}");
}

#[test]
fn the_optimal_method_says_that_a_random_cube_is_beyond_its_reach() {
    let warnings = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&warnings);
    let solver = builder(4).method(Method::Optimal).on_event(move |event| {
        if let Event::Warning(message) = event {
            heard.lock().unwrap().push(message);
        }
    });
    let limits = Limits::default().time(Duration::from_millis(50));
    let outcome = solver.build().unwrap().solve(&scrambled(4, 300, 0), &limits).unwrap();
    assert!(matches!(outcome, Outcome::GaveUp { .. }), "{outcome}");
    assert!(warnings.lock().unwrap()[0].contains("beyond the reach"));
}

#[test]
fn an_impossible_cube_is_refused_with_its_stickers() {
    let solved: Vec<char> = cube(6).solved().to_string().chars().collect();
    let refusal = |swaps: &[(usize, usize)]| {
        let mut stickers = solved.clone();
        swaps.iter().for_each(|&(a, b)| stickers.swap(a, b));
        let error = cube(6).parse_state(&String::from_iter(stickers)).unwrap_err();
        (error.code(), error.stickers().to_vec())
    };
    // An outer X-center of U is exchanged with an inner one of R.
    let (code, stickers) = refusal(&[(7, 36 + 14)]);
    assert!(code == ErrorCode::DuplicatePiece && stickers.iter().any(|it| [7, 50].contains(it)));
    // A flipped wing looks like the other wing of its edge.
    let (code, stickers) = refusal(&[(31, 72 + 1)]);
    assert!(code == ErrorCode::DuplicatePiece && stickers.contains(&31), "{stickers:?}");
    let (code, stickers) = refusal(&[(35, 36), (36, 72 + 5)]);
    assert!(code == ErrorCode::TwistedCorner && stickers.contains(&35), "{stickers:?}");
}

#[test]
fn a_batch_gives_each_cube_all_threads_only_for_a_time_that_it_uses_up() {
    let solver = builder(4).threads(2).method(Method::Fast).build().unwrap();
    let timed = Limits::default().time(Duration::from_secs(1));
    let limits = [Limits::default(), timed.clone(), timed.max_length(45)];
    assert_eq!(limits.map(|it| solver.batch_threads(&it)), [2, 1, 2]);
}
