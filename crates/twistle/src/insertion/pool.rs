//! The shortest macros known for each size of support, and their conjugates.
//!
//! A macro is of no use if many others are shorter and displace fewer pieces. So macros are put in
//! classes by support, each class keeps its shortest, and a full class bounds the lengths in all
//! the larger ones.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use super::macros::{Macro, Scope, Support, effect};
use super::stored_plan::STEPS_A_PHASE;
use super::words::Word;
use crate::math::mix;
use crate::runtime::{Deadline, Stopped};

/// The greatest support in each class.
const SIZES: [usize; 18] =
    [0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 22, 29, 38, 50, 66, 100, usize::MAX];
/// The pieces that a phase keeps are counted more coarsely.
const KEPT_SIZES: [usize; 7] = [0, 3, 6, 10, 17, 38, usize::MAX];
/// A longer macro is never kept.
const MOST_STEPS: usize = 2000;

pub(super) struct Pool<'a> {
    scope: &'a Scope<'a>,
    symmetries: &'a [Vec<u16>],
    /// One for each size of both supports, and then one for the 3-cycles of each orbit.
    classes: Vec<Class>,
    /// For each support, the offset of its classes.
    offsets: [Vec<usize>; 2],
}

#[derive(Default)]
struct Class {
    /// By length. Each level has the number of its macros that have been conjugated.
    levels: BTreeMap<usize, (Vec<Macro>, usize)>,
    /// The sum of the macros' weights, and its limit.
    count: usize,
    quota: usize,
    /// Only shorter macros are taken.
    bound: usize,
    /// The shortest length for each effect.
    lengths: HashMap<u64, usize>,
    /// An effect is kept with each first and last family, since those decide what cancels.
    variants: HashSet<u64>,
    /// The words that did not come from others by symmetry or conjugation.
    seeds: Vec<Word>,
}

impl<'a> Pool<'a> {
    const GRID: usize = SIZES.len() * KEPT_SIZES.len();

    /// A class holds `quota` macros that leave the kept pieces alone, or `impure_quota` others.
    pub fn new(
        scope: &'a Scope,
        symmetries: &'a [Vec<u16>],
        quota: usize,
        impure_quota: usize,
    ) -> Self {
        let class = |at| {
            let is_pure = !(SIZES.len()..Self::GRID).contains(&at);
            let quota = if is_pure { quota } else { impure_quota };
            let is_useless = quota == 0 || (at < Self::GRID && at % SIZES.len() == 0);
            Class { quota, bound: if is_useless { 0 } else { MOST_STEPS }, ..Class::default() }
        };
        let classes = (0..Self::GRID + scope.pieces.orbits.len()).map(class).collect();
        let offsets = |sizes: &[usize], stride: usize| {
            (0..=scope.firsts.len()).map(|n| stride * sizes.partition_point(|&it| it < n)).collect()
        };
        Self {
            scope,
            symmetries,
            classes,
            offsets: [offsets(&KEPT_SIZES, SIZES.len()), offsets(&SIZES, 1)],
        }
    }

    /// Returns the number of the class for a support, with 3-cycles among the others of three pieces.
    #[inline]
    pub fn class_for(&self, support: Support) -> usize {
        self.offsets[0][support.kept] + self.offsets[1][support.solved]
    }

    /// Returns, for each of those classes, a length from which it takes no macro.
    pub fn bounds(&self) -> Vec<usize> {
        let mut bounds: Vec<_> =
            self.classes[..Self::GRID].iter().map(|class| class.bound).collect();
        let orbits =
            self.scope.firsts[self.scope.kept..].iter().map(|&it| self.scope.pieces.orbit_of(it));
        let cycles = orbits
            .filter(|it| it.pieces() >= 3)
            .map(|it| self.scope.pieces.orbit_number(it.points.start as u16));
        if let Some(bound) = cycles.map(|orbit| self.classes[Self::GRID + orbit].bound).max() {
            bounds[self.class_for(Support { kept: 0, solved: 3 })] = bound;
        }
        bounds
    }

    /// Returns whether it has a macro of this effect that is no longer.
    pub fn has(&self, found: &Macro) -> bool {
        let known =
            self.classes[self.class_of(found)].lengths.get(&effect(found.arrows.iter().copied()));
        known.is_some_and(|&length| length <= found.word.len())
    }

    fn class_of(&self, found: &Macro) -> usize {
        let support = self.scope.support(&found.arrows);
        match self.scope.orbit_of_three_cycle(&found.arrows) {
            Some(orbit) if support.kept == 0 => Self::GRID + orbit,
            _ => self.class_for(support),
        }
    }

    /// Adds a macro, if it is new and short enough, with its inverse and its images by symmetry.
    pub fn offer(&mut self, mut found: Macro) {
        let (scope, class) = (self.scope, self.class_of(&found));
        while let Some(shorter) = shortened(scope, &found) {
            found = shorter;
        }
        let word = found.word.clone();
        if !self.classes[class].take(scope, found) {
            return;
        }
        let inverse = scope.steps.inverse(&word);
        for (renaming, word) in self.symmetries.iter().flat_map(|it| [(it, &word), (it, &inverse)])
        {
            if word.len() < self.classes[class].bound {
                let image =
                    scope.evaluate(word.iter().map(|&step| renaming[usize::from(step)]).collect());
                let class = self.class_of(&image);
                self.classes[class].take(scope, image);
            }
        }
        self.classes[class].seeds.push(word);
    }

    /// Fills the classes with conjugates, the shortest first.
    pub fn conjugate(&mut self, deadline: Deadline) -> Result<(), Stopped> {
        let mut longest_cycle = 0;
        for class in &mut self.classes[Self::GRID..] {
            class.conjugate(self.scope, deadline)?;
            longest_cycle = longest_cycle.max(class.levels.keys().last().copied().unwrap_or(0));
        }
        let ceiling = if longest_cycle == 0 { MOST_STEPS } else { longest_cycle * 3 / 2 };
        for at in 0..Self::GRID {
            let (kept, solved) = (at / SIZES.len(), at % SIZES.len());
            let before = |back: usize| self.classes[at - back].bound;
            // Twists and swaps are too few to replace anything else.
            let smaller = (SIZES[solved] > 4).then(|| before(1));
            let purer = (kept > 0 && self.classes[at].quota > 0).then(|| before(SIZES.len()));
            let bound = smaller.into_iter().chain(purer).fold(ceiling, usize::min);
            self.classes[at].limit(bound);
            self.classes[at].conjugate(self.scope, deadline)?;
        }
        Ok(())
    }

    /// Returns the macros of each class that has any, the shortest first.
    pub fn classes(&self) -> impl Iterator<Item = impl Iterator<Item = &Macro>> {
        self.classes.iter().filter(|class| class.count > 0).map(Class::macros)
    }

    /// Returns the 3-cycles of an orbit, the shortest first.
    pub fn three_cycles(&self, orbit: usize) -> impl Iterator<Item = &Macro> {
        self.classes[Self::GRID + orbit].macros()
    }

    /// Returns words from which the macros that leave the kept pieces alone can be made again.
    pub fn seeds(&self) -> Vec<Word> {
        let useful = |class: &Class| {
            let longest = class.levels.keys().last().map_or(0, |length| length + 2);
            Vec::from_iter(class.seeds.iter().filter(|word| word.len() <= longest).cloned())
        };
        let shortest = |classes: &[Class], mut steps: usize| {
            let mut seeds: Vec<Word> = classes.iter().flat_map(useful).collect();
            seeds.sort_by_cached_key(Vec::len);
            seeds.into_iter().map_while(move |seed| {
                steps = steps.checked_sub(seed.len() + 1)?;
                Some(seed)
            })
        };
        let cycles = shortest(&self.classes[Self::GRID..], STEPS_A_PHASE / 4);
        cycles.chain(shortest(&self.classes[..SIZES.len()], STEPS_A_PHASE / 4 * 3)).collect()
    }
}

impl Class {
    fn macros(&self) -> impl Iterator<Item = &Macro> {
        let is_shortest =
            |it: &&Macro| self.lengths[&effect(it.arrows.iter().copied())] == it.word.len();
        self.levels.values().flat_map(|(macros, _)| macros).filter(is_shortest)
    }

    fn take(&mut self, scope: &Scope, found: Macro) -> bool {
        let (length, effect) = (found.word.len(), effect(found.arrows.iter().copied()));
        if length >= self.bound || self.lengths.get(&effect).is_some_and(|&known| known < length) {
            return false;
        }
        let [first, last] = [0, length - 1].map(|at| scope.steps.family(found.word[at]) as u64);
        if !self.variants.insert(effect ^ mix(first << 40 | last << 20 | length as u64)) {
            return false;
        }
        self.lengths.insert(effect, length);
        self.count += weight(&found);
        self.levels.entry(length).or_default().0.push(found);
        while self.count > self.quota
            && let Some(mut last) = self.levels.last_entry()
        {
            self.bound = *last.key();
            self.count -= last.get_mut().0.pop().as_ref().map_or(0, weight);
            if last.get().0.is_empty() {
                last.remove();
            }
        }
        true
    }

    /// Drops the macros that are longer than `bound`, and takes no more of that length.
    fn limit(&mut self, bound: usize) {
        self.bound = self.bound.min(bound);
        let dropped = self.levels.split_off(&(self.bound + 1));
        self.count -= dropped.values().flat_map(|it| &it.0).map(weight).sum::<usize>();
    }

    fn conjugate(&mut self, scope: &Scope, deadline: Deadline) -> Result<(), Stopped> {
        let is_open = |(macros, done): &(Vec<Macro>, usize)| *done < macros.len();
        while let Some((&length, (macros, done))) = self.levels.iter_mut().find(|it| is_open(it.1))
            && length < self.bound
        {
            let found = macros[*done].clone();
            *done += 1;
            if *done % 256 == 0 {
                deadline.check()?;
            }
            let ends = [found.word[0], found.word[length - 1]].map(|it| scope.steps.family(it));
            for &step in &scope.active {
                if length + 2 < self.bound || ends.contains(&scope.steps.family(step)) {
                    let conjugate = conjugate(scope, &found, step, self.bound);
                    conjugate.map(|it| self.take(scope, it));
                }
            }
        }
        Ok(())
    }
}

/// A large macro counts as several, for the memory and the time that it takes.
fn weight(found: &Macro) -> usize {
    1 + (2 * found.arrows.len() + found.word.len()) / 64
}

/// Returns a conjugate that is shorter, if one of the macro's ends cancels the other.
fn shortened(scope: &Scope, found: &Macro) -> Option<Macro> {
    let ends = found.word.iter().take(2).chain(found.word.iter().rev().take(2));
    let steps =
        ends.flat_map(|&step| scope.steps.inverse(&[step]).into_iter().take(1).chain([step]));
    steps.into_iter().find_map(|step| conjugate(scope, found, step, found.word.len()))
}

/// Returns the inverse of a step, then a macro and then the step, if that is shorter than `bound`.
fn conjugate(scope: &Scope, found: &Macro, step: u16, bound: usize) -> Option<Macro> {
    let mut word = Vec::with_capacity(found.word.len() + 2);
    scope.steps.append_inverse(&mut word, &[step]);
    scope.steps.append(&mut word, &found.word);
    scope.steps.push(&mut word, step);
    let images = &scope.steps.images[usize::from(step)];
    let arrow = |&(from, to): &(u16, u16)| {
        scope.pieces.normalized(images[usize::from(from)], images[usize::from(to)])
    };
    (word.len() < bound).then(|| Macro { word, arrows: found.arrows.iter().map(arrow).collect() })
}
