//! Converts between the facelet level and the cubie level, and validates the cube on the way.

use super::symbols::{odd_counts, shown, tally};
use crate::puzzle::{CubeShape, Face, Orbit, OrientedPiece, solvable};
use crate::{Error, ErrorCode, Puzzle, State};

/// Returns the color of each sticker, in the order of a sticker string.
pub(crate) fn sticker_colors(shape: &CubeShape, state: &State) -> Vec<Face> {
    colors(shape, state.slots())
}

pub(super) fn colors(shape: &CubeShape, slots: &[OrientedPiece]) -> Vec<Face> {
    homes(shape, slots).into_iter().map(|home| shape.face_of_sticker(home)).collect()
}

/// Returns where each sticker belongs. Places past the end of `slots` are solved.
pub(crate) fn homes(shape: &CubeShape, slots: &[OrientedPiece]) -> Vec<usize> {
    let mut homes: Vec<usize> = (0..6 * shape.size * shape.size).collect();
    for (&slot, stickers) in slots.iter().zip(&shape.stickers) {
        for (&sticker, home) in stickers.iter().zip(stickers_of(shape, slot)) {
            homes[sticker] = home;
        }
    }
    homes
}

/// Returns a piece's own stickers, in the order in which its place's stickers show them.
pub(super) fn stickers_of(shape: &CubeShape, slot: OrientedPiece) -> impl Iterator<Item = usize> {
    let own = &shape.stickers[usize::from(slot.piece)];
    let (start, end) = own.split_at(own.len() - usize::from(slot.twist) % own.len());
    end.iter().chain(start).copied()
}

/// Returns the state that has these colors, or says which pieces are invalid.
pub(super) fn state_of(
    puzzle: &Puzzle,
    shape: &CubeShape,
    colors: &[Face],
) -> Result<State, Error> {
    let cells = colors.iter().map(|&color| color as u8).collect();
    ColoredCube { puzzle, shape, palette: LETTERS.into(), cells }.state()
}

impl State {
    /// Returns this cube with its symbols standing for the faces that they do on `other`. Returns
    /// `None` if they already do, or the two are not the same cube in two orientations.
    pub(crate) fn in_scheme_of(&self, other: &Self) -> Option<Self> {
        let (own, others, shape) = (self.symbols()?, other.symbols()?, self.puzzle().cube_shape()?);
        let face = |symbol: &char| others.iter().position(|it| it.eq_ignore_ascii_case(symbol));
        let faces = own.iter().map(|it| Some(Face::ALL[face(it)?])).collect::<Option<Vec<_>>>()?;
        if faces == Face::ALL {
            return None;
        }
        let colors = sticker_colors(shape, self).into_iter().map(|color| faces[color as usize]);
        state_of(self.puzzle(), shape, &Vec::from_iter(colors)).ok()
    }
}

const LETTERS: [char; 6] = ['U', 'R', 'F', 'D', 'L', 'B'];

/// Stickers in six symbols, otherwise unchecked.
#[derive(Clone)]
pub(super) struct ColoredCube<'a> {
    puzzle: &'a Puzzle,
    shape: &'a CubeShape,
    /// The six symbols. Face letters come in the order of the faces.
    palette: Vec<char>,
    /// For each sticker, the index of its symbol.
    pub cells: Vec<u8>,
}

/// For each symbol, the face that it belongs on.
type Scheme = [Face; 6];

/// Why stickers are no cube. The message is built later, since a search for hints tries many.
enum InvalidCube {
    SameCenters(u8),
    NoScheme,
    Unknown(usize),
    /// The places where one piece is seen.
    Duplicate(Vec<usize>),
    Centers,
    Unsolvable(Error),
}

impl<'a> ColoredCube<'a> {
    /// Checks that `symbols`, which are as many as the stickers, are six colors in equal numbers.
    pub fn new(puzzle: &'a Puzzle, shape: &'a CubeShape, symbols: &[char]) -> Result<Self, Error> {
        let (each, counts) = (shape.size * shape.size, tally(symbols));
        if counts.values().any(|&count| count != each) {
            let found = odd_counts(symbols, each).unwrap_or_default();
            let message =
                format!("a cube has 6 colors with {each} stickers each, but the text has {found}");
            // The wrong sticker has a color that is too common, or is a stray symbol.
            let is_suspect = |count: usize| count > each || 2 * count < each;
            let suspects = (0..symbols.len()).filter(|&at| is_suspect(counts[&symbols[at]]));
            return Err(
                Error::new(ErrorCode::ColorCount, message).with_stickers(suspects.collect())
            );
        }
        let mut palette: Vec<char> = counts.into_keys().collect();
        palette.sort_by_cached_key(|symbol| Face::from_letter(symbol.to_ascii_uppercase()));
        let cell = |symbol| palette.iter().take_while(|&other| other != symbol).count() as u8;
        let cells = symbols.iter().map(cell).collect();
        Ok(Self { puzzle, shape, palette, cells })
    }

    pub fn state(&self) -> Result<State, Error> {
        let slots = self.assemble(&[]).map_err(|cause| self.describe(cause))?;
        Ok(State::new(self.puzzle, slots.into()).with_symbols(self.symbols()))
    }

    /// Returns the symbol of each face.
    fn symbols(&self) -> Option<[char; 6]> {
        let mut symbols = LETTERS;
        for (face, &symbol) in self.scheme().ok()?.into_iter().zip(&self.palette) {
            symbols[face as usize] = symbol;
        }
        Some(symbols)
    }

    /// Returns whether this is a solvable cube, looking first at orbits that are likely to fail.
    pub fn is_valid(&self, doubtful: &[&Orbit]) -> bool {
        self.assemble(doubtful).is_ok()
    }

    /// Returns the orbits whose pieces are not those of a cube.
    pub fn bad_orbits(&self) -> Vec<&'a Orbit> {
        let Ok(scheme) = self.scheme() else { return Vec::new() };
        let orbits = self.puzzle.layout().orbits.iter();
        orbits.filter(|orbit| self.pieces(orbit, scheme, &mut Vec::new()).is_err()).collect()
    }

    fn assemble(&self, doubtful: &[&Orbit]) -> Result<Vec<OrientedPiece>, InvalidCube> {
        let (scheme, mut slots) = (self.scheme()?, Vec::new());
        doubtful.iter().try_for_each(|orbit| self.pieces(orbit, scheme, &mut slots))?;
        slots.clear();
        let (constrained, free) = solvable::split_orbits(self.puzzle);
        constrained.iter().try_for_each(|orbit| self.pieces(orbit, scheme, &mut slots))?;
        let rotation = solvable::rotation_index(self.puzzle, &slots).ok_or(InvalidCube::Centers)?;
        solvable::check(self.puzzle, self.shape, &slots, rotation)
            .map_err(InvalidCube::Unsolvable)?;
        free.iter().try_for_each(|orbit| self.pieces(orbit, scheme, &mut slots))?;
        Ok(slots)
    }

    /// Returns the middle sticker of each face of an odd cube.
    fn centers(&self) -> [usize; 6] {
        let each = self.shape.size * self.shape.size;
        std::array::from_fn(|face| face * each + each / 2)
    }

    fn scheme(&self) -> Result<Scheme, InvalidCube> {
        if self.palette == LETTERS || self.palette == LETTERS.map(|c| c.to_ascii_lowercase()) {
            return Ok(Face::ALL);
        }
        let is_odd = self.shape.size % 2 == 1;
        let cells = match is_odd {
            true => self.centers().map(|center| self.cells[center]),
            false => self.cells_from_corners(),
        };
        let mut scheme = Face::ALL;
        for (at, (&cell, face)) in cells.iter().zip(Face::ALL).enumerate() {
            if cells[..at].contains(&cell) {
                return Err(if is_odd {
                    InvalidCube::SameCenters(cell)
                } else {
                    InvalidCube::NoScheme
                });
            }
            scheme[usize::from(cell)] = face;
        }
        Ok(scheme)
    }

    /// Takes the DBL corner to be home. Opposite each of its colors is the one that shares the
    /// fewest corners with it: none, on a real cube.
    fn cells_from_corners(&self) -> [u8; 6] {
        const DBL: usize = 6;
        let has = |corner: &[usize], cell| corner.iter().any(|&at| self.cells[at] == cell);
        let (corners, mut cells) = (&self.shape.stickers[..8], [0; 6]);
        for &sticker in &corners[DBL] {
            let (face, cell) = (self.shape.face_of_sticker(sticker), self.cells[sticker]);
            let meetings =
                |&other: &u8| corners.iter().filter(|it| has(it, cell) && has(it, other)).count();
            cells[face as usize] = cell;
            cells[face.opposite() as usize] = (0..6).min_by_key(meetings).unwrap_or(cell);
        }
        cells
    }

    /// Recognizes the pieces in one orbit's places, and appends them to `slots`.
    fn pieces(
        &self,
        orbit: &Orbit,
        scheme: Scheme,
        slots: &mut Vec<OrientedPiece>,
    ) -> Result<(), InvalidCube> {
        let (shape, classes) = (self.shape, &self.puzzle.classes()[orbit.places.clone()]);
        let start = slots.len();
        for place in orbit.places.clone() {
            let stickers = &shape.stickers[place];
            let seen = || stickers.iter().map(|&at| scheme[usize::from(self.cells[at])]);
            let twists = orbit.orientations.min(stickers.len() as u8);
            let mut real = classes.iter().flat_map(|class| {
                (0..twists).map(|twist| OrientedPiece { piece: class.representative, twist })
            });
            let fits = |&slot: &OrientedPiece| {
                stickers_of(shape, slot).map(|home| shape.face_of_sticker(home)).eq(seen())
            };
            slots.push(real.find(fits).ok_or(InvalidCube::Unknown(place))?);
        }
        let slots = &slots[start..];
        for slot in slots {
            let sightings =
                orbit.places.clone().zip(slots).filter(|(_, it)| it.piece == slot.piece);
            if sightings.clone().count()
                > classes.iter().filter(|it| it.representative == slot.piece).count()
            {
                return Err(InvalidCube::Duplicate(sightings.map(|(place, _)| place).collect()));
            }
        }
        Ok(())
    }

    fn describe(&self, cause: InvalidCube) -> Error {
        use ErrorCode::{DuplicatePiece, UnknownPiece};
        let (layout, stickers) = (self.puzzle.layout(), &self.shape.stickers);
        let symbol = |cell: u8| shown(self.palette[usize::from(cell)]);
        let spell = |at: &[usize]| at.iter().map(|&at| symbol(self.cells[at])).collect::<String>();
        // On a big cube many places have one label.
        let name = |place: usize| match layout.orbit_of(place).orientations {
            1 => format!("sticker {}", sticker_name(self.shape, stickers[place][0])),
            _ => layout.labels[place].clone(),
        };
        let piece = |at: usize| (&layout.orbit_of(at).noun, spell(&stickers[at]));
        let (code, message, invalid) = match cause {
            InvalidCube::Unsolvable(error) => return error,
            InvalidCube::SameCenters(cell) => {
                let same: Vec<usize> =
                    self.centers().into_iter().filter(|&at| self.cells[at] == cell).collect();
                let [a, b] = [0, 1].map(|k| self.shape.face_of_sticker(same[k]).name());
                let color = symbol(cell);
                (DuplicatePiece, format!("the centers of {a} and {b} are both {color}"), same)
            }
            InvalidCube::NoScheme => {
                let message = "the corners do not show three pairs of opposite colors";
                (UnknownPiece, message.into(), stickers[..8].concat())
            }
            InvalidCube::Centers => {
                let order = spell(&self.centers());
                let message =
                    format!("no orientation of a cube has the centers in the order {order}");
                (UnknownPiece, message, self.centers().into())
            }
            InvalidCube::Unknown(at) => {
                let (noun, colors) = piece(at);
                let message = format!("no {noun} has the colors {colors}, seen at {}", name(at));
                (UnknownPiece, message, stickers[at].clone())
            }
            InvalidCube::Duplicate(places) => {
                let (noun, colors) = piece(places[0]);
                let names = places.iter().map(|&at| name(at)).collect::<Vec<_>>().join(" and ");
                let message =
                    format!("the {noun} with the colors {colors} is seen too often: at {names}");
                (
                    DuplicatePiece,
                    message,
                    places.iter().flat_map(|&at| stickers[at].clone()).collect(),
                )
            }
        };
        Error::new(code, message).with_stickers(invalid)
    }
}

/// Returns a name such as `R1`: the face, and the sticker's number on it from 1.
pub(super) fn sticker_name(shape: &CubeShape, sticker: usize) -> String {
    format!("{}{}", shape.face_of_sticker(sticker).name(), sticker % (shape.size * shape.size) + 1)
}
