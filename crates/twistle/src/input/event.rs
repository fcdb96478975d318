//! The puzzle that a row's event or a timer's session names, or that an item's stickers are for.

use std::collections::HashMap;

use super::Item;
use super::cells::Row;
use super::note::Notes;
use super::text::excerpt;
use super::validator::Validator;
use crate::Puzzle;
use crate::format::symbols;

/// What a column or a key of events is called, in lower case and without punctuation.
const HEADINGS: [&str; 6] = ["eventid", "puzzle", "puzzletype", "cubetype", "eventtype", "event"];

/// How the names of events and scramble types begin, for each puzzle. They are those of the WCA,
/// csTimer, CubeDesk and Twisty Timer.
const PREFIXES: [(&str, &str); 15] = [
    ("10x10x10", "101010"),
    ("11x11x11", "111111"),
    ("2x2x2", "222"),
    ("3x3x3", "333 nocache_333 3bld 3oh 3gen_ 2gen"),
    ("4x4x4", "444 4bld 4edge"),
    ("5x5x5", "555 5bld 5edge"),
    ("6x6x6", "666 6edge"),
    ("7x7x7", "777 7edge"),
    ("megaminx", "mega mgm minx mlsll"),
    ("pyraminx", "pyr"),
    ("skewb", "skb skewb"),
    ("square-1", "sq1 sqr square1 square-1"),
    ("clock", "clk clock"),
    ("fto", "fto"),
    ("kilominx", "klm kilominx"),
];

/// The other events and scramble types of the 3x3x3.
const CUBE_EVENTS: &str = "oh bld fmc mbld multi-blind r3 r3ni edges corners pll oll ll lsll lsll2 \
    zbll coll cll ell 2gll zzll zbls eols wvls vls f2l eoline eocross easyc easyxc sbrx cmll lse \
    lsemu mt3qb mteole mttdr mt6cp mtcdrll mtl5ep ttll roux half mrbl";

/// The types that a timer has for scrambles from elsewhere. They say nothing of the puzzle.
const UNSPECIFIED: [&str; 5] = ["input", "other", "remotecomp", "remotebattle", "remoteother"];

/// The most events that are remembered, so that a column of other things takes no endless memory.
const MAX_EVENTS: usize = 64;

/// Gives items their puzzles, with a note for the first item of each event that is not as expected.
pub struct Events {
    /// The puzzle of items that name none.
    puzzle: Puzzle,
    /// The user has chosen that puzzle, so it holds for every item.
    is_fixed: bool,
    known: HashMap<String, Meaning>,
    has_told_unknown: bool,
    /// The last cube that an item's stickers were for.
    cube: Option<Puzzle>,
}

#[derive(Clone)]
enum Meaning {
    Expected,
    Other(Puzzle),
    Unknown,
}

impl Events {
    pub fn new(puzzle: Puzzle, is_fixed: bool) -> Self {
        Self { puzzle, is_fixed, known: HashMap::new(), has_told_unknown: false, cube: None }
    }

    pub fn assign(&mut self, item: &mut Item, event: &str, notes: &Notes) {
        let meaning = self.known.get(event).cloned().unwrap_or_else(|| {
            let meaning = self.meaning(event);
            self.tell(&meaning, item, event, notes);
            if self.known.len() == MAX_EVENTS {
                self.known.clear();
            }
            self.known.insert(event.into(), meaning.clone());
            meaning
        });
        match meaning {
            _ if self.is_fixed => {}
            Meaning::Other(puzzle) => item.puzzle = Some(puzzle),
            Meaning::Expected | Meaning::Unknown => {}
        }
    }

    /// Gives an item that has no puzzle yet the cube whose stickers it is, if that is another.
    pub fn assign_by_stickers(&mut self, item: &mut Item, validator: &Validator, notes: &Notes) {
        // Most items are moves, which a prime gives away at little cost.
        if self.is_fixed || item.puzzle.is_some() || item.text.contains('\'') {
            return;
        }
        if let Some(size @ 2..) = symbols::size_of_cube(&symbols::stickers(&item.text))
            && validator.sticker_size.is_some_and(|expected| expected != size)
            && validator.is_stickers(&item.text)
        {
            if self.cube.as_ref().and_then(Puzzle::cube_shape).is_none_or(|it| it.size != size) {
                let Ok(cube) = Puzzle::cube(size) else { return };
                let (location, name) = (item.location(), cube.name());
                notes.tell(
                    "puzzle",
                    format!("{location} has the stickers of a {name}, and is read so"),
                );
                self.cube = Some(cube);
            }
            item.puzzle = self.cube.clone();
        }
    }

    fn meaning(&self, event: &str) -> Meaning {
        let event = event.to_lowercase();
        if UNSPECIFIED.contains(&event.as_str()) || event == self.puzzle.name().to_lowercase() {
            return Meaning::Expected;
        }
        let name = puzzle_name(&event);
        match Puzzle::named(name) {
            Ok(puzzle) if puzzle.name() == self.puzzle.name() => Meaning::Expected,
            Ok(puzzle) => Meaning::Other(puzzle),
            Err(_) => Meaning::Unknown,
        }
    }

    fn tell(&mut self, meaning: &Meaning, item: &Item, event: &str, notes: &Notes) {
        let (location, event, ours) = (item.location(), excerpt(event, 30), self.puzzle.name());
        let mismatch =
            |name: &str| format!("is for {name}, but its items are read for {ours}, as was asked");
        let message = match meaning {
            Meaning::Other(puzzle) if self.is_fixed => mismatch(puzzle.name()),
            Meaning::Other(puzzle) => format!("has its items read for {}", puzzle.name()),
            Meaning::Unknown if !std::mem::replace(&mut self.has_told_unknown, true) => {
                format!("names no known puzzle, so the items of such events are read for {ours}")
            }
            _ => return,
        };
        let code = if matches!(meaning, Meaning::Unknown) { "unknown-event" } else { "puzzle" };
        notes.tell(code, format!("{location}: the event {event} {message}"));
    }
}

/// Returns the name of the puzzle of an event that is in lower case, as far as it can be told.
fn puzzle_name(event: &str) -> &str {
    // The names in full are like `3x3x3 One-Handed`, but `pyraminx crystal` is another puzzle.
    if let Some((size, _)) = event.split_once([' ', '_']).filter(|(it, _)| it.contains('x'))
        && size.starts_with(|c: char| c.is_ascii_digit())
    {
        return size;
    } else if CUBE_EVENTS.split(' ').any(|known| known == event) {
        return "3x3x3";
    }
    let has_prefix = |prefixes: &str| prefixes.split(' ').any(|it| event.starts_with(it));
    let found = PREFIXES.iter().find(|(_, prefixes)| has_prefix(prefixes) && !event.contains(' '));
    found.map_or(event, |(name, _)| name)
}

/// Returns whether an attempt at this event has several cubes.
pub fn is_multi_blind(event: &str) -> bool {
    let event = event.to_lowercase();
    ["mbf", "mbo", "mbld", "multi", "r3ni"].iter().any(|part| event.contains(part))
}

/// Returns how surely a heading or a key names events, where 0 is the surest.
pub fn rank(heading: &str) -> Option<usize> {
    let letters = || heading.chars().filter(|c| c.is_alphabetic()).map(|c| c.to_ascii_lowercase());
    HEADINGS.iter().position(|known| letters().eq(known.chars()))
}

/// Returns the column that names each row's event.
pub fn column(header: &Row) -> Option<usize> {
    let ranks = header.cells.iter().enumerate().filter_map(|(at, it)| Some((rank(it)?, at)));
    ranks.min().map(|(_, column)| column)
}
