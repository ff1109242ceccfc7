//! The board as a list of steps leaves it.

use itertools::Itertools;
use pencilsat_puzzle::Value;

use crate::propagation::Step;

pub struct Replay {
    /// Each slot's candidates, or none if no step has narrowed it.
    left: Vec<Vec<Value>>,
    /// For each guess that stands, the slots that have changed since, and what they had before.
    guesses_standing: Vec<Vec<(usize, Vec<Value>)>>,
    pub deductions: usize,
    pub guesses: usize,
    pub backtracks: usize,
}

/// What a step did.
pub struct Followed {
    /// How many guesses it depends on.
    pub depth: usize,
    /// Those that it narrowed, and those that it gave back their candidates.
    pub slots: Vec<usize>,
}

impl Replay {
    pub fn new(filled: &[Option<Value>]) -> Replay {
        let left = filled.iter().map(|value| value.iter().copied().collect()).collect();
        Replay { left, guesses_standing: Vec::new(), deductions: 0, guesses: 0, backtracks: 0 }
    }

    pub fn follow(&mut self, step: &Step) -> Followed {
        let (mut slots, changes) = (Vec::new(), step.changes());
        if let Step::Backtrack { .. } = step {
            self.backtracks += 1;
            for (slot, before) in self.guesses_standing.pop().into_iter().flatten().rev() {
                self.left[slot] = before;
                slots.push(slot);
            }
        }
        let depth = self.guesses_standing.len();
        match step {
            Step::Deduction(_) | Step::Trial { .. } => self.deductions += changes.len(),
            Step::Guess { .. } => {
                self.guesses += 1;
                self.guesses_standing.push(Vec::new());
            }
            _ => {}
        }
        for change in changes {
            let before = std::mem::replace(&mut self.left[change.slot], change.left);
            if let Some(changed) = self.guesses_standing.last_mut() {
                changed.push((change.slot, before));
            }
            slots.push(change.slot);
        }
        Followed { depth, slots: slots.into_iter().unique().collect() }
    }

    pub fn left(&self, slot: usize) -> &[Value] {
        &self.left[slot]
    }

    pub fn values(&self) -> impl Iterator<Item = Option<Value>> {
        self.left.iter().map(|left| left.iter().copied().exactly_one().ok())
    }
}
