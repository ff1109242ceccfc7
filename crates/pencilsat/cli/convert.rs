use clap::{Args, ValueEnum};
use pencilsat_engine::Result;
use serde_json::json;

use super::args::Inputs;
use super::batch;
use super::report::{Console, Exit, Report};

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    inputs: Inputs,
    /// The form to print
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    to: Form,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Form {
    /// The standard text
    Text,
    /// A puzz.link URL
    Url,
}

impl Convert {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let look = console.look;
        console.carries_data = true;
        batch::run(&self.inputs, console, |job| {
            let text = match self.to {
                Form::Text => job.puzzle.to_string(),
                Form::Url => job.puzzle.url()?,
            };
            Ok(match look.json {
                true => Report::json(
                    "converted",
                    Exit::Done,
                    &json!({ "id": job.id, "genre": job.puzzle.genre(), "puzzle": text }),
                ),
                false => Report::text(
                    "converted",
                    Exit::Done,
                    text + if job.in_batch || self.to == Form::Url { "\n" } else { "" },
                ),
            })
        });
        Ok(())
    }
}
