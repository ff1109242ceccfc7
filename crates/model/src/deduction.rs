//! What the engine needs in order to deduce, guess and explain.

use std::fmt;

use pencilsat_board::Value;

pub use crate::agenda::Agenda;
pub use crate::finding::{Change, Finding, Why, needed_for};

/// How hard a rule is. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Basic,
    Intermediate,
    Advanced,
    /// Trying a value and refuting it with the other rules. The engine does this for every genre.
    Trial,
}

impl Level {
    pub const ALL: [Level; 4] = [Level::Basic, Level::Intermediate, Level::Advanced, Level::Trial];

    pub fn name(self) -> &'static str {
        match self {
            Level::Basic => "basic",
            Level::Intermediate => "intermediate",
            Level::Advanced => "advanced",
            Level::Trial => "trial",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a deducer is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To be fast. It has only the rules that pay, in any order.
    Search,
    /// To go as a person would. It has all techniques, and always uses the easiest.
    Grade,
    /// The same, with each finding in words.
    Explain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub name: &'static str,
    pub level: Level,
}

/// No answer has the values that the slots have now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contradiction;

pub type Deduced<T = ()> = Result<T, Contradiction>;

/// A point on a deducer's trail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub changes: usize,
    pub memory: usize,
}

/// The candidates of a puzzle's slots, and the rules that narrow them.
///
/// A rule must never remove a value that an answer within the current candidates uses. It need not
/// notice every contradiction: a board that is full goes to the rule checker.
pub trait Deducer {
    fn stats(&mut self) -> &mut RuleStats;

    /// Applies the rules up to `level`. Returns true when none of them applies any more, and false
    /// if its work reached `until` first; a later call then goes on from there.
    fn propagate(&mut self, level: Level, until: u64) -> Deduced<bool>;

    /// Gives an open slot one of its candidates.
    fn assign(&mut self, slot: usize, value: Value) -> Deduced;

    /// Takes one of its candidates from an open slot.
    fn exclude(&mut self, slot: usize, value: Value) -> Deduced;

    /// The slot's value, unless it is open.
    fn value(&self, slot: usize) -> Option<Value>;

    /// Appends the slot's candidates to `out`, the likeliest to fail first.
    fn candidates(&self, slot: usize, out: &mut Vec<Value>);

    /// A point to come back to. It may be taken only when `propagate` has nothing left to do.
    fn mark(&mut self) -> Mark;

    /// Restores the state at `mark`, after a contradiction too.
    fn undo(&mut self, mark: Mark);

    /// Appends the slots that have lost a candidate since `mark`.
    fn changed(&self, mark: Mark, out: &mut Vec<usize>);

    /// Appends the slots on which a change of `slot` bears most.
    fn nearby(&self, slot: usize, out: &mut Vec<usize>);
}

/// A deducer's account of what it has done.
#[derive(Clone, Debug)]
pub struct RuleStats {
    pub rules: Vec<Rule>,
    /// For each rule, how many slots it has narrowed.
    pub fired: Vec<u64>,
    /// False during a trial, whose deductions are thrown away.
    pub counting: bool,
    /// Whether the puzzle is taken to have an answer, so that a costly rule that can only refute it is skipped.
    pub expects_answer: bool,
    /// Elementary steps, of a few nanoseconds each. Budgets count these, so that runs repeat.
    pub work: u64,
    /// Whether findings are recorded. Only a deducer that was made to trace can do that.
    pub tracing: bool,
    pub findings: Vec<Finding>,
}

impl RuleStats {
    pub fn new(rules: &[Rule], tracing: bool) -> RuleStats {
        RuleStats {
            rules: rules.to_vec(),
            fired: vec![0; rules.len()],
            counting: true,
            expects_answer: false,
            work: 0,
            tracing,
            findings: Vec::new(),
        }
    }

    /// A rule's index. One that is new is added.
    pub fn index_of(&mut self, rule: Rule) -> usize {
        self.rules.iter().position(|known| *known == rule).unwrap_or_else(|| {
            self.rules.push(rule);
            self.fired.push(0);
            self.rules.len() - 1
        })
    }

    /// Notes that the rule with this index has narrowed one slot.
    #[inline]
    pub fn count(&mut self, rule: usize) {
        self.fired[rule] += u64::from(self.counting);
    }

    /// Records a finding. Those with changes for one reason are merged.
    pub fn record(&mut self, finding: Finding) {
        match self.findings.last_mut() {
            Some(last)
                if (last.rule, &last.text) == (finding.rule, &finding.text)
                    && !finding.changes.is_empty() =>
            {
                last.changes.extend(finding.changes);
                if last.premises != finding.premises {
                    let both = last.premises.take().zip(finding.premises);
                    last.premises = both.map(|(mut all, more)| {
                        all.extend(more);
                        all
                    });
                }
            }
            _ => self.findings.push(finding),
        }
    }
}
