//! A puzzle's answers, from its checker alone.
//!
//! Slots are filled in order with each of their values. A branch ends early once the checker says that it
//! is broken already. If it says so wrongly, the solvers will find an answer that is missing here.

use std::collections::BTreeSet;

use itertools::Itertools;
use pencilsat_puzzle::{Puzzle, Value, partial};

use crate::{Case, MAX_ANSWERS};

/// How often the checker may be asked about one board.
const MAX_CHECKS: usize = 100_000;

/// The same for a rule file, whose checker is slower and sees more.
pub const MAX_RUNS: usize = 10_000;
/// Fewer ways to go on than this are cheaper to try than to rule out.
const FEW: usize = 4;

struct Search<'a> {
    puzzle: &'a Puzzle,
    filled: Vec<Option<Value>>,
    answers: BTreeSet<Vec<Value>>,
    /// The slots, by the last cell that each touches, so that a rule's own are filled in close together.
    order: Vec<usize>,
    checks_left: usize,
}

/// The puzzle with its answers, unless they are too many or take too long to find. A rule file is run at `most` so often, which adds to `runs`.
pub fn solve(puzzle: Puzzle, most: usize, runs: &mut usize) -> Option<Case> {
    let filled = puzzle.slots().iter().map(|slot| slot.given).collect();
    let order = (0..puzzle.slots().len())
        .sorted_by_key(|&slot| {
            puzzle.slots()[slot]
                .place
                .cells()
                .into_iter()
                .max()
                .filter(|_| puzzle.rules().is_some())
        })
        .collect();
    let mut search = Search {
        puzzle: &puzzle,
        filled,
        order,
        answers: BTreeSet::new(),
        checks_left: if puzzle.rules().is_some() { most } else { MAX_CHECKS },
    };
    let (allowed, is_done) = (search.checks_left, search.fill());
    *runs += puzzle.rules().map_or(0, |_| allowed - search.checks_left);
    is_done?;
    Some(Case { answers: search.answers, puzzle })
}

impl Search<'_> {
    fn fill(&mut self) -> Option<()> {
        self.checks_left = self.checks_left.checked_sub(1)?;
        let slots = self.puzzle.slots();
        let mut open =
            self.order.iter().copied().filter(|&slot| self.filled[slot].is_none()).peekable();
        let Some(&slot) = open.peek() else {
            let answer: Vec<Value> = self.filled.iter().flatten().copied().collect();
            if self.puzzle.check(&answer).is_empty() {
                self.answers.insert(answer);
            }
            return (self.answers.len() <= MAX_ANSWERS).then_some(());
        };
        let ways =
            open.map(|slot| slots[slot].domain.values().len()).fold(1, usize::saturating_mul);
        if ways <= FEW || partial::broken(self.puzzle, &self.filled).is_empty() {
            for value in slots[slot].domain.values() {
                self.filled[slot] = Some(value);
                self.fill()?;
            }
            self.filled[slot] = None;
        }
        Some(())
    }
}
