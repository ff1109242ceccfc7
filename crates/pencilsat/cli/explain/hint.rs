//! `explain --hint`: one step from a partly filled answer.

use itertools::Itertools;
use pencilsat_engine::Result;
use pencilsat_engine::explain::{self, Hint, Replay};
use pencilsat_puzzle::{Cell, Place, Value, Violation};
use serde_json::{Value as Json, json};

use super::{step_lines, step_record};
use crate::Solver;
use crate::cli::batch::Job;
use crate::cli::report::{Exit, Look, Report, pairs};

pub fn give(
    solver: &Solver,
    look: Look,
    job: &Job<()>,
    filled: Vec<Option<Value>>,
    with_board: bool,
) -> Result<Report> {
    let (puzzle, slots) = (&job.puzzle, job.puzzle.0.rules.slots());
    let hint = explain::hint(&puzzle.0, &filled, &solver.settings, &solver.start())?;
    let (kind, mut text) = (hint.kind(), hint.sentence(&puzzle.0));
    let is_negative = matches!(hint, Hint::Unsolvable | Hint::Mistake(_));
    let exit = if is_negative { Exit::Negative } else { Exit::Done };
    if matches!(hint, Hint::Mistake(_)) && !filled.contains(&None) {
        text += " (Write ? for a cell that is still open.)";
    }
    let places = hint.slots().into_iter().map(|slot| slots[slot].place);
    let cells = places.flat_map(Place::cells).unique().collect_vec();
    if look.json {
        let mut record = record(job, kind, &text, &cells);
        if let Hint::Step { step, preparation } = &hint {
            record["step"] = step_record(puzzle, step, 0);
            record["preparation"] =
                preparation.iter().map(|step| step_record(puzzle, step, 0)).collect();
        }
        return Ok(Report::json(kind, exit, &record));
    }
    let (mut replay, mut lines) = (Replay::new(&filled), format!("{text}\n"));
    if let Hint::Step { step, preparation } = &hint {
        replay.follow(step);
        lines = step_lines(puzzle, "", step, 0);
        if !preparation.is_empty() {
            lines += "It rests on these pencil marks:\n";
            lines.extend(preparation.iter().map(|step| step_lines(puzzle, "  ", step, 0)));
        }
    }
    let mut scene = puzzle.0.scene(replay.values());
    scene.mark(cells);
    let picture = if with_board { look.draw(&scene) } else { String::new() };
    Ok(Report::text(kind, exit, heading(look, job, kind, exit) + &picture + &lines))
}

/// The hint for notes that break a rule by themselves.
pub fn mistake(look: Look, job: &Job<()>, broken: &Violation) -> Report {
    let (kind, exit, text) = ("mistake", Exit::Negative, format!("There is a mistake: {broken}."));
    match look.json {
        true => Report::json(kind, exit, &record(job, kind, &text, &broken.cells)),
        false => Report::text(kind, exit, heading(look, job, kind, exit) + &text + "\n"),
    }
}

fn record(job: &Job<()>, kind: &str, text: &str, cells: &[Cell]) -> Json {
    json!({ "id": job.id, "genre": job.puzzle.genre(), "hint": kind, "text": text, "cells": pairs(cells) })
}

fn heading(look: Look, job: &Job<()>, kind: &str, exit: Exit) -> String {
    if job.in_batch { look.headline(job.id, exit, kind, "") } else { String::new() }
}
