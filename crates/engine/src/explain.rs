//! A solve as a list of steps, a puzzle's grade, and hints.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use pencilsat_cnf::Deadline;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::{Candidates, Cell, Puzzle, Value};

use crate::propagation::{Halt, Propagation, Step};
use crate::sat_search::{Found, SatSearch};
use crate::{Effort, Error, ErrorKind, Result, Settings, Verdict, solve};

/// The steps to `wanted` answers or to the end of the search, but no more than `most_steps`.
pub fn explain(
    puzzle: &Puzzle,
    settings: &Settings,
    deadline: &Deadline,
    wanted: usize,
    most_steps: usize,
) -> Result<(Vec<Step>, Verdict)> {
    let (mut steps, enough) = (Vec::new(), Arc::new(AtomicBool::new(false)));
    let mut listener = |step| {
        if steps.len() < most_steps {
            steps.push(step)
        } else {
            enough.store(true, Ordering::Relaxed)
        }
    };
    let deadline = deadline.clone().or_when(Arc::clone(&enough));
    let mut solver =
        Propagation::new(puzzle, settings, settings.rules, &deadline, Some(&mut listener))?;
    let mut verdict = Verdict::default();
    while verdict.answers.len() < wanted && !verdict.exhausted && verdict.gave_up.is_none() {
        match solver.next_answer() {
            _ if enough.load(Ordering::Relaxed) => {
                verdict.gave_up = Some(ErrorKind::GaveUp.because(format!(
                    "it takes more than {most_steps} steps; --max-steps N allows more"
                )));
            }
            Ok(Some(answer)) => verdict.answers.push(answer),
            Ok(None) => verdict.exhausted = true,
            Err(_) => verdict.gave_up = Some(Error::out_of_time()),
        }
    }
    verdict.effort = Effort { propagation: Some(solver.counters()), ..Effort::default() };
    drop(solver);
    Ok((steps, verdict))
}

/// The weakest level of rules that settles the puzzle without a guess, if any does.
pub fn grade(puzzle: &Puzzle, settings: &Settings, deadline: &Deadline) -> Result<Option<Level>> {
    for level in Level::ALL {
        let mut solver = Propagation::new(puzzle, settings, level, deadline, None)?;
        match solver.deduce() {
            Ok(()) if solver.values().any(|value| value.is_none()) => {}
            Ok(()) | Err(Halt::Contradiction) => return Ok(Some(level)),
            Err(_) => return Err(Error::out_of_time()),
        }
    }
    Ok(None)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The puzzle has no answer, whatever is filled in.
    Unsolvable,
    /// No answer has these slots' values, and one has all the others.
    Mistake(Vec<usize>),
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
            let mut known = Candidates::all(puzzle.rules.slots());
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
    let mut solver =
        Propagation::new(puzzle, settings, settings.rules, &until_found, Some(&mut listener))?;
    let mut entries = filled.iter().enumerate().filter_map(|(slot, &value)| Some((slot, value?)));
    let outcome = entries
        .try_for_each(|(slot, value)| solver.assume(slot, value))
        .and_then(|()| solver.deduce());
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
