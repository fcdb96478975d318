//! Hints for invalid stickers: a search over face orders, swaps of two stickers and single
//! recolorings for one that gives a solvable cube. The input is never repaired.

use std::collections::BTreeSet;

use super::pieces::{ColoredCube, sticker_name};
use super::symbols::{Arrangement, FaceOrder, Stickers, shown, tally};
use crate::puzzle::{CubeShape, Face, Orbit, solvable};
use crate::{Error, Puzzle};

/// Up to this size every sticker is tried. Beyond it, only those of the invalid orbits.
const THOROUGH_SIZE: usize = 7;
/// The orders of magiccube and cubing.js, and of the Santa 2023 puzzles.
const KNOWN_ORDERS: [&str; 3] = ["URFDLB", "ULFRBD", "UFRBLD"];

/// Adds to `error`, which `typed` gave, the changes that would make it a cube.
pub(super) fn add(error: Error, puzzle: &Puzzle, shape: &CubeShape, typed: &Stickers) -> Error {
    let symbols = typed.in_order(shape.size);
    let Ok(cube) = ColoredCube::new(puzzle, shape, &symbols) else {
        return recolor(error, puzzle, shape, symbols);
    };
    let mut doubtful = cube.bad_orbits();
    doubtful.truncate(2);
    let search = Search { puzzle, shape, cube, doubtful };
    let hints = [search.arrangement(typed), search.swap(error.stickers())];
    hints.into_iter().flatten().fold(error, Error::advising)
}

/// Where one color is one short, finds the sticker that should have it.
fn recolor(error: Error, puzzle: &Puzzle, shape: &CubeShape, symbols: Vec<char>) -> Error {
    let each = shape.size * shape.size;
    let short = tally(&symbols).into_iter().find(|&(_, count)| count + 1 == each);
    let Some((color, _)) = short.filter(|_| shape.size <= THOROUGH_SIZE) else { return error };
    let fixes = |&at: &usize| {
        let mut fixed = symbols.clone();
        fixed[at] = color;
        ColoredCube::new(puzzle, shape, &fixed).is_ok_and(|cube| cube.is_valid(&[]))
    };
    let offending: Vec<usize> = error.stickers().iter().copied().filter(fixes).collect();
    if offending.is_empty() {
        return error;
    }
    let names: Vec<String> = offending.iter().map(|&at| sticker_name(shape, at)).collect();
    let (names, color) = (names.join(" or "), shown(color));
    error
        .advising(format!("it would be valid if sticker {names} were {color}"))
        .with_stickers(offending)
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    shape: &'a CubeShape,
    cube: ColoredCube<'a>,
    doubtful: Vec<&'a Orbit>,
}

impl Search<'_> {
    /// Tries the net and every face order, the well-known ones first.
    fn arrangement(&self, typed: &Stickers) -> Option<String> {
        let Arrangement::Faces(_) = typed.arrangement else { return None };
        let written = ColoredCube::new(self.puzzle, self.shape, &typed.symbols).ok()?;
        let mut cube = written.clone();
        let mut is_valid = |arrangement| {
            let indexes = Stickers::indexes(self.shape.size, arrangement);
            cube.cells = indexes.into_iter().map(|at| written.cells[at]).collect();
            cube.is_valid(&self.doubtful)
        };
        if is_valid(Arrangement::Net) {
            return Some("it is valid as a net on one line: add --format net".into());
        }
        let known = KNOWN_ORDERS.iter().filter_map(|order| order.parse().ok());
        let order =
            known.chain(face_orders()).find(|&order| is_valid(Arrangement::Faces(order)))?;
        Some(format!("it is valid with the faces in another order: use --face-order {order}"))
    }

    /// Tries each swap that touches an invalid sticker, or one that fixes the color scheme.
    fn swap(&self, invalid: &[usize]) -> Option<String> {
        let stickers_in = |orbit: &Orbit| self.shape.stickers[orbit.places.clone()].concat();
        let constrained = || solvable::split_orbits(self.puzzle).0.iter().flat_map(stickers_in);
        let firsts = distinct(invalid.iter().copied().chain(constrained()));
        let seconds = match self.shape.size <= THOROUGH_SIZE {
            true => (0..self.cube.cells.len()).collect(),
            false => {
                distinct(constrained().chain(self.doubtful.iter().flat_map(|it| stickers_in(it))))
            }
        };
        let (mut cube, mut swaps) = (self.cube.clone(), Vec::new());
        for &a in &firsts {
            for &b in seconds.iter().filter(|&&b| b > a || firsts.binary_search(&b).is_err()) {
                cube.cells.swap(a, b);
                if cube.cells[a] != cube.cells[b] && cube.is_valid(&self.doubtful) {
                    swaps.push([a.min(b), a.max(b)]);
                }
                cube.cells.swap(a, b);
            }
        }
        let outside = |pair: &&[usize; 2]| pair.iter().filter(|at| !invalid.contains(at)).count();
        let names = swaps.iter().min_by_key(outside)?.map(|at| sticker_name(self.shape, at));
        Some(swap_advice(names, swaps.len() - 1))
    }
}

/// Returns the hint at a swap of two stickers, where so many `others` would do as well.
pub(super) fn swap_advice([a, b]: [String; 2], others: usize) -> String {
    let others = match others {
        0 => String::new(),
        1 => ", as would one other swap".into(),
        others => format!(", as would {others} other swaps"),
    };
    format!("swapping stickers {a} and {b} would make it valid{others}")
}

fn distinct(stickers: impl Iterator<Item = usize>) -> Vec<usize> {
    stickers.collect::<BTreeSet<_>>().into_iter().collect()
}

fn face_orders() -> impl Iterator<Item = FaceOrder> {
    (0..720).map(|mut number| {
        let mut faces = Face::ALL;
        for last in 1..6 {
            faces.swap(last, last - number % (last + 1));
            number /= last + 1;
        }
        FaceOrder(faces)
    })
}
