use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clap::Args;
use pencilsat_engine::{Error, ErrorKind, Result};
use serde::Deserialize;
use serde_json::json;

use super::args::{InputOptions, Inputs};
use super::report::{Console, Exit, Report};
use super::{batch, input};
use crate::Violation;

#[derive(Args)]
pub struct Check {
    /// A puzzle file, a folder, a .jsonl collection, or - for standard input
    puzzle: PathBuf,
    /// Answer text, or JSON lines with "id" and "answer" as `solve --json` prints them
    answer: PathBuf,
    #[command(flatten)]
    options: InputOptions,
}

impl Check {
    pub fn run(self, console: &mut Console) -> Result<()> {
        if self.puzzle == Path::new("-") && self.answer == self.puzzle {
            return Err(ErrorKind::Input.because("only one of the two files can be standard input"));
        }
        let (look, answers) = (console.look, Answers::read(&self.answer));
        let inputs = Inputs { paths: vec![self.puzzle], options: self.options };
        batch::run(&inputs, console, |job| {
            let text = answers
                .as_ref()
                .map_err(Error::clone)
                .and_then(|answers| answers.find(job.id, job.in_batch));
            let judged = text.and_then(|text| job.puzzle.judge(text));
            let (values, broken) = judged.map_err(|error| error.within(self.answer.display()))?;
            let (outcome, exit) =
                if broken.is_empty() { ("right", Exit::Done) } else { ("wrong", Exit::Negative) };
            if look.json {
                let record = |broken: &Violation| json!({ "rule": broken.rule(), "message": broken.0.message, "cells": broken.cells() });
                let violations: Vec<_> = broken.iter().map(record).collect();
                let record = json!({ "id": job.id, "genre": job.puzzle.genre(), "valid": broken.is_empty(), "violations": violations });
                return Ok(Report::json(outcome, exit, &record));
            }
            if broken.is_empty() {
                return Ok(Report::text(
                    outcome,
                    exit,
                    look.headline(job.id, exit, outcome, ", the answer obeys every rule"),
                ));
            }
            let mut scene = job.puzzle.scene(values);
            scene.mark(broken.iter().flat_map(|broken| broken.0.cells.iter().copied()));
            let faults: String = broken.iter().map(|broken| format!("  {broken}\n")).collect();
            Ok(Report::text(
                outcome,
                exit,
                look.draw(&scene) + &look.headline(job.id, exit, outcome, "") + &faults,
            ))
        });
        Ok(())
    }
}

/// The answer texts of a file.
pub enum Answers {
    Text(String),
    ById(HashMap<String, Option<String>>),
}

#[derive(Deserialize)]
#[serde(expecting = "an object with \"id\" and \"answer\"")]
struct Entry {
    #[serde(default)]
    id: serde_json::Value,
    answer: Option<Vec<String>>,
}

impl Answers {
    pub fn read(path: &Path) -> Result<Answers> {
        let text = input::read_text(path)?;
        if !input::is_json(text.as_bytes()) {
            return Ok(Answers::Text(text));
        }
        let mut by_id = HashMap::new();
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let Entry { id, answer } = input::parse_line(line.as_bytes(), number)?;
            if by_id.insert(input::id_text(id), answer.map(|rows| rows.join("\n"))).is_some() {
                return Err(ErrorKind::Input
                    .because(format!("line {number}: an earlier line has the same id")));
            }
        }
        Ok(Answers::ById(by_id))
    }

    /// A lone answer goes with a lone puzzle, whatever their ids.
    pub fn find(&self, id: &str, in_batch: bool) -> Result<&str> {
        let found = match self {
            Answers::Text(_) if in_batch => {
                return Err(ErrorKind::Input
                    .because("several puzzles need JSON lines with \"id\" and \"answer\""));
            }
            Answers::Text(text) => return Ok(text),
            Answers::ById(by_id) if by_id.len() == 1 && !in_batch => by_id.values().next(),
            Answers::ById(by_id) => by_id.get(id),
        };
        found
            .and_then(Option::as_deref)
            .ok_or_else(|| ErrorKind::Input.because(r#"no line has an "answer" for this puzzle"#))
    }
}
