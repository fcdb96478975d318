//! Ranks: permutations and combinations as numbers without gaps.

/// Returns the place of a permutation of up to eight pieces in lexicographic order.
#[inline(always)]
pub(crate) fn permutation<const N: usize>(pieces: [u8; N]) -> u16 {
    // Each nibble counts the smaller pieces that have not come yet.
    let (mut rank, mut smaller) = (0, 0x7654_3210_u32);
    for (at, piece) in pieces[..N - 1].iter().enumerate() {
        rank = rank * (N - at) as u32 + (smaller >> (4 * piece) & 7);
        smaller -= 0x1111_1110 << (4 * piece);
    }
    rank as u16
}

/// Does what [`permutation`] does for the low three bits of eight bytes, the first one lowest.
#[inline(always)]
pub(crate) fn permutation_of_eight(pieces: u64) -> u16 {
    /// What the first four pieces add to the rank, and what the last four do.
    static HALVES: [[u16; 4096]; 2] = {
        let mut halves = [[0; 4096]; 2];
        let mut four = 0;
        while four < 4096 {
            let (mut at, mut seen) = (0, 0_u8);
            while at < 4 {
                let piece = four >> (3 * at) & 7;
                let smaller = (seen & ((1 << piece) - 1)).count_ones() as u16;
                halves[0][four] += (piece as u16 - smaller) * [5040, 720, 120, 24][at];
                let mut later = at + 1;
                while later < 4 {
                    halves[1][four] += (four >> (3 * later) & 7 < piece) as u16 * [6, 2, 1][at];
                    later += 1;
                }
                (at, seen) = (at + 1, seen | 1 << piece);
            }
            four += 1;
        }
        halves
    };
    let ones = pieces & 0x0707_0707_0707_0707;
    let twos = (ones | ones >> 5) & 0x003f_003f_003f_003f;
    let fours = twos | twos >> 10;
    HALVES[0][fours as usize & 0xfff] + HALVES[1][(fours >> 32) as usize & 0xfff]
}

/// Undoes [`permutation_of_eight`].
#[inline(always)]
pub(crate) fn permutation_with_rank(mut rank: u16) -> [u8; 8] {
    // Each nibble is a piece that has not come yet, the least one lowest.
    let mut unused = 0x7654_3210_u32;
    let mut pieces = [0; 8];
    for (piece, factorial) in pieces.iter_mut().zip([5040, 720, 120, 24, 6, 2, 1, 1]) {
        let shift = 4 * u32::from(rank / factorial);
        let lower = (1 << shift) - 1;
        *piece = (unused >> shift & 7) as u8;
        (rank, unused) = (rank % factorial, unused & lower | unused >> 4 & !lower);
    }
    pieces
}

/// Turns a permutation into the next in lexicographic order. The last stays as it is.
#[inline(always)]
fn advance(pieces: &mut [u8]) {
    let Some(at) = pieces.windows(2).rposition(|pair| pair[0] < pair[1]) else { return };
    let next =
        pieces.iter().rposition(|&piece| piece > pieces[at]).expect("its neighbor is greater");
    pieces.swap(at, next);
    pieces[at + 1..].reverse();
}

/// Returns all the permutations in lexicographic order.
pub(crate) fn permutations<const N: usize>() -> Vec<[u8; N]> {
    let mut pieces = std::array::from_fn(|piece| piece as u8);
    let next = |_| {
        let present = pieces;
        advance(&mut pieces);
        present
    };
    (0..(1..=N).product::<usize>()).map(next).collect()
}

/// Numbers the masks of twelve bits that have four set, the least first.
#[inline(always)]
pub(crate) fn four_of_twelve(mask: u16) -> u16 {
    static RANKS: [u16; 4096] = {
        let (mut ranks, mut mask) = ([0; 4096], 1_usize);
        while mask < 4096 {
            ranks[mask] = ranks[mask - 1] + ((mask - 1).count_ones() == 4) as u16;
            mask += 1;
        }
        ranks
    };
    RANKS[usize::from(mask & 0xfff)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ranks_count_the_permutations_in_order() {
        let all = permutations::<8>();
        assert!(all.is_sorted_by(|a, b| a < b) && all.len() == 40_320);
        for (rank, pieces) in (0..).zip(all) {
            let twisted = u64::from_le_bytes(pieces) | 0x2010_0020_1000_2010;
            assert_eq!([permutation(pieces), permutation_of_eight(twisted)], [rank; 2]);
            assert_eq!(permutation_with_rank(rank), pieces);
        }
    }
}
