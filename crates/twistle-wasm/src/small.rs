//! The small module: the built-in puzzles with their moves and states, and the fast method for the
//! 3x3x3. It is the page's first download.

mod catalog;
mod error;
mod fit;
mod puzzle;
mod solid;
mod state;
mod two_phase;

fn open(name: &str) -> Result<twistle::Puzzle, twistle::Error> {
    twistle::Puzzle::named(name)
}
