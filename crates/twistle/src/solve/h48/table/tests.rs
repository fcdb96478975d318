use std::sync::LazyLock;

use proptest::prelude::*;

use super::fill::build;
use super::*;
use crate::cube3::tests::{cube_of, face_turns, score, seeded};
use crate::cube3::{Coset, Cosets, FaceTurn};
use crate::runtime::{Deadline, Job};
use crate::simd::{Backend, Portable};
use crate::solve::h48::TurnMetric;
use crate::storage::{TableId, TableKind, content_hash};

const HALF: TurnMetric = TurnMetric::Half;

fn job() -> Job<'static> {
    Job::silent(2, Deadline::default())
}

/// Deep enough that its seeds are followed by two turns.
static TABLE: LazyLock<PruningTable> = LazyLock::new(|| {
    build(Parameters::for_size(HALF, 2 << 20), Backend::chosen(), &job()).unwrap()
});

/// Returns whether the cube passes the level, and whether it passes as nearer still.
fn passes(turns: &[FaceTurn], level: usize) -> [bool; 2] {
    let (mut probes, mut answer) = (Probes::new(Backend::chosen()), [false; 2]);
    let question = Question { table: &TABLE, level: &TABLE.levels[level], asks_slack: true };
    probes
        .look_up(question, &[turns], |turns| Cosets::get().of(Portable, &cube_of(Portable, turns)));
    probes.for_each_passed(|_, slack| answer = [true, slack]);
    answer
}

/// Looks up one coset, a step at a time.
fn passes_plainly(coset: &Coset, level: &Level) -> [bool; 2] {
    let cosets = Cosets::get();
    let class = cosets.class(coset);
    let key = Key::new(cosets.column(Portable, &cosets.in_row(Portable, coset, class)), level.salt);
    let bit = Row(TABLE.rows[class.row()]).bit(key);
    [level.weighting, level.nearer].map(|weighting| {
        let mask = key.weighted(weighting.weight(score(coset)).min(level::MOST_TESTED)).mask(bit);
        TABLE.words[bit as usize / 64] & mask == mask
    })
}

#[test]
fn every_backend_builds_the_bytes_of_this_version() {
    // If a hash changes, cached tables no longer fit the code: raise the version.
    for (metric, hash) in
        [(HALF, 12_988_106_074_788_584_487), (TurnMetric::Quarter, 8_793_445_391_836_876_373)]
    {
        for backend in Backend::available() {
            let parameters =
                Parameters { metric, bytes: 192 << 10, depth: 7, limits: [43, 55, 59] };
            let table = build(parameters, backend, &job()).unwrap();
            assert_eq!(
                (TableKind::H48.version(), content_hash(&table.words)),
                (2, hash),
                "on {backend:?}"
            );
        }
    }
}

#[test]
fn most_far_cubes_are_ruled_out() {
    let far = |n: u64| {
        (0..40)
            .map(|k| FaceTurn((twox_hash::XxHash3_64::oneshot_with_seed(n, &[k]) % 18) as u8))
            .collect::<Vec<_>>()
    };
    let passing = |level| (0..2000).filter(|&n| passes(&far(n), level)[0]).count();
    assert_eq!(TABLE.parameters.depth, 8);
    assert!(passing(8) < 700 && passing(7) < 200 && passing(6) < 30 && passing(3) < 10);
}

#[test]
fn larger_tables_are_never_slower() {
    let costs: Vec<f64> =
        (14..36).map(|power| Parameters::for_size(HALF, 1 << power).search_cost()).collect();
    assert!(costs[0].is_finite() && costs.is_sorted_by(|small, large| small >= large), "{costs:?}");
    assert_eq!(
        [320 << 20, 3968 << 20].map(|bytes| Parameters::for_size(HALF, bytes).depth),
        [10, 11]
    );
    assert_eq!(
        [4070 << 20, 100, 3968 << 20].map(TableId::size_within),
        [3968 << 20, 96, 3968 << 20]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5_000, ..seeded() })]

    #[test]
    fn the_table_never_rules_out_a_cube_wrongly(turns in face_turns(0..9)) {
        prop_assert!(passes(&turns, turns.len())[0]);
        for level in turns.len() + 1..=8 {
            prop_assert_eq!(passes(&turns, level), [true; 2]);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, ..seeded() })]

    #[test]
    fn every_backend_answers_as_plain_lookups_do(
        cubes in prop::collection::vec(face_turns(0..14), 1..300),
        level in 5..=8_usize,
        asks_slack: bool,
    ) {
        let cosets = cubes.iter().map(|turns| Cosets::get().of(Portable, &cube_of(Portable, turns)));
        let (cosets, level): (Vec<_>, _) = (cosets.collect(), &TABLE.levels[level]);
        let answers = cosets.iter().map(|coset| passes_plainly(coset, level)).enumerate();
        let expected: Vec<_> =
            answers.filter(|(_, it)| it[0]).map(|(at, it)| (at, asks_slack && it[1])).collect();
        for backend in Backend::available() {
            let (mut probes, mut found) = (Probes::new(backend), Vec::new());
            probes.look_up(Question { table: &TABLE, level, asks_slack }, &cosets, |&coset| coset);
            probes.for_each_passed(|at, slack| found.push((at, slack)));
            prop_assert_eq!(&found, &expected, "on {:?}", backend);
        }
    }
}
