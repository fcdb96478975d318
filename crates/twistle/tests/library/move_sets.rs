//! What counts as one move: lists of moves, and the axial metrics on every cube.

use proptest::prelude::*;
use twistle::{ByteSize, ErrorCode, Limits, Metric, Puzzle, Solution, Solver};

use crate::{cube, seeded, sequence, small_solver, solve};

fn list(solver: &Solver, puzzle: &Puzzle, state: &str, limits: Limits) -> Vec<String> {
    let outcome = solver.solve(&puzzle.parse_state(state).unwrap(), &limits).unwrap();
    outcome.solution().unwrap().list().iter().map(ToString::to_string).collect()
}

fn axial_solution(size: usize, metric: Metric, state: &str) -> Solution {
    let builder = small_solver(&cube(size)).metric(metric).memory(ByteSize::mib(500));
    solve(&builder.build().unwrap(), &cube(size), state)
}

#[test]
fn each_listed_move_counts_as_one() {
    for (name, metric, moves, state, solution, length) in [
        ("magic-squares", Metric::Htm, "B,B'", "B", "B'", 1),
        ("magic-squares", Metric::Htm, "B,B2", "B", "B B2", 2),
        ("magic-squares", Metric::Htm, "B'", "B'", "B' B' B'", 3),
        ("3x3x3", Metric::Qtm, "R,R2,U", "R2 U", "U' R2", 2),
        ("3x3x3", Metric::Qtm, "U,R,F,D,L,B,R2", "R2 U2", "U2 R2", 3),
        ("3x3x3", Metric::AxialQtm, "R,R2,L,U", "R2 L U", "U' R2 L'", 2),
        ("3x3x3", Metric::Axial, "R,R',R2,M", "R M", "R' M'", 1),
        ("megaminx", Metric::Qtm, "R,R2", "R2", "R2'", 1),
    ] {
        let puzzle = Puzzle::named(name).unwrap();
        let solver = small_solver(&puzzle).metric(metric).moves(moves.split(',')).build().unwrap();
        let found = solve(&solver, &puzzle, state);
        assert_eq!((&*found.to_string(), found.length()), (solution, length), "{moves}");
    }
}

#[test]
fn listed_powers_do_not_merge_into_one_that_is_not_listed() {
    let puzzle = Puzzle::from_definition("pieces = 6\n[moves]\nA = \"(1..6)\"").unwrap();
    let solution = solve(&small_solver(&puzzle).moves(["A2", "A3"]).build().unwrap(), &puzzle, "A");
    assert_eq!((&*solution.to_string(), solution.length()), ("A2 A3", 2));
}

#[test]
fn a_move_that_is_listed_in_two_ways_gives_one_solution() {
    let puzzle = cube(3);
    for moves in ["R2,R3,U", "R,1R,U", "R,3L,U,U", "R2,R6,U,U5"] {
        let solver = small_solver(&puzzle).moves(moves.split(',')).build().unwrap();
        assert_eq!(
            list(&solver, &puzzle, "R2 U", Limits::default().slack(2)),
            ["U' R2"],
            "{moves}"
        );
    }
    let ring = Puzzle::builder("ring")
        .orbit("bead", &["a", "b", "c", "d"], 1)
        .two_way_move("R", &[1, 2, 3, 0], &[])
        .two_way_move("R2", &[2, 3, 0, 1], &[])
        .build()
        .unwrap();
    let solver = small_solver(&ring).build().unwrap();
    assert_eq!(list(&solver, &ring, "R R", Limits::default().slack(2)), ["R2"]);
}

#[test]
fn an_axial_list_leaves_turns_of_u_to_auf() {
    let puzzle = cube(3);
    let solver = small_solver(&puzzle).metric(Metric::Axial).auf(true).build().unwrap();
    assert_eq!(list(&solver, &puzzle, "U D R U2 D", Limits::default().all()), ["U2 D' R' D' U'"]);
}

#[test]
fn opposite_faces_turn_together_on_every_cube() {
    for size in [2, 3, 4, 5, 6, 7, 8, 11] {
        for metric in [Metric::Axial, Metric::AxialQtm] {
            let solution = axial_solution(size, metric, "R L");
            assert_eq!((solution.length(), solution.is_optimal()), (1, true), "{size} {metric:?}");
            assert_eq!(solution.turns().len(), 1);
        }
    }
}

#[test]
fn an_axial_search_that_leaves_out_moves_proves_nothing() {
    let (puzzle, state) = (cube(8), "R 3R2 L");
    assert_eq!(puzzle.count(&state.parse().unwrap()).unwrap().axial(), 1);
    let solution = axial_solution(8, Metric::Axial, state);
    assert_eq!((solution.length(), solution.is_optimal()), (3, false));
    let builder = || Solver::builder(&puzzle).metric(Metric::Axial).memory(ByteSize::mib(500));
    let (solver, state) = (builder().build().unwrap(), puzzle.parse_state(state).unwrap());
    for limits in [Limits::default().max_length(1), Limits::default().all()] {
        assert_eq!(solver.solve(&state, &limits).unwrap_err().code(), ErrorCode::TooLarge);
    }
    assert_eq!(builder().distances(&Limits::default()).unwrap_err().code(), ErrorCode::TooLarge);
}

#[test]
fn a_half_turn_against_the_middle_layer_counts_twice() {
    for (size, moves, count) in [(3, "R M", 2), (3, "Rw L", 2), (3, "R M'", 1), (4, "Rw Lw", 1)] {
        assert_eq!(cube(size).count(&moves.parse().unwrap()).unwrap().axial_qtm(), count);
        assert_eq!(axial_solution(size, Metric::AxialQtm, moves).length() as u64, count);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn an_optimal_solution_has_its_count_and_is_no_longer_than_the_scramble(
        size in 2..=5_usize,
        metric in prop::sample::select(crate::cube_metrics()),
        moves in sequence(&["R", "L", "Rw", "Lw", "2R", "2L", "U", "Dw", "2D", "x"], 1..5),
    ) {
        let puzzle = cube(size);
        let count = |alg| {
            let counts = puzzle.count(alg).unwrap();
            match metric {
                Metric::Htm => counts.htm(),
                Metric::Qtm => counts.qtm(),
                Metric::Stm => counts.stm(),
                Metric::Axial => counts.axial(),
                _ => counts.axial_qtm(),
            }
        };
        let scramble = moves.parse()?;
        prop_assume!(count(&scramble) <= 6);
        let solution = axial_solution(size, metric, &moves);
        prop_assert_eq!(solution.length() as u64, count(solution.alg()), "{}", solution);
        prop_assert!(solution.is_optimal() && solution.length() as u64 <= count(&scramble));
    }
}
