//! A batch's comparisons, added up by genre.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use pencilsat_engine::compare::{Encoded, Precision, REVEALED, Run};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Bound, Bounded, Comparison, partial_record, spread};
use crate::json::{saturated, seconds};

/// Comparisons added up, to be read by serialising it.
///
/// It has the number of `puzzles`, a row in `encodings` for each genre and encoding, and a row in
/// `backends` for each backend on those.
#[derive(Clone, Debug, Default)]
pub struct ComparisonSummary {
    puzzles: usize,
    /// By genre and encoding.
    formulas: BTreeMap<(&'static str, String), FormulaTotals>,
    /// By genre, encoding and backend.
    runs: BTreeMap<(&'static str, Option<String>, String), RunTotals>,
}

/// The formulas of one genre in one encoding.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct FormulaTotals {
    pub genre: &'static str,
    pub encoding: String,
    /// Its place among the encodings of a comparison, by which rows are ordered.
    place: usize,
    /// Each puzzle's cells and clauses.
    pub sizes: Vec<(usize, u128)>,
    pub variables: u128,
    pub clauses: u128,
    pub bytes: u128,
    /// The worst of the formulas'.
    pub precision: Precision,
    pub estimated_clauses: Option<u128>,
    fixed: Vec<f64>,
    fixed_from_partial: Vec<[f64; REVEALED.len()]>,
}

/// The runs of one backend on those formulas. The propagation solver has no encoding, nor has a solver of puzzles.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct RunTotals {
    pub genre: &'static str,
    pub encoding: Option<String>,
    pub backend: String,
    /// The times of those that finished.
    pub finished: Vec<Duration>,
    pub unfinished: usize,
    /// Over the runs that reached their solver.
    total: Duration,
    /// Over the runs that told theirs.
    conflicts: Option<u64>,
    conflicts_bound: Bound,
    pub constraints: Option<u64>,
    pub deductions: Option<u64>,
    pub guesses: Option<u64>,
    pub without_guess: Option<u64>,
    /// The total time of each round of shuffles, if there were any.
    rounds: Vec<Duration>,
    has_unfinished_round: bool,
    /// For each puzzle, the logarithm of its time over that of the first encoding.
    log_times: Vec<f64>,
    times_bound: Bound,
    /// The same for conflicts.
    log_conflicts: Vec<f64>,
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
    /// Its clauses as a multiple of those of `other`.
    pub fn against(&self, other: &FormulaTotals) -> Bounded<f64> {
        let ratio = (other.clauses > 0).then(|| self.clauses as f64 / other.clauses as f64);
        self.bound().over(other.bound()).on(ratio)
    }

    pub fn bound(&self) -> Bound {
        Bound::of_amount(self.precision != Precision::LowerBound)
    }

    pub fn fixed_by_units(&self) -> Option<f64> {
        mean(&self.fixed)
    }

    pub fn fixed_from_partial(&self) -> Option<[f64; REVEALED.len()]> {
        let of = |index: usize| {
            mean(&self.fixed_from_partial.iter().map(|shares| shares[index]).collect_vec())
        };
        (0..REVEALED.len()).map_while(of).collect_array()
    }

    fn add(&mut self, cells: usize, Encoded { size, estimate, strength, .. }: &Encoded) {
        self.sizes.push((cells, size.clauses));
        self.variables += size.variables;
        self.clauses += size.clauses;
        self.bytes += size.bytes;
        self.precision = self.precision.max(size.precision);
        add(&mut self.estimated_clauses, estimate.map(|size| size.clauses));
        self.fixed.extend(strength.map(|strength| strength.on_blank));
        self.fixed_from_partial.extend(strength.and_then(|strength| strength.on_partial));
    }
}

impl RunTotals {
    /// The geometric mean of each puzzle's time to load and solve, over that with the genre's first encoding.
    /// A run that gave up counts with the time that it had, which makes this a bound. A puzzle tells nothing, and is
    /// left out, if both gave up or either formula never reached its solver.
    pub fn against_first(&self) -> Bounded<f64> {
        self.times_bound.on(mean(&self.log_times).map(f64::exp))
    }

    /// There is none unless some puzzle was solved.
    pub fn total(&self) -> Bounded<Duration> {
        self.bound().on((!self.finished.is_empty()).then_some(self.total))
    }

    pub fn conflicts(&self) -> Bounded<u64> {
        self.conflicts_bound.on(self.conflicts)
    }

    /// Of what is added up over all runs.
    pub fn bound(&self) -> Bound {
        Bound::of_amount(self.unfinished == 0)
    }

    /// The same for conflicts, on the puzzles that both finished. One is added to each, as many need none.
    pub fn conflicts_against_first(&self) -> Option<f64> {
        mean(&self.log_conflicts).map(f64::exp)
    }

    fn add_ratios(&mut self, run: &Run, first: &Run) {
        let time = |run: &Run| Some(run.median().solver_time?.as_secs_f64().max(1e-6).ln());
        let [own, other] = [run, first].map(|run| Bound::of_amount(run.median().is_finished()));
        if let Some((time, first)) = time(run).zip(time(first))
            && own.over(other) != Bound::Neither
        {
            self.log_times.push(time - first);
            self.times_bound = self.times_bound.and(own.over(other));
        }
        let conflicts =
            |run: &Run| Some((run.conflicts().filter(|_| run.is_finished())? as f64).ln_1p());
        self.log_conflicts
            .extend(conflicts(run).zip(conflicts(first)).map(|(own, first)| own - first));
    }

    /// The least and the greatest total time of a round of shuffles, if all were finished.
    pub fn spread(&self) -> Option<(Duration, Duration)> {
        self.rounds.iter().copied().minmax().into_option().filter(|_| !self.has_unfinished_round)
    }

    fn add(&mut self, run: &Run, is_repeated: bool) {
        let median = run.median();
        match median.is_finished() {
            true => self.finished.push(median.time),
            false => self.unfinished += 1,
        }
        self.total += median.solver_time.map_or(Duration::ZERO, |_| median.time);
        add(&mut self.conflicts, run.conflicts());
        let is_counted = run.is_finished() && run.conflicts().is_some();
        self.conflicts_bound = self.conflicts_bound.and(Bound::of_amount(is_counted));
        if let Some(counters) = &median.verdict.effort.propagation {
            add(&mut self.deductions, Some(counters.deductions));
            add(&mut self.guesses, Some(counters.guesses));
            add(
                &mut self.without_guess,
                Some(u64::from(counters.guesses == 0 && median.is_finished())),
            );
            self.fixed.push(counters.share_before_guess);
        } else if is_repeated {
            self.has_unfinished_round |= !run.is_finished();
            self.rounds.resize(self.rounds.len().max(run.attempts.len()), Duration::ZERO);
            self.rounds
                .iter_mut()
                .zip(&run.attempts)
                .for_each(|(total, attempt)| *total += attempt.time);
        }
    }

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
        let encodings = &comparison.inner.encodings;
        for (place, encoded) in encodings.iter().enumerate() {
            let empty =
                FormulaTotals { genre, encoding: encoded.name.clone(), ..Default::default() };
            let formulas = self.formulas.entry((genre, encoded.name.clone())).or_insert(empty);
            formulas.place = formulas.place.max(place);
            formulas.add(cells, encoded);
            for run in &encoded.runs {
                let totals = self.runs_of(genre, Some(&encoded.name), run);
                totals.add(run, comparison.is_repeated);
                let first = encodings[0].runs.iter().find(|first| first.backend == run.backend);
                if let Some(first) = first {
                    totals.add_ratios(run, first);
                }
            }
        }
        if let Some(run) = &comparison.inner.propagation {
            let totals = self.runs_of(genre, None, run);
            totals.add(run, false);
            add(&mut totals.constraints, Some(comparison.inner.constraints as u64));
        }
        for run in &comparison.inner.puzzle_solvers {
            self.runs_of(genre, None, run).add(run, false);
        }
    }

    fn runs_of(
        &mut self,
        genre: &'static str,
        encoding: Option<&String>,
        run: &Run,
    ) -> &mut RunTotals {
        let (encoding, backend) = (encoding.cloned(), run.backend.clone());
        let key = (genre, encoding.clone(), backend.clone());
        self.runs.entry(key).or_insert(RunTotals { genre, encoding, backend, ..Default::default() })
    }

    #[doc(hidden)]
    pub fn formulas(&self) -> impl Iterator<Item = &FormulaTotals> {
        self.formulas.values().sorted_by_key(|formulas| (formulas.genre, formulas.place))
    }

    #[doc(hidden)]
    pub fn runs(&self) -> impl Iterator<Item = &RunTotals> {
        // The propagation solver comes last.
        let place = |runs: &RunTotals| {
            runs.encoding
                .clone()
                .map_or(usize::MAX, |name| self.formulas[&(runs.genre, name)].place)
        };
        self.runs.values().sorted_by_key(move |runs| (runs.genre, place(runs)))
    }

    /// The clauses of `formulas` as a multiple of those of the genre's smallest encoding.
    #[doc(hidden)]
    pub fn against_smallest(&self, formulas: &FormulaTotals) -> Bounded<f64> {
        let rivals = self.formulas().filter(|other| other.genre == formulas.genre);
        let least = rivals.min_by_key(|other| (other.clauses, other.bound() != Bound::Exact));
        least.map(|least| formulas.against(least)).unwrap_or_default()
    }
}

impl Serialize for ComparisonSummary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let encoding = |row: &FormulaTotals| {
            json!({
                "genre": row.genre, "encoding": row.encoding, "puzzles": row.sizes.len(),
                "variables": saturated(row.variables), "clauses": saturated(row.clauses),
                "against_smallest": self.against_smallest(row).value,
                "against_smallest_bound": self.against_smallest(row).bound,
                "estimated_clauses": row.estimated_clauses.map(saturated),
                "bytes": saturated(row.bytes), "precision": row.precision.name(),
                "fixed_by_units": row.fixed_by_units(),
                "fixed_from_partial": row.fixed_from_partial().map(partial_record),
            })
        };
        let backend = |row: &RunTotals| {
            json!({
                "genre": row.genre, "encoding": row.encoding, "backend": row.backend,
                "finished": row.finished.len(), "unfinished": row.unfinished,
                "total_seconds": row.total().value.map(seconds), "total_seconds_bound": row.total().bound,
                "median_seconds": row.median().map(seconds),
                "conflicts": row.conflicts().value, "conflicts_bound": row.conflicts().bound,
                "constraints": row.constraints, "deductions": row.deductions, "guesses": row.guesses,
                "without_a_guess": row.without_guess,
                "fixed_before_guess": row.fixed_before_guess(),
                "against_first": row.against_first().value, "against_first_bound": row.against_first().bound,
                "conflicts_against_first": row.conflicts_against_first(),
                "spread": spread(row.spread().map(|(min, max)| (seconds(min), seconds(max)))),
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
