//! States as vectors of bytes, and moves as shuffles of them.
//!
//! A byte is the color on one point, so a move has no twists to add. Points that cannot change are
//! left out.

use std::ops::Range;

use crate::group::{Action, Images};
use crate::runtime::{Deadline, Stopped};
use crate::simd::{Block, Simd};

const BLOCK: usize = size_of::<Block>();
const LANE: usize = BLOCK / 2;
/// Most puzzles have at most so many blocks, and get code of their own.
const DENSE: usize = 3;
/// An index that a shuffle answers with zero.
const NOTHING: u8 = 0x80;

/// Which point each byte stands for.
pub(crate) struct Packing {
    /// The points of the tracks, one after another. A track of more than 256 comes once for each
    /// byte that its colors need.
    planes: Vec<Plane>,
    /// For each point, its position in its track. A color is written as that of its name.
    positions: Vec<u32>,
    /// The blocks of one state.
    pub width: usize,
}

struct Plane {
    points: Vec<u32>,
    shift: u32,
}

/// Moves, ready for the vector unit.
pub(crate) struct Shuffles {
    pub width: usize,
    /// Up to a width of [`DENSE`], each block has one from every lane, in order.
    parts: Vec<Part>,
    /// For each move and each block of the result, its parts.
    ranges: Vec<Range<u32>>,
}

/// The bytes that a block takes from one lane. A shuffle cannot read across lanes.
struct Part {
    indexes: [u8; BLOCK],
    lane: u32,
}

impl Packing {
    /// `goal` is renamed, and tells which tracks have more than one color.
    pub fn new(action: &Action, goal: &[u32]) -> Self {
        let (mut planes, mut positions) = (Vec::new(), vec![0; goal.len()]);
        for track in action.tracks() {
            if track.iter().all(|&point| goal[point as usize] == track[0]) {
                continue;
            }
            track.iter().zip(0..).for_each(|(&point, at)| positions[point as usize] = at);
            let shifts =
                (0..u32::BITS).step_by(8).take_while(|shift| (track.len() - 1) >> shift > 0);
            planes.extend(shifts.map(|shift| Plane { points: track.into(), shift }));
        }
        let bytes: usize = planes.iter().map(|plane| plane.points.len()).sum();
        Self { planes, positions, width: bytes.div_ceil(BLOCK).max(1) }
    }

    pub fn pack(&self, colors: &[u32]) -> Vec<Block> {
        let bytes = self.planes.iter().flat_map(|Plane { points, shift }| {
            points
                .iter()
                .map(move |&point| self.positions[colors[point as usize] as usize] >> shift)
        });
        let mut blocks = vec![Block::default(); self.width];
        let packed = blocks.iter_mut().flat_map(|block| &mut block.0);
        packed.zip(bytes).for_each(|(byte, value)| *byte = value as u8);
        blocks
    }

    /// Returns the points that a state holds, each with its color.
    pub fn unpack(&self, state: &[Block]) -> Vec<(u32, u32)> {
        let mut bytes = state.iter().flat_map(|block| block.0);
        let mut colors = Vec::new();
        for planes in self.planes.chunk_by(|a, b| a.shift < b.shift) {
            let points = &planes[0].points;
            let mut positions = vec![0; points.len()];
            for plane in planes {
                let bytes = positions.iter_mut().zip(bytes.by_ref());
                bytes.for_each(|(position, byte)| *position |= usize::from(byte) << plane.shift);
            }
            colors.extend(points.iter().zip(positions).map(|(&point, at)| (point, points[at])));
        }
        colors
    }

    /// Returns the points of each track, unless one needs more than a byte for its colors.
    pub fn tracks(&self) -> Option<Vec<&[u32]>> {
        self.planes.iter().map(|plane| (plane.shift == 0).then_some(&plane.points[..])).collect()
    }

    /// Returns a permutation of the points as one of the bytes.
    pub fn on_bytes(&self, images: &[u32]) -> Vec<usize> {
        let mut bytes = Vec::new();
        for Plane { points, .. } in &self.planes {
            let first = bytes.len();
            let image = |&point: &u32| self.positions[images[point as usize] as usize];
            bytes.extend(points.iter().map(|point| first + image(point) as usize));
        }
        bytes
    }

    /// `sources` gives, for each move, the point whose color arrives at each point.
    pub fn shuffles(
        &self,
        sources: impl Iterator<Item = Images>,
        deadline: Deadline,
    ) -> Result<Shuffles, Stopped> {
        let (mut parts, mut ranges) = (Vec::<Part>::new(), Vec::new());
        for sources in sources {
            deadline.check()?;
            let from = self.on_bytes(&sources);
            for block in 0..self.width {
                let first = parts.len();
                parts.extend(
                    (0..2 * self.width as u32).filter(|_| self.width <= DENSE).map(Part::blank),
                );
                for (at, &source) in from.iter().skip(block * BLOCK).take(BLOCK).enumerate() {
                    let lane = (source / LANE) as u32;
                    let known = parts[first..].iter().position(|part| part.lane == lane);
                    let part = known.map_or(parts.len(), |offset| first + offset);
                    parts.extend(known.is_none().then_some(Part::blank(lane)));
                    parts[part].indexes[at] = (source % LANE) as u8;
                }
                ranges.push(first as u32..parts.len() as u32);
            }
        }
        Ok(Shuffles { width: self.width, parts, ranges })
    }
}

impl Part {
    fn blank(lane: u32) -> Self {
        Self { indexes: [NOTHING; _], lane }
    }

    #[inline(always)]
    fn take<S: Simd>(&self, simd: S, lane: &[u8; LANE]) -> S::Vector {
        simd.lookup(simd.load(&bytemuck::cast([*lane; 2])), simd.load(&Block(self.indexes)))
    }
}

impl Shuffles {
    /// Returns the number of moves.
    pub fn len(&self) -> usize {
        self.ranges.len() / self.width
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.parts[..]) + size_of_val(&self.ranges[..])) as u64
    }

    /// Returns bytes that differ for any two sets of moves.
    pub fn signature(&self) -> impl Iterator<Item = u8> {
        let parts =
            self.parts.iter().flat_map(|it| it.indexes.into_iter().chain(it.lane.to_le_bytes()));
        parts.chain(self.ranges.iter().flat_map(|range| range.end.to_le_bytes()))
    }

    #[inline(always)]
    fn block<S: Simd>(&self, simd: S, state: &[Block], parts: &Range<u32>) -> Block {
        let lanes: &[[u8; LANE]] = bytemuck::cast_slice(state);
        let mut sum = simd.load(&Block([0; _]));
        for part in &self.parts[parts.start as usize..parts.end as usize] {
            sum = simd.add(sum, part.take(simd, &lanes[part.lane as usize]));
        }
        simd.store(sum)
    }

    /// Appends the state after a move.
    #[inline(always)]
    pub fn push<S: Simd>(&self, simd: S, state: &[Block], step: u16, states: &mut Vec<Block>) {
        match state.len() {
            1 => states.extend(self.after_dense::<S, 1>(simd, state, step)),
            2 => states.extend(self.after_dense::<S, 2>(simd, state, step)),
            3 => states.extend(self.after_dense::<S, 3>(simd, state, step)),
            _ => {
                for parts in &self.ranges[usize::from(step) * self.width..][..self.width] {
                    states.push(self.block(simd, state, parts));
                }
            }
        }
    }

    /// Returns the [`hash`] of the state after a move, without keeping that state.
    #[inline(always)]
    pub fn hash_after<S: Simd>(&self, simd: S, state: &[Block], step: u16) -> u64 {
        match state.len() {
            1 => hash(&self.after_dense::<S, 1>(simd, state, step)),
            2 => hash(&self.after_dense::<S, 2>(simd, state, step)),
            3 => hash(&self.after_dense::<S, 3>(simd, state, step)),
            _ => self.hash_after_sparse(simd, state, step),
        }
    }

    /// Straight code with some idle shuffles beats loops whose lengths cannot be predicted.
    #[inline(always)]
    fn after_dense<S: Simd, const WIDTH: usize>(
        &self,
        simd: S,
        state: &[Block],
        step: u16,
    ) -> [Block; WIDTH] {
        let lanes: &[[u8; LANE]] = bytemuck::cast_slice(&state[..WIDTH]);
        let parts = &self.parts[usize::from(step) * 2 * WIDTH * WIDTH..][..2 * WIDTH * WIDTH];
        let mut blocks = [Block::default(); WIDTH];
        for block in 0..WIDTH {
            let mut child = simd.load(&Block([0; _]));
            for lane in 0..2 * WIDTH {
                child = simd.add(child, parts[2 * WIDTH * block + lane].take(simd, &lanes[lane]));
            }
            blocks[block] = simd.store(child);
        }
        blocks
    }

    #[inline(always)]
    fn hash_after_sparse<S: Simd>(&self, simd: S, state: &[Block], step: u16) -> u64 {
        let mut sum = KEYS[0];
        for parts in &self.ranges[usize::from(step) * self.width..][..self.width] {
            sum = absorb(sum, &self.block(simd, state, parts));
        }
        fold(sum, KEYS[3])
    }
}

/// Digits of π.
const KEYS: [u64; 4] =
    [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344, 0xa409_3822_299f_31d0, 0x082e_fa98_ec4e_6c89];

/// Cached tables depend on it, so it is the same on every machine.
#[inline(always)]
pub(crate) fn hash(state: &[Block]) -> u64 {
    fold(state.iter().fold(KEYS[0], absorb), KEYS[3])
}

#[inline(always)]
fn absorb(sum: u64, block: &Block) -> u64 {
    let [a, b, c, d]: [u64; 4] = bytemuck::cast(*block);
    let low = fold(u64::from_le(a) ^ KEYS[1], u64::from_le(b) ^ sum);
    low.wrapping_add(fold(u64::from_le(c) ^ KEYS[2], u64::from_le(d) ^ sum))
}

#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}
