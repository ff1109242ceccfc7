//! How many answers a puzzle has, and why that is not one.

use itertools::Itertools;
use pencilsat_core::{Diagnosis, Puzzle, Solver, Status};
use pencilsat_engine::Result;
use pencilsat_engine::generate::Grade;
use pencilsat_puzzle::figure::{Frame, Layout};
use pencilsat_puzzle::{ClueAt, svg};
use serde_json::{Value as Json, json};

/// The solution with each answer's values, and the `difficulty` of a unique puzzle if there is time to find it.
pub fn verdict(solver: &Solver, puzzle: &Puzzle) -> Result<Json> {
    let solution = solver.solve(puzzle)?;
    let mut reply = json!(solution);
    let answers = solution.answer().into_iter().chain(solution.other());
    reply["values"] = answers.map(|answer| json!(answer.values)).collect();
    if solution.status() == Status::Multiple {
        reply["svg"] = json!(svg::draw("Two answers", &solution.scenes()));
    }
    if solution.status() == Status::Unique {
        let grade = solver.grade(puzzle).ok().and_then(Grade::named);
        reply["difficulty"] = json!(grade.map(Grade::difficulty));
    }
    Ok(reply)
}

/// What `solve --why` says and marks, if anything.
pub fn why(solver: &Solver, puzzle: &Puzzle) -> Result<Json> {
    let Some(diagnosis) = solver.why(&solver.solve(puzzle)?)? else { return Ok(Json::Null) };
    let frame =
        |Frame { x, y, width, height }| json!({ "x": x, "y": y, "width": width, "height": height });
    let text = diagnosis.to_string();
    let lines = text.lines().take(if diagnosis.conflict().is_some() { usize::MAX } else { 1 });
    let (clues, summary): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with(' '));
    Ok(json!({
        "summary": summary, "clues": clues.into_iter().map(str::trim).collect_vec(), "open": json!(diagnosis)["open"],
        "marks": marks(puzzle, &diagnosis).into_iter().map(frame).collect_vec(),
    }))
}

/// Where the open cells or the conflicting clues are in the picture.
fn marks(puzzle: &Puzzle, diagnosis: &Diagnosis) -> Vec<Frame> {
    let layout = Layout::new(&puzzle.0.scene([]));
    let Some(clues) = diagnosis.conflict().filter(|own| !own.is_empty()) else {
        let tiles = diagnosis.scene().tiles;
        return tiles
            .iter()
            .filter(|(_, tile)| tile.marked)
            .map(|(cell, _)| layout.tile(cell))
            .collect();
    };
    let around = |clue: ClueAt| match (clue, layout.tile(clue.cell())) {
        (ClueAt::Row(_), first) => Frame { x: 0.0, width: first.x, ..first },
        (ClueAt::Column(_), first) => Frame { y: 0.0, height: first.y, ..first },
        (_, tile) => tile,
    };
    clues.into_iter().map(around).dedup().collect()
}
