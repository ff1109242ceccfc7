use itertools::Itertools;
use pencilsat_puzzle::deduction::{Change, Finding, Rule};
use pencilsat_puzzle::{Cell, Puzzle, Slot, Value};

use super::TRIAL;

/// One thing that the propagation solver did. `left` is what remains of the slot's candidates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Deduction(Finding),
    /// The value was tried, and `refutation` follows from it and ends in a contradiction.
    Trial {
        slot: usize,
        value: Value,
        left: Vec<Value>,
        refutation: Vec<Finding>,
    },
    Guess {
        slot: usize,
        value: Value,
    },
    DeadEnd(Finding),
    /// All since the guess of this value is taken back, and the value is ruled out.
    Backtrack {
        slot: usize,
        value: Value,
        left: Vec<Value>,
    },
    /// The board is full and obeys the rules.
    Answer,
}

impl From<Finding> for Step {
    fn from(finding: Finding) -> Step {
        if finding.changes.is_empty() { Step::DeadEnd(finding) } else { Step::Deduction(finding) }
    }
}

impl Step {
    pub fn kind(&self) -> &'static str {
        match self {
            Step::Deduction(_) | Step::Trial { .. } => "deduction",
            Step::Guess { .. } => "guess",
            Step::DeadEnd(_) => "dead-end",
            Step::Backtrack { .. } => "backtrack",
            Step::Answer => "answer",
        }
    }

    pub fn rule(&self) -> Option<Rule> {
        match self {
            Step::Deduction(finding) | Step::DeadEnd(finding) => Some(finding.rule),
            Step::Trial { .. } => Some(TRIAL),
            _ => None,
        }
    }

    /// What a trial found on its way, down to the contradiction.
    pub fn refutation(&self) -> impl Iterator<Item = Step> {
        let findings =
            if let Step::Trial { refutation, .. } = self { &refutation[..] } else { &[] };
        findings.iter().cloned().map(Step::from)
    }

    pub fn changes(&self) -> Vec<Change> {
        match *self {
            Step::Deduction(ref finding) => finding.changes.clone(),
            Step::Trial { slot, ref left, .. } | Step::Backtrack { slot, ref left, .. } => {
                vec![Change { slot, left: left.clone() }]
            }
            Step::Guess { slot, value } => vec![Change { slot, left: vec![value] }],
            Step::DeadEnd(_) | Step::Answer => Vec::new(),
        }
    }

    /// The cells that it changes.
    pub fn cells(&self, puzzle: &Puzzle) -> Vec<Cell> {
        self.changes()
            .iter()
            .flat_map(|change| puzzle.slots()[change.slot].place.cells())
            .unique()
            .collect()
    }

    /// The cells that it argues from.
    pub fn evidence(&self) -> Vec<Cell> {
        match self {
            Step::Deduction(finding) | Step::DeadEnd(finding) => finding.evidence.clone(),
            Step::Trial { refutation, .. } => {
                refutation.iter().flat_map(|finding| finding.evidence.clone()).unique().collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn sentence(&self, puzzle: &Puzzle) -> String {
        let slots = puzzle.slots();
        let fact = |slot: usize, verb: &str, value| slots[slot].fact(verb, value);
        let outcome = describe(slots, &self.changes(), ["is", "are"]);
        let mut sentence = match *self {
            Step::Deduction(ref finding) => format!("{}, so {outcome}", finding.reason),
            Step::Trial { slot, value, ref refutation, .. } => {
                let reason = refutation.last().map_or("a rule breaks", |finding| &finding.reason);
                format!(
                    "if {}, it would follow that {reason}; so {outcome}",
                    fact(slot, "were", value)
                )
            }
            Step::Guess { .. } => format!("no rule applies, so suppose that {outcome}"),
            Step::DeadEnd(ref finding) => format!("dead end: {}", finding.reason),
            Step::Backtrack { slot, value, .. } => {
                format!("take back the guess that {}; now {outcome}", fact(slot, "is", value))
            }
            Step::Answer => "the board is full and obeys every rule".into(),
        };
        // A cell's name keeps its small letter.
        if sentence
            .split(' ')
            .next()
            .is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()))
        {
            sentence[..1].make_ascii_uppercase();
        }
        sentence + "."
    }
}

/// Such as "r1c2 and r1c3 are shaded", or "r2c2 is 1 or 3; r2c3 is 4".
pub fn describe(slots: &[Slot], changes: &[Change], [one, several]: [&str; 2]) -> String {
    let latest = changes
        .iter()
        .rev()
        .unique_by(|change| change.slot)
        .sorted_by_key(|change| change.slot)
        .collect_vec();
    let statement = |first: &&Change| {
        let alike = latest.iter().filter(|change| change.left == first.left);
        let places = alike.map(|change| slots[change.slot].place.to_string()).collect_vec();
        let values = first.left.iter().map(|&value| slots[first.slot].phrase(value)).collect_vec();
        let verb = if places.len() == 1 { one } else { several };
        format!("{} {verb} {}", list(&places, "and"), list(&values, "or"))
    };
    latest.iter().unique_by(|change| &change.left).map(statement).join("; ")
}

fn list(words: &[String], conjunction: &str) -> String {
    match words {
        [] => "nothing".into(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}
