//! The limit on the work and the memory that a stranger's rules may take.

use pencilsat_cnf::Deadline;

/// Memory is counted in steps too, so that one limit holds for both.
const BYTES_PER_STEP: usize = 8;
/// About a millisecond.
const CLOCK_INTERVAL: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exhausted {
    Steps,
    Time,
}

pub struct Budget {
    spent: u64,
    limit: u64,
    /// The steps at which the limit or the clock is next looked at.
    next_look: u64,
    deadline: Deadline,
}

impl Budget {
    pub fn new(steps: u64, deadline: Deadline) -> Budget {
        Budget { spent: 0, limit: steps, next_look: 0, deadline }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// To be called before the steps are taken.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.spent = self.spent.saturating_add(steps as u64);
        if self.spent < self.next_look { Ok(()) } else { self.look() }
    }

    #[inline]
    pub fn allocate(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.spend(bytes / BYTES_PER_STEP)
    }

    /// Notes memory that is in proportion to what was paid for before. The next [`Budget::spend`] fails if it was too much.
    #[inline]
    pub fn record(&mut self, bytes: usize) {
        self.spent = self.spent.saturating_add((bytes / BYTES_PER_STEP) as u64);
    }

    #[cold]
    fn look(&mut self) -> Result<(), Exhausted> {
        if self.spent > self.limit {
            return Err(Exhausted::Steps);
        }
        if self.deadline.has_passed() {
            return Err(Exhausted::Time);
        }
        self.next_look = self.limit.min(self.spent + CLOCK_INTERVAL) + 1;
        Ok(())
    }
}
