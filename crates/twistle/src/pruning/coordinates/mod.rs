//! Coordinates derived from any puzzle, and the table of their exact distances.
//!
//! A coordinate numbers some aspect of a state such that a move's effect depends on the number
//! alone (Kociemba). The goal is split into [factors](factor), a [`Layout`] deals those out to two
//! coordinates, and the table has a row for each symmetry class of one and a column for each value
//! of the other. Together they determine the goal's coloring, so the table prunes at least as well
//! as any perimeter.

mod coordinate;
mod factor;
mod layout;
mod symmetry;
mod table;

pub(crate) use factor::Cosets;
pub(crate) use layout::{Factors, Layout};
pub(crate) use table::{CoordinatePair, CoordinateTable};
