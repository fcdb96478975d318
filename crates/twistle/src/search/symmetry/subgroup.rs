//! The choice of a subgroup among some permutations.

use std::collections::HashMap;

use crate::math::mix;
use crate::math::permutation::product;

/// The orders in which generators are tried.
const TRIES: u64 = 12;

/// Returns the numbers, rising, of at most `most` permutations that form a group. It is the largest
/// that a few greedy tries find. The first permutation is the identity.
pub(super) fn large_within(permutations: &[Vec<u16>], most: usize) -> Vec<usize> {
    let numbers: HashMap<_, _> = permutations.iter().zip(0..).collect();
    let times = |a: &Vec<u16>| {
        Vec::from_iter(permutations.iter().map(|b| numbers.get(&product(a, b)).copied()))
    };
    let products: Vec<_> = permutations.iter().map(times).collect();
    let mut best = vec![0];
    for attempt in 0..TRIES {
        let mut order = Vec::from_iter(1..permutations.len());
        order.sort_by_cached_key(|&number| mix(attempt << 32 | number as u64));
        let (mut generators, mut group) = (Vec::new(), vec![0]);
        for number in order {
            if !group.contains(&number) {
                generators.push(number);
                match closure(&products, &generators, most) {
                    Some(larger) => group = larger,
                    None => _ = generators.pop(),
                }
            }
        }
        if group.len() > best.len() {
            best = group;
        }
    }
    best.sort_unstable();
    best
}

/// Returns the group that some permutations generate, if it is among those known and small enough.
fn closure(
    products: &[Vec<Option<usize>>],
    generators: &[usize],
    most: usize,
) -> Option<Vec<usize>> {
    let mut is_member = vec![false; products.len()];
    is_member[0] = true;
    let (mut group, mut done) = (vec![0], 0);
    while let Some(&member) = group.get(done) {
        for &generator in generators {
            let product = products[member][generator]?;
            if !std::mem::replace(&mut is_member[product], true) {
                group.push(product);
            }
        }
        if group.len() > most {
            return None;
        }
        done += 1;
    }
    Some(group)
}
