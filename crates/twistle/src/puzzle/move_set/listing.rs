//! Which moves a puzzle, a metric and a user's list stand for.

use super::Metric;
use super::family::Turn;
use crate::notation::{Layers, Move, Node};
use crate::puzzle::{CubeShape, Face, Mechanism, Role};
use crate::{Error, ErrorCode, Puzzle};

/// What a user asked to search with.
pub(crate) struct Choice<'a> {
    pub names: Option<&'a [String]>,
    pub metric: Metric,
    /// The goal does not care how a cube is held, so half of an even cube need not turn.
    pub is_free_to_rotate: bool,
}

/// Returns the names of the moves that generate a puzzle: a cube's faces, or the listed moves.
pub(crate) fn usual_moves(puzzle: &Puzzle) -> Vec<String> {
    let Mechanism::Listed { names, generators, .. } = puzzle.mechanism() else {
        return Face::ALL.map(|face| face.name().into()).into();
    };
    let listed = names.iter().zip(generators);
    let usual = listed.filter(|(_, it)| matches!(it.role, Role::TwoWay | Role::OneWay));
    usual.map(|(name, _)| name.clone()).collect()
}

impl Choice<'_> {
    /// Returns whether the steps should hold one piece still; see [`Anchor`](super::Anchor).
    pub(super) fn is_anchored(&self, puzzle: &Puzzle) -> bool {
        let needs_anchor = |shape: &CubeShape| match self.metric {
            Metric::Stm => shape.size > 2,
            _ => shape.size > 2 && shape.size.is_multiple_of(2),
        };
        self.names.is_none()
            && self.is_free_to_rotate
            && puzzle.cube_shape().is_some_and(needs_anchor)
    }

    /// Returns the moves, with those that a metric turns together in one list.
    pub(super) fn families(&self, puzzle: &Puzzle) -> Result<Vec<Vec<Turn>>, Error> {
        let moves = self.moves(puzzle)?;
        let is_one_way = |step: &Move| match puzzle.mechanism() {
            Mechanism::Listed { generators, .. } => {
                puzzle.index_of(step).is_some_and(|at| generators[at].role == Role::OneWay)
            }
            Mechanism::Cube(_) => false,
        };
        let turns = moves.into_iter().map(|name| Turn { is_one_way: is_one_way(&name), name });
        if !matches!(self.metric, Metric::Axial | Metric::AxialQtm) {
            return Ok(turns.map(|turn| vec![turn]).collect());
        }
        let mut axes = vec![Vec::<Turn>::new(), Vec::new(), Vec::new()];
        for turn in turns {
            let face = Face::ALL.into_iter().find(|face| face.name() == turn.name.family);
            let face =
                face.filter(|_| puzzle.cube_shape().is_some() && turn.name.layers.is_unstated());
            let Some(axis) = face.map(|face| &mut axes[face.axis()]).filter(|axis| axis.len() < 2)
            else {
                let message =
                    format!("axial metrics are for a cube's face turns, not {}", turn.name);
                return Err(Error::new(ErrorCode::Unsupported, message));
            };
            axis.push(turn);
        }
        Ok(axes)
    }

    /// Returns the moves, without those that are powers of others.
    pub fn moves(&self, puzzle: &Puzzle) -> Result<Vec<Move>, Error> {
        let moves: Result<Vec<Move>, Error> = match (self.names, puzzle.cube_shape()) {
            (Some([]), _) => Err(Error::new(ErrorCode::Syntax, "the list of moves is empty")),
            (Some(names), _) => names.iter().map(|name| one_move(puzzle, name)).collect(),
            (None, Some(shape)) => return Ok(self.blocks(shape.size)),
            (None, None) => Ok(usual_moves(puzzle).into_iter().map(|n| Move::new(n, 1)).collect()),
        };
        let mut kept = Vec::<Move>::new();
        let is_power = |power: &Move, of: &Move| {
            (&power.family, power.layers) == (&of.family, of.layers)
                && power.amount % of.amount == 0
        };
        for step in moves?.into_iter().filter(|step| step.amount != 0) {
            if !kept.iter().any(|known| is_power(&step, known)) {
                kept.retain(|known| !is_power(known, &step));
                kept.push(step);
            }
        }
        Ok(kept)
    }

    /// Returns a quarter turn of each block of a cube that the metric counts as one move.
    fn blocks(&self, size: usize) -> Vec<Move> {
        let named = |face: Face, suffix: &str, layers| Move {
            layers,
            ..Move::new(format!("{}{suffix}", face.name()), 1)
        };
        let mut moves = Vec::new();
        for depth in 1..=size / 2 {
            let is_half = 2 * depth == size && self.is_free_to_rotate;
            moves.extend(Face::ALL[..if is_half { 3 } else { 6 }].iter().map(
                |&face| match depth {
                    1 => Move::new(face.name(), 1),
                    2 => named(face, "w", Layers::Unstated),
                    _ => named(face, "w", Layers::One(depth as u16)),
                },
            ));
        }
        if self.metric != Metric::Stm {
            return moves;
        }
        if size == 3 {
            moves.extend(["M", "E", "S"].map(|slice| Move::new(slice, 1)));
            return moves;
        }
        // Each inner block is named from the face that it is nearer to.
        for (outer, inner) in (2..size).flat_map(|a| (a..=size + 1 - a).map(move |b| (a, b))) {
            let faces = &Face::ALL[..if outer + inner == size + 1 { 3 } else { 6 }];
            moves.extend(faces.iter().map(|&face| match outer == inner {
                true => named(face, "", Layers::One(outer as u16)),
                false => named(face, "w", Layers::Range(outer as u16, inner as u16)),
            }));
        }
        moves
    }

    /// Returns the metric in which lengths come out: a listed slice counts as one move.
    pub fn counted_in(&self, puzzle: &Puzzle) -> Result<Metric, Error> {
        let (Some(shape), Metric::Htm) = (puzzle.cube_shape(), self.metric) else {
            return Ok(self.metric);
        };
        let is_slice = |step: &Move| {
            shape.block(step).is_ok_and(|it| it.layers.start > 0 && it.layers.end < shape.size)
        };
        Ok(if self.moves(puzzle)?.iter().any(is_slice) { Metric::Stm } else { Metric::Htm })
    }
}

fn one_move(puzzle: &Puzzle, name: &str) -> Result<Move, Error> {
    let blame = |error: Error| error.within(format_args!("the move {name:?}"));
    let alg = puzzle.parse_alg(name).map_err(blame)?;
    puzzle.transform(&alg).map_err(blame)?;
    match &alg.nodes[..] {
        [Node::Move(step)] => Ok(Move { span: 0..0, ..step.clone() }),
        _ => {
            let message =
                format!("a search takes single moves, as in R,U,F, and {name:?} is not one");
            Err(Error::new(ErrorCode::Syntax, message))
        }
    }
}
