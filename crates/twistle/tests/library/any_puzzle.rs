//! The fast method on puzzles and moves that have no solver of their own.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use twistle::{
    ByteSize, Event, ExportFormat, Goal, Group, Limits, Method, Metric, Outcome, Phase, Pipeline,
    Puzzle, RandomStates, Solution, Solver, SolverBuilder, State, TableCache, TableStage,
};

fn named(name: &str) -> Puzzle {
    Puzzle::named(name).unwrap()
}

/// Little memory keeps the mining short.
fn builder(puzzle: &Puzzle) -> SolverBuilder {
    Solver::builder(puzzle).threads(1).memory(ByteSize::mb(50))
}

fn fast(puzzle: &Puzzle) -> SolverBuilder {
    builder(puzzle).method(Method::Fast)
}

fn random(puzzle: &Puzzle, seed: u64) -> State {
    RandomStates::seeded(puzzle, seed).unwrap().next().unwrap()
}

fn after(state: &State, solution: &Solution) -> State {
    state.apply(&state.puzzle().transform(solution.alg()).unwrap())
}

fn solve(solver: &Solver, state: &State) -> Solution {
    solver.solve(state, &Limits::default()).unwrap().solution().unwrap()
}

#[test]
fn the_new_solids_have_their_known_counts() {
    let size = |name| Group::builder(&named(name)).build().unwrap().unwrap().size().to_string();
    // 20!/2 × 3¹⁹, and 6!/2 × 2⁵ × (12!/2)³.
    assert_eq!(size("kilominx"), "1413834128545313800765440000");
    assert_eq!(size("fto"), "158260810061489362698240000000");
    let fto = named("fto");
    let distances = Solver::builder(&fto).distances(&Limits::default().max_length(2)).unwrap();
    assert_eq!(distances.counts(), [1, 16, 208]);
    for moves in ["Uw D' Uv'", "T", "Rt Lt", "(U D')3"] {
        assert!(fto.parse_state(moves).unwrap().is_solved(), "{moves}");
    }
    assert_eq!(fto.parse_state("T U T'").unwrap(), fto.parse_state("L").unwrap());
}

#[test]
fn a_random_state_gets_the_fast_method_and_a_short_scramble_the_optimal() {
    for (name, most) in [("megaminx", 130), ("fto", 60), ("kilominx", 45)] {
        let puzzle = named(name);
        let (solver, state) = (builder(&puzzle).build().unwrap(), random(&puzzle, 1));
        let solution = solve(&solver, &state);
        assert!(after(&state, &solution).is_solved() && !solution.is_optimal());
        assert!(solution.length() <= most, "{name}: {}", solution.length());
        let steps = solution.steps().iter().map(|step| step.alg().to_string());
        assert_eq!(steps.collect::<String>(), solution.to_string());
        let short = solve(&solver, &puzzle.parse_state("R U F' L D'").unwrap());
        assert_eq!((short.length(), short.is_optimal()), (5, true));
    }
}

#[test]
fn a_short_scramble_that_looks_random_gets_the_optimal_method() {
    let fto = named("fto");
    let state = fto.parse_state("L' BR' U' D BR' U' L BL D' U'").unwrap();
    let solution = solve(&Solver::builder(&fto).memory(ByteSize::mb(200)).build().unwrap(), &state);
    assert!(solution.is_optimal() && solution.length() <= 10);
}

#[test]
#[ignore = "it builds a table of 260 MB"]
fn the_octahedron_is_solved_in_two_phases() {
    let fto = named("fto");
    let solver =
        Solver::builder(&fto).method(Method::Fast).memory(ByteSize::gib(1)).build().unwrap();
    for state in
        [random(&fto, 1), random(&fto, 2).apply(&fto.transform(&"T".parse().unwrap()).unwrap())]
    {
        let solution =
            solver.solve(&state, &Limits::default().max_length(25)).unwrap().solution().unwrap();
        assert!(after(&state, &solution).is_solved() && solution.length() <= 25);
        assert_eq!(solution.steps()[0].name(), "four faces");
    }
}

#[test]
fn a_target_and_a_length_are_met() {
    let puzzle = named("kilominx");
    let (solver, start, target) =
        (fast(&puzzle).build().unwrap(), random(&puzzle, 1), random(&puzzle, 2));
    let solve = |limits| solver.solve_to(&start, &target, &limits).unwrap().solution().unwrap();
    let first = solve(Limits::default());
    let shorter = solve(Limits::default().max_length(first.length() - 1));
    assert!(shorter.length() < first.length());
    assert_eq!([after(&start, &first), after(&start, &shorter)], [target.clone(), target]);
}

#[test]
fn any_moves_and_metric_are_kept_to() {
    let cube = Puzzle::cube(5).unwrap();
    let state = cube.parse_state("(R U Rw' F2 Uw L' U2 Rw F')7").unwrap();
    for metric in [Metric::Qtm, Metric::Axial] {
        let solver =
            fast(&cube).moves(["R", "L", "U", "F", "Rw", "Uw"]).metric(metric).build().unwrap();
        let solution = solve(&solver, &state);
        assert!(after(&state, &solution).is_solved());
        let text = solution.to_string();
        assert!(!text.contains(['D', 'B']) && !text.contains("Lw"), "{text}");
        let quarters = text.split(' ').count() + text.matches('2').count();
        assert_eq!(
            solution.length(),
            if metric == Metric::Qtm { quarters } else { solution.turns().len() }
        );
    }
}

#[test]
fn one_way_moves_are_only_made_forward() {
    let labels: Vec<_> = (0..24).map(|it| (it / 2).to_string()).collect();
    let labels: Vec<_> = labels.iter().map(String::as_str).collect();
    let (mut left, mut right) = (Vec::from_iter(0..24), Vec::from_iter(0..24));
    left[..13].rotate_left(1);
    right[11..].rotate_left(1);
    let rings = Puzzle::builder("rings").orbit("bead", &labels, 1);
    let rings = rings.one_way_move("L", &left, &[]).one_way_move("R", &right, &[]).build().unwrap();
    let state = random(&rings, 1);
    let solution = solve(&fast(&rings).build().unwrap(), &state);
    assert!(after(&state, &solution).is_solved());
    assert!(solution.to_string().split(' ').all(|it| it == "L" || it == "R"));
    assert_eq!(solution.to_string().split(' ').count(), solution.length());
}

#[test]
fn a_goal_leaves_the_other_pieces_alone() {
    let puzzle = named("megaminx");
    let (goal, state) = (Goal::named(&puzzle, "edges").unwrap(), random(&puzzle, 3));
    let end = after(&state, &solve(&fast(&puzzle).goal(goal.clone()).build().unwrap(), &state));
    assert!(goal.is_met_by(&end) && !end.is_solved());
}

#[test]
fn an_unreachable_state_is_refused_with_the_reason() {
    let puzzle = named("kilominx");
    let (solver, state) = (fast(&puzzle).build().unwrap(), random(&puzzle, 4));
    let (mut swapped, mut twisted) = (state.pieces(), state.twists());
    swapped.swap(0, 1);
    twisted[0] = (twisted[0] + 1) % 3;
    for (pieces, twists, reason) in
        [(swapped, state.twists(), "the parity"), (state.pieces(), twisted, "the total twist")]
    {
        let state = State::from_pieces(&puzzle, &pieces, &twists).unwrap();
        let outcome = solver.solve(&state, &Limits::default()).unwrap();
        assert!(matches!(outcome, Outcome::Unreachable));
        let message = solver.record_for(&state, &puzzle.solved(), &outcome).unwrap_err().message;
        assert!(
            message.contains(&format!("differs from the goal in {reason} of the orbit of corner")),
            "{message}"
        );
    }
}

#[test]
fn the_plan_is_cached_and_the_limits_hold_while_it_is_found() {
    let (puzzle, folder) = (named("kilominx"), tempfile::tempdir().unwrap());
    let (state, builds) = (random(&puzzle, 5), Arc::new(Mutex::new(0)));
    let solver = || {
        let builds = Arc::clone(&builds);
        let count = move |event| {
            let is_building = matches!(event, Event::Table { stage: TableStage::Building, .. });
            *builds.lock().unwrap() += usize::from(is_building);
        };
        fast(&puzzle).cache(TableCache::new(folder.path())).on_event(count).build().unwrap()
    };
    let stopped = Limits::default().stop_flag(Arc::new(AtomicBool::new(true)));
    assert!(matches!(solver().solve(&state, &stopped), Ok(Outcome::Interrupted { .. })));
    let hurried = Limits::default().time(Duration::from_millis(1));
    assert!(matches!(solver().solve(&state, &hurried), Ok(Outcome::GaveUp { best: None, .. })));
    let first = solve(&solver(), &state);
    let (loaded, before) = (solver(), *builds.lock().unwrap());
    assert!(before > 0 && loaded.preload(&Limits::default()));
    assert_eq!(*builds.lock().unwrap(), before);
    assert_eq!(solve(&loaded, &state).to_string(), first.to_string());
}

#[test]
fn an_export_is_read_back_as_the_same_puzzle() {
    for name in ["2x2x2", "pyraminx", "skewb", "fto"] {
        let puzzle = named(name);
        let counts = |puzzle: &Puzzle, metric| {
            let distances =
                Solver::builder(puzzle).metric(metric).distances(&Limits::default().max_length(2));
            distances.unwrap().counts().to_vec()
        };
        for format in [ExportFormat::Cayleypy, ExportFormat::Gap] {
            let read = Puzzle::from_definition(&puzzle.export(format, None).unwrap()).unwrap();
            let size = |puzzle| Group::builder(puzzle).build().unwrap().unwrap().size().clone();
            if name == "2x2x2" {
                assert_eq!(size(&read).to_string(), "88179840");
            } else {
                assert_eq!(
                    (size(&read), counts(&read, Metric::Qtm)),
                    (size(&puzzle), counts(&puzzle, Metric::Qtm))
                );
            }
        }
    }
}

#[test]
fn a_cubes_sticker_sources_move_its_facelets() {
    for size in [2, 3, 6] {
        let cube = Puzzle::cube(size).unwrap();
        let before = cube.parse_state("R U2 F' x Dw").unwrap();
        let transform = cube.transform(&"Lw B' U y".parse().unwrap()).unwrap();
        let text = before.to_string().into_bytes();
        let moved: Vec<_> =
            cube.sticker_sources(&transform).iter().map(|&it| text[it as usize]).collect();
        assert_eq!(moved, before.apply(&transform).to_string().into_bytes());
    }
}

#[test]
fn the_phases_of_a_solve_can_be_edited_as_a_pipeline() {
    let cube = named("3x3x3");
    let state = cube.parse_state("R U F2 R' U2 F R F' U R2 F U' R U F' R2 U F R' U2 F'").unwrap();
    let found =
        solve(&fast(&cube).moves(["R", "U", "F", "L"]).build().unwrap(), &random_of(&state));
    let pipeline = Pipeline::from_toml(&found.pipeline().unwrap().to_toml()).unwrap();
    assert_eq!(Some(&pipeline), found.pipeline());
    let orbits = |solution: &Solution| {
        let names = solution.steps().iter().map(|step| step.name().to_string());
        names.filter(|name| name.starts_with("orbit of")).collect::<Vec<_>>()
    };

    let reversed = Pipeline::new(pipeline.phases().iter().rev().cloned());
    let solution = solve(&builder(&cube).phases(reversed).build().unwrap(), &state);
    assert!(after(&state, &solution).is_solved());
    assert_eq!(orbits(&solution), Vec::from_iter(orbits(&found).into_iter().rev()));
    assert_eq!(orbits(&solution).len(), 2);
}

/// Returns a state that is far beyond the optimal search, but has the same moves.
fn random_of(state: &State) -> State {
    let more = state.puzzle().parse_alg("(L U2 R' F L2 U' F2 R L' U F')7").unwrap();
    state.apply(&state.puzzle().transform(&more).unwrap())
}

#[test]
fn searches_may_come_before_insertions() {
    let cube = named("3x3x3");
    let block = Phase::new("block", "U D R L F B").into_subgroup("U R F");
    let insert = |piece| Phase::new(piece, "U R F").by_insertions(piece);
    let phases = Pipeline::new([block.clone(), insert("corner URF"), insert("UF")]);
    let state = random(&cube, 1);
    let solution = solve(&builder(&cube).phases(phases).build().unwrap(), &state);
    assert!(after(&state, &solution).is_solved());
    let names: Vec<_> = solution.steps().iter().map(|step| step.name()).collect();
    assert!(names.starts_with(&["block"]) && names.ends_with(&["corner URF", "UF", "solution"]));

    for (phases, cause) in [
        (vec![insert("UF"), block], "comes after insertions"),
        (vec![insert("UF"), insert("UR")], "a phase before it solves the orbit"),
        (vec![insert("DL")], "there are those of corner URF, edge UR"),
        (vec![insert("UF"), Phase::new("b", "U R").by_insertions("URF")], "other moves"),
    ] {
        let error = builder(&cube).phases(Pipeline::new(phases)).build().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
