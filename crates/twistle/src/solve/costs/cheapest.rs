//! The cheapest solution on any puzzle: IDA* by cost, with a perimeter of costs around the goal.
//!
//! The perimeter prices each move at the least that it ever costs, and states whose hashes collide
//! share the lower cost. So it is admissible. It grows whenever the search has cost as much.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use hashbrown::HashTable;
use num_integer::Integer;

use super::automaton::{CostAutomaton, Edge};
use crate::costs::{Cost, Prices};
use crate::group::{Action, Coloring, Points, inverse};
use crate::math::mix;
use crate::runtime::{Context, Deadline, Reservation, Stopped, lock};
use crate::search::{Packing, RootSplit, Shuffles, hash};
use crate::simd::{Backend, Block, Kernel, Simd};
use crate::{Error, Puzzle, Transform};

pub(super) struct Cheapest {
    pub action: Action,
    transforms: Vec<Transform>,
    forward: CostAutomaton,
    backward: CostAutomaton,
    /// Every cost is a multiple of this.
    unit: Cost,
    /// The first step by which bounds grow.
    stride: Cost,
    /// Those of the last few sets of goals.
    tables: Mutex<Vec<Arc<GoalTables>>>,
}

struct GoalTables {
    goals: Vec<Coloring>,
    packing: Packing,
    forward: Shuffles,
    backward: Shuffles,
    perimeter: Mutex<Arc<Perimeter>>,
    /// The nodes that were searched since the perimeter last grew.
    searched: AtomicU64,
    growing: Mutex<()>,
}

/// The cost of every state that is less than `reach` from a goal.
#[derive(Default)]
struct Perimeter {
    /// Half of a state's hash, and its cost in units.
    costs: HashTable<(u32, u32)>,
    reach: Cost,
    /// By how much to grow next, and the nodes that the search is to take before that.
    stride: Cost,
    price: u64,
    _memory: Option<Reservation>,
}

/// One search for the cheapest path from any start to any goal.
pub(super) struct Query<'a> {
    pub starts: &'a [Coloring],
    pub goals: &'a [Coloring],
    /// Replays the actions from a start.
    pub accepts: &'a (dyn Fn(usize, &[u16]) -> bool + Sync),
    /// No dearer path is wanted, and none with more moves.
    pub most_cost: Cost,
    pub most_moves: usize,
    /// It gives up once it has searched so many nodes.
    pub most_nodes: u64,
    pub context: &'a Context,
    pub deadline: Deadline<'a>,
}

#[derive(Default)]
pub(super) struct Answer {
    /// The cost, the number of actions, the start and the actions.
    pub best: Option<(Cost, usize, usize, Vec<u16>)>,
    /// Nothing cheaper than the best, or than the most wanted, is left.
    pub is_proved: bool,
    pub nodes: u64,
}

impl Cheapest {
    pub fn new(puzzle: &Puzzle, prices: &Prices) -> Result<Self, Error> {
        let transforms: Vec<_> = prices.actions.iter().map(|it| it.transform.clone()).collect();
        let (identity, mut undoing) = (puzzle.transform_of(&[]), prices.relaxed());
        undoing.actions.iter_mut().for_each(|it| it.transform = it.transform.inverse());
        let unit = prices.costs().fold(0, |unit, cost| cost.gcd(&unit)).max(1);
        let least = prices.costs().filter(|&cost| cost > 0).min().unwrap_or(1);
        Ok(Self {
            action: Action::new(Points::new(puzzle), &transforms),
            forward: CostAutomaton::new(prices, &identity)?,
            backward: CostAutomaton::new(&undoing, &identity)?,
            transforms,
            unit,
            stride: unit.max(least / 2),
            tables: Mutex::default(),
        })
    }

    pub fn search(&self, query: &Query) -> Answer {
        let mut answer = Answer::default();
        answer.is_proved = self.deepen(query, &mut answer).is_ok();
        answer
    }

    fn deepen(&self, query: &Query, answer: &mut Answer) -> Result<(), Stopped> {
        let mut starts = Vec::new();
        for (number, start) in query.starts.iter().enumerate() {
            let tally = self.action.tally(start);
            let goals: Vec<_> =
                query.goals.iter().filter(|it| self.action.tally(it) == tally).collect();
            let Some(first) = goals.first() else { continue };
            let names = self.action.names(first);
            let goals = goals.iter().map(|goal| self.action.renamed(goal, &names)).collect();
            let tables = self.tables(goals, query.deadline)?;
            starts.push((number, tables.packing.pack(&self.action.renamed(start, &names)), tables));
            if (query.accepts)(number, &[]) {
                answer.best = Some((0, 0, number, Vec::new()));
                return Ok(());
            }
        }
        let (mut bound, mut stride, mut last_nodes) = (0, self.stride, 0);
        while !starts.is_empty() {
            let before = answer.nodes;
            for (number, packed, tables) in &starts {
                self.grow(tables, bound, query)?;
                self.try_bound((*number, packed, tables), bound, query, answer)?;
            }
            if answer.best.is_some() || bound >= query.most_cost {
                break;
            }
            let nodes = answer.nodes - before;
            stride = self.adapted(stride, last_nodes, nodes);
            (bound, last_nodes) = (bound.saturating_add(stride).min(query.most_cost), nodes);
        }
        Ok(())
    }

    /// Returns the next step of a bound, so that the work grows neither too slowly nor too fast.
    fn adapted(&self, stride: Cost, before: u64, nodes: u64) -> Cost {
        match nodes {
            _ if nodes > 6 * before => (stride / 2).max(self.stride),
            _ if 2 * nodes < 3 * before => stride.saturating_add(stride.div_ceil(4)),
            _ => stride,
        }
    }

    fn tables(&self, goals: Vec<Coloring>, deadline: Deadline) -> Result<Arc<GoalTables>, Stopped> {
        const MOST_KEPT: usize = 8;
        let mut recent = deadline.lock(&self.tables)?;
        if let Some(known) = recent.iter().find(|tables| tables.goals == goals) {
            return Ok(Arc::clone(known));
        }
        let packing = Packing::new(&self.action, &goals[0]);
        let images = || self.transforms.iter().map(|it| self.action.points.images(it));
        let tables = Arc::new(GoalTables {
            forward: packing.shuffles(images().map(|it| inverse(&it)), deadline)?,
            backward: packing.shuffles(images(), deadline)?,
            goals,
            packing,
            perimeter: Mutex::default(),
            searched: 0.into(),
            growing: Mutex::default(),
        });
        if recent.len() == MOST_KEPT {
            recent.remove(0);
        }
        recent.push(Arc::clone(&tables));
        Ok(tables)
    }

    /// Replaces the perimeter with larger ones, for as long as the searches have paid for that.
    fn grow(&self, tables: &GoalTables, bound: Cost, query: &Query) -> Result<(), Stopped> {
        /// While a hash table doubles, an entry takes up to this.
        const BYTES_AN_ENTRY: u64 = 32;
        let _sole = query.deadline.lock(&tables.growing)?;
        let old = Arc::clone(&lock(&tables.perimeter));
        if tables.searched.load(Relaxed) < old.price || old.reach > bound {
            return Ok(());
        }
        let stride = old.stride.max(self.stride);
        let reach = old.reach.saturating_add(stride).min(self.unit.saturating_mul(u32::MAX.into()));
        let (mut costs, mut nodes) = (HashTable::<(u32, u32)>::new(), 0);
        let most = (query.context.memory.free() / BYTES_AN_ENTRY) as usize;
        let mut add = |hash: u64, cost: Cost| {
            let (half, cost) = (hash as u32, (cost / self.unit) as u32);
            let entry = costs.entry(mix(half.into()), |it| it.0 == half, |it| mix(it.0.into()));
            let known = &mut entry.or_insert((half, cost)).into_mut().1;
            *known = cost.min(*known);
            nodes += 1;
            costs.len() <= most && !(nodes % 4096 == 0 && query.deadline.is_over())
        };
        let is_whole = tables.goals.iter().all(|goal| {
            let seed = tables.packing.pack(goal);
            add(hash(&seed), 0)
                && Backend::chosen().run(Walk {
                    shuffles: &tables.backward,
                    edges: &self.backward.0[0],
                    automaton: &self.backward,
                    seed: &seed,
                    bound: &AtomicU64::new(reach - 1),
                    visit: |hash, cost, _: &[Edge]| add(hash, cost).then_some(true),
                })
        });
        query.deadline.check()?;
        let mut perimeter = lock(&tables.perimeter);
        *perimeter = Arc::new(if is_whole {
            let _memory = Some(query.context.memory.reserve(costs.allocation_size() as u64));
            let stride = self.adapted(stride, old.price / 2, nodes);
            Perimeter { costs, reach, stride, price: 2 * nodes, _memory }
        } else {
            drop(costs);
            let _memory = Some(query.context.memory.reserve(old.costs.allocation_size() as u64));
            Perimeter { costs: old.costs.clone(), price: u64::MAX, _memory, ..*old }
        });
        tables.searched.store(0, Relaxed);
        Ok(())
    }

    /// Searches all the paths from one start that cost at most `bound`, and no more than the best.
    fn try_bound(
        &self,
        (start, seed, tables): (usize, &[Block], &GoalTables),
        bound: Cost,
        query: &Query,
        answer: &mut Answer,
    ) -> Result<(), Stopped> {
        const CHECKED_EVERY: u64 = 1024;
        let perimeter = Arc::clone(&lock(&tables.perimeter));
        let bound = AtomicU64::new(answer.best.as_ref().map_or(bound, |best| best.0));
        let (best, nodes) = (Mutex::new(answer.best.take()), AtomicU64::new(answer.nodes));
        let is_over = || query.deadline.is_over() || nodes.load(Relaxed) > query.most_nodes;
        let search = |root: &Edge, _: &mut ()| {
            let mut visited = 0;
            let visit = |hash: u64, cost: Cost, path: &[Edge]| {
                visited += 1;
                if visited == CHECKED_EVERY {
                    nodes.fetch_add(std::mem::take(&mut visited), Relaxed);
                    if is_over() {
                        return None;
                    }
                }
                let moves = || path.iter().map(|edge| usize::from(edge.length)).sum::<usize>();
                if 2 * path.len() > query.most_moves && moves() > query.most_moves {
                    return Some(false);
                }
                let half = hash as u32;
                let known = perimeter.costs.find(mix(half.into()), |it| it.0 == half);
                let left = known.map_or(perimeter.reach, |it| Cost::from(it.1) * self.unit);
                let actions = || Vec::from_iter(path.iter().map(|edge| edge.action));
                if left == 0 && (query.accepts)(start, &actions()) {
                    let (mut best, found) = (lock(&best), (cost, path.len(), start, actions()));
                    if best.as_ref().is_none_or(|best| found < *best) {
                        *best = Some(found);
                    }
                    bound.fetch_min(cost, Relaxed);
                    return Some(false);
                }
                Some(cost.saturating_add(left) <= bound.load(Relaxed))
            };
            let (shuffles, automaton) = (&tables.forward, &self.forward);
            let edges = std::slice::from_ref(root);
            let walk = Walk { shuffles, automaton, edges, seed, bound: &bound, visit };
            let is_whole = Backend::chosen().run(walk);
            nodes.fetch_add(visited, Relaxed);
            is_whole
        };
        let roots = &self.forward.0[0];
        // A search with a budget of nodes stays on one thread, and so always ends in one place.
        let is_parallel = query.most_nodes == u64::MAX && answer.nodes > 100_000;
        let units = roots.len() as f64;
        let split =
            RootSplit { context: query.context, units, is_parallel, progress: Some((0, 0.0)) };
        split.run(roots.iter(), &mut (), search, |_| true);
        let ending = if is_over() { Err(Stopped) } else { Ok(()) };
        tables.searched.fetch_add(nodes.load(Relaxed) - answer.nodes, Relaxed);
        (answer.best, answer.nodes) = (lock(&best).take(), nodes.into_inner());
        ending
    }
}

/// Depth-first search of the paths that start with one of `edges` and cost at most `bound`.
///
/// `visit` takes a state's hash, its cost and its path. It says whether to go below the state, or
/// with `None` ends the search, which then returns `false`.
struct Walk<'a, V> {
    shuffles: &'a Shuffles,
    automaton: &'a CostAutomaton,
    edges: &'a [Edge],
    seed: &'a [Block],
    bound: &'a AtomicU64,
    visit: V,
}

impl<V: FnMut(u64, Cost, &[Edge]) -> Option<bool>> Kernel for Walk<'_, V> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> bool {
        let Self { shuffles, automaton, edges, seed, bound, mut visit } = self;
        let (mut states, mut child) = (seed.to_vec(), Vec::new());
        let (mut untried, mut path) = (vec![(edges, 0)], Vec::new());
        while let Some((edges, spent)) = untried.last_mut() {
            let state = &states[states.len() - seed.len()..];
            let next = edges.split_off_first().map(|&edge| (edge, *spent + edge.cost));
            let Some((edge, cost)) = next.filter(|&(_, cost)| cost <= bound.load(Relaxed)) else {
                untried.pop();
                path.pop();
                states.truncate(states.len() - seed.len());
                continue;
            };
            path.push(edge);
            match visit(shuffles.hash_after(simd, state, edge.action), cost, &path) {
                None => return false,
                Some(false) => _ = path.pop(),
                Some(true) => {
                    shuffles.push(simd, state, edge.action, &mut child);
                    states.append(&mut child);
                    untried.push((&automaton.0[edge.next as usize], cost));
                }
            }
        }
        true
    }
}
