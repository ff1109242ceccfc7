//! What a rule has found, and which findings rest on which.

use std::collections::{HashMap, HashSet};

use pencilsat_board::{Cell, Slot, Value};

use crate::deduction::Rule;
use crate::{Fact, words};

/// A finding's reason and evidence. Tuned deducers make it in a closure that only tracing calls.
pub type Why = (String, Vec<Cell>);

/// One application of a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub rule: Rule,
    /// Why, as a clause that "so …" can follow.
    pub text: String,
    /// Whether the text has the conclusion too.
    pub is_concluded: bool,
    /// The cells that the reason is about.
    pub evidence: Vec<Cell>,
    /// Facts from which it follows under the puzzle's rules. `None` stands for all that is known.
    pub premises: Option<Vec<Fact>>,
    /// What follows. If nothing does, the finding is a contradiction.
    pub changes: Vec<Change>,
}

impl Finding {
    pub fn new(
        rule: Rule,
        (text, evidence): Why,
        premises: Option<Vec<Fact>>,
        change: Option<Change>,
    ) -> Finding {
        let changes = Vec::from_iter(change);
        Finding { rule, text, is_concluded: false, evidence, premises, changes }
    }

    /// Whether a full board has its conclusion. None has a contradiction.
    pub fn holds_in(&self, values: &[Value]) -> bool {
        let is_met = |Change { slot, left, lost }: &Change| match lost[..] {
            [] => left.contains(&values[*slot]),
            _ => !lost.contains(&values[*slot]),
        };
        !self.changes.is_empty() && self.changes.iter().all(is_met)
    }

    /// Its reason and its conclusion, with no capital and no full stop.
    pub fn in_words(&self, slots: &[Slot]) -> String {
        match self.is_concluded || self.changes.is_empty() {
            true => self.text.clone(),
            false => format!("{}, so {}", self.text, words::changes(slots, &self.changes)),
        }
    }
}

/// A slot and the candidates that it has left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub slot: usize,
    pub left: Vec<Value>,
    /// The candidates that it has lost. There are none if it was given its value outright.
    pub lost: Vec<Value>,
}

impl Change {
    /// The slot gets this value, whatever candidates it had.
    pub fn to(slot: usize, value: Value) -> Change {
        Change { slot, left: vec![value], lost: Vec::new() }
    }

    /// The slot has the `candidates`, and loses one.
    pub fn without(slot: usize, mut candidates: Vec<Value>, value: Value) -> Change {
        candidates.retain(|&other| other != value);
        Change { slot, left: candidates, lost: vec![value] }
    }
}

/// Cuts the `earlier` findings down to the changes that `last` rests on, directly or not. One that it does
/// not need at all is left with none.
pub fn needed_for<'a>(last: &Finding, earlier: impl DoubleEndedIterator<Item = &'a mut Finding>) {
    let mut needs = Needs::default();
    needs.add(last);
    for change in last.changes.iter().filter(|change| !change.lost.is_empty()) {
        needs.settled.insert(change.slot);
    }
    for finding in earlier.rev() {
        finding.changes.reverse();
        finding.changes.retain(|change| needs.is_met_by(change));
        finding.changes.reverse();
        if !finding.changes.is_empty() {
            needs.add(finding);
        }
    }
}

/// What later findings take for granted.
#[derive(Default)]
struct Needs {
    everything: bool,
    /// Slots of which they need all that is known.
    settled: HashSet<usize>,
    /// Values that they need a slot to have lost.
    lost: HashMap<usize, Vec<Value>>,
}

impl Needs {
    fn add(&mut self, finding: &Finding) {
        self.everything |= finding.premises.is_none();
        for fact in finding.premises.iter().flatten() {
            match fact.slot() {
                Some(slot) if fact.is_positive => drop(self.settled.insert(slot)),
                Some(slot) => self.lost.entry(slot).or_default().push(fact.value),
                None => {}
            }
        }
    }

    fn is_met_by(&mut self, Change { slot, lost, .. }: &Change) -> bool {
        let wanted = self.lost.get(slot).map_or(&[][..], Vec::as_slice);
        if lost.is_empty() {
            // A value that is given outright makes all earlier changes of its slot needless.
            return self.settled.remove(slot) | self.lost.remove(slot).is_some() | self.everything;
        }
        self.everything || self.settled.contains(slot) || lost.iter().any(|v| wanted.contains(v))
    }
}
