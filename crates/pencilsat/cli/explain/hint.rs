//! `explain --hint`: one step from a partly filled answer.

use itertools::Itertools;
use pencilsat_engine::Result;
use pencilsat_engine::explain::{self, Hint};
use pencilsat_puzzle::{Cell, Value, Violation};
use serde_json::{Value as Json, json};

use super::{Board, step_lines, step_record};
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
    let cells_of =
        |chosen: &[usize]| chosen.iter().flat_map(|&slot| slots[slot].place.cells()).collect_vec();
    let (kind, exit, text, cells) = match &hint {
        Hint::Unsolvable => {
            ("unsat", Exit::Negative, "This puzzle has no answer.".into(), Vec::new())
        }
        Hint::Finished => {
            ("finished", Exit::Done, "The answer is complete and right.".into(), Vec::new())
        }
        Hint::Mistake(wrong) => {
            let entry = |&slot: &usize| {
                format!(
                    "{} is not {}",
                    slots[slot].place,
                    slots[slot].domain.word(filled[slot].unwrap_or_default())
                )
            };
            let advice = if filled.contains(&None) {
                ""
            } else {
                " (Write ? for a cell that is still open.)"
            };
            (
                "mistake",
                Exit::Negative,
                format!("There is a mistake: {}.{advice}", wrong.iter().map(entry).join(", ")),
                cells_of(wrong),
            )
        }
        Hint::Step { step, .. } => {
            ("step", Exit::Done, step.sentence(&puzzle.0), step.cells(&puzzle.0))
        }
        &Hint::Reveal { slot, value } => {
            let (place, value) = (slots[slot].place, slots[slot].domain.word(value));
            (
                "guess",
                Exit::Done,
                format!("No rule fills a cell from here. In one answer, {place} is {value}."),
                cells_of(&[slot]),
            )
        }
    };
    if look.json {
        let mut record = record(job, kind, &text, &cells);
        if let Hint::Step { step, preparation } = &hint {
            record["step"] = step_record(puzzle, step, 0);
            record["preparation"] =
                preparation.iter().map(|step| step_record(puzzle, step, 0)).collect();
        }
        return Ok(Report::json(kind, exit, &record));
    }
    let (mut board, mut lines) = (Board::new(filled), format!("{text}\n"));
    if let Hint::Step { step, preparation } = &hint {
        board.follow(step);
        lines = step_lines(puzzle, "", step, 0);
        if !preparation.is_empty() {
            lines += "It rests on these pencil marks:\n";
            lines.extend(preparation.iter().map(|step| step_lines(puzzle, "  ", step, 0)));
        }
    }
    let mut scene = puzzle.scene(board.values);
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
