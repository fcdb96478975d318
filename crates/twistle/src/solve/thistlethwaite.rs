//! Thistlethwaite's method: four phases, each into a smaller subgroup by a shortest way.

use std::array::from_fn;
use std::collections::HashSet;
use std::sync::LazyLock;

use super::Solution;
use super::outcome::Stage;
use crate::cube3::{
    Coordinate, CornerOrder, Cube3, FaceTurn, Flip, MoveTable, Slice, SliceOrder, Twist, rank,
};
use crate::puzzle::Face;
use crate::simd::Portable;
use crate::table::PairTable;

type Numbering = Box<dyn Fn(&Cube3) -> (u16, u16) + Send + Sync>;

struct Phase {
    turns: Vec<FaceTurn>,
    number: Numbering,
    /// The exact distance of each coset of the next subgroup.
    table: PairTable,
}

/// Stands in where one coordinate is enough.
struct Nothing;
/// Which four of the places in U and D hold the edges between R and L.
struct MiddleEdges;
/// The order of the edges within the slices between R and L, and between F and B.
struct EdgesInSlices;
/// For each order of the corners, a number below `COUNT`.
struct CornerClass<const COUNT: usize>(Vec<u16>);

impl Coordinate for Nothing {
    const COUNT: usize = 1;

    fn of(&self, _: &Cube3) -> u16 {
        0
    }
}

// The edges of U and D alternate between the two slices.
impl Coordinate for MiddleEdges {
    const COUNT: usize = 70;

    fn of(&self, cube: &Cube3) -> u16 {
        rank::combination(cube.edges()[..8].iter().map(|(piece, _)| piece % 2 == 1))
    }
}

impl Coordinate for EdgesInSlices {
    const COUNT: usize = 24 * 24 * 24;

    fn of(&self, cube: &Cube3) -> u16 {
        let slice =
            |first: usize| rank::permutation::<4>(from_fn(|k| cube.edges()[first + 2 * k].0 / 2));
        (slice(0) * 24 + slice(1)) * 24 + SliceOrder.of(cube)
    }
}

impl<const COUNT: usize> Coordinate for CornerClass<COUNT> {
    const COUNT: usize = COUNT;

    fn of(&self, cube: &Cube3) -> u16 {
        self.0[usize::from(CornerOrder.of(cube))]
    }
}

/// Returns the turns of a subgroup in which the first so many of F, R and U only turn by halves.
fn turns(halved_axes: usize) -> Vec<FaceTurn> {
    let is_halved = |turn: &FaceTurn| {
        [Face::F, Face::R, Face::U][..halved_axes]
            .iter()
            .any(|face| face.axis() == turn.face().axis())
    };
    FaceTurn::all().filter(|turn| turn.is_half() || !is_halved(turn)).collect()
}

fn cubes(turns: &[FaceTurn]) -> Vec<Cube3> {
    turns.iter().map(|turn| turn.cube()).collect()
}

/// Numbers the 96 orders of the corners that half turns reach, and the 420 cosets of those.
fn corner_classes() -> (CornerClass<96>, CornerClass<420>) {
    let mut seen = HashSet::new();
    let mut subgroup = MoveTable::explore(&CornerOrder, &cubes(&turns(3))).1;
    subgroup.retain(|cube| seen.insert(CornerOrder.of(cube)));
    let (mut members, mut cosets) = (vec![0; CornerOrder::COUNT], vec![None; CornerOrder::COUNT]);
    for (member, number) in subgroup.iter().zip(0..) {
        members[usize::from(CornerOrder.of(member))] = number;
    }
    let mut numbers = 0..;
    for (order, cube) in MoveTable::explore(&CornerOrder, &cubes(&turns(2))).1.iter().enumerate() {
        if cosets[order].is_none() {
            let number = numbers.next();
            for member in &subgroup {
                cosets[usize::from(CornerOrder.of(&member.then(Portable, cube)))] = number;
            }
        }
    }
    (CornerClass(members), CornerClass(cosets.into_iter().flatten().collect()))
}

impl Phase {
    fn new<A, B>(index: usize, rows: A, columns: B) -> Self
    where
        A: Coordinate + Send + Sync + 'static,
        B: Coordinate + Send + Sync + 'static,
    {
        let turns = turns(index);
        let moves =
            (MoveTable::new(&rows, &cubes(&turns)), MoveTable::new(&columns, &cubes(&turns)));
        let number = Box::new(move |cube: &Cube3| (rows.of(cube), columns.of(cube)));
        let table =
            PairTable::exact(&moves.0, &moves.1, number(&Cube3::SOLVED), &vec![1; turns.len()]);
        Self { turns, number, table }
    }

    fn distance(&self, cube: &Cube3) -> u8 {
        let (row, column) = (self.number)(cube);
        self.table.get(row, column)
    }
}

static PHASES: LazyLock<[Phase; 4]> = LazyLock::new(|| {
    let (members, cosets) = corner_classes();
    [
        Phase::new(0, Nothing, Flip),
        Phase::new(1, Slice, Twist),
        Phase::new(2, MiddleEdges, cosets),
        Phase::new(3, members, EdgesInSlices),
    ]
});

/// Each phase's name, what it does, and what follows from that.
const WORDS: [[&str; 3]; 4] = [
    ["orient edges", "Orient the edges.", "F and B need only half turns."],
    [
        "orient corners",
        "Orient the corners, and gather the edges of the middle layer.",
        "R and L too need only half turns.",
    ],
    [
        "reduce to half turns",
        "Bring each edge to its slice and each corner to its tetrad.",
        "Half turns alone can solve the cube.",
    ],
    ["solve with half turns", "Put every piece in its place.", "The cube is solved."],
];

pub(super) fn prepare() {
    LazyLock::force(&PHASES);
}

pub(super) fn solve(mut cube: Cube3) -> Solution {
    let mut nodes = 0;
    let steps = PHASES.iter().zip(WORDS).map(|(phase, [name, description, goal])| {
        let stage = Stage { name, goal };
        let mut moves = Vec::new();
        for distance in (0..phase.distance(&cube)).rev() {
            let children = phase.turns.iter().map(|turn| (turn, cube.then(Portable, &turn.cube())));
            let nearer = children
                .inspect(|_| nodes += 1)
                .find(|(_, child)| phase.distance(child) == distance);
            let (turn, child) = nearer.expect("the table is exact");
            moves.push(turn.to_move());
            cube = child;
        }
        (stage, description.into(), moves)
    });
    let mut solution = Solution::from_steps(steps.collect());
    (solution.effort.nodes, solution.effort.reads) = (nodes, nodes);
    solution
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_phases_have_their_known_cosets_and_depths() {
        let facts = PHASES.each_ref().map(|phase| {
            let reached = phase.table.distances.iter().filter(|&&distance| distance < 127);
            (reached.clone().count(), reached.max().copied().unwrap())
        });
        assert_eq!(facts, [(2048, 7), (1_082_565, 10), (29_400, 13), (663_552, 15)]);
    }
}
