use clap::{Args, ValueEnum};
use pencilsat_engine::Result;
use pencilsat_puzzle::read::PassedOver;
use serde_json::json;

use super::args::Inputs;
use super::batch;
use super::report::{Console, Exit, Report, printable};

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
            if look.json {
                let passed_over = job.passed_over.iter().map(|PassedOver { lines, text }| {
                    json!({ "line": lines.start(), "last_line": lines.end(), "text": text })
                });
                let record = json!({
                    "id": job.id,
                    "genre": job.puzzle.genre(),
                    "puzzle": text,
                    "passed_over": Vec::from_iter(passed_over),
                });
                return Ok(Report::json("converted", Exit::Done, &record));
            }
            let stdout = text + if job.in_batch || self.to == Form::Url { "\n" } else { "" };
            let stderr = notes(job.id, &job.passed_over);
            Ok(Report { stderr, ..Report::text("converted", Exit::Done, stdout) })
        });
        Ok(())
    }
}

fn notes(id: &str, passed_over: &[PassedOver]) -> String {
    let note = |PassedOver { lines, text }: &PassedOver| {
        let place = match (lines.start(), lines.end()) {
            (first, last) if first == last => format!("line {first}"),
            (first, last) => format!("lines {first} to {last}"),
        };
        printable(&format!("note: {id}: passed over in {place}: {text}")) + "\n"
    };
    passed_over.iter().map(note).collect()
}
