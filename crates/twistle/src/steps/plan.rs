//! A chain or a method, ready to be searched.

use super::stage::{Kind, Stage, Switch};
use super::{chain, methods};
use crate::cube3::MODEL;
use crate::goal::distinct_orientations;
use crate::{Error, ErrorCode, Transform};

/// Steps, and how they are searched.
pub(crate) struct Plan {
    pub(super) stages: Vec<Stage>,
    pub(super) switch: Switch,
    /// The rotations that a solution may begin with, by index.
    pub(super) rotations: Vec<usize>,
    /// The candidates that the first pass keeps after each step.
    pub(super) width: usize,
    /// It is a whole method, whose first pass runs to its end whatever the limits.
    pub(super) is_method: bool,
    /// Its steps are joined into one sequence without brackets, and with what cancels.
    pub(super) is_joined: bool,
}

impl Plan {
    /// Reads a chain. With `is_neutral`, it is tried on every axis or in every orientation.
    pub fn chain(text: &str, switch: Switch, is_neutral: bool) -> Result<Self, Error> {
        let (stages, goals) = chain::parse(text, is_neutral)?;
        let is_symmetry =
            |rotation: &Transform| !is_neutral || goals.iter().all(|it| it.is_symmetric(rotation));
        let rotations = distinct_orientations(&MODEL, is_symmetry);
        if rotations.len() > 1
            && stages.iter().any(|it| it.switch.unwrap_or(switch) != Switch::None)
        {
            let message = "a step that begins with a rotation cannot switch to the inverse; choose color neutrality or the switch";
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        let is_joined = stages.last().is_some_and(|last| last.kind == Kind::Finish);
        let width = if goals.is_empty() { 2000 } else { 100 };
        Ok(Self { stages, switch, rotations, width, is_method: false, is_joined })
    }

    pub fn fmc() -> Self {
        let chain = Self::chain("eo[switch=any] > dr > htr > finish", Switch::Start, false);
        Self { is_method: true, ..chain.expect("the chain is valid") }
    }

    pub fn cfop(is_neutral: bool) -> Self {
        // Any slot may come first, so only the bottom matters.
        Self::method(methods::cfop(), is_neutral, &["y", "y2", "y'"], 48)
    }

    pub fn zz(is_neutral: bool) -> Self {
        Self::method(methods::zz(), is_neutral, &["y2"], 48)
    }

    pub fn roux(is_neutral: bool) -> Self {
        Self::method(methods::roux(), is_neutral, &[], 200)
    }

    fn method(stages: Vec<Stage>, is_neutral: bool, symmetries: &[&str], width: usize) -> Self {
        let transform =
            |text: &&str| MODEL.transform(&text.parse().expect("a move")).expect("a rotation");
        let symmetries: Vec<_> = symmetries.iter().map(transform).collect();
        let rotations = distinct_orientations(&MODEL, |it| !is_neutral || symmetries.contains(it));
        Self { stages, switch: Switch::None, rotations, width, is_method: true, is_joined: false }
    }
}
