//! The sets that cubers learn, each as what its start and its goal ask of every piece.
//!
//! The files in `names` give each usual name with an algorithm that this library found for it. Which
//! case has which name follows Spencer Chubb's cubingapp.

use std::collections::HashMap;

use super::enumeration::{Naming, Plan};
use super::pattern::{Equivalence, moved, state_of, sticker_points};
use super::start::{Allowance, Start};
use super::{Case, CaseSet, Set, Source};
use crate::blind::Kind;
use crate::group::Points;
use crate::search::Auf;
use crate::{Error, Goal, MemoScheme, Puzzle, Reader};

pub(super) const NAMES: &[&str] = &[
    "f2l",
    "oll",
    "pll",
    "coll",
    "cmll",
    "zbll",
    "1lll",
    "cll",
    "eg1",
    "eg2",
    "corner-cycles",
    "edge-cycles",
    "wing-cycles",
    "x-center-cycles",
    "t-center-cycles",
];

/// What a stage asks of a piece.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Need {
    Solved,
    Oriented,
    Nothing,
}

/// Gives the need of the piece with a label, such as `URF`.
type Stage = fn(&str) -> Need;

/// Asks for the first two layers, and for this of the corners and of the edges of U.
fn last_layer(label: &str, corners: Need, edges: Need) -> Need {
    match label.len() {
        3 if label.contains('U') => corners,
        2 if label.contains('U') => edges,
        _ => Need::Solved,
    }
}

/// Asks for Roux's two blocks, and for this of the corners of U.
fn blocks(label: &str, corners: Need) -> Need {
    if label.contains(['R', 'L']) {
        last_layer(label, corners, Need::Nothing)
    } else {
        Need::Nothing
    }
}

const SOLVED: Stage = |_| Need::Solved;
const LAST_SLOT: Stage = |it| if matches!(it, "FR" | "DFR") { Need::Nothing } else { F2L(it) };
const F2L: Stage = |it| last_layer(it, Need::Nothing, Need::Nothing);
const EDGES_ORIENTED: Stage = |it| last_layer(it, Need::Nothing, Need::Oriented);
const OLL: Stage = |it| last_layer(it, Need::Oriented, Need::Oriented);
const COLL: Stage = |it| last_layer(it, Need::Solved, Need::Oriented);
const BLOCKS: Stage = |it| blocks(it, Need::Nothing);
const CMLL: Stage = |it| blocks(it, Need::Solved);
const TOP: Stage = |it| if it.contains('U') { Need::Solved } else { Need::Nothing };

/// The swaps of two corners of D that leave the 2x2x2's DBL corner at home.
const ADJACENT_SWAP: &str = "R2 U' R2 U2 F2 U' R2";
const DIAGONAL_SWAP: &str = "R2 F2 R2";

const F2L_NAMES: &str = include_str!("names/f2l.tsv");
const OLL_NAMES: &str = include_str!("names/oll.tsv");
const PLL_NAMES: &str = include_str!("names/pll.tsv");
const COLL_NAMES: &str = include_str!("names/coll.tsv");
const CMLL_NAMES: &str = include_str!("names/cmll.tsv");

/// Returns the cube that a built-in set is for.
pub(super) fn puzzle_of(name: &str) -> Result<Puzzle, Error> {
    Puzzle::cube(match name {
        "cll" | "eg1" | "eg2" => 2,
        "wing-cycles" | "x-center-cycles" => 4,
        "t-center-cycles" => 5,
        _ => 3,
    })
}

/// Returns the plan of one of [`NAMES`] other than the cycles.
pub(super) fn plan(name: &str, puzzle: &Puzzle, allowance: Allowance) -> Result<Plan, Error> {
    // Each table of names comes with the stage that it tells apart, and a prefix.
    let pll = (PLL_NAMES, SOLVED, "");
    let (start, goal, tables) = match name {
        "f2l" => (LAST_SLOT, F2L, vec![(F2L_NAMES, F2L, "")]),
        "oll" => (F2L, OLL, vec![(OLL_NAMES, OLL, "")]),
        "pll" => (OLL, SOLVED, vec![pll]),
        "coll" => (EDGES_ORIENTED, COLL, vec![(COLL_NAMES, COLL, "")]),
        "cmll" => (BLOCKS, CMLL, vec![(CMLL_NAMES, CMLL, "")]),
        "zbll" => (EDGES_ORIENTED, SOLVED, vec![pll, (COLL_NAMES, COLL, "")]),
        "1lll" => (F2L, SOLVED, vec![pll, (OLL_NAMES, OLL, "OLL ")]),
        _ => (F2L, SOLVED, vec![(CMLL_NAMES, TOP, ""), ("O Solved\t", TOP, "")]),
    };
    let points = Points::new(puzzle);
    let mut start = Start::keeping(puzzle, &palette(puzzle, &points, start), allowance)?;
    if let Some(swap) =
        [("eg1", ADJACENT_SWAP), ("eg2", DIAGONAL_SWAP)].iter().find(|it| it.0 == name)
    {
        start.base = points.colors(&puzzle.solved().apply(&puzzle.transform(&swap.1.parse()?)?));
    }
    let naming = |(table, stage, prefix): (&str, Stage, &str)| {
        let rows = table.lines().filter_map(|line| line.split_once('\t'));
        let names = rows.map(|(name, alg)| Ok((format!("{prefix}{name}"), alg.parse()?)));
        let names = names.collect::<Result<_, Error>>()?;
        Ok(Naming { palette: palette(puzzle, &points, stage), names })
    };
    Ok(Plan {
        name: name.into(),
        puzzle: puzzle.clone(),
        start,
        palette: palette(puzzle, &points, goal),
        auf: Some(true),
        namings: tables.into_iter().map(naming).collect::<Result<_, Error>>()?,
        is_strict: false,
        goal: as_goal(puzzle, goal)?,
    })
}

/// Returns a stage as a mask, unless it asks for everything.
fn as_goal(puzzle: &Puzzle, stage: Stage) -> Result<Option<Goal>, Error> {
    let shape = puzzle.cube_shape().expect("it is a cube");
    let mut mask = vec!["?"; 6 * shape.size * shape.size];
    for (stickers, label) in shape.stickers.iter().zip(&puzzle.layout().labels) {
        let shown = match stage(label) {
            Need::Solved => stickers.len(),
            Need::Oriented => 1,
            Need::Nothing => 0,
        };
        stickers[..shown].iter().for_each(|&it| mask[it] = shape.face_of_sticker(it).name());
    }
    mask.contains(&"?").then(|| Goal::mask(puzzle, &mask.concat(), &Reader::new())).transpose()
}

/// Gives one color to the points of an orbit that a stage does not tell apart.
fn palette(puzzle: &Puzzle, points: &Points, stage: Stage) -> Vec<u32> {
    let (mut colors, layout) = (HashMap::new(), puzzle.layout());
    let color = |point: u32| {
        let (place, twist) = points.locate(point);
        let (need, orbit) = (stage(&layout.labels[place]), layout.orbit_of(place).places.start);
        let part = match need {
            Need::Solved => point as usize,
            Need::Oriented => twist,
            Need::Nothing => 0,
        };
        *colors.entry((need, orbit, part)).or_insert(point)
    };
    (0..points.len() as u32).map(color).collect()
}

/// Returns the 3-cycles of a buffer, each named by the two letters of its memo.
pub(super) fn cycles(name: &str, puzzle: &Puzzle, scheme: &MemoScheme) -> Result<CaseSet, Error> {
    let (kind, slices) = match name {
        "corner-cycles" => (Kind::Corner, ""),
        "edge-cycles" => (Kind::Edge, "M E S"),
        "wing-cycles" => (Kind::Wing, "2U 2R 2F 2D 2L 2B"),
        "x-center-cycles" => (Kind::XCenter, "2U 2R 2F 2D 2L 2B"),
        _ => (Kind::TCenter, "2U 2R 2F 2D 2L 2B M E S"),
    };
    let (orbit, points) = (scheme.lettering(kind).expect("its cube has them"), Points::new(puzzle));
    let point_of: HashMap<_, _> = sticker_points(puzzle, &points)
        .map(|(sticker, point, _)| (sticker, point as u32))
        .collect();
    let piece = |letter: usize| Vec::from_iter(orbit.pieces[letter].iter().map(|it| point_of[it]));
    let solved = points.colors(&puzzle.solved());
    // Three centers of one color look solved.
    let shows = |pair: &[usize; 2]| {
        let color = |letter: usize| solved[piece(letter)[0] as usize];
        pair.iter().any(|&letter| color(letter) != color(orbit.buffer))
    };
    let pairs =
        orbit.targets().flat_map(|first| orbit.targets().map(move |second| [first, second]));
    let pairs: Vec<_> =
        pairs.filter(|&[first, second]| !orbit.is_one_piece(first, second)).filter(shows).collect();
    let (mut cases, mut cycles) = (Vec::new(), Vec::new());
    for pair in &pairs {
        let pieces = [orbit.buffer, pair[0], pair[1]].map(piece);
        let mut sources: Vec<u32> = (0..points.len() as u32).collect();
        for (at, piece) in pieces.iter().enumerate() {
            for (&point, &home) in piece.iter().zip(&pieces[(at + 1) % 3]) {
                sources[point as usize] = home;
            }
        }
        cycles.push(pieces.map(|piece| piece[0]));
        cases.push(Case {
            name: orbit.write(pair),
            subset: orbit.write(&pair[..1]),
            state: state_of(puzzle, &points, &moved(&solved, &sources)),
            setup: None,
            probability: 1.0 / pairs.len() as f64,
        });
    }
    let equivalence = Equivalence::new(puzzle, &points, solved, &Auf::all(puzzle, false)?);
    let moves = ["U", "R", "F", "D", "L", "B"].into_iter().chain(slices.split_whitespace());
    let moves = moves.map(String::from).collect();
    let set = Set {
        name: name.into(),
        puzzle: puzzle.clone(),
        numbers: cases.iter().map(|case| points.colors(&case.state)).zip(0..).collect(),
        points,
        equivalence,
        goal: None,
        source: Source::Cycles { cycles, moves, usual: Default::default() },
        cases,
        setup_solver: Default::default(),
        memory: None,
    };
    Ok(CaseSet(set.into()))
}
