//! Letter schemes and buffers.
//!
//! Speffz letters the faces in the order U, L, F, R, B, D, and each face clockwise from its top left.
//! Every orbit of a cube has four such stickers on each face.

use crate::puzzle::{CubeShape, Face};
use crate::{Error, ErrorCode, Puzzle};

const LETTERS: usize = 24;
const SPEFFZ: &str = "ABCDEFGHIJKLMNOPQRSTUVWX";
/// Each face in the order of the letters, and then its neighbors clockwise from the top.
const FACES: [&str; 6] = ["UBRFL", "LUFDB", "FURDL", "RUBDF", "BULDR", "DFRBL"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Corner,
    Edge,
    Wing,
    XCenter,
    /// Obliques take the buffer of the t-centers.
    TCenter,
}

/// The letters of one orbit.
#[derive(Clone, Debug)]
pub(crate) struct Lettering {
    pub kind: Kind,
    pub name: String,
    /// For each letter, the stickers of its piece, clockwise from its own.
    pub pieces: Vec<Vec<usize>>,
    pub buffer: usize,
    letters: Vec<String>,
}

#[derive(Clone, Copy)]
struct Buffer {
    kind: Kind,
    letter: usize,
    /// Of a wing: it lies in the first half of its side, going clockwise.
    is_early: bool,
}

impl Kind {
    fn plural(self) -> &'static str {
        ["corners", "edges", "wings", "x-centers", "t-centers"][self as usize]
    }
}

impl Buffer {
    fn parse(text: &str) -> Option<Self> {
        let faces: Vec<char> = text.to_ascii_uppercase().chars().collect();
        let face = FACES.iter().position(|it| it.starts_with(*faces.first().unwrap_or(&'?')))?;
        let side = |at: usize| FACES[face][1..].find(faces[at]);
        let capitals: Vec<bool> = text.chars().map(|c| c.is_ascii_uppercase()).collect();
        let kind = match capitals[..] {
            [true, true, true] | [false, false, false] => Kind::Corner,
            [true, true] | [false, false] => Kind::Edge,
            [true, true, false] => Kind::Wing,
            [true, false, false] => Kind::XCenter,
            [true, false] => Kind::TCenter,
            _ => return None,
        };
        let first = side(1)?;
        let second = if faces.len() == 3 { side(2)? } else { (first + 3) % 4 };
        let is_early = match (4 + first - second) % 4 {
            1 => true,
            3 => false,
            _ => return None,
        };
        let is_diagonal = matches!(kind, Kind::Corner | Kind::XCenter);
        let quarter = if is_diagonal && !is_early { second } else { first };
        Some(Self { kind, letter: 4 * face + quarter, is_early })
    }

    /// Returns a buffer of each kind.
    fn all(list: &str) -> Result<[Self; 5], Error> {
        let usual = ["UFR", "UF", "UFr", "Ufr", "Uf"];
        let mut buffers = usual.map(|name| Self::parse(name).expect("it names a sticker"));
        let mut is_given = [false; 5];
        for name in list.split([',', ' ']).filter(|name| !name.is_empty()) {
            let buffer = Self::parse(name).ok_or_else(|| {
                let message = format!(
                    "the buffer {name:?} names no sticker; write a corner as UFR, an edge as UF, a \
                     wing as UFr, and a center as Ufr or Uf"
                );
                Error::new(ErrorCode::UnknownPiece, message)
            })?;
            if std::mem::replace(&mut is_given[buffer.kind as usize], true) {
                let message = format!("{name} is a second buffer for the {}", buffer.kind.plural());
                return Err(Error::new(ErrorCode::DuplicatePiece, message));
            }
            buffers[buffer.kind as usize] = buffer;
        }
        Ok(buffers)
    }
}

/// Reads the letters of the corners and of the edges. A letter is a character, or one of 24 words.
fn read_letters(text: &str) -> Result<[Vec<String>; 2], Error> {
    let read = |part: &str| {
        let words: Vec<String> = part.split_whitespace().map(String::from).collect();
        let letters: Vec<String> = words.concat().chars().map(String::from).collect();
        let count = letters.len();
        [words, letters].into_iter().find(|it| it.len() == LETTERS).ok_or_else(|| {
            let message = format!(
                "a letter scheme has {LETTERS} letters, not {count}: four for each of the faces U, \
                 L, F, R, B and D, clockwise from the top left"
            );
            Error::new(ErrorCode::StickerCount, message)
        })
    };
    let text = if text.trim().eq_ignore_ascii_case("speffz") { SPEFFZ } else { text };
    let (corners, edges) = text.split_once(',').unwrap_or((text, text));
    Ok([read(corners)?, read(edges)?])
}

impl Lettering {
    /// Returns the lettering of each orbit but the fixed centers, the corners first.
    pub(super) fn all(
        puzzle: &Puzzle,
        shape: &CubeShape,
        buffers: &str,
        letters: Option<&str>,
    ) -> Result<Vec<Self>, Error> {
        let (buffers, letters) = (Buffer::all(buffers)?, read_letters(letters.unwrap_or(SPEFFZ))?);
        let (size, last) = (shape.size, shape.size - 1);
        let mut piece_of = vec![&[][..]; 6 * size * size];
        for stickers in &shape.stickers {
            stickers.iter().for_each(|&sticker| piece_of[sticker] = stickers);
        }
        let mut orbits = Vec::new();
        // Each cell of the top quarter of a face stands for one orbit of stickers.
        let cells =
            (0..size / 2).flat_map(|row| (row..last - row).map(move |column| (row, column)));
        for (row, column) in cells {
            let is_middle = 2 * column == last;
            let kind = match row {
                0 if column == 0 => Kind::Corner,
                0 if is_middle => Kind::Edge,
                0 => Kind::Wing,
                _ if column == row => Kind::XCenter,
                _ => Kind::TCenter,
            };
            let buffer = buffers[kind as usize];
            if kind == Kind::Wing && buffer.is_early != (2 * column < last) {
                continue;
            }
            let piece = |letter: usize| {
                let (row, column) = (0..letter % 4).fold((row, column), |(r, c), _| (c, last - r));
                let face = Face::in_label(FACES[letter / 4])[0] as usize;
                let sticker = (face * size + row) * size + column;
                let mut piece = piece_of[sticker].to_vec();
                let own = piece.iter().take_while(|&&other| other != sticker).count();
                piece.rotate_left(own);
                piece
            };
            let layer = if kind == Kind::Wing { column.min(last - column) } else { row };
            let name = match kind {
                Kind::TCenter if !is_middle => format!("obliques-{}-{}", row + 1, column + 1),
                _ if layer > 1 => format!("{}-{}", kind.plural(), layer + 1),
                _ => kind.plural().into(),
            };
            let letters = &letters[usize::from(!matches!(kind, Kind::Corner | Kind::XCenter))];
            let (pieces, letters) = ((0..LETTERS).map(piece).collect(), letters.clone());
            orbits.push(Self { kind, name, pieces, buffer: buffer.letter, letters });
        }
        orbits.sort_by_cached_key(|orbit| orbit.kind);
        for orbit in &orbits {
            orbit.check_letters().map_err(|error| error.within(puzzle.name()))?;
        }
        Ok(orbits)
    }

    /// The letters on the buffer's piece are never used, and so may repeat.
    fn check_letters(&self) -> Result<(), Error> {
        let mut used: Vec<_> = self.targets().map(|target| &self.letters[target]).collect();
        used.sort();
        match used.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => {
                let message = format!("the letter {} is on two of the {}", pair[0], self.name);
                Err(Error::new(ErrorCode::DuplicatePiece, message))
            }
            None => Ok(()),
        }
    }

    pub fn is_one_piece(&self, a: usize, b: usize) -> bool {
        self.pieces[a].contains(&self.pieces[b][0])
    }

    /// Returns the letters that are not on the buffer's piece.
    pub fn targets(&self) -> impl Iterator<Item = usize> + Clone {
        (0..LETTERS).filter(|&letter| !self.is_one_piece(self.buffer, letter))
    }

    /// Writes letters together. Those that are words are joined by a hyphen.
    pub fn write(&self, targets: &[usize]) -> String {
        let has_words = self.letters.iter().any(|letter| letter.chars().count() > 1);
        let letters: Vec<_> = targets.iter().map(|&it| self.letters[it].as_str()).collect();
        letters.join(if has_words { "-" } else { "" })
    }
}
