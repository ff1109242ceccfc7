//! One step from a partly filled answer, or the mistake in it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use pencilsat_cnf::Deadline;
use pencilsat_puzzle::deduction::{Change, needed_for};
use pencilsat_puzzle::read::answer::Position;
use pencilsat_puzzle::{Candidates, Fact, Puzzle, Value, words};

use crate::propagation::{Halt, Propagation, Step};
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
        /// Whether that is the only answer, if it is known.
        is_unique: Option<bool>,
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
            Hint::Mistake(wrong) => wrong
                .iter()
                .map(|own| own.0)
                .dedup()
                .map(|slot| Change { slot, left: Vec::new(), lost: Vec::new() })
                .collect(),
            Hint::Step { step, .. } => step.changes(),
            &Hint::Reveal { slot, value, .. } => vec![Change::to(slot, value)],
        }
    }

    pub fn sentence(&self, puzzle: &Puzzle) -> String {
        let slots = puzzle.slots();
        match self {
            Hint::Unsolvable => "This puzzle has no answer.".into(),
            Hint::Finished => "The answer is complete and right.".into(),
            Hint::Mistake(wrong) => {
                let denials = wrong.iter().map(|&(slot, value)| !Fact::is(slot, value));
                format!("There is a mistake: in fact {}.", words::facts(slots, denials))
            }
            Hint::Step { step, .. } => step.sentence(puzzle),
            &Hint::Reveal { slot, value, is_unique } => {
                let answer = match is_unique {
                    Some(true) => "the answer",
                    Some(false) => "one answer",
                    None => "the answer that was found",
                };
                format!(
                    "No rule fills a cell from here. In {answer}, {}.",
                    words::facts(slots, [Fact::is(slot, value)])
                )
            }
        }
    }
}

/// What to do next with a partly filled answer.
pub fn hint(
    puzzle: &Puzzle,
    Position { filled, marks }: &Position,
    settings: &Settings,
    deadline: &Deadline,
) -> Result<Hint> {
    let Verdict { answers, exhausted, gave_up, .. } = solve(puzzle, settings, deadline, 2)?;
    let is_unique = gave_up.is_none().then_some(answers.len() == 1);
    let Some(mut answer) = answers.into_iter().next() else {
        return gave_up.map_or(Ok(Hint::Unsolvable), Err);
    };
    let mut notes = Candidates::all(puzzle.slots());
    (0..filled.len())
        .for_each(|slot| notes.retain(slot, |value| filled[slot].is_none_or(|own| own == value)));
    marks.iter().for_each(|(slot, left)| notes.retain(*slot, |value| left.contains(&value)));
    let differing = |answer: &[Value]| {
        (0..filled.len()).filter(|&slot| !notes.allows(slot, answer[slot])).collect_vec()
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
                known.retain(kept, |value| notes.allows(kept, value));
            }
            let mut search = SatSearch::new(puzzle, Some(known), settings, deadline)?;
            if let Found::One(closer) = search.next_answer(None)? {
                answer = closer;
            }
        }
    }
    let wrong = differing(&answer);
    let Some(open) = filled.iter().position(Option::is_none).filter(|_| wrong.is_empty()) else {
        let wrong = wrong
            .into_iter()
            .flat_map(|slot| notes.values(slot).map(move |value| (slot, value)))
            .collect_vec();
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
    let outcome =
        solver.assume(filled).and_then(|()| solver.strike(marks)).and_then(|()| solver.deduce());
    let slot = solver.values().position(|value| value.is_none()).unwrap_or(open);
    drop(solver);
    match steps.pop() {
        Some(step) if found.load(Ordering::Relaxed) => {
            Ok(Hint::Step { preparation: preparation(&step, steps), step })
        }
        _ if outcome == Err(Halt::OutOfTime) => Err(Error::stopped(deadline)),
        _ => Ok(Hint::Reveal { slot, value: answer[slot], is_unique }),
    }
}

/// Those of the `earlier` steps that `step` rests on, directly or not.
fn preparation(step: &Step, earlier: Vec<Step>) -> Vec<Step> {
    let mut findings = earlier.iter().map(Step::as_finding).collect_vec();
    needed_for(&step.as_finding(), findings.iter_mut());
    let kept = earlier.into_iter().zip(findings).filter(|(_, finding)| !finding.changes.is_empty());
    kept.map(|(step, _)| step).collect()
}
