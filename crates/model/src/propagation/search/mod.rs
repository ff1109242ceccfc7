//! Searches that are made to be fast, and tell nobody of their steps.
//!
//! Both list full boards by reversing the latest decision that is not yet reversed, so neither finds a board twice or
//! keeps a record of those that it has found.

mod backtracking;
mod learning;

use super::ModelDeducer;
use backtracking::Backtracking;
pub use learning::Inference;
use learning::Learning;

/// Where a search has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Every slot has a value, and no propagator objects. The rule checker still may.
    Full,
    Exhausted,
    /// It can go on from here.
    Paused,
}

pub trait Search<'a> {
    /// Goes on to the next full board, or until its work reaches `until`.
    fn advance(&mut self, until: u64) -> Stop;

    /// The work that it deserves before a SAT solver is tried, besides what the size of the board allows.
    fn head_start(&self) -> u64;

    /// Takes back every decision. A board that was found may then be found again.
    fn rewind(&mut self);

    /// The present candidates, and the account of the work.
    fn deducer(&mut self) -> &mut ModelDeducer<'a>;

    /// The clause behind each inference that now stands, and each that it has learned.
    #[cfg(test)]
    fn reasons(&mut self) -> Vec<Vec<crate::Fact>> {
        Vec::new()
    }
}

impl<'a> ModelDeducer<'a> {
    /// The search that suits the model. It gives the deducer back if trial and guessing suit it better.
    pub fn into_search(self) -> Result<Box<dyn Search<'a> + 'a>, Box<ModelDeducer<'a>>> {
        let domains = || self.store.slots.iter().map(|slot| slot.domain.values());
        if !domains().all(|values| values == (0..=1)) {
            return Ok(Box::new(Backtracking::new(self)));
        }
        match self.constraints.iter().all(|entry| entry.constraint.can_explain()) {
            true => Ok(Box::new(Learning::new(self))),
            false => Err(Box::new(self)),
        }
    }
}
