//! Encodings, backends and deduction side by side.

mod request;
mod summary;

use std::fmt;
use std::time::Duration;

use itertools::Itertools;
use pencilsat_cnf::Group;
use pencilsat_engine::compare::{self as inner, Encoded, Run};
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use crate::json::{CountersRecord, saturated, seconds};
use crate::{Error, MayGiveUp, Puzzle, Solver, Status};
pub use request::CompareRequest;
pub use summary::{ComparisonSummary, FormulaTotals, RunTotals};

/// One puzzle's formulas and runs, to be read by serialising it.
///
/// It has `genre`, `cells`, the `encodings` with their sizes and their `backends`, and the run of
/// `propagation`.
pub struct Comparison {
    puzzle: Puzzle,
    #[doc(hidden)]
    pub inner: inner::Comparison,
}

impl Solver {
    /// Measures the puzzle's formula in each encoding, solves each with each backend and no
    /// presolve, and solves the puzzle by deduction alone.
    ///
    /// The request chooses the encodings and backends. This solver's timeout applies to each run
    /// and each measurement, and a run that passes it is a result like any other.
    ///
    /// # Errors
    ///
    /// If the genre has none of the encodings, a backend fails, two runs disagree, or with
    /// [`GaveUp`](crate::ErrorKind::GaveUp) if a formula cannot be measured in time.
    pub fn compare(&self, puzzle: &Puzzle, request: &CompareRequest) -> Result<Comparison, Error> {
        let inner = inner::compare(&puzzle.0, &request.plan(&self.settings), || self.start())?;
        Ok(Comparison { puzzle: puzzle.clone(), inner })
    }
}

impl Comparison {
    /// The puzzle that this is about.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The share of the slots that unit propagation fixes.
    #[doc(hidden)]
    pub fn unit_share(&self, encoded: &Encoded) -> Option<f64> {
        let slots = self.puzzle.0.slots().len();
        encoded
            .fixed_by_units
            .map(|fixed| if slots == 0 { 1.0 } else { fixed as f64 / slots as f64 })
    }

    fn encoding_record(&self, encoded: &Encoded) -> Json {
        let group = |Group { name, size, .. }: &Group| {
            json!({
                "name": name, "variables": size.variables, "clauses": size.clauses,
                "literals": size.literals,
            })
        };
        let mut record = json!({
            "name": encoded.name, "variables": encoded.size.variables,
            "clauses": encoded.size.clauses, "literals": encoded.size.literals,
            "bytes": encoded.size.bytes, "groups": encoded.groups.iter().map(group).collect_vec(),
            "fixed_by_units": self.unit_share(encoded),
            "backends": encoded.runs.iter().map(backend_record).collect_vec(),
        });
        if let Some(size) = encoded.estimate {
            let [variables, clauses] = [size.variables, size.clauses].map(saturated);
            record["estimate"] = json!({ "variables": variables, "clauses": clauses });
        }
        record
    }
}

/// The time after the formula was loaded.
#[doc(hidden)]
pub fn solving_time(run: &Run) -> Duration {
    run.time.saturating_sub(run.verdict.effort.loading_time.unwrap_or_default())
}

fn backend_record(run: &Run) -> Json {
    let effort = &run.verdict.effort;
    let record = json!({
        "name": run.backend, "status": Status::of(&run.verdict),
        "encode_seconds": effort.loading_time.map(seconds),
        "solve_seconds": seconds(solving_time(run)), "conflicts": effort.conflicts,
    });
    with_reason(record, run)
}

fn propagation_record(run: &Run) -> Json {
    let counters = run.verdict.effort.propagation.as_ref();
    let mut record = counters.map_or(json!({}), |counters| json!(CountersRecord::from(counters)));
    record["status"] = json!(Status::of(&run.verdict));
    record["seconds"] = json!(seconds(run.time));
    with_reason(record, run)
}

fn with_reason(mut record: Json, run: &Run) -> Json {
    if let Some(reason) = &run.verdict.gave_up {
        record["reason"] = json!(reason.to_string());
    }
    record
}

impl MayGiveUp for Comparison {
    fn reasons_mut(&mut self) -> impl Iterator<Item = &mut Error> {
        let inner::Comparison { encodings, propagation } = &mut self.inner;
        let runs = encodings.iter_mut().flat_map(|encoded| &mut encoded.runs).chain(propagation);
        runs.filter_map(|run| run.verdict.gave_up.as_mut())
    }
}

impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let encodings = self.inner.encodings.iter().map(|encoded| self.encoding_record(encoded));
        let mut record = json!({
            "genre": self.puzzle.genre(), "cells": self.puzzle.0.shape().area(),
            "encodings": encodings.collect_vec(),
        });
        if let Some(run) = &self.inner.propagation {
            record["propagation"] = propagation_record(run);
        }
        record.serialize(serializer)
    }
}

impl fmt::Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Comparison").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}
