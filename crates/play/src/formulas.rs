//! A puzzle's formulas: their sizes, and their files.

use std::hash::{DefaultHasher, Hasher};

use itertools::Itertools;
use pencilsat_core::{Dimacs, Puzzle, Solver};
use pencilsat_engine::Result;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::catalogue::Named;
use crate::handler::from_json;

pub fn sizes(solver: &Solver, puzzle: &Puzzle) -> Json {
    let mut digest = DefaultHasher::new();
    digest.write(puzzle.to_string().as_bytes());
    let stem = format!("{}-{}-{:08x}", puzzle.genre(), puzzle.0.shape(), digest.finish() as u32);
    let rows = puzzle.0.genre.encodings().map(|encoding| {
        let unlimited = solver.clone().max_clauses(u64::MAX).encoding(encoding.name);
        let size = unlimited.encode(puzzle).ok().map(|dimacs| dimacs.0.size());
        let figures = size.map(|size| {
            json!({ "variables": size.variables, "clauses": size.clauses, "bytes": size.bytes })
        });
        json!({
            "name": encoding.name, "summary": encoding.summary, "size": figures,
            "file": format!("{stem}.{}.cnf", encoding.name),
            "is_too_large": size.is_some_and(|size| size.clauses > solver.settings.max_clauses),
        })
    });
    json!(rows.collect_vec())
}

/// The formula to download. The request names a puzzle and its `encoding`.
pub fn formula(solver: &Solver, request: &str) -> Result<Dimacs> {
    #[derive(Deserialize)]
    struct Wanted {
        encoding: String,
    }
    let puzzle = from_json::<Named>(request)?.read(solver)?;
    solver.clone().encoding(&from_json::<Wanted>(request)?.encoding).encode(&puzzle)
}
