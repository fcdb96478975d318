//! The order of a sequence or of a state, straight from its text.

use num_bigint::BigUint;

use super::reader::is_solved_word;
use super::recognize::unwrapped;
use super::symbols::{size_of_cube, stickers};
use super::{Format, Noted, Reader, facelets};
use crate::cube3::order_of_scramble;
use crate::notation::Node;
use crate::puzzle::Blocking;
use crate::{Alg, Error, ErrorCode, Puzzle, Sense, State, Transform};

impl Reader {
    /// Returns the [order](Puzzle::order) of what [`Reader::transform`] reads. On plain scrambles of
    /// the 3x3x3 this is several times as fast as reading them into an [`Alg`] first.
    ///
    /// ```
    /// use twistle::{Puzzle, Reader, Sense};
    ///
    /// let order = Reader::new().order(&Puzzle::cube(3)?, "R U2 D' B D'", Sense::Colors)?;
    /// assert_eq!(order.value().to_string(), "1260");
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn order(
        &self,
        puzzle: &Puzzle,
        text: &str,
        sense: Sense,
    ) -> Result<Noted<BigUint>, Error> {
        // Face turns leave the centers in place, so the other senses agree. Without a suffix,
        // spaced face letters may be stickers.
        let is_plain = sense != Sense::Picture
            && puzzle.cube_shape().is_some()
            && puzzle.name() == "3x3x3"
            && matches!(self.format, None | Some(Format::Moves))
            && text.bytes().any(|byte| byte == b'2' || byte == b'\'');
        if is_plain && let Some(order) = order_of_scramble(text) {
            return Ok(Noted::new(order.into(), []));
        }
        let transform = self.transform(puzzle, text, sense)?;
        let order = puzzle.order(transform.value(), sense);
        Ok(transform.with(order))
    }

    /// Reads moves and returns what they do, or reads a state and returns a transform that makes it.
    ///
    /// A state does not show where identical pieces went, or hidden twists. It is refused as
    /// [`ErrorCode::Ambiguous`] if its order in `sense` could depend on them.
    ///
    /// ```
    /// use twistle::{Puzzle, Reader, Sense};
    ///
    /// let cube = Puzzle::cube(3)?;
    /// let stickers = cube.parse_state("R U")?.to_string();
    /// let transform = Reader::new().transform(&cube, &stickers, Sense::Colors)?.into_value();
    /// assert_eq!(cube.order(&transform, Sense::Colors).to_string(), "105");
    /// assert!(Reader::new().transform(&cube, &stickers, Sense::Picture).is_err());
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn transform(
        &self,
        puzzle: &Puzzle,
        text: &str,
        sense: Sense,
    ) -> Result<Noted<Transform>, Error> {
        let of_state = |state: Noted<State>| {
            let transform = transform_of(state.value(), sense)?;
            Ok(state.with(transform))
        };
        if is_solved_word(text) && puzzle.parse_alg(text).and_then(|it| puzzle.check(&it)).is_err()
        {
            return Ok(Noted::new(Transform::identity(puzzle.layout()), []));
        }
        if self.format.is_some_and(|format| format != Format::Moves) {
            return of_state(self.state(puzzle, text)?);
        }
        let moves = self.alg(puzzle, text).and_then(|alg| {
            let transform = puzzle.transform(alg.value())?;
            puzzle.check_repeats(alg.value())?;
            Ok((may_be_stickers(puzzle, alg.value()), alg.with(transform)))
        });
        if !matches!(moves, Ok((false, _))) && self.format_of(puzzle, text) != Format::Moves {
            match self.state(puzzle, text) {
                Ok(state) => return of_state(state),
                Err(error) if moves.is_err() || is_surely_state(puzzle, text) => return Err(error),
                Err(_) => {}
            }
        }
        moves.map(|(_, transform)| transform)
    }
}

/// Returns false if `alg` has an amount that stickers cannot have. The quotes of `b'...'` are read
/// as primes on the first move and the last.
fn may_be_stickers(puzzle: &Puzzle, alg: &Alg) -> bool {
    let inner = alg.nodes.get(1..alg.nodes.len().saturating_sub(1)).unwrap_or_default();
    puzzle.cube_shape().is_some() && inner.iter().filter_map(Node::as_move).all(|it| it.amount == 1)
}

/// Returns whether text that is both valid moves and an invalid state was surely meant as a state.
fn is_surely_state(puzzle: &Puzzle, text: &str) -> bool {
    let text = unwrapped(puzzle, text);
    let size = puzzle.cube_shape().map(|shape| shape.size);
    let is_unspaced = text.split_whitespace().any(|word| word.len() > 1);
    is_unspaced
        && (size_of_cube(&stickers(&text)) == size || facelets::has_odd_faces(puzzle, &text))
}

/// Returns a transform that makes `state`, if all that do have one order in `sense`.
fn transform_of(state: &State, sense: Sense) -> Result<Transform, Error> {
    let (puzzle, classes) = (state.puzzle(), state.puzzle().classes());
    if let Some(shape) = puzzle.blocking().map(Blocking::shapes)
        && shape(state) != shape(&puzzle.solved())
    {
        let message =
            "this state is out of shape, so whether it can be repeated depends on the moves";
        return Err(
            Error::new(ErrorCode::Ambiguous, message).advising("give the moves that made it")
        );
    }
    let mut members = vec![0_usize; classes.len()];
    for class in classes {
        members[usize::from(class.representative)] += 1;
    }
    let refuse = |what: String| {
        let message = format!("this state has no single order, since it does not show {what}");
        Err(Error::new(ErrorCode::Ambiguous, message).advising("give the moves that made it"))
    };
    let goes_by_colors = matches!(sense, Sense::Colors | Sense::AnyRotation);
    let mut transform = Transform::identity(puzzle.layout());
    for (place, &found) in state.slots().iter().enumerate() {
        let (orbit, piece) = (puzzle.layout().orbit_of(place), usize::from(found.piece));
        let visible = classes[piece].orientations;
        if members[piece] > 1 {
            // Identical pieces that look solved stay so, however they are exchanged.
            let looks_solved = found.piece == classes[place].representative && found.twist == 0;
            if !looks_solved || !goes_by_colors {
                return refuse(format!("which identical {} went where", orbit.noun));
            }
        } else if visible != classes[place].orientations
            || (sense == Sense::Picture && visible < orbit.orientations)
        {
            return refuse(format!("how each {} is twisted", orbit.noun));
        } else {
            transform.slots[place] = found;
        }
    }
    Ok(transform)
}
