mod hint;

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use itertools::Itertools;
use pencilsat_engine::explain::{self, Replay};
use pencilsat_engine::generate::Grade;
use pencilsat_engine::propagation::Step;
use pencilsat_engine::{Error, ErrorKind, Result};
use pencilsat_puzzle::ParseError;
use serde_json::{Value as Json, json};

use super::args::{Inputs, Limits, RuleOptions};
use super::batch::{self, Job};
use super::check::Answers;
use super::report::{Console, Exit, JsonList, Look, Report, pairs};
use super::verdict::{Files, Shown};
use crate::{Puzzle, Solution, Solver};

/// A report is held in memory until it is printed, and `--board` makes it grow fast.
const LONGEST_REPORT: usize = 256 << 20;

#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.required(false).required_unless_present("hint")))]
pub struct Explain {
    #[command(flatten)]
    inputs: Inputs,
    /// Give only the next step from this partly filled answer, in which ? marks an open cell
    #[arg(long, value_name = "ANSWER")]
    hint: Option<Option<PathBuf>>,
    /// Draw the board after each step
    #[arg(long)]
    board: bool,
    /// Stop at the first answer
    #[arg(long, conflicts_with = "hint")]
    first: bool,
    /// Give up after this many steps
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    max_steps: usize,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    limits: Limits,
}

impl Explain {
    pub fn run(mut self, console: &mut Console) -> Result<()> {
        // In `--hint PUZZLE`, what looks like the option's value is the input.
        if self.inputs.paths.is_empty() {
            let puzzle = self.hint.as_mut().and_then(Option::take);
            self.inputs
                .paths
                .push(puzzle.ok_or_else(|| ErrorKind::Input.because("--hint needs a puzzle"))?);
        }
        let (mut solver, look) = (self.limits.solver(), console.look);
        solver.settings.rules = self.rules.level;
        let filled = self.hint.clone().flatten().map(|path| (Answers::read(&path), path));
        batch::run(&self.inputs, console, |job| {
            let solver = job.solver(&solver);
            let notes = match &filled {
                Some((answers, path)) => {
                    let within = |error: Error| error.within(path.display());
                    let answers = answers.as_ref().map_err(Error::clone).map_err(within)?;
                    match job
                        .puzzle
                        .0
                        .read_notes(&answers.first(job.id, job.in_batch).map_err(within)?)
                    {
                        Err(ParseError { broken: Some(broken), .. }) => {
                            return Ok(hint::mistake(look, &job, &broken));
                        }
                        notes => notes.map_err(|error| within(error.into()))?,
                    }
                }
                None if self.hint.is_some() => vec![None; job.puzzle.0.rules.slots().len()],
                None => return self.explain(&solver, look, &job),
            };
            hint::give(&solver, look, &job, notes, self.board)
        });
        Ok(())
    }

    fn explain(&self, solver: &Solver, look: Look, job: &Job<()>) -> Result<Report> {
        let (puzzle, start, deadline) = (&job.puzzle, Instant::now(), solver.start());
        let empty = vec![None; puzzle.0.rules.slots().len()];
        let wanted = if self.first { 1 } else { 2 };
        let (mut replay, mut records, mut passages) =
            (Replay::new(&empty), JsonList::default(), Vec::new());
        let tell = |step: Step| {
            let depth = replay.follow(&step).depth;
            if look.json {
                return records.push(&step_record(puzzle, &step, depth));
            }
            let lines = step_lines(puzzle, &format!("{:>4}. ", passages.len() + 1), &step, depth);
            passages.push((lines, self.board.then_some(step)));
        };
        let settings = &solver.settings;
        let verdict =
            explain::narrate(&puzzle.0, &empty, settings, &deadline, wanted, self.max_steps, tell)?;
        let grade = explain::grade(&puzzle.0, &solver.settings, &deadline);
        let shown = Shown {
            id: job.id,
            solution: Solution::new(puzzle, verdict),
            time: start.elapsed(),
            files: Files::default(),
        };
        let mut report = shown.report(look, true, false);
        if grade.is_err() {
            report.exit = Exit::GaveUp;
        }
        let grade = grade.ok().map(|level| Grade::from(level).name());

        if look.json {
            let mut record = json!(shown.record());
            record["grade"] = json!(grade);
            return Ok(
                Report::json(report.outcome, report.exit, &record).with_list("steps", records)
            );
        }
        // The boards come last, so that they cannot take the time that the verdict needs.
        let (mut text, mut replay, mut is_drawing) =
            (String::new(), Replay::new(&empty), self.board);
        for (lines, step) in passages {
            text += &lines;
            if is_drawing && (deadline.has_passed() || text.len() > LONGEST_REPORT) {
                let why =
                    if deadline.has_passed() { "the time ran out" } else { "they grew too long" };
                text += &format!("The boards stop here, as {why}.\n");
                (is_drawing, report.exit) = (false, Exit::GaveUp);
            }
            if let Some(step) = step.filter(|_| is_drawing) {
                replay.follow(&step);
                text += &board(look, puzzle, &replay, &step);
            }
        }
        let grade = match grade {
            Some("guessing") => "guessing, as no level of rules is enough".into(),
            Some(level) => format!("{level}, the weakest level of rules that needs no guess"),
            None => "not known, as the time ran out".into(),
        };
        let gap = if job.in_batch { "\n" } else { "" };
        report.stdout = format!("{text}{}Grade: {grade}.\n{gap}", report.stdout);
        Ok(report)
    }
}

fn board(look: Look, puzzle: &Puzzle, replay: &Replay, step: &Step) -> String {
    let mut scene = puzzle.0.scene(replay.values());
    scene.mark(if let Step::DeadEnd(_) = step { step.evidence() } else { step.cells(&puzzle.0) });
    look.draw(&scene)
}

fn step_lines(puzzle: &Puzzle, lead: &str, step: &Step, depth: usize) -> String {
    let indent = "  ".repeat(depth.min(20));
    let label = step.label();
    let mut lines = format!("{lead}{indent}[{label}] {}\n", step.sentence(&puzzle.0));
    let inner = format!("{}{indent}    ", " ".repeat(lead.len()));
    lines.extend(step.consequences().iter().map(|step| step_lines(puzzle, &inner, step, 0)));
    lines
}

fn step_record(puzzle: &Puzzle, step: &Step, depth: usize) -> Json {
    let slots = puzzle.0.rules.slots();
    let change = |change: &pencilsat_puzzle::deduction::Change| {
        let words = change.left.iter().map(|&value| slots[change.slot].domain.word(value));
        json!({ "slot": slots[change.slot].place.to_string(), "values": words.collect_vec() })
    };
    let mut record = json!({
        "kind": step.kind(),
        "rule": step.rule().map(|rule| rule.name),
        "level": step.rule().map(|rule| rule.level.name()),
        "depth": depth,
        "text": step.sentence(&puzzle.0),
        "cells": pairs(&step.cells(&puzzle.0)),
        "evidence": pairs(&step.evidence()),
        "changes": step.changes().iter().map(change).collect_vec(),
    });
    if let Step::Trial { refutation, .. } = step {
        record["refutation"] = refutation
            .iter()
            .map(|finding| step_record(puzzle, &finding.clone().into(), depth + 1))
            .collect();
    }
    record
}
