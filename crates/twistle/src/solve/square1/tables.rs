//! The Square-1's pruning tables: the graph of shapes, and the states near the goal.
//!
//! Both ignore the equator, and take a state with its layers exchanged for the same. Adding `(6,6)`
//! to the pair before a slash exchanges the layers after it, so half of the pairs are enough.

use std::collections::HashMap;

use super::layers::{Layers, Pair, cuts, turned_starts};
use crate::runtime::{Deadline, Stopped};

/// The shapes in which a slash is legal, each with either parity of its pieces.
pub(super) struct ShapeGraph {
    numbers: HashMap<[u16; 2], u16>,
    /// For each node, where its edges start; and then their number.
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

/// A pair and a slash.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub pair: Pair,
    /// Twice the number of a shape, plus its parity.
    pub node: u16,
    /// The slashes from there to the goal's shape and parity. A node's edges rise by it.
    pub distance: u8,
}

impl ShapeGraph {
    pub fn new(goal: Layers) -> Self {
        // A half has a piece at its start, and no piece is wider than two wedges.
        let halves: Vec<u16> = (1..64).step_by(2).filter(|it| (it | it >> 1 | 32) == 63).collect();
        let layers = halves.iter().flat_map(|low| halves.iter().map(move |high| low | high << 6));
        let shapes = layers.clone().flat_map(|top| layers.clone().map(move |bottom| [top, bottom]));
        let shapes: Vec<_> =
            shapes.filter(|[a, b]| a.count_ones() + b.count_ones() == 16).collect();
        let numbers: HashMap<_, _> = shapes.iter().copied().zip(0..).collect();
        // Finds a shape's number without hashing: the place of each half among the thirteen.
        let mut ranks = [0; 64];
        halves.iter().zip(0..).for_each(|(&half, rank)| ranks[usize::from(half)] = rank);
        let index =
            |halves: [u16; 4]| halves.iter().fold(0, |sum, &it| 13 * sum + ranks[usize::from(it)]);
        let mut dense = vec![0_u16; 13_usize.pow(4)];
        for (&[top, bottom], number) in shapes.iter().zip(0..) {
            dense[index([top & 63, top >> 6, bottom & 63, bottom >> 6])] = number;
        }

        let (mut starts, mut edges) = (vec![0], Vec::new());
        for &[top, bottom] in &shapes {
            let first = edges.len();
            for pair in
                cuts(top).filter(|&by| by < 6).flat_map(|a| cuts(bottom).map(move |b| [a, b]))
            {
                let (a, b) = (turned_starts(top, pair[0]), turned_starts(bottom, pair[1]));
                let swaps = passings(top, pair[0])
                    + passings(bottom, pair[1])
                    + (a >> 6).count_ones() * (b & 63).count_ones();
                let node = 2 * dense[index([a & 63, b & 63, a >> 6, b >> 6])] + swaps as u16 % 2;
                edges.push(Edge { pair, node, distance: 0 });
            }
            let even = first..edges.len();
            starts.push(even.end as u32);
            for at in even {
                edges.push(Edge { node: edges[at].node ^ 1, ..edges[at] });
            }
            starts.push(edges.len() as u32);
        }
        let mut graph = Self { numbers, starts, edges };
        graph.sort_edges(goal);
        graph
    }

    fn sort_edges(&mut self, goal: Layers) {
        let mut distances = vec![u8::MAX; self.starts.len() - 1];
        let [top, bottom] = goal.0;
        for goal in [goal, Layers([bottom, top])] {
            for pair in goal.alignments() {
                distances[usize::from(self.node(goal.turn(pair)))] = 0;
            }
        }
        let mut waiting = Vec::from_iter(0..distances.len() as u16);
        for distance in 0.. {
            waiting.retain(|&node| distances[usize::from(node)] == u8::MAX);
            if waiting.is_empty() {
                break;
            }
            for &node in &waiting {
                if self.edges(node).iter().any(|edge| distances[usize::from(edge.node)] == distance)
                {
                    distances[usize::from(node)] = distance + 1;
                }
            }
        }
        for edge in &mut self.edges {
            edge.distance = distances[usize::from(edge.node)];
        }
        for range in self.starts.windows(2) {
            #[expect(clippy::disallowed_methods, reason = "this is an inner loop")]
            self.edges[range[0] as usize..range[1] as usize].sort_by_key(|edge| edge.distance);
        }
    }

    /// A slash must be legal.
    pub fn node(&self, layers: Layers) -> u16 {
        2 * self.numbers[&layers.starts()] + u16::from(layers.is_odd())
    }

    #[inline(always)]
    pub fn edges(&self, node: u16) -> &[Edge] {
        let node = usize::from(node);
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }
}

/// Returns how many pairs of pieces change their order when a layer turns.
fn passings(starts: u16, twelfths: u8) -> u32 {
    let wrapped = (starts >> (12 - twelfths)).count_ones();
    wrapped * (starts.count_ones() - wrapped)
}

/// The distance in slashes of each [class](Layers::class) within a radius.
pub(super) struct Perimeter {
    pub radius: u8,
    distances: hashbrown::HashMap<Layers, u8>,
}

impl Perimeter {
    /// Roughly how many classes lie within each radius.
    pub const SIZES: [usize; 6] = [1, 32, 600, 8_000, 110_000, 1_500_000];

    pub fn new(
        graph: &ShapeGraph,
        goal: Layers,
        radius: u8,
        deadline: Deadline,
    ) -> Result<Self, Stopped> {
        let mut distances = hashbrown::HashMap::with_capacity(Self::SIZES[usize::from(radius)]);
        distances.insert(goal.class(), 0);
        let aligned = goal.turn(goal.alignment());
        let mut frontier = vec![(aligned, graph.node(aligned))];
        for distance in 1..=radius {
            for (at, (layers, node)) in std::mem::take(&mut frontier).into_iter().enumerate() {
                if at % 4096 == 0 {
                    deadline.check()?;
                }
                for edge in graph.edges(node) {
                    let (child, count) = (layers.turn(edge.pair).slash(), distances.len());
                    distances.entry(child.class()).or_insert(distance);
                    if distance < radius && distances.len() > count {
                        frontier.push((child, edge.node));
                    }
                }
            }
        }
        Ok(Self { radius, distances })
    }

    #[inline(always)]
    pub fn is_within(&self, layers: Layers, slashes: u8) -> bool {
        self.distances.get(&layers.class()).is_some_and(|&distance| distance <= slashes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg_attr(not(target_arch = "x86_64"), ignore = "the tables take minutes under emulation")]
    fn there_are_3678_shapes_and_each_edge_leads_to_its_node() {
        let graph = ShapeGraph::new(Layers::SOLVED);
        assert_eq!(graph.numbers.len(), 3678);
        let mut seen = HashMap::from([(graph.node(Layers::SOLVED), Layers::SOLVED)]);
        let mut waiting = vec![Layers::SOLVED];
        while let Some(layers) = waiting.pop() {
            for edge in graph.edges(graph.node(layers)) {
                let child = layers.turn(edge.pair).slash();
                assert_eq!(graph.node(child), edge.node);
                for turned in child.alignments().map(|pair| child.turn(pair)) {
                    if seen.insert(graph.node(turned), turned).is_none() {
                        waiting.push(turned);
                    }
                }
            }
        }
        assert_eq!(seen.len(), 2 * 3678);
    }
}
