//! A batch's comparisons, added up by genre.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::Comparison;
use crate::json::{saturated, seconds};

/// Comparisons added up, to be read by serialising it.
///
/// It has the number of `puzzles`, a row in `encodings` for each genre and encoding, and a row in
/// `backends` for each backend on those.
#[derive(Clone, Debug, Default)]
pub struct ComparisonSummary {
    puzzles: usize,
    /// By genre and encoding.
    formulas: BTreeMap<(&'static str, &'static str), FormulaTotals>,
    /// By genre, whether it is the propagation solver, encoding and backend.
    runs: BTreeMap<(&'static str, bool, Option<&'static str>, String), RunTotals>,
}

/// The formulas of one genre in one encoding.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct FormulaTotals {
    pub genre: &'static str,
    pub encoding: &'static str,
    /// Each puzzle's cells and clauses.
    pub sizes: Vec<(usize, u64)>,
    pub variables: u128,
    pub clauses: u128,
    pub bytes: u128,
    pub estimated_clauses: Option<u128>,
    fixed: Vec<f64>,
}

/// The runs of one backend on those formulas. The propagation solver has no encoding.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct RunTotals {
    pub genre: &'static str,
    pub encoding: Option<&'static str>,
    pub backend: String,
    /// The times of those that finished.
    pub finished: Vec<Duration>,
    pub unfinished: usize,
    pub total: Duration,
    pub conflicts: Option<u64>,
    pub guesses: Option<u64>,
    pub without_guess: Option<u64>,
    fixed: Vec<f64>,
}

fn add<T: std::ops::Add<Output = T> + Default + Copy>(total: &mut Option<T>, amount: Option<T>) {
    *total = amount.map(|amount| total.unwrap_or_default() + amount).or(*total);
}

/// Sorted first, so that the order in which threads finish does not show in the last digit.
fn mean(shares: &[f64]) -> Option<f64> {
    let sum: f64 = shares.iter().sorted_by(|a, b| a.total_cmp(b)).sum();
    (!shares.is_empty()).then(|| sum / shares.len() as f64)
}

impl FormulaTotals {
    pub fn fixed_by_units(&self) -> Option<f64> {
        mean(&self.fixed)
    }
}

impl RunTotals {
    /// An unfinished run counts as the slowest. If half are, there is no median.
    pub fn median(&self) -> Option<Duration> {
        self.finished.iter().copied().sorted().nth((self.finished.len() + self.unfinished) / 2)
    }

    pub fn fixed_before_guess(&self) -> Option<f64> {
        mean(&self.fixed)
    }
}

impl ComparisonSummary {
    /// A summary of no puzzles.
    pub fn new() -> ComparisonSummary {
        ComparisonSummary::default()
    }

    /// How many comparisons have been added.
    pub fn puzzles(&self) -> usize {
        self.puzzles
    }

    /// Adds one puzzle's comparison. Their order makes no difference.
    pub fn add(&mut self, comparison: &Comparison) {
        let (genre, cells) = (comparison.puzzle.genre(), comparison.puzzle.0.shape().area());
        self.puzzles += 1;
        for encoded in &comparison.inner.encodings {
            let empty = FormulaTotals { genre, encoding: encoded.name, ..Default::default() };
            let formulas = self.formulas.entry((genre, encoded.name)).or_insert(empty);
            formulas.sizes.push((cells, encoded.size.clauses));
            formulas.variables += u128::from(encoded.size.variables);
            formulas.clauses += u128::from(encoded.size.clauses);
            formulas.bytes += u128::from(encoded.size.bytes);
            add(&mut formulas.estimated_clauses, encoded.estimate.map(|size| size.clauses));
            formulas.fixed.extend(comparison.unit_share(encoded));
        }
        for (encoding, run) in comparison.inner.runs() {
            let key = (genre, encoding.is_none(), encoding, run.backend.clone());
            let empty =
                RunTotals { genre, encoding, backend: run.backend.clone(), ..Default::default() };
            let runs = self.runs.entry(key).or_insert(empty);
            let (is_finished, effort) = (run.verdict.gave_up.is_none(), &run.verdict.effort);
            match is_finished {
                true => runs.finished.push(run.time),
                false => runs.unfinished += 1,
            }
            runs.total += run.time;
            add(&mut runs.conflicts, effort.conflicts);
            if let Some(counters) = &effort.propagation {
                add(&mut runs.guesses, Some(counters.guesses));
                add(&mut runs.without_guess, Some(u64::from(counters.guesses == 0 && is_finished)));
                runs.fixed.push(counters.share_before_guess);
            }
        }
    }

    #[doc(hidden)]
    pub fn formulas(&self) -> impl Iterator<Item = &FormulaTotals> {
        self.formulas.values()
    }

    #[doc(hidden)]
    pub fn runs(&self) -> impl Iterator<Item = &RunTotals> {
        self.runs.values()
    }

    /// The clauses of `formulas` as a multiple of those of the genre's smallest encoding.
    #[doc(hidden)]
    pub fn against_smallest(&self, formulas: &FormulaTotals) -> Option<f64> {
        let rivals = self.formulas().filter(|other| other.genre == formulas.genre);
        let least = rivals.map(|other| other.clauses).min().filter(|&least| least > 0)?;
        Some(formulas.clauses as f64 / least as f64)
    }
}

impl Serialize for ComparisonSummary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let encoding = |row: &FormulaTotals| {
            json!({
                "genre": row.genre, "encoding": row.encoding, "puzzles": row.sizes.len(),
                "variables": saturated(row.variables), "clauses": saturated(row.clauses),
                "against_smallest": self.against_smallest(row),
                "estimated_clauses": row.estimated_clauses.map(saturated),
                "bytes": saturated(row.bytes), "fixed_by_units": row.fixed_by_units(),
            })
        };
        let backend = |row: &RunTotals| {
            json!({
                "genre": row.genre, "encoding": row.encoding, "backend": row.backend,
                "finished": row.finished.len(), "unfinished": row.unfinished,
                "total_seconds": seconds(row.total), "median_seconds": row.median().map(seconds),
                "conflicts": row.conflicts, "guesses": row.guesses,
                "without_a_guess": row.without_guess,
                "fixed_before_guess": row.fixed_before_guess(),
            })
        };
        let record = json!({
            "puzzles": self.puzzles,
            "encodings": self.formulas().map(encoding).collect_vec(),
            "backends": self.runs().map(backend).collect_vec(),
        });
        record.serialize(serializer)
    }
}
