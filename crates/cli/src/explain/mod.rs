mod hint;

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use itertools::Itertools;
use pencilsat_core::{Puzzle, Solver, Step};
use pencilsat_engine::explain::Replay;
use pencilsat_engine::{Error, ErrorKind, Result};

use crate::args::{Inputs, Limits, RuleOptions};
use crate::batch::{self, Job};
use crate::check::AnswerFile;
use crate::flags::with_flags;
use crate::report::{Console, Exit, JsonList, Look, Report};
use crate::verdict::{Files, Shown};

/// A report is held in memory until it is printed, and `--board` makes it grow fast.
const LONGEST_REPORT: usize = 256 << 20;

#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.required(false).required_unless_present("hint")))]
pub struct ExplainArgs {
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

impl ExplainArgs {
    pub fn run(mut self, console: &mut Console) -> Result<()> {
        // In `--hint PUZZLE`, what looks like the option's value is the input.
        if self.inputs.paths.is_empty() {
            let puzzle = self.hint.as_mut().and_then(Option::take);
            self.inputs
                .paths
                .push(puzzle.ok_or_else(|| ErrorKind::Input.because("--hint needs a puzzle"))?);
        }
        let solver = self.limits.solver().rules(self.rules.level.name())?.max_steps(self.max_steps);
        let look = console.look;
        let notes = self.hint.clone().flatten().map(|path| (AnswerFile::read(&path), path));
        batch::run(&self.inputs, console, |job| {
            let solver = job.solver(&solver);
            let hint = match &notes {
                Some((answers, path)) => {
                    let within = |error: Error| error.within(path.display());
                    let answers = answers.as_ref().map_err(Error::clone).map_err(within)?;
                    let text = answers.first(job.id, job.in_batch).map_err(within)?;
                    solver.hint(job.puzzle, Some(&text)).map_err(|error| match error.kind() {
                        ErrorKind::Input => within(error),
                        _ => error,
                    })?
                }
                None if self.hint.is_some() => solver.hint(job.puzzle, None)?,
                None => return self.explain(&solver, look, &job),
            };
            Ok(hint::report(look, &job, &hint, self.board))
        });
        Ok(())
    }

    fn explain(&self, solver: &Solver, look: Look, job: &Job<()>) -> Result<Report> {
        let (puzzle, start, deadline) = (job.puzzle, Instant::now(), solver.start());
        let (mut records, mut passages) = (JsonList::default(), Vec::new());
        let tell = |step: Step| {
            if look.json {
                return records.push(&step);
            }
            let lines = step_lines(&format!("{:>4}. ", passages.len() + 1), &step, step.depth());
            passages.push((lines, self.board.then_some(step)));
        };
        let explanation = with_flags(match self.first {
            true => solver.explain_first(puzzle, tell)?,
            false => solver.explain(puzzle, tell)?,
        });
        let (solution, grade) = (explanation.solution(), explanation.grade());
        let shown = Shown { id: job.id, solution, time: start.elapsed(), files: Files::default() };
        let mut report = shown.report(look, true, false);
        if grade.is_none() {
            report.exit = Exit::GaveUp;
        }
        if look.json {
            let report = Report::json(report.outcome, report.exit, &shown.record(&explanation));
            return Ok(report.with_list("steps", records));
        }
        let empty = vec![None; puzzle.0.slots().len()];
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
                replay.follow(&step.inner);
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
    let is_dead_end = step.kind() == "dead-end";
    scene.mark(if is_dead_end { step.inner.evidence() } else { step.inner.cells(&puzzle.0) });
    look.draw(&scene)
}

fn step_lines(lead: &str, step: &Step, depth: usize) -> String {
    let indent = "  ".repeat(depth.min(20));
    let mut lines = format!("{lead}{indent}[{}] {step}\n", step.rule().unwrap_or(step.kind()));
    let inner = format!("{}{indent}    ", " ".repeat(lead.len()));
    // A trial's own sentence gives the dead end.
    lines.extend(step.refutation().iter().dropping_back(1).map(|step| step_lines(&inner, step, 0)));
    lines
}
