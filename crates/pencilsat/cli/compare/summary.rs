//! A batch's comparisons, added up by genre.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use pencilsat_engine::compare::Comparison;
use serde_json::{Map, Value as Json, json};

use super::puzzle::share;
use crate::Puzzle;
use crate::cli::report::seconds;
use crate::cli::table::{Entry, Format, Table};

#[derive(Default)]
pub struct Summary {
    puzzles: usize,
    /// By genre and encoding.
    pub formulas: BTreeMap<(&'static str, &'static str), Formulas>,
    /// By genre, whether it is the propagation solver, encoding and backend.
    pub runs: BTreeMap<(&'static str, bool, &'static str, String), Runs>,
}

#[derive(Default)]
pub struct Formulas {
    /// Each puzzle's cells and clauses.
    pub sizes: Vec<(usize, u64)>,
    variables: u128,
    bytes: u128,
    estimated: Option<u128>,
    fixed: Vec<f64>,
}

#[derive(Default)]
pub struct Runs {
    /// The times of those that finished.
    pub finished: Vec<Duration>,
    unfinished: usize,
    total: Duration,
    conflicts: Option<u64>,
    guesses: Option<u64>,
    without_guess: Option<u64>,
    fixed: Vec<f64>,
}

const FORMULA_HEAD: [&str; 9] = [
    "genre",
    "encoding",
    "puzzles",
    "variables",
    "clauses",
    "against smallest",
    "estimated clauses",
    "DIMACS bytes",
    "fixed by units",
];
const RUN_HEAD: [&str; 11] = [
    "genre",
    "encoding",
    "backend",
    "finished",
    "unfinished",
    "total time",
    "median time",
    "conflicts",
    "guesses",
    "without a guess",
    "fixed before guess",
];

fn add<T: std::ops::Add<Output = T> + Default + Copy>(total: &mut Option<T>, amount: Option<T>) {
    *total = amount.map(|amount| total.unwrap_or_default() + amount).or(*total);
}

/// Sorted first, so that the order in which threads finish does not show in the last digit.
fn mean(shares: &[f64]) -> Entry {
    let sum: f64 = shares.iter().sorted_by(|a, b| a.total_cmp(b)).sum();
    (!shares.is_empty()).then(|| Entry::Share(sum / shares.len() as f64)).into()
}

impl Summary {
    pub fn puzzles(&self) -> usize {
        self.puzzles
    }

    pub fn add(&mut self, puzzle: &Puzzle, comparison: &Comparison) {
        self.puzzles += 1;
        for encoded in &comparison.encodings {
            let formulas = self.formulas.entry((puzzle.genre(), encoded.name)).or_default();
            formulas.sizes.push((puzzle.0.rules.shape().area(), encoded.size.clauses));
            formulas.variables += u128::from(encoded.size.variables);
            formulas.bytes += u128::from(encoded.size.bytes);
            add(&mut formulas.estimated, encoded.estimate.map(|size| size.clauses));
            formulas.fixed.extend(encoded.fixed_by_units.map(|fixed| share(puzzle, fixed)));
        }
        for (encoding, run) in comparison.runs() {
            let key = (
                puzzle.genre(),
                encoding.is_none(),
                encoding.unwrap_or_default(),
                run.backend.clone(),
            );
            let (runs, counters) =
                (self.runs.entry(key).or_default(), run.verdict.effort.propagation.as_ref());
            match run.verdict.gave_up {
                Some(_) => runs.unfinished += 1,
                None => runs.finished.push(run.time),
            }
            runs.total += run.time;
            add(&mut runs.conflicts, run.verdict.effort.conflicts);
            add(&mut runs.guesses, counters.map(|counters| counters.guesses));
            add(
                &mut runs.without_guess,
                counters.map(|counters| {
                    u64::from(counters.guesses == 0 && run.verdict.gave_up.is_none())
                }),
            );
            runs.fixed.extend(counters.map(|counters| counters.share_before_guess));
        }
    }

    fn formula_table(&self) -> Table {
        let clauses = |formulas: &Formulas| {
            formulas.sizes.iter().map(|&(_, clauses)| u128::from(clauses)).sum::<u128>()
        };
        let row = |(&(genre, encoding), formulas): (&(&str, &str), &Formulas)| {
            let smallest = self
                .formulas
                .iter()
                .filter(|(key, _)| key.0 == genre)
                .map(|(_, other)| clauses(other))
                .min();
            vec![
                Entry::text(genre),
                Entry::text(encoding),
                Entry::count(formulas.sizes.len() as u64),
                Entry::Count(formulas.variables),
                Entry::Count(clauses(formulas)),
                smallest
                    .filter(|&least| least > 0)
                    .map(|least| Entry::Ratio(clauses(formulas) as f64 / least as f64))
                    .into(),
                formulas.estimated.map(Entry::Count).into(),
                Entry::Count(formulas.bytes),
                mean(&formulas.fixed),
            ]
        };
        Table { rows: self.formulas.iter().map(row).collect(), ..Table::new(FORMULA_HEAD) }
    }

    fn run_table(&self) -> Table {
        let row = |((genre, _, encoding, backend), runs): (&(&str, bool, &str, String), &Runs)| {
            // An unfinished run counts as the slowest. If half are, there is no median.
            let median =
                runs.finished.iter().sorted().nth((runs.finished.len() + runs.unfinished) / 2);
            vec![
                Entry::text(*genre),
                (!encoding.is_empty()).then(|| Entry::text(*encoding)).into(),
                Entry::text(backend),
                Entry::count(runs.finished.len() as u64),
                Entry::count(runs.unfinished as u64),
                Entry::Time(runs.total),
                median.copied().map(Entry::Time).into(),
                runs.conflicts.map(Entry::count).into(),
                runs.guesses.map(Entry::count).into(),
                runs.without_guess.map(Entry::count).into(),
                mean(&runs.fixed),
            ]
        };
        Table { rows: self.runs.iter().map(row).collect(), ..Table::new(RUN_HEAD) }
    }

    pub fn tables(&self, format: Format) -> String {
        [self.formula_table(), self.run_table()]
            .iter()
            .filter(|table| !table.rows.is_empty())
            .map(|table| table.render(format))
            .join("\n")
    }

    /// Both tables as one, for CSV: each row is empty in the other table's columns.
    pub fn table(&self) -> Table {
        let head = FORMULA_HEAD.iter().chain(&RUN_HEAD[2..]).map(|name| key(name)).collect();
        let blank = |len: usize| vec![Entry::None; len];
        let formulas = self
            .formula_table()
            .rows
            .into_iter()
            .map(|row| [row, blank(RUN_HEAD.len() - 2)].concat());
        let runs = self
            .run_table()
            .rows
            .into_iter()
            .map(|row| [&row[..2], &blank(FORMULA_HEAD.len() - 2), &row[2..]].concat());
        Table { head, rows: formulas.chain(runs).collect() }
    }

    pub fn record(&self) -> Json {
        let value = |entry: &Entry| match *entry {
            Entry::None => Json::Null,
            Entry::Text(ref text) => json!(text),
            Entry::Count(count) => json!(u64::try_from(count).unwrap_or(u64::MAX)),
            Entry::Time(time) => json!(seconds(time)),
            Entry::Share(number) | Entry::Ratio(number) => json!(number),
        };
        let objects = |table: Table| -> Vec<Map<String, Json>> {
            table
                .rows
                .iter()
                .map(|row| {
                    table.head.iter().map(|name| key(name)).zip(row.iter().map(value)).collect()
                })
                .collect()
        };
        json!({ "puzzles": self.puzzles, "encodings": objects(self.formula_table()), "backends": objects(self.run_table()) })
    }
}

/// A column's heading as a key of JSON and CSV.
fn key(heading: &str) -> String {
    heading.replace("DIMACS ", "").replace("time", "seconds").replace(' ', "_")
}
