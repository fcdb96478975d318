//! Makes the tables of a [`ClassHash`].

use std::ops::Range;

use super::Symmetries;
use super::class_hash::{ClassHash, MOST_IMAGES, Shape, Slot, Term, WINDOW};
use crate::math::mix;
use crate::search::{Packing, SearchMoves};
use crate::simd::Block;

/// Eight bytes in no order have 49 bits. With fewer images, each gets several bytes.
const LEAST_BYTES: usize = 8;

/// Bytes of a state whose colors all follow from that of the first.
struct Piece {
    bytes: Range<usize>,
    track: usize,
}

/// What the rows are made from.
struct Builder<'a> {
    symmetries: &'a Symmetries,
    pieces: Vec<Piece>,
    /// For each track, the color that follows each on a piece.
    following: Vec<Vec<u8>>,
    /// For each byte and color, its share of the hashes of the images.
    shares: Vec<Vec<[u8; MOST_IMAGES]>>,
    /// The bytes of those hashes.
    bytes: usize,
}

impl ClassHash {
    /// Returns the tables for the steps and for their inverses, or `None` if each would take more
    /// than `most_bytes`.
    pub fn both_ways(
        symmetries: &Symmetries,
        packing: &Packing,
        moves: &SearchMoves,
        most_bytes: u64,
    ) -> Option<[Self; 2]> {
        let shares: usize = symmetries.graph.tracks.iter().map(|it| it.len().pow(2)).sum();
        if (shares * MOST_IMAGES) as u64 > most_bytes {
            return None;
        }
        let builder = Builder::new(symmetries, packing, moves);
        let forward: Vec<_> = moves.images().map(|it| packing.on_bytes(&it)).collect();
        let backward = &symmetries.graph.sources;
        Some([builder.build(&forward, most_bytes)?, builder.build(backward, most_bytes)?])
    }
}

impl<'a> Builder<'a> {
    fn new(symmetries: &'a Symmetries, packing: &Packing, moves: &SearchMoves) -> Self {
        let graph = &symmetries.graph;
        let (mut pieces, mut following) = (Vec::new(), Vec::new());
        for (bytes, points) in graph.tracks.iter().zip(packing.tracks().unwrap_or_default()) {
            let place = |point: &u32| moves.action.points.locate(*point).0;
            let sides = points.iter().take_while(|it| place(it) == place(&points[0])).count();
            let colors = following_colors(&graph.goals, bytes, sides);
            let sides = if colors.is_some() { sides } else { 1 };
            let track = following.len();
            pieces.extend(
                bytes.clone().step_by(sides).map(|at| Piece { bytes: at..at + sides, track }),
            );
            following.push(colors.unwrap_or_else(|| vec![0; bytes.len()]));
        }
        let copies = LEAST_BYTES.div_ceil(symmetries.order());
        let shares = |track: &Range<usize>| {
            let colors = track.len();
            let of_byte =
                move |byte| (0..colors).map(|it| share(symmetries, copies, byte, it)).collect();
            track.clone().map(of_byte)
        };
        let shares = graph.tracks.iter().flat_map(shares).collect();
        Self { symmetries, pieces, following, shares, bytes: copies * symmetries.order() }
    }

    /// `steps` gives, for each step, where each byte goes.
    fn build(&self, steps: &[Vec<usize>], most_bytes: u64) -> Option<ClassHash> {
        let is_moved = |step: &[usize], piece: &Piece| step[piece.bytes.start] != piece.bytes.start;
        let move_the_same = |a: &Vec<usize>, b: &Vec<usize>| {
            self.pieces.iter().all(|piece| is_moved(a, piece) == is_moved(b, piece))
        };
        let longest = steps.chunk_by(move_the_same).map(<[_]>::len).max()?;
        let shape = Shape::fitting(self.bytes, longest);
        let (room, slot_bytes) = (shape.slots(), shape.bytes);
        let weights = std::array::from_fn(|byte| mix(!(byte as u64)));
        let (blocks, terms, pieces) = (Vec::new(), Vec::new(), self.pieces.len());
        let (families, slots) = (vec![Range::default()], [Slot::default(); _]);
        let mut tables = ClassHash { shape, blocks, terms, pieces, families, slots, weights };
        let stays = Vec::from_iter(0..self.shares.len());
        for piece in &self.pieces {
            self.add_term(&mut tables, piece, |color, row| {
                let share = &self.share_of(piece, color, &stays)[..slot_bytes];
                row.chunks_exact_mut(slot_bytes).for_each(|slot| slot.copy_from_slice(share));
            });
        }
        let mut step = 0;
        for steps in steps.chunk_by(move_the_same).flat_map(|run| run.chunks(room)) {
            let (family, first_term) = (tables.families.len() as u8, tables.terms.len());
            for slot in 0..steps.len() {
                tables.slots[step + slot] = Slot { family, offset: (slot * slot_bytes) as u8 };
            }
            step += steps.len();
            for piece in self.pieces.iter().filter(|piece| is_moved(&steps[0], piece)) {
                self.add_term(&mut tables, piece, |color, row| {
                    let before = self.share_of(piece, color, &stays);
                    for (slot, step) in row.chunks_exact_mut(slot_bytes).zip(steps) {
                        let after = self.share_of(piece, color, step);
                        for ((byte, after), before) in slot.iter_mut().zip(&after).zip(&before) {
                            *byte = after.wrapping_sub(*before);
                        }
                    }
                });
            }
            tables.families.push(first_term..tables.terms.len());
            if tables.bytes() + size_of::<[Block; WINDOW]>() as u64 > most_bytes {
                return None;
            }
        }
        tables.blocks.resize(tables.blocks.len() + WINDOW, Block::default());
        tables.blocks.shrink_to_fit();
        Some(tables)
    }

    /// Adds a row for each color of a piece, which `write` fills.
    fn add_term(&self, tables: &mut ClassHash, piece: &Piece, write: impl Fn(usize, &mut [u8])) {
        let blocks = tables.shape.blocks;
        let first_block = tables.blocks.len();
        let colors = self.symmetries.graph.tracks[piece.track].len();
        tables.terms.push(Term { byte: piece.bytes.start as u8, first_block });
        tables.blocks.resize(first_block + colors * blocks, Block::default());
        for (color, row) in tables.blocks[first_block..].chunks_mut(blocks).enumerate() {
            write(color, bytemuck::cast_slice_mut(row));
        }
    }

    /// Returns the share of a piece whose first color is given, once its bytes have gone `to`.
    fn share_of(&self, piece: &Piece, mut color: usize, to: &[usize]) -> [u8; MOST_IMAGES] {
        let mut sum = [0_u8; MOST_IMAGES];
        for byte in piece.bytes.clone() {
            for (sum, &share) in sum.iter_mut().zip(&self.shares[to[byte]][color]) {
                *sum = sum.wrapping_add(share);
            }
            color = self.following[piece.track][color].into();
        }
        sum
    }
}

/// Returns what a color on a byte adds to the hash of each image.
fn share(symmetries: &Symmetries, copies: usize, byte: usize, color: usize) -> [u8; MOST_IMAGES] {
    let start = symmetries.graph.starts[byte];
    let inverse = symmetries.has_inversion.then_some((start + color, byte - start));
    let mut share = [0; MOST_IMAGES];
    let mut parts = share.chunks_exact_mut(copies);
    for (byte, color) in [(byte, color)].into_iter().chain(inverse) {
        for (symmetry, part) in symmetries.elements.iter().zip(&mut parts) {
            let image =
                (symmetry.bytes[byte] as u64) << 8 | u64::from(symmetry.colors[start + color]);
            part.iter_mut().zip(mix(image + 1).to_le_bytes()).for_each(|(it, random)| *it = random);
        }
    }
    share
}

/// Returns the color that follows each around a piece of so many sides, if it is always the same.
/// Steps keep the cyclic order of a piece's sides, so what holds in the goals holds in all states
/// that can reach one.
fn following_colors(goals: &[Vec<u8>], track: &Range<usize>, sides: usize) -> Option<Vec<u8>> {
    let mut following = vec![None; track.len()];
    for piece in goals.iter().flat_map(|goal| goal[track.clone()].chunks(sides)) {
        for (&color, &next) in piece.iter().zip(piece.iter().cycle().skip(1)) {
            if *following[usize::from(color)].get_or_insert(next) != next {
                return None;
            }
        }
    }
    Some(following.into_iter().map(Option::unwrap_or_default).collect())
}
