//! A puzzle's answers, from its checker alone.
//!
//! Slots are filled in order with each of their values. A branch ends early once the checker says that it
//! is broken already. If it says so wrongly, the solvers will find an answer that is missing here.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use pencilsat_cnf::Deadline;
use pencilsat_engine::{Answers, Settings};
use pencilsat_puzzle::{Puzzle, Value, partial};

use crate::{Case, MAX_ANSWERS};

/// How often the checker may be asked about one board.
const MAX_CHECKS: usize = 100_000;

/// The same for a rule file, whose checker is slower and sees more.
pub const MAX_RUNS: usize = 5_000;
/// A long run counts as several.
const STEPS_PER_RUN: usize = 20_000;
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
    let price = puzzle.rules().map_or(0, |own| 1 + own.1.steps as usize / STEPS_PER_RUN);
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
        checks_left: most.checked_div(price).unwrap_or(MAX_CHECKS),
    };
    let (allowed, is_done) = (search.checks_left, search.fill());
    *runs += price * (allowed - search.checks_left);
    is_done?;
    Some(Case { answers: search.answers, puzzle })
}

/// For a rule file whose smallest boards are too large for that. The answers come from a SAT solver, and to those are added any that the
/// checker accepts after one change.
pub fn solve_roughly(puzzle: Puzzle) -> Option<Case> {
    puzzle.rules()?;
    let (settings, never) =
        (Settings { presolve: false, ..Settings::default() }, Deadline::never());
    let found = Answers::new(&puzzle, &settings, &never).ok()?.take(FEW + 1);
    let found: Vec<_> = found.try_collect().ok().filter(|own: &Vec<_>| own.len() <= FEW)?;
    let open = puzzle.slots().iter().enumerate().filter(|(_, slot)| slot.given.is_none());
    let changes = open.flat_map(|(at, slot)| slot.domain.values().map(move |value| (at, value)));
    let changed = iproduct!(&found, changes)
        .map(|(answer, (at, value))| [&answer[..at], &[value], &answer[at + 1..]].concat());
    let near = changed.filter(|answer| puzzle.check(answer).is_empty()).collect_vec();
    Some(Case { answers: found.into_iter().chain(near).collect(), puzzle })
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
