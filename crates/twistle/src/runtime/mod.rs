//! What long work may use, and when it must end: threads, memory, deadlines and cancellation.

mod context;
mod deadline;
mod event;
mod limits;
mod memory;
mod memory_budget;
mod threads;

pub(crate) use context::{Context, Effort, Job, Listener};
pub(crate) use deadline::{Deadline, Stopped};
pub use event::{Event, TableStage};
pub use limits::Limits;
pub(crate) use memory::Memory;
pub use memory::limit_malloc_arenas;
pub(crate) use memory_budget::{MemoryBudget, Reservation};
pub(crate) use threads::{ThreadBudget, cores, lock, share};
