use std::sync::LazyLock;

use proptest::prelude::*;

use super::fill::build;
use super::*;
use crate::cube3::tests::{cube_of, face_turns, score, seeded};
use crate::cube3::{CORNERS, Coset, Cosets, FaceTurn, LANE};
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

/// Returns a coset's row and its key, a step at a time.
fn key_plainly(coset: &Coset, salt: u16) -> (usize, Key) {
    let (cosets, class) = (Cosets::get(), Cosets::get().class(coset));
    let mut image = cosets.in_row(Portable, coset, class);
    let named = Cosets::NAMING_EDGES.map(|edge| image.labels()[LANE + edge] / 4);
    let renamed = |axis| named.iter().position(|&slice| slice == axis).unwrap_or(2) as u8;
    for (corner, label) in image.0.0[..CORNERS].iter_mut().enumerate() {
        let wanted = cosets.scorer.colors(corner, *label).map(renamed);
        *label = (0..16).find(|&label| cosets.scorer.colors(corner, label) == wanted).unwrap();
    }
    let column = cosets.column(Portable, &image);
    let (tetrads, twists) = ((column >> 11) / 2187, (column >> 11) % 2187);
    (class.row(), Key::new(tetrads as u8, twists as u16, column as u16 ^ salt))
}

/// Looks up one coset, a step at a time.
fn passes_plainly(coset: &Coset, level: &Level) -> [bool; 2] {
    let (row, key) = key_plainly(coset, level.salt);
    let bit = TABLE.layout.row(row).bit(key, TABLE.layout.page_words);
    [level.weighting, level.nearer].map(|weighting| {
        let weight = weighting.weight(score(coset));
        let pattern = level::PATTERNS[usize::from(key.weighted(weight).pattern())];
        weight == 0 || !TABLE.words[bit as usize / 64] & pattern.rotate_left(bit as u32) == 0
    })
}

/// Returns a cube that is far from solved.
fn far(number: u64) -> Vec<FaceTurn> {
    let turn = |at| twox_hash::XxHash3_64::oneshot_with_seed(number, &[at]) % 18;
    (0..40).map(|at| FaceTurn(turn(at) as u8)).collect()
}

#[test]
fn the_probes_for_opposite_faces_mostly_share_a_page() {
    let layout = Layout::new(3968 << 20, (1000..).take(Cosets::ROWS).collect());
    let page = |face: u64, number: u64| {
        let turns = [vec![FaceTurn(3 * face as u8)], far(number)].concat();
        let (row, key) = key_plainly(&Cosets::get().of(Portable, &cube_of(Portable, &turns)), 0);
        layout.row(row).bit(key, layout.page_words) / (8 * 4096)
    };
    let sharing = |gap| (0..600).filter(|&n| page(n % 3, n) == page(n % 3 + gap, n)).count();
    assert!(sharing(3) > 480 && sharing(1) == 0, "{}", sharing(3));
}

#[test]
fn interleaving_takes_each_bit_to_where_a_lookup_finds_it() {
    let needs = (0..Cosets::ROWS as u32).map(|row| 50 + row % 7 * row % 90);
    let layout = Layout::new(8 << 20, needs.collect());
    let (mut words, mut first, mut expected) = (vec![0; 1 << 20], 0, Vec::new());
    for row in (0..Cosets::ROWS).map(|row| layout.row(row)) {
        for key in (0..Key::END).step_by(Key::END as usize / 50).chain([Key::END - 1]).map(Key) {
            let alone = 64 * first as u64 + row.alone().bit(key, row.width() as u32);
            expected.push((row.bit(key, layout.page_words), alone));
        }
        first += row.words();
    }
    assert_eq!(first, words.len());
    words.iter_mut().zip(0..).for_each(|(word, number)| *word = number);
    layout.interleave(&mut words, &job()).unwrap();
    assert!(expected.iter().all(|&(bit, alone)| 64 * words[bit as usize / 64] + bit % 64 == alone));
}

#[test]
fn every_backend_builds_the_bytes_of_this_version() {
    // If a hash changes, cached tables no longer fit the code: raise the version.
    for (metric, hash) in
        [(HALF, 7_888_439_090_055_218_873), (TurnMetric::Quarter, 14_997_286_958_393_063_701)]
    {
        for backend in Backend::available() {
            let parameters =
                Parameters { metric, bytes: 192 << 10, depth: 7, limits: [43, 55, 59] };
            let table = build(parameters, backend, &job()).unwrap();
            assert_eq!(
                (TableKind::H48.version(), content_hash(&table.words)),
                (3, hash),
                "on {backend:?}"
            );
        }
    }
}

#[test]
fn large_tables_have_the_layout_of_this_version() {
    let rows = |bytes| Layout::new(bytes, (1000..).take(Cosets::ROWS).collect()).rows;
    let hash = content_hash(&[8 << 20, 16 << 30, 17 << 30, 60 << 30].map(rows).concat());
    assert_eq!((TableKind::H48.version(), hash), (3, 17_498_186_542_521_117_653));
}

#[test]
fn most_far_cubes_are_ruled_out() {
    let passing = |level| (0..2000).filter(|&n| passes(&far(n), level)[0]).count();
    assert_eq!(TABLE.parameters.depth, 8);
    for (level, most) in [(8, 700), (7, 200), (6, 30), (3, 20)] {
        assert!(passing(level) < most, "{} pass level {level}", passing(level));
    }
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
