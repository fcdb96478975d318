//! Fits the prices in the model of hands to people's algorithms, as a conditional logit.
//!
//! Among all the solutions of a case up to some length, people are taken to choose one with odds of
//! exp(-cost). The fit starts from equal prices. Each round finds the best fingerings and the cheapest
//! rivals by the last prices, and then the likeliest prices for those.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use twistle::{Alg, Costs, Puzzle, TableCache};

use crate::hands::HELD_OUT;
use crate::harness::Result;
use crate::people::People;

/// The sets, each with the length to which all its solutions are listed.
const SETS: [(&str, usize); 3] = [("zbll", 13), ("coll", 13), ("cmll", 11)];
const ROUNDS: usize = 8;
/// The rivals that a round adds to each case. The dearer ones have next to no odds.
const ADDED: usize = 24;

/// One case.
struct Choice {
    chosen: Vec<Alg>,
    rivals: Vec<Alg>,
    /// The rivals that have been among the cheapest.
    close: BTreeSet<usize>,
}

/// How often a sequence makes each effort.
type Counts = Vec<f64>;

pub fn print_prices(folder: &Path, cache: &TableCache) -> Result<()> {
    let (cube, names) = (Puzzle::cube(3)?, Costs::hand_efforts());
    let mut choices = read_choices(folder, cache)?;
    let (mut logs, mut is_used) = (vec![0.0; names.len()], vec![false; names.len()]);
    for round in 1..=ROUNDS {
        let mut algs = Vec::new();
        for Choice { chosen, rivals, close } in &mut choices {
            let ranked = cube.rank(rivals, &costs(&logs, None))?;
            close.extend(ranked.iter().take(ADDED).map(|&(at, _)| at));
            algs.extend(chosen.iter().chain(close.iter().map(|&at| &rivals[at])).cloned());
        }
        let counts = count_efforts(&cube, &algs, &logs)?;
        for (at, is_used) in is_used.iter_mut().enumerate() {
            *is_used |= counts.iter().any(|it| it[at] > 0.0);
        }
        let loss = minimize(&mut logs, |logs| loss(logs, &choices, &counts));
        println!("fit, round {round}: {} sequences, loss {loss:.1}", algs.len());
    }
    // The first price, a flick of U, is the unit.
    for at in (0..names.len()).filter(|&at| is_used[at]) {
        println!("({}, {:.0}),", names[at], 100.0 * (logs[at] - logs[0]).exp());
    }
    Ok(())
}

/// Rivals are face turns, so an algorithm with other moves is left out. So is one that a held-out
/// set has too, as COLL has the T perm and the Sune.
fn read_choices(folder: &Path, cache: &TableCache) -> Result<Vec<Choice>> {
    let (cube, mut held_out, mut choices) = (Puzzle::cube(3)?, HashSet::new(), Vec::new());
    let spelled = |alg: &Alg| cube.simplify(alg).map(|it| it.to_string());
    for name in HELD_OUT {
        for used in People::read(name, folder, cache)?.algorithms.values().flatten() {
            held_out.insert(spelled(&used.alg)?);
        }
    }
    for (name, longest) in SETS {
        let (people, mut count) = (People::read(name, folder, cache)?, 0);
        for (case, algorithms) in &people.algorithms {
            let (mut chosen, mut texts) = (Vec::new(), HashSet::new());
            for used in algorithms.iter().filter(|it| it.length <= longest) {
                let text = spelled(&used.alg)?;
                let has_face_turns = text.chars().all(|c| "URFDLB2' ".contains(c));
                if has_face_turns && !held_out.contains(&text) && texts.insert(text) {
                    chosen.push(used.alg.clone());
                }
            }
            if !chosen.is_empty() {
                let mut rivals = people.rivals(case, longest)?;
                rivals.retain(|it| {
                    let text = it.to_string();
                    !texts.contains(&text) && !held_out.contains(&text)
                });
                count += chosen.len();
                choices.push(Choice { chosen, rivals, close: BTreeSet::new() });
            }
        }
        println!("fit, {name}: {count} algorithms");
    }
    Ok(choices)
}

/// Returns the model with prices by their logarithms, and with one of them a millionth higher.
fn costs(logs: &[f64], raised: Option<usize>) -> Costs {
    Costs::hands_with(|at| {
        // Uneven last digits break the ties between fingerings.
        let uneven = 1000.0 * (at as f64 + 2.0).sqrt();
        (1e6 * logs[at].exp() + uneven) as u64 + u64::from(raised == Some(at))
    })
}

/// Returns the efforts in the best fingering of each sequence, as the slopes of its cost.
fn count_efforts(cube: &Puzzle, algs: &[Alg], logs: &[f64]) -> Result<Vec<Counts>> {
    let in_order = |raised| {
        let mut ranked = cube.rank(algs, &costs(logs, raised))?;
        ranked.sort_by_cached_key(|&(at, _)| at);
        Ok::<_, twistle::Error>(ranked)
    };
    let (before, mut counts) = (in_order(None)?, vec![Counts::new(); algs.len()]);
    for effort in 0..logs.len() {
        for (at, cost) in in_order(Some(effort))? {
            counts[at].push((1e6 * (cost - before[at].1)).round());
        }
    }
    Ok(counts)
}

/// Returns the negative logarithm of the posterior, and its gradient. The prior of each price is
/// log-normal.
fn loss(logs: &[f64], choices: &[Choice], mut counts: &[Counts]) -> (f64, Vec<f64>) {
    let prices: Vec<_> = logs.iter().map(|log| log.exp()).collect();
    let (mut loss, mut gradient) = (logs.iter().map(|it| it * it / 2.0).sum(), logs.to_vec());
    for Choice { chosen, close, .. } in choices {
        let sequences = counts.split_off(..chosen.len() + close.len()).expect("each was counted");
        let cost = |counts: &Counts| counts.iter().zip(&prices).map(|(a, b)| a * b).sum();
        let costs: Vec<f64> = sequences.iter().map(cost).collect();
        let total: f64 = costs.iter().map(|cost| (-cost).exp()).sum();
        loss += costs[..chosen.len()].iter().map(|cost| cost + total.ln()).sum::<f64>();
        for (at, (counts, cost)) in sequences.iter().zip(&costs).enumerate() {
            let surplus =
                f64::from(at < chosen.len()) - chosen.len() as f64 * (-cost).exp() / total;
            for ((slope, count), price) in gradient.iter_mut().zip(counts).zip(&prices) {
                *slope += surplus * count * price;
            }
        }
    }
    (loss, gradient)
}

/// Moves `point` to a minimum by Rprop (Riedmiller and Braun, 1993), and returns the value there.
fn minimize(point: &mut [f64], function: impl Fn(&[f64]) -> (f64, Vec<f64>)) -> f64 {
    const STEPS: usize = 80;
    let mut steps = vec![0.05_f64; point.len()];
    for _ in 0..STEPS {
        let (_, gradient) = function(point);
        for ((value, step), slope) in point.iter_mut().zip(&mut steps).zip(gradient) {
            *step = (*step * if *step * slope < 0.0 { 1.2 } else { -0.5 }).clamp(-0.3, 0.3);
            *value += *step;
        }
    }
    function(point).0
}
