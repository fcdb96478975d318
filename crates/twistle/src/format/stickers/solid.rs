//! Converts between the stickers and the pieces of a solid that is not a cube.

use super::text::{Faces, Typed};
use super::{scheme, solvable};
use crate::puzzle::OrientedPiece;
use crate::puzzle::diagram::Net;
use crate::{Error, ErrorCode, Puzzle, State};

/// A puzzle with its net. A color is the index of the face on which it belongs.
pub(super) struct Solid<'a> {
    pub puzzle: &'a Puzzle,
    pub net: &'a Net,
}

impl Solid<'_> {
    pub fn faces(&self) -> Faces {
        Faces { names: self.net.faces.iter().map(|face| face.name).collect(), each: self.each() }
    }

    /// Returns the number of stickers on a face.
    pub fn each(&self) -> usize {
        self.net.facets.len() / self.net.faces.len()
    }

    pub fn color_name(&self, color: usize) -> &'static str {
        let face = &self.net.faces[color];
        face.color.name().unwrap_or(face.name)
    }

    /// Returns a name such as `F3`: the face, and the sticker's number on it from 1.
    pub fn sticker_name(&self, sticker: usize) -> String {
        format!("{}{}", self.net.faces[sticker / self.each()].name, sticker % self.each() + 1)
    }

    /// Returns the name of a place: its label, or where several have that, one of its stickers.
    pub fn place_name(&self, place: usize) -> String {
        let layout = self.puzzle.layout();
        let labels = &layout.labels[layout.orbit_of(place).places.clone()];
        match labels.iter().filter(|&label| *label == layout.labels[place]).count() {
            1 if self.net.stickers[place].len() > 1 => layout.labels[place].clone(),
            _ => format!("sticker {}", self.sticker_name(self.net.stickers[place][0])),
        }
    }

    /// Returns a piece's colors, in the order in which its place's stickers show them.
    pub fn colors_of(&self, slot: OrientedPiece) -> impl Iterator<Item = usize> {
        let own = &self.net.stickers[usize::from(slot.piece)];
        let (start, end) = own.split_at(own.len() - usize::from(slot.twist) % own.len());
        end.iter().chain(start).map(|&sticker| self.net.facets[sticker].face)
    }

    /// Returns the color of each sticker.
    pub fn colors(&self, slots: &[OrientedPiece]) -> Vec<usize> {
        let mut colors = vec![0; self.net.facets.len()];
        for (&slot, stickers) in slots.iter().zip(&self.net.stickers) {
            for (&sticker, color) in stickers.iter().zip(self.colors_of(slot)) {
                colors[sticker] = color;
            }
        }
        colors
    }

    /// Returns every piece that may lie in `place`, in every orientation that shows.
    pub fn candidates(&self, place: usize) -> impl Iterator<Item = OrientedPiece> {
        let classes = &self.puzzle.classes()[self.puzzle.layout().orbit_of(place).places.clone()];
        classes.iter().flat_map(|class| {
            (0..class.orientations)
                .map(|twist| OrientedPiece { piece: class.representative, twist })
        })
    }

    /// Returns the piece in each place, where its colors are those of one.
    pub fn pieces(&self, colors: &[usize]) -> Vec<Option<OrientedPiece>> {
        let piece = |(place, stickers): (usize, &Vec<usize>)| {
            let seen = stickers.iter().map(|&sticker| colors[sticker]);
            self.candidates(place).find(|&slot| self.colors_of(slot).eq(seen.clone()))
        };
        self.net.stickers.iter().enumerate().map(piece).collect()
    }

    /// Returns the places that hold no piece, or one that is seen too often.
    pub fn invalid_places(&self, pieces: &[Option<OrientedPiece>]) -> Vec<usize> {
        let mut spare = vec![0_isize; pieces.len()];
        self.puzzle.classes().iter().for_each(|it| spare[usize::from(it.representative)] += 1);
        pieces.iter().flatten().for_each(|slot| spare[usize::from(slot.piece)] -= 1);
        let is_invalid = |&at: &usize| pieces[at].is_none_or(|it| spare[usize::from(it.piece)] < 0);
        (0..pieces.len()).filter(is_invalid).collect()
    }

    /// Returns the state that the stickers show, or says which of them are invalid.
    pub fn read(&self, typed: &Typed) -> Result<State, Error> {
        self.check_counts(typed)?;
        self.read_in(typed, &scheme::find(self, typed))
    }

    /// As [`Solid::read`], where `scheme` has the face of each color.
    pub fn read_in(&self, typed: &Typed, scheme: &[usize]) -> Result<State, Error> {
        let pieces = self.pieces(&scheme::apply(scheme, typed));
        let invalid = self.invalid_places(&pieces);
        if !invalid.is_empty() {
            return Err(self.describe(typed, &pieces, &invalid));
        }
        let state = State::new(self.puzzle, pieces.into_iter().flatten().collect());
        solvable::check(self, &state).map(|()| state)
    }

    fn check_counts(&self, typed: &Typed) -> Result<(), Error> {
        const MOST_LISTED: usize = 12;
        let (faces, each, counts) = (self.net.faces.len(), self.each(), typed.counts());
        if typed.is_even(faces) {
            return Ok(());
        }
        let odd = counts.iter().enumerate().filter(|&(_, &count)| count != each).take(MOST_LISTED);
        let odd: Vec<_> =
            odd.map(|(it, count)| format!("{count} of {}", typed.shown(it))).collect();
        let (name, found) = (self.puzzle.name(), odd.join(", "));
        let message = format!(
            "{name} has {faces} colors with {each} stickers each, but the text has {found}"
        );
        // The wrong sticker has a color that is too common, or is a stray symbol.
        let is_suspect = |count: usize| count > each || 2 * count < each;
        let suspects = (0..typed.cells.len()).filter(|&at| is_suspect(counts[typed.cells[at]]));
        Err(Error::new(ErrorCode::ColorCount, message).with_stickers(suspects.collect()))
    }

    fn describe(
        &self,
        typed: &Typed,
        pieces: &[Option<OrientedPiece>],
        invalid: &[usize],
    ) -> Error {
        let place = invalid.iter().copied().find(|&at| pieces[at].is_none()).unwrap_or(invalid[0]);
        let (noun, stickers) = (&self.puzzle.layout().orbit_of(place).noun, &self.net.stickers);
        let colors: Vec<_> =
            stickers[place].iter().map(|&at| typed.shown(typed.cells[at])).collect();
        let colors = colors.join("-");
        let Some(OrientedPiece { piece, .. }) = pieces[place] else {
            let name = self.place_name(place);
            let message = format!("no {noun} has the colors {colors}, seen at {name}");
            return Error::new(ErrorCode::UnknownPiece, message)
                .with_stickers(stickers[place].clone());
        };
        let places = invalid.iter().filter(|&&at| pieces[at].is_some_and(|it| it.piece == piece));
        let names: Vec<_> = places.clone().map(|&at| self.place_name(at)).collect();
        let message = format!("the {colors} {noun} is seen too often: at {}", names.join(" and "));
        Error::new(ErrorCode::DuplicatePiece, message)
            .with_stickers(places.flat_map(|&at| stickers[at].clone()).collect())
    }
}
