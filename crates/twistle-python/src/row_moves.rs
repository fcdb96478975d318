//! Moves applied to the rows of an array, without making a state of each.

use std::collections::HashMap;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use twistle::{Puzzle, Transform};

const COLORS: u8 = 6;

/// Some sequences, as what they do to a row.
#[pyclass(frozen, module = "twistle._native")]
pub struct RowMoves(Form);

enum Form {
    Stickers {
        width: usize,
        /// For each sequence, the stickers that it changes, each with its source. A face turn
        /// leaves most alone.
        changes: Vec<Vec<[u32; 2]>>,
    },
    Pieces {
        /// For each sequence and place, its source and the twist that is gained.
        steps: Vec<Vec<(u32, u16)>>,
        /// For each place, its orbit.
        orbits: Vec<usize>,
        /// For each orbit and piece, the orientations that show, or 0 if the piece is of another orbit.
        shown: Vec<Vec<u16>>,
    },
}

impl RowMoves {
    pub fn of_stickers(puzzle: &Puzzle, transforms: &[Transform]) -> Self {
        let sources: Vec<_> = transforms.iter().map(|it| puzzle.sticker_sources(it)).collect();
        let changes = |sources: &Vec<u32>| {
            (0..)
                .zip(sources)
                .filter(|&(to, &from)| to != from)
                .map(|(to, &from)| [to, from])
                .collect()
        };
        let width = sources.first().map_or(1, Vec::len);
        Self(Form::Stickers { width, changes: sources.iter().map(changes).collect() })
    }

    /// A row numbers a piece by a place whose label in `labels` it has.
    pub fn of_pieces(puzzle: &Puzzle, transforms: &[Transform], labels: &[String]) -> Self {
        let step = |transform: &Transform| {
            let sources = transform.permutation().into_iter().map(|source| source as u32);
            sources.zip(transform.twists().into_iter().map(u16::from)).collect()
        };
        let (visible, mut orbits, mut shown) =
            (puzzle.visible_orientations(), Vec::new(), Vec::new());
        for orbit in puzzle.orbits() {
            let own: HashMap<_, _> = orbit.places().map(|at| (&labels[at], visible[at])).collect();
            orbits.resize(orbit.places().end, shown.len());
            shown.push(labels.iter().map(|it| own.get(it).copied().unwrap_or(0).into()).collect());
        }
        Self(Form::Pieces { steps: transforms.iter().map(step).collect(), orbits, shown })
    }
}

impl Form {
    /// Returns `None` if an entry is out of range.
    fn apply(
        &self,
        rows: &[u8],
        mut choices: impl Iterator<Item = usize>,
        out: &mut [u8],
    ) -> Option<()> {
        match self {
            &Self::Stickers { width, ref changes } => {
                (rows.iter().fold(0, |most, &color| color.max(most)) < COLORS).then_some(())?;
                out.copy_from_slice(rows);
                for (row, out) in rows.chunks_exact(width).zip(out.chunks_exact_mut(width)) {
                    for &[to, from] in changes.get(choices.next()?)? {
                        out[to as usize] = row[from as usize];
                    }
                }
            }
            Self::Pieces { steps, orbits, shown } => {
                let (rows, out) = (rows.as_chunks::<4>().0, out.as_chunks_mut::<4>().0);
                for (row, out) in
                    rows.chunks_exact(orbits.len()).zip(out.chunks_exact_mut(orbits.len()))
                {
                    for ((new, &(from, gained)), &orbit) in
                        out.iter_mut().zip(steps.get(choices.next()?)?).zip(orbits)
                    {
                        let [a, b, c, d] = row[from as usize];
                        let shown = *shown[orbit].get(usize::from(u16::from_ne_bytes([a, b])))?;
                        let twist = u32::from(u16::from_ne_bytes([c, d])) + u32::from(gained);
                        let twist = if twist < shown.into() {
                            twist
                        } else {
                            twist.checked_rem(shown.into())?
                        };
                        let [c, d] = (twist as u16).to_ne_bytes();
                        *new = [a, b, c, d];
                    }
                }
            }
        }
        Some(())
    }
}

#[pymethods]
impl RowMoves {
    /// Returns the rows, each after the sequence that its 32 bits in `choices` name, or after the
    /// first. Returns `None` if an entry is out of range.
    fn apply<'py>(
        &self,
        py: Python<'py>,
        rows: &[u8],
        choices: Option<&[u8]>,
    ) -> PyResult<Option<Bound<'py, PyByteArray>>> {
        let mut ending = None;
        let out = PyByteArray::new_with(py, rows.len(), |out| {
            ending = match choices.map(|bytes| bytes.as_chunks::<4>().0) {
                Some(choices) => self.0.apply(
                    rows,
                    choices.iter().map(|&it| u32::from_ne_bytes(it) as usize),
                    out,
                ),
                None => self.0.apply(rows, std::iter::repeat(0), out),
            };
            Ok(())
        })?;
        Ok(ending.map(|()| out))
    }
}
