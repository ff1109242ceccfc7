//! A solve as a list of steps, a puzzle's grade, and hints.

mod hint;
mod key_steps;
mod outlook;
mod rating;
mod replay;

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pencilsat_cnf::Deadline;

use pencilsat_puzzle::{Puzzle, Value};

use crate::propagation::{Propagation, Step};
use crate::{Effort, Error, ErrorKind, Method, Result, Settings, Verdict};
pub use hint::{Hint, hint};
pub use key_steps::are_key_steps;
pub use outlook::{Outlook, outlook};
pub use rating::{Rating, rate};
pub use replay::Replay;

/// The steps from what is `filled` in to `wanted` answers or to the end of the search, but no more
/// than `max_steps`. The verdict is on the answers that agree with `filled`.
pub fn explain(
    puzzle: &Puzzle,
    filled: &[Option<Value>],
    settings: &Settings,
    deadline: &Deadline,
    wanted: usize,
    max_steps: usize,
) -> Result<(Vec<Step>, Verdict)> {
    let mut steps = Vec::new();
    let verdict =
        narrate(puzzle, filled, settings, deadline, wanted, max_steps, |step| steps.push(step))?;
    Ok((steps, verdict))
}

/// The same, with each step handed to `tell` as it is taken, so that the deadline covers that too.
pub fn narrate(
    puzzle: &Puzzle,
    filled: &[Option<Value>],
    settings: &Settings,
    deadline: &Deadline,
    wanted: usize,
    max_steps: usize,
    mut tell: impl FnMut(Step),
) -> Result<Verdict> {
    let (mut room, enough, is_cut_short) =
        (0..max_steps, Arc::new(AtomicBool::new(false)), Cell::new(false));
    let mut listener = |step| match room.next() {
        _ if deadline.has_passed() => is_cut_short.set(true),
        Some(_) => tell(step),
        None => enough.store(true, Ordering::Relaxed),
    };
    let deadline = deadline.clone().or_when(Arc::clone(&enough));
    let mut solver = Propagation::new(puzzle, settings.rules, &deadline, Some(&mut listener))?;
    let mut verdict = Verdict { exhausted: solver.assume(filled).is_err(), ..Verdict::default() };
    while verdict.answers.len() < wanted && !verdict.exhausted && verdict.gave_up.is_none() {
        match solver.next_answer() {
            _ if enough.load(Ordering::Relaxed) => {
                let cause = format!("it takes more than {max_steps} steps");
                verdict.gave_up = Some(ErrorKind::GaveUp.because(cause).with_setting("max-steps"));
            }
            _ if is_cut_short.get() => verdict.gave_up = Some(Error::stopped(&deadline)),
            Ok(Some(answer)) => verdict.answers.push(answer),
            Ok(None) => verdict.exhausted = true,
            Err(_) => verdict.gave_up = Some(Error::stopped(&deadline)),
        }
    }
    let (engine, propagation) = (Some(Method::Propagation.name()), Some(solver.counters()));
    verdict.effort = Effort { engine, propagation, ..Effort::default() };
    Ok(verdict)
}
