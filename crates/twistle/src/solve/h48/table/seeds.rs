//! The cosets within a few turns of solved, from which a table is filled.

use std::array::from_fn;
use std::ops::Range;
use std::sync::LazyLock;

use super::planes::{PackedPlanes, Planes};
use crate::cube3::{Class, Conjugation, Coset, Cosets, Cube3, FaceTurn, Placement};
use crate::puzzle::Face;
use crate::runtime::{Job, Stopped, share};
use crate::simd::{Backend, Block, Kernel, Simd};
use crate::solve::h48::TurnMetric;

/// For each distance and each row, the cosets that have the row's slices.
pub(super) type SeedLevels = Vec<Vec<Seeds>>;

/// The cosets of one row at one distance, grouped by the face that a shortest way there ends on.
#[derive(Default)]
pub(super) struct Seeds {
    pub planes: Vec<PackedPlanes>,
    /// Where each [`group`] starts, and where the last ends.
    starts: [usize; 7],
}

/// Opposite faces are neighbors, so that an axis is one range.
#[inline(always)]
fn group(face: Face) -> usize {
    2 * face.axis() + usize::from(face >= Face::D)
}

impl Seeds {
    fn new(mut seeds: Vec<&(Coset, Face)>) -> Self {
        #[expect(clippy::disallowed_methods, reason = "this is an inner loop")]
        seeds.sort_by_key(|&&(_, face)| group(face));
        let starts = from_fn(|at| seeds.partition_point(|&&(_, face)| group(face) < at));
        let cosets: Vec<_> = seeds.iter().map(|&&(coset, _)| coset).collect();
        Self { planes: cosets.chunks(Planes::COSETS).map(PackedPlanes::of).collect(), starts }
    }

    pub fn len(&self) -> usize {
        self.starts[6]
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        self.planes.iter().for_each(PackedPlanes::prefetch);
    }

    /// Returns the seeds that a sequence which starts on `first` need not follow. `faces` takes the
    /// sequence's faces to those of this row.
    ///
    /// They would make a longer or a second sequence for what some other seed leads to: they
    /// end on the same face, or on the opposite one and in the wrong order. They are a quarter.
    #[inline(always)]
    pub fn redundant(&self, first: Face, faces: &[Face; 6], metric: TurnMetric) -> Range<usize> {
        let same = group(faces[first as usize]);
        let Range { start, end } = match (first < Face::D, metric) {
            (true, TurnMetric::Half) => same & !1..(same | 1) + 1,
            (true, TurnMetric::Quarter) => same ^ 1..(same ^ 1) + 1,
            (false, TurnMetric::Half) => same..same + 1,
            (false, TurnMetric::Quarter) => 0..0,
        };
        self.starts[start]..self.starts[end]
    }
}

/// The way from the cosets of one row into another row.
pub(super) struct RowMap<'a> {
    /// That of the source row.
    pub class: Class,
    /// What each face of the way is called in the source.
    pub faces: &'a [Face; 6],
    labels: &'a Block,
    pub placement: Placement,
}

impl<'a> RowMap<'a> {
    /// Finds the row that `sequence` takes to `row`. `inverse` is the sequence's inverse.
    #[inline(always)]
    pub fn new<S: Simd>(
        simd: S,
        cosets: &'a Cosets,
        row: &Coset,
        [sequence, inverse]: &[Cube3; 2],
    ) -> Self {
        let class = cosets.class(&row.then(simd, &Placement::of(simd, inverse)));
        let Conjugation { labels, places, faces_back, .. } = cosets.out_of_row(class.symmetry());
        let placement = Placement::of(simd, &places.then(simd, sequence));
        Self { class, faces: faces_back, labels, placement }
    }

    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, seed: &Coset) -> Coset {
        seed.relabeled(simd, self.labels).then(simd, &self.placement)
    }
}

/// Each turn with its inverse.
pub(super) fn turns() -> &'static [[Cube3; 2]; 18] {
    static TURNS: LazyLock<[[Cube3; 2]; 18]> = LazyLock::new(|| {
        from_fn(|n| [FaceTurn(n as u8).cube(), FaceTurn(n as u8).inverse().cube()])
    });
    &TURNS
}

/// The cosets of one row at one distance, as the search for the next distance needs them.
#[derive(Default)]
struct Frontier {
    /// Sorted.
    columns: Vec<u32>,
    cosets: Vec<Coset>,
}

/// Lists the seeds within `depth` by breadth-first search.
pub(super) fn list(
    metric: TurnMetric,
    depth: u8,
    backend: Backend,
    job: &Job,
) -> Result<SeedLevels, Stopped> {
    let (mut seed_levels, mut frontiers) = (Vec::new(), Vec::new());
    for distance in 0..=depth {
        let mut rows: Vec<(Seeds, Frontier)> = Vec::new();
        rows.resize_with(Cosets::ROWS, Default::default);
        share(job.threads, rows.iter_mut().enumerate(), |(row, found)| {
            let is_last = distance == depth;
            *found = backend.run(ListRow { metric, row, frontiers: &frontiers, is_last });
            job.check()
        })?;
        let (seeds, frontier) = rows.into_iter().unzip();
        seed_levels.push(seeds);
        frontiers.push(frontier);
    }
    Ok(seed_levels)
}

/// Finds the seeds of a row that are one turn beyond the `frontiers`.
struct ListRow<'a> {
    metric: TurnMetric,
    row: usize,
    frontiers: &'a [Vec<Frontier>],
    is_last: bool,
}

impl Kernel for ListRow<'_> {
    type Output = (Seeds, Frontier);

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let (cosets, turns, mut found) = (Cosets::get(), turns(), Vec::new());
        let solved = cosets.class(&cosets.solved);
        if let Some(frontier) = self.frontiers.last() {
            for turn in self.metric.turns() {
                let sequence = &turns[usize::from(turn.0)];
                let row_map = RowMap::new(simd, cosets, &cosets.rows[self.row], sequence);
                for seed in &frontier[row_map.class.row()].cosets {
                    found.push((cosets.reduced(simd, &row_map.apply(simd, seed)), turn.face()));
                }
            }
        } else if solved.row() == self.row {
            // Its face is never asked for, since no table is filled from this coset alone.
            found.push((
                cosets.reduced(simd, &cosets.in_row(simd, &cosets.solved, solved)),
                Face::U,
            ));
        }
        let mut order = Vec::with_capacity(found.len());
        for (index, (coset, _)) in found.iter().enumerate() {
            order.push(u64::from(cosets.column(simd, coset)) << 32 | index as u64);
        }
        let column = |entry: u64| (entry >> 32) as u32;
        order.sort_unstable();
        order.dedup_by_key(|entry| column(*entry));
        for nearer in self.frontiers.iter().rev().take(2) {
            order.retain(|&entry| nearer[self.row].columns.binary_search(&column(entry)).is_err());
        }
        let seeds: Vec<_> = order.iter().map(|&entry| &found[entry as u32 as usize]).collect();
        let mut frontier = Frontier::default();
        if !self.is_last {
            frontier.columns = order.into_iter().map(column).collect();
            frontier.cosets = seeds.iter().map(|&&(coset, _)| coset).collect();
        }
        (Seeds::new(seeds), frontier)
    }
}
