//! The permutations of the moves that may be symmetries, mirrors included.

use crate::group::Images;
use crate::math::mix;

/// With more moves or candidates, no symmetry is used.
pub(super) const MOST_MOVES: usize = 128;
const MOST_CANDIDATES: usize = 250;
const MOST_TRIES: usize = 2_000_000;

/// Returns, in order, all the permutations of the moves that keep the cycle types of their
/// products, or none if they are too many to find.
///
/// Where the cycle types leave a choice, `is_possible` is asked about the moves that have their
/// images so far, and those images.
pub(crate) fn candidates(
    moves: &[Images],
    is_possible: impl Fn(&[usize], &[usize]) -> bool,
) -> Vec<Vec<usize>> {
    if moves.len() > MOST_MOVES {
        return Vec::new();
    }
    let types: Vec<Vec<_>> =
        moves.iter().map(|a| moves.iter().map(|b| cycle_type(a, b)).collect()).collect();
    let (order, has_choice) = most_constrained_first(&types);
    let (mut found, mut chosen, mut next) = (Vec::new(), Vec::<usize>::new(), 0);
    for _ in 0..MOST_TRIES {
        let fits = |step: usize| {
            let keeps = |(&a, &b): (&usize, &usize)| b != next && types[step][a] == types[next][b];
            types[step][step] == types[next][next] && order.iter().zip(&chosen).rev().all(keeps)
        };
        if chosen.len() == moves.len() || next == moves.len() {
            if chosen.len() == moves.len() {
                let mut images = chosen.clone();
                order.iter().zip(&chosen).for_each(|(&step, &image)| images[step] = image);
                found.push(images);
            }
            let Some(last) = chosen.pop() else {
                found.sort_unstable();
                return found;
            };
            next = last + 1;
        } else if fits(order[chosen.len()]) {
            chosen.push(std::mem::take(&mut next));
            if has_choice[chosen.len() - 1] && !is_possible(&order[..chosen.len()], &chosen) {
                next = chosen.pop().map_or(0, |last| last + 1);
            }
        } else {
            next += 1;
        }
        if found.len() > MOST_CANDIDATES {
            break;
        }
    }
    Vec::new()
}

/// Orders the moves so that each has the fewest that are like it towards those before it. In their
/// listed order, commuting moves may come first and leave each other too many images. Also says
/// for each whether any is like it.
fn most_constrained_first(types: &[Vec<u64>]) -> (Vec<usize>, Vec<bool>) {
    let mut left = Vec::from_iter((0..types.len()).map(|step| (step, types[step][step])));
    let (mut order, mut has_choice) = (Vec::new(), Vec::new());
    let alike =
        |left: &[(usize, u64)], at: usize| left.iter().filter(|it| it.1 == left[at].1).count();
    while let Some(at) = (0..left.len()).min_by_key(|&at| alike(&left, at)) {
        has_choice.push(alike(&left, at) > 1);
        let (chosen, _) = left.remove(at);
        left.iter_mut().for_each(|(step, sum)| *sum = mix(*sum) ^ types[*step][chosen]);
        order.push(chosen);
    }
    (order, has_choice)
}

/// Returns a hash of the cycle types of `a b` and of `a a b`. The second tells a turn from its
/// inverse where the first cannot.
fn cycle_type(a: &[u32], b: &[u32]) -> u64 {
    let mut sum = 0_u64;
    for repeats in [1, 2] {
        let image = |point: usize| b[(0..repeats).fold(point, |at, _| a[at] as usize)] as usize;
        let mut is_seen = vec![false; a.len()];
        for first in 0..a.len() {
            let (mut point, mut length) = (first, 0);
            while !std::mem::replace(&mut is_seen[point], true) {
                (point, length) = (image(point), length + 1);
            }
            sum = sum.wrapping_add(mix(2 * length + repeats));
        }
    }
    sum
}
