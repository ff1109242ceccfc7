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

use crate::marks::{Peers, narrowed};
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

pub fn hint(solver: &Solver, position: &Position) -> Result<HintReply> {
    let hint = solver.hint_from(&position.puzzle, &position.filled[..].into())?;
    let (peers, mut board) = (Peers::new(position), position.entries().to_vec());
    let mut write = |changes: Vec<Change>| {
        for Change { slot, left, .. } in &changes {
            board[*slot] = narrowed(&position.entries()[*slot], left);
        }
        changes.iter().map(|change| (change.slot, peers.tidied(change.slot, &board))).collect()
    };
    let marks = write(hint.preparation().iter().flat_map(|step| step.inner.changes()).collect());
    Ok(HintReply { marks, changes: write(hint.changes.clone()), hint })
}

/// The steps from the player's entries to the first answer.
///
/// The solver does not rely on pencil marks. But a deduction that they already show is left out, and is not counted.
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
    let (peers, mut board, mut deductions) = (Peers::new(position), position.entries().to_vec(), 0);
    let is_full = Arc::new(AtomicBool::new(false));
    let until_full = solver.start().or_when(Arc::clone(&is_full));
    let solver = solver.clone().max_steps(MAX_STEPS).deadline(until_full);
    let solution = solver.steps_from(puzzle, filled, 1, |step| {
        let mut slots = replay.follow(&step.inner).slots;
        slots.retain(|&slot| {
            let entry = narrowed(&position.entries()[slot], replay.left(slot));
            std::mem::replace(&mut board[slot], entry) != board[slot]
        });
        if step.kind() == "deduction" {
            if slots.is_empty() {
                return;
            }
            deductions +=
                step.inner.changes().iter().filter(|change| slots.contains(&change.slot)).count();
        }
        let changes = slots.iter().map(|&slot| (slot, peers.tidied(slot, &board))).collect();
        let counts = [deductions, replay.guesses, replay.backtracks];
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
