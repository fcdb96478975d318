//! A step of a chain or a method, as data: its variants and its limits.

use super::frame::Frame;
use super::heuristic::Subgoal;
use super::last_layer::CaseSet;
use super::subset::Subsets;
use super::trigger::Triggers;
use crate::names::named;

/// No step is searched to more moves than this.
pub(super) const MOST_MOVES: usize = 20;

/// Where a step may use the inverse of the scramble, which is known as NISS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Switch {
    /// Every move is on the normal side.
    #[default]
    None,
    /// Each step is wholly on one side.
    Start,
    /// A step may also begin on the normal side and end on the inverse.
    Any,
}

named!(Switch, "switch", {
    None = "none" | "never": "Every move is on the normal side",
    Start = "start" | "before": "Each step is wholly on one side",
    Any = "any" | "always": "A step may switch to the inverse once",
});

/// What a candidate has achieved that the next step must keep: an axis, or a set of slots.
pub(super) type Tag = u8;

/// The tag of a candidate from which any variant may go on.
pub(super) const ANY: Tag = Tag::MAX;

/// One way to make a step, such as EO on one axis, or the pair of one slot.
pub(crate) struct Variant {
    pub name: String,
    /// These two sentences have `{U}` for the color of the top center, and so on.
    pub description: String,
    pub goal: String,
    pub(super) way: Way,
    pub(super) frame: &'static Frame,
    pub(super) from: Tag,
    pub(super) to: Tag,
    /// It is tried only on a cube that is ready for no other variant.
    pub(super) is_fallback: bool,
}

pub(super) enum Way {
    Search(Subgoal),
    Algorithm(CaseSet),
}

pub(super) struct Stage {
    pub variants: Vec<Variant>,
    pub kind: Kind,
    /// `None` leaves it to the chain.
    pub switch: Option<Switch>,
    pub least: usize,
    pub most: Option<usize>,
    /// The candidates that go on to the next step. `None` leaves it to the chain.
    pub keep: Option<usize>,
    pub triggers: Option<Triggers>,
    pub subsets: Option<Subsets>,
    /// It lists also the solutions that differ from others only in the direction of a last turn.
    pub lists_every: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Eo,
    Dr,
    Htr,
    Fr,
    FrLeavingSlice,
    LeaveSlice,
    Finish,
    /// It solves or orients some pieces.
    Pieces,
}

impl Kind {
    /// Returns whether half turns keep its goal, so that its last turns may go either way.
    pub fn ends_either_way(self) -> bool {
        matches!(self, Self::Eo | Self::Dr | Self::Htr)
    }
}

impl Variant {
    pub(super) fn new(name: &str, description: &str, goal: &str, way: Way) -> Self {
        let (name, description, goal) = (name.into(), description.into(), goal.into());
        let frame = Frame::identity();
        Self { name, description, goal, way, frame, from: ANY, to: ANY, is_fallback: false }
    }

    pub(super) fn follows(&self, tag: Tag) -> bool {
        self.from == ANY || tag == ANY || self.from == tag
    }
}

impl Stage {
    pub fn new(kind: Kind, variants: Vec<Variant>) -> Self {
        Self {
            variants,
            kind,
            switch: None,
            least: 0,
            most: None,
            keep: None,
            triggers: None,
            subsets: None,
            lists_every: false,
        }
    }
}
