//! What the solver of an algorithm set takes from a [`Solver`] and its settings.

use super::Solver;
use crate::runtime::Context;
use crate::storage::TableStore;
use crate::{Costs, Metric};

pub(crate) struct SetSettings {
    pub names: Option<Vec<String>>,
    pub metric: Metric,
    pub costs: Option<Costs>,
    pub store: TableStore,
}

impl Solver {
    /// Returns its budgets, which a set's shared search draws on too.
    pub(crate) fn context(&self) -> &Context {
        &self.context
    }
}
