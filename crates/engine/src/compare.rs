//! One puzzle in each encoding, on each backend, and by deduction alone.

use std::time::Duration;

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Group, Size};
use pencilsat_puzzle::{Encoding, Estimate, Puzzle};
use web_time::Instant;

use crate::dimacs::Export;
use crate::unit_propagation::fixed_slots;
use crate::{Error, ErrorKind, Method, Result, Settings, Verdict, solve};

/// What to compare.
pub struct Plan {
    /// Of these, each puzzle takes those that its genre has. None means all.
    pub encodings: Vec<String>,
    pub backends: Vec<(String, Method)>,
    /// Measure the formulas, and solve nothing.
    pub sizes_only: bool,
    /// How many answers each run looks for.
    pub wanted: usize,
    /// A further limit on each run, which does not apply to measuring.
    pub run_limit: Option<Duration>,
    pub settings: Settings,
}

pub struct Comparison {
    pub encodings: Vec<Encoded>,
    pub propagation: Option<Run>,
}

pub struct Encoded {
    pub name: &'static str,
    /// As `encode` writes it.
    pub size: Size,
    /// Whether it is over the limit for solving.
    pub too_large: bool,
    pub groups: Vec<Group>,
    pub estimate: Option<Estimate>,
    /// How many slots unit propagation fixes, unless the formula is too large to hold.
    pub fixed_by_units: Option<usize>,
    pub runs: Vec<Run>,
}

pub struct Run {
    pub backend: String,
    pub verdict: Verdict,
    pub time: Duration,
}

/// `start` gives each measurement its own deadline.
pub fn compare(puzzle: &Puzzle, plan: &Plan, start: impl Fn() -> Deadline) -> Result<Comparison> {
    let run = |backend: &str, settings: Settings| -> Result<Run> {
        let began = Instant::now();
        let deadline = plan.run_limit.into_iter().fold(start(), Deadline::within);
        let verdict = solve(puzzle, &settings, &deadline, plan.wanted)?;
        Ok(Run { backend: backend.to_owned(), verdict, time: began.elapsed() })
    };
    let is_wanted = |encoding: &&Encoding| {
        plan.encodings.is_empty() || plan.encodings.iter().any(|wanted| wanted == encoding.name)
    };
    let chosen = puzzle.genre.encodings().filter(is_wanted).collect_vec();
    if chosen.is_empty() {
        Settings { encoding: plan.encodings.first().cloned(), ..Settings::default() }
            .encoding_for(puzzle.genre)?;
    }

    let mut encodings = Vec::new();
    for &Encoding { name, estimate, .. } in chosen {
        let settings =
            Settings { encoding: Some(name.into()), presolve: false, ..plan.settings.clone() };
        let export = Export::new(
            puzzle,
            &Settings { max_clauses: u64::MAX, ..settings.clone() },
            &start(),
            None,
        )?;
        let (size, groups, estimate) =
            (export.size(), export.groups(), estimate.map(|estimate| estimate(puzzle)));
        let mut encoded = Encoded {
            name,
            size,
            too_large: size.clauses > settings.max_clauses,
            groups,
            estimate,
            fixed_by_units: None,
            runs: Vec::new(),
        };
        if !plan.sizes_only {
            encoded.fixed_by_units = fixed_slots(puzzle, &settings, &start()).ok();
            for (backend, method) in &plan.backends {
                encoded
                    .runs
                    .push(run(backend, Settings { method: method.clone(), ..settings.clone() })?);
            }
        }
        encodings.push(encoded);
    }
    let by_deduction =
        Settings { method: Method::Propagation, encoding: None, ..plan.settings.clone() };
    let propagation = (!plan.sizes_only).then(|| run("propagation", by_deduction)).transpose()?;
    let comparison = Comparison { encodings, propagation };
    comparison.disagreement().map_or(Ok(comparison), Err)
}

impl Comparison {
    /// Each run with its encoding, if it has one.
    pub fn runs(&self) -> impl Iterator<Item = (Option<&'static str>, &Run)> + Clone {
        let compiled = self
            .encodings
            .iter()
            .flat_map(|encoded| encoded.runs.iter().map(|run| (Some(encoded.name), run)));
        compiled.chain(self.propagation.iter().map(|run| (None, run)))
    }

    /// A run that claims to have all answers is wrong if any other found one that it lacks.
    fn disagreement(&self) -> Option<Error> {
        let name = |(encoding, run): (Option<&str>, &Run)| match encoding {
            Some(encoding) => format!("{} on {encoding}", run.backend),
            None => run.backend.clone(),
        };
        let lacks = |all: &Run, other: &Run| {
            all.verdict.exhausted
                && other.verdict.answers.iter().any(|answer| !all.verdict.answers.contains(answer))
        };
        let (all, other) = self
            .runs()
            .cartesian_product(self.runs())
            .find(|(all, other)| lacks(all.1, other.1))?;
        Some(ErrorKind::Solver.because(format!(
            "the verdicts disagree: {} rules out an answer that {} finds",
            name(all),
            name(other)
        )))
    }
}
