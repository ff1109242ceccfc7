mod answers;

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use pencilsat_core::Violation;
use pencilsat_engine::{Error, ErrorKind, Result};
use pencilsat_puzzle::Value;
use serde_json::json;

pub use answers::AnswerFile;

use crate::args::{Inputs, Jobs};
use crate::batch::{self, Job};
use crate::read_options::ReadOptions;
use crate::report::{Console, Exit, Look, Report};

#[derive(Args)]
pub struct CheckArgs {
    /// A puzzle file, a folder, a puzz.link URL, a collection, or - for standard input
    puzzle: PathBuf,
    /// Answer text, a folder of .answer files, or the JSON lines of `solve --json` or `count --print --json`
    answer: PathBuf,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    jobs: Jobs,
}

impl CheckArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        if self.puzzle == Path::new("-") && self.answer == self.puzzle {
            return Err(ErrorKind::Input.because("only one of the two files can be standard input"));
        }
        let (look, answers) = (console.look, AnswerFile::read(&self.answer));
        let inputs = Inputs { paths: vec![self.puzzle], reading: self.reading, jobs: self.jobs };
        batch::run(&inputs, console, |job| {
            let judged =
                judge(&job, &answers).map_err(|error| error.within(self.answer.display()))?;
            Ok(if look.json { judged.record(&job) } else { judged.text(&job, look) })
        });
        Ok(())
    }
}

/// The result of checking one puzzle's answers.
struct Judged {
    count: usize,
    wrong: Vec<Wrong>,
}

struct Wrong {
    /// Counted from 1.
    number: usize,
    values: Vec<Option<Value>>,
    broken: Vec<Violation>,
}

fn judge(job: &Job<()>, answers: &Result<AnswerFile>) -> Result<Judged> {
    let texts = answers.as_ref().map_err(Error::clone)?.all(job.puzzle, job.id, job.in_batch)?;
    let mut wrong = Vec::new();
    for (number, text) in (1..).zip(&texts) {
        let numbered = |error: Error| match texts.len() {
            2.. => error.within(format_args!("answer {number}")),
            _ if text.starts_with(['┌', '┏']) => {
                error.within("if this is the picture that `solve` prints, give its --json instead")
            }
            _ => error,
        };
        let (values, broken) = job.puzzle.judge(text).map_err(numbered)?;
        wrong.extend((!broken.is_empty()).then_some(Wrong { number, values, broken }));
    }
    Ok(Judged { count: texts.len(), wrong })
}

impl Judged {
    fn outcome(&self) -> (&'static str, Exit) {
        if self.wrong.is_empty() { ("right", Exit::Done) } else { ("wrong", Exit::Negative) }
    }

    fn record(&self, job: &Job<()>) -> Report {
        let violation = |wrong: &Wrong, broken: &Violation| {
            let mut record = json!(broken);
            if self.count > 1 {
                record["answer"] = json!(wrong.number);
            }
            record
        };
        let violations = self
            .wrong
            .iter()
            .flat_map(|wrong| wrong.broken.iter().map(|broken| violation(wrong, broken)));
        let (outcome, exit) = self.outcome();
        let record = json!({
            "id": job.id, "genre": job.puzzle.genre(), "valid": self.wrong.is_empty(), "violations": violations.collect_vec(),
        });
        Report::json(outcome, exit, &record)
    }

    fn text(self, job: &Job<()>, look: Look) -> Report {
        let ((outcome, exit), count) = (self.outcome(), self.count);
        let headline = |rest: &str| look.headline(job.id, exit, outcome, rest);
        let describe = |Wrong { number, values, broken }| {
            let mut scene = job.puzzle.0.scene(values);
            scene.mark(broken.iter().flat_map(|broken| broken.cells.iter().copied()));
            let which =
                if count > 1 { format!(", answer {number} of {count}") } else { String::new() };
            let faults: String = broken.iter().map(|broken| format!("  {broken}\n")).collect();
            look.draw(&scene) + &headline(&which) + &faults
        };
        let text = match (self.wrong.is_empty(), count) {
            (true, 1) => headline(", the answer obeys every rule"),
            (true, _) => headline(&format!(", all {count} answers obey every rule")),
            (false, _) => self.wrong.into_iter().map(describe).collect(),
        };
        Report::text(outcome, exit, text)
    }
}
