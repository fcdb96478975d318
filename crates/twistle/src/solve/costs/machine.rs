//! A machine's actions on the 3x3x3, seen from the cube's own centers.
//!
//! Whatever the machine does is a sequence of turns, each of the two faces of one axis, with the
//! cube rotated in between. The machine's state is the cube's orientation and the context of the
//! prices. For each state and turn, Dijkstra's algorithm finds the cheapest actions that make it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::costs::{Cost, Prices};
use crate::cube3::{Cube3, MODEL};
use crate::notation::Move;
use crate::puzzle::Face;

/// The turns of one axis, with the one that does nothing first.
const OF_AXIS: usize = 16;
/// A turn is numbered by its axis, and by the quarter turns of its two faces.
pub(super) const TURNS: usize = 3 * OF_AXIS;
const MOST_STATES: usize = 700;
/// A search keeps track of only the cheapest few states that the machine may be in.
const TRACKED: usize = 4;
/// Past so many nodes it keeps track of one.
const MOST_NODES: usize = 2000;

/// An orientation, and a context.
type MachineState = (usize, usize);

/// One way to make a turn.
struct Way {
    cost: Cost,
    end: MachineState,
    actions: Vec<u16>,
}

pub(super) struct Machine {
    /// For each state, and each turn, the cheapest few ways.
    ways: HashMap<MachineState, Vec<Vec<Way>>>,
}

/// An edge of the automaton that a search follows.
#[derive(Clone, Copy)]
pub(super) struct TurnEdge {
    pub turn: u8,
    pub next: u16,
    pub cost: Cost,
}

/// Returns what each turn does.
pub(super) fn turn_cubes() -> Vec<Cube3> {
    let cube = |turn: usize| {
        let face = Face::ALL[turn / OF_AXIS];
        let step = |face: Face, quarters: usize| Move::new(face.name(), (quarters % 4) as i64);
        Cube3::of_moves(&[step(face, turn), step(face.opposite(), turn / 4)])
    };
    (0..TURNS).map(cube).collect()
}

/// Returns the turns of each face that a turn is made of. Either may do nothing.
pub(super) fn parts(turn: usize) -> [usize; 2] {
    [turn & !0b1100, turn & !0b0011]
}

impl Machine {
    /// Returns the machine, unless it has too many states or can turn fewer than five faces.
    pub fn new(prices: &Prices) -> Option<Self> {
        let (rotations, cubes) = (MODEL.rotations(), turn_cubes());
        // For each orientation and action, the orientation after it and the turn that it makes.
        let effects = rotations.iter().map(|before| {
            let effects = prices.actions.iter().map(|action| {
                let moved = before.transform.then(&action.transform);
                rotations.iter().enumerate().find_map(|(after, rotation)| {
                    let turned = Cube3::of_transform(&moved.then(&rotation.transform.inverse()));
                    Some((after, cubes.iter().position(|cube| *cube == turned)?))
                })
            });
            effects.collect::<Option<Vec<_>>>()
        });
        let effects = effects.collect::<Option<Vec<_>>>()?;
        let (mut ways, mut pending) = (HashMap::new(), vec![(0, 0)]);
        while let Some(state) = pending.pop() {
            if ways.contains_key(&state) {
                continue;
            }
            if ways.len() == MOST_STATES {
                return None;
            }
            let own: Vec<_> =
                (0..3).flat_map(|axis| cheapest_ways(prices, &effects, state, axis)).collect();
            pending.extend(own.iter().flatten().map(|way: &Way| way.end));
            ways.insert(state, own);
        }
        let quarters = (0..3).flat_map(|axis| [1, 4].map(|turn| axis * OF_AXIS + turn));
        let faces = quarters.filter(|&turn| !ways[&(0, 0)][turn].is_empty()).count();
        (faces >= 5).then_some(Self { ways })
    }

    /// Returns a deterministic automaton over the turns, by the subset construction (Mohri, 1997).
    /// Two turns in a row have different axes. Each node's edges come the cheapest first.
    pub fn automaton(&self) -> Vec<Vec<TurnEdge>> {
        // A node is the last axis, and some states with what each costs beyond the first.
        let mut nodes = vec![(3, vec![(0, (0, 0))])];
        let (mut numbers, mut edges) = (HashMap::new(), Vec::new());
        while let Some((last, states)) = nodes.get(edges.len()).cloned() {
            let mut own = Vec::new();
            for turn in (0..TURNS).filter(|turn| turn / OF_AXIS != last) {
                let ends = states.iter().flat_map(|(extra, state): &(Cost, MachineState)| {
                    self.ways[state][turn].iter().map(move |way| (extra + way.cost, way.end))
                });
                let mut ends: Vec<_> = ends.collect();
                ends.sort_unstable_by_key(|&(cost, end)| (end, cost));
                ends.dedup_by_key(|&mut (_, end)| end);
                ends.sort_unstable();
                let Some(&(cost, _)) = ends.first() else { continue };
                ends.truncate(TRACKED);
                ends.iter_mut().for_each(|end| end.0 -= cost);
                let mut node = (turn / OF_AXIS, ends);
                if nodes.len() >= MOST_NODES && !numbers.contains_key(&node) {
                    node.1.truncate(1);
                }
                let next = *numbers.entry(node.clone()).or_insert_with(|| {
                    nodes.push(node);
                    nodes.len() as u16 - 1
                });
                own.push(TurnEdge { turn: turn as u8, next, cost });
            }
            own.sort_by_cached_key(|edge| edge.cost);
            edges.push(own);
        }
        edges
    }

    /// Returns the cheapest actions that make some turns, by the Viterbi algorithm.
    pub fn actions(&self, turns: &[u8]) -> Option<Vec<u16>> {
        let mut plans = vec![((0, 0), 0, Vec::new())];
        for &turn in turns {
            let longer = plans.iter().flat_map(|(state, cost, actions)| {
                let ways = self.ways[state][usize::from(turn)].iter();
                ways.map(move |way| {
                    (way.end, cost + way.cost, [&actions[..], &way.actions].concat())
                })
            });
            plans = longer.collect();
            plans.sort_unstable();
            plans.dedup_by_key(|plan| plan.0);
        }
        plans.into_iter().min_by_key(|plan| (plan.1, plan.2.len())).map(|plan| plan.2)
    }
}

/// Returns the turns that some face turns make.
pub(super) fn turns_of(moves: &[Move]) -> Vec<u8> {
    let face = |step: &Move| Face::in_label(&step.family)[0];
    let turn = |run: &[Move]| {
        let quarters =
            |step: &Move| (step.amount.rem_euclid(4) as u8) << (face(step) as u8 / 3 * 2);
        (face(&run[0]).axis() * OF_AXIS) as u8 + run.iter().map(quarters).sum::<u8>()
    };
    moves.chunk_by(|a, b| face(a).axis() == face(b).axis()).map(turn).collect()
}

/// Returns the ways to make each turn of one axis. None ends in a rotation.
fn cheapest_ways(
    prices: &Prices,
    effects: &[Vec<(usize, usize)>],
    start: MachineState,
    axis: usize,
) -> Vec<Vec<Way>> {
    /// Hands have thousands of dear ways, of which none is needed.
    const MOST_VISITED: usize = 800;
    let mut ways: Vec<Vec<Way>> = (0..OF_AXIS).map(|_| Vec::new()).collect();
    let (mut heap, mut costs) = (BinaryHeap::new(), HashMap::from([((start, 0), 0)]));
    heap.push(Reverse((0, 0, start, 0, false, Vec::new())));
    for _ in 0..MOST_VISITED {
        let Some(Reverse((cost, length, state, made, has_turned, actions))) = heap.pop() else {
            break;
        };
        if costs[&(state, made)] < cost {
            continue;
        }
        for way in &prices.transitions[state.1] {
            let (orientation, turn) = effects[state.0][way.action];
            let is_turn = turn % OF_AXIS != 0;
            if is_turn && turn / OF_AXIS != axis {
                continue;
            }
            let sum = (made + turn) % 4 + (made / 4 + turn / 4) % 4 * 4;
            let (end, cost) = ((orientation, way.next), cost + way.cost);
            let known = costs.entry((end, sum)).or_insert(Cost::MAX);
            if cost < *known {
                *known = cost;
                let actions = [&actions[..], &[way.action as u16]].concat();
                heap.push(Reverse((cost, length + 1, end, sum, is_turn, actions)));
            }
        }
        if has_turned && made != 0 && ways[made].len() < TRACKED {
            ways[made].push(Way { cost, end: state, actions });
        }
    }
    ways
}
