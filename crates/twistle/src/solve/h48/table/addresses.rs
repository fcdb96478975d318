//! Finds the rows, columns and scores of any 64 cosets at once.
//!
//! The cosets are transposed, so that a vector holds one place of each. Each needs a symmetry of its
//! own to reach its row. But every symmetry is a product of some of six [`STEPS`], and a step is one
//! masked operation for each place.
//!
//! A piece is coded by its [`Colors`]. A reflection then only swaps places, and a swap of two axes
//! changes the codes alike in all places.

use std::array::from_fn;
use std::sync::LazyLock;

use super::digits::{COSETS, CornerTables, Digits, Plane, bytes, corner_code, table};
use super::recoloring::Recolorings;
use crate::cube3::{
    CORNERS, Colors, Cosets, EDGES, LANE, MODEL, Scorer, Symmetry, bytes_of_places,
};
use crate::math::permutation::is_odd;
use crate::puzzle::Face;
use crate::simd::{Block, Wide};

/// Repeats a block for each number. The compiler leaves such loops rolled, and their vectors in memory.
macro_rules! unrolled {
    (for $at:ident in 0..8 $body:block) => { unrolled!($at $body 0 1 2 3 4 5 6 7) };
    (for $at:ident in 8..20 $body:block) => { unrolled!($at $body 8 9 10 11 12 13 14 15 16 17 18 19) };
    (for $at:ident in 0..20 $body:block) => {
        unrolled!(for $at in 0..8 $body);
        unrolled!(for $at in 8..20 $body);
    };
    ($at:ident $body:block $($number:literal)*) => { $({ let $at: usize = $number; $body })* };
}

/// On each axis: 1 at U, R or F, and -1 opposite.
type Position = [i8; 3];

const PLACES: usize = CORNERS + EDGES;

/// The corners, then four edges along each axis. The order is this file's own, so that the compiler
/// knows what each step does and keeps the places in registers.
const POSITIONS: [Position; PLACES] = {
    let mut positions = [[0; 3]; PLACES];
    let mut at = 0;
    while at < PLACES {
        let signs = [1 - 2 * (at as i8 & 1), 1 - (at as i8 & 2), 1 - (at as i8 >> 1 & 2)];
        positions[at] = match at / 4 {
            0 | 1 => signs,
            2 => [0, signs[0], signs[1]],
            3 => [signs[0], 0, signs[1]],
            _ => [signs[0], signs[1], 0],
        };
        at += 1;
    }
    positions
};

/// Each swaps two axes, or reflects one if both are the same.
const STEPS: [[usize; 2]; 6] = [[0, 0], [1, 1], [2, 2], [0, 1], [1, 2], [0, 1]];

const fn step(mut position: Position, [a, b]: [usize; 2]) -> Position {
    match a == b {
        true => position[a] = -position[a],
        false => position.swap(a, b),
    }
    position
}

const fn place_at(position: Position) -> usize {
    let mut at = 0;
    while !matches!(POSITIONS[at], [x, y, z] if x == position[0] && y == position[1] && z == position[2])
    {
        at += 1;
    }
    at
}

/// For each place, where each step takes it. A step undoes itself.
const IMAGES: [[usize; PLACES]; 6] = {
    let mut images = [[0; PLACES]; 6];
    let mut at = 0;
    while at < 6 * PLACES {
        images[at % 6][at / 6] = place_at(step(POSITIONS[at / 6], STEPS[at % 6]));
        at += 1;
    }
    images
};

/// For each edge, the corners beside it.
const ENDS: [[usize; 2]; EDGES] = {
    let mut ends = [[0; 2]; EDGES];
    let mut at = 0;
    while at < 2 * EDGES {
        let mut position = POSITIONS[CORNERS + at / 2];
        position[at / 8] = [1, -1][at % 2];
        ends[at / 2][at % 2] = place_at(position);
        at += 1;
    }
    ends
};

/// Those of the [`Cosets::NAMING_EDGES`].
const NAMING_PLACES: [usize; 2] = [place_at([1, 1, 0]), place_at([1, 0, 1])];

const COLORS: [Colors; 6] = Scorer::ALL_COLORS;

fn code(colors: Colors) -> u8 {
    COLORS.iter().position(|&other| other == colors).expect("colors are a permutation") as u8
}

/// Returns a lookup table from a piece's code.
fn by_colors(entry: impl Fn(Colors) -> u8) -> Block {
    table(|code| entry(COLORS[usize::from(code % 6)]))
}

fn position_of(faces: &[Face]) -> Position {
    let mut position = [0; 3];
    faces.iter().for_each(|&face| position[face.axis()] = if face < Face::D { 1 } else { -1 });
    position
}

/// One of [`POSITIONS`].
#[derive(Clone, Copy, Default)]
struct Place {
    /// Its number in a coset, the corners first.
    number: usize,
    /// Turns a label into a code.
    codes: Block,
    /// Turns a code into a [`corner_code`] or a flip.
    digits: Block,
}

/// What the codes of an edge along one axis, and of a corner beside it, add to a score.
struct AxisPoints {
    alone: Block,
    /// Their two numbers add up to the entry of `pairs`.
    edges: Block,
    corners: Block,
    pairs: Block,
}

pub(super) struct Addresses {
    places: [Place; PLACES],
    /// Turns an edge's label into its slice times 1, 3 and 9.
    slices: [Block; 3],
    /// For each rank of the slices: its row, and above that a bit for each step that leads there.
    classes: Box<[u16; 1 << 16]>,
    /// For each step, what becomes of the codes.
    steps: [Block; 6],
    points: [AxisPoints; 3],
    /// Turns the code of each naming edge into its part of the choice of a recoloring.
    choices: [Block; 2],
    recolorings: Recolorings,
    corners: CornerTables,
}

impl AxisPoints {
    fn new(axis: usize) -> Self {
        let edge = |colors: Colors| 4 * colors[axis] + u8::from(is_odd(colors));
        let corner = |colors: Colors| 4 * (4 - colors[axis]) + u8::from(is_odd(colors));
        let pair = |sum: u8| {
            let mut pairs = COLORS.into_iter().flat_map(|a| COLORS.map(|b| (a, b)));
            let pair = pairs.find(|&(a, b)| (edge(a) + corner(b)) % 16 == sum);
            pair.map_or(0, |(a, b)| Scorer::of_pair(axis, a, b))
        };
        let alone = by_colors(|colors| Scorer::of_edge(axis, colors));
        Self { alone, edges: by_colors(edge), corners: by_colors(corner), pairs: table(pair) }
    }
}

impl Addresses {
    pub fn get() -> &'static Self {
        static ADDRESSES: LazyLock<Addresses> = LazyLock::new(Addresses::new);
        &ADDRESSES
    }

    fn new() -> Self {
        let (cosets, mut places) = (Cosets::get(), [Place::default(); PLACES]);
        for (number, (at, name)) in bytes_of_places().zip(&MODEL.layout().labels).enumerate() {
            let is_corner = at < LANE;
            let code_of =
                |label: u8| code(cosets.scorer.colors(at, label % if is_corner { 16 } else { 12 }));
            let digit = |code: u8| {
                let label = (0..12).find(|&label| code_of(label) == code).unwrap_or_default();
                if is_corner { corner_code(label) } else { label % 2 }
            };
            places[place_at(position_of(&Face::in_label(name)))] =
                Place { number, codes: table(code_of), digits: table(digit) };
        }
        let steps_of = |symmetry: Symmetry| {
            let image = |steps: u16, face: Face| {
                let taken = (0..6).filter(|at| steps >> at & 1 == 1).map(|at| STEPS[at]);
                taken.fold(position_of(&[face]), step)
            };
            let fits = |&steps: &u16| {
                let mut faces = Face::ALL.into_iter().zip(symmetry.faces);
                faces.all(|(from, to)| image(steps, from) == position_of(&[to]))
            };
            (0..64).find(fits).expect("the steps make every symmetry")
        };
        let steps: Vec<_> = Symmetry::all().into_iter().map(steps_of).collect();
        let mut classes = vec![0; 1 << 16];
        for (rank, entry) in (0..Cosets::RANKS).zip(&mut classes) {
            let class = cosets.class_of_rank(rank);
            *entry = steps[class.symmetry()] << 10 | class.row() as u16;
        }
        let swapped = |[a, b]: [usize; 2], mut colors: Colors| {
            let mut axes = [0, 1, 2];
            axes.swap(a, b);
            colors.swap(a, b);
            code(colors.map(|color| axes[usize::from(color)]))
        };
        let choices = from_fn(|at| {
            let edge = NAMING_PLACES[at];
            assert_eq!(places[edge].number, CORNERS + Cosets::NAMING_EDGES[at]);
            by_colors(|colors| colors[(edge - CORNERS) / 4] * [3, 1][at])
        });
        Self {
            places,
            slices: [1, 3, 9].map(|digit| table(|label| label / 4 * digit)),
            classes: classes.try_into().expect("the length is right"),
            steps: STEPS.map(|axes| by_colors(|colors| swapped(axes, colors))),
            points: from_fn(AxisPoints::new),
            choices,
            recolorings: Recolorings::new(),
            corners: CornerTables::new(|code| code),
        }
    }

    /// Returns the cosets' rows and their digits.
    #[inline(always)]
    pub fn of<W: Wide>(&self, wide: W, planes: &mut Planes) -> ([u16; COSETS], Digits) {
        let cosets = &planes.cosets;
        for part in (0..2).step_by(W::BLOCKS) {
            let (corners, edges) = planes.places[..PLACES].split_at_mut(CORNERS);
            transpose(wide, &cosets[32 * part..], 0, corners, part);
            transpose(wide, &cosets[32 * part..], 1, edges, part);
        }
        let mut classes = self.classes(wide, planes);
        let steps: &mut [u8; COSETS] = bytemuck::cast_mut(&mut planes.steps);
        for (steps, class) in steps.iter_mut().zip(&classes) {
            *steps = (class >> 8) as u8;
        }
        let mut digits = Digits::default();
        for part in (0..2).step_by(W::BLOCKS) {
            let zero = wide.load_blocks(&Plane::default());
            let mut codes = [zero; PLACES];
            unrolled!(for at in 0..20 {
                let labels = wide.load_blocks(&planes.places[self.places[at].number % 32][part..]);
                codes[at] = wide.look_up_in(&self.places[at].codes, labels);
            });
            wide.store_blocks(self.score(wide, &codes), &mut digits.scores[part..]);
            self.conjugate(wide, &mut codes, wide.load_blocks(&planes.steps[part..]));
            unrolled!(for at in 0..20 {
                let digit = wide.look_up_in(&self.places[at].digits, codes[at]);
                wide.store_blocks(digit, &mut planes.places[self.places[at].number % 32][part..]);
            });
            let mut corners = [zero; CORNERS];
            for (code, plane) in corners.iter_mut().zip(&planes.places) {
                *code = wide.load_blocks(&plane[part..]);
            }
            let first = wide.look_up_in(&self.choices[0], codes[NAMING_PLACES[0]]);
            let second = wide.look_up_in(&self.choices[1], codes[NAMING_PLACES[1]]);
            self.recolorings.apply(wide, &mut corners, wide.add_blocks(first, second));
            self.corners.add_up(wide, &corners, &mut digits, part);
            for (flips, edges) in
                digits.flips.iter_mut().zip(planes.places[CORNERS..PLACES].chunks(8))
            {
                let mut sum = zero;
                for edge in edges.iter().rev() {
                    sum =
                        wide.add_blocks(wide.add_blocks(sum, sum), wide.load_blocks(&edge[part..]));
                }
                wide.store_blocks(sum, &mut flips[part..]);
            }
        }
        for class in &mut classes {
            *class %= 1024;
        }
        (classes, digits)
    }

    #[inline(always)]
    fn classes<W: Wide>(&self, wide: W, planes: &Planes) -> [u16; COSETS] {
        let mut triples = [Plane::default(); EDGES / 3];
        for part in (0..2).step_by(W::BLOCKS) {
            for (triple, edges) in
                triples.iter_mut().zip(planes.places[CORNERS..].as_chunks::<3>().0)
            {
                let mut sum = wide.load_blocks(&Plane::default());
                for (edge, slices) in edges.iter().zip(&self.slices) {
                    let slice = wide.look_up_in(slices, wide.load_blocks(&edge[part..]));
                    sum = wide.add_blocks(sum, slice);
                }
                wide.store_blocks(sum, &mut triple[part..]);
            }
        }
        let mut halves = [[0; COSETS]; 2];
        for (half, [low, high]) in halves.iter_mut().zip(triples.as_chunks().0) {
            for ((half, &low), &high) in half.iter_mut().zip(bytes(low)).zip(bytes(high)) {
                *half = u16::from(low) + 27 * u16::from(high);
            }
        }
        self.classes_of_halves(&halves)
    }

    /// It stays apart for the reason that [`gather`](crate::simd::gather) does.
    #[inline(never)]
    fn classes_of_halves(&self, [first, second]: &[[u16; COSETS]; 2]) -> [u16; COSETS] {
        let (cosets, mut classes) = (Cosets::get(), [0; COSETS]);
        for eighth in 0..8 {
            for at in (0..8).map(|at| 8 * eighth + at) {
                let rank = cosets.rank_of_halves(first[at].into(), second[at].into());
                classes[at] = self.classes[usize::from(rank)];
            }
        }
        classes
    }

    #[inline(always)]
    fn score<W: Wide>(&self, wide: W, codes: &[W::Vector; PLACES]) -> W::Vector {
        let (a, b) = (self.score_axis::<W, 0>(wide, codes), self.score_axis::<W, 1>(wide, codes));
        wide.add_blocks(wide.add_blocks(a, b), self.score_axis::<W, 2>(wide, codes))
    }

    #[inline(always)]
    fn score_axis<W: Wide, const AXIS: usize>(
        &self,
        wide: W,
        codes: &[W::Vector; PLACES],
    ) -> W::Vector {
        let (points, mut score) = (&self.points[AXIS], wide.load_blocks(&Plane::default()));
        for edge in 4 * AXIS..4 * AXIS + 4 {
            score = wide.add_blocks(score, wide.look_up_in(&points.alone, codes[CORNERS + edge]));
            let own = wide.look_up_in(&points.edges, codes[CORNERS + edge]);
            for corner in ENDS[edge] {
                let sum = wide.add_blocks(own, wide.look_up_in(&points.corners, codes[corner]));
                score = wide.add_blocks(score, wide.look_up_in(&points.pairs, sum));
            }
        }
        score
    }

    /// Takes the steps whose bits are set in `steps`. The last step has the top bit.
    #[inline(always)]
    fn conjugate<W: Wide>(&self, wide: W, codes: &mut [W::Vector; PLACES], steps: W::Vector) {
        let mut masks = [steps; 6];
        for at in (0..5).rev() {
            masks[at] = wide.add_blocks(masks[at + 1], masks[at + 1]);
        }
        self.take_step::<W, 0>(wide, codes, &masks);
        self.take_step::<W, 1>(wide, codes, &masks);
        self.take_step::<W, 2>(wide, codes, &masks);
        self.take_step::<W, 3>(wide, codes, &masks);
        self.take_step::<W, 4>(wide, codes, &masks);
        self.take_step::<W, 5>(wide, codes, &masks);
    }

    #[inline(always)]
    fn take_step<W: Wide, const STEP: usize>(
        &self,
        wide: W,
        codes: &mut [W::Vector; PLACES],
        masks: &[W::Vector; 6],
    ) {
        let (before, [a, b]) = (*codes, STEPS[STEP]);
        unrolled!(for at in 0..20 {
            let moved = before[IMAGES[STEP][at]];
            let moved = if a == b { moved } else { wide.look_up_in(&self.steps[STEP], moved) };
            codes[at] = wide.select_blocks(masks[STEP], moved, before[at]);
        });
    }
}

/// Some cosets, and room to transpose them.
#[repr(C, align(64))]
pub(super) struct Planes {
    pub cosets: [Block; COSETS],
    /// In a coset's order. Padded, so that a masked index needs no check.
    places: [Plane; 32],
    steps: Plane,
}

impl Planes {
    pub fn new() -> Self {
        Self { cosets: [Block::default(); _], places: Default::default(), steps: Plane::default() }
    }
}

/// Spreads one lane of as many cosets as a vector has bytes over `planes`, from block `part` on.
#[inline(always)]
fn transpose<W: Wide>(wide: W, cosets: &[Block], lane: usize, planes: &mut [Plane], part: usize) {
    let mut vectors = [wide.load_blocks(&Plane::default()); LANE];
    unrolled!(for at in 0..8 {
        vectors[at] = wide.join_blocks(&cosets[at..], lane);
        vectors[at + 8] = wide.join_blocks(&cosets[at + 8..], lane);
    });
    let vectors = shuffle(wide, shuffle(wide, shuffle(wide, shuffle(wide, vectors))));
    unrolled!(for at in 0..20 {
        if let (Some(plane), Some(&vector)) = (planes.get_mut(at), vectors.get(at)) {
            wide.store_blocks(vector, &mut plane[part..]);
        }
    });
}

/// A perfect shuffle of the 256 bytes in each lane. Four of them transpose the bytes.
#[inline(always)]
fn shuffle<W: Wide>(wide: W, before: [W::Vector; LANE]) -> [W::Vector; LANE] {
    let mut after = before;
    unrolled!(for at in 0..8 {
        [after[2 * at], after[2 * at + 1]] = wide.interleave_blocks(before[at], before[at + 8]);
    });
    after
}
