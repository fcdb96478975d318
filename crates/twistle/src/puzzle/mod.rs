//! The model that every puzzle shares: places in orbits, pieces that sit in them, and moves.
//!
//! Entry `i` of a transform names the place whose piece arrives at `i`, and the twist that it
//! gains on the way. `a.then(&b)` does `a` first.

mod arrays;
mod blocking;
mod builder;
pub(crate) mod clock;
pub(crate) mod color;
pub(crate) mod diagram;
mod evaluation;
mod explain;
mod layers;
mod layout;
mod memory;
mod motion;
mod move_set;
mod order;
mod origin;
pub(crate) mod solvable;
pub(crate) mod square1;
mod state;
mod transform;
mod turn;

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::notation::{Move, Special};
use crate::{Error, ErrorCode};

pub(crate) use blocking::{Blocking, Footprint, Shape};
pub use builder::PuzzleBuilder;
pub(crate) use builder::{check_label, check_move_name, check_powers, classes_by_label};
use diagram::Diagram;
pub use explain::{Cycle, Explanation};
pub(crate) use layers::{Block, CubeShape, Face};
pub use layout::Orbit;
pub(crate) use layout::{Layout, OrientedPiece};
pub(crate) use memory::{MemoryCap, memory_needed};
pub use motion::{Axis, Motion};
pub use move_set::Metric;
pub(crate) use move_set::{Cell, Choice, History, LegalMoves, MoveSet, block_move, usual_moves};
pub use order::Sense;
pub(crate) use origin::{Entry, Numbering, Origin};
pub use state::State;
pub use transform::Transform;
pub(crate) use turn::Turn;

/// A validated puzzle definition. Cloning it is cheap.
///
/// ```
/// use twistle::{Puzzle, Sense};
///
/// let cube = Puzzle::cube(3)?;
/// let transform = cube.transform(&"R U R' U'".parse()?)?;
/// assert_eq!(cube.order(&transform, Sense::Colors).to_string(), "6");
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone)]
pub struct Puzzle(Arc<Definition>);

struct Definition {
    name: String,
    layout: Arc<Layout>,
    classes: Vec<PieceClass>,
    mechanism: Mechanism,
    rotations: Vec<Rotation>,
    origin: Origin,
    diagram: Diagram,
    blocking: Option<Blocking>,
    special: Option<Special>,
    lexicon: OnceLock<evaluation::Lexicon>,
}

/// The identical-piece class of the piece that belongs in a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PieceClass {
    /// The first place whose piece is identical to it.
    pub representative: u16,
    /// How many of its orientations can be told apart. This divides the orbit's number.
    pub orientations: u8,
}

/// Where the moves come from.
#[derive(PartialEq)]
pub(crate) enum Mechanism {
    /// Any block of layers turns, so moves are worked out from their names.
    Cube(CubeShape),
    Listed {
        names: Vec<String>,
        generators: Vec<Generator>,
    },
}

#[derive(PartialEq)]
pub(crate) struct Generator {
    pub transform: Transform,
    pub role: Role,
}

/// What a search makes of a listed move. A scramble may use any of them, in any amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Every power of it is a move.
    TwoWay,
    /// It is a move only as it is: no inverse, and a repeat counts again.
    OneWay,
    /// It turns the whole puzzle, and is searched only if it is asked for by name.
    Rotation,
    /// It is another name for some moves, and is searched only if it is asked for by name.
    Derived,
}

/// An orientation of the whole puzzle, and the rotations that reach it.
pub(crate) struct Rotation {
    pub moves: Vec<Move>,
    pub transform: Transform,
}

impl Puzzle {
    pub(crate) fn new(
        name: String,
        layout: Arc<Layout>,
        classes: Vec<PieceClass>,
        of: Mechanism,
    ) -> Self {
        let (rotations, origin, diagram, lexicon) = Default::default();
        let definition = Definition {
            name,
            layout,
            classes,
            mechanism: of,
            rotations,
            origin,
            diagram,
            blocking: None,
            special: None,
            lexicon,
        };
        let mut puzzle = Self(Arc::new(definition));
        let axes: &[&str] = if puzzle.cube_shape().is_some() { &["x", "y", "z"] } else { &[] };
        puzzle.unshared().rotations = puzzle.find_rotations(axes);
        puzzle
    }

    /// Returns the definition of a puzzle that is still being made.
    fn unshared(&mut self) -> &mut Definition {
        Arc::get_mut(&mut self.0).expect("it has not been cloned")
    }

    pub(crate) fn with_origin(mut self, origin: Origin) -> Self {
        self.unshared().origin = origin;
        self
    }

    pub(crate) fn with_diagram(mut self, diagram: Diagram) -> Self {
        self.unshared().diagram = diagram;
        self
    }

    pub(crate) fn with_blocking(mut self, blocking: Blocking) -> Self {
        self.unshared().blocking = Some(blocking);
        self
    }

    pub(crate) fn with_special(mut self, special: Special) -> Self {
        self.unshared().special = Some(special);
        self
    }

    /// Lets the puzzle count as solved after any of its listed rotations.
    pub(crate) fn solved_in_any_orientation(mut self) -> Self {
        if let Mechanism::Listed { names, generators } = self.mechanism() {
            let moves = std::iter::zip(names, generators);
            let axes = moves.filter(|(_, it)| it.role == Role::Rotation).map(|it| it.0.as_str());
            self.unshared().rotations = self.find_rotations(&axes.collect::<Vec<_>>());
        }
        self
    }

    /// Sets what a listed move does, while the puzzle is still being made and before the move is
    /// first played.
    pub(crate) fn redefine_move(&mut self, index: usize, transform: Transform) {
        if let Mechanism::Listed { generators, .. } = &mut self.unshared().mechanism {
            generators[index].transform = transform;
        }
    }

    /// Drops what parsing has kept about the moves, once some have been redefined.
    pub(crate) fn forget_lexicon(&mut self) {
        self.unshared().lexicon.take();
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.0.origin
    }

    pub(crate) fn diagram(&self) -> &Diagram {
        &self.0.diagram
    }

    pub(crate) fn blocking(&self) -> Option<&Blocking> {
        self.0.blocking.as_ref()
    }

    pub(crate) fn special(&self) -> Option<Special> {
        self.0.special
    }

    /// Starts the definition of a puzzle of your own.
    pub fn builder(name: &str) -> PuzzleBuilder {
        PuzzleBuilder::new(name)
    }

    /// Returns the puzzle's name, such as `3x3x3`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Returns the solved state.
    pub fn solved(&self) -> State {
        let slots = self
            .classes()
            .iter()
            .map(|class| OrientedPiece { piece: class.representative, twist: 0 });
        State::new(self, slots.collect())
    }

    /// Returns the puzzle's orientations, the identity first. Only a built-in solid has more.
    pub(crate) fn rotations(&self) -> &[Rotation] {
        &self.0.rotations
    }

    /// Two turns about the given axes reach every orientation of a regular solid.
    fn find_rotations(&self, axes: &[&str]) -> Vec<Rotation> {
        let mut rotations = vec![Rotation { moves: vec![], transform: self.transform_of(&[]) }];
        let mut add = |moves, transform| {
            let is_new = rotations.iter().all(|known| known.transform != transform);
            rotations.extend(is_new.then_some(Rotation { moves, transform }));
            is_new
        };
        let mut steps = Vec::new();
        for axis in axes {
            let once = self.transform_of(&[Move::new(axis.to_string(), 1)]);
            let amounts: &[i64] = if once.pow(3).is_identity() { &[1, -1] } else { &[1, 2, -1] };
            for &amount in amounts {
                let (step, transform) = (Move::new(axis.to_string(), amount), once.pow(amount));
                if add(vec![step.clone()], transform.clone()) {
                    steps.push((step, transform));
                }
            }
        }
        for (a, first) in &steps {
            for (b, second) in &steps {
                add(vec![a.clone(), b.clone()], first.then(second));
            }
        }
        rotations
    }

    /// Refuses a `thing`, such as a state, that belongs to another puzzle.
    pub(crate) fn check_is(&self, theirs: &Self, thing: &str) -> Result<(), Error> {
        if theirs == self {
            return Ok(());
        }
        let message = format!("this is a {thing} of {}, not of {}", theirs.name(), self.name());
        Err(Error::new(ErrorCode::Definition, message))
    }

    pub(crate) fn layout(&self) -> &Arc<Layout> {
        &self.0.layout
    }

    pub(crate) fn classes(&self) -> &[PieceClass] {
        &self.0.classes
    }

    pub(crate) fn mechanism(&self) -> &Mechanism {
        &self.0.mechanism
    }

    pub(crate) fn cube_shape(&self) -> Option<&CubeShape> {
        match self.mechanism() {
            Mechanism::Cube(shape) => Some(shape),
            Mechanism::Listed { .. } => None,
        }
    }
}

/// Puzzles are equal when their pieces and moves are, whatever their names.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.layout(), self.classes(), self.mechanism(), self.rotations().len())
                == (other.layout(), other.classes(), other.mechanism(), other.rotations().len())
                && self.blocking() == other.blocking()
    }
}

impl Eq for Puzzle {}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Puzzle").field(&self.name()).finish()
    }
}
