use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use proptest::prelude::*;
use twistle::{
    ByteSize, ErrorCode, Limits, Method, Outcome, Phase, Pipeline, Puzzle, RandomStates, Solution,
    Solver, State, TableCache, Transform,
};

use crate::{cube, random_states, seeded, small_solver};

fn solver(puzzle: &Puzzle, phases: impl Into<Pipeline>, threads: usize) -> Solver {
    let builder = Solver::builder(puzzle).memory(ByteSize::mib(200)).threads(threads);
    builder.phases(phases).build().unwrap()
}

fn solved(solver: &Solver, state: &State, limits: &Limits) -> Solution {
    let solution = solver.solve(state, limits).unwrap().solution().unwrap();
    let steps: Vec<_> = solution.steps().iter().map(|step| step.alg().to_string()).collect();
    assert!(steps.join(" ").split_whitespace().eq(solution.to_string().split_whitespace()));
    assert_eq!(solution.to_string().split_whitespace().count(), solution.length());
    solution
}

fn after(state: &State, solution: &Solution) -> State {
    state.apply(&state.puzzle().transform(solution.alg()).unwrap())
}

fn four_phases() -> Pipeline {
    Pipeline::new([
        Phase::new("orient edges", "U D R L F B").into_subgroup("U D R L F2 B2"),
        Phase::new("orient corners", "U D R L F2 B2").into_subgroup("U D R2 L2 F2 B2"),
        Phase::new("reduce", "U D R2 L2 F2 B2").into_subgroup("U2 D2 R2 L2 F2 B2"),
        Phase::new("finish", "U2 D2 R2 L2 F2 B2"),
    ])
}

/// Returns each state's distance from the nearest of `goals`, with every power of a move as one.
fn distances(puzzle: &Puzzle, goals: Vec<State>, moves: &[&str]) -> HashMap<State, usize> {
    let powers = |name: &&str| {
        let turn = puzzle.transform(&name.parse().unwrap()).unwrap();
        (1..i64::try_from(turn.order()).unwrap()).map(move |power| turn.pow(power))
    };
    let steps: Vec<Transform> = moves.iter().flat_map(powers).collect();
    let mut distances: HashMap<_, _> = goals.iter().map(|goal| (goal.clone(), 0)).collect();
    let mut queue = VecDeque::from(goals);
    while let Some(state) = queue.pop_front() {
        let distance = distances[&state] + 1;
        for next in steps.iter().map(|step| state.apply(step)) {
            distances.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    distances
}

/// Makes puzzles of two orbits, one with twists, and perhaps with identical pieces.
fn small_puzzle() -> impl Strategy<Value = Puzzle> {
    let shuffled = |places: std::ops::Range<usize>| Just(Vec::from_iter(places)).prop_shuffle();
    let step = (shuffled(0..3), shuffled(3..7), prop::collection::vec(0..3_u8, 3));
    let labels = prop::sample::select(vec![
        ["d", "e", "f", "g"],
        ["d", "d", "e", "f"],
        ["d", "d", "e", "e"],
    ]);
    (prop::collection::vec(step, 3), labels).prop_filter_map(
        "a move does nothing",
        |(steps, labels)| {
            let builder = Puzzle::builder("random").orbit("corner", &["a", "b", "c"], 3);
            let mut builder = builder.orbit("edge", &labels, 1);
            for (name, (corners, edges, twists)) in ["A", "B", "C"].into_iter().zip(steps) {
                builder = builder.two_way_move(
                    name,
                    &[corners, edges].concat(),
                    &[twists, vec![0; 4]].concat(),
                );
            }
            builder.build().ok()
        },
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_phase_reaches_a_subgroup_as_soon_as_breadth_first_search_does(
        puzzle in small_puzzle(),
        generators in 1..=2_usize,
    ) {
        let (moves, solved) = (["A", "B", "C"], puzzle.solved());
        let subgroup = distances(&puzzle, vec![solved], &moves[..generators]).into_keys().collect();
        let mut expected = Vec::from_iter(distances(&puzzle, subgroup, &moves));
        expected.sort_by_cached_key(|(state, _)| state.to_string());
        let phase = Phase::new("reduce", "A B C").into_subgroup(moves[..generators].join(" "));
        let [cold, preloaded] = [(); 2].map(|()| solver(&puzzle, phase.clone(), 1));
        preloaded.preload(&Limits::default());
        for (state, distance) in expected.iter().step_by(expected.len() / 20 + 1) {
            let [a, b] = [&cold, &preloaded]
                .map(|solver| solver.solve(state, &Limits::default()).unwrap().solution().unwrap());
            prop_assert_eq!((a.length(), a.to_string()), (*distance, b.to_string()));
        }
    }
}

#[test]
fn the_kilominx_is_solved_from_its_definition_and_a_list_of_phases() {
    let kilominx =
        Puzzle::from_definition(include_str!("../../../../puzzles/kilominx.toml")).unwrap();
    let phases =
        Pipeline::from_toml(include_str!("../../../../puzzles/kilominx-phases.toml")).unwrap();
    let solver = solver(&kilominx, phases, 2);
    for state in RandomStates::seeded(&kilominx, 1).unwrap().take(3) {
        let solution = solved(&solver, &state, &Limits::default());
        assert!(after(&state, &solution).is_solved() && solution.length() <= 30, "{solution}");
    }
}

#[test]
fn pools_joins_and_the_inverse_each_shorten_the_solutions() {
    let total = |pipeline: Pipeline| {
        let solver = solver(&cube(3), pipeline, 2);
        let length = |state: &State| {
            let solution = solved(&solver, state, &Limits::default());
            assert!(after(state, &solution).is_solved() && !solution.is_optimal());
            solution.length()
        };
        random_states(20).iter().map(length).sum::<usize>()
    };
    let plain = four_phases().pool(1);
    let totals =
        [plain.clone().cancel(false), plain, four_phases(), four_phases().inverse(true)].map(total);
    assert!(totals.is_sorted_by(|a, b| a > b), "{totals:?}");
}

#[test]
fn a_pipeline_improves_until_its_bound_is_met_alike_on_any_number_of_threads() {
    let [one, two] = [1, 2].map(|threads| solver(&cube(3), four_phases().pool(1), threads));
    for state in random_states(3) {
        let first = solved(&one, &state, &Limits::default()).length();
        let limits = Limits::default().max_length(25);
        let [a, b] = [&one, &two].map(|solver| solved(solver, &state, &limits));
        assert!(a.length() <= 25 && first > 25, "{first}");
        assert_eq!(a.to_string(), b.to_string());
    }
}

#[test]
fn a_pipeline_never_claims_that_no_solution_is_short_enough() {
    let (state, limits) = (&random_states(1)[0], Limits::default().max_length(10));
    let timed = limits.clone().time(Duration::from_millis(300));
    let outcome = solver(&cube(3), four_phases(), 2).solve(state, &timed).unwrap();
    assert!(matches!(outcome, Outcome::GaveUp { lower_bound: 0, .. }), "{outcome}");

    let stopped = limits.clone().stop_flag(Arc::new(AtomicBool::new(true)));
    let outcome = solver(&cube(3), four_phases(), 2).solve(state, &stopped).unwrap();
    assert!(matches!(outcome, Outcome::Interrupted { .. }), "{outcome}");

    for method in [Method::Thistlethwaite, Method::Beginner] {
        let solver = small_solver(&cube(3)).method(method).build().unwrap();
        let error = solver.record(&solver.solve(state, &limits).unwrap()).unwrap_err();
        assert_eq!((error.code, error.best.is_some()), (ErrorCode::TooLong, true));
    }
}

#[test]
fn a_pipeline_takes_a_rotated_cube_and_a_target() {
    let solver = solver(&cube(3), four_phases().inverse(true), 1);
    let state = cube(3).parse_state("x R U2 F' D B2 L' U F2 R' y").unwrap();
    assert!(after(&state, &solved(&solver, &state, &Limits::default())).is_solved());
    let target = cube(3).parse_state("M2 E2 S2 z F").unwrap();
    let solution =
        solver.solve_to(&state, &target, &Limits::default()).unwrap().solution().unwrap();
    assert_eq!(after(&state, &solution), target);
}

#[test]
fn phases_may_end_at_partial_goals() {
    let faces = "U D R L F B";
    let phases =
        [Phase::new("edges", faces).goal("eo"), Phase::new("cross", "U D R L").goal("cross+eo")];
    let solver = solver(&cube(3), Pipeline::new(phases), 2);
    let goal = twistle::Goal::named(&cube(3), "cross+eo").unwrap();
    for state in random_states(10) {
        assert!(goal.is_met_by(&after(&state, &solved(&solver, &state, &Limits::default()))));
    }
}

#[test]
fn phases_that_do_not_fit_together_are_named() {
    let build = |phases: Pipeline| Solver::builder(&cube(3)).phases(phases).build();
    let message = |phase: Phase| build(phase.into()).unwrap_err().to_string();
    let outside = message(Phase::new("a", "U R").into_subgroup("U F2"));
    assert!(outside.contains("\"a\"") && outside.contains("F2"), "{outside}");
    assert!(message(Phase::new("b", "U Q")).contains("\"b\""));
    assert!(message(Phase::new("c", "U R").goal("crust")).contains("\"c\""));
    assert!(build(Pipeline::new([])).is_err());
    let unknown_key = Pipeline::from_toml("[[phases]]\nname = 'a'\nmoves = 'U'\ninto = 'U2'");
    assert!(unknown_key.unwrap_err().to_string().starts_with("line 4: unknown field `into`"));
    for (text, cause) in [("[[phases]]\nname =\u{a0}'a'", "no-break"), ("[phases]", "[[phases]]")] {
        assert!(Pipeline::from_toml(text).unwrap_err().to_string().contains(cause), "{text}");
    }

    let gap = Pipeline::new([
        Phase::new("first", "U R").into_subgroup("U R2"),
        Phase::new("second", "U"),
    ]);
    let solver = build(gap).unwrap();
    let solve = |moves| solver.solve(&cube(3).parse_state(moves).unwrap(), &Limits::default());
    assert!(matches!(solve("F"), Ok(Outcome::Unreachable)));
    let stuck = solve("R2 U R2 U' R2 U2 R2 U R2 U' R2 U R2 U2 R2").unwrap_err().to_string();
    assert!(stuck.contains("\"second\"") && stuck.contains("\"first\""), "{stuck}");
}

#[test]
fn solutions_come_lazily_in_the_order_of_the_list() {
    let phase = Phase::new("orient edges", "U D R L F B").into_subgroup("U D R L F2 B2");
    let jobs = [
        (solver(&cube(3), phase, 2), "F R U B", 2),
        (small_solver(&cube(3)).build().unwrap(), "(R2 U2)3", 4),
    ];
    for (solver, scramble, slack) in jobs {
        let state = cube(3).parse_state(scramble).unwrap();
        let listed =
            solver.solve(&state, &Limits::default().slack(slack)).unwrap().solution().unwrap();
        let (listed, limits) = (listed.list(), Limits::default());
        let mut stream = solver.solutions(&state, &limits).unwrap().map(Result::unwrap);
        assert!(
            listed.len() > 2
                && listed.iter().all(|alg| stream.next().unwrap().to_string() == alg.to_string())
        );
        let next = stream.next().unwrap();
        assert!(
            next.length() > listed[0].to_string().split(' ').count() + slack && !next.is_optimal()
        );
    }
}

#[test]
fn a_large_table_of_coordinates_is_cached_and_changes_no_solution() {
    let folder = tempfile::tempdir().unwrap();
    let cache = TableCache::new(folder.path());
    let phase = Phase::new("orient", "U R F").into_subgroup("U R2 F2");
    let build = || Solver::builder(&cube(3)).phases(phase.clone()).memory(ByteSize::mib(200));
    let state = cube(3).parse_state("R U F2 R' F U2 R F' U R2 F R U' F").unwrap();
    let answer = |solver: Solver| solver.solve(&state, &Limits::default()).unwrap().to_string();
    let expected = answer(build().build().unwrap());
    for _ in 0..2 {
        let solver = build().cache(cache.clone()).build().unwrap();
        assert!(solver.preload(&Limits::default()));
        assert_eq!(answer(solver), expected);
        let [table] = &cache.tables().unwrap()[..] else { panic!("expected one table") };
        assert!(table.path().file_name().unwrap().to_str().unwrap().starts_with("phase-"));
        assert_eq!(table.check(), Ok(()));
    }
}
