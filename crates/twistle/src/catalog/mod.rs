//! The built-in puzzles.

mod clock;
mod cube;
mod geometry;
mod polyhedron;
mod solids;
pub(crate) mod space;
mod square1;

use bytesize::ByteSize;

use crate::puzzle::diagram::{Board, Diagram};
use crate::puzzle::{MemoryCap, Origin, memory_needed};
use crate::{Error, ErrorCode, Puzzle};
pub(crate) use geometry::{Frame, ring, sticker_in_frame};

/// The largest cube whose places can be numbered in 16 bits, rounded down.
const MAX_CUBE_SIZE: usize = 100;

impl Puzzle {
    /// The built-in puzzles that a menu would offer, as [`Puzzle::named`] takes them. It also makes
    /// cubes of other sizes.
    pub const NAMES: &'static [&'static str] = &[
        "2x2x2",
        "3x3x3",
        "4x4x4",
        "5x5x5",
        "6x6x6",
        "7x7x7",
        "picture-cube",
        "pyraminx",
        "skewb",
        "megaminx",
        "kilominx",
        "fto",
        "square-1",
        "clock",
        "magic-squares",
    ];

    /// Returns the cube with `size` layers each way, from 1 to 100.
    pub fn cube(size: usize) -> Result<Self, Error> {
        match size {
            0 => Err(Error::new(ErrorCode::Definition, "a cube needs at least one layer")),
            1..=MAX_CUBE_SIZE => Ok(cube::generate(format!("{size}x{size}x{size}"), size, false)),
            _ => {
                let message = format!("a cube may have at most {MAX_CUBE_SIZE} layers");
                Err(Error::new(ErrorCode::TooLarge, message))
            }
        }
    }

    /// Returns the 3x3x3 with a picture on each face, so that the orientation of a center shows.
    pub fn picture_cube() -> Self {
        cube::generate("picture-cube".into(), 3, true)
    }

    /// Returns Magic Squares, from IOI 1996: eight squares numbered clockwise around a 2×4 board.
    ///
    /// `A` swaps the rows, `B` shifts them right, and `C` turns the middle four clockwise. The
    /// moves are one-way.
    pub fn magic_squares() -> Self {
        let spots = [[0, 0], [1, 0], [2, 0], [3, 0], [3, 1], [2, 1], [1, 1], [0, 1]];
        let board = Board { spots: spots.map(|it| it.map(f64::from)).into(), ..Board::default() };
        Self::builder("magic-squares")
            .orbit("square", &["1", "2", "3", "4", "5", "6", "7", "8"], 1)
            .one_way_move("A", &[7, 6, 5, 4, 3, 2, 1, 0], &[])
            .one_way_move("B", &[3, 0, 1, 2, 5, 6, 7, 4], &[])
            .one_way_move("C", &[0, 6, 1, 3, 4, 2, 5, 7], &[])
            .build()
            .expect("the definition is valid")
            .with_origin(Origin::BuiltIn)
            .with_diagram(Diagram::Board(board))
    }

    /// Returns a built-in puzzle: a cube (`4x4x4`, `4x4` or `444`), `picture-cube`, `pyraminx`,
    /// `skewb`, `megaminx`, `kilominx`, `fto`, `square-1`, `clock` or `magic-squares`. A WCA event
    /// id, such as `333bf` or `minx`, names the event's puzzle. Case is ignored.
    ///
    /// ```
    /// let megaminx = twistle::Puzzle::named("megaminx")?;
    /// assert!(megaminx.parse_state("D++ U2'")?.is_solved());
    /// assert_eq!(twistle::Puzzle::named("minx")?, megaminx);
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn named(name: &str) -> Result<Self, Error> {
        Self::named_within(name, None)
    }

    /// As [`Puzzle::named`], under a memory cap or else what the system allows.
    pub(crate) fn named_within(name: &str, memory: Option<ByteSize>) -> Result<Self, Error> {
        /// A smaller cube takes less memory than the program itself.
        const LARGE_CUBE_SIZE: usize = 20;
        let lowercase = name.trim().to_lowercase();
        if let Some(size @ LARGE_CUBE_SIZE..=MAX_CUBE_SIZE) = cube_size(&lowercase) {
            let needed = memory_needed(6 * size * size, 0);
            MemoryCap::or_all(memory).check(format_args!("the {size}x{size}x{size}"), needed)?;
        }
        match puzzle_of_event(&lowercase).unwrap_or(&lowercase) {
            "picture-cube" => Ok(Self::picture_cube()),
            "pyraminx" => Ok(solids::pyraminx()),
            "skewb" => Ok(solids::skewb()),
            "megaminx" => Ok(solids::megaminx()),
            "kilominx" => Ok(solids::kilominx()),
            "fto" => Ok(solids::fto()),
            "square-1" => Ok(square1::generate()),
            "clock" => Ok(clock::generate()),
            "magic-squares" => Ok(Self::magic_squares()),
            other => Self::cube(cube_size(other).ok_or_else(|| {
                let message = format!(
                    "there is no puzzle {name:?}; there are cubes such as 3x3x3, picture-cube, \
                     pyraminx, skewb, megaminx, kilominx, fto, square-1, clock and magic-squares"
                );
                Error::new(ErrorCode::Definition, message)
            })?),
        }
    }
}

/// Returns the name of a WCA event's puzzle, where the event's id is not that name already.
pub(crate) fn puzzle_of_event(id: &str) -> Option<&'static str> {
    match id.trim().to_ascii_lowercase().as_str() {
        "333bf" | "333fm" | "333oh" | "333ft" | "333mbf" | "333mbo" => Some("3x3x3"),
        "444bf" => Some("4x4x4"),
        "555bf" => Some("5x5x5"),
        "pyram" => Some("pyraminx"),
        "sq1" | "square1" | "sq-1" => Some("square-1"),
        "minx" => Some("megaminx"),
        _ => None,
    }
}

fn cube_size(name: &str) -> Option<usize> {
    let mut sides: Vec<&str> = name.split(['x', '×']).collect();
    if sides.len() == 1 && name.len() == 3 && name.is_ascii() {
        sides = vec![&name[..1], &name[1..2], &name[2..]];
    }
    let side = sides[0];
    let is_number = !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit());
    let is_cube = matches!(sides.len(), 2 | 3) && sides.iter().all(|other| *other == side);
    (is_number && is_cube).then(|| side.parse().unwrap_or(usize::MAX))
}
