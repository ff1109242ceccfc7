//! The summary of a batch as tables.

use itertools::{Itertools, chain};
use pencilsat_core::{ComparisonSummary, FormulaTotals, RunTotals};
use pencilsat_engine::compare::{Precision, REVEALED};

use super::puzzle::{bytes_entry, size_entry};
use crate::table::{Entry, Format, Table};

#[rustfmt::skip]
const FORMULA_HEAD: [&str; 13] = [
    "genre", "encoding", "puzzles", "variables", "clauses", "against smallest", "estimated clauses", "DIMACS bytes",
    "fixed by units", "from 10%", "from 25%", "from 50%", "from 75%",
];
#[rustfmt::skip]
const RUN_HEAD: [&str; 14] = [
    "genre", "encoding", "backend", "finished", "unfinished", "total time", "median time", "conflicts", "guesses",
    "without a guess", "fixed before guess", "against first", "least total time", "greatest total time",
];
/// How many of each table's columns release 0.1.0 had. CSV keeps those in their places.
const FIRST_RELEASED: (usize, usize) = (9, 11);

fn formula_table(summary: &ComparisonSummary) -> Table {
    let row = |formulas: &FormulaTotals| {
        let row = [
            Entry::text(formulas.genre),
            Entry::text(&formulas.encoding),
            Entry::count(formulas.sizes.len() as u64),
            size_entry(formulas.variables, formulas.precision),
            size_entry(formulas.clauses, formulas.precision),
            size_ratio(summary.against_smallest(formulas), formulas),
            formulas.estimated_clauses.map(Entry::Count).into(),
            bytes_entry(formulas.bytes, formulas.precision),
            formulas.fixed_by_units().map(Entry::Share).into(),
        ];
        chain(row, (0..REVEALED.len()).map(|index| partial_share(formulas, index))).collect()
    };
    Table { rows: summary.formulas().map(row).collect(), ..Table::new(FORMULA_HEAD) }
}

fn size_ratio(ratio: Option<f64>, formulas: &FormulaTotals) -> Entry {
    match ratio.map(Entry::Ratio) {
        Some(ratio) if formulas.precision == Precision::LowerBound => {
            Entry::Qualified("over", Box::new(ratio))
        }
        ratio => ratio.into(),
    }
}

fn partial_share(formulas: &FormulaTotals, index: usize) -> Entry {
    formulas.fixed_from_partial().map(|shares| Entry::Share(shares[index])).into()
}

fn run_table(summary: &ComparisonSummary) -> Table {
    let row = |runs: &RunTotals| {
        vec![
            Entry::text(runs.genre),
            runs.encoding.as_ref().map(Entry::text).into(),
            Entry::text(&runs.backend),
            Entry::count(runs.finished.len() as u64),
            Entry::count(runs.unfinished as u64),
            Entry::Time(runs.total),
            runs.median().map(Entry::Time).into(),
            runs.conflicts.map(Entry::count).into(),
            runs.guesses.map(Entry::count).into(),
            runs.without_guess.map(Entry::count).into(),
            runs.fixed_before_guess().map(Entry::Share).into(),
            runs.against_first().map(Entry::Ratio).into(),
            runs.spread().map(|(least, _)| Entry::Time(least)).into(),
            runs.spread().map(|(_, greatest)| Entry::Time(greatest)).into(),
        ]
    };
    Table { rows: summary.runs().map(row).collect(), ..Table::new(RUN_HEAD) }
}

/// The main figures of both in a row for each encoding, as multiples of those of the genre's first.
fn relative_table(summary: &ComparisonSummary) -> Table {
    let compiled = || summary.runs().filter(|runs| runs.encoding.is_some());
    let backends = compiled().map(|runs| &*runs.backend).unique().collect_vec();
    let of_backends = backends.iter().flat_map(|&backend| [backend, "conflicts", "unfinished"]);
    let mut table =
        Table::new(chain(["genre", "encoding", "clauses", "fixed from 25%"], of_backends));
    for (_, of_genre) in &summary.formulas().chunk_by(|formulas| formulas.genre) {
        let of_genre = of_genre.collect_vec();
        let runs_of = |formulas: &FormulaTotals, backend: &str| {
            compiled().find(|runs| {
                (runs.genre, runs.encoding.as_ref(), &*runs.backend)
                    == (formulas.genre, Some(&formulas.encoding), backend)
            })
        };
        let ratio = |own: u128, first: u128| (first > 0).then(|| own as f64 / first as f64);
        for formulas in of_genre.iter().filter(|_| of_genre.len() > 1) {
            let mut row = vec![
                Entry::text(formulas.genre),
                Entry::text(&formulas.encoding),
                size_ratio(ratio(formulas.clauses, of_genre[0].clauses), formulas),
                partial_share(formulas, 1),
            ];
            for backend in &backends {
                let runs = runs_of(formulas, backend);
                row.push(runs.and_then(RunTotals::against_first).map(Entry::Ratio).into());
                row.push(
                    runs.and_then(RunTotals::conflicts_against_first).map(Entry::Ratio).into(),
                );
                row.push(runs.map(|runs| Entry::count(runs.unfinished as u64)).into());
            }
            table.rows.push(row);
        }
    }
    table
}

pub fn tables(summary: &ComparisonSummary, format: Format) -> String {
    let both = [formula_table(summary), run_table(summary)];
    let text = both
        .iter()
        .filter(|table| !table.rows.is_empty())
        .map(|table| table.render(format))
        .join("\n");
    match relative_table(summary) {
        table if table.rows.is_empty() || both[1].rows.is_empty() => text,
        table => format!(
            "{text}\n{}{}",
            format.heading("Clauses, time and conflicts against the first encoding"),
            table.render(format)
        ),
    }
}

/// The first two tables as one: each row is empty in the other table's columns.
pub fn csv(summary: &ComparisonSummary) -> Table {
    fn in_order<T: Clone>(formula: &[T], run: &[T]) -> Vec<T> {
        let ((old_formula, new_formula), (old_run, new_run)) =
            (formula.split_at(FIRST_RELEASED.0), run.split_at(FIRST_RELEASED.1));
        [old_formula, &old_run[2..], new_formula, new_run].concat()
    }
    let blank = |len: usize| vec![Entry::None; len];
    let formulas =
        formula_table(summary).rows.into_iter().map(|row| in_order(&row, &blank(RUN_HEAD.len())));
    let runs = run_table(summary).rows.into_iter();
    let runs =
        runs.map(|row| in_order(&[&row[..2], &blank(FORMULA_HEAD.len() - 2)].concat(), &row));
    Table {
        head: in_order(&FORMULA_HEAD, &RUN_HEAD).into_iter().map(key).collect(),
        rows: formulas.chain(runs).collect(),
    }
}

/// A column's heading as CSV has it, which is mostly its key in JSON.
fn key(heading: &str) -> String {
    let words =
        heading.replace("DIMACS ", "").replace("time", "seconds").replace("from", "fixed from");
    words.trim_end_matches('%').replace(' ', "_")
}
