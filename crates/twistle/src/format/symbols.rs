//! Tokenizes a cube's stickers, however the text is spaced, bracketed or labelled.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::{brief, net, syntax, words};
use crate::notation::plain;
use crate::puzzle::Face;
use crate::{Error, ErrorCode, Format};

/// More than any cube has.
const MOST_STICKERS: usize = 1 << 16;
const FACE_WORDS: [&str; 6] = ["up", "right", "front", "down", "left", "back"];
const COLOR_WORDS: [&str; 6] = ["white", "red", "green", "yellow", "orange", "blue"];
/// Two-letter names of colors, as the color resolvers of robots print them. Each starts with the
/// color's initial.
const SHORT_COLORS: [&str; 14] =
    ["wh", "wt", "rd", "re", "gr", "gn", "ye", "yl", "yw", "or", "og", "bu", "bl", "be"];

/// The order in which a sticker string has its faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FaceOrder(pub [Face; 6]);

impl Default for FaceOrder {
    fn default() -> Self {
        Self(Face::ALL)
    }
}

impl FaceOrder {
    fn new(faces: Vec<Face>) -> Option<Self> {
        let is_whole = Face::ALL.iter().all(|face| faces.contains(face));
        faces.try_into().ok().filter(|_| is_whole).map(Self)
    }

    /// Returns, for each sticker in the order URFDLB, its index in a string with this order.
    pub fn indexes(self, size: usize) -> impl Iterator<Item = usize> {
        Face::ALL.into_iter().flat_map(move |face| {
            let at = self.0.iter().take_while(|&&other| other != face).count();
            at * size * size..(at + 1) * size * size
        })
    }
}

impl FromStr for FaceOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let faces = words(text).flat_map(str::chars).map(|c| c.to_ascii_uppercase());
        faces.map(Face::from_letter).collect::<Option<_>>().and_then(Self::new).ok_or_else(|| {
            syntax(format!(
                "a face order names each face once, as ULFRBD does, not {}",
                brief(text)
            ))
        })
    }
}

impl fmt::Display for FaceOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|face| f.write_str(face.name()))
    }
}

/// The right number of stickers, as the text has them.
pub(super) struct Stickers {
    pub symbols: Vec<char>,
    pub arrangement: Arrangement,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrangement {
    /// Face after face, in an order that only the user knows.
    Faces(FaceOrder),
    /// Face after face, each with its name.
    Labelled(FaceOrder),
    Net,
}

impl Stickers {
    /// Finds the stickers of a cube of `size` in `text`, or says that there are too few or many.
    pub fn read(size: usize, text: &str, format: Format, order: FaceOrder) -> Result<Self, Error> {
        let (each, miscount) =
            (size * size, |message| Error::new(ErrorCode::StickerCount, message));
        if let Some((order, faces)) = labelled_faces(text) {
            let mut symbols = Vec::new();
            for (face, text) in order.0.iter().zip(faces) {
                let found = stickers(text);
                if found.len() != each {
                    let (face, found) = (face.name(), found.len());
                    return Err(miscount(format!("face {face} has {found} stickers, not {each}")));
                }
                symbols.extend(found);
            }
            return Ok(Self { symbols, arrangement: Arrangement::Labelled(order) });
        }
        let is_net = format == Format::Net || net::resembles(size, text);
        let arrangement = if is_net { Arrangement::Net } else { Arrangement::Faces(order) };
        if let Some(symbols) = verbatim(size, text) {
            return Ok(Self { symbols, arrangement });
        }
        net::check_rows(size, text).map_err(miscount)?;
        let symbols = stickers(text);
        if symbols.len() == 6 * each {
            return Ok(Self { symbols, arrangement });
        }
        Err(miscount(match (size_of_cube(&symbols), symbols.len()) {
            (Some(n), _) => format!(
                "these are the stickers of a {n}x{n}x{n} cube, but the puzzle is a \
                 {size}x{size}x{size}"
            ),
            (_, MOST_STICKERS..) => format!("this cube has {} stickers, not so many", 6 * each),
            (_, found) => format!(
                "this cube has {} stickers, but the text has {found}{}",
                6 * each,
                odd_counts(&symbols, each).map_or_else(String::new, |odd| format!(", with {odd}"))
            ),
        }))
    }

    /// Returns, for each sticker in the order URFDLB, its index among the symbols.
    pub fn indexes(size: usize, arrangement: Arrangement) -> Vec<usize> {
        match arrangement {
            Arrangement::Faces(order) | Arrangement::Labelled(order) => {
                order.indexes(size).collect()
            }
            Arrangement::Net => net::indexes(size).collect(),
        }
    }

    /// Returns the symbols in the order URFDLB.
    pub fn in_order(&self, size: usize) -> Vec<char> {
        Self::indexes(size, self.arrangement).into_iter().map(|at| self.symbols[at]).collect()
    }
}

fn is_separator(c: char) -> bool {
    // The last are the lines of a drawn box.
    matches!(
        c,
        ' ' | '\n' | ',' | ';' | '|' | '/' | '-' | '_' | '.' | '+' | '\u{2500}'..='\u{257F}'
    )
}

/// Returns whether `c` is what a program puts around stickers when it prints a list of them.
fn is_wrapping(c: char) -> bool {
    matches!(c, '[' | ']' | '{' | '}' | '(' | ')' | '"' | '\'' | '“' | '”')
}

/// Returns a symbol for each sticker in `text`. The name of a color stands for its initial.
pub(crate) fn stickers(text: &str) -> Vec<char> {
    let symbols = text.chars().map(plain).filter(|&c| !is_separator(c) && !is_wrapping(c));
    color_names(text).unwrap_or_else(|| symbols.take(MOST_STICKERS).collect())
}

/// Returns the initials of `text`, if it is all names of colors.
pub(crate) fn color_names(text: &str) -> Option<Vec<char>> {
    let words = text.split(|c| is_separator(plain(c)) || is_wrapping(plain(c)));
    let initial = |word: &str| {
        let known = COLOR_WORDS.iter().find(|known| known.eq_ignore_ascii_case(word))?;
        known.to_ascii_uppercase().chars().next()
    };
    words.filter(|word| !word.is_empty()).take(MOST_STICKERS).map(initial).collect()
}

/// Returns `text` with an initial for each two-letter name of a color, if those are all its
/// stickers.
///
/// `RD` and `OR` may also be two stickers each, so this is decided for a whole text, and only if it
/// has a name for white, which no two stickers spell.
pub(super) fn with_color_initials(text: &str) -> Option<String> {
    let is_between = |c: char| is_separator(plain(c)) || is_wrapping(plain(c)) || c == ':';
    let is_among =
        |names: &[&str], word: &str| names.iter().any(|it| it.eq_ignore_ascii_case(word));
    let is_face =
        |word: &str| is_among(&FACE_WORDS, word) || is_among(&["u", "r", "f", "d", "l", "b"], word);
    let mut words = text.split(is_between).filter(|word| !word.is_empty());
    let has_labels = text.contains(':');
    let is_known = |word| is_among(&SHORT_COLORS, word) || (has_labels && is_face(word));
    if !words.clone().all(is_known) || !words.any(|word| is_among(&SHORT_COLORS[..2], word)) {
        return None;
    }
    let shorten = |part: &str| match part.trim_end_matches(is_between) {
        word if word.len() == 2 && is_among(&SHORT_COLORS, word) => {
            word[..1].to_ascii_uppercase() + &part[2..]
        }
        _ => part.into(),
    };
    Some(text.split_inclusive(is_between).map(shorten).collect())
}

/// Returns the number of stickers in one row of a net, if the row is two-letter names of colors.
pub(crate) fn count_short_names(row: &str) -> Option<usize> {
    let words = row.split(|c| is_separator(plain(c))).filter(|word| !word.is_empty());
    let is_name = |word: &str| SHORT_COLORS.iter().any(|name| name.eq_ignore_ascii_case(word));
    if !words.clone().all(is_name) {
        return None;
    }
    let is_two_stickers = |word: &str| {
        ["URFDLBWYGO", "urfdlbwygo"].iter().any(|all| word.chars().all(|c| all.contains(c)))
    };
    // A row of a 2x2x2 has one, two or four pairs of stickers. Resolvers write orange as `OR`.
    let count = words.clone().count();
    let is_pairs = matches!(count, 0 | 1 | 2 | 4) && words.clone().all(is_two_stickers);
    let is_orange = count > 1 && words.clone().all(|word| word == "OR");
    (!is_pairs || is_orange).then_some(count)
}

/// Returns all that is not blank, if it is a cube's stickers. Even punctuation may be a symbol.
pub(super) fn verbatim(size: usize, text: &str) -> Option<Vec<char>> {
    let symbols = text.chars().map(plain).filter(|&c| c != ' ' && c != '\n');
    let symbols: Vec<char> = symbols.take(6 * size * size + 1).collect();
    (size_of_cube(&symbols) == Some(size)).then_some(symbols)
}

/// Splits text such as `U: WWWW R: RRRR ...` into its six faces.
pub(super) fn labelled_faces(text: &str) -> Option<(FaceOrder, Vec<&str>)> {
    let parts: Vec<&str> = text.splitn(8, ':').collect();
    let [named @ .., last] = &parts[..] else { return None };
    let (mut order, mut faces) = (Vec::new(), Vec::new());
    for part in named {
        let part = part.trim_end_matches(|c| c == ' ' || is_wrapping(c));
        let before = part.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let label = part[before.len()..].to_ascii_lowercase();
        let face = FACE_WORDS.iter().position(|word| *word == label || word[..1] == label)?;
        order.push(Face::ALL[face]);
        faces.push(before);
    }
    let order = FaceOrder::new(order)?;
    faces.push(last);
    stickers(faces.remove(0)).is_empty().then_some((order, faces))
}

/// Returns the size of the cube that has as many of each of six symbols, if there is one.
pub(crate) fn size_of_cube(symbols: &[char]) -> Option<usize> {
    let size = (symbols.len() / 6).isqrt();
    let is_even = || tally(symbols).values().all(|&count| count == size * size);
    (size > 0 && symbols.len() == 6 * size * size && is_even()).then_some(size)
}

pub(super) fn tally(symbols: &[char]) -> BTreeMap<char, usize> {
    let mut counts = BTreeMap::new();
    for &symbol in symbols {
        *counts.entry(symbol).or_insert(0) += 1;
    }
    counts
}

/// Lists the symbols that do not occur `each` times, as in `8 of R, 10 of U`.
pub(super) fn odd_counts(symbols: &[char], each: usize) -> Option<String> {
    const MOST_LISTED: usize = 12;
    let odd = tally(symbols).into_iter().filter(|&(_, count)| count != each).take(MOST_LISTED);
    let odd: Vec<String> = odd.map(|(c, count)| format!("{count} of {}", shown(c))).collect();
    (!odd.is_empty()).then(|| odd.join(", "))
}

/// Returns a symbol in a form that is safe to print.
pub(super) fn shown(symbol: char) -> String {
    if symbol.is_control() { symbol.escape_unicode().to_string() } else { symbol.into() }
}
