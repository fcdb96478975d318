//! The length of a sequence in the usual metrics.

use super::simplify::Periods;
use crate::names::named;
use crate::notation::Move;
use crate::puzzle::{Block, CubeShape, Mechanism, Role};
use crate::{Alg, Error, Puzzle};

/// The length of a sequence in each metric.
///
/// An amount counts as its shortest equal, so `R3` is one quarter turn. A rotation, or a turn such
/// as `R4` that does nothing, counts only in [`Counts::etm`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    htm: u64,
    qtm: u64,
    stm: u64,
    qstm: u64,
    etm: u64,
    axial: u64,
    axial_qtm: u64,
    slash: u64,
}

/// A metric of [`Counts`]. There are more of them than a search has: see [`Metric`](crate::Metric).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CountMetric {
    /// [`Counts::htm`].
    #[default]
    Htm,
    /// [`Counts::qtm`].
    Qtm,
    /// [`Counts::stm`].
    Stm,
    /// [`Counts::qstm`].
    Qstm,
    /// [`Counts::etm`].
    Etm,
    /// [`Counts::axial`].
    Axial,
    /// [`Counts::axial_qtm`].
    AxialQtm,
    /// [`Counts::slash`].
    Slash,
}

named!(CountMetric, "metric", {
    Htm = "htm" | "ftm" | "obtm": "Any turn of a face or outer block; a slice is two",
    Qtm = "qtm": "A quarter turn of a face or outer block",
    Stm = "stm": "Any turn of a face, a slice or a block of layers",
    Qstm = "qstm": "A quarter turn of a face, a slice or a block of layers",
    Etm = "etm": "Every move, rotations too",
    Axial = "axial": "Any turns of different layers about one axis, made at once",
    AxialQtm = "axial-qtm": "As axial, but two if there is a half turn among them",
    Slash = "slash" | "twist": "A slash of the Square-1",
});

impl Counts {
    /// Returns the length in `metric`.
    pub fn get(&self, metric: CountMetric) -> u64 {
        match metric {
            CountMetric::Htm => self.htm,
            CountMetric::Qtm => self.qtm,
            CountMetric::Stm => self.stm,
            CountMetric::Qstm => self.qstm,
            CountMetric::Etm => self.etm,
            CountMetric::Axial => self.axial,
            CountMetric::AxialQtm => self.axial_qtm,
            CountMetric::Slash => self.slash,
        }
    }

    /// Returns each metric with the length in it. Slashes are listed only if there are any.
    pub fn iter(&self) -> impl Iterator<Item = (CountMetric, u64)> {
        let lengths = CountMetric::ALL.iter().map(|&metric| (metric, self.get(metric)));
        lengths.filter(|&length| length != (CountMetric::Slash, 0))
    }

    /// Returns the turns of a face or outer block. An inner slice is two. The WCA calls this OBTM.
    pub fn htm(&self) -> u64 {
        self.htm
    }

    /// Returns [`Counts::htm`] with a half turn counted twice.
    pub fn qtm(&self) -> u64 {
        self.qtm
    }

    /// Returns the turns of any block of layers.
    pub fn stm(&self) -> u64 {
        self.stm
    }

    /// Returns [`Counts::stm`] with a half turn counted twice.
    pub fn qstm(&self) -> u64 {
        self.qstm
    }

    /// Returns the moves as they are written out, rotations included.
    pub fn etm(&self) -> u64 {
        self.etm
    }

    /// Returns the turns when neighbors that move different layers about one axis are made at
    /// once. On a puzzle that is not a built-in cube, no two moves are.
    pub fn axial(&self) -> u64 {
        self.axial
    }

    /// Returns [`Counts::axial`] with each turn that has a half turn in it counted twice. On an odd
    /// cube that includes a half turn against the middle layer, as in `R M`.
    pub fn axial_qtm(&self) -> u64 {
        self.axial_qtm
    }

    /// Returns the slashes of a Square-1, on which [`Counts::htm`] is the WCA's count.
    pub fn slash(&self) -> u64 {
        self.slash
    }

    /// Counts `turns` turns, of `quarters` steps in all, that each slide along `cuts` planes.
    fn add(&mut self, turns: u64, quarters: u64, cuts: u64) {
        self.htm = self.htm.saturating_add(cuts * turns);
        self.qtm = self.qtm.saturating_add(cuts * quarters);
        self.stm = self.stm.saturating_add(turns);
        self.qstm = self.qstm.saturating_add(quarters);
    }
}

impl Puzzle {
    /// Counts the moves of `alg` written out. None are merged; see [`Puzzle::simplify`].
    ///
    /// The errors are those of [`Puzzle::expand`].
    ///
    /// ```
    /// let counts = twistle::Puzzle::cube(3)?.count(&"y M2 U D'".parse()?)?;
    /// assert_eq!((counts.htm(), counts.qtm(), counts.stm(), counts.axial()), (4, 6, 3, 2));
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn count(&self, alg: &Alg) -> Result<Counts, Error> {
        let moves = self.flat_moves(alg)?;
        let mut counts = Counts { etm: moves.len() as u64, ..Counts::default() };
        match self.mechanism() {
            Mechanism::Cube(shape) => on_cube(shape, &moves, &mut counts),
            Mechanism::Listed { generators, .. } => {
                let mut periods = Periods::new(generators);
                for step in &moves {
                    let index = self.index_of(step).expect("the move has been checked");
                    let steps = periods.shortest(index, step.amount).unsigned_abs();
                    counts.slash += u64::from(step.family == "/") * steps;
                    match generators[index].role {
                        Role::Rotation => {}
                        Role::OneWay => counts.add(steps, steps, 1),
                        _ => counts.add(steps.min(1), steps, 1),
                    }
                }
                (counts.axial, counts.axial_qtm) = (counts.htm, counts.qtm);
            }
        }
        Ok(counts)
    }
}

fn on_cube(shape: &CubeShape, moves: &[Move], counts: &mut Counts) {
    // The blocks that are turned at once, and the most quarter turns among them.
    let (mut together, mut longest) = (Vec::<(Block, usize)>::new(), 0);
    for step in moves {
        let block = shape.block(step).expect("the move has been checked");
        let quarters = [0, 1, 2, 1][block.quarters(step.amount)];
        let cuts = u64::from(block.layers.start > 0) + u64::from(block.layers.end < shape.size);
        if quarters == 0 {
            continue;
        }
        let clashes = |(other, _): &(Block, usize)| {
            other.face.axis() != block.face.axis()
                || (other.layers.start < block.layers.end && block.layers.start < other.layers.end)
        };
        if together.iter().any(clashes) {
            together.clear();
            longest = 0;
        }
        if cuts > 0 {
            counts.add(1, quarters, cuts);
            counts.axial += u64::from(together.is_empty());
            let turned = block.quarters(step.amount);
            together.push((block, turned));
            let slowest = quarters.max(quarters_from_core(shape, &together));
            counts.axial_qtm += slowest.saturating_sub(longest);
            longest = longest.max(slowest);
        }
    }
}

/// Returns the most quarter turns that one of some blocks makes against an odd cube's middle layer.
fn quarters_from_core(shape: &CubeShape, blocks: &[(Block, usize)]) -> u64 {
    let middle = blocks.iter().find(|(block, _)| block.layers.contains(&(shape.size / 2)));
    match middle {
        Some((_, core)) if shape.size % 2 == 1 => {
            1 + u64::from(blocks.iter().any(|(_, turned)| (turned + 4 - core) % 4 == 2))
        }
        _ => 0,
    }
}
