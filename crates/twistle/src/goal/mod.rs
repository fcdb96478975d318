//! Partial goals, or masks: a constraint on the piece in each place.
//!
//! `named` has the cross, F2L and the like. `arrangements` turns a mask into the goal states of a
//! puzzle with more identical pieces, which is what a search works on. A goal may also be a
//! `subgroup`.

mod arrangements;
pub(crate) mod named;
mod stickers;
mod subgroup;
mod symmetry;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use crate::notation::Move;
use crate::puzzle::{Face, OrientedPiece, usual_moves};
use crate::{Error, ErrorCode, Puzzle, Reader, State, Transform, definition, format};
pub(crate) use arrangements::Outline;
use subgroup::Subgroup;
use symmetry::conjugated;
pub(crate) use symmetry::distinct_orientations;

/// A partial goal: what each place may hold.
///
/// It is for the puzzle's present orientation, in whatever colors: a cross is that of the center which is
/// down. A mask that leaves a center free takes its colors from the centers before the solution.
///
/// ```
/// use twistle::{Goal, Limits, Puzzle, Solver};
///
/// let cube = Puzzle::cube(3)?;
/// let solver = Solver::builder(&cube).goal(Goal::named(&cube, "cross")?).build()?;
/// let outcome = solver.solve(&cube.parse_state("F R U")?, &Limits::default())?;
/// assert_eq!(outcome.to_string(), "R' F'");
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone)]
pub struct Goal {
    puzzle: Puzzle,
    constraints: Arc<[Constraint]>,
    /// The places whose pieces no usual move displaces, which show the puzzle's orientation.
    fixed_places: Arc<[usize]>,
    /// It may be met in the colors of any orientation.
    is_color_neutral: bool,
    /// With this, the constraints ask for nothing.
    subgroup: Option<Arc<Subgroup>>,
}

/// What one place must hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Constraint {
    /// The representative of a class of identical pieces.
    piece: Option<u16>,
    twist: Option<u8>,
    /// On a cube, the colors that its stickers must show.
    colors: Vec<Option<Face>>,
    /// The pieces that it may hold, each with its twist.
    among: Option<Vec<(u16, u8)>>,
}

impl Goal {
    /// Returns a goal by name.
    ///
    /// A cube has `cross` (on D), `f2l`, `edge-orientation` or `eo`, `last-layer-oriented` or `oll`,
    /// `corners` and `edges`. On any puzzle, the name of an orbit asks for its pieces to be solved.
    /// The 3x3x3 also has `eo-fb`, `eo-rl`, `eo-ud`, `dr-ud`, `dr-rl`, `dr-fb`, `htr`, `xcross`,
    /// `eoline`, `eocross`, `block-2x2x2`, `block-2x2x3`, `first-block`, `second-block`, `cmll` and
    /// `coll`. A piece's label asks for that piece. Names joined by `+` ask for all at once, as in
    /// `cross+FR+DFR`.
    ///
    /// Moves in angle brackets, as in `<U,D,R2,L2,F2,B2>`, ask for any state that they can solve.
    pub fn named(puzzle: &Puzzle, name: &str) -> Result<Self, Error> {
        let mut goal = Self::new(puzzle, vec![Constraint::default(); puzzle.layout().len()]);
        let generators = match name.trim().strip_prefix('<') {
            Some(rest) => Some(rest.strip_suffix('>').ok_or_else(|| {
                Error::new(ErrorCode::Syntax, "a subgroup ends with >, as in <U,D,R2>")
            })?),
            None => (named::is_3x3x3(puzzle) && named::key(name) == "htr").then_some(named::HTR),
        };
        if let Some(generators) = generators {
            let subgroup = Some(Arc::new(Subgroup::new(puzzle, generators)?));
            return Ok(Self { subgroup, is_color_neutral: true, ..goal });
        }
        let (constraints, is_color_neutral) = named::constraints(puzzle, name, &goal.fixed_places)?;
        goal.constraints = constraints.into();
        Ok(Self { is_color_neutral, ..goal })
    }

    /// Reads a mask, in which `?` stands for whatever does not matter: a cube's stickers, another
    /// puzzle's labels, or a KPuzzle pattern.
    pub fn mask(puzzle: &Puzzle, text: &str, reader: &Reader) -> Result<Self, Error> {
        let of_piece = |(piece, twist)| Constraint { piece, twist, ..Constraint::default() };
        let pattern = puzzle.cube_shape().is_none().then(|| definition::read_mask(puzzle, text));
        let constraints = match (puzzle.cube_shape(), pattern.flatten()) {
            (_, Some(pattern)) => pattern?.into_iter().map(of_piece).collect(),
            (None, None) => read_labels(puzzle, text)?,
            (Some(shape), None) => {
                let wanted = format::read_mask(puzzle, text, reader)?;
                let constraint = |stickers: &Vec<usize>| {
                    let colors: Vec<_> = stickers.iter().map(|&sticker| wanted[sticker]).collect();
                    // A picture that matters must be upright too.
                    let twist = matches!(colors[..], [Some(_)]).then_some(0);
                    Constraint { twist, colors, ..Constraint::default() }
                };
                shape.stickers.iter().map(constraint).collect()
            }
        };
        let goal = Self::new(puzzle, constraints);
        let is_named = |&place: &usize| {
            goal.constraints[place].piece.is_some()
                || goal.constraints[place].colors.iter().any(Option::is_some)
        };
        let is_color_neutral =
            goal.fixed_places.len() > 1 && goal.fixed_places.iter().all(is_named);
        Ok(Self { is_color_neutral, ..goal })
    }

    /// Reads a goal's name, or else a [mask](Goal::mask).
    pub fn parse(puzzle: &Puzzle, text: &str, reader: &Reader) -> Result<Self, Error> {
        let is_word = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '+' | ',' | ' ');
        let is_name = text.trim().starts_with('<')
            || (text.trim().chars().all(is_word) && (text.trim().len() < 24 || text.contains('+')));
        match Self::named(puzzle, text) {
            Err(error) if is_name => Self::mask(puzzle, text, reader).map_err(|_| error),
            Err(_) => Self::mask(puzzle, text, reader),
            goal => goal,
        }
    }

    fn new(puzzle: &Puzzle, constraints: Vec<Constraint>) -> Self {
        let mut fixed_places: Vec<_> = (0..puzzle.layout().len()).collect();
        for name in usual_moves(puzzle) {
            let step = puzzle.transform_of(&[Move::new(name, 1)]);
            fixed_places.retain(|&place| usize::from(step.slots[place].piece) == place);
        }
        let fixed_places = fixed_places.into();
        Self {
            puzzle: puzzle.clone(),
            constraints: constraints.into(),
            fixed_places,
            is_color_neutral: false,
            subgroup: None,
        }
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Returns the generators, if the goal is a subgroup.
    pub(crate) fn generators(&self) -> Option<&[String]> {
        self.subgroup.as_ref().map(|subgroup| &subgroup.names[..])
    }

    /// Returns whether `state` has reached this goal. A state of another puzzle has not.
    pub fn is_met_by(&self, state: &State) -> bool {
        *state.puzzle() == self.puzzle && self.accepts(&self.as_held(state))
    }

    /// Gives the pieces the colors that they would have if the puzzle had never been rotated.
    pub(crate) fn as_held(&self, state: &State) -> State {
        let (classes, slots) = (self.puzzle.classes(), state.slots());
        let mut rotations = self.puzzle.rotations().iter().map(|rotation| &rotation.transform);
        let explains = |rotation: &&Transform| {
            let like =
                |place: usize| classes[usize::from(rotation.slots[place].piece)].representative;
            self.fixed_places.iter().all(|&place| like(place) == slots[place].piece)
        };
        rotations.find(explains).map_or_else(|| state.clone(), |it| state.recolored(&it.inverse()))
    }

    /// Returns a state from [`Goal::as_held`] in each color scheme that may meet the goal.
    pub(crate) fn views(&self, state: &State) -> impl Iterator<Item = State> {
        let rotations = self.puzzle.rotations();
        let rotations = if self.is_color_neutral { rotations } else { &rotations[..1] };
        rotations.iter().map(move |rotation| state.recolored(&rotation.transform))
    }

    /// Returns whether every place holds what it must, in one of the views.
    pub(crate) fn accepts(&self, state: &State) -> bool {
        let allows = |(place, &held): (usize, &OrientedPiece)| self.allows(place, held);
        self.views(state).any(|view| match &self.subgroup {
            Some(subgroup) => subgroup.contains(&view),
            None => view.slots().iter().enumerate().all(allows),
        })
    }

    /// Returns whether a place may hold a piece, as far as a mask is concerned.
    pub(crate) fn allows(&self, place: usize, held: OrientedPiece) -> bool {
        let Constraint { piece, twist, colors, among } = &self.constraints[place];
        let shown = self.puzzle.classes()[usize::from(held.piece)].orientations;
        let shows = |(at, color): (usize, &Option<Face>)| {
            let shape = self.puzzle.cube_shape().expect("only a cube has colors");
            let own = &shape.stickers[usize::from(held.piece)];
            let sticker = own[(at + 4 * own.len() - usize::from(held.twist)) % own.len()];
            color.is_none_or(|color| shape.face_of_sticker(sticker) == color)
        };
        piece.is_none_or(|piece| piece == held.piece)
            && twist.is_none_or(|twist| twist % shown == held.twist % shown)
            && colors.iter().enumerate().all(shows)
            && among.as_ref().is_none_or(|among| among.contains(&(held.piece, held.twist)))
    }
}

/// Reads a label or `?` for each place, each with `:twist` or `:?` if that is not as usual.
fn read_labels(puzzle: &Puzzle, text: &str) -> Result<Vec<Constraint>, Error> {
    let layout = puzzle.layout();
    let mut words: Vec<_> = text.split([' ', '\t', '\r', '\n', ',', ';']).collect();
    words.retain(|word| !word.is_empty());
    if let [word] = words[..]
        && layout.len() > 1
    {
        words = word.split_inclusive(|_| true).collect();
    }
    if words.len() != layout.len() {
        let (name, wanted, found) = (puzzle.name(), layout.len(), words.len());
        let message = format!("{name} has {wanted} places, but the mask has {found} labels");
        return Err(Error::new(ErrorCode::StickerCount, message));
    }
    let key = |place: usize| (layout.orbit_of(place).places.start, layout.labels[place].as_str());
    // Of identical pieces, the first is inserted last.
    let homes: HashMap<_, _> = (0..layout.len()).rev().map(|home| (key(home), home)).collect();
    let read = |(place, word): (usize, &&str)| {
        let orbit = layout.orbit_of(place);
        let (label, twist) =
            word.split_once(':').unwrap_or((word, if *word == "?" { "?" } else { "0" }));
        let piece = homes.get(&(orbit.places.start, label)).copied();
        let turns = twist.parse().ok().filter(|&turns| turns < orbit.orientations);
        if (piece.is_none() && label != "?") || (turns.is_none() && twist != "?") {
            let message = format!("label {}: no {} is labelled {word:?}", place + 1, orbit.noun);
            return Err(Error::new(ErrorCode::UnknownPiece, message).with_stickers(vec![place]));
        }
        Ok(Constraint {
            piece: piece.map(|piece| piece as u16),
            twist: turns,
            ..Constraint::default()
        })
    };
    words.iter().enumerate().map(read).collect()
}

impl fmt::Debug for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Goal").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}
