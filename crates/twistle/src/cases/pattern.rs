//! States as a goal sees them, and their keys up to AUF.

use crate::group::{Coloring, Points, inverse};
use crate::search::Auf;
use crate::{Puzzle, State};

/// Says which states are one case.
pub(super) struct Equivalence {
    /// For each color of the puzzle, the one that the goal sees.
    pub palette: Vec<u32>,
    /// The solved state in those colors.
    pub mask: Coloring,
    /// For each turn of U that is free, where it takes each point from. The first does nothing.
    pub aufs: Vec<Vec<u32>>,
    /// How each of those renames the colors of the mask, unless it mixes pieces that matter with others.
    pub renamings: Vec<Vec<u32>>,
}

/// Returns the colors after a move that takes each point from `sources`.
pub(super) fn moved(colors: &[u32], sources: &[u32]) -> Coloring {
    sources.iter().map(|&source| colors[source as usize]).collect()
}

pub(super) fn state_of(puzzle: &Puzzle, points: &Points, colors: &[u32]) -> State {
    points.state(&puzzle.solved(), (0..).zip(colors.iter().copied()))
}

/// Returns each sticker of a cube with its point, and its number among that point's stickers: the two
/// of a wing share one.
pub(super) fn sticker_points<'a>(
    puzzle: &'a Puzzle,
    points: &'a Points,
) -> impl Iterator<Item = (usize, usize, usize)> + 'a {
    let places = puzzle.cube_shape().into_iter().flat_map(|shape| &shape.stickers);
    places.zip(points.of_places()).flat_map(|(stickers, own)| {
        let numbered = stickers.iter().enumerate();
        numbered.map(move |(at, &sticker)| (sticker, own.start + at % own.len(), at / own.len()))
    })
}

impl Equivalence {
    pub fn new(puzzle: &Puzzle, points: &Points, palette: Vec<u32>, aufs: &[Auf]) -> Self {
        let mask = moved(&palette, &points.colors(&puzzle.solved()));
        let aufs: Vec<_> = aufs.iter().map(|auf| inverse(&points.images(&auf.transform))).collect();
        let renaming = |sources: &Vec<u32>| {
            let (turned, mut names) = (moved(&mask, sources), vec![0; mask.len()]);
            mask.iter().zip(&turned).for_each(|(&old, &new)| names[old as usize] = new);
            (moved(&names, &mask) == turned).then_some(names)
        };
        let renamings = aufs.iter().filter_map(renaming).collect();
        Self { palette, mask, aufs, renamings }
    }

    /// Returns a state's colors as the goal sees them.
    pub fn seen(&self, colors: &[u32]) -> Coloring {
        moved(&self.palette, colors)
    }

    /// Returns the patterns that are one case with `colors`, with repeats.
    pub fn variants(&self, colors: &[u32]) -> impl Iterator<Item = Coloring> {
        let seen = self.seen(colors);
        self.aufs.iter().flat_map(move |auf| {
            let turned = moved(&seen, auf);
            self.renamings.iter().map(move |names| moved(names, &turned))
        })
    }

    pub fn key(&self, colors: &[u32]) -> Coloring {
        self.variants(colors).min().expect("there is a variant with no AUF")
    }
}
