//! What a stream of answers says about a puzzle.

use pencilsat_cnf::Deadline;
use pencilsat_puzzle::{Puzzle, Value};

use crate::{Answers, Error, ErrorKind, Result, Settings};

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// No more than two.
    pub answers: Vec<Vec<Value>>,
    /// Whether it is proved that there are no others.
    pub exhausted: bool,
    pub gave_up: Option<Error>,
}

/// Looks for `wanted` answers: one to solve the puzzle, two to settle its uniqueness.
pub fn solve(
    puzzle: &Puzzle,
    settings: &Settings,
    deadline: &Deadline,
    wanted: usize,
) -> Result<Verdict> {
    let mut answers = Vec::new();
    let Tally { exact, gave_up, .. } = visit(puzzle, settings, deadline, |answer| {
        answers.push(answer);
        answers.len() < wanted
    })?;
    Ok(Verdict { answers, exhausted: exact, gave_up })
}

#[derive(Clone, Debug)]
pub struct Tally {
    pub count: u64,
    /// Whether it is proved that there are no more.
    pub exact: bool,
    pub gave_up: Option<Error>,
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
fn visit(
    puzzle: &Puzzle,
    settings: &Settings,
    deadline: &Deadline,
    mut more: impl FnMut(Vec<Value>) -> bool,
) -> Result<Tally> {
    let mut count = 0;
    let exhaust = || -> Result<bool> {
        for answer in Answers::new(puzzle, settings, deadline)? {
            let answer = answer?;
            count += 1;
            if !more(answer) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    match { exhaust }() {
        Ok(exact) => Ok(Tally { count, exact, gave_up: None }),
        Err(error) if error.kind() == ErrorKind::GaveUp => {
            Ok(Tally { count, exact: false, gave_up: Some(error) })
        }
        Err(error) => Err(error),
    }
}
