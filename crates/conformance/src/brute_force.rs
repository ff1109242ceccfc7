//! A puzzle's answers, from its checker alone.
//!
//! Slots are filled in order with each of their values. A branch ends early once the checker says that it
//! is broken already. If it says so wrongly, the solvers will find an answer that is missing here.

use std::collections::BTreeSet;

use pencilsat_puzzle::{Puzzle, Value, partial};

use crate::{Case, MAX_ANSWERS};

/// How often the checker may be asked about one board.
const MAX_CHECKS: usize = 100_000;

/// Fewer ways to go on than this are cheaper to try than to rule out.
const FEW: usize = 4;

struct Search<'a> {
    puzzle: &'a Puzzle,
    filled: Vec<Option<Value>>,
    answers: BTreeSet<Vec<Value>>,
    checks_left: usize,
}

/// The puzzle with its answers, unless they are too many or take too long to find.
pub fn solve(puzzle: Puzzle) -> Option<Case> {
    let filled = puzzle.slots().iter().map(|slot| slot.given).collect();
    let mut search =
        Search { puzzle: &puzzle, filled, answers: BTreeSet::new(), checks_left: MAX_CHECKS };
    search.fill()?;
    Some(Case { answers: search.answers, puzzle })
}

impl Search<'_> {
    fn fill(&mut self) -> Option<()> {
        self.checks_left = self.checks_left.checked_sub(1)?;
        let slots = self.puzzle.slots();
        let mut open = (0..slots.len()).filter(|&slot| self.filled[slot].is_none()).peekable();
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
