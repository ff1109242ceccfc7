use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use pencilsat_engine::Result;
use serde::Serialize;

use super::args::{Inputs, SolverOptions};
use super::file_names::{self, DEFAULT_FOLDER, Stems};
use super::report::{Console, Exit, Look, Report, duration, printable, seconds};
use super::why::{self, Diagnosis};
use super::{batch, counters, input, interrupt};
use crate::{Answer, Solution, Status};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    inputs: Inputs,
    /// Stop at the first answer
    #[arg(long)]
    first: bool,
    /// With no answer, name a minimal set of clues that conflict; with several, show what is open
    #[arg(long, conflicts_with = "first")]
    why: bool,
    /// Print each verdict without its grid
    #[arg(long, short)]
    quiet: bool,
    /// Keep a formula and a DRAT proof for each verdict of unique or unsat
    #[arg(long, conflicts_with = "first")]
    proof: bool,
    /// Where --proof keeps its files
    #[arg(long, value_name = "DIR", default_value = DEFAULT_FOLDER, requires = "proof")]
    out_dir: PathBuf,
    #[command(flatten)]
    solver: SolverOptions,
}

impl Solve {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (solver, look, mut stems) = (self.solver.solver()?, console.look, Stems::default());
        if self.proof {
            interrupt::catch_signals()?;
        }
        let items = input::items(&self.inputs.paths).map(|item| {
            let stem = self.proof.then(|| stems.next(&item));
            (item, stem)
        });
        batch::run_with(&self.inputs, items, console, |job| {
            let mut solver = job.solver(&solver);
            // A proof's files must not depend on which thread was first.
            if !job.in_batch && !self.proof && self.inputs.options.threads() > 1 {
                solver.to_mut().settings.second_core = true;
            }
            let (start, deadline) = (Instant::now(), solver.start());
            let (solution, evidence) = match job.extra {
                Some(stem) => {
                    let encoding = solver.settings.encoding_for(job.puzzle.0.genre)?;
                    let formula =
                        file_names::place(&self.out_dir, format!("{stem}.{encoding}.proved.cnf"))?;
                    let proof = formula.with_extension("drat");
                    let solution = solver.prove(&job.puzzle, &formula, &proof)?;
                    let proved = matches!(solution.status(), Status::Unique | Status::Unsat);
                    (
                        solution,
                        proved.then(|| [formula, proof].map(|path| path.display().to_string())),
                    )
                }
                None if self.first => (solver.solve_first(&job.puzzle)?, None),
                None => (solver.solve(&job.puzzle)?, None),
            };
            let diagnosis = match self.why {
                true => why::diagnose(&solution, &solver.settings, &deadline)?,
                false => None,
            };
            let shown = Shown { id: job.id, solution, time: start.elapsed(), evidence };
            Ok(match diagnosis {
                Some(diagnosis) => shown.report_with(diagnosis, look, !self.quiet, job.in_batch),
                None => shown.report(look, !self.quiet, job.in_batch),
            })
        });
        Ok(())
    }
}

/// A solution as `solve` and `decode` print it.
pub struct Shown<'a> {
    pub id: &'a str,
    pub solution: Solution,
    pub time: Duration,
    /// The paths of a formula and its proof.
    pub evidence: Option<[String; 2]>,
}

#[derive(Serialize)]
struct Record<'a> {
    id: &'a str,
    genre: &'a str,
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    formula: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    propagation: Option<serde_json::Value>,
    seconds: f64,
}

impl Shown<'_> {
    pub fn report(&self, look: Look, with_grids: bool, in_batch: bool) -> Report {
        let Shown { id, solution, time, evidence } = self;
        let (status, reason) = (solution.status(), solution.gave_up().map(ToString::to_string));
        let exit = match status {
            _ if reason.is_some() => Exit::GaveUp,
            Status::Unsat => Exit::Negative,
            _ => Exit::Done,
        };
        if look.json {
            return Report::json(status.name(), exit, &self.record());
        }

        let meaning = match (status, reason) {
            (Status::Solved, Some(reason)) => format!(", but uniqueness is not settled: {reason}"),
            (_, Some(reason)) => format!(", gave up: {reason}"),
            (Status::Multiple, _) if with_grids => {
                " answers; two are shown, differing at [ ]".into()
            }
            (Status::Multiple, _) => " answers".into(),
            (Status::Unsat, _) => ", there is no answer".into(),
            _ => String::new(),
        };
        let mut text = if with_grids { self.grids(look) } else { String::new() };
        text +=
            &look.headline(id, exit, status.name(), &format!("{meaning} ({})", duration(*time)));
        if let Some(counters) = &solution.counters {
            text += &format!("  {}\n", counters::summary(counters));
        }
        if let Some([formula, proof]) = evidence {
            text +=
                &format!("  formula: {}\n  proof:   {}\n", printable(formula), printable(proof));
        }
        if with_grids && in_batch {
            text.push('\n');
        }
        Report::text(status.name(), exit, text)
    }

    /// The same with a diagnosis, whose picture takes the place of the grids.
    fn report_with(
        &self,
        diagnosis: Diagnosis,
        look: Look,
        with_grid: bool,
        in_batch: bool,
    ) -> Report {
        let Report { outcome, exit, stdout: verdict, .. } = self.report(look, false, in_batch);
        let exit = if diagnosis.gave_up.is_some() { Exit::GaveUp } else { exit };
        if look.json {
            let mut record = serde_json::json!(self.record());
            record["why"] = diagnosis.record;
            return Report::json(outcome, exit, &record);
        }
        let mut text = if with_grid { look.draw(&diagnosis.scene) + &verdict } else { verdict };
        text.extend(diagnosis.lines.iter().map(|line| format!("  {line}\n")));
        if with_grid && in_batch {
            text.push('\n');
        }
        Report::text(outcome, exit, text)
    }

    pub fn record(&self) -> impl Serialize {
        let Shown { id, solution, time, evidence } = self;
        Record {
            id,
            genre: solution.puzzle().genre(),
            status: solution.status().name(),
            answer: solution.answer().map(Answer::rows),
            other: solution.other().map(Answer::rows),
            reason: solution.gave_up().map(ToString::to_string),
            formula: evidence.as_ref().map(|[formula, _]| formula.as_str()),
            proof: evidence.as_ref().map(|[_, proof]| proof.as_str()),
            propagation: solution.counters.as_ref().map(counters::record),
            seconds: seconds(*time),
        }
    }

    fn grids(&self, look: Look) -> String {
        let marked = |answer: &Answer, other: &Answer| {
            let mut scene = answer.scene();
            scene.mark_differences(answer.puzzle.0.rules.slots(), &answer.values, &other.values);
            look.draw(&scene)
        };
        match (self.solution.answer(), self.solution.other()) {
            (Some(answer), Some(other)) => marked(answer, other) + &marked(other, answer),
            (Some(answer), None) => look.draw(&answer.scene()),
            (None, _) => look.draw(&self.solution.puzzle().scene([])),
        }
    }
}
