//! The summary of a batch as tables.

use itertools::Itertools;
use pencilsat_core::{ComparisonSummary, FormulaTotals, RunTotals};

use crate::table::{Entry, Format, Table};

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

fn formula_table(summary: &ComparisonSummary) -> Table {
    let row = |formulas: &FormulaTotals| {
        vec![
            Entry::text(formulas.genre),
            Entry::text(formulas.encoding),
            Entry::count(formulas.sizes.len() as u64),
            Entry::Count(formulas.variables),
            Entry::Count(formulas.clauses),
            summary.against_smallest(formulas).map(Entry::Ratio).into(),
            formulas.estimated_clauses.map(Entry::Count).into(),
            Entry::Count(formulas.bytes),
            formulas.fixed_by_units().map(Entry::Share).into(),
        ]
    };
    Table { rows: summary.formulas().map(row).collect(), ..Table::new(FORMULA_HEAD) }
}

fn run_table(summary: &ComparisonSummary) -> Table {
    let row = |runs: &RunTotals| {
        vec![
            Entry::text(runs.genre),
            runs.encoding.map(Entry::text).into(),
            Entry::text(&runs.backend),
            Entry::count(runs.finished.len() as u64),
            Entry::count(runs.unfinished as u64),
            Entry::Time(runs.total),
            runs.median().map(Entry::Time).into(),
            runs.conflicts.map(Entry::count).into(),
            runs.guesses.map(Entry::count).into(),
            runs.without_guess.map(Entry::count).into(),
            runs.fixed_before_guess().map(Entry::Share).into(),
        ]
    };
    Table { rows: summary.runs().map(row).collect(), ..Table::new(RUN_HEAD) }
}

pub fn tables(summary: &ComparisonSummary, format: Format) -> String {
    let both = [formula_table(summary), run_table(summary)];
    both.iter().filter(|table| !table.rows.is_empty()).map(|table| table.render(format)).join("\n")
}

/// Both tables as one: each row is empty in the other table's columns.
pub fn csv(summary: &ComparisonSummary) -> Table {
    let head = FORMULA_HEAD.iter().chain(&RUN_HEAD[2..]).map(|name| key(name)).collect();
    let blank = |len: usize| vec![Entry::None; len];
    let formulas = formula_table(summary).rows.into_iter();
    let formulas = formulas.map(|row| [row, blank(RUN_HEAD.len() - 2)].concat());
    let runs = run_table(summary).rows.into_iter();
    let runs = runs.map(|row| [&row[..2], &blank(FORMULA_HEAD.len() - 2), &row[2..]].concat());
    Table { head, rows: formulas.chain(runs).collect() }
}

/// A column's heading as CSV has it, which is its key in JSON.
fn key(heading: &str) -> String {
    heading.replace("DIMACS ", "").replace("time", "seconds").replace(' ', "_")
}
