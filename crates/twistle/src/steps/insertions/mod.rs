//! Insertions for a fewest-moves skeleton, by beam search.
//!
//! Each level tries every algorithm that leaves less to solve, at every point of each skeleton in the
//! beam. The new skeletons are ranked by their length and by what they leave.

mod halves;
mod library;

use std::collections::BTreeMap;

use serde::Serialize;

use super::turn::{self, Turn};
use crate::cube3::{Cube3, MODEL};
use crate::simd::Portable;
use crate::{Alg, Error, ErrorCode, Limits, State};
use library::{LIBRARIES, support};

const MOST_PIECES: u32 = 12;
const MOST_MOVES: u64 = 100;
/// The beam has this many skeletons, divided by the square of the pieces that are left.
const BEAM_AREA: usize = 10_000;
/// The potential of a 3-cycle, which is the least that an unsolved cube has.
const THREE_CYCLE: usize = 4;

/// A skeleton made into a solution by inserting algorithms. Serialized, it is the command's JSON.
///
/// ```
/// use twistle::{Insertions, Limits, Puzzle};
///
/// let scramble = Puzzle::cube(3)?.parse_state("[R U R', D] F")?;
/// let found = Insertions::find(&scramble, &"F'".parse()?, &Limits::default())?;
/// assert_eq!((found.insertions.len(), found.length), (1, 9));
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Insertions {
    /// The skeleton, with what cancels in it.
    pub skeleton: String,
    /// Each goes into the result of the one before.
    pub insertions: Vec<Insertion>,
    /// Face turns that solve the scramble.
    pub solution: String,
    /// Their number. It is the least that was found, and not proved the least.
    pub length: usize,
}

/// One algorithm of [`Insertions`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Insertion {
    /// The moves of the skeleton that come before it. Two commuting ones may have been exchanged.
    pub position: usize,
    /// The algorithm.
    pub moves: String,
    /// By how many moves the result is shorter than the skeleton and the algorithm together.
    pub cancelled: usize,
    /// The skeleton with the algorithm in square brackets, and `*` after each move that cancels or merges.
    pub marked: String,
}

/// A skeleton, a point in it, and the algorithm for that point.
#[derive(Clone)]
struct Choice(Vec<Turn>, usize, &'static [Turn]);

/// Skeletons by their score and their turns, each with the choices that led to it.
type Beam = BTreeMap<(usize, Vec<Turn>), Vec<Choice>>;

impl Insertions {
    /// Finds the 3-cycles, double swaps, twists and flips that complete a skeleton in the fewest moves.
    ///
    /// The skeleton is face turns of the 3x3x3, and may leave up to twelve pieces. If the time runs
    /// out, the result is the best so far, or an error if there is none.
    pub fn find(scramble: &State, skeleton: &Alg, limits: &Limits) -> Result<Self, Error> {
        let deadline = limits.start();
        let (start, first) = read(scramble, skeleton)?;
        let pieces = support(&turn::after(&start, &first)).count_ones();
        if pieces > MOST_PIECES {
            let message = format!(
                "the skeleton leaves {pieces} pieces, and insertions are for at most {MOST_PIECES}"
            );
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let mut best = (pieces == 0).then(|| (first.clone(), Vec::new()));
        let mut beam = Beam::from_iter((pieces > 0).then(|| ((0, first.clone()), Vec::new())));
        let width = BEAM_AREA / (pieces * pieces).max(1) as usize;
        while !beam.is_empty() {
            let mut next = Beam::new();
            for ((_, turns), choices) in beam.iter().take_while(|_| !deadline.is_over()) {
                for_each_choice(&start, turns, |before, after, algorithm, left| {
                    let is_cancelling = |a: Option<&Turn>, b: Option<&Turn>| {
                        a.zip(b).is_some_and(|(&a, &b)| turn::commute(a, b))
                    };
                    let joined = || {
                        turn::simplified([before, algorithm, after].into_iter().flatten().copied())
                    };
                    let length = match is_cancelling(before.last(), algorithm.first())
                        || is_cancelling(algorithm.last(), after.first())
                    {
                        true => joined().len(),
                        false => turns.len() + algorithm.len(),
                    };
                    // A 3-cycle adds about five moves.
                    let score = THREE_CYCLE * length + 5 * left;
                    let choices = || {
                        [&choices[..], &[Choice([before, after].concat(), before.len(), algorithm)]]
                            .concat()
                    };
                    if best.as_ref().is_some_and(|(best, _)| length >= best.len()) {
                        return;
                    }
                    if left == 0 {
                        best = Some((joined(), choices()));
                    } else if next.len() < width
                        || next.last_key_value().is_some_and(|it| score < it.0.0)
                    {
                        next.entry((score, joined())).or_insert_with(choices);
                        if next.len() > width {
                            next.pop_last();
                        }
                    }
                });
            }
            beam = next;
        }
        let (turns, choices) = match best {
            _ if deadline.is_interrupted() => {
                return Err(Error::new(ErrorCode::Interrupted, "interrupted"));
            }
            Some(best) => best,
            None if deadline.is_over() => {
                return Err(Error::new(ErrorCode::Timeout, "the time ran out"));
            }
            None => {
                return Err(Error::new(
                    ErrorCode::TooLong,
                    "no insertions were found for this skeleton",
                ));
            }
        };
        assert!(scramble.play(&alg(&turns))?.is_solved(), "the insertions miss the goal");
        if limits.max_length.is_some_and(|most| turns.len() > most) {
            let message = format!("the best insertions that were found give {} moves", turns.len());
            return Err(Error::new(ErrorCode::TooLong, message));
        }
        Ok(Self {
            skeleton: alg(&first).to_string(),
            insertions: choices.iter().map(Choice::describe).collect(),
            solution: alg(&turns).to_string(),
            length: turns.len(),
        })
    }
}

fn alg(turns: &[Turn]) -> Alg {
    Alg::from_moves(turns.iter().copied().map(turn::to_move))
}

fn read(scramble: &State, skeleton: &Alg) -> Result<(Cube3, Vec<Turn>), Error> {
    if *scramble.puzzle() != *MODEL {
        let message = format!("insertions are for the 3x3x3, not for {}", scramble.puzzle().name());
        return Err(Error::new(ErrorCode::Unsupported, message));
    }
    if skeleton.length() > MOST_MOVES {
        return Err(Error::new(
            ErrorCode::TooLarge,
            format!("a skeleton has at most {MOST_MOVES} moves"),
        ));
    }
    let moves = MODEL.flat_moves(skeleton)?;
    let turns = moves.iter().filter(|step| step.amount % 4 != 0).map(|step| {
        let refusal = || {
            Error::new(ErrorCode::Unsupported, "a skeleton has only turns of U, D, R, L, F and B")
        };
        turn::of_move(step).ok_or_else(|| step.locate(refusal()))
    });
    let turns = turn::simplified(turns.collect::<Result<Vec<_>, _>>()?);
    Ok((Cube3::between(scramble, &MODEL.solved()), turns))
}

/// Gives `visit` each point of a skeleton as the turns before and after it, with each algorithm that
/// lowers the potential there, and the potential that is left.
fn for_each_choice(
    start: &Cube3,
    turns: &[Turn],
    mut visit: impl FnMut(&[Turn], &[Turn], &'static [Turn], usize),
) {
    let now = potential(&turn::after(start, turns));
    let mut visit_point = |turns: &[Turn], at: usize| {
        let (before, after) = turns.split_at(at);
        // What is left to solve, as it is seen from this point.
        let left = turn::after(&turn::after(&Cube3::SOLVED, after).then(Portable, start), before);
        if now == THREE_CYCLE {
            return library::algorithms(&left.inverse())
                .iter()
                .for_each(|it| visit(before, after, it, 0));
        }
        let unsolved = support(&left);
        let effects = LIBRARIES.iter().flat_map(|it| it.supports.iter().zip(&it.effects));
        for (&changed, effect) in effects {
            // Two twisted pieces need a third to cycle with.
            let outside = changed & !unsolved;
            if outside == 0 || (outside & (outside - 1) == 0 && changed.count_ones() == 3) {
                let then = potential(&left.then(Portable, &effect.cube));
                if then < now {
                    effect.algorithms.iter().for_each(|it| visit(before, after, it, then));
                }
            }
        }
    };
    for at in 0..=turns.len() {
        visit_point(turns, at);
        if (1..turns.len()).contains(&at) && turn::commute(turns[at - 1], turns[at]) {
            let mut exchanged = turns.to_vec();
            exchanged.swap(at - 1, at);
            visit_point(&exchanged, at);
        }
    }
}

/// Measures what a cube has left to solve, so that some insertion always lowers it: two for each
/// piece that does not close an untwisted cycle, and one more for each swap and each twist in place.
fn potential(cube: &Cube3) -> usize {
    let (mut pending, mut potential) = (support(cube), 0);
    while pending != 0 {
        let (mut at, mut length, mut twist) = (pending.trailing_zeros() as usize, 0, 0);
        let lane = at & turn::FIRST_EDGE;
        while pending >> at & 1 == 1 {
            pending &= !(1 << at);
            (length, twist) = (length + 1, twist + (cube.0.0[at] >> 4));
            at = lane + usize::from(cube.0.0[at] & 15);
        }
        let is_twisted = twist % if lane == 0 { 3 } else { 2 } != 0;
        potential +=
            2 * (length - usize::from(!is_twisted)) + usize::from(length == 1 || length % 2 == 0);
    }
    potential
}

impl Choice {
    fn describe(&self) -> Insertion {
        let Self(skeleton, position, algorithm) = self;
        let whole = [&skeleton[..*position], algorithm, &skeleton[*position..]].concat();
        // The turns so far, and where each comes from.
        let (mut turns, mut origins) = (Vec::new(), Vec::new());
        let mut is_marked = vec![false; whole.len()];
        for (at, &turn) in whole.iter().enumerate() {
            let (partner, length) = (turn::partner(&turns, turn), turns.len());
            turn::push(&mut turns, turn);
            let Some(partner) = partner else {
                origins.push(at);
                continue;
            };
            (is_marked[at], is_marked[origins[partner]]) = (true, true);
            if turns.len() < length {
                origins.remove(partner);
            }
        }
        let word = |at: usize| {
            let open = if at == *position { "[" } else { "" };
            let close = if at + 1 == position + algorithm.len() { "]" } else { "" };
            format!("{open}{}{}{close}", alg(&whole[at..=at]), if is_marked[at] { "*" } else { "" })
        };
        Insertion {
            position: *position,
            moves: alg(algorithm).to_string(),
            cancelled: whole.len() - turns.len(),
            marked: Vec::from_iter((0..whole.len()).map(word)).join(" "),
        }
    }
}
