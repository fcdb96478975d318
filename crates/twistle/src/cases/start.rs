//! The states that a set starts from: a group, given by generators or as the stabilizer of a mask.

use std::collections::HashMap;

use super::pattern::moved;
use crate::group::{Action, Budget, Chain, Coloring, Images, Points, Refusal, inverse};
use crate::math::SeededRng;
use crate::puzzle::{Choice, MoveSet};
use crate::runtime::{Deadline, Stopped};
use crate::{Alg, Error, ErrorCode, Metric, Puzzle};

/// The states that `base` and then any element of a group make.
pub(super) struct Start {
    pub base: Coloring,
    pub action: Action,
    /// The generators as moves, if they were given so.
    pub algs: Option<Vec<Alg>>,
    chain: Chain,
}

/// The points of one color, and for each image of them an element that takes it back.
type Level = (Vec<u32>, HashMap<Vec<u32>, Images>);

/// The memory and the time that working out a set may take.
#[derive(Clone, Copy)]
pub(super) struct Allowance<'a> {
    pub bytes: u64,
    pub deadline: Deadline<'a>,
}

impl Allowance<'_> {
    pub fn check(&self, bytes: u64, what: &str) -> Result<(), Error> {
        self.deadline.check().map_err(|stop| super::stopped(stop, self.deadline))?;
        if bytes > self.bytes {
            return Err(Error::new(ErrorCode::TooLarge, format!("{what} within the memory cap")));
        }
        Ok(())
    }

    fn chain(&self, action: &Action) -> Result<Chain, Error> {
        let is_stopped = &|| self.deadline.is_over();
        let budget = Budget { bytes: self.bytes / 2, steps: 2e10, is_stopped };
        action.chain(|_| true, &budget).map_err(|refusal| match refusal {
            Refusal::Stopped => super::stopped(Stopped, self.deadline),
            _ => Error::new(ErrorCode::TooLarge, "the set's group is too large to work out"),
        })
    }
}

impl Start {
    /// Returns the states that some sequences generate.
    pub fn generated(puzzle: &Puzzle, algs: Vec<Alg>, allowance: Allowance) -> Result<Self, Error> {
        let transforms: Vec<_> =
            algs.iter().map(|alg| puzzle.transform(alg)).collect::<Result<_, _>>()?;
        let action = Action::new(Points::new(puzzle), &transforms);
        let base = action.points.colors(&puzzle.solved());
        Ok(Self { base, chain: allowance.chain(&action)?, action, algs: Some(algs) })
    }

    /// Returns the states that the puzzle's usual moves reach, and that look solved under `mask`.
    ///
    /// It stabilizes one color at a time. A uniform element of each stabilizer is one of the whole
    /// group, with each color's points taken back by a transversal.
    pub fn keeping(puzzle: &Puzzle, mask: &[u32], allowance: Allowance) -> Result<Self, Error> {
        /// So many random elements fail to reach a whole orbit with no chance worth naming.
        const SAMPLES: usize = 40;
        let choice = Choice { names: None, metric: Metric::Htm, is_free_to_rotate: false };
        let moves = MoveSet::new(puzzle, &choice, MoveSet::MOST_STEPS)?;
        let whole = Action::new(Points::new(puzzle), moves.generators());
        let (chain, mut rng) = (allowance.chain(&whole)?, SeededRng::seeded(0));
        let mut levels = Vec::<Level>::new();
        let mut sample = |levels: &[Level]| {
            levels.iter().fold(chain.sample(&mut rng), |element, (class, back)| {
                moved(&back[&image(class, &element)], &element)
            })
        };
        let (mut order, mut bytes) = (chain.magnitude().log2(), 0);
        for class in classes(&whole, mask) {
            let generators: Vec<_> = (0..SAMPLES).map(|_| sample(&levels)).collect();
            let identity: Images = (0..mask.len() as u32).collect();
            let mut back = HashMap::from([(class.clone(), identity.clone())]);
            let mut pending = vec![identity];
            while let Some(element) = pending.pop() {
                allowance.check(bytes, "the start has too many patterns to work out")?;
                let set = image(&class, &element);
                for generator in &generators {
                    back.entry(image(&set, generator)).or_insert_with(|| {
                        bytes += 12 * mask.len() as u64 + 100;
                        pending.push(moved(generator, &element));
                        inverse(&pending[pending.len() - 1])
                    });
                }
            }
            order -= (back.len() as f64).log2();
            if back.len() > 1 {
                levels.push((class, back));
            }
        }
        let mut generators = vec![sample(&levels)];
        loop {
            generators.push(sample(&levels));
            let action = Action::of_images(whole.points.clone(), generators.clone());
            let chain = allowance.chain(&action)?;
            // A proper subgroup has at most half the elements.
            if chain.magnitude().log2() > order - 0.5 {
                let base = action.points.colors(&puzzle.solved());
                return Ok(Self { base, action, algs: None, chain });
            }
        }
    }

    pub fn contains(&self, images: &[u32]) -> bool {
        let orbit_of = &self.action.orbit_of;
        moved(orbit_of, images) == *orbit_of && self.chain.contains(images)
    }

    /// Returns a lower bound on the patterns that `mask` tells apart among the states.
    pub fn least_patterns(&self, mask: &[u32]) -> f64 {
        // No more elements keep a pattern than there are ways to permute each of its colors.
        let factors = classes(&self.action, mask).into_iter().flat_map(|class| 1..=class.len());
        let ways: f64 = factors.map(|factor| (factor as f64).log2()).sum();
        (self.chain.magnitude().log2() - ways).exp2()
    }

    /// Returns the colors of a uniformly random state.
    pub fn sample(&self, rng: &mut SeededRng) -> Coloring {
        moved(&self.base, &self.chain.sample(rng))
    }

    pub fn moved_places(&self, points: &Points) -> impl Iterator<Item = usize> {
        let moved = (0..points.len() as u32).filter(|&point| self.action.moves(point));
        moved.map(|point| points.locate(point).0)
    }
}

/// Returns the points of each color within each orbit, the smallest sets first.
fn classes(action: &Action, mask: &[u32]) -> Vec<Vec<u32>> {
    let key = |point: &u32| (action.orbit_of[*point as usize], mask[*point as usize]);
    let mut points: Vec<_> = (0..mask.len() as u32).filter(|&it| action.moves(it)).collect();
    points.sort_by_cached_key(key);
    let mut classes: Vec<_> = points.chunk_by(|a, b| key(a) == key(b)).map(Vec::from).collect();
    classes.sort_by_cached_key(Vec::len);
    classes
}

fn image(points: &[u32], images: &[u32]) -> Vec<u32> {
    let mut image = moved(images, points);
    image.sort_unstable();
    image
}
