//! How a table of a given size spends its bits, and what it then costs to build and to search.

use super::level::Weighting;
use super::{Layout, PruningTable, fill, model};
use crate::cube3::Cosets;
use crate::runtime::Job;
use crate::simd::Backend;
use crate::solve::h48::canonical::TurnMetric;
use crate::storage::{Failure, TableId, TableKey, TableKind, TableSpec, Words};

/// The shape of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve::h48) struct Parameters {
    pub metric: TurnMetric,
    pub bytes: u64,
    /// The greatest distance that the table records.
    pub depth: u8,
    /// The [`Weighting::limit`] at that distance, at one less, and at two less.
    pub limits: [u8; 3],
}

impl Parameters {
    const SHALLOWEST: u8 = 5;

    pub fn id_of(metric: TurnMetric, bytes: u64) -> TableId {
        let key = TableKey::Name(["htm", "qtm"][metric as usize]);
        TableId { kind: TableKind::H48, key, bytes }
    }

    /// The greatest depth that is worth a table.
    pub(super) fn deepest(metric: TurnMetric) -> u8 {
        [12, 13][metric as usize]
    }

    /// Returns the parameters that need the fewest reads in a search.
    pub fn for_size(metric: TurnMetric, bytes: u64) -> Self {
        /// One more level takes about ten times as long to build, so it must clearly pay.
        const MARGIN: f64 = 1.25;
        /// A level with fewer bits than this for each of its cosets prunes too little.
        const LEAST_BITS: f64 = 0.1;
        let best_at = |depth: u8| {
            let limits = (24..=60).flat_map(|a| [12, 16, 20, 24].map(|b| [a, a + b, a + b + 4]));
            let choices = limits.map(|limits| Self { metric, bytes, depth, limits });
            let costs = choices.map(|choice| (choice.search_cost(), choice));
            costs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are choices")
        };
        let fits =
            |&depth: &u8| 8.0 * bytes as f64 > LEAST_BITS * model::cosets_within(metric, depth);
        let depth = (Self::SHALLOWEST + 1..=Self::deepest(metric)).rfind(fits);
        let depth = depth.unwrap_or(Self::SHALLOWEST + 1);
        let (deep, shallow) = (best_at(depth), best_at(depth - 1));
        if MARGIN * deep.0 < shallow.0 { deep.1 } else { shallow.1 }
    }

    /// Estimates the reads below a node that has one move more left than the deepest table knows.
    pub fn search_cost(&self) -> f64 {
        model::search_cost(self)
    }

    /// Returns the weighting of the level that lies `below` the greatest distance, by up to two.
    pub(super) fn weighting(&self, below: u8) -> Weighting {
        // The odds alone would ask for their whole slope. But a node that passes for its high score
        // has children with high scores, so a false pass costs more there.
        let tenths = if below == 0 { 7 } else { 6 };
        let slope = (u16::from(slope(self.metric, self.depth - below)) * tenths / 10) as u8;
        Weighting { limit: self.limits[usize::from(below)], slope, least: 2 * below }
    }
}

/// Returns the 64ths of a bit by which a point of score raises the odds that a coset is within
/// `distance`, as a logistic regression found them.
pub(super) fn slope(metric: TurnMetric, distance: u8) -> u8 {
    const SLOPES: [u8; 8] = [17, 20, 23, 27, 32, 37, 43, 50];
    SLOPES[usize::from(Parameters::deepest(metric) - distance).min(SLOPES.len() - 1)]
}

impl TableSpec for Parameters {
    type Table = PruningTable;

    const LEAST_CACHED: u64 = 4 << 20;

    fn id(self) -> TableId {
        Self::id_of(self.metric, self.bytes)
    }

    fn build_seconds(self) -> f64 {
        4.5e-9 * model::sequences_within(self.metric, self.depth)
            + 2.0 * self.id().load_seconds()
            + 0.005
    }

    fn build(self, job: &Job) -> Result<PruningTable, Failure> {
        fill::build(self, Backend::chosen(), job)
    }

    fn parts(table: &PruningTable) -> (Vec<u64>, &[u64]) {
        let Parameters { depth, limits: [a, b, c], .. } = table.parameters;
        (
            [depth, a, b, c]
                .map(u64::from)
                .into_iter()
                .chain(table.layout.needs.iter().map(|&need| need.into()))
                .collect(),
            &table.words,
        )
    }

    fn assemble(self, shape: &[u64], words: Words) -> Option<PruningTable> {
        let (&[depth, a, b, c], rows) = shape.split_first_chunk()?;
        let need = |&need: &u64| u32::try_from(need).ok().filter(|&need| need > 0);
        let needs = rows[..Cosets::ROWS].iter().map(need).collect::<Option<_>>()?;
        let small = |number: u64| u8::try_from(number).ok();
        let depth = small(depth)
            .filter(|it| (Self::SHALLOWEST..=Self::deepest(self.metric)).contains(it))?;
        let parameters = Parameters { depth, limits: [small(a)?, small(b)?, small(c)?], ..self };
        let layout = Layout::new(self.bytes, needs);
        let total: usize = (0..Cosets::ROWS).map(|row| layout.row(row).words()).sum();
        (total == words.len()).then(|| PruningTable::new(parameters, layout, words))
    }
}
