use std::fmt;

use pencilsat_engine::propagation;
use pencilsat_puzzle::Slot;
use pencilsat_puzzle::deduction::Change;
use serde::{Serialize, Serializer};

use crate::Puzzle;
use crate::json::pairs;

/// One step of an explanation. It displays as a sentence.
///
/// It serialises as `kind`, `rule`, `level`, `depth`, `text`, `cells`, `evidence` and `changes`. A
/// trial also has the steps of its `refutation`.
#[derive(Clone, Debug)]
pub struct Step {
    puzzle: Puzzle,
    #[doc(hidden)]
    pub inner: propagation::Step,
    depth: usize,
}

impl Step {
    pub(super) fn new(puzzle: &Puzzle, inner: propagation::Step, depth: usize) -> Step {
        Step { puzzle: puzzle.clone(), inner, depth }
    }

    /// `deduction`, `guess`, `dead-end`, `backtrack` or `answer`.
    pub fn kind(&self) -> &'static str {
        self.inner.kind()
    }

    /// The name of the rule behind a deduction or a dead end.
    pub fn rule(&self) -> Option<&str> {
        self.inner.rule().map(|rule| rule.name)
    }

    /// How many guesses it depends on.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The cells that it changes, as (row, column) counted from 1.
    pub fn cells(&self) -> Vec<(usize, usize)> {
        pairs(&self.inner.cells(&self.puzzle.0))
    }

    /// The cells that it argues from.
    pub fn evidence(&self) -> Vec<(usize, usize)> {
        pairs(&self.inner.evidence())
    }

    /// For a trial, the steps from the value that was tried to a dead end. Other steps have none.
    pub fn refutation(&self) -> Vec<Step> {
        let steps = self.inner.refutation();
        steps.map(|inner| Step::new(&self.puzzle, inner, self.depth + 1)).collect()
    }

    /// For a trial, the sentences that go before and after its refutation.
    #[doc(hidden)]
    pub fn frame(&self) -> Option<[String; 2]> {
        self.inner.frame(&self.puzzle.0)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.inner.sentence(&self.puzzle.0))
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Record<'a> {
            kind: &'a str,
            rule: Option<&'a str>,
            level: Option<&'a str>,
            depth: usize,
            text: String,
            cells: Vec<(usize, usize)>,
            evidence: Vec<(usize, usize)>,
            changes: Vec<ChangeRecord>,
            #[serde(skip_serializing_if = "Option::is_none")]
            refutation: Option<Vec<Step>>,
        }
        #[derive(Serialize)]
        struct ChangeRecord {
            slot: String,
            values: Vec<String>,
        }
        let change = |Change { slot, left, .. }| {
            let Slot { place, domain, .. } = self.puzzle.0.slots()[slot];
            let values = left.into_iter().map(|value| domain.word(value)).collect();
            ChangeRecord { slot: place.to_string(), values }
        };
        let is_trial = matches!(self.inner, propagation::Step::Trial { .. });
        let record = Record {
            kind: self.kind(),
            rule: self.rule(),
            level: self.inner.rule().map(|rule| rule.level.name()),
            depth: self.depth,
            text: self.to_string(),
            cells: self.cells(),
            evidence: self.evidence(),
            changes: self.inner.changes().into_iter().map(change).collect(),
            refutation: is_trial.then(|| self.refutation()),
        };
        record.serialize(serializer)
    }
}
