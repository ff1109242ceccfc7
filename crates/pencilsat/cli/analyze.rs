use clap::Args;
use itertools::Itertools;
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::analysis::{Analysis, Block, Expression};
use serde_json::{Value as Json, json};

use super::args::Inputs;
use super::batch;
use super::report::{Console, Exit, Report, pairs, quantity};

#[derive(Args)]
pub struct Analyze {
    #[command(flatten)]
    inputs: Inputs,
}

impl Analyze {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let look = console.look;
        batch::run(&self.inputs, console, |job| {
            let genre = job.puzzle.genre();
            let analysis = job.puzzle.0.rules.analysis();
            let analysis = analysis.ok_or_else(|| {
                ErrorKind::Input
                    .because(format!("a {genre} puzzle cannot be read as linear equations"))
            })?;
            let (outcome, exit) = if analysis.conflict.is_some() {
                ("unsat", Exit::Negative)
            } else {
                ("analyzed", Exit::Done)
            };
            if look.json {
                return Ok(Report::json(outcome, exit, &record(job.id, genre, &analysis)));
            }
            let free = quantity(analysis.free.len() as u64, "free variable", "free variables");
            let sizes =
                format!(" ({} unknowns, {} equations)", analysis.unknowns, analysis.equations);
            Ok(Report::text(
                outcome,
                exit,
                look.headline(job.id, exit, &free, &sizes) + &text(&analysis),
            ))
        });
        Ok(())
    }
}

/// Such as `12 - r2c3 + r4c4`.
fn formula(expression: &Expression) -> String {
    let terms = expression
        .terms
        .iter()
        .map(|(factor, cell)| format!(" {} {cell}", if *factor < 0 { '-' } else { '+' }))
        .join("");
    match terms.strip_prefix(" + ") {
        Some(terms) if expression.constant == 0 => terms.to_owned(),
        _ => format!("{}{terms}", expression.constant),
    }
}

fn text(analysis: &Analysis) -> String {
    if let Some(conflict) = &analysis.conflict {
        return format!("There is no answer: {conflict}.\n");
    }
    let mut text = String::new();
    let (free, bound): (Vec<_>, Vec<_>) = analysis
        .expressions
        .iter()
        .partition(|line| analysis.free.binary_search(&line.cell).is_ok());
    let range = |line: &Expression| format!("{}..{}", line.range.start(), line.range.end());
    if !free.is_empty() {
        text += "Free, with the bounds that follow from 1..9:\n";
        text.extend(
            free.iter().map(|line| format!("  {:<7} {}\n", line.cell.to_string(), range(line))),
        );
    }
    text += "Determined:\n";
    text.extend(bound.iter().map(|line| {
        format!("  {:<7} {}  = {}\n", line.cell.to_string(), range(line), formula(line))
    }));
    text += if analysis.blocks.is_empty() { "No block stands apart.\n" } else { "Blocks:\n" };
    for Block { cells, joint, sum } in &analysis.blocks {
        let hands = if joint.is_empty() {
            "meets nothing else".into()
        } else {
            format!("gives {} = {sum}", joint.iter().join(" + "))
        };
        text += &format!(
            "  {} from {} {hands}\n",
            quantity(cells.len() as u64, "cell", "cells"),
            cells[0]
        );
    }
    text
}

fn record(id: &str, genre: &str, analysis: &Analysis) -> Json {
    let expression = |line: &Expression| {
        let terms = line
            .terms
            .iter()
            .map(|&(factor, cell)| json!({ "coefficient": factor, "cell": pairs(&[cell])[0] }));
        json!({
            "cell": pairs(&[line.cell])[0], "text": formula(line), "constant": line.constant, "terms": terms.collect_vec(),
            "min": line.range.start(), "max": line.range.end(),
        })
    };
    let block = |block: &Block| json!({ "cells": pairs(&block.cells), "joint": pairs(&block.joint), "sum": block.sum });
    json!({
        "id": id, "genre": genre, "unknowns": analysis.unknowns, "equations": analysis.equations,
        "free_variables": analysis.free.len(), "free": pairs(&analysis.free),
        "cells": analysis.expressions.iter().map(expression).collect_vec(),
        "blocks": analysis.blocks.iter().map(block).collect_vec(),
        "conflict": analysis.conflict,
    })
}
