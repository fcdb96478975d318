//! Work on a sequence as it is written: expand, invert, simplify, mirror and count.

mod commutator;
mod count;
mod expand;
mod mirror;
mod simplify;
mod words;

pub(crate) use commutator::Commutator;
pub use count::{CountMetric, Counts};
pub use mirror::Slice;
pub(crate) use words::{Alphabet, Letter};
