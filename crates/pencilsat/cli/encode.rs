use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use pencilsat_engine::{ErrorKind, Result};
use serde_json::json;

use super::args::{Inputs, SolverOptions};
use super::batch::{self, Job};
use super::file_names::{self, DEFAULT_FOLDER, Stems};
use super::input::{self, Item};
use super::interrupt;
use super::report::{Console, Exit, Look, Report};
use crate::Solver;

#[derive(Args)]
pub struct Encode {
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

enum Target {
    Stdout,
    File(PathBuf),
    /// The stem of a file in the folder.
    Folder(String),
}

impl Encode {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (solver, look) = (self.solver.solver()?, console.look);
        let solver = if self.presolve { solver.presolve(true) } else { solver };
        let mut items = input::items(&self.inputs.paths);
        let leading: Vec<Item> = items.by_ref().take(2).collect();
        let single = batch::is_single(&self.inputs, leading.first());
        let to_stdout = match &self.output {
            Some(_) if leading.len() != 1 => {
                return Err(
                    ErrorKind::Input.because("-o takes one puzzle; use --out-dir for several")
                );
            }
            Some(path) => path == Path::new("-"),
            None => single && !look.json && self.out_dir.is_none() && self.compress.is_none(),
        };
        if to_stdout && look.json {
            return Err(ErrorKind::Input
                .because("DIMACS and --json cannot share standard output; give -o FILE"));
        }
        console.carries_data = to_stdout;
        if !to_stdout {
            interrupt::catch_signals()?;
        }

        let mut stems = Stems::default();
        let targets = leading.into_iter().chain(items).map(|item| {
            let target = match &self.output {
                _ if to_stdout => Target::Stdout,
                Some(path) => Target::File(path.clone()),
                None => Target::Folder(stems.next(&item)),
            };
            (item, target)
        });
        batch::run_with(&self.inputs, targets, console, |job| {
            self.encode(&job.solver(&solver), look, job)
        });
        Ok(())
    }

    fn encode(&self, solver: &Solver, look: Look, job: Job<Target>) -> Result<Report> {
        let (id, puzzle) = (job.id, &job.puzzle);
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
        let path = match job.extra {
            Target::Stdout => {
                return match dimacs.write(io::stdout().lock()) {
                    Err(error) if error.kind() != ErrorKind::Io(io::ErrorKind::BrokenPipe) => {
                        Err(error)
                    }
                    _ => Ok(Report::text("written", Exit::Done, String::new())),
                };
            }
            Target::File(path) => path,
            Target::Folder(stem) => {
                let question = [(self.presolve, ".presolved"), (self.uniqueness, ".uniqueness")];
                let question: String =
                    question.iter().filter_map(|&(asked, word)| asked.then_some(word)).collect();
                let ending =
                    self.compress.as_ref().map(|format| format!(".{format}")).unwrap_or_default();
                let folder = self.out_dir.as_deref().unwrap_or(Path::new(DEFAULT_FOLDER));
                file_names::place(folder, format!("{stem}.{encoding}{question}.cnf{ending}"))?
            }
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
