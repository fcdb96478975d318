//! The Square-1 by the colors of its pieces: `U = yellow-red-blue yellow-blue ...  D = ...  E = square`.
//!
//! Each layer goes clockwise as seen from its own side, from the front end of the cut. A corner that
//! lies across that end is both the first piece and the last.

use super::labelled_words;
use crate::format::{brief, syntax};
use crate::puzzle::square1::{self, EQUATOR, FACES, WEDGES};
use crate::{Error, ErrorCode, Puzzle, State};

const LABELS: [&str; 3] = ["U", "D", "E"];
/// The outline of the equator, when it is not flipped and when it is.
const OUTLINES: [&str; 2] = ["square", "kite"];

pub(super) fn write(state: &State) -> String {
    let color = |face| FACES.iter().find(|it| it.0 == face).map_or("", |it| it.1);
    let layer = |at: usize| {
        let pieces = state.slots()[12 * at..][..12].chunk_by(|a, b| a == b);
        let faces = pieces.map(|wedges| WEDGES[usize::from(wedges[0].piece)].chars());
        Vec::from_iter(faces.map(|faces| Vec::from_iter(faces.map(color)).join("-"))).join(" ")
    };
    let outline = OUTLINES[usize::from(state.slots()[EQUATOR].twist)];
    format!("U = {}  D = {}  E = {outline}", layer(0), layer(1))
}

pub(super) fn read(puzzle: &Puzzle, text: &str) -> Result<State, Error> {
    let [top, bottom, equator] = labelled_words(text, LABELS)?.map(|(_, words)| words);
    let is_flipped = match equator[..] {
        [word] => OUTLINES.iter().position(|outline| outline.eq_ignore_ascii_case(word)),
        _ => None,
    };
    let is_flipped = is_flipped.ok_or_else(|| syntax("E, the equator, is square or kite"))? == 1;
    let mut wedges = Vec::new();
    for (label, words) in [("U", top), ("D", bottom)] {
        let pieces = words.iter().zip(1..).map(|(word, number)| {
            piece(word).ok_or_else(|| {
                let message = format!(
                    "{label}, piece {number}: no piece has the colors {}; yellow or black is on top, \
                     white below, red in front, green on the right, orange behind, blue on the left",
                    brief(word)
                );
                Error::new(ErrorCode::UnknownPiece, message)
            })
        });
        let pieces: Vec<u16> = pieces.collect::<Result<_, _>>()?;
        let mut layer: Vec<u16> = pieces.iter().flat_map(|&it| vec![it; width(it)]).collect();
        if pieces.len() > 1
            && pieces.first() == pieces.last()
            && width(pieces[0]) == 2
            && layer.len() == 14
        {
            layer = layer[1..13].into();
        }
        if layer.len() != 12 {
            let message =
                format!("the pieces of {label} make {} degrees, not 360", 30 * layer.len());
            return Err(Error::new(ErrorCode::StickerCount, message));
        }
        wedges.extend(layer);
    }
    let count = |piece: u16| wedges.iter().filter(|&&it| it == piece).count();
    if let Some(&piece) = wedges.iter().find(|&&piece| count(piece) > width(piece)) {
        let missing = (0..24).find(|&at| count(puzzle.classes()[at].representative) == 0);
        let (twice, missing) = (WEDGES[usize::from(piece)], missing.map_or("", |at| WEDGES[at]));
        let message = format!("the piece {twice} occurs too often, and {missing} is missing");
        return Err(Error::new(ErrorCode::DuplicatePiece, message));
    }
    Ok(square1::state(puzzle, wedges.try_into().expect("each layer has twelve"), is_flipped))
}

fn width(piece: u16) -> usize {
    WEDGES[usize::from(piece)].len() - 1
}

/// Reads `yellow-red`, `YR` or the faces `UF`, in any order. Returns the piece's first wedge.
fn piece(word: &str) -> Option<u16> {
    let word = word.to_ascii_lowercase();
    let face = |color: &str| {
        let color = if matches!(color, "k" | "black") { "yellow" } else { color };
        FACES.iter().find(|(_, name)| *name == color || name[..1] == *color).map(|it| it.0)
    };
    let faces: Vec<char> = if word.contains(['-', '/']) {
        word.split(['-', '/']).map(face).collect::<Option<_>>()?
    } else if word.contains(['u', 'd']) {
        word.to_ascii_uppercase().chars().collect()
    } else {
        word.chars().map(|initial| face(&initial.to_string())).collect::<Option<_>>()?
    };
    let has_faces = |label: &&str| {
        label.len() == faces.len() && label.chars().all(|face| faces.contains(&face))
    };
    WEDGES.iter().position(has_faces).map(|at| at as u16)
}
