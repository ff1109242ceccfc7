//! One puzzle's comparison as a table, and as rows of CSV.

use itertools::Itertools;
use pencilsat_core::{Comparison, Puzzle, Status, solving_time};
use pencilsat_engine::compare::{Encoded, Run};
use pencilsat_engine::propagation::Counters;

use crate::table::{Entry, Format, Table};

const CSV_HEAD: [&str; 20] = [
    "id",
    "genre",
    "cells",
    "encoding",
    "variables",
    "clauses",
    "literals",
    "bytes",
    "estimated_variables",
    "estimated_clauses",
    "fixed_by_units",
    "backend",
    "status",
    "encode_seconds",
    "solve_seconds",
    "conflicts",
    "deductions",
    "guesses",
    "backtracks",
    "fixed_before_guess",
];

pub fn csv_head() -> String {
    Table::new(CSV_HEAD).render(Format::Csv)
}

pub struct View<'a> {
    pub id: &'a str,
    pub puzzle: &'a Puzzle,
    pub comparison: &'a Comparison,
}

fn status(run: &Run) -> &'static str {
    Status::of(&run.verdict).name()
}

impl View<'_> {
    pub fn title(&self) -> String {
        let shape = self.puzzle.0.shape();
        format!("{} ({}, {}x{})", self.id, self.puzzle.genre(), shape.rows, shape.cols)
    }

    /// A column for each encoding, and one for the propagation solver.
    pub fn table(&self) -> Table {
        let (encodings, propagation) =
            (&self.comparison.inner.encodings, &self.comparison.inner.propagation);
        let mut table = Table::new(
            [""].into_iter()
                .chain(encodings.iter().map(|encoded| encoded.name))
                .chain(["propagation"]),
        );
        let mut row =
            |name: &str, compiled: &dyn Fn(&Encoded) -> Option<Entry>, deduced: Option<Entry>| {
                let entries = encodings.iter().map(compiled).chain([deduced]).map(Entry::from);
                table.rows.push([Entry::text(name)].into_iter().chain(entries).collect());
            };
        let counters: Option<&Counters> =
            propagation.as_ref().and_then(|run| run.verdict.effort.propagation.as_ref());

        row("variables", &|encoded| Some(Entry::count(encoded.size.variables)), None);
        row("clauses", &|encoded| Some(Entry::count(encoded.size.clauses)), None);
        for name in
            encodings.iter().flat_map(|encoded| &encoded.groups).map(|group| group.name).unique()
        {
            let clauses = |encoded: &Encoded| {
                encoded
                    .groups
                    .iter()
                    .find(|group| group.name == name && group.size.clauses > 0)
                    .map(|group| Entry::count(group.size.clauses))
            };
            row(&format!("  {name}"), &clauses, None);
        }
        row("literals", &|encoded| Some(Entry::count(encoded.size.literals)), None);
        row("DIMACS bytes", &|encoded| Some(Entry::count(encoded.size.bytes)), None);
        row(
            "estimated variables",
            &|encoded| encoded.estimate.map(|size| Entry::Count(size.variables)),
            None,
        );
        row(
            "estimated clauses",
            &|encoded| encoded.estimate.map(|size| Entry::Count(size.clauses)),
            None,
        );
        row(
            "fixed without search",
            &|encoded| self.comparison.unit_share(encoded).map(Entry::Share),
            counters.map(|counters| Entry::Share(counters.share_before_guess)),
        );

        let verdict = |run: &Run| Entry::text(status(run));
        for (index, run) in encodings.iter().take(1).flat_map(|encoded| &encoded.runs).enumerate() {
            row(
                &run.backend,
                &|encoded| {
                    Some(if encoded.too_large {
                        Entry::text("too large")
                    } else {
                        verdict(&encoded.runs[index])
                    })
                },
                None,
            );
            row(
                "  encoding time",
                &|encoded| encoded.runs[index].verdict.effort.loading_time.map(Entry::Time),
                None,
            );
            row(
                "  solving time",
                &|encoded| {
                    encoded.runs[index]
                        .verdict
                        .effort
                        .loading_time
                        .map(|_| Entry::Time(solving_time(&encoded.runs[index])))
                },
                None,
            );
            row(
                "  conflicts",
                &|encoded| encoded.runs[index].verdict.effort.conflicts.map(Entry::count),
                None,
            );
        }
        if let Some((run, counters)) = propagation.as_ref().zip(counters) {
            let mut row = |name: &str, entry| row(name, &|_| None, Some(entry));
            row("propagation", verdict(run));
            row("  time", Entry::Time(run.time));
            row("  deductions", Entry::count(counters.deductions));
            for (rule, times) in counters.fired.iter().filter(|(_, times)| *times > 0) {
                row(&format!("    {}", rule.name), Entry::count(*times));
            }
            row("  guesses", Entry::count(counters.guesses));
            row("  backtracks", Entry::count(counters.backtracks));
        }
        table
    }

    /// A row for each run, or for each encoding if there is no run.
    pub fn csv(&self) -> Table {
        let mut table = Table::new(CSV_HEAD);
        let compiled = self.comparison.inner.encodings.iter().flat_map(|encoded| {
            encoded
                .runs
                .iter()
                .map(Some)
                .pad_using(1, |_| None)
                .map(move |run| (Some(encoded), run))
        });
        for (encoded, run) in
            compiled.chain(self.comparison.inner.propagation.iter().map(|run| (None, Some(run))))
        {
            let (size, estimate) =
                (encoded.map(|encoded| encoded.size), encoded.and_then(|encoded| encoded.estimate));
            let effort = run.map(|run| &run.verdict.effort);
            let counters = effort.and_then(|effort| effort.propagation.as_ref());
            let row = [
                Some(Entry::text(self.id)),
                Some(Entry::text(self.puzzle.genre())),
                Some(Entry::count(self.puzzle.0.shape().area() as u64)),
                encoded.map(|encoded| Entry::text(encoded.name)),
                size.map(|size| Entry::count(size.variables)),
                size.map(|size| Entry::count(size.clauses)),
                size.map(|size| Entry::count(size.literals)),
                size.map(|size| Entry::count(size.bytes)),
                estimate.map(|size| Entry::Count(size.variables)),
                estimate.map(|size| Entry::Count(size.clauses)),
                encoded.and_then(|encoded| self.comparison.unit_share(encoded)).map(Entry::Share),
                run.map(|run| Entry::text(&run.backend)),
                run.map(|run| Entry::text(status(run))),
                effort.and_then(|effort| effort.loading_time).map(Entry::Time),
                run.map(|run| Entry::Time(solving_time(run))),
                effort.and_then(|effort| effort.conflicts).map(Entry::count),
                counters.map(|counters| Entry::count(counters.deductions)),
                counters.map(|counters| Entry::count(counters.guesses)),
                counters.map(|counters| Entry::count(counters.backtracks)),
                counters.map(|counters| Entry::Share(counters.share_before_guess)),
            ];
            table.rows.push(row.map(Entry::from).into());
        }
        table
    }
}
