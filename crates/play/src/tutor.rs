//! The library's hints and steps, each with what it writes into the page's entries.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pencilsat_core::{ErrorKind, Hint, Puzzle, Solution, Solver, Step};
use pencilsat_engine::Result;
use pencilsat_engine::explain::Replay;
use pencilsat_puzzle::Value;
use pencilsat_puzzle::deduction::Change;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::view::{Entry, Position};

/// All steps are sent in advance, so a trace ends at either of these limits.
const MAX_STEPS: usize = 10_000;
const MAX_TRACE_BYTES: usize = 32 << 20;

#[derive(Serialize)]
pub struct HintReply {
    hint: Hint,
    /// The pencil marks that it rests on.
    marks: Vec<(usize, Entry)>,
    /// What following it writes.
    changes: Vec<(usize, Entry)>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Trace {
    /// There are no steps, as the entries are wrong or complete, or the puzzle has no answer.
    Hint(HintReply),
    Steps {
        steps: Vec<Box<RawValue>>,
        solution: Solution,
    },
}

#[derive(Serialize)]
struct PlayedStep {
    step: Step,
    /// With the slots that a backtrack restores.
    changes: Vec<(usize, Entry)>,
    /// The deductions, guesses and backtracks so far.
    counts: [usize; 3],
}

pub fn hint(solver: &Solver, Position { puzzle, filled, .. }: &Position) -> Result<HintReply> {
    let hint = solver.hint_from(puzzle, filled)?;
    let entry = |Change { slot, left, .. }| (slot, Entry::of_candidates(&left));
    let marks = hint.preparation().iter().flat_map(|step| step.inner.changes()).map(entry);
    let changes = hint.changes.iter().cloned().map(entry);
    Ok(HintReply { marks: marks.collect(), changes: changes.collect(), hint })
}

/// The steps from the player's entries to the first answer.
pub fn trace(solver: &Solver, position: &Position) -> Result<Trace> {
    let Position { puzzle, filled, .. } = position;
    // From a wrong entry the steps would only lead to a dead end.
    if filled.iter().enumerate().any(|(slot, &value)| value != puzzle.0.slots()[slot].given) {
        let reply = hint(solver, position)?;
        if !matches!(reply.hint.kind(), "step" | "guess") {
            return Ok(Trace::Hint(reply));
        }
    }
    let (mut replay, mut steps, mut bytes) = (Replay::new(filled), Vec::new(), 0);
    let is_full = Arc::new(AtomicBool::new(false));
    let until_full = solver.start().or_when(Arc::clone(&is_full));
    let solver = solver.clone().max_steps(MAX_STEPS).deadline(until_full);
    let solution = solver.steps_from(puzzle, filled, 1, |step| {
        let slots = replay.follow(&step.inner).slots.into_iter();
        let changes = slots.map(|slot| (slot, Entry::of_candidates(replay.left(slot)))).collect();
        let counts = [replay.deductions, replay.guesses, replay.backtracks];
        let played =
            to_raw_value(&PlayedStep { step, changes, counts }).expect("steps have only text keys");
        bytes += played.get().len();
        is_full.store(bytes > MAX_TRACE_BYTES, Ordering::Relaxed);
        steps.push(played);
    })?;
    Ok(Trace::Steps { steps, solution })
}

/// Each slot's value in an answer, for when the steps do not reach one.
pub fn answer(solver: &Solver, puzzle: &Puzzle) -> Result<Vec<Value>> {
    let solution = solver.solve_first(puzzle)?;
    match (solution.answer(), solution.gave_up()) {
        (Some(answer), _) => Ok(answer.values.clone()),
        (None, Some(reason)) => Err(reason.clone()),
        (None, None) => Err(ErrorKind::Input.because("the puzzle has no answer")),
    }
}
