use clap::{Args, CommandFactory};
use clap_complete::Shell;
use pencilsat_engine::Result;

use crate::Cli;
use crate::report::{Console, Exit, Report};

#[derive(Args)]
pub struct CompletionsArgs {
    /// The shell that is to load the script
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "pencilsat", &mut script);
        let script = String::from_utf8_lossy(&script).into_owned();
        console.print(match console.look.json {
            true => Report::json("", Exit::Done, &serde_json::json!({ "script": script })),
            false => Report::text("", Exit::Done, script),
        });
        Ok(())
    }
}
