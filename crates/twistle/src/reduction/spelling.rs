//! Turns of outer blocks as the moves of a metric.
//!
//! Turns about one axis commute, so each run of them is a number of quarter turns for each layer.
//! Merging each run also cancels moves where two stages meet.

use super::orbit::Turn;
use super::plan::Title;
use super::pool::Parts;
use crate::Metric;
use crate::notation::Move;
use crate::puzzle::{Face, block_move};
use crate::runtime::Effort;

/// A solution in a metric.
pub(crate) struct Spelled {
    /// The moves, grouped as they can be made together.
    pub turns: Vec<Vec<Move>>,
    pub length: usize,
    pub steps: Vec<(Title, Vec<Move>)>,
    pub effort: Effort,
}

/// Turns about one axis.
struct Run {
    /// The part of its first turn.
    part: usize,
    axis: usize,
    turns: Vec<Turn>,
}

/// The layers from `start` to just before `end`, counted from U, R or F, and their quarter turns.
type Block = (usize, usize, u8);

impl Spelled {
    pub(super) fn new(parts: &Parts, size: usize, metric: Metric, effort: Effort) -> Self {
        let mut steps: Vec<_> = parts.iter().map(|(title, _)| (*title, Vec::new())).collect();
        let (mut groups, mut length) = (Vec::new(), 0);
        for run in runs(parts) {
            let blocks = match metric {
                Metric::Htm | Metric::Qtm | Metric::Slash => {
                    run.turns.iter().map(|turn| turn.block(size)).collect()
                }
                Metric::Stm => fewest_blocks(&run, size),
                Metric::Axial | Metric::AxialQtm => disjoint_blocks(&run, size),
            };
            let costs = blocks.iter().map(|&(.., quarters)| if quarters == 2 { 2 } else { 1 });
            length += match metric {
                Metric::Htm | Metric::Stm | Metric::Slash => blocks.len(),
                Metric::Qtm => costs.sum(),
                Metric::Axial => 1,
                Metric::AxialQtm => costs.max().unwrap_or(0),
            };
            let moves =
                Vec::from_iter(blocks.into_iter().map(|block| to_move(run.axis, block, size)));
            steps[run.part].1.extend(moves.iter().cloned());
            groups.push(moves);
        }
        Self { turns: groups, length, steps, effort }
    }
}

/// Merges the turns of each block within a run, and leaves out what cancels.
fn runs(parts: &Parts) -> Vec<Run> {
    let mut runs = Vec::<Run>::new();
    for (part, (_, turns)) in parts.iter().enumerate() {
        for &turn in turns {
            let axis = turn.face.axis();
            let Some(run) = runs.last_mut().filter(|run| run.axis == axis) else {
                runs.push(Run { part, axis, turns: vec![turn] });
                continue;
            };
            match run.turns.iter_mut().find(|it| (it.face, it.depth) == (turn.face, turn.depth)) {
                Some(same) => same.quarters = (same.quarters + turn.quarters) % 4,
                None => run.turns.push(turn),
            }
            run.turns.retain(|turn| turn.quarters > 0);
            runs.pop_if(|run| run.turns.is_empty());
        }
    }
    runs
}

impl Turn {
    fn block(self, size: usize) -> Block {
        let layers = usize::from(self.depth) + 1;
        match self.face < Face::D {
            true => (0, layers, self.quarters),
            false => (size - layers, size, 4 - self.quarters),
        }
    }
}

/// Joins two outer blocks into an inner one wherever they turn against each other.
fn fewest_blocks(run: &Run, size: usize) -> Vec<Block> {
    let mut blocks = Vec::<Block>::new();
    for (start, end, quarters) in run.turns.iter().map(|turn| turn.block(size)) {
        let shares_face = |it: &Block| (start == 0 && it.0 == 0) || (end == size && it.1 == size);
        match blocks.iter_mut().find(|it| shares_face(it) && it.2 + quarters == 4) {
            Some(other) => {
                let larger = if other.1 - other.0 > end - start { other.2 } else { quarters };
                let (a, b) = if start == 0 { (end, other.1) } else { (start, other.0) };
                *other = (a.min(b), a.max(b), larger);
            }
            None => blocks.push((start, end, quarters)),
        }
    }
    blocks
}

/// Returns blocks that share no layer, so that they can turn at once.
fn disjoint_blocks(run: &Run, size: usize) -> Vec<Block> {
    let mut layers = vec![0; size];
    for (start, end, quarters) in run.turns.iter().map(|turn| turn.block(size)) {
        layers[start..end].iter_mut().for_each(|layer| *layer = (*layer + quarters) % 4);
    }
    let (mut blocks, mut start) = (Vec::new(), 0);
    for equal in layers.chunk_by(u8::eq) {
        blocks.extend((equal[0] > 0).then_some((start, start + equal.len(), equal[0])));
        start += equal.len();
    }
    blocks
}

/// Names a block from the face that it is nearer to.
fn to_move(axis: usize, (start, end, quarters): Block, size: usize) -> Move {
    let (face, amount) = (Face::ALL[axis], |quarters: u8| [0, 1, 2, -1][usize::from(quarters)]);
    match start + end <= size {
        true => Move { amount: amount(quarters), ..block_move(face, start + 1, end) },
        false => Move {
            amount: amount(4 - quarters),
            ..block_move(face.opposite(), size - end + 1, size - start)
        },
    }
}
