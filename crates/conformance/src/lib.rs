//! The conformance suite: any genre, in every encoding and on every backend, against brute force.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

/// Fails the check with a message, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(pencilsat_engine::ErrorKind::Solver.because(format!($($message)+)));
        }
    };
}

mod audit;
mod boards;
mod brute_force;
mod checker;
mod deductions;
mod explanations;
mod formats;
mod formulas;
mod parts;

use std::collections::BTreeSet;

use itertools::Itertools;
use pencilsat_cnf::Deadline;
use pencilsat_engine::generate::random;
use pencilsat_engine::{Answers, ErrorKind, Result, Settings};
use pencilsat_puzzle::deduction::{Deducer, Level, Purpose};
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::{Genre, Kernel, Puzzle, Value};

pub use audit::Auditor;
pub use boards::cases;

/// Boards with more answers than this take long to enumerate and show nothing new.
pub const MAX_ANSWERS: usize = 100;

/// A puzzle with all its answers.
#[derive(Clone)]
pub struct Case {
    pub puzzle: Puzzle,
    pub answers: BTreeSet<Vec<Value>>,
}

pub type Check = fn(&Case, &mut Random) -> Result<()>;

/// The checks of deduction, which are also worth running on boards too large for brute force.
pub use deductions::{count, presolve, revealed_answers, rules, search};
pub use explanations::{hints, steps};

/// The plainest come first, as their failures are the easiest to understand.
pub const CHECKS: [Check; 16] = [
    checker::text,
    formulas::embedded,
    formulas::exported,
    formats::linear,
    parts::each_choice,
    parts::readable,
    checker::unfinished_answers,
    checker::erasing,
    rules,
    revealed_answers,
    search,
    presolve,
    count,
    parts::mixed_choices,
    steps,
    hints,
];

/// Runs every check on each of the genre's boards, and returns their number.
pub fn check_genre(genre: &'static Genre) -> Result<usize> {
    let (cases, random) = (cases(genre)?, &mut random(2, 1));
    CHECKS
        .iter()
        .try_for_each(|&check| cases.iter().try_for_each(|case| case.run(check, random)))?;
    Ok(cases.len())
}

impl Case {
    /// A failure shows the board.
    pub fn run(&self, check: Check, random: &mut Random) -> Result<()> {
        check(self, random).map_err(|error| {
            ErrorKind::Solver
                .because(format!("{error}\n\non this board:\n{}", self.puzzle.text().trim_end()))
        })
    }

    /// Compares the answers that `who` has found with those of the checker.
    fn expect(&self, who: &str, found: &[Vec<Value>], excluded: Option<&Vec<Value>>) -> Result<()> {
        let is_due =
            |answer: &Vec<Value>| self.answers.contains(answer) && Some(answer) != excluded;
        let missed = self.answers.iter().find(|answer| is_due(answer) && !found.contains(answer));
        let faults = [
            (missed, "misses this answer, which the checker accepts"),
            (found.iter().duplicates().next(), "finds this answer twice"),
            (
                found.iter().find(|answer| !is_due(answer)),
                "finds this answer, which brute force did not: a violation must list all the cells that it depends on",
            ),
        ];
        let Some((answer, fault)) =
            faults.into_iter().find_map(|(answer, fault)| Some((answer?, fault)))
        else {
            return Ok(());
        };
        let (rows, objection) = (
            self.puzzle.write_answer(answer).join("\n"),
            self.objection(answer).unwrap_or_default(),
        );
        Err(ErrorKind::Solver.because(format!("{who} {fault}:\n{rows}{objection}")))
    }

    /// What the model's propagators have against an answer.
    fn objection(&self, answer: &[Value]) -> Option<String> {
        let mut deducer = Kernel::new(self.puzzle.model(), Purpose::Explain);
        answer
            .iter()
            .enumerate()
            .try_for_each(|(slot, &value)| deducer.assign(slot, value))
            .ok()?;
        deducer.propagate(Level::Advanced, u64::MAX).err()?;
        let finding = deducer.stats().findings.pop()?;
        Some(format!("\n\nThe model objects: [{}] {}", finding.rule.name, finding.text))
    }

    fn expect_from(&self, who: &str, settings: &Settings) -> Result<()> {
        let found = Answers::new(&self.puzzle, settings, &Deadline::never())?
            .take(2 * MAX_ANSWERS)
            .collect::<Result<Vec<_>>>();
        self.expect(
            who,
            &found
                .map_err(|error| error.within(format!("{who} allows what the checker does not")))?,
            None,
        )
    }
}
