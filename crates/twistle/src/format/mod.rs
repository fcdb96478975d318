//! States as text. Each format converts to and from the model, never to another format.

mod bitboard;
mod cubies;
mod cycles;
mod doubts;
mod facelets;
mod generators;
mod geometry;
mod hints;
pub(crate) mod json;
mod kpuzzle;
mod labels;
mod mask;
mod net;
mod nissy;
mod note;
mod numbers;
mod order;
mod pieces;
mod reader;
mod recognize;
mod reid;
mod speffz;
mod stickers;
pub(crate) mod symbols;

use std::fmt;

use crate::names::named;
use crate::notation::plain;
use crate::puzzle::{CubeShape, solvable};
use crate::{Error, ErrorCode, Puzzle, State, definition};

use cubies::Cubies;
pub use generators::ExportFormat;
pub(crate) use mask::read_mask;
pub use note::{Note, Noted};
pub(crate) use pieces::{homes as sticker_homes, sticker_colors};
pub use reader::Reader;

/// A way to write a state. `docs/formats.md` defines each one exactly.
///
/// ```
/// use twistle::{Format, Puzzle};
///
/// let state = Puzzle::cube(3)?.parse_state("R")?;
/// let format: Format = "nissy".parse()?;
/// assert_eq!(state.write(format)?.value(), "WBCVEILH=ABCDIFGLHJKE=A");
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A scramble: moves applied to the solved puzzle.
    Moves,
    /// On a cube, its 6N² stickers in any six symbols: faces U R F D L B, each row by row. On any
    /// other puzzle, the labels of its pieces in the order of the places.
    Facelets,
    /// A cube's faces unfolded as a cross.
    Net,
    /// The 3x3x3's twenty pieces as words: `UF UR UB ...`.
    Reid,
    /// JSON with the 3x3x3's `cp`, `co`, `ep` and `eo` in Kociemba's numbering, and its `holding`.
    Cubies,
    /// Cube Explorer's corner permutation, twist, edge permutation and flip, as four integers.
    Coordinates,
    /// A permutation of the 3x3x3's 48 moving stickers, in GAP's notation and numbering.
    Cycles,
    /// The 3x3x3 as six 64-bit words in hex, one for each face's ring of stickers.
    Bitboard,
    /// JSON with the position and color of each sticker of a cube.
    Geometry,
    /// One integer below 43,252,003,274,489,856,000, the number of states of the 3x3x3.
    Rank,
    /// The rank and the cube's orientation, as nine bytes in hex.
    Packed,
    /// nissy's cube string.
    Nissy,
    /// A blindfold memo in Speffz letters, as vcube reads it.
    Speffz,
    /// A cubing.js pattern. For a puzzle that is not a cube, a twsearch scramble block is read too.
    Kpuzzle,
    /// The color of each sticker, face by face: `U = white white red ...`. A puzzle without faces
    /// has its labels.
    Stickers,
}

named!(Format, "format", {
    Moves = "moves": "A scramble",
    Facelets = "facelets": "A cube's stickers, faces URFDLB, or another puzzle's labels",
    Net = "net": "A cube's faces unfolded as a cross",
    Reid = "reid": "The pieces as words: UF UR UB ...",
    Cubies = "cubies": "JSON with cp, co, ep and eo in Kociemba's numbering",
    Coordinates = "coordinates": "Cube Explorer's four integers",
    Cycles = "cycles": "A permutation of 48 stickers, as GAP writes it",
    Bitboard = "bitboard": "Six 64-bit words in hex",
    Geometry = "geometry": "JSON with the position and color of each sticker",
    Rank = "rank": "One integer",
    Packed = "packed": "The rank and the orientation, as nine bytes in hex",
    Nissy = "nissy": "nissy's cube string",
    Speffz = "speffz": "A blindfold memo in Speffz letters",
    Kpuzzle = "kpuzzle": "A cubing.js pattern",
    Stickers = "stickers": "Colors face by face, on every built-in puzzle",
});

impl Format {
    /// Returns whether this format is for states of `puzzle`.
    pub fn fits(self, puzzle: &Puzzle) -> bool {
        match self {
            Self::Moves | Self::Facelets | Self::Kpuzzle | Self::Stickers => true,
            Self::Net | Self::Geometry => puzzle.cube_shape().is_some(),
            _ => puzzle.cube_shape().is_some_and(|shape| shape.size == 3),
        }
    }

    /// Refuses a puzzle that this format is not for, and returns its shape if it is a cube.
    fn shape_of(self, puzzle: &Puzzle) -> Result<Option<&CubeShape>, Error> {
        if self.fits(puzzle) {
            return Ok(puzzle.cube_shape());
        }
        let others = Self::list(|format| format.fits(puzzle));
        let message = format!("the {self} format is not for {}, which has {others}", puzzle.name());
        Err(Error::new(ErrorCode::Unsupported, message))
    }

    fn list(wanted: impl Fn(Self) -> bool) -> String {
        let names = Self::ALL.iter().filter(|&&format| wanted(format)).map(|format| format.name());
        names.collect::<Vec<_>>().join(", ")
    }

    fn keeps_orientation(self) -> bool {
        use Format::{Bitboard, Coordinates, Cycles, Rank, Reid, Speffz};
        !matches!(self, Reid | Coordinates | Cycles | Bitboard | Rank | Speffz)
    }

    fn keeps_center_twists(self) -> bool {
        matches!(self, Self::Moves | Self::Kpuzzle)
    }
}

impl Puzzle {
    /// Reads a state, recognizing its [`Format`]. `solved` and empty text are the solved state.
    ///
    /// Text that is nearly the right number of stickers is taken for stickers, so that one too
    /// few is an error and not a scramble. A cube that no turns can solve is refused. A [`Reader`]
    /// has options, and gives notes.
    ///
    /// ```
    /// let cube = twistle::Puzzle::cube(3)?;
    /// let stickers = "UUFUUFUUF RRRRRRRRR FFDFFDFFD DDBDDBDDB LLLLLLLLL UBBUBBUBB";
    /// assert_eq!(cube.parse_state(stickers)?, cube.parse_state("R")?);
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn parse_state(&self, text: &str) -> Result<State, Error> {
        Reader::new().state(self, text).map(Noted::into_value)
    }

    /// Reads a state in a given format. `solved` and empty text are the solved state.
    pub fn parse_state_as(&self, text: &str, format: Format) -> Result<State, Error> {
        Reader::new().format(format).state(self, text).map(Noted::into_value)
    }
}

impl State {
    /// Returns this state in `format`, with a note for anything that the format cannot hold.
    ///
    /// The errors are a format that does not [fit](Format::fits) the puzzle, and
    /// [`Format::Moves`], which takes a search: see
    /// [`Solver::scramble_for`](crate::Solver::scramble_for).
    ///
    /// ```
    /// use twistle::{Format, Note, Puzzle};
    ///
    /// let rank = Puzzle::cube(3)?.parse_state("y")?.write(Format::Rank)?;
    /// assert_eq!((rank.value().as_str(), rank.notes()), ("0", &[Note::HoldingLost][..]));
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn write(&self, format: Format) -> Result<Noted<String>, Error> {
        let shape = format.shape_of(self.puzzle())?;
        let cubies = || Cubies::of(self);
        let text = match (format, shape) {
            (Format::Moves, _) => {
                let message = "only a solver can write a state as moves";
                return Err(Error::new(ErrorCode::Unsupported, message));
            }
            (Format::Stickers, _) => stickers::write(self),
            (Format::Kpuzzle, None) => definition::write_pattern(self),
            (Format::Facelets, _) | (_, None) => self.to_string(),
            (Format::Kpuzzle, Some(shape)) => kpuzzle::write(shape, self),
            (Format::Net, Some(shape)) => net::write(shape, self),
            (Format::Geometry, Some(shape)) => geometry::write(shape, self),
            (Format::Reid, Some(shape)) => reid::write(shape, &cubies()),
            (Format::Cycles, Some(shape)) => cycles::write(shape, &cubies()),
            (Format::Bitboard, Some(shape)) => bitboard::write(shape, &cubies()),
            (Format::Speffz, Some(shape)) => speffz::write(shape, &cubies()),
            (Format::Cubies, _) => cubies::write(&cubies()),
            (Format::Coordinates, _) => numbers::write_coordinates(&cubies()),
            (Format::Rank, _) => numbers::rank(&cubies()).to_string(),
            (Format::Packed, _) => numbers::write_packed(&cubies()),
            (Format::Nissy, _) => nissy::write(&cubies()),
        };
        let loses_orientation = !format.keeps_orientation() && cubies().orientation != 0;
        let loses_centers = !format.keeps_center_twists() && solvable::is_picture(self.puzzle());
        let notes = [(loses_orientation, Note::HoldingLost), (loses_centers, Note::CentersLost)];
        Ok(Noted::new(text, notes))
    }
}

/// Writes the state as [`Format::Facelets`]. Stickers do not show the orientation of a center.
impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self.puzzle().cube_shape() {
            Some(shape) => facelets::write(shape, self),
            None => labels::write(self),
        })
    }
}

fn syntax(message: impl fmt::Display) -> Error {
    Error::new(ErrorCode::Syntax, message)
}

/// Returns the start of a user's word, for a message.
fn brief(word: &str) -> String {
    const MOST: usize = 32;
    match word.char_indices().nth(MOST) {
        Some((end, _)) => format!("{:?}...", &word[..end]),
        None => format!("{word:?}"),
    }
}

/// Returns the words of `text`, which blanks, commas or semicolons separate.
fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator = |c| matches!(plain(c), ' ' | '\n' | ',' | ';');
    text.split(is_separator).filter(|word| !word.is_empty())
}
