//! Any text is refused, or is a state that reads back from every format that can hold it.
//!
//! The first byte chooses the puzzle, and the second the format, if any.
#![no_main]

use std::sync::LazyLock;

use twistle::{Format, Puzzle, Reader};

static PUZZLES: LazyLock<[Puzzle; 11]> = LazyLock::new(|| {
    [
        "3x3x3",
        "2x2x2",
        "4x4x4",
        "1x1x1",
        "5x5x5",
        "picture-cube",
        "skewb",
        "magic-squares",
        "pyraminx",
        "megaminx",
        "fto",
    ]
    .map(|name| Puzzle::named(name).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [puzzle, format, text @ ..] = bytes else { return };
    let puzzle = &PUZZLES[usize::from(*puzzle) % PUZZLES.len()];
    let reader = match Format::ALL.get(usize::from(*format) % 16) {
        Some(&format) => Reader::new().format(format),
        None => Reader::new(),
    };
    let Ok(state) = reader.state(puzzle, &String::from_utf8_lossy(text)) else { return };
    for &format in Format::ALL {
        if let Ok(text) = state.value().write(format)
            && text.notes().is_empty()
        {
            // A cube's own colors do not say which of its faces is U.
            let read = puzzle.parse_state_as(text.value(), format).unwrap();
            assert!(
                read == *state.value() || (format == Format::Stickers && Format::Net.fits(puzzle))
            );
        }
    }
});
