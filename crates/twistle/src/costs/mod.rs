//! What moves cost a machine or a pair of hands.
//!
//! Every model becomes a weighted automaton over some moves, [`Prices`]. The cost of a sequence is
//! that of its cheapest path.

mod hands;
mod prices;
mod table;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::notation::Move;
use crate::{Alg, Error, Puzzle};
use hands::Efforts;
pub(crate) use prices::Prices;
use table::Table;

/// A cost in millionths, so that sums are exact.
pub(crate) type Cost = u64;

const ONE: Cost = 1_000_000;

/// The prices of moves: a list, or the model of [hands](Costs::hands).
///
/// A list has entries separated by commas or lines, and `#` starts a comment:
///
/// | Entry | Meaning |
/// |---|---|
/// | `R2=1.5` | The price of that one move. Only a rotation may cost 0 |
/// | `U>R=1.2` | The price of `R` right after `U` |
/// | `default=2` | The price of the moves that are not listed, which is otherwise 1 |
/// | `together` | Opposite faces turn at once, for the higher of their prices |
///
/// ```
/// let cube = twistle::Puzzle::cube(3)?;
/// let costs: twistle::Costs = "R2=1.5, L>U=3, together".parse()?;
/// assert_eq!(cube.cost(&"R2 L U F".parse()?, &costs)?, 5.5);
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Costs {
    model: Model,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Model {
    Table(Table),
    Hands(Efforts),
}

impl Default for Model {
    fn default() -> Self {
        Self::Table(Table::default())
    }
}

impl Costs {
    /// Returns the model of a right-handed cuber's fingers and regrips, in which a flick of U costs 1.
    pub fn hands() -> Self {
        Self { model: Model::Hands(Efforts::fitted()) }
    }

    /// Returns the names of the prices in the model of hands. It is for the benchmark that fits them.
    #[doc(hidden)]
    pub fn hand_efforts() -> Vec<String> {
        Efforts::names().collect()
    }

    /// Returns the model of hands with a price in millionths for each of [`Costs::hand_efforts`].
    #[doc(hidden)]
    pub fn hands_with(price: impl Fn(usize) -> u64) -> Self {
        Self { model: Model::Hands(Efforts((0..Efforts::names().count()).map(price).collect())) }
    }

    /// Returns an error if these costs do not fit `puzzle`.
    pub fn check(&self, puzzle: &Puzzle) -> Result<(), Error> {
        self.prices(puzzle, &[]).map(drop)
    }

    /// Returns the automaton over some moves that the puzzle has.
    pub(crate) fn prices(&self, puzzle: &Puzzle, moves: &[Move]) -> Result<Prices, Error> {
        match &self.model {
            Model::Table(table) => table.prices(puzzle, moves),
            Model::Hands(efforts) => hands::prices(puzzle, moves, efforts),
        }
    }

    pub(crate) fn of_moves(&self, puzzle: &Puzzle, moves: &[Move]) -> Result<Cost, Error> {
        let (mut distinct, mut word) = (Vec::new(), Vec::new());
        moves.iter().for_each(|step| word.push(number_in(&mut distinct, step)));
        Ok(self.prices(puzzle, &distinct)?.cost(&word))
    }

    /// As [`Puzzle::rank`]. One automaton serves all the sequences.
    pub(crate) fn rank(
        &self,
        puzzle: &Puzzle,
        sequences: impl Iterator<Item = Result<impl AsRef<[Move]>, Error>>,
    ) -> Result<Vec<(usize, f64)>, Error> {
        let (mut distinct, mut words) = (Vec::new(), Vec::<Vec<_>>::new());
        for moves in sequences {
            words.push(moves?.as_ref().iter().map(|step| number_in(&mut distinct, step)).collect());
        }
        let prices = self.prices(puzzle, &distinct)?;
        let mut ranked: Vec<_> = words.iter().map(|word| prices.cost(word)).enumerate().collect();
        ranked.sort_by_cached_key(|&(_, cost)| cost);
        Ok(ranked.into_iter().map(|(at, cost)| (at, as_number(cost))).collect())
    }
}

/// Returns the number of a move in a list, and adds it if it is new.
pub(crate) fn number_in(known: &mut Vec<Move>, step: &Move) -> usize {
    let is_same = |other: &Move| {
        (other.amount, other.layers, &other.family) == (step.amount, step.layers, &step.family)
    };
    known.iter().position(is_same).unwrap_or_else(|| {
        known.push(step.clone());
        known.len() - 1
    })
}

/// Returns a cost in the units that users give.
pub(crate) fn as_number(cost: Cost) -> f64 {
    cost as f64 / ONE as f64
}

impl Puzzle {
    /// Returns what `alg` costs, written out.
    ///
    /// The errors are those of [`Puzzle::expand`] and [`Costs::check`].
    pub fn cost(&self, alg: &Alg, costs: &Costs) -> Result<f64, Error> {
        Ok(as_number(costs.of_moves(self, &self.flat_moves(alg)?)?))
    }

    /// Returns the index and the cost of each of `algs`, the cheapest first. Those that cost the same
    /// keep their order.
    ///
    /// The errors are those of [`Puzzle::cost`], with the number of the sequence, from 1.
    ///
    /// ```
    /// let (cube, algs) = (twistle::Puzzle::cube(3)?, ["B U".parse()?, "R U".parse()?]);
    /// assert_eq!(cube.rank(&algs, &"B=3".parse()?)?, [(1, 2.0), (0, 4.0)]);
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn rank(&self, algs: &[Alg], costs: &Costs) -> Result<Vec<(usize, f64)>, Error> {
        let moves = |(alg, number): (&Alg, usize)| {
            self.flat_moves(alg).map_err(|error| error.within(format_args!("sequence {number}")))
        };
        costs.rank(self, algs.iter().zip(1..).map(moves))
    }
}

impl FromStr for Costs {
    type Err = Error;

    /// Reads `hands`, or a list.
    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().eq_ignore_ascii_case("hands") {
            return Ok(Self::hands());
        }
        Ok(Self { model: Model::Table(Table::parse(text)?) })
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.model {
            Model::Table(table) => table.fmt(f),
            Model::Hands(_) => f.write_str("hands"),
        }
    }
}

impl Serialize for Costs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Costs {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
