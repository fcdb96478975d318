//! The face-turning octahedron in three phases on small tables, as in Chen Shuang's csTimer.
//!
//! The first gives one face of A its edges and centers. The second keeps those, so of B it turns only
//! the opposite face, and reaches the states that A can solve. The third solves them.

use std::array::from_fn;

use hashbrown::HashMap;

use super::first_phase::{block, follows, most_parted, parted};
use super::slots::{self, Colors, FACES, Part, SLOTS, STEPS, Slots};
use crate::notation::Move;
use crate::phase::PhaseSolver;
use crate::pruning::IndexedGraph;
use crate::runtime::{Context, Deadline, Job, Limits, Stopped};
use crate::search::{
    Child, Children, IdaBudget, PathFromStart, PooledIda, StartNodes, Starts, Task, Tree, Wanted,
};
use crate::simd::{Block, Simd, prefetch};
use crate::solve::optimal;
use crate::storage::TableStore;
use crate::{Alg, Metric, Phase, Puzzle, State};

/// Stands for the pieces that a phase ignores.
const IGNORED: u8 = u8::MAX;
/// No phase is longer.
const DEPTH: usize = 22;

pub(crate) struct ThreePhases {
    phases: [Hexagons; 2],
    last: PhaseSolver,
    context: Context,
}

/// A phase that gives some faces of A their edges, in order, and their centers.
struct Hexagons {
    /// The colors below this are solved at its end.
    colors: u8,
    steps: u64,
    edges: Coordinate,
    centers: Coordinate,
    /// As [`IndexedGraph::search`] leaves them, for edges and centers together.
    entries: Vec<u8>,
    farthest: u8,
    /// For each step, the sources of the centers of B and of the corners.
    shuffles: [Block; STEPS],
    most_parted: [u8; DEPTH + 1],
}

/// The arrangements of some pieces, of which the solved one is 0.
struct Coordinate {
    numbers: HashMap<Slots, u16>,
    images: Vec<[u16; STEPS]>,
}

#[derive(Clone, Copy)]
struct Node {
    pairs: Block,
    edges: u16,
    centers: u16,
}

/// Keeps the edges of the first `colors`, each named by its solved slot. A face may be turned, so the
/// three of a color are renamed in a cycle until the first is the least.
fn edge_pattern(edges: Slots, colors: u8) -> Slots {
    let mut firsts = [None; 4];
    edges.map(|edge| match firsts[..colors.into()].get_mut(usize::from(edge / 3)) {
        Some(first) => edge / 3 * 3 + (edge + 3 - *first.get_or_insert(edge)) % 3,
        None => IGNORED,
    })
}

fn center_pattern(centers: Slots, colors: u8) -> Slots {
    centers.map(|color| if color < colors { color } else { IGNORED })
}

impl Coordinate {
    fn new(solved: Slots, part: Part, steps: u64, pattern: impl Fn(Slots) -> Slots) -> Self {
        let sources: [Slots; STEPS] = from_fn(|step| slots::sources(part, step));
        let mut patterns = vec![pattern(solved)];
        let mut numbers: HashMap<_, _> = [(patterns[0], 0)].into();
        let mut images = Vec::new();
        while let Some(&before) = patterns.get(images.len()) {
            images.push(from_fn(|step| {
                if steps >> step & 1 == 0 {
                    return 0;
                }
                let after = pattern(sources[step].map(|slot| before[usize::from(slot)]));
                *numbers.entry(after).or_insert_with(|| {
                    patterns.push(after);
                    patterns.len() as u16 - 1
                })
            }));
        }
        Self { numbers, images }
    }
}

impl Hexagons {
    fn new(colors: u8, steps: u64, farthest: u8, job: &Job) -> Result<Self, Stopped> {
        let edges = Coordinate::new(from_fn(|at| at as u8), Part::Edges, steps, |it| {
            edge_pattern(it, colors)
        });
        let centers = Coordinate::new(from_fn(|at| at as u8 / 3), Part::CentersOfA, steps, |it| {
            center_pattern(it, colors)
        });
        let width = centers.images.len();
        let moving = Vec::from_iter((0..STEPS).filter(|step| steps >> step & 1 == 1));
        let neighbors = |states: &[u32], found: &mut Vec<u32>| {
            for &state in states {
                let (row, column) = (
                    &edges.images[state as usize / width],
                    &centers.images[state as usize % width],
                );
                found.extend(
                    moving
                        .iter()
                        .map(|&at| u32::from(row[at]) * width as u32 + u32::from(column[at])),
                );
            }
        };
        let mut entries = vec![0; edges.images.len() * width];
        IndexedGraph { states: entries.len(), neighbors }.search(
            &[0],
            farthest,
            &mut entries,
            job,
        )?;
        let shuffles = from_fn(|step| {
            block([Part::CentersOfB, Part::Corners].map(|it| slots::sources(it, step)))
        });
        // Only the second phase matches the pairs. About a third of its moves are of B.
        let most_parted =
            from_fn(|left| if colors == 1 { SLOTS as u8 } else { most_parted(left, 11, 0.3) });
        Ok(Self { colors, steps, edges, centers, entries, farthest, shuffles, most_parted })
    }

    fn node(&self, colors: &Colors) -> Option<Node> {
        let edges =
            from_fn(|at| slots::slot(colors.edges[0][at].into(), colors.edges[1][at].into()) as u8);
        Some(Node {
            pairs: block([colors.centers[1], colors.corners]),
            edges: *self.edges.numbers.get(&edge_pattern(edges, self.colors))?,
            centers: *self.centers.numbers.get(&center_pattern(colors.centers[0], self.colors))?,
        })
    }

    #[inline(always)]
    fn index(&self, edges: u16, centers: u16) -> usize {
        usize::from(edges) * self.centers.images.len() + usize::from(centers)
    }

    #[inline(always)]
    fn distance(&self, index: usize) -> u8 {
        (self.entries[index] & 15).checked_sub(1).unwrap_or(self.farthest + 1)
    }

    /// Returns about the shortest `paths` from the starts, each of which is a length and a node.
    fn search(&self, starts: &[(usize, Node)], paths: usize, task: Task) -> Vec<PathFromStart> {
        let add = |start: usize, nodes: &mut StartNodes<_>| {
            let node = starts[start].1;
            let is_parted = parted(&node.pairs) > self.most_parted[0];
            nodes.add(
                self.distance(self.index(node.edges, node.centers)).max(is_parted.into()).into(),
                node,
            );
        };
        let lengths = &Vec::from_iter(starts.iter().map(|start| start.0));
        let starts =
            Starts { lengths, nodes: &add, context: task.context, deadline: task.deadline };
        let budget = IdaBudget { nodes: 20_000 * paths as u64, paths, depth: DEPTH };
        PooledIda { tree: self, starts, budget }.run_until_stopped(&mut 0).0
    }
}

impl Tree for Hexagons {
    type Node = Node;

    #[inline(always)]
    fn follows(&self, last: Option<usize>) -> u64 {
        follows(last)
    }

    #[inline(always)]
    fn steps(&self, _: &Node, left: u8) -> u64 {
        self.steps & if left == 0 { 0xff00 } else { 0xffff }
    }

    #[inline(always)]
    fn prune<S: Simd>(&self, simd: S, parents: &[Node], left: u8, children: &mut Children) {
        let most_parted = self.most_parted[usize::from(left)];
        children.retain(
            #[inline(always)]
            |Child { parent, step }| {
                parted(&self.child(simd, &parents[usize::from(parent)], step.into()).pairs)
                    <= most_parted
            },
        );
        if left > self.farthest {
            return;
        }
        let index = |Child { parent, step }| {
            let (node, step) = (&parents[usize::from(parent)], usize::from(step) % STEPS);
            let edges = self.edges.images[usize::from(node.edges)][step];
            self.index(edges, self.centers.images[usize::from(node.centers)][step])
        };
        children.retain(|child| {
            prefetch(&self.entries, index(child));
            true
        });
        children.retain(|child| self.distance(index(child)) <= left);
    }

    #[inline(always)]
    fn child<S: Simd>(&self, simd: S, node: &Node, step: usize) -> Node {
        let step = step % STEPS;
        Node {
            pairs: simd.store(simd.lookup(simd.load(&node.pairs), simd.load(&self.shuffles[step]))),
            edges: self.edges.images[usize::from(node.edges)][step],
            centers: self.centers.images[usize::from(node.centers)][step],
        }
    }
}

impl ThreePhases {
    /// The most memory that it takes, while its tables are built.
    pub const BYTES: u64 = 40_000_000;

    /// Builds the tables of `fto`.
    pub fn new(fto: &Puzzle, deadline: Deadline) -> Result<Self, Stopped> {
        const LAST_BYTES: u64 = 8 << 20;
        let job = Job::silent(1, deadline);
        let phases = [Hexagons::new(1, 0xffff, 6, &job)?, Hexagons::new(4, 0x03ff, 9, &job)?];
        let context = Context::new(1, LAST_BYTES, Box::new(drop));
        let last = Phase::new("finish", FACES[0].join(" "))
            .solver(fto, Metric::Htm, (&TableStore::default(), LAST_BYTES), &context)
            .expect("it has these faces");
        Ok(Self { phases, last, context })
    }

    /// Returns a solution of at most `most` turns, which must be about 30 or more. Turns alone must
    /// have made the state.
    pub fn solve(&self, state: &State, most: u64, deadline: Deadline) -> Result<Alg, Stopped> {
        const CANDIDATES: usize = 100;
        const SOLVABLE: &str = "turns have made the state";
        let (puzzle, target) = (state.puzzle(), &state.puzzle().solved());
        let task =
            Task { state, target, context: &self.context, deadline, wanted: Wanted::Shortest };
        let colors = Colors::of(state, 0).expect(SOLVABLE);
        let root = (0, self.phases[0].node(&colors).expect(SOLVABLE));
        let firsts = self.phases[0].search(&[root], CANDIDATES, task);
        let start = |path: &PathFromStart| {
            let colors = path.steps.iter().fold(colors.clone(), |it, &step| it.after(step.into()));
            (path.steps.len(), self.phases[1].node(&colors).expect(SOLVABLE))
        };
        let starts = Vec::from_iter(firsts.iter().map(start));
        let mut paths = 1;
        loop {
            deadline.check()?;
            for path in self.phases[1].search(&starts, paths, task) {
                let steps = firsts[path.start].steps.iter().chain(&path.steps);
                let moves: Vec<Move> = steps.map(|&step| slots::move_of(step.into(), 0)).collect();
                let task = Task { state: &state.apply(&puzzle.transform_of(&moves)), ..task };
                let last =
                    optimal::solve(self.last.solutions(task), task, &Limits::default(), false);
                let mut alg = Alg::from_moves(moves);
                alg.nodes.extend(last.solution().ok_or(Stopped)?.alg.nodes);
                let alg = puzzle.simplify(&alg).expect("it has these moves");
                if alg.length() <= most {
                    assert!(
                        state.play(&alg).is_ok_and(|it| it == *target),
                        "the phases miss the goal"
                    );
                    return Ok(alg);
                }
            }
            paths *= 4;
        }
    }
}
