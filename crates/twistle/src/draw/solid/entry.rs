//! States from the colors that a person has entered on a solid.

use super::Solid;
use crate::puzzle::solvable::is_picture;
use crate::{Error, ErrorCode, Format, Puzzle, State};

impl Solid {
    /// Returns the state with these [colors](Solid::colors) and [center turns](Solid::center_turns).
    ///
    /// The colors may be in any scheme, and the errors are those of [`Format::Stickers`]. A picture
    /// cube is taken to be held upright.
    pub fn state(&self, colors: &[usize], center_turns: &[u8]) -> Result<State, Error> {
        if !is_picture(&self.puzzle) {
            return self.puzzle.parse_state_as(&self.text(colors)?, Format::Stickers);
        }
        if center_turns.len() != self.faces.len() {
            let message = "a picture cube needs the turn of each of its six centers";
            return Err(Error::new(ErrorCode::StickerCount, message));
        }
        // Colors that are not the usual ones say nothing of the orientation.
        let unusual: Vec<_> = colors.iter().map(|color| format!("color{color}")).collect();
        let plain = Puzzle::cube(3)?.parse_state_as(&unusual.join(" "), Format::Stickers)?;
        let mut twists = plain.twists();
        let centers = twists.len() - center_turns.len();
        twists[centers..].copy_from_slice(center_turns);
        State::from_pieces(&self.puzzle, &plain.pieces(), &twists)
    }

    /// Returns the colors after the [correction](Error::correction) that makes them a state, if
    /// they are none and one is known.
    pub fn correction(&self, colors: &[usize]) -> Option<Vec<usize>> {
        let error = self.state(colors, &[]).err()?;
        let words = error.correction()?.split_whitespace();
        Some(words.filter_map(|word| self.faces.iter().position(|it| it.color == word)).collect())
    }

    fn text(&self, colors: &[usize]) -> Result<String, Error> {
        let name = |&color: &usize| {
            let message = || format!("the colors go from 0 to {}", self.faces.len() - 1);
            let face = self.faces.get(color);
            face.map(|it| &*it.color).ok_or_else(|| Error::new(ErrorCode::ColorCount, message()))
        };
        Ok(colors.iter().map(name).collect::<Result<Vec<_>, _>>()?.join(" "))
    }
}
