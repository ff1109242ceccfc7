//! One puzzle's comparison as a table, as rows of CSV, and as JSON.

use std::time::Duration;

use itertools::Itertools;
use pencilsat_engine::compare::{Comparison, Encoded, Run};
use pencilsat_engine::propagation::Counters;
use serde_json::{Value as Json, json};

use crate::cli::counters;
use crate::cli::report::seconds;
use crate::cli::table::{Entry, Format, Table};
use crate::{Puzzle, Status};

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

pub fn share(puzzle: &Puzzle, fixed: usize) -> f64 {
    match puzzle.0.rules.slots().len() {
        0 => 1.0,
        slots => fixed as f64 / slots as f64,
    }
}

fn status(run: &Run) -> &'static str {
    Status::of(&run.verdict).name()
}

/// The time after the formula was loaded.
fn solving_time(run: &Run) -> Duration {
    run.time.saturating_sub(run.verdict.effort.loading_time.unwrap_or_default())
}

impl View<'_> {
    pub fn title(&self) -> String {
        let shape = self.puzzle.0.rules.shape();
        format!("{} ({}, {}x{})", self.id, self.puzzle.genre(), shape.rows, shape.cols)
    }

    fn unit_share(&self, encoded: &Encoded) -> Option<f64> {
        encoded.fixed_by_units.map(|fixed| share(self.puzzle, fixed))
    }

    /// A column for each encoding, and one for the propagation solver.
    pub fn table(&self) -> Table {
        let Comparison { encodings, propagation } = self.comparison;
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
            &|encoded| self.unit_share(encoded).map(Entry::Share),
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
        let compiled = self.comparison.encodings.iter().flat_map(|encoded| {
            encoded
                .runs
                .iter()
                .map(Some)
                .pad_using(1, |_| None)
                .map(move |run| (Some(encoded), run))
        });
        for (encoded, run) in
            compiled.chain(self.comparison.propagation.iter().map(|run| (None, Some(run))))
        {
            let (size, estimate) =
                (encoded.map(|encoded| encoded.size), encoded.and_then(|encoded| encoded.estimate));
            let effort = run.map(|run| &run.verdict.effort);
            let counters = effort.and_then(|effort| effort.propagation.as_ref());
            let row = [
                Some(Entry::text(self.id)),
                Some(Entry::text(self.puzzle.genre())),
                Some(Entry::count(self.puzzle.0.rules.shape().area() as u64)),
                encoded.map(|encoded| Entry::text(encoded.name)),
                size.map(|size| Entry::count(size.variables)),
                size.map(|size| Entry::count(size.clauses)),
                size.map(|size| Entry::count(size.literals)),
                size.map(|size| Entry::count(size.bytes)),
                estimate.map(|size| Entry::Count(size.variables)),
                estimate.map(|size| Entry::Count(size.clauses)),
                encoded.and_then(|encoded| self.unit_share(encoded)).map(Entry::Share),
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

    pub fn record(&self) -> Json {
        let with_reason = |mut record: Json, run: &Run| {
            if let Some(reason) = &run.verdict.gave_up {
                record["reason"] = json!(reason.to_string());
            }
            record
        };
        let backend = |run: &Run| {
            let effort = &run.verdict.effort;
            let record = json!({
                "name": run.backend, "status": status(run), "encode_seconds": effort.loading_time.map(seconds),
                "solve_seconds": seconds(solving_time(run)), "conflicts": effort.conflicts,
            });
            with_reason(record, run)
        };
        let encoding = |encoded: &Encoded| {
            let groups = encoded.groups.iter().map(|group| {
                json!({ "name": group.name, "variables": group.size.variables, "clauses": group.size.clauses, "literals": group.size.literals })
            });
            let mut record = json!({
                "name": encoded.name, "variables": encoded.size.variables, "clauses": encoded.size.clauses,
                "literals": encoded.size.literals, "bytes": encoded.size.bytes, "groups": groups.collect_vec(),
                "fixed_by_units": self.unit_share(encoded), "backends": encoded.runs.iter().map(backend).collect_vec(),
            });
            if let Some(size) = encoded.estimate {
                let [variables, clauses] = [size.variables, size.clauses]
                    .map(|count| u64::try_from(count).unwrap_or(u64::MAX));
                record["estimate"] = json!({ "variables": variables, "clauses": clauses });
            }
            record
        };
        let mut record = json!({
            "id": self.id, "genre": self.puzzle.genre(), "cells": self.puzzle.0.rules.shape().area(),
            "encodings": self.comparison.encodings.iter().map(encoding).collect_vec(),
        });
        if let Some(run) = &self.comparison.propagation {
            let mut deduced =
                run.verdict.effort.propagation.as_ref().map_or(json!({}), counters::record);
            (deduced["status"], deduced["seconds"]) =
                (json!(status(run)), json!(seconds(run.time)));
            record["propagation"] = with_reason(deduced, run);
        }
        record
    }
}
