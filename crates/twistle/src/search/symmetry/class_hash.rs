//! A hash that is the same for all the states of a symmetry class.
//!
//! Each image of a state has a Zobrist hash (Zobrist, 1970) of one byte: the sum of a random number
//! for each piece in its place. The bytes of all images lie side by side in a row, so a vector
//! addition for each piece makes them all. A symmetry only reorders them, and the class hash is a
//! sum over them that ignores their order. No image is ever made, and no representative chosen.
//!
//! A step adds one row for each piece that it moves. Steps that move the same pieces, such as the
//! powers of a move, are a family, and have a slot each in the same rows.

use std::ops::Range;

use twox_hash::XxHash3_64;

use crate::search::dfs::{Addresses, Link};
use crate::simd::{Backend, Block, Kernel, Simd};

/// The images of a state that fit a slot. Twice as many cost more to hash than they save.
pub(super) const MOST_IMAGES: usize = 32;
/// A byte of the state and a color are each named by a byte.
pub(super) const MOST_BYTES: usize = 256;
const MOST_BLOCKS: usize = 4;
/// The blocks that a color can select from a term's first. The table ends with as many to spare.
pub(super) const WINDOW: usize = 256 * MOST_BLOCKS;

/// The blocks that must be there from the start of each state, whatever its width.
pub(crate) const PADDED: usize = MOST_BYTES / size_of::<Block>();

/// The bytes of a slot, and the blocks of a row.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub bytes: usize,
    pub blocks: usize,
}

/// The rows of one piece, of which the color on one byte of the state selects one.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub byte: u8,
    pub first_block: usize,
}

/// A step's family, and where in the family's rows its bytes begin.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub family: u8,
    pub offset: u8,
}

/// The tables of the class hash, for some steps.
pub(crate) struct ClassHash {
    pub(super) shape: Shape,
    pub(super) blocks: Vec<Block>,
    pub(super) terms: Vec<Term>,
    /// The first so many terms add up to the bytes of a state, in each slot.
    pub(super) pieces: usize,
    /// For each family, the terms that add up to its change of those bytes. The first has none.
    pub(super) families: Vec<Range<usize>>,
    /// A step that does not exist is in the first family, and changes nothing.
    pub(super) slots: [Slot; 256],
    /// What each value of a byte adds to the class hash.
    pub(super) weights: [u64; 256],
}

/// A [`ClassHash`] with its terms in a form that needs no checks of bounds.
pub(crate) struct ClassHasher<'a> {
    tables: &'a ClassHash,
    terms: Vec<(&'a [Block; WINDOW], u8)>,
}

struct Children<'a> {
    hasher: &'a ClassHasher<'a>,
    states: &'a [Block],
    width: usize,
    links: &'a [Link],
    hashes: &'a mut [u64],
    words: Addresses<'a>,
}

impl Shape {
    /// Returns the smallest shape with code of its own for so many bytes and, if possible, steps.
    pub fn fitting(bytes: usize, steps: usize) -> Self {
        let (bytes, blocks) = match (bytes, steps) {
            (..=8, _) => (8, 1),
            (..=12, _) => (12, 2),
            (..=16, _) => (16, 2),
            (..=24, ..=2) => (24, 2),
            (..=24, _) => (24, 3),
            (_, ..=3) => (32, 3),
            (_, _) => (32, 4),
        };
        Self { bytes, blocks }
    }

    pub fn slots(self) -> usize {
        self.blocks * size_of::<Block>() / self.bytes
    }
}

impl ClassHash {
    pub fn bytes(&self) -> u64 {
        size_of_val(&self.blocks[..]) as u64
    }

    /// Returns a number that differs for any two class hashes of one packing.
    pub fn fingerprint(&self) -> u64 {
        XxHash3_64::oneshot(bytemuck::cast_slice(&self.blocks))
    }

    pub fn hasher(&self) -> ClassHasher<'_> {
        let window = |term: &Term| {
            let blocks = self.blocks[term.first_block..].first_chunk();
            (blocks.expect("there are blocks to spare"), term.byte)
        };
        ClassHasher { tables: self, terms: self.terms.iter().map(window).collect() }
    }
}

impl ClassHasher<'_> {
    pub fn of(&self, state: &[Block]) -> u64 {
        let (mut link, mut padded, mut hashes) = (Link::default(), [Block::default(); PADDED], [0]);
        link.edge.step = u16::MAX;
        padded[..state.len()].copy_from_slice(state);
        self.of_children((&padded, state.len()), &[link], &mut hashes, Addresses::default());
        hashes[0]
    }

    /// Hashes the children of some states of a width, and prefetches their words of a table. Siblings
    /// share most of the work. The states end with [`PADDED`] blocks.
    pub fn of_children(
        &self,
        (states, width): (&[Block], usize),
        links: &[Link],
        hashes: &mut [u64],
        words: Addresses,
    ) {
        Backend::chosen().run(Children { hasher: self, states, width, links, hashes, words });
    }
}

impl Kernel for Children<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Shape { bytes, blocks } = self.hasher.tables.shape;
        match (bytes, blocks) {
            (8, 1) => self.hash::<S, 8, 1>(simd),
            (12, 2) => self.hash::<S, 12, 2>(simd),
            (16, 2) => self.hash::<S, 16, 2>(simd),
            (24, 2) => self.hash::<S, 24, 2>(simd),
            (24, 3) => self.hash::<S, 24, 3>(simd),
            (32, 3) => self.hash::<S, 32, 3>(simd),
            (32, 4) => self.hash::<S, 32, 4>(simd),
            _ => unreachable!("each shape has its code"),
        }
    }
}

impl Children<'_> {
    /// A slot has so many `BYTES`, and a row so many `BLOCKS`.
    #[inline(always)]
    fn hash<S: Simd, const BYTES: usize, const BLOCKS: usize>(self, simd: S) {
        let Self { hasher: ClassHasher { tables, terms }, states, width, links, hashes, words } =
            self;
        let (whole, families) = (&terms[..tables.pieces], &tables.families[..]);
        let zeros = [simd.load(&Block([0; _])); BLOCKS];
        let (mut colors, mut of_parent) = (&[0; MOST_BYTES], zeros);
        // There is room for a slot at any offset.
        let mut of_family = [Block::default(); 256 / size_of::<Block>() + 1];
        let (mut parent, mut family) = (u32::MAX, u32::MAX);
        for (link, hash) in links.iter().zip(hashes) {
            if link.parent != parent {
                (parent, family) = (link.parent, u32::MAX);
                let state = states[parent as usize * width..].first_chunk::<PADDED>();
                colors = bytemuck::cast_ref(state.expect("the states are padded"));
                of_parent = sum(simd, zeros, whole, colors);
            }
            let slot = tables.slots[usize::from(link.edge.step as u8)];
            if family != u32::from(slot.family) {
                family = slot.family.into();
                let row = sum(simd, of_parent, &terms[families[family as usize].clone()], colors);
                for block in 0..BLOCKS {
                    of_family[block] = simd.store(row[block]);
                }
            }
            let bytes: &[u8] = &bytemuck::cast_slice(&of_family)[slot.offset.into()..][..BYTES];
            let mut total = 0_u64;
            for &byte in bytes {
                total = total.wrapping_add(tables.weights[usize::from(byte)]);
            }
            words.prefetch(total);
            *hash = total;
        }
    }
}

/// Adds to `sums` the row that each term's color selects.
#[inline(always)]
fn sum<S: Simd, const BLOCKS: usize>(
    simd: S,
    mut sums: [S::Vector; BLOCKS],
    terms: &[(&[Block; WINDOW], u8)],
    colors: &[u8; MOST_BYTES],
) -> [S::Vector; BLOCKS] {
    for &(rows, byte) in terms {
        let first = usize::from(colors[usize::from(byte)]) * BLOCKS;
        for block in 0..BLOCKS {
            sums[block] = simd.add(sums[block], simd.load(&rows[first + block]));
        }
    }
    sums
}
