//! A partial solution that is made before each solve, with its moves on the inverse.

use crate::{Alg, Error, ErrorCode, Puzzle, State, Transform};

/// Where its errors are said to lie.
pub(super) const PLACE: &str = "the partial solution";

/// `N (I)` takes the state S to I' S N.
pub(super) struct After {
    normal: Alg,
    premoves: Option<Transform>,
}

impl After {
    pub fn new(puzzle: &Puzzle, normal: &Alg, inverse: &Alg) -> Result<Self, Error> {
        let premoves = (!inverse.is_empty()).then(|| puzzle.transform(inverse)).transpose()?;
        if premoves.is_some() {
            puzzle.check_is_group("a move on the inverse")?;
        }
        let mut classes = puzzle.classes().iter().enumerate();
        if premoves.is_some() && classes.any(|(at, it)| usize::from(it.representative) != at) {
            let message = format!(
                "{} has identical pieces, so its states have no inverse to make moves on",
                puzzle.name()
            );
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        puzzle.transform(normal)?;
        Ok(Self { normal: normal.clone(), premoves: premoves.map(|it| it.inverse()) })
    }

    pub fn apply(&self, state: &State) -> Result<State, Error> {
        let moved = state.play(&self.normal).map_err(|error| error.within(PLACE))?;
        Ok(match &self.premoves {
            Some(premoves) => moved.recolored(premoves).with_symbols(state.symbols()),
            None => moved,
        })
    }
}
