use std::time::Instant;

use clap::Args;
use pencilsat_engine::Result;
use serde::Serialize;

use super::args::{Inputs, SolverOptions};
use super::report::{Console, Exit, JsonList, Report, duration, seconds};
use super::{batch, counters};
use crate::Answer;

/// A report is held in memory until it is printed, so `--print` shows no more cells than this.
const MOST_PRINTED_CELLS: usize = 1 << 24;

#[derive(Args)]
pub struct Count {
    #[command(flatten)]
    inputs: Inputs,
    /// Stop after this many answers
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Show the answers too
    #[arg(long)]
    print: bool,
    #[command(flatten)]
    solver: SolverOptions,
}

#[derive(Serialize)]
struct Record<'a> {
    id: &'a str,
    genre: &'a str,
    count: u64,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    propagation: Option<serde_json::Value>,
    seconds: f64,
}

impl Count {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (solver, look) = (self.solver.solver()?, console.look);
        batch::run(&self.inputs, console, |job| {
            let (start, mut answers, mut grids) =
                (Instant::now(), JsonList::default(), String::new());
            let most = MOST_PRINTED_CELLS / job.puzzle.0.rules.shape().area();
            let limit = if self.print { self.limit.min(most.max(1) as u64) } else { self.limit };
            let keep = |answer: Answer| match (self.print, look.json) {
                (true, true) => answers.push(&answer.rows()),
                (true, false) => grids += &look.draw(&answer.scene()),
                (false, _) => {}
            };
            let counted = job.solver(&solver).for_each_answer(&job.puzzle, limit, keep)?;
            let (count, exact) = (counted.found(), counted.is_exact());
            let is_too_long = !exact && limit < self.limit;
            let too_long = || {
                is_too_long.then(|| format!("--print shows at most {limit} answers of this size"))
            };
            let reason = counted.gave_up().map(ToString::to_string).or_else(too_long);
            let noun = if count == 1 { "answer" } else { "answers" };
            let (outcome, exit, verdict, why) = match &reason {
                Some(reason) => (
                    "unfinished",
                    Exit::GaveUp,
                    format!("at least {count} {noun}"),
                    format!(", gave up: {reason}"),
                ),
                None if !exact => (
                    "over the limit",
                    Exit::Done,
                    format!("more than {count} {noun}"),
                    "; --limit counts further".into(),
                ),
                None if count == 0 => ("unsat", Exit::Negative, "0 answers".into(), String::new()),
                None => ("counted", Exit::Done, format!("{count} {noun}"), String::new()),
            };
            let effort = counted.0.effort.propagation.as_ref();
            if look.json {
                let (id, genre, seconds) = (job.id, job.puzzle.genre(), seconds(start.elapsed()));
                let report = Report::json(
                    outcome,
                    exit,
                    &Record {
                        id,
                        genre,
                        count,
                        exact,
                        reason,
                        propagation: effort.map(counters::record),
                        seconds,
                    },
                );
                return Ok(if self.print { report.with_list("answers", answers) } else { report });
            }
            let headline = look.headline(
                job.id,
                exit,
                &verdict,
                &format!("{why} ({})", duration(start.elapsed())),
            );
            let effort = effort.map(|effort| format!("  {}\n", counters::summary(effort)));
            Ok(Report::text(outcome, exit, grids + &headline + &effort.unwrap_or_default()))
        });
        Ok(())
    }
}
