//! A first try for formulas that are wide and easy, such as that of a large board with many answers.
//!
//! An ordinary CDCL solver that goes back on a decision undoes all later ones, wherever on the board they are. So each
//! conflict costs as much as the board is large. This one undoes only what depends on that decision, and its time grows as the
//! formula does. It never forgets a clause or simplifies, so what it cannot finish goes to a full solver.

mod analysis;
mod assignment;
mod order;
mod search;

use pencilsat_cnf::{Deadline, Formula};

use crate::{Backend, BackendError, Outcome, load};
use search::Search;

/// A visit to a clause takes about this many of the engine's steps.
const STEPS_PER_TICK: u64 = 12;

pub struct LocalFirst {
    /// The search and the clauses that it was given, until `full` takes over.
    local: Option<(Search, Formula)>,
    full: Box<dyn Backend>,
    max_conflicts: u64,
    conflicts_before: u64,
    steps: Option<u64>,
}

impl LocalFirst {
    /// The `full` solver takes over after `max_conflicts`, or at the first assumption.
    pub fn new(full: Box<dyn Backend>, max_conflicts: u64) -> LocalFirst {
        let local = Some((Search::default(), Formula::default()));
        LocalFirst { local, full, max_conflicts, conflicts_before: 0, steps: None }
    }
}

impl Backend for LocalFirst {
    fn reserve(&mut self, variables: u32) {
        match &mut self.local {
            Some((search, _)) => search.reserve(variables as usize),
            None => self.full.reserve(variables),
        }
    }

    fn add_clause(&mut self, literals: &[i32]) {
        let Some((search, given)) = &mut self.local else { return self.full.add_clause(literals) };
        given.push(literals);
        search.reserve(given.variables() as usize);
        search.add(literals);
    }

    fn solve(&mut self, assumptions: &[i32], deadline: &Deadline) -> Result<Outcome, BackendError> {
        let steps = self.steps.take();
        if let Some((search, given)) = &mut self.local {
            if assumptions.is_empty() && search.conflicts < self.max_conflicts {
                let ticks = steps.map_or(u64::MAX, |steps| steps / STEPS_PER_TICK + 1);
                let outcome = search.solve(ticks, self.max_conflicts, deadline);
                if outcome != Outcome::Unknown || search.conflicts < self.max_conflicts {
                    return Ok(outcome);
                }
            }
            self.full.expect_models();
            self.full.reserve(given.variables());
            // If this is cut short, it starts again at the next call. Clauses that come twice do no harm.
            if load(&mut *self.full, given, deadline).is_err() {
                return Ok(Outcome::Unknown);
            }
            self.conflicts_before = search.conflicts;
            self.local = None;
        }
        if steps.is_some_and(|steps| !self.full.limit_work(steps)) {
            return Ok(Outcome::Unknown);
        }
        self.full.solve(assumptions, deadline)
    }

    fn is_incremental(&self) -> bool {
        self.full.is_incremental()
    }

    fn limit_work(&mut self, steps: u64) -> bool {
        self.steps = self.local.is_some().then_some(steps);
        self.local.is_some() || self.full.limit_work(steps)
    }

    fn conflicts(&self) -> Option<u64> {
        match &self.local {
            Some((search, _)) => Some(search.conflicts),
            None => Some(self.conflicts_before + self.full.conflicts()?),
        }
    }
}
