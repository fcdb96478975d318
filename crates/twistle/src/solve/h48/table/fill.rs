//! Builds the table, one row at a time.
//!
//! The cosets within a few turns, the seeds, are listed. Every farther coset is a seed followed by
//! a short sequence. For one row and one sequence those seeds all lie in a single other row, so a
//! thread maps them into the row that it owns: its writes need no locks, and cover the rows that
//! are symmetric with no special case.

use std::sync::atomic::{AtomicU64, Ordering};

use super::model::distinct;
use super::planes::{Codes, Planes, RowTables};
use super::row_writer::RowWriter;
use super::seeds::{self, RowMap, SeedLevels, turns};
use super::{Layout, Level, Parameters, PruningTable, levels};
use crate::cube3::{Cosets, Cube3, FaceTurn, Placement};
use crate::runtime::{Job, Stopped, share};
use crate::simd::{Backend, Kernel, Simd, Wide, WideKernel};
use crate::solve::h48::canonical::{Prefix, TurnMetric};
use crate::storage::{Failure, Words};

/// For each metric. The seeds then take 4 or 5 MB, and a row has enough of them to repay the work
/// on a sequence.
const SEED_DEPTHS: [u8; 2] = [7, 8];

/// Returns the greatest distance of the seeds. A small table lists all but its last distance, since
/// every row pays for every sequence. A larger one stops sooner, since a seed costs far more to
/// list than to map.
fn seed_depth(Parameters { metric, depth, .. }: Parameters) -> u8 {
    let deepest = SEED_DEPTHS[metric as usize];
    (depth - 3).clamp(deepest - 1, deepest).min(depth - 1)
}

pub(super) fn build(
    parameters: Parameters,
    backend: Backend,
    job: &Job,
) -> Result<PruningTable, Failure> {
    let mut words = Words::zeroed(parameters.bytes).map_err(Failure::NoMemory)?;
    let metric = parameters.metric;
    let depth = seed_depth(parameters);
    let (seeds, codes) = (seeds::list(metric, depth, backend, job)?, Codes::new());
    let sequences: &Vec<_> =
        &(0..=parameters.depth - depth).map(|length| metric.prefixes(length.into())).collect();
    let layout = Layout::new(parameters.bytes, needs(parameters, &seeds, backend));
    let levels = levels(parameters);

    let mut rest = &mut words[..];
    let mut rows = Vec::new();
    for row in 0..Cosets::ROWS {
        let words = rest.split_off_mut(..layout.row(row).words());
        rows.push((row, words.expect("the rows fill the table")));
    }
    // The longest rows go first, so that the threads end together.
    rows.sort_by_cached_key(|(_, words)| std::cmp::Reverse(words.len()));
    let done = AtomicU64::new(0);
    share(job.threads, rows.into_iter(), |(row, words)| {
        let bytes = 8 * words.len() as u64;
        let (seeds, codes, tables) = (&seeds, &codes, &RowTables::new(row));
        backend.run_wide((
            FillRow { metric, row, seeds, sequences, codes, tables, levels: &levels, job },
            RowWriter::new(layout.row(row), words),
        ))?;
        job.report(done.fetch_add(bytes, Ordering::Relaxed) + bytes, parameters.bytes)
    })?;
    drop(seeds);
    layout.interleave(&mut words, job)?;
    Ok(PruningTable::new(parameters, layout, words))
}

/// Estimates the cosets of each row, so that all can end about equally full. In a small table the
/// rows near solved hold many times as many as the rest, and a full row would prune nothing.
fn needs(parameters: Parameters, seeds: &SeedLevels, backend: Backend) -> Vec<u32> {
    let neighbors = backend.run(Neighbors);
    let mut counts: Vec<f64> = seeds[seeds.len() - 1].iter().map(|row| row.len() as f64).collect();
    for _ in seeds.len()..=parameters.depth.into() {
        let turns = parameters.metric.turns().map(|turn| usize::from(turn.0));
        let share = parameters.metric.branching() / turns.clone().count() as f64;
        let gather = |rows: &[u16; 18]| {
            turns.clone().map(|turn| counts[usize::from(rows[turn])]).sum::<f64>()
        };
        counts = neighbors.iter().map(|rows| gather(rows) * share).collect();
    }
    counts.iter().map(|&count| 1 + distinct(count, Cosets::COLUMNS.into()) as u32).collect()
}

/// Finds for each row the rows that the 18 turns lead to.
struct Neighbors;

impl Kernel for Neighbors {
    type Output = Vec<[u16; 18]>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let cosets = Cosets::get();
        let mut neighbors = vec![[0; 18]; Cosets::ROWS];
        for (rows, coset) in neighbors.iter_mut().zip(&cosets.rows) {
            for (row, turn) in rows.iter_mut().zip(FaceTurn::all()) {
                *row = cosets.class(&coset.then(simd, &Placement::of(simd, &turn.cube()))).row()
                    as u16;
            }
        }
        neighbors
    }
}

struct FillRow<'a> {
    metric: TurnMetric,
    row: usize,
    /// For each length, the canonical sequences.
    sequences: &'a [Vec<Prefix>],
    codes: &'a Codes,
    tables: &'a RowTables,
    seeds: &'a SeedLevels,
    levels: &'a [Level],
    job: &'a Job<'a>,
}

impl WideKernel for (FillRow<'_>, RowWriter<'_>) {
    type Output = Result<(), Stopped>;

    #[inline(always)]
    fn run<W: Wide>(self, wide: W) -> Self::Output {
        let (fill, mut writer) = self;
        for distance in 0..fill.levels.len() {
            // Of the levels that share a word, the nearest sets the bits of the others too.
            let shared = fill.levels.len() - 3;
            for level in distance..=distance.max(shared) {
                fill.mark(wide, distance, &fill.levels[level], &mut writer)?;
            }
        }
        writer.finish();
        Ok(())
    }
}

/// Returns a bit for each of the seeds from `first` on that is before `end`.
#[inline(always)]
fn before(end: usize, first: usize) -> u64 {
    !u64::MAX.unbounded_shl(end.saturating_sub(first) as u32)
}

impl FillRow<'_> {
    /// Marks the cosets at `distance`, and with them some nearer ones, as `level` asks.
    #[inline(always)]
    fn mark<W: Wide>(
        &self,
        wide: W,
        distance: usize,
        level: &Level,
        writer: &mut RowWriter,
    ) -> Result<(), Stopped> {
        let (simd, cosets, turns) = (wide.narrow(), Cosets::get(), turns());
        let seed_level = distance.min(self.seeds.len() - 1);
        let length = distance - seed_level;
        let (sequences, row) = (&self.sequences[length], &cosets.rows[self.row]);
        // The sequences from one row go together, so that its seeds stay in the cache.
        let mut order = Vec::with_capacity(sequences.len());
        for (index, &sequence) in sequences.iter().enumerate() {
            let source =
                RowMap::new(simd, cosets, row, &product(simd, turns, sequence)).class.row();
            if self.seeds[seed_level][source].len() > 0 {
                order.push((source as u32) << 20 | index as u32);
            }
        }
        order.sort_unstable();
        let mut unpacked = Vec::new();
        for group in order.chunk_by(|a, b| a >> 20 == b >> 20) {
            self.job.check()?;
            let source = (group[0] >> 20) as usize;
            let seeds = &self.seeds[seed_level][source];
            if let Some(next) = self.seeds[seed_level].get(source + 1) {
                next.prefetch();
            }
            unpacked.resize(unpacked.len().max(seeds.planes.len()), Planes::default());
            for (packed, planes) in seeds.planes.iter().zip(&mut unpacked) {
                packed.unpack(&cosets.rows[source], planes);
            }
            for entry in group {
                let sequence = sequences[(entry & 0xf_ffff) as usize];
                let row_map = RowMap::new(simd, cosets, row, &product(simd, turns, sequence));
                let redundant = match sequence.turns().next() {
                    Some(first) => seeds.redundant(first.face(), row_map.faces, self.metric),
                    None => 0..0,
                };
                let sources = self.codes.sources(&row_map);
                for (index, planes) in unpacked[..seeds.planes.len()].iter().enumerate() {
                    let first = index * Planes::COSETS;
                    let skipped = before(redundant.end, first) ^ before(redundant.start, first);
                    let needed = before(seeds.len(), first) ^ skipped;
                    if needed != 0 {
                        let (keys, weighted) =
                            self.tables.digits(wide, planes, &sources).keys(simd, level);
                        writer.add(wide, &keys, needed & weighted);
                    }
                }
            }
        }
        Ok(())
    }
}

/// Returns what a sequence does, and its inverse.
#[inline(always)]
fn product<S: Simd>(simd: S, turns: &[[Cube3; 2]; 18], sequence: Prefix) -> [Cube3; 2] {
    let mut product = [Cube3::SOLVED; 2];
    for turn in sequence.turns() {
        let [forward, back] = &turns[usize::from(turn.0)];
        product = [product[0].then(simd, forward), back.then(simd, &product[1])];
    }
    product
}
