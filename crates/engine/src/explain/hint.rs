//! One step from a partly filled answer, or the mistake in it.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use pencilsat_cnf::Deadline;
use pencilsat_puzzle::deduction::Change;
use pencilsat_puzzle::{Candidates, Cell, Puzzle, Value};

use crate::propagation::{Halt, Propagation, Step, describe};
use crate::sat_search::{Found, SatSearch};
use crate::{Error, Result, Settings, Verdict, solve};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The puzzle has no answer, whatever is filled in.
    Unsolvable,
    /// No answer has these slots' values, and one has all the others.
    Mistake(Vec<(usize, Value)>),
    Finished,
    /// The next step that fills a slot, and the earlier ones that strike the candidates it needs gone.
    Step {
        step: Step,
        preparation: Vec<Step>,
    },
    /// No rule fills a slot. Some answer has this value.
    Reveal {
        slot: usize,
        value: Value,
    },
}

impl Hint {
    pub fn kind(&self) -> &'static str {
        match self {
            Hint::Unsolvable => "unsat",
            Hint::Mistake(_) => "mistake",
            Hint::Finished => "finished",
            Hint::Step { .. } => "step",
            Hint::Reveal { .. } => "guess",
        }
    }

    /// What following it leaves in each slot. A wrong entry is left with no value.
    pub fn changes(&self) -> Vec<Change> {
        match self {
            Hint::Unsolvable | Hint::Finished => Vec::new(),
            Hint::Mistake(wrong) => {
                wrong.iter().map(|&(slot, _)| Change { slot, left: Vec::new() }).collect()
            }
            Hint::Step { step, .. } => step.changes(),
            &Hint::Reveal { slot, value } => vec![Change { slot, left: vec![value] }],
        }
    }

    pub fn sentence(&self, puzzle: &Puzzle) -> String {
        let slots = puzzle.slots();
        match self {
            Hint::Unsolvable => "This puzzle has no answer.".into(),
            Hint::Finished => "The answer is complete and right.".into(),
            Hint::Mistake(wrong) => {
                let entries = wrong.iter().map(|&(slot, value)| Change { slot, left: vec![value] });
                format!(
                    "There is a mistake: {}.",
                    describe(slots, &entries.collect_vec(), ["cannot be"; 2])
                )
            }
            Hint::Step { step, .. } => step.sentence(puzzle),
            &Hint::Reveal { slot, value } => {
                format!(
                    "No rule fills a cell from here. In one answer, {}.",
                    slots[slot].fact("is", value)
                )
            }
        }
    }
}

/// What to do next with a partly filled answer.
pub fn hint(
    puzzle: &Puzzle,
    filled: &[Option<Value>],
    settings: &Settings,
    deadline: &Deadline,
) -> Result<Hint> {
    let Verdict { answers, exhausted, gave_up, .. } = solve(puzzle, settings, deadline, 2)?;
    let Some(mut answer) = answers.into_iter().next() else {
        return gave_up.map_or(Ok(Hint::Unsolvable), Err);
    };
    let differing = |answer: &[Value]| {
        (0..filled.len())
            .filter(|&slot| filled[slot].is_some_and(|value| value != answer[slot]))
            .collect_vec()
    };
    if !exhausted {
        // Another answer may agree with more. Each slot that differs is put back if one does.
        for slot in differing(&answer) {
            let wrong = differing(&answer);
            if !wrong.contains(&slot) {
                continue;
            }
            let mut known = Candidates::all(puzzle.slots());
            for kept in (0..filled.len())
                .filter(|&other| other == slot || wrong.binary_search(&other).is_err())
            {
                known.retain(kept, |value| filled[kept].is_none_or(|filled| filled == value));
            }
            let mut search = SatSearch::new(puzzle, Some(known), settings, deadline)?;
            if let Found::One(closer) = search.next_answer(None)? {
                answer = closer;
            }
        }
    }
    let wrong = differing(&answer);
    let Some(open) = filled.iter().position(Option::is_none).filter(|_| wrong.is_empty()) else {
        let wrong = wrong.into_iter().filter_map(|slot| Some((slot, filled[slot]?))).collect_vec();
        return Ok(if wrong.is_empty() { Hint::Finished } else { Hint::Mistake(wrong) });
    };

    let (mut steps, found) = (Vec::new(), Arc::new(AtomicBool::new(false)));
    let mut listener = |step: Step| {
        if !found.load(Ordering::Relaxed) {
            found.store(
                step.changes().iter().any(|change| change.left.len() == 1),
                Ordering::Relaxed,
            );
            steps.push(step);
        }
    };
    let until_found = deadline.clone().or_when(Arc::clone(&found));
    let mut solver = Propagation::new(puzzle, settings.rules, &until_found, Some(&mut listener))?;
    let outcome = solver.assume(filled).and_then(|()| solver.deduce());
    let slot = solver.values().position(|value| value.is_none()).unwrap_or(open);
    drop(solver);
    match steps.pop() {
        Some(step) if found.load(Ordering::Relaxed) => {
            Ok(Hint::Step { preparation: needed_for(puzzle, &step, steps), step })
        }
        _ if outcome == Err(Halt::OutOfTime) => Err(Error::out_of_time()),
        _ => Ok(Hint::Reveal { slot, value: answer[slot] }),
    }
}

/// Those of the `earlier` steps that changed a cell that `step` rests on, directly or not.
fn needed_for(puzzle: &Puzzle, step: &Step, earlier: Vec<Step>) -> Vec<Step> {
    let mut needed: HashSet<Cell> = step.evidence().into_iter().chain(step.cells(puzzle)).collect();
    let mut kept = Vec::new();
    for step in earlier.into_iter().rev() {
        if step.cells(puzzle).iter().any(|cell| needed.contains(cell)) {
            needed.extend(step.evidence());
            kept.push(step);
        }
    }
    kept.reverse();
    kept
}
