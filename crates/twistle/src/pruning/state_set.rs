//! Breadth-first search with every state stored whole in a hash table, for states that have no
//! dense numbering.

use std::ops::Range;

use hashbrown::HashTable;

use crate::search::{Automaton, AutomatonState, Shuffles, hash};
use crate::simd::{Backend, Block, Kernel, Simd};

/// Every state within some distance of a few others.
pub(crate) struct StateSet {
    width: usize,
    /// The states in the order found. Pages never move, so growing needs no second copy.
    pages: Vec<Vec<Block>>,
    /// For each state, what may follow the sequence that found it.
    automaton_states: Vec<AutomatonState>,
    /// Each state's number and half of its hash. States are compared whole, so none is mistaken.
    index: HashTable<(u32, u32)>,
    /// For each distance, the number of states within it.
    ends: Vec<usize>,
}

/// The states on a page.
const PAGE: usize = 1 << 10;

/// Why a level was not added.
pub(crate) enum GrowError {
    NoMemory,
    Stopped,
}

fn spread(half: u32) -> u64 {
    u64::from(half).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl StateSet {
    pub fn around(width: usize, centers: impl Iterator<Item = Vec<Block>>) -> Self {
        let index = HashTable::new();
        let mut set = Self {
            width,
            pages: Vec::new(),
            automaton_states: Vec::new(),
            index,
            ends: Vec::new(),
        };
        centers.for_each(|center| set.insert(&center, 0));
        set.ends.push(set.len());
        set
    }

    pub fn len(&self) -> usize {
        self.automaton_states.len()
    }

    pub fn radius(&self) -> usize {
        self.ends.len() - 1
    }

    /// Returns the numbers of the states at a distance.
    pub fn level(&self, distance: usize) -> Range<usize> {
        distance.checked_sub(1).map_or(0, |inner| self.ends[inner])..self.ends[distance]
    }

    /// Returns the numbers of the farthest states: none once all have been found.
    pub fn frontier(&self) -> Range<usize> {
        self.level(self.radius())
    }

    /// States are numbered in the order of their first shortest sequences.
    pub fn state(&self, number: usize) -> &[Block] {
        &self.pages[number / PAGE][number % PAGE * self.width..][..self.width]
    }

    pub fn automaton_state(&self, number: usize) -> AutomatonState {
        self.automaton_states[number]
    }

    /// Returns the most memory that so many states take, with the copies made while growing.
    pub fn bytes_for(&self, states: f64) -> f64 {
        states * (self.width * size_of::<Block>() + 38) as f64
    }

    pub fn contains(&self, state: &[Block]) -> bool {
        self.number(state).is_some()
    }

    pub fn number(&self, state: &[Block]) -> Option<usize> {
        let half = hash(state) as u32;
        let is_same =
            |&(number, other): &(u32, u32)| other == half && self.state(number as usize) == state;
        self.index.find(spread(half), is_same).map(|&(number, _)| number as usize)
    }

    fn insert(&mut self, state: &[Block], automaton_state: AutomatonState) {
        if self.contains(state) {
            return;
        }
        let (number, half) = (self.len(), hash(state) as u32);
        self.index.insert_unique(spread(half), (number as u32, half), |&(_, half)| spread(half));
        self.pages.resize_with(number / PAGE + 1, Vec::new);
        self.pages[number / PAGE].extend_from_slice(state);
        self.automaton_states.push(automaton_state);
    }

    /// Adds the next distance, or nothing.
    pub fn grow(
        &mut self,
        shuffles: &Shuffles,
        automaton: &Automaton,
        bytes: u64,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<(), GrowError> {
        let (end, most) = (self.len(), (bytes as f64 / self.bytes_for(1.0)).min(4e9) as usize);
        let grown =
            Backend::chosen().run(Growth { set: self, shuffles, automaton, most, is_stopped });
        if grown.is_ok() {
            self.ends.push(self.len());
            return grown;
        }
        self.index.retain(|&mut (number, _)| (number as usize) < end);
        self.index.shrink_to_fit(|&(_, half)| spread(half));
        self.automaton_states.truncate(end);
        self.pages.truncate(end / PAGE + 1);
        if let Some(page) = self.pages.get_mut(end / PAGE) {
            page.truncate(end % PAGE * self.width);
        }
        grown
    }
}

struct Growth<'a> {
    set: &'a mut StateSet,
    shuffles: &'a Shuffles,
    automaton: &'a Automaton,
    most: usize,
    is_stopped: &'a dyn Fn() -> bool,
}

impl Kernel for Growth<'_> {
    type Output = Result<(), GrowError>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self { set, shuffles, automaton, most, is_stopped } = self;
        let mut children = Vec::new();
        for number in set.frontier() {
            if number.is_multiple_of(256) && is_stopped() {
                return Err(GrowError::Stopped);
            }
            let edges = automaton.after(set.automaton_states[number]);
            children.clear();
            for edge in edges {
                shuffles.push(simd, set.state(number), edge.step, &mut children);
            }
            for (child, edge) in children.chunks(set.width).zip(edges) {
                set.insert(child, edge.state);
            }
            if set.len() > most {
                return Err(GrowError::NoMemory);
            }
        }
        Ok(())
    }
}
