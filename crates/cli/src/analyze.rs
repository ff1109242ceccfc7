use clap::Args;
use pencilsat_engine::Result;

use crate::args::Inputs;
use crate::batch;
use crate::report::{Console, Exit, Report, quantity};

#[derive(Args)]
pub struct AnalyzeArgs {
    #[command(flatten)]
    inputs: Inputs,
}

impl AnalyzeArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let look = console.look;
        batch::run(&self.inputs, console, |job| {
            let analysis = job.puzzle.analyze()?;
            let (outcome, exit) = match analysis.conflict() {
                Some(_) => ("unsat", Exit::Negative),
                None => ("analyzed", Exit::Done),
            };
            if look.json {
                return Ok(Report::about(job.id, outcome, exit, &analysis));
            }
            let free =
                quantity(analysis.free_variables() as u64, "free variable", "free variables");
            let sizes =
                format!(" ({} unknowns, {} equations)", analysis.unknowns(), analysis.equations());
            let headline = look.headline(job.id, exit, &free, &sizes);
            Ok(Report::text(outcome, exit, format!("{headline}{analysis}")))
        });
        Ok(())
    }
}
