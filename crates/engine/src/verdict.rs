//! Solving and counting, from a stream of answers.

use std::borrow::Cow;
use std::time::Duration;

use crate::Method;
use pencilsat_cnf::Deadline;
use pencilsat_puzzle::{Puzzle, Selection, Value};

use crate::propagation::Counters;
use crate::{Answers, Error, ErrorKind, Result, Settings};

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// No more than two.
    pub answers: Vec<Vec<Value>>,
    /// Whether it is proved that there are no others.
    pub exhausted: bool,
    /// For another solver's result: whether we have confirmed it.
    pub verified: Option<bool>,
    pub gave_up: Option<Error>,
    pub effort: Effort,
}

/// What a search took, as far as its backend tells.
#[derive(Clone, Debug, Default)]
pub struct Effort {
    /// What reached the result, or was at work when the search gave up. There is none for a result from elsewhere.
    pub engine: Option<Cow<'static, str>>,
    pub propagation: Option<Counters>,
    pub loading_time: Option<Duration>,
    pub conflicts: Option<u64>,
}

/// Looks for `wanted` answers: one to solve the puzzle, two to settle its uniqueness.
pub fn solve(
    puzzle: &Puzzle,
    settings: &Settings,
    deadline: &Deadline,
    wanted: usize,
) -> Result<Verdict> {
    let mut answers = Vec::new();
    let Tally { exact, gave_up, effort, .. } = visit(puzzle, settings, deadline, |answer| {
        answers.push(answer);
        answers.len() < wanted
    })?;
    Ok(Verdict { answers, exhausted: exact, verified: None, gave_up, effort })
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub count: u64,
    /// Whether it is proved that there are no more.
    pub exact: bool,
    pub gave_up: Option<Error>,
    pub effort: Effort,
}

/// Counts answers up to `limit`, and shows each to `each`.
pub fn count(
    puzzle: &Puzzle,
    settings: &Settings,
    deadline: &Deadline,
    limit: u64,
    mut each: impl FnMut(Vec<Value>),
) -> Result<Tally> {
    // One answer past the limit is sought, so that a count equal to the limit can be exact.
    let mut room = limit;
    let tally = visit(puzzle, settings, deadline, |answer| {
        let fits = room > 0;
        if fits {
            room -= 1;
            each(answer);
        }
        fits
    })?;
    Ok(Tally { count: tally.count.min(limit), ..tally })
}

/// Hands answers to `more` for as long as it asks for more.
pub(crate) fn visit(
    puzzle: &Puzzle,
    settings: &Settings,
    deadline: &Deadline,
    mut more: impl FnMut(Vec<Value>) -> bool,
) -> Result<Tally> {
    let mut tally = Tally::default();
    tally.effort.engine = Some(settings.first_engine());
    let mut known = Vec::new();
    // It is true once there are no more answers, and false once `more` has had enough. It ends early after so many.
    let mut search = |puzzle: &Puzzle, known: &mut Vec<Vec<Value>>, most: usize| {
        let mut answers = Answers::new(puzzle, settings, deadline)?;
        let ended = loop {
            match answers.next() {
                Some(Ok(answer)) if known.contains(&answer) => {}
                Some(Ok(answer)) => {
                    tally.count += 1;
                    known.extend((most < usize::MAX).then(|| answer.clone()));
                    if !more(answer) {
                        break Ok(false);
                    } else if known.len() == most {
                        break Ok(true);
                    }
                }
                Some(Err(error)) => break Err(error),
                None => break Ok(true),
            }
        };
        tally.effort = answers.effort();
        ended
    };
    let mut stages = || {
        // Every answer leads step by step to a simplest one. So if only one is simplest, and no step leads to that, it is the only one.
        let is_default = settings.presolve && !matches!(settings.method, Method::Propagation);
        if is_default
            && puzzle
                .rules()
                .is_some_and(|(file, own)| file.has_simplest() && own.left_out.is_none())
        {
            let mut goes_on = search(&puzzle.under(Selection::Simplest, deadline)?, &mut known, 2)?;
            if let (true, [only]) = (goes_on, &known[..]) {
                goes_on = search(&puzzle.under(Selection::Before(only), deadline)?, &mut known, 2)?;
            }
            if !goes_on || known.len() < 2 {
                return Ok(goes_on);
            }
        }
        search(puzzle, &mut known, usize::MAX)
    };
    let ended: Result<bool> = stages();
    match ended {
        Ok(exact) => Ok(Tally { exact, ..tally }),
        Err(error) if error.kind() == ErrorKind::GaveUp => {
            Ok(Tally { gave_up: Some(error), ..tally })
        }
        Err(error) => Err(error),
    }
}
