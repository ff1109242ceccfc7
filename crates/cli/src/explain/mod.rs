mod hint;
mod stream;

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use pencilsat_core::{Puzzle, Solver, Step};
use pencilsat_engine::explain::{Replay, are_key_steps};
use pencilsat_engine::generate::Grade;
use pencilsat_engine::{Error, ErrorKind, Result};

use crate::args::{Inputs, Limits, RuleOptions};
use crate::batch::{self, Job};
use crate::check::AnswerFile;
use crate::flags::with_flags;
use crate::report::{Console, Exit, Look, Report, to_json};
use crate::verdict::{Files, Shown};
use stream::Stream;

/// The boards of one puzzle stop after this many bytes.
const MAX_BOARDS: usize = 256 << 20;

#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.required(false).required_unless_present("hint")))]
pub struct ExplainArgs {
    #[command(flatten)]
    inputs: Inputs,
    /// Give only the next step from this position: answer text with ? in open cells, and lines such as `r1c2 1 3` or `r2c2|top x`
    #[arg(long, value_name = "ANSWER")]
    hint: Option<Option<PathBuf>>,
    /// Draw the board after each step
    #[arg(long)]
    board: bool,
    /// Tell only the steps that a walk-through would: the harder ones, and the first of each kind
    #[arg(long, conflicts_with = "hint")]
    key_steps: bool,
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
                    let text = answers.first(job.puzzle, job.id, job.in_batch).map_err(within)?;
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
        let (mut out, mut count, mut held) = (Stream::new(job.in_batch), 0, Vec::new());
        let opening = format!("{{\"id\":{},\"steps\":[", to_json(&job.id));
        let mut write = |out: &mut Stream, number: usize, step: &Step| {
            count += 1;
            if look.json {
                out.write(if count == 1 { &opening } else { "," });
                return out.write(&to_json(step));
            }
            out.write(&step_lines(&format!("{number:>4}. "), step, step.depth()));
        };
        let (mut numbers, with_boards) = (1.., self.board && !look.json);
        let tell = |step: Step| match numbers.next() {
            Some(number) if !with_boards && !self.key_steps => write(&mut out, number, &step),
            _ => held.push(step),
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
        // The boards come last, so that they cannot take the time that the verdict needs.
        let mut replay = Replay::new(&vec![None; puzzle.0.slots().len()]);
        let mut room = with_boards.then_some(MAX_BOARDS);
        let are_told = match self.key_steps {
            true => are_key_steps(&held.iter().map(|step| &step.inner).collect::<Vec<_>>()),
            false => vec![true; held.len()],
        };
        for ((number, step), is_told) in (1..).zip(held).zip(are_told) {
            replay.follow(&step.inner);
            if !is_told {
                continue;
            }
            write(&mut out, number, &step);
            if room.take_if(|room| *room == 0 || deadline.has_passed()).is_some() {
                let why =
                    if deadline.has_passed() { "the time ran out" } else { "they grew too long" };
                out.write(&format!("The boards stop here, as {why}.\n"));
                report.exit = Exit::GaveUp;
            }
            if let Some(room) = &mut room {
                let board = board(look, puzzle, &replay, &step);
                *room = room.saturating_sub(board.len());
                out.write(&board);
            }
        }
        if look.json {
            out.write(if count == 0 { &opening } else { "" });
            let rest =
                Report::json(report.outcome, report.exit, &explanation).with_seconds(shown.time);
            return Ok(Report {
                spooled: out.finish()?,
                stdout: rest.stdout.replacen('{', "],", 1),
                ..rest
            });
        }
        let grade = match grade.and_then(Grade::named) {
            Some(Grade::Guessing) => "guessing, as no level of rules is enough".into(),
            Some(grade) => format!(
                "{grade} ({}), the weakest level of rules that needs no guess",
                grade.difficulty()
            ),
            None => "not known, as the time ran out".into(),
        };
        let gap = if job.in_batch { "\n" } else { "" };
        let difficulty = explanation
            .difficulty()
            .map(|own| format!("Difficulty: {own:.2}, on a scale from 1 to 6.\n"));
        report.stdout += &format!("{}Grade: {grade}.\n{gap}", difficulty.unwrap_or_default());
        Ok(Report { spooled: out.finish()?, ..report })
    }
}

fn board(look: Look, puzzle: &Puzzle, replay: &Replay, step: &Step) -> String {
    let mut scene = puzzle.0.scene(replay.values());
    (scene.is_draft, scene.has_rulers) = (replay.values().any(|own| own.is_none()), true);
    let is_dead_end = step.kind() == "dead-end";
    scene.mark(if is_dead_end { step.inner.evidence() } else { step.inner.cells(&puzzle.0) });
    look.draw(&scene)
}

fn step_lines(lead: &str, step: &Step, depth: usize) -> String {
    let indent = "  ".repeat(depth.min(20));
    let lead = format!("{lead}{indent}");
    let (rule, margin) = (step.rule().unwrap_or(step.kind()), " ".repeat(lead.len()));
    let Some([supposition, conclusion]) = step.frame() else {
        return format!("{lead}[{rule}] {step}\n");
    };
    let chain: String = step.refutation().iter().map(|step| step_lines(&margin, step, 2)).collect();
    format!("{lead}[{rule}] {supposition}\n{chain}{margin}  {conclusion}\n")
}
