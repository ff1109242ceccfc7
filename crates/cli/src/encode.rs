use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use itertools::{Itertools, chain};
use pencilsat_cnf::{self as cnf, Paced};
use pencilsat_core::{Dimacs, Solver, VariableMap};
use pencilsat_engine::files::{self, Format};
use pencilsat_engine::{ErrorKind, Result};
use serde::Serialize;
use serde_json::json;

use crate::args::{Inputs, SolverOptions};
use crate::batch::{self, Job};
use crate::output::{self, Target, Wanted};
use crate::report::{Console, Exit, Look, Report};

#[derive(Args)]
#[command(mut_arg("presolve", |arg| arg.help("Deduce first, and write only what is left")))]
pub struct EncodeArgs {
    #[command(flatten)]
    inputs: Inputs,
    /// The file for a single puzzle: .cnf, .opb, .knf or .mzn, and then .xz or .gz to compress it [default: standard output]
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
    /// Write the formula for people: named variables, and each clause with its clue
    #[arg(long)]
    readable: bool,
    /// Write what each variable means as JSON, in place of the formula
    #[arg(long, conflicts_with = "readable")]
    map: bool,
    #[command(flatten)]
    solver: SolverOptions,
}

impl EncodeArgs {
    pub fn run(mut self, console: &mut Console) -> Result<()> {
        // The file's name chooses the format, as far as the encoding has a choice.
        let named = self.output.as_deref().and_then(files::inner_extension);
        if let Some(format) = named.and_then(|name| cnf::Format::of_encoding(&name))
            && let Some(parts) =
                self.solver.encoding.as_deref().unwrap_or("compact").strip_prefix("compact")
        {
            self.solver.encoding = Some(format!("{}{parts}", format.name()));
        }
        let (mut solver, look) = (self.solver.solver()?, console.look);
        // Not the one that a solver for --uniqueness reads.
        solver.settings.encoding.get_or_insert("compact".into());
        self.output.iter().try_for_each(|path| self.format().0.admit(path))?;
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

    /// What is written, and how its name ends in a folder.
    fn format(&self) -> (Format, &'static str) {
        match () {
            _ if self.map => (Format::Json, "map.json"),
            _ if self.readable => (Format::Text, "readable.txt"),
            _ => {
                let name = self.solver.encoding.iter().flat_map(|name| name.split('+')).next();
                let format = name.and_then(cnf::Format::of_encoding).unwrap_or_default();
                (Format::Formula(format), format.name())
            }
        }
    }

    fn encode(&self, solver: &Solver, look: Look, job: Job<Target>) -> Result<Report> {
        let (id, puzzle) = (job.id, job.puzzle);
        let deadline = solver.start();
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
        let encoding = dimacs.0.encoder().name();
        let questions = [(self.solver.presolve, "presolved"), (self.uniqueness, "uniqueness")];
        let asked = questions.into_iter().filter_map(|(asked, word)| asked.then_some(word));
        let ending = chain!(
            [&*encoding].into_iter().filter(|&name| name != self.format().1),
            asked,
            [self.format().1],
            self.compress.as_deref()
        )
        .join(".");
        let write = |out: &mut dyn Write| match () {
            _ if self.map => write_map(&dimacs, job.puzzle.genre(), &mut Paced(out, &deadline)),
            _ if self.readable => dimacs.write_readable(out),
            _ => dimacs.write(out),
        };
        let Some(path) = job.extra.save(&ending, write)? else {
            return match write(&mut io::stdout().lock()) {
                Err(error) if error.kind() != ErrorKind::Io(io::ErrorKind::BrokenPipe) => {
                    Err(error)
                }
                _ => Ok(Report::text("written", Exit::Done, String::new())),
            };
        };
        let (file, variables, clauses) =
            (path.display().to_string(), dimacs.variables(), dimacs.clauses());
        if look.json {
            let mut record = json!({
                "id": id, "genre": puzzle.genre(), "encoding": encoding, "file": file, "variables": variables, "clauses": clauses,
            });
            if self.readable || self.map {
                record["map"] = json!(dimacs.variable_map()?);
            }
            return Ok(Report::json("written", Exit::Done, &record));
        }
        let kind =
            if dimacs.0.encoder().format() == cnf::Format::Cnf { "clauses" } else { "constraints" };
        // On standard error, because the file may be standard output under another name.
        let stderr = look.headline(
            id,
            Exit::Done,
            "written",
            &format!(" to {file}: {variables} variables, {clauses} {kind}"),
        );
        Ok(Report { stderr, ..Report::text("written", Exit::Done, String::new()) })
    }
}

fn write_map(dimacs: &Dimacs, genre: &str, out: &mut dyn Write) -> Result<()> {
    #[derive(Serialize)]
    struct MapFile<'a> {
        genre: &'a str,
        encoding: String,
        map: VariableMap,
    }
    let file = MapFile { genre, encoding: dimacs.0.encoder().name(), map: dimacs.variable_map()? };
    let mut out = BufWriter::new(out);
    serde_json::to_writer(&mut out, &file).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}
