use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use pencilsat_core::source::{self, unreadable};
use pencilsat_engine::{ErrorKind, Result, files};
use pencilsat_sat::solver_output;

use crate::input;
use crate::report::{Console, Report};
use crate::verdict::{Files, Shown};

#[derive(Args)]
pub struct DecodeArgs {
    /// A file that `encode` wrote
    cnf: PathBuf,
    /// What a solver printed or wrote for it, or - for standard input
    result: PathBuf,
}

impl DecodeArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        if self.cnf == Path::new("-") && self.result == self.cnf {
            return Err(ErrorKind::Input.because("only one of the two files can be standard input"));
        }
        let (id, look) = (self.cnf.display().to_string(), console.look);
        let decode = || {
            let cnf = input::open(&self.cnf).map_err(unreadable)?;
            let result = input::open(&self.result).and_then(files::unpacked).map_err(unreadable);
            let result = result.and_then(|result| source::text(result, solver_output::MAX_BYTES));
            let result = result.map_err(|error| error.within(self.result.display()))?;
            let start = Instant::now();
            let solution = pencilsat_core::decode(cnf, &result)?;
            Ok(Shown {
                id: &id,
                solution: &solution,
                time: start.elapsed(),
                files: Files::default(),
            }
            .report(look, true, false))
        };
        console.print(decode().unwrap_or_else(|error| Report::failure(look, Some(&id), &error)));
        Ok(())
    }
}
