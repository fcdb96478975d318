//! Kociemba's two-phase algorithm by cost, on the turns of a [`Machine`] and over three axes.
//!
//! The pruning tables hold costs, with each turn at about what the machine pays for it in a good
//! solution. That may overestimate, so the search proves nothing. Phase 1 is searched in bands of
//! rising estimated cost, and phase 2 must beat the best total so far.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use num_integer::Integer;

use super::machine::{self, Machine, TURNS, TurnEdge};
use crate::costs::Cost;
use crate::cube3::{
    Coordinate, CornerOrder, Cube3, EdgeOrder, Flip, MoveTable, Slice, SliceOrder, Twist,
};
use crate::notation::Move;
use crate::pruning::{Cell, Edge, Graph};
use crate::runtime::{Context, Deadline, Job, Stopped, lock};
use crate::search::RootSplit;
use crate::simd::Portable;

/// The most turns of each phase.
const LONGEST: [usize; 2] = [14, 20];
/// In the tables no turn costs more units.
const MOST_UNITS: Cost = 40;

pub(super) struct CostTwoPhase {
    /// The turns, those of phase 2 first.
    cubes: Vec<Cube3>,
    phase2_turns: usize,
    /// For each phase, the move tables of the slice and of its two other coordinates.
    moves: [[MoveTable; 3]; 2],
    views: Vec<View>,
    /// What an entry of 1 in a table stands for.
    unit: Cost,
    least: Cost,
}

/// The cube with one axis upright.
struct View {
    rotation: Cube3,
    /// For each phase, the machine's automaton with its turns numbered as in this view.
    edges: [Vec<Vec<TurnEdge>>; 2],
    /// For each of those numbers, the machine's turn.
    real_turns: Vec<u8>,
    /// For each phase, the costs of the slice together with each other coordinate.
    tables: Arc<[[Vec<u8>; 2]; 2]>,
    /// The costs of the twist together with the flip, or nothing if the memory is short.
    twist_flip: Arc<Vec<u8>>,
}

/// One cube to solve.
pub(super) struct Request<'a> {
    pub cube: Cube3,
    /// Takes each solution that is the cheapest so far, and says whether to end.
    pub on_solution: &'a (dyn Fn(&[u8]) -> bool + Sync),
    /// Once there is a solution, the search ends after so many nodes or at the deadline.
    pub most_nodes: u64,
    pub deadline: Deadline<'a>,
    pub context: &'a Context,
}

impl CostTwoPhase {
    /// The memory that it needs.
    pub const BYTES: u64 = 24 << 20;
    /// The same with the tables of twist and flip.
    pub const AMPLE_BYTES: u64 = 40 << 20;

    pub fn new(machine: &Machine, is_ample: bool, deadline: Deadline) -> Result<Self, Stopped> {
        let (mut edges, real_cubes) = (machine.automaton(), machine::turn_cubes());
        // Turns that are nearly free would make the search wander, so it takes them for dearer.
        let is_single = |turn: u8| machine::parts(turn.into()).contains(&turn.into());
        let mut singles: Vec<_> =
            edges[0].iter().filter(|it| is_single(it.turn)).map(|it| it.cost).collect();
        singles.sort_unstable();
        let floor = singles[singles.len() / 2] / 4;
        edges.iter_mut().flatten().for_each(|edge| edge.cost = edge.cost.max(floor));
        let (costs, unit) = typical_costs(&edges);
        let least = costs.into_iter().min().expect("there are turns");

        let mut cubes: Vec<_> =
            real_cubes.iter().copied().filter(|it| *it != Cube3::SOLVED).collect();
        cubes.sort_by_cached_key(|cube| first_coordinates(cube) != [0; 3]);
        let phase2_turns = cubes.partition_point(|cube| first_coordinates(cube) == [0; 3]);
        let (first, second) = (&cubes[..], &cubes[..phase2_turns]);
        let moves = [
            [
                MoveTable::new(&Slice, first),
                MoveTable::new(&Twist, first),
                MoveTable::new(&Flip, first),
            ],
            [
                MoveTable::new(&SliceOrder, second),
                MoveTable::new(&CornerOrder, second),
                MoveTable::new(&EdgeOrder, second),
            ],
        ];
        let diagonal = Cube3::of_moves(&[Move::new("x", 1), Move::new("y", 1)]);
        let (mut views, mut built) = (Vec::new(), Vec::<(_, Arc<_>, Arc<_>)>::new());
        for rotation in [Cube3::SOLVED, diagonal, diagonal.inverse()] {
            let real =
                |seen: &Cube3| real_cubes.iter().position(|it| it.seen_after(&rotation) == *seen);
            let real_turns: Vec<_> = cubes.iter().filter_map(real).collect();
            // A turn of two faces is left out of the tables unless it is much cheaper than its parts.
            let units = |&turn: &usize| {
                let parts = machine::parts(turn).map(|part| costs[part]);
                let is_needed = is_single(turn as u8)
                    || costs[turn].saturating_add(least / 2) < parts[0].saturating_add(parts[1]);
                (is_needed && costs[turn] < Cost::MAX)
                    .then(|| (costs[turn] / unit).min(MOST_UNITS) as u8)
            };
            let units: Vec<_> = real_turns.iter().map(units).collect();
            if built.iter().all(|(known, ..)| *known != units) {
                let table = |phase: usize, other: usize| {
                    let units = &units[..[cubes.len(), phase2_turns][phase]];
                    cost_table(&moves[phase][0], &moves[phase][other], units, deadline)
                };
                let tables = [[table(0, 1)?, table(0, 2)?], [table(1, 1)?, table(1, 2)?]];
                let twist_flip =
                    is_ample.then(|| cost_table(&moves[0][1], &moves[0][2], &units, deadline));
                let twist_flip = twist_flip.transpose()?.unwrap_or_default();
                built.push((units.clone(), Arc::new(tables), Arc::new(twist_flip)));
            }
            let (_, tables, twist_flip) =
                built.iter().find(|it| it.0 == units).expect("they were just built");
            let renumbered = |count: usize| {
                let seen = |edge: &TurnEdge| {
                    let turn =
                        real_turns[..count].iter().position(|&it| it == usize::from(edge.turn))?;
                    Some(TurnEdge { turn: turn as u8, ..*edge })
                };
                edges.iter().map(|edges| edges.iter().filter_map(seen).collect()).collect()
            };
            views.push(View {
                rotation,
                edges: [cubes.len(), phase2_turns].map(renumbered),
                real_turns: real_turns.iter().map(|&turn| turn as u8).collect(),
                tables: Arc::clone(tables),
                twist_flip: Arc::clone(twist_flip),
            });
        }
        Ok(Self { cubes, phase2_turns, moves, views, unit, least })
    }

    /// Searches until it is told to end or has tried every cheaper phase 1, and returns its nodes.
    pub fn search(&self, request: &Request) -> u64 {
        let progress =
            Progress { best: Cost::MAX.into(), nodes: 0.into(), reporting: Mutex::new(()) };
        let (mut low, mut patience) = (0, 1 << 13);
        let stride = self.least / 2 + 1;
        while low < progress.best.load(Relaxed) && !progress.is_over(request) {
            let (band, before) = (low..low + stride, progress.nodes.load(Relaxed));
            let roots = self.views.iter().flat_map(|view| {
                let firsts = view.edges[0][0].chunks(1).map(Some).chain((low == 0).then_some(None));
                firsts.map(move |first| (view, first))
            });
            let search = |(view, first): (&View, Option<&[TurnEdge]>), _: &mut ()| {
                let cube = request.cube.seen_after(&view.rotation);
                let (band, path, progress) = (band.clone(), Vec::new(), &progress);
                let mut search = Search {
                    tables: self,
                    view,
                    request,
                    progress,
                    cube,
                    band,
                    patience,
                    path,
                    nodes: 0,
                    is_over: false,
                };
                match first {
                    Some(first) => search.phase1(first, first_coordinates(&cube), 0, 0),
                    None if first_coordinates(&cube) == [0; 3] => search.start_phase2(0, 0),
                    None => {}
                }
                progress.nodes.fetch_add(search.nodes % Search::CHECKED_EVERY, Relaxed);
                !search.is_over
            };
            let is_parallel = request.most_nodes == u64::MAX && before > 50_000;
            let units = (3 * self.views[0].edges[0][0].len()) as f64;
            let split = RootSplit { context: request.context, units, is_parallel, progress: None };
            split.run(roots, &mut (), search, |_| true);
            if progress.best.load(Relaxed) == Cost::MAX
                && progress.nodes.load(Relaxed) > before + 8 * patience
            {
                patience *= 2;
            }
            low = band.end;
        }
        progress.nodes.into_inner()
    }
}

/// Returns for each turn a cost between its least and its mean, and a unit that divides them all.
fn typical_costs(edges: &[Vec<TurnEdge>]) -> ([Cost; TURNS], Cost) {
    /// The cheapest turn has at most so many units.
    const RESOLUTION: Cost = 8;
    let costs: [Option<Cost>; TURNS] = std::array::from_fn(|turn| {
        let own = edges[1..].iter().flatten().filter(|edge| usize::from(edge.turn) == turn);
        let (count, own) = (own.clone().count() as Cost, own.map(|edge| edge.cost));
        Some((own.clone().min()? + own.sum::<Cost>() / count) / 2)
    });
    let step = (costs.into_iter().flatten().min().expect("there are turns") / RESOLUTION).max(1);
    let costs = costs.map(|cost| cost.map(|cost| (cost + step / 2) / step * step));
    let unit = costs.into_iter().flatten().fold(0, |all, cost| cost.gcd(&all));
    (costs.map(|cost| cost.unwrap_or(Cost::MAX)), unit)
}

fn first_coordinates(cube: &Cube3) -> [u16; 3] {
    [Slice.of(cube), Twist.of(cube), Flip.of(cube)]
}

/// Returns the cost in units of each pair of values, with the turns that have a cost.
fn cost_table(
    rows: &MoveTable,
    columns: &MoveTable,
    units: &[Option<u8>],
    deadline: Deadline,
) -> Result<Vec<u8>, Stopped> {
    let (turns, costs): (Vec<usize>, Vec<u8>) =
        units.iter().enumerate().filter_map(|(turn, cost)| Some((turn, (*cost)?))).unzip();
    let (images, origins) = (columns.images(), columns.origins());
    let edge = |row: usize, step: usize| {
        let (images, origins) = (&images[turns[step]][..], &origins[turns[step]][..]);
        Edge {
            row: rows.after(row as u16, turns[step]).into(),
            forward: move |column: usize| images[column].into(),
            backward: move |column: usize| origins[column].into(),
        }
    };
    let graph = Graph { rows: rows.count(), columns: columns.count(), costs: &costs, edge };
    let mut table = vec![u8::MAX; graph.rows * graph.columns];
    let encode = |cost: usize, _| cost.min(u8::MAX.into()) as u8;
    let job = Job::silent(1, deadline);
    graph.search::<false, _>(&[Cell::default()], &mut table, encode, &job, |_, _, _| true)?;
    Ok(table)
}

/// What the threads of one search share.
struct Progress {
    /// The cost to beat. It is 0 once the caller has had enough.
    best: AtomicU64,
    nodes: AtomicU64,
    reporting: Mutex<()>,
}

impl Progress {
    fn is_over(&self, request: &Request) -> bool {
        match self.best.load(Relaxed) {
            0 => true,
            Cost::MAX => request.deadline.is_interrupted(),
            _ => self.nodes.load(Relaxed) > request.most_nodes || request.deadline.is_over(),
        }
    }
}

/// The search below one root.
struct Search<'a> {
    tables: &'a CostTwoPhase,
    view: &'a View,
    request: &'a Request<'a>,
    progress: &'a Progress,
    cube: Cube3,
    /// The costs of phase 1 that are tried now.
    band: std::ops::Range<Cost>,
    /// The nodes that one phase 2 may take.
    patience: u64,
    path: Vec<u8>,
    nodes: u64,
    is_over: bool,
}

impl Search<'_> {
    const CHECKED_EVERY: u64 = 4096;

    /// Returns the coordinates after a turn and their heuristic, if that is below `budget`.
    #[inline(always)]
    fn after(
        &mut self,
        phase: usize,
        from: [u16; 3],
        turn: u8,
        budget: Cost,
    ) -> Option<([u16; 3], Cost)> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::CHECKED_EVERY) {
            self.progress.nodes.fetch_add(Self::CHECKED_EVERY, Relaxed);
            self.is_over = self.progress.is_over(self.request);
        }
        let moved = |at: usize| self.tables.moves[phase][at].after(from[at], turn.into());
        let (slice, first) = (moved(0), moved(1));
        let one = Some(self.entry(phase, 0, slice, first)).filter(|&cost| cost < budget)?;
        let second = moved(2);
        let other = Some(self.entry(phase, 1, slice, second)).filter(|&cost| cost < budget)?;
        let at = usize::from(first) * Flip::COUNT + usize::from(second);
        let both = if phase == 0 { self.view.twist_flip.get(at) } else { None };
        let both = both.map_or(0, |&units| Cost::from(units) * self.tables.unit);
        (both < budget).then_some(([slice, first, second], one.max(other).max(both)))
    }

    #[inline(always)]
    fn entry(&self, phase: usize, table: usize, slice: u16, column: u16) -> Cost {
        const COLUMNS: [[usize; 2]; 2] =
            [[Twist::COUNT, Flip::COUNT], [CornerOrder::COUNT, EdgeOrder::COUNT]];
        let at = usize::from(slice) * COLUMNS[phase][table] + usize::from(column);
        Cost::from(self.view.tables[phase][table][at]) * self.tables.unit
    }

    /// A path belongs to the band of the `highest` estimate along it.
    fn phase1(&mut self, edges: &[TurnEdge], from: [u16; 3], spent: Cost, highest: Cost) {
        for edge in edges {
            let cost = spent + edge.cost;
            if cost >= self.band.end || self.is_over {
                break;
            }
            let Some((to, left)) = self.after(0, from, edge.turn, self.band.end - cost) else {
                continue;
            };
            let highest = highest.max(cost + left);
            self.path.push(edge.turn);
            let is_needed = usize::from(edge.turn) >= self.tables.phase2_turns;
            if left == 0 && is_needed && highest >= self.band.start {
                self.start_phase2(edge.next, cost);
            }
            if self.path.len() < LONGEST[0] {
                self.phase1(&self.view.edges[0][usize::from(edge.next)], to, cost, highest);
            }
            self.path.pop();
        }
    }

    /// Runs IDA* from the end of a phase 1, within the patience.
    fn start_phase2(&mut self, node: u16, spent: Cost) {
        let turn =
            |cube: Cube3, &turn: &u8| cube.then(Portable, &self.tables.cubes[usize::from(turn)]);
        let cube = self.path.iter().fold(self.cube, turn);
        let from = [SliceOrder.of(&cube), CornerOrder.of(&cube), EdgeOrder.of(&cube)];
        let left = self.entry(1, 0, from[0], from[1]).max(self.entry(1, 1, from[0], from[2]));
        let (mut end, last_node) = (spent + left, self.nodes + self.patience);
        while end < self.progress.best.load(Relaxed) && self.nodes < last_node && !self.is_over {
            end += self.tables.least;
            self.phase2(node, from, spent, (end, last_node, self.path.len() + LONGEST[1]));
            self.nodes += 1;
        }
    }

    /// `limits` are the cost that it must stay below, its last node, and the most turns in all.
    fn phase2(&mut self, node: u16, from: [u16; 3], spent: Cost, limits: (Cost, u64, usize)) {
        if from == [0; 3] {
            return self.report(spent);
        }
        for edge in &self.view.edges[1][usize::from(node)] {
            let (cost, end) = (spent + edge.cost, limits.0.min(self.progress.best.load(Relaxed)));
            if cost >= end || self.nodes >= limits.1 || self.path.len() >= limits.2 {
                break;
            }
            if let Some((to, _)) = self.after(1, from, edge.turn, end - cost) {
                self.path.push(edge.turn);
                self.phase2(edge.next, to, cost, limits);
                self.path.pop();
            }
        }
    }

    fn report(&mut self, cost: Cost) {
        let _sole = lock(&self.progress.reporting);
        if cost < self.progress.best.load(Relaxed) {
            let real = |&turn: &u8| self.view.real_turns[usize::from(turn)];
            self.is_over |= (self.request.on_solution)(&Vec::from_iter(self.path.iter().map(real)));
            self.progress.best.store(if self.is_over { 0 } else { cost }, Relaxed);
        }
    }
}
