//! The symmetries of a search on packed states, found from its moves and goals alone.
//!
//! A symmetry permutes the moves, the bytes and the colors so that the image of a state after a move
//! is the image of the state after that move's image, and the image of a goal is a goal. So it keeps
//! every distance. Nothing is taken on trust: each is checked on every byte of every move and goal.

mod candidates;
mod class_hash;
mod rows;
mod subgroup;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{Packing, SearchMoves};
use crate::math::mix;
use crate::runtime::{Deadline, Stopped};
use crate::simd::Block;
use candidates::MOST_MOVES;
pub(crate) use candidates::candidates;
pub(crate) use class_hash::{ClassHash, ClassHasher, PADDED};
use class_hash::{MOST_BYTES, MOST_IMAGES};

/// With more goals, no symmetry is looked for.
const MOST_GOALS: usize = 256;

/// A group of symmetries.
pub(crate) struct Symmetries {
    /// The first is the identity.
    elements: Vec<Symmetry>,
    /// Each state has an inverse, which is as far from the goal and counts as equivalent.
    pub has_inversion: bool,
    graph: Graph,
}

#[derive(Clone)]
struct Symmetry {
    /// Where each byte goes.
    bytes: Vec<usize>,
    /// The image of each color, which is numbered from the start of its track.
    colors: Vec<u8>,
}

/// What a symmetry must keep.
struct Graph {
    /// The bytes of each track.
    tracks: Vec<Range<usize>>,
    /// For each byte, the first of its track.
    starts: Vec<usize>,
    /// For each step, the byte that each byte takes its color from.
    sources: Vec<Vec<usize>>,
    goals: Vec<Vec<u8>>,
}

impl Symmetries {
    /// Estimates the time that [`Symmetries::find`] takes, with the tables of a [`ClassHash`].
    pub fn seconds(moves: &SearchMoves) -> f64 {
        let steps = if moves.len() > MOST_MOVES { 0 } else { moves.len() };
        2e-3 + 40e-9 * (steps * steps * moves.action.points.len()) as f64
    }

    /// Returns as many symmetries as a [`ClassHash`] takes, or `None` if there is only the identity.
    pub fn find(
        packing: &Packing,
        moves: &SearchMoves,
        goals: &[&[Block]],
        deadline: Deadline,
    ) -> Result<Option<Self>, Stopped> {
        let Some(graph) = Graph::new(packing, moves, goals) else { return Ok(None) };
        let sample = graph.sample();
        let identity = Vec::from_iter(0..moves.len());
        let branching = graph.branching(&identity);
        let is_possible = |steps: &[usize], images: &[usize]| {
            !deadline.is_over() && graph.can_follow(steps, images)
        };
        let others = candidates(&Vec::from_iter(moves.images()), is_possible).into_iter().skip(1);
        let (mut found, mut actions) = (Vec::new(), Vec::new());
        for steps in [identity].into_iter().chain(others) {
            deadline.check()?;
            let Some((symmetry, goals)) = graph.symmetry(&steps) else { continue };
            // A state that symmetries keep has fewer images, and so a weaker hash. The search meets
            // about the square root of all sequences, so such states must be fewer than that.
            let fixed = Vec::from_iter((0..steps.len()).filter(|&step| steps[step] == step));
            let keeps_few = graph.branching(&fixed).powi(2) <= branching
                && graph.image(&symmetry, &sample) != sample;
            if found.is_empty() || keeps_few {
                let goals = goals.iter().map(|goal| moves.len() + goal);
                actions.push(steps.into_iter().chain(goals).map(|it| it as u16).collect());
                found.push(symmetry);
            }
        }
        deadline.check()?;
        let chosen = subgroup::large_within(&actions, MOST_IMAGES);
        let elements: Vec<_> = chosen.into_iter().map(|at| found[at].clone()).collect();
        let has_inversion = 2 * elements.len() <= MOST_IMAGES
            && graph.inverse(&sample).is_some_and(|inverse| {
                elements.iter().all(|symmetry| graph.image(symmetry, &sample) != inverse)
            });
        Ok(Some(Self { elements, has_inversion, graph }).filter(|it| it.order() > 1))
    }

    /// Returns the states in most classes, inverses included.
    pub fn order(&self) -> usize {
        self.elements.len() << usize::from(self.has_inversion)
    }

    /// Calls `visit` with each image of a state, but not with their inverses.
    pub fn for_each_image(&self, state: &[Block], mut visit: impl FnMut(&[Block])) {
        let mut image = state.to_vec();
        for symmetry in &self.elements {
            let bytes = bytemuck::cast_slice_mut(&mut image);
            self.graph.write_image(symmetry, bytemuck::cast_slice(state), bytes);
            visit(&image);
        }
    }
}

impl Graph {
    fn new(packing: &Packing, moves: &SearchMoves, goals: &[&[Block]]) -> Option<Self> {
        let (mut tracks, mut starts) = (Vec::new(), Vec::new());
        for points in packing.tracks()? {
            let track = starts.len()..starts.len() + points.len();
            starts.resize(track.end, track.start);
            tracks.push(track);
        }
        let fits = (1..=MOST_BYTES).contains(&starts.len());
        if !fits || moves.len() > MOST_MOVES || goals.len() > MOST_GOALS {
            return None;
        }
        let sources = moves.inverse_images().map(|it| packing.on_bytes(&it)).collect();
        let bytes = |goal: &&[Block]| bytemuck::cast_slice(goal)[..starts.len()].to_vec();
        let goals = goals.iter().map(bytes).collect();
        Some(Self { tracks, starts, sources, goals })
    }

    /// Returns a state at the end of a long walk. Unless the puzzle is tiny, it has no symmetry.
    fn sample(&self) -> Vec<u8> {
        (0..500).fold(self.goals[0].clone(), |state, time| {
            let sources = &self.sources[(mix(time) % self.sources.len() as u64) as usize];
            sources.iter().map(|&source| state[source]).collect()
        })
    }

    /// Estimates the branching factor of some steps: with how many of them one does not commute.
    fn branching(&self, steps: &[usize]) -> f64 {
        let sources = || steps.iter().map(|&step| &self.sources[step]);
        let clash = |a: &[usize], b: &[usize]| a.iter().zip(b).any(|(&x, &y)| b[x] != a[y]);
        let pairs: usize = sources().map(|a| sources().filter(|b| clash(a, b)).count()).sum();
        pairs as f64 / steps.len().max(1) as f64
    }

    fn write_image(&self, symmetry: &Symmetry, state: &[u8], image: &mut [u8]) {
        for ((&to, &start), &color) in symmetry.bytes.iter().zip(&self.starts).zip(state) {
            image[to] = symmetry.colors[start + usize::from(color)];
        }
    }

    fn image(&self, symmetry: &Symmetry, state: &[u8]) -> Vec<u8> {
        let mut image = vec![0; state.len()];
        self.write_image(symmetry, state, &mut image);
        image
    }

    /// Returns the inverse of a state, if all inverses keep their distance: there is one goal, whose
    /// colors all differ, and each step is undone by a step.
    fn inverse(&self, state: &[u8]) -> Option<Vec<u8>> {
        let [goal] = &self.goals[..] else { return None };
        let steps: HashSet<_> = self.sources.iter().collect();
        let is_undone = |sources: &Vec<usize>| {
            let mut inverse = sources.clone();
            sources.iter().enumerate().for_each(|(byte, &source)| inverse[source] = byte);
            steps.contains(&inverse)
        };
        let mut inverse = vec![0; state.len()];
        for (byte, &start) in self.starts.iter().enumerate() {
            if usize::from(goal[byte]) != byte - start {
                return None;
            }
            inverse[start + usize::from(state[byte])] = goal[byte];
        }
        self.sources.iter().all(is_undone).then_some(inverse)
    }

    /// Returns a symmetry that permutes the steps in this way and keeps the first goal, with the
    /// image of each goal.
    fn symmetry(&self, steps: &[usize]) -> Option<(Symmetry, Vec<usize>)> {
        let mut symmetry = Symmetry { bytes: Vec::new(), colors: Vec::new() };
        let (mut free, all) = (self.tracks.clone(), Vec::from_iter(0..steps.len()));
        for track in &self.tracks {
            let mut targets =
                free.iter().filter(|it| it.len() == track.len()).flat_map(Range::clone);
            let (bytes, colors) = targets.find_map(|target| {
                let bytes = self.follow(track.start, target, &all, steps)?;
                let bytes =
                    Vec::from_iter(bytes[track.clone()].iter().flatten().map(|&it| it.into()));
                let colors = self.color_map(track, &bytes)?;
                Some((bytes, colors))
            })?;
            free.retain(|other| !other.contains(&bytes[0]));
            symmetry.bytes.extend(bytes);
            symmetry.colors.extend(colors);
        }
        let numbers: HashMap<_, _> = self.goals.iter().zip(0..).collect();
        let goals =
            self.goals.iter().map(|goal| numbers.get(&self.image(&symmetry, goal)).copied());
        let goals = goals.collect::<Option<_>>()?;
        Some((symmetry, goals))
    }

    /// Returns whether some symmetry may take `steps` to `images`.
    fn can_follow(&self, steps: &[usize], images: &[usize]) -> bool {
        self.tracks.iter().all(|track| {
            let targets = self.tracks.iter().filter(|other| other.len() == track.len());
            let mut targets = targets.flat_map(Range::clone);
            targets.any(|target| self.follow(track.start, target, steps, images).is_some())
        })
    }

    /// Returns the map of bytes that takes `first` to `target` and `steps` to `images`, as far as
    /// those steps carry `first`. With all steps it is one-to-one between tracks of one length, since
    /// they are orbits.
    fn follow(
        &self,
        first: usize,
        target: usize,
        steps: &[usize],
        images: &[usize],
    ) -> Option<[Option<u8>; MOST_BYTES]> {
        let (mut map, mut open, mut waiting) = ([None; MOST_BYTES], [first as u8; MOST_BYTES], 1);
        map[first] = Some(target as u8);
        while waiting > 0 {
            waiting -= 1;
            let byte = usize::from(open[waiting]);
            let image = usize::from(map[byte]?);
            for (&step, &other) in steps.iter().zip(images) {
                let (source, image) = (self.sources[step][byte], self.sources[other][image] as u8);
                match map[source].replace(image) {
                    None => (open[waiting], waiting) = (source as u8, waiting + 1),
                    Some(known) if known == image => {}
                    Some(_) => return None,
                }
            }
        }
        Some(map)
    }

    /// Returns the one-to-one map of a track's colors with which `bytes` keeps the first goal.
    fn color_map(&self, track: &Range<usize>, bytes: &[usize]) -> Option<Vec<u8>> {
        let (mut images, mut origins) = (vec![None; track.len()], vec![None; track.len()]);
        for (byte, &to) in track.clone().zip(bytes) {
            let (color, image) = (self.goals[0][byte], self.goals[0][to]);
            if *images[usize::from(color)].get_or_insert(image) != image
                || *origins[usize::from(image)].get_or_insert(color) != color
            {
                return None;
            }
        }
        Some(images.into_iter().map(Option::unwrap_or_default).collect())
    }
}
