//! A puzzle in space, for programs that draw and animate it themselves.

mod entry;

use serde::Serialize;

use super::surface::Surface;
use crate::catalog::space::{cross, scaled, stepped};
use crate::notation::{Move, Node};
use crate::puzzle::diagram::{Body, Diagram, Vector};
use crate::puzzle::{Mechanism, Role};
use crate::{Alg, Axis, Error, ErrorCode, Motion, Puzzle, State};

/// No built-in solid reaches further from its middle.
const REACH: f64 = 4.0;

/// The faces, stickers and turns of a cube or another built-in polyhedron.
///
/// x points right, y up and z to the front. Each face lies at distance 1 from the middle.
///
/// ```
/// use twistle::{Puzzle, draw::Solid};
///
/// let pyraminx = Puzzle::named("pyraminx")?;
/// let solid = Solid::of(&pyraminx)?;
/// assert_eq!((solid.faces.len(), solid.stickers.len()), (4, 36));
/// assert_eq!(solid.turn(&pyraminx.parse_alg("U'")?)?.degrees, -120.0);
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Solid {
    /// The faces.
    pub faces: Vec<SolidFace>,
    /// The places of the stickers, face by face. Each face has equally many.
    pub stickers: Vec<SolidSticker>,
    /// A clockwise turn of each single layer.
    pub turns: Vec<SolidTurn>,
    #[serde(skip)]
    puzzle: Puzzle,
}

/// A face of a [`Solid`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SolidFace {
    /// Its name, such as `U`.
    pub name: String,
    /// The name of its usual color.
    pub color: String,
    /// The unit vector that points out of it.
    pub normal: [f64; 3],
    /// The unit vector from its middle to its top edge.
    pub up: [f64; 3],
}

/// The place of a sticker on a [`Solid`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SolidSticker {
    /// The index of its face.
    pub face: usize,
    /// Its corners, clockwise from outside.
    pub outline: Vec<[f64; 3]>,
}

/// What one move does to a [`Solid`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SolidTurn {
    /// The move.
    pub name: String,
    /// A unit vector.
    pub axis: [f64; 3],
    /// The stickers turn whose middles lie between these distances along the axis.
    pub levels: [f64; 2],
    /// Clockwise as seen from the tip of the axis, and less than a whole turn.
    pub degrees: f64,
}

impl Solid {
    /// Returns the solid of `puzzle`. The only error is a puzzle that has none.
    pub fn of(puzzle: &Puzzle) -> Result<Self, Error> {
        let cube = puzzle.cube_shape().map(|shape| cube_body(shape.size));
        let Some(body) = cube.as_ref().or(body_of(puzzle)) else {
            let message = format!("{} is not a solid that planes cut into layers", puzzle.name());
            return Err(Error::new(ErrorCode::Unsupported, message));
        };
        let surface = Surface::of(puzzle, None);
        let faces = body.faces.iter().zip(&surface.faces).map(|(&[normal, up], (name, range))| {
            let color = surface.paints[range.start].1.name().unwrap_or(name).into();
            SolidFace { name: name.to_string(), color, normal, up }
        });
        let each = body.outlines.len() / body.faces.len();
        let stickers = body.outlines.iter().enumerate();
        let stickers = stickers
            .map(|(at, outline)| SolidSticker { face: at / each, outline: outline.clone() });
        let solid = Self {
            faces: faces.collect(),
            stickers: stickers.collect(),
            turns: Vec::new(),
            puzzle: puzzle.clone(),
        };
        let turns = layer_moves(puzzle)?.into_iter().map(|it| solid.turn(&Alg::from_moves([it])));
        Ok(Self { turns: turns.collect::<Result<_, _>>()?, ..solid })
    }

    /// Returns what a single move turns. The errors are a move that the puzzle lacks, and anything
    /// but one move.
    pub fn turn(&self, single: &Alg) -> Result<SolidTurn, Error> {
        let name = single.to_string();
        if let Some(shape) = self.puzzle.cube_shape() {
            let motion = self.puzzle.motion(single)?;
            let level = |layer: usize| 1.0 - 2.0 * layer as f64 / shape.size as f64;
            return Ok(SolidTurn {
                name,
                axis: [0, 1, 2].map(|at| f64::from(at == motion.axis() as u8)),
                levels: [level(motion.layers().end), level(motion.layers().start)],
                degrees: 90.0 * f64::from(motion.quarter_turns()),
            });
        }
        self.puzzle.check(single)?;
        let [Node::Move(step)] = &single.nodes[..] else {
            return Err(Error::new(ErrorCode::Syntax, "only a single move has a motion"));
        };
        let index = self.puzzle.index_of(step).expect("the move has been checked");
        let (axis, level, degrees) = body_of(&self.puzzle).expect("it is a solid").moves[index];
        let degrees = degrees * (step.amount % 360) as f64 % 360.0;
        Ok(SolidTurn { name, axis, levels: [level.max(-REACH), REACH], degrees })
    }

    /// Returns, for each sticker's place, the face whose color it shows in `state`. The only error
    /// is a state of another puzzle.
    pub fn colors(&self, state: &State) -> Result<Vec<usize>, Error> {
        self.puzzle.check_is(state.puzzle(), "state")?;
        let seen = Surface::of(&self.puzzle, None).seen(state);
        Ok(seen.iter().map(|seen| self.stickers[seen.home].face).collect())
    }

    /// Returns the clockwise quarter turns from upright of each face's center on a picture cube,
    /// and nothing on any other puzzle. The only error is a state of another puzzle.
    pub fn center_turns(&self, state: &State) -> Result<Vec<u8>, Error> {
        self.puzzle.check_is(state.puzzle(), "state")?;
        let surface = Surface::of(&self.puzzle, None);
        let seen = surface.seen(state);
        Ok(seen.iter().filter_map(|seen| Some(surface.sticker(seen).spin?.0)).collect())
    }
}

fn body_of(puzzle: &Puzzle) -> Option<&Body> {
    if let Diagram::Net(net) = puzzle.diagram() { net.body.as_ref() } else { None }
}

/// Returns a cube's faces and stickers, in the order of its facelets.
fn cube_body(size: usize) -> Body {
    let [x, y, z]: [Vector; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    let [left, down, back] = [x, y, z].map(|it| scaled(it, -1.0));
    let faces = vec![[y, back], [x, y], [z, y], [down, z], [left, y], [back, y]];
    let outline = |sticker: usize| {
        let ([normal, up], row, column) =
            (faces[sticker / size / size], sticker / size % size, sticker % size);
        let offset = |lines: usize| 2.0 * lines as f64 / size as f64 - 1.0;
        let corner = |[below, beside]: [usize; 2]| {
            let in_row = stepped(normal, up, -offset(row + below));
            stepped(in_row, cross(up, normal), offset(column + beside))
        };
        [[0, 0], [0, 1], [1, 1], [1, 0]].map(corner).into()
    };
    Body { outlines: (0..6 * size * size).map(outline).collect(), faces, moves: Vec::new() }
}

fn layer_moves(puzzle: &Puzzle) -> Result<Vec<Move>, Error> {
    let size = match puzzle.mechanism() {
        Mechanism::Cube(shape) => shape.size,
        Mechanism::Listed { names, generators } => {
            let turns = names.iter().zip(generators).filter(|(_, it)| it.role == Role::TwoWay);
            return Ok(turns.map(|(name, _)| puzzle.move_named(name.clone())).collect());
        }
    };
    let mut moves = Vec::new();
    for &axis in Axis::ALL {
        for layer in 0..size {
            let alg = puzzle.move_for(&Motion::new(axis, layer..layer + 1, 1))?;
            let steps = alg.nodes.iter().filter_map(Node::as_move);
            moves.extend(steps.map(|step| Move { amount: 1, ..step.clone() }));
        }
    }
    Ok(moves)
}

#[cfg(test)]
mod tests;
