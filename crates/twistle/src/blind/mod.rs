//! Blindfold memos: a cube traced as swaps with a buffer, one letter for each.

mod lettering;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::format::sticker_homes;
use crate::puzzle::CubeShape;
use crate::{Alg, Error, ErrorCode, Puzzle, State};
pub(crate) use lettering::{Kind, Lettering};

/// The buffers and letters of a blindfold solver, for a cube of one size.
///
/// ```
/// use twistle::{MemoScheme, Puzzle};
///
/// let cube = Puzzle::cube(3)?;
/// let scheme = MemoScheme::new(&cube, Some("UFR,UF"), None)?;
/// let memo = scheme.trace(&cube.parse_state("R U R' U'")?)?;
/// assert_eq!(memo.letters("edges"), Some("AB JA"));
/// assert!(!memo.has_parity());
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MemoScheme {
    puzzle: Puzzle,
    orbits: Vec<Lettering>,
}

/// The letters that solve a cube. Serialized, it is the command's JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Memo {
    orbits: Vec<(String, String)>,
    has_parity: bool,
    rotation: String,
}

impl MemoScheme {
    /// Returns the scheme with these buffers and letters.
    ///
    /// A buffer is a sticker, named by its face first: a corner `UFR`, an edge `UF`, a wing `UFr`, an
    /// x-center `Ufr` or a t-center `Uf`. Those are the defaults for the kinds that are not listed.
    /// The letters are 24 in the order of Speffz, which is the default, or 24 for the corners, a
    /// comma, and 24 for the edges.
    pub fn new(
        puzzle: &Puzzle,
        buffers: Option<&str>,
        letters: Option<&str>,
    ) -> Result<Self, Error> {
        let shape = puzzle.cube_shape().filter(|shape| shape.size > 1).ok_or_else(|| {
            let message =
                format!("a memo is for a cube of two or more layers, not {}", puzzle.name());
            Error::new(ErrorCode::Unsupported, message)
        })?;
        let orbits = Lettering::all(puzzle, shape, buffers.unwrap_or_default(), letters)?;
        Ok(Self { puzzle: puzzle.clone(), orbits })
    }

    /// Traces `state`. An odd cube is first rotated so that its centers are home.
    ///
    /// When the buffer holds its own piece, the trace breaks into the first unsolved letter. So a
    /// piece that is twisted or flipped in place is two letters.
    pub fn trace(&self, state: &State) -> Result<Memo, Error> {
        self.puzzle.check_is(state.puzzle(), "state")?;
        let shape = self.puzzle.cube_shape().expect("the scheme is for a cube");
        let is_fixed = |place: &usize| {
            shape.stickers[*place].len() == 1 && self.puzzle.layout().orientations[*place] > 1
        };
        let centers: Vec<_> = (0..shape.stickers.len()).filter(is_fixed).collect();
        let rotation = self.puzzle.rotations().iter().find(|rotation| {
            let held = state.apply(&rotation.transform);
            centers.iter().all(|&place| usize::from(held.slots()[place].piece) == place)
        });
        let rotation = rotation.expect("a state's centers are those of some orientation");
        let mut homes = sticker_homes(shape, state.apply(&rotation.transform).slots());
        let targets: Vec<_> = self.orbits.iter().map(|it| trace(shape, it, &mut homes)).collect();
        let written = |(orbit, targets): (&Lettering, &Vec<usize>)| {
            let pairs: Vec<_> = targets.chunks(2).map(|pair| orbit.write(pair)).collect();
            (orbit.name.clone(), pairs.join(" "))
        };
        Ok(Memo {
            orbits: self.orbits.iter().zip(&targets).map(written).collect(),
            has_parity: targets[0].len() % 2 == 1,
            rotation: Alg::from_moves(rotation.moves.clone()).to_string(),
        })
    }

    pub(crate) fn lettering(&self, kind: Kind) -> Option<&Lettering> {
        self.orbits.iter().find(|orbit| orbit.kind == kind)
    }
}

/// Solves one orbit of `homes` by swaps with its buffer, and returns the letters of their targets.
fn trace(shape: &CubeShape, orbit: &Lettering, homes: &mut [usize]) -> Vec<usize> {
    let pieces = &orbit.pieces;
    // The centers of one color are identical, so any place on their face is a home.
    let belongs = |home: usize, letter: usize| match pieces[letter][..] {
        [sticker] => shape.face_of_sticker(home) == shape.face_of_sticker(sticker),
        _ => home == pieces[letter][0],
    };
    let mut targets = Vec::new();
    loop {
        let is_open = |&letter: &usize| !belongs(homes[pieces[letter][0]], letter);
        let mut open = orbit.targets().filter(is_open);
        let held = homes[pieces[orbit.buffer][0]];
        let home = open.clone().find(|&letter| belongs(held, letter));
        let Some(target) = home.or_else(|| open.next()) else { return targets };
        for (&ours, &theirs) in pieces[orbit.buffer].iter().zip(&pieces[target]) {
            homes.swap(ours, theirs);
        }
        targets.push(target);
    }
}

impl Memo {
    /// Returns the name and the letters, in pairs, of each orbit: `corners`, `edges`, `wings`,
    /// `x-centers` and so on.
    pub fn orbits(&self) -> impl Iterator<Item = (&str, &str)> {
        self.orbits.iter().map(|(name, letters)| (name.as_str(), letters.as_str()))
    }

    /// Returns the letters of the orbit with this name.
    pub fn letters(&self, orbit: &str) -> Option<&str> {
        self.orbits().find(|(name, _)| name.eq_ignore_ascii_case(orbit)).map(|(_, letters)| letters)
    }

    /// Returns whether the corners take an odd number of swaps.
    pub fn has_parity(&self) -> bool {
        self.has_parity
    }

    /// Returns the rotation that comes before the memo. It is empty if there is none.
    pub fn rotation(&self) -> &str {
        &self.rotation
    }
}

impl Serialize for Memo {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (name, letters) in self.orbits() {
            map.serialize_entry(name, letters)?;
        }
        map.serialize_entry("parity", &self.has_parity)?;
        map.serialize_entry("rotation", &self.rotation)?;
        map.end()
    }
}
