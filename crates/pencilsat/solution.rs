use std::fmt;

use pencilsat_engine::propagation::Counters;
use pencilsat_engine::{Tally, Verdict};

use crate::{Answer, Error, Puzzle};

/// What is known of a puzzle's answers. It displays as the `status` of the JSON output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// There is exactly one.
    Unique,
    /// There are at least two.
    Multiple,
    /// There is one; whether there are others was not asked, or not settled.
    Solved,
    /// There is none.
    Unsat,
    /// The search gave up before it knew.
    Unknown,
}

impl Status {
    pub(crate) fn of(verdict: &Verdict) -> Status {
        match (verdict.answers.len(), verdict.exhausted) {
            (0, true) => Status::Unsat,
            (0, false) => Status::Unknown,
            (1, true) => Status::Unique,
            (1, false) => Status::Solved,
            _ => Status::Multiple,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Status::Unique => "unique",
            Status::Multiple => "multiple",
            Status::Solved => "solved",
            Status::Unsat => "unsat",
            Status::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A verdict with the answers that back it.
#[derive(Clone, Debug)]
pub struct Solution {
    puzzle: Puzzle,
    status: Status,
    answers: Vec<Answer>,
    gave_up: Option<Error>,
    pub(crate) counters: Option<Counters>,
}

impl Solution {
    pub(crate) fn new(puzzle: &Puzzle, verdict: Verdict) -> Solution {
        let status = Status::of(&verdict);
        let answers =
            verdict.answers.into_iter().map(|values| Answer { puzzle: puzzle.clone(), values });
        Solution {
            puzzle: puzzle.clone(),
            status,
            answers: answers.collect(),
            gave_up: verdict.gave_up,
            counters: verdict.effort.propagation,
        }
    }

    /// The puzzle that this is about.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        self.status
    }

    /// An answer, if one was found.
    pub fn answer(&self) -> Option<&Answer> {
        self.answers.first()
    }

    /// A second answer, if the status is [`Status::Multiple`].
    pub fn other(&self) -> Option<&Answer> {
        self.answers.get(1)
    }

    /// Why the search ended before it had settled what was asked, if it did.
    pub fn gave_up(&self) -> Option<&Error> {
        self.gave_up.as_ref()
    }
}

/// A number of answers.
#[derive(Clone, Debug)]
pub struct Count(pub(crate) Tally);

impl Count {
    /// How many were found.
    pub fn found(&self) -> u64 {
        self.0.count
    }

    /// Whether it is proved that there are no more.
    pub fn is_exact(&self) -> bool {
        self.0.exact
    }

    /// Why counting ended short of both the last answer and the limit, if it did.
    pub fn gave_up(&self) -> Option<&Error> {
        self.0.gave_up.as_ref()
    }
}
