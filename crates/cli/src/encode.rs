use std::io;
use std::path::PathBuf;

use clap::Args;
use itertools::{Itertools, chain};
use pencilsat_core::Solver;
use pencilsat_engine::{ErrorKind, Result};
use serde_json::json;

use crate::args::{Inputs, SolverOptions};
use crate::batch::{self, Job};
use crate::output::{self, Target, Wanted};
use crate::report::{Console, Exit, Look, Report};

#[derive(Args)]
pub struct EncodeArgs {
    #[command(flatten)]
    inputs: Inputs,
    /// The file for a single puzzle, compressed if it ends in .xz or .gz [default: standard output]
    #[arg(long, short, value_name = "FILE", conflicts_with_all = ["out_dir", "compress"])]
    output: Option<PathBuf>,
    /// The folder for several puzzles [default: cnf-out]
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Compress the files in the folder
    #[arg(long, value_name = "FORMAT", value_parser = ["xz", "gz"])]
    compress: Option<String>,
    /// Find an answer, and write the formula "there is a second answer"
    #[arg(long)]
    uniqueness: bool,
    /// Deduce first, and write only what is left
    #[arg(long, conflicts_with = "no_presolve")]
    presolve: bool,
    #[command(flatten)]
    solver: SolverOptions,
}

impl EncodeArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (solver, look) = (self.solver.solver()?, console.look);
        let solver = if self.presolve { solver.presolve(true) } else { solver };
        let wanted = Wanted {
            file: self.output.as_deref().map(|path| (path, "-o")),
            folder: self.out_dir.as_deref(),
            needs_folder: self.compress.is_some(),
        };
        let targets = output::targets(&self.inputs, wanted, console)?;
        batch::run_with(&self.inputs, targets, console, |job| {
            self.encode(&job.solver(&solver), look, job)
        });
        Ok(())
    }

    fn encode(&self, solver: &Solver, look: Look, job: Job<Target>) -> Result<Report> {
        let (id, puzzle) = (job.id, job.puzzle);
        let dimacs = if self.uniqueness {
            solver.encode_uniqueness(puzzle)?
        } else {
            Some(solver.encode(puzzle)?)
        };
        let Some(dimacs) = dimacs else {
            if look.json {
                return Ok(Report::json(
                    "unsat",
                    Exit::Negative,
                    &json!({ "id": id, "genre": puzzle.genre(), "status": "unsat" }),
                ));
            }
            let stderr = look.headline(
                id,
                Exit::Negative,
                "unsat",
                ", so there is no first answer for --uniqueness to exclude",
            );
            return Ok(Report { stderr, ..Report::text("unsat", Exit::Negative, String::new()) });
        };
        let encoding = dimacs.0.encoding();
        let questions = [(self.presolve, "presolved"), (self.uniqueness, "uniqueness")];
        let asked = questions.into_iter().filter_map(|(asked, word)| asked.then_some(word));
        let ending = chain!([encoding], asked, ["cnf"], self.compress.as_deref()).join(".");
        let Some(path) = job.extra.path(&ending)? else {
            return match dimacs.write(io::stdout().lock()) {
                Err(error) if error.kind() != ErrorKind::Io(io::ErrorKind::BrokenPipe) => {
                    Err(error)
                }
                _ => Ok(Report::text("written", Exit::Done, String::new())),
            };
        };
        dimacs.save(&path)?;
        let (file, variables, clauses) =
            (path.display().to_string(), dimacs.variables(), dimacs.clauses());
        if look.json {
            let record = json!({
                "id": id, "genre": puzzle.genre(), "encoding": encoding, "file": file, "variables": variables, "clauses": clauses,
            });
            return Ok(Report::json("written", Exit::Done, &record));
        }
        // On standard error, because the file may be standard output under another name.
        let stderr = look.headline(
            id,
            Exit::Done,
            "written",
            &format!(" to {file}: {variables} variables, {clauses} clauses"),
        );
        Ok(Report { stderr, ..Report::text("written", Exit::Done, String::new()) })
    }
}
