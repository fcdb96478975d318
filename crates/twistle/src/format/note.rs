//! Notes: warnings that go with a result, such as a second possible reading of the input.

use std::fmt;

/// Something worth telling the user. Its [`Display`](fmt::Display) form is one sentence, which may
/// be reworded in any release.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Note {
    /// Every move was in lower case, and was read as a wide move.
    AllLowercase,
    /// The format cannot keep the cube's orientation, so it was turned to have U on top, F in front.
    HoldingLost,
    /// The format cannot keep the orientations of a picture cube's centers.
    CentersLost,
    /// Among spaced moves, a word such as `UR` was read as several moves. Other programs have it as one.
    JoinedMoves,
    /// That word is a slice move of Superset ENG, such as `MR`.
    SupersetSlices,
    /// That word is a megaminx's `FR` or `FL`, which other programs have as a face.
    MegaminxFaces,
    /// Words such as `UFR UBR` were read as face turns, though they also name pieces.
    PieceNames,
    /// A long run of face letters was read as moves, though it looks like stickers.
    BareLetters,
    /// Text such as `b'R U'` was read as moves from `b'` on, though it looks like Python's bytes.
    BytesLiteral,
    /// A link was read as its setup and then its alg, though its site ends the alg at the setup.
    LinkEndsAtSetup,
    /// A mask leaves no sticker of the picture colored.
    AllGrey,
    /// A state had moves on the inverse, which were undone at its end and are not premoves.
    InverseInState,
}

impl Note {
    /// Returns the name that the command's JSON uses, such as `holding-lost`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::AllLowercase => "all-lowercase",
            Self::HoldingLost => "holding-lost",
            Self::CentersLost => "centers-lost",
            Self::JoinedMoves | Self::SupersetSlices | Self::MegaminxFaces => "joined-moves",
            Self::PieceNames => "piece-names",
            Self::BareLetters => "bare-letters",
            Self::BytesLiteral => "bytes-literal",
            Self::LinkEndsAtSetup => "link-ends-at-setup",
            Self::AllGrey => "all-grey",
            Self::InverseInState => "inverse-in-state",
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::AllLowercase => {
                "lower-case letters were read as wide moves (r is Rw); for face turns, use \
                 capitals or --lowercase face"
            }
            Self::HoldingLost => {
                "this format cannot hold the holding (the cube's orientation), so it shows the \
                 cube turned back to have the U center on top and F in front; packed keeps it"
            }
            Self::CentersLost => {
                "this format cannot keep the orientations of a picture cube's centers; kpuzzle can"
            }
            Self::JoinedMoves => {
                "capitals with no space between them were read as several moves (UR as U R); if \
                 they are another program's name for one move, write that move's name here"
            }
            Self::SupersetSlices => {
                "a word such as MR or SR was read as two moves (M R, S R); if it is one move of \
                 Superset ENG, then MR, MU and MF are M', E' and S here, and SR is R L'"
            }
            Self::MegaminxFaces => {
                "FR or FL was read as two moves (F R, F L); if they are another program's names \
                 for faces, those are DR and DL here"
            }
            Self::PieceNames => {
                "words such as UFR were read as face turns (U F R), not as the names of pieces"
            }
            Self::BareLetters => {
                "a long run of face letters was read as moves, one turn a letter, not as stickers"
            }
            Self::BytesLiteral => {
                "b' and the last ' were read as a wide move and a prime; if they are the quotes of \
                 Python's bytes, leave them out"
            }
            Self::LinkEndsAtSetup => {
                "the link was read as its setup and then its alg, but its site plays the alg so as \
                 to end at the setup; for the state that it starts from, write SETUP (ALG)'"
            }
            Self::InverseInState => {
                "moves on the inverse were undone at the end of the state; to go on from a partial \
                 solution, where they act as premoves, give it with --after"
            }
            Self::AllGrey => {
                "the mask leaves the whole picture grey, since it follows its stickers wherever \
                 they go; for a cube with yellow on top, leave out the rotation and use --scheme \
                 U=yellow,D=white,R=orange,L=red"
            }
        })
    }
}

/// What was read or written, and the notes that go with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Noted<T> {
    value: T,
    notes: Vec<Note>,
}

impl<T> Noted<T> {
    /// Keeps those of `notes` that apply.
    pub(crate) fn new(value: T, notes: impl IntoIterator<Item = (bool, Note)>) -> Self {
        let notes = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note));
        Self { value, notes: notes.collect() }
    }

    pub(crate) fn with_notes(value: T, notes: Vec<Note>) -> Self {
        Self { value, notes }
    }

    pub(crate) fn and(mut self, applies: bool, note: Note) -> Self {
        self.notes.extend(applies.then_some(note));
        self
    }

    pub(crate) fn with<U>(self, value: U) -> Noted<U> {
        Noted { value, notes: self.notes }
    }

    /// Returns what was read or written.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// Returns what was read or written, and drops the notes.
    pub fn into_value(self) -> T {
        self.value
    }

    /// Returns the notes. Usually there are none.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }
}
