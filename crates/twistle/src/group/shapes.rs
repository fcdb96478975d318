//! The shapes of a puzzle with blocked moves, and the group of the loops at its solved shape.
//!
//! A breadth-first search gives each shape a path from the solved one. Each other edge closes a loop,
//! and those generate all loops (Schreier's lemma). Every state is a loop followed by a shape's path,
//! in just one way if no pieces are identical.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Action, Budget, Chain, Points, Refusal};
use crate::math::SeededRng;
use crate::math::permutation::inverse;
use crate::puzzle::{Generator, LegalMoves, Mechanism, Role, Shape};
use crate::{Puzzle, State, Transform};

pub(crate) struct Shapes {
    numbers: HashMap<Shape, usize>,
    /// The path to each shape, and what it does.
    paths: Vec<(Vec<u16>, Transform)>,
    inverses: Vec<u16>,
    /// The same pieces, with some short loops as moves. They generate all, and none is ever blocked.
    pub loop_puzzle: Puzzle,
    /// The steps of each of those.
    pub loops: Vec<Vec<u16>>,
    points: Points,
    chain: Chain,
    /// About how much memory it takes.
    pub bytes: u64,
}

impl Chain {
    /// Returns the state that a uniformly random element makes of `solved`.
    pub fn sample_state(&self, points: &Points, solved: &State, rng: &mut SeededRng) -> State {
        let (colors, homes) = (points.colors(solved), inverse(&self.sample(rng)));
        points.state(solved, (0..).zip(homes.into_iter().map(|home| colors[home as usize])))
    }
}

impl Shapes {
    /// `inverses` are [those of the steps](LegalMoves::inverses).
    pub fn new(moves: &LegalMoves, inverses: Vec<u16>, budget: &Budget) -> Result<Self, Refusal> {
        /// More moves make a solution of the loop puzzle shorter.
        const SHORT_LOOPS: usize = 16;
        let (puzzle, solved) = (&moves.puzzle, moves.puzzle.solved());
        let shape = puzzle.blocking().expect("it has blocked moves").shapes();
        let bytes_a_shape = (10 * puzzle.layout().len() + 12 * moves.len() + 300) as u64;
        let mut numbers = HashMap::from([(shape(&solved), 0)]);
        let mut paths = vec![(Vec::new(), Transform::identity(puzzle.layout()))];
        let (mut next, mut counters) = (moves.cells(&solved), moves.counters());
        let (mut closing, mut from) = (Vec::new(), 0);
        while let Some((path, transform)) = paths.get(from).cloned() {
            if (budget.is_stopped)() {
                return Err(Refusal::Stopped);
            }
            if paths.len() as u64 * bytes_a_shape > budget.bytes {
                return Err(Refusal::Memory(budget.bytes + 1));
            }
            let cells = moves.cells(&solved.apply(&transform));
            for step in 0..moves.len() as u16 {
                if !moves.make(step, &cells, &mut next, &mut counters) {
                    continue;
                }
                let to = *numbers.entry(shape(&moves.state(&next))).or_insert(paths.len());
                if to == paths.len() {
                    let path = [&path[..], &[step]].concat();
                    paths.push((path, transform.then(moves.transform(step))));
                } else if to >= from {
                    closing.push((from as u32, step, to as u32));
                }
            }
            from += 1;
        }

        let path = |shape: u32| &paths[shape as usize];
        closing.sort_by_cached_key(|&(from, _, to)| path(from).0.len() + path(to).0.len());
        let points = Points::new(puzzle);
        let group = |generators: &[Transform]| {
            let action = Action::new(points.clone(), generators);
            let mut orbits = Vec::from_iter(0..points.len() as u32);
            for track in action.tracks() {
                track.iter().for_each(|&point| orbits[point as usize] = track[0]);
            }
            action.chain(|_| true, budget).map(|chain| (orbits, chain))
        };
        let (mut loops, mut generators) = (Vec::new(), Vec::new());
        let (mut orbits, mut chain) = group(&[])?;
        for (from, step, to) in closing {
            if (budget.is_stopped)() {
                return Err(Refusal::Stopped);
            }
            let transform = path(from).1.then(moves.transform(step)).then(&path(to).1.inverse());
            let images = points.images(&transform);
            let stays = |(&orbit, &image): (&u32, &u32)| orbit == orbits[image as usize];
            let is_new = !(orbits.iter().zip(&images).all(stays) && chain.contains(&images));
            let is_useful = || {
                !transform.is_identity()
                    && !generators.contains(&transform)
                    && !generators.contains(&transform.inverse())
            };
            if is_new || (generators.len() < SHORT_LOOPS && is_useful()) {
                let back = path(to).0.iter().rev().map(|&step| inverses[usize::from(step)]);
                loops.push(path(from).0.iter().copied().chain([step]).chain(back).collect());
                generators.push(transform);
            }
            if is_new {
                (orbits, chain) = group(&generators)?;
            }
        }

        let names = (0..generators.len()).map(|at| format!("loop_{at}_")).collect();
        let generator = |transform| Generator { transform, role: Role::TwoWay };
        let listed = Mechanism::Listed {
            names,
            generators: generators.into_iter().map(generator).collect(),
        };
        let (name, layout) = (puzzle.name().into(), Arc::clone(puzzle.layout()));
        let loop_puzzle = Puzzle::new(name, layout, puzzle.classes().into(), listed);
        let bytes = paths.len() as u64 * bytes_a_shape;
        Ok(Self { numbers, paths, inverses, loop_puzzle, loops, points, chain, bytes })
    }

    /// Returns the number of states, with identical pieces told apart.
    pub fn magnitude(&self) -> f64 {
        self.paths.len() as f64 * self.chain.magnitude()
    }

    /// Returns the path to the shape of `state`, and the state of the loop puzzle from which that
    /// path leads to it. Returns `None` if no moves make that shape.
    pub fn split(&self, state: &State) -> Option<(&[u16], State)> {
        let shape = state.puzzle().blocking()?.shapes()(state);
        let (path, transform) = &self.paths[*self.numbers.get(&shape)?];
        Some((
            path,
            State::new(&self.loop_puzzle, state.apply(&transform.inverse()).slots().into()),
        ))
    }

    /// Returns the steps that undo `path`.
    pub fn undo(&self, path: &[u16]) -> impl Iterator<Item = u16> {
        path.iter().rev().map(|&step| self.inverses[usize::from(step)])
    }

    /// Returns a uniformly random state: a uniform loop, and then the path to a uniform shape.
    pub fn sample(&self, solved: &State, rng: &mut SeededRng) -> State {
        let state = self.chain.sample_state(&self.points, solved, rng);
        state.apply(&self.paths[rng.below(self.paths.len())].1)
    }
}
