//! Scrambles for events, subsets, subgroups and depths.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use twistle::{
    CaseSet, Error, ErrorCode, Limits, Puzzle, RandomStates, Scramble, ScrambleEvent,
    ScrambleOptions, Sheet, Solver, State,
};

use super::{cube, small_solver, solve};

fn try_scrambles(json: &str, puzzle: Option<&Puzzle>, count: u64) -> Result<Vec<Scramble>, Error> {
    let mut options: ScrambleOptions = serde_json::from_str(json).unwrap();
    (options.seed, options.memory) = (Some(7), Some(200_000_000));
    let scrambler = options.scrambler(puzzle, &Limits::default(), |builder| builder)?;
    (0..count).map(|number| scrambler.scramble(number, &Limits::default())).collect()
}

fn of_event(id: &str, count: u64) -> Vec<Scramble> {
    try_scrambles(&format!(r#"{{"event": "{id}"}}"#), None, count).unwrap()
}

fn of_subset(name: &str, count: u64) -> Vec<Scramble> {
    try_scrambles(&format!(r#"{{"subset": "{name}"}}"#), None, count).unwrap()
}

fn tally<T: Hash + Eq>(values: impl Iterator<Item = T>) -> HashMap<T, u32> {
    let mut counts = HashMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts
}

/// Pearson's chi-squared test, on counts that each come with their number of equally likely values.
pub fn assert_uniform<T>(what: &str, tallies: impl IntoIterator<Item = (HashMap<T, u32>, usize)>) {
    let (mut statistic, mut freedom) = (0.0, 0.0);
    for (counts, values) in tallies {
        assert!(counts.len() <= values, "{what}");
        let total = f64::from(counts.values().sum::<u32>());
        statistic += counts.values().map(|&it| f64::from(it).powi(2)).sum::<f64>() * values as f64
            / total
            - total;
        freedom += values as f64 - 1.0;
    }
    let deviations = (statistic - freedom) / (2.0 * freedom).sqrt();
    assert!(deviations.abs() < 4.5, "{what}: {statistic} with {freedom} degrees of freedom");
}

/// Tests what each place holds. `values` gives the number of pieces and twists that it can.
fn assert_uniform_places(what: &str, scrambles: &[Scramble], values: impl Fn(usize) -> usize) {
    let states =
        Vec::from_iter(scrambles.iter().map(Scramble::state).map(|it| (it.pieces(), it.twists())));
    let counts = |at: usize| {
        (tally(states.iter().map(|(pieces, twists)| (pieces[at], twists[at]))), values(at))
    };
    assert_uniform(what, (0..states[0].0.len()).map(counts));
}

#[test]
fn the_states_of_small_events_are_uniform_and_far_enough() {
    for (id, count, least) in
        [("222", 3000, 4), ("pyram", 3000, 6), ("skewb", 1500, 7), ("clock", 1000, 2)]
    {
        let (scrambles, puzzle) = (of_event(id, count), Puzzle::named(id).unwrap());
        let solver = Solver::builder(&puzzle).build().unwrap();
        for scramble in scrambles.iter().take(300) {
            assert!(solve(&solver, &puzzle, &scramble.to_string()).length() >= least, "{scramble}");
            let turns = scramble.to_string().matches(char::is_uppercase).count();
            assert!(id == "clock" || turns == 11, "{scramble}");
        }
        let pool = Vec::from_iter(
            RandomStates::seeded(&puzzle, 1)
                .unwrap()
                .take(600)
                .map(|it| (it.pieces(), it.twists())),
        );
        let values = |at: usize| match id {
            // Only the corner at DBL stays.
            "222" => {
                if at == 6 {
                    1
                } else {
                    21
                }
            }
            _ => tally(pool.iter().map(|(pieces, twists)| (pieces[at], twists[at]))).len(),
        };
        assert_uniform_places(id, &scrambles, values);
    }
}

#[test]
fn the_forms_of_the_3x3x3_are_uniform_and_nothing_cancels() {
    let axis = |word: &str| "URFDLB".find(&word[..1]).unwrap() % 3;
    for id in ["333", "333fm", "333bf"] {
        let scrambles = of_event(id, 24);
        assert_uniform_places(id, &scrambles, |at| {
            if at < 20 {
                24
            } else if id == "333bf" {
                6
            } else {
                1
            }
        });
        for text in scrambles.iter().map(Scramble::to_string) {
            let words = Vec::from_iter(text.split(' '));
            let faces = words.iter().take_while(|word| !word.contains('w')).count();
            let joins = match id {
                "333fm" => vec![3, faces - 3],
                _ => Vec::from_iter((faces < words.len()).then_some(faces)),
            };
            assert!(joins.iter().all(|&at| axis(words[at - 1]) != axis(words[at])), "{text}");
            match id {
                "333fm" => {
                    assert!(text.starts_with("R' U' F ") && text.ends_with(" R' U' F"), "{text}")
                }
                _ => assert!(faces <= 21 && words.len() <= faces + 2, "{text}"),
            }
        }
    }
}

#[test]
fn the_4x4x4_is_uniform_in_at_most_50_moves() {
    let scrambles = of_event("444", 12);
    assert!(
        scrambles
            .iter()
            .all(|it| it.alg().length() <= 50 && !it.to_string().contains(['x', 'y', 'z']))
    );
    let classes = cube(4).solved().pieces();
    assert_uniform_places("444", &scrambles, |at| {
        if classes.iter().filter(|&&it| it == classes[at]).count() > 1 { 6 } else { 24 }
    });
}

#[test]
fn the_octahedron_is_uniform_in_at_most_32_turns() {
    let (scrambles, fto) = (of_event("fto", 24), ScrambleEvent::Octahedron.puzzle());
    assert!(scrambles.iter().all(|it| it.alg().length() <= 32));
    let pool = Vec::from_iter(
        RandomStates::seeded(&fto, 1).unwrap().take(300).map(|it| (it.pieces(), it.twists())),
    );
    assert_uniform_places("fto", &scrambles, |at| {
        tally(pool.iter().map(|it| (it.0[at], it.1[at]))).len()
    });
}

#[test]
fn the_square_1_is_uniform_over_its_3678_shapes() {
    let square = ScrambleEvent::Square1.puzzle();
    let shape = |state: State| {
        Vec::from_iter(state.pieces()[..24].iter().map(|&it| square.labels()[it].len()))
    };
    let shapes = tally(RandomStates::seeded(&square, 1).unwrap().take(60_000).map(shape));
    assert_eq!(shapes.len(), 3678);
    assert_uniform("states", [(shapes, 3678)]);

    let (scrambles, slash) = (of_event("sq1", 800), square.parse_alg("/").unwrap());
    assert!(scrambles.iter().all(|it| it.alg().length() >= 11 && it.state().play(&slash).is_ok()));
    assert_uniform("shapes", [(tally(scrambles.iter().map(|it| shape(it.state()))), 3678)]);
    let first_edge = |it: &Scramble| {
        let state = it.state();
        (
            state.pieces().into_iter().find(|&piece| square.labels()[piece].len() == 2),
            state.twists()[24],
        )
    };
    assert_uniform("pieces", [(tally(scrambles.iter().map(first_edge)), 16)]);
}

#[test]
fn random_moves_have_their_lengths_and_never_merge() {
    for (id, length, blocks) in
        [("555", 60, 12), ("666", 80, 15), ("777", 100, 18), ("minx", 77, 3)]
    {
        let (scrambles, puzzle) = (of_event(id, 20), Puzzle::named(id).unwrap());
        assert!(
            scrambles.iter().all(|it| puzzle.simplify(it.alg()).unwrap().length() == length),
            "{id}"
        );
        let text = String::from_iter(scrambles.iter().map(|it| format!("{it} ")))
            .replace(['2', '\'', '+', '-'], "");
        assert_eq!(HashSet::<&str>::from_iter(text.split_whitespace()).len(), blocks, "{id}");
    }
    let centers =
        |it: &Scramble| it.state().to_string().chars().skip(12).step_by(25).collect::<String>();
    assert_eq!(tally(of_event("555bf", 200).iter().map(centers)).len(), 24);
}

#[test]
fn a_seed_always_gives_these_scrambles() {
    assert_eq!(of_event("skewb", 1)[0].to_string(), "R' U R B' U' R B L R U R'");
    assert_eq!(
        of_event("clock", 2)[1].to_string(),
        "UR2- DR5- DL6+ UL3+ U3+ R3- D2+ L6+ ALL2- y2 U0+ R6+ D5- L3- ALL6+"
    );
    assert_eq!(
        of_event("333", 1)[0].state().to_string(),
        "FLURUDUFLDBRRRLFRRLRBLFUFFUDDLUDBRLDRDBFLBUBLBUDDBUBFF"
    );
}

#[test]
fn a_subset_scrambles_only_its_pieces() {
    let labels = cube(3).labels().to_vec();
    assert_uniform_places("ll", &of_subset("LL", 30), |at| match labels[at].len() {
        size @ 2.. if labels[at].contains('U') => 4 * size,
        _ => 1,
    });
    assert_uniform_places("corners", &of_subset("corners", 12), |at| if at < 8 { 24 } else { 1 });
    assert!(
        of_subset("lse", 5).iter().all(|it| it.to_string().chars().all(|c| "MU2' ".contains(c)))
    );
    let pll = CaseSet::named("pll").unwrap();
    assert!(of_subset("pll", 5).iter().all(|it| pll.identify(&it.state()).unwrap().is_some()));
}

#[test]
fn a_subgroup_is_uniform_and_a_depth_is_exact() {
    let scrambles = try_scrambles(r#"{"moves": ["R2", "U2"]}"#, None, 240).unwrap();
    assert_uniform("<R2, U2>", [(tally(scrambles.iter().map(Scramble::state)), 12)]);
    let squares = Puzzle::magic_squares();
    for (puzzle, depth) in
        [(cube(3), 6), (cube(2), 9), (squares.clone(), 22), (Puzzle::named("sq1").unwrap(), 9)]
    {
        let solver = small_solver(&puzzle).build().unwrap();
        for scramble in
            try_scrambles(&format!(r#"{{"depth": {depth}}}"#), Some(&puzzle), 3).unwrap()
        {
            let outcome = solver.solve_to(&puzzle.solved(), &scramble.state(), &Limits::default());
            assert_eq!(outcome.unwrap().solution().unwrap().length(), depth, "{scramble}");
        }
    }
    for (json, puzzle, code) in [
        (r#"{"depth": 23}"#, Some(&squares), ErrorCode::Unreachable),
        (r#"{"depth": 21}"#, None, ErrorCode::Unreachable),
        (r#"{"event": "333"}"#, Some(&squares), ErrorCode::Definition),
        (r#"{"subset": "ll"}"#, Some(&squares), ErrorCode::Definition),
        (r#"{"subset": "nothing"}"#, None, ErrorCode::Syntax),
        (r#"{"event": "333", "depth": 3}"#, None, ErrorCode::Unsupported),
    ] {
        assert_eq!(try_scrambles(json, puzzle, 1).unwrap_err().code(), code, "{json}");
    }
}

#[test]
fn a_sheet_keeps_its_title_as_text_and_a_megaminx_in_lines() {
    let mut sheet = Sheet::new("<script>");
    sheet.add(&ScrambleEvent::Megaminx.puzzle(), of_event("minx", 1)[0].alg()).unwrap();
    let html = sheet.to_html();
    assert!(
        !html.contains("<script") && html.contains("&lt;script&gt;") && html.contains("TNoodle")
    );
    assert_eq!((html.matches("<br>").count(), html.matches("<svg").count()), (7, 1));
}
