//! Puzzles with blocked moves, against a plain breadth-first search.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use twistle::{
    ErrorCode, Group, Limits, Method, Metric, Outcome, Puzzle, RandomMoves, RandomStates, Reader,
    Sense, Solver, State,
};

use super::{FACES, cube, seeded, small_solver};

/// The piece and the twist in each of a cube's 26 places.
type Cubies = Vec<(usize, u8)>;

/// The name, the places and the orientations of each set. Centers turn without showing it.
const SETS: [(&str, std::ops::Range<usize>, u8); 3] =
    [("C", 0..8, 3), ("E", 8..20, 2), ("M", 20..26, 1)];

/// A 3x3x3 with pairs of pieces glued together, and pieces barred from places.
#[derive(Debug)]
struct Bandaged {
    faces: Vec<Cubies>,
    glued: Vec<[usize; 2]>,
    barred: Vec<[usize; 2]>,
    /// Has a move `S` that stands for `U R`.
    has_sequence: bool,
}

fn set_of(place: usize) -> &'static (&'static str, std::ops::Range<usize>, u8) {
    SETS.iter().find(|set| set.1.contains(&place)).unwrap()
}

fn solved() -> Cubies {
    (0..26).map(|piece| (piece, 0)).collect()
}

impl Bandaged {
    fn new(glued: Vec<[usize; 2]>, barred: Vec<[usize; 2]>, has_sequence: bool) -> Self {
        let turn = |face: &&str| {
            let turn = cube(3).transform(&face.parse().unwrap()).unwrap();
            turn.permutation().into_iter().zip(turn.twists()).collect()
        };
        Self { faces: FACES.iter().map(turn).collect(), glued, barred, has_sequence }
    }

    fn puzzle(&self) -> Puzzle {
        let number = |place: usize| place - set_of(place).1.start + 1;
        let mut text =
            String::from("Name bandaged\nSet C 8 3\nSet E 12 2\nSet M 6 1\nSolved\nEnd\n");
        for (name, turn) in FACES.iter().zip(&self.faces) {
            text += &format!("MoveTransformation {name}\n");
            for (set, places, _) in SETS {
                let row = |value: &dyn Fn(usize) -> usize| {
                    Vec::from_iter(places.clone().map(|at| value(at).to_string())).join(" ")
                };
                let is_written = set != "M" || !self.glued.is_empty();
                let twists = row(&|at| if is_written { turn[at].1.into() } else { 0 });
                text += &format!("{set}\n{}\n{twists}\n", row(&|at| number(turn[at].0) - 1));
            }
            text += "End\n";
        }
        for pair in &self.glued {
            let [a, b] = pair.map(|piece| format!("{}\n{}\n", set_of(piece).0, number(piece)));
            text += &format!("Block\n{a}{b}End\n");
        }
        for &[place, piece] in &self.barred {
            text += &format!("Illegal {} {} {}\n", set_of(place).0, number(place), number(piece));
        }
        if self.has_sequence {
            text += "MoveSequence S U R\n";
        }
        Puzzle::from_definition(&text).unwrap()
    }

    fn quarter(&self, cubies: &Cubies, face: usize) -> Option<Cubies> {
        let turn = &self.faces[face];
        let moves = |piece| {
            let place = cubies.iter().position(|it| it.0 == piece).unwrap();
            turn[place] != (place, 0)
        };
        let arriving = |(place, &(from, twist)): (usize, &(usize, u8))| {
            (cubies[from].0, (cubies[from].1 + twist) % set_of(place).2)
        };
        let is_legal = self.glued.iter().all(|&[a, b]| moves(a) == moves(b));
        is_legal.then(|| turn.iter().enumerate().map(arriving).collect())
    }

    fn play(&self, cubies: &Cubies, word: &str) -> Option<Cubies> {
        let (name, amount) = word.split_at(1);
        let times: usize = amount.trim_end_matches('\'').parse().unwrap_or(1);
        let quarters = match (FACES.iter().position(|face| *face == name), amount.ends_with('\'')) {
            (Some(face), is_prime) => vec![face; if is_prime { 3 } else { 1 }],
            (None, false) => vec![0, 1],
            (None, true) => vec![1, 1, 1, 0, 0, 0],
        };
        let mut quarters = quarters.repeat(times).into_iter();
        let after =
            quarters.try_fold(cubies.clone(), |cubies, face| self.quarter(&cubies, face))?;
        self.barred.iter().all(|&[place, piece]| after[place].0 != piece).then_some(after)
    }

    fn solves(&self, cubies: &Cubies, moves: &str) -> bool {
        moves.split_whitespace().try_fold(cubies.clone(), |it, word| self.play(&it, word))
            == Some(solved())
    }

    /// Returns the states at each distance, until there are over a thousand.
    fn levels(&self, metric: Metric) -> Vec<Vec<Cubies>> {
        let amounts: &[&str] = if metric == Metric::Qtm { &["", "'"] } else { &["", "2", "'"] };
        let names = FACES.iter().chain(self.has_sequence.then_some(&"S"));
        let words = Vec::from_iter(
            names.flat_map(|name| amounts.iter().map(move |it| format!("{name}{it}"))),
        );
        let (mut levels, mut seen) = (vec![vec![solved()]], HashSet::from([solved()]));
        while seen.len() < 1000 && !levels[levels.len() - 1].is_empty() {
            let children = levels[levels.len() - 1]
                .iter()
                .flat_map(|it| words.iter().filter_map(|word| self.play(it, word)));
            levels.push(children.filter(|child| seen.insert(child.clone())).collect());
        }
        levels.retain(|level| !level.is_empty());
        levels
    }
}

fn state(puzzle: &Puzzle, cubies: &Cubies) -> State {
    let (pieces, twists): (Vec<_>, Vec<_>) = cubies.iter().copied().unzip();
    State::from_pieces(puzzle, &pieces, &twists).unwrap()
}

/// Returns the pairs of places that touch: a corner and an edge, or an edge and a center.
fn neighbors() -> Vec<[usize; 2]> {
    let labels = cube(3).labels().to_vec();
    let touches = |&[a, b]: &[usize; 2]| {
        labels[a].len() == labels[b].len() + 1
            && labels[b].chars().all(|face| labels[a].contains(face))
    };
    (0..26).flat_map(|a| (0..26).map(move |b| [a, b])).filter(touches).collect()
}

fn bandaged() -> impl Strategy<Value = (Bandaged, Metric)> {
    let glued = prop::collection::vec(prop::sample::select(neighbors()), 0..9);
    let barred = prop::collection::vec(
        (0..8_usize, 1..8_usize).prop_map(|(at, by)| [at, (at + by) % 8]),
        1..12,
    );
    (glued, barred, any::<[bool; 3]>()).prop_map(
        |(glued, mut barred, [is_barred, is_qtm, has_sequence])| {
            if !is_barred && !glued.is_empty() {
                barred.clear();
            }
            (
                Bandaged::new(glued, barred, is_qtm && has_sequence),
                if is_qtm { Metric::Qtm } else { Metric::Htm },
            )
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn searches_agree_with_breadth_first_search_on_random_bandaged_cubes((model, metric) in bandaged()) {
        let (puzzle, levels) = (model.puzzle(), model.levels(metric));
        let builder = || small_solver(&puzzle).metric(metric);
        let distances = builder().distances(&Limits::default().max_length(levels.len() - 1)).unwrap();
        prop_assert_eq!(distances.counts(), Vec::from_iter(levels.iter().map(|it| it.len() as u64)));
        for (distance, level) in levels.iter().enumerate() {
            for cubies in level.iter().step_by(level.len().div_ceil(6)) {
                // A new solver has a small perimeter, so the depth-first search does its part.
                let (solver, start) = (builder().build().unwrap(), state(&puzzle, cubies));
                let solution = solver.solve(&start, &Limits::default().all()).unwrap().solution().unwrap();
                prop_assert_eq!(solution.length(), distance);
                for alg in solution.list() {
                    prop_assert!(model.solves(cubies, &alg.to_string()), "{}", alg);
                }
            }
        }
    }
}

fn bicube() -> Puzzle {
    Puzzle::from_definition(include_str!("../../../../puzzles/bicube.toml")).unwrap()
}

#[test]
fn the_bicube_has_1108800_states_within_28_moves() {
    let distances = Solver::builder(&bicube()).distances(&Limits::default()).unwrap();
    assert_eq!(distances.counts()[..8], [1, 9, 24, 54, 102, 168, 296, 583]);
    assert_eq!(
        (distances.counts().len() - 1, distances.counts().iter().sum()),
        (28, 1_108_800_u64)
    );
}

#[test]
fn random_states_of_the_bicube_are_uniform_over_its_440_shapes() {
    let pairs = [
        [1, 9],
        [2, 11],
        [3, 8],
        [4, 16],
        [5, 17],
        [6, 18],
        [7, 12],
        [10, 20],
        [19, 21],
        [13, 22],
        [14, 23],
    ];
    let mut counts = HashMap::new();
    for state in RandomStates::seeded(&bicube(), 1).unwrap().take(8800) {
        let pieces = state.pieces();
        let mut shape =
            pairs.map(|pair| pair.map(|piece| pieces.iter().position(|&it| it == piece)));
        shape.sort_unstable();
        *counts.entry(shape).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 440);
    super::events::assert_uniform("shapes", [(counts, 440)]);
}

#[test]
fn the_fast_method_solves_a_large_bandaged_cube_or_proves_that_nothing_does() {
    let model = Bandaged::new(vec![[0, 8], [6, 18]], Vec::new(), false);
    let puzzle = model.puzzle();
    let solver = small_solver(&puzzle)
        .memory(twistle::ByteSize::mb(200))
        .method(Method::Fast)
        .build()
        .unwrap();
    let moves = RandomMoves::seeded(&puzzle, 1).unwrap().next().unwrap().to_string();
    let mut cubies = moves.split(' ').try_fold(solved(), |it, word| model.play(&it, word)).unwrap();
    let solution =
        solver.solve(&state(&puzzle, &cubies), &Limits::default()).unwrap().solution().unwrap();
    assert!(model.solves(&cubies, &solution.to_string()) && !solution.is_optimal());
    let loose = cubies.iter_mut().find(|it| it.0 == 1).unwrap();
    loose.1 = (loose.1 + 1) % 3;
    let outcome = solver.solve(&state(&puzzle, &cubies), &Limits::default()).unwrap();
    assert!(matches!(outcome, Outcome::Unreachable));
}

#[test]
fn a_blocked_move_is_an_error_with_its_place() {
    let error = bicube().parse_state("U U' (U F)1000000000000").unwrap_err();
    assert_eq!((error.code(), error.span()), (ErrorCode::Blocked, Some(6..7)));
    assert!(error.to_string().contains("move 7, U, is blocked: it would separate"), "{error}");
    assert!(bicube().parse_state("(U U)1000000000000").unwrap().is_solved());
}

#[test]
fn what_needs_a_group_answers_only_where_there_is_one() {
    let puzzle = bicube();
    let order =
        |text| Reader::new().order(&puzzle, text, Sense::Colors).map(|it| it.value().to_string());
    assert_eq!(order("U").unwrap(), "4");
    assert!(order("U F").unwrap_err().to_string().contains("repeat 3"));
    assert_eq!(Group::builder(&puzzle).build().unwrap_err().code(), ErrorCode::Unsupported);
    assert_eq!(puzzle.quarter_turns(None).unwrap_err().code(), ErrorCode::Unsupported);
    assert_eq!(
        Solver::builder(&puzzle).auf(true).build().unwrap_err().code(),
        ErrorCode::Unsupported
    );

    let square = Puzzle::named("square-1").unwrap();
    let group = Group::builder(&square).moves(["(3,0)", "(0,3)"]).build().unwrap().unwrap();
    assert_eq!(group.size().to_string(), "16");
}

#[test]
fn toml_bars_pieces_from_places_and_names_what_is_wrong() {
    let ring = |keys: &str| {
        Puzzle::from_definition(&format!(
            "pieces = \"a b c c\"\n{keys}\n[moves]\nA = \"(1 2 3 4)\"\n"
        ))
    };
    let puzzle = ring("illegal = { 2 = \"a\" }").unwrap();
    assert!(puzzle.parse_state("A2").is_ok() && puzzle != ring("").unwrap());
    for text in ["A", "A2 A'", "c a b c"] {
        assert_eq!(puzzle.parse_state(text).unwrap_err().code(), ErrorCode::Blocked, "{text}");
    }
    for (keys, cause) in [
        ("illegal = { 1 = \"a\" }", "forbids the solved state"),
        ("illegal = { 5 = \"a\" }", "no place from 1 to 4"),
        ("illegal = { 1 = \"z\" }", "is labelled \"z\""),
        ("blocks = [\"1 3\"]", "place 4 is not in this block"),
        ("blocks = [\"1\"]", "at least two places"),
    ] {
        let error = ring(keys).unwrap_err().to_string();
        assert!(error.contains("line 2") && error.contains(cause), "{error}");
    }
}
