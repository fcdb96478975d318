//! From a puzzle, a metric and a user's list of moves to the generators of a search.
//!
//! Every listed move counts as one. A move is left out only if another gives all that it does.

use super::Metric;
use super::blocks::{LARGEST_AXIAL, blocks};
use super::generator::{Base, Generator};
use crate::notation::{Move, Node};
use crate::puzzle::{CubeShape, Face, Mechanism, Role};
use crate::{Error, ErrorCode, Puzzle};

/// What a user asked to search with.
pub(crate) struct Choice<'a> {
    pub names: Option<&'a [String]>,
    pub metric: Metric,
    /// The goal allows a cube any orientation, so half of an even cube need not turn.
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
            Metric::Axial | Metric::AxialQtm => shape.size.is_multiple_of(2),
            _ => shape.size > 2 && shape.size.is_multiple_of(2),
        };
        self.names.is_none()
            && self.is_free_to_rotate
            && puzzle.cube_shape().is_some_and(needs_anchor)
    }

    /// Returns whether the metric has moves that a search leaves out, so that it proves no bound.
    /// That is so in the axial metrics on large cubes, where it turns only outer blocks.
    pub fn is_partial(&self, puzzle: &Puzzle) -> bool {
        self.names.is_none()
            && self.metric.is_axial()
            && puzzle.cube_shape().is_some_and(|shape| shape.size > LARGEST_AXIAL)
    }

    /// Returns the moves, without those that another one includes.
    pub fn moves(&self, puzzle: &Puzzle) -> Result<Vec<Move>, Error> {
        Ok(self.generators(puzzle)?.into_iter().map(|generator| generator.name).collect())
    }

    pub(super) fn generators(&self, puzzle: &Puzzle) -> Result<Vec<Generator>, Error> {
        self.metric.check_fits(puzzle)?;
        let moves = match (self.names, puzzle.cube_shape()) {
            (Some([]), _) => {
                return Err(Error::new(ErrorCode::Syntax, "the list of moves is empty"));
            }
            (Some(names), _) => {
                names.iter().map(|name| one_move(puzzle, name)).collect::<Result<_, _>>()?
            }
            (None, Some(shape)) => blocks(shape.size, self.metric, self.is_free_to_rotate),
            (None, None) => {
                usual_moves(puzzle).into_iter().map(|it| puzzle.move_named(it)).collect()
            }
        };
        let mut kept = Vec::<Generator>::new();
        for name in moves {
            let generator = Generator::new(puzzle, name.clone()).ok_or_else(|| {
                let message = format!("the order of the move {name} is too large to search");
                Error::new(ErrorCode::TooLarge, message)
            })?;
            if self.names.is_some() {
                if kept.iter().any(|known| known.includes(&generator, self.metric)) {
                    continue;
                }
                kept.retain(|known| !generator.includes(known, self.metric));
            }
            if generator.exponent != 0 {
                kept.push(generator);
            }
        }
        Ok(kept)
    }

    /// Sorts generators into those that merge: by axis in an axial metric, and otherwise by base.
    pub(super) fn families(
        &self,
        puzzle: &Puzzle,
        generators: Vec<Generator>,
    ) -> Result<Vec<Vec<Generator>>, Error> {
        if self.metric.is_axial() && puzzle.cube_shape().is_none() {
            let message = format!("axial metrics are for cubes, and {} is not one", puzzle.name());
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        let mut families = vec![Vec::<Generator>::new(); 3];
        for generator in generators {
            let has_base =
                |it: &Vec<Generator>| it.first().is_some_and(|it| it.base == generator.base);
            let known = match generator.base {
                Base::Block { axis, .. } if self.metric.is_axial() => Some(axis),
                _ => families.iter().position(has_base),
            };
            match known {
                Some(family) => families[family].push(generator),
                None => families.push(vec![generator]),
            }
        }
        families.retain(|family| !family.is_empty());
        Ok(families)
    }

    /// Returns the metric in which lengths come out: a listed slice counts as one move.
    pub fn counted_in(&self, puzzle: &Puzzle) -> Result<Metric, Error> {
        self.metric.check_fits(puzzle)?;
        let (Some(shape), Metric::Htm) = (puzzle.cube_shape(), self.metric) else {
            return Ok(self.metric);
        };
        if self.names.is_none() {
            return Ok(Metric::Htm);
        }
        let is_slice = |step: &Move| {
            shape.block(step).is_ok_and(|it| it.layers.start > 0 && it.layers.end < shape.size)
        };
        Ok(if self.moves(puzzle)?.iter().any(is_slice) { Metric::Stm } else { Metric::Htm })
    }
}

/// Makes a move that is defined as `R2` a power of `R`, if that is a generator and they agree. A list
/// of solutions would otherwise have `R2` once as the move and once as the power.
pub(super) fn merge_named_powers(puzzle: &Puzzle, generators: &mut [Generator]) {
    let Mechanism::Listed { names, generators: defined } = puzzle.mechanism() else { return };
    for at in 0..generators.len() {
        let Base::Listed(own) = generators[at].base else { continue };
        let stem = names[own].trim_end_matches(|c: char| c.is_ascii_digit());
        let Ok(amount) = names[own][stem.len()..].parse::<i64>() else { continue };
        let is_root = |other: &&Generator| {
            matches!(other.base, Base::Listed(root) if names[root] == stem
                && defined[root].transform.pow(amount) == defined[own].transform)
        };
        if let Some(root) = generators.iter().find(is_root) {
            let exponent = i128::from(amount) * i128::from(generators[at].exponent);
            let exponent = exponent.rem_euclid(root.period.into()) as i64;
            let name = match generators[at].is_one_way {
                true => generators[at].name.clone(),
                false => Move { amount: exponent, ..root.name.clone() },
            };
            let is_one_way = generators[at].is_one_way;
            generators[at] = Generator { name, exponent, is_one_way, ..root.clone() };
        }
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
