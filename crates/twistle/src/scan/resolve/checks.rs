//! Decides whether the likeliest legal cube is believable, and which of its stickers are in doubt.

use super::cube::{Cube, likeliest};
use super::model::OUTLIER;
use super::{Estimate, Given, letters, pieces};
use crate::{Error, ErrorCode, Format};

/// A sticker is in doubt unless every other color costs this much more.
const DOUBT: f32 = 2.5;
/// A reading is contradicted if its sticker gets a color that costs this much more than its best.
const CONTRADICTION: f32 = 5.0;

impl Estimate {
    /// Returns, for each sticker as given, how much more its next best color costs than its own.
    /// It is negative where the pieces have overruled the reading.
    fn margins(&self) -> Vec<f32> {
        let margin = |(costs, color): (&[f32; 6], u8)| {
            let others = (0..6).filter(|&other| other != color).map(|it| costs[usize::from(it)]);
            others.fold(OUTLIER, f32::min) - costs[usize::from(color)]
        };
        self.costs.iter().zip(self.best().given_colors()).map(margin).collect()
    }

    /// Returns the stickers whose readings do not settle their colors, as indexes of facelets.
    pub(super) fn doubts(&self, cube: &Cube) -> Vec<usize> {
        let (margins, colors) = (self.margins(), self.best().given_colors());
        let mut is_doubtful: Vec<bool> = margins.iter().map(|&margin| margin < DOUBT).collect();
        // Only the count of its color overrules a center, so another might as well have been.
        let cost = |at: usize, like: usize| self.costs[at][usize::from(colors[like])];
        for orbit in pieces::center_orbits(cube) {
            for (&a, &b) in orbit.iter().flat_map(|a| orbit.iter().map(move |b| (a, b))) {
                is_doubtful[a] |= colors[a] != colors[b]
                    && cost(a, b) + cost(b, a) < cost(a, a) + cost(b, b) + DOUBT;
            }
        }
        let sources = &self.best().sources;
        (0..sources.len()).filter(|&at| is_doubtful[sources[at]]).collect()
    }

    /// Counts the clear readings that the pieces have overruled.
    pub(super) fn contradictions(&self) -> usize {
        self.margins().into_iter().filter(|&margin| margin < -CONTRADICTION).count()
    }

    pub(super) fn check(&self, cube: &Cube, given: &Given) -> Result<(), Error> {
        let (size, contradictions) = (cube.shape.size, self.contradictions());
        let overruled = self.margins().into_iter().filter(|&margin| margin < 0.0).count();
        let doubts = self.doubts(cube).len();
        let is_vague = self.model.has_twin_colors()
            || self.model.is_diffuse()
            || 2 * doubts > self.costs.len();
        if let Some(error) = self.illegal_piece(cube).filter(|_| contradictions == overruled) {
            return Err(error);
        }
        // Faces may look alike on a real cube, but then little needs to be overruled.
        let is_forced = contradictions >= if size > 3 { size - 1 } else { 1 };
        let (difference, error) = most_alike(cube, given);
        if (difference < ALIKE && (is_forced || is_vague))
            || (difference < IDENTICAL && (overruled > 0 || doubts >= cube.area()))
        {
            return Err(error);
        }
        if is_vague {
            let message =
                "six colors cannot be told apart; scan the cube again in an even, white light";
            return Err(Error::new(ErrorCode::ColorCount, message));
        }
        if contradictions >= size { Err(no_fit(cube, given)) } else { Ok(()) }
    }

    /// Returns the error for readings that show real pieces, one of which is twisted, flipped or
    /// swapped. No misreading is likely to look so.
    fn illegal_piece(&self, cube: &Cube) -> Option<Error> {
        let fit = self.best();
        let seen: Vec<u8> = fit.sources.iter().map(|&at| likeliest(&self.costs[at]).0).collect();
        let error =
            cube.puzzle.parse_state_as(&letters(&seen, fit.scheme), Format::Facelets).err()?;
        let fault = match error.code() {
            ErrorCode::TwistedCorner => "one corner is twisted",
            ErrorCode::FlippedEdge => "one edge is flipped",
            ErrorCode::Parity => "two pieces are swapped",
            _ => return None,
        };
        Some(Error::new(
            error.code(),
            format!("the faces fit, but {fault}, which no turn can undo"),
        ))
    }
}

/// Two views of one face differ by less than this, and two copies of one view by less than that.
const ALIKE: f32 = 0.2;
const IDENTICAL: f32 = 0.005;

/// Returns how much the two most similar faces differ in their least similar stickers, and the
/// error that calls them the same.
fn most_alike(cube: &Cube, given: &Given) -> (f32, Error) {
    let faces: Vec<_> = given.readings.chunks(cube.area()).collect();
    let difference = |a: usize, b: usize, turns: usize| {
        let light =
            |face: usize| faces[face].iter().copied().sum::<super::Rgb>().map(|it| it + 0.01);
        let exposure = light(a).norm() / light(b).norm();
        let gain = (light(a) / light(b)).map(|it| it.clamp(0.9 * exposure, 1.1 * exposure));
        let contrast =
            |at: usize| faces[a][at].contrast(faces[b][cube.before_turning(at, turns)] * gain);
        let mut contrasts: Vec<f32> = (0..cube.area()).map(contrast).collect();
        contrasts.sort_by(|a, b| b.total_cmp(a));
        // Glare may hide a few stickers of a big face.
        contrasts[cube.area() / 9] + 0.1 * contrasts[0]
    };
    let pairs =
        (0..6).flat_map(|b| (0..b).flat_map(move |a| (0..4).map(move |turns| (a, b, turns))));
    let differences = pairs.map(|(a, b, turns)| (difference(a, b, turns), a, b));
    let (least, a, b) = differences.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are pairs");
    let message = match (&given.names[a], &given.names[b]) {
        (a, b) if a == b => format!("{a} is given twice, so a face is missing"),
        (a, b) => format!("{a} and {b} show the same face, so another is missing"),
    };
    (least, Error::new(ErrorCode::DuplicateFace, message))
}

/// Returns the error for faces that make no cube.
pub(super) fn no_fit(cube: &Cube, given: &Given) -> Error {
    let message = "the six faces make no real cube; scan each side once, not mirrored, and turn no \
                   layer in between";
    match most_alike(cube, given) {
        (difference, error) if difference < ALIKE => error,
        _ => Error::new(ErrorCode::UnknownPiece, message),
    }
}
