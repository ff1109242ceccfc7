mod answers;
mod attempt;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use itertools::Itertools;
use pencilsat_core::Solver;
use pencilsat_engine::{Error, ErrorKind, Result};
use serde_json::json;

pub use answers::AnswerFile;
use attempt::Attempt;

use crate::args::{Inputs, Jobs, parse_seconds};
use crate::batch::{self, Job};
use crate::read_options::ReadOptions;
use crate::report::{Console, Exit, Look, Report};

#[derive(Args)]
pub struct CheckArgs {
    /// A puzzle file, a folder, a puzz.link URL, a collection, or - for standard input
    puzzle: PathBuf,
    /// Answer text, a folder of .answer files, or JSON lines with "id" and "answer", as from `solve --json` or `count --print --json`. An id may come several times
    answer: PathBuf,
    /// How long to look for a way to finish an unfinished answer
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "10")]
    timeout: Duration,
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
        let solver = Solver::new().timeout(self.timeout);
        batch::run(&inputs, console, |job| {
            let attempts = attempts(&job, &answers, &solver)
                .map_err(|error| error.within(self.answer.display()))?;
            Ok(report(&job, &attempts, look))
        });
        Ok(())
    }
}

/// One that cannot be read is an error only if it is the only one.
fn attempts(job: &Job<()>, answers: &Result<AnswerFile>, solver: &Solver) -> Result<Vec<Attempt>> {
    let texts = answers.as_ref().map_err(Error::clone)?.all(job.puzzle, job.id, job.in_batch)?;
    let attempt = |text: &String| match Attempt::new(job.puzzle, text, solver) {
        Err(error) if texts.len() > 1 => Ok(Attempt::unreadable(error)),
        Err(error) if text.starts_with(['┌', '┏']) => {
            Err(error.within("if this is the picture that `solve` prints, give its --json instead"))
        }
        attempt => attempt,
    };
    texts.iter().map(attempt).collect()
}

fn report(job: &Job<()>, attempts: &[Attempt], look: Look) -> Report {
    let (count, right) = (attempts.len(), attempts.iter().filter(|own| own.is_right()).count());
    let (outcome, exit) = match attempts.iter().any(|own| own.error.is_some()) {
        true => ("wrong", Exit::BadInput),
        false if right < count => ("wrong", Exit::Negative),
        false => ("right", Exit::Done),
    };
    if look.json {
        let violations = (1..).zip(attempts).flat_map(|(number, attempt)| {
            attempt.broken.iter().map(move |broken| {
                let mut record = json!(broken);
                if count > 1 {
                    record["answer"] = json!(number);
                }
                record
            })
        });
        let record = json!({
            "id": job.id, "genre": job.puzzle.genre(), "valid": right == count, "violations": violations.collect_vec(),
            "attempts": attempts.iter().map(|own| own.record(job.puzzle)).collect_vec(),
        });
        return Report::json(outcome, exit, &record);
    }
    let headline = |rest: &str| look.headline(job.id, exit, outcome, rest);
    let describe = |(number, attempt): (usize, &Attempt)| {
        let which = if count > 1 { format!(", answer {number} of {count}") } else { String::new() };
        let board = attempt.scene(job.puzzle).map(|scene| look.draw(&scene)).unwrap_or_default();
        board + &headline(&which) + &attempt.lines(job.puzzle)
    };
    let text = match (right == count, count) {
        (true, 1) => headline(", the answer obeys every rule"),
        (true, _) => headline(&format!(", all {count} answers obey every rule")),
        (false, _) => (1..).zip(attempts).filter(|own| !own.1.is_right()).map(describe).collect(),
    };
    Report::text(outcome, exit, text)
}
