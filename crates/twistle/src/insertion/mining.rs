//! Finds short macros for a phase, from the moves alone.
//!
//! It starts from the shortest words, their powers, and the quotients of two that agree on most
//! pieces. Each later round combines the best macros so far with the shortest words and with each
//! other, by commutators and quotients. The support of either is known from the two effects, so a
//! word is written only when it will be kept. The work is counted and not timed, so the result is the
//! same on every machine.

use hashbrown::HashSet;
use num_integer::Integer;

use super::macros::{Macro, Scope, Support};
use super::pool::Pool;
use super::symmetry;
use super::words::Word;
use crate::math::{SeededRng, mix};
use crate::runtime::{Deadline, Stopped};

/// What mining has found for a phase.
pub(super) struct Mined {
    pub seeds: Vec<Word>,
    /// The length of the shortest 3-cycle, if its conjugates generate the alternating group.
    pub three_cycle: Option<usize>,
}

/// The shortest words, each with the images of the first points.
struct Ball {
    /// For each word, the one that it extends and by which step.
    links: Vec<(u32, u16)>,
    lengths: Vec<u16>,
    images: Vec<u16>,
    width: usize,
}

struct Miner<'a> {
    scope: &'a Scope<'a>,
    pool: Pool<'a>,
    ball: Ball,
    /// For each class, what this round has found.
    finds: Vec<Finds>,
    rng: SeededRng,
    /// Scales all the work.
    effort: f64,
}

/// The shortest new macros of one class.
struct Finds {
    macros: Vec<Macro>,
    /// Only shorter ones are taken.
    bound: usize,
    /// For each length, how many words have come up.
    counts: Vec<usize>,
}

/// At an effort of 1: the images in the ball, the macros in a class, and the arrows that a round reads.
const BALL_IMAGES: f64 = 4e6;
const QUOTA: f64 = 3000.0;
const ARROWS_A_ROUND: f64 = 2e7;
/// Cancellation may take so many steps off a product.
const SLACK: usize = 3;

/// Mines until a round no longer shortens the 3-cycles of the `needed` orbit. `effort` scales the work.
pub(super) fn mine(
    scope: &Scope,
    needed: Option<usize>,
    effort: f64,
    deadline: Deadline,
) -> Result<Mined, Stopped> {
    const MOST_ROUNDS: usize = 6;
    let symmetries = symmetry::find(scope);
    let mut miner = Miner::new(scope, &symmetries, effort, deadline)?;
    let length = |miner: &Miner| Some(miner.pool.three_cycles(needed?).next()?.word.len());
    for round in 1..=MOST_ROUNDS {
        let before = length(&miner);
        miner.combine(deadline)?;
        // A long 3-cycle comes from luck, and more rounds may find a shorter one.
        let after = length(&miner);
        let rounds = needed.map_or(0, |_| after.map_or(MOST_ROUNDS, |length| length / 7));
        if round >= rounds && (before == after || rounds <= 1) {
            break;
        }
    }
    let cycle = needed.and_then(|orbit| miner.pool.three_cycles(orbit).next());
    let three_cycle =
        cycle.filter(|it| scope.connects_its_orbit(&it.arrows)).map(|it| it.word.len());
    Ok(Mined { seeds: miner.pool.seeds(), three_cycle })
}

impl Ball {
    fn new(scope: &Scope, most: usize, deadline: Deadline) -> Result<Self, Stopped> {
        let (steps, width) = (scope.steps, scope.firsts.len());
        let hash = |images: &[u16]| twox_hash::XxHash3_64::oneshot(bytemuck::cast_slice(images));
        let mut ball =
            Self { links: vec![(0, 0)], lengths: vec![0], images: scope.firsts.clone(), width };
        let mut seen = HashSet::<u64>::from_iter([hash(&scope.firsts)]);
        let mut parent = 0;
        while parent < ball.len() && ball.len() < most {
            for &step in &scope.active {
                let start = ball.images.len();
                ball.images.extend_from_within(parent * width..(parent + 1) * width);
                steps.send(&mut ball.images[start..], &[step]);
                if seen.insert(hash(&ball.images[start..])) {
                    ball.links.push((parent as u32, step));
                    ball.lengths.push(ball.lengths[parent] + 1);
                } else {
                    ball.images.truncate(start);
                }
            }
            parent += 1;
            if parent % 256 == 0 {
                deadline.check()?;
            }
        }
        Ok(ball)
    }

    fn len(&self) -> usize {
        self.links.len()
    }

    fn images(&self, at: usize) -> &[u16] {
        &self.images[at * self.width..(at + 1) * self.width]
    }

    fn word(&self, mut at: usize) -> Word {
        let mut word = vec![0; self.lengths[at].into()];
        for step in word.iter_mut().rev() {
            (at, *step) = (self.links[at].0 as usize, self.links[at].1);
        }
        word
    }
}

impl<'a> Miner<'a> {
    /// Makes the first round.
    fn new(
        scope: &'a Scope,
        symmetries: &'a [Vec<u16>],
        effort: f64,
        deadline: Deadline,
    ) -> Result<Self, Stopped> {
        let most = (BALL_IMAGES * effort) as usize / (scope.firsts.len() + 20);
        let ball = Ball::new(scope, most, deadline)?;
        let quota = (QUOTA * effort.sqrt()) as usize;
        let pool = Pool::new(scope, symmetries, quota, quota / 8);
        let mut miner =
            Self { scope, pool, ball, finds: Vec::new(), rng: SeededRng::seeded(0), effort };
        miner.end_round(deadline)?;
        miner.add_powers(deadline)?;
        for round in 0..8 {
            deadline.check()?;
            miner.add_quotients(round);
        }
        miner.add_commutators(symmetries, deadline)?;
        miner.end_round(deadline)?;
        Ok(miner)
    }

    /// Puts the finds in the pool, with their conjugates.
    fn end_round(&mut self, deadline: Deadline) -> Result<(), Stopped> {
        for Finds { mut macros, .. } in std::mem::take(&mut self.finds) {
            deadline.check()?;
            macros.sort_by_cached_key(|it| it.word.len());
            macros.into_iter().for_each(|found| self.pool.offer(found));
        }
        self.pool.conjugate(deadline)?;
        let finds = |bound| Finds { macros: Vec::new(), bound, counts: vec![0; bound + SLACK] };
        self.finds = self.pool.bounds().into_iter().map(finds).collect();
        Ok(())
    }

    /// Notes a word, if one of about its `length` and support may be taken.
    #[inline]
    fn consider(&mut self, support: Support, length: usize, word: impl FnOnce(&Self) -> Word) {
        // Where words are plenty, most are known or alike, so ever fewer are looked at.
        let plenty = if support.kept == 0 && support.solved <= 6 { 512 } else { 48 };
        let class = self.pool.class_for(support);
        let Finds { bound, counts, .. } = &mut self.finds[class];
        if *bound > 0 && length < *bound + SLACK {
            counts[length] += 1;
            if counts[length] % (counts[length] / plenty + 1) == 0 {
                self.note(class, word(self));
            }
        }
    }

    fn note(&mut self, class: usize, word: Word) {
        const KEPT: usize = 250;
        if word.len() >= self.finds[class].bound {
            return;
        }
        let (found, Finds { macros, bound, .. }) =
            (self.scope.evaluate(word), &mut self.finds[class]);
        macros.extend((!self.pool.has(&found)).then_some(found));
        if macros.len() == 2 * KEPT {
            macros.sort_by_cached_key(|it| it.word.len());
            macros.truncate(KEPT);
            *bound = macros[KEPT - 1].word.len() + 1;
        }
    }

    /// Adds the shortest words, and those of their powers that leave some cycles out.
    fn add_powers(&mut self, deadline: Deadline) -> Result<(), Stopped> {
        const MOST_EXPONENT: usize = 1000;
        let scope = self.scope;
        for at in 1..self.ball.len().min((20_000.0 * self.effort) as usize) {
            if at % 256 == 0 {
                deadline.check()?;
            }
            let base = scope.macro_of(self.ball.word(at), self.ball.images(at));
            let mut images = Vec::from_iter(0..scope.pieces.len() as u16);
            scope.fill(&base.arrows, &mut images);
            let lengths = scope.cycle_lengths(&images);
            let mut orders: Vec<usize> = lengths.iter().map(|&it| it.into()).collect();
            orders.sort_unstable();
            orders.dedup();
            let lcm = |all: usize, order: &usize| all.lcm(order).min(MOST_EXPONENT);
            let without = |left: &usize| orders.iter().filter(|&it| it != left).fold(1, lcm);
            let mut exponents: Vec<_> =
                orders.iter().flat_map(|it| [*it, without(it)]).chain([1]).collect();
            exponents.sort_unstable();
            exponents.dedup();
            for exponent in exponents.into_iter().filter(|&it| it < MOST_EXPONENT) {
                let moved = |lengths: &[u16]| {
                    lengths.iter().filter(|&&it| !(exponent as u16).is_multiple_of(it)).count()
                };
                let (kept, solved) = lengths.split_at(scope.kept);
                let support = Support { kept: moved(kept), solved: moved(solved) };
                let length = exponent * base.word.len() + SLACK;
                self.consider(support, length, |_| {
                    scope.steps.product(&vec![&base.word[..]; exponent])
                });
            }
        }
        Ok(())
    }

    /// Adds the quotients of short words that agree on the kept pieces and on a random set of others.
    fn add_quotients(&mut self, round: usize) {
        const PARTNERS: usize = 3;
        let Scope { kept, ref firsts, steps, .. } = *self.scope;
        let mut weights: Vec<u64> = (0..firsts.len() as u64).map(|at| mix(at + 1) | 1).collect();
        weights[kept..].iter_mut().filter(|_| self.rng.below(12) >= round).for_each(|it| *it = 0);
        let hash = |at| {
            let terms = self.ball.images(at).iter().zip(&weights);
            terms.fold(0_u64, |sum, (&image, weight)| {
                sum.wrapping_add(weight.wrapping_mul(image.into()))
            })
        };
        let mut order: Vec<_> = (0..self.ball.len()).map(|at| (hash(at), at)).collect();
        order.sort_unstable();
        for equal in order.chunk_by(|a, b| a.0 == b.0) {
            for (rank, &(_, a)) in equal.iter().enumerate().skip(1) {
                for _ in 0..rank.min(PARTNERS) {
                    let b = equal[self.rng.below(rank)].1;
                    let (ours, theirs) = (self.ball.images(a), self.ball.images(b));
                    let differing = |range: std::ops::Range<usize>| {
                        ours[range.clone()]
                            .iter()
                            .zip(&theirs[range])
                            .filter(|(a, b)| a != b)
                            .count()
                    };
                    let support =
                        Support { kept: differing(0..kept), solved: differing(kept..ours.len()) };
                    let length = usize::from(self.ball.lengths[a] + self.ball.lengths[b]);
                    self.consider(support, length + SLACK, |miner| {
                        let mut word = miner.ball.word(a);
                        steps.append_inverse(&mut word, &miner.ball.word(b));
                        word
                    });
                }
            }
        }
    }

    /// Adds the commutators of the very shortest words, up to symmetry, with the conjugates of a step.
    fn add_commutators(
        &mut self,
        symmetries: &[Vec<u16>],
        deadline: Deadline,
    ) -> Result<(), Stopped> {
        let (scope, steps) = (self.scope, self.scope.steps);
        for (length, most) in [(1, 64), (2, 48)] {
            let is_least = |word: &Word| {
                let is_less = |renaming: &Vec<u16>| {
                    word.iter().map(|&it| renaming[usize::from(it)]).lt(word.iter().copied())
                };
                !symmetries.iter().any(is_less)
            };
            let words = (0..self.ball.len())
                .take_while(|&at| self.ball.lengths[at] <= length)
                .map(|at| self.ball.word(at));
            let least =
                words.filter(|it| it.len() == usize::from(length)).filter(is_least).take(most);
            let best: Vec<_> = least.map(|word| scope.evaluate(word)).collect();
            let setups = (0..self.ball.len())
                .flat_map(|at| scope.active.iter().map(move |&step| (at, step)));
            let conjugate = |(at, step)| {
                let setup = self.ball.word(at);
                let mut word = steps.product(&[&setup, &[step]]);
                steps.append_inverse(&mut word, &setup);
                (word.len() > 2 * setup.len()).then(|| scope.evaluate(word))
            };
            let partners: Vec<_> =
                setups.filter_map(conjugate).take(self.partners_for(&best) / 2).collect();
            self.add_all_products(&best, &partners, deadline)?;
        }
        Ok(())
    }

    /// Returns with how many macros each of the `best` is combined.
    fn partners_for(&self, best: &[Macro]) -> usize {
        let work =
            4 * self.scope.firsts.len() + best.iter().map(|it| it.arrows.len() + 10).sum::<usize>();
        (ARROWS_A_ROUND * self.effort) as usize / work
    }

    /// Makes one more round.
    fn combine(&mut self, deadline: Deadline) -> Result<(), Stopped> {
        const A_CLASS: usize = 4;
        let mut best = Vec::new();
        let mut partners = Vec::new();
        for class in self.pool.classes() {
            let class: Vec<_> = class.collect();
            let shortest = class.first().map_or(0, |it| it.word.len());
            for slack in (0..A_CLASS).filter(|_| !class.is_empty()) {
                let near = class.partition_point(|it| it.word.len() <= shortest + slack / 2 * 2);
                let draws = std::iter::repeat_with(|| class[self.rng.below(near)]).take(4);
                best.extend(draws.min_by_key(|it| it.arrows.len()).cloned());
            }
            partners.extend(class.into_iter().cloned());
        }
        let count = self.partners_for(&best);
        while partners.len() > count {
            partners.swap_remove(self.rng.below(partners.len()));
        }
        let scope = self.scope;
        let short = (1..self.ball.len().min(count))
            .map(|at| scope.macro_of(self.ball.word(at), self.ball.images(at)));
        let partners: Vec<_> = short.chain(partners).collect();
        self.add_all_products(&best, &partners, deadline)?;
        self.end_round(deadline)
    }

    fn add_all_products(
        &mut self,
        best: &[Macro],
        partners: &[Macro],
        deadline: Deadline,
    ) -> Result<(), Stopped> {
        let scope = self.scope;
        let images = |found: &Macro| {
            let mut images = Vec::from_iter(0..scope.pieces.len() as u16);
            scope.fill(&found.arrows, &mut images);
            (images, scope.support(&found.arrows))
        };
        let best: Vec<_> = best.iter().map(|it| (it, images(it))).collect();
        for (number, partner) in partners.iter().enumerate() {
            if number % 64 == 0 {
                deadline.check()?;
            }
            let (theirs, their_support) = images(partner);
            for (found, (ours, support)) in &best {
                self.add_products((found, ours, *support), (partner, &theirs, their_support));
            }
        }
        Ok(())
    }

    /// Adds the commutator and the quotient of two macros, each with its images and its support.
    #[inline]
    fn add_products(&mut self, ours: (&Macro, &[u16], Support), theirs: (&Macro, &[u16], Support)) {
        let ((a, by_a, of_a), (b, by_b, of_b)) = (ours, theirs);
        // Two permutations differ on each piece that either moves, unless both move it alike. The
        // commutator differs from nothing as `a` does from its conjugate.
        let shared = |arrows: &[(u16, u16)]| {
            let (mut with_b, mut with_conjugate) = (0, 0);
            for &(from, to) in arrows {
                let (image, next) = (by_b[usize::from(from)], by_b[usize::from(to)]);
                with_b += usize::from(image != from) + usize::from(image == to);
                let own = by_a[usize::from(image)];
                with_conjugate += usize::from(own != image) + usize::from(own == next);
            }
            (with_b, with_conjugate)
        };
        let (kept, solved) = a.arrows.split_at(of_a.kept);
        let (kept, solved) = (shared(kept), shared(solved));
        let (steps, length) = (self.scope.steps, a.word.len() + b.word.len());
        let quotient = Support {
            kept: of_a.kept + of_b.kept - kept.0,
            solved: of_a.solved + of_b.solved - solved.0,
        };
        self.consider(quotient, length, |_| {
            let mut word = a.word.clone();
            steps.append_inverse(&mut word, &b.word);
            word
        });
        let commutator =
            Support { kept: 2 * of_a.kept - kept.1, solved: 2 * of_a.solved - solved.1 };
        self.consider(commutator, 2 * length, |_| {
            let mut word = steps.product(&[&a.word, &b.word]);
            steps.append_inverse(&mut word, &a.word);
            steps.append_inverse(&mut word, &b.word);
            word
        });
    }
}
