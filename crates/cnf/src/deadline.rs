use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

/// When to give up: at a point in time, when a flag is raised, or never.
#[derive(Clone, Debug, Default)]
pub struct Deadline {
    at: Option<Instant>,
    flags: Vec<Arc<AtomicBool>>,
}

impl Deadline {
    /// A deadline that never passes.
    pub fn never() -> Deadline {
        Deadline::default()
    }

    /// This deadline, or `limit` from now if that is sooner.
    #[must_use]
    pub fn within(mut self, limit: Duration) -> Deadline {
        self.at = self.at.into_iter().chain(Instant::now().checked_add(limit)).min();
        self
    }

    /// This deadline, or the moment that `flag` becomes true if that is sooner.
    #[must_use]
    pub fn or_when(mut self, flag: Arc<AtomicBool>) -> Deadline {
        self.flags.push(flag);
        self
    }

    /// Whether it is time to stop. Cheap enough to ask every few microseconds.
    pub fn has_passed(&self) -> bool {
        self.flags.iter().any(|flag| flag.load(Ordering::Relaxed))
            || self.at.is_some_and(|at| Instant::now() >= at)
    }
}
