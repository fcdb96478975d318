//! Stabilizer chains, by the Schreier-Sims algorithm (Sims, 1970).
//!
//! Level `i` is the subgroup that fixes the base points before `i`. It holds strong generators, the
//! basic orbit of point `i`, and a transversal. The randomized algorithm gives a first chain, which
//! is nearly always complete and has few generators on each level. Every Schreier generator is then
//! sifted, so the result is proved and not just probable.

use std::sync::Arc;

use super::points::Images;
use crate::math::SeededRng;
pub(super) use crate::math::permutation::inverse;
use crate::math::permutation::{product, send};

/// Where each point of the base goes, with the points numbered in the order of the base.
pub(super) type Perm = Vec<u16>;

const ABSENT: u16 = u16::MAX;

/// What the building of a chain may take.
pub(crate) struct Budget<'a> {
    pub bytes: u64,
    /// Roughly the points looked up. Each takes up to a nanosecond.
    pub steps: f64,
    pub is_stopped: &'a dyn Fn() -> bool,
}

impl Budget<'_> {
    fn check(&self, bytes: u64, steps: f64) -> Result<(), Refusal> {
        if (self.is_stopped)() {
            Err(Refusal::Stopped)
        } else if steps > self.steps {
            Err(Refusal::TooLarge)
        } else if bytes > self.bytes {
            Err(Refusal::Memory(bytes))
        } else {
            Ok(())
        }
    }
}

#[derive(Debug)]
pub(crate) enum Refusal {
    /// It has too many points, or takes too many steps.
    TooLarge,
    /// It takes at least so many bytes, which is over the budget.
    Memory(u64),
    Stopped,
}

pub(crate) struct Chain {
    /// The base: every point that moves, in the order in which they are fixed.
    pub(super) base: Vec<u32>,
    /// Each point's position in the base.
    positions: Vec<u16>,
    /// For each position in the base, the stabilizer of the points before it, if that moves it.
    pub(super) levels: Vec<Option<Level>>,
}

pub(super) struct Level {
    /// The strong generators of this stabilizer. Several levels may share one.
    pub generators: Vec<Arc<Perm>>,
    /// The basic orbit, which starts with this level's base point.
    pub orbit: Vec<u16>,
    /// Each point's index in the orbit.
    pub indexes: Vec<u16>,
    /// For each point of the orbit, the inverse of its coset representative: an element that takes
    /// it to the base point. Sifting needs no other.
    pub transversal: Vec<Perm>,
    /// For each point of the orbit, how many of its Schreier generators have been sifted.
    checked: Vec<usize>,
}

/// Returns the inverse of `first`, followed by `second`.
pub(super) fn left_quotient(first: &[u16], second: &[u16]) -> Perm {
    let mut quotient = vec![0; first.len()];
    for (&point, &image) in first.iter().zip(second) {
        quotient[usize::from(point)] = image;
    }
    quotient
}

/// Returns the memory of `count` permutations, with the allocator's share.
fn perm_bytes(degree: usize, count: usize) -> u64 {
    (2 * degree as u64 + 64) * count as u64
}

fn first_moved(perm: &[u16], from: usize) -> Option<usize> {
    (from..perm.len()).find(|&point| usize::from(perm[point]) != point)
}

impl Level {
    /// Returns a level whose orbit has yet to be closed.
    fn new(point: usize, degree: usize, generators: Vec<Arc<Perm>>) -> Self {
        let mut indexes = vec![ABSENT; degree];
        indexes[point] = 0;
        let (orbit, transversal) = (vec![point as u16], vec![(0..degree as u16).collect()]);
        Self { generators, orbit, indexes, transversal, checked: vec![0] }
    }

    /// Extends the orbit and the transversal, which are closed under the generators before
    /// `first_new`. Returns the bytes that this adds. Past `most` of them it only counts.
    fn close_orbit(&mut self, first_new: usize, most: u64) -> u64 {
        let (degree, known) = (self.indexes.len(), self.orbit.len());
        let added = |level: &Self| perm_bytes(degree, level.orbit.len() - known);
        let mut done = 0;
        while let Some(&point) = self.orbit.get(done) {
            for number in if done < known { first_new } else { 0 }..self.generators.len() {
                let generator = &self.generators[number];
                let image = generator[usize::from(point)];
                if self.indexes[usize::from(image)] == ABSENT {
                    self.indexes[usize::from(image)] = self.orbit.len() as u16;
                    self.orbit.push(image);
                    self.checked.push(0);
                    if added(self) <= most {
                        self.transversal.push(left_quotient(generator, &self.transversal[done]));
                    }
                }
            }
            done += 1;
        }
        added(self)
    }

    /// Returns the element of the transversal that takes `image` to the base point.
    pub fn to_base_point(&self, image: u16) -> Option<&[u16]> {
        self.transversal.get(usize::from(self.indexes[usize::from(image)])).map(|perm| &**perm)
    }

    /// Returns a few random elements that fix the base point, by product replacement.
    fn sample_stabilizer(&self, rng: &mut SeededRng) -> Vec<Arc<Perm>> {
        const SAMPLES: usize = 3;
        let size = self.generators.len().max(5);
        let mut pool: Vec<_> = self.generators.iter().cycle().take(size).cloned().collect();
        let mut running = self.transversal[0].clone();
        let sample = |_| {
            for _ in 0..3 * size {
                let a = rng.below(size);
                let b = (a + 1 + rng.below(size - 1)) % size;
                pool[a] = product(&pool[a], &pool[b]).into();
                send(&mut running, &pool[a]);
            }
            let image = running[usize::from(self.orbit[0])];
            product(&running, self.to_base_point(image).expect("the orbit is closed")).into()
        };
        (0..SAMPLES).map(sample).collect()
    }
}

impl Chain {
    /// A single transversal may take the square of this.
    pub(super) const MOST_POINTS: usize = 4096;

    pub fn new(
        generators: &[Images],
        base: Vec<u32>,
        points: usize,
        budget: &Budget,
    ) -> Result<Self, Refusal> {
        if base.len() > Self::MOST_POINTS {
            return Err(Refusal::TooLarge);
        }
        let mut positions = vec![ABSENT; points];
        base.iter().zip(0..).for_each(|(&point, at)| positions[point as usize] = at);
        let mut chain = Self { levels: base.iter().map(|_| None).collect(), base, positions };
        budget.check(perm_bytes(chain.base.len(), 2 * generators.len()), 0.0)?;
        let bytes = chain.build_randomized(
            generators.iter().map(|images| chain.restrict(images).into()).collect(),
            budget,
        )?;
        chain.verify(bytes, budget)?;
        Ok(chain)
    }

    /// Generates each stabilizer from a few random elements, which may give too small a group.
    /// Returns the bytes taken.
    ///
    /// A chain that outgrows the memory is followed to its end without being kept, so that the
    /// refusal can say what it needs.
    fn build_randomized(
        &mut self,
        mut generators: Vec<Arc<Perm>>,
        budget: &Budget,
    ) -> Result<u64, Refusal> {
        let (degree, mut rng) = (self.base.len(), SeededRng::seeded(0));
        let (mut bytes, mut schreier_generators, mut steps) = (0, 0, 0.0);
        while let Some(point) = generators.iter().filter_map(|perm| first_moved(perm, 0)).min() {
            let mut level = Level::new(point, degree, generators);
            // Sampling copies the generators.
            let fixed = perm_bytes(degree, 2 * level.generators.len() + 2);
            let mut trial = Level::new(point, degree, level.generators.clone());
            let own = fixed + trial.close_orbit(0, 0);
            bytes += own;
            // Those of all the levels so far are sifted through this one.
            schreier_generators += trial.orbit.len() * level.generators.len();
            steps += schreier_generators as f64 * (degree - point) as f64;
            budget.check(0, steps)?;
            if own > budget.bytes {
                return Err(Refusal::Memory(bytes));
            }
            if bytes > budget.bytes {
                self.levels.fill_with(|| None);
            }
            level.close_orbit(0, u64::MAX);
            generators = level.sample_stabilizer(&mut rng);
            self.levels[point] = Some(level);
        }
        budget.check(bytes, steps).map(|()| bytes)
    }

    /// Verifies the levels from the last to the first, by Schreier's lemma. A residue becomes a
    /// strong generator, and the levels that it joins are verified again.
    fn verify(&mut self, mut bytes: u64, budget: &Budget) -> Result<(), Refusal> {
        /// The randomized chain foretells the work, unless the group needs many generators.
        const LEEWAY: f64 = 4.0;
        let (mut unverified, mut steps) = (self.levels.len(), 0.0);
        while let Some(point) = unverified.checked_sub(1) {
            let Some((index, representative)) = self.next_unchecked(point) else {
                unverified = point;
                continue;
            };
            while let Some(mut residue) = self.take_unchecked(point, index, &representative) {
                budget.check(bytes, steps / LEEWAY)?;
                if let Some(last) = self.sift(&mut residue, point, &mut steps) {
                    let left = budget.bytes - bytes;
                    bytes += self.add_strong_generator(residue.into(), point + 1, last, left);
                    budget.check(bytes, steps / LEEWAY)?;
                    unverified = last + 1;
                    break;
                }
            }
        }
        Ok(())
    }

    /// Returns a point of a basic orbit that has Schreier generators left to sift: its index, and
    /// its coset representative.
    fn next_unchecked(&self, point: usize) -> Option<(usize, Perm)> {
        let level = self.levels[point].as_ref()?;
        let index = level.checked.iter().position(|&checked| checked < level.generators.len())?;
        Some((index, inverse(&level.transversal[index])))
    }

    /// Returns the representative times the next generator. Sifting it gives a Schreier generator.
    fn take_unchecked(
        &mut self,
        point: usize,
        index: usize,
        representative: &[u16],
    ) -> Option<Perm> {
        let level = self.levels[point].as_mut()?;
        let generator = level.generators.get(level.checked[index])?;
        level.checked[index] += 1;
        Some(product(representative, generator))
    }

    /// Adds a strong generator to the levels from `first` to `last`, the first point that it moves.
    /// Returns the bytes that this takes. If that is over `most`, the chain is left unusable.
    fn add_strong_generator(
        &mut self,
        element: Arc<Perm>,
        first: usize,
        last: usize,
        most: u64,
    ) -> u64 {
        /// A pointer, in a list that may be half empty.
        const SHARED: u64 = 16;
        let degree = self.base.len();
        let mut bytes = perm_bytes(degree, 1);
        if self.levels[last].is_none() {
            // They fix this level's point, so its orbit is closed under them.
            let below = self.levels[last..].iter().flatten().next();
            let inherited = below.map_or(Vec::new(), |level| level.generators.clone());
            bytes += perm_bytes(degree, 2) + SHARED * inherited.len() as u64;
            self.levels[last] = Some(Level::new(last, degree, inherited));
        }
        for level in self.levels[first..=last].iter_mut().flatten() {
            level.generators.push(Arc::clone(&element));
            bytes += SHARED;
            bytes += level.close_orbit(level.generators.len() - 1, most.saturating_sub(bytes));
        }
        bytes
    }

    /// Divides `perm` by the transversals from `point` on, leaving the residue. Returns the first
    /// base point whose image is not in its basic orbit, or `None` for a member of the group.
    fn sift(&self, perm: &mut [u16], mut point: usize, steps: &mut f64) -> Option<usize> {
        loop {
            *steps += (perm.len() - point) as f64;
            point = first_moved(perm, point)?;
            match self.levels[point].as_ref().and_then(|level| level.to_base_point(perm[point])) {
                Some(element) => send(&mut perm[point..], element),
                None => return Some(point),
            }
        }
    }

    /// Returns an element as a permutation of the base. It must keep each orbit to itself.
    pub(super) fn restrict(&self, images: &[u32]) -> Perm {
        self.base.iter().map(|&point| self.positions[images[point as usize] as usize]).collect()
    }

    /// Undoes [`Chain::restrict`].
    pub(super) fn extend(&self, perm: &[u16]) -> Images {
        let mut images: Images = (0..self.positions.len() as u32).collect();
        for (&point, &image) in self.base.iter().zip(perm) {
            images[point as usize] = self.base[usize::from(image)];
        }
        images
    }

    /// Returns whether the group has an element, which must keep each orbit to itself.
    pub fn contains(&self, images: &[u32]) -> bool {
        self.sift(&mut self.restrict(images), 0, &mut 0.0).is_none()
    }

    /// Returns each base point that has a level, and the length of its basic orbit.
    /// Their product is the size of the group.
    pub fn factors(&self) -> impl Iterator<Item = (u32, usize)> {
        let levels = self.base.iter().zip(&self.levels);
        levels.filter_map(|(&point, level)| Some((point, level.as_ref()?.orbit.len())))
    }

    /// Returns the size of the group, roughly.
    pub fn magnitude(&self) -> f64 {
        self.factors().map(|(_, factor)| factor as f64).product()
    }

    /// Returns a uniformly random element. Each point draws among the images that it can still
    /// have, in rising order, so the result does not depend on how the chain was built.
    pub fn sample(&self, rng: &mut SeededRng) -> Images {
        let mut element: Perm = (0..self.base.len() as u16).collect();
        for level in self.levels.iter().flatten() {
            let mut choices: Vec<_> = level.orbit.iter().zip(&level.transversal).collect();
            choices.sort_by_cached_key(|&(&point, _)| element[usize::from(point)]);
            element = left_quotient(choices[rng.below(choices.len())].1, &element);
        }
        self.extend(&element)
    }
}
