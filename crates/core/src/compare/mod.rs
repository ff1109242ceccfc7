//! Encodings, backends and deduction side by side.

mod bound;
mod request;
mod summary;

use std::fmt;

use itertools::Itertools;
use pencilsat_engine::compare::{self as inner, Attempt, Encoded, REVEALED, Run};
use pencilsat_puzzle::GroupSize;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value as Json, json};

use crate::json::{CountersRecord, saturated, seconds};
use crate::{Error, MayGiveUp, Puzzle, Solver, Status};
pub use bound::{Bound, Bounded};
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
    /// For each encoding that a user wrote, the boards on which its count was compared with ours.
    #[doc(hidden)]
    pub checked_boards: Vec<Option<usize>>,
    #[doc(hidden)]
    pub is_repeated: bool,
}

impl Solver {
    /// Measures the puzzle's formula in each encoding, solves each with each backend and no
    /// presolve, and solves the puzzle by deduction alone.
    ///
    /// The request chooses the encodings and backends. This solver's timeout applies to each run
    /// and each measurement, and a run that passes it is a result like any other.
    ///
    /// An encoding of your own must first count the same answers as ours on some small boards.
    ///
    /// # Errors
    ///
    /// If the genre has none of the encodings, one is wrong, a backend fails, two runs disagree, or with
    /// [`GaveUp`](crate::ErrorKind::GaveUp) if only sizes are asked for and the time runs out.
    pub fn compare(&self, puzzle: &Puzzle, request: &CompareRequest) -> Result<Comparison, Error> {
        let (plan, start) = (request.plan(puzzle.0.genre, &self.settings)?, || self.start());
        let audit = |encoder| request.auditor.check(&puzzle.0, encoder, &start);
        let checked_boards = plan.encoders.iter().map(audit).try_collect()?;
        let inner = inner::compare(&puzzle.0, &plan, &start)?;
        Ok(Comparison {
            puzzle: puzzle.clone(),
            inner,
            checked_boards,
            is_repeated: plan.shuffles > 0,
        })
    }
}

impl Comparison {
    /// The puzzle that this is about.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    fn encoding_record(&self, encoded: &Encoded, checked_boards: Option<usize>) -> Json {
        let group = |&GroupSize { name, variables, clauses, literals }: &GroupSize| {
            let [variables, clauses, literals] = [variables, clauses, literals].map(saturated);
            json!({ "name": name, "variables": variables, "clauses": clauses, "literals": literals })
        };
        let (size, parts) = (&encoded.size, encoded.encoder.parts());
        let parts: Map<_, _> =
            parts.iter().map(|(part, choice)| (part.name().into(), choice.name.into())).collect();
        let mut record = json!({
            "name": encoded.name, "parts": parts, "variables": saturated(size.variables),
            "clauses": saturated(size.clauses), "literals": saturated(size.literals),
            "bytes": saturated(size.bytes), "precision": size.precision.name(),
            "groups": size.groups.iter().map(group).collect_vec(),
            "fixed_by_units": encoded.strength.map(|strength| strength.on_blank),
            "fixed_from_partial": encoded.strength.and_then(|strength| strength.on_partial).map(partial_record),
            "backends": encoded.runs.iter().map(|run| self.backend_record(run)).collect_vec(),
        });
        if let Some(size) = encoded.estimate {
            let [variables, clauses] = [size.variables, size.clauses].map(saturated);
            record["estimate"] = json!({ "variables": variables, "clauses": clauses });
        }
        if let Some(boards) = checked_boards {
            record["checked_boards"] = json!(boards);
        }
        record
    }

    fn backend_record(&self, run: &Run) -> Json {
        let mut record = json!({ "name": run.backend });
        add_attempt(&mut record, run.median());
        record["conflicts"] = json!(run.conflicts());
        if self.is_repeated {
            let times =
                run.spread(Attempt::solving_time).map(|(min, max)| (seconds(min), seconds(max)));
            let conflicts = run.spread(|attempt| attempt.verdict.effort.conflicts);
            record["spread"] =
                json!({ "solve_seconds": spread(times), "conflicts": spread(conflicts) });
            let each = run.attempts.iter().map(|attempt| {
                let mut record = json!({});
                add_attempt(&mut record, attempt);
                record
            });
            record["repeats"] = each.collect();
        }
        record
    }
}

fn spread<T: Serialize>(ends: Option<(T, T)>) -> Json {
    ends.map_or(Json::Null, |(min, max)| json!({ "min": min, "max": max }))
}

fn partial_record(shares: [f64; REVEALED.len()]) -> Json {
    let each = REVEALED.into_iter().zip(shares);
    each.map(|(percent, fixed)| json!({ "revealed": percent as f64 / 100.0, "fixed": fixed }))
        .collect()
}

fn add_attempt(record: &mut Json, attempt: &Attempt) {
    let effort = &attempt.verdict.effort;
    record["status"] = json!(Status::of(&attempt.verdict));
    record["encode_seconds"] = json!(effort.loading_time.map(seconds));
    record["solve_seconds"] = json!(attempt.solving_time().map(seconds));
    record["conflicts"] = json!(effort.conflicts);
    add_reason(record, attempt);
}

fn propagation_record(attempt: &Attempt) -> Json {
    let counters = attempt.verdict.effort.propagation.as_ref();
    let mut record = counters.map_or(json!({}), |counters| json!(CountersRecord::from(counters)));
    record["status"] = json!(Status::of(&attempt.verdict));
    record["seconds"] = json!(attempt.solving_time().map(seconds));
    add_reason(&mut record, attempt);
    record
}

fn add_reason(record: &mut Json, attempt: &Attempt) {
    if let Some(reason) = &attempt.verdict.gave_up {
        record["reason"] = json!(reason.to_string());
        record["gave_up_seconds"] = json!(attempt.time_to_give_up().map(seconds));
    }
}

impl MayGiveUp for Comparison {
    fn reasons_mut(&mut self) -> impl Iterator<Item = &mut Error> {
        let inner::Comparison { encodings, propagation, puzzle_solvers, .. } = &mut self.inner;
        let runs = encodings
            .iter_mut()
            .flat_map(|encoded| &mut encoded.runs)
            .chain(propagation)
            .chain(puzzle_solvers);
        runs.flat_map(|run| &mut run.attempts)
            .filter_map(|attempt| attempt.verdict.gave_up.as_mut())
    }
}

impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let encodings = self.inner.encodings.iter().zip(&self.checked_boards);
        let encodings = encodings.map(|(encoded, &boards)| self.encoding_record(encoded, boards));
        let mut record = json!({
            "genre": self.puzzle.genre(), "cells": self.puzzle.0.shape().area(),
            "encodings": encodings.collect_vec(),
        });
        if let Some(run) = &self.inner.propagation {
            record["propagation"] = propagation_record(run.median());
            record["propagation"]["constraints"] = self.inner.constraints.into();
        }
        if !self.inner.puzzle_solvers.is_empty() {
            let runs = self.inner.puzzle_solvers.iter();
            record["puzzle_solvers"] = runs.map(|run| self.backend_record(run)).collect();
        }
        record.serialize(serializer)
    }
}

impl fmt::Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Comparison").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}
