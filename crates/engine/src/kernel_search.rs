//! A puzzle's answers from the kernel's search, with an eye on the clock.

use pencilsat_cnf::Deadline;
use pencilsat_puzzle::deduction::{Deducer, Purpose};
use pencilsat_puzzle::search::{Search, Stop};
use pencilsat_puzzle::{Candidates, Puzzle, Schedule, Value};

use crate::propagation::{CHECK_PER_CELL, CLOCK_INTERVAL, Halt};

pub struct KernelSearch<'a> {
    puzzle: &'a Puzzle,
    search: Search<'a>,
    deadline: &'a Deadline,
    next_clock: u64,
}

impl<'a> KernelSearch<'a> {
    /// A search for all answers, or for those within what is `known`.
    pub fn new(
        puzzle: &'a Puzzle,
        known: Option<&Candidates>,
        schedule: Schedule,
        deadline: &'a Deadline,
    ) -> KernelSearch<'a> {
        let mut kernel = puzzle.kernel(Purpose::Search);
        known.into_iter().for_each(|known| kernel.keep_within(known));
        KernelSearch {
            puzzle,
            search: Search::new(kernel, schedule, deadline),
            deadline,
            next_clock: CLOCK_INTERVAL,
        }
    }

    pub fn work(&mut self) -> u64 {
        self.search.kernel.stats().work
    }

    pub fn conflicts(&self) -> u64 {
        self.search.conflicts
    }

    /// The next answer, which has passed the rule checker, or `None` if there is no other. It halts after so much `work`,
    /// and can then be called again.
    pub fn next_answer(&mut self, work: u64) -> Result<Option<Vec<Value>>, Halt> {
        let budget = self.work().saturating_add(work);
        loop {
            if self.work() >= self.next_clock {
                if self.deadline.has_passed() {
                    return Err(Halt::OutOfTime);
                }
                self.next_clock = self.work() + CLOCK_INTERVAL;
            }
            match self.search.advance(budget.min(self.next_clock)) {
                Stop::Full => {
                    let answer = self.search.kernel.values();
                    self.search.kernel.stats().work +=
                        CHECK_PER_CELL * self.puzzle.shape().area() as u64;
                    if self.puzzle.check(&answer).is_empty() {
                        return Ok(Some(answer));
                    }
                }
                Stop::Exhausted => return Ok(None),
                Stop::Paused if self.work() >= budget => return Err(Halt::OutOfWork),
                Stop::Paused => {}
            }
        }
    }

    pub fn decomposes_at_once(&self) -> bool {
        self.search.decomposes_at_once()
    }

    pub fn open_slots(&self) -> usize {
        self.puzzle.slots().len() - self.search.kernel.values().len()
    }

    /// The candidates that hold without a decision. Every answer not yet returned lies within them.
    ///
    /// The decisions are taken back, so the search may return an answer again.
    pub fn known(&mut self) -> Candidates {
        self.search.rewind();
        Candidates::left_by(&self.search.kernel, self.puzzle.slots())
    }
}
