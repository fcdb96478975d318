//! What twsearch's files and KPuzzle JSON share: rows of numbers, two or three for each orbit.

use std::collections::HashMap;
use std::sync::Arc;

use super::text::{Text, quoted};
use crate::puzzle::{Entry, Layout, Numbering, OrientedPiece, PieceClass};
use crate::{Error, ErrorCode, Transform};

/// An orbit as it is declared.
pub(super) struct Set<'a> {
    pub at: &'a str,
    pub name: String,
    pub size: u16,
    pub orientations: u16,
}

/// A number for each place of an orbit; `None` is a `?`.
pub(super) struct Row<'a> {
    pub at: &'a str,
    pub values: Vec<Option<u16>>,
}

/// What a state or a move says of one orbit.
pub(super) struct Listing<'a> {
    pub at: &'a str,
    pub orbit: String,
    pub pieces: Row<'a>,
    pub twists: Option<Row<'a>>,
    /// KPuzzle's `orientationMod`.
    pub moduli: Option<Row<'a>>,
}

/// A state or a move.
pub(super) struct Block<'a> {
    pub text: Text<'a>,
    pub listings: Vec<Listing<'a>>,
    /// The number of the first piece: 1 after twsearch's old keywords, else 0.
    pub first: u16,
}

/// One place of a listing.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    /// Counted from 0.
    pub number: Option<u16>,
    pub twist: u8,
    /// The twist is known modulo this.
    pub modulus: u8,
}

/// The pieces of a puzzle, read from its solved state.
pub(super) struct Pieces {
    pub layout: Layout,
    pub classes: Vec<PieceClass>,
    pub numberings: Vec<Numbering>,
}

impl<'a> Block<'a> {
    /// Returns each orbit's listing, if there is one.
    pub fn by_orbit(&self, names: &[&str]) -> Result<Vec<Option<&Listing<'a>>>, Error> {
        let indexes: HashMap<&str, usize> = names.iter().copied().zip(0..).collect();
        let mut found = vec![None; names.len()];
        for listing in &self.listings {
            let name = quoted(&listing.orbit);
            let Some(&index) = indexes.get(listing.orbit.as_str()) else {
                let message = format!("there is no orbit {name}, only {}", names.join(", "));
                return Err(self.text.error(listing.at, message));
            };
            if found[index].replace(listing).is_some() {
                return Err(self.text.error(listing.at, format!("{name} is listed twice")));
            }
        }
        Ok(found)
    }

    /// Returns the places of `listing`, which must fit an orbit of this size.
    pub fn cells(&self, listing: &Listing, size: usize, turns: u8) -> Result<Vec<Cell>, Error> {
        let Listing { orbit, pieces, twists, moduli, .. } = listing;
        for row in [Some(pieces), twists.as_ref(), moduli.as_ref()].into_iter().flatten() {
            if row.values.len() != size {
                let found = row.values.len();
                let message = format!("{orbit} has {size} places, but this row has {found}");
                let in_state = self.text.code != ErrorCode::Definition;
                let code = if in_state { ErrorCode::StickerCount } else { self.text.code };
                return Err(self.text.error_with_code(code, row.at, message));
            }
        }
        let cell = |index: usize| {
            let mut cell = Cell { number: pieces.values[index], twist: 0, modulus: turns };
            if let Some(number) = &mut cell.number {
                *number = number.checked_sub(self.first).ok_or_else(|| {
                    self.text.error(pieces.at, "after this keyword, pieces are numbered from 1")
                })?;
            }
            match moduli.as_ref().map(|row| (row, row.values[index].unwrap_or(1))) {
                None | Some((_, 0)) => {}
                Some((_, n)) if u16::from(turns) % n == 0 => cell.modulus = n as u8,
                Some((row, n)) => {
                    let message = format!("{n} does not divide {orbit}'s {turns} orientations");
                    return Err(self.text.error(row.at, message));
                }
            }
            match twists.as_ref().map(|row| (row, row.values[index])) {
                None => {}
                Some((_, None)) => cell.modulus = 1,
                Some((_, Some(n))) if n < turns.into() => cell.twist = n as u8 % cell.modulus,
                Some((row, Some(n))) => {
                    let last = turns - 1;
                    let message = format!("{orbit}'s orientations go from 0 to {last}, not {n}");
                    return Err(self.text.error(row.at, message));
                }
            }
            Ok(cell)
        };
        (0..size).map(cell).collect()
    }

    /// Reads this block as the solved state of a puzzle with these orbits.
    pub fn solved(&self, sets: &[Set]) -> Result<Pieces, Error> {
        check(self.text, sets)?;
        let names: Vec<&str> = sets.iter().map(|set| set.name.as_str()).collect();
        let (mut layout, mut classes, mut numberings) = (Layout::default(), vec![], vec![]);
        for (set, listing) in sets.iter().zip(self.by_orbit(&names)?) {
            let orientations = set.orientations as u8;
            let home = |number| Cell { number: Some(number), twist: 0, modulus: orientations };
            let cells = match listing {
                Some(listing) => self.cells(listing, set.size.into(), orientations)?,
                None => (0..set.size).map(home).collect(),
            };
            let error = |why| self.text.error(listing.map_or(set.at, |it| it.pieces.at), why);
            let (mut entries, mut first_classes) = (Vec::new(), HashMap::new());
            for (cell, place) in cells.into_iter().zip(layout.len()..) {
                let number = cell.number.ok_or_else(|| {
                    error("a solved state has no ? for a piece; give such pieces one number")
                })?;
                let class = PieceClass { representative: place as u16, orientations: cell.modulus };
                let class = *first_classes.entry(number).or_insert(class);
                if class.orientations != cell.modulus {
                    return Err(error("identical pieces must hide their orientations alike"));
                }
                classes.push(class);
                entries.push(Entry { place, number, zero: cell.twist });
            }
            let labels = entries.iter().map(|entry| (entry.number + self.first).to_string());
            layout.push_orbit(&noun(&set.name), labels.collect(), orientations);
            numberings.push(Numbering { name: set.name.clone(), orientations, entries });
        }
        Ok(Pieces { layout, classes, numberings })
    }

    /// Takes the twists out of a move's sets that have one orientation, and returns their places.
    /// ksolve's files mark a center that turns so.
    pub fn take_pivots(&mut self, of: &[Numbering]) -> Vec<usize> {
        let mut pivots = Vec::new();
        for listing in &mut self.listings {
            let orbit = of.iter().find(|it| it.name == listing.orbit && it.orientations == 1);
            let Some((orbit, twists)) = orbit.zip(listing.twists.as_mut()) else { continue };
            for (entry, twist) in orbit.entries.iter().zip(&mut twists.values) {
                if let Some(twist @ 1..) = twist {
                    pivots.push(entry.place);
                    *twist = 0;
                }
            }
        }
        pivots
    }

    /// Reads this block as a move. After twsearch's old keyword, a twist is listed under the place
    /// that the piece comes from.
    pub fn transform(&self, layout: &Arc<Layout>, of: &[Numbering]) -> Result<Transform, Error> {
        let names: Vec<&str> = of.iter().map(|orbit| orbit.name.as_str()).collect();
        let mut transform = Transform::identity(layout);
        for (orbit, listing) in of.iter().zip(self.by_orbit(&names)?) {
            let Some(listing) = listing else { continue };
            let (size, turns) = (orbit.entries.len(), orbit.orientations);
            let mut rows = [Some(&listing.pieces), listing.twists.as_ref()].into_iter().flatten();
            if let Some(row) = rows.find(|row| row.values.contains(&None)) {
                return Err(self.text.error(row.at, "a move has no ?"));
            }
            let cells = self.cells(listing, size, turns)?;
            let mut taken = vec![false; size];
            for (cell, to) in cells.iter().zip(&orbit.entries) {
                let source = usize::from(cell.number.expect("there is no ?"));
                if source >= size || std::mem::replace(&mut taken[source], true) {
                    let (first, name) = (usize::from(self.first), &orbit.name);
                    let why = if source >= size { "is beyond that" } else { "occurs twice" };
                    let (last, number) = (first + size - 1, first + source);
                    let message =
                        format!("a move lists {name}'s places {first} to {last}; {number} {why}");
                    return Err(self.text.error(listing.pieces.at, message));
                }
                let from = orbit.entries[source];
                let twist = if self.first == 1 { cells[source].twist } else { cell.twist };
                let slot =
                    OrientedPiece { piece: from.place as u16, twist }.twisted(from.zero, turns);
                transform.slots[to.place] = slot.twisted((turns - to.zero) % turns, turns);
            }
        }
        Ok(transform)
    }
}

fn check(text: Text, sets: &[Set]) -> Result<(), Error> {
    let (mut places, mut names) = (0, std::collections::HashSet::new());
    for set in sets {
        places += usize::from(set.size);
        let message = if set.name.is_empty() || set.name.contains(char::is_control) {
            format!("{} cannot name an orbit", quoted(&set.name))
        } else if !names.insert(&set.name) {
            format!("two orbits are named {}", quoted(&set.name))
        } else if set.size == 0 || !(1..=255).contains(&set.orientations) {
            "an orbit needs at least one piece, and 1 to 255 orientations".into()
        } else if places > Layout::MAX_PLACES {
            format!("a puzzle may have at most {} places", Layout::MAX_PLACES)
        } else {
            continue;
        };
        return Err(text.error(set.at, message));
    }
    Ok(())
}

/// Returns what one piece of an orbit is called: `edge` for `EDGES`, and `P piece` for `P`.
fn noun(orbit: &str) -> String {
    let word = orbit.to_lowercase();
    match word.strip_suffix('s').unwrap_or(&word) {
        noun @ ("corner" | "edge" | "center" | "wing" | "tip" | "tile" | "bead") => noun.into(),
        _ => format!("{orbit} piece"),
    }
}
