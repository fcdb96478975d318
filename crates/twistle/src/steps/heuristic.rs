//! A step's pruning tables: the exact distances of each pair of its coordinates that is small enough.
//!
//! None takes more than a moment to build, so they are shared among steps and never cached in files.

use std::sync::{Arc, Mutex};

use bytesize::ByteSize;
use hashbrown::HashMap;

use super::coordinate::{Aspect, Coordinate};
use super::turn::{self, Turn};
use crate::cube3::Cube3;
use crate::math::ones;
use crate::pruning::{Cell, Edge, Graph};
use crate::runtime::{Context, Job, Reservation, lock};
use crate::{Error, ErrorCode};

const MOST_ENTRIES: usize = 6_000_000;
/// The most coordinates of a step.
pub(super) const WIDTH: usize = 12;
/// The entry of a pair of values from which the goal cannot be reached.
const UNREACHABLE: u8 = u8::MAX;
/// Steps may use this part of the memory that a solver keeps back from its tables.
pub(super) const RESERVED_BYTES: u64 = 10 << 20;

/// A value of each of a step's coordinates.
pub(super) type Node = [u16; WIDTH];

/// The turns of a step, and the aspects that make up its goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Subgoal {
    pub turns: u32,
    pub aspects: Vec<Aspect>,
}

pub(super) struct Heuristic {
    pub turns: u32,
    /// For each turn, those of the step that may follow it.
    pub follows: [u32; turn::TURNS],
    /// The turns that can lead into the goal from outside.
    pub entering: u32,
    pub coordinates: Vec<Arc<Coordinate>>,
    /// The aspects that the turns keep, which must hold from the start.
    conditions: Vec<Arc<Coordinate>>,
    pub tables: Vec<Table>,
}

/// The distances of two coordinates, or of one.
pub(super) struct Table {
    rows: usize,
    columns: usize,
    /// It is 0 in a table of one coordinate.
    stride: usize,
    entries: Arc<[u8]>,
}

/// The coordinates and tables built so far.
#[derive(Default)]
pub(super) struct Tables(Mutex<Built>);

#[derive(Default)]
struct Built {
    heuristics: HashMap<Subgoal, Arc<Heuristic>>,
    coordinates: HashMap<(Aspect, u32), Arc<Coordinate>>,
    entries: HashMap<([Aspect; 2], u32), Arc<[u8]>>,
    bytes: u64,
    memory: Vec<Reservation>,
}

impl Table {
    #[inline(always)]
    pub fn distance<const N: usize>(&self, node: &[u16; N]) -> u8 {
        self.entries[usize::from(node[self.rows]) * self.stride + usize::from(node[self.columns])]
    }
}

impl Heuristic {
    /// Returns a cube's node and a lower bound on its distance, which is 0 only at the goal. A cube
    /// that is not ready for the step has none.
    pub fn locate(&self, cube: &Cube3) -> Option<(Node, u8)> {
        self.conditions.iter().try_for_each(|condition| condition.of(cube).map(drop))?;
        let mut node = Node::default();
        for (value, coordinate) in node.iter_mut().zip(&self.coordinates) {
            *value = coordinate.of(cube)?;
        }
        let bound = self.tables.iter().map(|table| table.distance(&node)).max().unwrap_or(0);
        (bound != UNREACHABLE).then_some((node, bound))
    }
}

impl Tables {
    /// Returns the heuristic of a subgoal. The error is that its tables exceed the memory cap.
    pub fn get(&self, subgoal: &Subgoal, context: &Context) -> Result<Arc<Heuristic>, Error> {
        let mut built = lock(&self.0);
        if let Some(heuristic) = built.heuristics.get(subgoal) {
            return Ok(Arc::clone(heuristic));
        }
        let heuristic = Arc::new(built.heuristic(subgoal, context)?);
        built.heuristics.insert(subgoal.clone(), Arc::clone(&heuristic));
        Ok(heuristic)
    }
}

impl Built {
    fn reserve(&mut self, bytes: u64, context: &Context) -> Result<(), Error> {
        if self.bytes + bytes > context.memory.limit + RESERVED_BYTES {
            let cap = ByteSize(context.cap).display().si();
            let message = format!("the tables of these steps do not fit in {cap} of memory");
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        self.bytes += bytes;
        self.memory.push(context.memory.reserve(bytes));
        Ok(())
    }

    fn heuristic(&mut self, subgoal: &Subgoal, context: &Context) -> Result<Heuristic, Error> {
        let turns = subgoal.turns;
        let (mut aspects, mut coordinates, mut conditions) = (Vec::new(), Vec::new(), Vec::new());
        for &aspect in &subgoal.aspects {
            if !self.coordinates.contains_key(&(aspect, turns)) {
                let coordinate = Coordinate::new(aspect, turns);
                self.reserve(coordinate.bytes(), context)?;
                self.coordinates.insert((aspect, turns), Arc::new(coordinate));
            }
            let coordinate = Arc::clone(&self.coordinates[&(aspect, turns)]);
            if coordinate.len() == 1 {
                conditions.push(coordinate);
            } else {
                aspects.push(aspect);
                coordinates.push(coordinate);
            }
        }
        // The last aspects are those that the step itself solves, whose tables prune the most.
        let all = (0..aspects.len()).rev().flat_map(|last| (0..last).map(move |it| [it, last]));
        let fits = |pair: &[usize; 2]| {
            coordinates[pair[0]].len() * coordinates[pair[1]].len() <= MOST_ENTRIES
        };
        let mut pairs: Vec<_> = all.filter(fits).collect();
        for alone in 0..aspects.len() {
            if !pairs.iter().any(|pair| pair.contains(&alone)) {
                pairs.push([alone; 2]);
            }
        }
        let mut tables = Vec::new();
        for mut pair in pairs {
            // The search is quickest with long rows.
            pair.sort_by_cached_key(|&at| (coordinates[at].len(), aspects[at].solved));
            let [rows, columns] = pair;
            let key = (pair.map(|at| aspects[at]), turns);
            let by_rows = (rows != columns).then(|| &*coordinates[rows]);
            let width = coordinates[columns].len();
            if !self.entries.contains_key(&key) {
                self.reserve((by_rows.map_or(1, Coordinate::len) * width) as u64, context)?;
                self.entries.insert(key, distances(by_rows, &coordinates[columns], turns));
            }
            let stride = if rows == columns { 0 } else { width };
            tables.push(Table { rows, columns, stride, entries: Arc::clone(&self.entries[&key]) });
        }
        let leaves = |&turn: &usize| coordinates.iter().any(|it| it.after[0][turn] != 0);
        let entering = ones(turns.into()).filter(leaves).map(|turn| 1 << turn).sum();
        let follows = std::array::from_fn(|last| turns & turn::follows(last as Turn));
        Ok(Heuristic { turns, follows, entering, coordinates, conditions, tables })
    }
}

fn distances(rows: Option<&Coordinate>, columns: &Coordinate, turns: u32) -> Arc<[u8]> {
    let turns: Vec<_> = ones(turns.into()).collect();
    let images = |turn: usize| Vec::from_iter(columns.after.iter().map(|after| after[turn]));
    let images: Vec<_> = (0..turn::TURNS).map(images).collect();
    let edge = |row: usize, step: usize| {
        let turn = turns[step];
        let (forward, backward) =
            (&images[turn][..], &images[usize::from(turn::inverse(turn as Turn))][..]);
        Edge {
            row: rows.map_or(0, |rows| rows.after[row][turn].into()),
            forward: move |column: usize| forward[column].into(),
            backward: move |column: usize| backward[column].into(),
        }
    };
    let (rows, columns) = (rows.map_or(1, Coordinate::len), columns.len());
    let mut entries: Arc<[u8]> = std::iter::repeat_n(UNREACHABLE, rows * columns).collect();
    let unshared = Arc::get_mut(&mut entries).expect("it is new");
    let (goal, encode) = (Cell { row: 0, column: 0 }, |distance, _| distance as u8);
    Graph { rows, columns, costs: &vec![1; turns.len()], edge }
        .search::<false, u8>(&[goal], unshared, encode, &Job::short(), |_, _, _| true)
        .expect("a short job has no deadline");
    entries
}

#[cfg(test)]
impl Heuristic {
    /// Returns how many entries of the first table lie at each distance.
    pub fn counts(&self) -> Vec<usize> {
        let count = |distance| self.tables[0].entries.iter().filter(|&&it| it == distance).count();
        (0..).map(count).take_while(|&count| count > 0).collect()
    }
}
