//! One puzzle's comparison as a table, and as rows of CSV.

use itertools::{Itertools, chain};
use pencilsat_core::{Bound, Bounded, Comparison, Puzzle, Status};
use pencilsat_engine::compare::{Attempt, Encoded, Precision, REVEALED, Run};

use crate::table::{Entry, Format, Table};

/// With more encodings than this, each gets a row and not a column.
const MAX_COLUMNS: usize = 4;

const FIXED: &str = "fixed without search";

#[rustfmt::skip]
const CSV_HEAD: [&str; 28] = [
    "id", "genre", "cells", "encoding", "variables", "clauses", "literals", "bytes", "precision",
    "estimated_variables", "estimated_clauses", "checked_boards", "fixed_by_units", "fixed_from_10",
    "fixed_from_25", "fixed_from_50", "fixed_from_75", "backend", "shuffle", "status", "encode_seconds",
    "solve_seconds", "gave_up_seconds", "conflicts", "deductions", "guesses", "backtracks", "fixed_before_guess",
];

pub fn csv_head() -> String {
    Table::new(CSV_HEAD).render(Format::Csv)
}

pub struct View<'a> {
    pub id: &'a str,
    pub puzzle: &'a Puzzle,
    pub comparison: &'a Comparison,
}

/// A figure that includes unfinished work says so.
pub fn bounded<T>(figure: Bounded<T>, entry: impl FnOnce(T) -> Entry) -> Entry {
    match (figure.value.map(entry), figure.bound) {
        (Some(entry), Some(Bound::Lower)) => Entry::Qualified("over", Box::new(entry)),
        (Some(entry), Some(Bound::Upper)) => Entry::Qualified("under", Box::new(entry)),
        (None, Some(Bound::Neither)) => Entry::Qualified("unknown", Box::new(Entry::None)),
        (entry, _) => entry.into(),
    }
}

fn time_entry(attempt: &Attempt) -> Entry {
    let time = attempt.solving_time().or(attempt.time_to_give_up());
    bounded(Bound::of_amount(attempt.is_finished()).on(time), Entry::Time)
}

/// A count that was stopped says so.
pub fn size_entry(count: u128, precision: Precision) -> Entry {
    match precision {
        Precision::LowerBound => Entry::Qualified("over", Box::new(Entry::Count(count))),
        _ => Entry::Count(count),
    }
}

pub fn bytes_entry(bytes: u128, precision: Precision) -> Entry {
    match precision {
        Precision::BytesEstimated => Entry::Qualified("about", Box::new(Entry::Count(bytes))),
        _ => size_entry(bytes, precision),
    }
}

fn status(attempt: &Attempt) -> Entry {
    Entry::text(Status::of(&attempt.verdict).name())
}

fn partial_share(encoded: &Encoded, index: usize) -> Option<Entry> {
    Some(Entry::Share(encoded.strength?.on_partial?[index]))
}

/// One figure of each encoding.
struct Figure {
    name: String,
    /// Its name as the heading of a column, unless it is left out when the encodings are many.
    heading: Option<String>,
    entries: Vec<Entry>,
}

impl View<'_> {
    pub fn title(&self) -> String {
        let shape = self.puzzle.0.shape();
        format!("{} ({}, {}x{})", self.id, self.puzzle.genre(), shape.rows, shape.cols)
    }

    pub fn table(&self) -> Table {
        match self.comparison.inner.encodings.len() {
            ..=MAX_COLUMNS => self.in_columns(),
            _ => self.in_rows(),
        }
    }

    /// A column for each encoding, and one for the propagation solver.
    fn in_columns(&self) -> Table {
        let encodings = &self.comparison.inner.encodings;
        let mut table = Table::new(chain!(
            [""],
            encodings.iter().map(|encoded| &*encoded.name),
            ["propagation"]
        ));
        let attempt = self.comparison.inner.propagation.as_ref().map(Run::median);
        let counters = attempt.and_then(|attempt| attempt.verdict.effort.propagation.as_ref());
        for Figure { name, entries, .. } in self.figures() {
            let deduced = counters
                .filter(|_| name == FIXED)
                .map(|counters| Entry::Share(counters.share_before_guess));
            table.rows.push(chain!([Entry::text(name)], entries, [deduced.into()]).collect());
        }
        if let Some((attempt, counters)) = attempt.zip(counters) {
            let blank = || vec![Entry::None; encodings.len()];
            let mut row = |name: &str, entry| {
                table.rows.push(chain!([Entry::text(name)], blank(), [entry]).collect())
            };
            row("propagation", status(attempt));
            row("  time", time_entry(attempt));
            row("  constraints", Entry::count(self.comparison.inner.constraints as u64));
            row("  deductions", Entry::count(counters.deductions));
            for (rule, times) in counters.fired.iter().filter(|(_, times)| *times > 0) {
                row(&format!("    {}", rule.name), Entry::count(*times));
            }
            row("  guesses", Entry::count(counters.guesses));
            row("  backtracks", Entry::count(counters.backtracks));
        }
        for run in &self.comparison.inner.puzzle_solvers {
            let row = chain!(
                [Entry::text(&run.backend)],
                [status(run.median()), time_entry(run.median())]
            );
            table.rows.push(row.pad_using(table.head.len(), |_| Entry::None).collect());
        }
        table
    }

    /// A row for each encoding, with the main figures only.
    fn in_rows(&self) -> Table {
        let figures =
            self.figures().into_iter().filter_map(|figure| Some((figure.heading?, figure.entries)));
        let figures = figures.collect_vec();
        let mut table =
            Table::new(chain!(["encoding"], figures.iter().map(|(heading, _)| &**heading)));
        for (index, encoded) in self.comparison.inner.encodings.iter().enumerate() {
            let entries = figures.iter().map(|(_, entries)| entries[index].clone());
            table.rows.push(chain!([Entry::text(&encoded.name)], entries).collect());
        }
        table
    }

    fn figures(&self) -> Vec<Figure> {
        let (encodings, mut figures) = (&self.comparison.inner.encodings, Vec::new());
        let mut add = |name: &str,
                       heading: Option<&str>,
                       entry: &dyn Fn(&Encoded) -> Option<Entry>| {
            let entries = encodings.iter().map(entry).map(Entry::from).collect();
            figures.push(Figure { name: name.into(), heading: heading.map(Into::into), entries });
        };
        add("variables", Some("variables"), &|Encoded { size, .. }| {
            Some(size_entry(size.variables, size.precision))
        });
        add("clauses", Some("clauses"), &|Encoded { size, .. }| {
            Some(size_entry(size.clauses, size.precision))
        });
        for name in encodings
            .iter()
            .flat_map(|encoded| &encoded.size.groups)
            .map(|group| group.name)
            .unique()
        {
            add(&format!("  {name}"), None, &|Encoded { size, .. }| {
                let group =
                    size.groups.iter().find(|group| group.name == name && group.clauses > 0)?;
                Some(size_entry(group.clauses, size.precision))
            });
        }
        add("literals", None, &|Encoded { size, .. }| {
            Some(size_entry(size.literals, size.precision))
        });
        add("DIMACS bytes", None, &|Encoded { size, .. }| {
            Some(bytes_entry(size.bytes, size.precision))
        });
        add("estimated variables", None, &|encoded| {
            Some(Entry::Count(encoded.estimate?.variables))
        });
        add("estimated clauses", None, &|encoded| Some(Entry::Count(encoded.estimate?.clauses)));
        add("small boards checked", Some("boards checked"), &|encoded| {
            self.checked_boards(encoded)
        });
        add(FIXED, Some("fixed"), &|encoded| Some(Entry::Share(encoded.strength?.on_blank)));
        for (index, percent) in REVEALED.into_iter().enumerate() {
            let heading = (percent == 25).then_some("from 25%");
            add(&format!("  from {percent}% of the answer"), heading, &|encoded| {
                partial_share(encoded, index)
            });
        }
        for backend in
            encodings.iter().flat_map(|encoded| &encoded.runs).map(|run| &run.backend).unique()
        {
            let mut add =
                |name: &str,
                 heading: Option<&str>,
                 entry: &dyn Fn(&Encoded, &Run) -> Option<Entry>| {
                    add(name, heading, &|encoded| {
                        entry(encoded, encoded.runs.iter().find(|run| run.backend == *backend)?)
                    });
                };
            let repeated = self.comparison.is_repeated.then_some(());
            add(backend, Some(backend), &|encoded, run| {
                Some(if encoded.too_large {
                    Entry::text("too large")
                } else {
                    status(run.median())
                })
            });
            add("  encoding time", None, &|_, run| {
                run.median().verdict.effort.loading_time.map(Entry::Time)
            });
            add("  solving time", Some("solving"), &|_, run| Some(time_entry(run.median())));
            add("    spread", Some("spread"), &|_, run| {
                let (least, most) = repeated.and(run.spread(Attempt::solving_time))?;
                Some(Entry::range(Entry::Time(least), Entry::Time(most)))
            });
            add("  conflicts", Some("conflicts"), &|_, run| {
                Some(bounded(Bound::of_amount(run.is_finished()).on(run.conflicts()), Entry::count))
            });
            add("    spread", None, &|_, run| {
                let conflicts = run.spread(|attempt| attempt.verdict.effort.conflicts);
                let (least, most) = repeated.and(conflicts)?;
                Some(Entry::range(Entry::count(least), Entry::count(most)))
            });
        }
        figures
    }

    fn checked_boards(&self, encoded: &Encoded) -> Option<Entry> {
        let index =
            self.comparison.inner.encodings.iter().position(|other| other.name == encoded.name)?;
        self.comparison.checked_boards[index].map(|boards| Entry::count(boards as u64))
    }

    /// A row for each attempt, or for each encoding if there is none.
    pub fn csv(&self) -> Table {
        let (mut table, inner) = (Table::new(CSV_HEAD), &self.comparison.inner);
        let unsolved = inner.encodings.iter().filter(|encoded| encoded.runs.is_empty());
        table.rows.extend(unsolved.map(|encoded| self.csv_row(Some(encoded), None)));
        for (encoded, run) in inner.runs() {
            table.rows.extend(
                (0..run.attempts.len()).map(|number| self.csv_row(encoded, Some((run, number)))),
            );
        }
        table
    }

    fn csv_row(&self, encoded: Option<&Encoded>, run: Option<(&Run, usize)>) -> Vec<Entry> {
        let (size, estimate) =
            (encoded.map(|encoded| &encoded.size), encoded.and_then(|encoded| encoded.estimate));
        let attempt = run.map(|(run, number)| &run.attempts[number]);
        let effort = attempt.map(|attempt| &attempt.verdict.effort);
        let counters = effort.and_then(|effort| effort.propagation.as_ref());
        let formula = [
            Some(Entry::text(self.id)),
            Some(Entry::text(self.puzzle.genre())),
            Some(Entry::count(self.puzzle.0.shape().area() as u64)),
            encoded.map(|encoded| Entry::text(&encoded.name)),
            size.map(|size| Entry::count(size.variables)),
            size.map(|size| Entry::count(size.clauses)),
            size.map(|size| Entry::count(size.literals)),
            size.map(|size| Entry::count(size.bytes)),
            size.map(|size| Entry::text(size.precision.name())),
            estimate.map(|size| Entry::Count(size.variables)),
            estimate.map(|size| Entry::Count(size.clauses)),
            encoded.and_then(|encoded| self.checked_boards(encoded)),
            encoded.and_then(|encoded| Some(Entry::Share(encoded.strength?.on_blank))),
        ];
        let partial = (0..REVEALED.len()).map(|index| partial_share(encoded?, index));
        let shuffle = encoded.and(run).filter(|_| self.comparison.is_repeated);
        let solving = [
            run.map(|(run, _)| Entry::text(&run.backend)),
            shuffle.map(|(_, number)| Entry::count(number as u64 + 1)),
            attempt.map(status),
            effort.and_then(|effort| effort.loading_time).map(Entry::Time),
            attempt.and_then(Attempt::solving_time).map(Entry::Time),
            attempt.and_then(Attempt::time_to_give_up).map(Entry::Time),
            effort.and_then(|effort| effort.conflicts).map(Entry::count),
            counters.map(|counters| Entry::count(counters.deductions)),
            counters.map(|counters| Entry::count(counters.guesses)),
            counters.map(|counters| Entry::count(counters.backtracks)),
            counters.map(|counters| Entry::Share(counters.share_before_guess)),
        ];
        chain!(formula, partial, solving).map(Entry::from).collect()
    }
}
