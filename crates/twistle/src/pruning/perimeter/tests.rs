//! Filters of symmetry classes against a plain breadth-first search of colorings.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::cube3::tests::seeded;
use crate::group::{Images, Points};
use crate::pruning::{PartTable, Parts};
use crate::puzzle::{Choice, MoveSet};
use crate::runtime::{Effort, Job};
use crate::search::dfs::Stack;
use crate::search::{Task, Wanted};
use crate::storage::{TableStore, content_hash};
use crate::{Metric, Puzzle};

/// Moves and goals, with all that a perimeter draws on.
struct Case {
    puzzle: Puzzle,
    moves: SearchMoves,
    goals: Vec<Coloring>,
    context: Context,
    store: TableStore,
}

impl Case {
    /// All moves are allowed if none is named. The goal is the solved state.
    fn new(puzzle: Puzzle, names: &str, metric: Metric) -> Self {
        let names = Vec::from_iter(names.split_whitespace().map(String::from));
        let names = (!names.is_empty()).then_some(&names[..]);
        let set = MoveSet::new(&puzzle, &Choice { names, metric, is_free_to_rotate: true }, 999);
        let moves = SearchMoves::new(set.unwrap(), Points::new(&puzzle));
        let goal = moves.action.points.colors(&puzzle.solved());
        let context = Context::new(2, 1 << 30, Box::new(drop));
        Self { puzzle, moves, goals: Vec::new(), context, store: TableStore::default() }
            .with_goals(&[goal])
    }

    fn with_goals(self, goals: &[Coloring]) -> Self {
        let (action, names) = (&self.moves.action, self.moves.action.names(&goals[0]));
        let goals = goals.iter().map(|goal| action.renamed(goal, &names)).collect();
        Self { goals, ..self }
    }

    fn resources(&self) -> Resources<'_> {
        let Self { moves, store, context, .. } = self;
        Resources { moves, store, context, deadline: Deadline::default(), free_bytes: &|_| 1 << 30 }
    }

    fn reduced(&self) -> Perimeter {
        let perimeter =
            Perimeter::new(&self.moves, &self.goals, &self.context, Deadline::default());
        let perimeter = perimeter.unwrap();
        perimeter.reduce(self.resources()).unwrap();
        perimeter
    }

    /// Returns tables of parts with up to 100,000 entries in all.
    fn parts(&self) -> Parts {
        let (parts, resources) = (
            Parts::default(),
            Resources { free_bytes: &|wanted| wanted.max(400_000), ..self.resources() },
        );
        parts.update(&self.goals, (1e9, 0), resources).unwrap();
        parts
    }

    /// Returns the colorings at each distance from the goals, until they are `enough`.
    fn levels(&self, enough: usize) -> Vec<Vec<Coloring>> {
        let backward: Vec<_> = self.moves.images().collect();
        let mut seen: HashSet<_> = self.goals.iter().cloned().collect();
        let mut levels = vec![self.goals.clone()];
        while seen.len() < enough && levels.len() < 9 {
            let last = &levels[levels.len() - 1];
            let next = last.iter().flat_map(|state| backward.iter().map(|step| moved(state, step)));
            let next = Vec::from_iter(next.filter(|state| seen.insert(state.clone())));
            if next.is_empty() {
                break;
            }
            levels.push(next);
        }
        levels
    }

    /// Returns a roomy filter of `radius`, filled from the states at distance `stored`.
    fn filter(&self, perimeter: &Perimeter, stored: usize, radius: usize) -> Bloom {
        let Perimeter { packing, forward, backward, .. } = perimeter;
        let automaton = self.moves.backward_automaton();
        let mut near =
            StateSet::around(packing.width, self.goals.iter().map(|it| packing.pack(it)));
        (0..stored)
            .for_each(|_| assert!(near.grow(backward, automaton, 1 << 30, &|| false).is_ok()));
        let id = TableId { kind: TableKind::Perimeter, key: TableKey::Hash(0), bytes: 1 << 20 };
        let (reduction, backward) = (perimeter.reduction(), (backward, automaton));
        let spec =
            FilterSpec { id, radius, states: 1e4, near: &near, reduction, forward, backward };
        spec.build(&Job::silent(1, Deadline::default())).unwrap()
    }

    /// Returns the canonical paths of a length from `start` to a goal, by trying them all.
    fn all_paths(&self, start: &Coloring, length: usize) -> Vec<Vec<u16>> {
        let steps: Vec<_> = self.moves.inverse_images().collect();
        let sequences = self.moves.automaton(Wanted::All).sequences(length);
        let paths = sequences.map(|edges| Vec::from_iter(edges.iter().map(|edge| edge.step)));
        paths.filter(|path| self.solves(&steps, start, path)).collect()
    }

    fn solves(&self, steps: &[Images], start: &Coloring, path: &[u16]) -> bool {
        let after = |state: Coloring, &step: &u16| moved(&state, &steps[usize::from(step)]);
        self.goals.contains(&path.iter().fold(start.clone(), after))
    }

    fn found_paths(
        &self,
        perimeter: &Perimeter,
        parts: &Parts,
        start: &Coloring,
        length: usize,
    ) -> Vec<Vec<u16>> {
        let locate = |part: Arc<PartTable>| part.table.cell(start, start).map(|cell| (part, cell));
        let (steps, state) = (Vec::from_iter(self.moves.inverse_images()), &self.puzzle.solved());
        let (context, deadline, wanted) = (&self.context, Deadline::default(), Wanted::All);
        let search = PerimeterSearch {
            perimeter,
            task: Task { state, target: state, context, deadline, wanted },
            automaton: self.moves.automaton(wanted),
            start: &perimeter.packing.pack(start),
            parts: &Vec::from_iter(parts.tables(0).into_iter().filter_map(locate)),
            length,
            count: usize::MAX,
            accepts: &|path| self.solves(&steps, start, path),
        };
        let mut paths = Vec::new();
        search.run(&mut Stack::default(), &mut paths, &mut Effort::default()).unwrap();
        paths
    }

    /// Checks that a filter has every state within its radius, wherever its filling starts. Returns
    /// the share of the states one move further out that pass it too.
    fn check_filters(&self, enough: usize) -> f64 {
        let (perimeter, levels) = (self.reduced(), self.levels(enough));
        let hash = |state: &Coloring| match (perimeter.packing.pack(state), perimeter.reduction()) {
            (packed, Some(reduction)) => reduction.forward.hasher().of(&packed),
            (packed, None) => crate::search::hash(&packed),
        };
        let hashes = Vec::from_iter(levels.iter().map(|it| Vec::from_iter(it.iter().map(hash))));
        let (radius, mut false_share) = (levels.len() - 1, 0.0);
        let passing = |bloom: &Bloom, hashes: &[u64]| bloom.prune(hashes, &mut hashes.to_vec());
        for stored in 0..radius.min(4) {
            let (bloom, within) = (self.filter(&perimeter, stored, radius), hashes.concat());
            assert_eq!(passing(&bloom, &within), within.len(), "from distance {stored}");
            let smaller = self.filter(&perimeter, stored, radius - 1);
            false_share = passing(&smaller, &hashes[radius]) as f64 / hashes[radius].len() as f64;
        }
        false_share
    }
}

fn moved(colors: &[u32], sources: &[u32]) -> Coloring {
    sources.iter().map(|&source| colors[source as usize]).collect()
}

fn cube(size: usize, names: &str) -> Case {
    Case::new(Puzzle::cube(size).unwrap(), names, Metric::Htm)
}

#[test]
fn the_symmetries_of_known_move_sets_are_found_and_tell_classes_apart() {
    // Inverses double the count where pieces are distinct and there is room. Of the cube's 48
    // symmetries and the dodecahedron's 120, the largest groups that fit have 24. The Megaminx's D
    // is apart from R and U, so its own four symmetries keep too many states to be used.
    let named = |name, names| Case::new(Puzzle::named(name).unwrap(), names, Metric::Htm);
    for (case, order) in [
        (cube(3, "R U F"), 2 * 6),
        (cube(3, "R U"), 2 * 4),
        (cube(3, "R U2"), 2 * 2),
        (cube(3, "U R F D L B"), 24),
        (cube(4, "U R F D L B 2U 2R 2F 2D 2L 2B"), 24),
        (named("megaminx", "R U"), 2 * 4),
        (named("megaminx", "R U D"), 2 * 4),
        (named("megaminx", ""), 24),
    ] {
        assert_eq!(case.reduced().reduction().map(Reduction::order), Some(order));
        assert!(case.check_filters(1200) < 0.01);
    }
}

#[test]
fn tables_of_parts_prune_beyond_a_perimeter_only_where_pieces_travel_slowly() {
    let swaps = (0..15).fold(
        Puzzle::builder("row").orbit(
            "piece",
            &["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p"],
            1,
        ),
        |builder, at| {
            let mut sources = Vec::from_iter(0..16);
            sources.swap(at, at + 1);
            builder.two_way_move(&char::from(b'A' + at as u8).to_string(), &sources, &[0; 16])
        },
    );
    assert!(Case::new(swaps.build().unwrap(), "", Metric::Htm).parts().passing(10) < 0.05);
    assert!(cube(3, "U R F D L B").parts().tables(6).is_empty());
}

#[test]
fn the_filters_have_the_key_and_the_bytes_of_this_version() {
    for threads in [1, 2] {
        let case = Case { context: Context::new(threads, 1 << 30, Box::new(drop)), ..cube(2, "") };
        let perimeter =
            Perimeter::new(&case.moves, &case.goals, &case.context, Deadline::default());
        let perimeter = perimeter.unwrap();
        perimeter.update(|depth| if depth <= 8 { 1e9 } else { 0.0 }, case.resources()).unwrap();
        let filters = lock(&perimeter.filters);
        assert!((5..8).contains(&filters.unreduced));
        let keys = [perimeter.fingerprint, perimeter.reduction().unwrap().fingerprint];
        let contents = [4, 8].map(|radius| content_hash(&filters.by_depth[radius].words));
        // If a hash changes, cached tables no longer fit the code: raise the version.
        assert_eq!(TableKind::Perimeter.version(), 2);
        assert_eq!(keys, [5_384_186_089_220_770_093, 9_724_378_788_415_586_157]);
        assert_eq!(contents, [458_445_044_306_562_838, 2_344_606_959_356_645_442]);
    }
}

/// A random puzzle of pieces in rings. Its moves are a few and all their images under turning the
/// rings, but its colors, its one-way moves or its goals may break that symmetry.
#[derive(Clone, Debug)]
struct Rings {
    ring: usize,
    twists: u8,
    labels: Vec<usize>,
    /// The places of one cycle, and the twist at each.
    cycles: Vec<Vec<(usize, u8)>>,
    /// Bit `n` says that move `n` is one-way.
    one_way: u32,
    metric: Metric,
    /// Only the first sticker of each of so many pieces has a color.
    masked: usize,
    /// The steps that lead from the first goal to others.
    other_goals: Vec<usize>,
}

const PLACES: usize = 12;

fn rings() -> impl Strategy<Value = Rings> {
    let distinct = Vec::from_iter(0..PLACES);
    let labels = prop_oneof![
        3 => Just(distinct.clone()),
        1 => (2..=4_usize).prop_map(|same| (0..PLACES).map(|place| place / same).collect()),
        1 => Just((0..PLACES).map(|place| place % 6).collect()),
        1 => prop::collection::vec(0..8_usize, PLACES),
    ];
    let cycle = (Just(distinct).prop_shuffle(), prop::collection::vec(0..12_u8, 2..=4))
        .prop_map(|(places, twists)| Vec::from_iter(places.into_iter().zip(twists)));
    let cycles = prop::collection::vec(cycle, 1..=2);
    let one_way = select(vec![0, 0, 0, 0, !0, 1, 0b1111]);
    let metric = select(vec![Metric::Htm, Metric::Qtm]);
    let masked = select(vec![0, 0, 0, 1, PLACES]);
    let goals = select(vec![vec![], vec![], vec![], vec![0], Vec::from_iter(0..100)]);
    (2..=4_usize, 1..=4_u8, labels, cycles, one_way, metric, masked, goals).prop_map(
        |(ring, twists, labels, cycles, one_way, metric, masked, other_goals)| Rings {
            ring,
            twists,
            labels,
            cycles,
            one_way,
            metric,
            masked,
            other_goals,
        },
    )
}

impl Rings {
    fn case(&self) -> Case {
        let labels = Vec::from_iter(self.labels.iter().map(|label| format!("p{label}")));
        let labels = Vec::from_iter(labels.iter().map(String::as_str));
        let mut builder = Puzzle::builder("rings").orbit("piece", &labels, self.twists);
        let images = self.cycles.iter().flat_map(|it| (0..self.ring).map(move |turn| (it, turn)));
        for ((cycle, turn), (number, name)) in images.zip(('A'..).enumerate()) {
            let turned = |place: usize| place - place % self.ring + (place + turn) % self.ring;
            let (mut sources, mut twists) = (Vec::from_iter(0..PLACES), vec![0; PLACES]);
            for (&(place, twist), &(source, _)) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                sources[turned(place)] = turned(source);
                twists[turned(place)] = twist % self.twists;
            }
            builder = match self.one_way >> number & 1 {
                0 => builder.two_way_move(&name.to_string(), &sources, &twists),
                _ => builder.one_way_move(&name.to_string(), &sources, &twists),
            };
        }
        let case = Case::new(builder.build().unwrap(), "", self.metric);
        let mut goal = case.moves.action.points.colors(&case.puzzle.solved());
        for stickers in case.moves.action.points.of_places().take(self.masked) {
            goal[stickers][1..].fill(u32::MAX);
        }
        let steps = Vec::from_iter(case.moves.images());
        let others = self.other_goals.iter().filter_map(|&step| steps.get(step));
        let others = Vec::from_iter(others.map(|step| moved(&goal, step)));
        case.with_goals(&[vec![goal], others].concat())
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, ..seeded() })]

    #[test]
    fn a_filter_of_classes_has_every_state_within_its_radius(rings in rings()) {
        rings.case().check_filters(1500);
    }

    #[test]
    fn filters_of_classes_and_tables_of_parts_let_every_path_through(rings in rings(), pick: usize, filters in 1..5_usize, has_parts: bool) {
        let case = rings.case();
        let perimeter = case.reduced();
        perimeter.update(|depth| if depth < filters { 1e9 } else { 0.0 }, case.resources()).unwrap();
        let parts = if has_parts { case.parts() } else { Parts::default() };
        let automaton = case.moves.automaton(Wanted::All);
        let longest = (1..8).take_while(|&length| automaton.count(length) < 5000.0).count();
        let levels = case.levels(300);
        let level = &levels[longest.min(levels.len() - 1)];
        let start = &level[pick % level.len()];
        for length in longest.saturating_sub(1)..=longest {
            prop_assert_eq!(case.found_paths(&perimeter, &parts, start, length), case.all_paths(start, length));
        }
    }
}
