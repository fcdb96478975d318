//! Colors, as definitions and pictures name them.

use std::fmt;
use std::str::FromStr;

use crate::{Error, ErrorCode};

/// A color in sRGB. It parses from `#rgb`, `#rrggbb` or a name such as `orange`, and prints as
/// `#rrggbb`.
///
/// ```
/// use twistle::draw::Color;
///
/// assert_eq!("#f80".parse::<Color>()?, Color::rgb(255, 136, 0));
/// assert_eq!("white".parse::<Color>()?.to_string(), "#ffffff");
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub(crate) [u8; 3]);

const NAMED: [(&str, u32); 14] = [
    ("white", 0xFFFFFF),
    ("red", 0xE0282E),
    ("green", 0x14A44D),
    ("yellow", 0xFFD91A),
    ("orange", 0xFF8A1C),
    ("blue", 0x1C64E0),
    ("purple", 0x8A3FD6),
    ("pink", 0xFF9AD0),
    ("lime", 0x9BE02A),
    ("cyan", 0x7FD8F7),
    ("cream", 0xFFF3B8),
    ("brown", 0x8D5A33),
    ("grey", 0x9BA1A8),
    ("black", 0x000000),
];

impl Color {
    /// Returns the color with these parts of red, green and blue.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue])
    }

    pub(crate) const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    pub(crate) fn name(self) -> Option<&'static str> {
        NAMED.iter().find(|&&(_, rgb)| Self::hex(rgb) == self).map(|&(name, _)| name)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        let name = if name.eq_ignore_ascii_case("gray") { "grey" } else { name };
        NAMED.iter().find(|(it, _)| it.eq_ignore_ascii_case(name)).map(|&(_, rgb)| Self::hex(rgb))
    }
}

/// The initial, the emoji and the name of each color in which stickers may be typed.
const TYPED: [(char, char, &str); 8] = [
    ('W', '⬜', "white"),
    ('R', '🟥', "red"),
    ('G', '🟩', "green"),
    ('Y', '🟨', "yellow"),
    ('O', '🟧', "orange"),
    ('B', '🟦', "blue"),
    ('K', '⬛', "black"),
    ('P', '🟪', "purple"),
];

/// The colors of a cube's faces URFDLB, as indexes into `TYPED`.
#[derive(Clone, Copy)]
pub(crate) struct TypedScheme([u8; 6]);

impl TypedScheme {
    /// White on top and green in front.
    pub const USUAL: Self = Self([0, 1, 2, 3, 4, 5]);

    /// Returns the scheme, if the symbols stand for six different colors.
    pub fn from_symbols(symbols: [char; 6]) -> Option<Self> {
        let mut colors = [0; 6];
        for (face, symbol) in symbols.into_iter().enumerate() {
            let is_symbol = |&(initial, emoji, _): &(char, char, &str)| {
                initial == symbol.to_ascii_uppercase() || emoji == symbol
            };
            colors[face] = TYPED.iter().position(is_symbol)? as u8;
            if colors[..face].contains(&colors[face]) {
                return None;
            }
        }
        Some(Self(colors))
    }

    /// Returns the symbol that stands for a color's name.
    pub fn initial(name: &str) -> Option<char> {
        TYPED.iter().find(|it| it.2 == name).map(|it| it.0)
    }

    /// Returns the name of each face's color.
    pub fn names(self) -> [&'static str; 6] {
        self.0.map(|index| TYPED[usize::from(index)].2)
    }

    /// Returns the initial and the color of each face.
    pub fn faces(self) -> [(char, Color); 6] {
        self.0.map(|index| {
            let (initial, _, name) = TYPED[usize::from(index)];
            (initial, Color::named(name).expect("it names a color"))
        })
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // A shell or a link makes the `#` awkward, so it may be left out.
        let digits = text.strip_prefix('#').unwrap_or(text).chars().map(|c| c.to_digit(16));
        let digits: Vec<u8> =
            digits.map(|it| Some(it? as u8)).collect::<Option<_>>().unwrap_or_default();
        match digits[..] {
            [r, g, b] => Ok(Self([r, g, b].map(|digit| 17 * digit))),
            [r, rr, g, gg, b, bb] => Ok(Self([16 * r + rr, 16 * g + gg, 16 * b + bb])),
            _ => Self::named(text).ok_or_else(|| {
                let names = NAMED.map(|(name, _)| name).join(", ");
                let message = format!("{text:?} is no color; write #rrggbb, or one of {names}");
                Error::new(ErrorCode::Syntax, message)
            }),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
