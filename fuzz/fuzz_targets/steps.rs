//! Any text is a chain of steps, a goal and a partial solution that a solver takes, or an error.
#![no_main]

use libfuzzer_sys::fuzz_target;
use twistle::{Goal, Options, Puzzle, Reader, Solver};

fuzz_target!(|text: &str| {
    let cube = Puzzle::cube(3).expect("3 is a valid size");
    _ = Solver::builder(&cube).steps(text).build();
    _ = Goal::named(&cube, text);
    let mut options = Options::default();
    options.after = Some(text.into());
    _ = options.builder(&cube, &Reader::new());
});
