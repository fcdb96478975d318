//! Costs, against Dijkstra's search; the model of hands; and machines that rotate the cube.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use proptest::prelude::*;
use twistle::{Costs, Goal, Limits, Method, Puzzle, Solution, State};

use crate::{cube, random_states, seeded, small_solver, solve};

fn cost(costs: &str, moves: &str) -> f64 {
    cube(3).cost(&moves.parse().unwrap(), &costs.parse().unwrap()).unwrap()
}

/// Returns the least cost of solving a state. `price` takes the last move's number and the next.
fn dijkstra(state: &State, moves: &[&str], price: impl Fn(Option<usize>, usize) -> u32) -> u32 {
    let transform = |name: &&str| state.puzzle().transform(&name.parse().unwrap()).unwrap();
    let moves: Vec<_> = moves.iter().map(transform).collect();
    let (mut states, mut done) = (vec![state.clone()], HashSet::new());
    let mut heap = BinaryHeap::from([Reverse((0, 0, None))]);
    loop {
        let Reverse((cost, at, last)) = heap.pop().unwrap();
        if !done.insert((states[at].clone(), last)) {
            continue;
        }
        if states[at].is_solved() {
            return cost;
        }
        for (next, step) in moves.iter().enumerate() {
            states.push(states[at].apply(step));
            heap.push(Reverse((cost + price(last, next), states.len() - 1, Some(next))));
        }
    }
}

const MOVE_SETS: [(usize, &str, &[&str]); 4] = [
    (3, "R U", &["R", "R2", "R'", "U", "U2", "U'"]),
    (3, "R L U2", &["R", "R2", "R'", "L", "L2", "L'", "U2"]),
    (2, "D x y2", &["D", "D2", "D'", "x", "x2", "x'", "y2"]),
    (3, "M U", &["M", "M2", "M'", "U", "U2", "U'"]),
];

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_optimal_cost_is_that_of_dijkstras_search(
        set in 0..MOVE_SETS.len(),
        prices in prop::collection::vec(2..12_u32, 7),
        rules in prop::collection::hash_map((0..6_usize, 0..6_usize), 2..16_u32, 0..4),
        are_rotations_free: bool,
        scramble in prop::collection::vec(0..42_usize, 0..5),
    ) {
        let (size, list, moves) = MOVE_SETS[set];
        let own = |at: usize| if are_rotations_free && moves[at].starts_with(['x', 'y']) { 0 } else { prices[at] };
        let price = |last: Option<usize>, next| {
            last.and_then(|last| rules.get(&(last, next)).copied()).unwrap_or(own(next))
        };
        let entries = (0..moves.len()).map(|at| (moves[at].to_string(), own(at)));
        let entries = entries.chain(rules.iter().map(|(&(a, b), &it)| (format!("{}>{}", moves[a], moves[b]), it)));
        let text: Vec<_> = entries.map(|(name, price)| format!("{name}={}", f64::from(price) / 4.0)).collect();
        let costs: Costs = text.join(",").parse()?;
        let cube = cube(size);
        let solver = small_solver(&cube).moves(list.split(' ')).costs(costs.clone()).build()?;
        let scramble = Vec::from_iter(scramble.iter().map(|at| moves[at % moves.len()])).join(" ");
        let solution = solve(&solver, &cube, &scramble);
        let least = f64::from(dijkstra(&cube.parse_state(&scramble)?, moves, price)) / 4.0;
        prop_assert_eq!((solution.cost(), solution.is_optimal()), (Some(least), true));
        prop_assert_eq!(cube.cost(solution.alg(), &costs)?, least);
    }
}

fn cheapest(puzzle: &Puzzle, costs: &str, scramble: &str) -> Solution {
    solve(&small_solver(puzzle).costs(costs.parse().unwrap()).build().unwrap(), puzzle, scramble)
}

#[test]
fn prices_change_how_a_solution_is_written() {
    assert_eq!(cheapest(&cube(3), "U2=7", "U2 R").to_string(), "R' U U");
    assert_eq!(cheapest(&cube(3), "R>L=5", "R' L'").to_string(), "L R");
    assert_eq!(cheapest(&cube(3), "together,L2=1.5", "R L2 U").cost(), Some(2.5));
    assert_eq!(cheapest(&cube(2), "R=9,R2=9,R'=9", "R").to_string(), "L'");
    assert_eq!(cheapest(&Puzzle::magic_squares(), "B=2.5", "B").cost(), Some(7.5));
}

#[test]
fn a_deep_state_is_proved_by_listing_the_short_solutions() {
    let costs = "U2=1.2,D2=1.2,R2=1.2,L2=1.2,F2=1.2,B2=1.2";
    let solution = cheapest(&cube(3), costs, "R U F' D L B' U' R2 F D' B2 L");
    assert_eq!((solution.cost(), solution.is_optimal()), (Some(12.4), true));
}

#[test]
fn goals_and_aufs_take_costs() {
    let cube = cube(3);
    let builder = small_solver(&cube).moves(["R", "U"]).goal(Goal::named(&cube, "oll").unwrap());
    let solver = builder.auf(true).costs(Costs::hands()).build().unwrap();
    let solution = solve(&solver, &cube, "R U2 R' U' R U' R' U");
    assert_eq!((solution.length(), solution.is_optimal()), (7, true));
    assert!(solution.cost().unwrap() <= cost("hands", "R U R' U R U2 R'"));
}

#[test]
fn bad_costs_are_refused_with_their_cause() {
    let facts = [
        ("R=-1", "negative"),
        ("R=0", "only a rotation"),
        ("R=fast", "not a number"),
        ("R=NaN", "not a number"),
        ("R=inf", "not a number"),
        ("R=1e-9", "at least"),
        ("R=1\nQ=2", "no move Q"),
        ("R=1\n\nU", "line 3"),
        ("R U=2", "U>R"),
        ("R2=1,R2'=2", "already costs 1"),
        ("", "no costs"),
    ];
    for (text, words) in facts {
        let error = text.parse::<Costs>().and_then(|costs| costs.check(&cube(3))).unwrap_err();
        assert!(error.to_string().contains(words), "{text}: {error}");
    }
    assert!(Costs::hands().check(&Puzzle::magic_squares()).is_err());
    assert_eq!(cost("x=0 # free\ndefault=2", "x R"), 2.0);
}

#[test]
fn hands_prefer_the_usual_side_and_pay_for_regrips() {
    let sune = cost("hands", "R U R' U R U2 R'");
    for other in ["L U L' U L U2 L'", "F U F' U F U2 F'", "B U B' U B U2 B'"] {
        assert!(sune < cost("hands", other), "{other}");
    }
    assert!(cost("hands", "R U R U R U R U R") > cost("hands", "R U R' U R U R' U R") + 1.0);
}

#[test]
fn one_gripper_solves_in_its_own_actions() {
    let builder = small_solver(&cube(3)).method(Method::Fast).moves(["D", "x", "y"]);
    let (solver, mut actions) = (builder.build().unwrap(), 0);
    for state in random_states(5) {
        let solution = solver.solve(&state, &Limits::default()).unwrap().solution().unwrap();
        assert!(solution.to_string().chars().all(|c| "Dxy2' ".contains(c)));
        assert_eq!(solution.alg().length(), solution.length() as u64);
        actions += solution.length();
    }
    assert!(actions <= 5 * 53, "{actions}");
}

#[test]
fn the_fast_method_avoids_a_dear_face() {
    let (cube, costs) = (cube(3), "B=20,B2=20,B'=20".parse::<Costs>().unwrap());
    let solver = small_solver(&cube).method(Method::Fast).costs(costs.clone()).build().unwrap();
    for state in random_states(3) {
        let solution = solver.solve(&state, &Limits::default()).unwrap().solution().unwrap();
        assert!(solution.cost().unwrap() <= 27.0, "{solution}");
        assert_eq!(solution.cost(), cube.cost(solution.alg(), &costs).ok());
    }
}
