//! Splits text into faces and the color of each sticker, and joins them again.

use crate::format::{brief, syntax};
use crate::notation::plain;
use crate::puzzle::color::{Color, TypedScheme};
use crate::{Error, ErrorCode};

/// More than any puzzle has. It bounds the work on text that is something else.
const MOST_COLORS: usize = 64;

/// The faces of a puzzle, in the order in which its stickers are numbered.
pub(super) struct Faces {
    pub names: Vec<&'static str>,
    /// The stickers on one face.
    pub each: usize,
}

/// A color for each sticker, otherwise unchecked.
#[derive(Clone)]
pub(super) struct Typed {
    /// The colors as they were written. Words are in lower case, and single characters as they are.
    pub palette: Vec<String>,
    /// For each sticker, an index into the palette.
    pub cells: Vec<usize>,
}

fn is_separator(c: char) -> bool {
    " \n,;|/.[](){}\"'“”".contains(plain(c))
}

fn is_label_mark(c: char) -> bool {
    matches!(plain(c), ':' | '=')
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Splits the text before a label's mark into what comes first and the label.
fn split_label(text: &str) -> (&str, &str) {
    let text = text.trim_end_matches(is_separator);
    text.split_at(text.trim_end_matches(|c| !is_separator(c)).len())
}

/// Returns the `count` colors in `text`: its words, or else its characters.
fn colors(text: &str, count: usize) -> Result<Vec<&str>, usize> {
    let characters = || words(text).flat_map(|word| word.split_inclusive(|_| true));
    let has_names = words(text).any(|word| Color::named(word).is_some());
    match [words(text).count(), characters().count()] {
        [found, _] if found == count => Ok(words(text).collect()),
        [found, _] if has_names => Err(found),
        [_, found] if found == count => Ok(characters().collect()),
        found => Err(found[usize::from(found[1].abs_diff(count) < found[0].abs_diff(count))]),
    }
}

impl Faces {
    fn index(&self, label: &str) -> Option<usize> {
        self.names.iter().position(|name| name.eq_ignore_ascii_case(label))
    }

    /// Returns whether `text` begins as `U =` or `U:` does.
    pub fn starts_with_label(&self, text: &str) -> bool {
        text.split_once(is_label_mark).is_some_and(|(first, _)| {
            let (before, label) = split_label(first);
            words(before).next().is_none() && self.index(label).is_some()
        })
    }

    /// Text is stickers if it is not moves, and has a face's label, mostly names of colors, or
    /// about as many letters as there are stickers, in runs.
    pub fn resemble(&self, text: &str, is_moves: impl Fn() -> bool) -> bool {
        let (count, wanted) = (words(text).count(), self.names.len() * self.each);
        let names = words(text).filter(|word| Color::named(word).is_some()).count();
        let letters = words(text).flat_map(str::chars).count();
        let has_runs = || words(text).all(|word| word.chars().count() + 1 >= self.each);
        let is_even = || self.read(text).is_ok_and(|typed| typed.is_even(self.names.len()));
        let is_bare = !text.contains(is_label_mark) && 10 * letters.abs_diff(wanted) <= wanted;
        // A scramble in this very shape, with every face's letter equally often, is no scramble.
        if is_bare && has_runs() && is_even() {
            return true;
        }
        (self.starts_with_label(text)
            || 2 * names > count
            || (is_bare && has_runs() && !text.contains('\''))
            || ((is_bare || count == wanted) && is_even()))
            && !is_moves()
    }

    /// Writes every face with its label, on one line.
    pub fn write<'a>(&self, mut colors: impl Iterator<Item = &'a str>) -> String {
        let face = |name| {
            let colors: Vec<_> = colors.by_ref().take(self.each).collect();
            format!("{name} = {}", colors.join(" "))
        };
        self.names.iter().map(face).collect::<Vec<_>>().join("  ")
    }

    /// Reads faces with labels in any order, or faces without them in their own order.
    pub fn read(&self, text: &str) -> Result<Typed, Error> {
        let miscount = |message| Error::new(ErrorCode::StickerCount, message);
        if !text.contains(is_label_mark) {
            let wanted = self.names.len() * self.each;
            return Typed::new(colors(text, wanted).map_err(|found| {
                miscount(format!("this puzzle has {wanted} stickers, but the text has {found}"))
            })?);
        }
        let mut all = Vec::new();
        for (name, face) in self.names.iter().zip(self.labelled(text)?) {
            let face = face.ok_or_else(|| miscount(format!("face {name} is missing")))?;
            all.extend(colors(face, self.each).map_err(|found| {
                miscount(format!("face {name} has {found} stickers, not {}", self.each))
            })?);
        }
        Typed::new(all)
    }

    /// Returns the text after each face's label.
    fn labelled<'a>(&self, text: &'a str) -> Result<Vec<Option<&'a str>>, Error> {
        let mut faces = vec![None; self.names.len()];
        let mut parts = text.split(is_label_mark).peekable();
        let (before, mut label) = split_label(parts.next().unwrap_or_default());
        if let Some(word) = words(before).next() {
            return Err(syntax(format!("{} comes before the first face's label", brief(word))));
        }
        while let Some(part) = parts.next() {
            let face = self.index(label).ok_or_else(|| {
                syntax(format!("there is no face {}, only {}", brief(label), self.names.join(" ")))
            })?;
            let (colors, next) =
                if parts.peek().is_some() { split_label(part) } else { (part, "") };
            if faces[face].replace(colors).is_some() {
                return Err(syntax(format!("face {} is given twice", self.names[face])));
            }
            label = next;
        }
        Ok(faces)
    }
}

impl Typed {
    pub fn new(colors: Vec<&str>) -> Result<Self, Error> {
        let mut typed = Self { palette: Vec::new(), cells: Vec::new() };
        for color in colors {
            let color = match Color::named(color).and_then(Color::name) {
                Some(name) => name.into(),
                None if color.chars().nth(1).is_some() => color.to_lowercase(),
                None => color.into(),
            };
            let known = typed.palette.iter().position(|it| *it == color);
            typed.cells.push(known.unwrap_or(typed.palette.len()));
            typed.palette.extend(known.is_none().then_some(color));
            if typed.palette.len() > MOST_COLORS {
                let message = format!("the text has more than {MOST_COLORS} colors");
                return Err(Error::new(ErrorCode::ColorCount, message));
            }
        }
        Ok(typed)
    }

    /// Returns the color of each sticker.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|&cell| self.palette[cell].as_str())
    }

    /// Returns how many stickers have each color.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.palette.len()];
        self.cells.iter().for_each(|&cell| counts[cell] += 1);
        counts
    }

    /// Returns whether there are so many colors, in equal numbers.
    pub fn is_even(&self, colors: usize) -> bool {
        self.counts().iter().all(|&count| count * colors == self.cells.len())
    }

    /// Returns a different character for each color: its usual initial, if that is free.
    pub fn initials(&self) -> Vec<char> {
        let known = |word: &String| match Vec::from_iter(word.chars())[..] {
            [only] => Some(only),
            _ => TypedScheme::initial(word),
        };
        let mut initials: Vec<Option<char>> = Vec::new();
        for initial in self.palette.iter().map(known) {
            initials.push(initial.filter(|_| !initials.contains(&initial)));
        }
        for (index, word) in self.palette.iter().enumerate() {
            let mut letters = word.chars().chain('a'..);
            let free = letters.find(|&letter| !initials.contains(&Some(letter)));
            initials[index] = initials[index].or(free);
        }
        initials.into_iter().flatten().collect()
    }

    /// Returns a color in a form that is safe to print.
    pub fn shown(&self, cell: usize) -> String {
        let word = &self.palette[cell];
        let is_plain = word.len() < 16 && !word.contains(char::is_control);
        if is_plain { word.clone() } else { brief(word) }
    }
}
