//! The narrow table: how large each encoding is, and what propagation does instead.

use itertools::{Itertools, chain};
use pencilsat_core::{Bound, ComparisonSummary, RunTotals};

use super::puzzle::{bounded, size_entry};
use crate::table::{Entry, Format, Table};

const HEAD: [&str; 8] = [
    "encoding",
    "variables",
    "clauses",
    "SAT time",
    "constraints",
    "deductions",
    "guesses",
    "prop. time",
];

pub fn head<'a>(first: impl IntoIterator<Item = &'a str>) -> Table {
    Table::new(chain(first, HEAD))
}

/// A row for each genre, encoding and solver, which starts with the genre. Each figure is a mean over the puzzles.
pub fn rows(summary: &ComparisonSummary) -> Vec<Vec<Entry>> {
    let (mut rows, has_one_solver) = (Vec::new(), solvers(summary).len() < 2);
    for (genre, of_genre) in &summary.formulas().chunk_by(|formulas| formulas.genre) {
        let runs = summary.runs().filter(|runs| runs.genre == genre).collect_vec();
        let (deduced, others): (Vec<&RunTotals>, Vec<_>) =
            runs.iter().partition(|runs| runs.constraints.is_some());
        // They stand beside the genre's first encoding.
        let mut propagation = deduced.first().map(|runs| {
            let mean = |total: Option<u64>| total.map(|total| mean(total.into(), puzzles(runs)));
            let [deductions, guesses] = [runs.deductions, runs.guesses]
                .map(|total| bounded(runs.bound().on(mean(total)), Entry::Count));
            [mean(runs.constraints).map(Entry::Count).into(), deductions, guesses, time(runs)]
        });
        let mut add = |name: String, sizes: [Entry; 2], time: Entry| {
            let beside = propagation.take().unwrap_or([const { Entry::None }; 4]);
            rows.push(
                chain!([Entry::text(genre), Entry::text(name)], sizes, [time], beside).collect(),
            );
        };
        for formulas in of_genre {
            let sizes = [formulas.variables, formulas.clauses]
                .map(|total| size_entry(mean(total, formulas.sizes.len()), formulas.precision));
            let own =
                others.iter().filter(|runs| runs.encoding.as_ref() == Some(&formulas.encoding));
            for runs in own.map(Some).pad_using(1, |_| None) {
                let solver = runs.filter(|_| !has_one_solver).map(|runs| &runs.backend);
                add(
                    chain([&formulas.encoding], solver).join(", "),
                    sizes.clone(),
                    runs.map(|runs| time(runs)).into(),
                );
            }
        }
        for runs in others.iter().filter(|runs| runs.encoding.is_none()) {
            add(runs.backend.clone(), [Entry::None, Entry::None], time(runs));
        }
    }
    rows
}

pub fn table(summary: &ComparisonSummary, format: Format) -> String {
    let table = Table { rows: rows(summary), ..head(["genre"]) };
    format!("{}\n{}", table.render(format), format.remark(&legend(summary)))
}

pub fn legend(summary: &ComparisonSummary) -> String {
    match &solvers(summary)[..] {
        [] => "Means for one puzzle.".into(),
        [only] => format!(
            "Means for one puzzle: each formula with {only}, and then the propagation solver."
        ),
        _ => {
            "Means for one puzzle: each formula with each solver, and then the propagation solver."
                .into()
        }
    }
}

fn solvers(summary: &ComparisonSummary) -> Vec<&String> {
    summary
        .runs()
        .filter(|runs| runs.encoding.is_some())
        .map(|runs| &runs.backend)
        .unique()
        .collect()
}

fn puzzles(runs: &RunTotals) -> usize {
    runs.finished.len() + runs.unfinished
}

/// Rounded, but not down to 0.
fn mean(total: u128, count: usize) -> u128 {
    ((total + count as u128 / 2) / count.max(1) as u128).max(total.min(1))
}

fn time(runs: &RunTotals) -> Entry {
    match runs.total() {
        total if total.value.is_none() && runs.bound() != Bound::Exact => {
            Entry::Qualified("gave up", Box::new(Entry::None))
        }
        total => bounded(total, |total| Entry::Time(total / puzzles(runs) as u32)),
    }
}
