//! What is said of the puzzle itself: its verdict, why it is not unique, and its formulas' sizes.

use itertools::Itertools;
use pencilsat_core::{Puzzle, Solver, Status};
use pencilsat_engine::Result;
use serde_json::{Value as Json, json};

/// The solution, with the `grade` of a unique puzzle if there is time to find it.
pub fn verdict(solver: &Solver, puzzle: &Puzzle) -> Result<Json> {
    let solution = solver.solve(puzzle)?;
    let mut reply = json!(solution);
    if solution.status() == Status::Unique {
        reply["grade"] = json!(solver.grade(puzzle).ok());
    }
    Ok(reply)
}

/// The solution, with `why` it is not unique.
pub fn why(solver: &Solver, puzzle: &Puzzle) -> Result<Json> {
    let solution = solver.solve(puzzle)?;
    let mut reply = json!(solution);
    if let Some(diagnosis) = solver.why(&solution)? {
        reply["why"] = json!(diagnosis);
    }
    Ok(reply)
}

pub fn sizes(solver: &Solver, puzzle: &Puzzle) -> Json {
    let rows = puzzle.0.genre.encodings().map(|encoding| {
        let unlimited = solver.clone().max_clauses(u64::MAX).encoding(encoding.name);
        let size = unlimited.encode(puzzle).ok().map(|dimacs| dimacs.0.size());
        let figures = size.map(|size| {
            json!({ "variables": size.variables, "clauses": size.clauses, "bytes": size.bytes })
        });
        json!({
            "name": encoding.name, "summary": encoding.summary, "size": figures,
            "is_too_large": size.is_some_and(|size| size.clauses > solver.settings.max_clauses),
        })
    });
    json!(rows.collect_vec())
}
