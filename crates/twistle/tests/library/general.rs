use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use proptest::prelude::*;
use twistle::{
    ErrorCode, Event, Limits, Method, Metric, Outcome, Puzzle, Solver, SolverBuilder, State,
    TableCache, Transform,
};

use crate::{FACES, cube, reference, seeded, sequence, small_solver, solve};

/// Moves that count as one each, by name, in the order of the search.
pub type Steps = Vec<(String, Transform)>;

pub fn steps(puzzle: &Puzzle, names: &[&str]) -> Steps {
    let transform = |name: &str| puzzle.transform(&puzzle.parse_alg(name).unwrap()).unwrap();
    names.iter().map(|&name| (name.into(), transform(name))).collect()
}

/// Returns the first shortest word, in the order of `steps`, for every state they reach.
pub fn breadth_first(start: &State, steps: &Steps) -> HashMap<State, Vec<String>> {
    let mut words = HashMap::from([(start.clone(), Vec::new())]);
    let mut queue = VecDeque::from([start.clone()]);
    while let Some(state) = queue.pop_front() {
        for (name, transform) in steps {
            let (next, word) =
                (state.apply(transform), [&words[&state][..], std::slice::from_ref(name)].concat());
            words.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                word
            });
        }
    }
    words
}

/// The time limit of a search that is meant to run out of it.
pub const TIME: Duration = Duration::from_millis(200);

/// Returns a solver that lets [`TIME`] run out as it starts on `length`, and the last length started.
pub fn pausing_at(length: usize, builder: SolverBuilder) -> (Solver, Arc<AtomicUsize>) {
    let started = Arc::new(AtomicUsize::new(0));
    let last = Arc::clone(&started);
    let listener = move |event| {
        if let Event::Search { lower_bound, .. } = event
            && last.fetch_max(lower_bound, Ordering::Relaxed) < length
            && lower_bound == length
        {
            std::thread::sleep(TIME);
        }
    };
    (builder.on_event(listener).build().unwrap(), started)
}

/// Checks that the bound of a search that runs out of time is the length that it did not finish.
pub fn assert_gives_up_where_it_was(builder: SolverBuilder, state: &State) {
    let (solver, started) = pausing_at(4, builder);
    let outcome = solver.solve(state, &Limits::default().time(TIME)).unwrap();
    let Outcome::GaveUp { lower_bound, .. } = outcome else { panic!("{outcome:?}") };
    assert_eq!(lower_bound, started.load(Ordering::Relaxed));
    assert!(lower_bound <= 4, "{lower_bound}");
}

#[test]
fn magic_squares_reaches_every_arrangement_within_22_moves() {
    let puzzle = Puzzle::magic_squares();
    for (name, labels) in
        [("A", "8 7 6 5 4 3 2 1"), ("B", "4 1 2 3 6 7 8 5"), ("C", "1 7 2 4 5 3 6 8")]
    {
        assert_eq!(puzzle.parse_state(name).unwrap().to_string(), labels);
    }
    let (solver, start) = (small_solver(&puzzle).build().unwrap(), puzzle.solved());
    let words = breadth_first(&start, &steps(&puzzle, &["A", "B", "C"]));
    let mut farthest = 0;
    for (target, word) in &words {
        let solution =
            solver.solve_to(&start, target, &Limits::default()).unwrap().solution().unwrap();
        assert_eq!(solution.to_string(), word.join(" "));
        farthest = farthest.max(solution.length());
    }
    assert_eq!((words.len(), farthest), (40_320, 22));
}

#[test]
fn other_cubes_are_solved_however_they_are_held() {
    for (size, moves, length) in
        [(1, "x", 0), (2, "R L' U D'", 0), (2, "R2 U2 F2", 3), (2, "L D B", 3), (4, "x Lw U 2F", 4)]
    {
        let puzzle = cube(size);
        let solution = solve(&small_solver(&puzzle).build().unwrap(), &puzzle, moves);
        assert!(
            reference::Cube::solved(size).after(&format!("{moves} {solution}")).has_plain_faces()
        );
        assert_eq!(solution.length(), length, "{moves}: {solution}");
    }
}

#[test]
fn a_picture_cube_needs_its_centers_upright() {
    let (puzzle, moves) = (Puzzle::picture_cube(), "(U R L U2 R' L')2");
    assert!(cube(3).parse_state(moves).unwrap().is_solved());
    let solver = small_solver(&puzzle).build().unwrap();
    let outcome =
        solver.solve(&puzzle.parse_state(moves).unwrap(), &Limits::default().max_length(5));
    assert!(matches!(outcome, Ok(Outcome::NoneWithinLength { lower_bound: 6, .. })));
    assert_eq!(solve(&solver, &puzzle, "y R U").to_string(), "U' R'");
}

#[test]
fn a_search_out_of_reach_gives_up_with_a_bound() {
    let puzzle = cube(4);
    let state = puzzle.parse_state("(Rw U Fw' D L2 B)5").unwrap();
    let solver = small_solver(&puzzle).build().unwrap();
    assert_gives_up_where_it_was(small_solver(&puzzle), &state);
    let of_another_puzzle = solver.solve(&cube(3).solved(), &Limits::default());
    assert_eq!(of_another_puzzle.unwrap_err().code(), ErrorCode::Definition);
}

#[test]
fn the_fast_method_turns_a_picture_cubes_centers_upright() {
    let puzzle = Puzzle::picture_cube();
    let solver = Solver::builder(&puzzle).build().unwrap();
    assert_eq!(solver.method(), Method::Fast);
    let near = solve(&solver, &puzzle, "(U R L U2 R' L')2");
    assert_eq!((near.length(), near.is_optimal()), (12, true));
    for state in twistle::RandomStates::seeded(&puzzle, 1).unwrap().take(5) {
        let solution = solver.solve(&state, &Limits::default()).unwrap().solution().unwrap();
        assert!(state.apply(&puzzle.transform(solution.alg()).unwrap()).is_solved());
        assert!(solution.length() <= 80 && !solution.is_optimal());
    }
}

#[test]
fn known_algorithms_are_optimal_in_their_moves_and_metrics() {
    let (h_perm, sune) = ("M2 U M2 U2 M2 U M2", "R U R' U R U2 R'");
    for (size, moves, metric, state, length) in [
        (3, &["M", "U"][..], Metric::Htm, h_perm, 7),
        (3, &[], Metric::Stm, "M2 E2 S2", 3),
        (3, &[], Metric::Stm, "M' U M' U M' U2 x", 6),
        (3, &["R", "U"], Metric::Htm, sune, 7),
        (3, &[], Metric::Qtm, sune, 8),
        (3, &[], Metric::Axial, "R L2 U D' F2", 3),
        (3, &[], Metric::AxialQtm, "R L2 U D' F2", 5),
        (3, &["U2", "D2", "R2", "L2", "F2", "B2"], Metric::Htm, "R2 L2 U2 D2 F2 B2", 6),
        (4, &[], Metric::Stm, "2R U 2-3Fw D' 2L2", 5),
        (4, &[], Metric::Qtm, "Lw2 D Bw'", 4),
        (5, &[], Metric::Stm, "3R 2-3Uw B", 3),
    ] {
        let puzzle = cube(size);
        let builder = small_solver(&puzzle).metric(metric);
        let builder = if moves.is_empty() { builder } else { builder.moves(moves.iter().copied()) };
        let solver = builder.build().unwrap();
        let solution = solve(&solver, &puzzle, state);
        assert!(
            reference::Cube::solved(size).after(&format!("{state} {solution}")).has_plain_faces()
        );
        let counts = puzzle.count(solution.alg()).unwrap();
        let counted = match solver.metric() {
            Metric::Htm => counts.htm(),
            Metric::Qtm => counts.qtm(),
            Metric::Stm => counts.stm(),
            Metric::Axial => counts.axial(),
            _ => counts.axial_qtm(),
        };
        assert_eq!((solution.length(), counted), (length, length as u64), "{state}: {solution}");
    }
}

#[test]
fn a_goal_outside_the_group_is_refused_without_a_search() {
    let t_perm = "R U R' U' R' F R2 U' R' U' R U R' F'";
    for (size, state) in [(3, "R U F"), (3, t_perm), (4, t_perm)] {
        let solver = small_solver(&cube(size)).moves(["R", "U"]).build().unwrap();
        let outcome = solver.solve(&cube(size).parse_state(state).unwrap(), &Limits::default());
        assert!(matches!(outcome, Ok(Outcome::Unreachable)), "{state}");
    }
}

#[test]
fn the_built_in_puzzles_are_solved_however_they_are_held() {
    for (name, state, length) in [
        ("pyraminx", "U L' R B' U' l r'", 7),
        ("skewb", "R U' L B' R'", 5),
        ("megaminx", "R++ U2 F'", 3),
    ] {
        let puzzle = Puzzle::named(name).unwrap();
        assert_eq!(
            solve(&small_solver(&puzzle).build().unwrap(), &puzzle, state).length(),
            length,
            "{name}"
        );
    }
}

#[test]
fn a_preloaded_small_puzzle_needs_no_search() {
    let puzzle = cube(2);
    let solver = small_solver(&puzzle).build().unwrap();
    assert!(solver.preload(&Limits::default()));
    let plain = small_solver(&puzzle).build().unwrap();
    for state in twistle::RandomStates::seeded(&puzzle, 1).unwrap().take(20) {
        let [outright, searched] = [&solver, &plain]
            .map(|it| it.solve(&state, &Limits::default()).unwrap().solution().unwrap());
        assert_eq!(outright.to_string(), searched.to_string());
        assert!(outright.nodes() <= 9 * 11);
    }
}

#[test]
fn a_one_way_move_is_undone_by_the_rest_of_its_long_cycle() {
    let text = "pieces = 28\none-way = true\n[moves]\nA = \"(1 2)(3..5)(6..10)(11..17)(18..28)\"";
    let puzzle = Puzzle::from_definition(text).unwrap();
    assert_eq!(solve(&small_solver(&puzzle).build().unwrap(), &puzzle, "A").length(), 2309);
}

#[test]
fn a_track_of_more_than_256_points_keeps_its_colors() {
    let labels: Vec<_> = (0..300).map(|label| label.to_string()).collect();
    let swap: Vec<_> = (0..300)
        .map(|at| match at {
            0 => 256,
            256 => 0,
            _ => at,
        })
        .collect();
    let puzzle = Puzzle::builder("ring")
        .orbit("bead", &labels.iter().map(String::as_str).collect::<Vec<_>>(), 1)
        .one_way_move("A", &(1..300).chain([0]).collect::<Vec<_>>(), &[])
        .two_way_move("B", &swap, &[])
        .build()
        .unwrap();
    let solution = solve(&small_solver(&puzzle).build().unwrap(), &puzzle, "B A' B A2' B");
    assert_eq!(solution.to_string(), "B A A B A B");
}

#[test]
fn large_levels_are_cached_and_a_damaged_one_is_built_again() {
    let (folder, puzzle) = (tempfile::tempdir().unwrap(), cube(3));
    let (cache, warnings) = (TableCache::new(folder.path()), Arc::new(Mutex::new(Vec::new())));
    let state = "F2 R' F2 U F2 R F' R2 F2 U R2 U R2 U2 F R F R' U F R U'";
    let length = || {
        let warnings = Arc::clone(&warnings);
        let listener = move |event| {
            if let Event::Warning(warning) = event {
                warnings.lock().unwrap().push(warning);
            }
        };
        let builder =
            small_solver(&puzzle).memory(twistle::ByteSize::mib(100)).moves(["R", "U", "F"]);
        solve(&builder.cache(cache.clone()).on_event(listener).build().unwrap(), &puzzle, state)
            .length()
    };
    let first = length();
    let table = cache.tables().unwrap().pop().unwrap();
    assert_eq!((length(), warnings.lock().unwrap().len()), (first, 0));
    let mut bytes = std::fs::read(table.path()).unwrap();
    bytes[1 << 20..2 << 20].fill(0);
    std::fs::write(table.path(), bytes).unwrap();
    assert_eq!((length(), warnings.lock().unwrap().len()), (first, 1));
    table.check().unwrap();
}

#[test]
fn symmetric_cubes_lose_no_solution_to_their_symmetry() {
    let puzzle = cube(3);
    let whole = twistle::Goal::named(&puzzle, "corners+edges").unwrap();
    for (metric, moves, slack) in
        [(Metric::Htm, "M2 E2 S2", 6), (Metric::Qtm, "M2 E2 S2", 2), (Metric::Qtm, "M' E M E'", 6)]
    {
        let state = puzzle.parse_state(moves).unwrap();
        let [tuned, general] = [small_solver(&puzzle), small_solver(&puzzle).goal(whole.clone())]
            .map(|builder| {
                let outcome = builder
                    .metric(metric)
                    .build()
                    .unwrap()
                    .solve(&state, &Limits::default().slack(slack));
                outcome
                    .unwrap()
                    .solution()
                    .unwrap()
                    .list()
                    .iter()
                    .map(ToString::to_string)
                    .collect::<Vec<_>>()
            });
        assert!(
            tuned.len() > 6 && tuned == general,
            "{moves}: {} and {}",
            tuned.len(),
            general.len()
        );
    }
}

/// A random small puzzle, and two states of it.
#[derive(Clone, Debug)]
pub struct Toy {
    pub puzzle: Puzzle,
    pub steps: Steps,
    pub start: State,
    pub target: State,
}

pub fn toy() -> impl Strategy<Value = Toy> {
    let labels = prop::sample::select(vec![
        ["p", "q", "r", "s"],
        ["p", "p", "q", "r"],
        ["p", "q", "q", "p"],
    ]);
    let shuffled = || (Just(vec![0, 1, 2, 3]).prop_shuffle(), prop::collection::vec(0..6_u8, 4));
    let moves = prop::collection::vec((shuffled(), any::<bool>()), 1..=3);
    (labels, 1..=3_u8, moves, [shuffled(), shuffled()]).prop_map(|(labels, twists, moves, ends)| {
        let mut builder = Puzzle::builder("random").orbit("piece", &labels, twists);
        for (((sources, turns), is_one_way), name) in moves.iter().zip(["A", "B", "C"]) {
            let turns: Vec<_> = turns.iter().map(|turn| turn % twists).collect();
            builder = match is_one_way {
                true => builder.one_way_move(name, sources, &turns),
                false => builder.two_way_move(name, sources, &turns),
            };
        }
        let puzzle = builder.build().unwrap();
        let mut names = Vec::new();
        for ((_, is_one_way), name) in moves.iter().zip(["A", "B", "C"]) {
            let order = i64::try_from(steps(&puzzle, &[name])[0].1.order()).unwrap();
            names.extend((1..if *is_one_way { 2 } else { order.max(2) }).map(
                |power| match power {
                    1 => name.into(),
                    _ if power == order - 1 => format!("{name}'"),
                    _ if 2 * power > order => format!("{name}{}'", order - power),
                    _ => format!("{name}{power}"),
                },
            ));
        }
        let [start, target] = ends.map(|(pieces, turns)| {
            let words: Vec<_> = pieces
                .iter()
                .zip(turns)
                .map(|(&p, t)| format!("{}:{}", labels[p], t % twists))
                .collect();
            puzzle.parse_state(&words.join(" ")).unwrap()
        });
        Toy {
            steps: steps(&puzzle, &names.iter().map(String::as_str).collect::<Vec<_>>()),
            puzzle,
            start,
            target,
        }
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn small_puzzles_agree_with_breadth_first_search(Toy { puzzle, steps, start, target } in toy(), is_preloaded: bool) {
        let solver = small_solver(&puzzle).build()?;
        prop_assert!(!is_preloaded || solver.preload(&Limits::default()));
        let outcome = solver.solve_to(&start, &target, &Limits::default())?;
        match breadth_first(&start, &steps).get(&target) {
            Some(word) => prop_assert_eq!(outcome.to_string(), word.join(" ")),
            None => prop_assert!(matches!(outcome, Outcome::Unreachable)),
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_general_and_the_tuned_search_list_the_same_solutions(
        moves in sequence(FACES, 1..8),
        metric in prop::sample::select(vec![Metric::Htm, Metric::Qtm]),
    ) {
        let (puzzle, limits) = (cube(3), Limits::default().slack(2));
        let state = puzzle.parse_state(&moves)?;
        let whole = twistle::Goal::named(&puzzle, "corners+edges")?;
        let [tuned, general] = [small_solver(&puzzle), small_solver(&puzzle).goal(whole)].map(|builder| {
            let solution = builder.metric(metric).build().unwrap().solve(&state, &limits).unwrap().solution().unwrap();
            solution.list().iter().map(ToString::to_string).collect::<Vec<_>>()
        });
        prop_assert!(!tuned.is_empty());
        prop_assert_eq!(tuned, general);
    }
}
