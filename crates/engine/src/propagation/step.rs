use itertools::Itertools;
use pencilsat_puzzle::deduction::{Change, Finding, Rule};
use pencilsat_puzzle::{Cell, Fact, Puzzle, Value, words};

/// One thing that the propagation solver did. `left` is what remains of the slot's candidates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Deduction(Finding),
    /// The value was tried, and `refutation` follows from it and ends in a contradiction.
    Trial {
        /// A chain, or a trial proper.
        rule: Rule,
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
            Step::Trial { rule, .. } => Some(*rule),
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
            Step::Trial { slot, value, ref left, .. }
            | Step::Backtrack { slot, value, ref left } => {
                vec![Change::without(slot, left.clone(), value)]
            }
            Step::Guess { slot, value } => vec![Change::to(slot, value)],
            Step::DeadEnd(_) | Step::Answer => Vec::new(),
        }
    }

    /// What it takes for granted and what it changes.
    pub(crate) fn as_finding(&self) -> Finding {
        match self {
            Step::Deduction(finding) => finding.clone(),
            _ => {
                let chain = self.refutation().filter_map(|step| match step {
                    Step::Deduction(finding) | Step::DeadEnd(finding) => Some(finding.premises),
                    _ => None,
                });
                let premises = chain.collect::<Option<Vec<_>>>().map(|premises| premises.concat());
                Finding::new(super::TRIAL, Default::default(), premises, self.changes().pop())
            }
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

    /// For a trial, the sentences that go before and after its refutation.
    pub fn frame(&self, puzzle: &Puzzle) -> Option<[String; 2]> {
        let (&Step::Trial { slot, value, .. }, slots) = (self, puzzle.slots()) else { return None };
        let supposed = words::facts(slots, [Fact::is(slot, value)]);
        Some([
            format!("Suppose that {supposed}."),
            format!("So {}.", words::changes(slots, &self.changes())),
        ])
    }

    pub fn sentence(&self, puzzle: &Puzzle) -> String {
        let slots = puzzle.slots();
        let outcome = || words::changes(slots, &self.changes());
        let text = match *self {
            Step::Deduction(ref finding) => finding.in_words(slots),
            Step::Trial { ref refutation, .. } => {
                let [supposition, conclusion] = self.frame(puzzle).unwrap_or_default();
                let lead = match refutation.len() {
                    ..2 => "That is a dead end".into(),
                    steps => {
                        format!("After {}, that is a dead end", words::count(steps - 1, "steps"))
                    }
                };
                let reason = refutation.last().map_or("a rule breaks", |finding| &finding.text);
                return format!("{supposition} {lead}: {reason}. {conclusion}");
            }
            Step::Guess { .. } => format!("no rule applies, so suppose that {}", outcome()),
            Step::DeadEnd(ref finding) => format!("dead end: {}", finding.text),
            Step::Backtrack { slot, value, .. } => {
                format!(
                    "take back the guess that {}; now {}",
                    words::facts(slots, [Fact::is(slot, value)]),
                    outcome()
                )
            }
            Step::Answer => "the board is full and obeys every rule".into(),
        };
        words::sentence(text)
    }
}
