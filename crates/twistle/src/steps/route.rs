//! One solution of a chain or a method, step by step.

use super::candidate::Candidate;
use super::stage::{Variant, Way};
use super::subset::Subset;
use super::turn::{self, Turn};
use crate::cube3::Cube3;

pub(crate) struct Route<'a> {
    pub rotation: usize,
    pub(super) parts: Vec<(&'a Variant, Candidate)>,
    pub(super) is_joined: bool,
}

impl<'a> Route<'a> {
    /// Returns each step's variant, and its normal moves and those on the inverse.
    pub fn steps(&self) -> impl Iterator<Item = (&'a Variant, [&[Turn]; 2])> {
        self.parts.iter().map(|(variant, candidate)| (*variant, candidate.sides()))
    }

    /// Returns a sentence that names the case which a step solves, or the HTR subset which it reaches.
    pub fn case(&self, step: usize) -> Option<String> {
        let (variant, candidate) = &self.parts[step];
        match variant.way {
            Way::Algorithm(set) => {
                Some(format!("The case is {}.", set.solve(&self.parts[step - 1].1.cube).0?))
            }
            Way::Search(_) if variant.name.starts_with("dr-") => Some(format!(
                "The subset is {}.",
                Subset::of(&variant.frame.view(&candidate.cube))?
            )),
            Way::Search(_) => None,
        }
    }

    /// Returns the cube after the last step.
    pub fn end(&self) -> &Cube3 {
        &self.parts[self.parts.len() - 1].1.cube
    }

    /// Returns all normal moves, and all on the inverse. A joined route has only the first.
    pub fn sides(&self) -> [Vec<Turn>; 2] {
        let [normal, inverse] =
            [0, 1].map(|side| Vec::from_iter(self.steps().flat_map(|it| it.1[side]).copied()));
        match self.is_joined {
            true => {
                [turn::simplified(normal.into_iter().chain(turn::inverted(&inverse))), Vec::new()]
            }
            false => [normal, inverse],
        }
    }

    pub fn length(&self) -> usize {
        match self.is_joined {
            true => self.sides()[0].len(),
            false => self.parts[self.parts.len() - 1].1.total.into(),
        }
    }
}
