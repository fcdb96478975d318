//! Judges the model of hands on the sets that it was not fitted to.

use std::path::Path;

use twistle::{Costs, TableCache};

use crate::harness::Result;
use crate::people::{People, Used};

pub const HELD_OUT: [&str; 2] = ["pll", "oll"];

/// Counts the cases for which one of people's algorithms is in the cheapest tenth of all the
/// solutions that are no longer than it.
pub fn judge(name: &str, folder: &Path, longest: usize, cache: &TableCache) -> Result<()> {
    let (people, hands) = (People::read(name, folder, cache)?, Costs::hands());
    let (cube, mut met) = (people.set.puzzle(), 0);
    for (case, algorithms) in &people.algorithms {
        let (mut is_met, mut verdicts) = (false, Vec::new());
        for Used { alg, length } in algorithms {
            if *length > longest {
                verdicts.push(format!("{length} moves, not judged"));
                continue;
            }
            let (cost, rivals) = (cube.cost(alg, &hands)?, people.rivals(case, *length)?);
            let place = 1 + cube.rank(&rivals, &hands)?.partition_point(|rival| rival.1 < cost);
            is_met = place <= rivals.len().div_ceil(10);
            if is_met {
                break;
            }
            verdicts.push(format!("{length} moves, place {place} of {}", rivals.len()));
        }
        met += usize::from(is_met);
        if !is_met {
            println!("  {name} {case}: {}", verdicts.join("; "));
        }
    }
    println!("hands, {name}: {met} of {} cases", people.set.cases().len());
    Ok(())
}
