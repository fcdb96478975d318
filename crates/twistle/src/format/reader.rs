//! [`Reader`]: the options for reading moves and states, and the dispatch to each format.

use super::recognize::unwrapped;
use super::symbols::FaceOrder;
use super::{
    Format, Note, Noted, bitboard, cubies, cycles, doubts, facelets, geometry, kpuzzle, labels,
    nissy, numbers, reid, speffz, stickers, syntax,
};
use crate::notation::{self, Dialect, MAX_BYTES, Node, trim, without_label};
use crate::puzzle::{Face, solvable};
use crate::{Alg, Error, ErrorCode, Lowercase, Puzzle, State, definition};

/// How to read moves and states.
///
/// ```
/// use twistle::{Lowercase, Note, Puzzle, Reader};
///
/// let cube = Puzzle::cube(3)?;
/// assert_eq!(Reader::new().alg(&cube, "r u")?.notes(), [Note::AllLowercase]);
///
/// let reader = Reader::new().lowercase(Lowercase::Face).niss(true);
/// assert_eq!(reader.state(&cube, "(f) r u")?.into_value(), cube.parse_state("R U F'")?);
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    lowercase: Option<Lowercase>,
    niss: bool,
    pub(super) format: Option<Format>,
    pub(super) face_order: FaceOrder,
}

impl Reader {
    /// Returns a reader that reads as [`Puzzle::parse_alg`] and [`Puzzle::parse_state`] do.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what `r` means on a cube. Until this is said it is `Rw`, with a note if every move is
    /// in lower case.
    pub fn lowercase(self, meaning: Lowercase) -> Self {
        Self { lowercase: Some(meaning), ..self }
    }

    /// Says whether round brackets hold moves on the inverse. `^( )` always does.
    pub fn niss(self, niss: bool) -> Self {
        Self { niss, ..self }
    }

    /// Reads every state in this format. Until this is said, the format is recognized.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Says in which order a sticker string has its faces, such as `ULFRBD`. The default is
    /// `URFDLB`. The error is text that does not name each face once.
    pub fn face_order(self, faces: &str) -> Result<Self, Error> {
        Ok(Self { face_order: faces.parse()?, ..self })
    }

    /// Reads moves, or the link that holds them. A note names any likely second reading.
    pub fn alg(&self, puzzle: &Puzzle, text: &str) -> Result<Noted<Alg>, Error> {
        let lowercase = self.lowercase.unwrap_or_default();
        let alg =
            notation::parse(text, Dialect { lowercase, niss: self.niss, ..puzzle.dialect() })?;
        if notation::is_link(text) {
            return Ok(Noted::new(alg, [(notation::ends_at_setup(text), Note::LinkEndsAtSetup)]));
        }
        let mut notes = Vec::new();
        if self.lowercase.is_none()
            && puzzle.cube_shape().is_some()
            && lowercase_faces(&alg).is_some_and(|faces| faces > 0)
        {
            notes.push(Note::AllLowercase);
        }
        notes.extend(doubts::find(puzzle, text, &alg, self.format == Some(Format::Moves))?);
        Ok(Noted::with_notes(alg, notes))
    }

    /// Reads a partial solution into its normal moves, and those that its round brackets make on
    /// the inverse.
    pub(crate) fn sides(&self, puzzle: &Puzzle, text: &str) -> Result<(Alg, Alg), Error> {
        check_length(text)?;
        let lowercase = self.lowercase.unwrap_or_default();
        let dialect = Dialect { lowercase, niss: true, ..puzzle.dialect() };
        let (normal, undone) = notation::sides(text, dialect)?;
        Ok((normal, puzzle.invert(&undone)?))
    }

    /// Returns the format in which [`Reader::state`] reads `text`.
    pub fn format_of(&self, puzzle: &Puzzle, text: &str) -> Format {
        self.format.unwrap_or_else(|| puzzle.recognize(text))
    }

    /// Reads a state. `solved` and empty text are the solved state in any format.
    pub fn state(&self, puzzle: &Puzzle, text: &str) -> Result<Noted<State>, Error> {
        check_length(text)?;
        if trim(text).is_empty() || is_solved_word(text) {
            return Ok(Noted::new(puzzle.solved(), []));
        }
        let format = self.format_of(puzzle, text);
        self.read(puzzle, text, format).map_err(|error| match self.format {
            None => self.suggest_format(error, puzzle, text, format),
            Some(_) => error,
        })
    }

    fn read(&self, puzzle: &Puzzle, text: &str, format: Format) -> Result<Noted<State>, Error> {
        let shape = format.shape_of(puzzle)?;
        if !format.keeps_center_twists() && solvable::is_picture(puzzle) {
            return Err(solvable::unknown_centers());
        }
        let bare = (format != Format::Moves).then(|| unwrapped(puzzle, text));
        let text = bare.as_deref().unwrap_or(text);
        let state = match (format, shape) {
            (Format::Moves, _) => {
                let alg = self.alg(puzzle, text)?;
                let state = puzzle.solved().play(alg.value())?;
                let state = state.with_scramble_length(alg.value().length());
                let has_inverse = (self.niss || text.contains("^("))
                    && text.contains('(')
                    && !notation::is_link(text);
                return Ok(alg.with(state).and(has_inverse, Note::InverseInState));
            }
            (Format::Kpuzzle, None) => definition::read_state(puzzle, text).unwrap_or_else(|| {
                Err(syntax("this is neither a KPuzzle pattern nor a twsearch scramble block"))
            }),
            (Format::Stickers, _) => stickers::read(puzzle, text),
            (_, None) => labels::read(puzzle, text),
            (Format::Facelets | Format::Net, Some(shape)) => {
                facelets::read(puzzle, shape, text, format, self.face_order)
            }
            (Format::Kpuzzle, Some(shape)) => kpuzzle::read(puzzle, shape, text),
            (Format::Geometry, Some(shape)) => geometry::read(puzzle, shape, text),
            (Format::Reid, Some(shape)) => reid::read(puzzle, shape, text),
            (Format::Cycles, Some(shape)) => cycles::read(puzzle, shape, text),
            (Format::Bitboard, Some(shape)) => bitboard::read(puzzle, shape, text),
            (Format::Speffz, Some(shape)) => speffz::read(puzzle, shape, text),
            (Format::Cubies, Some(shape)) => cubies::read(text)?.state(puzzle, shape),
            (Format::Nissy, Some(shape)) => nissy::read(text)?.state(puzzle, shape),
            (Format::Rank, Some(shape)) => numbers::read_rank(text)?.state(puzzle, shape),
            (Format::Packed, Some(shape)) => numbers::read_packed(text)?.state(puzzle, shape),
            (Format::Coordinates, Some(shape)) => {
                numbers::read_coordinates(text)?.state(puzzle, shape)
            }
        };
        let state = state?;
        solvable::check_listed(&state)?;
        Ok(Noted::new(state, []))
    }

    /// Adds to `error` a format that is never recognized in such text, but in which it is valid.
    fn suggest_format(&self, error: Error, puzzle: &Puzzle, text: &str, tried: Format) -> Error {
        let is_spaced = || text.split_whitespace().all(|word| word.chars().count() == 1);
        let candidates: &[Format] = match tried {
            Format::Facelets if is_spaced() || facelets::has_odd_faces(puzzle, text) => {
                &[Format::Moves]
            }
            Format::Moves if trim(text).contains(' ') => &[Format::Coordinates],
            Format::Moves => &[Format::Rank, Format::Packed, Format::Speffz],
            _ => &[],
        };
        match candidates.iter().find(|&&format| self.read(puzzle, text, format).is_ok()) {
            Some(format) => {
                error.advising(format!("to read this as {format}, add --format {format}"))
            }
            None => error,
        }
    }
}

pub(super) fn is_solved_word(text: &str) -> bool {
    trim(&without_label(text)).eq_ignore_ascii_case("solved")
}

pub(super) fn check_length(text: &str) -> Result<(), Error> {
    if text.len() <= MAX_BYTES {
        return Ok(());
    }
    Err(Error::new(ErrorCode::TooLarge, format!("a state is limited to {} MiB", MAX_BYTES >> 20)))
}

/// Counts the moves that are a lower-case face letter. Returns `None` if any move has a capital.
fn lowercase_faces(alg: &Alg) -> Option<usize> {
    let count = |node: &Node| match node {
        Node::Group(group) => group.operands().map(lowercase_faces).sum(),
        Node::Move(step) => {
            let letter = step.family.chars().next().filter(char::is_ascii_lowercase)?;
            Some(usize::from(Face::from_letter(letter.to_ascii_uppercase()).is_some()))
        }
    };
    alg.nodes.iter().map(count).sum()
}
